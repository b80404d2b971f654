"""The columns and dtypes of each DataFrame, which hold whether or not it has rows.

Each table has the same columns and dtypes when it is empty. Times are UTC, statuses are categoricals, and
several skills or causes in one cell are joined by `~~`.
"""

import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Any

import pandas as pd

from learnloop.diagnosis.causes import Kind
from learnloop.diagnosis.mistakes import MisconceptionStatus
from learnloop.errors import InvalidInput
from learnloop.state.beliefs import SkillStatus
from learnloop.state.values import Basis
from learnloop.text import listed, quoted

Columns = Mapping[str, Any]

# Whatever this pandas uses for text. Before version 3, asking for "str" turns a missing value into "None".
TEXT = pd.Series([""]).dtype
TIME, DAY = "datetime64[us, UTC]", "datetime64[us]"
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]+)?")


def _one_of(choices: type[StrEnum]) -> pd.CategoricalDtype:
    return pd.CategoricalDtype([choice.value for choice in choices])


ATTEMPTS: Columns = {
    "learner": TEXT,
    "id": TEXT,
    "at": TIME,
    "skill": TEXT,
    "item": TEXT,
    "problem": TEXT,
    "answer": TEXT,
    "correct": "bool",
    "seconds": "float64",
    "assisted": "bool",
    "purpose": TEXT,
    "lesson": TEXT,
    "source": TEXT,
    "grade": "Int64",
}
EXPLAINED_ATTEMPTS: Columns = {**ATTEMPTS, "p_correct": "float64", "kind": _one_of(Kind), "cause": TEXT}

_ESTIMATE: Columns = {
    "status": _one_of(SkillStatus),
    "p_correct": "float64",
    "p_low": "float64",
    "p_high": "float64",
    "attempts": "int64",
    "correct": "int64",
}
SKILLS: Columns = {
    "learner": TEXT,
    "skill": TEXT,
    "name": TEXT,
    "topic": TEXT,
    "grade": "Int64",
    **_ESTIMATE,
    "hinted": "int64",
    "skips": "int64",
    "basis": _one_of(Basis),
    "paused": "bool",
    "last_practiced": TIME,
    "mastered_at": TIME,
    "due": TIME,
}
SKILL_HISTORY: Columns = {"learner": TEXT, "day": DAY, "skill": TEXT, "name": TEXT, **_ESTIMATE}

MISCONCEPTIONS: Columns = {
    "learner": TEXT,
    "misconception": TEXT,
    "name": TEXT,
    "concept": TEXT,
    "status": _one_of(MisconceptionStatus),
    "probability": "float64",
    "uses": "int64",
    "chances": "int64",
    "skill": TEXT,
    "problem": TEXT,
    "answer": TEXT,
    "last_seen": TIME,
    "due": TIME,
}
MISCONCEPTION_HISTORY: Columns = {
    "learner": TEXT,
    "misconception": TEXT,
    "name": TEXT,
    "at": TIME,
    "status": _one_of(MisconceptionStatus),
}
LESSONS: Columns = {
    "learner": TEXT,
    "id": TEXT,
    "at": TIME,
    "about": TEXT,
    "name": TEXT,
    "misconception": "bool",
    "kind": TEXT,
    "probability": "float64",
    "before": "float64",
    "questions": "int64",
    "outcome": "float64",
    "later": "float64",
}


def require(table: pd.DataFrame, names: Sequence[str], maker: str, what: str = "plot") -> None:
    if not isinstance(table, pd.DataFrame):
        raise InvalidInput(f"This {what} takes the DataFrame from {maker}, not {quoted(table)}.")
    if missing := [quoted(name) for name in names if name not in table.columns]:
        raise InvalidInput(f"The table lacks {listed(missing)}; this {what} takes the one from {maker}.")


class ExtraColumns:
    """The other columns of imported files, gathered row by row."""

    def __init__(self) -> None:
        self._cells: dict[str, list[str | None]] = {}
        self._rows = 0

    def add(self, extra: Mapping[str, str] | None) -> None:
        for name, text in extra.items() if extra else ():
            column = self._cells.setdefault(name, [])
            column += [None] * (self._rows - len(column))
            # Most such columns hold a few values, over and over.
            column.append(sys.intern(text))
        self._rows += 1

    def after(self, table: pd.DataFrame) -> pd.DataFrame:
        """The table with these columns added. One with the name of a column of ours gets `extra_` first."""
        added: dict[str, pd.Series] = {}
        for name in list(self._cells):
            cells = self._cells.pop(name)
            column = pd.Series(cells + [None] * (self._rows - len(cells)), dtype=TEXT)
            # An observation has no field for the problem that it was about.
            if name == "problem" and name in table:
                table[name] = table[name].fillna(column)
                continue
            while name in table or name in added or name in EXPLAINED_ATTEMPTS.keys() - {"problem"}:
                name = f"extra_{name}"
            added[name] = column if name in ("problem", "split") else _typed(column)
        return pd.concat([table, pd.DataFrame(added)], axis="columns") if added else table


def _typed(column: pd.Series) -> pd.Series:
    """Numbers, if every cell is one that loses nothing by it; 007 and 4B stay text."""
    values = column.dropna().unique()
    if not all(map(_NUMBER.fullmatch, values)):
        return column
    return column.astype("float64") if any("." in each for each in values) else column.astype("Int64")


def frame(columns: Columns, rows: Iterable[Mapping[str, Any]]) -> pd.DataFrame:
    """A row may hold more than the columns. Whatever it has under "extra" makes further columns."""
    cells: dict[str, list[Any]] = {name: [] for name in columns}
    extra = ExtraColumns()
    for row in rows:
        extra.add(row.get("extra"))
        for name, column in cells.items():
            value = row[name]
            column.append(value.value if isinstance(value, StrEnum) else value)
    own = {name: pd.Series(cells.pop(name), dtype=dtype) for name, dtype in columns.items()}
    return extra.after(pd.DataFrame(own))
