"""Tapping one thing in a picture, or several. Each has a letter, and the letters are the answer."""

import re
from dataclasses import dataclass, field, replace
from math import dist
from random import Random
from typing import Any, Literal

from learnloop.content.drawing import ACCENT, WHITE, Drawing, Paint
from learnloop.content.figure import Answerable, Settings
from learnloop.content.geometry import parts as given_as
from learnloop.content.geometry.describing import described, on_axes, raster, speaks_for_itself
from learnloop.content.geometry.painting import HEIGHT, Pen, draw_cards, draw_parts, reach_of
from learnloop.content.geometry.parts import LINES, LONGEST_DESCRIPTION, MOST_CARDS, Part
from learnloop.content.geometry.plane import Box, Point, box_of, heading, middle, towards
from learnloop.content.options import Unfit, reading
from learnloop.text import listed

KEY = "tap"
LETTERS = "ABCDEFGH"
# Half the least width of a thing to tap, and the room around a larger one.
FINGER, AROUND = 17, 5
HEIGHT_ABOVE_CARDS, CARDS_BELOW = 100, 20


@dataclass(frozen=True, slots=True)
class Tap(Answerable):
    """Its `cards` are tapped, or else the `parts` whose places are in `targets`. Letters go in order."""

    parts: tuple[Part, ...] = ()
    cards: tuple[tuple[Part, ...], ...] = ()
    targets: tuple[int, ...] = ()
    several: bool = False
    columns: int = 0
    description: str = ""
    in_text: bool = True
    # The author's names, such as "right", are never sent.
    names: tuple[str, ...] = field(default=(), compare=False, repr=False, metadata={"exclude": True})
    kind: Literal["tap"] = "tap"

    keys = (KEY,)
    is_drawn_on = False
    answer_label = "Circle, or write"

    @classmethod
    def read(cls, table: Settings) -> "Tap | None":
        """`tap = [{ shape = "square" }, { shape = "rhombus" }]` with `answer = "square"`: the child taps one
        of 2 to 8 cards. Each is drawn with a letter, and the letters are what is typed, in any order.

        A card goes by the `name` of its first part, or else by its `shape`. Write `answer` and `wrong` as
        names, with commas between them. Things can share a name, a name that is not in the picture is passed
        over, and names are never sent. A card whose first part has `says` is described by that alone.

        In place of the list, give a table with the keys of a `scene`. With no `cards`, the `parts` that have
        a `name` are tapped where they stand. With `columns = 1`, cards start level at the left. With
        `several = true` the child must pick every thing that is named, and otherwise any one is right. Cards
        are dealt in an order that is fixed for each variant, unless `shuffle = false`.
        """
        return reading(table, KEY, cls._from)

    @classmethod
    def _from(cls, given: Any) -> "Tap":
        given = {"cards": given} if isinstance(given, list) else given
        keys = ("parts", "cards", "several", "shuffle", "columns", "describe", "in_text")
        given = given_as.settings(given, *keys)
        named, dealt = (
            given_as.read_parts(given.get("parts", [])),
            given_as.read_cards(given.get("cards", [])),
        )
        parts = tuple(part for _, part in named)
        if given_as.flag(given, "shuffle", True):
            # By the picture itself, so that a stored letter always means the same card.
            rng = Random(str(sorted(given.items())))
            dealt.sort(key=lambda _: rng.random())
        targets = [] if dealt else [at for at, (name, _) in enumerate(named) if name]
        targets.sort(key=lambda at: _reading_order(parts[at]))
        names = [card[0][0] or card[0][1].name for card in dealt] or [named[at][0] for at in targets]
        if not 2 <= len(names) <= len(LETTERS):
            raise Unfit(f"needs from 2 to {len(LETTERS)} 'cards', or 'parts' with a 'name'")
        cards = tuple(tuple(part for _, part in card) for card in dealt)
        description = given_as.words(given.get("describe", ""), "describe", LONGEST_DESCRIPTION)
        is_said = all(card[0].says or speaks_for_itself(card) for card in cards)
        is_said &= bool(description) or speaks_for_itself(parts)
        return cls(
            parts,
            cards,
            tuple(targets),
            given_as.flag(given, "several"),
            given_as.wholes(given.get("columns", 0), "columns", 1, 0, MOST_CARDS)[0],
            description,
            given_as.flag(given, "in_text", is_said),
            tuple(names),
        )

    @property
    def is_fair_in_text(self) -> bool:
        return self.in_text

    @property
    def options(self) -> tuple[str, ...]:
        return () if self.several else tuple(self._letters)

    @property
    def wanted(self) -> str:
        what = "the letter of each one that fits" if self.several else "one letter"
        return f"Type {what}, from A to {self._letters[-1]}."

    def understood(self, typed: str) -> str | None:
        letters = sorted(set(re.sub(r"\bAND\b|[\s,;&+().!'\"]", "", typed.upper())))
        if not letters or not set(letters) <= set(self._letters) or (len(letters) > 1 and not self.several):
            return None
        return ", ".join(letters)

    def answers_for(self, value: str) -> tuple[str, ...]:
        wanted = {name.strip() for name in value.split(",")}
        letters = [letter for letter, name in zip(self._letters, self.names, strict=False) if name in wanted]
        return (", ".join(letters),) if self.several and letters else tuple(letters)

    def objection(self, value: str) -> str | None:
        if self.answers_for(value):
            return None
        return (
            f"names nothing to tap (there is {listed(sorted(set(filter(None, self.names))) or ['no name'])})"
        )

    def ascii(self) -> list[str]:
        letters = dict(zip(self.targets, LETTERS, strict=False))
        lettered = [replace(part, label=letters.get(at, part.label)) for at, part in enumerate(self.parts)]
        return raster(lettered) if self._is_on_axes else []

    def controls(self) -> dict[str, object]:
        return {"several": self.several}

    def setting(self, answer: str) -> list[int]:
        return [int(letter in answer) for letter in self._letters]

    def draw(self) -> Drawing:
        drawing, patches = Drawing(), []
        if self.parts:
            pen = draw_parts(drawing, self.parts, HEIGHT_ABOVE_CARDS if self.cards else HEIGHT)
            x, y = middle(pen.scaled(each for part in self.parts for each in _corners(reach_of([part]))))
            patches = [_patch(pen, self.parts[at], (x, -y)) for at in self.targets]
        if self.cards:
            boxes = draw_cards(drawing, self.cards, self.columns, CARDS_BELOW * bool(self.parts), framed=True)
            patches = [(_corners(box), (box[0] + 7, box[1] + 7)) for box in boxes]
        for letter, said, (corners, (x, y)) in zip(self._letters, self._said, patches, strict=True):
            drawing.target(corners, letter, said)
            drawing.circle(x, y, 9, Paint(WHITE, ACCENT))
            drawing.text(x, y, letter, 13, ACCENT)
        return drawing

    def spoken(self) -> list[str]:
        rest = described([part for at, part in enumerate(self.parts) if at not in self.targets])
        opening = self.description or (rest and f"{rest[:1].upper()}{rest[1:]}.")
        things = [f"{letter}: {said}." for letter, said in zip(self._letters, self._said, strict=True)]
        return [
            *[opening] * bool(opening),
            *things,
            *["Give the letter of each one that fits."] * self.several,
        ]

    @property
    def _letters(self) -> str:
        return LETTERS[: len(self.cards or self.targets)]

    @property
    def _is_on_axes(self) -> bool:
        return bool(self.targets) and self.parts[0].form == "axes"

    @property
    def _said(self) -> list[str]:
        """A card whose first part `says` something is described by that alone."""
        if self._is_on_axes:
            return [on_axes(self.parts[at]) for at in self.targets]
        things = self.cards or [(self.parts[at],) for at in self.targets]
        return [described(thing[:1] if thing[0].says else thing) for thing in things]


def _reading_order(part: Part) -> Point:
    x, y = middle(part.outline())
    return round(x, 1), -y


def _corners(box: Box) -> list[Point]:
    left, top, right, bottom = box
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def _patch(pen: Pen, part: Part, centre: Point) -> tuple[list[Point], Point]:
    """Where a finger may land on a part, and where its letter goes: away from the scene's centre."""
    points = [(x, -y) for x, y in pen.scaled(part.outline())]
    if part.form in LINES:
        way = heading(*points)
        ends = ((points[0], 90), (points[1], 90), (points[1], -90), (points[0], -90))
        corners = [towards(end, way + side, 0.7 * FINGER) for end, side in ends]
        return corners, towards(middle(points), way + 90, 15)
    left, top, right, bottom = box_of(points)
    x, y = (left + right) / 2, (top + bottom) / 2
    across, down = max(FINGER, right - x + AROUND), max(FINGER, bottom - y + AROUND)
    corners = _corners((x - across, y - down, x + across, y + down))
    if part.form == "point":
        return corners, (x + 12, y - 12)
    return corners, max(corners, key=lambda corner: dist(corner, centre))
