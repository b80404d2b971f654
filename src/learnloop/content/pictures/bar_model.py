"""A whole above its parts, or bars to compare."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Literal

from learnloop.content.drawing import (
    BAR_HEIGHT,
    BAR_LABEL_SIZE,
    BAR_WIDTH,
    PAINTS,
    Drawing,
    Paint,
    text_width,
)
from learnloop.content.figure import Picture, Settings
from learnloop.content.looks import BAR_LENGTH, Look
from learnloop.content.spoken import sentence
from learnloop.text import listed

KEY = "bar_model"
MOST_BARS, MOST_PIECES, LONGEST_LABEL = 6, 24, 24
NAME_SIZE = 14
_NUMBER = r"[0-9]{1,9}(?:\.[0-9]{1,9}|/[1-9][0-9]{0,8})?"
_PIECE = re.compile(rf"([^@*]*?) ?(?:@ ?({_NUMBER}))? ?(?:\* ?([0-9]{{1,2}}))?")
_AMOUNT = re.compile(rf"[$£€]?(?:([0-9]{{1,9}}) (?=[0-9]+/))?({_NUMBER})(?: ?[^\W\d]+)?")


@dataclass(frozen=True, slots=True)
class Segment:
    """A piece of a bar. `size` is its share of the row."""

    label: str
    size: float = 1.0
    look: Look = "first"


@dataclass(frozen=True, slots=True)
class BarModel(Picture):
    """Rows of the same length, which show that their pieces come to the same amount.

    With `names`, one for each row, the rows are drawn to one scale instead.
    """

    rows: tuple[tuple[Segment, ...], ...]
    names: tuple[str, ...] = ()
    kind: Literal["bar-model"] = "bar-model"

    keys = (KEY,)

    @classmethod
    def read(cls, table: Settings) -> "BarModel | None":
        """A list of up to 6 bars, with `|` between the pieces of each. A bar can have 24 pieces, and a label
        or a name 24 characters.

        - `bar_model = ["12", "7 | ?"]`: a whole above its two parts. A label that is a number, such as `3/4`,
          `2.5 m` or `$4`, is also its size. Pieces with no size share what their bar lacks of the longest.
        - `bar_model = ["?", "4 *3"]`: a whole above 3 equal parts.
        - `bar_model = ["12", "? | ~5"]`: 5 crossed out.
        - `bar_model = ["Ana: 12", "Ben: 7 | [?]"]`: two named bars, and a dashed gap. Named bars are drawn to
          one scale, and others to the same length.
        - `bar_model = ["Ana: 4", "Ben: @4 *3"]`: three blank parts, each of size 4.
        """
        given = [" ".join(row.split()).rpartition(":") for row in table.texts(KEY)]
        names = tuple(name.strip() for name, _, _ in given)
        try:
            if len(given) > MOST_BARS:
                raise ValueError(f"can have at most {MOST_BARS} bars")
            if any(names) and not all(0 < len(name) <= LONGEST_LABEL for name in names):
                raise ValueError(f"needs a name of up to {LONGEST_LABEL} characters on every bar, or on none")
            rows = [_pieces(row, index, any(names)) for index, (_, _, row) in enumerate(given)]
        except ValueError as error:
            table.fault(f"a bar model {error}", KEY)
            return None
        longest = max((sum(piece.size for piece in row) for row in rows), default=0)
        return cls(tuple(_sized(row, longest) for row in rows), names if any(names) else ()) if rows else None

    def _widths(self, length: float, need: Callable[[str], float]) -> list[list[float]]:
        """A piece that is too small for its label takes room from the others, and ends stay in line."""
        totals = [sum(piece.size for piece in row) for row in self.rows]
        ends = [
            [0, *(round(end / (max(totals) if self.names else total), 6) for end in accumulate(sizes))]
            for total, sizes in zip(totals, ([piece.size for piece in row] for row in self.rows), strict=True)
        ]
        gaps = {end: end - start for start, end in pairwise(sorted({end for row in ends for end in row}))}
        spans = [[[at for at in gaps if start < at <= end] for start, end in pairwise(row)] for row in ends]
        pieces = [each for both in zip(self.rows, spans, strict=True) for each in zip(*both, strict=True)]
        for _ in range(8):
            scale = length / sum(gaps.values())
            gaps = {end: gap * scale for end, gap in gaps.items()}
            for piece, span in sorted(pieces, key=lambda each: len(each[1])):
                has = sum(gaps[end] for end in span)
                gaps.update({end: gaps[end] * max(1, need(piece.label) / has) for end in span})
        return [[sum(gaps[end] for end in span) for span in row] for row in spans]

    def ascii(self) -> list[str]:
        lines, margin = [], max(map(len, self.names), default=-1) + 1
        for index, widths in enumerate(self._widths(BAR_LENGTH, lambda label: len(label) + 1)):
            line = (self.names[index] if self.names else "").ljust(margin) + "|"
            for piece, end in zip(self.rows[index], accumulate(widths), strict=True):
                room = margin + int(end + 0.501) - len(line)
                line += piece.label.center(room, {"empty": ".", "crossed": "/"}.get(piece.look, "_")) + "|"
            lines.append(line)
        return lines

    def draw(self) -> Drawing:
        drawing, height = Drawing(), BAR_HEIGHT + 4
        length = BAR_WIDTH - 20 * bool(self.names)
        widths = self._widths(length, lambda label: text_width(label, BAR_LABEL_SIZE) + 10)
        for index, row in enumerate(self.rows):
            x, y = 0.0, index * (height + 4)
            for name in self.names[index : index + 1]:
                drawing.text(-6 - text_width(name, NAME_SIZE) / 2, y + height / 2, name, NAME_SIZE)
            for piece, width in zip(row, widths[index], strict=True):
                drawing.rect(x + 1, y, width - 2, height, PAINTS[piece.look], 6, dashed=piece.look == "empty")
                if piece.look == "crossed":
                    _strike(drawing, piece.label, x, y, width, height)
                drawing.text(x + width / 2, y + height / 2, piece.label, BAR_LABEL_SIZE, bold=True)
                x += width
        return drawing

    def spoken(self) -> list[str]:
        told = [listed([_said(piece) for piece in row]) for row in self.rows]
        if self.names:
            return [f"{name}: a bar of {row}." for name, row in zip(self.names, told, strict=True)]
        return [f"A bar of {told[0]}.", *(f"It is as long as {row}." for row in told[1:])]


def _strike(drawing: Drawing, label: str, x: float, y: float, width: float, height: float) -> None:
    """The line passes behind the label, since a 3 with a line through it looks like an 8."""
    fill, edge = PAINTS["crossed"]
    drawing.line(x + 4, y + height - 3, x + width - 4, y + 3, edge, 1.4)
    clear = text_width(label, BAR_LABEL_SIZE)
    drawing.rect(x + (width - clear) / 2, y + 6, clear, height - 12, Paint(fill, "none"))


def _said(piece: Segment) -> str:
    said = sentence(piece.label).replace("?", "what") or "a part"
    return f"{said} taken away" if piece.look == "crossed" else said


def _pieces(row: str, index: int, named: bool) -> list[Segment]:
    """A size that is not given is 0. Raises `ValueError` with the cause."""
    pieces, entries = [], row.split("|")
    for place, entry in enumerate(entries):
        found = _PIECE.fullmatch(entry.strip())
        if not found:
            raise ValueError("needs pieces such as '12', '?', '? @7' for a size, or '4 *3' for three alike")
        label = found[1]
        look: Look = "second" if (index if named and len(entries) == 1 else place) % 2 else "first"
        if label.startswith("[") and label.endswith("]"):
            label, look = label[1:-1], "empty"
        elif label.startswith("~"):
            label, look = label[1:], "crossed"
        elif len(entries) == 1 and not (found[3] or named):
            look = "third"
        if len(label) > LONGEST_LABEL:
            raise ValueError(f"can have labels of at most {LONGEST_LABEL} characters")
        amount = _AMOUNT.fullmatch(label.replace(",", ""))
        size = Fraction(found[2]) if found[2] else int(amount[1] or 0) + Fraction(amount[2]) if amount else 0
        pieces += [Segment(label, float(size), look)] * int(found[3] or 1)
    if not 0 < len(pieces) <= MOST_PIECES:
        raise ValueError(f"needs from 1 to {MOST_PIECES} pieces in each bar")
    return pieces


def _sized(row: list[Segment], longest: float) -> tuple[Segment, ...]:
    """Pieces with no size share what is needed to reach the longest bar, or else match their neighbours."""
    known = [piece.size for piece in row if piece.size]
    spare = (longest - sum(known)) / max(1, len(row) - len(known))
    size = spare if spare > 1e-9 else sum(known) / len(known) if known else 1
    # As shares, since the amount that a "?" stands for is the answer, and this data goes to the child.
    return tuple(replace(piece, size=max((piece.size or size) / (longest or 1), 1e-4)) for piece in row)
