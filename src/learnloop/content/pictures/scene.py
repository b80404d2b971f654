"""A picture that an author describes as data: shapes, lines, angles and things."""

from dataclasses import dataclass
from typing import Any, Literal

from learnloop.content.drawing import Drawing
from learnloop.content.figure import Picture, Settings
from learnloop.content.geometry import parts as given_as
from learnloop.content.geometry.describing import described, raster, speaks_for_itself
from learnloop.content.geometry.painting import draw_cards, draw_parts
from learnloop.content.geometry.parts import LONGEST_DESCRIPTION, MOST_CARDS, Part, Undrawable

KEY = "scene"
CARDS_BELOW = 24


@dataclass(frozen=True, slots=True)
class Scene(Picture):
    """Its `parts` are drawn where they say, and its `cards` side by side below them."""

    parts: tuple[Part, ...] = ()
    cards: tuple[tuple[Part, ...], ...] = ()
    columns: int = 0
    description: str = ""
    in_text: bool = True
    kind: Literal["scene"] = "scene"

    keys = (KEY,)

    @classmethod
    def read(cls, table: Settings) -> "Scene | None":
        return given_as.reading(table, KEY, cls._from)

    @classmethod
    def _from(cls, given: Any) -> "Scene":
        given = {"parts": given} if isinstance(given, list) else given
        given = given_as.settings(given, "parts", "cards", "columns", "describe", "in_text")
        parts = tuple(part for _, part in given_as.read_parts(given.get("parts", [])))
        cards = tuple(tuple(part for _, part in card) for card in given_as.read_cards(given.get("cards", [])))
        if not parts and not cards:
            raise Undrawable("has nothing to draw")
        description = given_as.words(given.get("describe", ""), "describe", LONGEST_DESCRIPTION)
        (columns,) = given_as.wholes(given.get("columns", 0), "columns", 1, 0, MOST_CARDS)
        is_said = bool(description) or all(map(speaks_for_itself, (parts, *cards)))
        return cls(parts, cards, columns, description, given_as.flag(given, "in_text", is_said))

    @property
    def is_fair_in_text(self) -> bool:
        return self.in_text

    def ascii(self) -> list[str]:
        return [] if self.cards or self.description else raster(self.parts)

    def draw(self) -> Drawing:
        drawing = Drawing()
        if self.parts:
            draw_parts(drawing, self.parts)
        if self.cards:
            draw_cards(drawing, self.cards, self.columns, CARDS_BELOW * bool(self.parts), framed=False)
        return drawing

    def spoken(self) -> list[str]:
        if self.description:
            return [self.description]
        said = [described(each) for each in (self.parts, *self.cards) if each]
        return [f"{each[:1].upper()}{each[1:]}." for each in said]
