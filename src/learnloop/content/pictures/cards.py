"""Cards to put in order, or to sort into groups. A card has words, or a drawing of what they name."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import permutations, product
from textwrap import wrap
from typing import Any, Literal

from learnloop.content.dials import LETTERS, Board, lettered, places_named
from learnloop.content.drawing import ACCENT, INK, PAINTS, PANEL, SOFT, WHITE, Drawing, Paint, text_width
from learnloop.content.figure import Answerable, Mistake, Picture, Settings
from learnloop.content.icons import draw_icon, has_icon
from learnloop.content.options import Options, Unfit, from_table
from learnloop.content.spoken import sentence
from learnloop.text import listed

WIDTH, GAP, HEIGHT = 300, 6, 54
MOST_IN_ORDER, MOST_SORTED, MOST_GROUPS, LONGEST = 6, 10, 3, 30
CARD = Paint(WHITE, PAINTS["first"].edge)
_DOTS = re.compile(r"(10|\d) dots?")
_STICK = re.compile(r"stick (1[0-2]|[1-9])")
_FRACTION = re.compile(r"(\d{1,3})/(\d{1,3})")
_SEVERAL = re.compile(r"(10|[1-9]) (\D+)")
_BETWEEN = re.compile(r" ?[;<>] ?|, ")
Box = tuple[float, float, float, float]

BACKWARDS = Mistake(
    "orders-backwards",
    "Puts things in order from the wrong end",
    "Starts with the greatest when asked to start with the least, or the other way round.",
    "Your order runs the other way. Listen again for which one comes first.",
    "Line up three spoons from the shortest, then from the longest, and say which way each time.",
)


class _Cards(Answerable):
    """The drawing has each card at its home, and the boxes that cards.js moves it to."""

    __slots__ = ()

    cards: tuple[str, ...]
    made: tuple[int, ...]

    def _is_drawn(self) -> bool:
        return any(map(_is_drawn, self.cards))

    def _homes(self) -> list[Box]:
        longest = max((text_width(each, 15) for each in self.cards if not _is_drawn(each)), default=0)
        fit = 2 if longest > 130 else 3 if longest > 80 else 4 if longest > 50 else 5
        if any(map(_STICK.fullmatch, self.cards)):
            fit = 5
        rows = -(-len(self.cards) // fit)
        across = -(-len(self.cards) // rows)
        width = min((WIDTH + GAP) / across, 150 if longest > 50 else 84)
        left = (WIDTH + GAP - across * width) / 2
        return [
            (left + at % across * width, at // across * (HEIGHT + GAP), width - GAP, HEIGHT)
            for at in range(len(self.cards))
        ]

    def _deal(self, drawing: Board, boxes: Sequence[Box]) -> None:
        for at, home in enumerate(self._homes()):
            with drawing.group(data_card=at):
                self._card(drawing, at, home)
            if self.made:
                fellows = [card for card, box in enumerate(self.made) if box == self.made[at]]
                with drawing.group(
                    transform=_moved(home, boxes[self.made[at]], fellows.index(at), len(fellows))
                ):
                    self._card(drawing, at, home)

    def _card(self, drawing: Board, at: int, box: Box) -> None:
        drawing.rect(*box, CARD, 7)
        drawing.text(box[0] + 8, box[1] + 9, LETTERS[at], 11, ACCENT)
        _face(drawing, self.cards[at], box)

    def _listed(self) -> list[str]:
        return [f"{letter}  {_in_ascii(card)}" for letter, card in zip(LETTERS, self.cards, strict=False)]

    def _heard(self) -> list[str]:
        return [
            f"Card {letter}: {_in_speech(card)}." for letter, card in zip(LETTERS, self.cards, strict=False)
        ]

    def _controls(self, boxes: Sequence[Box], names: Sequence[str], words: Sequence[str]) -> dict[str, Any]:
        cards = zip(LETTERS, words, self._heard(), self._homes(), strict=False)
        return {
            "cards": [dict(zip(("letter", "word", "heard", "home"), each, strict=True)) for each in cards],
            "boxes": [{"name": name, "box": box} for name, box in zip(names, boxes, strict=True)],
        }


@dataclass(frozen=True, slots=True)
class Ordering(_Cards):
    """Cards to put in a row of boxes. `ends` name the first box and the last."""

    cards: tuple[str, ...]
    ends: tuple[str, ...] = ()
    kind: Literal["ordering"] = "ordering"
    made: tuple[int, ...] = ()
    """In a worked example: the box that each card is in."""

    keys = ("order",)
    mistakes = (BACKWARDS,)
    answer_label = "Write a card's letter in each box."

    @classmethod
    def read(cls, table: Settings) -> "Ordering | None":
        """`order = { cards = ["21", "30", "12"], ends = ["least", "greatest"] }` with
        `answer = "12, 21, 30"`: the child puts 3 to 6 different cards in order. They must not be shown in
        the right order. `ends` names the first box and the last. It is typed as the cards' letters, or
        their words.

        A card has up to 30 characters. For a child who cannot read, these are drawn: an icon (circle, square,
        triangle, star, heart, apple, fish, tree, moon, boat, car or cat), which may be big or small and blue
        or yellow, as in `"big blue star"`; up to 10 things to count, as in `"7 dots"` or `"4 fish"`; a stick
        from 1 to 12 long, as in `"stick 5"`; and a stacked fraction.
        """

        def make(options: Options) -> Ordering:
            cards = options.texts("cards", 3, MOST_IN_ORDER, LONGEST)
            if len({each.lower() for each in cards}) < len(cards) or any(map(_BETWEEN.search, cards)):
                raise Unfit("needs 'cards' that all differ, with no ';', '<', '>' or ', ' in them")
            return cls(cards, options.texts("ends", 0, 2, 14))

        return from_table(table, "order", make)

    @property
    def options(self) -> tuple[str, ...]:
        count = len(self.cards)
        return tuple(map(self._spelled, permutations(range(count)))) if count <= 4 else ()

    @property
    def wanted(self) -> str:
        return f"Type all the letters from A to {LETTERS[len(self.cards) - 1]}, in the right order."

    def understood(self, typed: str) -> str | None:
        places = self._places(typed) or places_named(typed, len(self.cards))
        return self._spelled(places) if places and len(places) == len(self.cards) else None

    def answers_for(self, value: str) -> tuple[str, ...]:
        places = self._places(value)
        return (self._spelled(places),) if places else ()

    def objection(self, value: str) -> str | None:
        if not (places := self._places(value)):
            return "must list every card once, with ', ' between"
        return "is the order that the cards are shown in" if places == sorted(places) else None

    def mistaken(self, value: str) -> Mapping[str, str]:
        return {BACKWARDS.id: ", ".join(reversed(_BETWEEN.split(value)))}

    def setting(self, answer: str) -> Sequence[int]:
        places = self._places(answer) or places_named(answer, len(self.cards)) or []
        return [places.index(card) for card in range(len(places))]

    def answered(self, answer: str) -> Picture:
        return replace(self, made=tuple(self.setting(answer)))

    def near_misses(self, right: str) -> Sequence[str]:
        """Two neighbours are swapped."""
        boxes = self.setting(right)
        row = sorted(range(len(boxes)), key=boxes.__getitem__)
        return [
            self._spelled([*row[:at], row[at + 1], row[at], *row[at + 2 :]]) for at in range(len(row) - 1)
        ]

    def controls(self) -> dict[str, Any]:
        names = [f"place {at + 1}" for at in range(len(self.cards))]
        return self._controls(self._boxes(), names, LETTERS if self._is_drawn() else self.cards)

    def ascii(self) -> list[str]:
        return [*self._listed(), *[self.wanted] * (not self.made)]

    def draw(self) -> Drawing:
        drawing, boxes = Board(), self._boxes()
        for box in boxes:
            drawing.rect(*box, Paint(PANEL.fill, SOFT), 7, dashed=True)
        y = boxes[0][1] - 12
        for name, (x, _, width, _) in zip(self.ends, (boxes[0], boxes[-1]), strict=False):
            half = text_width(name, 13) / 2
            drawing.text(min(max(x + width / 2, half), WIDTH - half), y, name, 13, SOFT)
        drawing.path(f"M{WIDTH / 2 - 25} {y}h50m-7 -5l7 5l-7 5", SOFT, 1.6)
        self._deal(drawing, boxes)
        return drawing

    def spoken(self) -> list[str]:
        return ["Cards to put in order.", *self._heard()]

    def _boxes(self) -> list[Box]:
        *_, (_, top, wide, _) = self._homes()
        width = min(wide + GAP, (WIDTH + GAP) / len(self.cards))
        left = (WIDTH + GAP - width * len(self.cards)) / 2
        return [(left + at * width, top + HEIGHT + 32, width - GAP, HEIGHT) for at in range(len(self.cards))]

    def _places(self, text: str) -> list[int] | None:
        """Where each of these cards is shown, if they are all the cards."""
        cards = [each.lower() for each in self.cards]
        for named in (_BETWEEN.split(text.lower()), re.split("[ ,]+", text.lower())):
            if sorted(named) == sorted(cards):
                return list(map(cards.index, named))
        return None

    def _spelled(self, places: Sequence[int]) -> str:
        return lettered(places) if self._is_drawn() else ", ".join(self.cards[each] for each in places)


@dataclass(frozen=True, slots=True)
class Sorting(_Cards):
    """Cards to sort, each into one of the `groups`."""

    cards: tuple[str, ...]
    groups: tuple[str, ...]
    kind: Literal["sorting"] = "sorting"
    made: tuple[int, ...] = ()
    """In a worked example: the group that each card is in."""

    keys = ("sort",)
    answer_label = "Write each card's letter in its box."

    @classmethod
    def read(cls, table: Settings) -> "Sorting | None":
        """`sort = { cards = ["3", "8", "5"], groups = ["odd", "even"] }` with `answer = "odd, even, odd"`:
        the child sorts 2 to 10 cards into 2 or 3 groups. Cards and groups are drawn as in `order`. It is
        typed as each group's letters: `AC; B`.
        """

        def make(options: Options) -> Sorting:
            groups = options.texts("groups", 2, MOST_GROUPS, LONGEST)
            if len({each.lower() for each in groups}) < len(groups) or re.search("[;:]|, ", "".join(groups)):
                raise Unfit("needs 'groups' that all differ, with no ';', ':' or ', ' in them")
            return cls(options.texts("cards", 2, MOST_SORTED, LONGEST), groups)

        return from_table(table, "sort", make)

    @property
    def wanted(self) -> str:
        return "Type each group's letters, with ; between groups. Use every letter."

    def understood(self, typed: str) -> str | None:
        return self._spelled(self.setting(typed))

    def setting(self, answer: str) -> Sequence[int]:
        """The group of each card. Empty unless each is in one."""
        parts = next((answer.split(mark) for mark in ";,/" if mark in answer), answer.split())
        if ";" in answer and ":" in answer:
            named = {name.strip().lower(): rest for name, _, rest in (each.partition(":") for each in parts)}
            parts = [named.get(group.lower(), "") for group in self.groups]
        found = [places_named(re.sub(r"(?i)none|-", "", each), len(self.cards)) or [] for each in parts]
        placed = sorted((card, group) for group, cards in enumerate(found) for card in cards)
        is_whole = len(found) == len(self.groups) and [card for card, _ in placed] == [
            *range(len(self.cards))
        ]
        return [group for _, group in placed] if is_whole else []

    def answers_for(self, value: str) -> tuple[str, ...]:
        """A value names the group of each card in turn."""
        named = re.split("; ?|, ", value)
        if len(named) != len(self.cards) or not set(named) <= set(self.groups):
            return ()
        return (self._spelled(list(map(self.groups.index, named))) or "",)

    def objection(self, value: str) -> str | None:
        return None if self.answers_for(value) else "must name a group for each card, with ', ' between"

    def answered(self, answer: str) -> Picture:
        return replace(self, made=tuple(self.setting(answer)))

    def near_misses(self, right: str) -> Sequence[str]:
        """One card is astray."""
        groups = self.setting(right)
        moves = product(range(len(groups)), range(len(self.groups)))
        return [
            self._spelled([*groups[:at], to, *groups[at + 1 :]]) or "" for at, to in moves if to != groups[at]
        ]

    def controls(self) -> dict[str, Any]:
        return self._controls(self._boxes(), self.groups, LETTERS)

    def ascii(self) -> list[str]:
        return [*self._listed(), f"Groups: {'; '.join(self.groups)}", *[self.wanted] * (not self.made)]

    def draw(self) -> Drawing:
        drawing = Board()
        for name, (x, y, width, height) in zip(self.groups, self._boxes(), strict=True):
            drawing.rect(x, y - 42, width, height + 42, Paint(PANEL.fill, SOFT), 9)
            if has_icon(name):
                draw_icon(drawing, name, x + width / 2, y - 26, 11, is_kind=True)
                drawing.text(x + width / 2, y - 7, name, 12, SOFT)
            else:
                _words(drawing, name, (x, y - 42, width, 42), 15)
        self._deal(drawing, self._boxes())
        return drawing

    def spoken(self) -> list[str]:
        return [f"Cards to sort into groups: {listed(self.groups)}.", *self._heard()]

    def _boxes(self) -> list[Box]:
        top, width = self._homes()[-1][1] + HEIGHT + 54, (WIDTH + GAP) / len(self.groups)
        return [(at * width, top, width - GAP, 92) for at in range(len(self.groups))]

    def _spelled(self, groups: Sequence[int]) -> str | None:
        held = [
            lettered([card for card, each in enumerate(groups) if each == at])
            for at in range(len(self.groups))
        ]
        named = (f"{name}: {letters or 'none'}" for name, letters in zip(self.groups, held, strict=True))
        return "; ".join(named) if groups else None


def _moved(card: Box, box: Box, place: int, count: int) -> str:
    """The transform that puts a card in its place among so many in a box, as large as they can be."""
    (x, y, wide, high), (left, top, width, height) = card, box
    scale, across = max(
        (min(1, width / across / wide, height / -(-count // across) / high), across)
        for across in range(1, count + 1)
    )
    row, column = divmod(place, across)
    left += (width - across * wide * scale) / 2 + column * wide * scale
    top += row * high * scale
    return f"translate({left - x * scale:.1f} {top - y * scale:.1f}) scale({scale:.3f})"


def _several(card: str) -> tuple[int, str] | None:
    found = _SEVERAL.fullmatch(card)
    return (int(found[1]), found[2]) if found and has_icon(found[2]) else None


def _is_drawn(card: str) -> bool:
    return has_icon(card) or bool(_DOTS.fullmatch(card) or _STICK.fullmatch(card) or _several(card))


def _face(drawing: Board, card: str, box: Box) -> None:
    left, top, width, height = box
    x, y = left + width / 2, top + height / 2
    if has_icon(card):
        draw_icon(drawing, card, x, y + 2, 16)
    elif stick := _STICK.fullmatch(card):
        drawing.rect(x - 4, top + height - 3 - 4 * int(stick[1]), 8, 4 * int(stick[1]), PAINTS["first"], 1)
    elif _is_drawn(card):
        count, thing = _several(card) or (int(card.split()[0]), "circle")
        across = 3 if count <= 6 else 5
        step = min(18, (width - 6) / across)
        for at in range(count):
            row, column = divmod(at, across)
            draw_icon(drawing, thing, x + (column - (across - 1) / 2) * step, y - 3 + row * 18, 0.43 * step)
    elif fraction := _FRACTION.fullmatch(card):
        drawing.text(x, y - 11, fraction[1], 18, bold=True)
        drawing.line(x - 11, y, x + 11, y, INK, 1.6)
        drawing.text(x, y + 12, fraction[2], 18, bold=True)
    else:
        _words(drawing, card, (left, top + 8, width, height - 10), 21)


def _words(drawing: Board, text: str, box: Box, largest: float) -> None:
    """On one line or two, as large as fits."""
    left, top, width, height = box
    lines = [text]
    if text_width(text, 14) > width - 6:
        splits = (wrap(text, most, break_long_words=False) for most in range(len(text) // 2, len(text) + 1))
        lines = next(each for each in splits if len(each) <= 2)
    size = min(largest, height / 1.2 / len(lines), (width - 6) / max(text_width(each, 1) for each in lines))
    for at, line in enumerate(lines):
        y = top + height / 2 + 1.1 * size * (at - (len(lines) - 1) / 2)
        drawing.text(left + width / 2, y, line, size, bold=True)


def _in_ascii(card: str) -> str:
    if stick := _STICK.fullmatch(card):
        return "==" * int(stick[1])
    if dots := _DOTS.fullmatch(card):
        return " ".join("o" * int(dots[1]))
    return f"{' '.join('o' * several[0])}  ({several[1]})" if (several := _several(card)) else card


def _in_speech(card: str) -> str:
    """Things to count are named one by one."""
    if stick := _STICK.fullmatch(card):
        return f"a stick, {stick[1]} long"
    if _DOTS.fullmatch(card) or _several(card):
        count, thing = card.split(" ", 1)
        return ", ".join([thing.removesuffix("s")] * int(count)) or "nothing"
    return sentence(card)
