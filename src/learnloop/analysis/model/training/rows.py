"""From an analyst's DataFrame to checked, ordered and integer-coded columns."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from datetime import date
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from learnloop.clock import SESSION_GAP_SECONDS
from learnloop.errors import InvalidInput
from learnloop.formats.grades import GRADES
from learnloop.state.proficiency.parameters import JOINER
from learnloop.state.proficiency.terms import DAY
from learnloop.text import listed, quoted

Floats = NDArray[np.float64]
Codes = NDArray[np.intp]
Flags = NDArray[np.bool_]
Texts = NDArray[np.object_]

REQUIRED = ("learner", "skill", "correct")
OPTIONAL = ("item", "at", "seconds", "problem", "answer", "assisted", "grade")
_FIRST_POSIX_DAY = date(1970, 1, 1).toordinal()
_RESULTS = {"1": 1.0, "1.0": 1.0, "true": 1.0, "0": 0.0, "0.0": 0.0, "false": 0.0}


@dataclass(frozen=True)
class Rows:
    """Attempts. Names are coded as positions in the `_names` lists.

    All but a `RowReader`'s have each learner's rows together and in order.
    """

    source: Codes
    """Each row's position in the DataFrame."""
    learner: Codes
    skills: Codes
    item: Codes
    """0 where the row names no item."""
    correct: Floats
    at: Floats
    seconds: Floats
    problem: Texts
    """Empty unless the curriculum has marked the row."""
    answer: Texts
    assisted: Flags
    grade: Floats
    skills_names: list[str]
    item_names: list[str]

    def __len__(self) -> int:
        return len(self.correct)

    def only(self, wanted: Flags | Codes | slice) -> "Rows":
        return replace(self, **{name: column[wanted] for name, column in self.columns().items()})

    def columns(self) -> dict[str, Any]:
        own = ((each.name, getattr(self, each.name)) for each in fields(self))
        return {name: column for name, column in own if isinstance(column, np.ndarray)}

    def in_order(self, grades: Floats) -> "Rows":
        """From rows as they were read, and the school grade of each learner."""
        # A row without a time stays behind the row that it followed.
        known = pd.Series(self.at).groupby(self.learner).ffill().fillna(-np.inf).to_numpy()
        return replace(self, grade=grades[self.learner]).only(np.lexsort((known, self.learner)))

    def first_and_last_time(self) -> set[float]:
        times = self.at[~np.isnan(self.at)]
        return {float(times.min()), float(times.max())} if len(times) else set()

    @cached_property
    def clock(self) -> Floats:
        """The learner's time, which stands still over rows that have none."""
        latest = pd.Series(self.at).groupby(self.learner).ffill()
        return np.asarray(latest.groupby(self.learner).bfill().fillna(0), dtype=float)

    @cached_property
    def day(self) -> Codes:
        """The day in UTC on which each row's sitting began: as in `Stint`, midnight does not split one."""
        rested = np.diff(self.clock, prepend=0) >= SESSION_GAP_SECONDS
        begins = rested | (np.diff(self.learner, prepend=-1) != 0)
        return np.asarray(self.clock[begins][begins.cumsum() - 1] // DAY + _FIRST_POSIX_DAY, dtype=np.intp)

    @cached_property
    def by_skill(self) -> "BySkill":
        parts = [names.split(JOINER) for names in self.skills_names]
        codes, names = pd.factorize(np.array([name for part in parts for name in part], dtype=object))
        sizes = np.array([len(part) for part in parts])
        counts = sizes[self.skills]
        row = np.repeat(np.arange(len(self)), counts)
        within = np.arange(len(row)) - (counts.cumsum() - counts)[row]
        return BySkill(row, codes[(sizes.cumsum() - sizes)[self.skills][row] + within], counts, list(names))


@dataclass(frozen=True)
class BySkill:
    """One entry for each skill of each row."""

    row: Codes
    skill: Codes
    counts: Codes
    names: list[str]

    def mean(self, values: Floats) -> Floats:
        """For each row, the mean over its skills."""
        return values if len(self.row) == len(self.counts) else np.bincount(self.row, values) / self.counts


def check_table(attempts: pd.DataFrame) -> None:
    if not isinstance(attempts, pd.DataFrame):
        raise InvalidInput(f"The attempts must be a pandas DataFrame, not {type(attempts).__name__}.")
    worked = "learner" in attempts and "problem" in attempts and "answer" in attempts
    if not worked and (missing := [name for name in REQUIRED if name not in attempts]):
        raise InvalidInput(
            f"The attempts need the columns {listed(REQUIRED)}, and lack {listed(missing)}. "
            "A curriculum's problem and answer can stand for skill and correct."
        )
    for name in (*REQUIRED, *OPTIONAL, "split"):
        if list(attempts.columns).count(name) > 1:
            raise InvalidInput(f"The attempts have more than one column named {name}.")
    if attempts.empty:
        raise InvalidInput("There are no attempts.")


def marked_test(attempts: pd.DataFrame) -> Flags:
    """The rows whose `split` is `test`, in the DataFrame's order."""
    check_table(attempts)
    if "split" not in attempts:
        return np.zeros(len(attempts), dtype=bool)
    codes, names = coded(attempts["split"])
    return np.array([name.strip().lower() == "test" for name in names])[codes]


def read_rows(attempts: pd.DataFrame) -> Rows:
    rows, grades = RowReader().read(attempts), SchoolGrades()
    grades.add(rows)
    return rows.in_order(grades.by_learner(rows.learner.max() + 1))


def joined(parts: Sequence[Rows], names: Rows) -> Rows:
    columns = [part.columns() for part in parts]
    whole: dict[str, Any] = {name: np.concatenate([each[name] for each in columns]) for name in columns[0]}
    return replace(names, **whole)


class RowReader:
    """Reads a log table by table, leaving the rows as they stand. A name has the same code in all."""

    def __init__(self) -> None:
        self._codes: dict[str, dict[str, int]] = {name: {"": 0} for name in ("learner", "skill", "item")}

    def read(self, attempts: pd.DataFrame) -> Rows:
        check_table(attempts)
        attempts = attempts.assign(**{name: np.nan for name in OPTIONAL if name not in attempts})
        learner, skills, item = (self._coded(attempts, name) for name in self._codes)
        refuse_any(learner == 0, attempts["learner"], "a name or number")
        refuse_any(skills == 0, attempts["skill"], "a name or number")
        correct = _results(attempts["correct"])
        refuse_any(np.isnan(correct), attempts["correct"], "0 or 1")
        at, seconds = _times(attempts["at"]), _seconds(attempts["seconds"])
        work = (_texts(attempts["problem"]), _texts(attempts["answer"]), _results(attempts["assisted"]) == 1)
        grade = pd.to_numeric(attempts["grade"], errors="coerce").to_numpy(dtype=float, na_value=np.nan)
        columns = (learner, skills, item, correct, at, seconds, *work, grade)
        return Rows(np.arange(len(attempts)), *columns, list(self._codes["skill"]), list(self._codes["item"]))

    def _coded(self, attempts: pd.DataFrame, name: str) -> Codes:
        codes, names = coded(attempts[name], several=name == "skill")
        known = self._codes[name]
        return np.array([known.setdefault(each, len(known)) for each in names], dtype=np.intp)[codes]


class SchoolGrades:
    """Other logs have a score under this name, so it counts only if each learner has one school grade."""

    def __init__(self) -> None:
        self._found: dict[int, float] = {}
        self._counts = True

    def add(self, rows: Rows) -> None:
        given = pd.DataFrame({"learner": rows.learner, "grade": rows.grade}).dropna().drop_duplicates()
        self._counts = self._counts and all(
            grade in GRADES and self._found.setdefault(learner, grade) == grade
            for learner, grade in given.itertuples(index=False)
        )

    def by_learner(self, learners: int) -> Floats:
        grades = np.full(learners, np.nan)
        if self._counts:
            grades[list(self._found)] = list(self._found.values())
        return grades


def _results(column: "pd.Series[Any]") -> Floats:
    codes, texts = coded(column)
    return np.array([_RESULTS.get(text.strip().lower(), np.nan) for text in texts])[codes]


def _texts(column: "pd.Series[Any]") -> Texts:
    codes, texts = coded(column)
    return np.array(texts, dtype=object)[codes]


def coded(column: "pd.Series[Any]", *, several: bool = False) -> tuple[Codes, list[str]]:
    """Codes into a list of names, whose first name is the empty one."""
    try:
        codes, values = pd.factorize(column)
    except TypeError:
        codes, values = pd.factorize(column.map(_joined, na_action="ignore"))
    names = ["", *(_joined(value) for value in values.tolist())]
    if several:
        names = [JOINER.join(sorted({part.strip() for part in name.split(JOINER)} - {""})) for name in names]
    merged, distinct = pd.factorize(np.array(names, dtype=object))
    return merged[codes + 1], list(distinct)


def _joined(value: Any) -> str:
    """A cell as the name that `Learner.observe` would take it for."""
    if isinstance(value, str):
        return value if value.strip() else ""
    if isinstance(value, list | tuple | set | frozenset | np.ndarray):
        return JOINER.join(map(_joined, value))
    # A column of numbers with an empty cell comes from pandas as floats.
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def refuse_any(bad: Flags, column: "pd.Series[Any]", wanted: str) -> None:
    if bad.any():
        first = int(bad.argmax())
        value = column.iloc[first]
        found = "is empty" if _blank(column.iloc[[first]])[0] else f"is {quoted(value)}"
        raise InvalidInput(
            f"In row {quoted(column.index[first])}, {column.name} {found}; it must be {wanted}."
        )


def _blank(column: "pd.Series[Any]") -> Flags:
    return np.asarray(column.isna() | (column.astype(str).str.strip() == ""), dtype=bool)


def _refuse_unread(values: Floats, column: "pd.Series[Any]", wanted: str) -> None:
    unread = np.isnan(values) & column.notna().to_numpy()
    refuse_any(~_blank(column[unread]), column[unread], wanted)


def _times(column: "pd.Series[Any]") -> Floats:
    """POSIX seconds, NaN where empty. A time with no zone is taken as UTC, as only gaps matter."""
    at = np.full(len(column), np.nan)
    if not pd.api.types.is_numeric_dtype(column):
        times = pd.to_datetime(column, utc=True, format="ISO8601", errors="coerce", cache=False)
        at = (times - pd.Timestamp(0, tz="UTC")).dt.total_seconds().to_numpy()
    _refuse_unread(at, column, "a datetime, or text like 2026-03-14T16:30:00Z")
    return at


def _seconds(column: "pd.Series[Any]") -> Floats:
    if pd.api.types.is_timedelta64_dtype(column):
        column = column.dt.total_seconds()
    seconds = pd.to_numeric(column, errors="coerce").to_numpy(dtype=float, na_value=np.nan)
    _refuse_unread(seconds, column, "a number")
    # Real logs hold negative times where a clock was reset: these say nothing.
    return np.where(np.isfinite(seconds) & (seconds >= 0), seconds, np.nan)
