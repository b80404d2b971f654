"""A lesson's outline, put into words for the child. No lesson gives away the problem that follows it."""

import re
from collections.abc import Iterator
from textwrap import indent

from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.values import Problem
from learnloop.explaining.working import (
    answer_sentence,
    in_columns,
    mistake_shown,
    set_out,
    set_out_with,
    working,
)
from learnloop.planning.teaching import LessonKind, Outline
from learnloop.text import mid_sentence, printable

# A lesson should be in sight all at once, on a terminal of the usual height.
SCREEN_LINES = 24
LAST_RESORT = "Read it slowly, and take one step at a time."


def lesson_text(curriculum: Curriculum, outline: Outline, following: Problem) -> str:
    hints = curriculum.subject.hints(following)
    if outline.kind is LessonKind.HINT:
        return hints[0]
    parts = []
    for text, solved in _parts(curriculum, outline, following):
        if solved is None:
            sentences = re.split(r"(?<=[.!?] )|(?<=\n)", text)
            parts.append("".join(each for each in sentences if not _tells(each, following)).strip())
        elif not _spoils(text, solved, following):
            parts.append(text)
    return "\n\n".join(filter(None, parts)) or next(iter(hints), LAST_RESORT)


def _parts(
    curriculum: Curriculum, outline: Outline, following: Problem
) -> Iterator[tuple[str, Problem | None]]:
    """Each paragraph, with the problem that it solves, if any."""
    subject, example = curriculum.subject, outline.example
    if rule := curriculum.misconceptions.get(outline.about):
        idea = rule.remedy and f"Remember: {rule.remedy}"
    else:
        idea = subject.lesson(curriculum.skills[example.skill]) or ""
    if outline.kind is LessonKind.SPOT_THE_ERROR and outline.mistake:
        own, answer = outline.mistake
        spotting = _spot_the_error(curriculum, own, answer, outline.about)
        if not _spoils(spotting, own, following):
            yield spotting, own
            if rule and rule.remedy not in spotting:
                yield idea, None
            return
    yield idea, None
    if outline.kind is LessonKind.PICTURE and (picture := subject.picture(example)):
        yield f"Let's see one in a picture.\n{set_out(example)}\n\n{picture}", example
    elif easier := outline.easier:
        # A prerequisite may be of another kind altogether, so each part says what it is.
        reminder = f"First, a reminder: {mid_sentence(curriculum.skills[easier.skill].name)}."
        first = _worked(curriculum, reminder, easier)
        then = _worked(curriculum, f"Now for {mid_sentence(curriculum.skills[example.skill].name)}.", example)
        if f"{idea}\n\n{first}\n\n{then}".count("\n") >= SCREEN_LINES:
            first = f"{reminder}\n{indent(easier.prompt, '  ')}\n{answer_sentence(easier)}"
        yield first, easier
        yield then, example
    else:
        yield _worked(curriculum, "Watch how this one is done.", example), example


def _spot_the_error(curriculum: Curriculum, problem: Problem, answer: str, rule: str) -> str:
    typed = printable(" ".join(answer.split()))
    return (
        f"You did this one before. Can you spot the step that went wrong?\n{set_out_with(problem, typed)}\n"
        f"{mistake_shown(curriculum, problem, answer, (rule,))}\n{answer_sentence(problem)}"
    )


def _worked(curriculum: Curriculum, lead: str, problem: Problem) -> str:
    shown = set_out_with(problem, problem.answer) if in_columns(problem) else set_out(problem)
    return f"{lead}\n{shown}\n{working(curriculum, problem)}"


def _spoils(text: str, solved: Problem, following: Problem) -> bool:
    return _same_question(solved, following) or _tells(text, following)


def _same_question(shown: Problem, following: Problem) -> bool:
    """Also 7 * 8 for 8 * 7, and a question whose choices come in another order."""

    def parts(problem: Problem) -> list[str]:
        return sorted(re.findall(r"\w+", problem.text))

    return shown.answer == following.answer and (
        parts(shown) == parts(following) or (shown.item is not None and shown.item == following.item)
    )


def _tells(text: str, problem: Problem) -> bool:
    """A number may turn up by chance, and so tells nothing unless its problem is there too. A word does."""

    def has(where: str, part: str) -> bool:
        return bool(re.search(rf"(?<![\w/.]){re.escape(part)}(?![\w/]|\.\d)", where, re.IGNORECASE))

    if problem.answer.isalpha() and not has(problem.prompt, problem.answer):
        return has(text, problem.answer)
    return has(text, f"{problem.text} = {problem.answer}") or has(text, f"{problem.text} is {problem.answer}")
