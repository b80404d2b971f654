"""Solids made of boxes: stacked unit cubes, plain blocks with their lengths, and empty boxes to fill."""

from dataclasses import dataclass
from itertools import product
from typing import Any, Literal

from learnloop.content.drawing import INK, SOFT, Drawing
from learnloop.content.figure import Picture, Settings
from learnloop.content.geometry import parts as given_as
from learnloop.content.geometry.painting import FILLS, HEIGHT, TINTS, WIDTH, Pen, fitting
from learnloop.content.geometry.parts import COLOURS
from learnloop.content.geometry.plane import Point, box_of, middle
from learnloop.content.options import Unfit, reading
from learnloop.text import count_of, listed

KEY = "cubes"
LOOKS = ("cubes", "plain", "box")
MOST_BLOCKS, LONGEST, LONGEST_PLAIN = 12, 12, 100
# Where one step back is drawn. Its edges then line up with no others.
BACK = (0.48, 0.38)
Triple = tuple[int, int, int]


@dataclass(frozen=True, slots=True)
class Cuboid:
    """Each triple goes across, back and up. `at` is its front, left, bottom corner."""

    size: Triple
    at: Triple = (0, 0, 0)
    look: str = "cubes"
    colour: str = "blue"
    labels: tuple[str, ...] = ()

    def corner(self, *far: int) -> Point:
        x, y, z = (
            start + length * is_far for start, length, is_far in zip(self.at, self.size, far, strict=True)
        )
        return x + BACK[0] * y, z + BACK[1] * y

    def face(self, axis: int, far: int) -> list[Point]:
        square = ((0, 0), (1, 0), (1, 1), (0, 1))
        return [self.corner(*each[:axis], far, *each[axis:]) for each in square]

    def hides(self, other: "Cuboid") -> bool:
        """Whether it is nearer the eye, which is in front, above and to the right."""
        return _is_past(self, other) and not _is_past(other, self)


@dataclass(frozen=True, slots=True)
class Cubes(Picture):
    """A solid that is built of cuboids."""

    blocks: tuple[Cuboid, ...]
    kind: Literal["cubes"] = "cubes"

    keys = (KEY,)

    @classmethod
    def read(cls, table: Settings) -> "Cubes | None":
        """One block, or a list of up to 12:
        `cubes = [{ size = "4,3,2" }, { size = "2,3,1", at = "4,0,0", colour = "yellow" }]`. Speech and the
        terminal give each block's length, width and height.

        - `size`: across, back and up, in whole numbers. Up to 12 where cubes or squares are ruled, and
          otherwise 100. The block is left out if it gives `None`.
        - `at`: its front, left, bottom corner. Solid blocks cannot overlap.
        - `look`: `cubes` (the default); `plain`, with no lines; or `box`, which is see-through, for other
          blocks to go in. A box with no labels is ruled in squares.
        - `labels`: for its length, width and height, with `""` for none.
        """
        return reading(table, KEY, cls._from)

    @classmethod
    def _from(cls, given: Any) -> "Cubes":
        entries = given if isinstance(given, list) else [given]
        blocks = tuple(filter(None, map(_block, entries[: MOST_BLOCKS + 1])))
        if not blocks or len(entries) > MOST_BLOCKS:
            raise Unfit(f"needs from 1 to {MOST_BLOCKS} blocks")
        solid = [each for each in blocks if each.look != "box"]
        if any(not (_is_past(a, b) or _is_past(b, a)) for at, a in enumerate(solid) for b in solid[:at]):
            raise Unfit("has two blocks in the same place")
        return cls(blocks)

    def ascii(self) -> list[str]:
        return []

    def draw(self) -> Drawing:
        reach = box_of(block.corner(n, n, n) for block in self.blocks for n in (0, 1))
        pen = Pen(Drawing(), fitting([reach], WIDTH - 40, HEIGHT))
        boxes = [each for each in self.blocks if each.look == "box"]
        for box, (axis, far) in product(boxes, ((0, 0), (1, 1), (2, 0))):
            pen.stroke(pen.scaled(box.face(axis, far)), SOFT, 1, fill="#f3f6fb")
            if not box.labels:
                _rule(pen, box, axis, far, FILLS["grey"])
        left = [each for each in self.blocks if each.look != "box"]
        while left:
            block = next((a for a in left if not any(a.hides(b) for b in left)), left[0])
            left.remove(block)
            for axis, far, tint in ((1, 0, ""), (0, 1, "shade"), (2, 1, "light")):
                face = pen.scaled(block.face(axis, far))
                pen.stroke(face, "none", fill=FILLS[block.colour])
                pen.stroke(face, INK, 1.6, fill=TINTS.get(tint, "none"))
                if block.look == "cubes":
                    _rule(pen, block, axis, far, INK)
        for box, (axis, far) in product(boxes, ((1, 0), (0, 1), (2, 1))):
            pen.stroke(pen.scaled(box.face(axis, far)), INK, 1.6, fill="none")
        for block in self.blocks:
            self._label(pen, block)
        return pen.drawing

    def _label(self, pen: Pen, block: Cuboid) -> None:
        """Each length goes by an edge that no neighbour covers."""
        has_left = any(other.at[0] < block.at[0] for other in self.blocks)
        has_right = any(other.at[0] > block.at[0] for other in self.blocks)
        is_raised = block.at[2] > 0
        edges = (
            ((0, 1, 1), (1, 1, 1), 90) if is_raised else ((0, 0, 0), (1, 0, 0), -90),
            ((0, 0, 1), (0, 1, 1), 135) if is_raised or has_right else ((1, 0, 0), (1, 1, 0), -45),
            ((1, 1, 0), (1, 1, 1), 0) if has_left else ((0, 0, 0), (0, 0, 1), 180),
        )
        for (start, end, way), label in zip(edges, block.labels, strict=False):
            pen.beside(middle(pen.scaled([block.corner(*start), block.corner(*end)])), way, label, 4, 15)

    def spoken(self) -> list[str]:
        return [_said(block) for block in self.blocks]


def _block(entry: Any) -> Cuboid | None:
    given = given_as.settings(entry, "size", "at", "look", "colour", "labels")
    if "size" in entry and "size" not in given:
        return None
    look, labels = (
        given_as.one_of(given.get("look", "cubes"), "look", LOOKS),
        given_as.labels(given, "labels", 3),
    )
    most = LONGEST_PLAIN if look == "plain" or (look == "box" and labels) else LONGEST
    across, back, up = given_as.wholes(given.get("size", ""), "size", 3, 1, most)
    x, y, z = given_as.wholes(given.get("at", "0,0,0"), "at", 3, 0, LONGEST_PLAIN)
    colour = given_as.one_of(given.get("colour", "blue"), "colour", COLOURS)
    return Cuboid((across, back, up), (x, y, z), look, colour, labels)


def _is_past(one: Cuboid, other: Cuboid) -> bool:
    """Whether it is wholly to the right of the other, in front of it or above it."""
    (x, y, z), (left, front, low) = one.at, other.at
    return x >= left + other.size[0] or y + one.size[1] <= front or z >= low + other.size[2]


def _rule(pen: Pen, block: Cuboid, axis: int, far: int, colour: str) -> None:
    a, b, c, d = pen.scaled(block.face(axis, far))
    counts = [length for at, length in enumerate(block.size) if at != axis]
    for count, edges in zip(counts, (((a, b), (d, c)), ((a, d), (b, c))), strict=True):
        for share in (n / count for n in range(1, count)):
            pen.stroke(
                [(p[0] + share * (q[0] - p[0]), p[1] + share * (q[1] - p[1])) for p, q in edges], colour, 1
            )


def _said(block: Cuboid) -> str:
    what = {"cubes": "A block of cubes", "plain": "A solid block", "box": "A box"}[block.look]
    is_ruled = block.look == "cubes" or (block.look == "box" and not block.labels)
    lengths = [count_of(each, "cube") for each in block.size] if is_ruled else block.labels
    known = [f"{each} {way}" for each, way in zip(lengths, ("long", "wide", "high"), strict=False) if each]
    return f"{what}, {listed(known)}." if known else f"{what}."
