"""Problems set out as a child would write them on paper."""

from learnloop.content import Columns, Division
from learnloop.content.written import plain_columns, plain_division
from learnloop.subjects.maths.methods import in_the_head
from learnloop.subjects.maths.numbers import FRACTION, WHOLE, power_of_ten
from learnloop.subjects.maths.questions import Question

# Up to here, children work in their heads.
LARGEST_FACT = {"+": 20, "-": 20, "*": 12}
_STEPS = {
    **dict.fromkeys(("one-carry", "several-carries"), "carrying"),
    **dict.fromkeys(("one-borrow", "several-borrows"), "borrowing"),
    "zero-in-quotient": "the 0 in the answer",
}


def layout_of(question: Question) -> str | None:
    """What `on_paper` comes to in a terminal. Every problem that is made needs it, so no block is built."""
    if not _is_written(question):
        return None
    texts = [number.text for number in question.numbers]
    return "\n".join(plain_division(*texts) if question.form == "/" else plain_columns(question.form, texts))


def on_paper(question: Question) -> Columns | Division | None:
    if not _is_written(question):
        return None
    texts = tuple(number.text for number in question.numbers)
    if question.form == "/":
        return Division(texts[0], texts[1])
    return Columns("+" if question.form == "+" else "-" if question.form == "-" else "*", texts)


def tricky_step(question: Question, features: tuple[str, ...]) -> str | None:
    """Only a step that the problem cannot be done without."""
    if question.form in ("+", "-") and {"related-denominators", "unlike-denominators"} & set(features):
        return "making the parts the same size"
    if question.form in ("+", "-") and "unequal-places" in features:
        return "lining up the points"
    return next((_STEPS[tag] for tag in features if tag in _STEPS), None) if _is_written(question) else None


def _is_written(question: Question) -> bool:
    form, numbers = question.form, question.numbers
    # Columns would hide the units or the wording of a question that is only like one of ours.
    if question.kind == FRACTION or question.like or in_the_head(question):
        return False
    if form == "/":
        # Dividing by 10 or 100 is done by moving the digits, unless it leaves a remainder.
        if power_of_ten(numbers[1]) and " R " not in question.answer:
            return False
        return numbers[1].kind == WHOLE and numbers[0].over > 12 * numbers[1].over > 12
    if form not in LARGEST_FACT or max(number.over for number in numbers) <= LARGEST_FACT[form]:
        return False
    # Lining up the points is the child's job, and the very thing that may be misunderstood.
    return question.kind == WHOLE or len({number.places for number in numbers}) == 1
