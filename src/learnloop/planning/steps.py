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
    PLACE = "place"
    LEARN = "learn"
    REVIEW = "review"
    PROBE = "probe"
    RETEACH = "reteach"
    CHECK = "check"
    FLUENCY = "fluency"
    EASE = "ease"
    FINISH = "finish"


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
        """The step that `to_dict` gave this data for."""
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
