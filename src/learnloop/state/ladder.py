"""The ladder: what has been tried for a skill or a mistake that is giving trouble, and for how long.

teach -> practise -> another explanation -> check the prerequisites -> ask the parent -> rest, teach again

It is counted from the log, so homework and an app's own steps move it as the planner's do.
"""

from dataclasses import dataclass, field
from enum import StrEnum


class Rung(StrEnum):
    TEACH = "teach it"
    PRACTISE = "practise"
    EXPLAIN_AGAIN = "explain it another way"
    PREREQUISITES = "check what it builds on"
    PARENT = "ask the parent"
    REST = "rest, then teach again"


@dataclass(slots=True)
class Ladder:
    """A miss here is any try that the child could not do alone. Days are `clock.local_day` ordinals."""

    since: int
    misses: int = 0
    days: int = 0
    """On how many days there was a miss."""
    missed_on: int = 0
    lessons: dict[str, int] = field(default_factory=dict)
    """How many of each kind, with the latest kind last."""
    models: dict[str, int] = field(default_factory=dict)
    """The same, by the model or strategy that explained."""
    at_home: int = 0
    """How often a parent has said that they taught it."""
    at_home_on: int = 0
    taught_on: int = 0
    misses_since_lesson: int = 0

    def missed(self, day: int) -> None:
        self.misses += 1
        self.misses_since_lesson += 1
        self.days += day > self.missed_on
        self.missed_on = day

    def taught(self, kind: str, model: str | None, day: int) -> None:
        if model:
            self.models[model] = self.models.pop(model, 0) + 1
        self.lessons[kind] = self.lessons.pop(kind, 0) + 1
        self.taught_on, self.misses_since_lesson = day, 0
