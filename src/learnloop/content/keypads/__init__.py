"""The ways of answering that need no picture. Each module has a script of its name on the child's screen."""

from collections.abc import Callable

from learnloop.content.inputs import InputKind
from learnloop.content.keypads.choices import Choice, Sign
from learnloop.content.keypads.fraction import Fraction
from learnloop.content.keypads.keypad import Keypad
from learnloop.content.keypads.letters import FreeText, Word
from learnloop.content.keypads.money import Money
from learnloop.content.keypads.number import Decimal, Whole
from learnloop.content.keypads.remainder import Remainder
from learnloop.content.keypads.time import Time

KEYPADS: dict[InputKind, Keypad] = {
    each.kind: each()
    for each in (Money, Time, Whole, Decimal, Fraction, Remainder, Word, FreeText, Choice, Sign)
}
"""An author names one by its kind, as `input`. They are in the order in which `keypad_for` tries them."""


def keypad_for(question: str, answer: str, marking: str, is_right: Callable[[str], bool]) -> Keypad:
    """The plainest that will do for a typed answer, where its author has named none."""
    usual = (each for each in KEYPADS.values() if each.is_usual_for(question, answer, marking))
    return next(each for each in usual if each.can_give(answer, is_right))
