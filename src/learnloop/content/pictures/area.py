"""Squares cut into equal parts."""

from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal

from learnloop.content.drawing import BAR_LABEL_SIZE, OUTLINE, Drawing
from learnloop.content.figure import WIDEST, Picture, Settings
from learnloop.content.looks import SHADES, Look, alike
from learnloop.content.options import Unfit
from learnloop.content.shading import labelled, shading
from learnloop.text import count_of, quoted

SQUARE, BETWEEN = 130, 14
IN_A_LINE = 2
MAX_SQUARES, MAX_STRIPS = 4, 12

Rows = tuple[tuple[Look, ...], ...]


@dataclass(frozen=True, slots=True)
class Area(Picture):
    """One whole, cut into rows of equal cells. `others` are further wholes, and `labels` go under each."""

    rows: Rows
    kind: Literal["area"] = "area"
    others: tuple[Rows, ...] = ()
    labels: tuple[str, ...] = ()

    keys = ("area",)

    @classmethod
    def read(cls, table: Settings) -> "Area | None":
        """Takes the amounts of `fraction_bars`, and draws each whole as a square. There can be 4. A square is
        cut into up to 12 upright strips, or into 100 cells that fill column by column. An amount that
        needs several squares has no label unless you give one.

        - `area = ["0.3", "0.27"]`: three strips beside a hundred square.
        - `area = "3/4 by 2: 6/8"`: 3 of 4 strips, cut across into 2 rows. There can be 12 rows.
        - `area = "2/3 of 3/4"`: 3 of 4 strips in yellow, cut into 3 rows. The top 2 rows of the yellow are
          blue.
        """
        squares: list[Rows] = []
        labels: list[str] = []
        for entry in table.texts("area"):
            try:
                amount, label = labelled(entry)
                more = _squares(amount)
            except Unfit as cause:
                table.fault(f"in 'area', {quoted(entry)} {cause}", "area")
                return None
            squares += more
            # Under one square of several, the amount would seem to be that square's alone.
            labels += [label * (len(more) == 1 or ":" in entry), *[""] * (len(more) - 1)]
        if len(squares) > MAX_SQUARES:
            table.fault(f"'area' can have at most {MAX_SQUARES} squares", "area")
            return None
        return cls(squares[0], others=tuple(squares[1:]), labels=tuple(labels)) if squares else None

    def _labelled(self) -> list[tuple[Rows, str]]:
        squares = (self.rows, *self.others)
        return list(zip(squares, (*self.labels, *[""] * len(squares)), strict=False))

    def ascii(self) -> list[str]:
        squares = [
            ["".join(f"[{SHADES[cell] * 2}]" for cell in row) for row in rows] + [label] * bool(label)
            for rows, label in self._labelled()
        ]
        widths = [max(map(len, lines)) + 3 for lines in squares]
        if sum(widths) > WIDEST:
            return [line for lines in squares for line in ("", *lines)][1:]
        return ["".join(map(str.ljust, row, widths)).rstrip() for row in zip_longest(*squares, fillvalue="")]

    def draw(self) -> Drawing:
        drawing = Drawing()
        for index, (rows, label) in enumerate(self._labelled()):
            line, place = divmod(index, IN_A_LINE)
            x, y = place * (SQUARE + BETWEEN), line * (SQUARE + BETWEEN + BAR_LABEL_SIZE * any(self.labels))
            height = SQUARE / len(rows)
            for down, row in enumerate(rows):
                width = SQUARE / len(row)
                for across, look in enumerate(row):
                    drawing.cell(x + across * width, y + down * height, width, height, look)
            drawing.rect(x, y, SQUARE, SQUARE, OUTLINE, 2)
            drawing.text(x + SQUARE / 2, y + SQUARE + 13, label, BAR_LABEL_SIZE, bold=True)
        return drawing

    def spoken(self) -> list[str]:
        return [f"{label}: " * bool(label) + _said(rows) for rows, label in self._labelled()]


def _said(rows: Rows) -> str:
    blue, yellow, gone = (sum(row.count(look) for row in rows) for look in ("first", "second", "crossed"))
    shaded = f"{blue} blue and {yellow} yellow" if yellow else f"{blue} shaded"
    crossed = f", and {gone} crossed out" * bool(gone)
    return f"{count_of(len(rows), 'row')} of {count_of(len(rows[0]), 'part')}, with {shaded}{crossed}."


def _squares(amount: str) -> list[Rows]:
    if " of " in amount:
        return [_part_of_a_part(*amount.split(" of ", 1))]
    amount, by, cut = amount.partition(" by ")
    if by and cut not in map(str, range(1, MAX_STRIPS + 1)):
        raise Unfit(f"must have from 1 to {MAX_STRIPS} rows after 'by'")
    parts, cells = shading(amount, 100, MAX_SQUARES)
    if parts > MAX_STRIPS and (by or parts != 100):
        raise Unfit(f"must have up to {MAX_STRIPS} parts to a whole, or 100 with no 'by'")
    wholes = [
        (cells[start : start + parts] + alike("empty", parts))[:parts]
        for start in range(0, max(1, len(cells)), parts)
    ]
    # A hundred square fills column by column, so that a tenth is the same strip as in a square of ten.
    return [
        tuple(whole[row::10] for row in range(10)) if parts == 100 else (whole,) * int(cut or 1)
        for whole in wholes
    ]


def _part_of_a_part(taken: str, had: str) -> Rows:
    down, across = shading(taken, MAX_STRIPS, MAX_SQUARES), shading(had, MAX_STRIPS, MAX_SQUARES)
    if any(len(each.cells) > each.parts or set(each.cells) - {"first"} for each in (down, across)):
        raise Unfit("must have one fraction, of at most 1, on each side of 'of'")
    rest = alike("empty", across.parts - len(across.cells))
    return tuple(
        alike("first" if row < len(down.cells) else "second", len(across.cells)) + rest
        for row in range(down.parts)
    )
