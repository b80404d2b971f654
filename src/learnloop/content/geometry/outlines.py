"""The shapes and things that have names. Each is SVG paths of M, L, Q, C and Z, with y upwards."""

import re
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from learnloop.content.geometry.plane import Point, box_of, towards

Path = tuple[tuple[str, tuple[Point, ...]], ...]
# A layer of this colour takes the part's own.
OWN = "own"


class Outline(NamedTuple):
    said: str
    """For a shape, what it is like and never its name. A polygon has none, and is measured."""
    layers: tuple[tuple[str, str], ...]
    """Each is a colour and a path, from the back. "dashed" is a hidden edge, and "shade" darkens."""
    colour: str = "blue"


def _oval(x: float, y: float, across: float, up: float = 0) -> str:
    up = up or across
    a, b, left, right, low, high = 0.5523 * across, 0.5523 * up, x - across, x + across, y - up, y + up
    return (
        f"M{right},{y} C{right},{y + b} {x + a},{high} {x},{high} C{x - a},{high} {left},{y + b} {left},{y} "
        f"C{left},{y - b} {x - a},{low} {x},{low} C{x + a},{low} {right},{y - b} {right},{y} Z"
    )


def _rect(left: float, low: float, right: float, high: float) -> str:
    return f"M{left},{low} L{right},{low} {right},{high} {left},{high} Z"


def _regular(sides: int) -> str:
    corners = (towards((0, 0), (360 * at + 180) / sides - 90, 1) for at in range(sides))
    return " ".join(f"{x:.4f},{y:.4f}" for x, y in corners)


POLYGONS = {
    "triangle": _regular(3),
    "tall-triangle": "0,0 3,0 1.5,5",
    "right-triangle": "0,0 5,0 0,3",
    "half-square": "0,0 4,0 0,4",
    "scalene-triangle": "0,0 5,0 1.3,3.8",
    "thin-triangle": "0,0 3.6,0 6,2",
    "square": "0,0 1,0 1,1 0,1",
    "rectangle": "0,0 5,0 5,3 0,3",
    "thin-rectangle": "0,0 5,0 5,1 0,1",
    "rhombus": "0,0 5,0 8,4 3,4",
    "parallelogram": "0,0 5,0 6.6,2.6 1.6,2.6",
    "trapezium": "0,0 6,0 4.2,3 1.8,3",
    "right-trapezium": "0,0 6,0 2.5,3.2 0,3.2",
    "kite": "2,0 4,4.6 2,6 0,4.6",
    "dart": "0,0 2.5,1.8 5,0 2.5,6",
    "quadrilateral": "0,0 6,0 4.4,4.6 1,2.4",
    "pentagon": _regular(5),
    "house-pentagon": "0,0 4,0 4,3 2,5.4 0,3",
    "uneven-pentagon": "0,0 5,0 6.4,2.6 2.6,2.2 0.6,4.6",
    "hexagon": _regular(6),
    "uneven-hexagon": "0.6,0 4,0 6.6,2.6 4.6,4.4 3,2.8 -0.6,4",
    "l-shape": "0,0 4,0 4,2 2,2 2,5 0,5",
    "heptagon": _regular(7),
    "octagon": _regular(8),
    "arrow-shape": "0,1.2 3,1.2 3,0 6,2 3,4 3,2.8 0,2.8",
    "star": "0,1 -.225,.309 -.951,.309 -.363,-.118 -.588,-.809 0,-.382 .588,-.809 .363,-.118 .951,.309 "
    ".225,.309",
}
_CURVED = {
    "circle": ("a flat shape that is perfectly round", _oval(0, 0, 1)),
    "oval": ("a flat, curved shape that is longer one way", _oval(0, 0, 5, 3)),
    "half-circle": (
        "a flat shape with 1 straight side and 1 curved side",
        "M0,0 L2,0 C2,.552 1.552,1 1,1 C.448,1 0,.552 0,0 Z",
    ),
    "quarter-circle": (
        "a flat shape with 2 straight sides and 1 curved side",
        "M0,0 L1,0 C1,.552 .552,1 0,1 Z",
    ),
    "heart": (
        "a flat shape with two matching bumps and a point",
        "M5,0 C-4,6 2,12 5,7.4 C8,12 14,6 5,0 Z",
    ),
    "curved-triangle": ("a flat shape with 3 curved sides", "M0,0 Q5,2.8 10,0 Q5.2,3 5,8.7 Q4.8,3 0,0 Z"),
    "rounded-square": (
        "a flat shape with 4 straight parts, joined by curves",
        "M3,0 L7,0 Q10,0 10,3 L10,7 Q10,10 7,10 L3,10 Q0,10 0,7 L0,3 Q0,0 3,0 Z",
    ),
    "open-triangle": ("3 straight lines, with a gap where two do not meet", "M3.8,0 L10,0 5,8.7 0,0"),
    "open-square": ("4 straight lines, with a gap where two do not meet", "M4,0 L10,0 10,10 0,10 0,0"),
    "open-circle": (
        "a round line, with a gap",
        "M1,0 C1,.552 .552,1 0,1 C-.552,1 -1,.552 -1,0 C-1,-.552 -.552,-1 0,-1 Q.41,-1 .707,-.707",
    ),
}


def _block(wide: float, high: float, deep: float) -> tuple[tuple[str, str], ...]:
    far, top = wide + deep, high + 0.8 * deep
    side = f"M{wide},0 L{far},{0.8 * deep} {far},{top} {wide},{high} Z"
    lid = f"M0,{high} L{wide},{high} {far},{top} {deep},{top} Z"
    return (OWN, _rect(0, 0, wide, high)), (OWN, side), ("shade", side), (OWN, lid), ("light", lid)


_TUBE = "M0,8 L0,1 C0,-.7 6,-.7 6,1 L6,8 Z"
_CYLINDER = (OWN, _TUBE), (OWN, _oval(3, 8, 3, 1.2)), ("light", _oval(3, 8, 3, 1.2))
_CONE = (OWN, "M0,1 C0,-.8 7,-.8 7,1 L3.5,9 Z")
_SOLIDS = {
    "cube": Outline("a solid with 6 square faces", _block(6, 6, 2.4)),
    "cuboid": Outline("a solid with 6 flat faces, some longer than others", _block(8, 3.5, 2)),
    "sphere": Outline(
        "a solid that is round all over",
        (
            (OWN, _oval(0, 0, 5)),
            ("shade", "M5,0 C5,-2.76 2.76,-5 0,-5 Q-2,-5 -3.54,-3.54 C1,-4.4 4.4,-1 3.54,3.54 Q5,2 5,0 Z"),
            ("light", _oval(-1.8, 2.6, 1.2, 0.9)),
            ("none", "M-5,0 C-4,-2 4,-2 5,0"),
            ("dashed", "M-5,0 C-4,1.7 4,1.7 5,0"),
        ),
    ),
    "cylinder": Outline("a solid with 2 flat, round ends and a curved side", _CYLINDER),
    "cone": Outline(
        "a solid with 1 flat, round end and a point",
        (_CONE, ("shade", "M3.5,9 L5.2,-.1 Q7,.3 7,1 Z"), ("dashed", "M0,1 C0,2.6 7,2.6 7,1")),
    ),
    "pyramid": Outline(
        "a solid with a square base, and sloping faces that meet at a point",
        (
            (OWN, "M0,0 L6,0 4.2,8 Z"),
            *((colour, "M6,0 L9,2 4.2,8 Z") for colour in (OWN, "shade")),
            ("dashed", "M0,0 L3,2 9,2 M3,2 L4.2,8"),
        ),
    ),
    "prism": Outline(
        "a solid like a tent, with 2 three-sided ends",
        (
            (OWN, "M0,0 L5,0 2.5,4.6 Z"),
            *((colour, "M5,0 L10,2 7.5,6.6 2.5,4.6 Z") for colour in (OWN, "shade")),
            ("dashed", "M0,0 L5,2 10,2 M5,2 L7.5,6.6"),
        ),
    ),
}


def _thing(said: str, colour: str, *layers: tuple[str, str]) -> Outline:
    return Outline(said, layers, colour)


_THINGS = {
    "ball": _thing(
        "a ball",
        "red",
        (OWN, _oval(0, 0, 5)),
        ("white", "M0,5 C-4,3 -4,-3 0,-5 C-1,-2 -1,2 0,5 Z"),
        ("yellow", "M0,5 C4.6,3 4.6,-3 0,-5 C2,-2 2,2 0,5 Z"),
    ),
    "box": _thing("a box", "brown", *_block(7, 5, 2), ("none", "M3.5,3.4 L3.5,5 5.5,6.6")),
    "dice": _thing(
        "a dice", "white", *_block(6, 6, 2.4), *(("ink", _oval(n, n, 0.45)) for n in (1.5, 3, 4.5))
    ),
    "tin": _thing("a tin", "grey", *_CYLINDER, ("red", "M0,6 C0,4.3 6,4.3 6,6 L6,2.6 C6,.9 0,.9 0,2.6 Z")),
    "hat": _thing(
        "a party hat",
        "green",
        _CONE,
        ("yellow", "M1.3,4 Q3.5,2.8 5.7,4 L5.1,5.3 Q3.5,4.4 1.9,5.3 Z"),
        ("red", _oval(3.5, 9, 0.6)),
    ),
    "tree": _thing(
        "a tree",
        "green",
        ("brown", _rect(3.3, 0, 4.7, 4.5)),
        (OWN, "M2,4 C-.8,4 -.4,8 1.8,7.8 C1.8,10.8 6.2,10.8 6.2,7.8 C8.4,8 8.8,4 6,4 Q4,3 2,4 Z"),
    ),
    "flower": _thing(
        "a flower",
        "red",
        ("green", "M0,2 Q0,4.4 2.2,4.4 Q2.2,2 0,2 Z"),
        ("none", "M0,0 L0,7"),
        *((OWN, _oval(*towards((0, 7.6), 18 + 72 * n, 1.4), 1)) for n in range(5)),
        ("yellow", _oval(0, 7.6, 0.9)),
    ),
    "house": _thing(
        "a house",
        "yellow",
        (OWN, _rect(1, 0, 9, 6)),
        ("red", "M0,6 L10,6 5,10 Z"),
        ("brown", _rect(2.2, 0, 4.4, 4)),
        ("white", _rect(5.6, 2.2, 7.8, 4.4)),
    ),
    "table": _thing(
        "a table",
        "brown",
        (OWN, "M0,6 L0,5.3 .7,5.3 .7,0 1.4,0 1.4,5.3 8.6,5.3 8.6,0 9.3,0 9.3,5.3 10,5.3 10,6 Z"),
    ),
    "door": _thing("a door", "green", (OWN, _rect(0, 0, 5, 10)), ("yellow", _oval(4.1, 4.8, 0.35))),
    "clock": _thing(
        "a clock face",
        "blue",
        (OWN, _oval(0, 0, 5)),
        ("white", _oval(0, 0, 4.2)),
        ("none", "M0,3.4 L0,0 2.3,0"),
    ),
    "window": _thing(
        "a window",
        "blue",
        ("brown", _rect(0, 0, 10, 10)),
        (OWN, _rect(1, 1, 9, 9)),
        ("none", "M5,1 L5,9 M1,5 L9,5"),
    ),
    "sign": _thing(
        "a road sign",
        "red",
        (OWN, "M0,0 L10,0 5,8.7 Z"),
        ("white", "M1.8,1 L8.2,1 5,6.6 Z"),
        ("none", "M5,4.6 L5,2.8"),
        ("ink", _oval(5, 1.9, 0.2)),
    ),
    "book": _thing(
        "a book",
        "blue",
        ("white", _rect(0.4, 0, 7.4, 9.4)),
        (OWN, _rect(0, 0.7, 7, 10)),
        ("white", _rect(2, 6.4, 6, 8.4)),
        ("none", "M1,.7 L1,10"),
    ),
    "pencil": _thing(
        "a pencil",
        "yellow",
        (OWN, _rect(0, 0, 8.4, 1.3)),
        ("red", _rect(0, 0, 0.9, 1.3)),
        ("white", "M8.4,0 L10,.65 8.4,1.3 Z"),
        ("ink", "M9.5,.45 L10,.65 9.5,.85 Z"),
    ),
    "clip": _thing(
        "a paper clip",
        "none",
        (
            "none",
            "M3,2.2 L7.5,2.2 C8.7,2.2 8.7,.7 7.5,.7 L1.3,.7 C-.43,.7 -.43,3 1.3,3 "
            "L8.3,3 C10.57,3 10.57,0 8.3,0 L3,0",
        ),
    ),
    "cup": _thing(
        "a cup",
        "blue",
        ("none", "M6.8,5.6 C10.6,6 10,1.4 6.3,2"),
        (OWN, "M0,7 L.8,1 Q1,0 2,0 L5,0 Q6,0 6.2,1 L7,7 Z"),
    ),
    "bottle": _thing(
        "a bottle",
        "green",
        (OWN, "M0,0 L3.6,0 3.6,6 Q3.6,7.2 2.5,7.8 L2.5,9.2 1.1,9.2 1.1,7.8 Q0,7.2 0,6 Z"),
        ("white", _rect(0, 2.4, 3.6, 4.8)),
        ("red", _rect(1, 9.2, 2.6, 10)),
    ),
    "bucket": _thing(
        "a bucket", "grey", ("none", "M.2,7 C.6,11 7.4,11 7.8,7"), (OWN, "M0,7 L1.2,0 6.8,0 8,7 Z")
    ),
    "apple": _thing(
        "an apple",
        "red",
        (OWN, "M5,7.6 C-1.6,10.4 -.4,-1.6 5,.4 C10.4,-1.6 11.6,10.4 5,7.6 Z"),
        ("none", "M5,7.6 L4.6,9.6"),
        ("green", "M5,8.4 Q5.6,10.2 7.6,9.8 Q7,8.2 5,8.4 Z"),
    ),
    "balloon": _thing(
        "a balloon",
        "red",
        ("none", "M0,3 Q1,1.6 0,0"),
        (OWN, "M0,3.4 L-.5,2.7 .5,2.7 Z"),
        (OWN, _oval(0, 6.7, 2.8, 3.3)),
    ),
    "fish": _thing(
        "a fish",
        "yellow",
        (OWN, "M2.6,3 L0,5 0,1 Z"),
        (OWN, "M2,3 C4,6.6 8,6.6 10,3 C8,-.6 4,-.6 2,3 Z"),
        ("ink", _oval(8, 3.5, 0.25)),
    ),
    "bird": _thing(
        "a bird",
        "blue",
        ("none", "M4.4,0 L4.4,2 M5.8,0 L5.8,2"),
        ("yellow", "M8.4,6.8 L10,6 8.4,5.4 Z"),
        (OWN, "M0,5.6 L5,5 C5,8.8 8.8,8.6 8.6,5.4 C8.6,.4 2,0 0,5.6 Z"),
        ("none", "M3,4 Q5,2 6.4,4"),
        ("ink", _oval(7.3, 6.5, 0.22)),
    ),
    "cat": _thing(
        "a cat",
        "yellow",
        ("none", "M5.6,.6 C9,.4 7,3.6 8.4,4.6"),
        (OWN, "M1,0 C0,3 1.4,5.6 3.4,5.6 C5.4,5.6 6.8,3 5.8,0 Z"),
        (OWN, "M1,7.6 L1,10 2.6,8.8 4.2,8.8 5.8,10 5.8,7.6 C6.4,3.8 .4,3.8 1,7.6 Z"),
        *(("ink", _oval(x, 7.3, 0.2)) for x in (2.4, 4.4)),
        ("none", "M2.6,6.3 Q3.4,5.4 4.2,6.3 M3.4,0 L3.4,2"),
    ),
    "car": _thing(
        "a car",
        "red",
        (OWN, "M0,1 L0,3 1.6,3.2 2.8,5.2 6.4,5.2 7.8,3.2 10,2.8 10,1 Z"),
        ("white", "M2.6,3.3 L3.3,4.6 6,4.6 6.9,3.3 Z"),
        *(("grey", _oval(x, 1, 1)) for x in (2.3, 7.7)),
    ),
}
OUTLINES = {
    **{
        name: Outline("", ((OWN, f"M{corners.replace(' ', ' L', 1)} Z"),))
        for name, corners in POLYGONS.items()
    },
    **{name: Outline(said, ((OWN if "Z" in way else "none", way),)) for name, (said, way) in _CURVED.items()},
    **_SOLIDS,
    **_THINGS,
}


def points_on(path: Path) -> list[Point]:
    """Its corners, and enough points of its curves to tell how far it reaches."""
    found: list[Point] = []
    for command, points in path:
        if command in "QC":
            controls = [found[-1], *points]
            found += [_along(controls, step / 6) for step in range(1, 7)]
        else:
            found += points
    return found


def _along(controls: list[Point], share: float) -> Point:
    while len(controls) > 1:
        pairs = pairwise(controls)
        controls = [(a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])) for a, b in pairs]
    return controls[0]


@cache
def paths_of(name: str) -> tuple[tuple[tuple[str, Path], ...], Point, Point]:
    """Its layers, its centre, and its width and height."""
    layers = tuple((colour, _parsed(way)) for colour, way in OUTLINES[name].layers)
    left, low, right, high = box_of(point for _, path in layers for point in points_on(path))
    return layers, ((left + right) / 2, (low + high) / 2), (right - left, high - low)


def _parsed(way: str) -> Path:
    commands = re.findall("([MLQCZ])([^MLQCZ]*)", way)
    pairs = ((command, [pair.split(",") for pair in given.split()]) for command, given in commands)
    return tuple((command, tuple((float(x), float(y)) for x, y in given)) for command, given in pairs)
