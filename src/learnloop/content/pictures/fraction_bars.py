"""Wholes cut into equal parts, as bars."""

from dataclasses import dataclass
from math import lcm
from typing import Literal

from learnloop.content.drawing import BAR_HEIGHT, BAR_LABEL_SIZE, BAR_WIDTH, OUTLINE, Drawing, text_width
from learnloop.content.figure import Picture, Settings
from learnloop.content.looks import BAR_LENGTH, SHADES, Look, alike
from learnloop.content.options import Unfit
from learnloop.content.pictures.number_line import LENGTH, OVERHANG
from learnloop.content.shading import labelled, shading
from learnloop.text import count_of, quoted

BETWEEN = 7
# More wholes than this go on to another line, so that their parts stay wide enough to count.
WHOLES_IN_A_LINE = 4
MAX_BARS, MAX_PARTS, MAX_WHOLES = 6, 24, 12


@dataclass(frozen=True, slots=True)
class Bar:
    """`parts` make one whole. `cells` are the parts from the left, and may run on into more wholes."""

    parts: int
    cells: tuple[Look, ...]
    label: str = ""

    @property
    def wholes(self) -> list[tuple[Look, ...]]:
        """The cells of each whole, with the last filled up."""
        empty = alike("empty", self.parts)
        starts = range(0, max(1, len(self.cells)), self.parts)
        return [(self.cells[start : start + self.parts] + empty)[: self.parts] for start in starts]


@dataclass(frozen=True, slots=True)
class FractionBars(Picture):
    """Bars in which every whole has the same length."""

    bars: tuple[Bar, ...]
    kind: Literal["fraction-bars"] = "fraction-bars"

    keys = ("fraction_bars",)

    @classmethod
    def read(cls, table: Settings) -> "FractionBars | None":
        """One amount, or a list of up to 6. Every whole has the same length. A bar can have 12 wholes, a
        whole 24 parts, and a label 16 characters.

        - `fraction_bars = ["1/2", "3/6"]`: two bars. A fraction is never simplified.
        - `fraction_bars = ["7/4", "1 3/4", "0.3"]`: as many wholes as each needs. A decimal is cut into
          tenths.
        - `fraction_bars = ["2/8 + 3/8", "3 x 2/5"]`: the amounts end to end, blue and yellow in turn. Unlike
          parts are cut to their common denominator.
        - `fraction_bars = "5/8 - 2/8"`: the last 2 of the 5 parts crossed out.
        - `fraction_bars = ["3/4: Ana", "3/4:"]`: the label Ana, and no label. Without a colon the amount is
          its own label, which may give an answer away.
        """
        entries, bars = table.texts("fraction_bars"), []
        if len(entries) > MAX_BARS:
            table.fault(f"'fraction_bars' can have at most {MAX_BARS} bars", "fraction_bars")
            return None
        for entry in entries:
            try:
                amount, label = labelled(entry)
                bars.append(Bar(*shading(amount, MAX_PARTS, MAX_WHOLES), label))
            except Unfit as cause:
                table.fault(f"in 'fraction_bars', {quoted(entry)} {cause}", "fraction_bars")
                return None
        return cls(tuple(bars)) if bars else None

    def ascii(self) -> list[str]:
        parts = lcm(*(bar.parts for bar in self.bars))
        length = parts * max(2, BAR_LENGTH // max(len(bar.wholes) for bar in self.bars) // parts)
        margin = max(len(bar.label) for bar in self.bars)
        return [
            bar.label.ljust(margin + 2 * bool(margin))
            + " ".join(
                "[" + "|".join(SHADES[cell] * (length // bar.parts - 1) for cell in whole) + "]"
                for whole in bar.wholes
            )
            for bar in self.bars
        ]

    def draw(self) -> Drawing:
        drawing, y = Drawing(), 0.0
        across = min(WHOLES_IN_A_LINE, max(len(bar.wholes) for bar in self.bars))
        length = (BAR_WIDTH + 30 * (across - 1)) / across
        margin = max(text_width(bar.label, BAR_LABEL_SIZE) for bar in self.bars)
        if across == 1 and not margin:
            # It may be laid over a number line, whose marks must then meet its cuts.
            length = LENGTH
            drawing.cover(-OVERHANG, 0, LENGTH + OVERHANG, 0)
        for bar in self.bars:
            drawing.text(margin / 2, y + BAR_HEIGHT / 2, bar.label, BAR_LABEL_SIZE, bold=True)
            for index, whole in enumerate(bar.wholes):
                y += (BAR_HEIGHT + 3) * (index > 0 and index % across == 0)
                x = margin + 8 * bool(margin) + index % across * (length + BETWEEN)
                for part, look in enumerate(whole):
                    drawing.cell(x + part * length / bar.parts, y, length / bar.parts, BAR_HEIGHT, look)
                drawing.rect(x, y, length, BAR_HEIGHT, OUTLINE, 2)
            y += BAR_HEIGHT + BETWEEN
        return drawing

    def spoken(self) -> list[str]:
        return [_bar(bar) for bar in self.bars]


def _bar(bar: Bar) -> str:
    if not bar.label:
        return f"A bar of equal parts: {', '.join(_shade(cell) for whole in bar.wholes for cell in whole)}."
    gone = bar.cells.count("crossed")
    shaded = count_of(len(bar.cells) - gone - bar.cells.count("empty"), "part")
    return f"{bar.label}: {shaded} shaded{f', {gone} crossed out' * bool(gone)}, with {bar.parts} to a whole."


def _shade(cell: Look) -> str:
    return {"empty": "white", "crossed": "crossed out"}.get(cell, "shaded")
