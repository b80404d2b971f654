"""Checking logs and snapshots, and making the snapshots again. Each learner is a job of its own."""

from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.loader import BUNDLED, load_curriculum
from learnloop.engine import adopting, published
from learnloop.engine.store.replay import Replay
from learnloop.errors import CurriculumError, StorageError, UnknownLearner
from learnloop.formats.question_banks.opening import open_curriculum
from learnloop.log import caches, integrity
from learnloop.log.caches import Snapshot
from learnloop.log.journal import Journal
from learnloop.log.location import Location
from learnloop.log.names import Identity
from learnloop.log.store import Store
from learnloop.program import program
from learnloop.state.fold import Fold
from learnloop.state.proficiency import Model
from learnloop.text import quoted


@dataclass(frozen=True, slots=True)
class CheckResult:
    """What `Engine.check` looked at, and what it found."""

    learners: int
    events: int
    snapshots: int
    """How many were compared with a replay. Outdated ones are never used, and are left out."""
    faults: tuple[str, ...]
    """One sentence for each."""

    @property
    def ok(self) -> bool:
        return not self.faults


class Folds:
    """The fold for each curriculum that is at hand: the engine's own, the bundled and the published ones."""

    def __init__(self, own: Fold, store: Store) -> None:
        self._store = store
        self._own = own
        self._made: dict[str, Fold | None] = {own.curriculum.name: own}

    def of(self, journal: Journal) -> Iterable[Fold]:
        for name in journal.curricula():
            if name not in self._made:
                found = self._curriculum(name)
                self._made[name] = (
                    Fold(adopting.widened(found, self._store), self._own.model) if found else None
                )
            if fold := self._made[name]:
                yield fold

    def _curriculum(self, name: str) -> Curriculum | None:
        if name in BUNDLED:
            return load_curriculum(name)
        # One that can no longer be read must not keep every other from being rebuilt.
        with suppress(CurriculumError):
            if edition := published.load(self._store, published.Address.of(name)):
                return edition.curriculum
        return None


def check(store: Store, fold: Fold) -> CheckResult:
    if not store.exists():
        raise StorageError(f"There is no database at {store.location.shown} to check.")
    folds, faults = Folds(fold, store), [*integrity.file_faults(store.database), *adopting.faults(store)]
    learners = events = snapshots = 0
    for journal in store.learners.all():
        try:
            with store.database.reading():
                sound, fault = integrity.first_fault(journal)
                verdicts = (
                    [] if fault else [ok for each in folds.of(journal) for ok in _compared(journal, each)]
                )
        except UnknownLearner:
            continue
        except StorageError as error:
            faults.append(f"{quoted(journal.name)}: {error}")
            continue
        if not all(verdicts):
            fault = f"a snapshot is damaged or differs from the log; '{program()} rebuild' fixes that"
        if fault:
            faults.append(f"{quoted(journal.name)}: {fault}.")
        learners, events, snapshots = learners + 1, events + sound, snapshots + len(verdicts)
    return CheckResult(learners, events, snapshots, tuple(faults))


def _compared(journal: Journal, fold: Fold) -> list[bool]:
    """For each snapshot that could still be used, whether a replay gives the same."""
    stored = [
        Snapshot.unpacked(data) for data in caches.load_snapshots(journal, fold.curriculum.name).values()
    ]
    verdicts = [False] * stored.count(None)
    replay = Replay(journal, fold, use_snapshots=False)
    replay.notice()
    for snapshot in sorted(filter(None, stored), key=lambda snapshot: snapshot.last):
        if replay.holds(snapshot):
            at, recorded_at, id = snapshot.last
            fresh = replay.snapshot(before=(at, recorded_at, id + "\0"))
            verdicts.append(replace(fresh, seq=snapshot.seq) == snapshot)
    return verdicts


def rebuild(store: Store, journals: Iterable[Journal], fold: Fold) -> int:
    """Replay these learners from the start and store the results. Gives the number of events folded."""
    folds, folded = Folds(fold, store), 0
    for journal in journals:
        try:
            for each in folds.of(journal):
                replay = Replay(journal, each, use_snapshots=False)
                replay.notice()
                replay.learner_record()
                folded += replay.unsaved
                replay.save()
        except UnknownLearner:
            # Erased while the job ran.
            continue
    return folded


@dataclass(frozen=True, slots=True, repr=False)
class RebuildJob:
    """All that a worker needs in order to rebuild learners, in a form that can be sent to it."""

    location: Location
    curriculum: Curriculum | str | Path | None
    model: Model
    stamp: str

    def __call__(self, learners: Sequence[tuple[int, Identity]]) -> int:
        curriculum = open_curriculum(self.curriculum)
        with closing(Store(self.location, create=False)) as store:
            if not store.exists():
                raise StorageError(f"A worker cannot reach the database {self.location.shown}.")
            fold = Fold(adopting.widened(curriculum, store), self.model)
            if fold.stamp != self.stamp:
                raise CurriculumError("A worker has another version of learnloop or of the curriculum.")
            return rebuild(store, (Journal(store.database, *learner) for learner in learners), fold)
