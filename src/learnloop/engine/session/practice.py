"""One practice session, which every front end drives. All that it knows is in the log."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, replace
from datetime import datetime
from functools import partial
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from learnloop import clock
from learnloop.content import prose
from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.lessons import Lesson
from learnloop.curriculum.requests import refuse_request
from learnloop.diagnosis.causes import RIGHT
from learnloop.engine.enrolment import Enrolment
from learnloop.engine.intake.recording import MAX_ID_CHARS, answer_text, as_shown, credit_of, label, stamp
from learnloop.engine.results import Feedback, feedback_of
from learnloop.engine.session.log import OWN, ConcurrentWrite, Exchange, Reply, SessionLog
from learnloop.engine.session.question import Question, step_fields
from learnloop.engine.session.summary import Summary, summary_of
from learnloop.engine.session.support import OpenStep, step_feedback, step_tried, waiting_step
from learnloop.engine.session.teaching import has_lesson, lesson_before, step_on
from learnloop.engine.session.view import SessionView
from learnloop.engine.stepping import offer_to_log, still_offered
from learnloop.errors import Conflict, InvalidInput, UnreadableAnswer
from learnloop.explaining.guiding import is_right
from learnloop.explaining.spotting import after_pick, judge_pick, label_picked
from learnloop.log.codec import MAX_TEXT_CHARS, MAX_WORKING_CHARS, checked_data
from learnloop.log.events import (
    Answered,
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
from learnloop.log.merging import conflict
from learnloop.planning.context import Offer
from learnloop.planning.steps import Step
from learnloop.state.assessment import UNEXPLAINED
from learnloop.state.lessons import HINT
from learnloop.text import quoted

if TYPE_CHECKING:
    from learnloop.engine.learner import Learner

T = TypeVar("T")

# About ten minutes of a young child's attention.
USUAL_PROBLEMS = 12
# Far beyond what the planner allows before it calls for a rest.
MAX_PROBLEMS, MAX_MINUTES = 10**6, 10**6
# In a shorter session, an easy start and an easy finish would leave no room for anything else.
FEWEST_WITH_A_FINISH = 4
# After a lesson on request: one with a little support, and one alone.
PROBLEMS_TO_TRY = 2
# For one question. By then another explanation will not help, and a skip shows the solution.
MOST_LESSONS_ASKED = 3
NONE_LEFT = "The questions that were chosen for this session are no longer in the curriculum."
UNCHANGED = "That is the same answer. Change it, or skip."


def begin(
    learner: "Learner",
    enrolment: Enrolment,
    problems: int | None,
    minutes: float | None,
    tries: Literal[1, 2],
    offer: Offer | None,
    text_only: bool,
    id: str | None,
    at: datetime | None,
    teach: str | None = None,
) -> "PracticeSession":
    _check_limits(problems, minutes)
    if tries not in (1, 2):
        raise InvalidInput(f"The number of tries must be 1 or 2, not {quoted(tries)}.")
    skills, texts = offer_to_log(offer or {})
    session_id = os.urandom(12).hex()
    start = Start(
        **stamp(enrolment.log.source, at, id),
        curriculum=enrolment.curriculum.name,
        session=session_id,
        total=int(problems) if problems else None if minutes else USUAL_PROBLEMS,
        minutes=float(minutes) if minutes else None,
        tries=1 if tries == 1 else 2,
        grade=learner.grade,
        skills=skills,
        problems=texts,
        part=enrolment.curriculum.part,
        text_only=bool(text_only),
        teach=teach,
    )
    try:
        enrolment.log.append(start, any_time=at is None)
    except Conflict:
        # A repeated call differs from the first only in what the caller did not choose.
        known = enrolment.log.get(start.id)
        if not isinstance(known, Start) or not known.session:
            raise
        session_id = known.session
        start = replace(start, session=session_id, grade=known.grade)
        if teach and known.teach:
            start = replace(start, teach=known.teach, skills=known.skills)
        enrolment.log.append(start, any_time=at is None)
    session = PracticeSession(learner, enrolment, session_id)
    session.current(at=at)
    return session


def _check_limits(problems: int | None, minutes: float | None) -> None:
    if problems is not None and not (_is(problems, Integral) and 1 <= problems <= MAX_PROBLEMS):
        raise InvalidInput(
            f"The number of problems must be 1 or more, up to {MAX_PROBLEMS:,}, not {quoted(problems)}."
        )
    if minutes is not None and not (_is(minutes, Real) and 0 < minutes <= MAX_MINUTES):
        raise InvalidInput(f"The minutes must be above 0, up to {MAX_MINUTES:,}, not {quoted(minutes)}.")


def _check_shown(shown: int | None) -> None:
    if shown is not None and not (_is(shown, Integral) and shown >= 0):
        raise InvalidInput(f"'shown' must be a whole number, 0 or more, not {quoted(shown)}.")


def _is(value: object, kind: type) -> bool:
    return isinstance(value, kind) and not isinstance(value, bool)


class PracticeSession:
    """One learner's questions, up to a limit or a rest. `Learner.start_session` begins one.

    Only a first try counts as an answer. A second shows whether the miss was a slip or a habit, and is not
    given where there are only two choices.

    Send the `turn` from `to_dict` back with each answer, skip, hint or pick; an object that stays alive keeps
    it for you. A repeated call logs nothing and gets its first reply again. A different answer for the same
    turn raises `Conflict`, as does any once the session is over. Text that is no answer, or that asks for
    help, a skip or a stop, raises `UnreadableAnswer`, and logs nothing.
    """

    def __init__(self, learner: "Learner", enrolment: Enrolment, id: str) -> None:
        self._learner = learner
        self._enrolment = enrolment
        self._id = id
        self._lock = threading.RLock()
        self._log = SessionLog(enrolment, id)
        if (theirs := self._log.start.curriculum) != self._curriculum.name:
            raise InvalidInput(
                f"That session is in {quoted(theirs)}; open it with an Engine of that curriculum."
            )
        self._turn_shown: int | None = None
        """The turn that this object last showed. Its answers are meant for that one."""
        self._step_shown: str | None = None
        """Likewise, the guided step."""

    @property
    def _curriculum(self) -> Curriculum:
        return self._learner.curriculum

    def __repr__(self) -> str:
        return f"<PracticeSession {self._id} of {self._learner.name!r}>"

    @property
    def id(self) -> str:
        """What `Engine.session` takes. It is random, and cannot be guessed."""
        return self._id

    @property
    def learner(self) -> "Learner":
        return self._learner

    def current(self, *, at: datetime | None = None) -> Question | None:
        """The open question, which stays the same until it is settled. None when the session is over."""
        return self._decide(lambda: self._current(at))

    def answer(
        self,
        answer: str,
        *,
        working: object = None,
        seconds: float | None = None,
        assisted: bool = False,
        correct: bool | float | None = None,
        must_change: bool = False,
        id: str | None = None,
        turn: int | None = None,
        at: datetime | None = None,
    ) -> Feedback:
        """Log an answer to the open question. If the feedback says `try_again`, the question stays open.

        A call that is repeated with its `id`, or with the `turn` from `to_dict`, gets the first reply again.
        `correct` is your own mark, as for `Learner.record`. Give `must_change` if your screen keeps the
        first try in its box: sent again with the same working, it is then refused, and spends no try.
        """
        typed, credit = answer_text(answer, correct), credit_of(correct)
        if credit is None and not typed.strip():
            raise UnreadableAnswer("The answer is blank.")

        def decide() -> Feedback:
            if earlier := self._given_already(typed, credit, id, turn):
                return self._log.feedback(earlier)
            exchange, question = self._open(turn)
            if correct is None:
                refuse_request(typed, self._curriculum, question.step.problem)
            if must_change and _is_unchanged(exchange.first, typed, working):
                raise UnreadableAnswer(UNCHANGED)
            hinted = exchange.was_helped or question.step.problem.text in self._log.hinted_before
            attempt = self._enrolment.log.factory.attempt(
                question.step.problem if exchange.first else question.step,
                typed,
                at=at,
                seconds=seconds,
                id=id,
                assisted=bool(hinted or exchange.first) or assisted,
                working=working,
                correct=correct,
            )
            event: Attempt | SecondTry = replace(attempt, session=self._id, number=question.number)
            if exchange.first:
                guided = exchange.used_own_steps or any(each.on_seeing for each in exchange.taught)
                event = SecondTry(**_fields_of(event), first=exchange.first.id, guided=guided)
            found = self._enrolment.log.answered(event, partial(self._log.append, any_time=at is None))
            feedback = self._log.feedback(event, found.diagnosis)
            self._turn_shown = len(self._log.replies) - (not feedback.try_again)
            return feedback

        return self._decide(decide)

    def skip(self, *, id: str | None = None, turn: int | None = None, at: datetime | None = None) -> Feedback:
        """Pass on the open question, which is neither right nor wrong. After a first try, that one stands."""

        def decide() -> Feedback:
            if earlier := self._given_already("", None, id, turn):
                return self._log.feedback(earlier)
            exchange, question = self._open(turn)
            skip = self._enrolment.log.factory.skip(question.step, at=at, id=id)
            event: Reply = replace(skip, session=self._id, number=question.number)
            if exchange.first:
                event = SecondTry(**_fields_of(event), answer="", correct=False, first=exchange.first.id)
            self._log.append(event, any_time=at is None)
            self._turn_shown = len(self._log.replies) - 1
            return self._log.feedback(event)

        return self._decide(decide)

    def hint(
        self, *, shown: int | None = None, turn: int | None = None, at: datetime | None = None
    ) -> str | None:
        """The next hint, or None if there is no other. An answer after a hint counts as helped.

        `shown` is how many of this question's hints the child has seen. A repeat gets the same hint again.
        """
        _check_shown(shown)

        def decide() -> str | None:
            nonlocal shown
            exchange, question = self._open(turn)
            given = [hint.text for _, hint in sorted(exchange.hints.items())]
            if shown is None:
                # A request from before the last miss is a retry. If one that is made at the same time as
                # this gets in first, `shown` is kept, and both have the same hint.
                is_retry = turn is not None and turn < len(self._log.replies)
                shown = max(0, len(given) - is_retry)
            if shown < len(given):
                return given[shown]
            problem, lesson = question.step.problem, question.step.lesson
            said = prose(lesson.blocks) if lesson and lesson.kind == HINT else []
            said += prose(self._log.feedback(exchange.first).blocks) if exchange.first else []
            for level, hint in enumerate(self._curriculum.subject.hints(problem), 1):
                if level not in exchange.hints and not any(hint in words for words in said):
                    text = self._enrolment.reworded("hint", problem, hint)
                    self._note(Hint, at, number=question.number, problem=problem.text, level=level, text=text)
                    return text
            return None

        return self._decide(decide)

    def pick(self, step: str, *, turn: int | None = None, at: datetime | None = None) -> Feedback:
        """Answer the open question's `puzzle` with a step's label. Only the first pick is logged."""

        def decide() -> Feedback:
            exchange, question = self._open(turn)
            if (puzzle := question.puzzle) is None:
                raise Conflict("The open question has no puzzle in which to pick a step.")
            picked = label_picked(puzzle, answer_text(step))
            if exchange.pick is None:
                problem, found = judge_pick(puzzle, picked)
                self._note(Pick, at, number=question.number, problem=problem, answer=picked, correct=found)
            pick = exchange.pick
            assert pick is not None
            return feedback_of(
                pick.id, RIGHT if pick.correct else UNEXPLAINED, after_pick(puzzle, pick.answer)
            )

        return self._decide(decide)

    def open_step(self) -> OpenStep | None:
        """The guided step that waits, if any: of the open question's lesson, or else of its problem.

        The question can be answered at any time, and its steps are then passed over.

        A step changes no belief. If the child looks at an `optional` step and does not answer it, send their
        answer to the question with `assisted=True`.
        """

        def decide() -> OpenStep | None:
            found = self._log.open()
            waiting = waiting_step(self._log, *found) if found else None
            self._step_shown = waiting.shown.id if waiting else None
            return waiting.shown if waiting else None

        return self._decide(decide)

    def answer_step(
        self, answer: str | None, *, step: str | None = None, at: datetime | None = None
    ) -> Feedback:
        """Answer the `open_step`; None asks for help with it. A miss gets its hint, and a second its answer.

        `step` is its `id`. A call that is repeated with that gets the first reply again.
        """
        typed = None if answer is None else answer_text(answer)

        def decide() -> Feedback:
            meant = self._step_shown if step is None else label(step, "A step's id", MAX_ID_CHARS)
            done = step_tried(self._log, meant) if meant else None
            if done is None:
                done = self._try_step(typed, meant, at)
            if done.answer != typed or (feedback := step_feedback(self._log, done)) is None:
                raise Conflict("That step has been answered already; ask for the current one.")
            self._step_shown = None
            return feedback

        return self._decide(decide)

    def show_how(
        self, *, shown: int | None = None, turn: int | None = None, at: datetime | None = None
    ) -> Lesson | None:
        """A lesson for the open question, on another example, and each time another. None if there is none.

        It becomes the question's `lesson`, and the answer that follows counts as helped. `shown` is how
        many the child has asked for on this question. A repeat gets the same lesson again.

        A question has at most three.
        """
        _check_shown(shown)

        def decide() -> Lesson | None:
            nonlocal shown
            exchange, question = self._open(turn)
            parts = [part for part, each in enumerate(exchange.taught, 2) if each.on_seeing]
            shown = len(parts) if shown is None else shown
            if shown < len(parts):
                return self._log.lesson(exchange, parts[shown])
            if not self._can_show_how(exchange, question):
                return None
            self._teach(exchange, question, question.step.problem.skill, at, on_seeing=True)
            self._step_shown = None
            return self._log.lesson(exchange, exchange.part)

        return self._decide(decide)

    def finish(self, *, at: datetime | None = None) -> Summary:
        """End the session, unless it is over already, and sum it up. It can be called again."""

        def decide() -> Summary:
            if not self._log.is_over():
                timed_out = self._time_is_up(at) and self._log.open() is None
                self._note(Finish, at, cause="time" if timed_out else "stopped")
            self._turn_shown = None
            return summary_of(self._enrolment, self._log)

        return self._decide(decide)

    def to_dict(self, *, at: datetime | None = None) -> dict[str, Any]:
        """All that a child's device needs to take up the session, as JSON-ready data that is safe to send."""
        return {"id": self._id} | self._view(at).to_dict()

    def _view(self, at: datetime | None = None) -> SessionView:
        with self._lock:
            question = self.current(at=at)
            exchange = self._log.exchanges[question.number] if question else Exchange()
            waiting = waiting_step(self._log, exchange, question) if question else None
            self._step_shown = waiting.shown.id if waiting else None
            return SessionView(
                turn=len(self._log.replies),
                question=question,
                picked=exchange.pick.answer if exchange.pick else None,
                hints=[hint.text for _, hint in sorted(exchange.hints.items())],
                feedback=self._log.feedback(exchange.first) if exchange.first else None,
                guided=waiting.shown if waiting else None,
                lessons_asked=sum(each.on_seeing for each in exchange.taught),
                can_show_how=question is not None and self._can_show_how(exchange, question),
            )

    def _decide(self, decide: Callable[[], T]) -> T:
        """Act on the session as it stands, and again if another writer gets in between."""
        with self._lock:
            while True:
                self._log.catch_up()
                with suppress(ConcurrentWrite):
                    return decide()

    def _note(self, kind: Callable[..., Event], at: datetime | None, **values: object) -> None:
        common = stamp(self._enrolment.log.source, at)
        event = kind(**common, curriculum=self._curriculum.name, session=self._id, **values)
        self._log.append(event, any_time=at is None)

    def _current(self, at: datetime | None) -> Question | None:
        if at is not None:
            clock.in_utc(at)
        if not self._log.is_over() and self._log.open() is None:
            self._pose(at)
        found, teach = self._log.open(), self._log.start.teach
        if found and teach and found[1].number == 1 and not found[0].taught:
            self._teach(*found, teach, at, on_seeing=False)
            found = self._log.open()
        self._turn_shown = len(self._log.replies) if found else None
        return found[1] if found else None

    def _pose(self, at: datetime | None) -> None:
        start, latest = self._log.start, self._log.latest
        number = max(self._log.exchanges, default=0) + (latest is None or latest.first is not None)
        if number > 1 and self._time_is_up(at):
            return self._note(Finish, at, cause="time")
        # The last problem is the one during which the time is expected to run out.
        last = number == start.total or (number > 1 and self._time_is_up(at, number / (number - 1)))
        among = still_offered(self._curriculum, start.skills, start.problems)
        if (start.skills or start.problems) and not among:
            return self._note(Finish, at, cause="rest", reason=NONE_LEFT)
        if start.teach in {*self._curriculum.skills, *self._curriculum.misconceptions} and start.skills:
            skill = self._curriculum.current_id(start.skills[0])
            step = step_on(self._enrolment, start.teach, skill, at, start.text_only)
        else:
            step = self._learner.next(
                at=at,
                last=last and number >= FEWEST_WITH_A_FINISH,
                among=among or None,
                text_only=start.text_only,
            )
        # Someone who starts again straight after a stop is given one more try.
        if step.rest and number > 1:
            return self._note(Finish, at, cause="rest", reason=step.rest)
        return self._note(Posed, at, number=number, last=last, **step_fields(self._curriculum, step))

    def _can_show_how(self, exchange: Exchange, question: Question) -> bool:
        asked = sum(each.on_seeing for each in exchange.taught)
        return asked < MOST_LESSONS_ASKED and has_lesson(self._curriculum, question.step.problem.skill)

    def _teach(
        self, exchange: Exchange, question: Question, matter: str, at: datetime | None, *, on_seeing: bool
    ) -> None:
        def event(step: Step) -> Taught:
            return Taught(
                **stamp(self._enrolment.log.source, at),
                **as_shown(step),
                curriculum=self._curriculum.name,
                session=self._id,
                number=question.number,
                problem=step.problem.text,
                skill=step.problem.skill,
                lesson_outline=step.lesson.outline if step.lesson else None,
                on_seeing=on_seeing,
            )

        step = question.step
        unlogged = event(step) if step.lesson and not exchange.first else None
        lesson = lesson_before(self._enrolment, matter, step.problem, at, unlogged)
        self._log.append(event(replace(step, lesson=lesson)), any_time=at is None)

    def _try_step(self, typed: str | None, meant: str | None, at: datetime | None) -> StepTry:
        found = self._log.open()
        waiting = waiting_step(self._log, *found) if found else None
        if found is None or waiting is None or meant not in (None, waiting.shown.id):
            raise Conflict("That step is not open; ask for the current one.")
        (exchange, question), (shown, step, part) = found, waiting
        if typed is not None and typed.strip().casefold() != step.answer.casefold():
            refuse_request(typed, self._curriculum, None)
        lesson, again = None if part == OWN else question.lesson, shown.hint is not None
        self._note(
            StepTry,
            at,
            number=question.number,
            problem=question.step.problem.text,
            skill=question.step.problem.skill,
            about=(lesson.about or None) if lesson else None,
            model=lesson.model if lesson else "",
            part=part,
            place=shown.number,
            name=step.name,
            prompt=step.prompt[:MAX_TEXT_CHARS],
            answer=typed,
            correct=typed is not None and is_right(step, typed),
            again=again,
        )
        return exchange.steps[part, shown.number, again]

    def _time_is_up(self, at: datetime | None, stretch: float = 1.0) -> bool:
        start = self._log.start
        spent = (clock.event_time(at) - start.at).total_seconds()
        if at is None and spent < 0:
            # The clock has been set back, so go by the time that the answers took.
            spent = sum(reply.seconds or 0 for reply in self._log.replies)
        return start.minutes is not None and spent * stretch >= 60 * start.minutes

    def _open(self, turn: int | None = None) -> tuple[Exchange, Question]:
        """The open question, which must be the one that the caller saw at that turn."""
        found, given = self._log.open(), self._log.replies
        if found is None and self._log.is_over():
            raise Conflict("This session is over; start a new one.")
        turn = self._turn_meant(turn)
        if found is None or (turn < len(given) and given[turn].number != found[1].number):
            raise Conflict("That question is no longer open; ask for the current one.")
        return found

    def _turn_meant(self, turn: int | None) -> int:
        present = len(self._log.replies)
        if turn is None:
            return present if self._turn_shown is None or self._log.is_over() else self._turn_shown
        if not (_is(turn, Integral) and 0 <= turn <= present):
            raise InvalidInput(f"The turn must be from 0 to {present}, not {quoted(turn)}.")
        return turn

    def _given_already(
        self, answer: str, credit: float | None, id: str | None, turn: int | None
    ) -> Reply | None:
        """The reply that this call repeats. Raises `Conflict` if a different one has taken its place."""
        given = self._log.replies

        def repeats(reply: Reply) -> bool:
            return (getattr(reply, "answer", ""), getattr(reply, "credit", None)) == (answer, credit)

        if id is not None and (known := self._enrolment.log.get(label(id, "An id", MAX_ID_CHARS))):
            self._log.catch_up()
            same = next((reply for reply in self._log.replies if reply.id == known.id), None)
            if same is None or not repeats(same):
                raise conflict(self._learner.name, known.id)
            return same
        if (turn := self._turn_meant(turn)) == len(given):
            return None
        if not repeats(given[turn]):
            raise Conflict("That question has been answered already; ask for the current one.")
        return given[turn]


def _is_unchanged(first: Reply | None, answer: str, working: object) -> bool:
    if not isinstance(first, Attempt) or first.answer.split() != answer.split():
        return False
    as_logged = None if working is None else checked_data(working, "working", MAX_WORKING_CHARS)
    return bool(first.working == as_logged)


def _fields_of(event: Answered | Skip) -> dict[str, Any]:
    """For a second try, which follows no lesson of its own."""
    return {
        each.name: getattr(event, each.name) for each in fields(event) if not each.name.startswith("lesson")
    }
