"""Place-value blocks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, NamedTuple

from learnloop.content.drawing import LABEL_SIZE, LINE, NAME_SIZE, PAINTS, PANEL, Drawing, text_width
from learnloop.content.figure import Picture, Settings
from learnloop.content.looks import Look, in_groups
from learnloop.content.options import Unfit, entries, label_and_rest, reading
from learnloop.content.spoken import labelled
from learnloop.text import count_of, quoted

HEAD, PADDING, SPACE = 20, 7, 3
# From the smallest place that is drawn upwards.
_ASCII_BLOCKS = "o|#@%&$"
MAX_ROWS, MOST_IN_A_PLACE = 4, 30
NAMES = {
    -3: "thousandths", -2: "hundredths", -1: "tenths", 0: "ones", 1: "tens", 2: "hundreds",
    3: "thousands", 4: "ten thousands", 5: "hundred thousands", 6: "millions",
}  # fmt: skip
_NUMBER = r"\d{1,9}(?:\.\d{1,9})?"
_SUM = re.compile(rf"({_NUMBER})(?:([-+])({_NUMBER}))?", re.ASCII)
_PLACE = re.compile(r"(\d{1,2})(?:\+(\d{1,2}))?(?:-(\d{1,2}))?\.?", re.ASCII)


class Shape(NamedTuple):
    width: float
    height: float
    in_a_row: int


# A cube, a rod of ten and a flat of a hundred. Other places are shown by discs that say what they are worth.
BLOCKS = (Shape(8, 8, 5), Shape(6, 38, 10), Shape(38, 38, 3))
DISC = Shape(21, 21, 3)
MOST_ON_A_DISC, WORTH_SIZE = 4, 9


@dataclass(frozen=True, slots=True)
class PlaceRow:
    """The blocks in each place, from the right, and how many of them are crossed out or newly traded."""

    label: str
    counts: tuple[int, ...]
    crossed: tuple[int, ...] = ()
    traded: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class PlaceValue(Picture):
    """Place-value blocks. `names` go from the right, and the first is 10 to the power `lowest`."""

    names: tuple[str, ...]
    rows: tuple[PlaceRow, ...]
    lowest: int = 0
    kind: Literal["place-value"] = "place-value"

    keys = ("blocks",)

    @classmethod
    def read(cls, table: Settings) -> "PlaceValue | None":
        """Whole numbers to 999 are cubes, rods and flats. Larger numbers and decimals are discs. There can be
        7 places, from thousandths to millions, and 30 blocks in each.

        - `blocks = "3.25"`: a column for each digit. `"047"` has an empty column for hundreds.
        - `blocks = "27 + 15"`: both in one row, the second in yellow, with nothing traded yet.
        - `blocks = "42 - 17"`: 42 after any trades, which are yellow, with 17 crossed out.
        - `blocks = "3 | 2+10-7"`: the count in each place. `+` adds yellow blocks, and `-` crosses some out.
        - `blocks = "1. | 12"`: 1 one and 12 tenths. A point follows the ones.
        - `blocks = ["27: 27", "15: 15"]`: up to 4 rows. A label can have 12 characters.
        """
        return reading(table, "blocks", _blocks)

    def ascii(self) -> list[str]:
        rows = [["", *reversed(self.names)]]
        for row in self.rows:
            crossed = row.crossed or (0,) * len(row.counts)
            piles = [
                shape * (count - gone) + "x" * gone
                for shape, count, gone in zip(_ASCII_BLOCKS, row.counts, crossed, strict=False)
            ]
            rows.append(
                [row.label, *(" ".join(map("".join, in_groups(pile, 5))) for pile in reversed(piles))]
            )
        widths = [max(map(len, column)) + 3 for column in zip(*rows, strict=True)]
        return ["".join(map(str.ljust, row, widths)).rstrip() for row in rows]

    def draw(self) -> Drawing:
        drawing, count = Drawing(), len(self.names)
        discs = self.lowest != 0 or count > len(BLOCKS)
        shapes = [_disc(place + self.lowest) if discs else BLOCKS[place] for place in range(count)]
        widths = [
            2 * PADDING
            + max(
                0.85 * max(text_width(word, NAME_SIZE) for word in name.split()),
                min(shape.in_a_row, max(row.counts[place] for row in self.rows)) * (shape.width + SPACE)
                - SPACE,
            )
            for place, (name, shape) in enumerate(zip(self.names, shapes, strict=True))
        ]
        heights = [
            2 * PADDING
            - SPACE
            + max(
                max(1, -(-number // shape.in_a_row)) * (shape.height + SPACE)
                for number, shape in zip(row.counts, shapes, strict=True)
            )
            for row in self.rows
        ]
        margin = max(text_width(row.label, LABEL_SIZE) for row in self.rows)
        head = HEAD + 12 * any(" " in name for name in self.names)
        x = margin + 8 * bool(margin)
        for place in reversed(range(count)):
            drawing.rect(x, 0, widths[place], head + sum(heights), PANEL, 7)
            drawing.heading(x + widths[place] / 2, head / 2 + 1, self.names[place])
            y: float = head
            for row, height in zip(self.rows, heights, strict=True):
                drawing.line(x, y, x + widths[place], y, LINE, 1)
                number = row.counts[place]
                gone, new = (some[place] if some else 0 for some in (row.crossed, row.traded))
                for index in range(number):
                    look: Look = (
                        "crossed"
                        if index >= number - gone
                        else "second"
                        if index >= number - new
                        else "first"
                    )
                    down, across = divmod(index, shapes[place].in_a_row)
                    left = x + PADDING + across * (shapes[place].width + SPACE)
                    top = y + PADDING + down * (shapes[place].height + SPACE)
                    _piece(drawing, left, top, shapes[place], look, place + self.lowest)
                if not place:
                    drawing.text(margin / 2, y + height / 2, row.label, LABEL_SIZE, bold=True)
                y += height
            x += widths[place] + 4
        return drawing

    def spoken(self) -> list[str]:
        return [labelled(row.label, _places(self.names, row)) for row in self.rows]


@dataclass(slots=True)
class _Place:
    count: int = 0
    crossed: int = 0
    traded: int = 0


def _blocks(given: object) -> PlaceValue:
    rows = [(label, _read_row(rest)) for label, rest in map(label_and_rest, entries(given))]
    if not 0 < len(rows) <= MAX_ROWS:
        raise Unfit(f"needs 1 to {MAX_ROWS} rows")
    used = {0}.union(*(row for _, row in rows))
    powers = range(min(used), max(used) + 1)
    if not used <= NAMES.keys() or len(powers) > len(_ASCII_BLOCKS):
        raise Unfit(f"shows up to {len(_ASCII_BLOCKS)} places, from thousandths to millions")
    made = []
    for label, row in rows:
        places = [row.get(power, _Place()) for power in powers]
        if not all(each.crossed <= each.count <= MOST_IN_A_PLACE for each in places):
            raise Unfit(f"shows up to {MOST_IN_A_PLACE} in a place, and cannot cross out more than are there")
        made.append(PlaceRow(label, *zip(*((p.count, p.crossed, p.traded) for p in places), strict=True)))
    return PlaceValue(tuple(NAMES[power] for power in powers), tuple(made), powers[0])


def _read_row(text: str) -> dict[int, _Place]:
    """By the power of ten that each place is worth."""
    bare = text.replace(" ", "").replace(",", "")
    if match := _SUM.fullmatch(bare):
        return _worked(match[1], match[2], match[3] or "0")
    parts = bare.split("|")
    places = [place for part in parts if (place := _PLACE.fullmatch(part))]
    if len(places) < len(parts) or bare.count(".") > 1:
        raise Unfit(f'cannot show {quoted(text)}; write a row as "47", "27 + 15", "42 - 17" or "3 | 12"')
    ones = next((index for index, part in enumerate(parts) if "." in part), len(parts) - 1)
    counts = ([int(number or 0) for number in place.groups()] for place in places)
    return {ones - at: _Place(had + new, gone, new) for at, (had, new, gone) in enumerate(counts)}


def _worked(first: str, sign: str | None, second: str) -> dict[int, _Place]:
    """A sum is put together but not traded. A difference is traded, as far as it needs, and crossed out."""
    if sign == "-" and Decimal(second) > Decimal(first):
        raise Unfit(f"cannot take {second} from {first}")
    had, other = _digits(first), _digits(second)
    row = {power: _Place(had.get(power, 0)) for power in sorted({*had, *other})}
    for power, place in row.items():
        digit = other.get(power, 0)
        if sign != "-":
            place.count, place.traded = place.count + digit, digit
            continue
        if place.count < digit:
            lender = next(above for above in row if above > power and row[above].count)
            for above in range(lender, power, -1):
                row[above].count -= 1
                row[above].traded = max(0, row[above].traded - 1)
                row[above - 1].count += 10
                row[above - 1].traded += 10
        place.crossed = digit
    return row


def _digits(number: str) -> dict[int, int]:
    whole, _, part = number.partition(".")
    return {len(whole) - 1 - index: int(digit) for index, digit in enumerate(whole + part)}


def _worth(power: int) -> str:
    return f"{Decimal(10) ** power:{',f' if power > 3 else 'f'}}"


def _disc(power: int) -> Shape:
    """It is stretched to hold a long number."""
    worth = _worth(power)
    return DISC if len(worth) <= MOST_ON_A_DISC else Shape(text_width(worth, WORTH_SIZE) + 6, 15, 2)


def _piece(drawing: Drawing, x: float, y: float, shape: Shape, look: Look, power: int) -> None:
    paint, (width, height, _) = PAINTS[look], shape
    if shape not in BLOCKS:
        drawing.rect(x, y, width, height, paint, height / 2)
        worth = _worth(power)
        size = WORTH_SIZE if shape != DISC else 10 if len(worth) < MOST_ON_A_DISC else 8
        drawing.text(x + width / 2, y + height / 2, worth, size)
    else:
        drawing.rect(x, y, width, height, paint, 1.5)
        cuts = [f"M{x:.1f} {y + height * tenth / 10:.1f}h{width}" for tenth in range(1, 10) if power >= 1]
        cuts += [f"M{x + width * tenth / 10:.1f} {y:.1f}v{height}" for tenth in range(1, 10) if power >= 2]
        if cuts:
            drawing.path("".join(cuts), paint.edge, 0.4)
    if look == "crossed":
        drawing.cross(x + width / 2, y + height / 2, 0.42 * width, 0.42 * height)


def _places(names: Sequence[str], row: PlaceRow) -> str:
    crossed = row.crossed or (0,) * len(names)
    parts = [
        count_of(count, name.removesuffix("s")) + f" with {gone} crossed out" * bool(gone)
        for name, count, gone in zip(names, row.counts, crossed, strict=True)
        if count
    ]
    return ", ".join(reversed(parts)) or "nothing"
