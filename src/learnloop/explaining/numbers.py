"""Finding the numbers in English text, whether they are written in digits or in words."""

import re
import unicodedata
from collections.abc import Iterator
from fractions import Fraction

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_PARTS = "half third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_VALUES = {word: value for value, word in enumerate(_SMALL.split())}
_VALUES |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)} | {"nought": 0, "fourty": 40}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 10**6}
_DENOMINATORS = {word: value for value, word in enumerate(_PARTS.split(), 2)}
_DENOMINATORS |= {"halve": 2, "quarter": 4, "hundredth": 100, "thousandth": 1000}

_WORD = "|".join(sorted([*_VALUES, *_SCALES], key=len, reverse=True))
_WORDS = rf"(?:{_WORD})(?:(?:[ -]|(?<=hundred) and |(?<=thousand) and )?(?:{_WORD}))*"
_NUMBER = re.compile(
    rf"(?P<digits>\d{{1,3}}(?:,\d{{3}})+(?!\d)|\d*\.\d+|\d+)(?: ?/ ?(?P<below>\d+))?"
    rf"|\b(?:(?P<words>{_WORDS})|an?(?= (?:{'|'.join(_DENOMINATORS)})\b))\b"
    rf"(?:[ -](?P<part>{'|'.join(_DENOMINATORS)})s?\b)?"
)
# Here "one" counts nothing.
_PRONOUN = re.compile(r"\b(?:this|that|each|which) one\b(?! (?:ten|more|less))|\bone (?:by one|at a time)\b")


def numbers_in(text: str) -> set[Fraction]:
    """Every number stated. A fraction counts as its value, its top and its bottom."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("\u2044", "/")
    plain = _PRONOUN.sub("", re.sub("[\u2010-\u2015]", "-", plain))
    return {number for found in _NUMBER.finditer(plain) for number in _stated(found)}


def _stated(found: re.Match[str]) -> Iterator[Fraction]:
    if found["digits"]:
        counts = [Fraction(found["digits"].replace(",", ""))]
    else:
        counts = [Fraction(count) for count in _counts(re.findall(_WORD, found["words"] or "one"))]
    yield from counts
    if below := int(found["below"] or _DENOMINATORS.get(found["part"], 0)):
        yield from (Fraction(below), counts[-1] / below)


def _counts(words: list[str]) -> Iterator[int]:
    """A run of number words: "fifty six" is one number, and "five six" is two."""
    total = group = 0
    room: float = float("inf")
    for word in words:
        if word in _SCALES:
            room = _SCALES[word]
            group = (group or 1) * _SCALES[word]
            if room >= 1000:
                total, group = total + group, 0
            continue
        if _VALUES[word] >= room:
            yield total + group
            total = group = 0
        group += _VALUES[word]
        room = 10 if _VALUES[word] >= 20 else 0
    yield total + group
