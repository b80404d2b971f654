"""For the child: the worked solution, hints that hold back the answer, and where their own work strayed."""

import re

from learnloop.curriculum.values import WorkStep
from learnloop.subjects.maths.answers import likeness, read_answer, read_value
from learnloop.subjects.maths.catalogue import catalogue
from learnloop.subjects.maths.methods import methods_for
from learnloop.subjects.maths.numbers import NUMBER
from learnloop.subjects.maths.questions import Question
from learnloop.subjects.maths.running import worked, wrong_pages
from learnloop.subjects.maths.words import in_words


def solution(question: Question) -> tuple[WorkStep, ...]:
    page = worked(question.text).pages[0]
    lines = list(page.lines)
    if page.answer != question.answer:
        lines.append(("Tidy up", f"{page.answer} is the same as {question.answer}."))
    return (*(WorkStep(*line) for line in lines), WorkStep("Answer", f"The answer is {question.answer}."))


def hints(question: Question) -> tuple[str, ...]:
    """The method's own two, then the first line of the working, if more is left to do after it."""
    lines = worked(question.text).pages[0].lines
    opening = [text for _, text in lines[:-1][:1]]
    return tuple(
        hint for hint in (*methods_for(question)[0].hints, *opening) if not gives_away(question, hint)
    )


def gives_away(question: Question, text: str) -> bool:
    """Whether the answer stands in the text: in digits, in words, or as an equal number."""
    right = read_value(question.answer.partition(" R ")[0])
    if right is None or right.value is None:
        return bool(re.search(rf"(?<![a-z]){question.answer}(?![a-z])", text.lower()))
    value = abs(right.value)
    if value.denominator == 1 and value < 10**12 and re.search(rf"\b{in_words(int(value))}\b", text.lower()):
        return True
    found = map(
        read_value, [n for form in (NUMBER, "[0-9]+/[0-9]+", "[0-9]+") for n in re.findall(form, text)]
    )
    return any(number and number.value == value for number in found)


def mistake(question: Question, answer: str, ids: tuple[str, ...]) -> str:
    """What each rule did at the first step that it changed, and what the right method does there."""
    words, typed = catalogue(), read_answer(question, answer)
    pages = wrong_pages(question.text, ids)
    if not pages:
        return " ".join(words.misconceptions[id].remedy for id in ids)
    page = max(pages, key=lambda page: likeness(typed, read_answer(question, page.answer)))
    right_lines = worked(question.text).pages[page.route].lines
    told: dict[str, str] = {}
    for rule, line, facts in page.departures:
        if rule not in told:
            # After the first departure, the child's lines no longer run beside the right ones.
            beside = not told and line is not None and line < len(right_lines)
            right = (
                f"Try it this way: {right_lines[line or 0][1]}"
                if beside
                else words.misconceptions[rule].remedy
            )
            told[rule] = f"{words.shows[rule].format(**facts)} {right}"
    return " ".join(told.values())
