"""One child's record on one skill, and the rules by which it is secure, mastered or stuck."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from math import exp, log

RECENT_RESULTS = 4
# Whether a skill has clicked is a running test in log-odds, in place of "three right in a row". Its steps
# are those of a child who guesses one in five and slips one in eight, and it starts from the placement.
RIGHT_STEP, WRONG_STEP = 1.5, -1.9
START_LIMITS = (-1.5, 3.2)
CEILING = 4.0
SECURE_AT, SHAKY_BELOW = 3.0, 1.0
# The chance that it clicks on any one try, and through a lesson, so old misses are soon outweighed.
CLICK_BY_TRY, CLICK_BY_LESSON = 0.1, 0.3
# Mastery must survive a night's sleep, and the model must agree.
DAYS_TO_MASTER = 2
RIGHTS_TO_MASTER = 3
ESTIMATE_TO_MASTER = 0.75
# Ten tries that do not make a skill secure seldom end in mastery ("wheel-spinning").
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
    standing: float = 0.0
    """From -1 to 1, in halves: how the last few answers went. This is what flows along the graph."""
    evidence: float = 0.0
    taught: bool = False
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
    def may_be_mastered(self) -> bool:
        """Whether the record is good enough to ask the model."""
        enough = self.days_right >= DAYS_TO_MASTER and self.unaided_rights >= RIGHTS_TO_MASTER
        return enough and self.secure and not self.missed_last

    @property
    def came_with(self) -> bool:
        """Known before we met it: never taught, and missed once at most."""
        return not self.taught and self.judged - self.unaided_rights <= 1

    @property
    def spot_checked(self) -> bool:
        """Shown to be known by an answer or two, and never really practised here."""
        return self.secure and self.came_with and self.unaided_rights < RIGHTS_TO_MASTER

    def begin(self, expected: float) -> None:
        """Before the first answer, from the log-odds that the child's level and other skills give."""
        self.evidence = max(START_LIMITS[0], min(START_LIMITS[1], expected))

    def teach(self) -> None:
        if not self.judged and not self.taught:
            self.evidence = START_LIMITS[0]
        self.taught = True
        self.evidence = _with_chance(self.evidence, CLICK_BY_LESSON)

    def take(self, correct: bool, day: int) -> None:
        """Take in an answer that shows what the child can do alone."""
        self.judged += 1
        self.recent = (self.recent + (RIGHT if correct else WRONG))[-RECENT_RESULTS:]
        self.standing = _standing(self.recent)
        self.evidence = _with_chance(self.evidence + (RIGHT_STEP if correct else WRONG_STEP), CLICK_BY_TRY)
        if correct:
            self.unaided_rights += 1
            self.days_right += day != self.last_right_day
            self.last_right_day = day
            self.secure = self.secure or self.evidence >= SECURE_AT
        elif self.evidence < SHAKY_BELOW:
            # One miss is a slip. Two close together are not.
            self.secure, self.mastered_at = False, None
        self._count_try(day)

    def _count_try(self, day: int) -> None:
        self.tries_while_shaky = 0 if self.secure else self.tries_while_shaky + 1
        if self.secure:
            self.parked_until = 0
        elif self.stuck and (self.tries_while_shaky - TRIES_TO_STICK) % TRIES_TO_PARK_AGAIN == 0:
            self.parked_until = day + PARKED_DAYS


@cache
def _standing(recent: str) -> float:
    return max(-2, min(2, recent.count(RIGHT) - recent.count(WRONG))) / 2


def _with_chance(log_odds: float, chance: float) -> float:
    """The log-odds of knowing, after a chance to learn."""
    return min(CEILING, log((exp(log_odds) + chance) / (1 - chance)))
