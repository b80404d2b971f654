"""Formulas are exact and limited, and the text around them reads as a person would write it."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learnloop.subjects.algebra.meaning import are_equal
from learnloop.subjects.algebra.reading import read_algebra
from learnloop.subjects.templates.functions import FUNCTIONS
from learnloop.subjects.templates.values import FormulaError
from learnloop.subjects.templates.wording import wording

VALUES = {"one": 1, "zero": 0, "n": 4, "m": -3, "half": Fraction(1, 2), "fruit": "apple", "things": "boxes"}
VALUES |= {"coin": {"name": "penny", "sizes": (1, 2)}}


@pytest.mark.parametrize(
    ("text", "written"),
    [
        (
            "{0.1 + 0.2} {0.1 * 3 == 0.3} {1 / 3 + 1 / 6} {2 ** -2} {7.5 // 2} {-7 % 3}",
            "0.3 true 1/2 1/4 3 2",
        ),
        ("{0.1234567890123456789 * 10 ** 19}", "1234567890123456789"),
        ("{round(2.5)} {round(-2.5)} {round(1.005, 2)} {round(450, -2)}", "3 -3 1.01 500"),
        ("one {part(8)}, {3} {parts(2)} or {1} {parts(100)}", "one eighth, 3 halves or 1 hundredth"),
        ("{decimal(3 / 4)} {fraction(0.75)} {mixed(-7 / 4)} {words(21)}", "0.75 3/4 -1 3/4 twenty-one"),
        ("{gcd(12, 18)} {lcm(4, 6)} {sqrt(0.25)}: {factors(12)}", "6 12 0.5: 1, 2, 3, 4, 6, 12"),
        ("{count(n, coin.name)}, {listed([fruit, None, coin.sizes[1]])}", "4 pennies, apple and 2"),
        ("{2 / 3:.2f} {1234567:,} {n}:{n:02} {{n}} {'a:b'}", "0.67 1,234,567 4:04 {n} a:b"),
        ("{1 < n <= 4 and not m in [1, 2]}", "true"),
        ("{n × 2 − 1 if n ≥ 4 else 0} {‘a × b’}", "7 a × b"),
        ("{when(n > 9)}{n / zero}", None),
        ("We need 5, but there are only {one}.", "We need 5, but there is only 1."),
        ("There are {one} red {things}. {one} feet are here.", "There is 1 red box. 1 foot is here."),
        ("{n} dimes and {one} pennies are worth", "4 dimes and 1 penny are worth"),
        ("{n} apple(s), {one} box(es), {one:d} apples", "4 apples, 1 box, 1 apples"),
        ("{one} times 3. Bus {one} leaves now. {one} leaves 4.", "1 times 3. Bus 1 leaves now. 1 leaves 4."),
        (
            "A {fruit} is on a {2 * n} m rope by shape A {fruit}",
            "An apple is on an 8 m rope by shape A apple",
        ),
        ("Voy a {fruit}", "Voy a apple"),
        ("{one}x + {m} = {-one}y - {m}", "x - 3 = -y + 3"),
        ("x^2 + {zero}x + {m}; {zero}x - {n}; {n}x + {zero} = {zero}", "x^2 - 3; -4; 4x = 0"),
        ("{n} - {m} x {m}; {m}^2; {half}x; {n} / {half}", "4 - (-3) x (-3); (-3)^2; (1/2)x; 4 / (1/2)"),
        ("{one}m, {one}p, {one}st, ${7 / 2}, ${n}, ${m}", "1m, 1p, 1st, $3.50, $4, -$3"),
    ],
)
def test_text_comes_out_exact_and_natural(text, written):
    assert wording(text).fill(VALUES) == written


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.sampled_from(
        [
            "{a}x + {b}",
            "{a}x^2 - {b}x + {c}",
            "{a}(x - {b}) + {c}(y + {a})",
            "x - {a}^2 + {b}y",
            "x + {a} * {b} - {c}",
            "y - {a}x * 2 + {b} / 5",
            "3 - {a}(x + {b})^2 - {c}xy",
            "-{a}x + {b}",
        ]
    ),
    st.lists(st.sampled_from([-2, -1, 0, 1, 2, Fraction(1, 2), Fraction(-3, 2)]), min_size=3, max_size=3),
)
def test_tidying_algebra_never_changes_its_value(text, numbers):
    values = dict(zip("abc", numbers, strict=True))
    bracketed = text.format(**{name: f"({value})" for name, value in values.items()})
    tidy = wording(text).fill(values)
    assert are_equal(read_algebra(tidy)[0].left, read_algebra(bracketed)[0].left), tidy
    assert "+ -" not in tidy and "- -" not in tidy and "--" not in tidy


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("__import__('os')", "unknown function '__import__'"),
        ("n.__class__", "not allowed"),
        ("n.real", "only a row has fields"),
        ("fruit.upper()", "not allowed"),
        ("[x for x in range(9)]", "not allowed"),
        ("(lambda: 1)()", "not allowed"),
        ("9 ** 9 ** 9", "too large"),
        ("1e999999999", "write the number out"),
        ("fruit * 10 ** 9", "cannot calculate with text"),
        ("[1] * 10 ** 9", "too long"),
        ("range(10 ** 30)", "too long"),
        ("round(1, 10 ** 9)", "at most 20 places"),
        ("[[1]]", "list inside a list"),
        ("-" * 300 + "1", "nested too deeply"),
        ("1+" * 300 + "1", "too long"),
        ("n / zero", "divides by zero"),
        ("2 ** 0.5", "needs a whole number"),
        ("n ^ 2", r"write \*\* for a power"),
        ("2(n + 1)", r"write \* to multiply"),
        ("n = 4", "write == to compare"),
        ("gcf(4, 6)", "unknown function 'gcf'"),
        ("coin", "such as .name"),
        ("{n", "no partner"),
    ],
)
def test_a_bad_formula_is_refused_with_its_cause(formula, cause):
    with pytest.raises(FormulaError, match=cause):
        wording(f"{{{formula}}}").fill(VALUES)


@pytest.mark.parametrize("function", FUNCTIONS)
def test_a_function_meets_any_value_with_a_result_or_a_cause(function):
    values = ["n", "m", "half", "zero", "fruit", "coin", "coin.sizes", "None", "[]", "10 ** 50", "True"]
    results = 0
    for arguments in ["", *values, *(f"{x}, {y}" for x in values for y in values)]:
        try:
            wording(f"{{{function}({arguments})}}").fill(VALUES)
            results += 1
        except FormulaError as error:
            assert error.formula
    assert results
