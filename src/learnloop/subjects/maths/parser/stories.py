"""Reading a word problem in one of our own wordings, and placing one that somebody else wrote."""

import re
from functools import cache
from zlib import crc32

from learnloop.errors import UnreadableProblem
from learnloop.subjects.maths.numbers import NUMBER, WHOLE, Number, read_number
from learnloop.subjects.maths.parser.expressions import read_tree
from learnloop.subjects.maths.questions import (
    Operation,
    Question,
    evaluate,
    kind_of,
    leaves,
    signs,
    value_text,
)
from learnloop.subjects.maths.situations import SITUATIONS, VERBS

_NAMES = ("Mia", "Leo", "Ava", "Omar", "Zoe", "Ben", "Priya", "Kai", "Rosa", "Eli", "Nina")
_THINGS = ("apples", "stickers", "shells", "marbles", "cards", "beads", "pencils")
# For finding its skill: one of our own situations with the same signs.
_LIKE = {
    "+": "add-to",
    "-": "take-from",
    "*": "groups",
    "/": "share",
    "++": "three-parts",
    "--": "take-twice",
}
_LIKE_WITH_FRACTIONS = {"+": "walk", "-": "ribbon", "*": "laps", "/": "pieces"}

_SLOT = re.compile(r"\{(.)\}")
# The longest fixed run of words in each wording, so that only likely patterns are compiled.
_TELLTALES = {
    wording: (name, max(_SLOT.split(wording.lower()), key=len))
    for name, each in SITUATIONS.items()
    for wording in (*each.wordings, *each.measured, *each.retired)
}
# A young child's story has counters beside it, which could not stand for metres.
_MOST_COUNTED = 20
_OUTLINE = re.compile(rf"story ([a-z-]+): ((?:{NUMBER})(?:, (?:{NUMBER}))*)")


def read_story(text: str) -> Question | None:
    """One of the word problems above, in full or as an outline: `story add-to: 5, 3`."""
    if outline := _OUTLINE.fullmatch(text):
        numbers = tuple(map(read_number, outline[2].split(", ")))
        wordings = SITUATIONS[outline[1]].wordings if outline[1] in SITUATIONS else ()
        if not wordings or sum(slot.isdigit() for slot in _SLOT.findall(wordings[0])) != len(numbers):
            return None
        if max(number.value for number in numbers) > _MOST_COUNTED:
            wordings += SITUATIONS[outline[1]].measured
        # The words and the cast are picked by the numbers, so that an outline always gives the same story.
        pick = sum(number.over * weight for number, weight in zip(numbers, (1, 3, 5), strict=False))
        cast = {"A": _NAMES[pick % len(_NAMES)], "B": _NAMES[(pick + 4) % len(_NAMES)]}
        # Only the first wording of each is written to read well with a 1 in it.
        which = 0 if any(number.value == 1 for number in numbers) else crc32(text.encode()) % len(wordings)
        return _story(outline[1], wordings[which], numbers, cast | {"T": _THINGS[pick % len(_THINGS)]})
    for wording, (name, telltale) in _TELLTALES.items():
        if telltale in text and (found := _pattern(wording).fullmatch(text)):
            parts = {key[1:]: part for key, part in found.groupdict().items()}
            numbers = tuple(read_number(parts.pop(key)) for key in "012" if key in parts)
            return _story(name, wording, numbers, {k: v if k == "T" else v.title() for k, v in parts.items()})
    return None


def others_story(tree: Operation, *, misleading: bool) -> Question:
    """A story with this calculation behind it, still without its words."""
    verb = VERBS.get(signs(tree))
    return _outlined(verb + "-misled" * misleading if verb else "two-steps", tree)._replace(
        like=story_like(tree)
    )


def story_like(tree: Operation) -> Question:
    """The outline of the nearest of our own stories."""
    used = signs(tree)
    if kind_of(leaves(tree)) != WHOLE:
        return _outlined(_LIKE_WITH_FRACTIONS[tree.sign], tree)
    return _outlined(_LIKE.get(used, "add-then-take" if set(used) <= set("+-") else "groups-then-take"), tree)


def _outlined(name: str, tree: Operation) -> Question:
    numbers = leaves(tree)
    outline = _outline(name, numbers)
    return Question(
        "story",
        numbers,
        outline,
        outline,
        value_text(evaluate(tree), numbers),
        outline,
        tree=tree,
        situation=name,
    )


@cache
def _pattern(wording: str) -> re.Pattern[str]:
    pieces = _SLOT.split(wording)
    for index in range(1, len(pieces), 2):
        key = pieces[index]
        group = f"(?P<_{key}>{NUMBER if key.isdigit() else '[a-z]{1,20}'})"
        pieces[index] = f"(?P=_{key})" if group in pieces else group
    pieces[::2] = [re.escape(piece.lower()) for piece in pieces[::2]]
    return re.compile("".join(pieces))


def _story(name: str, wording: str, numbers: tuple[Number, ...], cast: dict[str, str]) -> Question:
    situation = SITUATIONS[name]
    tree = read_tree(situation.sum.format(*(f"({number})" for number in numbers)))
    value = evaluate(tree)
    if name == "boxes-needed":
        value += -value % 1
    countable = value.denominator == 1 and kind_of(numbers) == WHOLE
    if value < 0 or ("{T}" in wording and not countable) or (name == "pieces" and value % 1):
        raise UnreadableProblem("The numbers in this word problem do not fit its story.")
    text = wording.format(*numbers, **cast)
    spare = tuple(number for at, number in enumerate(numbers) if f"{{{at}}}" not in situation.sum)
    answer, outline = value_text(value, numbers), _outline(name, numbers)
    return Question("story", numbers, text, text, answer, outline, tree=tree, spare=spare, situation=name)


def _outline(name: str, numbers: tuple[Number, ...]) -> str:
    return f"story {name}: {', '.join(map(str, numbers))}"
