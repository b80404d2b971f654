"""Reading numbers, measures, money and times of day in the ways that children type them."""

import re
from decimal import Decimal
from typing import NamedTuple


class Amount(NamedTuple):
    value: Decimal
    unit: str = ""
    """Empty where none was typed."""

    def agrees(self, other: "Amount") -> bool:
        return self.value == other.value and (self.unit == other.unit or not self.unit or not other.unit)


_SPELLINGS = (
    "mm millimeter millimetre, cm centimeter centimetre, m meter metre, km kilometer kilometre,"
    "in inch inches \", ft foot feet ', yd yard, mi mile, g gram gramme, kg kilogram kilo, oz ounce,"
    "lb pound, ml milliliter millilitre, l liter litre, cup, pt pint, qt quart, gal gallon,"
    "s sec second, min minute, h hr hour, day, wk week, month, yr year, % percent, ° degree,"
    "$ dollar, c ¢ cent, p penny pennies pence, € euro, £"
)
UNITS = {name: names.split()[0] for names in _SPELLINGS.split(",") for name in names.split()}
_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: n for n, word in enumerate(f"{_SMALL} sixteen seventeen eighteen nineteen".split())}
_WORDS |= {word: 20 + 10 * n for n, word in enumerate(_TENS.split())}
_NUMBER_WORD = re.compile(
    rf"\b(?:({_TENS.replace(' ', '|')})[ -]?({'|'.join(_SMALL.split()[1:10])})|({'|'.join(_WORDS)}))\b"
)
_SCALES = ("ten", "hundred", "thousand", "million", "billion", "dozen", "tenth", "hundredth", "half", "k")

_GROUPED = r"[1-9]\d{0,2}(?:[, ]\d{3})+(?:\.\d+)?"
_NUMBER = rf"{_GROUPED}|\d+(?:[.,]\d+)?|\.\d+"
_MEASURE = re.compile(rf"([$£€]?) ?([-+]?(?:{_NUMBER})) ?([^\W\d]+|[%°$£€¢\"']|)")
_SQUARED = re.compile(r"(?:square|sq\.?) (?=[a-z])|(?<=[a-z])(?:\^2| squared)$|(?<=m)2$")
_WHOLE = r"(?:[$£€]|dollars?|pounds?|euros?|bucks?)"
_PART = r"(?:[c¢p]|cents?|pence|penny|pennies)"
_MONEY = re.compile(rf"([$£€]?) ?({_NUMBER}) ?(?:({_WHOLE})|({_PART}))?")
_MONEY_IN_TWO_PARTS = re.compile(rf"(?:[$£€] ?(\d+)[ ,]|(\d+) ?{_WHOLE},?) ?(?:and )?(\d+) ?{_PART}?")
_HALF_DAY = re.compile(r" ?([ap])\.? ?m\.?$")
_DIGITAL = re.compile(r"(\d\d?)(?: ?(?:[:.;,h-]|oh?| ) ?(\d{1,3})|(\d\d))?(?: ?o ?'? ?clock)?")
_SPOKEN = re.compile(
    r"(?:a )?(half|quarter|\d\d?)(?: min(?:ute)?s?)?[ -](past|after|to|till?|before) (\d\d?)"
)
# A time is kept as hours * HOUR + minutes, so that the wrong answer 3:70 stays apart from 4:10.
HOUR = 1000


def _in_digits(text: str) -> str:
    def digits(found: re.Match[str]) -> str:
        return str(sum(_WORDS[word] for word in found.groups() if word))

    return _NUMBER_WORD.sub(digits, text.lstrip("= "))


def _decimal(text: str) -> Decimal:
    grouped = re.fullmatch(_GROUPED, text.lstrip("+-"))
    return Decimal(re.sub("[, ]", "", text) if grouped else text.replace(",", "."))


def read_number(text: str) -> tuple[Amount, ...]:
    """A number, with or without a unit: 1,200 or 24 in or twelve. Empty for anything else."""
    text, squared = _SQUARED.subn("", _in_digits(text))
    found = _MEASURE.fullmatch(text)
    if not found or found[3].removesuffix("s") in _SCALES:
        return ()
    unit = found[1] or found[3]
    singular = unit.removesuffix("s") if len(unit) > 2 or unit == "ls" else unit
    return (Amount(_decimal(found[2]), (UNITS.get(unit) or UNITS.get(singular, singular)) + "²" * squared),)


def read_money(text: str) -> tuple[Amount, ...]:
    """The cents that the text may mean. A bare 45 may be cents or dollars."""
    text = _in_digits(text)
    if found := _MONEY.fullmatch(text):
        value = _decimal(found[2])
        if found[1] or found[3]:
            return (Amount(value * 100),)
        if found[4]:
            return (Amount(value),)
        return (Amount(value * 100),) if "." in str(value) else (Amount(value), Amount(value * 100))
    if found := _MONEY_IN_TWO_PARTS.fullmatch(text):
        return (Amount(Decimal(found[1] or found[2]) * 100 + Decimal(found[3])),)
    return ()


def read_time(text: str) -> tuple[Amount, ...]:
    """A time of day: 3:05, 3.05, 305, 3 o'clock, quarter to four, with or without am or pm."""
    text = _in_digits(text)
    half = _HALF_DAY.search(text)
    text = text[: half.start()] if half else text
    if found := _DIGITAL.fullmatch(text):
        hour, minute = int(found[1]), int(found[2] or found[3] or 0)
    elif found := _SPOKEN.fullmatch(text):
        hour, minute = int(found[3]), {"half": 30, "quarter": 15}.get(found[1]) or int(found[1])
        if found[2] not in ("past", "after"):
            hour, minute = (hour - 2) % 12 + 1, 60 - minute
    else:
        return ()
    return (Amount(Decimal(hour * HOUR + minute), half[1] if half else ""),)
