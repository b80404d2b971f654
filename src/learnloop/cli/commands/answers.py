"""`learnloop answers`: log what a child wrote on a worksheet."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from learnloop import clock
from learnloop.cli.classes import show_overview
from learnloop.cli.common import (
    At,
    CurriculumOption,
    Db,
    Json,
    ModelOption,
    open_engine,
    parse_time,
    print_json,
    repeated_options,
    say,
)
from learnloop.cli.correcting import say_how_to_undo
from learnloop.errors import CurriculumError, InvalidInput, UnreadableAnswer
from learnloop.explaining.working import as_asked
from learnloop.program import program
from learnloop.reports.marking import standing, verdict, worksheet_saved, worksheet_score
from learnloop.reports.words import followed, shell_word
from learnloop.text import listed, printable, quoted

if TYPE_CHECKING:
    from learnloop.curriculum.course import Curriculum
    from learnloop.curriculum.values import Problem
    from learnloop.engine.core import Engine
    from learnloop.engine.intake.worksheets import MarkedAnswer
    from learnloop.reports.sheet import Sheet

# Several times the longest sheet of the longest answers.
MAX_PIPED_CHARS = 100_000


def command(
    sheet: Annotated[Path, typer.Argument(metavar="SHEET", help="The worksheet's .html file, or its key.")],
    answers: Annotated[
        list[str] | None,
        typer.Argument(metavar="[ANSWER]...", help="In order, with - for a blank. Left out, they are asked."),
    ] = None,
    code: Annotated[str | None, typer.Option(help="The code on the paper, to check it is this file.")] = None,
    grid: Annotated[
        Path | None,
        typer.Option(metavar="FILE.csv", help="A class's or a week's answers, a row for each sheet."),
    ] = None,
    whose: Annotated[
        str | None,
        typer.Option("--learner", metavar="NAME", help="Just this pupil's sheet of a class's file."),
    ] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Correct answers entered before.")] = False,
    at: At = None,
    curriculum: CurriculumOption = None,
    model: ModelOption = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Log a worksheet's answers. A blank is a skip, and entering a sheet twice adds nothing.

    The answers come as arguments, through a pipe (one a line), or at a prompt. A whole class's come
    in a --grid, where a dot is a right answer and an empty row is a sheet that was not handed in.

    If one answer cannot be read, nothing is saved. A blank that is filled in later is added on the sheet's
    day. To move a sheet to another day, give --replace and --at. If two computers entered one sheet, the
    answer entered first counts once their logs are merged; of two corrections, the later.
    """
    from learnloop.engine.intake.worksheets import record_sheet
    from learnloop.engine.reports.queries import changes_that_added
    from learnloop.reports.grids import copy_of
    from learnloop.reports.publishing import as_path
    from learnloop.reports.sheet import Sheet
    from learnloop.state.values import json_ready

    if sheet.suffix.lower() in (".csv", ".xlsx"):
        page = sheet.with_name(f"{sheet.stem.removesuffix('-answers')}.html")
        meant = f"{program()} answers {shell_word(page)} --grid {shell_word(sheet)}"
        raise InvalidInput(f"Name the sheets first, and then their grid: {meant}")
    held = Sheet.read_all(as_path(sheet))
    sheets, read = [each for each in held if code is None or code.strip().upper() == each.code], held[0]
    if not sheets:
        codes = listed(list(dict.fromkeys(each.code for each in held)))
        raise InvalidInput(f"The file holds sheet {codes}, not {quoted(code)}; is this another paper?")
    if grid is not None and (answers or whose is not None):
        raise InvalidInput("The grid has the names and the answers, so give neither beside it.")
    try:
        opened = open_engine(db, curriculum or read.curriculum, model)
    except CurriculumError:
        if curriculum:
            raise
        raise CurriculumError(f"Say with --curriculum where to find {quoted(read.curriculum)}.") from None
    with opened as engine:
        if grid is not None:
            _enter_grid(engine, sheets, as_path(grid), at, replace, as_json, curriculum, db)
            return
        learner, read, steps = copy_of(engine, _only(engine, sheets, whose))
        when = parse_time(at, clock.zone(learner.timezone))
        problems = [step.problem for step in steps]
        if not answers:
            answers = _asked(engine.curriculum, problems) if sys.stdin.isatty() else _piped(len(problems))
        marked = record_sheet(learner, read.id, steps, answers, when, replace)
        changed = {each.id for each in marked if each.new}
        undo = changes_that_added(learner, changed)
    if as_json:
        print_json(json_ready(marked))
    else:
        _summarise(engine.curriculum, learner.name, marked)
        for correction in undo:
            say_how_to_undo(
                learner.own_id or learner.name, correction, repeated_options(learner, curriculum, db)
            )


def _only(engine: "Engine", sheets: list["Sheet"], whose: str | None) -> "Sheet":
    if whose is not None:
        learner = engine.learner(whose)
        own = [
            each
            for each in sheets
            if each.learner_id == learner.id or (not each.learner_id and each.learner == learner.name)
        ]
        if not (sheets := own):
            raise InvalidInput(f"The file has no sheet for {quoted(learner.name)}.")
    if len(sheets) == 1:
        return sheets[0]
    days = ", ".join(f"{each.code} for day {each.day}" for each in sheets if each.day)
    which = f"--code ({days})" if days else "--learner NAME"
    raise InvalidInput(f"The file holds {len(sheets)} sheets; give their --grid, or choose one with {which}.")


def _enter_grid(
    engine: "Engine",
    sheets: list["Sheet"],
    grid: Path,
    at: str | None,
    replace: bool,
    as_json: bool,
    curriculum: str | None,
    db: str | None,
) -> None:
    from learnloop.reports.grids import label_of, record_grid, rows_in, saved
    from learnloop.state.values import json_ready

    rows = rows_in(engine, sheets, grid)
    if not any(any(typed) for _, typed in rows):
        raise InvalidInput(f"{quoted(grid, 200)} has no answers in it yet; type them in, and save it.")
    first = rows[0][0]
    marks = record_grid(rows, parse_time(at, clock.zone(first.learner.timezone)), replace)
    found = [(copy, marked or []) for (copy, _), marked in zip(rows, marks, strict=True)]
    if as_json:
        data = [
            {"learner": sheet.learner, "id": learner.id, "code": sheet.code, "answers": json_ready(marked)}
            for (learner, sheet, _), marked in found
        ]
        print_json(data)
        return
    width = max(len(label_of(copy.sheet)) for copy, _ in found)
    for copy, marked in found:
        say(f"{label_of(copy.sheet):{width}}  {worksheet_score(marked) if marked else 'not handed in'}")
    say(saved(marks), "bold")
    if first.learner.group and len({copy.learner.id for copy, _ in found}) > 1:
        # The sheet says which curriculum it is, but the next command must be told.
        own = curriculum or (first.sheet.curriculum if first.sheet.curriculum != "maths" else None)
        say()
        show_overview(engine, first.learner.group, None, repeated_options(first.learner, own, db))


def _piped(wanted: int) -> list[str]:
    text = sys.stdin.read(MAX_PIPED_CHARS + 1)
    if len(text) > MAX_PIPED_CHARS or "\0" in text:
        raise InvalidInput(f"Piped answers must be UTF-8 text of at most {MAX_PIPED_CHARS:,} characters.")
    answers = text.lstrip("\ufeff").splitlines()
    while len(answers) > wanted and not answers[-1].strip():
        answers.pop()
    return answers


def _asked(curriculum: "Curriculum", problems: list["Problem"]) -> list[str]:
    from learnloop.engine.intake.worksheets import as_answer

    say("Type each answer as it was written, or just Enter for a blank. Ctrl-C saves nothing.")
    answers: list[str] = []
    while len(answers) < len(problems):
        problem = problems[len(answers)]
        try:
            typed = input(f"{len(answers) + 1:>3}. {printable(followed(as_asked(problem), ''))}")
            if as_answer(typed) is not None:
                curriculum.mark(problem, typed)
            answers.append(typed)
        except UnreadableAnswer as error:
            say(f"     {error}")
        except (EOFError, KeyboardInterrupt):
            raise InvalidInput("\nStopped before the last answer, so nothing was saved.") from None
    return answers


def _summarise(curriculum: "Curriculum", name: str, marked: list["MarkedAnswer"]) -> None:
    for number, each in enumerate(marked, 1):
        said = verdict(curriculum, each.problem, each.answer, each.diagnosis)
        note = f" [{standing(each.status)}]" if standing(each.status) else ""
        say(f"{number:>3}. {followed(as_asked(each.problem), said)}{note}")
    say(f"{name}: {worksheet_score(marked)}.", "bold")
    say(worksheet_saved(marked))
