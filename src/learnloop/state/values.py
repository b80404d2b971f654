"""What is believed about a learner, as callers see it. Every view of a learner reads these values."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass
from datetime import date, datetime
from enum import StrEnum
from typing import Any, TypeVar

from learnloop.curriculum.tags import untagged
from learnloop.diagnosis.mistakes import MisconceptionStatus
from learnloop.state.beliefs import SkillStatus
from learnloop.state.notebook import Table, fragment
from learnloop.text import count_of

Value = TypeVar("Value")

# About a screenful. The DataFrames of `learnloop.analysis` have every row.
SKILLS_SHOWN = 15


class Frozen(Mapping[str, Value]):
    """A read-only mapping that, unlike a mapping proxy, can be copied and sent between processes."""

    def __init__(self, entries: Mapping[str, Value]) -> None:
        self._entries = dict(entries)

    def __getitem__(self, key: str) -> Value:
        return self._entries[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __repr__(self) -> str:
        return repr(self._entries)


class Basis(StrEnum):
    """What the estimate of a skill is based on."""

    NONE = "none"
    INFERRED = "inferred"
    """Passed over because harder work went well."""
    TOLD = "told"
    """A parent said that it is known."""
    DEMONSTRATED = "demonstrated"
    """The child's own answers, right or wrong."""


@dataclass(frozen=True, slots=True)
class SkillState:
    """One skill. `p_low` to `p_high` is an 80% range for `p_correct`; `attempts` leaves out skips."""

    name: str
    status: SkillStatus
    basis: Basis
    p_correct: float
    p_low: float
    p_high: float
    attempts: int
    correct: int
    hinted: int
    skips: int
    secure: bool
    """Reliable at present. It is `mastered` once that has held on another day."""
    mastered_at: datetime | None
    last_practiced: datetime | None
    due: datetime | None
    parked_until: datetime | None
    paused: bool
    slow: bool = False
    """Most of its number facts are right but slow for the child's age, so it is not yet `mastered`."""


@dataclass(frozen=True, slots=True)
class Example:
    """One of the child's own answers."""

    id: str
    at: datetime
    problem: str
    answer: str


@dataclass(frozen=True, slots=True)
class StatusChange:
    at: datetime
    status: MisconceptionStatus


@dataclass(frozen=True, slots=True)
class MisconceptionState:
    """One misconception. `evidence`, `examples` and `changes` hold the latest 20, oldest first."""

    name: str
    status: MisconceptionStatus
    probability: float
    evidence: tuple[str, ...]
    examples: tuple[Example, ...]
    skill: str
    """Where it was last seen."""
    uses: int
    chances: int
    """Problems on which it would have shown; on `uses` of them it did."""
    due: datetime | None
    changes: tuple[StatusChange, ...]


@dataclass(frozen=True, slots=True)
class Pattern:
    """Wrong answers that no rule explains, but that look alike."""

    description: str
    examples: tuple[Example, ...]


@dataclass(frozen=True, slots=True)
class LessonRecord:
    """How one kind of lesson has worked for this child, judged by later unaided answers."""

    successes: float
    trials: int


@dataclass(frozen=True, slots=True)
class LearnerState:
    """What is believed about one learner in one curriculum. `skills` has every skill, tried or not."""

    curriculum: str
    attempts: int
    correct: int
    skips: int
    rushed: int
    skills: Mapping[str, SkillState]
    misconceptions: Mapping[str, MisconceptionState]
    patterns: tuple[Pattern, ...]
    slow_facts: tuple[str, ...]
    lessons: Mapping[str, LessonRecord]
    focus: tuple[str, ...]
    notices: tuple[str, ...]
    """Sentences for the parent: skills set aside, and evidence against what they told us."""
    weak_forms: tuple[str, ...] = ()
    """The forms of question, such as "story", that keep being missed on skills that go well in others."""

    def to_dict(self) -> dict[str, Any]:
        """The state as JSON-ready data. Equal logs give equal dicts."""
        data: dict[str, Any] = json_ready(self)
        return data

    def _repr_html_(self) -> str:
        return state_html(self)


def state_html(state: LearnerState, name: str | None = None) -> str:
    """For Jupyter."""
    tried = [skill for skill in state.skills.values() if skill.attempts or skill.skips]
    tried.sort(key=lambda skill: -skill.last_practiced.timestamp() if skill.last_practiced else 0)
    mastered = sum(skill.status == "mastered" for skill in tried)
    summary = (
        f"{state.correct:,} of {count_of(state.attempts, 'answer')} right, {state.skips:,} skipped; "
        f"{mastered:,} mastered of {count_of(len(tried), 'skill')} tried."
    )
    title = f"{name} ({state.curriculum})" if name else state.curriculum
    mistakes = [
        (
            found.name,
            found.status,
            f"{found.probability:.2f}",
            f"{found.uses} of {found.chances}",
            f"{untagged(found.examples[-1].problem)}: {found.examples[-1].answer}",
        )
        for found in state.misconceptions.values()
    ]
    skills = [
        (
            skill.name,
            skill.status,
            f"{skill.p_correct:.2f} ({skill.p_low:.2f} to {skill.p_high:.2f})",
            f"{skill.correct} of {skill.attempts}",
            _day(skill.last_practiced),
            _day(skill.due),
        )
        for skill in tried[:SKILLS_SHOWN]
    ]
    notes = list(state.notices)
    if len(tried) > SKILLS_SHOWN:
        notes.append(f"These are the {SKILLS_SHOWN} skills practised most lately, of {len(tried):,}.")
    tables: list[Table] = [
        (("Misconception", "Status", "Probability", "Seen", "Latest answer"), mistakes),
        (("Skill", "Status", "p_correct (80% range)", "Right", "Last practised", "Due"), skills),
    ]
    return fragment(title, summary, tables, notes)


def _day(at: datetime | None) -> str:
    return "" if at is None else at.date().isoformat()


def json_ready(value: Any) -> Any:
    """Any of our values as dicts, lists, text and numbers."""
    if is_dataclass(value):
        return {field.name: json_ready(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, Mapping):
        return {key: json_ready(entry) for key, entry in value.items()}
    if isinstance(value, tuple | list):
        return [json_ready(entry) for entry in value]
    if isinstance(value, date):
        return value.isoformat()
    return value.value if isinstance(value, StrEnum) else value
