"""Bar graphs, picture graphs, tally charts and line plots: to read, and to make."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from learnloop.content.dials import CLEAR, CURSOR, Adjustable, Board, Dial
from learnloop.content.drawing import ACCENT, INK, MARK, PAINTS, PANEL, SOFT, Drawing, text_width
from learnloop.content.figure import Mistake, Picture, Settings
from learnloop.content.icons import draw_icon, has_icon
from learnloop.content.options import Options, Unfit, as_mixed, from_table, number_in
from learnloop.content.spoken import sentence
from learnloop.text import listed

Type = Literal["bar", "picture", "line plot", "tally"]
TYPES: tuple[Type, ...] = ("bar", "picture", "line plot", "tally")
# What a graph is made of, and the most of them that a column or a row has room for.
PIECES = {"bar": ("block", 10), "picture": ("picture", 8), "line plot": ("cross", 6), "tally": ("mark", 20)}
PLURALS = {"bar": "blocks", "picture": "pictures", "line plot": "crosses", "tally": "marks"}
WIDTH, MOST_NAMES, MOST_MARKS = 290, 5, 9
BAR_HEIGHT, ROW, NAMES_WIDTH, CROSS = 150, 34, 74, 22

IGNORES_KEY = Mistake(
    "graph-ignores-key",
    "Ignores a graph's key or scale",
    "Takes each picture or block to be 1, whatever the key or the scale says.",
    "One picture or block can stand for more than 1. Check the key or the scale first.",
    "Put 5 beans in each of some cups, and draw one circle for each cup.",
)
PLOTS_ONCE = Mistake(
    "plot-once-each",
    "Puts only one cross over each number of a line plot",
    "Leaves out a measurement that has come up before.",
    "Every thing that was measured gets its own cross, even when two are the same.",
    "Lay each of some crayons above its length on a line, then swap each for a cross.",
)


@dataclass(frozen=True, slots=True)
class Chart:
    """An empty graph, with `room` for so many pieces by each name. One piece stands for `step`.

    Amounts are given to it in notches: whole pieces, or with `halves`, half pieces.
    """

    type: Type
    names: tuple[str, ...]
    room: int
    step: int = 1
    halves: bool = False
    title: str = ""
    unit: str = ""

    @classmethod
    def made(cls, options: Options, values: Sequence[Fraction] = ()) -> "Chart":
        type = options.one_of("type", TYPES if values else TYPES[:3])
        title, unit, most = (
            options.text("title", longest=34),
            options.text("unit", longest=30),
            PIECES[type][1],
        )
        if type == "line plot":
            start, space = number_in(options.text("from", "1")), number_in(options.text("step", "1"))
            if start is None or start < 0 or space is None or space <= 0:
                raise Unfit("needs a number as 'from', and one above 0 as 'step'")
            marks = range(options.whole("marks", len(values) or 5, 2, MOST_MARKS))
            names, step, halves = tuple(as_mixed(start + at * space) for at in marks), 1, False
        else:
            names = options.texts("names", 2, MOST_NAMES, 10)
            step = 1 if type == "tally" else options.whole("step", 1, 1, 1000)
            halves = type != "tally" and (options.flag("halves") or any(each % step for each in values))
        needed = min(most, max(values) // step + (type == "bar") + halves) if values else min(most, 8)
        return cls(type, names, options.whole("room", max(1, needed), 1, most), step, halves, title, unit)

    @property
    def notches(self) -> int:
        return self.room * (1 + self.halves)

    def notched(self, pieces: Sequence[Fraction | None]) -> tuple[int, ...] | None:
        """None unless there is an amount for each name, and each can be drawn."""
        found = [-1 if each is None else each * (1 + self.halves) for each in pieces]
        fits = len(found) == len(self.names) and all(each in range(self.notches + 1) for each in found)
        return tuple(map(int, found)) if fits else None

    def pieces(self, notches: int) -> str:
        return as_mixed(Fraction(notches, 1 + self.halves))

    @property
    def key(self) -> str:
        """What one piece stands for, where the graph says so."""
        if self.type == "picture":
            return f"Each picture is {self.step} {self.unit if self.step > 1 else ''}".strip()
        if self.type == "bar":
            return f"The scale goes 0, {self.step}, {2 * self.step} and so on, with a block between numbers"
        return self.unit

    def drawn(self, amounts: Sequence[int] = (), marked: int = -1, live: bool = False) -> Board:
        """With `live`, it has every amount, for the dials to show."""
        board = Board()
        board.text(WIDTH / 2, -20, self.title, 14, bold=True)
        {"bar": self._axes, "line plot": self._line}.get(self.type, self._rows)(board, marked)
        for at in range(len(self.names)):
            if not amounts and self.type != "bar":
                self._dots(board, at)
            for notch in range(1, (self.notches if live else amounts[at] if amounts else 0) + 1):
                if live:
                    with board.shown(at, notch, notch if self.type == "bar" else self.notches):
                        self._piece(board, at, notch, False)
                elif self.type != "bar" or notch == amounts[at]:
                    self._piece(board, at, notch, at == marked)
            if live:
                self._touches(board, at)
        return board

    def _cell(self, at: int, notch: float) -> tuple[float, float, float, float]:
        """The ground of one notch, counted from 1."""
        if self.type in ("picture", "tally"):
            width = (WIDTH - NAMES_WIDTH) / max(self.room, 6) / (1 + self.halves)
            return NAMES_WIDTH + (notch - 1) * width, at * ROW, width, ROW
        left, tall = (30, BAR_HEIGHT) if self.type == "bar" else (0, CROSS * self.room)
        width, height = (WIDTH - left) / len(self.names), tall / self.notches
        return left + at * width, tall - notch * height, width, height

    def _dots(self, board: Board, at: int) -> None:
        """They show where pieces go, and keep a pencil's rows level with each other."""
        for notch in range(1, self.notches + 1, 1 + self.halves):
            x, y, width, height = self._cell(at, notch)
            board.circle(x + width / (2 - self.halves), y + height / 2, 1.2, PAINTS["crossed"])

    def _touches(self, board: Board, at: int) -> None:
        """A touch on a name empties it. One on a bar's line, or just above, means that line."""
        x, y, width, height = self._cell(at, 1)
        name = (0.0, y, x, height) if self.type == "picture" else (x, y + height, width, 42)
        for notch in range(self.notches + 1):
            cell = self._cell(at, notch + 0.35 * (self.type == "bar"))
            with board.touch(at, to=notch):
                left, top, wide, high = cell if notch else name
                board.rect(left, top, wide, high, CLEAR)
        with board.cursor(at):
            board.rect(name[0], name[1], name[2], name[3], CURSOR, 6)

    def _axes(self, board: Board, _marked: int) -> None:
        for line in range(self.room + 1):
            y = BAR_HEIGHT * (1 - line / self.room)
            board.line(27, y, WIDTH, y, PAINTS["empty"].edge if line else INK, 0.8 if line else 2)
            label = str(line * self.step)
            board.text(23 - text_width(label, 13) / 2, y, label, 13)
        board.line(30, -4, 30, BAR_HEIGHT)
        for at, name in enumerate(self.names):
            x, _, width, _ = self._cell(at, 1)
            draw_icon(board, name, x + width / 2, BAR_HEIGHT + 14, 10)
            size = min(13, (width - 2) / text_width(name, 1))
            board.text(x + width / 2, BAR_HEIGHT + 12 + 19 * has_icon(name), name, size)
        if self.unit:
            board.turned_text(-10, BAR_HEIGHT / 2, self.unit, 12, SOFT, -90)
            board.cover(-17, 0, 0, 0)

    def _rows(self, board: Board, marked: int) -> None:
        for at, name in enumerate(self.names):
            board.rect(0, at * ROW, WIDTH, ROW, MARK if at == marked else PANEL)
            draw_icon(board, name, 13, (at + 0.5) * ROW, 9)
            left = 23.0 * has_icon(name)
            size = min(13, (NAMES_WIDTH - left - 3) / text_width(name, 1))
            board.text((left + NAMES_WIDTH) / 2, (at + 0.5) * ROW, name, size)
        bottom = len(self.names) * ROW
        board.line(NAMES_WIDTH, 0, NAMES_WIDTH, bottom, SOFT, 1.4)
        if self.type == "picture" and not self._has_own_icons:
            key = f"= {self.step} {self.unit if self.step > 1 else ''}".strip()
            left = (WIDTH - text_width(key, 14) - 64) / 2
            board.text(left + 16, bottom + 18, "Key:", 14, bold=True)
            board.circle(left + 48, bottom + 18, 11, PAINTS["first"])
            board.text(left + 62 + text_width(key, 14) / 2, bottom + 18, key, 14, bold=True)

    def _line(self, board: Board, marked: int) -> None:
        base = CROSS * self.room + 6
        for at, name in enumerate(self.names):
            left, _, width, _ = self._cell(at, 1)
            x = left + width / 2
            if at == marked:
                board.rect(x - 14, 0, 28, base + 36, MARK, 6)
            board.line(x, base - 4, x, base + 5)
            whole, top, bottom = re.findall(r"(?:(\d+)(?: |$))?(?:(\d+)/(\d+))?", name)[0]
            board.text(x - 5 * bool(top), base + 21, whole, 15)
            if top:
                x += 2 + 4 * len(whole) if whole else 0
                board.text(x, base + 14, top, 12)
                board.line(x - 4, base + 21, x + 4, base + 21, INK, 1)
                board.text(x, base + 28, bottom, 12)
        board.line(0, base, WIDTH, base)
        board.text(WIDTH / 2, base + 45, self.unit, 13, SOFT)

    @property
    def _has_own_icons(self) -> bool:
        return self.step == 1 and not self.halves and all(map(has_icon, self.names))

    def _piece(self, board: Board, at: int, notch: int, is_marked: bool) -> None:
        left, top, width, height = self._cell(at, notch)
        x, y = left + width / 2, top + height / 2
        if self.type == "bar":
            paint = PAINTS["second" if is_marked else "first"]
            board.rect(x - 0.3 * width, top, 0.6 * width, BAR_HEIGHT - top, paint)
            for line in range(1, -(-notch // (1 + self.halves))):
                level = BAR_HEIGHT * (1 - line / self.room)
                board.line(x - 0.3 * width, level, x + 0.3 * width, level, paint.edge, 0.4)
            if is_marked:
                board.line(30, top, x, top, ACCENT, 2)
        elif self.type == "line plot":
            board.path(f"M{x - 7:.1f} {y - 7:.1f}l14 14m0 -14l-14 14", PAINTS["first"].edge, 2.6)
        elif self.type == "tally":
            five, mark = divmod(notch - 1, 5)
            x = NAMES_WIDTH + 14 + 50 * five + 9 * mark
            board.line(*((x, y - 10, x, y + 10) if mark < 4 else (x - 41, y + 7, x - 4, y - 7)))
        elif self._has_own_icons:
            draw_icon(board, self.names[at], x, y, 11)
        elif self.halves and notch % 2:
            board.outline(f"M{left + width:.1f} {y - 11:.1f}a11 11 0 0 0 0 22z", PAINTS["first"], 1.4)
        else:
            board.circle(left if self.halves else x, y, 11, PAINTS["first"])

    def ascii(self, amounts: Sequence[int]) -> list[str]:
        """Bars lie on their sides."""
        if self.type == "line plot":
            levels = range(max(amounts, default=0), 0, -1)
            rows = ["".join(("x" * (each >= level)).center(7) for each in amounts) for level in levels]
            rows += ["---+---" * len(self.names), "".join(name.center(7) for name in self.names), self.unit]
            return list(filter(None, [self.title, *rows]))
        margin = max(map(len, self.names)) + 1
        rows = [
            f"{name.ljust(margin)}|{self._in_ascii(amount)}"
            for name, amount in zip(self.names, amounts or [0] * len(self.names), strict=True)
        ]
        if self.type == "bar":
            numbers = "".join(str(line * self.step).ljust(4) for line in range(self.room + 1))
            rows += [" " * margin + "+" + "---+" * self.room, f"{' ' * margin}{numbers}{self.unit}"[:70]]
        elif self.type == "picture":
            rows.append(self.key.replace("Each picture", "Key: ()") + ", and ( is half of that" * self.halves)
        return list(filter(None, [self.title, *rows]))

    def _in_ascii(self, notches: int) -> str:
        whole, half = divmod(notches, 1 + self.halves)
        if self.type == "tally":
            return " ||||/" * (whole // 5) + " " + "|" * (whole % 5)
        return "####" * whole + "##" * half if self.type == "bar" else " ()" * whole + " (" * half

    def spoken(self, amounts: Sequence[int]) -> list[str]:
        """Piece by piece, so that the listener does the counting."""
        name = {"line plot": "line plot", "tally": "tally chart"}.get(self.type, f"{self.type} graph")
        opening = ". ".join(filter(None, [f"A {name}", self.title, self.key])) + "."
        names, piece = [sentence(each) for each in self.names], PIECES[self.type][0]
        if not amounts:
            return [opening, f"It has {listed(names)}."]
        rows = []
        for label, notches in zip(names, amounts, strict=True):
            whole, half = divmod(notches, 1 + self.halves)
            fives, ones = divmod(whole, 5) if self.type == "tally" else (0, whole)
            said = ["a bundle of five"] * fives + [piece] * ones + [f"half a {piece}"] * half
            rows.append(f"{label}: {', '.join(said) or 'nothing'}.")
        return [opening, *rows]


@dataclass(frozen=True, slots=True)
class Graph(Picture):
    """A graph to read, with the notches by each name. The one at the place `marked` stands out."""

    chart: Chart
    amounts: tuple[int, ...]
    marked: int = -1
    kind: Literal["graph"] = "graph"

    keys = ("graph",)

    @classmethod
    def read(cls, table: Settings) -> "Graph | None":
        """A graph to read: `graph = { names = ["cats", "fish"], values = [4, 2] }`.

        - `type`: `"bar"` (the default), `"picture"`, `"line plot"` or `"tally"`.
        - `names`: 2 to 5, of up to 10 characters. One that has an icon gets it.
        - `values`: each name's value, or on a line plot each mark's number of crosses.
        - `step`: what one block or picture stands for (1). On a line plot, the space between marks, such as
          `"1/4"`.
        - `from`, `marks`: on a line plot, in place of `names`: its first number (1), and up to 9 marks (5).
        - `room`: the most for one name: up to 10 blocks, 8 pictures, 6 crosses or 20 tally marks.
        - `halves`: `true` if there can be half blocks and half pictures.
        - `title`, `unit`: words above it, and words beside the scale.
        - `marked`: the place, from 1, of one that stands out.
        """

        def make(options: Options) -> Graph:
            values = options.numbers("values", 2, MOST_MARKS)
            chart = Chart.made(options, values)
            if (amounts := chart.notched([each / chart.step for each in values])) is None:
                raise Unfit(f"needs a value for each name, in whole or half steps, up to {chart.room} steps")
            return cls(chart, amounts, options.whole("marked", 0, 0, len(values)) - 1)

        return from_table(table, "graph", make)

    def ascii(self) -> list[str]:
        return self.chart.ascii(self.amounts)

    def draw(self) -> Drawing:
        return self.chart.drawn(self.amounts, self.marked)

    def spoken(self) -> list[str]:
        return self.chart.spoken(self.amounts)


@dataclass(frozen=True, slots=True)
class GraphMaking(Adjustable):
    """An empty graph to fill in. The answer is its blocks, pictures or crosses, not what they stand for."""

    chart: Chart
    kind: Literal["graph-making"] = "graph-making"

    keys = ("make_graph",)
    mistakes = (IGNORES_KEY, PLOTS_ONCE)
    answer_label = "Draw on the graph. How many you drew for each:"

    @classmethod
    def read(cls, table: Settings) -> "GraphMaking | None":
        """`make_graph = { names = ["cats", "fish"], step = 5 }` with `answer = "10, 25"`: the child fills in
        an empty graph. It takes the keys of `graph`, but has no `values`, `marked` or tally. It is typed
        as the number of blocks, pictures or crosses: `2, 5`. With a step of 1 those are the values, so
        give the data as a picture or as clues.
        """
        return from_table(table, "make_graph", lambda options: cls(Chart.made(options)))

    @property
    def wanted(self) -> str:
        chart = self.chart
        pieces = f"steps of {chart.step}" if chart.type == "bar" and chart.step > 1 else PLURALS[chart.type]
        return f"Type how many {pieces} for each: {', '.join('_' * len(chart.names))}"

    def understood(self, typed: str) -> str | None:
        return self._spelled(self.setting(typed))

    def setting(self, answer: str) -> Sequence[int]:
        text = re.sub(r"\band\b", ",", answer.lower().removesuffix(PLURALS[self.chart.type]))
        given = list(filter(str.strip, text.split(","))) if "," in text else text.split()
        return self.chart.notched(list(map(number_in, given))) or ()

    def answers_for(self, value: str) -> tuple[str, ...]:
        """A value has what each name stands at, with commas between."""
        pieces = [None if each is None else each / self.chart.step for each in self._values(value)]
        answer = self._spelled(self.chart.notched(pieces) or ())
        return (answer,) if answer else ()

    def objection(self, value: str) -> str | None:
        cause = "needs a number for each name, with ', ' between, that the graph's steps and room can show"
        return None if self.answers_for(value) else cause

    def mistaken(self, value: str) -> Mapping[str, str]:
        """A child who draws a piece for each thing stops when the room runs out."""
        chart, values = self.chart, [each or 0 for each in self._values(value)]
        if chart.type == "line plot":
            return {PLOTS_ONCE.id: ", ".join(str(min(1, each)) for each in values)}
        return {IGNORES_KEY.id: ", ".join(str(min(chart.room, each) * chart.step) for each in values)}

    def answered(self, answer: str) -> Picture:
        return Graph(self.chart, tuple(self.setting(answer)))

    def dials(self) -> Sequence[Dial]:
        """A bar is heard as the number on the scale beside it, which anyone who sees it can read."""
        chart = self.chart
        words = [chart.pieces(notch) for notch in range(chart.notches + 1)]
        heard = [f"{each} {PIECES[chart.type][0] if each == '1' else PLURALS[chart.type]}" for each in words]
        if chart.type == "bar":
            heard[:: 1 + chart.halves] = [f"at {line * chart.step}" for line in range(chart.room + 1)]
        return [Dial(sentence(name), words, heard) for name in chart.names]

    def frame(self) -> tuple[str, str, str]:
        return "", ", ", f" {PLURALS[self.chart.type]}"

    def advice(self) -> str:
        return {
            "bar": "Tap or drag to the top of each bar.",
            "picture": "Tap or drag along each row to fill it.",
        }.get(self.chart.type, "Tap or drag above a number to pile up its crosses.")

    def ascii(self) -> list[str]:
        return [*self.chart.ascii(()), self.wanted]

    def draw(self) -> Drawing:
        return self.chart.drawn()

    def board(self) -> Board:
        return self.chart.drawn(live=True)

    def spoken(self) -> list[str]:
        return self.chart.spoken(())

    @staticmethod
    def _values(value: str) -> list[Fraction | None]:
        return [number_in(each) for each in value.split(", ")]

    def _spelled(self, amounts: Sequence[int]) -> str | None:
        pieces = ", ".join(map(self.chart.pieces, amounts))
        return f"{pieces} {PLURALS[self.chart.type]}" if any(amounts) else None
