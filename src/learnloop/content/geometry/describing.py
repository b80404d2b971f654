"""The parts of a scene in words, and in ASCII where they lie on squares. A shape is never named."""

from collections.abc import Sequence
from itertools import groupby
from math import dist

from learnloop.content.geometry import plane
from learnloop.content.geometry.outlines import OUTLINES
from learnloop.content.geometry.parts import ANGLES, LINES, Part
from learnloop.content.geometry.plane import Point, heading, sides_of
from learnloop.text import listed

_ENDS = {
    "segment": "a straight path that stops at both ends",
    "ray": "a straight path with a dot at one end and an arrow at the other",
    "line": "a straight path with an arrow at each end",
    "arrow": "an arrow",
}
_WAYS = ("right", "up", "left", "down")
# The corner that is furthest from a fold is said to be this far from it.
FOLD_STEPS = 9


def described(parts: Sequence[Part]) -> str:
    """Things that repeat are said one by one, since their number may be what is asked."""
    if rows := squares(parts):
        said = (", ".join("shaded" if cell else "blank" for cell in row) for row in rows)
        return f"a grid of squares. {' '.join(f'Row {n}: {row}.' for n, row in enumerate(said, 1))}"[:-1]
    has_axes = any(part.form == "axes" for part in parts)
    said = (on_axes(part) if has_axes and part.form == "point" else _part(part) for part in parts)
    return "; ".join(", ".join(same) for text, same in groupby(said) if text).replace("°", " degrees")


def on_axes(point: Part) -> str:
    """Up comes first, so that the order of the words does not give the order of the pair."""
    x, y = point.outline()[0]
    return point.says or f"{_part(point)}, {y:g} up and {x:g} across"


def raster(parts: Sequence[Part]) -> list[str]:
    """For shaded squares, or for points on a coordinate grid. Empty for anything else."""
    if rows := squares(parts):
        rule = "+---" * len(rows[0]) + "+"
        cells = ("".join("|###" if cell else "|   " for cell in row) + "|" for row in rows)
        return [rule, *(line for row in cells for line in (row, rule))]
    if not parts or parts[0].form != "axes" or parts[0].at != (0, 0):
        return []
    axes, *points = parts
    marks = {each.outline()[0]: each.label or "*" for each in points if each.form == "point"}
    across, up = range(int(axes.size[0]) + 1), range(int(axes.size[1]) + 1)
    if len(marks) < len(points) or not all(
        x in across and y in up and len(marks[x, y]) < 3 for x, y in marks
    ):
        return []
    names = (*axes.sides, *("x", "y")[len(axes.sides) :])
    lines = [f"{y:>2} |" + "".join(marks.get((x, y), ".").rjust(3) for x in across) for y in reversed(up)]
    numbers = "    " + "".join(f"{x:>3}" for x in across)
    return [names[1], *lines, "   +" + "---" * len(across), f"{numbers}  {names[0]}"]


def speaks_for_itself(parts: Sequence[Part]) -> bool:
    """Whether words that say nothing of where the parts are can stand for them."""
    unsaid = [part for part in parts if not part.says]
    if not unsaid or raster(parts):
        return True
    return len(parts) == 1 and not (parts[0].folds or parts[0].form in (*ANGLES, "scale"))


def squares(parts: Sequence[Part]) -> list[list[bool]]:
    """Which squares are shaded, from the top, if the scene is one grid and shapes that follow its lines."""
    grids = [part for part in parts if part.form == "grid"]
    shapes = [part for part in parts if part.form != "grid"]
    if len(grids) != 1 or not all(part.is_polygon and not part.folds for part in shapes):
        return []
    if any(part.says or part.label or part.sides for part in parts):
        return []
    (left, low), (wide, high) = grids[0].at, grids[0].size
    outlines = [[(x - left, y - low) for x, y in part.outline()] for part in shapes]
    on_lines = all(abs(n - round(n)) < 0.01 for each in outlines for corner in each for n in corner)
    if not on_lines or not all(map(_is_upright, outlines)):
        return []
    return [
        [any(plane.holds(each, (x + 0.5, y + 0.5)) for each in outlines) for x in range(int(wide))]
        for y in reversed(range(int(high)))
    ]


def _is_upright(corners: Sequence[Point]) -> bool:
    return all(abs((heading(*side) + 45) % 90 - 45) < plane.SAME_ANGLE for side in sides_of(corners))


def _part(part: Part) -> str:
    if part.says:
        return part.says.rstrip(".")
    if part.form == "text":
        return part.label
    said = _form(part)
    if named := [each for each in part.corners if each]:
        said += f", with {'ends' if part.form in LINES else 'corners'} {listed(named)}"
    if len(part.folds) == 1 and part.is_polygon:
        said += (
            f", with a dashed line across it. Going along that line, its corners are: {_beside_fold(part)}"
        )
    elif part.folds:
        said += ", with a dashed line across it" if len(part.folds) == 1 else ", with dashed lines across it"
    return f"{said}, marked {part.label}" if part.label else said


def _beside_fold(part: Part) -> str:
    """How far each corner is from the fold, as a finger would find it. The listener does the matching."""
    corners = part.outline()
    across, up = plane.middle(corners)
    places = sorted(plane.turned((x - across, y - up), -part.slope_of(part.folds[0])) for x, y in corners)
    step = max(abs(away) for _, away in places) / FOLD_STEPS
    rows: list[list[Point]] = []
    for place in places:
        if not rows or place[0] - rows[-1][0][0] > step / 4:
            rows.append([])
        rows[-1].append(place)

    def said(away: float) -> str:
        steps = round(away / step)
        return f"{abs(steps)} to the {'left' if steps > 0 else 'right'}" if steps else "on the line"

    return ", then ".join(" and ".join(map(said, sorted((y for _, y in row), reverse=True))) for row in rows)


def _form(part: Part) -> str:
    if part.is_polygon:
        return _polygon(part)
    if part.form == "shape":
        is_stretched = part.name == "circle" and abs(part.size[0]) != part.size[1]
        return OUTLINES["oval" if is_stretched else part.name].said
    if part.form in LINES:
        return _ENDS[part.form]
    if part.form in ANGLES:
        return "an angle" if part.label else f"an angle that opens {_opening(part.degrees)}"
    if part.form == "balance":
        return (
            "a balance that is level" if part.name == "level" else f"a balance with its {part.name} pan down"
        )
    if part.form == "scale":
        return f"a scale whose marks read {', '.join(each or 'blank' for each in part.sides)}"
    if part.form == "axes":
        return f"a grid numbered from 0 to {part.size[0]:g} across, and from 0 to {part.size[1]:g} up"
    return "a grid of squares" if part.form == "grid" else "a dot"


def _opening(degrees: float) -> str:
    if plane.is_right(degrees):
        return "just as wide as the corner of a page"
    if degrees >= 180:
        return "out flat" if degrees == 180 else "past flat"
    return f"{'less wide' if degrees < 90 else 'wider'} than the corner of a page"


def _polygon(part: Part) -> str:
    corners = part.outline()
    sides, count = sides_of(corners), len(corners)
    square = sum(map(plane.is_right, plane.inside_angles(corners)))
    equal = [len(group) for group in plane.equal_sides(corners)]
    facts = [f"{count} straight sides" + " of the same length" * (equal == [count])]
    if square:
        facts.append(f"{square} square corner{'s' * (square > 1)}")
    elif count == 4:
        facts.append("no square corners")
    said = f"a flat shape with {listed(facts)}"
    if any(part.sides):
        given = [each or "not marked" for each in (*part.sides, *[""] * count)[:count]]
        if count > 4 and _is_upright(corners):
            ways = (_WAYS[round(heading(*side) / 90) % 4] for side in sides)
            given = [f"{label} going {way}" for label, way in zip(given, ways, strict=True)]
        return f"{said}. In order, its sides are {listed(given)}"
    if count == 4 and square == 4 and equal != [4]:
        said += ", with 2 sides long and 2 short"
    elif count == 4 and square < 4:
        pairs = ("no sides run", "1 pair of sides runs", "2 pairs of sides run")
        said += f", in which {pairs[min(2, plane.parallel_pairs(corners))]} the same way"
    elif count == 3 and equal != [3]:
        said += ", with 2 sides the same length" if equal else ", with no sides the same length"
    lowest = min(y for _, y in corners)
    on_ground = sum(y - lowest < 0.01 * dist(*sides[0]) for _, y in corners)
    return said + ", standing on one corner" * (on_ground == 1)
