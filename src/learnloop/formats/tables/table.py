"""Reading a table as people save it: CSV, TSV or .xlsx, gzipped or not, with clutter around it.

A file may be text, `.xlsx` or JSON: as it is, gzipped, or alone in a zip. Text may be UTF-8, UTF-16, UTF-32
or Windows-1252, and `--encoding` names any other. Text with the usual garbling of Mac Roman is refused with
that advice. Cells are separated by commas, tabs, semicolons, `|`, or the sign in a `sep=` line.

The headings must be within the first 100 lines, and may be repeated lower down. Titles, empty rows, ruled
lines and `#` comments are ignored. In a workbook, every visible sheet that has the headings is read. Its
cells are read as they are shown, so `1:05` is 65 seconds. A formula that has no saved value is a bad row.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from learnloop.errors import FileError
from learnloop.formats.files import Progress, is_workbook, name_of, open_text
from learnloop.formats.tables import workbook
from learnloop.formats.tables.delimited import SEPARATORS, Line, numbered_lines, split_rows
from learnloop.text import listed, quoted

# Room for a title, notes and blank lines above the headings.
HEADER_WITHIN_LINES = 100

_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)
_NOT_LETTER_OR_DIGIT = re.compile(r"[\W_]+")
_DEFAULT_SHEET = re.compile(r"(?:Sheet|Tabelle|Feuil|Hoja|Form Responses) ?\d*", re.IGNORECASE)
_RULE = re.compile(r"[-=_*:+ ]{3,}|```\w*")


@lru_cache(maxsize=1024)
def column_key(heading: str) -> str:
    """A heading without case, spacing or punctuation: 'User ID' and 'user_id' are both 'userid'."""
    return _NOT_LETTER_OR_DIGIT.sub("", unicodedata.normalize("NFKC", heading).casefold())


class NoHeader(FileError):
    """No row of the table has the headings that are needed."""


class Header:
    """The headings of one table. `"user id" in header` ignores case, spacing and punctuation."""

    def __init__(
        self, names: Sequence[str], sheet: str | None = None, separator: str = "", written: Sequence[str] = ()
    ) -> None:
        self.names = tuple(name.strip() for name in names)
        self.keys = tuple(map(column_key, names))
        self._positions = {key: position for position, key in reversed(list(enumerate(self.keys)))}
        self.sheet = sheet
        """The name of the workbook's sheet; None in a text file."""
        self.separator = separator
        self.written = tuple(written) or self.names
        """The headings as the file has them, where `names` has put others in their place."""

    @property
    def has_default_sheet_name(self) -> bool:
        return bool(_DEFAULT_SHEET.fullmatch(self.sheet or ""))

    def __contains__(self, name: str) -> bool:
        return column_key(name) in self._positions

    def find(self, *names: str) -> int | None:
        """The position of the first of these headings that the table has."""
        return next((self._positions[key] for key in map(column_key, names) if key in self._positions), None)


class Row(NamedTuple):
    line: int
    """The line of a text file, or the row of a sheet, counted from 1."""
    cells: list[str]
    """Without surrounding spaces, and at least as many as there are headings."""
    header: Header

    def get(self, *names: str) -> str:
        """The cell under the first of these headings that the table has; otherwise ""."""
        position = self.header.find(*names)
        return "" if position is None else self.cells[position]

    @property
    def overflows(self) -> bool:
        """A text row has more cells than headings, as when a comma inside a cell was not quoted."""
        width = len(self.header.names)
        return len(self.cells) > width and self.header.sheet is None and any(self.cells[width:])


def read_table(
    path: Path,
    is_header: Callable[[Header], bool],
    needs: str,
    *,
    encoding: str | None = None,
    progress: Progress | None = None,
    sheet_passed_over: Callable[[str], object] | None = None,
) -> Iterator[Row]:
    """The rows below the first row that `is_header` accepts, from every sheet that has such a row.

    Empty rows, ruled lines, `#` comments and repeats of the header are left out. If there is no header,
    the `NoHeader` ends "it needs {needs}."
    """
    search = _HeaderSearch(is_header)
    if is_workbook(path):
        for sheet, rows in workbook.sheets(path):
            first = next(rows, None)
            if first and (header := search.within(chain([first], rows), sheet)):
                yield from _body(rows, header, is_header)
            elif first and sheet_passed_over:
                sheet_passed_over(sheet)
    else:
        with open_text(path, encoding, progress) as text:
            lines = numbered_lines(path, text)
            top = list(islice(lines, HEADER_WITHIN_LINES))
            for separator in _separators(top):
                if search.within(split_rows(iter(top), separator), separator=separator):
                    rows = split_rows(chain(top, lines), separator)
                    if header := search.within(rows, separator=separator):
                        yield from _body(rows, header, is_header)
                    break
    if not search.found:
        raise NoHeader(f"{name_of(path)} {columns_seen(search.widest)}; it needs {needs}.")


def _separators(top: list[Line]) -> Sequence[str]:
    stated = _SEPARATOR_LINE.fullmatch(top[0][1]) if top else None
    return (stated[1], *SEPARATORS) if stated and stated[1] != '"' else SEPARATORS


class _HeaderSearch:
    def __init__(self, is_header: Callable[[Header], bool]) -> None:
        self._is_header = is_header
        self.widest: list[str] = []
        self.found = False

    def within(
        self, rows: Iterable[tuple[int, list[str]]], sheet: str | None = None, separator: str = ""
    ) -> Header | None:
        """Read up to the header, and no further."""
        for _, cells in islice(rows, HEADER_WITHIN_LINES):
            header = Header(cells[: workbook.MAX_COLUMNS], sheet, separator)
            if self._is_header(header):
                self.found = True
                return header
            self.widest = max(self.widest, [name for name in header.names if name], key=len)
        return None


def columns_seen(names: Sequence[str]) -> str:
    """What a table has in place of the headings that it needs."""
    if not names:
        return "is empty"
    shown = [quoted(name, 30) for name in names[:12]]
    more = [f"{len(names) - len(shown)} more"] if len(names) > len(shown) else []
    return f"has the column{'s' if len(shown) > 1 else ''} {listed(shown + more)}"


def _body(
    rows: Iterable[tuple[int, list[str]]], header: Header, is_header: Callable[[Header], bool]
) -> Iterator[Row]:
    headings = {name.casefold() for name in header.names if name}
    for line, raw in rows:
        cells = raw if header.sheet else [cell.strip() for cell in raw]
        first = cells[0] if cells and cells[0] else next(filter(None, cells), "")
        if not first or (not first[0].isalnum() and _is_decoration(first, cells, header)):
            continue
        if first.casefold() in headings and is_header(again := Header(cells, header.sheet, header.separator)):
            header = header if again.keys == header.keys else again
            continue
        if len(cells) < len(header.names):
            cells += [""] * (len(header.names) - len(cells))
        yield Row(line, cells, header)


def _is_decoration(first: str, cells: list[str], header: Header) -> bool:
    filled = [cell for cell in cells if cell]
    is_comment = first.startswith("#") and len(filled) == 1 < len(header.names)
    return is_comment or all(_RULE.fullmatch(cell) or cell == "\x1a" for cell in filled)
