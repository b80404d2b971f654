"""Mistakes in the four operations on fractions and mixed numbers."""

from fractions import Fraction
from math import lcm

from learnloop.subjects.maths.methods.fractions import (
    FractionProduct,
    FractionQuotient,
    FractionSum,
    ImproperFirst,
    Part,
    Renamed,
    ToImproper,
    renamed,
)
from learnloop.subjects.maths.numbers import (
    FRACTION,
    MIXED,
    WHOLE,
    Number,
    as_decimal,
    as_mixed,
    joined,
    pointed,
)
from learnloop.subjects.maths.working import AnyOf, Method, replaces


def _unscaled(method: Method, sign: str, left: Part, right: Part, bottom: int) -> Renamed | None:
    return Renamed(left.top, right.top, bottom) if method.sign == sign else None


def _kinds(method: Method) -> tuple[str, str]:
    return method.a.kind, method.b.kind


@replaces(FractionSum.rename)
def add_across(method: Method, left: Part, right: Part) -> Renamed | None:
    return _unscaled(method, "+", left, right, left.bottom + right.bottom)


@replaces(FractionSum.rename)
def add_tops_multiply_bottoms(method: Method, left: Part, right: Part) -> Renamed | None:
    return _unscaled(method, "+", left, right, left.bottom * right.bottom)


@replaces(FractionSum.rename)
def add_keeps_larger_denominator(method: Method, left: Part, right: Part) -> Renamed | None:
    return _unscaled(method, "+", left, right, max(left.bottom, right.bottom))


@replaces(FractionSum.rename)
def add_keeps_smaller_denominator(method: Method, left: Part, right: Part) -> Renamed | None:
    return _unscaled(method, "+", left, right, min(left.bottom, right.bottom))


@replaces(FractionSum.rename)
def add_numerators_not_scaled(method: Method, left: Part, right: Part) -> Renamed | None:
    return _unscaled(method, "+", left, right, lcm(left.bottom, right.bottom))


@replaces(FractionSum.rename)
def add_converts_then_across(method: Method, left: Part, right: Part) -> Renamed | None:
    tops = renamed(left, right)
    return (
        tops._replace(bottom=2 * tops.bottom) if method.sign == "+" and left.bottom != right.bottom else None
    )


@replaces(FractionSum.rename)
def add_converts_by_adding(method: Method, left: Part, right: Part) -> Renamed | None:
    bottom = lcm(left.bottom, right.bottom)
    tops = (part.top + bottom - part.bottom for part in (left, right))
    return Renamed(next(tops), next(tops), bottom) if method.sign == "+" else None


@replaces(FractionSum.rename)
def subtract_across(method: Method, left: Part, right: Part) -> Renamed | None:
    if left.top < right.top:
        left, right = right, left
    return _unscaled(method, "-", left, right, abs(left.bottom - right.bottom))


@replaces(FractionSum.rename)
def sub_converts_then_across(method: Method, left: Part, right: Part) -> Renamed | None:
    return (
        renamed(left, right)._replace(bottom=0)
        if method.sign == "-" and left.bottom != right.bottom
        else None
    )


@replaces(FractionSum.rename)
def sub_keeps_larger_denominator(method: Method, left: Part, right: Part) -> Renamed | None:
    return _unscaled(method, "-", left, right, max(left.bottom, right.bottom))


@replaces(FractionSum.rename)
def sub_numerators_not_scaled(method: Method, left: Part, right: Part) -> Renamed | None:
    return _unscaled(method, "-", left, right, lcm(left.bottom, right.bottom))


@replaces(FractionSum)
def add_all_terms(method: Method) -> int | None:
    a, b = method.a, method.b
    return (
        a.top + a.bottom + b.top + b.bottom if method.sign == "+" and a.kind == b.kind == FRACTION else None
    )


@replaces(FractionSum)
def add_whole_to_numerator(method: Method) -> Part | None:
    if method.sign != "+" or set(_kinds(method)) != {WHOLE, FRACTION}:
        return None
    return Part(method.a.over + method.b.over, method.a.bottom * method.b.bottom)


@replaces(FractionSum)
def sub_numerator_from_whole(method: Method) -> Part | None:
    if method.sign != "-" or _kinds(method) != (WHOLE, FRACTION):
        return None
    return Part(abs(method.a.over - method.b.over), method.b.bottom)


@replaces(FractionSum.rename, FractionProduct.multiply)
def works_numerators_only(method: Method, left: Part, right: Part) -> Renamed | Part | None:
    if _kinds(method) != (FRACTION, FRACTION):
        return None
    return Renamed(left.top, right.top, 1) if method.sign in "+-" else Part(left.top * right.top, 1)


@replaces(FractionSum.wholes)
def mixed_ignores_wholes(method: Method, first: int, second: int) -> tuple[int, int] | None:
    return (0, 0) if MIXED in _kinds(method) else None


@replaces(FractionSum.regroup)
def sub_fraction_from_whole_keeps_fraction(
    method: Method, whole: int, tops: Renamed
) -> tuple[int, Renamed] | None:
    return None if tops.left else (whole - 1, Renamed(tops.right, 0, tops.bottom))


@replaces(FractionSum.regroup)
def mixed_smaller_from_larger(method: Method, whole: int, tops: Renamed) -> tuple[int, Renamed]:
    return whole, Renamed(tops.right, tops.left, tops.bottom)


@replaces(FractionSum.regroup)
def mixed_borrows_ten(method: Method, whole: int, tops: Renamed) -> tuple[int, Renamed]:
    return whole - 1, tops._replace(left=tops.left + 10)


@replaces(FractionSum.regroup)
def mixed_borrow_no_decrement(method: Method, whole: int, tops: Renamed) -> tuple[int, Renamed]:
    return whole, tops._replace(left=tops.left + tops.bottom)


@replaces(FractionSum.carry)
def mixed_drops_carry(method: Method, whole: int, extra: Part) -> str:
    return joined(whole, extra.top - extra.bottom, extra.bottom)


@replaces(ToImproper.count_parts)
def mixed_converts_by_adding(method: Method, mixed: Number) -> int:
    return mixed.whole + mixed.top


@replaces(ToImproper.count_parts)
def mixed_converts_without_numerator(method: Method, mixed: Number) -> int:
    return mixed.whole * mixed.bottom


@replaces(ImproperFirst)
def mixed_multiplies_parts(method: Method) -> str | None:
    a, b = method.a, method.b
    if method.sign != "*" or FRACTION in _kinds(method):
        return None
    return joined(a.whole * b.whole, (a.top or 1) * (b.top or 1), a.bottom * b.bottom)


@replaces(ImproperFirst)
def mixed_divides_parts(method: Method) -> str | None:
    a, b = method.a, method.b
    if method.sign != "/" or _kinds(method) != (MIXED, MIXED):
        return None
    return as_mixed(Fraction(a.whole, b.whole) + Fraction(a.top * b.bottom, a.bottom * b.top))


@replaces(FractionProduct.as_fraction)
def mul_whole_both_terms(method: Method, whole: int) -> Part | None:
    return Part(whole, whole) if method.sign == "*" else None


@replaces(FractionProduct.as_fraction)
def mul_whole_denominator(method: Method, whole: int) -> Part | None:
    return Part(1, whole) if method.sign == "*" else None


def _multiplying(method: Method) -> bool:
    return method.sign == "*" and WHOLE not in _kinds(method)


@replaces(FractionProduct.multiply)
def mul_keeps_denominator(method: Method, left: Part, right: Part) -> Part | None:
    return Part(left.top * right.top, left.bottom) if left.bottom == right.bottom else None


@replaces(FractionProduct.multiply)
def mul_common_denominator_kept(method: Method, left: Part, right: Part) -> Part | None:
    tops = renamed(left, right)
    return (
        Part(tops.left * tops.right, tops.bottom)
        if _multiplying(method) and left.bottom != right.bottom
        else None
    )


@replaces(FractionProduct.multiply)
def mul_inverts_second(method: Method, left: Part, right: Part) -> Part | None:
    return Part(left.top * right.bottom, left.bottom * right.top) if _multiplying(method) else None


@replaces(FractionProduct.multiply)
def mul_crosses_upwards(method: Method, left: Part, right: Part) -> Part | None:
    return mul_inverts_second(method, right, left)


@replaces(FractionProduct.multiply)
def mul_tops_add_bottoms(method: Method, left: Part, right: Part) -> Part | None:
    return Part(left.top * right.top, left.bottom + right.bottom) if _multiplying(method) else None


@replaces(FractionQuotient.invert)
def div_no_invert(method: Method, left: Part, right: Part) -> tuple[Part, Part]:
    return left, right


@replaces(FractionQuotient.invert)
def div_inverts_first(method: Method, left: Part, right: Part) -> tuple[Part, Part]:
    return left.inverted, right


@replaces(FractionQuotient.invert)
def div_inverts_both(method: Method, left: Part, right: Part) -> tuple[Part, Part]:
    return left.inverted, right.inverted


def _divided(a: int, b: int) -> int:
    return max(a, b) // min(a, b)


def _same_size(method: Method) -> Renamed | None:
    a, b = method.a, method.b
    return renamed(Part(a.top, a.bottom), Part(b.top, b.bottom)) if a.kind == b.kind == FRACTION else None


def _tops_divided(method: Method) -> AnyOf | None:
    """Over the common denominator, with the remainder dropped or worked to one decimal place."""
    if not (tops := _same_size(method)):
        return None
    left, right, bottom = tops
    tenths = Fraction(_divided(10 * max(left, right), min(left, right)), 10)
    return AnyOf(f"{top}/{bottom}" for top in (int(tenths), as_decimal(tenths)))


@replaces(FractionQuotient)
def div_keeps_denominator(method: Method) -> AnyOf | None:
    return _tops_divided(method) if method.a.bottom == method.b.bottom else None


@replaces(FractionQuotient)
def div_common_denominator_kept(method: Method) -> AnyOf | None:
    return _tops_divided(method) if method.a.bottom != method.b.bottom else None


@replaces(FractionQuotient)
def div_remainder_over_denominator(method: Method) -> str | None:
    tops = _same_size(method)
    return joined(*divmod(tops.left, tops.right), tops.bottom) if tops and tops.left > tops.right else None


@replaces(FractionQuotient)
def div_across_drops_remainders(method: Method) -> Part | None:
    a, b = method.a, method.b
    return (
        Part(_divided(a.top, b.top), _divided(a.bottom, b.bottom)) if a.kind == b.kind == FRACTION else None
    )


@replaces(FractionQuotient)
def div_cuts_decimal_short(method: Method) -> str | None:
    value = method.a.value / method.b.value
    return pointed(int(value * 10), 1) if "/" in as_decimal(value) and value > 1 else None


@replaces(FractionQuotient)
def div_by_unit_fraction_divides(method: Method) -> Fraction | None:
    return method.a.value / method.b.bottom if method.a.kind == WHOLE and method.b.over == 1 else None
