"""The parts of a scene, as an author gives them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from math import dist
from typing import Any

from learnloop.content.geometry.outlines import OUTLINES, POLYGONS, Path, paths_of, points_on
from learnloop.content.geometry.plane import Point, box_of, sides_of, towards, turned
from learnloop.content.options import Unfit
from learnloop.text import listed, quoted

MOST_PARTS, MOST_POINTS, MOST_SQUARES, MOST_CARDS = 120, 40, 30, 8
LARGEST, LONGEST_LABEL, LONGEST_DESCRIPTION = 1000, 40, 600
COLOURS = ("blue", "yellow", "green", "red", "brown", "grey", "white", "none")
LINES = ("segment", "ray", "line", "arrow")
ANGLES = ("angle", "arc", "wedge")
# The height of a balance's left pan, by the side that is down. The right pan's makes it up to 4.
PAN_HEIGHTS = {"left": 1, "level": 2, "right": 3}
_ANY = ("at", "label", "name", "says", "copies", "step")
_OUTLINED = ("turn", "colour", "dashed", "marks", "sides", "corners", "folds")
KEYS = {
    "shape": ("size", "on", "from", "flip", *_OUTLINED),
    "polygon": _OUTLINED,
    **dict.fromkeys(LINES, ("turn", "colour", "dashed", "corners")),
    **dict.fromkeys(ANGLES, ("size", "turn", "colour", "marks")),
    "point": ("turn", "colour"),
    "text": (),
    "scale": ("sides",),
    "grid": (),
    "axes": ("sides",),
    "balance": (),
}
_NUMBER = re.compile(r"-?(?:[0-9]{1,9}(?:\.[0-9]*)?|\.[0-9]+)(?:/0*[1-9][0-9]{0,8})?")


@dataclass(frozen=True, slots=True)
class Part:
    """One thing in a scene, whose y goes upwards. It is turned about 0,0, and then moved by `at`."""

    form: str
    name: str = ""
    """Which shape it is, or which side of a balance is down."""
    points: tuple[Point, ...] = ()
    at: Point = (0, 0)
    size: Point = (0, 0)
    """A width, which is negative if it is flipped, and a height; or the arms of an angle."""
    degrees: float = 0
    turn: float = 0
    colour: str = ""
    dashed: bool = False
    marks: bool = False
    label: str = ""
    sides: tuple[str, ...] = ()
    corners: tuple[str, ...] = ()
    folds: tuple[float, ...] = ()
    says: str = ""

    def placed(self, point: Point) -> Point:
        x, y = turned(point, self.turn) if self.turn else point
        return x + self.at[0], y + self.at[1]

    def slope_of(self, fold: float) -> float:
        """Once it has been flipped and turned. A fold goes through its middle."""
        return (180 - fold if self.size[0] < 0 else fold) + self.turn

    def layers(self) -> list[tuple[str, Path]]:
        layers, (x, y), (wide, high) = paths_of(self.name)
        across, up = self.size[0] / wide, self.size[1] / high

        def moved(points: Sequence[Point]) -> tuple[Point, ...]:
            return tuple(self.placed(((a - x) * across, (b - y) * up)) for a, b in points)

        return [(colour, tuple((how, moved(points)) for how, points in path)) for colour, path in layers]

    @property
    def is_polygon(self) -> bool:
        return self.form == "polygon" or (self.form == "shape" and self.name in POLYGONS)

    def outline(self) -> list[Point]:
        """Points that show how far it reaches. For a polygon they are its corners."""
        if self.form == "shape":
            return [point for _, path in self.layers() for point in points_on(path)]
        if self.form in ANGLES:
            ends = [towards((0, 0), 0, self.size[0]), towards((0, 0), self.degrees, self.size[1])]
            reach = 0.3 * min(self.size) if self.form == "angle" else self.size[0]
            rim = [towards((0, 0), self.degrees * step / 12, reach) for step in range(13)]
            return [self.placed(each) for each in ((0, 0), *ends, *rim)]
        if self.form in ("grid", "axes"):
            return [self.at, self.placed(self.size)]
        if self.form == "balance":
            return [self.placed((-4.6, -1)), self.placed((4.6, 3))]
        return [self.placed(each) for each in self.points]


Named = list[tuple[str, Part]]
"""Parts, each with the name that its author gave it for an answer, or with none."""


def settings(given: Any, *keys: str) -> dict[str, Any]:
    """A table that has only these keys, without those that a formula left out."""
    if not isinstance(given, Mapping):
        raise Unfit(f"needs a table where it has {quoted(str(given))}")
    for key in given:
        one_of(key, "key", keys)
    return {key: value for key, value in given.items() if value is not None}


def numbers(given: Any, key: str, *counts: int) -> list[float]:
    """From a number, a list, or text such as "0,0 4,1/2"."""
    text = " ".join(map(str, given)) if isinstance(given, list) else str(given)
    pieces, found = text.translate(str.maketrans("(),−", "   -")).split(), []
    for piece in pieces[: 2 * MOST_POINTS + 1]:
        top, _, bottom = piece.partition("/")
        if not _NUMBER.fullmatch(piece) or abs(value := float(top) / int(bottom or 1)) > LARGEST:
            raise Unfit(f"needs numbers up to {LARGEST:,} as {quoted(key)}, not {quoted(text)}")
        found.append(value)
    if counts and len(found) not in counts:
        wanted = listed([str(count) for count in counts], "or")
        raise Unfit(f"needs {wanted} number{'s' * (counts != (1,))} as {quoted(key)}, not {quoted(text)}")
    if len(found) > 2 * MOST_POINTS:
        raise Unfit(f"can have at most {MOST_POINTS} points as {quoted(key)}")
    return found


def wholes(given: Any, key: str, count: int, least: int, most: int) -> list[int]:
    found = numbers(given, key, count)
    if not all(each.is_integer() and least <= each <= most for each in found):
        raise Unfit(f"needs whole numbers from {least} to {most} as {quoted(key)}")
    return list(map(int, found))


def flag(given: Mapping[str, Any], key: str, usual: bool = False) -> bool:
    value = str(given.get(key, usual)).lower()
    if value not in ("true", "false", "yes", "no", "1", "0"):
        raise Unfit(f"needs true or false as {quoted(key)}")
    return value in ("true", "yes", "1")


def words(given: Any, key: str, most: int = LONGEST_LABEL) -> str:
    if isinstance(given, list | dict) or len(text := " ".join(str(given).split())) > most:
        raise Unfit(f"needs text of at most {most} characters as {quoted(key)}")
    return text


def labels(given: Mapping[str, Any], key: str, most: int) -> tuple[str, ...]:
    found = given.get(key, [])
    if not isinstance(found, list) or len(found) > most:
        raise Unfit(f"needs a list of at most {most} labels as {quoted(key)}")
    return tuple(words(each, key) for each in found)


def one_of(given: Any, key: str, known: Sequence[str]) -> str:
    if (text := str(given)) not in known:
        close = get_close_matches(text[:100], known, n=1, cutoff=0.7)
        advice = f"; did you mean {quoted(close[0])}?" if close else f" (it takes {listed(list(known))})"
        raise Unfit(f"has an unknown {key} {quoted(text)}{advice}")
    return text


def read_parts(given: Any) -> Named:
    found: Named = []
    for entry in given if isinstance(given, list) else [given]:
        found += _read(entry)
        if len(found) > MOST_PARTS:
            raise Unfit(f"can have at most {MOST_PARTS} parts")
    return found


def read_cards(given: Any) -> list[Named]:
    if not isinstance(given, list) or len(given) > MOST_CARDS:
        raise Unfit(f"needs a list of at most {MOST_CARDS} 'cards'")
    return [card for card in map(read_parts, given) if card]


def _read(entry: Any) -> Named:
    forms = [key for key in entry if key in KEYS] if isinstance(entry, Mapping) else []
    if len(forms) != 1:
        raise Unfit(f"needs each part to be a table with one of {listed(list(KEYS), 'or')}")
    form = forms[0]
    given = settings(entry, form, *KEYS[form], *_ANY)
    if form not in given:
        return []
    part = Part(
        form,
        at=_point(given.get("at", "0,0"), "at"),
        turn=numbers(given["turn"], "turn", 1)[0] if "turn" in given else 0,
        colour=one_of(given["colour"], "colour", COLOURS) if "colour" in given else "",
        dashed=flag(given, "dashed"),
        marks=flag(given, "marks"),
        label=words(given.get("label", ""), "label"),
        sides=labels(given, "sides", MOST_POINTS),
        corners=labels(given, "corners", MOST_POINTS),
        folds=tuple(numbers(given.get("folds", ""), "folds")),
        says=words(given.get("says", ""), "says", LONGEST_DESCRIPTION),
    )
    part = _shape(part, given) if form == "shape" else _formed(part, given)
    labelled = 0 if form in ("scale", "axes") else max(len(part.sides), len(part.corners))
    if labelled and labelled > (len(part.outline()) if part.is_polygon or form in LINES else 0):
        raise Unfit("has more labels in 'sides' or 'corners' than the part has room for")
    name = words(given.get("name", ""), "name")
    if "copies" not in given:
        return [(name, part)]
    (x, y), (across, up) = part.at, _point(given.get("step", "1,0"), "step")
    copies = range(wholes(given["copies"], "copies", 1, 0, MOST_PARTS)[0])
    return [(name, replace(part, at=(x + n * across, y + n * up))) for n in copies]


def _point(given: Any, key: str) -> Point:
    x, y = numbers(given, key, 2)
    return x, y


def _sizes(given: Mapping[str, Any], usual: float) -> list[float]:
    sizes = numbers(given.get("size", usual), "size", 1, 2)
    if min(sizes) < 0.01:
        raise Unfit("needs a 'size' of at least 0.01")
    return sizes


def _shape(part: Part, given: Mapping[str, Any]) -> Part:
    name, sizes = one_of(given["shape"], "shape", list(OUTLINES)), _sizes(given, 3)
    natural = paths_of(name)[2]
    wide, high = sizes if len(sizes) == 2 else (sizes[0] * each / max(natural) for each in natural)
    part = replace(part, name=name, size=(-wide if flag(given, "flip") else wide, high))
    if len(places := [key for key in ("at", "on", "from") if key in given]) > 1:
        raise Unfit("can place a shape by only one of 'at', 'on' and 'from'")
    if places in ([], ["at"]):
        return part
    (x, y), (left, low, right, _) = _point(given[places[0]], places[0]), box_of(part.outline())
    return replace(part, at=(x - (left if "from" in given else (left + right) / 2), y - low))


def _formed(part: Part, given: Mapping[str, Any]) -> Part:
    form, value = part.form, given[part.form]
    if form == "text":
        return replace(part, points=((0, 0),), label=words(value, form))
    if form == "balance":
        return replace(part, name=one_of(value, "side of a balance", list(PAN_HEIGHTS)))
    if form in ("grid", "axes"):
        wide, high = wholes(value, form, 2, 1, MOST_SQUARES)
        return replace(part, size=(wide, high))
    if form in ANGLES:
        (degrees,), sizes = numbers(value, form, 1), _sizes(given, 1 if form == "arc" else 3)
        if not 0 < degrees <= 360:
            raise Unfit(f"needs more than 0 and at most 360 degrees as {quoted(form)}")
        return replace(part, degrees=degrees, size=(sizes[0], sizes[-1 if form == "angle" else 0]))
    found = numbers(value, form, *{"polygon": (), "point": (2,)}.get(form, (4,)))
    if form == "polygon" and (len(found) < 6 or len(found) % 2):
        raise Unfit("needs three or more corners, each an x and a y, as 'polygon'")
    points = tuple(zip(found[::2], found[1::2], strict=True))
    if form != "point" and any(dist(*side) < 0.001 for side in sides_of(points)):
        raise Unfit(f"has the same point twice running as {quoted(form)}")
    if form == "scale" and len(part.sides) < 2:
        raise Unfit("needs a label, or \"\", for each of a scale's marks as 'sides'")
    return replace(part, points=points)
