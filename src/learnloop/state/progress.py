"""One child's record on one skill, and the rules by which it is secure, mastered or stuck."""

from dataclasses import dataclass
from enum import StrEnum

RECENT_RESULTS = 5
# Three right in a row is the usual sign that a skill has clicked; two will do when none was missed.
STREAK_TO_SECURE = 3
CLEAN_STREAK_TO_SECURE = 2
# Mastery must survive a night's sleep, and the model must agree.
DAYS_TO_MASTER = 2
RIGHTS_TO_MASTER = 4
ESTIMATE_TO_MASTER = 0.75
# Ten tries without three right in a row seldom end in mastery ("wheel-spinning").
TRIES_TO_STICK = 10
# A stuck skill rests for some days, and again after each further spell of this many tries.
PARKED_DAYS = 3
TRIES_TO_PARK_AGAIN = 8

RIGHT, WRONG = "+", "-"


class SkillStatus(StrEnum):
    NEW = "new"
    LEARNING = "learning"
    STUCK = "stuck"
    MASTERED = "mastered"


@dataclass(slots=True)
class Progress:
    attempts: int = 0
    correct: int = 0
    hinted: int = 0
    skips: int = 0
    last_at: float | None = None
    # From here on, rushed answers and hinted right ones do not count.
    judged: int = 0
    unaided_rights: int = 0
    recent: str = ""
    days_right: int = 0
    last_right_day: int = 0
    secure: bool = False
    """Reliable for now: the planner moves on, and comes back to review."""
    mastered_at: float | None = None
    tries_while_shaky: int = 0
    parked_until: int = 0
    usual_seconds: float | None = None
    used_day: int = 0
    """The last day on which it was used, rightly, inside a harder skill."""

    @property
    def status(self) -> SkillStatus:
        if self.mastered_at is not None:
            return SkillStatus.MASTERED
        if self.stuck:
            return SkillStatus.STUCK
        return SkillStatus.LEARNING if self.attempts else SkillStatus.NEW

    @property
    def stuck(self) -> bool:
        return self.tries_while_shaky >= TRIES_TO_STICK

    @property
    def missed_last(self) -> bool:
        return self.recent.endswith(WRONG)

    @property
    def standing(self) -> float:
        """From -1 to 1, in halves: how the last few answers went. This is what flows along the graph."""
        last = self.recent[-4:]
        return max(-2, min(2, last.count(RIGHT) - last.count(WRONG))) / 2

    @property
    def may_be_mastered(self) -> bool:
        """Whether the record is good enough to ask the model."""
        enough = self.days_right >= DAYS_TO_MASTER and self.unaided_rights >= RIGHTS_TO_MASTER
        return enough and self.secure and not self.missed_last

    def judge(self, correct: bool, day: int) -> None:
        """Take in an answer that shows what the child can do alone."""
        self.judged += 1
        self.recent = (self.recent + (RIGHT if correct else WRONG))[-RECENT_RESULTS:]
        if correct:
            self.unaided_rights += 1
            self.days_right += day != self.last_right_day
            self.last_right_day = day
            clean = self.unaided_rights == self.judged >= CLEAN_STREAK_TO_SECURE
            self.secure = self.secure or clean or self.recent.endswith(RIGHT * STREAK_TO_SECURE)
        elif self.recent[-3:].count(WRONG) >= 2:
            # One miss is a slip. Two close together are not.
            self.secure, self.mastered_at = False, None
        self._count_try(day)

    def _count_try(self, day: int) -> None:
        self.tries_while_shaky = 0 if self.secure else self.tries_while_shaky + 1
        if self.secure:
            self.parked_until = 0
        elif self.stuck and (self.tries_while_shaky - TRIES_TO_STICK) % TRIES_TO_PARK_AGAIN == 0:
            self.parked_until = day + PARKED_DAYS
