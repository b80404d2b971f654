"""What a parent has asked for: a focus, paused skills, and skills said to be known."""

from dataclasses import dataclass, field
from datetime import date

# "Fractions this week".
FOCUS_DAYS = 7
_FOREVER = date.max.toordinal()


@dataclass(slots=True)
class Directions:
    focus_skills: tuple[str, ...] = ()
    focus_until: int = 0
    paused_until: dict[str, int] = field(default_factory=dict)
    known: dict[str, int] = field(default_factory=dict)
    """For each skill said to be known, the misses since, less the right answers."""

    def take(self, action: str, skills: tuple[str, ...], days: int | None, day: int) -> None:
        if action == "focus":
            self.focus_skills, self.focus_until = skills, day + (days or FOCUS_DAYS)
        for skill in skills:
            if action == "pause":
                self.paused_until[skill] = day + days if days else _FOREVER
            elif action == "known":
                self.known[skill] = 0
            else:
                self.paused_until.pop(skill, None)
                self.known.pop(skill, None)

    def answered(self, skill: str, correct: bool) -> None:
        self.known[skill] = max(0, min(3, self.known[skill] + (-1 if correct else 1)))

    def focus(self, day: int) -> tuple[str, ...]:
        return self.focus_skills if day < self.focus_until else ()

    def paused(self, skill: str, day: int) -> bool:
        return day < self.paused_until.get(skill, 0)

    def contradicted(self, skill: str) -> bool:
        return self.known.get(skill, 0) >= 2

    def vouched_for(self, skill: str) -> bool:
        return skill in self.known and not self.contradicted(skill)
