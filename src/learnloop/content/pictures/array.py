"""Equal rows of counters, or equal groups of them."""

from dataclasses import dataclass
from math import ceil, sqrt
from typing import Literal

from learnloop.content.drawing import ACCENT, INK, PANEL, SOFT, Drawing
from learnloop.content.figure import Picture, Settings
from learnloop.content.looks import Look, in_groups
from learnloop.text import count_of, listed, quoted

KEY = "array"
SETTINGS = ("rows", "groups", "each", "left_over", "split", "totals")
ARRAY_CELL = 20
# What a child can count, and what fits across a phone.
MOST_ROWS, MOST_IN_EACH, GROUPS_WIDTH = 12, 20, 300
GROUPS_IN_A_LINE = 60


@dataclass(frozen=True, slots=True)
class Array(Picture):
    """Equal rows of counters, perhaps with their running totals, and any that are left over.

    With `grouped`, each row is drawn as a plate. The rows after the first `split` have another colour.
    """

    rows: int
    columns: int
    left_over: int = 0
    totals: bool = True
    grouped: bool = False
    split: int = 0
    kind: Literal["array"] = "array"

    keys = (KEY,)

    @classmethod
    def read(cls, table: Settings) -> "Array | None":
        """Equal rows of counters, or equal groups on plates. There can be 12 rows or groups, 20 in each, and
        20 left over. Without `totals`, no number is written or spoken, so any of them can be asked for.

        - `array = { rows = 3, each = 4, totals = true }`: 3 rows of 4, with the running totals 4, 8, 12.
        - `array = { groups = 3, each = 4, left_over = 2 }`: 3 groups, and 2 more counters. A group may hold
          0.
        - `array = { rows = 7, each = 6, split = 5 }`: 5 blue rows, then 2 yellow.
        """
        if KEY not in table.data:
            return None
        inner = table.table(KEY, "{ rows = 3, each = 4 }")
        rows, groups, each, left, split = (inner.value(key, int, 0, "a whole number") for key in SETTINGS[:5])
        count = rows or groups
        if unknown := [key for key in inner.data if key not in SETTINGS]:
            cause = f"has an unknown key {quoted(unknown[0])} (it takes {listed(SETTINGS)})"
        elif (rows and groups) or not 1 <= count <= MOST_ROWS:
            cause = f"needs either 'rows' or 'groups', from 1 to {MOST_ROWS}"
        elif "each" not in inner.data or not bool(rows) <= each <= MOST_IN_EACH:
            cause = f"needs 'each', from 1 to {MOST_IN_EACH}; a group may also hold 0"
        elif not 0 <= left <= MOST_IN_EACH:
            cause = f"needs 'left_over' from 0 to {MOST_IN_EACH}"
        elif not 0 <= split <= count:
            cause = "needs a 'split' from 0 to its number of rows or groups"
        else:
            return cls(
                count, each, left, inner.value("totals", bool, False, "true or false"), not rows, split
            )
        table.fault(f"an array {cause}", KEY)
        return None

    def _look(self, row: int) -> Look:
        return "second" if 0 < self.split <= row else "first"

    @property
    def _left_look(self) -> Look:
        return "third" if self.split else "second"

    def ascii(self) -> list[str]:
        size = self.columns
        rows = [" ".join("o*"[self._look(row) == "second"] * size) for row in range(self.rows)]
        if self.grouped:
            rows = [f"({row or ' '})" for row in rows]
        width = max(len(rows[0]), 2 * self.left_over - 1) + 3
        if self.totals:
            rows = [f"{row.ljust(width)}{size * number}" for number, row in enumerate(rows, 1)]
        elif self.grouped:
            rows = ["  ".join(line) for line in in_groups(rows, GROUPS_IN_A_LINE // width)]
        if self.left_over:
            rows.append(("o " * self.left_over).ljust(width) + f"{self.left_over} left over" * self.totals)
        return [row.rstrip() for row in rows]

    def draw(self) -> Drawing:
        drawing = Drawing()
        y = (self._draw_groups if self.grouped else self._draw_rows)(drawing) + ARRAY_CELL / 2
        for column in range(self.left_over):
            drawing.counter(2 + (column + 0.5) * ARRAY_CELL, y, 6.5, self._left_look)
        if self.left_over and self.totals:
            width = max(self.left_over, 0 if self.grouped else self.columns) * ARRAY_CELL
            drawing.text(width + 30, y, f"{self.left_over} left", 14, ACCENT)
        return drawing

    def _draw_total(self, drawing: Drawing, row: int, x: float, y: float) -> None:
        if self.totals:
            last = row == self.rows - 1
            drawing.text(x, y, str((row + 1) * self.columns), 14, INK if last else SOFT, last)

    def _draw_rows(self, drawing: Drawing) -> float:
        """Gives the height that they take."""
        width, step = self.columns * ARRAY_CELL, ARRAY_CELL + 3
        for row in range(self.rows):
            middle = row * step + ARRAY_CELL / 2
            drawing.rect(0, row * step, width + 4, ARRAY_CELL, PANEL, ARRAY_CELL / 2)
            for column in range(self.columns):
                drawing.counter(2 + (column + 0.5) * ARRAY_CELL, middle, 6.5, self._look(row))
            self._draw_total(drawing, row, width + 24, middle)
        return self.rows * step

    def _draw_groups(self, drawing: Drawing) -> float:
        """Gives the height that they take."""
        cell, across = 16, max(2, ceil(sqrt(self.columns)))
        down = ceil(self.columns / across)
        width, height = across * cell + 14, max(2, down) * cell + 14
        step = height + (26 if self.totals else 8)
        lines = ceil(self.rows / (GROUPS_WIDTH // (width + 8)))
        for group in range(self.rows):
            line, place = divmod(group, ceil(self.rows / lines))
            x, y = place * (width + 8), line * step
            drawing.rect(x, y, width, height, PANEL, 16)
            for index in range(self.columns):
                row, column = divmod(index, across)
                in_row = min(across, self.columns - row * across)
                drawing.counter(
                    x + width / 2 + (column - (in_row - 1) / 2) * cell,
                    y + height / 2 + (row - (down - 1) / 2) * cell,
                    6.5,
                    self._look(group),
                )
            self._draw_total(drawing, group, x + width / 2, y + height + 11)
        return lines * step

    def spoken(self) -> list[str]:
        name = "group" if self.grouped else "row"
        if self.totals:
            left = f", and {self.left_over} left over" * bool(self.left_over)
            return [f"{count_of(self.rows, name)} of {self.columns}{left}."]
        # Any of the numbers may be what is asked, so the listener counts them.
        parts = [
            (f"Equal {name}s", [name] * self.rows),
            ("In each", ["dot"] * self.columns or ["nothing"]),
            ("Left over", ["dot"] * self.left_over),
        ]
        return [f"{label}: {', '.join(things)}." for label, things in parts if things]
