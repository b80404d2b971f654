"""For the child: the worked solution, hints that hold back the answer, and where their own work strayed."""

import re
from dataclasses import replace
from functools import lru_cache
from math import gcd
from typing import NamedTuple

from learnloop.content import Columns, Equation, Work, WorkStep, Written
from learnloop.curriculum.values import Mark
from learnloop.subjects.amounts.number_words import in_words
from learnloop.subjects.maths.catalogue import catalogue
from learnloop.subjects.maths.marking.answers import likeness, mark_answer, read_answer, read_value
from learnloop.subjects.maths.methods import in_the_head, taught_for
from learnloop.subjects.maths.methods.columns import WholeMethod
from learnloop.subjects.maths.methods.fractions import Part, say_simplifying
from learnloop.subjects.maths.methods.reasoning import MissingNumber, Story
from learnloop.subjects.maths.methods.steps import RULES, Departure, Method, Page
from learnloop.subjects.maths.numbers import NUMBER, joined
from learnloop.subjects.maths.questions import Question
from learnloop.subjects.maths.rules.running import drawn, worked, wrong_pages
from learnloop.subjects.maths.situations import SITUATIONS
from learnloop.subjects.maths.terms import EQUALS, answer_term

# After the opening question. A child who needs more than these needs the lesson.
MOST_STEP_HINTS = 4
# Of the right lines that lead up to a mistake, in an account of it.
MOST_LINES_QUOTED = 3
_OF_SIGNS = re.compile(r"\bsigns?\b")
_OF_COLUMNS = re.compile(r"\b(carr[iy]|borrow|column|lined|empty place|fits there)|\bdown\b")


def solution(question: Question) -> tuple[WorkStep, ...]:
    thinking = (WorkStep("Think", step) for step in question.steps)
    return (*thinking, *(_taught(question) if question.has_method else (_answer(question),)))


def _answer(question: Question) -> WorkStep:
    return WorkStep("Answer", f"The answer is {question.full_answer}.")


@lru_cache(maxsize=64)
def _taught(question: Question) -> tuple[WorkStep, ...]:
    page = Page(taught_for, drawing=True)
    page.answer = page.solve(question)
    return _to_the_answer(question, page)


def _to_the_answer(question: Question, page: Page) -> tuple[WorkStep, ...]:
    """The page's lines, then any simplifying, then the answer, which is asked unless it is in sight."""
    if page.answer != question.answer:
        _tidy(question, page)
    last = _answer(question)
    is_said = page.lines and re.search(
        rf"(?<![\d/.]){re.escape(question.answer)}(?![\d/])", page.lines[-1].text
    )
    is_under_line = isinstance(page.figure, Columns) and any(line.prompt for line in page.lines)
    if not is_said and not is_under_line:
        hint = "Put together what you found in the steps before."
        last = replace(
            last, prompt="So what is the answer?", answer=question.answer, choices=question.choices, hint=hint
        )
    return (*page.lines, last)


def _tidy(question: Question, page: Page) -> None:
    method, before = Method(question, page), page.figure
    made = read_value(page.answer)
    part = Part(*made.parts[-2:]) if made and "/" in page.answer else None
    # Only where it is asked for is simplifying a step of the child's.
    if part and question.wanted == "lowest" and (factor := gcd(*part)) > 1:
        say_simplifying(method, part, Part(part.top // factor, part.bottom // factor))
    if part and part.top > part.bottom and " " in question.answer and " " not in page.answer:
        wholes, left = divmod(part.top, part.bottom)
        prompt = f"{part.bottom} parts make a whole. How many wholes are in {part}?"
        page.answer = joined(wholes, left, part.bottom)
        method.ask(
            "Make wholes",
            prompt,
            wholes,
            f"{wholes} x {part.bottom} = {part.top - left}, so {part} is {page.answer}.",
            hint="Count in jumps of the bottom number, without going past the top number.",
        )
    if page.answer != question.answer and not (page.lines and page.lines[-1].answer == question.answer):
        how = f" Top and bottom both divide by {gcd(*part)}." if part and gcd(*part) > 1 else ""
        method.say("Tidy up", f"{page.answer} is the same as {question.answer}.{how}")
    if isinstance(before, Equation):
        method.draw(Equation((*before.lines, (EQUALS, answer_term(question.answer))), len(before.lines)))


class Straying(NamedTuple):
    """A faulty working beside the right working by the same method."""

    own: Page
    right: Page
    wrong_step: int | None
    """The first line that is not the right one. None if no one line is at fault."""
    fixing: slice | None
    """The right lines that fix it. None if they are not those of the method that is taught."""


def _straying(question: Question, page: Page) -> Straying:
    own, right = drawn(question, page), drawn(question, worked(question).pages[page.route])
    start = own.departures[0].line if own.departures else None
    if start is None:
        return Straying(own, right, None, None)
    pairs = enumerate(zip(own.lines, right.lines, strict=False))
    differing = (at for at, (a, b) in pairs if at >= start and (a.text, a.figure) != (b.text, b.figure))
    at = next(differing, start)
    wrong_step = at if at < len(own.lines) else None
    is_shared = wrong_step is None or own.lines[at].name in {line.name for line in right.lines}
    if at >= len(right.lines) or not is_shared or tuple(right.lines) != _taught(question)[: len(right.lines)]:
        return Straying(own, right, wrong_step, None)
    end = at + 1
    while end < len(right.lines) and right.lines[end].name == right.lines[at].name:
        end += 1
    return Straying(own, right, wrong_step, slice(min(at, max(start, end - MOST_LINES_QUOTED)), end))


def work(question: Question, ids: tuple[str, ...], answer: str | None) -> Work | None:
    if not ids:
        steps = solution(question)
        return Work(steps, question.full_answer, _finished(steps))
    page = wrong_page(question, ids, answer)
    if page is None:
        return None
    own, _, wrong_step, fixing = _straying(question, page)
    steps, rest = tuple(own.lines), _taught(question)[fixing.stop if fixing else 0 :]
    return Work(steps, page.answer, _finished(steps), wrong_step, rest)


def wrong_page(question: Question, ids: tuple[str, ...], answer: str | None) -> Page | None:
    """Of the workings that these rules lead to, the one that ends nearest to the answer."""
    pages = wrong_pages(question, ids) if question.has_method else []
    if not pages or answer is None:
        return next(iter(pages), None)
    typed = read_answer(question, answer)
    return max(pages, key=lambda page: likeness(typed, read_answer(question, page.answer)))


def _finished(steps: tuple[WorkStep, ...]) -> Written | None:
    figure = next((step.figure for step in reversed(steps) if step.figure), None)
    if isinstance(figure, Columns):
        return replace(figure, marked=None, marked_partial=None)
    return figure and replace(figure, marked=None)


def hints(question: Question) -> tuple[str, ...]:
    """A question to open with, then the asked steps in turn: each hint tells one and asks the next."""
    opening, advice = taught_for(question)[0](question, Page(taught_for)).hints()
    lines = _taught(question)[:-1]
    # With so few answers to choose from, the step before the last all but gives the right one.
    asked = [at for at, line in enumerate(lines) if line.prompt][: -1 if question.choices else None]
    given = []
    for start, at in list(zip([0, *asked], asked, strict=False))[:MOST_STEP_HINTS]:
        hint = " ".join([*(line.text for line in lines[start:at]), lines[at].prompt])
        if gives_away(question, hint):
            break
        given.append(hint)
    if question.choices or not given or len(given) < len(asked):
        given.append(
            advice
            + " Last, simplify your fraction." * (question.form in "+-*/" and question.wanted == "lowest")
        )
    return tuple(hint for hint in dict.fromkeys((opening, *given)) if not gives_away(question, hint))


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
    # Where a form is asked for, the same value in another form is only a step on the way.
    return any(
        number
        and number.value == value
        and (not question.wanted or mark_answer(question, number) is Mark.RIGHT)
        for number in found
    )


class Account(NamedTuple):
    """A rule's mistake, in words that suit the problem as it is shown."""

    did: str
    """Empty where it could only be told in terms of columns that the child never saw."""
    advice: str
    is_taught: bool
    """Whether the mistake was made in the method that is taught."""


def account(question: Question, page: Page, departure: Departure) -> Account:
    words, (rule, line, facts) = catalogue(), departure
    did, remedy = words.shows[rule].format(**facts), words.misconceptions[rule].remedy
    if question.form == "story" and ("-instead-of-" in rule or _OF_SIGNS.search(f"{did} {remedy}")):
        # Those rules speak of misreading a sign, and a story has none.
        did = "You chose a sum that does not fit the story." if _OF_SIGNS.search(did) else did
        return Account(did, SITUATIONS[question.situation].plan, True)
    used = next(method for target, method, _, _ in reversed(page.calls) if isinstance(target, type))
    taught = in_the_head(used.question)
    if not taught or isinstance(used, taught) or line is None or WholeMethod.write in RULES[rule].targets:
        return Account(did, remedy, True)
    if isinstance(used, MissingNumber) or Story.choose_sum in RULES[rule].targets:
        return Account(did, remedy, True)
    return Account("" if _OF_COLUMNS.search(did) else did, taught(used.question, page).hints()[1], False)


def mistake(question: Question, answer: str, ids: tuple[str, ...]) -> str:
    """What each rule did at the first step that it changed, and what the right method does there."""
    page = wrong_page(question, ids, answer)
    if page is None:
        return " ".join(catalogue().misconceptions[id].remedy for id in ids)
    own, right, _, fixing = _straying(question, page)
    told: dict[str, list[str]] = {}
    for departure in own.departures:
        if departure.rule not in told:
            did, advice, _ = account(question, own, departure)
            # After the first departure, the child's lines no longer run beside the right ones.
            if fixing and not told:
                advice = f"Try it this way: {' '.join(line.text for line in right.lines[fixing])}"
            told[departure.rule] = [did or "The tens and ones got mixed up.", advice]
    return " ".join(dict.fromkeys(sentence for sentences in told.values() for sentence in sentences))
