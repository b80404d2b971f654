"""Dates and times as people and programs write them. The order of day and month is never guessed.

- `2026-03-14 16:30` or `14 March 2026 4:30 pm` is in `--timezone`, or else the learner's zone. For `fit`,
  `evaluate` and `read_attempts` that is UTC.
- `2026-03-14T16:30+01:00`, and Unix seconds or milliseconds, are that instant.
- `2026-03-14`, or a spreadsheet's day number, is noon, or the present if today's noon is still to come.
- `03/04/2026` is read in the order that the file's other dates show. If none does, the command asks. In a
  script, give `--date-order`.
- Other numbers, such as 0, 41200 and 95000, count from an unknown start, in the unit that the heading or
  `--time-unit` names. They are dated from 1 January 2000, so only the gaps are true.
- An empty cell takes the date of the learner's row above, or else the time of the import. Results that were
  marked elsewhere keep only their order, so no forgetting is applied to them.

A date with no year, a stray number in another unit, and a time over two days ahead are bad rows. So is a zone
such as `CST`, unless `--timezone` says what it stands for.

A time taken can be `65`, `1:05`, `1 min 5 s` or `PT1M5S`. A heading with `ms` or `minutes` in it sets the
unit.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta, timezone, tzinfo

from learnloop.clock import FIRST_YEAR, LAST_YEAR
from learnloop.formats.logs.records import BadRow, DateOrder, TimeUnit, Unclear
from learnloop.formats.tables.cells import is_missing
from learnloop.formats.tables.time_scales import SECONDS_IN, Scale, number_in, scale_of
from learnloop.text import listed, quoted

_DAY_AND_MONTH = re.compile(r"(?:[^\W\d]+,? )?(\d\d?) ?([-/. ]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)(?!\d)(.*)")
_YEAR_FIRST = re.compile(r"(\d{4})([-/.])(\d\d?)\2(\d\d?)(?!\d)(.*)")
_MONTH = r"(?:jan|feb|m[aä]r|mrz|apr|ma[yi]|june?|july?|aug|sept?|o[ck]t|nov|de[cz])\.?"
_MADE_BY_A_SPREADSHEET = re.compile(
    rf"\d\d?[-./ ]+{_MONTH}(?:[-./ ]+\d{{2,4}})?|{_MONTH}[-./ ]+\d\d?(?:[-,/ ]+\d{{2,4}})?"
    r"|(?:(?:19|20)\d\d([-/])\d\d\1\d\d|\d\d?([/.])\d\d?\2(?:19|20)?\d\d|\d\d-\d\d-(?:19|20)\d\d)"
    r"(?:[ T]0?0:00(?::00)?)?",
    re.IGNORECASE,
)
_MAX_CHARS = 80


class _Abbreviation(ValueError):
    """A zone such as CST, which stands for several."""


def looks_like_a_date(text: str) -> bool:
    """Whether this is what a spreadsheet shows after taking 1/2 or 3-2 for a date."""
    return len(text) <= _MAX_CHARS and bool(_MADE_BY_A_SPREADSHEET.fullmatch(text))


class DateReader:
    """Reads the dates of one file. `all_dates` is searched only if a number or 03/04/2026 turns up.

    With `zone_is_known`, the caller has the zone for which an abbreviation such as CST stands.
    """

    def __init__(
        self, order: DateOrder | None, all_dates: Callable[[], Iterable[str]], *, zone_is_known: bool = False
    ) -> None:
        self._order = order
        self._all_dates = all_dates
        self._zone_is_known = zone_is_known
        self._last: tuple[str, datetime | None] = ("", None)
        self.scale: Scale | None = None
        """What the numbers among the dates count, once one has been read."""

    def read(self, text: str, line: int, unit: TimeUnit | None = None) -> datetime | None:
        """The time, with a zone only if the text names one; None for an empty cell."""
        if text == self._last[0]:
            return self._last[1]
        if is_missing(text):
            return None
        try:
            at = self._parse(text, line, unit)
        except _Abbreviation:
            raise BadRow(f"The zone in {quoted(text)} is abbreviated; name it with --timezone") from None
        except (ValueError, ArithmeticError, OSError):
            raise BadRow(f"Cannot read the date {quoted(text)}; write it like 2026-03-14") from None
        if not FIRST_YEAR <= at.year <= LAST_YEAR:
            raise BadRow(f"The date {quoted(text)} is outside the years {FIRST_YEAR} to {LAST_YEAR}")
        self._last = (text, at)
        return at

    def _parse(self, text: str, line: int, unit: TimeUnit | None) -> datetime:
        if len(text) > _MAX_CHARS:
            raise ValueError
        if text[4:5] == "-":
            try:
                return datetime.fromisoformat(text)
            except ValueError:
                pass
        text = _tidy(text)
        if (number := number_in(text, unit)) is not None:
            return self._scale_for(text, line, unit).time_of(number)
        if found := _YEAR_FIRST.fullmatch(text):
            return self._on_day(int(found[1]), int(found[3]), int(found[4]), found[5])
        if found := _DAY_AND_MONTH.fullmatch(text):
            first, second, year = int(found[1]), int(found[3]), int(found[4])
            if min(first, second) > 12 or not 1 <= min(first, second) <= max(first, second) <= 31:
                raise ValueError
            day_first = first == second or self._order_for(text, line) == "dmy"
            day, month = (first, second) if day_first else (second, first)
            return self._on_day(year + 2000 if year < 100 else year, month, day, found[5])
        if not re.search(rf"{_MONTH}|^\d{{8}}T", text, re.IGNORECASE):
            raise ValueError
        return self._in_words(text)

    def _order_for(self, text: str, line: int) -> DateOrder:
        if self._order is None:
            shown = {_order_shown_by(other) for other in self._all_dates()} - {None}
            self._order = shown.pop() if len(shown) == 1 else None
        if self._order is None:
            raise Unclear(
                f"The date {quoted(text)} on line {line} could have the day or the month first",
                "date_order",
                f"In {quoted(text)} on line {line}, which comes first: day or month?",
                {"day": "dmy", "month": "mdy"},
            )
        return self._order

    def _scale_for(self, text: str, line: int, unit: TimeUnit | None) -> Scale:
        self.scale = self.scale or scale_of(map(_tidy, self._all_dates()), unit)
        if self.scale is None:
            raise Unclear(
                f"The times, such as {quoted(text)} on line {line}, are numbers that could count in any unit",
                "time_unit",
                f"Line {line} has the time {quoted(text)}. Is that in {listed(list(SECONDS_IN), 'or')}?",
                {unit: unit for unit in SECONDS_IN},
            )
        return self.scale

    def _on_day(self, year: int, month: int, day: int, rest: str) -> datetime:
        written = f"{year:04}-{month:02}-{day:02} {rest.lstrip(',.T ')}".strip()
        try:
            return datetime.fromisoformat(written)
        except ValueError:
            datetime.fromisoformat(written[:10])  # dateutil would swap a month of 13 with the day.
            return self._in_words(written)

    def _in_words(self, text: str) -> datetime:
        from dateutil import parser

        # dateutil reads "GMT+2" as two hours behind, and fills a missing part in from its default.
        text = re.sub(r"(?:GMT|UTC)(?=[-+]\d)", "", text)
        one, other = (
            parser.parse(text, default=datetime(*default), tzinfos=self._stated_zone)  # noqa: DTZ001
            for default in ((2000, 1, 1), (2004, 3, 3))
        )
        if one != other:
            raise ValueError
        return one

    def _stated_zone(self, name: str | None, offset: int | None) -> tzinfo | None:
        if offset is None and name and not self._zone_is_known:
            raise _Abbreviation
        return None if offset is None else timezone(timedelta(seconds=offset))


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text[:_MAX_CHARS]).split())


def _order_shown_by(text: str) -> DateOrder | None:
    if found := _DAY_AND_MONTH.fullmatch(_tidy(text)):
        first, second = int(found[1]), int(found[3])
        return "dmy" if second <= 12 < first <= 31 else "mdy" if first <= 12 < second <= 31 else None
    return None
