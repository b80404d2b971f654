"""What the child is told after an answer."""

import re
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from os.path import commonprefix
from zlib import crc32

from learnloop.content import Blocks, InputKind, Steps, Text, words_only
from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.solutions import answer_sentence, mistake_shown, solution_blocks, steps_after
from learnloop.curriculum.values import Mark, Problem
from learnloop.diagnosis.causes import SLIP, Diagnosis, Kind
from learnloop.errors import UnreadableAnswer
from learnloop.planning.steps import Purpose
from learnloop.render import to_text
from learnloop.text import printable

FIXED = ("Yes! You fixed it.", "That's it! You put it right.", "Right! It was worth another try.")
PRAISE = ("Yes, that's right!", "Right!", "Well done!", "You got it!", "That's it!")
# Below this, more than one child in ten would be told of a step that they did not take.
SURE_OF_CAUSE = 0.9
# Fewer letters than this may be shared by another word altogether.
FEWEST_LETTERS = 3
# A number is near if it is out by no more than this share, or by 1 in its last place.
NEAR = Decimal("0.1")
_NUMERAL = re.compile(r"[0-9]*\.[0-9]+|[0-9]+")


def feedback_message(
    curriculum: Curriculum,
    problem: Problem,
    answer: str,
    diagnosis: Diagnosis,
    purpose: str | None = None,
    reword: Callable[[str], str] = str,
) -> str:
    """The sentences of the feedback, which read well in any font."""
    return to_text(words_only(feedback_blocks(curriculum, problem, answer, diagnosis, purpose, reword)))


def feedback_blocks(
    curriculum: Curriculum,
    problem: Problem,
    answer: str,
    diagnosis: Diagnosis,
    purpose: str | None = None,
    reword: Callable[[str], str] = str,
    credit: float | None = None,
) -> Blocks:
    """`reword` is given only the account of a mistake: the verdict and the answer are always our own."""
    if diagnosis.correct:
        praise = PRAISE[crc32(ascii(problem.text).encode()) % len(PRAISE)]
        step = purpose in (Purpose.RETEACH, Purpose.CHECK) and curriculum.subject.tricky_step(problem)
        return (Text(f"{praise} You did the tricky step: {step}." if step else praise),)
    verdict = _verdict(curriculum, problem, answer, diagnosis, credit)
    if credit is not None and _passes(curriculum, problem, answer):
        # The app has a reason of its own, and the key would only repeat what the child wrote.
        return (Text(verdict),)
    if amiss := _amiss(curriculum, problem, answer, diagnosis):
        return (Text(f"{amiss} {answer_sentence(problem)}"),)
    if kind := _seen_in_word(curriculum, problem, diagnosis):
        shown = Text(reword(mistake_shown(curriculum, problem, answer, kind)))
        return Text(verdict), shown, Text(answer_sentence(problem))
    *figure, steps = solution_blocks(curriculum, problem)
    if diagnosis.kind is Kind.MISCONCEPTION:
        rules = diagnosis.candidates[0].ids
        lead = "Let's look at one step." if _is_sure(diagnosis) else "Here is what may have happened."
        # The rule alone ends on an answer that the child did not write.
        if diagnosis.candidates[0].with_slip:
            lead = "Here is what may have happened, along with a small slip."
        shown = Text(reword(mistake_shown(curriculum, problem, answer, rules)))
        return Text(f"{verdict} {lead}"), shown, steps_after(curriculum, problem, answer, rules), *figure
    if isinstance(steps, Steps) and len(steps.steps) <= 1:
        return (Text(" ".join([verdict, *(step.text for step in steps.steps)])),)
    fault = diagnosis.wrong_step
    slipped = f" One number slipped in {fault.where}." if fault and fault.fact_slip else ""
    return Text(f"{verdict}{slipped} Here is one way to do it."), steps, *figure


def second_try_blocks(
    curriculum: Curriculum,
    problem: Problem,
    answer: str,
    diagnosis: Diagnosis,
    credit: float | None = None,
    hinted: Collection[int] = (),
) -> Blocks:
    """After a wrong answer: where to look, and nothing that gives the right one.

    `hinted` holds the levels, from 1, of the hints that the child has had. None of them is said again.
    """
    if amiss := _amiss(curriculum, problem, answer, diagnosis):
        return (Text(f"{amiss} Try again."),)
    rules = diagnosis.candidates[0].ids if diagnosis.kind is Kind.MISCONCEPTION else ()
    subject, verdict = curriculum.subject, _verdict(curriculum, problem, answer, diagnosis, credit)
    if _seen_in_word(curriculum, problem, diagnosis):
        pointers = (subject.point_to_mistake(problem, answer, each.ids) for each in diagnosis.candidates)
        if pointer := next(filter(None, pointers), ()):
            return Text(verdict), *pointer, Text("Try again.")
    pointer = subject.point_to_mistake(problem, answer, rules)
    if step := diagnosis.wrong_step:
        pointer = (step.figure, *((words_only(pointer) if rules else ()) or [Text(step.advice)]))
    hints = subject.hints(problem)
    given = [hint for level, hint in enumerate(hints, 1) if level in hinted]
    pointer = _without(given, pointer)
    doubt = " Here is what may have happened." if pointer and rules and not _is_sure(diagnosis) else ""
    fresh = tuple(Text(hint) for hint in hints if hint not in given)[:1]
    help_ = pointer or _right_so_far(curriculum, problem, answer) or fresh or subject.refute(problem, answer)
    return Text(verdict + doubt), *help_, Text("Try again.")


def _without(said: list[str], blocks: Blocks) -> Blocks:
    for words in said:
        blocks = tuple(
            replace(block, text=block.text.replace(words, "").strip()) if isinstance(block, Text) else block
            for block in blocks
        )
    return tuple(block for block in blocks if not isinstance(block, Text) or block.text)


def after_fixing(problem: Problem) -> Blocks:
    return (Text(FIXED[crc32(ascii(problem.text).encode()) % len(FIXED)]),)


def after_skip(curriculum: Curriculum, problem: Problem, worked_at: bool) -> Blocks:
    """After a hint or a try, a child wants to know how it goes. Otherwise the problem stays unspoiled."""
    if not worked_at or not curriculum.subject.solution(problem):
        return (Text("That's fine. We'll leave that one."),)
    *figure, steps = solution_blocks(curriculum, problem)
    return Text("That's fine. Here is how it goes."), steps, *figure


def _seen_in_word(curriculum: Curriculum, problem: Problem, diagnosis: Diagnosis) -> tuple[str, ...]:
    """A listed word's kind of error is there to see, whether a habit or a slip made it, so needs no "may"."""
    kinds = (each.ids for each in diagnosis.candidates if each.ids != SLIP)
    return next(kinds, ()) if problem.skill in curriculum.graph.listed else ()


def _right_so_far(curriculum: Curriculum, problem: Problem, answer: str) -> Blocks:
    """For a misspelled word: the child's own letters, up to the first that is wrong."""
    typed, right = answer.strip().casefold(), problem.answer.casefold()
    start = commonprefix((typed, right))  # noqa: RUF071 (no paths here)
    is_a_word = curriculum.subject.answer_input(problem).kind is InputKind.WORD
    if not is_a_word or not typed.isalpha() or not FEWEST_LETTERS <= len(start) < len(right):
        return ()
    then = "Something is missing at the end." if start == typed else "Look again at what comes next."
    return (Text(f'"{start}" is a good start. {then}'),)


def _passes(curriculum: Curriculum, problem: Problem, answer: str) -> bool:
    with suppress(UnreadableAnswer):
        return curriculum.mark(problem, answer) is Mark.RIGHT
    return False


def _is_sure(diagnosis: Diagnosis) -> bool:
    cause = diagnosis.candidates[0]
    return cause.probability >= SURE_OF_CAUSE and not cause.with_slip


def _verdict(
    curriculum: Curriculum, problem: Problem, answer: str, diagnosis: Diagnosis, credit: float | None
) -> str:
    if credit:
        return "Partly right."
    slipped = diagnosis.kind is Kind.SLIP and diagnosis.candidates[0].probability > 0.5
    return "Nearly!" if slipped and _is_near(curriculum, problem, answer) else "Not quite."


def _is_near(curriculum: Curriculum, problem: Problem, answer: str) -> bool:
    """One slip can land far from the answer, and a wrong choice is never near it."""
    if curriculum.subject.answer_input(problem).choices:
        return False
    typed, right = (_NUMERAL.findall(text.replace(",", "")) for text in (answer, problem.answer))
    return len(typed) == len(right) and all(
        abs(Decimal(own) - Decimal(due))
        <= max(Decimal(due) * NEAR, Decimal(10) ** -len(due.partition(".")[2]))
        for own, due in zip(typed, right, strict=True)
    )


def _amiss(curriculum: Curriculum, problem: Problem, answer: str, diagnosis: Diagnosis) -> str | None:
    """What is wrong with an answer whose working is sound."""
    if remark := curriculum.remark(problem, answer):
        return printable(remark)
    if not diagnosis.wrong_form:
        return None
    simplest = curriculum.subject.answer_input(problem).simplest
    form = "in its simplest form" if simplest else "written the way that was asked"
    return f"That's the right value, but not {form}."
