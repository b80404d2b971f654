"""What a parent has asked for: a focus, paused skills, and skills said to be known."""

from dataclasses import dataclass, field
from datetime import date

from learnloop.state.progress import RIGHT, WRONG

# "Fractions this week".
FOCUS_DAYS = 7
# Two misses in the last three answers are more than a slip.
KEPT_RESULTS, MISSES_TO_CONTRADICT = 3, 2
_FOREVER = date.max.toordinal()


@dataclass(slots=True)
class Directions:
    focus_skills: tuple[str, ...] = ()
    focus_until: int = 0
    paused_until: dict[str, int] = field(default_factory=dict)
    known: dict[str, str] = field(default_factory=dict)
    """For each skill said to be known, the latest results since."""

    def take(self, action: str, skills: tuple[str, ...], days: int | None, day: int) -> None:
        if action == "focus":
            self.focus_skills, self.focus_until = skills, day + (days or FOCUS_DAYS)
        elif action == "pause":
            self.paused_until |= dict.fromkeys(skills, day + days if days else _FOREVER)
        elif action == "known":
            self.known |= dict.fromkeys(skills, "")
        else:
            for skill in skills:
                self.paused_until.pop(skill, None)
                self.known.pop(skill, None)

    def answered(self, skill: str, correct: bool) -> None:
        self.known[skill] = (self.known[skill] + (RIGHT if correct else WRONG))[-KEPT_RESULTS:]

    def focus(self, day: int) -> tuple[str, ...]:
        return self.focus_skills if day < self.focus_until else ()

    def paused(self, skill: str, day: int) -> bool:
        return day < self.paused_until.get(skill, 0)

    def contradicted(self, skill: str) -> bool:
        return self.known.get(skill, "").count(WRONG) >= MISSES_TO_CONTRADICT

    def vouched_for(self, skill: str) -> bool:
        return skill in self.known and not self.contradicted(skill)

    def unchecked(self) -> list[str]:
        """Said to be known, and since then not asked, or missed once."""
        return [
            id for id, results in self.known.items() if self.vouched_for(id) and not results.endswith(RIGHT)
        ]
