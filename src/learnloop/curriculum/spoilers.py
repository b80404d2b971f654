"""No lesson gives away the problem that follows it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from learnloop.content import Block, Blocks, Text, prose
from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.values import Problem
from learnloop.render import to_text


def without_answer(curriculum: Curriculum, part: Blocks, following: Problem) -> Iterator[Block]:
    """An author's words, less any sentence that happens to answer the problem."""
    for block in part:
        if isinstance(block, Text):
            sentences = re.split(r"(?<=[.!?] )|(?<=\n)", block.text)
            if text := "".join(each for each in sentences if not _tells(curriculum, each, following)).strip():
                yield replace(block, text=text)
        else:
            yield block


def spoils(curriculum: Curriculum, part: Blocks, solved: Problem, following: Problem) -> bool:
    return (
        _same_question(solved, following)
        or _same_fact(solved, following)
        or any(_tells(curriculum, text, following) for text in prose(part))
    )


def _same_question(shown: Problem, following: Problem) -> bool:
    """Also 7 * 8 for 8 * 7, and a question whose choices come in another order."""

    def parts(problem: Problem) -> list[str]:
        return sorted(re.findall(r"\w+", problem.text))

    def numbers(problem: Problem) -> list[str]:
        return re.findall(r"\d+", problem.answer)

    # A template's variants may differ only in their words.
    if shown.outline and shown.outline == following.outline and numbers(shown) == numbers(following) != []:
        return True
    return shown.answer == following.answer and (
        parts(shown) == parts(following) or (shown.item is not None and shown.item == following.item)
    )


def _same_fact(shown: Problem, following: Problem) -> bool:
    """Such as 3 + 7 = 10 for _ + 3 = 10, or 56 / 7 = 8 for 7 * 8."""
    ours, theirs = (
        sorted(re.findall(r"[\d./]*\d", f"{each.text} {each.answer}")) for each in (shown, following)
    )
    return len(ours) > 2 and ours == theirs


def _tells(curriculum: Curriculum, text: str, problem: Problem) -> bool:
    """A number may turn up by chance, and so tells nothing unless its problem is there too. A word does."""

    def has(where: str, part: str) -> bool:
        return bool(re.search(rf"(?<![\w/.]){re.escape(part)}(?![\w/]|\.\d)", where, re.IGNORECASE))

    is_said = problem.answer.isalpha() and has(text, problem.answer)
    if is_said and not has(to_text(curriculum.subject.question_blocks(problem)), problem.answer):
        return True
    return has(text, f"{problem.text} = {problem.answer}") or has(text, f"{problem.text} is {problem.answer}")
