"""Judging a typed amount against its key. Where the text has two readings and one is right, it is right."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from enum import IntEnum
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from learnloop.curriculum.values import Mark
from learnloop.subjects.amounts.amount import DECIMAL, REMAINDER, TIME, WHOLE, Amount
from learnloop.subjects.amounts.characters import plain
from learnloop.subjects.amounts.keys import Key, is_in_form
from learnloop.subjects.amounts.numerals import as_decimal
from learnloop.subjects.amounts.reading import COUNTED, amounts_in, read_amounts
from learnloop.subjects.amounts.sentences import is_aside
from learnloop.subjects.amounts.times import minutes_of_day, read_time
from learnloop.subjects.amounts.units import ANY_COIN, ANY_NOTE, SPELLINGS, in_cents, ratio

# A quotient whose digits never end is right when given to this many places.
ENOUGH_PLACES = 2
# "minuets" is 0.86 like "minutes", and "inchs" 0.91 like "inches".
LIKE_THE_UNIT = 0.8
WRONG_UNIT_PATTERN = "have the right number and the wrong unit"
# $3.5, 6.02$ and £3.50p. A sign follows its number only beside a decimal comma, or for euros.
_MISWRITTEN_PRICE = re.compile(r"[.,][0-9](?![0-9])|\.[0-9]{3}|(?<![0-9,])[0-9.]+ ?[$£]|[$£€][0-9. ]+[cp¢]\b")
_ON_A_STOPWATCH = re.compile("([0-9]{1,2}):([0-5][0-9])")


class Verdict(IntEnum):
    """From best to worst."""

    RIGHT = 0
    OTHER_FORM = 1
    WRONG_UNIT = 2
    WRONG = 3

    @property
    def mark(self) -> Mark:
        return {Verdict.RIGHT: Mark.RIGHT, Verdict.OTHER_FORM: Mark.WRONG_FORM}.get(self, Mark.WRONG)


class Judged(NamedTuple):
    verdict: Verdict
    amount: Amount
    """The reading that was judged: the best, and of wrong ones the nearest in size to the key."""


@lru_cache(maxsize=4096)
def judge(key: Key, typed: str) -> Judged | None:
    """None where the text is no amount of the key's sort.

    Where a written answer has two readings and one is right, it is right. Where both are wrong, the one
    nearer in size to the key is diagnosed. So `1,056` may be 1056 or 1.056, but `42,000` is 42 only in a
    problem with decimals, and a price never has three places. `4.235` is only the decimal in a problem with
    decimals or a division by 10, 100 or 1000, where a misplaced point is a real mistake. The right number
    with the wrong unit is wrong, and the child is told that only the unit is. `$3.5` is right, unless writing
    the price is the question.
    """
    judged = [Judged(verdict_on(key, amount), amount) for amount in _readings(key, typed)]
    if key.price and _MISWRITTEN_PRICE.search(typed):
        judged = [one._replace(verdict=max(one.verdict, Verdict.OTHER_FORM)) for one in judged]
    if len(judged) < 2:
        return next(iter(judged), None)
    return min(judged, key=lambda one: (one.verdict, _times_apart(key, one.amount)))


def verdict_on(key: Key, amount: Amount) -> Verdict:
    right = key.amount
    if right.kind == TIME:
        return _on_time(key, amount)
    if amount.kind == REMAINDER:
        return Verdict.RIGHT if right.kind == REMAINDER and amount.parts == right.parts else Verdict.WRONG
    if amount.value is None or right.value is None:
        return Verdict.WRONG
    if not (amount.unit or right.unit or key.may_round) and amount.value != right.value:
        return Verdict.WRONG
    scale = _scale(key, amount)
    if scale is None or not _is_value(key, amount, amount.value * scale):
        if amount.value == right.value:
            return Verdict.WRONG_UNIT
        as_share = right.unit == "%" and not amount.unit and amount.value * 100 == right.value
        return Verdict.OTHER_FORM if as_share else Verdict.WRONG
    if key.as_written and amount.label not in ("", right.label) and (right.label or right.unit):
        return Verdict.WRONG
    same_numeral = scale == 1 and amount.text == right.text
    if same_numeral and amount.in_words == right.in_words:
        return Verdict.RIGHT
    money = in_cents(right.unit) and in_cents(amount.unit)
    other_form = (
        (not is_in_form(amount, key.form) and (scale == 1 or key.form != "no-fraction"))
        or (scale != 1 and (key.form == "digits" if money else key.unit_asked))
        or (not same_numeral and ((key.as_written and not money) or _copies_the_question(key, amount)))
    )
    return Verdict.OTHER_FORM if other_form else Verdict.RIGHT


def in_keys_unit(key: Key, amount: Amount) -> Amount:
    """The amount as it would be written in the unit of the key, so that the two can be compared."""
    scale = _scale(key, amount) if amount.unit else None
    if not scale or scale == 1 or amount.value is None or amount.value == key.amount.value:
        return amount
    value = amount.value * scale
    return Amount(as_decimal(value), WHOLE if value.denominator == 1 else DECIMAL, value, (), key.amount.unit)


def remark_on(key: Key, typed: str) -> str | None:
    """For the child, where only the unit is wrong."""
    judged = judge(key, typed)
    wrong_unit = judged and judged.verdict is Verdict.WRONG_UNIT
    return "The number is right, but the unit is not." if wrong_unit else None


def _readings(key: Key, typed: str) -> Iterator[Amount]:
    """The readings that make sense as an answer to this question."""
    right = key.amount
    if right.kind == TIME:
        yield from filter(None, [read_time(typed)])
        return
    if ratio(right.unit, "min") and (length := _ON_A_STOPWATCH.fullmatch(typed.strip())):
        for units in (r"\1 h \2 min", r"\1 min \2 s"):
            yield from read_amounts(length.expand(units))
    readings = read_amounts(typed)
    if readings and not typed.isdigit():
        label = "" if readings[0].label.removesuffix("s") in COUNTED else readings[0].label
        if is_aside(plain(typed), label, f"{key.question} {right.label}"):
            return
    for at, amount in enumerate(readings):
        counted = amount.label.partition(" ")[0].removesuffix("s")
        if not amount.unit and counted in COUNTED and counted not in key.question:
            continue
        if at and not amount.in_words and not amount.label and not _is_other_style(key, readings[0], amount):
            continue
        if at and key.as_written and not amount.label:
            continue
        yield amount
        if key.coins_or_notes and not amount.unit:
            if amount.kind != WHOLE:
                yield amount._replace(unit=ANY_NOTE)
            elif not key.unit_asked:
                written_as_notes = re.search("[.,]00?$", typed)
                yield amount._replace(unit=ANY_NOTE if written_as_notes else ANY_COIN)
                yield amount._replace(unit=ANY_NOTE)


def _is_other_style(key: Key, usual: Amount, other: Amount) -> bool:
    """Whether 4.235 may be 4235 here, or 1,056 may be 1.056."""
    if other.kind not in (WHOLE, DECIMAL) or usual.value is None or other.value is None:
        return True
    if abs(other.value) > abs(usual.value):
        # Among decimals, 2.500 for 2.5 x 1000 is a mistake that children really make.
        return not key.decimals
    # Nobody writes 42 as 42,000, or a price to three places.
    return (key.decimals or other.kind == DECIMAL) and not (in_cents(key.amount.unit) or in_cents(other.unit))


def _scale(key: Key, amount: Amount) -> Fraction | None:
    """What turns the amount into the key's unit. None where its own unit cannot be right."""
    unit = key.amount.unit
    if amount.unit and unit:
        return ratio(amount.unit, unit)
    if amount.unit == "%":
        return None
    if unit and amount.label and amount.label not in key.question:
        names = [name for name, named in SPELLINGS.items() if ratio(named, unit) == 1]
        return Fraction(1) if get_close_matches(amount.label, names, 1, LIKE_THE_UNIT) else None
    return Fraction(1)


def _is_value(key: Key, amount: Amount, value: Fraction) -> bool:
    right = key.amount.value
    if value == right or right is None or not key.may_round or amount.kind != DECIMAL:
        return value == right
    places = len(amount.text.partition(".")[2])
    return places >= ENOUGH_PLACES and abs(value - right) * 10**places < 1 and "/" in as_decimal(right)


def _copies_the_question(key: Key, amount: Amount) -> bool:
    """3 m is no answer to "Change 3 m to another unit", though it has the right value."""
    return [stated.text for stated in amounts_in(key.question)] == [amount.text]


def _on_time(key: Key, time: Amount) -> Verdict:
    right = key.amount
    if time.parts == right.parts and (time.unit == right.unit or not (time.unit and right.unit)):
        same_as_key = (time.unit, time.in_words) == (right.unit, right.in_words)
        if key.form != "24-hour" or not time.unit:
            return Verdict.RIGHT if same_as_key or is_in_form(time, key.form) else Verdict.OTHER_FORM
    wanted = {int(right.value or 0)} if key.form == "24-hour" else minutes_of_day(right)
    if not wanted & minutes_of_day(time):
        return Verdict.WRONG
    other_form = key.as_written or key.form == "24-hour" or not is_in_form(time, key.form)
    return Verdict.OTHER_FORM if other_form else Verdict.RIGHT


def _times_apart(key: Key, amount: Amount) -> Fraction:
    ours, theirs = in_keys_unit(key, amount).value, key.amount.value
    if not ours or not theirs:
        return Fraction(0)
    times = ours / theirs if ours * theirs > 0 else -ours / theirs
    return max(times, 1 / times)
