"""What a formula works with: exact numbers, text, flat lists and an author's rows, all of bounded size."""

from fractions import Fraction
from typing import Any

from learnloop.subjects.amounts.numerals import as_decimal

# About 60 digits: far past any school answer, and still quick to work with.
MAX_BITS = 200
MAX_LIST_LENGTH = 200
MAX_TEXT_CHARS = 4000

Number = int | Fraction


class FormulaError(Exception):
    """Its message is the cause, for the author."""

    def __init__(self, cause: str, formula: str = "") -> None:
        super().__init__(cause)
        self.formula = formula


class Undefined(FormulaError):
    """A sound formula has no value for this draw, as when it divides by zero."""


class DecimalNumber(Fraction):
    """A number that is written with a point. So is whatever is worked out from it."""

    __slots__ = ()

    def __repr__(self) -> str:
        # A variant's seal is made from this and is stored, so it must not follow the name of the class.
        return f"Pointed({self.numerator}, {self.denominator})"


def number(value: Any) -> Number:
    if isinstance(value, Number):
        return value
    raise FormulaError(f"needs a number where it has {described(value)}")


def size_of(value: Any) -> Number:
    signed = number(value)
    return -signed if signed < 0 else signed


def whole(value: Any) -> int:
    if number(value).denominator != 1:
        raise Undefined(f"needs a whole number where it has {written(value)}")
    return int(value)


def bounded(value: Any) -> Any:
    """The value itself, unless it is past a limit."""
    if isinstance(value, str):
        if len(value) > MAX_TEXT_CHARS:
            raise FormulaError(f"makes a text that is too long: the limit is {MAX_TEXT_CHARS:,} characters")
    elif isinstance(value, Number):
        if value.numerator.bit_length() > MAX_BITS or value.denominator.bit_length() > MAX_BITS:
            raise too_large()
    elif isinstance(value, tuple) and len(value) > MAX_LIST_LENGTH:
        raise too_long()
    return value


def too_large() -> FormulaError:
    return FormulaError("makes a number that is too large: the limit is 60 digits")


def too_long() -> FormulaError:
    return FormulaError(f"makes a list that is too long: the limit is {MAX_LIST_LENGTH} entries")


def written(value: Any) -> str:
    if isinstance(value, str) or type(value) is int:
        return str(value)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, DecimalNumber):
        return as_decimal(value)
    if isinstance(value, Number):
        return str(value)
    if isinstance(value, tuple):
        return ", ".join(written(each) for each in value if each is not None)
    if isinstance(value, dict):
        raise FormulaError(f"shows a whole row; pick one of its fields, such as .{next(iter(value), 'name')}")
    raise FormulaError("has None where a value is needed")


def described(value: Any) -> str:
    kinds = {str: "text", tuple: "a list", dict: "a row", type(None): "None"}
    return kinds.get(type(value), "a number")
