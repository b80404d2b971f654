"""A database of learners: opening it, and finding, adding, erasing and copying them."""

import threading
from contextlib import closing, suppress
from difflib import get_close_matches
from pathlib import Path

from sqlalchemy import bindparam, delete, func, insert, select

from learnloop.errors import FileError, StorageError, UnknownLearner
from learnloop.log import caches, copies, schema
from learnloop.log.database import Database
from learnloop.log.journal import Journal
from learnloop.log.location import Location, create_private, has_journal, locate
from learnloop.log.names import clean_name, name_key
from learnloop.log.rows import Head
from learnloop.log.statement import Statement, matching
from learnloop.log.tables import events, learners, pool, settings, shares
from learnloop.text import printable, quoted

# Set from the moment a learner's rows are deleted until their last traces are gone.
_SCRUB_DUE = "scrub-due"
# A family's or a class's worth of names is searched for a likely misspelling.
_NAMES_TO_SUGGEST_FROM = 50

_SETTINGS = Statement(select(settings))
_SET = Statement(insert(settings), "ON CONFLICT (name) DO UPDATE SET value = excluded.value")
_UNSET = Statement(delete(settings).where(*matching(settings, "name", "value")))
_names = select(learners.c.id, learners.c.name)
_FIND = Statement(_names.where(*matching(learners, "name_key")))
_ALL = Statement(_names)
_SOME = Statement(_names.limit(_NAMES_TO_SUGGEST_FROM + 1))
_ADD = Statement(
    insert(learners)
    .inline()
    .values({name: bindparam(name) for name in ("name", "name_key", "seq", "checksum")}),
    "ON CONFLICT (name_key) DO NOTHING RETURNING id",
)
_DROP_EVENTS = Statement(delete(events).where(*matching(events, "learner_id")))
_DROP_LEARNER = Statement(delete(learners).where(*matching(learners, "id")))
_SOURCES = Statement(
    select(events.c.source, func.count(), func.max(events.c.recorded_at)).group_by(events.c.source)
)
_REPORTED_ON = Statement(
    _names.where(learners.c.id.in_(select(events.c.learner_id).where(*matching(events, "source"))))
)


class Store:
    def __init__(self, location: Location, *, create: bool = True) -> None:
        """Without `create`, a missing file reads as empty and is made by the first write."""
        self.location = location
        self._database = Database(location)
        self._identity: str | None = None
        self._opening = threading.Lock()
        if create or self.exists():
            self._open()

    @property
    def database(self) -> Database:
        self._open()
        return self._database

    @property
    def identity(self) -> str:
        """A few random characters that tell this database from any other."""
        return self._open()

    def exists(self) -> bool:
        try:
            return self._identity is not None or self.location.path is None or self.location.path.exists()
        except OSError as error:
            raise self._unusable(error) from None

    def close(self) -> None:
        self._database.close()

    def find(self, name: str) -> Journal | None:
        found = self._journals(_FIND, name_key=name_key(name))
        return found[0] if found else None

    def journal(self, name: str) -> Journal:
        if found := self.find(name):
            return found
        known = {name_key(journal.name): journal.name for journal in self._journals(_SOME)}
        close = get_close_matches(name_key(name), known, n=1) if len(known) <= _NAMES_TO_SUGGEST_FROM else []
        advice = f"; did you mean {quoted(known[close[0]])}?" if close else "."
        raise UnknownLearner(f"There is no learner called {quoted(name)}{advice}")

    def journals(self) -> list[Journal]:
        return sorted(self._journals(_ALL), key=lambda journal: journal.name.casefold())

    def add(self, name: str) -> Journal | None:
        """Within a transaction, start an empty log; None if the name is taken."""
        name = clean_name(name)
        rows = self.database.run(_ADD, name=name, name_key=name_key(name), **Head()._asdict())
        return Journal(self.database, rows[0][0], name) if rows else None

    def sources(self) -> list[tuple[str, int, int]]:
        """Each source, with its number of events and the stored time of its latest."""
        return sorted(self.database.run(_SOURCES)) if self.exists() else []

    def reported_on(self, source: str) -> list[Journal]:
        return self._journals(_REPORTED_ON, source=source)

    def erase(self, journal: Journal) -> None:
        database, mark = self.database, str(journal.learner_id)
        with database.writing():
            journal.head(lock=True)
            caches.drop_shares(journal)
            caches.drop_snapshots(journal)
            database.run(_DROP_EVENTS, learner_id=journal.learner_id)
            database.run(_DROP_LEARNER, id=journal.learner_id)
            database.run(_SET, name=_SCRUB_DUE, value=mark)
        try:
            self._scrub(mark)
        except StorageError as error:
            reason = str(error)[0].lower() + str(error)[1:]
            raise StorageError(
                f"The learner is erased, but traces remain until the database is next opened: {reason}"
            ) from None

    def backup(self, target: Path) -> None:
        """Write an SQLite file that opens as a database of its own."""
        if not self.exists():
            raise StorageError(f"There is no database at {self.location.shown} to back up.")
        if target.exists():
            raise FileError(f"{printable(str(target))} is already there; choose a new name for the backup.")
        if self.database.is_sqlite:
            copies.copy_sqlite(self.database, target)
            return
        with copies.whole_or_absent(target) as partial, closing(Store(locate(partial))) as copy:
            self._copy_rows(copy.database)

    def _copy_rows(self, copy: Database) -> None:
        """All but the snapshots, which come back by themselves."""
        with self.database.reading(), copy.writing():
            copy.run(Statement(delete(settings)))
            for table in (settings, learners, shares, pool):
                copy.run_many(Statement(insert(table)), self.database.run(Statement(select(table))))
            insert_events = Statement(insert(events))
            for journal in self.journals():
                for rows in journal.stored(journal.head().seq):
                    copy.run_many(insert_events, rows)

    def _journals(self, statement: Statement, **values: object) -> list[Journal]:
        if not self.exists():
            return []
        return [Journal(self._database, *row) for row in self.database.run(statement, **values)]

    def _open(self) -> str:
        if self._identity is not None:
            return self._identity
        with self._opening:
            try:
                self._make_file()
                schema.prepare(self._database)
                found = {row[0]: row[1] for row in self._database.run(_SETTINGS)}
            except BaseException:
                self._database.release()
                raise
            if _SCRUB_DUE in found:
                with suppress(StorageError):
                    self._scrub(found[_SCRUB_DUE])
            self._identity = str(found.get(schema.IDENTITY, "unknown"))
            return self._identity

    def _make_file(self) -> None:
        if path := self.location.path:
            try:
                if not path.exists():
                    with suppress(FileExistsError):
                        create_private(path)
                self._refuse_if_unsound(path)
            except OSError as error:
                raise self._unusable(error) from None

    def _refuse_if_unsound(self, path: Path) -> None:
        """Catch what SQLite would take for an empty database, or pad with zeros."""
        shown = self.location.shown
        if not path.is_file():
            raise StorageError(f"The database {shown} is {'a folder, ' * path.is_dir()}not a file.")
        # A journal may be about to complete a page. The header is read through SQLite, since closing a
        # file of our own would drop this process's locks on it.
        if not has_journal(path) and path.stat().st_size % self._database.run("PRAGMA page_size")[0][0]:
            raise StorageError(f"The file {shown} is not a database, or has been cut short.")

    def _unusable(self, error: OSError) -> StorageError:
        reason = (error.strerror or "unknown error").lower()
        return StorageError(f"The database {self.location.shown} cannot be made or opened there: {reason}.")

    def _scrub(self, mark: str) -> None:
        copies.scrub(self._database)
        with self._database.writing():
            self._database.run(_UNSET, name=_SCRUB_DUE, value=mark)
