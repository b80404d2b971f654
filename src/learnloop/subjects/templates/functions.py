"""The functions that a formula may call."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from learnloop.content.spoken import PART_NAMES
from learnloop.subjects.amounts.number_words import in_words
from learnloop.subjects.templates.english import plural_of
from learnloop.subjects.templates.values import (
    MAX_LIST_LENGTH,
    DecimalNumber,
    FormulaError,
    Number,
    Undefined,
    described,
    number,
    size_of,
    too_long,
    whole,
    written,
)
from learnloop.text import listed

MOST_PLACES = 20
# Trial division up to a thousand.
LARGEST_FACTORED = 10**6
LARGEST_IN_WORDS = 10**12


def rounded(value: Any, places: Any = 0) -> Number:
    """A half goes away from zero, as at school, where Python's goes to the even number."""
    if abs(whole(places)) > MOST_PLACES:
        raise FormulaError(f"can round to at most {MOST_PLACES} places")
    unit = Fraction(10) ** -whole(places)
    size = math.floor(size_of(value) / unit + Fraction(1, 2)) * unit
    signed = -size if value < 0 else size
    return DecimalNumber(signed) if places > 0 else int(signed)


def _entries(*given: Any) -> tuple[Any, ...]:
    """Of one list, or of several values. None stands for an entry that is left out."""
    entries = given[0] if len(given) == 1 and isinstance(given[0], tuple) else given
    return tuple(each for each in entries if each is not None)


def _numbers(*given: Any) -> list[Number]:
    if numbers := [number(each) for each in _entries(*given)]:
        return numbers
    raise Undefined("needs a number where it has an empty list")


def _like(result: Number, *sources: Any) -> Number:
    return DecimalNumber(result) if any(isinstance(each, DecimalNumber) for each in sources) else result


def _sum(values: Any) -> Number:
    return _like(sum(map(number, _entries(values))), *_entries(values))


def _sqrt(value: Any) -> Number:
    root = Fraction(math.isqrt(abs(number(value).numerator)), math.isqrt(value.denominator))
    if root * root != value:
        raise Undefined(f"needs a square where it has {written(value)}")
    return _like(root, value)


def _range(*limits: Any) -> tuple[int, ...]:
    numbers = range(*map(whole, limits))
    if numbers[MAX_LIST_LENGTH:]:
        raise too_long()
    return tuple(numbers)


def _factors(value: Any) -> tuple[int, ...]:
    if not 0 < (n := whole(value)) <= LARGEST_FACTORED:
        raise Undefined(f"can find factors only from 1 to {LARGEST_FACTORED:,}")
    small = [each for each in range(1, math.isqrt(n) + 1) if n % each == 0]
    return tuple(sorted({*small, *(n // each for each in small)}))


def _len(values: Any) -> int:
    if not isinstance(values, str | tuple):
        raise FormulaError(f"needs a list or text where it has {described(values)}")
    return len(values)


def _mixed(value: Any) -> str:
    wholes, part = divmod(Fraction(size_of(value)), 1)
    return ("-" if value < 0 else "") + (" ".join(str(each) for each in (wholes, part) if each) or "0")


def _words(value: Any) -> str:
    if abs(whole(value)) >= LARGEST_IN_WORDS:
        raise FormulaError("can put at most 12 digits into words")
    return ("minus " if value < 0 else "") + in_words(abs(whole(value)))


def _part(bottom: Any) -> str:
    if whole(bottom) not in PART_NAMES:
        raise Undefined("can name only halves to twelfths, hundredths and thousandths")
    return PART_NAMES[whole(bottom)]


def _noun(count: Any, one: Any, many: Any = None) -> str:
    return written(one) if count == 1 else written(many) if many else plural_of(written(one))


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": lambda value: _like(size_of(value), value),
    "min": lambda *values: min(_numbers(*values)),
    "max": lambda *values: max(_numbers(*values)),
    "sum": _sum,
    "round": rounded,
    "floor": lambda value: math.floor(number(value)),
    "ceil": lambda value: math.ceil(number(value)),
    "int": lambda value: int(number(value)),
    "sqrt": _sqrt,
    "gcd": lambda *values: math.gcd(*map(whole, _numbers(*values))),
    "lcm": lambda *values: math.lcm(*map(whole, _numbers(*values))),
    "factors": _factors,
    "numerator": lambda value: number(value).numerator,
    "denominator": lambda value: number(value).denominator,
    "range": _range,
    "sorted": lambda values: tuple(sorted(_numbers(values))),
    "len": _len,
    "decimal": lambda value: DecimalNumber(number(value)),
    "fraction": lambda value: Fraction(number(value)),
    "mixed": _mixed,
    "words": _words,
    "part": _part,
    "parts": lambda bottom: plural_of(_part(bottom)),
    "str": written,
    "capital": lambda text: written(text)[:1].upper() + written(text)[1:],
    "noun": _noun,
    "count": lambda count, one, many=None: f"{written(count)} {_noun(count, one, many)}",
    "listed": lambda values: listed([written(each) for each in _entries(values)]),
    "join": lambda values, between: written(between).join(map(written, _entries(values))),
    "when": lambda condition: "" if condition else None,
}
