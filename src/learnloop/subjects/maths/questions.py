"""A problem as the subject holds it, and the trees of operations inside sums and equations."""

import operator
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from learnloop.errors import UnreadableProblem
from learnloop.subjects.amounts.units import with_unit
from learnloop.subjects.maths.numbers import DECIMAL, FRACTION, MIXED, WHOLE, Number, as_decimal, as_mixed

BLANK = Number("_", WHOLE, 0)
RANK = {"+": 1, "-": 1, "*": 2, "/": 2}
OPPOSITES = {"+": "-", "-": "+", "*": "/", "/": "*"}
OPERATIONS: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}


class Operation(NamedTuple):
    sign: str
    left: "Tree"
    right: "Tree"


Tree = Number | Operation


class Question(NamedTuple):
    form: str
    """The sign of a plain calculation, or a name such as "compare", "round" or "story"."""
    numbers: tuple[Number, ...]
    text: str
    """How it is stored."""
    wording: str
    """How it is put to the child, on one line."""
    answer: str
    outline: str = ""
    """The short spelling that curricula use, where `text` has words or a drawing in place of numbers."""
    wanted: str = ""
    """The form of the answer: lowest, mixed, improper, fraction, digits or, for a list, falling."""
    tree: Tree | None = None
    choices: tuple[str, ...] = ()
    """The possible answers, where they are not numbers."""
    steps: tuple[str, ...] = ()
    """Sentences that lead to the calculation or, where there is no written method, to the answer."""
    hints: tuple[str, ...] = ()
    """Given only for a question that no written method works out, such as putting numbers in order."""
    unit: str = ""
    """Of the answer."""
    spare: tuple[Number, ...] = ()
    """A story's numbers that its answer does not need."""
    like: "Question | None" = None
    """The question whose skill this one takes, where no skill asks in its way."""
    has_skill: bool = True
    """False where no skill is about it, as none is about shapes or the clock."""
    about: str = ""
    """Where no pattern fits, what it surely asks, such as "time-between". A curriculum may name its skill."""
    situation: str = ""
    """Of a story: its name in `SITUATIONS`."""
    keyed: bool = False
    """Its text ends in its answer."""

    def __hash__(self) -> int:
        # Questions are the keys of several caches, and hashing every part of one each time would be slow.
        return hash(self.text)

    @property
    def full_answer(self) -> str:
        return with_unit(self.answer, self.unit)

    @property
    def has_method(self) -> bool:
        return not self.hints

    @property
    def kind(self) -> str:
        return kind_of(self.numbers)

    @property
    def has_brackets(self) -> bool:
        return self.tree is not None and "(" in written(self.tree)

    @property
    def is_one_count(self) -> bool:
        """One more or one less than a number below 100, which a child counts and never puts in columns."""
        if self.form not in ("+", "-") or self.kind != WHOLE or len(self.numbers) != 2:
            return False
        sizes = [number.over for number in self.numbers]
        return 1 in sizes and max(sizes) < 100


def kind_of(numbers: tuple[Number, ...]) -> str:
    """Whole, decimal or fraction: the hardest kind of number among these."""
    kind = WHOLE
    for number in numbers:
        if number.kind != WHOLE and kind != FRACTION:
            kind = DECIMAL if number.kind == DECIMAL else FRACTION
    return kind


def leaves(tree: Tree) -> tuple[Number, ...]:
    return (tree,) if isinstance(tree, Number) else leaves(tree.left) + leaves(tree.right)


def signs(tree: Tree) -> str:
    return "" if isinstance(tree, Number) else signs(tree.left) + tree.sign + signs(tree.right)


def evaluate(tree: Tree) -> Fraction:
    if isinstance(tree, Number):
        return tree.value
    return OPERATIONS[tree.sign](evaluate(tree.left), evaluate(tree.right))


def written(tree: Tree) -> str:
    """The tree as problem text, with only the brackets that it needs."""
    if isinstance(tree, Number):
        return tree.text

    def side(part: Tree, lowest_bare: int) -> str:
        if isinstance(part, Number):
            return f"({part})" if tree.sign == "/" and part.fractional else part.text
        return written(part) if RANK[part.sign] >= lowest_bare else f"({written(part)})"

    rank = RANK.get(tree.sign, 0)
    return f"{side(tree.left, rank)} {tree.sign} {side(tree.right, rank + 1)}"


def spoken(text: str) -> str:
    """Problem text with the signs that a child knows."""
    return text.replace(" * ", " x ").replace(" / ", " divided by ")


def value_text(value: Fraction, numbers: tuple[Number, ...]) -> str:
    """A result, written in the same way as the numbers that it came from."""
    if kind_of(numbers) == DECIMAL:
        return as_decimal(value)
    return as_mixed(value) if any(number.kind == MIXED for number in numbers) else str(value)


def calculation(tree: Operation) -> Question:
    """One operation, a column of numbers to add, or a longer expression."""
    numbers, text, value = leaves(tree), written(tree), evaluate(tree)
    kind, form, advice = kind_of(numbers), tree.sign, ""
    column = kind != FRACTION and set(signs(tree)) == {"+"} and "(" not in text
    if (len(numbers) > 2 and not column) or (kind == FRACTION and "." in text):
        form = "expression"
    answer = value_text(value, numbers)
    if form == "/" and kind == WHOLE and value > 1 and value.denominator > 1:
        answer = "{} R {}".format(*divmod(numbers[0].over, numbers[1].over))
        advice = " Write any remainder after an R."
    elif form in "+-" and kind == FRACTION and any(number.whole for number in numbers):
        answer = as_mixed(value)
    return Question(form, numbers, text, f"{spoken(text)} = ?{advice}", answer, tree=tree)


def comparison(left: Number, right: Number) -> Question:
    wording = f"Which sign goes in the gap: <, > or = ?   {left} __ {right}"
    answer = sign_between(left.value, right.value)
    return Question("compare", (left, right), f"{left} ? {right}", wording, answer, choices=("<", ">", "="))


def sign_between(left: Fraction | int, right: Fraction | int) -> str:
    return "<" if left < right else ">" if left > right else "="


def undo(side: Operation, total: Fraction) -> tuple[Tree, Fraction, str, Fraction]:
    """Peel one operation from the side with the blank: what is left of it, and the sum that it equals."""
    opposite = OPPOSITES[side.sign]
    if BLANK in leaves(side.left):
        known = evaluate(side.right)
        if side.sign == "/" and not known:
            raise ZeroDivisionError
        return side.left, total, opposite, known
    known = evaluate(side.left)
    if side.sign == "/" and not known:
        raise ZeroDivisionError
    return (
        (side.right, total, opposite, known) if side.sign in "+*" else (side.right, known, side.sign, total)
    )


def equation(left: Tree, right: Tree) -> Question:
    """Two sides with one blank between them."""
    tree = Operation("=", left, right)
    numbers = tuple(number for number in leaves(tree) if number is not BLANK)
    side, other = (left, right) if BLANK in leaves(left) else (right, left)
    form, text = "equation", written(tree)
    pair = isinstance(side, Operation) and side.sign == "/" and [n.kind for n in leaves(side)] == [WHOLE] * 2
    if pair and isinstance(other, Number) and other.kind == FRACTION:
        form, text = "equivalent", f"{other} = {written(side).replace(' ', '')}"
        tree, numbers = Operation("=", other, side), (other, *(n for n in leaves(side) if n is not BLANK))
    try:
        value = evaluate(other)
        while isinstance(side, Operation):
            side, first, sign, second = undo(side, value)
            value = OPERATIONS[sign](first, second)
    except ZeroDivisionError:
        raise UnreadableProblem(f"No one number fits the blank in {text}.") from None
    wording = f"What number goes in the gap?   {spoken(text).replace('_', '__')}"
    return Question(form, numbers, text, wording, value_text(value, numbers), tree=tree)
