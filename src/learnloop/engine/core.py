"""The Engine: one database of learners, with one curriculum and one model."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Self

from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.mistake_search import find_misconceptions
from learnloop.curriculum.values import Misconception
from learnloop.engine import adopting, published
from learnloop.engine.backend import Backend
from learnloop.engine.classes.overview import ClassOverview, overview
from learnloop.engine.corrections.events import profile_event, withdrawal_for
from learnloop.engine.corrections.history import Source
from learnloop.engine.enrolment import Enrolment
from learnloop.engine.learner import Learner, open_session
from learnloop.engine.session.practice import PracticeSession
from learnloop.engine.store import maintenance
from learnloop.engine.store.maintenance import CheckResult
from learnloop.errors import InvalidInput, UnknownSession
from learnloop.explaining.phrasing import Phraser, Phrasing
from learnloop.formats.question_banks.opening import open_curriculum
from learnloop.log import caches
from learnloop.log.codec import checked_label
from learnloop.log.journal import Journal
from learnloop.log.location import locate
from learnloop.log.merging import FALLBACK_SOURCE
from learnloop.log.names import Identity, clean_group
from learnloop.log.rows import Head, content_of, time_of
from learnloop.log.store import Store
from learnloop.state.proficiency import Model
from learnloop.text import quoted

if TYPE_CHECKING:
    from learnloop.planning.settings import Tutor
    from learnloop.planning.steps import Planner

# A rebuild goes out in about this many jobs, so that workers finish together, of at most so many learners.
REBUILD_JOBS, MAX_JOB_LEARNERS = 32, 500


class Engine:
    """A database of learners. One Engine may be shared by threads, and many processes may share a database.

    `db` is a path, a `postgresql://` or `sqlite://` URL, or ":memory:"; None is $LEARNLOOP_DB, or else the
    user's data folder. `curriculum` is a bundled name, a path, or the name of one that is published in the
    database; None is maths. `model` is a `Model` or the path of one. `source` names this device or app in
    the log. With `create=False`, a missing file reads as empty and is made only by the first write.

    The data folder is `~/.local/share/learnloop` on Linux, `~/Library/Application Support/learnloop` on macOS
    and `%LOCALAPPDATA%\\learnloop` on Windows. New files are private to your account, and are not encrypted.
    Every table's name starts with `learnloop_`, so they can sit beside your own; in a shared SQLite file,
    `backup` copies and `erase` rewrites all of it.

    For PostgreSQL, `db` is any address that its own tools take, such as "host=localhost dbname=school".
    PgBouncer may pool in transaction mode. An engine opens up to 20 connections, and holds the state of its
    256 most recent learners. A writer waits 10 seconds for a lock and then raises `StorageError`;
    `sqlite:///app.db?timeout=60` waits longer. If a connection is lost during a call, repeat the call with
    the same `id`.

    A database from an earlier release is upgraded as it is opened, so stop that release's programs first. A
    copy is kept, as `NAME.before-upgrade-N` or the tables `learnloop_before_upgrade_N_*`. An SQLite file that
    you may not write is read through a temporary copy. One from a later release is refused.
    """

    def __init__(
        self,
        db: str | os.PathLike[str] | None = None,
        *,
        curriculum: Curriculum | str | Path | None = None,
        model: Model | str | Path | None = None,
        planner: "Planner | Tutor | None" = None,
        phraser: Phraser | None = None,
        source: str | None = None,
        create: bool = True,
    ) -> None:
        location = locate(db)
        source = None if source is None else checked_label("source", source)
        curriculum, edition = published.named(curriculum, location) or (curriculum, None)
        course = open_curriculum(curriculum)
        parts = _model(model), _planner(planner), Phrasing(phraser)
        self._store = Store(location, create=create)
        self._backend = Backend(self._store, curriculum, course, *parts, source, edition)

    def __repr__(self) -> str:
        return f"<Engine {self._store.location.shown}: {self.curriculum.name}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def curriculum(self) -> Curriculum:
        """What is taught, with the misconceptions that the database has adopted."""
        return self._backend.curriculum

    @property
    def model(self) -> Model:
        return self._backend.model

    @property
    def source(self) -> str:
        """The name that this engine's events carry. The default is random, and kept in the database."""
        return self._backend.source

    @property
    def phraser_trouble(self) -> str | None:
        """Why the built-in wording has been used in place of the phraser's, if it has."""
        return self._backend.phrasing.trouble

    def close(self) -> None:
        """Save snapshots and close the database. No attempt depends on this: each is already safe."""
        with closing(self._store):
            self._backend.save_snapshots()

    def add_learner(
        self,
        name: str,
        *,
        id: str | None = None,
        group: str | None = None,
        grade: int | None = None,
        timezone: str | None = None,
    ) -> Learner:
        """A new learner. Kindergarten is grade 0; `timezone` is a name such as "America/Chicago".

        `id` is your own id for them, kept exactly; learners who have one may share a name. `group` is a
        class, a family or a customer. Each of these, and the name, can have up to 200 characters.
        """
        identity = Identity(name, id, group).cleaned()
        # Checked before the first use of `source`, which may make the database.
        profile = profile_event("", grade=grade, timezone=timezone, group=identity.group)
        profile = replace(profile, source=self.source)
        with self._store.database.writing():
            journal = self._store.learners.add(identity)
            journal.extend(Head(), [content_of(profile)])
        return Learner(self._backend, journal)

    def learner(self, name: str | None = None, *, id: str | None = None) -> Learner:
        """The learner of this name, in any letter case, or with exactly this `id`.

        `name` may hold an id too, for what a person typed. A name that several learners share is refused.

        It means the learner of that name who has no id of their own; or else the one with that id; or else
        the only one of that name.
        """
        return Learner(self._backend, self._journal(name, id))

    def learners(self, group: str | None = None) -> list[Learner]:
        """Every learner, or those of one group, by name. The group "" holds those who are in none."""
        self._backend.notice_adoptions()
        wanted = None if group is None else clean_group(group) or ""
        return [Learner(self._backend, journal) for journal in self._store.learners.all(wanted)]

    def find_misconceptions(self, words: str, *, limit: int = 3) -> list[Misconception]:
        """The mistakes that plain words may describe, best first. It goes by words, so read what it gives.

        It allows for endings and synonyms, and uses no model. It misses a mistake that is shown only by
        example, and can match small talk.
        """
        return find_misconceptions(self.curriculum, words, limit)

    def overview(self, group: str, *, at: datetime | None = None) -> ClassOverview:
        """What to teach a group next, and to whom: shared mistakes, who needs help, who has not practised."""
        backend, wanted = self._backend, clean_group(group) or ""
        backend.notice_adoptions()
        members = [Enrolment(backend, backend.log(each)) for each in self._store.learners.all(wanted)]
        return overview(self.curriculum, wanted, members, at)

    def session(self, id: str) -> PracticeSession:
        """The practice session with this id, just as it stands, whichever process began it.

        The engine must have the session's curriculum.
        """
        self._backend.notice_adoptions()
        for journal, _ in self._store.learners.in_session(id):
            return open_session(self._backend, journal, id)
        raise UnknownSession(f"There is no practice session with the id {quoted(id)}.")

    def erase(self, name: str | None = None, *, id: str | None = None) -> None:
        """Remove one learner for good, leaving no byte of them in an SQLite file or its journals.

        The whole file is rewritten, and the copies that upgrades kept are deleted. If that is interrupted, it
        is finished at the next opening. PostgreSQL keeps the bytes until it vacuums and recycles its log.
        Your own backups, exports and reports are not reached, nor old blocks that a disk keeps.
        """
        journal = self._journal(name, id)
        self._backend.log(journal).release()
        adopting.forget(self._store, journal)
        self._store.erase(journal)

    def sources(self) -> list[Source]:
        """Every device, app and import that has reported events, by name."""
        found = self._store.sources()
        return [Source(name, count, time_of(last)) for name, count, last in found if name != FALLBACK_SOURCE]

    def withdraw(self, source: str, *, note: str | None = None) -> int:
        """Take all that a source has reported so far out of the evidence. Gives the learners affected.

        That includes its notes, corrections and any grade that it set. What it reports later counts, and so
        does what another source reported too. A spreadsheet that is imported again counts again, but events
        in an older `.jsonl` stay withdrawn.
        """
        journals = self._store.learners.reported_on(checked_label("source", source))
        if not journals:
            raise InvalidInput(f"Nothing in the database came from a source called {quoted(source)}.")
        affected = []
        with self._store.database.writing():
            self._store.database.take_turn()
            for journal in journals:
                head = journal.head(lock=True)
                if withdrawal := withdrawal_for(journal, self.source, source, note):
                    journal.extend(head, [content_of(withdrawal)])
                    caches.drop_shares(journal)
                    affected.append(journal)
        for journal in affected:
            self._backend.log(journal).settle()
        return len(affected)

    def adopt(
        self,
        finding: object,
        name: str | None = None,
        *,
        description: str | None = None,
        remedy: str | None = None,
        at_home: str | None = None,
    ) -> Misconception:
        """Make one row of `analysis.discover` a misconception of this database, for past answers too.

        `name`, `description` and `at_home` are for a parent, and `remedy` tells the child the right step.
        To change these later, give the misconception's id as the `finding`.
        """
        self._backend.notice_adoptions()
        words = {"name": name, "description": description, "remedy": remedy, "at_home": at_home}
        id = adopting.adopt(self._store, self.curriculum, finding, words)
        self._backend.notice_adoptions()
        return self.curriculum.misconceptions[id]

    def adopted(self) -> list[Misconception]:
        """The misconceptions that have been adopted in this curriculum."""
        self._backend.notice_adoptions()
        return [each.misconception for each in self._backend.adopted]

    def drop_adopted(self, id: str) -> None:
        """Stop using an adopted misconception, as if it had never been adopted."""
        adopting.drop(self._store, self.curriculum, id)
        self._backend.notice_adoptions()

    def backup(self, path: str | os.PathLike[str]) -> None:
        """Copy the database to a new SQLite file. Others may go on recording meanwhile.

        It needs room for two copies, never replaces a file, and leaves out tokens and paired devices. To
        restore it, close every program that uses the database, remove that with its `-wal` and `-shm` files,
        and put the copy in its place. A backup that is killed may leave a `.partial` file, except on Linux.
        """
        self._store.backup(Path(os.path.expanduser(path)))  # noqa: PTH111 (Path's raises for "~x")

    def check(self) -> CheckResult:
        """Verify each learner's checksums, and compare the snapshots with a replay. Changes nothing.

        Each event's BLAKE2 checksum covers all the learner's earlier events, so this finds a failing disk, a
        bad copy, or an edit made with SQL. There is no secret key, so it does not find an edit with
        recomputed checksums. Nor does it find a deleted learner, an edited name, id or group, or a database
        that was put back to an earlier copy. `rebuild` fixes a snapshot; for a damaged event, restore a
        backup.
        """
        self._backend.notice_adoptions()
        return maintenance.check(self._store, self._backend.fold)

    def rebuild(
        self, *, executor: Executor | None = None, progress: Callable[[int, int], None] | None = None
    ) -> int:
        """Replay every learner and store fresh snapshots. Gives the number of events replayed.

        The work is done in this process unless an `executor` is given. `progress` is called with the
        number of learners done, and of all.

        It is safe while others record, and is never required: an outdated snapshot is rebuilt when its
        learner is next opened. For Dask, give `client.get_executor(pure=False)`. Each worker needs the same
        release and curriculum, and is sent the database's URL with any password.
        """
        self._backend.notice_adoptions()
        journals = self._store.learners.all()
        size = min(len(journals) // REBUILD_JOBS + 1, MAX_JOB_LEARNERS)
        jobs = [journals[start : start + size] for start in range(0, len(journals), size)]
        results: Iterable[int]
        if executor is None or self._store.location.in_memory or len(jobs) < 2:
            results = (maintenance.rebuild(self._store, job, self._backend.fold) for job in jobs)
        else:
            work = maintenance.RebuildJob(
                self._store.location, self._backend.given, self.model, self._backend.fold.stamp
            )
            results = executor.map(work, [[(each.learner_id, each.identity) for each in job] for job in jobs])
        events = done = 0
        for job, folded in zip(jobs, results, strict=True):
            events, done = events + folded, done + len(job)
            if progress:
                progress(done, len(journals))
        self._backend.release_records()
        return events

    def _journal(self, name: str | None, id: str | None) -> Journal:
        self._backend.notice_adoptions()
        if name is not None and id is None:
            return self._store.learners.get(name)
        if id is not None and name is None:
            return self._store.learners.get_by_id(id)
        raise InvalidInput("Give either a learner's name or their id.")


def _planner(given: "Planner | Tutor | None") -> "Planner | Tutor | None":
    if given is None or callable(given):
        return given
    from learnloop.planning.settings import Tutor

    if not isinstance(given, Tutor):
        raise InvalidInput(f"The planner must be a Tutor or a function, not {quoted(given)}.")
    return given


def _model(model: Model | str | Path | None) -> Model:
    if model is None:
        return Model.default()
    if isinstance(model, str | os.PathLike):
        return Model.load(model)
    if not isinstance(model, Model):
        raise InvalidInput(f"The model must be a Model or the path of one, not {quoted(model)}.")
    return model
