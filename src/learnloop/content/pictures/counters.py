"""Dots or stars to count."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import cos, sin, tau
from typing import Literal, cast, get_args

from learnloop.content.drawing import LABEL_SIZE, LINE, PAINTS, PANEL, SOFT, Drawing, Paint, text_width
from learnloop.content.figure import Picture, Settings
from learnloop.content.looks import Look, alike, in_groups
from learnloop.content.options import Unfit, entries, label_and_rest, reading, settings
from learnloop.content.spoken import labelled
from learnloop.text import listed, quoted

Layout = Literal["ten-frames", "fives", "pairs", "rows", "ring", "scattered"]
CELL, BETWEEN = 28, 8
# What a phone shows without shrinking.
WIDEST_ROW = 330
MAX_PILES = 10
MOST_IN_A_PILE: dict[str, int] = {
    "ten-frames": 50,
    "fives": 50,
    "pairs": 30,
    "rows": 12,
    "ring": 20,
    "scattered": 12,
}
# In cells. Any number of them from the start lie in no row or pattern, and do not touch.
_SCATTER = (
    (2.1, 1.6), (0.6, 0.6), (3.5, 0.8), (1.0, 2.7), (3.3, 2.6), (2.0, 0.4),
    (4.5, 1.8), (2.2, 3.3), (0.5, 1.7), (4.6, 3.2), (4.7, 0.5), (3.4, 3.7),
)  # fmt: skip
_AMOUNTS = re.compile(r"(\??\d{1,3}(?:\+\??\d{1,3})*)(?:-(\d{1,3}))?", re.ASCII)
_COLOURS: tuple[Look, ...] = ("first", "second", "third")
_COUNTERS: dict[Look, str] = {"first": "o", "second": "@", "third": "+", "crossed": "x", "empty": "?"}
_LOOKS: dict[Look, str] = {"crossed": "crossed out", "empty": "missing"}


@dataclass(frozen=True, slots=True)
class Pile:
    """Counters that lie together, one entry for each."""

    counters: tuple[Look, ...]
    label: str = ""


@dataclass(frozen=True, slots=True)
class Counters(Picture):
    """Piles side by side, or in rows one above another. `numbered` counts them aloud."""

    piles: tuple[Pile, ...]
    layout: Layout = "ten-frames"
    shape: Literal["dot", "star"] = "dot"
    numbered: bool = False
    kind: Literal["counters"] = "counters"

    keys = ("counters",)

    @classmethod
    def read(cls, table: Settings) -> "Counters | None":
        """Dots or stars to count.

        - `counters = "4 + 3 + 2"`: one pile in ten frames: blue, then yellow, then green.
        - `counters = "7 - 3"`: 7, of which the last 3 are crossed out.
        - `counters = "4 + ?3"`: 4, and 3 dashed outlines for those that are missing.
        - `counters = ["Ana: 5", "Ben: 3"]`: up to 10 piles. A label can have 12 characters.
        - `counters = { piles = "6", layout = "fives", shape = "star", numbered = true }`: stars, each with
          its counting number.

        The layouts, with the most in a pile, are `ten-frames` (50), `fives` (50), `pairs` for odd and even
        (30), `rows` for matching piles one to one (12), `ring` (20) and `scattered` (12). A terminal shows
        the last two as a row.
        """
        return reading(table, "counters", _counters)

    def ascii(self) -> list[str]:
        signs = _COUNTERS | ({"first": "*"} if self.shape == "star" else {})
        margin = max(len(pile.label) for pile in self.piles)
        lines = []
        for pile in self.piles:
            label, marks = (
                pile.label.ljust(margin + 2 * bool(margin)),
                [signs[look] for look in pile.counters],
            )
            if self.layout == "pairs":
                lines += [label + " ".join(marks[::2]), " " * len(label) + " ".join(marks[1::2])]
            elif self.layout in ("rows", "ring", "scattered"):
                lines.append(label + " ".join(marks))
            elif self.layout == "fives":
                lines.append(label + "   ".join(map(" ".join, in_groups(marks, 5))))
            else:
                frames = in_groups(marks + ["."] * (-len(marks) % 10 if marks else 10), 10)
                lines.append(label + " ".join(f"[{''.join(ten[:5])} {''.join(ten[5:])}]" for ten in frames))
        return lines

    def draw(self) -> Drawing:
        drawing, left, top = Drawing(), 0.0, 0.0
        margin = max(text_width(pile.label, LABEL_SIZE) for pile in self.piles)
        for pile in self.piles:
            places = self._centres(len(pile.counters))
            width = (
                5.0 * CELL if self.layout == "ten-frames" else max([0, *(x for x, _ in places)]) + CELL / 2
            )
            if self.layout == "rows":
                drawing.text(margin / 2, top + CELL / 2, pile.label, LABEL_SIZE, bold=True)
                self._pile(drawing, pile, margin + BETWEEN * bool(margin), top)
                top += CELL + BETWEEN
                continue
            if left + width > WIDEST_ROW:
                left, top = 0, drawing.size[1] + BETWEEN
            drawing.text(left + width / 2, top + 9, pile.label, LABEL_SIZE, bold=True)
            self._pile(drawing, pile, left, top + 24 * bool(margin))
            left += width + 22
        return drawing

    def _centres(self, count: int) -> list[tuple[float, float]]:
        if self.layout == "scattered":
            return [(x * CELL, y * CELL) for x, y in _SCATTER[:count]]
        if self.layout == "ring":
            reach = max(CELL, 1.1 * CELL * count / tau)
            turns = [index * tau / count for index in range(count)]
            return [(CELL / 2 + reach * (1 + sin(t)), CELL / 2 + reach * (1 - cos(t))) for t in turns]
        across = max(1, count) if self.layout == "rows" else 5
        cells = [divmod(i, 2)[::-1] if self.layout == "pairs" else divmod(i, across) for i in range(count)]
        # A star's number goes under it.
        if self.shape == "star" and self.numbered:
            return [((column + 0.5) * CELL, (row + 0.5) * (CELL + 16)) for row, column in cells]
        return [((column + 0.5) * CELL, (row + 0.5) * CELL + row // 2 * BETWEEN) for row, column in cells]

    def _pile(self, drawing: Drawing, pile: Pile, left: float, top: float) -> None:
        count = len(pile.counters)
        if self.layout == "ten-frames":
            for frame in range(max(1, -(-count // 10))):
                _ten_frame(drawing, left, top + frame * (2 * CELL + BETWEEN))
        elif self.layout == "pairs":
            for pair in range(count // 2):
                drawing.rect(left + pair * CELL + 1, top - 1, CELL - 2, 2 * CELL + 2, PANEL, CELL / 2)
        elif self.layout in ("ring", "scattered"):
            # Without a mat under each, two loose piles run together.
            centres = self._centres(count) or [(CELL / 2, CELL / 2)]
            width, height = (max(each) + CELL / 2 for each in zip(*centres, strict=True))
            drawing.rect(left - 3, top - 3, width + 6, height + 6, PANEL, 12)
        for number, (look, (x, y)) in enumerate(zip(pile.counters, self._centres(count), strict=True), 1):
            if self.shape == "star":
                _star(drawing, left + x, top + y)
                drawing.text(left + x, top + y + 20, str(number) * self.numbered, 12, SOFT)
            else:
                drawing.counter(left + x, top + y, 10, look)
                drawing.text(left + x, top + y, str(number) * self.numbered, 12)

    def spoken(self) -> list[str]:
        return [labelled(pile.label, _one_by_one(pile.counters, self.shape)) for pile in self.piles]


def _counters(given: object) -> Counters:
    table = settings(given, ("piles", "layout", "shape", "numbered"))
    layout, shape = str(table.get("layout", "ten-frames")), table.get("shape", "dot")
    piles, numbered = tuple(map(_read_pile, entries(table.get("piles")))), table.get("numbered", False)
    if layout not in get_args(Layout):
        raise Unfit(f"needs one of the layouts {listed(list(get_args(Layout)), 'or')}")
    if shape not in ("dot", "star") or not isinstance(numbered, bool):
        raise Unfit("needs the shape dot or star, and true or false for 'numbered'")
    if not 0 < len(piles) <= MAX_PILES or max(len(pile.counters) for pile in piles) > MOST_IN_A_PILE[layout]:
        raise Unfit(f"needs 1 to {MAX_PILES} piles, of up to {MOST_IN_A_PILE[layout]} in the layout {layout}")
    if shape == "star" and any(look != "first" for pile in piles for look in pile.counters):
        raise Unfit("has stars, which are all alike; use dots to add or take away")
    return Counters(piles, cast(Layout, layout), "star" if shape == "star" else "dot", numbered)


def _read_pile(entry: str) -> Pile:
    label, amounts = label_and_rest(entry)
    if not (match := _AMOUNTS.fullmatch(amounts.replace(" ", ""))):
        raise Unfit(f'cannot show {quoted(entry)}; write a pile as "7", "4 + 3", "4 + ?3" or "7 - 3"')
    looks: list[Look] = []
    for index, amount in enumerate(match[1].split("+")):
        looks += alike("empty" if "?" in amount else _COLOURS[index % 3], int(amount.lstrip("?")))
    gone = int(match[2] or 0)
    if gone > len(looks):
        raise Unfit(f"takes away more than there are in {quoted(entry)}")
    return Pile((*looks[: len(looks) - gone], *alike("crossed", gone)), label)


def _ten_frame(drawing: Drawing, x: float, y: float) -> None:
    drawing.rect(x, y, 5 * CELL, 2 * CELL, PANEL, 7)
    drawing.line(x, y + CELL, x + 5 * CELL, y + CELL, LINE, 1)
    for column in range(1, 5):
        drawing.line(x + column * CELL, y, x + column * CELL, y + 2 * CELL, LINE, 1)


def _star(drawing: Drawing, x: float, y: float) -> None:
    reaches = [(12.5 if corner % 2 == 0 else 6.2, corner * tau / 10) for corner in range(10)]
    corners = [(x + reach * sin(turn), y + 1 - reach * cos(turn)) for reach, turn in reaches]
    drawing.polygon(corners, Paint("#ffcf5c", PAINTS["second"].edge))


def _one_by_one(looks: Sequence[Look], thing: str) -> str:
    return ", ".join(_LOOKS.get(look, thing) for look in looks) or "nothing"
