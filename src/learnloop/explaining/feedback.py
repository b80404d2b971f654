"""What the child is told after an answer."""

from collections.abc import Callable
from zlib import crc32

from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.values import Problem
from learnloop.diagnosis.causes import Diagnosis, Kind
from learnloop.explaining.working import answer_sentence, mistake_shown, working
from learnloop.planning.steps import Purpose

PRAISE = ("Yes, that's right!", "Right!", "Well done!", "You got it!", "That's it!")
# Below this, more than one child in ten would be told of a step that they did not take.
SURE_OF_CAUSE = 0.9


def feedback_message(
    curriculum: Curriculum,
    problem: Problem,
    answer: str,
    diagnosis: Diagnosis,
    purpose: str | None = None,
    reword: Callable[[str], str] = str,
) -> str:
    """`reword` is given only the account of a mistake: the verdict and the answer are always our own."""
    if diagnosis.correct:
        praise = PRAISE[crc32(ascii(problem.text).encode()) % len(PRAISE)]
        return f"{praise} You did the tricky step." if purpose in (Purpose.RETEACH, Purpose.CHECK) else praise
    if diagnosis.wrong_form:
        return _wrong_form(problem)
    if diagnosis.kind is Kind.MISCONCEPTION:
        cause = diagnosis.candidates[0]
        sure = cause.probability >= SURE_OF_CAUSE and not cause.with_slip
        lead = "Let's look at one step." if sure else "Here is what may have happened."
        shown = mistake_shown(curriculum, problem, answer, cause.ids)
        return f"Not quite. {lead}\n{reword(shown)}\n{answer_sentence(problem)}"
    near = diagnosis.kind is Kind.SLIP and diagnosis.candidates[0].probability > 0.5
    verdict, steps = "Nearly!" if near else "Not quite.", working(curriculum, problem)
    return f"{verdict} Here is one way to do it.\n{steps}" if "\n" in steps else f"{verdict} {steps}"


def _wrong_form(problem: Problem) -> str:
    simplest = any(words in problem.prompt.casefold() for words in ("lowest terms", "simplest"))
    form = "in its simplest form" if simplest else "written the way that was asked"
    return f"That's the right value, but not {form}. {answer_sentence(problem)}"
