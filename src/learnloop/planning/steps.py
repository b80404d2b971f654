"""What the planner hands to an app: one step, with its reason."""

import json
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from datetime import datetime
from enum import StrEnum
from functools import cache
from typing import TYPE_CHECKING, Any

from pydantic import TypeAdapter, ValidationError

from learnloop.content import Dictation
from learnloop.curriculum.lessons import Lesson
from learnloop.curriculum.values import Problem
from learnloop.errors import InvalidInput

if TYPE_CHECKING:
    from learnloop.curriculum.course import Curriculum
    from learnloop.state.values import LearnerState


class Purpose(StrEnum):
    """Why a problem is asked."""

    WARM_UP = "warm-up"
    """An easy problem to start on."""
    PLACE = "place"
    """To find the child's level."""
    LEARN = "learn"
    """To teach or practise a skill that is not yet secure."""
    REVIEW = "review"
    """To come back to something before it fades."""
    PROBE = "probe"
    """To tell whether a suspected mistake is a habit."""
    RETEACH = "reteach"
    """To work on a confirmed habit, or on a form of question that keeps being missed."""
    CHECK = "check"
    """To make sure of what is probably known, or that a mistake has stayed away."""
    FLUENCY = "fluency"
    """To speed up number facts that are right but slow."""
    EASE = "ease"
    """An easy problem after misses, or to keep up the share of right answers."""
    FINISH = "finish"
    """An easy problem to end on."""


@dataclass(frozen=True, slots=True)
class Step:
    """What to do next. When `rest` says to stop, `problem` is an easy one, for a child who goes on."""

    problem: Problem
    purpose: str
    reason: str
    lesson: Lesson | None = None
    rest: str | None = None
    dictation: Dictation | None = None
    """For a word from a spelling list, which the problem's prompt does not show."""

    def to_dict(self) -> dict[str, Any]:
        """The step as JSON-ready data."""
        data: dict[str, Any] = json.loads(json.dumps(asdict(self)))
        return data

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> "Step":
        """The step that `to_dict` gave this data for.

        `Learner.record` reads the problem again from its text, so a changed `answer` or `skill` is ignored.
        """
        try:
            return _adapter().validate_python(data)
        except ValidationError as error:
            fault = error.errors()[0]
            place = ".".join(map(str, fault["loc"])) or "the data"
            raise InvalidInput(f"This is not a step: {place}: {fault['msg'].lower()}.") from None


@cache
def _adapter() -> TypeAdapter[Step]:
    return TypeAdapter(Step)


Planner = Callable[["LearnerState", "Curriculum", datetime], Step | None]
"""An app's own planner. It may return None to leave a step to the built-in one."""
