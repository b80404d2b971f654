"""Options and output that the commands share."""

import json
import os
from datetime import datetime, time, timedelta, tzinfo
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console

from learnloop import clock
from learnloop.errors import InvalidInput
from learnloop.text import printable_lines, quoted

if TYPE_CHECKING:
    from learnloop.curriculum.course import Curriculum
    from learnloop.engine.core import Engine
    from learnloop.engine.learner import Learner

Name = Annotated[str, typer.Argument(metavar="NAME", help="The learner's name or id.")]
Db = Annotated[
    str | None,
    typer.Option("--db", envvar="LEARNLOOP_DB", help="Database file or URL. Default: your data folder."),
]
CurriculumOption = Annotated[
    str | None,
    typer.Option(
        "--curriculum",
        help="maths (the default), spelling, measures, a published name, or a path to your own.",
    ),
]
ModelOption = Annotated[Path | None, typer.Option("--model", help="A model made by 'learnloop fit'.")]
At = Annotated[
    str | None,
    typer.Option(
        "--at", metavar="TIME", help="Such as yesterday, 2026-03-14 or '2026-03-14 16:30'. Default: now."
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]

_DAYS_AGO = {"today": 0, "yesterday": 1}


def open_engine(db: str | None, curriculum: str | None = None, model: Path | None = None) -> "Engine":
    from learnloop.engine.core import Engine

    return Engine(db, curriculum=curriculum, model=model, create=False)


def or_published(curriculum: str | None) -> "Curriculum | str | None":
    """For a command that has no --db: a name may be that of a curriculum in the usual database."""
    from learnloop.curriculum.loader import bundled_name

    if bundled_name(curriculum):
        return curriculum
    from learnloop.engine.published import named

    found = named(curriculum)
    return found.curriculum if found else curriculum


def repeated_options(learner: "Learner", curriculum: str | None, db: str | None) -> str:
    """What a suggested command needs in order to reach the same record.

    A server's URL may hold a password, so only a file is named.
    """
    from learnloop.engine.reports.queries import database_file
    from learnloop.reports.words import shell_word

    is_usual = db in (None, os.environ.get("LEARNLOOP_DB"))
    repeated = {"--curriculum": curriculum, "--db": None if is_usual else database_file(learner)}
    return "".join(f" {option} {shell_word(value)}" for option, value in repeated.items() if value)


def console(*, stderr: bool = False) -> Console:
    """A console that reads no markup, so that users' text stays text."""
    return Console(markup=False, emoji=False, highlight=False, stderr=stderr)


def say(text: str = "", style: str | None = None) -> None:
    """Print text that may hold a user's words. Lines are left for the terminal to wrap."""
    console().print(printable_lines(text), style=style, soft_wrap=True)


def print_json(data: object) -> None:
    print(json.dumps(data, indent=2))


def parse_grade(text: str | None) -> int | None:
    """A typed grade, such as 2, K or Year 3."""
    from learnloop.formats.grades import grade_in

    grade = None if text is None else grade_in(text)
    if text is not None and grade is None:
        raise InvalidInput(f"The grade must be a number, K, or a year such as 'Year 3', not {quoted(text)}.")
    return grade


def parse_time(text: str | None, where: tzinfo, *, end_of_day: bool = False) -> datetime | None:
    """A typed time, in the learner's zone unless it names one. A bare date is noon, or that day's end."""
    if text is None:
        return None
    at = _written_time(text.strip(), where)
    if ":" not in text and at.time() == time.min:
        if not end_of_day:
            return clock.on_date(at.date(), at.tzinfo or where)
        at = at.replace(hour=23, minute=59, second=59)
    return clock.in_utc(at if at.tzinfo else at.replace(tzinfo=where))


def _written_time(text: str, where: tzinfo) -> datetime:
    """Whatever a spreadsheet's date column may hold, or 'today' or 'yesterday'."""
    from learnloop.formats.logs.records import BadRow, Unclear
    from learnloop.formats.tables.dates import DateReader

    if (ago := _DAYS_AGO.get(text.casefold())) is not None:
        return datetime.combine(clock.now().astimezone(where).date() - timedelta(days=ago), time.min)
    fault = f"Cannot read the time {quoted(text)}"
    try:
        if at := DateReader(None, lambda: [text]).read(text, 1):
            return at
    except Unclear:
        fault = f"The date {quoted(text)} could have the day or the month first"
    except BadRow:
        pass
    raise InvalidInput(f"{fault}; write it like 2026-03-14 16:30.")
