"""Data that is not yet in a graph: a jumble of things to count, and sticks to measure."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from random import Random
from typing import Literal, TypeVar

from learnloop.content.dials import Board
from learnloop.content.drawing import INK, LINE, PAINTS, PANEL, Drawing
from learnloop.content.figure import Picture, Settings
from learnloop.content.icons import draw_icon, has_icon
from learnloop.content.looks import in_groups
from learnloop.content.options import Options, Unfit, from_table
from learnloop.text import count_of

CELL, MOST_THINGS = 36, 24
RULER_WIDTH, STICK, MOST_STICKS, MOST_MARKS = 260, 13, 8, 24
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Things(Picture):
    """Rows of things, each by the name of its icon."""

    rows: tuple[tuple[str, ...], ...]
    kind: Literal["things"] = "things"

    keys = ("things",)

    @classmethod
    def read(cls, table: Settings) -> "Things | None":
        """`things = { names = ["cats", "fish"], counts = [4, 2] }` shows up to 24 icons in a jumble, which a
        tap ticks off, as data to graph. With `sorted = true` there is a row for each kind.
        """

        def make(options: Options) -> Things:
            names, counts = options.texts("names", 1, 5), options.wholes("counts", 1, 5, 0, 10)
            if (
                len(names) != len(counts)
                or not all(map(has_icon, names))
                or not 0 < sum(counts) <= MOST_THINGS
            ):
                raise Unfit(
                    f"needs 'names' that have icons, each with a count, and up to {MOST_THINGS} things"
                )
            rows = [(name.removesuffix("s"),) * count for name, count in zip(names, counts, strict=True)]
            if options.flag("sorted"):
                return cls(tuple(filter(None, rows)))
            things = _jumbled([thing for row in rows for thing in row])
            across = ceil(len(things) / ceil(len(things) / (5 if len(things) <= 10 else 8)))
            return cls(tuple(map(tuple, in_groups(things, across))))

        return from_table(table, "things", make)

    def ascii(self) -> list[str]:
        return ["  ".join(some) for row in self.rows for some in in_groups(row, 6 if len(row[0]) > 5 else 10)]

    def draw(self) -> Drawing:
        board = Board()
        board.rect(0, 0, CELL * max(map(len, self.rows)) + 8, CELL * len(self.rows) + 8, PANEL, 10)
        for down, row in enumerate(self.rows):
            for across, thing in enumerate(row):
                draw_icon(board, thing, 4 + (across + 0.5) * CELL, 4 + (down + 0.5) * CELL, 13)
        return board

    def spoken(self) -> list[str]:
        return [f"{', '.join(row)}." for row in self.rows]


@dataclass(frozen=True, slots=True)
class Sticks(Picture):
    """Sticks that start at a ruler's 0. Each unit has so many `parts`, and `lengths` are in those parts."""

    lengths: tuple[int, ...]
    parts: int = 1
    unit: str = "cm"
    kind: Literal["sticks"] = "sticks"

    keys = ("sticks",)

    @classmethod
    def read(cls, table: Settings) -> "Sticks | None":
        """`sticks = { lengths = [2, "5/2"], parts = 4, unit = "in" }` lays up to 8 sticks on a ruler that has
        `parts` spaces to a unit, as data to plot.
        """

        def make(options: Options) -> Sticks:
            parts = options.whole("parts", 1, 1, 8)
            lengths = [each * parts for each in options.numbers("lengths", 1, MOST_STICKS)]
            if any(each not in range(1, (MOST_MARKS if parts > 1 else 15) + 1) for each in lengths):
                raise Unfit(f"needs 'lengths' that end on a mark, up to 15 units or {MOST_MARKS} parts")
            return cls(tuple(_jumbled(list(map(int, lengths)))), parts, options.text("unit", "cm", 3))

        return from_table(table, "sticks", make)

    @property
    def _marks(self) -> int:
        return self.parts * (max(self.lengths) // self.parts + 1)

    def ascii(self) -> list[str]:
        step = min(4, 64 // self._marks)
        unit = "+".ljust(step, "-") + "'".ljust(step, "-") * (self.parts - 1)
        units = self._marks // self.parts
        numbers = "".join(str(mark).ljust(len(unit)) for mark in range(units)) + f"{units} {self.unit}"
        return [*("=" * (step * each + 1) for each in self.lengths), unit * units + "+", numbers]

    def draw(self) -> Drawing:
        drawing, step, top = Drawing(), RULER_WIDTH / self._marks, STICK * len(self.lengths)
        drawing.rect(-10, top, RULER_WIDTH + 42, 33, PAINTS["second"], 4)
        for mark in range(self._marks + 1):
            units = Fraction(mark, self.parts)
            drawing.line(mark * step, -2, mark * step, top, LINE, 1.6 if units.denominator == 1 else 0.7)
            drawing.line(
                mark * step, top, mark * step, top + {1: 15, 2: 11, 4: 7}.get(units.denominator, 4), INK, 1.3
            )
            drawing.text(mark * step, top + 24, str(units) * (units.denominator == 1), 13)
        for at, length in enumerate(self.lengths):
            drawing.rect(0, at * STICK, length * step, STICK - 5, PAINTS["first"], 1)
        drawing.text(RULER_WIDTH + 20, top + 24, self.unit, 11)
        return drawing

    def spoken(self) -> list[str]:
        """Where each ends, as a finger would find it."""
        ends = [
            f"{count_of(more, 'small space')} past {whole}" if more else f"at {whole}"
            for whole, more in (divmod(each, self.parts) for each in self.lengths)
        ]
        spaces = f", with {self.parts} small spaces from each number to the next" * (self.parts > 1)
        return [f"A ruler in {self.unit}{spaces}.", *(f"A stick from 0 ends {end}." for end in ends)]


def _jumbled(things: Sequence[T]) -> list[T]:
    """The same things are always jumbled the same way."""
    return Random(repr(things)).sample(things, len(things))
