"""Keeping one learner's record in step with their log, from the nearest snapshot that still holds."""

from collections import OrderedDict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import chain
from typing import cast

from learnloop.engine.store.trail import Trail
from learnloop.errors import StorageError
from learnloop.explaining.trace import Effect, apply_noting
from learnloop.log import caches
from learnloop.log.caches import Snapshot
from learnloop.log.corrections import Corrections
from learnloop.log.events import Correction, CourseEvent, Event, Remark
from learnloop.log.integrity import first_fault
from learnloop.log.journal import Journal
from learnloop.log.rows import END, NO_CURRICULUM, START, DamagedEvent, Head, Position, micros, position_of
from learnloop.state.assessment import Assessment
from learnloop.state.fold import Fold
from learnloop.state.record import LearnerRecord
from learnloop.text import quoted

# Slot 0 holds the latest snapshot. After each so many events there is a milestone: a snapshot, which goes
# in the slot that `_slot_of` gives, and a page of the trail, which goes in minus its number.
LATEST = 0
MILESTONE_EVENTS = 500
# Raise this when snapshots hold something else.
FORMAT = 2
# Feedback is asked for again only on the last few answers, of the few sessions that may be open at once.
KEPT_ASSESSMENTS = 16


def _slot_of(milestone: int) -> int:
    """The last four milestones are kept, and the last four even ones, and so on for each power of two.

    So the way back to any event is less than twice its age, and their number grows as a logarithm.
    """
    twos = (milestone & -milestone).bit_length() - 1
    return 1 + 2 * twos + (milestone >> twos + 1) % 2


def _is_superseded(snapshot: Snapshot, folded: int) -> bool:
    milestone = snapshot.folded // MILESTONE_EVENTS
    return milestone + 4 * (milestone & -milestone) <= folded // MILESTONE_EVENTS


@dataclass(slots=True)
class _Cursor:
    """A snapshot in live form."""

    stamp: str
    seq: int
    folded: int
    last: Position
    record: LearnerRecord
    trail: Trail = field(default_factory=Trail)
    at_end: bool = False


class Replay:
    """Not safe across threads: a `LearnerLog` guards it."""

    def __init__(self, journal: Journal, fold: Fold, *, use_snapshots: bool = True) -> None:
        self._journal = journal
        self.fold = fold
        self._curriculum = fold.curriculum.name
        self._use_snapshots = use_snapshots
        self._cursor: _Cursor | None = None
        self._milestones: dict[int, Snapshot] = {}
        self._pages: dict[int, bytes] = {}
        """By slot. Like the milestones, they are held here until they are stored."""
        self._assessed: OrderedDict[str, Assessment] = OrderedDict()
        self._pooled: dict[str, list[float]] | None = None
        self.head = Head()
        self.corrections = Corrections()
        self.unsaved = 0
        """How many events have been folded since a snapshot was read or written."""

    @property
    def stamp(self) -> str:
        return f"{FORMAT} {self.fold.stamp} {self.corrections.grade} {self.corrections.timezone}"

    def notice(self) -> None:
        """Learn where the log ends now, whoever wrote to it."""
        head = self._journal.head()
        if head == self.head:
            return
        if head.seq <= self.head.seq:
            # The database was put back to an earlier copy.
            self.head, self._cursor, self._milestones = Head(), None, {}
        if not self.head.seq or self._journal.earliest_arrival(NO_CURRICULUM, self.head.seq, head.seq) != END:
            self.corrections = self._journal.corrections(head.seq)
        self.head, self._pooled = head, None

    def evidence(self, after: Position = START) -> Iterator[list[CourseEvent]]:
        """Pages of the events that count, as of the last `notice`."""
        pages = self._journal.forward(self._curriculum, self.head.seq, after)
        return cast("Iterator[list[CourseEvent]]", map(self.corrections.applied, pages))

    def learner_record(self, at: datetime | None = None) -> LearnerRecord:
        """What the evidence up to `at` folds to, as of the last `notice`."""
        return self._advanced(_just_after(at)).record

    def effects_on(self, id: str, at: datetime | None = None) -> list[Effect]:
        """What the evidence up to `at` did to the belief in a skill or a misconception."""
        cursor = self._advanced(_just_after(at))
        slots = range(-(cursor.folded // MILESTONE_EVENTS), 0)
        stored = caches.load_snapshots(self._journal, self._curriculum, slots) if slots else {}
        pages = [self._pages.get(slot) or stored.get(slot, b"") for slot in reversed(slots)]
        if not cursor.trail.follows(pages):
            # A page is damaged, or was stored by an engine with another model.
            cursor = self._advanced_from(self._beginning(), _just_after(at))
            pages = [self._pages[slot] for slot in reversed(slots)]
        return list(cursor.trail.effects_on(id, pages))

    def assessment(self, id: str) -> Assessment | None:
        """What was made of an answer, if it is among the last that were folded here."""
        if id not in self._assessed:
            self.learner_record()
        return self._assessed.get(id)

    def has_later(self, event: Event) -> bool:
        """Whether the log goes on past this event's place, as of the last `notice`."""
        if self._cursor and self.is_current():
            return self._cursor.last > position_of(event)
        return any(self._journal.forward(self._curriculum, self.head.seq, position_of(event)))

    def record_at_hand(self) -> LearnerRecord:
        """The whole record, or the last that was made if late arrivals would have it all replayed."""
        if self._cursor is None:
            self._cursor = next(filter(None, map(self._loaded, self._snapshots())), None)
        if self._cursor and self._is_overtaken(self._cursor):
            return self._cursor.record
        return self.learner_record()

    def leave(self) -> None:
        """Store what has been worked out. A replay that late arrivals call for is left to the next reader."""
        cursor = self._cursor
        if not (cursor and self._is_overtaken(cursor)):
            self.save()
        elif self.unsaved:
            self._store(self._snapshot_of(cursor))

    def snapshot(self, before: Position = END) -> Snapshot:
        return self._snapshot_of(self._advanced(before))

    def is_current(self) -> bool:
        return self._cursor is not None and self._cursor.at_end and self._cursor.seq == self.head.seq

    def is_next(self, event: Event, head: Head) -> bool:
        """Whether an event written after this head simply carries on from the record in hand."""
        return (
            head == self.head
            and self._cursor is not None
            and self.is_current()
            and isinstance(event, CourseEvent)
            and event.curriculum == self._curriculum
            and position_of(event) > self._cursor.last
        )

    def take_next(self, event: Event, head: Head) -> Assessment | None:
        """Fold in an event that `is_next`, without reading it back. Gives what the fold returned."""
        cursor, self._cursor = self._cursor, None
        assert cursor is not None and isinstance(event, CourseEvent)
        self.head, cursor.seq = head, head.seq
        assessment = self._apply(cursor, self.corrections.applied([event]))
        self._cursor = cursor
        return assessment

    def assessments(self, events: Sequence[Event]) -> dict[str, Assessment]:
        """What is made of these logged answers, by id, each in its place in time. It costs one replay."""
        cursor, self._cursor = self._advanced(min(map(position_of, events))), None
        wanted, found = {event.id for event in events}, {}
        for event in chain.from_iterable(self.evidence(cursor.last)):
            if (assessment := self._apply(cursor, [event])) and event.id in wanted:
                found[event.id] = assessment
        cursor.at_end, self._cursor = True, cursor
        return found

    def share_is_stale(self) -> bool:
        return self.learner_record().lessons.tallies != self._pooled

    def save(self, *, snapshots: bool = True) -> None:
        """Store the learner's share of the lesson pool and, if wanted, the snapshots."""
        tallies = {lesson: list(counts) for lesson, counts in self.learner_record().lessons.tallies.items()}
        self._store(self.snapshot() if snapshots else None, tallies)
        self._pooled = tallies

    def _store(self, latest: Snapshot | None, tallies: caches.Tallies | None = None) -> None:
        packed: dict[int, bytes] = {}
        if latest:
            kept = {
                slot: each
                for slot, each in self._milestones.items()
                if not _is_superseded(each, latest.folded)
            }
            packed = self._pages | {slot: each.packed() for slot, each in (kept | {LATEST: latest}).items()}
        with self._journal.database.writing():
            # A snapshot says which log it is of, but a share does not: that is left to the later writer.
            if self._journal.head(lock=True) == self.head and tallies is not None:
                caches.set_share(self._journal, self._curriculum, tallies)
            if not self._use_snapshots:
                caches.drop_snapshots(self._journal, self._curriculum)
            if packed:
                caches.save_snapshots(self._journal, self._curriculum, packed)
        if latest:
            self._milestones, self._pages, self.unsaved = {}, {}, 0

    def holds(self, start: Snapshot | _Cursor) -> bool:
        """Whether nothing that has arrived since changes the evidence that went into it."""
        if start.stamp != self.stamp or start.seq > self.head.seq:
            return False
        return start.seq == self.head.seq or (
            self._journal.earliest_arrival(self._curriculum, start.seq, self.head.seq) > start.last
            and not self._journal.has_replaced(start.seq)
            and not any(self._reaches(each, start.last) for each in self.corrections.since(start.seq))
        )

    def _is_overtaken(self, cursor: _Cursor) -> bool:
        """Whether it fails to hold only because events have arrived that belong before its end."""
        return (
            cursor.stamp == self.stamp
            and cursor.seq < self.head.seq
            and not self.corrections.since(cursor.seq)
            and not self.holds(cursor)
        )

    def _reaches(self, correction: Correction, last: Position) -> bool:
        if correction.action == "withdraw":
            return True
        if correction.action == "confirm":
            return bool(self.corrections.withdrawn)
        return any(
            not isinstance(target, CourseEvent) or position_of(target) <= last
            for target in self._journal.get_many(correction.targets).values()
            if not isinstance(target, Remark)
        )

    def _advanced(self, before: Position) -> _Cursor:
        if self._cursor and self.is_current() and self._cursor.last < before:
            return self._cursor
        return self._advanced_from(self._best_start(before), before)

    def _advanced_from(self, cursor: _Cursor, before: Position) -> _Cursor:
        # Let go of it meanwhile, so that a failure leaves no half-folded record behind.
        self._cursor = None
        try:
            self._advance(cursor, before)
        except (DamagedEvent, TypeError, ValueError, AttributeError):
            # Rows are folded unverified, for speed. This is the moment to ask whether one was tampered with.
            with self._journal.database.reading():
                if fault := first_fault(self._journal)[1]:
                    raise StorageError(f"In the log of {quoted(self._journal.name)}, {fault}.") from None
            raise
        self._cursor = cursor
        return cursor

    def _advance(self, cursor: _Cursor, before: Position) -> None:
        cursor.seq, cursor.at_end = self.head.seq, True
        for page in self.evidence(cursor.last):
            if page and position_of(page[-1]) >= before:
                self._apply(cursor, [event for event in page if position_of(event) < before])
                cursor.at_end = False
                return
            self._apply(cursor, page)

    def _best_start(self, before: Position) -> _Cursor:
        cursor = self._cursor
        if cursor and not (cursor.last < before and self.holds(cursor)):
            cursor = None
        if cursor and cursor.at_end:
            return cursor
        for snapshot in self._snapshots():
            if (
                snapshot.last < before
                and not (cursor and cursor.last >= snapshot.last)
                and self.holds(snapshot)
                and (loaded := self._loaded(snapshot))
            ):
                if snapshot not in self._milestones.values():
                    # Its pages were stored with it, and any that are held here may be outdated.
                    passed = loaded.folded // MILESTONE_EVENTS
                    self._pages = {slot: page for slot, page in self._pages.items() if -slot > passed}
                return loaded
        return cursor or self._beginning()

    def _beginning(self) -> _Cursor:
        profile = self.corrections
        return _Cursor(self.stamp, 0, 0, START, self.fold.start(profile.grade, profile.timezone))

    def _loaded(self, snapshot: Snapshot) -> _Cursor | None:
        if snapshot.stamp != self.stamp:
            return None
        try:
            record = self.fold.load(snapshot.record)
        except (ValueError, TypeError, LookupError):
            return None
        return _Cursor(
            snapshot.stamp, snapshot.seq, snapshot.folded, snapshot.last, record, Trail(*snapshot.trail)
        )

    def _snapshots(self) -> Iterator[Snapshot]:
        """The likeliest first. The others are unpacked only if that one will not do."""
        slots = caches.SNAPSHOT_SLOTS
        if not self._milestones:
            yield from self._stored(slots[: LATEST + 1])
            slots = slots[LATEST + 1 :]
        others = [*self._milestones.values(), *self._stored(slots)]
        yield from sorted(others, key=lambda snapshot: snapshot.last, reverse=True)

    def _stored(self, slots: range) -> Iterator[Snapshot]:
        stored = caches.load_snapshots(self._journal, self._curriculum, slots) if self._use_snapshots else {}
        return filter(None, map(Snapshot.unpacked, stored.values()))

    def _apply(self, cursor: _Cursor, events: list[CourseEvent]) -> Assessment | None:
        """Gives what the fold returned for the last event."""
        assessment = None
        for event in events:
            assessment, effects = apply_noting(self.fold, cursor.record, event)
            cursor.trail.note(effects)
            cursor.folded += 1
            if assessment:
                self._assessed[event.id] = assessment
                self._assessed.move_to_end(event.id)
                if len(self._assessed) > KEPT_ASSESSMENTS:
                    self._assessed.popitem(last=False)
            if not cursor.folded % MILESTONE_EVENTS:
                cursor.last = position_of(event)
                self._pass_milestone(cursor)
        if events:
            cursor.last = position_of(events[-1])
        self.unsaved += len(events)
        return assessment

    def _pass_milestone(self, cursor: _Cursor) -> None:
        milestone = cursor.folded // MILESTONE_EVENTS
        self._pages[-milestone] = cursor.trail.turn_page()
        held = self._milestones.get(slot := _slot_of(milestone))
        # A look at the past must not displace a later milestone.
        if not (held and held.folded > cursor.folded and self.holds(held)):
            self._milestones[slot] = self._snapshot_of(cursor)

    def _snapshot_of(self, cursor: _Cursor) -> Snapshot:
        record, trail = self.fold.dump(cursor.record), (cursor.trail.page, cursor.trail.checksum)
        return Snapshot(cursor.stamp, cursor.seq, cursor.folded, cursor.last, record, trail)


def _just_after(at: datetime | None) -> Position:
    return END if at is None else (micros(at) + 1, START[0], "")
