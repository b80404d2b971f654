"""The columns and dtypes of each DataFrame, which hold whether or not it has rows."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Any

import pandas as pd

from learnloop.diagnosis.belief import MisconceptionStatus
from learnloop.diagnosis.causes import Kind
from learnloop.state.progress import SkillStatus
from learnloop.state.values import Basis

Columns = Mapping[str, Any]

TEXT, TIME, DAY = "str", "datetime64[us, UTC]", "datetime64[us]"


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


def frame(columns: Columns, rows: Iterable[Mapping[str, Any]]) -> pd.DataFrame:
    """A row may hold more than the columns."""
    cells: dict[str, list[Any]] = {name: [] for name in columns}
    for row in rows:
        for name, column in cells.items():
            value = row[name]
            column.append(value.value if isinstance(value, StrEnum) else value)
    return pd.DataFrame({name: pd.Series(cells.pop(name), dtype=dtype) for name, dtype in columns.items()})
