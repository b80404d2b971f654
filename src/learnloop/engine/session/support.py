"""Which guided step is open: a lesson's first, and then the problem's own, as far as support has not faded.

lesson, all steps -> the problem's first step -> none; and after a miss, all of the problem's steps
"""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from learnloop.content import Blocks, Choices, Input, InputKind, Option, Text, blocks_to_data
from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.lessons import GuidedStep
from learnloop.curriculum.solutions import guided
from learnloop.curriculum.values import Mark, Problem
from learnloop.diagnosis.causes import RIGHT
from learnloop.engine.results import Feedback, feedback_of
from learnloop.engine.session.log import OWN, Exchange, SessionLog
from learnloop.engine.session.question import Question
from learnloop.errors import UnreadableAnswer
from learnloop.explaining.guiding import after_step, gets_second_try, input_for
from learnloop.log.events import Attempt, StepTry
from learnloop.planning.steps import Purpose
from learnloop.render import to_text
from learnloop.state.assessment import UNEXPLAINED

# The other purposes are to find out what the child can do alone.
TEACHING = (Purpose.LEARN, Purpose.RETEACH)
# A longer method is offered, and never put to a child who has not asked for it.
MOST_UNASKED = 4


@dataclass(frozen=True, slots=True)
class OpenStep:
    """The guided step that waits for `PracticeSession.answer_step`. It holds no answer."""

    id: str
    """Send it back with the answer. Each try has its own."""
    of: Literal["lesson", "problem"]
    """A step of the open problem itself makes the answer to that count as helped."""
    number: int
    total: int
    optional: bool
    """Show it only if the child asks to go a step at a time."""
    prompt: str
    blocks: Blocks = field(repr=False)
    """What to show above the prompt."""
    input: Input
    hint: str | None
    """What was said to the first try, while the step waits for a second."""

    @property
    def display(self) -> Blocks:
        """All of it, with any choices, for a front end that has no buttons."""
        listed = tuple(map(Option, "abcdefgh", self.input.choices))
        choices = (Choices(listed),) if self.input.kind is InputKind.CHOICE else ()
        return (*self.blocks, Text(self.prompt, "question"), *choices)

    def to_dict(self) -> dict[str, Any]:
        """The step as JSON-ready data that is safe to send to the child's device."""
        plain = ("id", "of", "number", "total", "optional", "prompt", "hint")
        shown = {"blocks": blocks_to_data(self.blocks), "input": self.input.to_dict()}
        return {name: getattr(self, name) for name in plain} | shown | {"display": to_text(self.display)}


class Waiting(NamedTuple):
    shown: OpenStep
    step: GuidedStep
    part: int


def _id(number: int, part: int, place: int, again: bool) -> str:
    return f"{number}.{part}.{place}.{1 + again}"


def waiting_step(log: SessionLog, exchange: Exchange, question: Question) -> Waiting | None:
    lesson = question.lesson
    # An app that went straight to the question has passed over the steps.
    steps = lesson.steps if lesson and not exchange.lesson_is_past else ()
    if found := _first_undone(exchange, question.number, exchange.part, steps, False):
        return found
    steps, optional = _support(log, exchange, question)
    return _first_undone(exchange, question.number, OWN, steps, optional)


def step_tried(log: SessionLog, id: str) -> StepTry | None:
    tries = (each for exchange in log.exchanges.values() for each in exchange.steps.values())
    return next((each for each in tries if _id(each.number, each.part, each.place, each.again) == id), None)


def step_feedback(log: SessionLog, done: StepTry) -> Feedback | None:
    """None if the curriculum has lost the step since."""
    steps = _steps_of(log, done)
    return _feedback(steps[done.place - 1], done) if done.place <= len(steps) else None


def step_outcome(log: SessionLog, id: str) -> tuple[OpenStep, str, Feedback] | None:
    """A step that this try settled: as it was shown, its answer, and what was said."""
    if not (done := step_tried(log, id)) or not (feedback := step_feedback(log, done)) or feedback.try_again:
        return None
    steps = _steps_of(log, done)
    return _shown(done.number, done.part, done.place, steps, None), steps[done.place - 1].answer, feedback


def _steps_of(log: SessionLog, done: StepTry) -> tuple[GuidedStep, ...]:
    exchange = log.exchanges[done.number]
    if done.part == OWN and (question := log.question(exchange)):
        return own_steps(log.curriculum, question.step.problem)
    return lesson.steps if (lesson := log.lesson(exchange, done.part)) else ()


def own_steps(curriculum: Curriculum, problem: Problem) -> tuple[GuidedStep, ...]:
    """Those that lead up to the answer. The last step is the question itself."""
    steps = guided(curriculum, problem, concluded=False)
    with suppress(UnreadableAnswer):
        while steps and curriculum.mark(problem, steps[-1].answer) is Mark.RIGHT:
            steps = steps[:-1]
    return steps


def _support(log: SessionLog, exchange: Exchange, question: Question) -> tuple[tuple[GuidedStep, ...], bool]:
    """The problem's own steps that are on hand, and whether they wait to be asked for.

    They come unasked only to a child who has just missed, and never on two problems of a skill running. So
    one who is doing well always answers alone.
    """
    problem = question.step.problem
    if not exchange.first and question.step.purpose not in TEACHING and not exchange.taught:
        return (), True
    steps = own_steps(log.curriculum, problem)
    if exchange.first:
        return steps, True
    before = _last_on(log, problem.skill, question.number)
    was_led = bool(before and before.used_own_steps)
    if question.lesson and question.lesson.steps:
        missed = any(not each.correct for each in exchange.steps.values() if each.part == exchange.part)
        return steps[:1], was_led or not missed
    if before is None:
        return (), True
    if not (last := before.second or before.first) or not getattr(last, "correct", False):
        tried = isinstance(before.first, Attempt)
        return steps, was_led or not tried or len(steps) > MOST_UNASKED
    return steps[: bool(before.second) or before.own_steps_done > 1], True


def _last_on(log: SessionLog, skill: str, number: int) -> Exchange | None:
    earlier = (each for at, each in sorted(log.exchanges.items(), reverse=True) if at < number)
    return next((each for each in earlier if each.first and each.first.skill == skill), None)


def _first_undone(
    exchange: Exchange, number: int, part: int, steps: tuple[GuidedStep, ...], optional: bool
) -> Waiting | None:
    for place, step in enumerate(steps, 1):
        first = exchange.steps.get((part, place, False))
        if first and ((part, place, True) in exchange.steps or not _try_again(step, first)):
            continue
        shown = _shown(number, part, place, steps, first)
        return Waiting(replace(shown, optional=optional and not exchange.is_on_own_steps), step, part)
    return None


def _shown(
    number: int, part: int, place: int, steps: tuple[GuidedStep, ...], first: StepTry | None
) -> OpenStep:
    step = steps[place - 1]
    return OpenStep(
        _id(number, part, place, bool(first)),
        "problem" if part == OWN else "lesson",
        place,
        len(steps),
        False,
        step.prompt,
        step.blocks,
        input_for(step),
        _feedback(step, first).message if first else None,
    )


def _try_again(step: GuidedStep, done: StepTry) -> bool:
    return not done.correct and not done.again and gets_second_try(step, done.answer)


def _feedback(step: GuidedStep, done: StepTry) -> Feedback:
    try_again = _try_again(step, done)
    blocks = after_step(step, done.answer, correct=done.correct, try_again=try_again)
    return feedback_of(done.id, RIGHT if done.correct else UNEXPLAINED, blocks, try_again=try_again)
