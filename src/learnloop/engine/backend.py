"""What is behind an `Engine`: the database, the curriculum with what it has adopted, and the open logs."""

import threading
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from learnloop import clock
from learnloop.curriculum.course import Curriculum
from learnloop.engine import adopting, published
from learnloop.engine.store.learner_cache import LearnerCache
from learnloop.engine.store.learner_log import LearnerLog
from learnloop.errors import StorageError
from learnloop.explaining.phrasing import Phrasing
from learnloop.log.journal import Journal
from learnloop.log.merging import Merge, MergeResult
from learnloop.log.spool import Entry, spooled
from learnloop.log.store import Store
from learnloop.state.fold import Fold
from learnloop.state.proficiency import Model
from learnloop.subjects.adopted.adoption import Adoption
from learnloop.subjects.adopted.overlay import with_adopted

if TYPE_CHECKING:
    from learnloop.planning.settings import Tutor
    from learnloop.planning.steps import Planner


@dataclass(eq=False)
class Backend:
    store: Store
    given: Curriculum | str | Path | None
    """The curriculum as the caller named it, which is how a worker opens it again."""
    as_written: Curriculum
    model: Model
    planner: "Planner | Tutor | None"
    phrasing: Phrasing
    named_source: str | None
    edition: str | None = None
    """The digest of a curriculum that is published in the database."""

    def __post_init__(self) -> None:
        self.fold = Fold(self.as_written, self.model)
        self.adopted: list[Adoption] = []
        self._cache = LearnerCache(self.fold)
        self._adopting = threading.Lock()
        self.notice_adoptions()

    @property
    def curriculum(self) -> Curriculum:
        return self.fold.curriculum

    @property
    def source(self) -> str:
        return self.named_source or f"device-{self.store.identity}"

    def notice_adoptions(self) -> None:
        """Another process may have adopted a misconception, or published the curriculum anew.

        A record made without that is made again.
        """
        if not self._is_outdated() and adopting.in_use(self.store, self.curriculum.name) == self.adopted:
            return
        with self._adopting:
            newer = published.load(self.store, self._address) if self._is_outdated() else None
            if newer:
                self.given = self.as_written = newer.curriculum
            adopted = adopting.in_use(self.store, self.curriculum.name)
            self.fold = Fold(with_adopted(self.as_written, adopted), self.model)
            self._cache.use(self.fold)
            self.adopted = adopted
            # Last, since another thread goes on without the lock once it sees this.
            self.edition = newer.digest if newer else self.edition

    @property
    def _address(self) -> published.Address:
        return published.Address.of(self.as_written.name)

    def _is_outdated(self) -> bool:
        """An engine whose curriculum has been deleted goes on with the version that it has."""
        stored = self.edition and published.digest(self.store, self._address)
        return stored not in (None, self.edition)

    def log(self, journal: Journal) -> LearnerLog:
        return self._cache.log(journal, self.source)

    def save_snapshots(self) -> None:
        # If the database is locked or gone, the first log waits for it and the rest do not.
        with suppress(StorageError):
            for log in self._cache.take_all():
                log.close()

    def release_records(self) -> None:
        for log in self._cache.take_all():
            log.release()

    def merge(
        self,
        entries: Iterable[Entry],
        *,
        timezone: str | None = None,
        dry_run: bool = False,
        keep_known: bool = False,
        adoptions: Sequence[Adoption] = (),
    ) -> MergeResult:
        """Add events, all or nothing. Each comes with its learner's name, or an `Identity`. See `Merge`.

        All of `entries` is read before the database is locked, and reading may fill `adoptions`.
        """
        clock.zone(timezone)
        merge = Merge(self.store, timezone, keep_known)
        with spooled(entries) as spool:
            if dry_run:
                return merge.rehearse(spool)
            with self.store.database.writing():
                result = merge.run(spool)
                adopting.keep(self.store, adoptions)
        self.notice_adoptions()
        for journal in merge.unpooled.values():
            self.log(journal).settle()
        return result
