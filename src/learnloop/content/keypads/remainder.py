"""The keypad for a division that leaves something over."""

from learnloop.content.inputs import InputKind
from learnloop.content.keypads.number import Digits


class Remainder(Digits):
    """A box for the quotient and one for the remainder, which may stay empty. Sent as `7 R 2` or `7`."""

    kind = InputKind.REMAINDER
    signs = " R"
    advice = "Tap R to put in what is left over."
    answer_label = "Answer, with R for what is left over"
