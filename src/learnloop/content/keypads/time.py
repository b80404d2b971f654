"""The keypad for a time of day."""

from learnloop.content.inputs import InputKind
from learnloop.content.keypads.keypad import Keypad


class Time(Keypad):
    """A box for the hour and one for the minutes. Sent as `3:05`."""

    kind = InputKind.TIME
    marking = "time"
    advice = "Put in the hour, and then the minutes."
    answer_label = "Time"
