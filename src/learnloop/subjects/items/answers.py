"""Marking what a child types for an item, and comparing it with the wrong answers that its author lists."""

import re
from collections.abc import Callable

from learnloop.curriculum.values import Mark
from learnloop.errors import UnreadableAnswer
from learnloop.subjects.amounts.judging import Verdict
from learnloop.subjects.items.item import Asked, labels
from learnloop.subjects.items.marking import TWO_WAY_ANSWERS, plain
from learnloop.subjects.typing_slips import answer_offered
from learnloop.text import quoted

# A recurring answer is shown to parents and put in prompts, so it must be a number or a few plain words.
_BRIEF_ANSWER = re.compile(r"[\w$£€%'.,:/-]{1,20}(?: [\w%'.,:/-]{1,20}){0,2}")
_QUESTION_CHARS = 120


def mark(asked: Asked, typed: str) -> Mark:
    """Raises `UnreadableAnswer`."""
    item, answer = asked.item, meant(asked, typed)
    if not item.has_key:
        raise UnreadableAnswer(item.marking.wanted)
    if answer is None:
        names = labels(asked.choices)
        raise UnreadableAnswer(f"Pick one of the choices, from {names[0]} to {names[-1]}.")
    verdict = min(item.marking.verdict(answer, right) for right in item.answers)
    if verdict is Verdict.RIGHT:
        return Mark.RIGHT
    if asked.choices or _is_listed(asked, answer):
        return Mark.WRONG
    if not item.marking.is_attempt(answer, item.answers[0]):
        raise UnreadableAnswer(item.marking.wanted)
    return verdict.mark


def meant(asked: Asked, typed: str) -> str | None:
    """The answer in full, without any "I think it is". None if it is not one of the choices."""
    whole = asked.meant(typed)
    if whole is not None and (asked.choices or asked.item.is_right(whole) or _is_listed(asked, whole)):
        return whole
    return asked.meant(answer_offered(typed))


def match(asked: Asked, typed: str, predicted: str) -> float:
    return float(asked.item.marking.same(meant(asked, typed) or typed, predicted))


def remark(asked: Asked, typed: str) -> str | None:
    return _about_any_answer(asked, typed, asked.item.marking.remark)


def pattern(asked: Asked, typed: str) -> str | None:
    return _about_any_answer(asked, typed, asked.item.marking.pattern)


def _about_any_answer(asked: Asked, typed: str, say: Callable[[str, str], str | None]) -> str | None:
    item, answer = asked.item, answer_offered(typed)
    if asked.choices or item.is_right(answer):
        return None
    return next(filter(None, (say(answer, right) for right in item.answers)), None)


def recurring(asked: Asked, typed: str) -> str | None:
    """A word is the same mistake on any item. A number or a choice is so only on the same one."""
    item = asked.item
    answer = plain(meant(asked, typed) or "")
    # With two answers to choose from, every miss gives the same one.
    is_one_of_two = len(asked.options) == 2 or answer in TWO_WAY_ANSWERS
    if is_one_of_two or not _BRIEF_ANSWER.fullmatch(answer):
        return None
    if asked.options or any(map(str.isdigit, answer)):
        return f'say "{answer}" to {quoted(item.named, _QUESTION_CHARS)}'
    return f'say "{answer}"'


def slip_chance(asked: Asked, typed: str) -> float:
    if asked.choices or not asked.item.has_key or remark(asked, typed):
        return 0.0
    return asked.item.marking.slip_chance(answer_offered(typed), asked.item.answers[0])


def _is_listed(asked: Asked, answer: str) -> bool:
    item = asked.item
    return any(item.marking.same(answer, wrong) for answers in item.wrong.values() for wrong in answers)
