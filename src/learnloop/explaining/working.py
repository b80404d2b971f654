"""A problem, an answer or a solution in a line or two of words."""

from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.solutions import solution_blocks
from learnloop.curriculum.tags import untagged
from learnloop.curriculum.values import Problem
from learnloop.errors import UnreadableProblem
from learnloop.render import to_text
from learnloop.text import printable


def working(curriculum: Curriculum, problem: Problem) -> str:
    """The steps that solve this very problem, one to a line."""
    return to_text(solution_blocks(curriculum, problem)[-1:])


def choices_of(problem: Problem) -> dict[str, str]:
    """The choices that its prompt lists, by their labels."""
    return dict(problem.choices)


def as_asked(problem: Problem) -> str:
    """On one line, in the words that the child saw, without the choices or a picture below them."""
    return " ".join(problem.wording.split()).removesuffix(" = ?")


def as_answered(curriculum: Curriculum, problem: Problem, answer: str) -> str:
    """The answer as typed or, where it picked a choice by its letter, that choice."""
    if not answer.strip():
        return "(nothing typed)"
    choices = choices_of(problem).values()
    return next((each for each in choices if curriculum.subject.match(problem, answer, each)), answer)


def retold(curriculum: Curriculum, text: str, answer: str) -> tuple[str, str]:
    """A logged problem and answer, for an adult. The stored text can be terse: 'count ***', '7 ? 9'."""
    try:
        problem = curriculum.parse(text)
    except UnreadableProblem:
        return untagged(text), answer
    return as_asked(problem), as_answered(curriculum, problem, answer)


def answered(problem: str, answer: str) -> str:
    """A problem's text and the child's answer, as one phrase for an adult."""
    whole_sentence = problem.endswith((".", "?", "_"))
    return printable(f"{problem}{' Answered' if whole_sentence else ', answered'} {answer}")
