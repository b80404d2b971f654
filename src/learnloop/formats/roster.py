"""Reading a class list: a school system's export, a teacher's spreadsheet, or just names, one to a line."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from learnloop.errors import FileError
from learnloop.formats.files import is_workbook, name_of, open_text
from learnloop.formats.grades import grade_in
from learnloop.formats.logs.records import BadRow
from learnloop.formats.tables import cells, workbook
from learnloop.formats.tables.delimited import numbered_lines
from learnloop.formats.tables.table import Header, NoHeader, Row, read_table
from learnloop.text import quoted

# A large school.
MAX_PUPILS = 5000

_WHO = ("pupil", "student", "learner", "child")
_WHOLE = (
    *(f"{who}{part}" for part in (" name", "'s name", " names", " full name") for who in _WHO),
    *("full name", "name", "names", "display name", *_WHO, "pupils", "students", "learners", "children"),
)
_FIRST = (
    *("preferred forename", "preferred first name", "first name", "forename", "given name", "first"),
    *("legal forename", "legal first name", *(f"{who} first name" for who in _WHO)),
)
_LAST = (
    *("preferred surname", "preferred last name", "last name", "surname", "family name", "last"),
    *("legal surname", "legal last name", *(f"{who} last name" for who in _WHO)),
)
_ID = (
    *(f"{who} {part}" for part in ("id", "number", "no") for who in _WHO),
    *("upn", "admission number", "admission no", "adno", "sis user id", "sis id", "sourced id", "id"),
)
_GRADE = ("grade level", "grade", "grades")
_YEAR = ("year group", "nc year", "year", "yr")
_GROUP = ("class", "class name", "reg group", "registration group", "reg", "homeroom", "form", "section")
_NEEDS = "a column called Name, or First name and Last name"

_BULLET = re.compile(r"(?:\d{1,3}[.)]?\s|\d{1,3}[.)]|[-*•]\s)\s*")
# What is written under a list, such as "Total: 28" or "Printed 3 Sep 2026".
_FOOTNOTE = re.compile(
    r"(?:totals?(?: \w+)?|count|average|number of \w+|\d+ (?:pupils|students|children|rows|records)"
    r"|(?:printed|exported|generated|updated|page) .*\d.*)\W*[\d ]*$|[^:]*:(?:\s|$)",
    re.IGNORECASE,
)
_SUFFIX = re.compile(r"[js]r\.?|i{2,3}|iv", re.IGNORECASE)
# A spreadsheet may show the id 1041 as 1,041, and it is still the same pupil's.
_IN_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[,\s]\d{3})+")
_SCHOOL_YEAR = re.compile(r"20\d\d(?:[-/–]\d{2,4})?")
_TITLE = re.compile(
    r"\b(?:class|roster|register|school|primary|elementary|(?:grade|year|room) \w+)\b", re.IGNORECASE
)


class Listed(NamedTuple):
    """One pupil, as the list has them."""

    line: int
    name: str
    id: str | None = None
    grade: int | None = None
    group: str | None = None


def read_roster(path: Path) -> list[Listed]:
    """In the file's order. "Lopez, Ana" in a column of names is Ana Lopez."""
    try:
        found = list(islice(_from_table(path), MAX_PUPILS + 1))
    except NoHeader as error:
        found = list(islice(_from_lines(path, error), MAX_PUPILS + 1))
    if not found:
        raise FileError(f"{name_of(path)} has no names in it.")
    if len(found) > MAX_PUPILS:
        raise FileError(f"{name_of(path)} has more than {MAX_PUPILS:,} pupils; split it into parts.")
    return found


def likeness(name: str) -> str:
    """Equal for two spellings of a name, as with a word processor's apostrophe and a keyboard's."""
    return cells.name(name).replace("’", "'").casefold()


def _is_header(header: Header) -> bool:
    # A line that was split at the wrong separator has the right one in its cells.
    whole = not any(re.search(r"[;\t|]", name) for name in header.names) or header.sheet is not None
    return whole and header.find(*_WHOLE, *_FIRST) is not None


def _from_table(path: Path) -> Iterator[Listed]:
    for row in read_table(path, _is_header, _NEEDS):
        filled = [cell for cell in row.cells if cell]
        if _FOOTNOTE.match(filled[0]) and (len(filled) <= 2 or not _name(row) or _name(row) == filled[0]):
            continue
        try:
            yield _pupil(row)
        except BadRow as error:
            raise FileError(f"Line {row.line:,} of {name_of(path)}: {error}.") from None


def _pupil(row: Row) -> Listed:
    if row.overflows and len(row.header.names) > 1:
        raise BadRow("There are more cells than headings; put quotes around a name that has a comma")
    if not (name := _name(row)):
        raise BadRow("There is no name")
    id, group = (cells.name(row.get(*headings)) for headings in (_ID, _GROUP))
    id = re.sub(r"\D", "", id) if _IN_THOUSANDS.fullmatch(id) else id
    return Listed(row.line, name, _given(id), _grade(row), _given(group))


def _name(row: Row) -> str:
    if len(row.header.names) == 1:
        return _in_order(_BULLET.sub("", ", ".join(filter(None, row.cells)), count=1))
    first, last, whole = (row.get(*headings) for headings in (_FIRST, _LAST, _WHOLE))
    first = first or next(filter(None, map(row.get, _FIRST)), "")
    last = last or next(filter(None, map(row.get, _LAST)), "")
    if whole and not (first and last):
        # Beside a surname, "Name" may be the first name alone.
        return cells.name(f"{whole} {last}") if last not in whole else _in_order(whole)
    return cells.name(f"{first} {last}")


def _in_order(name: str) -> str:
    last, comma, first = (part.strip() for part in cells.unguarded(name).partition(","))
    return cells.name(f"{first} {last}" if comma and not _SUFFIX.fullmatch(first) else name)


def _given(cell: str) -> str | None:
    return None if cells.is_missing(cell) else cell


def _grade(row: Row) -> int | None:
    """Under "Year", a bare number is England's year, which is one more than the grade."""
    is_year = row.header.find(*_GRADE) is None
    text = cells.name(row.get(*_GRADE, *_YEAR))
    if cells.is_missing(text) or (is_year and _SCHOOL_YEAR.fullmatch(text)):
        return None
    grade = grade_in(f"year {text}") if is_year else None
    if (grade := grade_in(text) if grade is None else grade) is None:
        raise BadRow(f"The grade must be a number, K, or a year such as 'Year 3', not {quoted(text)}")
    return grade


def _from_lines(path: Path, no_header: NoHeader) -> Iterator[Listed]:
    """With no heading, only bare names are safe: "Lopez, Ana" and "Ana, Lopez" look alike."""
    begun = False
    for number, line in _lines(path):
        text = line.strip(",;\t \r\n").strip('"')
        name = cells.name(text[bullet.end() :] if (bullet := _BULLET.match(text)) else text)
        is_title = not begun and bool(_TITLE.search(name))
        if is_title or _FOOTNOTE.match(text) or text.startswith("#") or not any(map(str.isalnum, name)):
            continue
        if re.search(r"[,;|\d@]", name) or "\t" in text[bullet.end() if bullet else 0 :]:
            raise FileError(
                f"Line {number:,} of {name_of(path)}, {quoted(text)}, is more than a name, "
                f"so the list needs a line of headings, with {_NEEDS}."
            ) from no_header
        begun = True
        yield Listed(number, name)


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    if is_workbook(path):
        for _, rows in islice(workbook.sheets(path), 1):
            yield from ((number, "\t".join(row)) for number, row in rows)
    else:
        with open_text(path) as text:
            yield from numbered_lines(path, text)
