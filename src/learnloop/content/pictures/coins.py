"""Coins to count."""

from dataclasses import dataclass
from typing import Literal

from learnloop.content.drawing import PAINTS, WHITE, Drawing, Paint
from learnloop.content.figure import Picture, Settings
from learnloop.content.looks import in_groups

# Diameters of United States coins in millimetres: a dime is smaller than a nickel, which misleads children.
CENT_SIZES = {1: 19.05, 5: 21.21, 10: 17.91, 25: 24.26, 50: 30.61, 100: 25.0}
OTHER_SIZE = 22.0
# By the small unit: American cents, pence, and the cents of the euro.
SIGNS = {"c": "$", "p": "£", "ct": "€"}
COPPER, SILVER = Paint("#f0c29c", "#a9622a"), Paint("#e6eaf0", "#75839a")
COINS_IN_A_ROW = 5
MAX_COINS = 30
MAX_COIN = 500


@dataclass(frozen=True, slots=True)
class Coins(Picture):
    """Coins, each by what it is worth in the small `unit`."""

    values: tuple[int, ...]
    unit: str = "c"
    kind: Literal["coins"] = "coins"

    keys = ("coins", "coin_unit")
    is_in_prompt = False

    @classmethod
    def read(cls, table: Settings) -> "Coins | None":
        """`coins = [25, 10, 1]` shows up to 30 coins. A terminal shows only the question, so name the coins
        there too. `coin_unit` is `"c"` for American cents, which is the default, `"p"` for pence or `"ct"`
        for euro cents.
        """
        values, unit = table.texts("coins"), table.text("coin_unit", "c")
        sound = all(value.isdecimal() and len(value) < 4 and 0 < int(value) <= MAX_COIN for value in values)
        if not sound or len(values) > MAX_COINS:
            cause = (
                f"'coins' must list up to {MAX_COINS} whole numbers from 1 to {MAX_COIN}, as in [25, 10, 1]"
            )
            table.fault(cause, "coins")
            return None
        return cls(tuple(map(int, values)), unit) if values else None

    def ascii(self) -> list[str]:
        coins = [f"({written_coin(value, self.unit)})" for value in self.values]
        return [" ".join(row) for row in in_groups(coins, 2 * COINS_IN_A_ROW)]

    def draw(self) -> Drawing:
        drawing, x = Drawing(), 0.0
        radii = [_radius(value, self.unit) for value in self.values]
        for index, (value, radius) in enumerate(zip(self.values, radii, strict=True)):
            row, column = divmod(index, COINS_IN_A_ROW)
            x = radius + (x if column else 0)
            draw_coin(drawing, value, self.unit, x, row * (2 * max(radii) + 4))
            x += radius + 4
        return drawing

    def spoken(self) -> list[str]:
        return [f"Coins: {', '.join(written_coin(value, self.unit) for value in self.values)}."]


def written_coin(value: int, unit: str) -> str:
    if value % 100 == 0 and unit in SIGNS:
        return f"{SIGNS[unit]}{value // 100}"
    return f"{value}{'c' if unit == 'ct' else unit}"


def draw_coin(drawing: Drawing, value: int, unit: str, x: float, y: float, scale: float = 1) -> None:
    """A dollar is a bill."""
    radius, face = scale * _radius(value, unit), written_coin(value, unit)
    if unit == "c" and value % 100 == 0:
        drawing.rect(x - radius, y - 15 * scale, 2 * radius, 30 * scale, PAINTS["third"], 2)
    else:
        drawing.circle(x, y, radius, COPPER if value <= 2 else PAINTS["second"] if value >= 100 else SILVER)
        drawing.circle(x, y, radius - 3 * scale, Paint("none", WHITE))
    drawing.text(x, y, face.replace("c", "¢") if unit == "c" else face, 14 * scale**0.5, bold=True)


def _radius(value: int, unit: str) -> float:
    return CENT_SIZES.get(value, OTHER_SIZE) if unit == "c" else OTHER_SIZE
