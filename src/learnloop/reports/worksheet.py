"""A worksheet of planned problems, and a separate key that says what each likely wrong answer means."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from learnloop import clock
from learnloop.content import Answerable
from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.values import Misconception, Problem
from learnloop.diagnosis.causes import examine
from learnloop.engine.intake.handouts import keep_sheet, plan_new_sheet
from learnloop.engine.learner import Learner, check_learner
from learnloop.errors import InvalidInput, StorageError
from learnloop.planning.steps import Step
from learnloop.render import STYLE, to_html
from learnloop.reports.overview import next_session
from learnloop.reports.paper import CROWDED_CELLS, IMAGE_HEIGHT, Paper, lay_out, step_label
from learnloop.reports.publishing import StrPath, page_path, publish, render
from learnloop.reports.sheet import MAX_PROBLEMS, Sheet
from learnloop.reports.words import shell_word
from learnloop.state.values import LearnerState
from learnloop.text import quoted

# What fills a printed page.
USUAL_PROBLEMS = 12
WRONG_ANSWERS_SHOWN, CAUSES_SHOWN = 3, 2


@dataclass(frozen=True, slots=True)
class Worksheet:
    """The two pages that were written. `code` is printed on both."""

    path: Path
    key: Path
    code: str
    problems: tuple[Problem, ...]


@dataclass(frozen=True, slots=True)
class _Meaning:
    answer: str
    causes: list[Misconception]
    seen_before: bool


def write_worksheet(
    learner: Learner, path: StrPath, *, problems: int = USUAL_PROBLEMS, at: datetime | None = None
) -> Worksheet:
    """Write the next problems as a page to print, and their key beside it as NAME-key.html.

    Each call makes a new sheet. Nothing counts until `record_worksheet`, which needs one of the two files.
    """
    check_learner(learner)
    at = clock.now() if at is None else clock.in_utc(at)
    steps = plan_sheet(learner, problems, at)
    target = page_path(path)
    key = target.with_stem(f"{target.stem}-key")
    sheet = sheet_of(learner, steps, at)
    pages = {
        key: render("key.html", **key_values(learner, sheet, steps, at), file=shell_word(target.name)),
        target: render("worksheet.html", **sheet_values(learner.curriculum, sheet, steps, learner.grade)),
    }
    publish(learner, pages)
    # The files hold the sheet too, so a database that may only be read is no obstacle.
    with suppress(StorageError):
        keep_sheet(learner, sheet.id, steps, at)
    return Worksheet(target, key, sheet.code, tuple(step.problem for step in steps))


def plan_sheet(learner: Learner, problems: int, at: datetime) -> list[Step]:
    check_length(problems)
    # The sheet is a session of its own, even if practice has just ended in a call to rest.
    steps = plan_new_sheet(learner, problems, next_session(at))
    return steps if learner.state(at=at).attempts else _on_one_side(learner, steps)


def _on_one_side(learner: Learner, steps: list[Step]) -> list[Step]:
    """A first sheet is for finding the level, so it keeps only those lessons that there is room for."""
    taught = [place for place, step in enumerate(steps) if step.lesson]
    fitting = []
    for kept in range(len(taught), -1, -1):
        fewer = [replace(step, lesson=None) if n in taught[kept:] else step for n, step in enumerate(steps)]
        if (paper := lay_out(learner.curriculum, fewer, learner.grade)).one_side:
            fitting.append(((paper.is_tight, paper.cells == CROWDED_CELLS[-1]), fewer))
    # The most lessons, unless they might overflow, or leave the questions too narrow for a small hand.
    return min(fitting, key=lambda each: each[0])[1] if fitting else steps


def check_length(problems: int) -> None:
    if not isinstance(problems, int) or not 1 <= problems <= MAX_PROBLEMS:
        raise InvalidInput(f"A worksheet holds from 1 to {MAX_PROBLEMS} problems, not {quoted(problems)}.")


def sheet_of(learner: Learner, steps: Sequence[Step], at: datetime) -> Sheet:
    made = at.astimezone(clock.zone(learner.timezone)).date()
    return Sheet.of(learner.name, learner.curriculum.name, made, steps, learner.own_id)


def sheet_values(
    curriculum: Curriculum, sheet: Sheet, steps: Sequence[Step], grade: int | None
) -> dict[str, object]:
    """What the template worksheet.html is filled with."""
    title = f"Worksheet {sheet.code} for {sheet.learner}"
    return {"sheet": sheet, **papers_values(title, [sheet], [lay_out(curriculum, steps, grade)])}


def papers_values(title: str, sheets: Sequence[Sheet], papers: Sequence[Paper]) -> dict[str, object]:
    """The same, for any number of sheets."""
    drawing = {"to_html": to_html, "block_style": STYLE, "image_height": IMAGE_HEIGHT}
    return {"title": title, "sheets": sheets, "papers": papers, **drawing}


def key_values(learner: Learner, sheet: Sheet, steps: Sequence[Step], at: datetime) -> dict[str, object]:
    """What the template key.html is filled with."""
    start = next_session(at)
    state = learner.state(at=start)
    return {
        "sheet": sheet,
        "sheets": [sheet],
        "steps": steps,
        "step_label": step_label,
        "questions": drawn_questions(learner, steps),
        "entering": [_how_to_enter(learner.curriculum, step.problem) for step in steps],
        "meanings": [list(_meanings(learner, state, step.problem, start)) for step in steps],
        "block_style": STYLE,
    }


def drawn_questions(learner: Learner, steps: Sequence[Step]) -> list[str]:
    """Each as HTML, as it stands on the child's page."""
    subject, grade = learner.curriculum.subject, learner.grade
    return [to_html(subject.question_blocks(step.problem, grade)) for step in steps]


def _how_to_enter(curriculum: Curriculum, problem: Problem) -> str:
    """An answer that is drawn has to be put into words."""
    blocks = curriculum.subject.question_blocks(problem)
    return next((block.wanted for block in blocks if isinstance(block, Answerable)), "")


def _meanings(learner: Learner, state: LearnerState, problem: Problem, at: datetime) -> Iterator[_Meaning]:
    curriculum = learner.curriculum

    def likelihood(rule: Misconception) -> float:
        believed = state.misconceptions.get(rule.id)
        return rule.prevalence + (believed.probability if believed else 0.0)

    for answer in list(learner.predict(problem, at=at).wrong_answers)[:WRONG_ANSWERS_SHOWN]:
        fits = examine(curriculum.subject, problem, answer).fits
        causes = [curriculum.misconceptions[fit.ids[0]] for fit in fits if fit.exact]
        if causes:
            causes.sort(key=likelihood, reverse=True)
            yield _Meaning(answer, causes[:CAUSES_SHOWN], causes[0].id in state.misconceptions)
