"""What a curriculum's written lessons offer. `subjects/ideas` reads them from its files."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from learnloop.content import Blocks
from learnloop.curriculum.values import Problem

if TYPE_CHECKING:
    from learnloop.curriculum.lessons import GuidedStep, LessonKind


class Example(NamedTuple):
    """An explanation with one draw of its numbers."""

    problem: Problem | None
    shown: Blocks
    steps: "tuple[GuidedStep, ...]"


class Explanation(ABC):
    """One way to teach one skill."""

    model: str
    kind: "LessonKind"

    @abstractmethod
    def examples(self, rng: Random, currency: str) -> Iterator[Example]:
        """Different ones, in a mixed order."""


@dataclass(frozen=True, slots=True)
class ScriptStep:
    """What a parent does and says, the answer to expect, and what to say to any other."""

    do: str
    say: str = ""
    expect: str = ""
    otherwise: str = ""


class Talk(NamedTuple):
    """The written part of a parent's script, with one draw of its numbers."""

    problem: Problem | None
    why: str
    fetch: tuple[str, ...]
    steps: tuple[ScriptStep, ...]


class WrittenScript(ABC):
    @abstractmethod
    def talk(self, own: Sequence[Problem], rng: Random, currency: str) -> Talk | None:
        """About the first of the child's `own` problems that suits it, or else one that is drawn."""


@dataclass(frozen=True, slots=True)
class Idea:
    id: str
    mistakes: frozenset[str]
    """The misconceptions that it is the cure for."""
    explanations: Mapping[str, Sequence[Explanation]]
    """For each skill that it serves."""
    scripts: Mapping[str, WrittenScript]


@dataclass(frozen=True, slots=True)
class Ideas:
    every: Sequence[Idea] = field(default=())

    def fixing(self, misconception: str) -> list[str]:
        """The skills of the ideas that name it."""
        return [id for each in self.every if misconception in each.mistakes for id in each.explanations]

    def serving(self, about: str, skill: str) -> list[Idea]:
        """The skill's own, led by any that name the misconception which the lesson is `about`."""
        found = [each for each in self.every if skill in each.explanations]
        return sorted(found, key=lambda each: about not in each.mistakes)
