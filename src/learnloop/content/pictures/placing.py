"""Placing a number on a number line.

Each place on the line has a letter, and the letter is the answer. The number itself would only copy the
question, and a letter can be tapped, typed, heard and written on paper alike.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from typing import Literal

from learnloop.content.drawing import ACCENT, INK, LABEL_SIZE, SOFT, Drawing, text_width
from learnloop.content.figure import Answerable, Mistake, Picture, Settings
from learnloop.content.options import number_in
from learnloop.content.spoken import sentence
from learnloop.text import listed, quoted

KEY = "number_line"
# Without I and O, which look like numbers.
LETTERS = "ABCDEFGHJKLMNPQRSTUVW"
MOST_SPACES = len(LETTERS) - 1
# The line runs from 0 to this in its SVG, as placing.js expects.
LENGTH = 300
ASCII_LENGTH = 60
# That a slip lands on the next place, on one given side. An estimate.
NEXT_PLACE = 0.25

COUNTS_MARKS = Mistake(
    "line-counts-marks",
    "Counts the marks on a number line, not the spaces",
    "Counts the first mark as one, and so stops a mark short.",
    "Count the jumps, not the marks. You have not jumped yet at the mark where you start.",
    "Lay out a row of numbered cards and hop a toy along it. Count aloud only when the toy lands.",
)
WRONG_END = Mistake(
    "line-from-wrong-end",
    "Reads a number line from the wrong end",
    "Goes the right distance, but from the right-hand end.",
    "Numbers grow from left to right. Start from the smaller number, on the left.",
    "Draw a line from 0 to 10. Ask your child to put a finger on 0 first, then slide it to a number.",
)
SPACES_AS_ONES = Mistake(
    "line-spaces-as-ones",
    "Takes each space on a number line to be one",
    "Counts along in ones, whatever the numbers on the line say.",
    "A space is not always 1. Use the numbers on the line to find how much one jump is.",
    "Draw a line marked in tens, with only 0 and 50 written. Try counting in ones, then in tens. Which fits?",
)
LINE_AS_ONE = Mistake(
    "line-as-one-whole",
    "Takes all of a number line as one whole",
    "Finds the fraction of the whole line, though the line runs past 1.",
    "One whole goes from 0 to 1, not to the end of the line. Find 1 first.",
    "Draw a line from 0 to 2. Colour from 0 to 1, and ask your child for half of the coloured part.",
)


@dataclass(frozen=True, slots=True)
class Placing(Answerable):
    """A number line to put a number on. It has a label, or "", for each mark, and always for its ends.

    Each space between marks has `places` lettered places. One within `tolerance` of the number is right.
    """

    labels: tuple[str, ...]
    places: int = 1
    tolerance: str = "0"
    kind: Literal["placing"] = "placing"
    made: tuple[int, ...] = ()
    """In a worked example: the place that is marked."""

    keys = (KEY,)
    mistakes = (COUNTS_MARKS, WRONG_END, SPACES_AS_ONES, LINE_AS_ONE)
    answer_label = "Mark the line. Nearest letter:"

    @classmethod
    def read(cls, table: Settings) -> "Placing | None":
        """`number_line = { from = 0, to = 1, spaces = 4 }` with `answer = "3/4"`: the child shows where the
        number goes. Each place on the line has a letter, which is what is typed. On paper the child writes
        the nearest letter.

        - `from`, `to`: the ends, as whole numbers, decimals or fractions. `from` is 0 by default.
        - `spaces`: how many equal spaces the marks make, up to 20 (1).
        - `label_every`: a number is written after every so many spaces, and otherwise only at the ends. The
          answer must not be one of them.
        - `tolerance`: how far from the answer a place may be, under a quarter of the line. With it, there are
          up to 21 evenly spaced places, and without it the places are the marks.
        """
        if KEY not in table.data:
            return None
        inner = table.table(KEY, "{ from = 0, to = 1, spaces = 4 }")
        usual = {"from": "0", "to": "", "spaces": "1", "label_every": "0", "tolerance": "0"}
        given = {key: str(inner.data.get(key, value)) for key, value in usual.items()}
        start, end, spaces, every, tolerance = map(number_in, given.values())
        if unknown := [key for key in inner.data if key not in usual]:
            cause = f"has an unknown key {quoted(unknown[0])} (it takes {listed(list(usual))})"
        elif start is None or end is None or start >= end:
            cause = "needs a number 'from' below a number 'to'"
        elif spaces is None or spaces not in range(1, MOST_SPACES + 1):
            cause = f"needs from 1 to {MOST_SPACES} 'spaces'"
        elif every is None or every not in range(MOST_SPACES + 1):
            cause = "needs a whole number of spaces as 'label_every'"
        elif tolerance is None or not 0 <= tolerance < (end - start) / 4:
            cause = "needs a 'tolerance' from 0 to less than a quarter of its length"
        else:
            count, decimals = int(spaces), "." in given["from"] + given["to"]
            numbered = {*range(0, count, int(every) or count), count}
            labels = tuple(
                _written(start + (end - start) * mark / count, decimals) * (mark in numbered)
                for mark in range(count + 1)
            )
            line = cls(labels, MOST_SPACES // count if tolerance else 1, str(tolerance))
            if line._has_room():
                return line
            cause = "has no room for its numbers; give it a larger 'label_every'"
        table.fault(f"a number line {cause}", KEY)
        return None

    @property
    def options(self) -> tuple[str, ...]:
        return tuple(LETTERS[: self._spaces * self.places + 1])

    @property
    def wanted(self) -> str:
        return f"Type the letter of the place on the line, from A to {self.options[-1]}."

    def understood(self, typed: str) -> str | None:
        letter = typed.strip(" ().!'\"").upper()
        return letter if letter in self.options else None

    def answers_for(self, value: str) -> tuple[str, ...]:
        number = number_in(value)
        if number is None:
            return ()
        (start, end), last = self._ends, len(self.options) - 1
        place, reach = ((each * last / (end - start)) for each in (number - start, Fraction(self.tolerance)))
        near = [at for at in range(last + 1) if abs(at - place) <= reach]
        return tuple(LETTERS[at] for at in sorted(near, key=lambda at: abs(at - place)))

    def objection(self, value: str) -> str | None:
        number, (start, end) = number_in(value), self._ends
        if number is None or not start <= number <= end:
            return f"is not a number from {self.labels[0]} to {self.labels[-1]}"
        if number in map(number_in, self.labels):
            return "is written on the number line, which gives it away"
        if not self.answers_for(value):
            return "is at no place on the number line; change its 'spaces', or give it more 'tolerance'"
        return None

    def mistaken(self, value: str) -> Mapping[str, str]:
        number, (start, end) = number_in(value), self._ends
        if number is None:
            return {}
        space = (end - start) / self._spaces
        found = {WRONG_END: end - (number - start)}
        if self._spaces > 1 and (number - start) % space == 0:
            found[COUNTS_MARKS] = number - space
        if self._spaces > 1 and (number - start).denominator == 1:
            found[SPACES_AS_ONES] = start + (number - start) * space
        if start == 0 and number < 1 < end:
            found[LINE_AS_ONE] = number * end
        return {mistake.id: str(wrong) for mistake, wrong in found.items() if start <= wrong <= end}

    def slip_chance(self, answer: str, right: str) -> float:
        start, end = self._ends
        forgiven = Fraction(self.tolerance) * (len(self.options) - 1) // (end - start)
        return NEXT_PLACE * (abs(LETTERS.index(answer) - LETTERS.index(right)) <= forgiven + 1)

    def setting(self, answer: str) -> tuple[int, ...]:
        return (LETTERS.index(answer),)

    def answered(self, answer: str) -> Picture:
        return replace(self, made=tuple(self.setting(answer)))

    def ascii(self) -> list[str]:
        step = min(8, ASCII_LENGTH // (len(self.options) - 1))
        space, margin, numbers = step * self.places, " " * (len(self.labels[0]) // 2), ""
        for mark, label in enumerate(self.labels):
            if label:
                numbers = numbers.ljust(len(margin) + mark * space - len(label) // 2) + label + " "
        return [
            margin + "".join(letter.ljust(step) for letter in self.options),
            margin + "+".ljust(space, "-") * self._spaces + "+",
            numbers,
            *["Type the letter of the place."] * (not self.made),
        ]

    def draw(self) -> Drawing:
        drawing, step = Drawing(), LENGTH / (len(self.options) - 1)
        drawing.line(-10, 0, LENGTH + 10, 0, SOFT)
        for mark, label in enumerate(self.labels):
            x, reach = mark * self.places * step, 10 if label else 7
            drawing.line(x, -reach, x, reach, INK)
            drawing.text(x, 26, label.replace("-", "−"), LABEL_SIZE)
        for place, letter in enumerate(self.options):
            drawing.text(place * step, -22, letter, 13 if step < 20 else 15, ACCENT)
        for place in self.made:
            drawing.counter(place * step, 0, 7, "first")
        return drawing

    def spoken(self) -> list[str]:
        marks = zip(self.options[:: self.places], self.labels, strict=True)
        known = [f"{letter} is at {sentence(label)}" for letter, label in marks if label]
        return [
            f"A number line with evenly spaced places: {', '.join(self.options)}.",
            f"{listed(known)}.",
        ]

    @property
    def _spaces(self) -> int:
        return len(self.labels) - 1

    @property
    def _ends(self) -> tuple[Fraction, Fraction]:
        return number_in(self.labels[0]) or Fraction(), number_in(self.labels[-1]) or Fraction()

    def _has_room(self) -> bool:
        """Whether its numbers stand clear of each other."""
        shown = [(mark * LENGTH / self._spaces, label) for mark, label in enumerate(self.labels) if label]
        return all(
            right - left >= (text_width(one, LABEL_SIZE) + text_width(other, LABEL_SIZE)) / 2 + 4
            for (left, one), (right, other) in pairwise(shown)
        )


def _written(number: Fraction, decimals: bool) -> str:
    if decimals and 10**9 % number.denominator == 0:
        return f"{Decimal(number.numerator) / number.denominator:f}"
    return str(number)
