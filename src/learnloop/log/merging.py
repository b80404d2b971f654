"""Taking in many events at once: all or nothing, and safe to repeat.

Two computers can each hold a report of one event, as when both imported the same rows. The reports differ in
when they were recorded, which orders events that share a time. So wherever reports meet, the same one
stands for the event, whichever arrived first: see `_precedes`.
"""

from contextlib import closing
from dataclasses import dataclass, field
from hashlib import blake2b

from learnloop.errors import Conflict
from learnloop.log import caches
from learnloop.log.codec import KIND_OF, same_content
from learnloop.log.events import Correction, Event, Profile, Skip
from learnloop.log.journal import Journal
from learnloop.log.location import TEMPORARY
from learnloop.log.names import Identity
from learnloop.log.rows import EPOCH, Content, Head, content_of, event_of
from learnloop.log.sheet_ids import sheet_of
from learnloop.log.spool import Spool
from learnloop.log.store import Store
from learnloop.log.tables import events
from learnloop.text import quoted

# An id with this prefix is a hash of a spreadsheet's row, so the same id is the same content.
HASHED_ID_PREFIX = "row-"
# A source with this prefix is a file in a format that keeps an event's id but not all its detail.
LOSSY_SOURCE_PREFIX = "import-"
# The source of the time zone that an import gives a new learner. Nobody reported it, so it is not listed.
FALLBACK_SOURCE = "learnloop-default"
# PostgreSQL's planner takes a learner whom its statistics lack to have one event, and then walks their whole
# log for every query. That begins to show at about this many, so an import does not wait for autovacuum.
_ROWS_THAT_MISLEAD = 1_000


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
    """One import. Exports that are merged in any order, any number of times, give the same state.

    A known id with other content is a `Conflict`. Of two reports of one event, a full one stands before one
    from a spreadsheet or xAPI, and then the one that was recorded first. Of two grades, time zones, names or
    groups, the one that was set last stands, unless it is a name that is taken here.
    """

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
    _heads: dict[int, Head] = field(default_factory=dict)

    def run(self, spool: Spool) -> MergeResult:
        database = self.store.database
        with database.writing():
            database.take_turn()
            journals = {identity: self._open(identity) for identity in spool.learners}
            for batch in spool:
                before = self.added
                for identity, contents in batch.items():
                    self._take(journals[identity], contents)
                if self.added - before >= _ROWS_THAT_MISLEAD and not database.is_sqlite:
                    database.run(f"ANALYZE (SKIP_LOCKED) {events.name} (learner_id, curriculum)")
        return MergeResult(self.added, self.known, tuple(self.new_learners))

    def rehearse(self, spool: Spool) -> MergeResult:
        """What `run` would do. It is tried on a copy of the learners' logs, so it takes no write lock."""
        with closing(Store(TEMPORARY)) as copy:
            found = filter(None, map(self.store.learners.matching, spool.learners))
            if journals := {journal.learner_id: journal for journal in found}:
                self.store.copy_logs(journals.values(), copy)
            return Merge(copy, self.timezone, self.keep_known).run(spool)

    def _open(self, identity: Identity) -> Journal:
        learners = self.store.learners
        if (journal := learners.matching(identity)) is None:
            try:
                journal = learners.add(identity)
            except Conflict:
                # On PostgreSQL, another program may have just added the same learner.
                journal = learners.matching(identity) or learners.get(identity.name)
            else:
                self.new_learners.append(journal.name)
                if self.timezone:
                    journal.extend(Head(), [content_of(_fallback_profile(self.timezone))])
        self._heads[journal.learner_id] = journal.head(lock=True)
        return journal

    def _take(self, journal: Journal, contents: list[Content]) -> None:
        is_empty = not self._heads[journal.learner_id].seq
        held = {} if is_empty else journal.get_many(content.id for content in contents)
        new: dict[str, Content] = {}
        replacing: dict[str, Content] = {}
        repeated = []
        for content in contents:
            id = content.id
            if id not in held and id not in new:
                new[id] = content
                continue
            first, again = event_of(new[id]) if id in new else held[id], event_of(content)
            if not (self.keep_known or _agree(first, again)):
                raise conflict(journal.name, id)
            if again != first and _precedes(again, first):
                (new if id in new else replacing)[id] = content
                held[id], first, again = again, again, first
            if (first.source, first.recorded_at) != (again.source, again.recorded_at):
                repeated.append((first, again))
        self.added += len(new)
        self.known += len(contents) - len(new)
        self._append(journal, list(new.values()))
        self._append(journal, list(replacing.values()), replacing=True)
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
        self._append(journal, [content_of(each) for each in confirmations if journal.get(each.id) is None])
        # What had been withdrawn counts again, and so is as good as new.
        self.added += len(restored)
        self.known -= len(restored)

    def _append(self, journal: Journal, contents: list[Content], *, replacing: bool = False) -> None:
        if not contents:
            return
        id = journal.learner_id
        self._heads[id] = journal.extend(self._heads[id], contents, replacing=replacing)
        kinds = {content.kind for content in contents}
        if KIND_OF[Profile] in kinds:
            self.store.learners.relabel(journal)
        if KIND_OF[Correction] in kinds:
            caches.drop_shares(journal)
            self.unpooled[id] = journal
        elif any('"lesson":' in content.body for content in contents) or caches.has_share(journal):
            self.unpooled[id] = journal


def _precedes(one: Event, other: Event) -> bool:
    """Whether `one` should stand for the event: an answer, then a full report, and then the earlier."""
    ranks = [
        (isinstance(report, Skip), report.source.startswith(LOSSY_SOURCE_PREFIX), report.recorded_at)
        for report in (one, other)
    ]
    if ranks[0] == ranks[1]:
        return repr(content_of(one)) < repr(content_of(other))
    return ranks[0] < ranks[1]


def _agree(first: Event, again: Event) -> bool:
    return (
        first.id.startswith(HASHED_ID_PREFIX)
        # One paper has one answer on each line, however two parents typed it.
        or sheet_of(first.id) is not None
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
