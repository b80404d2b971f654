"""Taking in many events at once: all or nothing, and safe to repeat."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import blake2b
from itertools import islice

from learnloop.errors import Conflict
from learnloop.log import caches
from learnloop.log.codec import same_content
from learnloop.log.events import Correction, Event, Profile
from learnloop.log.journal import Journal
from learnloop.log.rows import EPOCH, Head, content_of
from learnloop.log.store import Store
from learnloop.text import quoted

# About 20 MB of events: enough for each learner's rows to go in together even from a shuffled file.
BATCH_EVENTS = 20_000
# An id with this prefix is a hash of a spreadsheet's row, so the same id is the same content.
HASHED_ID_PREFIX = "row-"
# A source with this prefix is a file in a format that keeps an event's id but not all its detail.
LOSSY_SOURCE_PREFIX = "import-"
# The source of the time zone that an import gives a new learner. Nobody reported it, so it is not listed.
FALLBACK_SOURCE = "learnloop-default"


@dataclass(frozen=True, slots=True)
class MergeResult:
    added: int
    known: int
    """Events that the log held already, unless they had been withdrawn and now count again."""
    new_learners: tuple[str, ...]


def conflict(name: str, id: str) -> Conflict:
    return Conflict(f"The id {quoted(id)} is already in the log of {quoted(name)}, with different content.")


@dataclass
class Merge:
    """One import."""

    store: Store
    timezone: str | None = None
    """Given to new learners, behind any that somebody sets."""
    keep_known: bool = False
    """Trust a known id without comparing content, for formats that lose detail."""
    added: int = 0
    known: int = 0
    new_learners: list[str] = field(default_factory=list)
    unpooled: dict[int, Journal] = field(default_factory=dict)
    """The learners whose share of the lesson pool may have changed."""
    _journals: dict[str, Journal] = field(default_factory=dict)
    _heads: dict[int, Head] = field(default_factory=dict)

    def run(self, entries: Iterable[tuple[str, Event]], *, dry_run: bool = False) -> MergeResult:
        entries = iter(entries)
        try:
            with self.store.database.writing():
                self.store.database.take_turn()
                while batch := list(islice(entries, BATCH_EVENTS)):
                    self._take_batch(batch)
                if dry_run:
                    raise _Undo
        except _Undo:
            self.unpooled.clear()
        return MergeResult(self.added, self.known, tuple(self.new_learners))

    def _take_batch(self, batch: list[tuple[str, Event]]) -> None:
        groups: dict[int, tuple[Journal, list[Event]]] = {}
        for name, event in batch:
            journal = self._journals.get(name) or self._open(name)
            groups.setdefault(journal.learner_id, (journal, []))[1].append(event)
        for journal, events in groups.values():
            self._take(journal, events)

    def _open(self, name: str) -> Journal:
        journal = self.store.find(name)
        if journal is None and (journal := self.store.add(name)):
            self.new_learners.append(journal.name)
            if self.timezone:
                journal.extend(Head(), [content_of(_fallback_profile(self.timezone))])
        journal = self._journals[name] = journal or self.store.journal(name)
        self._heads[journal.learner_id] = journal.head(lock=True)
        return journal

    def _take(self, journal: Journal, events: list[Event]) -> None:
        held = journal.get_many(event.id for event in events)
        new, repeated = [], []
        for event in events:
            if (first := held.get(event.id)) is None:
                held[event.id] = event
                new.append(event)
            elif not (self.keep_known or _agree(first, event)):
                raise conflict(journal.name, event.id)
            elif (first.source, first.recorded_at) != (event.source, event.recorded_at):
                repeated.append((first, event))
        self.added += len(new)
        self.known += len(events) - len(new)
        self._append(journal, new)
        if repeated:
            self._confirm(journal, repeated)

    def _confirm(self, journal: Journal, repeated: list[tuple[Event, Event]]) -> None:
        """Note second reports, so that what a withdrawal removes does not depend on who reported first."""
        corrections = journal.corrections(self._heads[journal.learner_id].seq)
        by_source: dict[str, list[Event]] = {}
        restored = set()
        for first, again in repeated:
            noted = again.source in corrections.confirmed.get(again.id, ()) or (
                again.source == first.source and not corrections.withdraws(first)
            )
            if not noted and not corrections.withdraws(again):
                by_source.setdefault(again.source, []).append(again)
                if corrections.removes(first) and first.id not in corrections.voided:
                    restored.add(first.id)
        confirmations = [_confirmation(source, reports) for source, reports in by_source.items()]
        self._append(journal, [event for event in confirmations if journal.get(event.id) is None])
        # What had been withdrawn counts again, and so is as good as new.
        self.added += len(restored)
        self.known -= len(restored)

    def _append(self, journal: Journal, events: list[Event]) -> None:
        if not events:
            return
        id = journal.learner_id
        self._heads[id] = journal.extend(self._heads[id], map(content_of, events))
        if any(isinstance(event, Correction) for event in events):
            caches.drop_shares(journal)
            self.unpooled[id] = journal
        elif any(getattr(event, "lesson", None) for event in events) or caches.has_share(journal):
            self.unpooled[id] = journal


class _Undo(Exception):
    """Ends a dry run's transaction."""


def _agree(first: Event, again: Event) -> bool:
    return (
        first.id.startswith(HASHED_ID_PREFIX)
        or first.source.startswith(LOSSY_SOURCE_PREFIX)
        or again.source.startswith(LOSSY_SOURCE_PREFIX)
        or same_content(first, again)
    )


def _fallback_profile(timezone: str) -> Profile:
    return Profile(
        id=f"zone:{timezone}", at=EPOCH, recorded_at=EPOCH, source=FALLBACK_SOURCE, timezone=timezone
    )


def _confirmation(source: str, reports: list[Event]) -> Event:
    at = max(report.recorded_at for report in reports)
    targets = tuple(sorted({report.id for report in reports}))
    id = blake2b(repr((source, at.isoformat(), targets)).encode(), digest_size=12).hexdigest()
    return Correction(id=id, at=at, recorded_at=at, source=source, action="confirm", targets=targets)
