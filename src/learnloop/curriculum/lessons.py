"""A lesson as it is given: what the child watches, and the steps that they then do."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from learnloop.content import Block, Blocks, Text, verbatim
from learnloop.curriculum.values import Problem

if TYPE_CHECKING:
    from learnloop.curriculum.course import Curriculum

_Blocks = tuple[Annotated[Block, Field(discriminator="kind")], ...]


@dataclass(frozen=True, slots=True)
class GuidedStep:
    """A part of a lesson that the child does."""

    name: str
    prompt: str
    answer: str
    told: str = ""
    """What to say once it is done."""
    hint: str = ""
    """What to say after a miss. It does not give the answer."""
    blocks: _Blocks = field(default=(), repr=False)
    """What to show above the prompt."""
    choices: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Lesson:
    """Something to show before the problem. An answer after a lesson of kind `hint` counts as hinted."""

    text: str
    kind: str = "worked-example"
    """`worked-example`, `picture`, `spot-the-error`, `bridge` or `hint`."""
    about: str = ""
    """The id of the skill or misconception."""
    probability: float = 1.0
    """The chance with which this kind was chosen."""
    blocks: _Blocks = field(default=(), repr=False)
    """What `text` was rendered from. A lesson that is given as text alone gets one block of that text."""
    outline: dict[str, str] = field(default_factory=dict, repr=False, compare=False)
    """For a built-in lesson, what it can be made again from."""
    model: str = ""
    """The name of its model or strategy, such as "number line"."""
    steps: tuple[GuidedStep, ...] = field(default=(), repr=False)
    """What the child does after watching `blocks`. A front end may leave them out."""

    def __post_init__(self) -> None:
        if self.text and not self.blocks:
            object.__setattr__(self, "blocks", (verbatim(self.text),))


def guided(curriculum: "Curriculum", problem: Problem) -> tuple[GuidedStep, ...]:
    """The problem's own solution, asked a step at a time. Empty if none of its steps can be asked.

    A step that is only told is shown with the next one that is asked.
    """
    question = curriculum.subject.question_blocks(problem)
    steps: list[GuidedStep] = []
    paper: Blocks = ()
    told: Blocks = ()
    for step in curriculum.subject.solution(problem):
        if step.prompt:
            shown = (*(paper or question), *told)
            steps.append(GuidedStep(step.name, step.prompt, step.answer, step.text, "", shown, step.choices))
        told = () if step.prompt else (*told, Text(step.text))
        if step.figure:
            paper = (*(each for each in question if isinstance(each, Text)), step.figure)
    return tuple(steps)
