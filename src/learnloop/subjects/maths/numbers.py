"""Numbers as they are written. Mistakes act on digits, tops and bottoms, so 2/4 is not 1/2 here."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from learnloop.errors import UnreadableProblem

# Up to hundreds of billions: primary textbooks stop at millions.
MAX_DIGITS = 12
NUMERAL = r"[0-9]*\.[0-9]+|[0-9]+"
NUMBER = rf"(?:[0-9]+ )?[0-9]+/[0-9]+(?![0-9]|\.[0-9])|{NUMERAL}"
WHOLE, DECIMAL, FRACTION, MIXED = "whole", "decimal", "fraction", "mixed"

_VULGAR = "1/2 1/3 2/3 1/4 3/4 1/5 2/5 3/5 4/5 1/6 5/6 1/8 3/8 5/8 7/8"
_SIGNS = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # Full-width ASCII.
    | {sign: f" {text}" for sign, text in zip("½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞", _VULGAR.split(), strict=True)}
    | dict.fromkeys("−–—‐‑", "-")
    | dict.fromkeys("×✕·⋅∙", "*")
    | dict.fromkeys("⁄∕", "/")
    | dict.fromkeys("□☐▢", "_")
    | dict.fromkeys("\u200b\ufeff", "")
    | {"÷": " / "}
)
_PLACES = ("one", "ten", "hundred", "thousand", "ten thousand", "hundred thousand", "million")


class Number(NamedTuple):
    """Its value is `over / bottom`. The bottom of a whole number is 1, and that of 0.25 is 100."""

    text: str
    kind: str
    over: int
    bottom: int = 1
    whole: int = 0
    """What stands before the point or the fraction."""
    places: int = 0

    def __str__(self) -> str:
        return self.text

    @property
    def value(self) -> Fraction:
        return Fraction(self.over, self.bottom)

    @property
    def top(self) -> int:
        """The numerator, or the digits after the point."""
        return self.over - self.whole * self.bottom

    @property
    def fractional(self) -> bool:
        return self.kind in (FRACTION, MIXED)


def plain(text: str) -> str:
    """The text in lower case, with single spaces and ASCII signs."""
    return " ".join((text if text.isascii() else text.translate(_SIGNS)).lower().split())


@lru_cache(maxsize=4096)
def read_number(text: str) -> Number:
    """The number that a match of NUMBER spells."""
    if len(text) > MAX_DIGITS and any(len(n) > MAX_DIGITS for n in re.split("[ /]", text.replace(".", ""))):
        raise UnreadableProblem(f"A number in a problem can have at most {MAX_DIGITS} digits.")
    if "/" in text:
        *wholes, top, bottom = map(int, re.split("[ /]", text))
        if not bottom:
            raise UnreadableProblem("A fraction cannot have 0 on the bottom.")
        if whole := sum(wholes):
            return Number(f"{whole} {top}/{bottom}", MIXED, whole * bottom + top, bottom, whole)
        return Number(f"{top}/{bottom}", FRACTION, top, bottom)
    before, _, after = text.partition(".")
    digits, places = int(before + after), len(after)
    kind = DECIMAL if places else WHOLE
    return Number(pointed(digits, places), kind, digits, 10**places, digits // 10**places, places)


def whole_number(value: int) -> Number:
    return Number(str(value), WHOLE, value, 1, value)


def pointed(digits: int, places: int) -> str:
    """The digits with a point that many places from the right: (37, 3) is 0.037, and (37, -1) is 370."""
    if places <= 0:
        return str(digits * 10**-places)
    text = str(abs(digits)).zfill(places + 1)
    return f"{'-' * (digits < 0)}{text[:-places]}.{text[-places:]}"


def as_decimal(value: Fraction) -> str:
    """The value with a point, or as a fraction if its digits never end."""
    bottom = value.denominator
    for places in range(bottom.bit_length()):
        if 10**places % bottom == 0:
            return pointed(value.numerator * 10**places // bottom, places)
    return str(value)


def as_mixed(value: Fraction) -> str:
    whole, top = divmod(abs(value.numerator), value.denominator)
    return "-" * (value < 0) + joined(whole, top, value.denominator)


def joined(whole: int, top: int, bottom: int) -> str:
    """A whole part and a fraction, written without whichever is nothing."""
    if not top or bottom == 1:
        return str(whole + top)
    return f"{whole} {top}/{bottom}" if whole else f"{top}/{bottom}"


def power_of_ten(number: Number) -> int | None:
    """2 for 100, -1 for 0.1, and None for any other kind of number."""
    digits = str(number.over)
    return len(digits) - 1 - number.places if digits.rstrip("0") == "1" and not number.fractional else None


def place_name(power: int) -> str:
    """'ten' for 1, 'hundredth' for -2."""
    if abs(power) >= len(_PLACES):
        return f"{10 ** abs(power):,}{'th' * (power < 0)}"
    return _PLACES[abs(power)] + "th" * (power < 0)
