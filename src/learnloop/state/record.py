"""The running summary of one learner in one curriculum. It grows with the skills met, not the history."""

from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any

from pydantic import GetPydanticSchema, TypeAdapter
from pydantic_core import core_schema

from learnloop.diagnosis.mistakes import MistakeTracker
from learnloop.state.directions import Directions
from learnloop.state.forms import FormStanding, InForm
from learnloop.state.hard_steps import HardSteps
from learnloop.state.heard import Heard
from learnloop.state.items import Item
from learnloop.state.ladder import Ladder
from learnloop.state.lessons import Lessons
from learnloop.state.prior import Prior
from learnloop.state.proficiency import Summary
from learnloop.state.settings import USUAL_RATES
from learnloop.state.skill_belief import SkillBelief
from learnloop.state.spacing import Spacing
from learnloop.state.stint import Stint


def _summary_schema(*_: Any) -> core_schema.CoreSchema:
    return core_schema.no_info_plain_validator_function(
        Summary.from_data, serialization=core_schema.plain_serializer_function_ser_schema(Summary.to_data)
    )


@dataclass(slots=True)
class SkillRecord:
    """The belief about one skill, and the facts of the work on it."""

    belief: SkillBelief = SkillBelief()  # noqa: RUF009 (it is immutable)
    items: dict[str, Item] = field(default_factory=dict)
    forms: dict[str, InForm] = field(default_factory=dict)
    """Under "" are the results that came with no problem."""
    attempts: int = 0
    correct: int = 0
    hinted: int = 0
    skips: int = 0
    last_at: float | None = None
    usual_seconds: float | None = None
    latest_problems: dict[str, int] = field(default_factory=dict)
    """Each with its day, oldest first."""
    p_guess: float = 0.0
    """Read it through `Beliefs.p_guess`."""
    proofs: int = 0
    """Right answers that were unaided, and to a problem that had not just been asked."""
    first_proof_day: int = 0
    misses_running: int = 0
    failed_tries: int = 0
    """Unaided answers since the skill was last secure."""
    went_well: bool = False
    """The latest try was right, and the child's own."""
    learned_on: int = 0
    """The day on which it was first secure, if that took teaching. Placement is no learning."""
    mastered_at: float | None = None
    milestones: tuple[float, ...] = ()
    """When it was first answered rightly, first secure and first mastered. None is ever taken back."""

    @property
    def first_secure(self) -> float | None:
        return self.milestones[1] if len(self.milestones) > 1 else None

    @property
    def items_missed(self) -> int:
        """How many of the items met so far stand as missed."""
        return sum(bool(item.misses) for item in self.items.values())


@dataclass(slots=True)
class LearnerRecord:
    grade: int | None
    timezone: str | None
    prior: Prior
    summary: Annotated[Summary, GetPydanticSchema(_summary_schema)] = field(default_factory=Summary)
    skills: dict[str, SkillRecord] = field(default_factory=dict)
    mistakes: MistakeTracker = field(default_factory=MistakeTracker)
    heard: Heard = field(default_factory=Heard)
    rechecks: dict[str, Spacing] = field(default_factory=dict)
    """When to look again at each misconception that has stopped."""
    stint: Stint = field(default_factory=Stint)
    on_paper: Stint = field(default_factory=Stint)
    """Sheets are typed in later, so they do not say how the child is faring now."""
    lessons: Lessons = field(default_factory=Lessons)
    ladders: dict[str, Ladder] = field(default_factory=dict)
    """For each skill or misconception that has given trouble, until it is seen to have held."""
    hard_steps: HardSteps = field(default_factory=dict)
    since_gain: Ladder | None = None
    """The misses on all of those since anything was last learned."""
    forms: dict[str, FormStanding] = field(default_factory=dict)
    directions: Directions = field(default_factory=Directions)
    attempts: int = 0
    correct: int = 0
    unexplained: int = 0
    """Wrong answers that neither a rule nor a slip would give."""
    skips: int = 0
    rushed: int = 0
    try_rate: float = USUAL_RATES.learned_by_try
    """The chance that a try teaches this child a skill that they are ready for."""
    seed: int = 0
    """A digest of what has happened, from which the planner draws its random choices."""


@cache
def record_codec() -> TypeAdapter[LearnerRecord]:
    return TypeAdapter(LearnerRecord)
