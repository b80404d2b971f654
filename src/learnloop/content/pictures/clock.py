"""A clock with hands: to read, and to set."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import cos, sin, tau
from textwrap import wrap
from typing import Literal

from learnloop.content.dials import Adjustable, Board, Dial
from learnloop.content.drawing import (
    ACCENT,
    INK,
    PAINTS,
    SOFT,
    WHITE,
    Drawing,
    Paint,
)
from learnloop.content.figure import WIDEST, Picture, Settings
from learnloop.content.options import Options, Unfit, from_table
from learnloop.text import count_of, quoted

RADIUS = 58
CLOCK_RADIUS_ROWS = 6
# A terminal's cell is about twice as tall as it is wide.
COLUMNS_PER_ROW = 2
# The short hand, and the long one. clock.js tells a touch on one from a touch on the other by these.
HAND_LENGTHS = (32, 50)
_TIME = re.compile(r"([01]?\d|2[0-3]):([0-5]\d)", re.ASCII)
_HANDS = re.compile(r"(1[0-2]|[1-9]) +(1[0-2]|[1-9])(?: ?\+ ?([1-4]))?")


@dataclass(frozen=True, slots=True)
class Clock(Picture):
    """A clock face with hands. With `fives`, the minutes are written round it."""

    hour: int
    minute: int
    kind: Literal["clock"] = "clock"
    fives: bool = False

    keys = ("clock", "clock_fives")
    has_opening = True

    @classmethod
    def read(cls, table: Settings) -> "Clock | None":
        """`clock = "3:30"` is a clock face with hands. `clock_fives = true` writes the minutes round it."""
        text = table.text("clock")
        found = _TIME.fullmatch(text)
        if text and not found:
            table.fault(f"'clock' must be a time such as \"3:05\", not {quoted(text)}", "clock")
        fives = table.value("clock_fives", bool, False, "true or false")
        return cls(int(found[1]), int(found[2]), fives=fives) if found else None

    @property
    def opening(self) -> str:
        return hands_in_words(self.hour, self.minute)

    def ascii(self) -> list[str]:
        """The short hand is drawn with # and the long one with *."""
        return _dial_in_ascii([(self.minute / 60, 5, "*"), ((self.hour + self.minute / 60) / 12, 3, "#")])

    def draw(self) -> Drawing:
        drawing = _face(self.fives)
        _hand(drawing, (self.hour + self.minute / 60) / 12, is_long=False)
        _hand(drawing, self.minute / 60, is_long=True)
        drawing.circle(0, 0, 4, Paint(INK, INK))
        return drawing

    def spoken(self) -> list[str]:
        return [f"A clock. {self.opening}"]


@dataclass(frozen=True, slots=True)
class ClockSetting(Adjustable):
    """A clock whose hands the child sets. The long one moves `step` minutes at a time.

    The answer says where the hands are, since the time could be copied from the question.
    """

    step: int = 5
    kind: Literal["clock-setting"] = "clock-setting"

    keys = ("set_clock",)
    answer_label = "Draw both hands. Short hand on or past, long hand on:"

    @classmethod
    def read(cls, table: Settings) -> "ClockSetting | None":
        """`set_clock = {}` with `answer = "3:30"`: the child sets the hands. The long one moves five minutes
        at a time, or one with `step = 1`. It is typed as the number that each hand is on or past: `3 6`,
        or `3 6+2` for 3:32.
        """

        def make(options: Options) -> ClockSetting:
            if (step := options.whole("step", 5, 1, 5)) not in (1, 5):
                raise Unfit("needs 1 or 5 as 'step'")
            return cls(step)

        return from_table(table, "set_clock", make)

    @property
    def wanted(self) -> str:
        marks = " For 2 small marks past 7, type 7+2." * (self.step == 1)
        return f"Type two numbers: the short hand's (on it or past it), then the long hand's.{marks}"

    def understood(self, typed: str) -> str | None:
        setting = self.setting(typed)
        return self._spelled(setting[0], setting[1] * self.step) if setting else None

    def setting(self, answer: str) -> Sequence[int]:
        text = re.sub(r"(\d) small marks? past (\d\d?)", r"\2+\1", answer.lower())
        found = _HANDS.fullmatch(re.sub(r"\b(short|long|hand|on|past|and)\b|[,.]", " ", text).strip())
        minute = int(found[2]) % 12 * 5 + int(found[3] or 0) if found else 0
        return (int(found[1]) % 12, minute // self.step) if found and minute % self.step == 0 else ()

    def answers_for(self, value: str) -> tuple[str, ...]:
        found = _TIME.fullmatch(value)
        is_shown = found and int(found[2]) % self.step == 0
        return (self._spelled(int(found[1]), int(found[2])),) if found and is_shown else ()

    def objection(self, value: str) -> str | None:
        return (
            None
            if self.answers_for(value)
            else 'is not a time such as "3:05" that the clock\'s step can show'
        )

    def answered(self, answer: str) -> Picture:
        hour, steps = self.setting(answer)
        return Clock(hour or 12, steps * self.step)

    def dials(self) -> Sequence[Dial]:
        hours = [str(hour or 12) for hour in range(12)]
        minutes = [_long_hand(minute) for minute in range(0, 60, self.step)]
        return [Dial("Short hand", hours), Dial("Long hand", minutes)]

    def advice(self) -> str:
        return "Drag each hand into place. Start with the short one."

    def ascii(self) -> list[str]:
        return [*_dial_in_ascii(()), *wrap(self.wanted, WIDEST)]

    def draw(self) -> Drawing:
        drawing = _face(fives=False)
        drawing.circle(0, 0, 3, Paint(INK, INK))
        return drawing

    def board(self) -> Board:
        """Both hands point up, and clock.js turns them."""
        board = _face(fives=False)
        for dial in (1, 0):
            with board.group(data_hand=dial):
                _hand(board, 0, is_long=bool(dial))
                knob = (0, -HAND_LENGTHS[dial] + 3)
                board.circle(*knob, 4.5, Paint(WHITE, ACCENT if dial else INK))
                with board.cursor(dial):
                    board.circle(*knob, 8, Paint("#ffd98f99", ACCENT))
        board.circle(0, 0, 4, Paint(INK, INK))
        return board

    def spoken(self) -> list[str]:
        return ["A clock, with a short hand and a long hand to set."]

    @staticmethod
    def _spelled(hour: int, minute: int) -> str:
        return f"short hand {'past' if minute else 'on'} {hour % 12 or 12}, long hand {_long_hand(minute)}"


def _at(turn: float, reach: float) -> tuple[float, float]:
    return reach * sin(turn * tau), -reach * cos(turn * tau)


def _face(fives: bool) -> Board:
    """The numbers stand outside the dial, where no hand can hide them."""
    board = Board()
    board.circle(0, 0, RADIUS + 22, Paint("#dcecfa", PAINTS["first"].edge))
    board.circle(0, 0, RADIUS, Paint(WHITE, PAINTS["first"].edge))
    for minute in range(60):
        long, turn = minute % 5 == 0, minute / 60
        board.line(*_at(turn, RADIUS - 1), *_at(turn, RADIUS - 4 - 3 * long), SOFT, 1 + long / 2)
    for hour in range(1, 13):
        board.text(*_at(hour / 12, RADIUS + 11), str(hour), 15, bold=True)
        board.text(*_at(hour / 12, RADIUS + 34), f"{5 * hour % 60:02}" * fives, 13, ACCENT)
    return board


def _hand(drawing: Drawing, turn: float, is_long: bool) -> None:
    drawing.line(0, 0, *_at(turn, HAND_LENGTHS[is_long]), *((ACCENT, 3) if is_long else (INK, 5.5)))


def _dial_in_ascii(hands: Sequence[tuple[float, int, str]]) -> list[str]:
    """Each hand is its share of a turn, its length and its mark."""
    middle = CLOCK_RADIUS_ROWS * COLUMNS_PER_ROW + 1
    rows = [[" "] * (2 * middle + 1) for _ in range(2 * CLOCK_RADIUS_ROWS + 1)]
    marks = [(turn, 0.9 * step, mark) for turn, length, mark in hands for step in range(1, length + 1)]
    marks += [(number / 12, CLOCK_RADIUS_ROWS, str(number)) for number in range(1, 13)]
    for turn, reach, mark in (*marks, (0, 0, "o")):
        row = CLOCK_RADIUS_ROWS - round(reach * cos(turn * tau))
        column = middle + round(reach * COLUMNS_PER_ROW * sin(turn * tau)) - len(mark) + 1
        rows[row][column : column + len(mark)] = mark
    return ["".join(row) for row in rows]


def _long_hand(minute: int) -> str:
    number, marks = minute // 5 or 12, minute % 5
    return f"{count_of(marks, 'small mark')} past {number}" if marks else f"on {number}"


def hands_in_words(hour: int, minute: int) -> str:
    this, following = (hour - 1) % 12 + 1, hour % 12 + 1
    short = f"between {this} and {following}" if minute else f"on {this}"
    return f"The short hand is {short}. The long hand is {_long_hand(minute)}."
