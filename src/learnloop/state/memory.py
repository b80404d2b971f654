"""The running summary of one learner in one curriculum. It grows with the skills met, not the history."""

from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any

from pydantic import GetPydanticSchema, TypeAdapter
from pydantic_core import core_schema

from learnloop.diagnosis.beliefs import Beliefs
from learnloop.state.directions import Directions
from learnloop.state.fluency import Fluency
from learnloop.state.lessons import Lessons
from learnloop.state.placement import Placement
from learnloop.state.proficiency import Summary
from learnloop.state.progress import Progress
from learnloop.state.session import Session
from learnloop.state.spacing import Spacing


def _summary_schema(*_: Any) -> core_schema.CoreSchema:
    return core_schema.no_info_plain_validator_function(
        Summary.from_data, serialization=core_schema.plain_serializer_function_ser_schema(Summary.to_data)
    )


@dataclass(slots=True)
class Memory:
    grade: int | None
    timezone: str | None
    placement: Placement
    summary: Annotated[Summary, GetPydanticSchema(_summary_schema)] = field(default_factory=Summary)
    skills: dict[str, Progress] = field(default_factory=dict)
    beliefs: Beliefs = field(default_factory=Beliefs)
    rechecks: dict[str, Spacing] = field(default_factory=dict)
    """When to look again at each misconception that has stopped."""
    session: Session = field(default_factory=Session)
    lessons: Lessons = field(default_factory=Lessons)
    fluency: Fluency = field(default_factory=Fluency)
    directions: Directions = field(default_factory=Directions)
    attempts: int = 0
    correct: int = 0
    skips: int = 0
    rushed: int = 0
    retention: float = 1.0
    """How much longer than fsrs's gaps this child's are, learned from how their reviews go."""
    seed: int = 0
    """A digest of what has happened, from which the planner draws its random choices."""


@cache
def memory_codec() -> TypeAdapter[Memory]:
    return TypeAdapter(Memory)
