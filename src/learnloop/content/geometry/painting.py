"""Drawing the parts of a scene."""

from collections.abc import Iterable, Sequence
from math import dist, radians, sin

from learnloop.content.drawing import (
    ACCENT,
    INK,
    LINE,
    PAINTS,
    SOFT,
    WHITE,
    Drawing,
    Paint,
    text_width,
)
from learnloop.content.geometry import plane
from learnloop.content.geometry.outlines import OUTLINES, OWN
from learnloop.content.geometry.parts import ANGLES, LINES, PAN_HEIGHTS, Part
from learnloop.content.geometry.plane import Box, Point, box_of, heading, middle, sides_of, towards

# What a phone shows beside a question and a keypad, and the most that one of the scene's units may take.
WIDTH, HEIGHT, UNIT = 280, 190, 30
CARDS_WIDTH, CARD_HEIGHT, CARD_MARGIN, CARD_GAP = 320, 84, 11, 6
TEXT = 16
# A thing under this many pixels would be lost in its own outline.
SMALL = 40
FILLS = {
    "blue": PAINTS["first"].fill,
    "yellow": PAINTS["second"].fill,
    "green": PAINTS["third"].fill,
    "red": "#f08c82",
    "brown": "#d2a679",
    "grey": "#ccd3de",
    "white": WHITE,
    "none": "none",
    "dashed": "none",
    "ink": INK,
}
TINTS = {"shade": "#24324a33", "light": "#ffffff77"}
STROKES = {"blue": PAINTS["first"].edge, "yellow": PAINTS["second"].edge, "green": PAINTS["third"].edge}
STROKES |= {"red": "#c0392b", "brown": ACCENT, "grey": "#8793a7"}


def reach_of(parts: Iterable[Part]) -> Box:
    return box_of(point for part in parts for point in part.outline())


def fitting(boxes: Sequence[Box], width: float, height: float) -> float:
    """The length of a unit at which each of these fits."""
    wide, high = (max(box[axis + 2] - box[axis] for box in boxes) for axis in (0, 1))
    return min(UNIT, width / (wide or 1), height / (high or 1))


class Pen:
    """Draws parts with the scene's 0,0 at `origin`. Its own points are in pixels, with y upwards."""

    def __init__(self, drawing: Drawing, unit: float, origin: Point = (0, 0)) -> None:
        self.drawing, self.unit, self.origin = drawing, unit, origin

    def scaled(self, points: Iterable[Point]) -> list[Point]:
        return [(self.origin[0] + x * self.unit, self.origin[1] + y * self.unit) for x, y in points]

    def draw(self, parts: Sequence[Part]) -> None:
        for part in parts:
            points = self.scaled(part.outline())
            left, low, right, high = box_of(points)
            self.drawing.cover(left, -high, right, -low)
            if part.form in LINES:
                self._line(part, points[0], points[1])
            elif part.form in ANGLES:
                self._angle(part, points[0])
            elif part.form in ("shape", "polygon"):
                self._shape(part, points)
            elif part.form == "point":
                self.dot(points[0], STROKES.get(part.colour, INK), 5)
                self.beside((points[0][0], points[0][1] + 11), 0, part.label)
            elif part.form == "text":
                self.text(points[0], part.label)
            elif part.form == "scale":
                self._scale(part, points[0], points[1])
            elif part.form == "balance":
                self._balance(part)
            else:
                self._grid(part, points[0], points[1])

    def stroke(
        self,
        points: Sequence[Point],
        colour: str = INK,
        width: float = 2,
        dashed: bool = False,
        fill: str = "",
    ) -> None:
        """With a fill, it is closed."""
        left, low, right, high = box_of(points)
        self.drawing.cover(left, -high, right, -low)
        way = f"M{_written(points)}{'Z' * bool(fill)}"
        self.drawing.outline(way, Paint(fill or "none", colour), width, dashed)

    def dot(self, point: Point, colour: str = INK, radius: float = 3.5) -> None:
        self.drawing.circle(point[0], -point[1], radius, Paint(colour, colour))

    def text(self, point: Point, text: str, size: float = TEXT, colour: str = INK) -> None:
        self.drawing.text(point[0], -point[1], text, size, colour)

    def beside(
        self, point: Point, way: float, text: str, gap: float = 5, size: float = TEXT, colour: str = INK
    ) -> None:
        """Text that stands clear of a point, or of a line across the way to it."""
        across, up = towards((0, 0), way, 1)
        reach = gap + abs(across) * text_width(text, size) / 2 + abs(up) * size / 2
        self.text(towards(point, way, reach), text, size, colour)

    def head(self, tip: Point, way: float, colour: str = INK) -> None:
        barbs = [towards(tip, way + 155, 9), tip, towards(tip, way - 155, 9)]
        self.stroke(barbs, colour, fill=colour)

    def _shape(self, part: Part, points: list[Point]) -> None:
        is_small = self.unit * max(map(abs, part.size)) < SMALL and not part.is_polygon
        if part.form == "polygon":
            self.stroke(points, dashed=part.dashed, fill=FILLS[part.colour or "blue"])
        for colour, path in part.layers() if part.form == "shape" else ():
            way = "".join(how + _written(self.scaled(each)) for how, each in path)
            shown = part.colour or OUTLINES[part.name].colour if colour == OWN else colour
            paint = Paint(TINTS[shown], "none") if shown in TINTS else Paint(FILLS[shown], INK)
            is_hidden = colour == "dashed"
            self.drawing.outline(way, paint, 1 if is_hidden or is_small else 2, part.dashed or is_hidden)
        centre = middle(points) if part.is_polygon else self.scaled([part.at])[0]
        if part.is_polygon:
            self._edges(part, points)
        for fold in part.folds:
            slope = part.slope_of(fold)
            along = [plane.turned((x - centre[0], y - centre[1]), -slope)[0] for x, y in points]
            ends = [towards(centre, slope, min(along) - 8), towards(centre, slope, max(along) + 8)]
            self.stroke(ends, ACCENT, 2.5, dashed=True)
        if part.form == "polygon":
            self.text(centre, part.label)
        else:
            left, low, right, _ = box_of(points)
            self.beside(((left + right) / 2, low), -90, part.label, size=14)

    def _edges(self, part: Part, corners: list[Point]) -> None:
        sides, sense, angles = sides_of(corners), plane.winding(corners), plane.inside_angles(corners)
        for side, label in zip(sides, part.sides, strict=False):
            self.beside(middle(side), heading(*side) - 90 * sense, label)
        for side, angle, label in zip(sides, angles, part.corners, strict=False):
            self.beside(side[0], heading(*side) + sense * angle / 2 + 180, label, 3)
        if not part.marks:
            return
        for side, angle in zip(sides, angles, strict=True):
            if plane.is_right(angle):
                self._square_corner(side[0], heading(*side) - 90 * (sense < 0), 8)
        for count, group in enumerate(plane.equal_sides(corners), 1):
            for side in (sides[at] for at in group):
                way = heading(*side)
                for tick in range(count):
                    at = towards(middle(side), way, 4 * tick - 2 * (count - 1))
                    self.stroke([towards(at, way + 90, 4), towards(at, way - 90, 4)], width=1.5)

    def _square_corner(self, corner: Point, way: float, size: float) -> None:
        first = towards(corner, way, size)
        self.stroke([first, towards(first, way + 90, size), towards(corner, way + 90, size)], width=1.5)

    def _line(self, part: Part, start: Point, end: Point) -> None:
        colour, way = STROKES.get(part.colour, INK), heading(start, end)
        self.stroke([start, end], colour, 4 if part.colour in STROKES else 2.5, part.dashed)
        if part.form != "segment":
            self.head(end, way, colour)
        if part.form == "line":
            self.head(start, way + 180, colour)
        if part.form == "ray":
            self.dot(start, colour)
        for point, label in zip((start, end), part.corners, strict=False):
            if part.form == "segment":
                self.dot(point, colour)
            self.beside(point, way - 90, label, 7)
        self.beside(middle([start, end]), way + 90, part.label)

    def _angle(self, part: Part, corner: Point) -> None:
        first, second = (arm * self.unit for arm in part.size)
        radius = min(22, 0.45 * min(first, second)) if part.form == "angle" else first
        steps = int(part.degrees // 4) + 1
        rim = [towards(corner, part.turn + part.degrees * at / steps, radius) for at in range(steps + 1)]
        if part.form == "wedge":
            self.stroke([corner] * (part.degrees < 360) + rim, fill=FILLS[part.colour or "blue"])
        elif part.marks and plane.is_right(part.degrees):
            self._square_corner(corner, part.turn, 12)
        else:
            if part.colour:
                self.stroke([corner, *rim], "none", fill=FILLS[part.colour])
            self.stroke(rim, ACCENT)
        if part.form == "angle":
            for way, arm in ((part.turn, first), (part.turn + part.degrees, second)):
                self.stroke([corner, towards(corner, way, arm)], width=2.5)
                self.head(towards(corner, way, arm), way)
            self.dot(corner)
        # In a narrow angle, the label goes out to where it fits between the arms.
        clear = 0.45 * text_width(part.label, TEXT) / sin(radians(min(90, max(8, part.degrees / 2))))
        reach = max(0.6 * radius if part.form == "wedge" else radius + 18, clear)
        self.text(towards(corner, part.turn + part.degrees / 2, reach), part.label)

    def _scale(self, part: Part, start: Point, end: Point) -> None:
        way, space = heading(start, end), dist(start, end) / (len(part.sides) - 1)
        self.stroke([start, end])
        for at, label in enumerate(part.sides):
            mark = towards(start, way, at * space)
            self.stroke([mark, towards(mark, way - 90, 10 if label else 6)], width=1.5)
            self.beside(mark, way - 90, label, 13, 14)

    def _balance(self, part: Part) -> None:
        def placed(*points: Point) -> list[Point]:
            return self.scaled(map(part.placed, points))

        pans = (-3, PAN_HEIGHTS[part.name]), (3, 4 - PAN_HEIGHTS[part.name])
        self.stroke(placed((-1, -1), (1, -1), (0, 1.2)), fill=FILLS["grey"])
        self.stroke(placed(*((x, y - 0.8) for x, y in pans)), width=4)
        for x, y in pans:
            self.stroke(placed((x, y - 0.8), (x, y - 0.3)), width=4)
            pan = placed((x - 1.6, y), (x + 1.6, y), (x + 1.2, y - 0.3), (x - 1.2, y - 0.3))
            self.stroke(pan, fill=FILLS["grey"])

    def _grid(self, part: Part, origin: Point, far: Point) -> None:
        (left, low), (right, high), has_axes = origin, far, part.form == "axes"
        every = 1 if self.unit >= 16 else 2
        colour = LINE if has_axes else SOFT
        for n in range(int(part.size[0]) + 1):
            x = left + n * self.unit
            self.stroke([(x, low), (x, high)], colour, 1)
            self.text((x, low - 13), str(n) * (has_axes and n % every == 0), 13)
        for n in range(int(part.size[1]) + 1):
            y = low + n * self.unit
            self.stroke([(left, y), (right, y)], colour, 1)
            self.text((left - 13, y), str(n) * (has_axes and n % every == 0), 13)
        if not has_axes:
            self.beside(((left + right) / 2, low), -90, part.label)
            return
        self.stroke([(left, high + 14), origin, (right + 14, low)])
        self.head((right + 14, low), 0)
        self.head((left, high + 14), 90)
        across, up, *_ = (*part.sides, *("x", "y")[len(part.sides) :])
        self.text((right + 25, low) if len(across) < 2 else ((left + right) / 2, low - 30), across, 14, SOFT)
        self.beside((left, high + 13), 0, up, 9, 14, SOFT)


def draw_parts(drawing: Drawing, parts: Sequence[Part], height: float = HEIGHT) -> Pen:
    """Centred across, and standing on the drawing's 0, so that cards can go below."""
    left, low, right, _ = box = reach_of(parts)
    # A finger has to find one crossing of a coordinate grid.
    height *= 1.2 if any(part.form == "axes" for part in parts) else 1
    unit = fitting([box], WIDTH, height)
    pen = Pen(drawing, unit, (-unit * (left + right) / 2, -unit * low))
    pen.draw(parts)
    return pen


def draw_cards(
    drawing: Drawing, cards: Sequence[Sequence[Part]], columns: int, top: float, framed: bool
) -> list[Box]:
    """All to one scale, so that sizes can be compared. Returns each card's place in the drawing."""
    boxes = [reach_of(card) for card in cards]
    columns = columns or (len(cards) if len(cards) < 4 else 2 if len(cards) == 4 else (len(cards) + 1) // 2)
    is_one_row = len(cards) <= columns
    room = (CARDS_WIDTH + CARD_GAP) / columns - CARD_GAP - 2 * CARD_MARGIN
    unit = fitting(boxes, room, 1.5 * CARD_HEIGHT if is_one_row else CARD_HEIGHT)
    has_labels = any(part.label and part.form == "shape" for card in cards for part in card)
    high = max(26, unit * max(box[3] - box[1] for box in boxes)) + 2 * CARD_MARGIN
    wide, below, places = room + 2 * CARD_MARGIN, 18 * has_labels, []
    for at, (card, box) in enumerate(zip(cards, boxes, strict=True)):
        row, column = divmod(at, columns)
        x = (column - min(columns, len(cards) - row * columns) / 2) * (wide + CARD_GAP) + CARD_GAP / 2
        y = top + row * (high + below + CARD_GAP)
        places.append((x, y, x + wide, y + high + below))
        if framed:
            drawing.rect(x, y, wide, high + below, Paint(WHITE, LINE), 8)
        # Cards in one column start level, for comparing lengths.
        across = x + CARD_MARGIN - unit * box[0] if columns == 1 and framed else None
        origin = x + wide / 2 - unit * (box[0] + box[2]) / 2, -y - high / 2 - unit * (box[1] + box[3]) / 2
        Pen(drawing, unit, (origin[0] if across is None else across, origin[1])).draw(card)
    return places


def _written(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.1f},{-y:.1f}" for x, y in points)
