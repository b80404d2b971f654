"""A grid of answers: a row for each sheet, and a column for each question."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from learnloop.errors import FileError
from learnloop.formats.exports.answers_table import csv_lines
from learnloop.formats.files import name_of
from learnloop.formats.tables import cells
from learnloop.formats.tables.table import Header, read_table
from learnloop.text import quoted

_NAME = ("name", "pupil", "student", "learner", "pupil name", "student name")
_NUMBER = re.compile(r"(?:q(?:uestion)?)?\W*(\d{1,3})(?:[.,]0*|\))?", re.IGNORECASE)
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# What a spreadsheet makes of 3/4.
_DATE = re.compile(
    rf"\d\d?[-. ]+{_MONTH}(?:[-. ]+\d+)?|{_MONTH}[-.]\d+"
    r"|\d{4}-\d\d-\d\d(?:[ T].*)?|\d\d?([/.])\d\d?\1\d\d(?:\d\d)?",
    re.IGNORECASE,
)
# What it makes of 4:15.
_NO_SECONDS = re.compile(r"^(\d\d?:\d\d):00\b")
_AWAY = {"absent", "abs", "away"}


class GridRow(NamedTuple):
    line: int
    name: str
    code: str
    """Empty if the grid does not say."""
    answers: dict[int, str]
    """By the question's number."""


def blank_grid(rows: Sequence[tuple[str, str]], questions: int) -> str:
    """For these names and codes. With a word before it, a code such as 1E23 is not taken for a number."""
    headings = ["Name", "Sheet", *(f"Q{number}" for number in range(1, questions + 1))]
    table = [headings, *([name, f"sheet {code}", *[""] * questions] for name, code in rows)]
    # Excel needs the mark in order to read accents.
    return "\ufeff" + "".join(csv_lines(map(list, table))).replace("\r\n", "\n")


def read_grid(path: Path) -> Iterator[GridRow]:
    for row in read_table(
        path, _is_header, "a column called Name, and one for each question: Q1, Q2 and so on"
    ):
        if row.overflows:
            raise FileError(
                f"Line {row.line:,} of {name_of(path)} has more cells than headings; "
                "put quotes around an answer that has a comma."
            )
        answers = {number: row.cells[place].removeprefix("'") for number, place in _questions(row.header)}
        if len(answers) < len(_questions(row.header)):
            raise FileError(f"Two columns of {name_of(path)} have the same number.")
        code = row.get("sheet", "code").upper().removeprefix("SHEET").strip()
        yield GridRow(row.line, cells.name(cells.unguarded(row.get(*_NAME))), code, answers)


def answers_in(path: Path, row: GridRow, rights: Sequence[str]) -> list[str]:
    """What the pupil wrote, given the right answers. A row that says only "absent" is an empty one."""
    typed = [row.answers[number] for number in range(1, len(rights) + 1)]
    if {each.casefold() for each in typed if each} <= _AWAY - {each.casefold() for each in rights}:
        return [""] * len(typed)
    for number, right in enumerate(rights, 1):
        _refuse_date(path, row, number, right)
    return [
        _NO_SECONDS.sub(r"\1", answer) if right.count(":") == 1 else answer
        for answer, right in zip(typed, rights, strict=True)
    ]


def _refuse_date(path: Path, row: GridRow, number: int, right: str) -> None:
    """Whether 03-Apr was 3/4 or 4/3 depends on the spreadsheet's country, so it is not guessed."""
    if (
        _DATE.fullmatch(answer := row.answers.get(number, ""))
        and not re.search(_MONTH, right.lower())
        and not _DATE.fullmatch(right)
    ):
        raise FileError(
            f"Line {row.line:,} of {name_of(path)} has {quoted(answer)} for question {number}, which a "
            "spreadsheet has turned into a date; type it again with an apostrophe first, as in '3/4."
        )


def _is_header(header: Header) -> bool:
    return header.find(*_NAME) is not None and bool(_questions(header))


def _questions(header: Header) -> list[tuple[int, int]]:
    """Each one's number, and the place of its column."""
    found = map(_NUMBER.fullmatch, header.names)
    return [(int(number[1]), place) for place, number in enumerate(found) if number]
