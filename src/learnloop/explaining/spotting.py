"""Spot the error: a problem worked with the child's own kind of mistake, in which they pick the step."""

from dataclasses import dataclass, field
from typing import Any

from learnloop.content import Blocks, Choices, Input, InputKind, Option, Steps, Text, Work, blocks_to_data
from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.lessons import LessonKind, LessonPlan
from learnloop.curriculum.spoilers import spoils
from learnloop.curriculum.values import Problem
from learnloop.errors import UnreadableAnswer

# More steps than this are too many to hold in mind, and to fit on a screen.
LABELS = "abcdefg"


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A worked problem with one wrong step, which the child picks by its label."""

    blocks: Blocks
    input: Input
    _problem: str = field(repr=False)
    _wrong_step: str = field(repr=False)
    _fix: Blocks = field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        """The puzzle as JSON-ready data, which does not say which step is wrong."""
        return {"blocks": blocks_to_data(self.blocks), "input": self.input.to_dict()}


def puzzle_for(curriculum: Curriculum, outline: LessonPlan, following: Problem) -> Puzzle | None:
    """None where the mistake lies in no one step, so that the lesson can only tell of it.

    It is set on a fresh problem, since the child has just been shown where their own went wrong.
    """
    subject, problem, rules = curriculum.subject, outline.example, (outline.about,)
    if outline.kind is not LessonKind.SPOT_THE_ERROR or outline.about not in curriculum.misconceptions:
        return None
    work = subject.work(problem, rules) if subject.follow(problem, rules) else None
    right = subject.work(problem)
    if work is None or right is None or (wrong := _first_false_step(work, right)) is None:
        return None
    if work.steps[wrong].text in subject.show_mistake(problem, work.answer, rules):
        # It is a sound step of another method than the one that is taught.
        return None
    options = tuple(map(Option, LABELS, (step.text for step in work.steps)))
    blocks = (
        Text("Someone made a mistake in this one.", "lead"),
        *(subject.answered_blocks(problem, work.answer) or subject.question_blocks(problem)),
        Text("Which step went wrong first?"),
        Choices(options),
    )
    remedy = curriculum.misconceptions[outline.about].remedy
    fix = (Text(f"{remedy} It should go like this.".lstrip()), Steps(right.steps[wrong:]))
    if spoils(curriculum, (*blocks, *fix), problem, following):
        return None
    labels = tuple(option.label for option in options)
    return Puzzle(blocks, Input(InputKind.CHOICE, labels), problem.text, labels[wrong], fix)


def _first_false_step(work: Work, right: Work) -> int | None:
    """Where the words first differ, since a step that a rule has changed may still read as true."""
    pairs = zip(work.steps[: len(LABELS)], right.steps, strict=False)
    first = next((index for index, (own, due) in enumerate(pairs) if own.text != due.text), None)
    known = first is not None and work.wrong_step is not None and first >= work.wrong_step
    return first if known and len(work.steps) > 1 else None


def label_picked(puzzle: Puzzle, typed: str) -> str:
    """Raises `UnreadableAnswer`."""
    label, labels = typed.casefold().replace("step", "").strip(" ().\t"), puzzle.input.choices
    if label not in labels:
        raise UnreadableAnswer(f"Pick one of the steps, from {labels[0]} to {labels[-1]}.")
    return label


def judge_pick(puzzle: Puzzle, label: str) -> tuple[str, bool]:
    """The puzzle's problem, and whether this is its wrong step."""
    problem, wrong_step, _ = _solution(puzzle)
    return problem, label == wrong_step


def after_pick(puzzle: Puzzle, label: str) -> Blocks:
    _, wrong_step, fix = _solution(puzzle)
    verdict = "Yes, you found it!" if label == wrong_step else f"Not quite. It was step {wrong_step}."
    return Text(verdict), *fix


def _solution(puzzle: Puzzle) -> tuple[str, str, Blocks]:
    return puzzle._problem, puzzle._wrong_step, puzzle._fix  # noqa: SLF001 (hidden from apps, not from us)
