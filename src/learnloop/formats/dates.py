"""Dates and times as people and programs write them. The order of day and month is never guessed."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta, timezone, tzinfo

from learnloop.clock import FIRST_YEAR, LAST_YEAR
from learnloop.errors import FileError
from learnloop.formats.cells import is_missing
from learnloop.formats.records import BadRow, DateOrder
from learnloop.text import quoted

_DAY_AND_MONTH = re.compile(r"(?:[^\W\d]+,? )?(\d\d?) ?([-/. ]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)(?!\d)(.*)")
_YEAR_FIRST = re.compile(r"(\d{4})([-/.])(\d\d?)\2(\d\d?)(?!\d)(.*)")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_MONTH = r"(?:jan|feb|m[aä]r|mrz|apr|ma[yi]|june?|july?|aug|sept?|o[ck]t|nov|de[cz])\.?"
_MADE_BY_A_SPREADSHEET = re.compile(
    rf"\d\d?[-./ ]+{_MONTH}(?:[-./ ]+\d{{2,4}})?|{_MONTH}[-./ ]+\d\d?(?:[-,/ ]+\d{{2,4}})?"
    r"|(?:(?:19|20)\d\d([-/])\d\d\1\d\d|\d\d?([/.])\d\d?\2(?:19|20)?\d\d|\d\d-\d\d-(?:19|20)\d\d)"
    r"(?:[ T]0?0:00(?::00)?)?",
    re.IGNORECASE,
)
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)  # noqa: DTZ001
# Spreadsheets count days from their epoch. These are the years 2000 to 2099.
SERIAL_DAYS = range(36_526, 73_051)
# Seconds since 1970 from the year 1985 on. A smaller number is more likely a counter than a time.
_FIRST_EPOCH_SECOND = 473_385_600
_MAX_CHARS = 80


class AmbiguousDate(FileError):
    """Nothing in the file tells whether the day or the month comes first."""

    def __init__(self, text: str, line: int) -> None:
        super().__init__(text, line)
        self.text, self.line = text, line

    def __str__(self) -> str:
        return (
            f"The date {quoted(self.text)} on line {self.line} could have the day or the month first; "
            "say which with --date-order dmy or mdy (date_order= in Python)."
        )


def looks_like_a_date(text: str) -> bool:
    """Whether this is what a spreadsheet shows after taking 1/2 or 3-2 for a date."""
    return len(text) <= _MAX_CHARS and bool(_MADE_BY_A_SPREADSHEET.fullmatch(text))


class DateReader:
    """Reads the dates of one file. `all_dates` is searched only if a date such as 03/04/2026 turns up."""

    def __init__(self, order: DateOrder | None, all_dates: Callable[[], Iterable[str]]) -> None:
        self._order = order
        self._all_dates = all_dates
        self._last: tuple[str, datetime | None] = ("", None)

    def read(self, text: str, line: int) -> datetime | None:
        """The time, with a zone only if the text names one; None for an empty cell."""
        if text == self._last[0]:
            return self._last[1]
        if is_missing(text):
            return None
        try:
            at = self._parse(text, line)
        except (ValueError, ArithmeticError, OSError):
            raise BadRow(f"Cannot read the date {quoted(text)}; write it like 2026-03-14") from None
        if not FIRST_YEAR <= at.year <= LAST_YEAR:
            raise BadRow(f"The date {quoted(text)} is outside the years {FIRST_YEAR} to {LAST_YEAR}")
        self._last = (text, at)
        return at

    def _parse(self, text: str, line: int) -> datetime:
        if len(text) > _MAX_CHARS:
            raise ValueError
        if text[4:5] == "-":
            try:
                return datetime.fromisoformat(text)
            except ValueError:
                pass
        text = _tidy(text)
        if _NUMBER.fullmatch(text):
            return _from_number(text)
        if found := _YEAR_FIRST.fullmatch(text):
            return _on_day(int(found[1]), int(found[3]), int(found[4]), found[5])
        if found := _DAY_AND_MONTH.fullmatch(text):
            first, second, year = int(found[1]), int(found[3]), int(found[4])
            if min(first, second) > 12 or not 1 <= min(first, second) <= max(first, second) <= 31:
                raise ValueError
            day_first = first == second or self._order_for(text, line) == "dmy"
            day, month = (first, second) if day_first else (second, first)
            return _on_day(year + 2000 if year < 100 else year, month, day, found[5])
        if not re.search(rf"{_MONTH}|^\d{{8}}T", text, re.IGNORECASE):
            raise ValueError
        return _in_words(text)

    def _order_for(self, text: str, line: int) -> DateOrder:
        if self._order is None:
            shown = {_order_shown_by(other) for other in self._all_dates()} - {None}
            self._order = shown.pop() if len(shown) == 1 else None
        if self._order is None:
            raise AmbiguousDate(text, line)
        return self._order


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text[:_MAX_CHARS]).split())


def _order_shown_by(text: str) -> DateOrder | None:
    if found := _DAY_AND_MONTH.fullmatch(_tidy(text)):
        first, second = int(found[1]), int(found[3])
        return "dmy" if second <= 12 < first <= 31 else "mdy" if first <= 12 < second <= 31 else None
    return None


def _from_number(text: str) -> datetime:
    value = float(text.replace(",", "."))
    if int(value) in SERIAL_DAYS:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(value * 86400))
    if len(text) == len("20260314"):
        return datetime.fromisoformat(text)
    for per_second in (10**9, 10**6, 10**3, 1):
        if value / per_second >= _FIRST_EPOCH_SECOND:
            return datetime.fromtimestamp(value / per_second, UTC)
    raise ValueError


def _on_day(year: int, month: int, day: int, rest: str) -> datetime:
    written = f"{year:04}-{month:02}-{day:02} {rest.lstrip(',.T ')}".strip()
    try:
        return datetime.fromisoformat(written)
    except ValueError:
        datetime.fromisoformat(written[:10])  # dateutil would swap a month of 13 with the day.
        return _in_words(written)


def _in_words(text: str) -> datetime:
    from dateutil import parser

    # dateutil reads "GMT+2" as two hours behind, and fills a missing part in from its default.
    text = re.sub(r"(?:GMT|UTC)(?=[-+]\d)", "", text)
    one, other = (
        parser.parse(text, default=datetime(*default), tzinfos=_stated_zone)  # noqa: DTZ001
        for default in ((2000, 1, 1), (2004, 3, 3))
    )
    if one != other:
        raise ValueError
    return one


def _stated_zone(name: str | None, offset: int | None) -> tzinfo | None:
    if offset is None and name:
        raise ValueError  # An abbreviation such as CST stands for several zones.
    return None if offset is None else timezone(timedelta(seconds=offset))
