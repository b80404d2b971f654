"""Calculations with money, measures and percentages: `£3.50 + £1.75`, `3 m = _ cm`, `25% of 80`."""

import re
from fractions import Fraction
from functools import reduce

from learnloop.errors import UnreadableProblem
from learnloop.subjects.amounts.amount import Amount
from learnloop.subjects.amounts.reading import read_amounts
from learnloop.subjects.amounts.sentences import is_bare
from learnloop.subjects.amounts.units import ANY_COIN, in_cents, ratio, unit_at_start, with_cents, with_unit
from learnloop.subjects.maths.numbers import FRACTION, NUMBER, WHOLE, Number, as_decimal, read_number
from learnloop.subjects.maths.parser.expressions import MAX_NUMBERS
from learnloop.subjects.maths.questions import Operation, Question, Tree, calculation, evaluate, spoken

_BLANK = r"(?:_+|\?|\[ ?\]|\.\.\.+)"
_CONVERSIONS = [
    re.compile(pattern)
    for pattern in (
        rf"(?P<given>.+?) ?= ?(?:{_BLANK} ?(?P<unit>.+)|(?P<sign>[$£€]) ?{_BLANK})",
        rf"(?:{_BLANK} ?(?P<unit>.+?)|(?P<sign>[$£€]) ?{_BLANK}) ?= ?(?P<given>.+)",
        r"how many (?P<unit>.+?) (?:are there |are |is )?(?:in|make) (?P<given>.+)",
        r"(?:(?:convert|change|write) )?(?P<given>.+) (?:in|into|to|as) (?P<unit>.+)",
    )
]
_SYSTEMS = {
    "metric-units": {"mm", "cm", "m", "km", "g", "kg", "ml", "l"},
    "customary-units": {"in", "ft", "yd", "oz", "lb", "pt", "qt", "gal"},
}
_PERCENT_OF = re.compile(rf"({NUMBER}) ?% (?:of|\*) (.+)")
_AS_PERCENT = re.compile(rf"({NUMBER}) as a percent(?:age)?")
_TWO_UNITS = re.compile(r"([0-9]+ ?[a-z]+)\.?,? (?:and )?([0-9]+ ?[a-z]+)")
_SIGN = re.compile(r" ?([-+*]| / | of ) ?")


def read_quantities(text: str) -> Question | None:
    """The question that reworded text states, if it has units or a percentage in it."""
    if found := _PERCENT_OF.fullmatch(text):
        return _percent_of(read_number(found[1]), found[2])
    if found := _AS_PERCENT.fullmatch(text):
        step = "Percent means out of 100, so multiply by 100."
        tree = Operation("*", read_number(found[1]), read_number("100"))
        return _asked(tree, f"{found[1]} as a percentage", f"Write {found[1]} as a percentage.", "%", step)
    for conversion in _CONVERSIONS:
        if found := conversion.fullmatch(text):
            unit, rest = unit_at_start(found["unit"] or found["sign"])
            given = re.sub(
                r"^an? |(?<=[0-9]) (?:of )?an? ", lambda a: " " if a.start() else "1 ", found["given"]
            )
            if not unit or rest:
                continue
            if parts := _TWO_UNITS.fullmatch(given):
                given = f"{parts[1]} + {parts[2]}"
            return _sum(given, unit) if _SIGN.search(given) else _change(given, unit)
    return _sum(text) if _SIGN.search(text) else None


def _percent_of(percent: Number, text: str) -> Question | None:
    if not (whole := _amount(text)):
        return None
    share, number = percent.value / 100, _number(whole, text)
    exact = number.kind == WHOLE and (share * number.value).denominator == 1
    factor = read_number(str(share) if exact else as_decimal(share))
    stated = f"{percent}% of {with_unit(number.text, whole.unit)}"
    step = f"{percent}% means {percent} out of 100, which is {factor}."
    return _asked(Operation("*", factor, number), stated, f"What is {stated}?", whole.unit, step)


def _change(text: str, unit: str) -> Question | None:
    given = _amount(text)
    if not given or not given.unit:
        return None
    unit = _same_currency(unit, given.unit)
    scale, number = _ratio(_same_currency(given.unit, unit), unit), _number(given, text)
    small, large = (unit, given.unit) if scale >= 1 else (given.unit, unit)
    factor = read_number(as_decimal(max(scale, 1 / scale)))
    verb = "multiply" if scale >= 1 else "divide"
    step = f"{with_unit('1', large)} is {with_unit(factor.text, small)}, so {verb} by {factor}."
    stated = f"{with_unit(number.text, given.unit)} = {with_unit('_', unit)}"
    wording = f"What number goes in the gap?   {stated.replace('_', '__')}"
    tree = Operation("*" if scale >= 1 else "/", number, factor)
    # With no method, no rule is run: 30 cm for 3 m is a mistake about metres, and not about multiplying.
    hints = (f"How many {small} make {with_unit('1', large)}?", "Will the number get bigger or smaller?")
    question = _asked(tree, stated, wording, unit, step)
    about = _conversion(given.unit, unit) * (number.kind == WHOLE and question.answer.isdecimal())
    return question._replace(hints=hints, has_skill=False, about=about)


def _conversion(unit: str, to: str) -> str:
    if (unit, to) == ("h", "min"):
        return "hours-to-minutes"
    return next((name for name, units in _SYSTEMS.items() if {unit, to} <= units), "")


def _sum(text: str, asked: str = "") -> Question | None:
    """Amounts added and taken away, or one amount multiplied or divided."""
    pieces = _SIGN.split(text)
    terms, signs = pieces[::2], [sign.strip().replace("of", "*") for sign in pieces[1::2]]
    amounts = [amount for term in terms[: MAX_NUMBERS + 1] if (amount := _amount(term))]
    units = [amount.unit for amount in amounts if amount.unit]
    if len(amounts) != len(terms) or not units:
        return None
    scaling = len(signs) == 1 and len(units) == 1 and (signs == ["*"] or bool(amounts[0].unit))
    fitting = signs == ["/"] and len(units) == 2
    if not (scaling or fitting or set(signs) <= {"+", "-"}):
        return None
    # Money is worked in pounds or dollars, and a measure in its smallest unit.
    unit = asked or (max if in_cents(units[0]) else min)(units, key=lambda other: _ratio(other, units[0]))
    given = [_number(amount, term) for amount, term in zip(amounts, terms, strict=True)]
    numbers = [
        _converted(number, _ratio(amount.unit or unit, unit), unit)
        for number, amount in zip(given, amounts, strict=True)
    ]
    shown = [
        term if _TWO_UNITS.fullmatch(term) else with_unit(number.text, amount.unit)
        for term, number, amount in zip(terms, given, amounts, strict=True)
    ]
    steps = [
        f"{term} is {with_unit(new.text, unit)}."
        for term, old, new in zip(shown, given, numbers, strict=True)
        if old != new or _TWO_UNITS.fullmatch(term)
    ]
    stated = shown[0] + "".join(f" {sign} {term}" for sign, term in zip(signs, shown[1:], strict=True))
    start: Tree = numbers[0]
    tree = reduce(
        lambda left, step: Operation(step[0], left, step[1]), zip(signs, numbers[1:], strict=True), start
    )
    assert isinstance(tree, Operation)
    gap = f" = {with_unit('_', asked)}" if asked else ""
    wording = spoken(stated) + (gap.replace("_", "__") or " = ?")
    question = _asked(tree, stated + gap, wording, "" if fitting else unit, *steps)
    # Where the units differ, a miss says more about them than about adding.
    one_unit = len(set(units)) == 1 and not any(map(_TWO_UNITS.fullmatch, terms))
    return question._replace(has_skill=one_unit or bool(in_cents(unit)))


def _asked(tree: Operation, text: str, wording: str, unit: str, *steps: str) -> Question:
    value = evaluate(tree)
    if value < 0:
        raise UnreadableProblem("An amount of money or a measure cannot go below zero.")
    if tree.sign == "/" and isinstance(tree.left, Number) and tree.left.kind == WHOLE and value % 1:
        # A measure has no remainder: 7 m shared by 2 is 3.5 m.
        tree = tree._replace(left=read_number(f"{tree.left}.0"))
    bare = calculation(tree)
    answer = as_decimal(value) if unit == "%" or in_cents(unit) else bare.answer
    if "/" in answer and bare.kind != FRACTION:
        raise UnreadableProblem(f"The digits of the answer to {text} never end.")
    return bare._replace(text=text, wording=wording, answer=answer, unit=unit, steps=steps, like=bare)


def _amount(text: str) -> Amount | None:
    amount = (
        next(iter(read_amounts(text)), None) if re.match("[$£€]? ?[0-9.]", text) and is_bare(text) else None
    )
    if not amount or amount.value is None or amount.label or amount.unit == "%":
        return None
    # 2 kg 300 g is worked as 2300 g.
    parts = _TWO_UNITS.fullmatch(text)
    small = parts and unit_at_start(parts[2].lstrip("0123456789 "))[0]
    if not small or in_cents(amount.unit):
        return amount
    value = amount.value * _ratio(amount.unit, small)
    return Amount(str(value), WHOLE, value, (), small)


def _number(amount: Amount, text: str) -> Number:
    """With its digits as they were written, since 3.50 and 3.5 invite different mistakes."""
    written = re.findall(NUMBER, text)
    same = len(written) == 1 and read_number(written[0]).value == amount.value
    return read_number(with_cents(written[0] if same else amount.text, amount.unit))


def _converted(number: Number, scale: Fraction, unit: str) -> Number:
    if scale == 1:
        return number
    return read_number(with_cents(as_decimal(number.value * scale), unit))


def _same_currency(unit: str, other: str) -> str:
    """Beside pence, "pounds" are £; beside £, "pennies" are pence."""
    if unit == "pound":
        return "£" if in_cents(other) else "lb"
    return ("p" if ratio(other, "£") else "c") if unit == ANY_COIN else unit


def _ratio(unit: str, to: str) -> Fraction:
    scale = ratio(unit, to)
    if scale is None:
        raise UnreadableProblem(f"An amount in {unit} cannot be changed to {to}.")
    return scale
