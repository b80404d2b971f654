"""Which written methods suit a question. Children may use any of them, and one is taught."""

from learnloop.subjects.maths.methods import (
    columns,
    comparing,
    converting,
    counting,
    decimals,
    facts,
    fractions,
    long,
    mental,
    places,
    reasoning,
)
from learnloop.subjects.maths.methods.steps import Method
from learnloop.subjects.maths.numbers import DECIMAL, FRACTION, MIXED, WHOLE, power_of_ten
from learnloop.subjects.maths.questions import BLANK, Operation, Question, leaves, signs

Methods = tuple[type[Method], ...]

_BY_FORM: dict[str, type[Method]] = {
    "count": counting.Counting,
    "next": counting.NextNumber,
    "parity": counting.Parity,
    "factors": counting.Factoring,
    "prime": counting.Factoring,
    "lcm": counting.CommonMultiple,
    "write": places.Writing,
    "units": places.Units,
    "worth": places.Worth,
    "digit": places.FindingDigit,
    "round": places.Rounding,
    "shaded": converting.NamingFraction,
    "equivalent": converting.Equivalent,
    "simplify": converting.Simplifying,
    "to-mixed": converting.ToMixed,
    "to-improper": fractions.ToImproper,
    "to-decimal": converting.ToDecimal,
    "to-fraction": converting.ToFraction,
    "expression": reasoning.Expression,
    "equation": reasoning.MissingNumber,
    "story": reasoning.Story,
}
_COMPARING: dict[str, type[Method]] = {
    WHOLE: comparing.CompareWholes,
    DECIMAL: comparing.CompareDecimals,
    FRACTION: comparing.CompareFractions,
}


def methods_for(question: Question) -> Methods:
    if question.form in _BY_FORM:
        return (_BY_FORM[question.form],)
    if question.form == "compare":
        return (_COMPARING[question.kind],)
    if question.answer[0] == "-":
        return (reasoning.BelowZero,)
    return {WHOLE: _whole, DECIMAL: _decimal, FRACTION: _fraction}[question.kind](question)


def taught_for(question: Question) -> Methods:
    """The one method that suits the question as it is shown."""
    return (in_the_head(question) or methods_for(question)[0],)


def in_the_head(question: Question) -> type[Method] | None:
    """The method for a question that is shown on one line, and needs no working on paper."""
    if question.answer[0] == "-":
        return None
    if question.form == "equation":
        return mental.CountingUp if _is_short_count(question) else None
    if question.form in ("*", "/") and question.kind == FRACTION:
        return _fraction_and_whole(question)
    if question.form not in ("+", "-", "*", "/") or question.kind != WHOLE:
        return None
    sizes = sorted(number.over for number in question.numbers)
    if question.form == "*":
        return facts.TensMultiplication if _whole(question)[0] is facts.TensMultiplication else None
    if question.form == "/":
        quotient = sizes[1] // max(1, sizes[0])
        is_near_ten = 10 < quotient <= facts.LARGEST_TABLE and sizes[1] <= facts.LARGEST_TABLE * sizes[0]
        return facts.DivisionFact if is_near_ten and _whole(question)[0] is long.LongDivision else None
    return _adding_in_the_head(sizes) if question.form == "+" else _taking_in_the_head(*sizes)


def _adding_in_the_head(sizes: list[int]) -> type[Method] | None:
    small, large = sizes[0], sizes[-1]
    is_round = [len(str(size).rstrip("0")) == 1 for size in sizes]
    if large >= 100 and all(is_round) and len({len(str(size)) for size in sizes}) == len(sizes):
        return mental.JoiningPlaces
    if len(sizes) > 2:
        return mental.AddingSeveral if large <= 20 else None
    if small >= 10 and ((any(is_round) and small + large <= 100) or (small in (10, 100) and large < 1000)):
        return mental.ChangingOnePlace
    return facts.AdditionFact if large <= 20 or (small < 10 and large < 100) else None


def _taking_in_the_head(taken: int, start: int) -> type[Method] | None:
    if start > 10 and ((taken in (10, 100) and start < 1000) or (taken and taken % 10 == 0 and start < 100)):
        return mental.ChangingOnePlace
    return facts.SubtractionFact if start <= 20 or (taken == 1 and start < 100) else None


def _is_short_count(question: Question) -> bool:
    """Whether the gap is one of two parts of a small whole."""
    tree = question.tree
    if not isinstance(tree, Operation) or question.kind != WHOLE or not question.answer.isdigit():
        return False
    side = tree.left if BLANK in leaves(tree.left) else tree.right
    small = max(number.over for number in question.numbers) <= 20
    return signs(side) == "+" and small and 0 < int(question.answer) <= 10 and not signs(tree).strip("+-=")


def _fraction_and_whole(question: Question) -> type[Method] | None:
    a, b = question.numbers
    if {a.kind, b.kind} != {WHOLE, FRACTION} or not (a.over and b.over) or max(a.bottom, b.bottom) == 1:
        return None
    if question.form == "*":
        return mental.FractionOfNumber if a.fractional and b.over % a.bottom == 0 else mental.RepeatedFraction
    if a.fractional:
        return mental.SharingFraction if b.over > 1 else None
    return mental.FittingParts if b.over == 1 else None


def _whole(question: Question) -> Methods:
    a, b = question.numbers[0].over, question.numbers[-1].over
    small, large = sorted((a, b))
    match question.form:
        case "+" if len(question.numbers) > 2:
            return (columns.ColumnAddition,)
        case "+" | "-" if question.is_one_count:
            return (facts.AdditionFact if question.form == "+" else facts.SubtractionFact,)
        case "+":
            return _fact_or_column(facts.AdditionFact, columns.ColumnAddition, small, large, a + b)
        case "-":
            return _fact_or_column(facts.SubtractionFact, columns.ColumnSubtraction, small, large, a)
        case "*" if large <= 12 or small <= 1:
            return (facts.MultiplicationFact,)
        case "*" if a % 10 and b % 10:
            return (long.ColumnMultiplication,)
        case "*":
            fronts = sorted(int(str(factor).rstrip("0")) for factor in (a, b))
            both = (facts.TensMultiplication, long.ColumnMultiplication)
            return both if fronts[0] == 1 or fronts[1] <= 12 else both[::-1]
    if 0 < a < b:
        return (facts.SharingAsFraction,)
    if b >= 10 and power_of_ten(question.numbers[1]) and a % b == 0 and a > 10 * b:
        return (decimals.DecimalShift,)
    return (facts.DivisionFact,) if b == 1 or a < 11 * b <= 11 * 12 or a in (0, b) else (long.LongDivision,)


def _fact_or_column(fact: type[Method], column: type[Method], small: int, large: int, total: int) -> Methods:
    if large <= 10:
        return (fact,)
    if total <= 20 or not small:
        return (fact, column)
    return (column, fact) if small < 10 else (column,)


def _decimal(question: Question) -> Methods:
    if question.form in "+-":
        return (decimals.DecimalSum,)
    a, b = question.numbers
    if any((power_of_ten(n) or 0) > 0 and not n.places for n in ((a, b) if question.form == "*" else (b,))):
        return (decimals.DecimalShift,)
    return (decimals.DecimalProduct,) if question.form == "*" else (decimals.DecimalQuotient,)


def _fraction(question: Question) -> Methods:
    numbers = question.numbers
    mixed = any(number.kind == MIXED for number in numbers)
    if question.form in "*/":
        plain = fractions.FractionProduct if question.form == "*" else fractions.FractionQuotient
        return (fractions.ImproperFirst if mixed else plain,)
    if any(number.whole for number in numbers) and any(number.top >= number.bottom for number in numbers):
        return (fractions.ImproperFirst,)
    return (fractions.FractionSum, fractions.ImproperFirst) if mixed else (fractions.FractionSum,)
