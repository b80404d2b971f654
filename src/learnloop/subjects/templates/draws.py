"""What a template's variables are drawn from: ranges, lists, and lists that the whole curriculum shares."""

import math
import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, overload

from learnloop.curriculum.tables import MAX_LIST_LENGTH, Table, suggestion
from learnloop.subjects.templates.values import DecimalNumber, FormulaError, Number, bounded
from learnloop.text import quoted

_N = r"-?[0-9]{1,15}(?:\.[0-9]{1,9})?"
_RANGE = re.compile(rf"({_N}) ?\.\. ?({_N})(?: by ({_N}))?")
_LISTED = re.compile(rf"{_N}(?: ?\| ?{_N})*")
_FRACTION = re.compile("-?[0-9]{1,9}/[1-9][0-9]{0,8}")
MAX_VALUES = 10**15
MAX_FIELDS = 40


class NumberRange(Sequence[Number]):
    """A range, counted in units of its last decimal place."""

    def __init__(self, units: range, scale: int) -> None:
        self._units, self._scale = units, scale

    def __len__(self) -> int:
        return len(self._units)

    @overload
    def __getitem__(self, at: int) -> Number: ...
    @overload
    def __getitem__(self, at: slice) -> "NumberRange": ...
    def __getitem__(self, at: int | slice) -> "Number | NumberRange":
        if isinstance(at, slice):
            return NumberRange(self._units[at], self._scale)
        return self._units[at] if self._scale == 1 else DecimalNumber(self._units[at], self._scale)

    def place_of(self, value: Number) -> int | None:
        units = value * self._scale
        return self._units.index(int(units)) if units.denominator == 1 and int(units) in self._units else None


def read_lists(files: Sequence[Table]) -> dict[str, Sequence[Any]]:
    """The [lists] of every file."""
    lists: dict[str, Sequence[Any]] = {}
    for file in files:
        table = file.table("lists", '{ names = ["Ana", "Ben"] }')
        for name in table.data:
            if name in lists:
                table.fault(f"there is already a list called {quoted(name)}", name)
            lists[name] = read_draw(table, name, {}) or (0,)
    return lists


def read_draw(table: Table, name: str, lists: Mapping[str, Sequence[Any]]) -> Sequence[Any] | None:
    """None, with a fault noted, if it cannot be drawn from.

    - `"2..9"`, `"-5..5"`, `"10..90 by 10"`, `"0.1..9.9"`: a number in the range, in steps of its last place
      unless `by` is given.
    - `[2, 0.5, "3/4"]`, `["rug", "garden"]`: one entry. One that is listed twice comes up twice as often.
    - `[{ name = "dime", worth = 10 }, ...]`: one row, used as `coin.name`. A field that only other rows have
      is `None`.
    - `"names"`: an entry of the list of that name under `[lists]`.

    A draw called `currency` follows the learner's profile. It lists `"dollars"`, `"pounds"` or `"euros"`, or
    rows with those as their `name`. A template that lacks the learner's currency is passed over if the skill
    has another.
    """
    given = table.data[name]
    try:
        if isinstance(given, str):
            return lists[given] if given in lists else _range(" ".join(given.split()), lists)
        entries = given if isinstance(given, list) else [given]
        if not 0 < len(entries) <= MAX_LIST_LENGTH:
            raise FormulaError(f"must list from 1 to {MAX_LIST_LENGTH:,} values")
        # A field that only some rows have is None in the others.
        fields = dict.fromkeys(key for each in entries if isinstance(each, dict) for key in each)
        if len(fields) > MAX_FIELDS:
            raise FormulaError(f"can have at most {MAX_FIELDS} fields in its rows")
        return tuple(
            fields | {key: _cell(cell) for key, cell in each.items()}
            if isinstance(each, dict)
            else _cell(each)
            for each in entries
        )
    except FormulaError as error:
        table.fault(f"the draw {quoted(name)} {error}", name)
        return None


def _range(text: str, lists: Mapping[str, object]) -> Sequence[Number]:
    if _LISTED.fullmatch(text):
        return tuple(DecimalNumber(each) if "." in each else int(each) for each in text.split("|"))
    if not (found := _RANGE.fullmatch(text)):
        advice = suggestion(text, lists) or ' (write "2..9", "10..90 by 10" or ["rug", "garden"])'
        raise FormulaError(f"has {quoted(text)}, which is neither a range nor a list{advice}")
    scale = 10 ** max(len(each.partition(".")[2]) for each in found.groups(""))
    low, high, step = (int(Fraction(each) * scale) if each else 1 for each in found.groups())
    if step <= 0 or low > high:
        raise FormulaError(f"has the range {quoted(text)}, which is empty: it must run upwards")
    if (high - low) // step > MAX_VALUES:
        raise FormulaError(f"has the range {quoted(text)}, which is too large")
    return NumberRange(range(low, high + 1, step), scale)


def _cell(given: object) -> Any:
    return bounded(tuple(map(_single, given))) if isinstance(given, list) else _single(given)


def _single(given: object) -> Any:
    if isinstance(given, float) and math.isfinite(given):
        return bounded(DecimalNumber(repr(given)))
    # TOML has no fractions. One that is not in lowest terms stays as it was written.
    if isinstance(given, str) and _FRACTION.fullmatch(given) and str(Fraction(given)) == given:
        return Fraction(given)
    if isinstance(given, int | str):
        return bounded(given)
    raise FormulaError('can hold only numbers, texts, lists of those, and rows such as { name = "dime" }')
