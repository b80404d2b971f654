"""Making the tables, and bringing an older database up to date. Alembic loads only for the latter.

To change the tables, edit `tables.py`, add the next revision to `migrations/versions/`, raise `VERSION`, and
add a database to `tests/fixtures/`.
"""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, inspect
from sqlmodel import select

from learnloop.errors import DatabaseBusy, StorageError
from learnloop.log import tables
from learnloop.log.connections import WAIT_SECONDS
from learnloop.log.copies import keep_before_migration
from learnloop.log.database import Database
from learnloop.log.tables import SettingRow, VersionRow

# The newest revision in migrations/versions.
VERSION = 4
MIGRATIONS = Path(__file__).with_name("migrations")
IDENTITY = "identity"


def prepare(database: Database) -> None:
    """Leave the database at `VERSION`, or untouched. Other processes may be doing the same."""
    found = _version(database)
    if found == VERSION:
        return
    if found is None and database.location.path:
        _use_write_ahead_log(database)
    with _changing(database) as connection:
        found = _version(database)
        if found is None:
            tables.metadata.create_all(connection, checkfirst=False)
            with database.session() as session:
                session.add(VersionRow(version_num=str(VERSION)))
                session.add(SettingRow(name=IDENTITY, value=secrets.token_hex(4)))
        elif found < VERSION:
            # A write comes first, so that no copy is made of a database that cannot be changed.
            connection.execute(tables.versions.update().values(version_num=str(found)))
            keep_before_migration(database, found)
            migrate(connection)


def migrate(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, str(VERSION))


def _version(database: Database) -> int | None:
    with database.session() as session:
        if not inspect(session.connection()).has_table(tables.versions.name):
            return None
        found = session.exec(select(VersionRow.version_num)).all()
    shown = database.location.shown
    if len(found) != 1 or not found[0].isdecimal() or int(found[0]) < 1:
        raise StorageError(f"The database {shown} has a version mark that this release does not know.")
    if int(found[0]) > VERSION:
        raise StorageError(f"The database {shown} was made by a newer learnloop; upgrade to open it.")
    return int(found[0])


def _use_write_ahead_log(database: Database) -> None:
    """Readers then never wait for a writer. A host app's file keeps the mode that the app chose."""
    deadline = time.monotonic() + WAIT_SECONDS
    while not database.run("SELECT 1 FROM sqlite_master LIMIT 1"):
        try:
            database.run("PRAGMA journal_mode = WAL")
            return
        except DatabaseBusy:
            # SQLite does not wait for this one lock by itself.
            if time.monotonic() > deadline:
                raise
            time.sleep(0.01)


@contextmanager
def _changing(database: Database) -> Iterator[Connection]:
    """One transaction around a change of schema: both databases can undo those."""
    with database.connection() as connection:
        # SQLite alters a table by replacing it, which other tables' keys would forbid.
        if database.is_sqlite:
            database.run("PRAGMA foreign_keys = OFF")
        try:
            with database.writing():
                database.take_turn()
                yield connection
        finally:
            if database.is_sqlite:
                database.run("PRAGMA foreign_keys = ON")
