"""Which columns of a table hold what, and how a row of marked answers becomes a record."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import time
from functools import cached_property, lru_cache

from learnloop.errors import FileError
from learnloop.formats.logs.headings import CLASS, EXTRA, HEADINGS, likeliest_answers, unit_in
from learnloop.formats.logs.records import BadRow, Findings, LeftOut, ReadOptions, Record, TimeUnit
from learnloop.formats.tables import cells
from learnloop.formats.tables.dates import DateReader
from learnloop.formats.tables.number_style import NumberStyle
from learnloop.formats.tables.table import Header, Row, column_key
from learnloop.formats.tables.time_scales import SECONDS_IN
from learnloop.log.codec import MAX_EXTRA_COLUMNS, MAX_LABEL_CHARS, MAX_TEXT_CHARS
from learnloop.text import printable, quoted

_TIME_OF_DAY = re.compile(r"\d\d?:\d\d(?::\d\d)? ?(?:[ap]m)?", re.IGNORECASE)
_PART_CREDIT = re.compile(r"0?[.,]\d*[1-9]\d*|[1-9]\d?(?:[.,]\d+)? ?%")
# Room is left for the problem, the split and the credit, which may join a row's other columns.
MAX_KEPT = MAX_EXTRA_COLUMNS - 3


@dataclass(frozen=True, slots=True)
class TableContext:
    """What the layouts of one file share."""

    title: str
    options: ReadOptions
    findings: Findings
    dates: DateReader
    numbers: NumberStyle
    is_problem: Callable[[str], bool]


class Layout:
    """Turns the rows under one header into records. This class reads any table with plain headings.

    It needs `learner`, `correct`, and `skill` or `item`, and may be JSON objects. Several skills are joined
    by `~~`. `answer` is kept as what was typed. In any log, part of the credit counts as wrong, and is kept
    in the column `credit`.
    """

    title = "a table of marked answers"
    headings: Mapping[str, str] = HEADINGS
    default_learner = ""
    time_unit: TimeUnit | None = None
    """What its times count, where they are numbers."""

    @classmethod
    def positions(cls, header: Header, columns: Mapping[str, str]) -> dict[str, int]:
        """Where each field is. `columns` has the user's own headings."""
        found = cls.named_positions(header, columns)
        if "answer" not in columns:
            taken = {found[field] for field in columns if field in found}
            if free := [at for at in likeliest_answers(header) if at not in taken]:
                found["answer"] = free[0]
        return found

    @classmethod
    def named_positions(cls, header: Header, columns: Mapping[str, str]) -> dict[str, int]:
        found = {
            field: header.find(*filter(None, [columns[field]] if field in columns else names.split(", ")))
            for field, names in {**dict.fromkeys(columns, ""), **cls.headings}.items()
        }
        # A column of ids stays one when the user names it as the learner's.
        if (
            "learner" in columns
            and "learner_id" not in columns
            and found.get("learner_id") == found["learner"]
        ):
            columns = {**columns, "learner_id": columns["learner"]}
        taken = {found[field] for field in columns}
        return {
            field: position
            for field, position in found.items()
            if position is not None and (field in columns or position not in taken)
        }

    @classmethod
    def fits(cls, header: Header, found: Mapping[str, int]) -> bool:
        return "correct" in found and ("skill" in found or "item" in found)

    def __init__(self, header: Header, table: TableContext) -> None:
        self.header, self._table = header, table
        self.options, self.findings = table.options, table.findings
        self.columns = self.positions(header, table.options.columns)
        if self.columns.get("learner") in (None, self.columns.get("learner_id")):
            self.columns.pop("surname", None)
        self.choose_skills()
        self._clock = header.find("time", "time of day") if "at" in self.columns else None
        if self._clock in self.columns.values():
            self._clock = None
        is_settled = "learner_id" in self.columns or CLASS in table.options.columns
        self._class = None if is_settled else header.find("class", "class name", "classroom")
        self._classes: dict[str, str] = {}
        self._grade = header.find("grade", "grade level")
        self.per_second = 1 / SECONDS_IN[self._unit_of("seconds") or "seconds"]
        self.time_unit = self.options.time_unit or self._unit_of("at") or self.time_unit

    def _unit_of(self, field: str) -> TimeUnit | None:
        return unit_in(self.header.names[self.columns[field]]) if field in self.columns else None

    def choose_skills(self) -> None:
        if wanted := self.options.skill_model:
            position = self.header.find(wanted)
            if position is None:
                raise FileError(f"The file has no skill model or column called {quoted(wanted)}.")
            self.columns["skill"] = position

    def used(self) -> set[int | None]:
        """The columns that go into a record's own fields."""
        return {*self.columns.values(), self._clock}

    def kept_too(self) -> set[int]:
        """Columns that are read, but of which an event has no field."""
        fields = (
            ["order", "problem"] if self.columns.get("problem") != self.columns.get("item") else ["order"]
        )
        return {self.columns[field] for field in fields if field in self.columns}

    @cached_property
    def _extras(self) -> list[tuple[str, int]]:
        """The name and position of each column that is kept as it is."""
        if EXTRA in self.options.columns:
            return []
        left = self.used() - self.kept_too()
        extras, seen = [], Counter[str]()
        for at, heading in enumerate(self.header.names):
            if at not in left:
                name = printable(" ".join(heading.split()))[: MAX_LABEL_CHARS // 2] or f"column {at + 1}"
                seen[name] += 1
                extras.append((name if seen[name] == 1 else f"{name} ({seen[name]})", at))
        if any(self.header.names[at] for _, at in extras[MAX_KEPT:]):
            self.findings.remark(f"Columns from {quoted(extras[MAX_KEPT][0])} on are too many to be kept.")
        return extras[:MAX_KEPT]

    def record(self, row: Row) -> Record:
        """Raises `BadRow` or `LeftOut` for a row that gives no record."""
        told = {field: row.cells[position] for field, position in self.columns.items()}
        if self.header.sheet is not None:
            for text in told.values():
                if isinstance(text, cells.Unsaved):
                    raise BadRow(text.cause)
        record = Record(row.line, cells.name(told.get("learner", "")), self.header.sheet)
        if self._extras:
            record.extra = {name: _kept(text) for name, at in self._extras if (text := row.cells[at])}
        self.read_learner(record, told)
        if self._class is not None and record.learner and row.cells[self._class]:
            self._check_class(record.learner, self._class, row)
        self.read_result(record, told, row)
        self.read_times(record, told, row)
        if "order" in told:
            record.order = cells.whole_number(told["order"], "order")
        if "assisted" in told:
            record.assisted = record.assisted or bool(cells.truth(told["assisted"], "value for assisted"))
        if "split" in told:
            record.split = told["split"].lower()
        if self._grade is not None and self._grade not in self.columns.values():
            record.grade = row.cells[self._grade]
        return record

    def read_learner(self, record: Record, told: dict[str, str]) -> None:
        if not cells.is_missing(id := told.get("learner_id", "")):
            record.learner = record.learner or cells.name(id)
            if not self.header.keys[self.columns["learner_id"]].startswith("email"):
                record.learner_id = cells.name(id)
            # Letter case tells no two mailboxes apart, so an address alone is matched as a name is.
            elif record.learner != cells.name(id):
                record.learner_id = cells.name(id).lower()
        if (surname := told.get("surname")) and surname not in record.learner.split(" ", 1)[1:]:
            record.learner = cells.name(f"{record.learner} {surname}")
        if record.learner and told.get(CLASS):
            record.learner = cells.name(f"{record.learner} ({told[CLASS]})")

    def _check_class(self, learner: str, at: int, row: Row) -> None:
        """One name in two classes may be two children, or one who moved, and only the user knows which."""
        key = column_key(row.cells[at])
        if self._classes.setdefault(learner.casefold(), key) != key:
            heading = quoted(self.header.written[at])
            raise FileError(
                f"{quoted(learner)} has another {heading} on line {row.line}. If they are two children, "
                f"--map class={heading} puts the class after each name; if one, give --map class=."
            )

    def read_result(self, record: Record, told: dict[str, str], row: Row) -> None:
        record.answer = record.answer or _kept(told.get("answer", ""))
        record.correct = self.mark(told["correct"])
        if record.correct is None:
            raise LeftOut("The answer was not marked right or wrong")
        if not record.correct and _PART_CREDIT.fullmatch(told["correct"]):
            record.extra = {**(record.extra or {}), "credit": told["correct"]}
            self.findings.remark("Part of the credit counts as wrong.")
        item = told.get("item", "")
        record.item = None if cells.is_missing(item) else cells.name(item)
        record.skills = skills_in(told.get("skill", item))
        if not record.skills:
            raise LeftOut("The row names no skill")

    def mark(self, text: str) -> bool | None:
        # pyBKT writes -1 where no answer was given.
        if text in ("-1", "-1.0"):
            return None
        return False if len(text) < 30 and _PART_CREDIT.fullmatch(text) else cells.truth(text)

    def read_times(self, record: Record, told: dict[str, str], row: Row) -> None:
        if written := told.get("at"):
            clock = "" if self._clock is None else row.cells[self._clock]
            if clock and ":" not in written and _TIME_OF_DAY.fullmatch(clock):
                written = f"{written} {clock}"
            elif clock:
                record.extra = {**(record.extra or {}), "time": _kept(clock)}
            at = record.at = self._table.dates.read(written, row.line, self.time_unit)
            record.date_only = bool(at and at.tzinfo is None and self.has_no_hour(written, at.time()))
        if written := told.get("seconds"):
            record.seconds = self.seconds(written, row.line)

    def has_no_hour(self, written: str, hour: time) -> bool:
        return ":" not in written and hour == time()

    def seconds(self, text: str, line: int) -> float | None:
        # Nobody times to a thousandth of a millisecond, so there 1.500 is fifteen hundred.
        mark = self._table.numbers.mark_of_seconds(text, line) if self.per_second <= 1 else None
        return cells.seconds(text, self.per_second, mark)


def _kept(text: str) -> str:
    """A cell that is only kept may be cut short, rather than cost its row."""
    return f"{text[:MAX_TEXT_CHARS]}"


@lru_cache(maxsize=4096)
def skills_in(text: str) -> tuple[str, ...]:
    """The skills that a cell joins with `~~`: sorted, without repeats."""
    names = (name.strip() for name in text.split("~~"))
    return tuple(sorted({cells.name(name) for name in names if not cells.is_missing(name)}))
