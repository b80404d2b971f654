"""Fitting a worksheet's problems, each with its lesson beside it, on to one page.

The page can run no script to measure itself, so heights are estimated here. Lengths are in CSS pixels.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import ceil
from string import ascii_lowercase
from typing import NamedTuple

from learnloop.content import Answerable, Block, Blocks, Figure, Image, Preformatted, Text, Written, prose
from learnloop.content.keypads import KEYPADS
from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.lessons import GuidedStep, LessonKind
from learnloop.planning.steps import Step
from learnloop.render import to_text

PAGE_PROBLEMS = 12
# A4 is the narrower paper and Letter the shorter. Both are less the margins and the heading.
PAGE_WIDTH, PAGE_HEIGHT = 686, 890
# A row has this many cells. A problem takes one, and its lesson takes one or two more.
# Long lessons can leave rows half empty, and then the next number is tried.
ROOMY_CELLS, CROWDED_CELLS = (3,), (4, 5)
# A lesson has this share of the room that it shares with its problem, by the cells that it takes.
LESSON_SHARES = (0.0, 0.62, 0.73)
# What the template puts around a problem: its number, padding and border, and a line for the answer.
FRAME_WIDTH, FRAME_HEIGHT, ANSWER_HEIGHT = 16, 36, 26
IMAGE_HEIGHT = 130
BLANK = "______"
# Of the font size, for English sentences wrapped into a narrow column.
CHARACTER_WIDTH, LINE_HEIGHT = 0.54, 1.25
# What one cell holds of a drawing in a fixed-width font.
DRAWN_CHARS = 22
# A lesson that is taller than this at full size takes two cells.
TALLEST_LESSON = 250
# Tried in turn until the page fits. Smaller than the last, a child could not write in the gaps.
SCALES = (1.0, 0.92, 0.85, 0.78, 0.72, 0.66, 0.6)
# A picture that the child draws in shrinks no further than this.
ROOM_FOR_A_PENCIL = 0.8
# Estimates run up to a sixth high. Past that, another page is needed anyway.
HOPELESS = 1.16
# Above this, a sheet now and then runs on to another page.
TIGHT = 1.1
# One side if it can be, or else both, less what is lost where a row does not fit on the first.
PAGES = (1, 1.7)


class Print(NamedTuple):
    """The size of text, and the zoom of figures."""

    font: float
    zoom: float

    @property
    def drawn_on_zoom(self) -> float:
        return max(self.zoom, ROOM_FOR_A_PENCIL)


class _Drawn(NamedTuple):
    """A figure's full size. It is found once, since that takes drawing it."""

    across: float
    down: float
    is_marked: bool


_Measured = tuple[Block | _Drawn, ...]


@dataclass(frozen=True, slots=True)
class Task:
    question: Blocks
    hint: str
    lesson: Blocks
    question_cells: int
    lesson_cells: int
    answer_label: str
    measured_question: _Measured
    measured_lesson: _Measured

    @property
    def cells(self) -> int:
        return self.question_cells + self.lesson_cells

    @property
    def is_drawn_on(self) -> bool:
        return _is_marked(self.question)

    @property
    def has_space(self) -> bool:
        """Whether the question itself has a gap or a line for the answer."""
        return any(isinstance(block, Figure) and block.has_space for block in self.question)


@dataclass(frozen=True, slots=True)
class Paper:
    tasks: Sequence[Task]
    cells: int
    """In each row."""
    question_print: Print
    lesson_print: Print
    height: int
    """What the rows spread over, which leaves room for working."""
    one_side: bool = False
    """The first dozen are expected to fit on one."""

    @property
    def is_tight(self) -> bool:
        """They may not, after all."""
        rows = _rows(self.tasks[:PAGE_PROBLEMS], self.cells)
        return (
            sum(_row_height(row, self.question_print, self.lesson_print) for row in rows)
            > TIGHT * PAGE_HEIGHT
        )


def lay_out(curriculum: Curriculum, steps: Sequence[Step], grade: int | None) -> Paper:
    tasks = [_task(curriculum, step, grade) for step in steps]
    height = PAGE_HEIGHT * min(len(tasks), PAGE_PROBLEMS) // PAGE_PROBLEMS
    widths = CROWDED_CELLS if any(task.cells > 1 for task in tasks) else ROOMY_CELLS
    # A drawing in a fixed-width font cannot shrink to a narrower cell.
    rigid = any(isinstance(block, Preformatted) for task in tasks for block in (*task.question, *task.lesson))
    for pages, cells in product(PAGES, widths[:1] if rigid else widths):
        if sizes := _largest_that_fit(_rows(tasks[:PAGE_PROBLEMS], cells), pages):
            return Paper(tasks, cells, *sizes, height, pages == 1)
    return Paper(tasks, widths[0], _question_print(1), _lesson_print(1), height)


def _rows(tasks: Sequence[Task], cells: int) -> list[list[Task]]:
    rows: list[list[Task]] = []
    for task in tasks:
        if not rows or sum(other.cells for other in rows[-1]) + task.cells > cells:
            rows.append([])
        rows[-1].append(task)
    return rows


def _largest_that_fit(rows: Sequence[Sequence[Task]], pages: float) -> tuple[Print, Print] | None:
    """Everything shrinks together, and then the questions take back any room that the lessons leave."""

    def height(question: float, lesson: float) -> float:
        return sum(_row_height(row, _question_print(question), _lesson_print(lesson)) for row in rows)

    paper = pages * PAGE_HEIGHT
    lesson = next((scale for scale in SCALES if height(scale, scale) <= paper), SCALES[-1])
    room = max(paper, height(lesson, lesson))
    if room > HOPELESS * paper:
        return None
    question = next(scale for scale in SCALES if height(scale, lesson) <= room)
    return _question_print(question), _lesson_print(lesson)


def _question_print(scale: float) -> Print:
    """Text stops shrinking at 9 points."""
    return Print(max(12, 15 * scale), scale)


def _lesson_print(scale: float) -> Print:
    """Text stops shrinking at 7 points."""
    return Print(max(9.4, 12 * scale), round(0.7 * scale, 2))


def _task(curriculum: Curriculum, step: Step, grade: int | None) -> Task:
    question, lesson = curriculum.subject.question_blocks(step.problem, grade), step.lesson
    question += step.dictation.blocks if step.dictation else ()
    hint = to_text(lesson.blocks) if lesson and lesson.kind == LessonKind.HINT else ""
    taught = (*lesson.blocks, *_to_fill_in(lesson.steps)) if lesson and not hint else ()
    measured = _measured(taught)
    long = (
        _is_wide(taught)
        or _height(measured, LESSON_SHARES[1] * PAGE_WIDTH / 2, _lesson_print(1)) > TALLEST_LESSON
    )
    wide = _is_wide(question) or _is_marked(question)
    picture = next((block for block in question if isinstance(block, Answerable)), None)
    answered_on = picture or KEYPADS[curriculum.subject.answer_input(step.problem).kind]
    cells = 1 + wide, bool(taught) + long
    return Task(question, hint, taught, *cells, answered_on.answer_label, _measured(question), measured)


def _measured(blocks: Blocks) -> _Measured:
    return tuple(
        _Drawn(*block.draw().size, _is_marked((block,))) if isinstance(block, Figure) else block
        for block in blocks
    )


def _to_fill_in(steps: Sequence[GuidedStep]) -> Iterator[Block]:
    """The child writes the working, so it is printed only as it stands at the start."""
    before: Blocks = ()
    for place, step in enumerate(steps):
        if not place:
            yield Text("Now fill these in.", "lead")
        for block in step.blocks:
            if block not in before and not (place and isinstance(block, Written)):
                yield replace(block, role="plain") if isinstance(block, Text) else block
        choices = f" ({' / '.join(step.choices)})" * bool(step.choices)
        yield Text(f"{step_label(place)} {step.prompt}{choices} {BLANK}")
        before = step.blocks


def step_label(place: int) -> str:
    """Letters, since the problems have the numbers."""
    return f"{ascii_lowercase[place % len(ascii_lowercase)] * (1 + place // len(ascii_lowercase))})"


def _is_marked(question: Blocks) -> bool:
    return any(isinstance(block, Answerable) and block.is_drawn_on for block in question)


def _is_wide(blocks: Blocks) -> bool:
    drawn = [block.text for block in blocks if isinstance(block, Preformatted)]
    return any(len(line) > DRAWN_CHARS for text in drawn for line in text.split("\n"))


def _row_height(row: Sequence[Task], question_print: Print, lesson_print: Print) -> float:
    heights = []
    for task in row:
        width, share = (
            PAGE_WIDTH * task.cells / sum(other.cells for other in row),
            LESSON_SHARES[task.lesson_cells],
        )
        share = share if task.question_cells == 1 else share * 0.65
        asked = _height((Text(task.hint), *task.measured_question), width * (1 - share), question_print)
        heights.append(asked + ANSWER_HEIGHT * (not task.has_space))
        if task.lesson:
            columns = 1 if _is_wide(task.lesson) else task.lesson_cells
            tall = _height(task.measured_lesson, width * share / columns, lesson_print)
            # Figures cannot be split, so two columns seldom come out even.
            heights.append(tall if columns == 1 else 0.6 * tall)
    return FRAME_HEIGHT + max(heights)


def _height(blocks: _Measured, width: float, sizes: Print) -> float:
    return sum(2 + _block_height(block, width - FRAME_WIDTH, sizes) for block in blocks)


def _block_height(block: Block | _Drawn, width: float, sizes: Print) -> float:
    if isinstance(block, _Drawn):
        return block.down * min(sizes.drawn_on_zoom if block.is_marked else sizes.zoom, width / block.across)
    if isinstance(block, Image):
        return IMAGE_HEIGHT * sizes.zoom
    lines = [line for text in prose([block]) for line in text.splitlines()]
    wrapped = sum(ceil(len(line) * CHARACTER_WIDTH * sizes.font / width) for line in lines)
    return LINE_HEIGHT * sizes.font * wrapped
