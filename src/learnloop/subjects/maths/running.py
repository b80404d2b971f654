"""Running the methods on a question: rightly, under one rule, and under two."""

from functools import lru_cache
from typing import NamedTuple

from learnloop.curriculum.values import Mark
from learnloop.errors import UnreadableAnswer
from learnloop.subjects.maths.answers import mark_answer, read_answer
from learnloop.subjects.maths.methods import methods_for
from learnloop.subjects.maths.questions import Question
from learnloop.subjects.maths.reading import read_question
from learnloop.subjects.maths.rules import RULES, rules_at
from learnloop.subjects.maths.working import Impasse, Page

# Rarer pairs explain more wrong answers by luck than by truth.
RAREST_PAIR = 0.0005


class Route(NamedTuple):
    """The page of the right working, for one of a question's methods, and the rules that it can meet."""

    page: Page
    rules: tuple[str, ...]


@lru_cache(maxsize=512)
def routes(text: str) -> tuple[Route, ...]:
    question = read_question(text)
    pages = [_run(question, Page(methods_for))]
    pages += [_run(question, Page(methods_for, route=route)) for route in range(1, pages[0].routes)]
    return tuple(Route(page, rules_at(page.reached)) for page in pages)


@lru_cache(maxsize=2048)
def wrong_pages(text: str, ids: tuple[str, ...]) -> tuple[Page, ...]:
    """One page for each wrong answer that comes of following all of these rules."""
    route = next((route.page.route for route in routes(text) if ids[0] in route.rules), None)
    if route is None or not all(id in RULES for id in ids):
        return ()
    question, rules = read_question(text), tuple(RULES[id] for id in ids)
    pages = [_run(question, Page(methods_for, rules, route))]
    pages += [
        _run(question, Page(methods_for, rules, route, option)) for option in range(1, pages[0].options)
    ]
    wrong = {
        page.answer: page
        for page in pages
        if len({departure.rule for departure in page.departures}) == len(ids)
        and _wrong(question, page.answer)
    }
    return tuple(wrong.values())


def pairs(text: str, prevalence: dict[str, float]) -> list[tuple[str, str]]:
    """Each rule that shows, with each other rule that its working can meet."""
    found: dict[frozenset[str], tuple[str, str]] = {}
    for first in dict.fromkeys(id for route in routes(text) for id in route.rules):
        for page in wrong_pages(text, (first,))[:1]:
            for second in rules_at({target for target in page.reached if not isinstance(target, type)}):
                apart = RULES[first].targets != RULES[second].targets
                if apart and prevalence[first] * prevalence[second] >= RAREST_PAIR:
                    found.setdefault(frozenset((first, second)), (first, second))
    return list(found.values())


def _run(question: Question, page: Page) -> Page:
    try:
        page.answer = page.solve(question)
    except (Impasse, ZeroDivisionError):
        if not page.rules:
            raise
    return page


def _wrong(question: Question, answer: str) -> bool:
    try:
        return (
            answer != question.answer and mark_answer(question, read_answer(question, answer)) is Mark.WRONG
        )
    except UnreadableAnswer:
        return False
