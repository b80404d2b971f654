"""What can happen to a learner. Events are appended and never edited; a correction is another event.

A new field needs only a default, and a new kind only an entry in `codec.KINDS`: neither changes a table.
"""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, Final, Literal

from learnloop.curriculum.values import Currency

NO_CEILING: Final = "none"


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    id: str
    """Unique within one learner's log."""
    at: datetime
    """When it happened, in UTC."""
    recorded_at: datetime
    """When it first reached any log. It breaks ties in `at`; see `log.merging` for how logs agree on it."""
    source: str
    """The device, app or import that reported it."""

    @property
    def order(self) -> tuple[datetime, datetime, str]:
        return (self.at, self.recorded_at, self.id)


@dataclass(frozen=True, slots=True, kw_only=True)
class Profile(Event):
    """Facts about the learner. For each field, the latest value that is not None holds for the whole log."""

    grade: int | None = None
    timezone: str | None = None
    ceiling: int | Literal["none"] | None = None
    """The highest grade to plan work from; `NO_CEILING` lifts it. It changes no belief."""
    currency: Currency | None = None
    metric: bool | None = None
    """True leaves out work on feet, pounds and gallons. Neither this nor the currency changes a belief."""
    name: str | None = None
    """A new name."""
    former_name: str | None = None
    """The name that it takes the place of, which is still kept out of a brief."""
    group: str | None = None
    """A new group; "" leaves the old one and joins none."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Remark(Event):
    """A note about the learner, for a tutor. It is never folded."""

    text: str
    replaces: str | None = None
    """The id of an earlier note."""
    until: datetime | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class CourseEvent(Event):
    """Something that happened within one curriculum."""

    curriculum: str
    session: str | None = None
    """The id of the practice session that it belongs to. The log is indexed by it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Asked(CourseEvent):
    """A problem was put to the learner, perhaps after a lesson."""

    problem: str
    skill: str
    """The skill as it was read at the time."""
    seconds: float | None = None
    purpose: str | None = None
    """Why the planner asked it; None for work from elsewhere."""
    lesson: str | None = None
    """The kind of lesson shown first."""
    lesson_about: str | None = None
    """The skill or misconception that the lesson taught."""
    lesson_probability: float | None = None
    """The chance with which that kind of lesson was chosen."""
    lesson_model: str | None = None
    """The model or strategy by which that lesson explained."""
    number: int | None = None
    """Which question of its session it is, from 1."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Answered(Asked):
    """The learner answered, at a first try or a second."""

    answer: str
    """Exactly as typed."""
    assisted: bool = False
    # With `skill`, the reading made at the time. It is trusted only while the curriculum's stamp is
    # still `read_with`; after that the problem and the answer are read afresh.
    correct: bool
    difficulty: float = 0.0
    item: str | None = None
    read_with: str = ""
    extra: dict[str, str] | None = None
    """Other columns of the row that it came from, by heading. They are kept for analysis only."""
    working: Any = None
    """What the learner wrote on the way to the answer, as JSON data."""
    credit: float | None = None
    """The app's own mark, from 0 to 1. With it, `correct` stands however the curriculum would mark."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Attempt(Answered):
    """A first try. Only these are counted, exported as answers and fitted on."""


@dataclass(frozen=True, slots=True, kw_only=True)
class SecondTry(Answered):
    """Another try, after being pointed to the mistake."""

    first: str
    """The id of the first try, with which it stands or falls."""
    guided: bool = False
    """It was worked a step at a time, so to get it right says nothing of the first."""

    @property
    def passed(self) -> bool:
        """Whether the learner skipped it. A blank answer that the app has marked is a real try."""
        return not self.answer and self.credit is None


@dataclass(frozen=True, slots=True, kw_only=True)
class Skip(Asked):
    """The learner passed. It is neither right nor wrong."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Taught(Asked):
    """A lesson was given on request, before `problem`. It counts whether or not that is then answered."""

    lesson_outline: dict[str, str] | None = None
    """As `Lesson.outline`."""
    on_seeing: bool = False
    """The learner had seen the problem, and asked to be shown how."""


@dataclass(frozen=True, slots=True, kw_only=True)
class StepTry(CourseEvent):
    """The learner tried a guided step. It is never an attempt at a skill."""

    number: int
    problem: str
    """The question that was open."""
    skill: str
    about: str | None = None
    """For a step of a lesson, the skill or misconception that it teaches."""
    model: str = ""
    part: int
    """0 for a step of the problem itself; otherwise which of the question's lessons it is in, from 1."""
    place: int
    """Its place among those steps, from 1."""
    name: str
    prompt: str
    answer: str | None = None
    """Exactly as typed. None if the learner asked for help in its place."""
    correct: bool
    again: bool = False
    """It is the second try."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Observation(CourseEvent):
    """A result that was marked elsewhere."""

    skills: tuple[str, ...]
    """Sorted, without repeats."""
    correct: bool
    item: str | None = None
    seconds: float | None = None
    assisted: bool = False
    timed: bool = True
    """False where the source had no times, so that `at` only keeps the order."""
    answer: str | None = None
    """What was typed, where the source says."""
    extra: dict[str, str] | None = None
    """As in `Attempt`."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Direction(CourseEvent):
    """A parent steers: a focus on no skills ends the focus, and `resume` undoes `pause` and `known`."""

    action: Literal["focus", "pause", "resume", "known", "goal", "words", "script"]
    skills: tuple[str, ...]
    days: int | None = None
    by: date | None = None
    """For a goal, the learner's day by which the skills should be known."""
    problems: tuple[str, ...] = ()
    """For a focus or a goal on only some problems of its skills, their texts."""
    topic: str = ""
    """For a focus or a goal, what the parent called it."""
    sentences: tuple[str, ...] = ()
    """For `words`, a spelling list: a sentence or "" for each of its `problems`. `by` is its test."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Suspicion(CourseEvent):
    """A tutor heard what sounds like a mistake. It is probed, and is no evidence."""

    misconception: str
    quote: str | None = None
    """What was said."""


@dataclass(frozen=True, slots=True, kw_only=True)
class SessionEvent(CourseEvent):
    """It tells how a practice session went, so that any process can take it up. It moves no belief."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Start(SessionEvent):
    """A session began, with these limits."""

    total: int | None = None
    """How many problems."""
    minutes: float | None = None
    tries: Literal[1, 2] = 2
    grade: int | None = None
    """The learner's grade at the time, which decides how questions look."""
    skills: tuple[str, ...] = ()
    problems: tuple[str, ...] = ()
    """If there are either, the session chooses only among these skills and problems."""
    part: str | None = None
    """The part of the curriculum to which it keeps, such as "measures"."""
    text_only: bool = False
    teach: str | None = None
    """The skill or misconception whose lesson it was begun for. The problems are then of its one skill."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Posed(SessionEvent):
    """A question was opened. The fields are those of the planner's step."""

    number: int
    problem: str
    purpose: str
    reason: str = ""
    rest: str | None = None
    last: bool = False
    lesson: str | None = None
    lesson_about: str | None = None
    lesson_probability: float | None = None
    lesson_model: str | None = None
    lesson_outline: dict[str, str] | None = None
    """As `Lesson.outline`."""
    lesson_blocks: Any = None
    """For an app's own lesson, which has no outline: its blocks, as JSON data."""
    lesson_steps: Any = None
    """And its guided steps."""
    sentence: str | None = None
    """For a dictated word."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Hint(SessionEvent):
    """The learner asked for a hint, and was given this one."""

    number: int
    problem: str
    level: int
    """Its place among the problem's hints, from 1."""
    text: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Pick(SessionEvent):
    """In a lesson, the learner picked the step at which a worked problem went wrong."""

    number: int
    problem: str
    answer: str
    correct: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Finish(SessionEvent):
    """A session ended before its last question."""

    cause: Literal["stopped", "rest", "time"]
    reason: str | None = None
    """Why to rest."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Handout(SessionEvent):
    """A worksheet was made, for a session on paper. Its answers may be entered days later."""

    steps: Any
    """Each as `Step.to_dict` gives it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Done(SessionEvent):
    """A parent ticked off one of the curriculum's activities: a session away from any screen."""

    activity: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Correction(Event):
    """Earlier evidence was wrong. It acts on the whole log, as if things had always been so."""

    action: Literal["void", "helped", "withdraw", "confirm", "replace"]
    """`confirm` says that this source reported the events too, so they outlast the withdrawal of another."""
    targets: tuple[str, ...]
    """Event ids; for `withdraw`, the names of sources."""
    note: str | None = None
    added: tuple[str, ...] = ()
    """For `replace`, the answers that stand on a sheet from now on, where its targets no longer do.

    For a whole sheet that is void or helped, its answers that were so already.
    """
    sheets: tuple[str, ...] = ()
    """The sheet that `replace` changes; or those that are void or helped as a whole, with any later lines."""
    fingerprint: str | None = None
    """For `replace`, of the homework's new text, so that a retry is known."""
