"""What the rows of someone's file mean here: their marks and their times. Analysis reads by these too."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, tzinfo
from functools import lru_cache

from learnloop import clock
from learnloop.bundled import course_of
from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.values import Problem
from learnloop.engine.intake.recording import EventFactory
from learnloop.errors import UnreadableAnswer, UnreadableProblem
from learnloop.formats.logs.reading import LogFile
from learnloop.formats.logs.records import BadRow, LeftOut, Record
from learnloop.formats.tables.dates import looks_like_a_date
from learnloop.formats.tables.time_scales import SERIAL_DAYS
from learnloop.log.corrections import Corrections
from learnloop.log.events import Attempt, Event, Observation
from learnloop.log.names import Identity, is_own_id
from learnloop.text import quoted

_MADE_A_DATE = (
    "The {} {} is a date, which a spreadsheet makes of something like {} unless the column is set to Text"
)
# Reading a problem is the dearest part of an import. This many, about 70 MB, cover a school's worksheets.
_READINGS_KEPT = 100_000


class Marker:
    """Marks rows through a curriculum."""

    def __init__(self, factory: EventFactory) -> None:
        self._factory = factory
        self._marked = lru_cache(_READINGS_KEPT)(self._attempt)

    def mark(self, record: Record) -> Attempt | None:
        """The marked answer, still without the row's id and times; None where the file's own mark stands."""
        if record.curriculum and course_of(record.curriculum) != self._factory.curriculum.name:
            raise LeftOut(f"It is from the curriculum {quoted(record.curriculum)}; --curriculum reads it")
        try:
            return self._marked(record.problem, record.answer, record.credit) if record.problem else None
        except UnreadableProblem:
            if record.as_written:
                # A teacher's own question is known by its words, commas and all.
                with suppress(UnreadableProblem):
                    return self._marked(*record.as_written)
            if record.skills and record.correct is not None:
                return None
            raise

    def _attempt(self, text: str, answer: str, credit: float | None = None) -> Attempt:
        if credit is not None:
            return self._factory.attempt(text, answer, correct=credit)
        if looks_like_a_date(text):
            raise BadRow(_MADE_A_DATE.format("problem", quoted(text), "5-3"))
        problem = self._factory.curriculum.parse(text)
        if not answer:
            raise LeftOut("The answer is blank")
        try:
            attempt = self._factory.attempt(text, answer)
        except UnreadableAnswer:
            attempt = None
        if not (attempt and attempt.correct) and _was_made_a_date(problem, answer):
            raise BadRow(_MADE_A_DATE.format("answer", quoted(answer), "1/2"))
        if attempt is None:
            raise LeftOut("The answer is not one that can be marked right or wrong")
        return attempt


def _was_made_a_date(problem: Problem, answer: str) -> bool:
    if looks_like_a_date(answer):
        return not looks_like_a_date(problem.answer)
    # The same date, after its cell was set back to a number.
    return "/" in problem.answer and len(answer) == 5 and answer.isdecimal() and int(answer) in SERIAL_DAYS


def moment(record: Record, where: tzinfo, now: datetime) -> datetime | None:
    """When the row happened, in UTC."""
    at = record.at
    if at is None:
        return None
    if record.date_only:
        at = clock.on_date(at.date(), where, now)
    return clock.event_time(at if at.tzinfo else at.replace(tzinfo=where))


def exported_answers(log: LogFile, curriculum: Curriculum) -> Iterator[tuple[Record, bool]]:
    """The answers of a lossless export, with its corrections applied, and whether each needs marking anew."""
    logs: dict[Identity, dict[str, Event]] = defaultdict(dict)
    lines = {}
    for line, learner, event in log.events():
        logs[learner][event.id] = event
        lines[learner, event.id] = line
    for learner, events in logs.items():
        corrections = Corrections(enumerate(events.values()))
        for event in corrections.applied(sorted(events.values(), key=lambda event: event.order)):
            if isinstance(event, Attempt | Observation):
                record = Record(
                    lines[learner, event.id], learner.name, item=event.item, correct=event.correct
                )
                record.learner_id = learner.id if learner.id and is_own_id(learner.id) else ""
                record.seconds, record.assisted = event.seconds, event.assisted
                record.answer = event.answer or ""
                record.grade = "" if corrections.grade is None else str(corrections.grade)
                if isinstance(event, Observation):
                    record.skills, record.at = event.skills, event.at if event.timed else None
                    yield record, False
                else:
                    record.skills, record.at, record.problem = (event.skill,), event.at, event.problem
                    stale = event.curriculum == curriculum.name and event.read_with != curriculum.stamp
                    yield record, stale and event.credit is None
