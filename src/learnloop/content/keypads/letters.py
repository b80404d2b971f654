"""Answers in words."""

import re
from collections.abc import Callable

from learnloop.content.inputs import InputKind
from learnloop.content.keypads.keypad import Keypad

_WORDS = re.compile(r"(?:[^\W\d_]|['’ -])+")
_ON_OUR_KEYS = re.compile("[A-Za-z' -]*")


class Word(Keypad):
    """The letters a to z, which correct no spelling. An answer with an accent gets the device's keyboard."""

    kind = InputKind.WORD
    marking = "text"
    advice = "Tap the letters, then the green button."

    def is_usual_for(self, question: str, answer: str, marking: str) -> bool:
        return answer.isalpha() and marking not in ("number", "expression")

    def can_give(self, answer: str, is_right: Callable[[str], bool]) -> bool:
        return answer.isalpha() or bool(_WORDS.fullmatch(answer))

    def fitted_to(self, answer: str) -> Keypad:
        return self if _ON_OUR_KEYS.fullmatch(answer) else FreeText()


class FreeText(Keypad):
    """The device's own keyboard, for negative numbers, algebra, units and anything else."""

    kind = InputKind.TEXT
    advice = "Tap the box and type your answer."

    def is_usual_for(self, question: str, answer: str, marking: str) -> bool:
        return True
