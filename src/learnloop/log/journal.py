"""One learner's events: appending them, and reading them by id, by time and by skill.

Long reads go a page at a time up to a fixed `seq`. Events never change, so that gives one consistent
view with no transaction held open.
"""

from collections.abc import Iterable, Iterator, Sequence
from heapq import merge
from itertools import chain
from typing import Any, cast

from sqlalchemy import Executable, bindparam, insert, literal_column, or_, select, tuple_, update
from sqlmodel import col, func
from sqlmodel import select as select_rows

from learnloop.errors import UnknownLearner
from learnloop.log.codec import KIND_OF, is_label
from learnloop.log.corrections import Corrections
from learnloop.log.database import Database
from learnloop.log.events import Done, Event, Handout, Remark
from learnloop.log.names import Identity
from learnloop.log.rows import END, EVENT_COLUMNS, NO_CURRICULUM, START, Content, Head, Position, event_of
from learnloop.log.tables import EventRow, events, learners
from learnloop.text import quoted

# Pages start small for those who want a few events, and grow to where a query's own cost vanishes.
FIRST_PAGE, PAGE_GROWTH, LARGEST_PAGE = 4, 4, 1024
_ROW_COLUMNS = ("learner_id", *Head._fields, *Content._fields)

# These statements serve every answer and every replay, so they are built once.
_column = events.c
_ORDER = (_column.at, _column.recorded_at, _column.id)
_NEWEST_FIRST = tuple(column.desc() for column in _ORDER)
_POSITION = tuple_(*(bindparam(column.name, type_=column.type) for column in _ORDER))
_LIMIT: Any = bindparam("limit")
_OWN = _column.learner_id == bindparam("learner")
_EVENTS = select(*(_column[name] for name in EVENT_COLUMNS)).where(_OWN)
_IN_COURSE = _column.curriculum == bindparam("curriculum")
# "+ 0" and "|| ''" keep a query planner off the index that would walk the whole history.
_KNOWN = (
    _column.seq + 0 <= bindparam("upto"),
    or_(_column.replaced_by == 0, _column.replaced_by > bindparam("upto")),
)
_IN_COURSE_UNINDEXED = _column.curriculum.concat("") == bindparam("curriculum")
_ARRIVED = (_column.seq > bindparam("after"), _column.seq <= bindparam("upto"))
_STANDING = _column.replaced_by == 0

_THIS_LEARNER = learners.c.id == bindparam("learner")
_HEAD = select(learners.c.seq, learners.c.checksum, learners.c.name, learners.c.group_name).where(
    _THIS_LEARNER
)
_LOCK = _HEAD.with_for_update()
_MOVE_HEAD = update(learners).where(_THIS_LEARNER)
_INSERT = insert(events)
_REPLACE = update(events).where(_OWN, _column.id == bindparam("event"), _STANDING)
_BY_ID = _EVENTS.where(_column.id == bindparam("id"), _STANDING)
# Without the order, here and in the next, a planner may walk the learner's whole log.
_BY_IDS = _EVENTS.where(_column.id.in_(bindparam("ids", expanding=True)), _STANDING).order_by(_column.id)
_ALL_IN_COURSE = _EVENTS.add_columns(_column.seq).where(_IN_COURSE, *_KNOWN).order_by(*_ORDER)
_IS_NOTE = _column.kind == KIND_OF[Remark]
_AMENDMENTS, _NOTES = _ALL_IN_COURSE.where(~_IS_NOTE), _ALL_IN_COURSE.where(_IS_NOTE)
_FORWARD = _EVENTS.where(_IN_COURSE, *_KNOWN, tuple_(*_ORDER) > _POSITION).order_by(*_ORDER).limit(_LIMIT)
_earlier = _EVENTS.where(*_KNOWN, tuple_(*_ORDER) < _POSITION).order_by(*_NEWEST_FIRST).limit(_LIMIT)
_BACKWARD = _earlier.where(_IN_COURSE)
_BACKWARD_IN_SKILL = _earlier.where(_IN_COURSE_UNINDEXED, _column.skill == bindparam("skill"))
_HANDOUTS = (
    _EVENTS.where(_IN_COURSE, _STANDING, _column.kind == KIND_OF[Handout])
    .order_by(*_NEWEST_FIRST)
    .limit(_LIMIT)
)
_DONE = _ALL_IN_COURSE.where(_column.kind == KIND_OF[Done])
_IN_SESSION = select(*_EVENTS.selected_columns).where(
    _column.session == bindparam("session"),
    _column.learner_id + 0 == bindparam("learner"),
    _column.seq + 0 > bindparam("after"),
    _STANDING,
)
_EARLIEST_ARRIVAL = select(*_ORDER).where(_OWN, *_ARRIVED, _IN_COURSE_UNINDEXED).order_by(*_ORDER).limit(1)
# The literal lets a planner see that the small index of replaced rows will do.
_REPLACED = (
    select(_column.seq)
    .where(_OWN, _column.replaced_by > literal_column("0"), _column.replaced_by > bindparam("after"))
    .limit(1)
)
_NEXT_CURRICULUM = select(func.min(_column.curriculum)).where(_OWN, _column.curriculum > bindparam("after"))
_LATEST_STAMP = (
    select(_column.at)
    .where(_OWN, _IN_COURSE, _column.at.between(bindparam("after"), bindparam("upto")))
    .where(_column.at == _column.recorded_at, _column.source == bindparam("source"))
    .order_by(_column.at.desc())
    .limit(1)
)
_STORED = select(events).where(_OWN, *_ARRIVED).order_by(_column.seq).limit(_LIMIT)


class Journal:
    def __init__(self, database: Database, learner_id: int, identity: Identity) -> None:
        """`learner_id` is the learner's row number, which means nothing outside this database."""
        self.database = database
        self.learner_id = learner_id
        self.identity = identity
        """As it was when the head was last read."""

    @property
    def name(self) -> str:
        return self.identity.name

    @property
    def id(self) -> str:
        assert self.identity.id is not None
        return self.identity.id

    def head(self, *, lock: bool = False) -> Head:
        """Where the log ends. `lock` keeps other writers off it until the transaction ends."""
        rows = self._run(_LOCK if lock else _HEAD)
        if not rows:
            raise UnknownLearner(f"The learner {quoted(self.name)} has been erased.")
        seq, checksum, name, group = rows[0]
        self.identity = Identity(name, self.identity.id, group or None)
        return Head(seq, checksum)

    def extend(self, head: Head, contents: Iterable[Content], *, replacing: bool = False) -> Head:
        """Add rows after a head that this transaction has locked.

        With `replacing`, each stands for the row that has its id. That row stays, as the checksums need it.
        """
        rows = []
        for content in contents:
            head = head.after(content)
            rows.append(dict(zip(_ROW_COLUMNS, (self.learner_id, *head, *content), strict=True)))
        if replacing:
            marks = [
                {"learner": self.learner_id, "event": row["id"], "replaced_by": row["seq"]} for row in rows
            ]
            self.database.run_many(_REPLACE, marks)
        self.database.run_many(_INSERT, rows)
        self._run(_MOVE_HEAD, seq=head.seq, checksum=head.checksum)
        return head

    def get(self, id: str) -> Event | None:
        rows = self._run(_BY_ID, id=id) if is_label(id) else []
        return event_of(rows[0]) if rows else None

    def get_many(self, ids: Iterable[str]) -> dict[str, Event]:
        wanted = [id for id in ids if is_label(id)]
        return {
            row.id: event_of(row)
            for start in range(0, len(wanted), LARGEST_PAGE)
            for row in self._run(_BY_IDS, ids=wanted[start : start + LARGEST_PAGE])
        }

    def corrections(self, upto: int) -> Corrections:
        rows = self._run(_AMENDMENTS, curriculum=NO_CURRICULUM, upto=upto)
        return Corrections((row.seq, event_of(row)) for row in rows)

    def remarks(self, upto: int) -> list[Remark]:
        """Every note, oldest first and uncorrected."""
        rows = self._run(_NOTES, curriculum=NO_CURRICULUM, upto=upto)
        return cast("list[Remark]", list(map(event_of, rows)))

    def handouts(self, curriculum: str, limit: int) -> list[Handout]:
        """The latest worksheets, newest first."""
        rows = self._run(_HANDOUTS, curriculum=curriculum, limit=limit)
        return cast("list[Handout]", list(map(event_of, rows)))

    def activities(self, curriculum: str, upto: int) -> list[Done]:
        """Every tick, oldest first and uncorrected."""
        return cast("list[Done]", list(map(event_of, self._run(_DONE, curriculum=curriculum, upto=upto))))

    def in_session(self, id: str, after: int = 0) -> list[Event]:
        """A practice session's events that arrived after this point, oldest first and uncorrected."""
        rows = self._run(_IN_SESSION, session=id, after=after) if is_label(id) else []
        return sorted(map(event_of, rows), key=lambda event: event.order)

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
        rows = self._run(_EARLIEST_ARRIVAL, curriculum=curriculum, after=after, upto=upto)
        return tuple(rows[0]) if rows else END

    def has_replaced(self, after: int) -> bool:
        """Whether any event has been replaced by an earlier report since this point of the log."""
        return bool(self._run(_REPLACED, after=after))

    def stored(self, upto: int, after: int = 0, page: int = LARGEST_PAGE) -> Iterator[Sequence[Any]]:
        """Pages of whole rows, replaced ones too, in order of arrival."""
        while rows := self._run(_STORED, after=after, upto=upto, limit=page):
            yield rows
            after = rows[-1].seq

    def events(self, upto: int) -> Iterator[Event]:
        """Every event, in order of arrival."""
        for rows in self.stored(upto):
            yield from (event_of(content_in(row)) for row in rows if not 0 < row.replaced_by <= upto)

    def curricula(self) -> list[str]:
        # One step along the index for each, where DISTINCT would read every row.
        names = [NO_CURRICULUM]
        while (name := self._run(_NEXT_CURRICULUM, after=names[-1])[0][0]) is not None:
            names.append(name)
        return sorted(names[1:])

    def in_order(self, upto: int, after: Position = START) -> Iterator[Event]:
        """Every event, of any curriculum or none, oldest first."""
        pages = (self.forward(name, upto, after) for name in (NO_CURRICULUM, *self.curricula()))
        return merge(*map(chain.from_iterable, pages), key=lambda event: event.order)

    def latest_stamp(self, curriculum: str, source: str, after: int, upto: int) -> int | None:
        """The latest stored time, between these two, that this source took from its own clock."""
        rows = self._run(_LATEST_STAMP, curriculum=curriculum, source=source, after=after, upto=upto)
        return rows[0][0] if rows else None

    def last_report(self, source: str) -> int:
        """The stored `recorded_at` of the latest event from this source."""
        query = select_rows(func.max(col(EventRow.recorded_at))).where(
            EventRow.learner_id == self.learner_id, EventRow.source == source
        )
        with self.database.session() as session:
            return session.exec(query).one() or 0

    def _pages(self, statement: Executable, position: Position, **values: object) -> Iterator[list[Event]]:
        limit = FIRST_PAGE
        while True:
            at, recorded_at, id = position
            rows = self._run(statement, at=at, recorded_at=recorded_at, id=id, limit=limit, **values)
            if rows:
                yield list(map(event_of, rows))
            if len(rows) < limit:
                return
            position, limit = rows[-1][:3], min(PAGE_GROWTH * limit, LARGEST_PAGE)

    def _run(self, statement: Executable, **values: object) -> Sequence[Any]:
        return self.database.run(statement, learner=self.learner_id, **values)


def content_in(row: Any) -> Content:
    """The event's own columns, from a row that `Journal.stored` gave."""
    return Content(*row[_ROW_COLUMNS.index("at") : len(_ROW_COLUMNS)])
