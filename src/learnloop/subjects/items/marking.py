"""When two answers are the same: each way of marking forgives what it does not test."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from learnloop.subjects.items.amounts import HOUR, UNITS, Amount, read_money, read_number, read_time
from learnloop.subjects.typing_slips import is_no_attempt, typo_chance

_PLAIN_MARKS = str.maketrans("‘’`“”−–—⁄", "'''\"\"---/")
_POWER = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_SMALL_FRACTION = re.compile("[¼-¾⅐-⅞]")
_SPACE_BY_A_MARK = re.compile(r"(?<=[^\w ]) | (?=[^\w ])")
_DOT_IN_INITIALS = re.compile(r"(?<=\b[a-z])\.(?=[a-z]\b)")
# The same few answers and choices are compared again and again.
_remembered = lru_cache(maxsize=4096)


def exact(text: str) -> str:
    """Without the differences that only a keyboard makes."""
    # Otherwise 10² would become 102, and 1½ would become 11/2.
    text = _SMALL_FRACTION.sub(r" \g<0>", _POWER.sub(r"^\g<0>", text))
    return " ".join(unicodedata.normalize("NFKC", text).translate(_PLAIN_MARKS).split())


@_remembered
def plain(text: str) -> str:
    """Also without capitals or a closing full stop."""
    text = exact(text).casefold()
    return text.rstrip(".!? ") or text


@_remembered
def loose(text: str) -> str:
    """Also without quotes around it, spaces beside punctuation or the dots in U.S.A."""
    text = plain(text)
    if len(text) > 2 and text[0] == text[-1] and text[0] in "'\"":
        text = plain(text[1:-1])
    return _DOT_IN_INITIALS.sub("", _SPACE_BY_A_MARK.sub("", text))


@dataclass(frozen=True, slots=True)
class Marking:
    spelling: Callable[[str], str]
    wanted: str
    """What to ask for when an answer cannot be read."""
    read: Callable[[str], tuple[Amount, ...]] | None = None
    slips: Mapping[int, float] = field(default_factory=dict)
    """The chance that a slip lands this far from the right amount, on one given side."""

    def amounts(self, text: str) -> tuple[Amount, ...]:
        return self.read(plain(text)) if self.read else ()

    def meaning(self, known: str) -> object:
        """Equal for two of the author's answers that are marked alike."""
        return self.amounts(known)[:1] or self.spelling(known)

    def same(self, typed: str, known: str) -> bool:
        if self.spelling(typed) == self.spelling(known):
            return True
        # The author's own answer has one meaning; the child's is given the benefit of the doubt.
        return any(ours.agrees(theirs) for ours in self.amounts(known)[:1] for theirs in self.amounts(typed))

    def is_attempt(self, typed: str, answer: str) -> bool:
        """Whether the text is an answer of the right sort, though perhaps a wrong one."""
        if self.read:
            return bool(self.amounts(typed))
        if any(map(str.isalnum, answer)):
            return any(map(str.isalnum, typed)) and not is_no_attempt(plain(typed))
        return len(typed.strip()) <= len(answer) + 1

    def slip_chance(self, typed: str, answer: str) -> float:
        if not self.read:
            return typo_chance(self.spelling(typed), self.spelling(answer))
        right = self.amounts(answer)[0].value
        gaps = {abs(amount.value - right) for amount in self.amounts(typed)}
        return max((chance for gap, chance in self.slips.items() if gap in gaps), default=0.0)


# The shares are estimates: miscounting by one is the commonest slip, then by a ten, a coin or a clock mark.
MARKINGS = {
    "text": Marking(loose, "Type your answer in words."),
    "exact": Marking(exact, "Type your answer in words."),
    "number": Marking(
        loose, "Type a number.", _remembered(read_number), {1: 0.2, 2: 0.08, 10: 0.08, 100: 0.03}
    ),
    "money": Marking(
        loose,
        "Type an amount, like 12c or $9.99.",
        _remembered(read_money),
        {1: 0.12, 5: 0.1, 10: 0.12, 100: 0.05},
    ),
    "time": Marking(
        loose,
        "Type a time in numbers, like 11:59.",
        _remembered(read_time),
        {1: 0.1, 5: 0.15, 10: 0.05, HOUR: 0.08},
    ),
}


def marking_for(answer: str) -> str:
    """The marking that an answer's own look calls for."""
    text = plain(answer)
    if re.fullmatch(r"[012]?\d:[0-5]\d( ?[ap]\.?m)?", text):
        return "time"
    if re.fullmatch(r"[$£€] ?[\d.,]+|\d+ ?(¢|cents?|pence)", text) or re.fullmatch(r"\d+[cp]", answer):
        return "money" if read_money(text) else "text"
    # "3rd" and "4x" are not measures, and "seven" may be a word to spell.
    numbers = read_number(text) if any(map(str.isdigit, text)) else ()
    return "number" if numbers and numbers[0].unit.rstrip("²") in ("", *UNITS) else "text"
