"""Marks, durations, numbers and names, as they are written in the cells of a log."""

import re
import unicodedata
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache

from learnloop.formats.logs.records import BadRow
from learnloop.text import quoted

# What R, pandas, SQL and DataShop write for a missing value.
MISSING = frozenset({"", ".", "-", "na", "n/a", "#n/a", "nan", "nat", "null", "none", "<na>", "\\n"})
_YES = ("1", "true", "t", "yes", "y", "correct", "right", "100%", "✓", "✔", "wahr", "vrai", "verdadero")
_NO = ("0", "false", "f", "no", "n", "incorrect", "wrong", "hint", "0%", "✗", "✘", "falsch", "faux", "falso")
_TRUTH = {**dict.fromkeys(_YES, True), **dict.fromkeys(_NO, False)}
# As in 1.0, or 1.000e+00 from numpy.
_AFTER_A_MARK = re.compile(r"(?<=.)(?:[.,]0*|(?:[.,]0*)?e[+-]?0+)$")

# Logs hold problems that were left open for weeks; a year is a mistake of units.
_MAX_SECONDS = 365 * 86400
_NUMBER = r"(\d+(?:[.,]\d+)?)"
_WITH_UNITS = re.compile(
    rf"(?:p(?:0+y)?(?:0+m)?(?=[\d.,wd]*(?:t|$)))?(?:{_NUMBER}w(?:eeks?)?)?(?:{_NUMBER}d(?:ays?)?)?t?"
    rf"(?:{_NUMBER}h(?:ours?|rs?)?)?(?:{_NUMBER}m(?:in(?:ute)?s?)?)?"
    rf"(?:{_NUMBER}s(?:ec(?:ond)?s?)?)?(?:{_NUMBER}ms)?"
)
_SECONDS_IN_UNIT = (7 * 86400, 86400, 3600, 60, 1, 0.001)
_STOPWATCH = re.compile(r"(?:(\d+):)?(\d+):(\d\d(?:[.,]\d+)?)")
_UNCLEAR = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_SCIENTIFIC = re.compile(r"(\d)(?:[.,](\d{1,20}))?[Ee]\+(\d\d)")
# East Asian keyboards type wide forms of the ASCII letters, digits and signs.
_NARROW = {0xFEE0 + code: code for code in range(ord("!"), ord("~") + 1)}
_GROUPED = re.compile(r"[1-9]\d{0,2}([,.' ])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_PLAIN_NUMBER = re.compile(r"-?(?:[0-9]{1,30}\.?[0-9]{0,30}|\.[0-9]{1,30})")

# A spreadsheet runs a cell that starts with one of these. A quotation mark in front prevents it.
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@＝＋－＠])")
# Several times the longest cell of any kind that is parsed here.
_MAX_CHARS = 60


class Exact(str):
    """A cell that was stored as a number, so its point is a decimal point whatever the file's style."""


class Entries(str):
    """A cell that a program gave as a list, so that no separator within an entry splits it."""

    entries: list[str]

    @classmethod
    def of(cls, entries: list[str]) -> "Entries":
        cell = cls("\n".join(entries))
        cell.entries = entries
        return cell


class Unsaved(str):
    """Stands in for a formula that no spreadsheet program has worked out. The text is the cell's place."""

    @property
    def cause(self) -> str:
        return f"The formula in {self} has no saved value; open the workbook in a spreadsheet and save it"


def is_missing(text: str) -> bool:
    return len(text) < 5 and text.lower() in MISSING


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text[: _MAX_CHARS + 1]).lower().replace("−", "-")


@lru_cache(maxsize=256)
def truth(text: str, what: str = "mark") -> bool | None:
    """A yes or a no; None for an empty cell."""
    if is_missing(text):
        return None
    found = _TRUTH.get(_AFTER_A_MARK.sub("", _plain(text)))
    if found is None:
        raise BadRow(f"The {what} {quoted(text)} is neither 1 nor 0")
    return found


def share(text: str, what: str) -> float | None:
    """A number from 0 to 1; None for an empty cell."""
    if is_missing(text):
        return None
    with suppress(ValueError):
        if 0 <= (found := float(text.replace(",", "."))) <= 1:
            return found
    raise BadRow(f"The {what} {quoted(text)} is not a number from 0 to 1")


def whole_number(text: str, what: str) -> int:
    plain = re.sub(r"[.,]0{1,2}$", "", _plain(name(text)))
    if grouped := _GROUPED.fullmatch(plain):
        plain = plain.replace(grouped[1], "")
    if not plain.removeprefix("-").isdecimal() or len(text) > _MAX_CHARS:
        raise BadRow(f"The {what} {quoted(text)} is not a whole number")
    return int(plain)


def has_unclear_mark(text: str) -> bool:
    """Whether the point or comma could be a decimal mark or could group thousands, as in 1,300."""
    return text[-4:-3] in (".", ",") and bool(_UNCLEAR.fullmatch(text))


@lru_cache(maxsize=4096)
def seconds(text: str, per_second: float = 1, mark: str | None = None) -> float | None:
    """A time taken, such as 12.5, '12,5', '1 min 5 s', '1:05' or 'PT1M5S'; None for an empty cell.

    `mark` is the decimal mark of the column, where that is known.
    """
    if is_missing(text):
        return None
    value = _duration(_plain(text), per_second, mark) if len(text) <= _MAX_CHARS else None
    if value is None or not 0 <= value <= _MAX_SECONDS:
        raise BadRow(f"The time taken, {quoted(text)}, is not a number of seconds from 0 to a year's")
    return value


def _duration(plain: str, per_second: float, mark: str | None) -> float | None:
    if has_unclear_mark(plain) and per_second <= 1:
        if mark is None and "," in plain:
            raise BadRow(f"The time taken, {quoted(plain)}, could be thousands or a decimal; use no comma")
        plain = plain.replace("." if mark == "," else ",", "")
    elif grouped := _GROUPED.fullmatch(plain):
        plain = plain.replace(grouped[1], "")
    try:
        return float(plain.replace(",", ".")) / per_second
    except ValueError:
        pass
    if watch := _STOPWATCH.fullmatch(plain):
        parts = zip(watch.groups(), _SECONDS_IN_UNIT[2:], strict=False)
    elif (units := _WITH_UNITS.fullmatch(plain.replace(" ", "").rstrip("."))) and units.lastindex:
        parts = zip(units.groups(), _SECONDS_IN_UNIT, strict=True)
    else:
        return None
    return sum(float(amount.replace(",", ".")) * unit for amount, unit in parts if amount)


@lru_cache(maxsize=2**16)
def name(text: str) -> str:
    """A learner's, skill's or item's name, without what typing or a column of floats did to it."""
    if text.endswith(".0") and text[:-2].isdecimal():
        return text[:-2]
    if shortened := _SCIENTIFIC.fullmatch(text):
        digits = shortened[1] + (shortened[2] or "")
        if len(digits) <= int(shortened[3]):
            raise BadRow(f"A spreadsheet has cut the id {quoted(text)} short; set its column to Text")
        return format(Decimal(text.replace(",", ".")).normalize(), "f")
    return " ".join(unicodedata.normalize("NFC", text).translate(_NARROW).split())


def as_a_spreadsheet_keeps_it(answer: str) -> str:
    """The answer without the zeros and commas that saving it in a spreadsheet may add or drop."""
    grouped = _GROUPED.fullmatch(answer)
    number = answer.replace(",", "") if grouped and grouped[1] == "," else answer.replace(",", ".")
    return format(Decimal(number).normalize(), "f") if _PLAIN_NUMBER.fullmatch(number) else answer


def guarded(text: str) -> str:
    """The text, written so that a spreadsheet will not run it."""
    return f"'{text}" if _FORMULA.match(text) and not _PLAIN_NUMBER.fullmatch(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
