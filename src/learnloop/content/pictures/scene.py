"""A picture that an author describes as data: shapes, lines, angles and things."""

from dataclasses import dataclass
from typing import Any, Literal

from learnloop.content.drawing import Drawing
from learnloop.content.figure import Picture, Settings
from learnloop.content.geometry import parts as given_as
from learnloop.content.geometry.describing import described, raster, speaks_for_itself
from learnloop.content.geometry.painting import draw_cards, draw_parts
from learnloop.content.geometry.parts import LONGEST_DESCRIPTION, MOST_CARDS, Part
from learnloop.content.options import Unfit, reading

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
        """A list of parts, drawn from the back to the front:
        `scene = [{ shape = "rectangle", size = "6,3", sides = ["6 m", "3 m"] }]`. A place is `"x,y"`, with
        y upwards, in units of your choice. A unit is drawn 30 pixels long, or shorter if the scene would
        pass 280 by 190. Angles are in degrees, anticlockwise.

        - `polygon = "0,0 4,0 0,3"`: a polygon by its corners. It takes `turn`, `colour` and `dashed`. `sides`
          and `corners` are lists of labels, with `""` for none. `marks = true` marks right angles and equal
          sides. `folds` lists the angles of dashed lines through its middle.
        - `shape = "kite"`: a named shape or thing, centred on `at`. In place of `at`, `on` is the middle of
          its base and `from` its bottom left. `size` is its longer way (3), or `"width,height"`. It takes
          `flip` and all of a polygon's keys. Its sides and corners go anticlockwise from its base.
        - `segment`, `ray`, `line` or `arrow`, as `"0,0 4,1"`: a straight path from the first point. It takes
          `turn`, `colour` and `dashed`, and `corners` labels its two points.
        - `angle = 50`: two rays from `at`, the first pointing along `turn`. `size` is the arms' length (3),
          or `"first,second"`. `colour` fills its arc, and `marks = true` marks a right angle. `arc` is the
          arc alone, and `wedge` a slice of a circle, with `size` as the radius.
        - `point = "2,3"`: a dot. `text = "4 cm"`: words, centred on `at`.
        - `scale = "0,0 0,5"`: a line with evenly spaced marks, as on a jug. `sides` has a label or `""` for
          each.
        - `grid = "8,5"`: unit squares, from `at`. List it last to rule it over a shape.
        - `axes = "8,8"`: a numbered coordinate grid. `sides` names the axes.
        - `balance = "left"`: a balance with its `left` or `right` pan down, or `level`. Stand things `on` the
          pans, which are 3 wide, at x = -3 and 3. A pan's y is 1 when down, 2 when level and 3 when up.

        Every part can have `at`, `label`, `says`, and `copies` with a `step` (`"1,0"`) between them. A part
        that is given by points is turned about 0,0 and then moved by `at`. A part is left out where its first
        formula gives `None`. Colours are `blue`, `yellow`, `green`, `red`, `brown`, `grey`, `white` and
        `none`. Print loses them, so no question should depend on one.

        In place of the list, a table gives more:

        - `parts`: the list above.
        - `cards`: up to 8 small scenes, each a part or a list of parts, set side by side to one scale below
          any `parts`. A shape's `label` is its caption, and `columns` is how many go in a row.
        - `describe`: the picture in words, for a screen reader and the terminal. Without it, each part is
          said by its `says`, or else by what it is like: "a flat shape with 4 straight sides". Its name and
          its place are never said, so write `describe` when place matters, or when those words would give the
          answer.
        - `in_text`: whether the question is fair with only those words. By default it is for a scene with
          `describe`, for a scene or cards of one part each, and for what a terminal draws: shapes that follow
          a `grid`, and points on `axes`.

        A scene can have 120 parts, a polygon 40 corners, and a grid 30 squares each way. Numbers go up to
        1,000, a label to 40 characters, and a description to 600.
        """
        return reading(table, KEY, cls._from)

    @classmethod
    def _from(cls, given: Any) -> "Scene":
        given = {"parts": given} if isinstance(given, list) else given
        given = given_as.settings(given, "parts", "cards", "columns", "describe", "in_text")
        parts = tuple(part for _, part in given_as.read_parts(given.get("parts", [])))
        cards = tuple(tuple(part for _, part in card) for card in given_as.read_cards(given.get("cards", [])))
        if not parts and not cards:
            raise Unfit("has nothing to draw")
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
