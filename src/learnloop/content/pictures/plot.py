"""Placing a point on a coordinate grid. Its coordinates are the answer."""

import re
from dataclasses import dataclass
from typing import Any, Literal

from learnloop.content.drawing import Drawing
from learnloop.content.figure import Answerable, Picture, Settings
from learnloop.content.geometry import parts as given_as
from learnloop.content.geometry.describing import described, raster
from learnloop.content.geometry.painting import draw_parts
from learnloop.content.geometry.parts import Part
from learnloop.content.options import Unfit, reading
from learnloop.content.pictures.scene import Scene

KEY = "plot"
# With more, a finger covers two crossings on a phone.
MOST_SQUARES = 12
# That a slip lands on the next crossing, on one given side. An estimate.
NEXT_CROSSING = 0.1
_PAIR = re.compile(r"\(? ?([0-9]{1,2}) ?[,; ] ?([0-9]{1,2}) ?\)?\.?")


@dataclass(frozen=True, slots=True)
class Plot(Answerable):
    """A coordinate grid on which the child places a point. The first of its `parts` is the axes."""

    parts: tuple[Part, ...]
    in_text: bool = False
    kind: Literal["plot"] = "plot"

    keys = (KEY,)
    answer_label = "Mark the point. It is at:"

    @classmethod
    def read(cls, table: Settings) -> "Plot | None":
        """`plot = [{ axes = "8,8" }]` with `answer = "(3, 4)"`: the child places a point. It is a list of a
        scene's parts, the first of them `axes` of up to 12 squares each way. It is typed as the pair,
        which is unfair in a terminal if the question holds it. Where it does not, write
        `plot = { parts = [{ axes = "8,8" }], in_text = true }`.
        """
        return reading(table, KEY, cls._from)

    @classmethod
    def _from(cls, given: Any) -> "Plot":
        given = given_as.settings({"parts": given} if isinstance(given, list) else given, "parts", "in_text")
        parts = tuple(part for _, part in given_as.read_parts(given.get("parts", [])))
        if not parts or parts[0].form != "axes" or parts[0].at != (0, 0) or max(parts[0].size) > MOST_SQUARES:
            raise Unfit(f"needs 'axes' as its first part, at 0,0 and up to {MOST_SQUARES} each way")
        return cls(parts, given_as.flag(given, "in_text"))

    @property
    def is_fair_in_text(self) -> bool:
        return self.in_text

    @property
    def wanted(self) -> str:
        return "Type a point on the grid: two whole numbers, with a comma between them."

    def understood(self, typed: str) -> str | None:
        found, (wide, high) = _PAIR.fullmatch(typed.strip()), self.parts[0].size
        if not found or int(found[1]) > wide or int(found[2]) > high:
            return None
        return f"({int(found[1])}, {int(found[2])})"

    def answers_for(self, value: str) -> tuple[str, ...]:
        return (point,) if (point := self.understood(value)) else ()

    def objection(self, value: str) -> str | None:
        return None if self.understood(value) else "is not a crossing of the grid, such as (3, 4)"

    def slip_chance(self, answer: str, right: str) -> float:
        apart = sum(abs(a - b) for a, b in zip(self.setting(answer), self.setting(right), strict=True))
        return NEXT_CROSSING * (apart == 1)

    def controls(self) -> dict[str, object]:
        pen = draw_parts(Drawing(), self.parts)
        return {"unit": pen.unit, "origin": (pen.origin[0], -pen.origin[1]), "most": self.parts[0].size}

    def answered(self, answer: str) -> Picture:
        x, y = self.setting(answer)
        return Scene((*self.parts, Part("point", points=((x, y),), colour="red")))

    def setting(self, answer: str) -> list[int]:
        return [int(each) for each in re.findall("[0-9]+", answer)]

    def ascii(self) -> list[str]:
        return raster(self.parts)

    def draw(self) -> Drawing:
        drawing = Drawing()
        draw_parts(drawing, self.parts)
        return drawing

    def spoken(self) -> list[str]:
        said = described(self.parts)
        return [f"{said[:1].upper()}{said[1:]}."]
