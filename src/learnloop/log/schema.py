"""Making the tables, and bringing an older database up to date. Alembic loads only for the latter."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, insert, select

from learnloop.errors import StorageError
from learnloop.log import tables
from learnloop.log.copies import keep_before_migration
from learnloop.log.database import WAIT_SECONDS, Database
from learnloop.log.statement import Statement

# The newest revision in migrations/versions.
VERSION = 1
MIGRATIONS = Path(__file__).with_name("migrations")
IDENTITY = "identity"

_VERSION = Statement(select(tables.versions))
_HAS_VERSION = {
    True: f"SELECT 1 FROM sqlite_master WHERE name = '{tables.versions.name}'",
    False: f"SELECT 1 FROM pg_tables WHERE tablename = '{tables.versions.name}' "
    "AND schemaname = ANY(current_schemas(false))",
}


def prepare(database: Database) -> None:
    """Leave the database at `VERSION`, or untouched. Other processes may be doing the same."""
    found = _version(database)
    if found == VERSION:
        return
    if found is None and database.location.path:
        _use_write_ahead_log(database)
    with _changing(database) as connection:
        found = _version(database, connection)
        if found is None:
            tables.metadata.create_all(connection, checkfirst=False)
            connection.execute(insert(tables.versions), {"version_num": str(VERSION)})
            connection.execute(insert(tables.settings), {"name": IDENTITY, "value": secrets.token_hex(4)})
        elif found < VERSION:
            keep_before_migration(database, connection, found)
            migrate(connection)


def migrate(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, str(VERSION))


def _version(database: Database, connection: Connection | None = None) -> int | None:
    def ask(sql: str) -> list[str]:
        return [str(row[0]) for row in (connection.exec_driver_sql(sql) if connection else database.run(sql))]

    if not ask(_HAS_VERSION[database.is_sqlite]):
        return None
    found = ask(_VERSION.sql(database.engine.dialect))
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
        except StorageError as error:
            # SQLite does not wait for this one lock by itself.
            if "is locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


@contextmanager
def _changing(database: Database) -> Iterator[Connection]:
    """One transaction around a change of schema: both databases can undo those."""
    with database.explained(), database.engine.connect() as connection:
        driver = connection.connection.dbapi_connection
        assert driver is not None
        try:
            connection.exec_driver_sql("BEGIN IMMEDIATE" if database.is_sqlite else "BEGIN")
            if not database.is_sqlite:
                connection.exec_driver_sql("SELECT pg_advisory_xact_lock(hashtext('learnloop'))")
            yield connection
            driver.commit()
        except BaseException:
            if not connection.invalidated:
                driver.rollback()
            raise
