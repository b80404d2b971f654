"""Small drawings of things, for a child who cannot yet read their names."""

import re
from math import cos, sin, tau

from learnloop.content.dials import Board
from learnloop.content.drawing import PAINTS, Paint

_BLUE, _YELLOW, _GREEN = PAINTS["first"], PAINTS["second"], PAINTS["third"]
_RED = Paint("#f2988c", "#b23b2e")
# Dark blue and pale yellow are far apart in grey too.
COLOURS = {"blue": Paint("#4a90d4", "#1f5288"), "yellow": Paint("#ffe7a8", _YELLOW.edge)}
SIZES = {"big": 1.15, "small": 0.55}
_STAR = "L".join(
    f"{reach * sin(at * tau / 10):.1f} {1 - reach * cos(at * tau / 10):.1f}"
    for at, reach in enumerate([11, 5] * 5)
)
# Each reaches about 10 from its middle, and is known by its outline alone.
_OUTLINES = {
    "circle": ("M-9 0a9 9 0 1 0 18 0a9 9 0 1 0 -18 0z", _BLUE),
    "square": ("M-8 -8h16v16h-16z", _BLUE),
    "triangle": ("M0 -9L10 8H-10z", _BLUE),
    "star": (f"M{_STAR}z", _YELLOW),
    "heart": ("M0 9C-16 -2 -7 -14 0 -5C7 -14 16 -2 0 9z", _RED),
    "apple": ("M0 -4C-12 -11 -12 11 -2 10h4C12 11 12 -11 0 -4zM0 -4q0 -6 6 -7q0 5 -6 7z", _RED),
    "fish": ("M-11 0Q-3 -12 5 -1L11 -6V6L5 1Q-3 12 -11 0zM-6 -1h.6", _BLUE),
    "tree": ("M0 -11L6 -3H3L9 6H2V11H-2V6H-9L-3 -3H-6z", _GREEN),
    "moon": ("M4 -10A10 10 0 1 0 9 6A9 9 0 0 1 4 -10z", _YELLOW),
    "boat": ("M-11 4H11L6 10H-6zM-2 4V-11L8 1H-2z", _GREEN),
    "car": (
        "M-11 5V-1L-7 -2L-4 -7H4L7 -2L11 -1V5zM-9 5a3 3 0 1 0 6 0a3 3 0 1 0 -6 0"
        "M3 5a3 3 0 1 0 6 0a3 3 0 1 0 -6 0",
        _RED,
    ),
    "cat": ("M-9 -10L-3 -5H3L9 -10V1A9 8 0 0 1 -9 1zM-4 0h.6M3.4 0h.6M-1.5 4h3", _YELLOW),
}
THINGS = tuple(_OUTLINES)
_NAMED = re.compile(
    rf"(?:({'|'.join(SIZES)}) ?)?(?:({'|'.join(COLOURS)}) ?)?(?:({'|'.join(THINGS)})s?)?", re.IGNORECASE
)
_BLOB = "M-9 -2C-13 -10 -3 -11 0 -7C5 -13 13 -7 8 -1C14 5 6 12 1 7C-5 13 -14 6 -9 -2z"


def has_icon(name: str) -> bool:
    """A thing, such as "cats" or "big blue star", or only a colour or a size."""
    return bool(name and _NAMED.fullmatch(name))


def draw_icon(drawing: Board, name: str, x: float, y: float, reach: float, is_kind: bool = False) -> None:
    """A colour or a size alone is a splash of paint. As a kind, a thing is grey, since any colour belongs."""
    if found := _NAMED.fullmatch(name.lower()):
        way, paint = _OUTLINES.get(found[3], (_BLOB, PAINTS["crossed"]))
        paint = PAINTS["crossed"] if is_kind else paint
        scale = reach * SIZES.get(found[1], 1) / 10
        drawing.cover(x - reach, y - reach, x + reach, y + reach)
        moved = f"translate({x:.1f} {y:.1f}) scale({scale:.2f})"
        with drawing.group(transform=moved):
            drawing.outline(way, COLOURS.get(found[2], paint), 1.4 / scale)
