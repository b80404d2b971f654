"""Whole numbers in English words, both ways."""

import re

_SMALL = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
).split()
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SCALES = {"billion": 10**9, "million": 10**6, "thousand": 1000, "hundred": 100}
_VALUES = {word: value for value, word in enumerate(_SMALL)} | {w: 20 + 10 * i for i, w in enumerate(_TENS)}


def in_words(number: int) -> str:
    for word, size in _SCALES.items():
        if number >= size:
            head = f"{in_words(number // size)} {word}"
            return f"{head} {in_words(number % size)}" if number % size else head
    if number < len(_SMALL):
        return _SMALL[number]
    return _TENS[number // 10 - 2] + (f"-{_SMALL[number % 10]}" if number % 10 else "")


def from_words(text: str) -> int | None:
    """The number that lower-case words name, if they are the usual way to say it."""
    words = [word for word in re.findall(r"[^\s,-]+", text) if word != "and"]
    total = group = 0
    for word in words:
        if word in _VALUES:
            group += _VALUES[word]
        elif word == "hundred" and group < 10:
            group *= 100
        elif word in _SCALES:
            total, group = total + group * _SCALES[word], 0
        else:
            return None
    return total + group if in_words(total + group).replace("-", " ").split() == words else None
