"""SQLAlchemy statements, compiled once and then run straight on the driver.

Going through SQLAlchemy for each call costs several times what SQLite takes to answer it.
"""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import ClauseElement, ColumnElement, Dialect, Table, bindparam
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement


class Statement:
    """`suffix` is for ON CONFLICT, which both databases spell alike but SQLAlchemy builds apart."""

    def __init__(self, clause: ClauseElement, suffix: str = "") -> None:
        self._clause = clause
        self._suffix = suffix
        self._compiled: dict[str, tuple[str, list[str], dict[str, Any]]] = {}

    def sql(self, dialect: Dialect) -> str:
        return self._compile(dialect)[0]

    def bound(self, dialect: Dialect, values: Mapping[str, object]) -> tuple[str, tuple[Any, ...]]:
        sql, names, constants = self._compiled.get(dialect.name) or self._compile(dialect)
        return sql, tuple([values[name] if name in values else constants[name] for name in names])

    def _compile(self, dialect: Dialect) -> tuple[str, list[str], dict[str, Any]]:
        if dialect.name not in self._compiled:
            compiled = self._clause.compile(dialect=dialect)
            assert isinstance(compiled, SQLCompiler)
            constants = {name: bind.value for bind, name in compiled.bind_names.items() if not bind.required}
            sql = f"{compiled} {self._suffix}"
            self._compiled[dialect.name] = (sql, list(compiled.positiontup or ()), constants)
        return self._compiled[dialect.name]


def matching(table: Table, *columns: str) -> list[ColumnElement[bool]]:
    """Each of these columns equals the parameter of the same name."""
    return [table.c[name] == bindparam(name) for name in columns]


class Among(FunctionElement[Any]):
    """Among(column, parameter): the column's value is in a JSON list, of whatever length."""

    inherit_cache = True


@compiles(Among)
def _among(element: Among, compiler: SQLCompiler, **options: Any) -> str:
    column, values = (compiler.process(clause, **options) for clause in element.clauses)
    if compiler.dialect.name == "sqlite":
        return f"{column} IN (SELECT value FROM json_each({values}))"
    return f"{column} = ANY(ARRAY(SELECT json_array_elements_text(CAST({values} AS json))))"
