"""A curriculum's patterns, such as `{10..99} - {10..99}`: drawing from one, and measuring against one."""

import re
from collections.abc import Sequence
from functools import lru_cache
from math import log10
from random import Random
from typing import NamedTuple

from learnloop.subjects.maths.numbers import MAX_DIGITS, NUMERAL, pointed

# What it costs a numeral to be outside its slot. Each power of ten beyond the range adds 1.
OUTSIDE = 0.3

_NUMERALS = re.compile(NUMERAL)
_PIECES = re.compile(rf"(\{{[^{{}}]*\}}|{NUMERAL})")
_N = rf"[0-9]{{1,{MAX_DIGITS}}}(?:\.[0-9]{{1,{MAX_DIGITS}}})?"
_SLOT = re.compile(rf"(?:([a-z]): )?(?:([a-z]) \* )?(?:({_N})\.\.({_N})(?: by ({_N}))?|({_N}(?:\|{_N})*))")

Numeral = tuple[int, int]
"""Its digits as a whole number, and how many of them follow the point."""


class Slot(NamedTuple):
    values: Sequence[int]
    places: int
    name: str = ""
    times: str = ""
    """The name of another slot, of which this one is a multiple."""


def outline_parts(text: str) -> tuple[str, list[Numeral]]:
    """The text with `{}` for each numeral, and the numerals."""
    return _NUMERALS.sub("{}", text), [_numeral(found) for found in _NUMERALS.findall(text)]


def _numeral(text: str) -> Numeral:
    before, _, after = text.partition(".")
    return int(before + after), len(after)


class Pattern:
    """Problem text with slots. Raises ValueError for a slot that cannot be read.

    With `subject = "maths"`, a skill describes its problems by a pattern, which both makes problems and
    recognises typed ones. Where two skills fit a problem, it belongs to the lower grade, and then to the one
    listed first.

    ```toml
    problems.like = "{20..98} - {11..89}"   # one pattern, or a list
    problems.has = ["one-borrow"]           # `lacks` forbids features
    ```

    A slot is a range such as `{10..99}`, `{0.1..9.9}` or `{10..90 by 10}`, or a list such as `{2|5|10}`.
    After `{d: 3..12}`, `{d}` is the same number again and `{d * 2..9}` is a multiple of it. Forms that hold
    words or a drawing have a short spelling: `count {1..10}`, `write {11..99}`, `shaded {1..3}/4`,
    `count from {2..40} by 5`, `story groups: {2..9}, {2..9}`. A problem's `difficulty` rises with the size of
    its numbers, and with features that the skill does not require.
    """

    def __init__(self, text: str) -> None:
        pieces = _PIECES.split(text)
        if re.search("[{}]", "".join(pieces[::2])):
            raise ValueError("its braces do not pair up")
        self.template = "{}".join(pieces[::2])
        self.slots = [_slot(piece.strip("{}")) for piece in pieces[1::2]]
        self.named = {
            slot.name: index for index, slot in enumerate(self.slots) if slot.name and not slot.times
        }
        if any(slot.times and slot.times not in self.named for slot in self.slots):
            raise ValueError("it uses a name that no plain slot has")

    def draw(self, rng: Random) -> str:
        return self._fill([_choose(slot, rng) for slot in self.slots])

    def may_fit(self, numerals: list[Numeral]) -> bool:
        """A quick first look, which leaves multiples to `measure`."""
        for slot, (digits, places) in zip(self.slots, numerals, strict=True):
            if not slot.times and (places != slot.places or digits not in slot.values):
                return False
        return True

    def measure(self, numerals: list[Numeral]) -> tuple[float, float]:
        """How far the numerals are from fitting (0 if they do), and how high in their ranges, from 0 to 1."""
        distance, heights = 0.0, []
        for slot, (digits, places) in zip(self.slots, numerals, strict=True):
            if slot.times:
                base, base_places = numerals[self.named[slot.times]]
                digits, left = divmod(digits, base or 1)
                places -= base_places
                distance += 2 * OUTSIDE * (left > 0)
            low, high = slot.values[0], slot.values[-1]
            if places != slot.places:
                distance += OUTSIDE * (1 + (not places or not slot.places))
                digits = digits * 10 ** max(0, slot.places - places) // 10 ** max(0, places - slot.places)
            if digits not in slot.values:
                nearest = min(max(digits, low), high)
                distance += OUTSIDE * (1 + 3 * (nearest == digits)) + abs(log10((digits + 1) / (nearest + 1)))
            if high > low:
                heights.append(min(max((digits - low) / (high - low), -0.25), 1.25))
        return distance, sum(heights) / len(heights) if heights else 0.5

    def _fill(self, values: list[int]) -> str:
        numerals = []
        for slot, value in zip(self.slots, values, strict=True):
            places = slot.places
            if slot.times:
                base = self.named[slot.times]
                value, places = value * values[base], places + self.slots[base].places
            numerals.append(pointed(value, places))
        return self.template.format(*numerals)


def _choose(slot: Slot, rng: Random) -> int:
    value = rng.choice(slot.values)
    # Nobody sets 2.50 + 1.0.
    return value + 1 if slot.places and value % 10 == 0 and value + 1 in slot.values else value


@lru_cache(maxsize=512)
def _slot(text: str) -> Slot:
    found = _SLOT.fullmatch(f"{text} * 1" if text.isalpha() else text)
    if not found:
        raise ValueError(f"{{{text[:40]}}} is not a slot such as {{10..99}}")
    name, times, low, high, step, listed = found.groups("")
    digits, places = zip(
        *map(_numeral, listed.split("|") if listed else filter(None, (low, high, step))), strict=True
    )
    values = sorted(digits) if listed else range(digits[0], digits[1] + 1, max(1, *digits[2:], 1))
    if len(set(places)) > 1 or not values:
        raise ValueError(f"{{{text[:40]}}} must run upwards, with the same decimal places throughout")
    return Slot(values, places[0], name, times)
