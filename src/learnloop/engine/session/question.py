"""A session's question: what the log keeps of a step, and what a front end is given to show."""

from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from learnloop.content import Blocks, Dictation, Input, blocks_from_data, blocks_to_data
from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.lessons import GuidedStep, Lesson
from learnloop.curriculum.teaching import lesson_for, outline_of
from learnloop.curriculum.values import Problem
from learnloop.engine.intake.recording import as_shown, read_problem
from learnloop.engine.stepping import dictation_of
from learnloop.explaining.spotting import Puzzle, puzzle_for
from learnloop.log.codec import MAX_LESSON_CHARS, MAX_TEXT_CHARS, checked_data
from learnloop.log.events import Posed, Start, Taught
from learnloop.planning.steps import Step
from learnloop.render import to_text


@dataclass(frozen=True, slots=True)
class Question:
    """What to put to the child: the `lesson` first, if there is one, and then the `blocks`."""

    number: int
    """Its place in the session, from 1."""
    total: int | None
    """How many the session has; None if it goes by time."""
    last: bool
    text: str
    """As `Problem.text`, less any part that holds the answer, such as `[key: 14]`.

    It is the log's name for the problem, such as `after 9` or `spell WORD`, so show the `blocks` instead.
    """
    blocks: Blocks = field(repr=False)
    input: Input
    lesson: Lesson | None = field(repr=False)
    puzzle: Puzzle | None = field(repr=False)
    """The lesson as a question for `PracticeSession.pick`. Show it in the lesson's place, if you can."""
    step: Step = field(repr=False)
    """For the app and the parent: the problem with its answer, and why it was chosen."""

    @property
    def dictation(self) -> Dictation | None:
        """For a spelling word, which `blocks` leave out: speak it, or show it and then cover it."""
        return self.step.dictation

    def to_dict(self) -> dict[str, Any]:
        """The question as JSON-ready data that is safe to send to the child's device.

        Its `display` is the `blocks` as plain text. A dictated word is in `dictation` alone.
        """
        lesson = self.lesson and {
            "kind": self.lesson.kind,
            "model": self.lesson.model,
            "text": self.lesson.text,
            "blocks": blocks_to_data(self.lesson.blocks),
            "puzzle": self.puzzle and self.puzzle.to_dict(),
        }
        return {
            "number": self.number,
            "total": self.total,
            "last": self.last,
            "text": self.step.problem.shown,
            "display": to_text(self.blocks),
            "blocks": blocks_to_data(self.blocks),
            "input": self.input.to_dict(),
            "lesson": lesson,
            "dictation": self.dictation and self.dictation.to_dict(),
        }


def step_fields(curriculum: Curriculum, step: Step) -> dict[str, Any]:
    """What a `Posed` event keeps of a step."""
    fields = as_shown(step) | {
        "problem": read_problem(curriculum, step).text,
        "reason": str(step.reason)[:MAX_TEXT_CHARS],
        "rest": str(step.rest)[:MAX_TEXT_CHARS] if step.rest else None,
        "sentence": str(step.dictation.sentence)[:MAX_TEXT_CHARS] if step.dictation else None,
    }
    if step.lesson and step.lesson.outline:
        fields["lesson_outline"] = step.lesson.outline
    elif step.lesson:
        fields["lesson_blocks"] = checked_data(blocks_to_data(step.lesson.blocks), "lesson", MAX_LESSON_CHARS)
        if steps := [asdict(each) for each in step.lesson.steps]:
            fields["lesson_steps"] = checked_data(steps, "lesson", MAX_LESSON_CHARS)
    return fields


def question_of(curriculum: Curriculum, start: Start, posed: Posed) -> Question:
    """Raises `UnreadableProblem` if the problem has been taken out of the curriculum since."""
    subject, problem = curriculum.subject, curriculum.parse(posed.problem)
    lesson, puzzle = lesson_of(curriculum, posed, problem)
    dictation = dictation_of(curriculum, problem, posed.sentence)
    blocks = (*subject.question_blocks(problem, start.grade), *(dictation.blocks if dictation else ()))
    return Question(
        posed.number,
        start.total,
        posed.last,
        problem.text if dictation else problem.shown,
        blocks,
        subject.answer_input(problem),
        lesson,
        puzzle,
        Step(problem, posed.purpose, posed.reason, lesson, posed.rest, dictation),
    )


def lesson_of(
    curriculum: Curriculum, event: Posed | Taught, problem: Problem
) -> tuple[Lesson | None, Puzzle | None]:
    if event.lesson is None:
        return None, None
    bare = Lesson("", event.lesson, event.lesson_about or "", event.lesson_probability or 0.0)
    # The question stands even if its lesson's example has been taken out.
    with suppress(ValueError, KeyError):
        if event.lesson_outline:
            outline = outline_of(curriculum, replace(bare, outline=event.lesson_outline))
            return lesson_for(curriculum, outline, problem), puzzle_for(curriculum, outline, problem)
        if isinstance(event, Posed):
            blocks = blocks_from_data(event.lesson_blocks)
            steps = _steps_adapter().validate_python(event.lesson_steps or ())
            return replace(bare, text=to_text(blocks), blocks=blocks, steps=steps), None
    return None, None


@cache
def _steps_adapter() -> TypeAdapter[tuple[GuidedStep, ...]]:
    return TypeAdapter(tuple[GuidedStep, ...])
