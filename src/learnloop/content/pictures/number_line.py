"""A number line to read, with hops and points."""

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Literal

from learnloop.content.drawing import ACCENT, LABEL_SIZE, PAINTS, SOFT, Drawing, Paint, text_width
from learnloop.content.figure import GAP, Picture, Settings
from learnloop.content.options import Unfit, entries, label_and_rest, reading, settings
from learnloop.content.spoken import SIGN_WORDS
from learnloop.text import count_of, quoted

MOST_SPACES = 24
# With its ends, it fits a phone.
LENGTH, OVERHANG = 280, 14
_KEYS = ("hops", "from", "to", "by", "label_every", "points", "hop_labels", "gaps")
_NUMBER = re.compile(r"(-?)(?:(\d{1,9}) (?=\d+/))?(\d{1,9}/[1-9]\d{0,8}|\d{1,9}(?:\.\d{1,9})?)", re.ASCII)


@dataclass(frozen=True, slots=True)
class Hop:
    """An arrow from one tick to another, each counted from 0 on the left."""

    start: int
    end: int
    label: str = ""

    @property
    def span(self) -> range:
        """The spaces that it passes over."""
        return range(min(self.start, self.end), max(self.start, self.end))


@dataclass(frozen=True, slots=True)
class Point:
    """A dot on a number line. At 1.5 it is halfway between the second tick and the third."""

    at: float
    label: str = ""


@dataclass(frozen=True, slots=True)
class NumberLine(Picture):
    """Ticks, each with its label, or `_` for a gap. They are evenly spaced, unless it has `lengths`."""

    ticks: tuple[str, ...]
    hops: tuple[Hop, ...] = ()
    points: tuple[Point, ...] = ()
    kind: Literal["number-line"] = "number-line"
    lengths: tuple[float, ...] = ()
    """On an open line, each space's share of the whole."""

    keys = ("line",)

    @classmethod
    def read(cls, table: Settings) -> "NumberLine | None":
        """A number line to look at. For one to answer on, use `number_line`.

        - `line = { from = 40, to = 50, label_every = 5, points = "?: 47" }`: marks from 40 to 50, and a dot
          to read. `points` can be a list, on or between marks. About 11 numbers fit a phone.
        - `line = { to = 2, by = "1/4", hops = [0, "1/4", "2/4"] }`: quarters from 0, with two hops. There can
          be 24 spaces.
        - `line = [47, 50, 53]`: an open line, with marks only where it hops. A bigger hop is longer, though
          not to scale.
        - `line = { hops = [47, 50, 53], gaps = 53, hop_labels = ["+3", "?"] }`: a box in place of 53, and
          your own labels of up to 12 characters. They are repeated if there are too few, and `""` gives none.
        """
        return reading(table, "line", _line)

    @property
    def has_space(self) -> bool:
        return GAP in self.ticks

    def ascii(self) -> list[str]:
        labels = [tick.replace(GAP, "__") for tick in self.ticks]
        gaps = max(1, len(labels) - 1)
        least = max(2, -(-max(5, max(map(len, labels)) + 2) // self._labels_apart))
        longest_hop = max((len(hop.label) + 2 for hop in self.hops), default=0)
        width = max(least, longest_hop, 40 // gaps if any(p.label for p in self.points) else 0)
        # The labels and arrows of the high hops, and then of the others.
        arrows = [""] * 4
        for hop in sorted(self.hops, key=lambda hop: hop.span.start):
            shaft, row = "-" * (width * len(hop.span) - 2), 0 if self._is_high(hop) else 2
            arrow = f" {shaft}>" if hop.end > hop.start else f"<{shaft} "
            for at, text in enumerate((hop.label.center(len(arrow)), arrow), row):
                arrows[at] = arrows[at].ljust(width * hop.span.start) + text
        names = pointers = ""
        for point in sorted(self.points, key=lambda point: point.at):
            names = names.ljust(round(point.at * width)) + point.label
            pointers = pointers.ljust(round(point.at * width)) + "v"
        above = [line.rstrip() for line in (*arrows, names, pointers) if line.strip()]
        return [*above, "+".ljust(width, "-") * gaps + "+", "".join(label.ljust(width) for label in labels)]

    def draw(self) -> Drawing:
        drawing, gaps = Drawing(), max(1, len(self.ticks) - 1)
        widest = max(text_width(tick, LABEL_SIZE) for tick in self.ticks)
        # One length for every line, so that thirds on one are longer than sixths on the next.
        spread = LENGTH / gaps
        least = (max(widest, 28 * self.has_space) + 10) / self._labels_apart
        spaces = [max(spread, least)] * gaps
        if self.lengths:
            # To scale, beyond the room that the labels need.
            least = max([least, *(text_width(hop.label, 13) + 6 for hop in self.hops)])
            spare = max(0, min(LENGTH, 140 * gaps) - least * gaps)
            spaces = [least + spare * share for share in self.lengths]
        xs = [0.0, *accumulate(spaces)]
        drawing.line(-OVERHANG, 0, xs[-1] + OVERHANG, 0, SOFT)
        for x, tick in zip(xs, self.ticks, strict=False):
            drawing.line(x, -6, x, 6, SOFT)
            if tick == GAP:
                drawing.gap(x, 25, max(34, widest + 6), 28)
            else:
                drawing.text(x, 24, tick, LABEL_SIZE)
        for hop in self.hops:
            start, end, way = xs[hop.start], xs[hop.end], 1 if hop.end > hop.start else -1
            top = -84 if self._is_high(hop) else -36
            drawing.cover(start, top / 2 - 6, start, 0)
            drawing.path(
                f"M{start + 2 * way:.1f} -9Q{(start + end) / 2:.1f} {top} {end - 3 * way:.1f} -10",
                ACCENT,
                1.8,
            )
            head = [(end - 2 * way, -8.0), (end - 9.5 * way, -11.5), (end - 4 * way, -16.5)]
            drawing.polygon(head, Paint(ACCENT, ACCENT))
            drawing.text((start + end) / 2, top / 2 - 14, hop.label.replace("-", "−"), 13, ACCENT)
        for point in self.points:
            mark = min(int(point.at), gaps - 1)
            x = xs[mark] + (point.at - mark) * spaces[mark]
            drawing.circle(x, 0, 6, PAINTS["first"])
            drawing.text(x, -20, point.label, LABEL_SIZE, PAINTS["first"].edge, True)
        return drawing

    def spoken(self) -> list[str]:
        marks, hops = [SIGN_WORDS.get(tick, tick) for tick in self.ticks], self.hops
        said = [f"A number line: {', '.join(filter(None, marks))}."]
        said += [f"It has {count_of(len(marks) - 1, 'equal space')}."] * (not all(marks))
        if hops:
            sizes = ", ".join(hop.label for hop in hops if hop.label)
            way = f"from {self._place(hops[0].start)} to {self._place(hops[-1].end)}"
            said.append(f"It hops {way}{': ' * bool(sizes)}{sizes}.")
        for point in self.points:
            name = point.label if point.label not in ("", "?") else "A dot"
            said.append(f"{name} is at {self._place(point.at)}.")
        return said

    def _place(self, at: float) -> str:
        """By the marks, as a child who sees it must find it."""
        mark = int(at)
        if mark != at:
            return f"a place between {self._place(mark)} and {self._place(mark + 1)}"
        named = next((index for index in range(mark, -1, -1) if self.ticks[index]), 0)
        name = SIGN_WORDS.get(self.ticks[named], self.ticks[named])
        return name if named == mark else f"{count_of(mark - named, 'space')} after {name}"

    @property
    def _labels_apart(self) -> int:
        named = [index for index, tick in enumerate(self.ticks) if tick]
        return min((after - before for before, after in pairwise(named)), default=1)

    def _is_high(self, hop: Hop) -> bool:
        """Whether it must clear a shorter hop."""
        return any(len(each.span) < len(hop.span) and each.span.start in hop.span for each in self.hops)


def _line(given: object) -> NumberLine:
    table = settings(given, _KEYS)
    stops, gaps = entries(table.get("hops")), entries(table.get("gaps"))
    if max(len(stops), len(entries(table.get("points")))) > MOST_SPACES + 1:
        raise Unfit(f"can have up to {MOST_SPACES} hops, and as many points")
    # A formula may give a hop of nothing.
    path = [
        stop for before, stop in pairwise([None, *map(_number, stops)]) if stop is not None and stop != before
    ]
    by = str(table.get("by", 1))
    style = " ".join((by, str(table.get("from", "")), str(table.get("to", "")), *stops))
    if "to" in table:
        start, end, step = _number(table.get("from", 0)), _number(table["to"]), _number(by)
        if step <= 0 or (end - start) / step not in range(1, MOST_SPACES + 1):
            raise Unfit(f"must get from 'from' to 'to' in 1 to {MOST_SPACES} steps of 'by'")
        marks = [start + step * index for index in range(int((end - start) / step) + 1)]
    elif len(path) < 2 or table.keys() & {"from", "by", "label_every"}:
        raise Unfit("needs a 'to', or else just the places that it hops through, as in [47, 50, 53]")
    else:
        marks = sorted(set(path))
    every, hidden = _number(table.get("label_every", 1)), set(map(_number, gaps))
    if every not in range(1, MOST_SPACES + 1):
        raise Unfit("needs a whole number of spaces as 'label_every'")
    if not hidden.union(path) <= set(marks):
        raise Unfit("has a hop or a gap that is not on one of its marks")
    ticks = tuple(
        GAP if mark in hidden else _written(mark, style) * (index % every == 0 or mark == marks[-1])
        for index, mark in enumerate(marks)
    )
    labels = [f"{'+' if b > a else '-'}{_written(abs(b - a), style)}" for a, b in pairwise(path)]
    if "hop_labels" in table:
        own = [label_and_rest(f"{each}:")[0] for each in entries(table["hop_labels"])]
        labels = [own[index % len(own)] if own else "" for index in range(len(labels))]
    hops = (
        Hop(marks.index(a), marks.index(b), label)
        for (a, b), label in zip(pairwise(path), labels, strict=True)
    )
    points = tuple(_point(each, marks) for each in entries(table.get("points")))
    # Coarse, since a length that is sent to the screen should not spell out a hidden number.
    shares = (round(float((b - a) / (marks[-1] - marks[0])), 1) for a, b in pairwise(marks))
    return NumberLine(ticks, tuple(hops), points, lengths=() if "to" in table else tuple(shares))


def _point(entry: str, marks: list[Fraction]) -> Point:
    label, number = label_and_rest(entry)
    value = _number(number)
    for index, (low, high) in enumerate(pairwise(marks)):
        if low <= value <= high:
            return Point(round(float(index + (value - low) / (high - low)), 3), label)
    raise Unfit(f"does not reach its point {quoted(entry)}")


def _number(given: object) -> Fraction:
    if not (match := _NUMBER.fullmatch(str(given).replace(",", ""))):
        raise Unfit(f"needs a number in place of {quoted(str(given))}")
    return (int(match[2] or 0) + Fraction(match[3])) * (-1 if match[1] else 1)


def _written(value: Fraction, style: str) -> str:
    """As the author wrote the line's numbers: with a point, or over the first denominator."""
    if value.denominator == 1:
        return f"{int(value):,}" if abs(value) > 9999 else str(value)
    if not (under := re.search(r"/(\d+)", style)):
        return f"{Decimal(value.numerator) / value.denominator:f}"
    over = value * int(under[1])
    return f"{over}/{under[1]}" if over.denominator == 1 else str(value)
