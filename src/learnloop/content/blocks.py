"""Worked steps, and the union of every kind of block."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Literal

from learnloop.content.figure import Figure
from learnloop.content.pictures import every_picture
from learnloop.content.words import Choices, Image, Preformatted, Text
from learnloop.content.written import Written

if TYPE_CHECKING:
    from pydantic import GetCoreSchemaHandler
    from pydantic_core import CoreSchema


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


class _EveryKind:
    """Names each kind of block to pydantic. That imports every picture, so it waits until pydantic asks."""

    @staticmethod
    def __get_pydantic_core_schema__(_: object, handler: "GetCoreSchemaHandler") -> "CoreSchema":
        from pydantic import Field

        kinds = reduce(or_, (Text, Preformatted, Choices, Steps, Written, *every_picture(), Image))
        return handler.generate_schema(Annotated[kinds, Field(discriminator="kind")])


Block = Annotated[Text | Preformatted | Choices | Steps | Figure | Image, _EveryKind]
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
