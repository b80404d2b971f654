"""Worked steps, and the union of every kind of block."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Literal

from learnloop.content.figure import Figure
from learnloop.content.pictures import PICTURES
from learnloop.content.words import Choices, Image, Preformatted, Text
from learnloop.content.written import Written


@dataclass(frozen=True, slots=True)
class WorkStep:
    """One named step of a worked solution, in words for the child."""

    name: str
    text: str
    figure: Written | None = None
    """What stands on the paper after this step, with the place that it worked on marked."""
    prompt: str = ""
    """The question by which a child can do this step, before they are told `text`."""
    answer: str = ""
    choices: tuple[str, ...] = ()
    hint: str = ""
    """What to say after a miss. It does not give the answer."""


@dataclass(frozen=True, slots=True)
class Steps:
    """A worked solution, which can be shown all at once or a step at a time."""

    steps: tuple[WorkStep, ...]
    kind: Literal["steps"] = "steps"


@dataclass(frozen=True, slots=True)
class Work:
    """A problem worked to its `answer`, by the right method or by a faulty one."""

    steps: tuple[WorkStep, ...]
    answer: str
    figure: Written | None = None
    """All that stands on the paper at the end."""
    wrong_step: int | None = None
    """The first of `steps` that a faulty rule changed. None if the fault lies in no one step."""
    rest: tuple[WorkStep, ...] = ()
    """After a fault: the right steps that lead on from its correction to the right answer."""


if TYPE_CHECKING:
    Block = Text | Preformatted | Choices | Steps | Figure | Image
else:
    # Every kind by name, so that pydantic can read and write a field of blocks.
    Block = reduce(or_, (Text, Preformatted, Choices, Steps, Written, *PICTURES, Image))
Blocks = tuple[Block, ...]


def words_only(blocks: Iterable[Block]) -> Blocks:
    """The sentences, for a place that has no room for figures."""
    return tuple(block for block in blocks if isinstance(block, Text | Steps))


def prose(blocks: Iterable[Block]) -> list[str]:
    """Everything in the blocks that was written as free text."""
    found = []
    for block in blocks:
        if isinstance(block, Text | Preformatted):
            found.append(block.text)
        elif isinstance(block, Steps):
            found += [step.text for step in block.steps]
        elif isinstance(block, Choices):
            found += [option.text for option in block.options]
    return found
