"""Pictures whose answer is a few small counts, such as the tens and ones built, or the height of each bar.

Each count is a dial. The drawing holds every state of every dial, and says what a touch does, so that one
script, dials.js, runs them all.
"""

import re
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from itertools import product
from typing import Any, NamedTuple

from learnloop.content.drawing import Drawing, Paint
from learnloop.content.figure import Answerable

# Without I and O, which look like numbers.
LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"
# It cannot be seen, but can be touched.
CLEAR = Paint("transparent", "none")
CURSOR = Paint("none", "#b4500f")


class Dial(NamedTuple):
    name: str
    """For a screen reader."""
    words: Sequence[str]
    """What each of its values, from 0, adds to the answer."""
    heard: Sequence[str] = ()
    """What a screen reader says of each value, if not its words."""
    letters: str = ""
    """On a keyboard, these set it to 1, 2 and so on, as a touch does."""


class Board(Drawing):
    """A drawing with parts that come and go, and parts to touch."""

    @contextmanager
    def group(self, **attributes: object) -> Iterator[None]:
        written = "".join(f' {name.replace("_", "-")}="{value}"' for name, value in attributes.items())
        self._shapes.append(f"<g{written}>")
        yield
        self._shapes.append("</g>")

    def shown(self, dial: int, low: int, high: int = 999) -> AbstractContextManager[None]:
        """What is drawn inside is seen while the dial is in this range."""
        return self.group(data_dial=dial, data_low=low, data_high=high)

    def cursor(self, dial: int) -> AbstractContextManager[None]:
        """What is drawn inside is seen while the keys act on this dial."""
        return self.group(data_cursor=dial)

    @contextmanager
    def touch(self, dial: int, *, add: int = 0, to: int | None = None) -> Iterator[None]:
        """A touch on what is drawn inside adds to the dial or sets it. A second touch undoes a setting."""
        action = {"data_add": add} if to is None else {"data_to": to}
        with self.group(data_touch=dial, **action):
            yield


class Adjustable(Answerable):
    __slots__ = ()

    @abstractmethod
    def board(self) -> Board: ...

    @abstractmethod
    def dials(self) -> Sequence[Dial]: ...

    @abstractmethod
    def advice(self) -> str:
        """How to answer by touch."""

    def frame(self) -> tuple[str, str, str]:
        """What goes before, between and after the dials' words in an answer."""
        return "", ", ", ""

    def near_misses(self, right: str) -> Sequence[str]:
        """One dial is a step out."""
        (before, between, after), dials, values = self.frame(), self.dials(), self.setting(right)
        found = []
        for at, step in product(range(len(values)), (-1, 1)):
            if 0 <= values[at] + step < len(dials[at].words):
                turned = (dials[each].words[value + step * (each == at)] for each, value in enumerate(values))
                found.append(self.understood(before + between.join(filter(None, turned)) + after))
        return [each for each in dict.fromkeys(found) if each and each != right]

    def controls(self) -> dict[str, Any]:
        return {
            "drawing": self.board().element(self.kind, " ".join(self.spoken())),
            "dials": [each._asdict() for each in self.dials()],
            "frame": self.frame(),
            "advice": self.advice(),
        }


def places_named(typed: str, count: int) -> list[int] | None:
    """The places of the letters in "A, C and D" or "acd". None if one is unknown or comes twice."""
    letters = re.sub(r"(?<=\w )AND(?= \w)|[\s,.;()]", "", typed.upper())
    places = [LETTERS[:count].find(each) for each in letters]
    return places if -1 not in places and len(set(places)) == len(places) else None


def lettered(places: Sequence[int]) -> str:
    return " ".join(LETTERS[each] for each in places)
