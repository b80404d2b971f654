"""One learner's events: appending them, and reading them by id, by time and by skill.

Long reads go a page at a time up to a fixed `seq`. Events never change, so that gives one consistent
view with no transaction held open.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Select, bindparam, func, insert, literal_column, select, tuple_, update

from learnloop.errors import UnknownLearner
from learnloop.log.codec import is_label
from learnloop.log.corrections import Corrections
from learnloop.log.database import Database
from learnloop.log.events import Event
from learnloop.log.rows import END, EVENT_COLUMNS, NO_CURRICULUM, START, Head, Position, Row, events_of
from learnloop.log.statement import Among, Statement, matching
from learnloop.log.tables import events, learners
from learnloop.text import quoted

# Pages start small for those who want a few events, and grow to where a query's own cost vanishes.
FIRST_PAGE, LARGEST_PAGE = 32, 1024

_column = events.c
_ORDER = (_column.at, _column.recorded_at, _column.id)
_POSITION = tuple_(*(bindparam(column.name, type_=column.type) for column in _ORDER))
_OWN = _column.learner_id == bindparam("learner_id")
_EVENTS = select(*(_column[name] for name in EVENT_COLUMNS)).where(_OWN)
_IN_COURSE = _column.curriculum == bindparam("curriculum")
# "+ 0" and "|| ''" keep a query planner off the index that would walk the whole history.
_KNOWN = _column.seq + 0 <= bindparam("upto")
_IN_COURSE_UNINDEXED = _column.curriculum.concat("") == bindparam("curriculum")
_ARRIVED = (_column.seq > bindparam("after"), _column.seq <= bindparam("upto"))


def _paged(query: Select[Any], *order: ColumnElement[Any]) -> Statement:
    return Statement(query.order_by(*order).limit(bindparam("limit")))


_head = select(learners.c.seq, learners.c.checksum).where(learners.c.id == bindparam("learner_id"))
_HEAD = Statement(_head)
_LOCK = Statement(_head.with_for_update())
_MOVE_HEAD = Statement(
    update(learners)
    .where(learners.c.id == bindparam("learner_id"))
    .values(seq=bindparam("new_seq"), checksum=bindparam("new_checksum"))
)
_INSERT = Statement(insert(events))
_BY_ID = Statement(_EVENTS.where(*matching(events, "id")))
# Without the inner query here and the order in the next, SQLite walks the learner's whole log for each.
_seqs = select(_column.seq).where(_OWN, Among(_column.id, bindparam("ids"))).correlate(None)
_BY_IDS = Statement(_EVENTS.where(_column.seq.in_(_seqs)))
# A literal, so that PostgreSQL's cached plan knows how rare these rows are.
_IN_NO_COURSE = _column.curriculum == literal_column(f"'{NO_CURRICULUM}'")
_OUTSIDE_COURSES = Statement(_EVENTS.add_columns(_column.seq).where(_IN_NO_COURSE, _KNOWN).order_by(*_ORDER))
_FORWARD = _paged(_EVENTS.where(_IN_COURSE, _KNOWN, tuple_(*_ORDER) > _POSITION), *_ORDER)
_earlier = _EVENTS.where(_KNOWN, tuple_(*_ORDER) < _POSITION)
_BACKWARD = _paged(_earlier.where(_IN_COURSE), *(column.desc() for column in _ORDER))
_BACKWARD_IN_SKILL = _paged(
    _earlier.where(_IN_COURSE_UNINDEXED, *matching(events, "skill")), *(column.desc() for column in _ORDER)
)
_EARLIEST_ARRIVAL = _paged(select(*_ORDER).where(_OWN, *_ARRIVED, _IN_COURSE_UNINDEXED), *_ORDER)
_STORED = _paged(select(events).where(_OWN, *_ARRIVED), _column.seq)
_COURSES = Statement(select(_column.curriculum).distinct().where(_OWN))
_LAST_REPORT = Statement(select(func.max(_column.recorded_at)).where(_OWN, *matching(events, "source")))


class Journal:
    def __init__(self, database: Database, learner_id: int, name: str) -> None:
        self.database = database
        self.learner_id = learner_id
        self.name = name

    def head(self, *, lock: bool = False) -> Head:
        """Where the log ends. `lock` keeps other writers off it until the transaction ends."""
        rows = self.database.run(_LOCK if lock else _HEAD, learner_id=self.learner_id)
        if not rows:
            raise UnknownLearner(f"The learner {quoted(self.name)} has been erased.")
        return Head(*rows[0])

    def extend(self, head: Head, contents: Iterable[Row]) -> Head:
        """Add rows after a head that this transaction has locked."""
        rows = []
        for content in contents:
            head = head.after(content)
            rows.append((self.learner_id, *head, *content))
        self.database.run_many(_INSERT, rows)
        self._run(_MOVE_HEAD, new_seq=head.seq, new_checksum=head.checksum)
        return head

    def get(self, id: str) -> Event | None:
        rows = self._run(_BY_ID, id=id) if is_label(id) else []
        return events_of(rows)[0] if rows else None

    def get_many(self, ids: Iterable[str]) -> dict[str, Event]:
        rows = self._run(_BY_IDS, ids=json.dumps([id for id in ids if is_label(id)]))
        return {event.id: event for event in events_of(rows)}

    def corrections(self, upto: int) -> Corrections:
        rows = self._run(_OUTSIDE_COURSES, upto=upto)
        return Corrections(zip([row[-1] for row in rows], events_of([row[:-1] for row in rows]), strict=True))

    def forward(self, curriculum: str, upto: int, after: Position = START) -> Iterator[list[Event]]:
        """Pages of one curriculum's events, oldest first."""
        return self._pages(_FORWARD, after, curriculum=curriculum, upto=upto)

    def backward(
        self, curriculum: str, upto: int, before: Position = END, skill: str | None = None
    ) -> Iterator[list[Event]]:
        """Pages of one curriculum's events, or of one skill's attempts, newest first."""
        statement = _BACKWARD if skill is None else _BACKWARD_IN_SKILL
        return self._pages(statement, before, curriculum=curriculum, upto=upto, skill=skill)

    def earliest_arrival(self, curriculum: str, after: int, upto: int) -> Position:
        """The earliest position of what arrived between two points of the log; `END` if nothing did."""
        rows = self._run(_EARLIEST_ARRIVAL, curriculum=curriculum, after=after, upto=upto, limit=1)
        return rows[0] if rows else END

    def stored(self, upto: int, after: int = 0, page: int = LARGEST_PAGE) -> Iterator[Sequence[Row]]:
        """Pages of whole rows, in order of arrival."""
        while rows := self._run(_STORED, after=after, upto=upto, limit=page):
            yield rows
            after = rows[-1][1]

    def events(self, upto: int) -> Iterator[Event]:
        """Everything, in order of arrival."""
        for rows in self.stored(upto):
            yield from events_of([row[3:-1] for row in rows])

    def curricula(self) -> list[str]:
        return sorted(name for (name,) in self._run(_COURSES) if name != NO_CURRICULUM)

    def last_report(self, source: str) -> int:
        """The stored `recorded_at` of the latest event from this source."""
        return int(self._run(_LAST_REPORT, source=source)[0][0] or 0)

    def _pages(self, statement: Statement, position: Position, **values: object) -> Iterator[list[Event]]:
        limit = FIRST_PAGE
        while True:
            at, recorded_at, id = position
            rows = self._run(statement, at=at, recorded_at=recorded_at, id=id, limit=limit, **values)
            if rows:
                yield events_of(rows)
            if len(rows) < limit:
                return
            position, limit = rows[-1][:3], min(2 * limit, LARGEST_PAGE)

    def _run(self, statement: Statement, **values: object) -> list[Row]:
        return self.database.run(statement, learner_id=self.learner_id, **values)
