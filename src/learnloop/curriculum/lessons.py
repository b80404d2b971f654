"""A lesson as it is given: what the child watches, and the steps that they then do."""

from dataclasses import dataclass, field
from enum import StrEnum

from learnloop.content import Blocks, verbatim
from learnloop.curriculum.values import USUAL_CURRENCY, Problem

# The models of the lessons that a subject makes of any problem.
WORKED, PICTURED = "worked example", "picture"


class LessonKind(StrEnum):
    WORKED_EXAMPLE = "worked-example"
    PICTURE = "picture"
    SPOT_THE_ERROR = "spot-the-error"
    BRIDGE = "bridge"
    HINT = "hint"


@dataclass(frozen=True, slots=True)
class LessonPlan:
    """What the planner decides of a lesson. `teaching` puts it into words."""

    kind: LessonKind
    about: str
    probability: float
    example: Problem
    """Of the skill that is taught. It may be worked in the lesson, so is never the problem that follows."""
    easier: Problem | None = None
    """For a bridge: an easier problem that leads up to the example."""
    mistake: tuple[Problem, str] | None = None
    """For a misconception: a problem, and the child's own answer to it."""
    model: str = ""
    """Which of the written explanations to give. With none, the example is worked."""
    seed: int = 0
    currency: str = USUAL_CURRENCY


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
    blocks: Blocks = field(default=(), repr=False)
    """What to show above the prompt."""
    choices: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Lesson:
    """Something to show before the problem. An answer after a lesson of kind `hint` counts as hinted."""

    text: str
    kind: str = "worked-example"
    """`worked-example`; `picture`; `spot-the-error`, which shows the child's own kind of mistake; `bridge`,
    which starts from an easier problem of a prerequisite; or `hint`."""
    about: str = ""
    """The id of the skill or misconception."""
    probability: float = 1.0
    """The chance with which this kind was chosen."""
    blocks: Blocks = field(default=(), repr=False)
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
