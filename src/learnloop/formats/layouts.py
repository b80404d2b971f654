"""Which columns of a table hold what: a parent's sheet, a table of marks, and their best-known dialects."""

import re
from collections.abc import Mapping
from contextlib import nullcontext, suppress
from datetime import time
from functools import lru_cache
from typing import TYPE_CHECKING

from learnloop.errors import FileError, InvalidInput
from learnloop.formats import cells
from learnloop.formats.records import BadRow, LeftOut, Record
from learnloop.formats.table import Header, Row, column_key
from learnloop.text import listed, quoted

if TYPE_CHECKING:
    from learnloop.formats.logs import LogFile

# For each thing that a row can tell, the headings that it goes by, likeliest first.
HEADINGS = {
    "learner": "learner, pupil, student, child, kid, learner id, student id, pupil id, user id, "
    "anon student id, learner name, student name, pupil name, child name, user, username, name",
    "problem": "problem, question, sum, exercise",
    "answer": "answer, response, given answer, answer given, student answer, their answer",
    "skill": "skill, skills, skill name, skill id, kc, knowledge component",
    "item": "item, item id, problem id, question id, problem name, problem, question",
    "correct": "correct, is correct, right, success, outcome",
    "at": "at, timestamp, date time, date, start time, answered at, created at, when, time stamp",
    "seconds": "seconds, secs, time taken, time s, time sec, time seconds, duration, duration s, "
    "duration sec, duration seconds, ms first response, duration ms, time ms, response time ms",
    "order": "order id, problem log id, log id",
    "assisted": "assisted, helped",
    "split": "split",
}
_IN_MILLISECONDS = re.compile(r"(?<![a-z])(?:ms|millis(?:econds)?)(?![a-z])", re.IGNORECASE)
_TIME_OF_DAY = re.compile(r"\d\d?:\d\d(?::\d\d)? ?(?:[ap]m)?", re.IGNORECASE)


def checked_map(columns: Mapping[str, str]) -> dict[str, str]:
    """The user's names for columns, by field."""
    checked = {}
    for given, heading in columns.items():
        field = {"date": "at", "pupil": "learner"}.get(column_key(str(given)), column_key(str(given)))
        if field not in HEADINGS:
            raise InvalidInput(f"Cannot map {quoted(given)}; the fields are {listed(list(HEADINGS))}.")
        checked[field] = str(heading or "")
    return checked


class Layout:
    """Turns the rows under one header into records. This class reads any table with plain headings."""

    title = "a table of marked answers"
    headings: Mapping[str, str] = HEADINGS
    default_learner = ""
    repeats_rows = False
    """An answer with several skills comes as several rows."""

    @classmethod
    def positions(cls, header: Header, columns: Mapping[str, str]) -> dict[str, int]:
        found = {
            field: header.find(*filter(None, [columns[field]] if field in columns else names.split(", ")))
            for field, names in {**dict.fromkeys(columns, ""), **cls.headings}.items()
        }
        taken = {found[field] for field in columns}
        return {
            field: position
            for field, position in found.items()
            if position is not None and (field in columns or position not in taken)
        }

    @classmethod
    def fits(cls, header: Header, found: Mapping[str, int]) -> bool:
        return "correct" in found and ("skill" in found or "item" in found)

    def __init__(self, header: Header, log: "LogFile") -> None:
        self.header, self._log = header, log
        self.options, self.dates, self.findings = log.options, log.dates, log.findings
        self.columns = self.positions(header, log.options.columns)
        self.choose_skills()
        self._clock = header.find("time", "time of day") if "at" in self.columns else None
        if self._clock in self.columns.values():
            self._clock = None
        in_ms = "seconds" in self.columns and _IN_MILLISECONDS.search(header.names[self.columns["seconds"]])
        self.per_second = 1000 if in_ms else 1

    def choose_skills(self) -> None:
        if wanted := self.options.skill_model:
            position = self.header.find(wanted)
            if position is None:
                raise FileError(f"The file has no skill model or column called {quoted(wanted)}.")
            self.columns["skill"] = position

    def record(self, row: Row) -> Record:
        """Raises `BadRow` or `LeftOut` for a row that gives no record."""
        if row.overflows:
            raise BadRow("The row has more cells than there are headings; put quotes round a cell's comma")
        told = {field: row.cells[position] for field, position in self.columns.items()}
        record = Record(row.line, cells.name(told.get("learner", "")), self.header.sheet)
        self.read_result(record, told, row)
        self.read_times(record, told, row)
        if "order" in told:
            record.order = cells.whole_number(told["order"], "order")
        if "assisted" in told:
            record.assisted = bool(cells.truth(told["assisted"], "value for assisted"))
        if "split" in told:
            record.split = told["split"].lower()
        return record

    def read_result(self, record: Record, told: dict[str, str], row: Row) -> None:
        record.correct = self.mark(told["correct"])
        if record.correct is None:
            raise LeftOut("The answer was not marked right or wrong")
        item = told.get("item", "")
        record.item = None if cells.is_missing(item) else cells.name(item)
        record.skills = skills_in(told.get("skill", item))
        if not record.skills:
            raise LeftOut("The row names no skill")

    def mark(self, text: str) -> bool | None:
        # pyBKT writes -1 where no answer was given.
        return None if text in ("-1", "-1.0") else cells.truth(text)

    def read_times(self, record: Record, told: dict[str, str], row: Row) -> None:
        if written := told.get("at"):
            clock = "" if self._clock is None else row.cells[self._clock]
            if clock and ":" not in written and _TIME_OF_DAY.fullmatch(clock):
                written = f"{written} {clock}"
            at = record.at = self.dates.read(written, row.line)
            record.date_only = bool(at and at.tzinfo is None and self.has_no_hour(written, at.time()))
        if written := told.get("seconds"):
            record.seconds = self.seconds(written)

    def has_no_hour(self, written: str, hour: time) -> bool:
        return ":" not in written and hour == time()

    def seconds(self, text: str) -> float | None:
        return cells.seconds(
            text, self.per_second, self._log.decimal_mark if cells.has_unclear_mark(text) else None
        )


@lru_cache(maxsize=4096)
def skills_in(text: str) -> tuple[str, ...]:
    """The skills that a cell joins with `~~`: sorted, without repeats."""
    names = (name.strip() for name in text.split("~~"))
    return tuple(sorted({cells.name(name) for name in names if not cells.is_missing(name)}))


class Sheet(Layout):
    """Problems and the answers given, for the curriculum to mark."""

    title = "a sheet of problems and answers"

    @classmethod
    def positions(cls, header: Header, columns: Mapping[str, str]) -> dict[str, int]:
        found = super().positions(header, columns)
        # A mark matters only together with a skill, for rows that the curriculum cannot read.
        unused = ("item", "skill", "correct") if not found.keys() >= {"skill", "correct"} else ()
        return {field: position for field, position in found.items() if field not in unused}

    @classmethod
    def fits(cls, header: Header, found: Mapping[str, int]) -> bool:
        return "problem" in found and "answer" in found

    def __init__(self, header: Header, log: "LogFile") -> None:
        super().__init__(header, log)
        # Beside "student answer", a column called "answer" may be the answer key.
        rivals = [name for name in HEADINGS["answer"].split(", ") if name in header]
        if len(rivals) > 1 and "answer" not in log.options.columns:
            self.findings.remark(
                f"Answers are read from {quoted(rivals[0])}, not {quoted(rivals[1])}; --map changes that."
            )

    def read_result(self, record: Record, told: dict[str, str], row: Row) -> None:
        record.problem, record.answer = cells.unguarded(told["problem"]), cells.unguarded(told["answer"])
        if "skill" not in told and not record.problem:
            raise BadRow("The problem is missing")
        if "skill" in told:
            with suppress(BadRow, LeftOut) if record.problem else nullcontext():
                super().read_result(record, told, row)

    def has_no_hour(self, written: str, hour: time) -> bool:
        # Spreadsheets add 00:00:00 to a date when they save it.
        return hour == time()


class OwnExport(Sheet):
    """What `learnloop export` writes as a table. Its rows keep their ids."""

    title = "a table exported by learnloop"
    headings = {**HEADINGS, "item": "item", "id": "id", "curriculum": "curriculum"}  # noqa: RUF012

    @classmethod
    def fits(cls, header: Header, found: Mapping[str, int]) -> bool:
        return super().fits(header, found) and "source" in header and found.keys() >= {"id", "curriculum"}

    def record(self, row: Row) -> Record:
        if self.header.sheet is None:
            row = row._replace(cells=[cells.unguarded(cell) for cell in row.cells])
        record = super().record(row)
        record.id = row.cells[self.columns["id"]] or None
        record.curriculum = row.cells[self.columns["curriculum"]] or None
        return record

    def read_result(self, record: Record, told: dict[str, str], row: Row) -> None:
        super().read_result(record, told, row)
        record.problem, record.answer = told["problem"], told["answer"]


class PyBKT(Layout):
    title = "a table in pyBKT's columns"

    @classmethod
    def fits(cls, header: Header, found: Mapping[str, int]) -> bool:
        return super().fits(header, found) and "user id" in header and "skill name" in header


class Assistments(Layout):
    title = "an ASSISTments log"
    repeats_rows = True

    @classmethod
    def fits(cls, header: Header, found: Mapping[str, int]) -> bool:
        return super().fits(header, found) and "order" in found and "problem id" in header

    def choose_skills(self) -> None:
        super().choose_skills()
        self._skill_id = self.header.find("skill id")

    def read_result(self, record: Record, told: dict[str, str], row: Row) -> None:
        # Some skills have an id and no name. The collapsed release joins a row's ids with "_".
        if self._skill_id is not None and told.get("skill", "") in ("", "NA", row.cells[self._skill_id]):
            told["skill"] = row.cells[self._skill_id].replace("_", "~~")
        super().read_result(record, told, row)

    def mark(self, text: str) -> bool | None:
        # Later releases give part of the credit for a second try, so the first was wrong.
        return False if re.fullmatch(r"0[.,]\d+", text) else super().mark(text)

    def seconds(self, text: str) -> float | None:
        # The published files hold some negative times, from clocks that were out of step.
        return None if text.startswith("-") else super().seconds(text)


class Reviews(Layout):
    """A log of flashcard reviews for fsrs. Each card is a skill of its own."""

    title = "an fsrs review log"
    default_learner = "flashcards"
    headings = {  # noqa: RUF012
        "learner": HEADINGS["learner"],
        "item": "card id",
        "correct": "review rating, rating",
        "at": "review time, review datetime",
        "seconds": "review duration",
        "split": "split",
    }

    @classmethod
    def fits(cls, header: Header, found: Mapping[str, int]) -> bool:
        return super().fits(header, found) and ("review rating" in header or "rating" in header)

    def __init__(self, header: Header, log: "LogFile") -> None:
        super().__init__(header, log)
        if "seconds" not in log.options.columns:
            self.per_second = 1000

    def mark(self, text: str) -> bool | None:
        names = ("manual", "again", "hard", "good", "easy")
        if cells.is_missing(text):
            return None
        rating = names.index(text.lower()) if text.lower() in names else cells.whole_number(text, "rating")
        if not 0 <= rating < len(names):
            raise BadRow(f"The rating {quoted(text)} is not from 1 to 4")
        # 0 stands for a card that was rescheduled by hand, not reviewed.
        return rating > 1 if rating else None
