"""A circle, a bar or a rectangle in parts: to look at, to pick from several, to shade, or to cut."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from math import cos, sin, tau
from typing import Literal

from learnloop.content.dials import CLEAR, CURSOR, LETTERS, Adjustable, Board, Dial, places_named
from learnloop.content.drawing import ACCENT, INK, PAINTS, SOFT, WHITE, Drawing, Paint
from learnloop.content.figure import Mistake, Picture, Settings
from learnloop.content.options import Options, Unfit, from_table, from_tables, number_in
from learnloop.text import count_of, listed

MOST_PARTS, MOST_SHAPES = 12, 4
ASCII_LENGTH = 48
SHADED, PLAIN = Paint(PAINTS["first"].fill, INK), Paint(WHITE, INK)
SIZES = {"circle": (160, 160), "bar": (280, 64), "rectangle": (216, 144), "square": (156, 156)}
Point = tuple[float, float]

SHADES_THE_REST = Mistake(
    "shades-the-rest",
    "Shades the parts that should be left",
    "Asked for 1/4, shades three parts of four.",
    "The shaded parts are the ones that we count. The others stay white.",
    "Cut toast in four, and put jam on just the share that is named.",
)
COUNTS_CUTS = Mistake(
    "counts-cuts",
    "Counts the cuts, not the parts",
    "Makes four cuts in a bar for four parts, and gets five.",
    "Count the pieces, not the cuts. One cut across a bar already makes two pieces.",
    "Cut a banana once, and count the pieces. Guess before each further cut.",
)
ANY_CUTS = Mistake(
    "cuts-unequal-parts",
    "Cuts the right number of parts, but not equal ones",
    "Takes any four pieces to be quarters.",
    "You have the right number of parts. Now make them all the same size.",
    "Cut a paper strip into shares, and stack them to see whether they match.",
)


@dataclass(frozen=True, slots=True)
class Whole:
    """A shape in parts whose areas are as their `sizes`, of which those at the places in `shaded` are shaded.

    The parts are strips in `rows`, or with `wedges` they meet in the middle. A circle's always do.
    """

    shape: Literal["circle", "bar", "rectangle", "square"]
    sizes: tuple[int, ...]
    shaded: tuple[int, ...] = ()
    rows: int = 1
    wedges: bool = False
    label: str = ""

    @classmethod
    def made(cls, options: Options, *, plain: bool = False) -> "Whole":
        shape = options.one_of("shape", _SHAPES)
        count = options.whole("parts", 1, 1, MOST_PARTS)
        sizes = options.wholes("sizes", 0, MOST_PARTS, 1, 24) or (1,) * count
        rows, wedges = options.whole("rows", 1, 1, MOST_PARTS), options.flag("wedges")
        if len(sizes) % rows or (rows > 1 and (wedges or shape == "circle")):
            raise Unfit("needs 'rows' that share its parts evenly, and none for a circle or wedges")
        whole = cls(shape, sizes, (), rows, wedges or shape == "circle")
        if plain:
            return whole
        shaded, first = options.whole("shaded", 0, 0, len(sizes)), options.whole("first", 1, 1, len(sizes))
        places = tuple(sorted((first - 1 + at) % len(sizes) for at in range(shaded)))
        return replace(whole, shaded=places, label=options.text("label", longest=16))

    def outlines(self, left: float = 0, top: float = 0, scale: float = 1) -> list[list[Point]]:
        width, height = (scale * each for each in SIZES[self.shape])
        unit = self._wedges() if self.wedges else self._strips()
        return [[(left + x * width, top + y * height) for x, y in part] for part in unit]

    def _strips(self) -> list[list[Point]]:
        across, parts = len(self.sizes) // self.rows, []
        rows = [self.sizes[at : at + across] for at in range(0, len(self.sizes), across)]
        for row, (top, bottom) in zip(rows, _shares(list(map(sum, rows))), strict=True):
            parts += [[(x, top), (to, top), (to, bottom), (x, bottom)] for x, to in _shares(row)]
        return parts

    def _wedges(self) -> list[list[Point]]:
        """Equal lengths of a square's edge make wedges of equal area, as a circle's do."""
        steps = 72 if self.shape == "circle" else 4
        return [
            [(0.5, 0.5)] * (end - start < 1)
            + [
                self.rim(at)
                for at in (start, *(n / steps for n in range(steps) if start < n / steps < end), end)
            ]
            for start, end in _shares(self.sizes)
        ]

    def rim(self, turn: float) -> Point:
        """Clockwise, from the top of a circle or the top left corner."""
        if self.shape == "circle":
            return 0.5 + sin(turn * tau) / 2, 0.5 - cos(turn * tau) / 2
        side, along = divmod(turn % 1 * 4, 1)
        return [(along, 0.0), (1.0, along), (1 - along, 1.0), (0.0, 1 - along)][int(side)]

    def draw_on(self, drawing: Drawing, left: float = 0, top: float = 0, scale: float = 1) -> None:
        for at, part in enumerate(self.outlines(left, top, scale)):
            drawing.polygon(part, SHADED if at in self.shaded else PLAIN)

    def ascii(self, marks: Sequence[str] = ()) -> list[str]:
        """Any shape is unrolled into one strip, so that its parts keep their sizes."""
        unit = max(1, ASCII_LENGTH // sum(self.sizes))
        marks = marks or ["#" * (at in self.shaded) for at in range(len(self.sizes))]
        cells = [
            mark.center(unit * size - 1 or 1, "#" if mark == "#" else " ")
            for mark, size in zip(marks, self.sizes, strict=True)
        ]
        return [f"|{'|'.join(cells)}|" + f" ({self.shape})" * (self.shape != "bar")]

    def spoken(self) -> str:
        """Part by part, so that the listener does the counting and comparing."""
        least = 1 if len(set(self.sizes)) > 1 else self.sizes[0]
        parts = [
            f"size {size // least}" + " shaded" * (at in self.shaded) for at, size in enumerate(self.sizes)
        ]
        return f"{self.label + ': ' if self.label else ''}A {self.shape}. Its parts: {', '.join(parts)}."


_SHAPES: tuple[Literal["circle", "bar", "rectangle", "square"], ...] = (
    "circle",
    "bar",
    "rectangle",
    "square",
)


@dataclass(frozen=True, slots=True)
class Parts(Picture):
    """Shapes that are cut into parts."""

    wholes: tuple[Whole, ...]
    kind: Literal["parts"] = "parts"

    keys = ("parts",)

    @classmethod
    def read(cls, table: Settings) -> "Parts | None":
        """One shape in parts, or a list of up to 4: `parts = { shape = "circle", parts = 4, shaded = 3 }`.

        - `shape`: `"circle"` (the default), `"bar"`, `"rectangle"` or `"square"`.
        - `parts`: up to 12 equal parts. Or `sizes`, each part's share of the area: `[1, 2, 1]`.
        - `rows`: the parts lie in this many rows.
        - `wedges`: `true` if the parts meet in the middle. A square in 2 is then cut along its diagonal.
        - `shaded`, `first`: how many are shaded, and from which one on.
        - `label`: up to 16 characters under it.
        """
        wholes = from_tables(table, "parts", Whole.made, 1, MOST_SHAPES)
        return cls(tuple(wholes)) if wholes else None

    def ascii(self) -> list[str]:
        margin = max(len(each.label) for each in self.wholes)
        return [each.label.ljust(margin + bool(margin)) + each.ascii()[0] for each in self.wholes]

    def draw(self) -> Drawing:
        drawing = Drawing()
        for whole, (x, y, scale) in zip(self.wholes, _spread(self.wholes, 30), strict=True):
            width, height = (scale * each for each in SIZES[whole.shape])
            whole.draw_on(drawing, x, y, scale)
            drawing.text(x + width / 2, y + height + 12, whole.label, 15)
        return drawing

    def spoken(self) -> list[str]:
        return [each.spoken() for each in self.wholes]


@dataclass(frozen=True, slots=True)
class PickingParts(Adjustable):
    """Shapes in parts, of which the child picks one. Each has a letter."""

    wholes: tuple[Whole, ...]
    kind: Literal["picking-parts"] = "picking-parts"

    keys = ("pick_parts",)
    answer_label = "Ring one. Its letter:"

    @classmethod
    def read(cls, table: Settings) -> "PickingParts | None":
        """`pick_parts = [{ parts = 4 }, { sizes = [1, 2, 1] }]` with `answer = "1"`: the child taps one of 2
        to 4 shapes, each with the keys of `parts`. The answer is the shape's place, from 1. It is typed as
        its letter.
        """
        wholes = from_tables(table, "pick_parts", Whole.made, 2, MOST_SHAPES)
        return cls(tuple(wholes)) if wholes else None

    @property
    def options(self) -> tuple[str, ...]:
        """Each has a word before its letter, since "A" is a word too, and a hint with it would be dropped."""
        return tuple(f"shape {each}" for each in LETTERS[: len(self.wholes)])

    @property
    def wanted(self) -> str:
        return f"Type the letter of the shape, from A to {self.options[-1][-1]}."

    def understood(self, typed: str) -> str | None:
        places = places_named(re.sub(r"(?i)^shape ", "", typed), len(self.wholes))
        return self.options[places[0]] if places and len(places) == 1 else None

    def answers_for(self, value: str) -> tuple[str, ...]:
        """A value is the shape's place, from 1."""
        return tuple(each for at, each in enumerate(self.options, 1) if value == str(at))

    def near_misses(self, right: str) -> Sequence[str]:
        """A wrong pick is a guess, as among any choices."""
        return ()

    def setting(self, answer: str) -> Sequence[int]:
        return [self.options.index(answer) + 1]

    def answered(self, answer: str) -> Picture:
        named = zip(self.wholes, LETTERS, strict=False)
        return Parts(tuple(replace(whole, label=letter) for whole, letter in named))

    def dials(self) -> Sequence[Dial]:
        return [Dial("Picked", ["", *self.options], ["none", *self.spoken()], LETTERS[: len(self.wholes)])]

    def advice(self) -> str:
        return "Tap the shape, then the green button."

    def ascii(self) -> list[str]:
        rows = zip(LETTERS, self.wholes, strict=False)
        return [*(f"{letter}  {whole.ascii()[0]}" for letter, whole in rows), self.wanted]

    def draw(self) -> Drawing:
        return self.board(live=False)

    def board(self, live: bool = True) -> Board:
        board = Board()
        for at, (x, y, scale) in enumerate(_spread(self.wholes, 34)):
            width, height = (scale * each for each in SIZES[self.wholes[at].shape])
            box = (x - 7, y - 7, width + 14, height + 30)
            if live:
                with board.shown(0, at + 1, at + 1):
                    board.rect(*box, Paint("#ffedb8", ACCENT), 10)
            with board.touch(0, to=at + 1):
                board.rect(*box, CLEAR)
                self.wholes[at].draw_on(board, x, y, scale)
                board.text(x + width / 2, y + height + 12, LETTERS[at], 15, ACCENT)
        return board

    def spoken(self) -> list[str]:
        return [f"Shape {at}: {each.spoken()}" for at, each in zip(LETTERS, self.wholes, strict=False)]


@dataclass(frozen=True, slots=True)
class Shading(Adjustable):
    """Shapes in equal parts, each with a letter, of which the child shades some. Any of them will do."""

    whole: Whole
    copies: int = 1
    kind: Literal["shading"] = "shading"

    keys = ("shade",)
    mistakes = (SHADES_THE_REST,)
    answer_label = "Shade the parts. Their letters:"

    @classmethod
    def read(cls, table: Settings) -> "Shading | None":
        """`shade = { shape = "circle", parts = 4 }` with `answer = "3/4"`: the child shades that share of one
        whole, and any of the equal parts will do. It also takes `rows` and `wedges`, as `parts` does, and
        `wholes`: up to 4 copies, with 24 parts in all. It is typed as the parts' letters: `A B D`.
        """
        return from_table(table, "shade", cls._made)

    @classmethod
    def _made(cls, options: Options) -> "Shading":
        made = cls(Whole.made(options, plain=True), options.whole("wholes", 1, 1, MOST_SHAPES))
        if len(set(made.whole.sizes)) > 1 or not 2 <= made._count <= len(LETTERS):
            raise Unfit(f"needs equal 'parts', and from 2 to {len(LETTERS)} of them in all")
        return made

    @property
    def _count(self) -> int:
        return self.copies * len(self.whole.sizes)

    @property
    def options(self) -> tuple[str, ...]:
        return tuple(f"{count_of(count, 'part')} shaded" for count in range(1, self._count + 1))

    @property
    def wanted(self) -> str:
        return f"Type the letter of each part to shade, from A to {LETTERS[self._count - 1]}."

    def understood(self, typed: str) -> str | None:
        if typed.lower() in self.options:
            return typed.lower()
        places = places_named(typed, self._count)
        return self.options[len(places) - 1] if places else None

    def answers_for(self, value: str) -> tuple[str, ...]:
        """A value is the share of one whole."""
        count = (number_in(value) or 0) * len(self.whole.sizes)
        return tuple(each for at, each in enumerate(self.options, 1) if at == count)

    def objection(self, value: str) -> str | None:
        return None if self.answers_for(value) else "is not a fraction that these parts can show"

    def mistaken(self, value: str) -> Mapping[str, str]:
        share = number_in(value)
        return {SHADES_THE_REST.id: str(1 - share)} if share and self.copies == 1 else {}

    def setting(self, answer: str) -> Sequence[int]:
        return [int(at <= self.options.index(answer)) for at in range(self._count)]

    def answered(self, answer: str) -> Picture:
        shaded, count = sum(self.setting(answer)), len(self.whole.sizes)
        shares = (min(count, shaded - before) for before in range(0, self._count, count))
        return Parts(tuple(replace(self.whole, shaded=tuple(range(each))) for each in shares))

    def dials(self) -> Sequence[Dial]:
        return [
            Dial(f"Part {each}", ["", each], ["white", "shaded"], each) for each in LETTERS[: self._count]
        ]

    def frame(self) -> tuple[str, str, str]:
        return "", " ", ""

    def advice(self) -> str:
        return "Tap a part to shade it. Tap again to rub it out."

    def ascii(self) -> list[str]:
        count = len(self.whole.sizes)
        rows = [self.whole.ascii(LETTERS[at : at + count])[0] for at in range(0, self._count, count)]
        return [*rows, self.wanted]

    def draw(self) -> Drawing:
        return self.board(live=False)

    def board(self, live: bool = True) -> Board:
        board = Board()
        parts = [
            part for place in _spread([self.whole] * self.copies, 12) for part in self.whole.outlines(*place)
        ]
        for at, part in enumerate(parts):
            with board.touch(at, to=1):
                board.polygon(part, PLAIN)
                if live:
                    with board.shown(at, 1):
                        board.polygon(part, SHADED)
                x, y = (sum(each) / len(part) for each in zip(*part, strict=True))
                if self.whole.shape == "circle":
                    x, y = 0.7 * x + 0.3 * part[0][0], 0.7 * y + 0.3 * part[0][1]
                board.text(x, y, LETTERS[at], 13, INK)
                if live:
                    with board.cursor(at):
                        board.circle(x, y, 10, CURSOR)
        return board

    def spoken(self) -> list[str]:
        count = len(self.whole.sizes)
        return [
            f"A {self.whole.shape} in equal parts: {', '.join(LETTERS[at : at + count])}."
            for at in range(0, self._count, count)
        ]


@dataclass(frozen=True, slots=True)
class Cutting(Adjustable):
    """A shape with evenly spaced dotted lines, each with a letter, along which the child cuts it."""

    whole: Whole
    kind: Literal["cutting"] = "cutting"
    made: tuple[int, ...] = ()
    """In a worked example: 1 for each line that is cut, and otherwise 0."""

    keys = ("cut",)
    mistakes = (COUNTS_CUTS, ANY_CUTS)
    answer_label = "Draw over the lines to cut. Their letters:"

    @classmethod
    def read(cls, table: Settings) -> "Cutting | None":
        """`cut = { shape = "bar", spaces = 6 }` with `answer = "3"`: the child cuts a shape into that many
        equal parts, along dotted lines. There are 4 to 12 `spaces` between the lines (8). It is typed as
        the lines' letters: `B D`.
        """

        def make(options: Options) -> Cutting:
            shape, spaces = options.one_of("shape", _SHAPES), options.whole("spaces", 8, 4, MOST_PARTS)
            return cls(Whole(shape, (1,) * spaces, wedges=shape == "circle"))

        return from_table(table, "cut", make)

    @property
    def _spaces(self) -> int:
        return len(self.whole.sizes)

    @property
    def _lines(self) -> int:
        return self._spaces - (not self.whole.wedges)

    @property
    def wanted(self) -> str:
        return f"Type the letter of each line to cut, from A to {LETTERS[self._lines - 1]}."

    def understood(self, typed: str) -> str | None:
        """Equal parts go by their lines, since the question gives their number."""
        if re.fullmatch(r"\d\d? uneven parts", typed):
            return typed
        cuts = sorted(places_named(re.sub(r"(?i)^(a cut|cuts) at ", "", typed), self._lines) or ())
        if not cuts:
            return None
        ends = [*cuts, cuts[0] + self._spaces] if self.whole.wedges else [-1, *cuts, self._lines]
        sizes = [end - start for start, end in pairwise(ends)]
        return self._equal(len(sizes)) if len(set(sizes)) == 1 else f"{len(sizes)} uneven parts"

    def _equal(self, count: int) -> str:
        step = self._spaces // count
        cuts = LETTERS[0 if self.whole.wedges else step - 1 : self._lines : step]
        return f"{'cuts' if cuts[1:] else 'a cut'} at {listed(list(cuts))}"

    def answers_for(self, value: str) -> tuple[str, ...]:
        """A value is a number of equal parts, or is as "3 uneven parts"."""
        if value in [str(count) for count in range(2, self._spaces + 1) if self._spaces % count == 0]:
            return (self._equal(int(value)),)
        return (value,) if re.fullmatch(r"\d\d? uneven parts", value) else ()

    def objection(self, value: str) -> str | None:
        is_even = value.isdecimal() and self.answers_for(value)
        return None if is_even else "is not a number of equal parts that these lines can make"

    def mistaken(self, value: str) -> Mapping[str, str]:
        if not value.isdecimal():
            return {}
        extra = {} if self.whole.wedges else {COUNTS_CUTS.id: f"{int(value) + 1} uneven parts"}
        return {ANY_CUTS.id: f"{value} uneven parts"} | extra

    def setting(self, answer: str) -> Sequence[int]:
        return [int(each in answer) for each in LETTERS[: self._lines]]

    def answered(self, answer: str) -> Picture:
        """Uneven parts are known only by their number, so they cannot be drawn."""
        return replace(self, made=tuple(self.setting(answer)))

    def dials(self) -> Sequence[Dial]:
        return [Dial(f"Line {each}", ["", each], ["not cut", "cut"], each) for each in LETTERS[: self._lines]]

    def frame(self) -> tuple[str, str, str]:
        return "", " ", ""

    def advice(self) -> str:
        return "Tap a dotted line to cut there. Tap again to undo it."

    def ascii(self) -> list[str]:
        letters = "".join(each.rjust(4) for each in LETTERS[: self._lines])
        asking = [self.wanted] * (not self.made)
        if self.whole.wedges:
            return [letters[3:] + "   A", ":   " * self._spaces + ": (round a circle)", *asking]
        lines = "".join("   |" if cut else "   :" for cut in self.made or [0] * self._lines)
        return [f" {letters}", f"|{lines}   |", *asking]

    def draw(self) -> Drawing:
        return self.board(live=False)

    def board(self, live: bool = True) -> Board:
        board, (width, height) = Board(), SIZES[self.whole.shape]
        board.polygon(replace(self.whole, sizes=(1,)).outlines()[0], Paint(PAINTS["second"].fill, INK))

        def place(at: float, reach: float) -> Point:
            """From 0 at the inner or lower end of a line to 1 at the other."""
            if not self.whole.wedges:
                return width * (at + 1) / self._spaces, (1 - reach) * (height if reach < 1 else 80)
            x, y = self.whole.rim(at / self._spaces)
            return width * (0.5 + reach * (x - 0.5)), height * (0.5 + reach * (y - 0.5))

        for at in range(self._lines):
            line = (*place(at, 0), *place(at, 1))
            with board.touch(at, to=1):
                near = [(at - 0.5, 0), (at - 0.5, 1.3), (at + 0.5, 1.3), (at + 0.5, 0)]
                board.polygon([place(*each) for each in near], CLEAR)
                with board.group(stroke_dasharray="1 6"):
                    board.line(*line, SOFT, 1.4)
                board.text(*place(at, 1.17), LETTERS[at], 14, ACCENT)
            if self.made and self.made[at]:
                board.line(*line, INK, 4)
            if live:
                with board.shown(at, 1), board.touch(at, to=1):
                    board.line(*line, INK, 4)
                with board.cursor(at):
                    board.circle(*place(at, 1.17), 10, CURSOR)
        return board

    def spoken(self) -> list[str]:
        way = "from its middle to its edge" if self.whole.wedges else "between its two ends"
        return [f"A {self.whole.shape}, with evenly spaced lines {way}: {', '.join(LETTERS[: self._lines])}."]


def _shares(sizes: Sequence[int]) -> list[tuple[float, float]]:
    """Where each size starts and ends, from 0 to 1."""
    return list(pairwise(each / sum(sizes) for each in accumulate(sizes, initial=0)))


def _spread(wholes: Sequence[Whole], gap: float) -> list[tuple[float, float, float]]:
    """The left, top and scale of each: bars one above another, and other shapes two to a row."""
    across = 1 if len(wholes) == 1 or any(each.shape == "bar" for each in wholes) else 2
    scale = 1.0 if len(wholes) == 1 else 0.8 if across == 1 else 0.6
    wide, high = (scale * max(each) for each in zip(*(SIZES[each.shape] for each in wholes), strict=True))
    return [
        (
            at % across * (wide + 20) + (wide - scale * SIZES[each.shape][0]) / 2,
            at // across * (high + gap) + (high - scale * SIZES[each.shape][1]) / 2,
            scale,
        )
        for at, each in enumerate(wholes)
    ]
