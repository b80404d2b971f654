"""The misconceptions that plain words describe, ranked by BM25 over all that is written about each."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from math import log

from learnloop.curriculum.course import MAX_PROBLEM_CHARS, Curriculum
from learnloop.curriculum.naming import roots_of
from learnloop.curriculum.values import Misconception
from learnloop.errors import InvalidInput
from learnloop.text import quoted

# Each line has ways to say one thing. The first stands for the rest.
_ALIKE = """
add, plus, addition, sum of
subtract, minus, take away, takes away, taking away, took away, subtraction
multiply, times, timesing, timesed, product
divide, division, share by
large, larger, largest, big, bigger, biggest, greater, higher
small, smaller, smallest, lower, little, littler, less, fewer
long, longer, longest
short, shorter, shortest
top, numerator
bottom, denominator
zero, 0, nought, nothing
one, 1
ten, 10
hundred, 100
point, dot
bracket, parentheses, parenthesis
borrow, regroup, exchange
flip, invert, upside down, reciprocal
swap, switch, reverse, other way round, wrong way round, backwards, mix up, mixes up, muddle, confuse
forget, forgot, leave out, leaves out, left out, leave off, leaves off, ignore, skip, miss, lose, drop
remainder, left over, leftover
story, word problem
always, every time
take, took
write, wrote, put
think, thought
value, worth
mark, tick
turn, rotate, tilt, slant
"""
_FILLERS = "im ive dont didnt doesnt cant don didn doesn just like really um well since m ve ll"
# How much a word counts for in each field.
_FIELDS = {"name": 2.0, "description": 1.0, "id": 0.5, "concept": 1.0, "remedy": 0.5, "at_home": 0.15}
# Two words running count for this much, beside each alone.
PAIR_WEIGHT = 0.5
# For saying all of a name, so that "forgot to carry" finds the plain mistake before its special cases.
NAME_BONUS = 0.5
# BM25's usual settings.
SATURATION, LENGTH_WEIGHT = 1.2, 0.75
# Of two that fit alike, the commoner is likelier.
PREVALENCE_POWER = 0.05
# One that fits less than this share as well as the best is left out.
WORTH_LISTING = 0.5

_FIRST_OF = {
    way: ways[0] for line in _ALIKE.strip().splitlines() for ways in [line.split(", ")] for way in ways
}
# Replaced as they are written, since the root of "times" is that of "time".
_WHOLE = [way for way in _FIRST_OF if " " in way or way == "times"]
_PHRASES = re.compile(rf"\b({'|'.join(_WHOLE)})\b")


def _roots(text: str) -> list[str]:
    """So that "flipping" meets "flip"."""
    return [re.sub(r"([a-z])\1$", r"\1", root) for root in roots_of(text)]


_ROOTS = {
    root: _roots(first)[0] for way, first in _FIRST_OF.items() if way not in _WHOLE for root in _roots(way)
}
_FILLER_ROOTS = frozenset(_roots(_FILLERS))


class Index:
    def __init__(self, rules: Iterable[Misconception]) -> None:
        self._counts = {rule: _counted(rule) for rule in rules}
        self._names = {rule: set(_words(rule.name)) for rule in self._counts}
        self._holding = Counter(term for counts in self._counts.values() for term in counts)
        lengths = {rule: sum(counts.values()) for rule, counts in self._counts.items()}
        usual = sum(lengths.values()) / max(1, len(lengths)) or 1.0
        self._damping = {
            rule: SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * length / usual)
            for rule, length in lengths.items()
        }

    def ranked(self, text: str, least_share: float) -> list[Misconception]:
        words = _words(text)
        terms, scores = _terms(words), {}
        for rule, counts in self._counts.items():
            if sum(word in counts for word in words) > least_share * len(words):
                fit = sum(
                    weight * self._rarity(term) * counts[term] / (counts[term] + self._damping[rule])
                    for term, weight in terms.items()
                    if term in counts
                )
                named = self._names[rule]
                fit *= 1 + NAME_BONUS * len(named & terms.keys()) / max(1, len(named))
                scores[rule] = fit * max(rule.prevalence, 0.001) ** PREVALENCE_POWER
        least = WORTH_LISTING * max(scores.values(), default=0.0)
        return sorted((rule for rule in scores if scores[rule] >= least), key=lambda rule: -scores[rule])

    def _rarity(self, term: str) -> float:
        return log(1 + (len(self._counts) - self._holding[term] + 0.5) / (self._holding[term] + 0.5))


def find_misconceptions(curriculum: Curriculum, words: str, limit: int = 3) -> list[Misconception]:
    if not isinstance(words, str) or len(words) > MAX_PROBLEM_CHARS:
        raise InvalidInput(f"The words must be text of at most {MAX_PROBLEM_CHARS:,} characters.")
    if isinstance(limit, bool) or not isinstance(limit, int) or limit < 0:
        raise InvalidInput(f"The limit must be a whole number, 0 or more, not {quoted(limit)}.")
    return described_by(curriculum, words)[:limit]


def called(curriculum: Curriculum, words: str) -> list[Misconception]:
    """By an id, or a whole name."""
    rules, key = curriculum.misconceptions, words.strip().casefold()
    if words in rules:
        return [rules[words]]
    return [rule for rule in rules.values() if key in (rule.id.casefold(), rule.name.casefold())]


def described_by(curriculum: Curriculum, words: str, least_share: float = 0.0) -> list[Misconception]:
    """Best first. Each has more than `least_share` of the words.

    A mistake that only homework can show can be neither probed nor taught, so it gives up the first place.
    """
    found = called(curriculum, words) or _index_of(curriculum).ranked(words, least_share)
    if found[1:] and not _can_be_asked(curriculum, found[0].id):
        found[:2] = found[1], found[0]
    return found


@lru_cache(maxsize=1024)
def _can_be_asked(curriculum: Curriculum, rule: str) -> bool:
    return any(curriculum.showing(rule))


@lru_cache(maxsize=16)
def _index_of(curriculum: Curriculum) -> Index:
    return Index(curriculum.misconceptions.values())


def _counted(rule: Misconception) -> dict[str, float]:
    counts: dict[str, float] = {}
    for field, weight in _FIELDS.items():
        for term in _terms(_words(getattr(rule, field))):
            counts[term] = counts.get(term, 0.0) + weight
    return counts


def _terms(words: list[str]) -> dict[str, float]:
    return dict.fromkeys(words, 1.0) | dict.fromkeys(map(" ".join, pairwise(words)), PAIR_WEIGHT)


def _words(text: str) -> list[str]:
    """The numbers of a child's own example say nothing of the mistake, unless they are 0, 1, 10 or 100."""
    text = re.sub(r"\d+\.\d+", " decimal ", re.sub(r"\d+/\d+", " fraction ", text.casefold()))
    roots = (_ROOTS.get(root, root) for root in _roots(_PHRASES.sub(lambda way: _FIRST_OF[way[0]], text)))
    return [root for root in roots if not root.isdigit() and root not in _FILLER_ROOTS]
