"""Setting a problem and its working out on the page."""

import re
from textwrap import indent

from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.values import Problem
from learnloop.errors import UnreadableProblem
from learnloop.text import printable, printable_lines

_CHOICE = re.compile(r"^ +(\w\w?)\) (.+)$", re.MULTILINE)


def set_out(problem: Problem) -> str:
    """The problem as the child sees it: in columns, where it has them."""
    return indent(problem.layout or problem.prompt, "  ")


def in_columns(problem: Problem) -> bool:
    """Whether it ends in a ruled line, under which the answer goes."""
    return set((problem.layout or "").rpartition("\n")[2].strip()) == {"-"}


def set_out_with(problem: Problem, answer: str) -> str:
    """The problem with an answer written under its line, or else after it."""
    shown = set_out(problem)
    width = len(shown.rpartition("\n")[2])
    return f"{shown}\n{answer:>{width}}" if in_columns(problem) else f"{shown}\n  You wrote: {answer}"


def working(curriculum: Curriculum, problem: Problem) -> str:
    """The steps that solve this very problem, one to a line, ending on its answer."""
    lines = [step.text for step in curriculum.subject.solution(problem)]
    if not lines or problem.answer.casefold() not in lines[-1].casefold():
        lines.append(answer_sentence(problem))
    return "\n".join(lines)


def mistake_shown(curriculum: Curriculum, problem: Problem, answer: str, rules: tuple[str, ...]) -> str:
    """The step at which the work went astray. A subject may quote the answer, so the text is made safe."""
    return printable_lines(curriculum.subject.show_mistake(problem, answer, rules))


def answer_sentence(problem: Problem) -> str:
    return f"The answer is {problem.answer}{'' if problem.answer.endswith(('.', '!', '?')) else '.'}"


def choices_of(problem: Problem) -> dict[str, str]:
    """The choices that its prompt lists, by their labels."""
    return dict(_CHOICE.findall(problem.prompt))


def as_asked(problem: Problem) -> str:
    """On one line, in the words that the child saw, without the choices or a picture below them."""
    first, *rest = _CHOICE.sub("", problem.prompt).split("\n")
    words = [line for line in rest if "  " not in line and any(map(str.isalnum, line))]
    return " ".join(" ".join([first, *words]).split()).removesuffix(" = ?")


def as_answered(curriculum: Curriculum, problem: Problem, answer: str) -> str:
    """The answer as typed or, where it picked a choice by its letter, that choice."""
    choices = choices_of(problem).values()
    return next((each for each in choices if curriculum.subject.match(problem, answer, each)), answer)


def retold(curriculum: Curriculum, text: str, answer: str) -> tuple[str, str]:
    """A logged problem and answer, for an adult. The stored text can be terse: 'count ***', '7 ? 9'."""
    try:
        problem = curriculum.parse(text)
    except UnreadableProblem:
        return text, answer
    return as_asked(problem), as_answered(curriculum, problem, answer)


def answered(problem: str, answer: str) -> str:
    """A problem's text and the child's answer, as one phrase for an adult."""
    whole_sentence = problem.endswith((".", "?", "_"))
    return printable(f"{problem}{' Answered' if whole_sentence else ', answered'} {answer}")
