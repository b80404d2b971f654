"""Fraction bars, in which every whole is drawn the same length."""

from math import lcm

from learnloop.subjects.maths.numbers import Number, read_number
from learnloop.subjects.maths.questions import Question

MOST_PARTS = 24
MOST_WHOLES = 6

Row = tuple[str, int, int]
"""A label, the parts that are shaded, and the parts in a whole."""


def fraction_picture(question: Question) -> list[str]:
    form, a, b = question.form, question.numbers[0], question.numbers[-1]
    if form in ("+", "-", "compare", "/"):
        return _same_size_parts(question, a, b)
    if form == "*" and a.fractional and b.fractional:
        return _area(a, b)
    if form == "*":
        part, times = (a, b.over) if a.fractional else (b, a.over)
        if not 0 < times <= MOST_WHOLES:
            return []
        return _bars([*[_row(part)] * times, ("In all:", 0, 0), _over(part.over * times, part.bottom)])
    if form == "equivalent" and question.answer.isdigit() and int(question.answer) * b.over:
        terms = (int(question.answer), b.over)
        other = _over(*(terms if "_/" in question.text else terms[::-1]))
        return _bars([_row(a), other, ("The shaded length is the same.", 0, 0)])
    if form in ("simplify", "to-mixed", "to-improper", "shaded") and a.over <= MOST_WHOLES * MOST_PARTS:
        return _bars(list(dict.fromkeys([_row(a), _row(read_number(question.answer))])))
    return []


def _row(number: Number) -> Row:
    return number.text, number.over, number.bottom


def _over(top: int, bottom: int) -> Row:
    return f"{top}/{bottom}", top, bottom


def _same_size_parts(question: Question, a: Number, b: Number) -> list[str]:
    bottom = lcm(a.bottom, b.bottom)
    left, right = a.over * bottom // a.bottom, b.over * bottom // b.bottom
    rows = [_row(a), _row(b)]
    if a.bottom != b.bottom:
        rows += [("Cut them into parts of the same size.", 0, 0), _over(left, bottom), _over(right, bottom)]
    if question.form == "+":
        rows += [("Put the shaded parts together.", 0, 0), _over(left + right, bottom)]
    elif question.form == "-":
        rows += [(f"Take {right} of the {left} shaded parts away.", 0, 0), _over(left - right, bottom)]
    elif question.form == "/":
        rows += [(f"Measure {left} parts in groups of {right}. That gives {question.answer}.", 0, 0)]
    return _bars(rows)


def _bars(rows: list[Row]) -> list[str]:
    """A row with no parts is a caption."""
    drawn = [row for row in rows if row[2]]
    parts = lcm(*(bottom for *_, bottom in drawn))
    if parts > MOST_PARTS or any(top > MOST_WHOLES * bottom for _, top, bottom in drawn):
        return []
    wholes = max(-(-top // bottom) for _, top, bottom in drawn) or 1
    length = parts * max(2, 48 // wholes // parts)
    margin = max(len(label) for label, *_ in drawn) + 2
    return [
        f"  {label:{margin}}{_bar(top, bottom, length)}" if bottom else label for label, top, bottom in rows
    ]


def _bar(top: int, bottom: int, length: int) -> str:
    starts = range(0, max(top, 1), bottom)
    cells = [[("#" if start + part < top else " ") for part in range(bottom)] for start in starts]
    return " ".join("[" + "|".join(cell * (length // bottom - 1) for cell in whole) + "]" for whole in cells)


def _area(a: Number, b: Number) -> list[str]:
    if a.over > a.bottom or b.over > b.bottom or max(a.bottom, b.bottom) > 12:
        return []
    cells = [
        ["##" if row < a.over and column < b.over else "  " for column in range(b.bottom)]
        for row in range(a.bottom)
    ]
    return [
        f"Cut one whole both ways. Shade {a} of the rows, in {b} of the columns.",
        *("  [" + "][".join(row) + "]" for row in cells),
        f"The shaded part is {a.over * b.over} out of {a.bottom * b.bottom}.",
    ]
