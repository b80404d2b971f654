"""Building a number with counters or place-value blocks, or an amount with coins."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from learnloop.content.dials import CLEAR, CURSOR, Adjustable, Board, Dial
from learnloop.content.drawing import LINE, PAINTS, PANEL, SOFT, WHITE, Drawing, Paint
from learnloop.content.figure import Mistake, Picture, Settings
from learnloop.content.looks import alike
from learnloop.content.options import Options, Unfit, from_table
from learnloop.content.pictures.coins import Coins, draw_coin, written_coin
from learnloop.content.pictures.counters import Counters, Pile
from learnloop.content.pictures.place_value import PlaceRow, PlaceValue
from learnloop.text import count_of, listed

KEY = "build"
WIDTH, CELL, MAT, SUPPLY = 300, 44, 140, 54
PLACES = {1000: "thousand", 100: "hundred", 10: "ten", 1: "one"}
MOST_KINDS = 5
BUTTON = Paint(WHITE, PAINTS["first"].edge)
_MARKS = {"@": 1000, "#": 100, "|": 10, "l": 10, "o": 1}
_PLACE = re.compile(r"(\d{1,2}) ?(thousands?|th|hundreds?|h|tens?|t|ones?|o)\b")
_COIN = re.compile(r"[$£€](\d)|(\d{1,3})(?:ct|[c¢p])?")

SWAPS_PLACES = Mistake(
    "build-swaps-places",
    "Swaps the tens and the ones when building a number",
    "Builds 34 with 4 tens and 3 ones.",
    "The digit on the right counts the ones. The digit before it counts the tens.",
    "Bundle straws in tens. Say a number, and ask for the bundles first.",
)


@dataclass(frozen=True, slots=True)
class Building(Adjustable):
    """A mat to build on, with up to `most` pieces of each of the `worths`. `given` counters lie there.

    Any pieces with the right total are right, unless it is `exact`.
    """

    pieces: Literal["counters", "blocks", "coins"]
    worths: tuple[int, ...]
    most: int
    unit: str = "c"
    given: int = 0
    exact: bool = False
    kind: Literal["building"] = "building"

    keys = (KEY,)
    mistakes = (SWAPS_PLACES,)
    answer_label = "Draw them in the picture."

    @classmethod
    def read(cls, table: Settings) -> "Building | None":
        """The child builds an amount. Any blocks or coins with the right total are right. With `exact = true`
        the counts must be those of the answer, and a total stands for the fewest pieces. The answer cannot
        be 0, or the worth of one of the coins.

        - `build = { with = "counters", room = 10, given = 3 }` with `answer = "7"`, typed as `ooooooo`.
          `room` is the cells in the frames, 5 to 30 in fives (10). `given` blue counters lie there already,
          and the answer is then how many are added.
        - `build = { with = "blocks", places = 2, most = 9 }` with `answer = "34"`, or each place's count,
          `"2, 14"`. It is typed as `3 tens 4 ones`, `3t 4o` or `|||oooo`. There can be 2 to 4 `places` (2),
          and up to 19 as the `most` of each block (9).
        - `build = { with = "coins", coins = [25, 10, 5, 1], unit = "c" }` with `answer = "36"`, typed as
          `10 + 25 + 1`. There can be 5 worths, and up to 10 as the `most` of each (9). `unit` is `"c"`, `"p"`
          or `"ct"`.
        """
        return from_table(table, KEY, cls._made)

    @classmethod
    def _made(cls, options: Options) -> "Building":
        pieces = options.one_of("with", ("counters", "blocks", "coins"))
        if pieces == "counters":
            room = options.whole("room", 10, 5, 30)
            if room % 5:
                raise Unfit("needs a 'room' that is a multiple of 5")
            given = options.whole("given", 0, 0, room - 1)
            return cls("counters", (1,), room - given, given=given)
        if pieces == "blocks":
            worths = tuple(PLACES)[-options.whole("places", 2, 2, len(PLACES)) :]
            return cls("blocks", worths, options.whole("most", 9, 1, 19), exact=options.flag("exact"))
        coins = tuple(sorted(set(options.wholes("coins", 1, MOST_KINDS, 1, 500)), reverse=True))
        most, unit = options.whole("most", 9, 1, 10), options.text("unit", "c", 2)
        return cls("coins", coins, most, unit, exact=options.flag("exact"))

    @property
    def options(self) -> tuple[str, ...]:
        counts = range(1, self.most + 1) if len(self.worths) == 1 else ()
        return tuple(self._spelled([count]) for count in counts)

    @property
    def wanted(self) -> str:
        if self.pieces == "counters":
            return f"Type an o for each counter{' that you add' * bool(self.given)}."
        if self.pieces == "blocks":
            example = " ".join(f"_ {PLACES[worth]}s" for worth in self.worths)
            return f"Type how many of each, up to {self.most}: {example}"
        return f"Type each coin, with + between. Up to {self.most} of a kind."

    def understood(self, typed: str) -> str | None:
        counts = self.setting(typed)
        if not any(counts) or max(counts) > self.most:
            return None
        return self._spelled(counts if self.exact else self._fewest(self._total(counts)))

    def setting(self, answer: str) -> Sequence[int]:
        text = re.sub(r"\band\b|[,+]|\.$", " ", answer.lower())
        if self.pieces == "counters":
            said = re.fullmatch(r"a group of (\d{1,2}) *", text)
            return [int(said[1]) if said else 0 if text.strip("ox* ") else len(text.replace(" ", ""))]
        if self.pieces == "coins":
            coins = [_COIN.fullmatch(each) for each in text.split()]
            worths = [int(each[2] or f"{each[1]}00") if each else 0 for each in coins]
        elif _PLACE.sub("", text).strip():
            worths = [_MARKS.get(each, 0) for each in text.replace(" ", "")]
        else:
            worths = [
                next(worth for worth in sorted(PLACES) if PLACES[worth].startswith(name.removesuffix("s")))
                for count, name in _PLACE.findall(text)
                for _ in range(int(count))
            ]
        return [worths.count(each) * (set(worths) <= set(self.worths)) for each in self.worths]

    def answers_for(self, value: str) -> tuple[str, ...]:
        """A value is a total, or the count of each kind of piece: "2, 14"."""
        if not re.fullmatch(r"\d{1,5}(, \d{1,2})*", value, re.ASCII):
            return ()
        numbers = [int(each) for each in value.split(", ")]
        counts = self._fewest(numbers[0]) if len(numbers) == 1 else numbers
        found = len(counts) == len(self.worths) and self.understood(self._spelled(counts))
        return (found,) if found else ()

    def objection(self, value: str) -> str | None:
        if not self.answers_for(value):
            return "is not a whole number above 0 that these pieces can make"
        if self.pieces == "coins" and value in map(str, self.worths):
            return "is written on a coin, which gives it away"
        return None

    def mistaken(self, value: str) -> Mapping[str, str]:
        swaps = self.pieces == "blocks" and value.isdecimal() and len(value) == 2
        return {SWAPS_PLACES.id: value[::-1]} if swaps else {}

    def answered(self, answer: str) -> Picture:
        counts = self.setting(answer)
        if self.pieces == "counters":
            added = alike("second" if self.given else "first", counts[0])
            return Counters((Pile(alike("first", self.given) + added),))
        if self.pieces == "blocks":
            return PlaceValue(tuple(map(self._name, self.worths[::-1])), (PlaceRow("", tuple(counts[::-1])),))
        coins = (worth for worth, count in zip(self.worths, counts, strict=True) for _ in range(count))
        return Coins(tuple(coins), self.unit)

    def dials(self) -> Sequence[Dial]:
        counts = range(self.most + 1)
        if self.pieces == "counters":
            return [Dial("Counters", [self._spelled([count]) for count in counts], list(map(str, counts)))]
        return [
            Dial(
                self._name(worth),
                [self._spelled([count * (each == worth) for each in self.worths]) for count in counts],
                list(map(str, counts)),
            )
            for worth in self.worths
        ]

    def frame(self) -> tuple[str, str, str]:
        return "", " + " if self.pieces == "coins" else ", ", ""

    def advice(self) -> str:
        if self.pieces == "counters":
            return "Tap a box to add a counter. Tap a counter to take it off."
        return f"Tap {self.pieces} at the bottom to add them. Tap one above to take it off."

    def ascii(self) -> list[str]:
        if self.pieces == "counters":
            marks = "@" * self.given + "." * self.most
            shown = " ".join(f"[{marks[at : at + 5]}]" for at in range(0, len(marks), 5))
        else:
            shown = "  ".join(f"({self._name(worth)})" for worth in self.worths)
        return [shown, self.wanted]

    def draw(self) -> Drawing:
        return self._drawn(live=False)

    def board(self) -> Board:
        return self._drawn(live=True)

    def spoken(self) -> list[str]:
        if self.pieces == "counters":
            there = f" It has {count_of(self.given, 'counter')} already." * bool(self.given)
            return [f"A frame for counters, in rows of five.{there}"]
        return [f"A mat to build on, with {self.pieces}: {listed(list(map(self._name, self.worths)))}."]

    def _drawn(self, live: bool) -> Board:
        board = Board()
        if self.pieces == "counters":
            self._frames(board, live)
            return board
        width = min(WIDTH / len(self.worths), 130)
        for dial, worth in enumerate(self.worths):
            left, middle = dial * width, (dial + 0.5) * width - 2
            with board.touch(dial, add=1):
                board.rect(left, 0, width - 4, MAT, PANEL, 7)
                board.rect(left, MAT + 5, width - 4, SUPPLY, BUTTON if live else CLEAR, 10)
                if self.pieces == "coins":
                    self._piece(board, worth, middle, MAT + 5 + SUPPLY / 2, 46)
                else:
                    self._piece(board, worth, middle, MAT + 25, 32)
                    board.text(middle, MAT + 49, self._name(worth), 12, SOFT)
            if live:
                self._pile(board, dial, left + 2, width - 8)
                with board.cursor(dial):
                    board.rect(left, 0, width - 4, MAT, CURSOR, 7)
        return board

    def _frames(self, board: Board, live: bool) -> None:
        for at in range(self.given + self.most):
            x, y = at % 5 * CELL, at // 5 * CELL + at // 10 * 8
            with board.touch(0, add=1):
                board.rect(x, y, CELL, CELL, Paint(PANEL.fill, SOFT if not live else LINE))
            if at < self.given:
                board.counter(x + CELL / 2, y + CELL / 2, 16, "first")
            elif live:
                with board.shown(0, at - self.given + 1), board.touch(0, add=-1):
                    board.counter(x + CELL / 2, y + CELL / 2, 16, "second" if self.given else "first")

    def _pile(self, board: Board, dial: int, left: float, width: float) -> None:
        """Rods and cubes lie in fives, so that they can be counted at a glance."""
        worth = self.worths[dial]
        across = 5 if self.pieces == "blocks" and worth < 100 else 2 if width < 80 and self.most < 11 else 3
        wide, high = width / across, (MAT - 6) / -(-self.most // across)
        is_rod = self.pieces == "blocks" and worth == 10
        high = high if is_rod else min(high, max(wide, 24))
        for at in range(self.most):
            x, y = left + at % across * wide, 3 + at // across * high
            with board.shown(dial, at + 1), board.touch(dial, add=-1):
                board.rect(x, y, wide, high, CLEAR)
                self._piece(
                    board, worth, x + wide / 2, y + high / 2, min(high, 41 if is_rod else wide, 41) - 3
                )

    def _piece(self, board: Board, worth: int, x: float, y: float, size: float) -> None:
        if self.pieces == "coins":
            draw_coin(board, worth, self.unit, x, y, size / 48)
            return
        paint, side = PAINTS["first"], size * 0.78 if worth == 1000 else size
        width, height = (10, 10) if worth == 1 else (8, size) if worth == 10 else (side, side)
        left, top = x - width / 2, y - height / 2
        if worth == 1000:
            deep = size - side
            left, top = left - deep / 2, top + deep / 2
            outline = [(0, 0), (deep, -deep), (size, -deep), (size, side - deep), (side, side)]
            board.polygon([(left + across, top + down) for across, down in outline], paint)
        board.rect(left, top, width, height, paint, 1)
        cuts = [f"M{left:.1f} {top + height * at / 10:.1f}h{width:.1f}" for at in range(1, 10) if worth > 1]
        cuts += [f"M{left + width * at / 10:.1f} {top:.1f}v{height:.1f}" for at in range(1, 10) if worth > 10]
        if cuts:
            board.path("".join(cuts), paint.edge, 0.4)

    def _name(self, worth: int) -> str:
        return written_coin(worth, self.unit) if self.pieces == "coins" else f"{PLACES[worth]}s"

    def _total(self, counts: Sequence[int]) -> int:
        return sum(count * worth for count, worth in zip(counts, self.worths, strict=True))

    def _fewest(self, total: int) -> Sequence[int]:
        return _fewest(total, self.worths, self.most) or ()

    def _spelled(self, counts: Sequence[int]) -> str:
        """Counters are "a group of 7", since a child could copy "7" or "7 counters" from the question."""
        held = [(count, worth) for count, worth in zip(counts, self.worths, strict=True) if count]
        if self.pieces == "coins":
            return " + ".join(self._name(worth) for count, worth in held for _ in range(count))
        if self.pieces == "blocks":
            return ", ".join(count_of(count, PLACES[worth]) for count, worth in held)
        return f"a group of {counts[0]}" if held else ""


@lru_cache(maxsize=4096)
def _fewest(total: int, worths: tuple[int, ...], most: int) -> tuple[int, ...] | None:
    """The counts that make the total with the fewest pieces."""
    if not worths or total > most * sum(worths):
        return None if total else ()
    ways = (
        (count, *rest)
        for count in range(min(most, total // worths[0]), -1, -1)
        if (rest := _fewest(total - count * worths[0], worths[1:], most)) is not None
    )
    return min(ways, key=sum, default=None)
