"""One learner: the loop of next, record and state, wired to their log."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import date, datetime
from functools import partial
from numbers import Integral
from typing import Any, Literal

from learnloop import clock
from learnloop.content import prose
from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.values import Problem
from learnloop.engine.backend import Backend
from learnloop.engine.corrections.events import profile_event
from learnloop.engine.corrections.history import HistoryEntry
from learnloop.engine.directions import notes as noting
from learnloop.engine.directions import scripts, steering
from learnloop.engine.directions.suspicions import log_suspicion
from learnloop.engine.directions.word_lists import WordList, Words, as_given, list_event, word_list
from learnloop.engine.enrolment import Enrolment
from learnloop.engine.intake import batches
from learnloop.engine.intake.recording import checked_count, label, read_problem, stamp
from learnloop.engine.reports import predicting
from learnloop.engine.reports.progress import Progress, progress
from learnloop.engine.reports.standards import Year, activity_called, year
from learnloop.engine.results import Feedback, Prediction, feedback_on
from learnloop.engine.session.practice import PROBLEMS_TO_TRY, PracticeSession, begin
from learnloop.engine.session.teaching import matter_to_teach
from learnloop.engine.stepping import Offered, offered
from learnloop.errors import InvalidInput
from learnloop.explaining.help import step_in_the_way
from learnloop.explaining.note_search import bearing_on
from learnloop.explaining.notes import Note
from learnloop.explaining.recall import PastAttempt, recall
from learnloop.explaining.script import Script
from learnloop.explaining.topic_recall import recall_words
from learnloop.explaining.trace import Trace, trace
from learnloop.log.events import Done
from learnloop.log.journal import Journal
from learnloop.log.names import is_own_id
from learnloop.planning.planner import permitted
from learnloop.planning.settings import Tutor
from learnloop.planning.steps import Step
from learnloop.state.values import LearnerState, state_html
from learnloop.text import quoted

# Many worksheets' worth. Further ahead, a plan made without answers means little.
MAX_PLANNED = 1000


class Learner:
    """One child, in the engine's curriculum. Get one from `Engine.add_learner` or `Engine.learner`."""

    def __init__(self, backend: Backend, journal: Journal) -> None:
        self._backend = backend
        self._log = backend.log(journal)
        self._enrolment = Enrolment(backend, self._log)

    def __repr__(self) -> str:
        return f"<Learner {self.name!r}>"

    def _repr_html_(self) -> str:
        return state_html(self.state(), self.name)

    @property
    def name(self) -> str:
        return self._log.journal.name

    @property
    def id(self) -> str:
        """The id given to `add_learner`, or else one that was made. It outlasts any change of name."""
        return self._log.journal.id

    @property
    def own_id(self) -> str | None:
        """The id given to `add_learner`; None for a learner who is known by name."""
        return self.id if is_own_id(self.id) else None

    @property
    def group(self) -> str | None:
        """The learner's class, family or customer. Lesson statistics are pooled within it."""
        return self._log.journal.identity.group

    @property
    def grade(self) -> int | None:
        return self._log.profile()[0]

    @property
    def timezone(self) -> str | None:
        """The zone in which this learner's days are counted; None means UTC."""
        return self._log.profile()[1]

    @property
    def ceiling(self) -> int | None:
        """The highest grade from which work is planned; None if there is no limit."""
        return self._log.ceiling()

    @property
    def currency(self) -> str:
        """What questions on money are asked in: "dollars", "pounds" or "euros"."""
        return self._log.units()[0]

    @property
    def metric(self) -> bool:
        """Whether work on feet, pounds and gallons is left out."""
        return self._log.units()[1]

    @property
    def curriculum(self) -> Curriculum:
        """The engine's curriculum, which every call here is about."""
        return self._backend.curriculum

    def curricula(self) -> list[str]:
        """The names of all the curricula in which the learner has a record."""
        return self._log.journal.curricula()

    def set_profile(
        self,
        *,
        grade: int | None = None,
        timezone: str | None = None,
        ceiling: int | Literal["none"] | None = None,
        group: str | None = None,
        name: str | None = None,
        currency: str | None = None,
        metric: bool | None = None,
    ) -> None:
        """Change facts about the learner, for the whole log. None leaves a fact as it is.

        `ceiling` keeps planned work at or below a grade, and `ceiling="none"` lifts that limit.
        `group=""` takes the learner out of their group. A new `name` leaves the id as it is.
        `currency` is "dollars", "pounds" or "euros", and `metric=True` leaves out feet, pounds and gallons.
        """
        profile = profile_event(
            self._log.source,
            grade=grade,
            timezone=timezone,
            ceiling=ceiling,
            group=group,
            name=name,
            currency=currency,
            metric=metric,
        )
        profile = replace(profile, former_name=self.name) if profile.name else profile
        self._log.set_profile(profile, self._backend.store.learners)

    def start_session(
        self,
        *,
        problems: int | None = None,
        minutes: float | None = None,
        tries: Literal[1, 2] = 2,
        among: Iterable[Offered] | None = None,
        text_only: bool = False,
        id: str | None = None,
        at: datetime | None = None,
    ) -> PracticeSession:
        """Begin to practise, until either limit is reached; with neither, for 12 problems.

        With `tries=1`, the solution follows the first wrong answer. `among` and `text_only` are as for
        `next`. A call that is repeated with its `id` gets the same session again.

        `among` may name up to 1,000 items or skills. Minutes are counted by the clock, and a question that is
        open when they run out can still be answered.
        """
        self._backend.notice_adoptions()
        offer = offered(self.curriculum, among)
        return begin(self, self._enrolment, problems, minutes, tries, offer, text_only, id, at)

    def start_lesson(
        self,
        topic: str | None = None,
        *,
        tries: Literal[1, 2] = 2,
        text_only: bool = False,
        id: str | None = None,
        at: datetime | None = None,
    ) -> PracticeSession:
        """Give a lesson now, on a skill, topic or misconception in a parent's words, or the one most needed.

        It is the `lesson` of the first of a session's two questions, and is logged as given at once.
        """
        self._backend.notice_adoptions()
        matter, skill = matter_to_teach(self._enrolment, topic, at)
        return begin(
            self, self._enrolment, PROBLEMS_TO_TRY, None, tries, {skill: None}, text_only, id, at, matter
        )

    def script(self, topic: str | None = None, *, at: datetime | None = None) -> Script:
        """A page for a parent to teach from in ten minutes, on a `topic` as `start_lesson` takes it."""
        return scripts.script(self._enrolment, topic, at)

    def script_done(self, topic: str | None = None, *, at: datetime | None = None) -> str:
        """Say that a parent has taught this, so that the next session checks it. Returns its id."""
        return scripts.script_done(self._enrolment, topic, at)

    def next(
        self,
        *,
        at: datetime | None = None,
        last: bool = False,
        among: Iterable[Offered] | None = None,
        text_only: bool = False,
    ) -> Step:
        """The next step; with `last`, one to end the session on. The same log and time give the same step.

        `among` limits the choice to these items and skills, given by their ids. `text_only` leaves out
        questions that are not fair without their picture, as in a terminal or a chat.

        `among` also takes skills' names and problems such as "52 - 38". If all have been asked or are paused,
        the step's `rest` says so. For an id that is both an item's and a skill's, give `curriculum.parse(id)`
        or `curriculum.skills[id]`.
        """
        planner, offer = self._backend.planner, offered(self.curriculum, among)
        if planner is not None and not isinstance(planner, Tutor):
            own = planner(self.state(at=at), self.curriculum, _or_now(at))
            if own is not None and not isinstance(own, Step):
                raise InvalidInput(f"A planner must return a Step or None, not {quoted(own)}.")
            with self._enrolment.context(at, last=last, offer=offer) as context:
                if own and permitted(context, read_problem(self.curriculum, own)):
                    return own
        return self._enrolment.planned(1, at, offer, ends_session=last, text_only=text_only)[0]

    def plan(
        self,
        n: int,
        *,
        at: datetime | None = None,
        among: Iterable[Offered] | None = None,
        text_only: bool = False,
    ) -> list[Step]:
        """`n` steps at once from the built-in planner, for a worksheet or an offline app."""
        if not isinstance(n, Integral) or not 0 <= n <= MAX_PLANNED:
            raise InvalidInput(f"The number of steps must be from 0 to {MAX_PLANNED:,}, not {quoted(n)}.")
        offer = offered(self.curriculum, among)
        return self._enrolment.planned(n, at, offer, ends_session=n > 3, text_only=text_only)

    def hints(self, problem: Step | Problem | str) -> Iterator[str]:
        """Hints from gentlest to strongest, leaving out one that the step's lesson has given.

        None gives the answer. After showing one, record the answer with `assisted=True`.
        """
        read = read_problem(self.curriculum, problem)
        given = prose(problem.lesson.blocks) if isinstance(problem, Step) and problem.lesson else []
        hints = self.curriculum.subject.hints(read)
        return (self._enrolment.reworded("hint", read, hint) for hint in hints if [hint] != given)

    def record(
        self,
        problem: Step | Problem | str,
        answer: str,
        *,
        at: datetime | None = None,
        seconds: float | None = None,
        id: str | None = None,
        assisted: bool = False,
        key: str | None = None,
        working: object = None,
        correct: bool | float | None = None,
    ) -> Feedback:
        """Log an answer durably, and say how it went. Repeating a call with the same `id` is safe.

        With `key`, its right answer, the problem can be any word problem. `working` is what the child wrote
        on the way, as JSON data of up to 10,000 characters. `correct` is your own mark, in place of ours:
        True, False, or part credit from 0 to 1.

        With your mark, the answer may be any text of up to 10,000 characters, or blank, and the mark outlasts
        a change of curriculum. Part credit moves the belief by that share; in totals and schedules, 0.8 or
        more is right. To have your own lesson judged, record a `Step` with `lesson=Lesson("", kind="video")`.

        Without `at`, an event comes after all that its source has logged, even if the clock has been set back
        by up to two days. A time more than two days ahead is refused.
        """
        event = self._log.factory.attempt(
            problem,
            answer,
            at=at,
            seconds=seconds,
            id=id,
            assisted=assisted,
            working=working,
            key=key,
            correct=correct,
        )
        diagnosis = self._log.answered(event, partial(self._log.append, any_time=at is None)).diagnosis
        return feedback_on(
            self.curriculum, event, diagnosis, reword=partial(self._enrolment.reworded, "feedback")
        )

    def record_many(self, answers: Iterable[Mapping[str, Any]]) -> list[Feedback]:
        """Log a batch in one commit, all or nothing, and give each answer's feedback in the order given.

        Each is a dict of `record`'s arguments, or has `"skipped": True` in place of an `answer`. `problem`
        may be a step's `to_dict()`, and `at` may be ISO 8601 text. Give each an `id`, to retry safely.

        A batch has up to 10,000 answers, in any order.
        """
        return batches.record_many(self._log, answers)

    def skip(
        self, problem: Step | Problem | str, *, at: datetime | None = None, id: str | None = None
    ) -> str:
        """Log that the child passed, which is neither right nor wrong. Returns the event's id."""
        return self._log.append(self._log.factory.skip(problem, at=at, id=id), any_time=at is None)[0].id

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
        event = self._log.factory.observation(skill, correct, item=item, at=at, seconds=seconds, id=id)
        for name in event.skills:
            if name in self.curriculum.misconceptions and name not in self.curriculum.skills:
                raise InvalidInput(
                    f"{quoted(name)} is a misconception, not a skill. To log a sign of it, give the problem "
                    "and the child's answer to record()."
                )
        return self._log.append(event, any_time=at is None)[0].id

    def predict(
        self,
        problem: Step | Problem | str | None = None,
        *,
        skill: str | Iterable[str] | None = None,
        item: str | None = None,
        at: datetime | None = None,
    ) -> Prediction:
        """The chance of a right answer to a problem, or on a skill as `observe` takes it."""
        with self._log.beliefs(at) as beliefs:
            if problem is not None and skill is None:
                return predicting.on_problem(beliefs, read_problem(self.curriculum, problem))
            if skill is not None and problem is None:
                return predicting.on_skills(beliefs, skill, item)
        raise InvalidInput("Give either a problem or a skill to predict.")

    def state(self, *, at: datetime | None = None) -> LearnerState:
        """What is believed now, or from the evidence up to `at`. Corrections apply whenever made."""
        return self._enrolment.state(at)

    def progress(self, *, at: datetime | None = None) -> Progress:
        """Whether the child is on track: their level, their pace, their practice and any goal."""
        at = None if at is None else clock.in_utc(at)
        with self._enrolment.context(at, last=False) as context:
            return progress(context, self._log.evidence(at), self._log.promoted_at())

    def standards(self, *, grade: int | None = None, at: datetime | None = None) -> Year:
        """Each standard of the child's grade, or of another, as secure, in hand or still to come."""
        at = None if at is None else clock.in_utc(at)
        ticks = self._log.activities(at)
        with self._enrolment.context(at, last=False) as context:
            return year(context, grade, ticks)

    def mark_done(self, activity: str, *, at: datetime | None = None, id: str | None = None) -> str:
        """Tick off an activity, by its id or name. It moves no belief. Returns an id that `void` takes."""
        found = activity_called(self.curriculum, activity)
        event = Done(**stamp(self._log.source, at, id), curriculum=self.curriculum.name, activity=found.id)
        return self._log.append(event, any_time=at is None)[0].id

    def brief(self, *, max_chars: int = 1500, at: datetime | None = None) -> str:
        """What a tutor should know today, one statement to a line, for a prompt. It holds no name.

        It has misconceptions with examples, what is shaky, solid or due, and notes. For up to three skills or
        habits that are giving trouble, it has the explanations tried and the "rung", or stage of teaching,
        such as "explain it another way" or "ask the parent".

        To fit, it drops whole statements, and a confirmed misconception last. What a user wrote is quoted as
        a JSON string, with each word of the child's present and former names replaced by `...`. Nicknames,
        misspellings and other people's names stay, as does a name that was changed before the database's
        version 3.
        """
        return self._enrolment.brief(max_chars, at)

    def note(
        self, text: str, *, replaces: str | None = None, until: date | None = None, at: datetime | None = None
    ) -> str:
        """Keep something for a tutor to know, such as "likes trains". Returns the note's id.

        `replaces` is the id of an earlier note. `until` is its last day, or the time when it expires.

        A note has up to 500 characters, and a learner up to 1,000 current notes, which hold in every
        curriculum and move no belief. `void` takes one back, and what it replaced then holds again. Writing a
        current note again adds nothing.
        """
        return noting.write_note(self._log, self._log.source, text, replaces, until, at)

    def notes(self, query: str | None = None, *, at: datetime | None = None) -> list[Note]:
        """The current notes, newest first; with a query, only those that bear on it, best first.

        A query is matched by its words and the curriculum's words for its topics, not by meaning: "railways"
        does not find "likes trains".
        """
        notes = noting.current_notes(self._log, at)
        return notes if query is None else bearing_on(query, notes, self.curriculum, self.name)

    def suspect(
        self,
        misconception: str,
        *,
        quote: str | None = None,
        at: datetime | None = None,
        id: str | None = None,
    ) -> str:
        """Log that a tutor heard this mistake, so that it is probed. Returns an id that `void` takes.

        Only answers can confirm it. `quote` is what was said; `Engine.find_misconceptions` finds the id.

        A quote has up to 500 characters. After a session's warm-up, a mistake gets up to three probes, and
        all together at most half of the session. Two right answers running clear it, and it lapses after six
        answers that settle nothing, or 30 days.
        """
        return log_suspicion(self._log, misconception, quote, at, id)

    def recall(self, problem: Step | Problem | str, *, limit: int = 3) -> list[PastAttempt]:
        """The most telling past attempts like this problem, or on a topic in words, best first; or none.

        It ranks up to 120 recent attempts by likeness, by how telling each was, and by age. Answers come as
        they were typed, so quote them in a prompt.
        """
        if isinstance(problem, str):
            recent, most = self._log.recent, checked_count(limit, "limit")
            return recall_words(self.curriculum, self.state(), recent, problem, most)
        read = read_problem(self.curriculum, problem)
        return recall(self.curriculum, self.state(), self._log.recent, read, checked_count(limit, "limit"))

    def why(self, subject: str, *, at: datetime | None = None) -> Trace:
        """The answers behind a belief about a skill or a misconception, given by its id or its name."""
        evidence_on = partial(self._log.evidence_on, at=None if at is None else clock.in_utc(at))
        wanted = label(subject, "A skill or misconception")
        with self._log.beliefs(at) as beliefs:
            heard = beliefs.record.heard.unsettled(beliefs.day)
        found = trace(
            self.curriculum, self.state(at=at), wanted, evidence_on, clock.zone(self.timezone), heard
        )
        with self._log.beliefs(at) as beliefs:
            return replace(found, hard_step=step_in_the_way(beliefs, found.id) or None)

    def history(self, *, after: str | None = None, limit: int | None = None) -> list[HistoryEntry]:
        """Everything in the log, of every curriculum, oldest first, and whether it still counts.

        For a page of it, give a `limit`, and as `after` the id of the last entry of the page before.
        """
        return self._log.history(after, None if limit is None else checked_count(limit, "limit"))

    def void(self, id: str | list[str], *, session: bool = False, note: str | None = None) -> int:
        """Take attempts, or their whole sessions, out of the evidence. Returns how many that was.

        A session is a worksheet, a homework sheet, or a run of other work with no pause over 30 minutes. The
        state becomes what it would have been, for past times too. Voiding a correction undoes it.
        """
        return self._log.correct("void", id if isinstance(id, list) else [id], session=session, note=note)

    def mark_helped(self, id: str | list[str], *, session: bool = False, note: str | None = None) -> int:
        """Say that attempts, or their whole sessions, were done with help. Returns how many that was."""
        return self._log.correct("helped", id if isinstance(id, list) else [id], session=session, note=note)

    def focus(
        self, skills: str | Iterable[str], *, days: int | None = None, at: datetime | None = None
    ) -> tuple[str, ...]:
        """Work mainly on these skills or topics, for a week or for `days`. An empty list ends the focus."""
        return self._direct("focus", skills, days, at)

    def set_goal(
        self, topic: str | Iterable[str], *, by: date | None, at: datetime | None = None
    ) -> tuple[str, ...]:
        """Prepare for a date, in place of any earlier goal. Returns the skills chosen.

        `progress().goal` has the score to expect. `set_goal([], by=None)` ends the goal.
        """
        return self._direct("goal", topic, None, at, by)

    def set_words(self, words: Words, *, by: date | None = None, at: datetime | None = None) -> WordList:
        """Set the spelling list, in place of any earlier one. `by` is the day of its test. `[]` ends it.

        `words` is a list of words or of (word, sentence) pairs, a dict of sentences by word, or typed text.
        """
        entries, remarks = as_given(words)
        with self._log.beliefs(at) as beliefs:
            event = list_event(beliefs, self._log.source, entries, by, at)
        self._log.append(event, any_time=at is None)
        with self._log.beliefs(at) as beliefs:
            return word_list(beliefs, remarks)

    def words(self, *, at: datetime | None = None) -> WordList:
        """The spelling list, with how each word stands."""
        with self._log.beliefs(at) as beliefs:
            return word_list(beliefs)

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
        self,
        action: steering.Action,
        skills: str | Iterable[str],
        days: int | None,
        at: datetime | None,
        by: date | None = None,
    ) -> tuple[str, ...]:
        with self._log.beliefs(at) as beliefs:
            event = steering.direction(beliefs, self._log.source, action, skills, days=days, by=by, at=at)
        self._log.append(event, any_time=at is None)
        return event.skills


def open_session(backend: Backend, journal: Journal, id: str) -> PracticeSession:
    return PracticeSession(Learner(backend, journal), Enrolment(backend, backend.log(journal)), id)


def _or_now(at: datetime | None) -> datetime:
    return clock.now() if at is None else clock.in_utc(at)


def check_learner(given: object) -> None:
    """For the functions that take a learner, which are easily handed a name in its place."""
    if not isinstance(given, Learner):
        raise InvalidInput(f"Give a Learner, as engine.learner(name) returns, not {quoted(given)}.")
