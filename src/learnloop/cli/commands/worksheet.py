"""`learnloop worksheet`: planned problems on paper."""

from datetime import datetime
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from learnloop import clock
from learnloop.cli.classes import Group, NameOrGroup, chosen
from learnloop.cli.common import (
    At,
    CurriculumOption,
    Db,
    ModelOption,
    open_engine,
    parse_time,
    repeated_options,
    say,
)
from learnloop.cli.pages import Out, usual_file
from learnloop.errors import InvalidInput
from learnloop.program import program
from learnloop.text import count_of

if TYPE_CHECKING:
    from learnloop.engine.learner import Learner


def command(
    name: NameOrGroup = None,
    group: Group = None,
    quiz: Annotated[
        str | None,
        typer.Option(metavar="TOPIC", help="Ten questions for a class, to find its mistakes in a topic."),
    ] = None,
    week: Annotated[bool, typer.Option("--week", help="Five days' sheets for one child.")] = False,
    out: Out = None,
    problems: Annotated[
        int | None, typer.Option(help="How many: up to 100, or 36 for a class or a week. Default: 12.")
    ] = None,
    at: At = None,
    curriculum: CurriculumOption = None,
    model: ModelOption = None,
    db: Db = None,
) -> None:
    """Write the next problems as a page to print, with a separate key for you.

    With --group, one file has each pupil's own sheet, and one key has all their answers.
    """
    from learnloop.reports.words import shell_word
    from learnloop.reports.worksheet import USUAL_PROBLEMS, write_worksheet

    if week and (group is not None or quiz is not None):
        raise InvalidInput(
            "--week is for one child's worksheets, so it goes with neither --group nor --quiz."
        )
    if quiz is not None and group is None:
        raise InvalidInput("A quiz is for a class; say which with --group.")
    with open_engine(db, curriculum, model) as engine:
        learners = chosen(engine, name, group)
        learner, options = learners[0], repeated_options(learners[0], curriculum, db)
        when = parse_time(at, clock.zone(learner.timezone), end_of_day=True)
        kind = "week" if week else "worksheet" if quiz is None else "quiz"
        path = out or _unused(usual_file(learner, kind, when, group))
        if week or group is not None:
            _write_pack(learners, week, quiz, problems, when or clock.now(), path, options)
            return
        sheet = write_worksheet(
            learner, path, problems=USUAL_PROBLEMS if problems is None else problems, at=when
        )
    say(f"Wrote {count_of(len(sheet.problems), 'problem')} to {sheet.path}, and their key to {sheet.key}.")
    say("Open them in a browser to print. Keep the files, and afterwards enter the answers with:")
    say(f"  {program()} answers {shell_word(sheet.path)} --code {sheet.code}{options}")


def _write_pack(
    learners: list["Learner"],
    week: bool,
    quiz: str | None,
    problems: int | None,
    at: datetime,
    path: Path,
    options: str,
) -> None:
    from learnloop.engine.classes.quiz import USUAL_QUESTIONS
    from learnloop.reports.packs import class_pack, week_pack, write_pack
    from learnloop.reports.words import shell_word
    from learnloop.reports.worksheet import USUAL_PROBLEMS

    if problems is None:
        problems = USUAL_PROBLEMS if quiz is None else USUAL_QUESTIONS
    pack = week_pack(learners[0], problems, at) if week else class_pack(learners, problems, at, quiz)
    files = write_pack(pack, path, at)
    size = f"{count_of(len(pack.copies), 'sheet')} of {count_of(pack.longest, 'problem')}"
    say(f"{pack.title}: wrote {size} to {files.path}, and their key to {files.key}.")
    if pack.reach:
        say(pack.reach)
    say(f"Open them in a browser to print. Afterwards type the answers into {files.grid}:")
    say("a dot for a right one, and a wrong one just as it was written. Then:")
    say(f"  {program()} answers {shell_word(files.path)} --grid {shell_word(files.grid)}{options}")
    if week:
        say("To enter one day's at a prompt instead, give --code with the code on that sheet.")


def _unused(path: Path) -> Path:
    """An earlier sheet's files are needed until its answers are in."""
    from learnloop.reports.packs import beside

    paths = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(each for each in paths if not any(map(Path.exists, beside(each))))
