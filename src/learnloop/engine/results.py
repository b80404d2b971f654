"""What `record` and `predict` give back, and the one place where feedback is put together."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from learnloop.content import Blocks, blocks_to_data, words_only
from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.values import Problem
from learnloop.diagnosis.causes import Diagnosis
from learnloop.explaining.feedback import after_fixing, after_skip, feedback_blocks, second_try_blocks
from learnloop.log.events import Answered, SecondTry, Skip
from learnloop.render import to_text
from learnloop.state.assessment import UNEXPLAINED
from learnloop.state.values import json_ready


@dataclass(frozen=True, slots=True)
class Feedback:
    """The outcome of one attempt, which is by now safely stored. `message` is for the child."""

    id: str
    correct: bool
    diagnosis: Diagnosis
    message: str
    try_again: bool = False
    """In a session: the question is still open, and nothing here gives its answer."""
    blocks: Blocks = field(default=(), repr=False)
    """The message with its figures."""
    skipped: bool = False
    """In a session: the child passed, so `correct` is False without the answer being wrong."""

    def to_dict(self) -> dict[str, Any]:
        """The feedback as JSON-ready data."""
        return {
            "id": self.id,
            "correct": self.correct,
            "diagnosis": json_ready(self.diagnosis),
            "message": self.message,
            "try_again": self.try_again,
            "skipped": self.skipped,
            "blocks": blocks_to_data(self.blocks),
        }


@dataclass(frozen=True, slots=True)
class Prediction:
    """`p_low` to `p_high` is an 80% range. `wrong_answers` holds the chance of each, likeliest first."""

    p_correct: float
    wrong_answers: Mapping[str, float]
    p_low: float
    p_high: float

    def to_dict(self) -> dict[str, Any]:
        """The prediction as JSON-ready data."""
        data: dict[str, Any] = json_ready(self)
        return data


def feedback_on(
    curriculum: Curriculum,
    reply: Answered,
    diagnosis: Diagnosis,
    *,
    try_again: bool = False,
    hinted: Collection[int] = (),
    reword: Callable[[Problem, str], str] | None = None,
) -> Feedback:
    problem = curriculum.parse(reply.problem)
    if try_again:
        blocks = second_try_blocks(curriculum, problem, reply.answer, diagnosis, reply.credit, hinted)
    elif isinstance(reply, SecondTry) and diagnosis.correct:
        blocks = after_fixing(problem)
    else:
        worded = partial(reword, problem) if reword else str
        blocks = feedback_blocks(
            curriculum, problem, reply.answer, diagnosis, reply.purpose, worded, reply.credit
        )
    return feedback_of(reply.id, diagnosis, blocks, try_again=try_again)


def feedback_on_skip(curriculum: Curriculum, skip: Skip | SecondTry, *, worked_at: bool = False) -> Feedback:
    blocks = after_skip(curriculum, curriculum.parse(skip.problem), worked_at)
    return replace(feedback_of(skip.id, UNEXPLAINED, blocks), skipped=True)


def feedback_of(id: str, diagnosis: Diagnosis, blocks: Blocks, *, try_again: bool = False) -> Feedback:
    """The message is the sentences alone, which read well in any font."""
    return Feedback(id, diagnosis.correct, diagnosis, to_text(words_only(blocks)), try_again, blocks)
