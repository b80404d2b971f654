"""A protractor with both scales: lying on an angle to be read, or with one arm for the child to set."""

import re
from dataclasses import dataclass
from typing import Any, Literal

from learnloop.content.drawing import ACCENT, INK, PAINTS, PALE, SOFT, Drawing
from learnloop.content.figure import Answerable, Picture, Settings
from learnloop.content.geometry import parts as given_as
from learnloop.content.geometry.painting import Pen
from learnloop.content.geometry.plane import towards
from learnloop.content.options import Unfit, reading

CENTRE = (0.0, 0.0)
RADIUS, OUTER_NUMBERS, INNER_NUMBERS, ARM = 152, 134, 116, 168
# A finger can set an arm this finely on a phone.
STEP = 5
# That a slip sets it one step out, on one given side. An estimate.
NEXT_STEP = 0.2
SIDES = ("right", "left")
_DEGREES = re.compile(r"([0-9]{1,3}) ?(?:°|deg(?:rees?)?)?\.?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Protractor(Picture):
    """Each arm is where it crosses the inner scale, which starts on the right."""

    arms: tuple[int, int]
    kind: Literal["protractor"] = "protractor"

    keys = ("protractor",)

    @classmethod
    def read(cls, table: Settings) -> "Protractor | None":
        """`protractor = { angle = 50 }` has both scales, on an angle of 1 to 180 degrees. Its first arm is at
        0 on the right, or with `from = "left"` on the left. `start = 20` puts that arm at 20 instead.
        Speech and the terminal give both readings of each arm.
        """
        return reading(table, cls.keys[0], cls._from)

    @classmethod
    def _from(cls, given: Any) -> "Protractor":
        given = given_as.settings(given, "angle", "from", "start")
        (angle,) = given_as.wholes(given.get("angle", ""), "angle", 1, 1, 180)
        (start,) = given_as.wholes(given.get("start", 0), "start", 1, 0, 179)
        if start + angle > 180:
            raise Unfit("needs its 'start' and 'angle' to come to at most 180")
        return cls((start, start + angle) if _side(given) == "right" else (180 - start, 180 - start - angle))

    def ascii(self) -> list[str]:
        return []

    def draw(self) -> Drawing:
        return _drawn(*self.arms)

    def spoken(self) -> list[str]:
        first, second = map(_crossing, self.arms)
        return [f"A protractor on an angle. One arm {first}. The other {second}."]


@dataclass(frozen=True, slots=True)
class AngleToDraw(Answerable):
    """One arm points to this `side`, and the child sets the other. The angle between them is the answer."""

    side: Literal["right", "left"] = "right"
    kind: Literal["angle-to-draw"] = "angle-to-draw"

    keys = ("draw_angle",)
    answer_label = "Draw the other arm. A grown-up measures it:"

    @classmethod
    def read(cls, table: Settings) -> "AngleToDraw | None":
        """`draw_angle = { from = "right" }` with `answer = "50"`: a protractor has one arm, and the child
        sets the other in steps of 5 degrees. On paper the parent measures it, and their reading is taken
        to the nearest 5. It is not fair in a terminal.
        """
        return reading(table, cls.keys[0], lambda given: cls(_side(given_as.settings(given, "from"))))

    @property
    def is_fair_in_text(self) -> bool:
        return False

    @property
    def wanted(self) -> str:
        return "Type the size of the angle, from 0 to 180 degrees."

    def understood(self, typed: str) -> str | None:
        """An angle that was drawn on paper is taken to the nearest step."""
        found = _DEGREES.fullmatch(typed.strip())
        return str(STEP * round(int(found[1]) / STEP)) if found and int(found[1]) <= 180 else None

    def answers_for(self, value: str) -> tuple[str, ...]:
        found = _DEGREES.fullmatch(value.strip())
        return (str(int(found[1])),) if found and int(found[1]) in range(0, 181, STEP) else ()

    def objection(self, value: str) -> str | None:
        return None if self.answers_for(value) else f"is not a multiple of {STEP} degrees, up to 180"

    def slip_chance(self, answer: str, right: str) -> float:
        return NEXT_STEP * (abs(self.setting(answer)[0] - self.setting(right)[0]) == STEP)

    def controls(self) -> dict[str, object]:
        return {"arm": ARM, "step": STEP}

    def answered(self, answer: str) -> Picture:
        return Protractor((self._arm, self.setting(answer)[0]))

    def setting(self, answer: str) -> list[int]:
        angle = int(answer)
        return [angle if self.side == "right" else 180 - angle]

    def ascii(self) -> list[str]:
        return []

    def draw(self) -> Drawing:
        return _drawn(self._arm)

    def spoken(self) -> list[str]:
        return [f"A protractor. One arm {_crossing(self._arm)}."]

    @property
    def _arm(self) -> int:
        return 0 if self.side == "right" else 180


def _side(given: dict[str, Any]) -> Literal["right", "left"]:
    return "left" if given_as.one_of(given.get("from", "right"), "side", SIDES) == "left" else "right"


def _crossing(arm: int) -> str:
    return f"is at {180 - arm} on the outer scale and {arm} on the inner scale"


def _drawn(*arms: int) -> Drawing:
    pen = Pen(Drawing(), 1)
    pen.drawing.cover(-ARM, -ARM, ARM, 0)
    rim = [towards(CENTRE, degrees, RADIUS) for degrees in range(0, 181, 2)]
    pen.stroke([*rim, (-RADIUS, -13), (RADIUS, -13)], SOFT, 1, fill=PALE)
    pen.stroke([(-100, 0), (100, 0)], SOFT, 1)
    for length, every, width in ((4, 1, 0.5), (7, 5, 0.9), (10, 10, 1.1)):
        ends = ([towards(CENTRE, at, RADIUS - n) for n in (0, length)] for at in range(0, 181, every))
        pen.drawing.path(
            "".join(f"M{a:.1f} {-b:.1f}L{c:.1f} {-d:.1f}" for (a, b), (c, d) in ends), INK, width
        )
    if len(arms) == 2:
        arc = [towards(CENTRE, at, 28) for at in range(min(arms), max(arms) + 1)]
        pen.stroke([CENTRE, *arc], ACCENT, 1.5, fill=PAINTS["second"].fill)
    for arm in arms:
        # An arm is faint where it crosses the numbers, so that they can still be read.
        for start, end, colour, width in (
            (0, 107, ACCENT, 2.5),
            (107, 142, "#b4500f55", 2),
            (142, ARM, ACCENT, 1.5),
        ):
            pen.stroke([towards(CENTRE, arm, start), towards(CENTRE, arm, end)], colour, width)
        pen.head(towards(CENTRE, arm, ARM), arm, ACCENT)
    for at in range(0, 181, 10):
        for reach, number, colour in (
            (OUTER_NUMBERS, 180 - at, INK),
            (INNER_NUMBERS, at, PAINTS["first"].edge),
        ):
            x, y = towards(CENTRE, at, reach)
            pen.drawing.turned_text(x, -y, str(number), 11 if colour == INK else 9.5, colour, 90 - at)
    pen.dot(CENTRE, ACCENT)
    return pen.drawing
