"""Keypads of digits."""

import re
from collections.abc import Callable
from string import digits
from typing import ClassVar

from learnloop.content.inputs import InputKind
from learnloop.content.keypads.keypad import Keypad

_NUMBER = re.compile(r"[0-9][0-9.,]*(?:(?: [0-9]+)?/[0-9]+| R [0-9]+)?")
_NEGATIVE = re.compile(r"(?<![\w)])(?<![\w)] )[-−][0-9]|(?<=[a-z] )[-−][0-9]")


class Digits(Keypad):
    marking = "number"
    signs: ClassVar[str] = ""
    """What it can write beside digits."""

    def is_usual_for(self, question: str, answer: str, marking: str) -> bool:
        # It has no minus, so among signed numbers it would tell the answer's sign.
        return marking == self.marking and not _NEGATIVE.search(question)

    def can_give(self, answer: str, is_right: Callable[[str], bool]) -> bool:
        """It will do if the number is right without its unit, or its commas."""
        number = _NUMBER.match(answer)
        return bool(number and not number[0].strip(f"{digits},{self.signs}") and is_right(number[0]))


class Whole(Digits):
    """The digits 0 to 9, with no minus. A unit after the answer need not be given."""

    kind = InputKind.WHOLE


class Decimal(Digits):
    """Digits and a point. Name it where some answers are whole, so that the keys give no clue."""

    kind = InputKind.DECIMAL
    signs = "."
