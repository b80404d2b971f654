"""Telling a child's request (a hint, a skip, to stop) from an answer that happens to be the same word."""

import re
from difflib import SequenceMatcher
from enum import Enum

from learnloop.content import InputKind, prose
from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.values import Mark, Problem
from learnloop.errors import UnreadableAnswer

# "quit" is 0.89 like "quiet" and "skip" 0.75 like "ship", but "hint" only 0.5 like "night".
LIKE_THE_ANSWER = 0.6


class Request(Enum):
    HINT = ("hint", "help", "h")
    HOW = ("show me how", "show me", "how")
    SKIP = ("skip", "pass", "s")
    QUIT = ("quit", "stop", "exit", "q")


# What the child is told, and what an app should call.
_INSTEAD = {
    Request.HINT: ("You can ask for a hint.", "hint"),
    Request.HOW: ("You can ask to be shown how.", "show_how"),
    Request.SKIP: ("You can skip this one.", "skip"),
    Request.QUIT: ("You can finish when you like.", "finish"),
}


def request_in(typed: str, curriculum: Curriculum, problem: Problem | None) -> Request | None:
    """A word after "/" is always a request. A bare one is too, unless it could be a try at this problem."""
    text = typed.strip().casefold()
    if text and not text.strip("?"):
        is_right = problem and _mark(curriculum, problem, text) is Mark.RIGHT
        return None if is_right else Request.HINT
    word = text.removeprefix("/").rstrip(".!?")
    request = next((request for request in Request if word in request.value), None)
    if request and problem and not text.startswith("/") and _is_a_try(word, curriculum, problem):
        return None
    return request


def refuse_request(typed: str, curriculum: Curriculum, problem: Problem | None) -> None:
    """Raise `UnreadableAnswer` for a request. A lone letter is a shortcut only at the terminal."""
    if len(typed.strip()) == 1 and typed.strip().isalpha():
        return
    if request := request_in(typed, curriculum, problem):
        advice, method = _INSTEAD[request]
        error = UnreadableAnswer(f"That is not an answer, so it does not count. {advice}")
        error.add_note(f"To do what the child asks, call the session's {method}().")
        raise error


def instructions(curriculum: Curriculum, problem: Problem) -> str:
    slash = "/" if _mark(curriculum, problem, "skip") else ""
    usual = f"Type ? for a hint, {slash}skip to pass, or {slash}quit to stop."
    return usual + f" For a lesson, type {slash}show me how." * (problem.skill not in curriculum.graph.listed)


def _is_a_try(word: str, curriculum: Curriculum, problem: Problem) -> bool:
    mark, subject = _mark(curriculum, problem, word), curriculum.subject
    # A picture reads only its own letters, so any that it can mark was meant for it.
    if mark is not Mark.WRONG or subject.answer_input(problem).kind is InputKind.PICTURE:
        return mark is not None
    return (
        word in re.findall(r"\w+", " ".join(prose(subject.question_blocks(problem))).casefold())
        or SequenceMatcher(None, word, problem.answer.casefold()).ratio() >= LIKE_THE_ANSWER
        or any(word in subject.follow(problem, (rule,)) for rule in subject.rules_for(problem))
    )


def _mark(curriculum: Curriculum, problem: Problem, word: str) -> Mark | None:
    try:
        return curriculum.mark(problem, word)
    except UnreadableAnswer:
        return None
