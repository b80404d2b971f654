"""Problems set out as a child would write them on paper."""

from learnloop.subjects.maths.numbers import FRACTION, WHOLE
from learnloop.subjects.maths.questions import Question

# Up to here, children work in their heads.
LARGEST_FACT = {"+": 20, "-": 20, "*": 12}


def layout_of(question: Question) -> str | None:
    form, numbers = question.form, question.numbers
    if question.kind == FRACTION:
        return None
    if form == "/" and numbers[1].kind == WHOLE and numbers[0].over > 12 * numbers[1].over > 12:
        dividend, divisor = numbers
        return f"{' ' * len(divisor.text)} {'_' * (len(dividend.text) + 2)}\n{divisor} ) {dividend}"
    if form not in LARGEST_FACT or max(number.over for number in numbers) <= LARGEST_FACT[form]:
        return None
    # Lining up the points is the child's job, and the very thing that may be misunderstood.
    if question.kind != WHOLE and len({number.places for number in numbers}) > 1:
        return None
    width = max(len(number.text) for number in numbers)
    rows = [f"  {number.text:>{width}}" for number in numbers]
    rows[-1] = form.replace("*", "x") + rows[-1][1:]
    return "\n".join([*rows, "-" * (width + 2)])
