"""Writing a learner's notes, and reading those that hold."""

from datetime import date, datetime, timedelta, tzinfo

from learnloop import clock
from learnloop.engine.intake.recording import label, stamp
from learnloop.engine.store.learner_log import LearnerLog
from learnloop.errors import InvalidInput
from learnloop.explaining.notes import Note, holding
from learnloop.log.events import Remark
from learnloop.log.rows import MICROSECOND
from learnloop.text import BROKEN_CHARACTER, quoted, well_formed

# A few sentences, and a third of a brief of the usual length.
MAX_NOTE_CHARS = 500
# One for every school day of five years.
MAX_NOTES = 1000


def current_notes(log: LearnerLog, at: datetime | None) -> list[Note]:
    upto = log.journal.head().seq
    return holding(log.journal.remarks(upto), log.journal.corrections(upto), at and clock.in_utc(at))


def write_note(
    log: LearnerLog, source: str, text: str, replaces: str | None, until: date | None, at: datetime | None
) -> str:
    text = checked_words(text, "note")
    ends = None if until is None else _end(until, clock.zone(log.profile()[1]))
    fields, notes = stamp(source, at), current_notes(log, None)
    if replaces is not None:
        old = log.get(label(replaces, "The id of a note"))
        if not isinstance(old, Remark):
            raise InvalidInput(f"{quoted(log.journal.name)} has no note with the id {quoted(replaces)}.")
        # A new version must come after the old one, even if that was written on a faster clock.
        fields["at"] = max(fields["at"], old.at + MICROSECOND)
    else:
        for each in notes:
            if (each.text, each.until, each.source) == (text, ends, source) and each.at <= fields["at"]:
                return each.id
    if len(notes) >= MAX_NOTES and replaces not in {each.id for each in notes}:
        raise InvalidInput(f"A learner can have at most {MAX_NOTES:,} current notes; replace or void one.")
    return log.append(Remark(**fields, text=text, replaces=replaces, until=ends)).event.id


def checked_words(text: object, what: str) -> str:
    if not isinstance(text, str):
        raise InvalidInput(f"A {what} must be some text, not {quoted(text)}.")
    if well_formed(text) != text:
        raise InvalidInput(f"The {what} {BROKEN_CHARACTER}.")
    return label(text.strip(), f"A {what}", MAX_NOTE_CHARS)


def _end(until: object, zone: tzinfo) -> datetime:
    """A date lasts to the end of the learner's day."""
    if isinstance(until, datetime):
        return clock.in_utc(until)
    if not isinstance(until, date) or not clock.FIRST_YEAR <= until.year < clock.LAST_YEAR:
        raise InvalidInput(f"'until' must be a date, or a datetime with a time zone, not {quoted(until)}.")
    return clock.in_utc(clock.day_start(until.toordinal() + 1, zone) - timedelta.resolution)
