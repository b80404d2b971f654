"""The sheets of an .xlsx workbook, with each cell as the text that its author saw."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import Any

from learnloop.errors import FileError, LearnloopError
from learnloop.formats.files import MEGABYTE, check_unpacked_size, name_of, open_bytes

# A full sheet of a million rows takes about 50 MB, and 500 MB unpacked.
MAX_WORKBOOK_BYTES = 200 * MEGABYTE
# The most that a sheet can have in Excel.
MAX_SHEET_ROWS = 2**20
_FRACTION_FORMAT = re.compile(r"([?#]+)/(?:([1-9]\d*)|([?#]+))")

Rows = Iterator[tuple[int, list[str]]]


def sheets(path: Path) -> Iterator[tuple[str, Rows]]:
    """The name and the numbered rows of each sheet that is not hidden."""
    import openpyxl

    with open_bytes(path) as content:
        packed = content.read(MAX_WORKBOOK_BYTES + 1)
    if len(packed) > MAX_WORKBOOK_BYTES:
        raise FileError(f"{name_of(path)} is over {MAX_WORKBOOK_BYTES // MEGABYTE} MB; save it as .csv.")
    with _parsing(path):
        parts = zipfile.ZipFile(io.BytesIO(packed)).infolist()
        check_unpacked_size(path, sum(part.file_size for part in parts), path.stat().st_size)
        book = openpyxl.load_workbook(io.BytesIO(packed), read_only=True, data_only=True, keep_links=False)
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            yield sheet.title, _rows(path, sheet)


@contextmanager
def _parsing(path: Path) -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            # openpyxl warns of styles and extensions that have no bearing on the values.
            warnings.simplefilter("ignore", UserWarning)
            yield
    except LearnloopError:
        raise
    except Exception as error:  # A damaged workbook can fail with an error of almost any class.
        raise FileError(
            f"{name_of(path)} is damaged or is not an .xlsx workbook; save it again as .xlsx or .csv."
        ) from error


def _rows(path: Path, sheet: Any) -> Rows:
    # Some programs state a wrong size for the sheet, which would cut rows off.
    sheet.reset_dimensions()
    rows = enumerate(sheet.iter_rows(), 1)
    while True:
        with _parsing(path):
            batch = [(number, [_text(cell) for cell in cells]) for number, cells in islice(rows, 200)]
        if not batch:
            return
        if batch[-1][0] > MAX_SHEET_ROWS:
            raise FileError(f"{name_of(path)} has a sheet of more than {MAX_SHEET_ROWS:,} rows.")
        yield from batch


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str | bool):
        return str(value)
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat(" ")
    if isinstance(value, timedelta):
        return f"{value.total_seconds():g}"
    if isinstance(value, int | float):
        return _number(value, cell.number_format or "")
    return str(value)


def _number(value: float, shown_as: str) -> str:
    if shown_as.endswith("%"):
        return f"{value * 100:.15g}%"
    if value == int(value):
        return str(int(value))
    if fraction := _FRACTION_FORMAT.search(shown_as):
        exact = Fraction(abs(value)).limit_denominator(10_000)
        bottom = int(fraction[2] or 0)
        bottom = bottom if bottom and bottom % exact.denominator == 0 else exact.denominator
        top = int(exact * bottom)
        whole, top = divmod(top, bottom) if " " in shown_as[: fraction.start()] else (0, top)
        return f"{'-' if value < 0 else ''}{f'{whole} ' if whole else ''}{top}/{bottom}"
    # Spreadsheets show 15 digits, which hides the noise of binary fractions.
    return format(Decimal(f"{value:.15g}"), "f")
