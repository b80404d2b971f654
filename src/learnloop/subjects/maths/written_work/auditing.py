"""Going through a child's working as a teacher does: does each step follow from their own steps before it?

So one slip is one fault, however far it is carried on.
"""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from learnloop.content import Columns, Division, DivisionStep
from learnloop.content.working import DividingStep, Working
from learnloop.content.written import cells_of
from learnloop.errors import UnreadableProblem
from learnloop.subjects.amounts.characters import plain
from learnloop.subjects.maths.numbers import Number
from learnloop.subjects.maths.parser.expressions import NotArithmetic, read_tree
from learnloop.subjects.maths.questions import Tree, evaluate, leaves

# Two rows away in the nine times table.
WIDEST_FACT_SLIP = 18
ANSWER = "answer"


class Check(NamedTuple):
    row: str
    at: int
    gap: int | None
    """How far out the step is: 0 if it follows, and None if it is no matter of a number fact."""
    task: str = ""
    """What was to be done, such as "adding"."""


def _method(row: str, index: int, sound: bool, task: str) -> Check:
    return Check(row, index, 0 if sound else None, task)


def cell(cells: tuple[str | None, ...], index: int) -> int | None:
    return int(text) if index < len(cells) and (text := cells[index]) else None


def digits_of(number: str) -> list[int]:
    return [int(digit) for digit in cells_of(number)[0]]


def size_of(gap: int) -> int:
    """How far out a fact was, whichever column it fell in."""
    return int(str(abs(gap)).rstrip("0") or 0)


def audit_columns(right: Columns, working: Working) -> Iterator[Check]:
    """`right` is the finished paper of the right method. `working.result` has a digit in every column."""
    if right.sign == "-":
        return _subtraction(right, working)
    if right.sign == "+":
        numbers = [digits_of(number) for number in right.numbers]
        totals = [sum(sum(row[at : at + 1]) for row in numbers) for at in range(max(map(len, numbers)))]
        return _carrying(totals, 0, working, "adding")
    top, multiplier = right.numbers
    by = multiplier.rstrip("0")
    if len(by) != 1 or any(working.partials):
        return _partial_products(top, multiplier, working)
    return _carrying(
        [digit * int(by) for digit in digits_of(top)], len(multiplier) - 1, working, "multiplying"
    )


def joined(cells: tuple[str | None, ...]) -> int:
    return int("".join(text or "0" for text in cells[::-1]) or 0)


def _carrying(totals: list[int], zeros: int, working: Working, task: str) -> Iterator[Check]:
    for index in range(zeros * bool(working.result)):
        yield _method("result", index, not cell(working.result, index), "zeros")
    if cell(working.carries, 0):
        yield _method("carries", 0, False, "carrying")
    carry = 0
    for index, total in enumerate(totals):
        due, column, last = total + carry, index + zeros, index == len(totals) - 1
        digit = joined(working.result[column:]) if last else cell(working.result, column) or 0
        carried = None if last else cell(working.carries, index + 1)
        if not working.result:
            digit = due if last else due % 10
        if carried is None:
            # A carry that is kept in the head is taken to be the one that makes the smallest slip.
            carried = max(0, round((due - digit) / 10))
        carry = 0 if last else carried
        if not last and (digit > 9 or (digit == due % 10 and carry != due // 10)):
            yield _method("carries", index + 1, False, "carrying")
        else:
            yield Check("result", column, 10 * carry + digit - due, task)


def _subtraction(right: Columns, working: Working) -> Iterator[Check]:
    tops, bottoms = map(digits_of, right.numbers)
    for index, printed in enumerate(tops):
        due, own = cell(right.borrows, index), cell(working.borrows, index)
        top = printed if due is None else due
        if own is not None:
            yield _method("borrows", index, own == top, "borrowing")
            top = own
        if working.result:
            last = index == len(tops) - 1
            digit = joined(working.result[index:]) if last else cell(working.result, index) or 0
            yield Check("result", index, digit - top + sum(bottoms[index : index + 1]), "subtracting")


def _partial_products(top: str, multiplier: str, working: Working) -> Iterator[Check]:
    """The rows may come in any order, from either number, or from every pair of digits."""
    a, b = int(top), int(multiplier)
    tops, bys = (
        [digit * 10**at for at, digit in enumerate(digits_of(n)) if digit] for n in (top, multiplier)
    )
    own = {index: int(row) for index, row in enumerate(working.partials) if row and int(row)}
    plans = [[a * by for by in bys], [b * by for by in tops], [x * y for x, y in product(tops, bys)]]
    if sum(own.values()) == a * b:
        plans = [list(own.values())]
    missing = min(plans, key=lambda plan: (-len(set(plan) & set(own.values())), abs(len(plan) - len(own))))
    wrong = {}
    for index, row in own.items():
        if row in missing:
            missing.remove(row)
        else:
            wrong[index] = row
    for index, row in own.items():
        due = min(missing, key=lambda due: abs(due - row), default=None) if index in wrong else row
        if index in wrong and due is not None:
            missing.remove(due)
        if due is not None and due != row and size_of(due) == size_of(row):
            yield _method("partials", index, False, "placing")
        else:
            yield Check("partials", index, None if due is None else row - due, "multiplying")
    total = joined(working.result)
    if own and missing and total == sum(own.values()):
        yield _method("partials", len(working.partials), False, "rows")
    elif own and working.result and not missing:
        gap = total - sum(own.values())
        yield Check("result", len(str(gap)) - len(str(gap).rstrip("0")) if gap else 0, gap, "adding")


def is_idle(step: DividingStep, divisor: int) -> bool:
    """Nothing fits. Some children write such a round out, and some only bring down the next digit."""
    if step.digit or step.taken:
        return not int(step.digit or step.taken or 0) and int(step.part or 0) < divisor
    return int(step.part) < divisor if step.part else step.digit == "" and not step.left


def audit_division(paper: Division, working: Working) -> Iterator[tuple[DivisionStep, list[Check]]]:
    """Each step, with any gaps in it filled from the rest, and its checks."""
    divisor, to_come, left = int(paper.divisor), digits_of(paper.dividend), 0
    for index, step in enumerate(working.steps):
        due, idle = left, is_idle(step, divisor)
        while to_come:
            due = due * 10 + to_come.pop()
            if step.part:
                ends_here = len(str(due)) >= len(str(int(step.part))) and (idle or index > 0)
            else:
                # Each later step stands over a digit of its own.
                ends_here = idle or len(to_come) < len(working.steps) - index
            if ends_here or due >= divisor:
                break
        part = int(step.part or due)
        digit = 0 if idle else int(step.digit or int(step.taken or part) // divisor)
        taken = int(step.taken or digit * divisor)
        left = max(0, part - taken) if not step.left else int(step.left)
        # A wrong times fact that fits explains the digit that was chosen with it.
        chosen_well = digit == part // divisor or (taken != digit * divisor and 0 <= part - taken < divisor)
        above = "" if idle and step.digit == "" else str(digit)
        yield (
            DivisionStep(len(to_come), str(part), above, str(taken), str(left)),
            [
                _method("steps", index, part == due, "bringing down"),
                Check("steps", index, 0 if chosen_well else digit - part // divisor, "dividing"),
                Check("steps", index, taken - digit * divisor, "multiplying"),
                Check("steps", index, left - max(0, part - taken), "subtracting"),
            ],
        )


def audit_quotient(
    paper: Division, steps: Sequence[DivisionStep], answer: str, decimal: bool
) -> Iterator[Check]:
    """Whether the answer is what the child's steps come to, if they go to the end."""
    last = steps[-1]
    left = int(last.left + paper.dividend[len(paper.dividend) - last.column :])
    if last.column and left >= int(paper.divisor):
        return
    quotient, _, remainder = answer.partition(" R ")
    above = sum(int(step.digit or 0) * 10**step.column for step in steps)
    digits = int(quotient.replace(".", ""))
    # Where the point goes is a step of its own.
    if digits != above and not (decimal and size_of(digits) == size_of(above)):
        gaps = [index for index, step in enumerate(steps) if index and not step.digit]
        closed_up = gaps and digits == int("".join(step.digit for step in steps) or 0)
        yield Check("steps", gaps[0], None, "zero") if closed_up else Check(ANSWER, 0, None, "copying")
    elif not decimal and int(remainder or 0) != left:
        yield Check(ANSWER, 0, None, "remainder")


def tree_of(line: str) -> Tree | None:
    """None for a line that means nothing, such as one with 0 on the bottom of a fraction."""
    try:
        tree = read_tree(re.sub("[x·]", "*", plain(line)).replace(":", " / "))
        evaluate(tree)
    except (NotArithmetic, UnreadableProblem, ZeroDivisionError):
        return None
    return tree


def value_of(line: str) -> Fraction | None:
    return None if (tree := tree_of(line)) is None else evaluate(tree)


def sides_of(line: str) -> list[str]:
    return [side.strip() for side in line.split("=") if side.strip()]


def is_aside(question: Tree, line: str) -> bool:
    """Work on one of the question's numbers, such as 1/2 = 3/6."""
    first, *rest = sides_of(line) or [""]
    return bool(rest) and isinstance(tree := tree_of(first), Number) and tree in leaves(question)


def audit_lines(question: Tree, lines: tuple[str, ...], answer: str) -> Iterator[Check]:
    """Each line must be worth what the one before it is."""
    worth: Fraction | None = evaluate(question)
    for index, line in enumerate((*lines, answer)):
        aside = is_aside(question, line)
        before = value_of(sides_of(line)[0]) if aside else worth
        for side in sides_of(line):
            if before is not None:
                gap = 0 if value_of(side) == before else _one_number_out(side, before)
                yield Check("lines", index, gap) if index < len(lines) else Check(ANSWER, 0, gap)
            before = value_of(side)
        # The line after a faulty aside cannot be expected to keep the value.
        worth = before if not aside else worth if before == value_of(sides_of(line)[0]) else None


def _one_number_out(line: str, worth: Fraction) -> int | None:
    """The smallest change to one number of the line that would fix it."""
    numerals = list(re.finditer("[0-9]+", line))
    for size in range(1, WIDEST_FACT_SLIP + 1):
        for gap, at in product((size, -size), numerals):
            fixed = int(at[0]) - gap
            if fixed > 0 and value_of(f"{line[: at.start()]}{fixed}{line[at.end() :]}") == worth:
                return gap
    return None
