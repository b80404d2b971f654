"""Connections and transactions on SQLite or PostgreSQL, with each failure put in a plain sentence."""

import os
import threading
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import Any
from weakref import WeakSet

import sqlalchemy
from sqlalchemy.exc import SQLAlchemyError

from learnloop.errors import MissingExtra, StorageError
from learnloop.log.failures import cannot_connect, explain
from learnloop.log.location import Location
from learnloop.log.rows import Row
from learnloop.log.statement import Statement

# Long enough for any other writer but a very large import, short enough that nobody thinks it hung.
WAIT_SECONDS = 10
_SQLITE_SETUP = (
    "PRAGMA synchronous = FULL",
    "PRAGMA foreign_keys = ON",
    "PRAGMA secure_delete = ON",
    # In KiB, and only taken when used. It holds the indexes that a large import keeps returning to.
    "PRAGMA cache_size = -32768",
    # Gives back the space of the journal after a large import.
    "PRAGMA journal_size_limit = 8388608",
)
_POSTGRES_SETUP = (
    f"SET lock_timeout = '{WAIT_SECONDS}s'",
    # A plan that was cached while a table was small would go on scanning it all through a large import.
    "SET enable_seqscan = off",
    # The scans that remain now look dear enough to compile, which takes far longer than they do.
    "SET jit = off",
)
# A silent network is noticed within about half a minute.
_POSTGRES_DEFAULTS = {
    "connect_timeout": WAIT_SECONDS,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 30_000,
    "client_encoding": "utf8",
}


class _Held(threading.local):
    connection: Any = None
    """The driver's connection, while this thread is in a transaction."""


class Database:
    """Runs statements. Safe across threads: each call borrows a connection from the pool."""

    def __init__(self, location: Location) -> None:
        self.location = location
        self.is_sqlite = location.is_sqlite
        self.engine = _create_engine(location)
        self._dialect = self.engine.dialect
        self._failures = (self._dialect.loaded_dbapi.Error, SQLAlchemyError)
        self._held = _Held()
        self._writer = threading.Lock()
        self._closed = False
        if not location.in_memory:
            _OPEN.add(self)

    def run(self, statement: Statement | str, **values: object) -> list[Row]:
        """The rows that a statement gives. Outside a transaction it must only read."""
        sql, parameters = (
            (statement, ()) if isinstance(statement, str) else statement.bound(self._dialect, values)
        )
        if self._held.connection is not None:
            return _rows(self._held.connection.execute(sql, parameters))
        with self._started(sql, parameters) as (_, cursor):
            return _rows(cursor)

    def run_many(self, statement: Statement, rows: Iterable[Row]) -> None:
        """Insert whole rows, within a transaction."""
        self._held.connection.cursor().executemany(statement.sql(self._dialect), rows)

    def writing(self) -> AbstractContextManager[None]:
        """A transaction that is durable once the block ends, and undone by any exception."""
        if self._held.connection is not None:
            return nullcontext()
        return self._sqlite_writing() if self.is_sqlite else self._transaction("BEGIN")

    def reading(self) -> AbstractContextManager[None]:
        """A transaction that sees the database as of one moment, and holds up no writer."""
        if self._held.connection is not None:
            return nullcontext()
        return self._transaction("BEGIN" if self.is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ")

    def take_turn(self) -> None:
        """Within a transaction, wait for other jobs that span learners. SQLite has one writer anyway."""
        if not self.is_sqlite:
            self.run("SELECT pg_advisory_xact_lock(hashtext('learnloop'))")

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except self._failures as error:
            raise explain(error, self.location) from None

    def release(self) -> None:
        """Close idle connections; new ones open on demand."""
        self.engine.dispose()

    def close(self) -> None:
        self._closed = True
        self.release()

    @contextmanager
    def _sqlite_writing(self) -> Iterator[None]:
        # Threads queue here, since SQLite makes a waiting writer sleep and poll.
        if not self._writer.acquire(timeout=WAIT_SECONDS):
            raise StorageError(f"The database {self.location.shown} is locked by another thread; try again.")
        try:
            with self._transaction("BEGIN IMMEDIATE"):
                yield
        finally:
            self._writer.release()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        with self._started(begin, ()) as (connection, _):
            self._held.connection = connection
            try:
                yield
                connection.commit()
            finally:
                self._held.connection = None

    @contextmanager
    def _started(self, sql: str, parameters: Row) -> Iterator[tuple[Any, Any]]:
        """A connection on which a first statement has run, and that statement's cursor."""
        if self._closed:
            raise StorageError("This Engine has been closed; open a new one.")
        borrowed: Any = None
        try:
            borrowed = self.engine.raw_connection()
            try:
                cursor = borrowed.dbapi_connection.execute(sql, parameters)
            except self._failures:
                # A connection may have died while idle. Nothing has been written, so try a fresh one.
                if not self._drop_if_lost(borrowed):
                    raise
                borrowed = self.engine.raw_connection()
                cursor = borrowed.dbapi_connection.execute(sql, parameters)
            yield borrowed.dbapi_connection, cursor
        except BaseException as error:
            if borrowed is not None and borrowed.is_valid and not self._drop_if_lost(borrowed):
                with suppress(*self._failures):
                    borrowed.dbapi_connection.rollback()
            if isinstance(error, self._failures):
                raise explain(error, self.location) from None
            raise
        finally:
            if borrowed is not None:
                borrowed.close()

    def _drop_if_lost(self, borrowed: Any) -> bool:
        if self.is_sqlite or not borrowed.dbapi_connection.closed:
            return False
        borrowed.invalidate()
        # The idle ones went the same way.
        self.release()
        return True


_OPEN: WeakSet[Database] = WeakSet()


def _release_all() -> None:
    """A forked child would share a connection's socket or, in SQLite, believe that it has its locks."""
    for database in list(_OPEN):
        database.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_release_all)


def _rows(cursor: Any) -> list[Row]:
    rows: list[Row] = cursor.fetchall() if cursor.description else []
    return rows


def _create_engine(location: Location) -> sqlalchemy.Engine:
    options: dict[str, Any] = {"pool_timeout": WAIT_SECONDS, "max_overflow": 15}
    defaults: dict[str, Any]
    if location.is_sqlite:
        defaults = {"timeout": WAIT_SECONDS, "check_same_thread": False}
        if location.in_memory:
            options |= {"pool_size": 1, "max_overflow": 0}
    else:
        defaults = _POSTGRES_DEFAULTS
        options["paramstyle"] = "format"
    try:
        engine = sqlalchemy.create_engine(
            location.url,
            connect_args={name: value for name, value in defaults.items() if name not in location.url.query},
            # Transactions are opened by hand, since SQLite's must take the write lock at the start.
            isolation_level="AUTOCOMMIT",
            poolclass=sqlalchemy.QueuePool,
            pool_reset_on_return=None,
            pool_use_lifo=True,
            **options,
        )
    except ImportError:
        raise MissingExtra("PostgreSQL", "postgres") from None
    except (SQLAlchemyError, ValueError):
        raise StorageError(
            f"The URL of the database {location.shown} has a part that cannot be used."
        ) from None

    @sqlalchemy.event.listens_for(engine, "do_connect")
    def connect(dialect: Any, _: object, arguments: list[Any], keywords: dict[str, Any]) -> Any:
        try:
            connection = dialect.connect(*arguments, **keywords)
        except dialect.loaded_dbapi.Error as error:
            raise (explain if location.is_sqlite else cannot_connect)(error, location) from None
        try:
            for setting in _SQLITE_SETUP if location.is_sqlite else _POSTGRES_SETUP:
                connection.execute(setting)
            connection.commit()
        except BaseException:
            connection.close()
            raise
        return connection

    return engine
