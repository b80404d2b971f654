"""The events of one practice session, kept in step with the log, whoever writes to it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from operator import attrgetter
from typing import NamedTuple
from weakref import WeakKeyDictionary

from learnloop.clock import SESSION_GAP_SECONDS
from learnloop.content import prose
from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.lessons import Lesson
from learnloop.diagnosis.causes import Diagnosis
from learnloop.engine.enrolment import Enrolment
from learnloop.engine.results import Feedback, feedback_on, feedback_on_skip
from learnloop.engine.session.question import Question, lesson_of, question_of
from learnloop.engine.store.learner_log import Appended, LearnerLog
from learnloop.errors import Conflict, UnknownSession, UnreadableProblem
from learnloop.log.events import (
    Attempt,
    Event,
    Finish,
    Hint,
    Pick,
    Posed,
    SecondTry,
    Skip,
    Start,
    StepTry,
    Taught,
)
from learnloop.log.rows import Head, position_of
from learnloop.text import quoted

Reply = Attempt | SecondTry | Skip
# The parts of a question that have guided steps. Lessons that were asked for follow on from these.
OWN, PLANNED = 0, 1


class ConcurrentWrite(Exception):
    """Another writer has added to the session, so what was about to be logged must be decided afresh."""


@dataclass(slots=True)
class Exchange:
    """All that happened about one question."""

    posed: Posed | None = None
    hints: dict[int, Hint] = field(default_factory=dict)
    """By level."""
    hinted_first: tuple[int, ...] = ()
    """The levels of those that came before the first try."""
    pick: Pick | None = None
    first: Attempt | Skip | None = None
    second: SecondTry | None = None
    taught: list[Taught] = field(default_factory=list)
    steps: dict[tuple[int, int, bool], StepTry] = field(default_factory=dict)
    """By part, place, and whether it is the second try."""
    lesson_is_past: bool = False
    """The question has been tried since its latest lesson."""
    is_on_own_steps: bool = False
    """One of the problem's own steps has been tried since the question last was."""

    @property
    def part(self) -> int:
        """That of the latest lesson."""
        return PLANNED + len(self.taught)

    @property
    def own_steps_done(self) -> int:
        return sum(part == OWN and not again for part, _, again in self.steps)

    @property
    def used_own_steps(self) -> bool:
        return self.own_steps_done > 0

    @property
    def was_helped(self) -> bool:
        """With this very problem. A lesson that came before it is no such help."""
        return bool(self.hints or self.used_own_steps or any(each.on_seeing for each in self.taught))


@dataclass(slots=True)
class _Derived:
    """What has been worked out from a session's events in one version of a curriculum, by event id."""

    curriculum: Curriculum
    questions: dict[str, Question] = field(default_factory=dict)
    lessons: dict[str, Lesson | None] = field(default_factory=dict)
    feedback: dict[str, Feedback] = field(default_factory=dict)
    hinted_before: frozenset[str] | None = None


class _LastRead(NamedTuple):
    session: str
    head: Head
    events: tuple[Event, ...]
    derived: _Derived


# A server takes a session up afresh for each request. This spares it the reading, but only if the learner's
# log still ends with the same checksum, so it does not matter which worker took the request before.
_last_read: WeakKeyDictionary[LearnerLog, _LastRead] = WeakKeyDictionary()


class SessionLog:
    """It reads only the session's own events. Not safe across threads: a `PracticeSession` guards it."""

    def __init__(self, enrolment: Enrolment, id: str) -> None:
        self._log = enrolment.log
        self._reword = partial(enrolment.reworded, "feedback")
        self._id = id
        self._head = Head()
        self._events: list[Event] = []
        self._derived = _Derived(self.curriculum)
        self._start: Start | None = None
        self.exchanges: dict[int, Exchange] = {}
        """By the question's number. Each event names its question, so their times need not be in order."""
        self.finish: Finish | None = None
        head, last = self._log.journal.head(), _last_read.get(self._log)
        if last and (last.session, last.head) == (id, head) and last.derived.curriculum is self.curriculum:
            self._derived = last.derived
            self._move_to(head, sorted(last.events, key=attrgetter("order")))
        else:
            self._move_to(head, self._log.journal.in_session(id))

    @property
    def start(self) -> Start:
        if self._start is None:
            raise UnknownSession(f"There is no practice session with the id {quoted(self._id)}.")
        return self._start

    @property
    def curriculum(self) -> Curriculum:
        return self._log.fold.curriculum

    @property
    def latest(self) -> Exchange | None:
        return self.exchanges[max(self.exchanges)] if self.exchanges else None

    @property
    def replies(self) -> list[Reply]:
        """Each answer and skip, in the order given."""
        pairs = ((each.first, each.second) for _, each in sorted(self.exchanges.items()))
        return [reply for pair in pairs for reply in pair if reply]

    @property
    def hinted_before(self) -> frozenset[str]:
        """Problems that had help just before the session began, and were left unanswered."""
        if self._derived.hinted_before is None:
            self._derived.hinted_before = frozenset(self._helped_before())
        return self._derived.hinted_before

    def question(self, exchange: Exchange) -> Question | None:
        """None if the curriculum has lost the problem since it was put."""
        questions = self._derived.questions
        if (posed := exchange.posed) and posed.id not in questions:
            with suppress(UnreadableProblem):
                questions[posed.id] = question_of(self.curriculum, self.start, posed)
        question = questions.get(posed.id) if posed else None
        if question and exchange.taught:
            return replace(question, lesson=self._taught(exchange.taught[-1], question), puzzle=None)
        return question

    def lesson(self, exchange: Exchange, part: int) -> Lesson | None:
        """The planner's lesson for a question, or one that was asked for since."""
        question = self.question(exchange)
        if question is None or part > exchange.part:
            return None
        asked_for = exchange.taught[: part - PLANNED]
        return self._taught(asked_for[-1], question) if asked_for else question.step.lesson

    def open(self) -> tuple[Exchange, Question] | None:
        """The question that waits for a first try or a second."""
        exchange = self.latest
        if self.finish or not exchange or exchange.second or not (question := self.question(exchange)):
            return None
        waiting = exchange.first is None or self.earns_another(exchange.first, question)
        return (exchange, question) if waiting else None

    def is_over(self) -> bool:
        latest = self.latest
        tried_the_last = latest and latest.first and latest.posed and latest.posed.last
        return bool(self.finish or (tried_the_last and self.open() is None))

    def earns_another(self, reply: Reply, question: Question) -> bool:
        if not isinstance(reply, Attempt) or reply.correct or self.start.tries == 1:
            return False
        # With two answers to choose from, a second try could only be the other one.
        problem = question.step.problem
        only_other = self._log.fold.curriculum.subject.guess_chance(problem, problem.answer) >= 1
        return not only_other and len(question.input.choices) != 2

    def feedback(self, reply: Reply, diagnosis: Diagnosis | None = None) -> Feedback:
        """What is said to an answer or a skip. Without its `diagnosis`, the log says what was made of it."""
        said = self._derived.feedback
        if reply.id not in said:
            said[reply.id] = self._new_feedback(reply, diagnosis)
        return said[reply.id]

    def settled(self, number: int) -> tuple[Question, Feedback] | None:
        """A question that is no longer open, with the last that was said of it."""
        exchange = self.exchanges.get(number)
        if not exchange or not (reply := exchange.second or exchange.first):
            return None
        if not (question := self.question(exchange)) or self.earns_another(reply, question):
            return None
        return question, self.feedback(reply)

    def catch_up(self) -> None:
        # The head comes first, so that an event that arrives meanwhile is not missed.
        head = self._log.journal.head()
        if head != self._head:
            self._move_to(head, self._log.journal.in_session(self._id, self._head.seq))

    def append(self, event: Event, *, any_time: bool) -> Appended:
        """Raises `ConcurrentWrite`, and logs nothing, if the session has moved on since `catch_up`."""
        appended = self._log.append(event, any_time=any_time, check=self._check)
        if appended.head:
            self._move_to(appended.head, [appended.event])
        return appended

    def _move_to(self, head: Head, events: list[Event]) -> None:
        # One that arrived just after the last head was read has been taken already.
        taken = {each.id for each in self._events}
        for event in events:
            if event.id not in taken:
                self._take(event)
                self._events.append(event)
        self._head = head
        _last_read[self._log] = _LastRead(self._id, head, tuple(self._events), self._derived)

    def _helped_before(self) -> Iterator[str]:
        start = self.start
        pages = self._log.journal.backward(start.curriculum, self._head.seq, position_of(start))
        for event in chain.from_iterable(pages):
            if isinstance(event, Reply) or (start.at - event.at).total_seconds() > SESSION_GAP_SECONDS:
                return
            if isinstance(event, Hint | StepTry | Taught) and _helps(event):
                yield event.problem

    def _taught(self, event: Taught, question: Question) -> Lesson | None:
        lessons = self._derived.lessons
        if event.id not in lessons:
            lessons[event.id] = lesson_of(self.curriculum, event, question.step.problem)[0]
        return lessons[event.id]

    def _new_feedback(self, reply: Reply, diagnosis: Diagnosis | None) -> Feedback:
        curriculum, exchange = self._log.fold.curriculum, self.exchanges[reply.number or 0]
        if (question := self.question(exchange)) is None:
            raise Conflict("That question is no longer in the curriculum; ask for the current one.")
        if isinstance(reply, Skip) or (isinstance(reply, SecondTry) and reply.passed):
            return feedback_on_skip(curriculum, reply, worked_at=exchange.was_helped or bool(exchange.second))
        diagnosis = diagnosis or self._log.assessment(reply).diagnosis
        try_again = self.earns_another(reply, question)
        lesson = question.step.lesson
        opening = prose(lesson.blocks) if lesson and try_again else []
        hints = curriculum.subject.hints(question.step.problem) if opening else ()
        hinted = {*exchange.hinted_first, *(level for level, hint in enumerate(hints, 1) if hint in opening)}
        return feedback_on(
            curriculum, reply, diagnosis, try_again=try_again, hinted=hinted, reword=self._reword
        )

    def _check(self, head: Head) -> None:
        if head != self._head and self._log.journal.in_session(self._id, self._head.seq):
            raise ConcurrentWrite

    def _take(self, event: Event) -> None:
        """Where two copies of a log have each carried the session on, the first of each event stands."""
        if isinstance(event, Start):
            self._start = self._start or event
        elif isinstance(event, Finish):
            self.finish = self.finish or event
        elif isinstance(event, Posed | Hint | Pick | Taught | StepTry | Reply) and event.number:
            exchange = self.exchanges.setdefault(event.number, Exchange())
            match event:
                case Posed():
                    # A later one takes the place of a problem that the curriculum has lost.
                    if exchange.posed and exchange.posed.problem != event.problem:
                        exchange.hints, exchange.steps, exchange.taught = {}, {}, []
                    exchange.posed = event
                case Hint():
                    exchange.hints[event.level] = event
                    exchange.hinted_first = exchange.hinted_first if exchange.first else (*exchange.hints,)
                case Pick():
                    exchange.pick = exchange.pick or event
                case Taught():
                    exchange.taught.append(event)
                    exchange.lesson_is_past = False
                case StepTry():
                    exchange.steps.setdefault((event.part, event.place, event.again), event)
                    exchange.is_on_own_steps = event.part == OWN
                case SecondTry():
                    exchange.second = exchange.second or event
                case _:
                    exchange.first = exchange.first or event
                    exchange.lesson_is_past, exchange.is_on_own_steps = True, False


def _helps(event: Hint | StepTry | Taught) -> bool:
    if isinstance(event, StepTry):
        return event.part == OWN
    return not isinstance(event, Taught) or event.on_seeing
