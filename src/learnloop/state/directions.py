"""What a parent has asked for: a focus, a goal, a spelling list, and skills paused or known."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from learnloop.log.events import Direction
from learnloop.state.items import Item

# "Fractions this week".
FOCUS_DAYS = 7
# One right answer may be luck.
CHECKS_AFTER_A_SCRIPT = 2
_FOREVER = date.max.toordinal()


class Aim(NamedTuple):
    """A focus, a goal or a spelling list."""

    kind: str = ""
    skills: tuple[str, ...] = ()
    problems: tuple[str, ...] = ()
    """If there are any, just these of those skills' problems: one times table, say."""
    last_day: int = 0
    topic: str = ""
    by: int = 0
    """The day of its test, or 0."""

    def due(self, item: Item | None) -> int:
        """An item's own day, or sooner: daily until it is known, and once more just before the test."""
        if item is None:
            return 0
        following = item.card.day + 1
        if following > self.last_day:
            return item.due if item.days_right or item.misses else following
        return (
            min(item.due, max(following, self.by - 1) if self.by else item.due) if item.known else following
        )


@dataclass(slots=True)
class Directions:
    focus: Aim = Aim()  # noqa: RUF009 (it is immutable)
    goal: Aim = Aim()  # noqa: RUF009
    words: Aim = Aim()  # noqa: RUF009
    sentences: dict[str, str] = field(default_factory=dict)
    """For the words of this list and of earlier ones, by the problem's text in small letters."""
    paused_until: dict[str, int] = field(default_factory=dict)
    known: dict[str, int] = field(default_factory=dict)
    """For each skill said to be known, the attempts at it until then."""
    to_check: dict[str, int] = field(default_factory=dict)
    """For each skill or misconception that a parent has just taught, the answers still wanted on it."""

    def take(self, event: Direction, attempts: dict[str, int], day: int) -> None:
        """`attempts` has each skill that is meant, by today's id."""
        skills, by = tuple(attempts), event.by.toordinal() if event.by else 0
        week = day + (event.days or FOCUS_DAYS) - 1
        if event.action == "focus":
            self.focus = Aim("focus", skills, event.problems, week, event.topic)
        elif event.action == "goal":
            self.goal = Aim("goal", skills, event.problems, by, event.topic, by)
        elif event.action == "words":
            self.words = Aim("list", skills, event.problems, by or week, by=by)
            self.sentences |= zip(map(str.lower, event.problems), event.sentences, strict=False)
        elif event.action == "pause":
            self.paused_until |= dict.fromkeys(skills, day + event.days if event.days else _FOREVER)
        elif event.action == "script":
            self.to_check |= dict.fromkeys(skills, CHECKS_AFTER_A_SCRIPT)
        elif event.action == "known":
            self.known |= attempts
        else:
            for skill in skills:
                self.paused_until.pop(skill, None)
                self.known.pop(skill, None)

    def checked(self, matters: Iterable[str]) -> None:
        for id in self.to_check.keys() & matters:
            self.to_check[id] -= 1
            if not self.to_check[id]:
                del self.to_check[id]

    def aims(self, day: int) -> list[Aim]:
        """The goal and the focus, while they last. A goal comes first, since it has a date."""
        return [aim for aim in (self.goal, self.focus) if aim.skills and day <= aim.last_day]

    def in_force(self, day: int) -> list[Aim]:
        """With the spelling list, which comes first and lasts until there is another."""
        return [self.words] * bool(self.words.problems) + self.aims(day)

    def sentence(self, problem: str) -> str:
        return self.sentences.get(problem.lower(), "")

    def focused(self, day: int) -> tuple[str, ...]:
        return self.focus.skills if day <= self.focus.last_day else ()

    def paused(self, skill: str, day: int) -> bool:
        return day < self.paused_until.get(skill, 0)
