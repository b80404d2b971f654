"""Number lines, for counting on and back, sequences, comparing and rounding."""

from learnloop.subjects.maths.numbers import WHOLE, as_decimal
from learnloop.subjects.maths.questions import Question

LONGEST_COUNT = 10
ROUNDING_WIDTH = 40


def line_picture(question: Question) -> list[str]:
    form, a, b = question.form, question.numbers[0].over, question.numbers[-1].over
    if form == "round":
        return _rounding(question)
    if question.kind != WHOLE or len(question.numbers) > 2:
        return []
    if form == "+" and a + b <= 20 and 0 < min(a, b) <= LONGEST_COUNT:
        return [f"Start at {max(a, b)} and hop on {min(a, b)}.", *_hops(max(a, b), a + b, 1)]
    if form == "-" and a <= 20 and 0 < b <= LONGEST_COUNT:
        return [f"Start at {a} and hop back {b}.", *_hops(a, a - b, -1)]
    if form == "compare" and 0 < abs(a - b) <= LONGEST_COUNT:
        stops = range(min(a, b), max(a, b) + 1)
        return ["Numbers get bigger as you go to the right.", *_line(stops)]
    if form == "next":
        size = b if len(question.numbers) > 1 else 1
        size *= -1 if question.outline.startswith(("before", "count back")) else 1
        return ["Every hop is the same size.", *_hops(a, int(question.answer), size)]
    return []


def _line(stops: range) -> list[str]:
    width = _cell(stops)
    ticks = "+".ljust(width, "-") * (len(stops) - 1) + "+"
    return [f"  {ticks}", "  " + "".join(str(stop).ljust(width) for stop in stops)]


def _cell(stops: range) -> int:
    return max(5, len(str(stops[-1])) + 2)


def _hops(start: int, end: int, size: int) -> list[str]:
    stops = range(min(start, end), max(start, end) + 1, abs(size))
    arrow = "-" * (_cell(stops) - 2)
    hop = f" {arrow}>" if size > 0 else f"<{arrow} "
    return ["  " + hop * (len(stops) - 1), *_line(stops)]


def _rounding(question: Question) -> list[str]:
    number, unit = question.numbers
    low = number.value // unit.value * unit.value
    at = int((number.value - low) / unit.value * ROUNDING_WIDTH)
    half = ROUNDING_WIDTH // 2
    labels = [as_decimal(low + unit.value * step / 2).ljust(half) for step in range(3)]
    return [
        f"  {' ' * at}{number}",
        f"  {' ' * at}v",
        "  " + "+".ljust(half, "-") * 2 + "+",
        "  " + "".join(labels).rstrip(),
        f"From halfway on, round up. {number} rounds to {question.answer}.",
    ]
