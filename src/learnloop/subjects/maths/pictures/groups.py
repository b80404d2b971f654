"""Rows of counters for the tables and for sharing, a grid for larger products, and a balance."""

from learnloop.subjects.maths.methods.places import expanded
from learnloop.subjects.maths.numbers import WHOLE
from learnloop.subjects.maths.questions import BLANK, Operation, Question, leaves, signs

LARGEST_TABLE = 12


def group_picture(question: Question) -> list[str]:
    a, b = question.numbers[0].over, question.numbers[-1].over
    if question.kind != WHOLE or not a * b:
        return []
    if question.form == "*":
        small, large = sorted((a, b))
        return _rows(a * b, large) if large <= LARGEST_TABLE else _grid(large, small)
    if question.form == "/" and b <= LARGEST_TABLE and b <= a <= LARGEST_TABLE * b:
        return [*_rows(a, b), f"Count the full rows: {a} divided by {b} is {question.answer}."]
    if question.form == "parity" and a <= 30:
        return ["Put them in pairs.", "  " + "o " * (a - a // 2), "  " + "o " * (a // 2)]
    if question.form == "equation" and isinstance(question.tree, Operation):
        return _balance(question.tree, question.answer)
    return []


def _rows(total: int, size: int) -> list[str]:
    rows = [f"  {'o ' * size}  {count}" for count in range(size, total + 1, size)]
    left = [f"  {('o ' * (total % size)).ljust(2 * size)}  {total % size} left over"] if total % size else []
    return [f"Each row has {size}.", *rows, *left]


def _grid(top: int, side: int) -> list[str]:
    table = [["x", *map(str, expanded(top))]]
    table += [[str(part * each) for each in (1, *expanded(top))] for part in expanded(side)]
    width = max(len(cell) for row in table for cell in row)
    rule = "  " + "+".join(["-" * (width + 2)] * len(table[0]))
    drawn = [line for row in table for line in ("  " + "|".join(f" {cell:>{width}} " for cell in row), rule)]
    return [
        "Split the numbers by place, and multiply to fill each box.",
        *drawn,
        f"The boxes add up to {top * side}.",
    ]


def _balance(tree: Operation, answer: str) -> list[str]:
    if set(signs(tree)) != set("+=") or not answer.isdigit():
        return []
    sizes = [
        [int(answer) if n is BLANK else n.over for n in leaves(side)] for side in (tree.left, tree.right)
    ]
    if sum(sizes[0]) > 30:
        return []
    lines = ["Both sides must have the same number. Each ? is a missing one."]
    for label, side, counts in zip(("left ", "right"), (tree.left, tree.right), sizes, strict=True):
        piles = [("?" if n is BLANK else "o") * count for n, count in zip(leaves(side), counts, strict=True)]
        lines.append(f"  {label}   {' '.join(piles)}")
    return [*lines, f"The missing number is {answer}."]
