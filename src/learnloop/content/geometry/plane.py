"""Points and polygons on the plane. Angles are in degrees, anticlockwise from the right."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from math import atan2, cos, degrees, dist, isclose, radians, sin

Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""The least x and y, then the greatest."""
# Authors give corners to two or three places, so sides and angles this near are taken to be equal.
SAME_LENGTH, SAME_ANGLE = 0.01, 0.6


def towards(point: Point, angle: float, reach: float) -> Point:
    return point[0] + reach * cos(radians(angle)), point[1] + reach * sin(radians(angle))


def turned(point: Point, angle: float) -> Point:
    across, up = cos(radians(angle)), sin(radians(angle))
    return point[0] * across - point[1] * up, point[0] * up + point[1] * across


def heading(start: Point, end: Point) -> float:
    return degrees(atan2(end[1] - start[1], end[0] - start[0]))


def middle(points: Sequence[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def box_of(points: Iterable[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def sides_of(corners: Sequence[Point]) -> list[tuple[Point, Point]]:
    return list(zip(corners, (*corners[1:], corners[0]), strict=True))


def winding(corners: Sequence[Point]) -> int:
    """1 if they go anticlockwise, and otherwise -1."""
    return 1 if sum(a[0] * b[1] - a[1] * b[0] for a, b in sides_of(corners)) > 0 else -1


def inside_angles(corners: Sequence[Point]) -> list[float]:
    ways, sense = [heading(*side) for side in sides_of(corners)], winding(corners)
    return [(180 - sense * (way - ways[at - 1])) % 360 for at, way in enumerate(ways)]


def is_right(angle: float) -> bool:
    return abs(angle - 90) < SAME_ANGLE


def equal_sides(corners: Sequence[Point]) -> list[list[int]]:
    """Each group of two or more sides of one length."""
    lengths = [dist(*side) for side in sides_of(corners)]
    groups = {
        tuple(at for at, other in enumerate(lengths) if isclose(one, other, rel_tol=SAME_LENGTH))
        for one in lengths
    }
    return [list(group) for group in sorted(groups) if len(group) > 1]


def parallel_pairs(corners: Sequence[Point]) -> int:
    ways = [heading(*side) for side in sides_of(corners)]
    return sum(abs((one - other + 90) % 180 - 90) < SAME_ANGLE for one, other in combinations(ways, 2))


def holds(corners: Sequence[Point], point: Point) -> bool:
    x, y = point
    crossed = (
        (a[1] > y) != (b[1] > y) and x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1])
        for a, b in sides_of(corners)
    )
    return sum(crossed) % 2 == 1
