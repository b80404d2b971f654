"""Following a log's running checksum to the first event that is not as it was written."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

from learnloop.bundled import parts_of
from learnloop.errors import StorageError
from learnloop.log.database import Database
from learnloop.log.journal import LARGEST_PAGE, Journal, content_in
from learnloop.log.rows import Head, time_of
from learnloop.text import printable, quoted

# The largest number that a `seq` column holds.
_ANY_SEQ = 2**31 - 1


def file_faults(database: Database) -> list[str]:
    """SQLite's own check of its pages and indexes. A server looks after its own."""
    if not database.is_sqlite:
        return []
    faults = []
    [(verdict,)] = database.run("PRAGMA integrity_check(1)")
    if verdict != "ok":
        detail = printable(verdict.splitlines()[-1])
        faults.append(f"The file {database.location.shown} is damaged ({detail}); restore it from a backup.")
    elif database.run("SELECT 1 FROM pragma_foreign_key_check('learnloop_event') LIMIT 1"):
        faults.append("There are events of a learner whose own record is missing.")
    return faults


def first_fault(journal: Journal) -> tuple[int, str | None]:
    """How many events are sound, and what is wrong after them. Call it within `database.reading()`."""
    reached, end = Head(), journal.head()
    previous = ""
    # The id of each replaced event, by the `seq` at which its replacement is due.
    replaced: dict[int, str] = {}
    for row in _readable(journal):
        if row is None:
            return reached.seq, f"event {reached.seq + 1} is damaged and cannot be read{previous}"
        expected = _after(reached, row)
        if row.seq != expected.seq:
            return reached.seq, f"event {expected.seq} is missing{previous}"
        misplaced = replaced.pop(row.seq, row.id) != row.id
        if row.replaced_by:
            misplaced |= not row.seq < row.replaced_by <= end.seq or row.replaced_by in replaced
            replaced[row.replaced_by] = row.id
        if row.checksum != expected.checksum or misplaced:
            return reached.seq, f"event {expected.seq} {_described(row)} has been edited or damaged"
        if expected.seq > end.seq:
            return reached.seq, f"event {expected.seq} {_described(row)} lies past the end of the log"
        reached, previous = expected, f"; it came after the one with id {quoted(row.id)}"
    if reached.seq < end.seq:
        return reached.seq, f"event {reached.seq + 1} is missing{previous}"
    return reached.seq, None if reached == end else "the checksum at the end of the log does not match"


def _after(head: Head, row: Any) -> Head:
    """The head that this row should give. It may have been written under the name of a part of its course."""
    content = content_in(row)
    if (usual := head.after(content)).checksum == row.checksum:
        return usual
    others = (head.after(content._replace(curriculum=name)) for name in parts_of(content.curriculum))
    return next((each for each in others if each.checksum == row.checksum), usual)


def _readable(journal: Journal) -> Iterator[Any]:
    """The rows, and then None if one cannot be read. A page that fails is read again row by row."""
    if not journal.database.is_sqlite:
        # There a failure is the server's or the network's, and no row's.
        yield from chain.from_iterable(journal.stored(_ANY_SEQ))
        return
    after = 0
    for page in (LARGEST_PAGE, 1):
        with suppress(StorageError), journal.database.explained():
            for rows in journal.stored(_ANY_SEQ, after, page):
                yield from rows
                after = rows[-1].seq
            return
    yield None


def _described(row: Any) -> str:
    try:
        return f"(id {quoted(row.id)}, dated {time_of(row.at):%Y-%m-%d})"
    except (TypeError, OverflowError, ValueError):
        return f"(id {quoted(row.id)})"
