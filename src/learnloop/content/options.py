"""Reading what an author gives a picture, such as `{ shape = "circle", parts = 4 }` or `["Ana: 5"]`."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from fractions import Fraction
from typing import Any, TypeVar

from learnloop.content.figure import Settings
from learnloop.text import listed, quoted

T = TypeVar("T")
MAX_LABEL = 12
_NUMBER = re.compile(r"(-?)(?:(\d{1,9}) (?=\d+/))?(\d{1,9}/0*[1-9]\d{0,8}|\d{0,9}\.?\d{1,9})", re.ASCII)
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")


class Unfit(Exception):
    """What is wrong with a picture, to follow its key: "needs a 'shape'"."""


class Options:
    """Each method raises `Unfit`. A key whose formula gave None counts as absent."""

    def __init__(self, data: object) -> None:
        if not isinstance(data, Mapping):
            raise Unfit("must be a table in braces")
        self._data = {key: value for key, value in data.items() if value is not None}
        self._asked: list[str] = []

    def text(self, key: str, default: str = "", longest: int = 40) -> str:
        return _short(key, self._get(key, default), longest)

    def one_of(self, key: str, names: Sequence[T]) -> T:
        """The first is the default."""
        if (name := self._get(key, names[0])) not in names:
            raise Unfit(f"needs {listed([quoted(each) for each in names], 'or')} as {quoted(key)}")
        return names[names.index(name)]

    def flag(self, key: str) -> bool:
        if (value := str(self._get(key, False)).lower()) not in ("true", "false", "yes", "no"):
            raise Unfit(f"needs true or false as {quoted(key)}")
        return value in ("true", "yes")

    def whole(self, key: str, default: int, low: int, high: int) -> int:
        number = number_in(str(self._get(key, default)))
        if number is None or number.denominator != 1 or not low <= number <= high:
            raise Unfit(f"needs a whole number from {low} to {high} as {quoted(key)}")
        return int(number)

    def texts(self, key: str, fewest: int, most: int, longest: int = 40) -> tuple[str, ...]:
        """A formula in the list may itself give a list."""
        given = self._get(key, [])
        entries = [each for entry in _as_list(given) for each in _as_list(entry)]
        if not fewest <= len(entries) <= most:
            raise Unfit(f"needs from {fewest} to {most} entries in {quoted(key)}")
        return tuple(_short(key, each, longest) for each in entries)

    def numbers(self, key: str, fewest: int, most: int) -> tuple[Fraction, ...]:
        numbers = [number_in(each) for each in self.texts(key, fewest, most)]
        if any(each is None or each < 0 for each in numbers):
            raise Unfit(f"needs numbers that are not below 0 in {quoted(key)}")
        return tuple(each for each in numbers if each is not None)

    def wholes(self, key: str, fewest: int, most: int, low: int, high: int) -> tuple[int, ...]:
        numbers = self.numbers(key, fewest, most)
        if any(each.denominator != 1 or not low <= each <= high for each in numbers):
            raise Unfit(f"needs whole numbers from {low} to {high} in {quoted(key)}")
        return tuple(map(int, numbers))

    def read(self, make: "Callable[[Options], T]") -> T:
        made = make(self)
        settings(self._data, self._asked)
        return made

    def _get(self, key: str, default: object) -> object:
        self._asked += [key] * (key not in self._asked)
        return self._data.get(key, default)


def reading(table: Settings, key: str, read: Callable[[Any], T]) -> T | None:
    """What `read` makes of the key's value. None if it is absent or has a fault."""
    if key not in table.data:
        return None
    try:
        return read(table.unchecked(key))
    except Unfit as fault:
        table.fault(f"{quoted(key)} {fault}", key)
        return None


def from_table(table: Settings, key: str, make: Callable[[Options], T]) -> T | None:
    """None if the key is absent, or has a fault."""
    made = from_tables(table, key, make, 1, 1)
    return made[0] if made else None


def from_tables(table: Settings, key: str, make: Callable[[Options], T], fewest: int, most: int) -> list[T]:
    """For a key that takes a list of tables. Empty if it is absent, or has a fault."""
    if key not in table.data:
        return []
    is_list = isinstance(table.data[key], list)
    given = _as_list(table.value(key, list, [], "a list") if is_list else table.table(key, "{ ... }").data)
    try:
        if not fewest <= len(given) <= most:
            raise Unfit(f"needs from {fewest} to {most} tables" if most > 1 else "must be one table")
        return [Options(each).read(make) for each in given]
    except Unfit as cause:
        table.fault(f"{quoted(key)} {cause}", key)
        return []


def entries(given: object) -> list[str]:
    """A list, in which one entry alone needs no brackets."""
    listing = given if isinstance(given, list) else [given]
    return [str(each).strip() for each in listing if each is not None]


def label_and_rest(entry: str) -> tuple[str, str]:
    """Of "Ana: 5"."""
    label, _, rest = entry.rpartition(":")
    if len(label.strip()) > MAX_LABEL:
        raise Unfit(f"has a label of over {MAX_LABEL} characters")
    return label.strip(), rest.strip()


def settings(given: object, known: Collection[str]) -> Mapping[str, object]:
    """A value that is no table stands for the first of the `known` keys."""
    table = given if isinstance(given, dict) else {next(iter(known)): given}
    if unknown := [key for key in table if key not in known]:
        raise Unfit(f"has an unknown key {quoted(unknown[0])} (it takes {listed(list(known))})")
    return {key: value for key, value in table.items() if value is not None}


def number_in(text: str) -> Fraction | None:
    """A whole number, a decimal, a fraction or a mixed number."""
    found = _NUMBER.fullmatch(_THOUSANDS.sub("", text.strip().replace("−", "-")))
    return (int(found[2] or 0) + Fraction(found[3])) * (-1 if found[1] else 1) if found else None


def as_mixed(number: Fraction) -> str:
    whole, part = divmod(number, 1)
    return " ".join(str(each) for each in (whole, part) if each) or "0"


def _as_list(given: object) -> list[object]:
    return list(given) if isinstance(given, list | tuple) else [given]


def _short(key: str, given: object, longest: int) -> str:
    if len(text := " ".join(str(given).split())) > longest:
        raise Unfit(f"has room for only {longest} characters in {quoted(key)}")
    return text
