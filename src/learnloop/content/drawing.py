"""The palette, and the few shapes from which every figure is made."""

from html import escape
from typing import NamedTuple

from learnloop.content.looks import Look
from learnloop.text import printable_lines

FONT = "ui-rounded, Nunito, 'Segoe UI', Roboto, 'Liberation Sans', sans-serif"
INK, SOFT, LINE, PALE, WHITE = "#24324a", "#566379", "#c3ccda", "#f3f6fb", "#ffffff"
# For carries and hops, and behind the place to look at.
ACCENT, HIGHLIGHT = "#b4500f", "#ffedb8"
MARGIN = 3
# Of the font size. A digit is no wider than this in any of the fonts above.
CHARACTER_WIDTH = 0.6
NAME_SIZE, LABEL_SIZE = 12, 17
BAR_WIDTH, BAR_HEIGHT, BAR_LABEL_SIZE = 260, 26, 16


class Paint(NamedTuple):
    fill: str
    edge: str


# They differ in lightness as well as hue, so they can be told apart in grey and by colour-blind children.
PAINTS: dict[Look, Paint] = {
    "first": Paint("#74b3ea", "#2c6cab"),
    "second": Paint("#ffd98f", "#b9770e"),
    "third": Paint("#a5dcb9", "#2e8555"),
    "crossed": Paint("#e9edf3", "#9aa6b8"),
    "empty": Paint(WHITE, "#8793a7"),
}
OUTLINE = Paint("none", INK)
PANEL = Paint(PALE, LINE)
MARK = Paint(HIGHLIGHT, "#e0ad3a")


def safe(text: str) -> str:
    return escape(printable_lines(text))


def text_width(text: str, size: float) -> float:
    return CHARACTER_WIDTH * size * (len(text) - 0.5 * sum(map(text.count, " .,/")))


class Drawing:
    """Grows to hold whatever is drawn on it."""

    def __init__(self) -> None:
        self._shapes: list[str] = []
        self._box = [0.0, 0.0, 0.0, 0.0]

    def cover(self, left: float, top: float, right: float, bottom: float) -> None:
        box = self._box
        self._box = [min(box[0], left), min(box[1], top), max(box[2], right), max(box[3], bottom)]

    def rect(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        paint: Paint,
        radius: float = 0,
        dashed: bool = False,
    ) -> None:
        self.cover(x, y, x + width, y + height)
        self._add("rect", x=x, y=y, width=width, height=height, rx=radius, **_painted(paint, dashed))

    def circle(self, x: float, y: float, radius: float, paint: Paint, dashed: bool = False) -> None:
        self.cover(x - radius, y - radius, x + radius, y + radius)
        self._add("circle", cx=x, cy=y, r=radius, **_painted(paint, dashed))

    def polygon(self, corners: list[tuple[float, float]], paint: Paint) -> None:
        for x, y in corners:
            self.cover(x, y, x, y)
        self._add(
            "polygon", points=" ".join(f"{x:.1f},{y:.1f}" for x, y in corners), **_painted(paint, False)
        )

    def line(self, x1: float, y1: float, x2: float, y2: float, colour: str = INK, width: float = 2) -> None:
        self.cover(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2))
        self.path(f"M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}", colour, width)

    def path(self, way: str, colour: str = INK, width: float = 2) -> None:
        """The caller covers the ground that it crosses."""
        self._add("path", d=way, fill="none", stroke=colour, stroke_width=width)

    def outline(self, way: str, paint: Paint, width: float = 2, dashed: bool = False) -> None:
        """A path that may be filled. The caller covers the ground that it crosses."""
        dashes = {"stroke_dasharray": "6 6"} if dashed else {}
        self._add("path", d=way, fill=paint.fill, stroke=paint.edge, stroke_width=width, **dashes)

    def target(self, corners: list[tuple[float, float]], answer: str, said: str) -> None:
        """An unseen patch that the child's screen lets them tap, and lights."""
        for x, y in corners:
            self.cover(x, y, x, y)
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in corners)
        self._add("polygon", points=points, fill="none", data_answer=safe(answer), data_said=safe(said))

    def turned_text(self, x: float, y: float, text: str, size: float, colour: str, degrees: float) -> None:
        """Centred on the point, and turned clockwise. The caller covers its ground."""
        turn = f"rotate({degrees:g} {x:.1f} {y:.1f})"
        self._add("text", safe(text), x=x, y=y + 0.35 * size, font_size=size, fill=colour, transform=turn)

    def cross(self, x: float, y: float, across: float, down: float) -> None:
        """Strikes out what lies around this centre."""
        self.line(x - across, y + down, x + across, y - down, ACCENT, 1.8)

    def text(self, x: float, y: float, text: str, size: float, colour: str = INK, bold: bool = False) -> None:
        """Centred on the point."""
        if text:
            half = text_width(text, size) / 2
            self.cover(x - half, y - size / 2, x + half, y + size / 2)
            weight = {"font_weight": 600} if bold else {}
            self._add("text", safe(text), x=x, y=y + 0.35 * size, font_size=size, fill=colour, **weight)

    def gap(self, x: float, y: float, width: float, height: float) -> None:
        """A box for the missing number, around this centre."""
        self.rect(x - width / 2, y - height / 2, width, height, Paint(WHITE, PAINTS["first"].edge), 6, True)

    def counter(self, x: float, y: float, radius: float, look: Look) -> None:
        self.circle(x, y, radius, PAINTS[look], dashed=look == "empty")
        if look == "crossed":
            self.cross(x, y, 0.8 * radius, 0.8 * radius)

    def cell(self, x: float, y: float, width: float, height: float, look: Look) -> None:
        self.rect(x, y, width, height, PAINTS[look])
        if look == "crossed":
            reach = min(6, 0.3 * width)
            self.cross(x + width / 2, y + height / 2, reach, 6)

    def heading(self, x: float, y: float, name: str) -> None:
        words = name.split()
        for index, word in enumerate(words):
            self.text(x, y + NAME_SIZE * (index - (len(words) - 1) / 2), word, NAME_SIZE, SOFT)

    @property
    def size(self) -> tuple[int, int]:
        left, top, right, bottom = self._box
        return round(right - left + 2 * MARGIN), round(bottom - top + 2 * MARGIN)

    def element(self, kind: str, label: str) -> str:
        (left, top, *_), (width, height) = self._box, self.size
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" class="ll-figure ll-{safe(kind)}" role="img" '
            f'aria-label="{safe(" ".join(label.split()))}" width="{width}" height="{height}" '
            f'viewBox="{left - MARGIN:.1f} {top - MARGIN:.1f} {width} {height}" font-family="{FONT}" '
            'text-anchor="middle" stroke-width="1.4" stroke-linecap="round" stroke-linejoin="round">'
            f"{''.join(self._shapes)}</svg>"
        )

    def _add(self, tag: str, inner: str = "", /, **attributes: float | str) -> None:
        written = "".join(
            f' {name.replace("_", "-")}="{_written(value)}"' for name, value in attributes.items()
        )
        self._shapes.append(f"<{tag}{written}>{inner}</{tag}>" if inner else f"<{tag}{written}/>")


def _painted(paint: Paint, dashed: bool) -> dict[str, str]:
    return {"fill": paint.fill, "stroke": paint.edge} | ({"stroke_dasharray": "4 4"} if dashed else {})


def _written(value: float | str) -> str:
    return value if isinstance(value, str) else f"{round(value, 1):g}"
