"""Numbers, signs and units as a voice should say them."""

import re
from collections.abc import Callable

from learnloop.content.figure import GAP
from learnloop.text import count_of

SIGN_WORDS = {
    "+": "plus",
    "-": "minus",
    "*": "times",
    "x": "times",
    "/": "divided by",
    "=": "equals",
    "<": "is less than",
    ">": "is more than",
    "(": "open bracket",
    ")": "close bracket",
    GAP: "what",
}
PART_NAMES = {
    2: "half", 3: "third", 4: "fourth", 5: "fifth", 6: "sixth", 7: "seventh", 8: "eighth", 9: "ninth",
    10: "tenth", 11: "eleventh", 12: "twelfth", 100: "hundredth", 1000: "thousandth",
}  # fmt: skip
_TYPESET = str.maketrans({"−": "-", "×": "*"})
_UNITS = {
    "mm": "millimeter", "cm": "centimeter", "m": "meter", "km": "kilometer", "g": "gram", "kg": "kilogram",
    "mL": "milliliter", "ml": "milliliter", "L": "liter", "ft": "foot", "yd": "yard", "oz": "ounce",
    "lb": "pound", "h": "hour", "min": "minute", "c": "cent", "¢": "cent", "p": "penny", "$": "dollar",
    "£": "pound", "€": "euro",
}  # fmt: skip
_PLURALS = {"foot": "feet", "penny": "pence"}
_NUMBER = r"\d{1,12}(?:[./]\d{1,12})?"
# What may stand on either side of a sign. A letter by itself is an unknown, unless it is the word "a" or "I".
_BEFORE = r"(?:(?<=[\d)_?%¢°²³])|(?<=\d[a-z])|(?<=\b[b-z]))"
_AFTER = r"(?=[\d(_?$£€]|-\d|[b-z]\b)"
_POWERS = {"2": "squared", "²": "squared", "3": "cubed", "³": "cubed"}


def labelled(label: str, text: str) -> str:
    return f"{label}: {text}." if label else f"{text[:1].upper()}{text[1:]}."


def fraction_in_words(whole: str, top: str, bottom: str) -> str:
    name = PART_NAMES.get(int(bottom)) if bottom.isdecimal() and top.isdecimal() else None
    if name:
        said = count_of(int(top), name, "halves" if name == "half" else None)
    else:
        said = f"{SIGN_WORDS.get(top, top)} over {SIGN_WORDS.get(bottom, bottom)}"
    return f"{whole} and {said}" if whole else said


def _amount(number: str, unit: str) -> str:
    name = _UNITS[unit]
    return f"{number} {name if number == '1' else _PLURALS.get(name, name + 's')}"


def _price(found: re.Match[str]) -> str:
    sign, whole, cents = found.groups()
    parts = [_amount(whole, sign)] if whole != "0" or not int(cents or 0) else []
    if int(cents or 0):
        parts.append(_amount(str(int(cents)), "p" if sign == "£" else "c"))
    return " and ".join(parts)


def _sign_alone(found: re.Match[str]) -> str:
    """Out of a sum it is named, as in "the > sign"."""
    return SIGN_WORDS.get(found[0], _UNITS.get(found[0], "")).removeprefix("is ")


# A voice takes 3/4 for a date, passes over a dash or a >, and spells out "30c". These apply in turn.
_SPOKEN: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"=(?: *\?| *$)", "= _?"),
    (r"(?<=[^\s.?!] )\?(?= [\d=+*/x-])", "_"),
    (rf"{_BEFORE} [-x*/<>] {_AFTER}", lambda found: f" {SIGN_WORDS[found[0].strip()]} "),
    (r"(?<=\d)(?:[x*+<>]|-(?=[\d.]+ ?=))(?=\d)", lambda found: f" {SIGN_WORDS[found[0]]} "),
    (r"\^(\d+)|([²³])", lambda found: " " + _POWERS.get(found[1] or found[2], f"to the power {found[1]}")),
    (r"(?<=\d)\(([^()]{1,40})\)", r" times open bracket \1 close bracket"),
    (r"(?<![\w)-])-(?=\d)", "negative "),
    (r"(?<=[\w)]) ?= ?(?=\S)", " equals "),
    (r"(?<=equals )_\?", "what?"),
    (r"([$£€])(\d{1,3}(?:,\d{3})+|\d+)(?:\.(\d\d))?(?!\.?\d)", _price),
    (
        rf"\b({_NUMBER})(?:([cp](?![\w.]\w|\w)|¢)| ([mgLh])\b)",
        lambda found: _amount(found[1], found[2] or found[3]),
    ),
    (rf"\b({_NUMBER}) ?([mck]m|kg|m[Ll]|ft|yd|oz|lb|min)\b", lambda found: _amount(found[1], found[2])),
    (r"(?<![^\s\"'(])[+=<>*$£€¢](?=[\"'),.?:]?(?:\s|$))|(?<!\S)[-x/](?= sign)|^[-/]$", _sign_alone),
    (
        r"(?<![\d/.])(?:(\d{1,12}) )?(\d{1,12})/(\d{1,12})(?![\d/])",
        lambda found: fraction_in_words(*found.groups("")),
    ),
    (r"__+|\b_\b", "blank"),
    (r"(?<=\d )R(?= \d)", "remainder"),
)


def sentence(text: str) -> str:
    text = re.sub(" *÷ *", " / ", text).translate(_TYPESET)
    for pattern, said in _SPOKEN:
        text = re.sub(pattern, said, text)
    return text
