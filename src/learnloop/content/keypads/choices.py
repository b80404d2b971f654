"""Answers that are picked."""

from learnloop.content.inputs import InputKind
from learnloop.content.keypads.keypad import Keypad

_SIGNS = {"<": "is less than", "=": "is equal to", ">": "is more than"}


class Choice(Keypad):
    """A button for each of the `choices`. In a terminal or on paper, its letter will do."""

    kind = InputKind.CHOICE
    is_picked = True
    advice = "Tap one, then the green button."


class Sign(Choice):
    """Three large buttons, for `<`, `=` and `>`. It needs no `choices`."""

    kind = InputKind.SIGN
    choices = tuple(_SIGNS)
    answer_label = "Sign"

    def spoken(self, choice: str) -> str:
        return _SIGNS[choice]
