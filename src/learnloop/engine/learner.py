"""One learner: the loop of next, record and state, wired to their log."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import TYPE_CHECKING

from learnloop import clock
from learnloop.curriculum.values import Problem
from learnloop.diagnosis.causes import RIGHT, judge
from learnloop.diagnosis.expectation import wrong_answers
from learnloop.engine.recording import Action, Origin, item_name, read_problem, skill_names
from learnloop.engine.results import Feedback, Prediction
from learnloop.errors import InvalidInput
from learnloop.explaining.feedback import feedback_message
from learnloop.explaining.lessons import lesson_text
from learnloop.planning.planner import Choice, Tutor, plan_steps
from learnloop.planning.steps import Lesson, Step
from learnloop.state.outlook import Outlook
from learnloop.state.values import Frozen, LearnerState
from learnloop.state.view import learner_state, likely_range
from learnloop.text import quoted

if TYPE_CHECKING:
    from learnloop.engine.core import Engine
    from learnloop.engine.ledger import Ledger

# Many worksheets' worth. Further ahead, a plan made without answers means little.
MAX_PLANNED = 1000


class Learner:
    """One child, in the engine's curriculum. Get one from `Engine.add_learner` or `Engine.learner`."""

    def __init__(self, engine: "Engine", ledger: "Ledger") -> None:
        self._engine = engine
        self._ledger = ledger
        self._curriculum = engine.curriculum
        self._origin = Origin(engine.curriculum, engine.source)

    def __repr__(self) -> str:
        return f"<Learner {self.name!r}>"

    @property
    def name(self) -> str:
        return self._ledger.name

    @property
    def grade(self) -> int | None:
        return self._ledger.profile()[0]

    @property
    def timezone(self) -> str | None:
        """The zone in which this learner's days are counted; None means UTC."""
        return self._ledger.profile()[1]

    def next(self, *, at: datetime | None = None, last: bool = False) -> Step:
        """The next step; with `last`, one to end the session on. The same log and time give the same step."""
        planner = self._engine._planner
        if planner is not None and not isinstance(planner, Tutor):
            own = planner(
                self.state(at=at), self._curriculum, clock.now() if at is None else clock.in_utc(at)
            )
            if own is not None:
                return own
        return self._planned(1, at, ends_session=last)[0]

    def plan(self, n: int, *, at: datetime | None = None) -> list[Step]:
        """`n` steps at once from the built-in planner, for a worksheet or an offline app."""
        if not isinstance(n, int) or not 0 <= n <= MAX_PLANNED:
            raise InvalidInput(f"The number of steps must be from 0 to {MAX_PLANNED:,}, not {quoted(n)}.")
        return self._planned(n, at, ends_session=n > 3)

    def record(
        self,
        problem: Step | Problem | str,
        answer: str,
        *,
        at: datetime | None = None,
        seconds: float | None = None,
        id: str | None = None,
        assisted: bool = False,
    ) -> Feedback:
        """Log an answer durably, and say how it went. Repeating a call with the same `id` is safe."""
        curriculum = self._curriculum
        read = read_problem(curriculum, problem)
        with self._ledger.memory() as memory:
            event = self._origin.attempt(problem, answer, at=at, seconds=seconds, id=id, assisted=assisted)
            diagnosis = RIGHT
            if not event.correct:
                usage = memory.beliefs.usage(curriculum)
                diagnosis = judge(curriculum, read, event.answer, usage, memory.beliefs.slip_rate)
            self._ledger.append(event, any_time=at is None)
        message = feedback_message(curriculum, read, event.answer, diagnosis)
        return Feedback(event.id, diagnosis.correct, diagnosis, message)

    def skip(
        self, problem: Step | Problem | str, *, at: datetime | None = None, id: str | None = None
    ) -> str:
        """Log that the child passed, which is neither right nor wrong. Returns the event's id."""
        return self._ledger.append(self._origin.skip(problem, at=at, id=id), any_time=at is None)[0].id

    def observe(
        self,
        skill: str | Iterable[str],
        correct: bool,
        *,
        item: str | None = None,
        at: datetime | None = None,
        seconds: float | None = None,
        id: str | None = None,
    ) -> str:
        """Log a result that was marked elsewhere, on any skill or list of skills. Returns its id."""
        event = self._origin.observation(skill, correct, item=item, at=at, seconds=seconds, id=id)
        return self._ledger.append(event, any_time=at is None)[0].id

    def predict(
        self,
        problem: Step | Problem | str | None = None,
        *,
        skill: str | Iterable[str] | None = None,
        item: str | None = None,
        at: datetime | None = None,
    ) -> Prediction:
        """The chance of a right answer to a problem, or on a skill as `observe` takes it."""
        if (problem is None) == (skill is None):
            raise InvalidInput("Give either a problem or a skill to predict.")
        curriculum = self._curriculum
        read = None if problem is None else read_problem(curriculum, problem)
        skills = (read.skill,) if read else tuple(sorted(set(map(curriculum.current_id, skill_names(skill)))))
        item = read.item if read else item_name(item)
        with self._outlook(at) as outlook:
            chance = outlook.p_correct(*skills, item=item, difficulty=read.difficulty if read else 0.0)
            spread = outlook.spread(*skills, item=item)
            beliefs, wrong = outlook.memory.beliefs, {}
            if read:
                wrong = wrong_answers(curriculum.subject, read, beliefs.usage(curriculum), beliefs.slip_rate)
        likely = Frozen({answer: share * (1 - chance) for answer, share in wrong.items()})
        return Prediction(chance, likely, *likely_range(chance, spread))

    def state(self, *, at: datetime | None = None) -> LearnerState:
        """What is believed now, or from the evidence up to `at`. Corrections apply whenever they were made."""
        with self._outlook(at) as outlook:
            return learner_state(outlook)

    def void(self, id: str, *, session: bool = False) -> int:
        """Take an attempt, or its whole session, out of the evidence. Returns how many that was."""
        return self._ledger.correct("void", [id], session=session)

    def mark_helped(self, id: str, *, session: bool = False) -> int:
        """Say that an attempt, or its whole session, was done with help. Returns how many that was."""
        return self._ledger.correct("helped", [id], session=session)

    def focus(
        self, skills: str | Iterable[str], *, days: int | None = None, at: datetime | None = None
    ) -> tuple[str, ...]:
        """Work mainly on these skills or topics, for a week or for `days`. An empty list ends the focus."""
        return self._direct("focus", skills, days, at)

    def pause(
        self, skills: str | Iterable[str], *, days: int | None = None, at: datetime | None = None
    ) -> tuple[str, ...]:
        """Leave these skills or topics out, for `days` or until `resume`. Returns their ids."""
        return self._direct("pause", skills, days, at)

    def mark_known(self, skills: str | Iterable[str], *, at: datetime | None = None) -> tuple[str, ...]:
        """Say that these are known: they are checked once, not taught. Returns their ids."""
        return self._direct("known", skills, None, at)

    def resume(self, skills: str | Iterable[str], *, at: datetime | None = None) -> tuple[str, ...]:
        """Undo `pause` and `mark_known`. Returns the skills' ids."""
        return self._direct("resume", skills, None, at)

    def _direct(
        self, action: Action, skills: str | Iterable[str], days: int | None, at: datetime | None
    ) -> tuple[str, ...]:
        event = self._origin.direction(action, skills, days=days, at=at)
        self._ledger.append(event, any_time=at is None)
        return event.skills

    @contextmanager
    def _outlook(self, at: datetime | None) -> Iterator[Outlook]:
        at = None if at is None else clock.in_utc(at)
        with self._ledger.memory(at) as memory:
            yield Outlook(self._curriculum, self._engine.model, memory, at or clock.now())

    def _planned(self, count: int, at: datetime | None, ends_session: bool) -> list[Step]:
        planner = self._engine._planner
        tutor = planner if isinstance(planner, Tutor) else Tutor()
        with self._outlook(at) as outlook:
            choices = list(plan_steps(tutor, outlook, self._ledger.pooled_lessons, count, ends_session))
        return [self._step(choice) for choice in choices]

    def _step(self, choice: Choice) -> Step:
        proposal, outline, rest = choice
        lesson = None
        if outline:
            text = lesson_text(self._curriculum, outline)
            lesson = Lesson(text, outline.kind.value, outline.about, outline.probability)
        return Step(proposal.problem, proposal.purpose, proposal.reason, lesson, rest)
