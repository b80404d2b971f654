"""Formulas in Python's spelling, worked exactly. Python only parses them: nothing in one is run as code."""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

from learnloop.curriculum.tables import suggestion
from learnloop.subjects.templates.functions import FUNCTIONS
from learnloop.subjects.templates.values import (
    MAX_BITS,
    MAX_LIST_LENGTH,
    DecimalNumber,
    FormulaError,
    Number,
    Undefined,
    bounded,
    described,
    number,
    too_large,
    too_long,
    whole,
)
from learnloop.text import quoted

# With no loops, these bound the time that a formula can take.
MAX_FORMULA_CHARS = 500
MAX_DEPTH = 40

_CURLY_QUOTES = str.maketrans("‘’", "''")
_SIGNS = {"×": "*", "÷": "/", "−": "-", "–": "-", "≤": "<=", "≥": ">=", "≠": "!="}

Scope = Mapping[str, Any]
_Part = Callable[[Scope], Any]


def _divide(top: Number, bottom: Number) -> Number:
    return Fraction(top, bottom)


def _power(base: Number, exponent: Number) -> Number:
    bits = max(base.numerator.bit_length(), base.denominator.bit_length()) - 1
    if bits * abs(whole(exponent)) > MAX_BITS:
        raise too_large()
    return Fraction(base) ** whole(exponent)


_ARITHMETIC: dict[type[ast.operator], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: _divide,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: _power,
}
_COMPARISONS: dict[type[ast.cmpop], Callable[[Any, Any], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: lambda left, right: number(left) < number(right),
    ast.LtE: lambda left, right: number(left) <= number(right),
    ast.Gt: lambda left, right: number(left) > number(right),
    ast.GtE: lambda left, right: number(left) >= number(right),
    ast.In: lambda left, right: left in right,
    ast.NotIn: lambda left, right: left not in right,
}


class Formula:
    """Raises `FormulaError`, both when it is made and when it is called.

    Formulas have Python's spelling, but are never run as code. They have `+ - * / // % **`, comparisons,
    `in`, `and`, `or`, `not`, `a if condition else b`, text in quotes, and flat lists with `[0]`, `+` and `*`.
    There are no loops.

    Arithmetic is exact. A result is written with a point if it was worked out from a number with one and its
    digits end, and otherwise as a fraction in lowest terms. Functions leave out the `None` entries of a list.
    `round` takes a half away from zero, `sqrt` needs a square, and `part` names halves to twelfths,
    hundredths and thousandths.
    """

    def __init__(self, text: str) -> None:
        self.text = " ".join(text.split())
        self.names: set[str] = set()
        """The variables that it uses."""
        try:
            self._code = self.text if self.text.isascii() else _straightened(self.text)
            self._run = self._part(tree := _parsed(self._code), 0)
        except FormulaError as error:
            raise FormulaError(str(error), self.text) from None
        self.is_a_list = isinstance(tree, ast.Tuple | ast.List)

    def __call__(self, scope: Scope) -> Any:
        try:
            return self._run(scope)
        except FormulaError as error:
            error.formula = error.formula or self.text
            raise
        except ZeroDivisionError:
            raise Undefined("divides by zero", self.text) from None
        except (TypeError, ValueError):
            cause = "gives a function or an operator the wrong number or kind of values"
            raise FormulaError(cause, self.text) from None
        except RecursionError:
            raise FormulaError("depends on too long a chain of others", self.text) from None

    def _part(self, node: ast.expr, depth: int) -> _Part:
        if depth > MAX_DEPTH:
            raise FormulaError(f"is nested too deeply: the limit is {MAX_DEPTH} levels")

        def inner(child: ast.expr) -> _Part:
            return self._part(child, depth + 1)

        match node:
            case ast.Constant(value=int() | float() | str() | None as value):
                constant = bounded(self._decimal(node) if isinstance(value, float) else value)
                return lambda scope: constant
            case ast.Name(id=name):
                self.names.add(name)
                return operator.itemgetter(name)
            case ast.BinOp(left, op, right) if type(op) in _ARITHMETIC:
                return _calculation(_ARITHMETIC[type(op)], inner(left), inner(right))
            case ast.BinOp(op=ast.BitXor()):
                raise FormulaError("has ^; write ** for a power")
            case ast.UnaryOp(ast.USub() | ast.UAdd() as op, operand):
                return _calculation(
                    operator.sub if isinstance(op, ast.USub) else operator.add, lambda _: 0, inner(operand)
                )
            case ast.UnaryOp(ast.Not(), operand):
                denied = inner(operand)
                return lambda scope: not denied(scope)
            case ast.BoolOp(op, values):
                return _first_deciding(isinstance(op, ast.Or), list(map(inner, values)))
            case ast.Compare(left, ops, others) if all(type(op) in _COMPARISONS for op in ops):
                links = [(_COMPARISONS[type(op)], inner(each)) for op, each in zip(ops, others, strict=True)]
                return _comparison(inner(left), links)
            case ast.IfExp(test, body, orelse):
                condition, then, otherwise = inner(test), inner(body), inner(orelse)
                return lambda scope: then(scope) if condition(scope) else otherwise(scope)
            case ast.List(entries) | ast.Tuple(entries):
                parts = list(map(inner, entries))
                return lambda scope: _flat(tuple(part(scope) for part in parts))
            case ast.Subscript(value, index):
                entries_of, place = inner(value), inner(index)
                return lambda scope: _entry(entries_of(scope), place(scope))
            case ast.Attribute(value, name) if not name.startswith("_"):
                row = inner(value)
                return lambda scope: _field(row(scope), name)
            case ast.Call(ast.Name(id=name), arguments, []) if name in FUNCTIONS:
                function, parts = FUNCTIONS[name], list(map(inner, arguments))
                return lambda scope: bounded(function(*[part(scope) for part in parts]))
            case ast.Call(ast.Name(id=name)) if name not in FUNCTIONS:
                advice = "; write * to multiply" if len(name) == 1 else suggestion(name, FUNCTIONS)
                raise FormulaError(f"calls an unknown function {quoted(name)}{advice}")
            case ast.Set():
                raise FormulaError("has braces, which belong only in text; leave them out")
            case ast.Call(ast.Constant() | ast.BinOp()):
                raise FormulaError("has no sign before a bracket; write * to multiply")
        raise FormulaError(f"has {quoted(self._source(node))}, which is not allowed in a formula")

    def _source(self, node: ast.expr) -> str:
        return self._code.encode()[node.col_offset : node.end_col_offset].decode()

    def _decimal(self, node: ast.expr) -> DecimalNumber:
        """From the digits as written, since Python has already rounded them to a float."""
        if not re.fullmatch("[0-9.]+", digits := self._source(node)):
            raise FormulaError(f"has {quoted(digits)}; write the number out, or use 10 ** n")
        return DecimalNumber(digits)


formula = lru_cache(maxsize=8192)(Formula)


def _straightened(text: str) -> str:
    """With the quotes and signs that a word processor puts in made plain, but not inside a text."""
    text = text if "'" in text else text.translate(_CURLY_QUOTES)
    return re.sub("'[^']*'|\"[^\"]*\"|[×÷−–≤≥≠]", lambda found: _SIGNS.get(found[0], found[0]), text)


def _parsed(text: str) -> ast.expr:
    if len(text) > MAX_FORMULA_CHARS:
        raise FormulaError(f"is too long: the limit is {MAX_FORMULA_CHARS} characters")
    # Python would take the rest of the line for a comment, or warn of an escape.
    if "\\" in text or "#" in re.sub("'[^']*'|\"[^\"]*\"", "", text):
        raise FormulaError("has a \\ or a #, which is not allowed in a formula")
    try:
        return ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        advice = (
            ("<>|=[<>]", "; the comparisons are == != < <= > and >="),
            ("(?<![=<>!])=(?!=)", "; write == to compare"),
            (r"&|\||\b(?:AND|OR|NOT)\b", "; write and, or and not as words, in small letters"),
            (r"\w x \w|\b[0-9]+[a-z]", "; write * to multiply"),
        )
        hint = next((words for pattern, words in advice if re.search(pattern, text)), "")
        raise FormulaError(f"cannot be read{hint}") from None


def _calculation(work: Callable[[Any, Any], Any], first: _Part, second: _Part) -> _Part:
    def run(scope: Scope) -> Any:
        left, right = first(scope), second(scope)
        if isinstance(left, str | tuple) or isinstance(right, tuple):
            return _joined(work, left, right)
        result = bounded(work(number(left), number(right)))
        if type(left) is DecimalNumber or type(right) is DecimalNumber:
            return DecimalNumber(result) if work is not operator.floordiv else result
        return result.numerator if result.denominator == 1 else result

    return run


def _joined(work: Callable[[Any, Any], Any], left: Any, right: Any) -> Any:
    """Texts and lists can be put end to end, and a list repeated."""
    if work is operator.add and type(left) is type(right):
        return bounded(left + right)
    if work is operator.mul and tuple in (type(left), type(right)):
        entries, times = (left, right) if isinstance(left, tuple) else (right, left)
        if max(1, len(entries)) * whole(times) > MAX_LIST_LENGTH:
            raise too_long()
        return entries * max(0, whole(times))
    raise FormulaError(f"cannot calculate with {described(left)} and {described(right)}")


def _first_deciding(decides: bool, parts: list[_Part]) -> _Part:
    def run(scope: Scope) -> Any:
        for part in parts:
            if bool(value := part(scope)) is decides:
                break
        return value

    return run


def _comparison(first: _Part, links: list[tuple[Callable[[Any, Any], bool], _Part]]) -> _Part:
    def run(scope: Scope) -> bool:
        left = first(scope)
        for holds, part in links:
            if not holds(left, right := part(scope)):
                return False
            left = right
        return True

    return run


def _flat(entries: tuple[Any, ...]) -> tuple[Any, ...]:
    # Lists of lists could double in size with each `let`.
    if any(isinstance(each, tuple) for each in entries):
        raise FormulaError("puts a list inside a list")
    return entries


def _entry(entries: Any, place: Any) -> Any:
    if not isinstance(entries, str | tuple):
        raise FormulaError(f"needs a list before [, where it has {described(entries)}")
    if not -len(entries) <= whole(place) < len(entries):
        raise Undefined(f"asks for entry {whole(place)} of {len(entries)}, which are counted from 0")
    return entries[whole(place)]


def _field(row: Any, name: str) -> Any:
    if not isinstance(row, dict):
        raise FormulaError(
            f"asks for the field {quoted(name)} of {described(row)}, but only a row has fields"
        )
    if name not in row:
        raise FormulaError(f"asks for the field {quoted(name)}, which no row has{suggestion(name, row)}")
    return row[name]
