"""DataShop's student-step and transaction exports, and the KDD Cup files. Only first attempts count."""

import re
import sys
from collections.abc import Mapping
from datetime import tzinfo

from learnloop import clock
from learnloop.errors import FileError, InvalidInput
from learnloop.formats.logs.layouts import Layout, TableContext
from learnloop.formats.logs.records import BadRow, LeftOut, Record
from learnloop.formats.tables import cells
from learnloop.formats.tables.table import Header, Row, column_key
from learnloop.text import listed, quoted

_SKILL_MODEL = re.compile(r"kc[\s_]*\((.*)\)", re.IGNORECASE)
_SHARED = {
    "learner": "anon student id",
    "learner_id": "anon student id",
    "answer": "input",
    "item": "step name",
    "problem": "problem name",
    "split": "split",
}
# What tutors write besides CORRECT, INCORRECT and HINT. Asking for a hint first counts as wrong.
# JIT is the Cognitive Tutor's "just in time" message about a known error.
_OUTCOMES = {"ok": True, **dict.fromkeys(("error", "bug", "jit", "initial_hint", "hint_level_change"), False)}
# What tells one step or transaction from another, whichever sample it was exported in.
_IDENTITY = (
    *("transaction id", "anon student id", "problem hierarchy", "problem name", "problem view", "step name"),
    *("attempt at step", "time", "first transaction time"),
)


class _DataShop(Layout):
    @classmethod
    def fits(cls, header: Header, found: Mapping[str, int]) -> bool:
        return "correct" in found and ("anon student id" in header or "step name" in header)

    def __init__(self, header: Header, table: TableContext) -> None:
        super().__init__(header, table)
        self._sample = header.find("sample name", "sample")
        self._transaction = header.find("transaction id")
        self._identity = [at for name in _IDENTITY if (at := header.find(name)) is not None]
        self._first_seen: dict[int, str | int] = {}

    def used(self) -> set[int | None]:
        return super().used() | set(self._skill_columns)

    def kept_too(self) -> set[int]:
        return set()

    def _is_repeat(self, row: Row) -> bool:
        """An export of several samples has a row once for each sample that it is in."""
        where: str | int
        if self._transaction is not None and row.cells[self._transaction]:
            where = row.line
        elif self._sample is not None:
            where = sys.intern(str(row.cells[self._sample]))
        else:
            return False
        # Only a hash is kept of each row, to save memory.
        return (
            self._first_seen.setdefault(hash(tuple(row.cells[at] for at in self._identity)), where) != where
        )

    def choose_skills(self) -> None:
        self._skill_columns: list[int] = []
        if "skill" in self.columns:
            return
        models: dict[str, list[int]] = {}
        for position, heading in enumerate(self.header.names):
            if found := _SKILL_MODEL.fullmatch(cells.name(heading)):
                models.setdefault(found[1].strip(), []).append(position)
        if not models:
            self.findings.remark("The file has no skill model, so each step is a skill of its own.")
            return
        wanted, self.findings.skill_models = self.options.skill_model, list(models)
        keys = {column_key(spelling): name for name in models for spelling in (f"KC {name}", name)}
        chosen = keys.get(column_key(wanted or "default"))
        if wanted and not chosen:
            known = listed([quoted(name) for name in models])
            raise FileError(f"The file has no skill model called {quoted(wanted)}; it has {known}.")
        chosen = chosen or next(iter(models))
        self._skill_columns = models.pop(chosen)
        self.columns["skill"] = self._skill_columns[0]
        if models and not wanted:
            others = listed([quoted(name) for name in models], "or")
            self.findings.remark(f"Skills are from the model {quoted(chosen)}; --skill-model picks {others}.")

    def read_result(self, record: Record, told: dict[str, str], row: Row) -> None:
        if self._is_repeat(row):
            raise LeftOut("It repeats a row of another sample")
        # A step's name, such as R2C1, is used again in other problems.
        told["item"] = ": ".join(filter(None, (told.get("problem"), told.get("item"))))
        if len(self._skill_columns) > 1:
            told["skill"] = "~~".join(row.cells[position] for position in self._skill_columns)
        super().read_result(record, told, row)

    def mark(self, text: str) -> bool | None:
        try:
            return _OUTCOMES[text.lower()] if text.lower() in _OUTCOMES else cells.truth(text)
        except BadRow:
            # Tutors may log any outcome, and DataShop counts the others as unknown.
            raise LeftOut(f"The outcome {quoted(text)} is neither right nor wrong") from None


class StudentSteps(_DataShop):
    """A row for each step.

    It has `First Attempt` or `Correct First Attempt`, as the KDD Cup files do. The time and seconds are those
    of the first attempt, and a hint is wrong. In both kinds of export, the skill model is `Default`, or else
    the first, unless `--skill-model` names another. A row that several samples hold counts once.
    """

    title = "a DataShop student-step export"
    headings = {  # noqa: RUF012
        **_SHARED,
        "correct": "first attempt, correct first attempt",
        "at": "first transaction time, step start time",
        "started": "step start time",
    }

    @classmethod
    def fits(cls, header: Header, found: Mapping[str, int]) -> bool:
        return super().fits(header, found) and (
            "first attempt" in header or "correct first attempt" in header
        )

    def read_times(self, record: Record, told: dict[str, str], row: Row) -> None:
        super().read_times(record, told, row)
        # The step's own duration includes hints and retries, and so gives the mark away.
        if record.at and "seconds" not in told and self.columns.get("started") != self.columns["at"]:
            started = self._table.dates.read(told.get("started", ""), row.line)
            if started and (started.tzinfo is None) == (record.at.tzinfo is None) and started <= record.at:
                record.seconds = (record.at - started).total_seconds()


class Transactions(_DataShop):
    """A row for each action.

    It has `Outcome` and `Attempt At Step`. Only first attempts count, in the file's `Time Zone`. `HINT`,
    `BUG` and `JIT` are wrong. Other outcomes that are neither right nor wrong, and steps that the tutor did,
    are left out.
    """

    title = "a DataShop transaction export"
    headings = {  # noqa: RUF012
        **_SHARED,
        "correct": "outcome",
        "at": "time",
        "zone": "time zone",
        "seconds": "duration sec",
        "try": "attempt at step",
    }

    @classmethod
    def fits(cls, header: Header, found: Mapping[str, int]) -> bool:
        return super().fits(header, found) and "try" in found

    def read_result(self, record: Record, told: dict[str, str], row: Row) -> None:
        if cells.is_missing(told["try"]) or cells.whole_number(told["try"], "attempt at step") != 1:
            raise LeftOut("It is not the first attempt at its step")
        if row.get("student response subtype").lower() == "tutor-performed":
            raise LeftOut("The tutor did the step")
        super().read_result(record, told, row)
        if "hint" in told["correct"].lower():
            # The input of a request for a hint is the name of a button.
            record.answer = ""

    def read_times(self, record: Record, told: dict[str, str], row: Row) -> None:
        super().read_times(record, told, row)
        if record.at and record.at.tzinfo is None and not cells.is_missing(told.get("zone", "")):
            try:
                record.at = record.at.replace(tzinfo=_zone(told["zone"]))
            except InvalidInput:
                self.findings.remark("The file names a time zone that is unknown here; use --timezone.")


def _zone(written: str) -> tzinfo:
    name = cells.name(written).rstrip(".")
    return clock.zone(name if "/" in name else name.upper())
