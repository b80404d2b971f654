"""A ruler with one or two things to measure."""

from dataclasses import dataclass
from typing import Literal

from learnloop.content.drawing import PAINTS, Drawing
from learnloop.content.figure import Picture, Settings
from learnloop.text import listed, quoted

SETTINGS = ("from", "to", "length", "unit", "second", "counted")
RULER_UNIT = 26
# What fits across a terminal.
LONGEST_RULER = 15
THING_HEIGHT, ROW_HEIGHT = 14, 22


@dataclass(frozen=True, slots=True)
class Ruler(Picture):
    """A thing that lies along a ruler, from the mark `start` to the mark `end`."""

    length: int
    start: int
    end: int
    unit: str = "cm"
    second: tuple[int, int] | None = None
    """The start and end of another thing, above the first. The two are then called A and B, from the top."""
    counted: bool = False
    """Whether the first thing's spaces are numbered."""
    kind: Literal["ruler"] = "ruler"

    keys = ("ruler",)

    @classmethod
    def read(cls, table: Settings) -> "Ruler | None":
        """`ruler = { from = 2, to = 7 }` lays a thing along a ruler. It also takes `length` (10, and at most
        15) and `unit` (`"cm"`). `second = { from = 0, to = 9 }` lays another thing above it, and they are
        then A and B, from the top. `counted = true` numbers the first one's spaces.
        """
        if not table.has("ruler"):
            return None
        inner = table.table("ruler", "{ from = 2, to = 7 }")
        if unknown := [key for key in inner.data if key not in SETTINGS]:
            table.fault(
                f"a ruler has an unknown key {quoted(unknown[0])} (it takes {listed(SETTINGS)})", "ruler"
            )
            return None
        length, first = inner.value("length", int, 10, "a whole number"), _ends(inner)
        second = _ends(inner.table("second", "{ from = 0, to = 4 }")) if inner.has("second") else None
        counted = inner.value("counted", bool, False, "true or false")
        if all(0 <= start < end <= length <= LONGEST_RULER for start, end in (first, second or first)):
            return cls(length, *first, inner.text("unit", "cm"), second, counted)
        table.fault(f"a ruler needs 'from' below 'to', within a 'length' of at most {LONGEST_RULER}", "ruler")
        return None

    def _things(self) -> list[tuple[str, int, int]]:
        """Each one's letter, start and end, from the top."""
        if self.second:
            return [("A", *self.second), ("B", self.start, self.end)]
        return [("", self.start, self.end)]

    def ascii(self) -> list[str]:
        lines = [
            f"{'    ' * start}{'====' * (end - start)}= {letter}".rstrip()
            for letter, start, end in self._things()
        ]
        if self.counted:
            lines.append("    " * self.start + "".join(f"{n + 1:>3} " for n in range(self.end - self.start)))
        numbers = "".join(str(mark).ljust(4) for mark in range(self.length + 1))
        return [*map(str.rstrip, lines), "+---" * self.length + "+", f"{numbers.rstrip()} {self.unit}"]

    def draw(self) -> Drawing:
        drawing = Drawing()
        for letter, start, end in self._things():
            left, right = start * RULER_UNIT, end * RULER_UNIT
            top = -ROW_HEIGHT if letter == "A" else 0
            if top:  # It does not touch the ruler, so lines lead down to its marks.
                for x in (left, right):
                    drawing.line(x, top + THING_HEIGHT, x, 17, width=0.8)
            drawing.rect(left, top, right - left, THING_HEIGHT, PAINTS["first"], 3)
            if letter:
                drawing.text(-14, top + THING_HEIGHT / 2, letter, 14)
        if self.counted:
            for n in range(self.end - self.start):
                left = (self.start + n) * RULER_UNIT
                drawing.rect(left, -12, RULER_UNIT, RULER_UNIT, PAINTS["first"], 3)
                drawing.text(left + RULER_UNIT / 2, 1, str(n + 1), 14)
        drawing.rect(-12, 17, self.length * RULER_UNIT + 46, 36, PAINTS["second"], 4)
        for mark in range(self.length + 1):
            drawing.line(mark * RULER_UNIT, 17, mark * RULER_UNIT, 27, width=1.4)
            drawing.text(mark * RULER_UNIT, 39, str(mark), 14)
        drawing.text(self.length * RULER_UNIT + 21, 40, self.unit, 11)
        return drawing

    def spoken(self) -> list[str]:
        said = [
            f"{letter or 'The thing on it'} goes from {start} to {end}."
            for letter, start, end in self._things()
        ]
        if self.counted:
            said.append(f"The spaces are counted, up to {self.end - self.start}.")
        return [" ".join([f"A ruler in {self.unit}.", *said])]


def _ends(table: Settings) -> tuple[int, int]:
    return table.value("from", int, 0, "a whole number"), table.value("to", int, 0, "a whole number")
