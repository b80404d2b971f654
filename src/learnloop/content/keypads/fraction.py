"""The keypad for fractions and mixed numbers."""

from collections.abc import Sequence

from learnloop.content.inputs import InputKind
from learnloop.content.keypads.number import Digits


class Fraction(Digits):
    """A top and a bottom, and a whole number if one is wanted. Sent as `3/4`, `2 1/3` or `5`."""

    kind = InputKind.FRACTION
    signs = " /"
    advice = "Fill in the top, then tap the bottom box."

    def on_screen(self, answer: str, choices: Sequence[str]) -> dict[str, object]:
        # The script queries a lone 56 only where five sixths could be meant.
        return super().on_screen(answer, choices) | {"fractional": "/" in answer}
