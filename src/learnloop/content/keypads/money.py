"""The keypad for amounts of money."""

import re

from learnloop.content.inputs import InputKind
from learnloop.content.keypads.keypad import Keypad

_PRICE = re.compile(r"[$£€][0-9]+(?:\.[0-9]+)?")


class Money(Keypad):
    """Digits, a point and the signs of the question's currency, or else the learner's. Sent as `$1.25`."""

    kind = InputKind.MONEY
    marking = "money"

    def is_usual_for(self, question: str, answer: str, marking: str) -> bool:
        return marking == self.marking or bool(_PRICE.fullmatch(answer))
