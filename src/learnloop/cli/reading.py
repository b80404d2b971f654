"""The options and the questions of every command that reads a log."""

import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from learnloop.cli.common import console, or_published, say
from learnloop.errors import InvalidInput
from learnloop.formats.logs.records import DateOrder, DecimalMark, ReadOptions, TimeUnit, Unclear
from learnloop.text import count_of, listed, printable, quoted

if TYPE_CHECKING:
    import pandas as pd

    from learnloop.formats.files import Progress
    from learnloop.formats.logs.reading import LogFile

__all__ = ["File", "ReadOptions", "attempts_from", "describe", "read", "with_reading_options"]

File = Annotated[
    Path,
    typer.Argument(
        metavar="FILE",
        readable=False,
        help="A spreadsheet, another tutor's log, xAPI statements or a learnloop export.",
    ),
]
T = TypeVar("T")


def _option(name: str, help: str, metavar: str | None = None) -> Any:
    return typer.Option(name, help=help, metavar=metavar, rich_help_panel="Reading the file")


def _options(
    *,
    columns: Annotated[
        list[str] | None,
        _option("--map", "Name a column, as in learner=Child. May be repeated.", "FIELD=HEADING"),
    ] = None,
    learner: Annotated[
        str | None, _option("--learner", "Whose answers they are, where the file does not say.", "NAME")
    ] = None,
    date_order: Annotated[
        DateOrder | None, _option("--date-order", "03/04/2026 is 3 April (dmy) or March 4 (mdy).")
    ] = None,
    decimal_mark: Annotated[
        DecimalMark | None, _option("--decimal-mark", "1.250 is one and a quarter (point) or 1250 (comma).")
    ] = None,
    time_unit: Annotated[
        TimeUnit | None, _option("--time-unit", "What the times count, where they are plain numbers.")
    ] = None,
    timezone: Annotated[
        str | None, _option("--timezone", "The zone of times that have none, as in America/Chicago.", "ZONE")
    ] = None,
    skill_model: Annotated[
        str | None, _option("--skill-model", "Which of the file's skill models to use.", "NAME")
    ] = None,
    encoding: Annotated[
        str | None, _option("--encoding", "For text that is neither Unicode nor Western European.", "NAME")
    ] = None,
    skip_bad: Annotated[bool, _option("--skip-bad", "Go on without the rows that cannot be read.")] = False,
    dry_run: Annotated[bool, _option("--dry-run", "Show what would be read, and stop.")] = False,
) -> ReadOptions:
    return ReadOptions(
        columns=_pairs(columns or []),
        learner=learner,
        date_order=date_order,
        decimal_mark=decimal_mark,
        time_unit=time_unit,
        timezone=timezone,
        skill_model=skill_model,
        encoding=encoding,
        skip_bad=skip_bad,
        dry_run=dry_run,
    )


def _pairs(given: list[str]) -> dict[str, str]:
    pairs = {}
    for text in given:
        for pair in text.split(",") if text.count("=") > 1 else [text]:
            field, equals, heading = pair.partition("=")
            if not equals:
                raise InvalidInput(f"--map takes FIELD=HEADING, such as learner=Child, not {quoted(pair)}.")
            pairs[field.strip()] = heading.strip()
    return pairs


def with_reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the options above, which reach it as its keyword argument `options`."""
    shared = inspect.signature(_options).parameters
    own = [each for each in inspect.signature(command).parameters.values() if each.name != "options"]

    @wraps(command)
    def with_options(**given: Any) -> None:
        options = _options(**{name: given.pop(name) for name in shared})
        command(**given, options=options)

    with_options.__signature__ = inspect.Signature([*own, *shared.values()])  # type: ignore[attr-defined]
    with_options.__annotations__ = {each.name: each.annotation for each in (*own, *shared.values())}
    return with_options


def read(file: Path, options: ReadOptions, job: Callable[["LogFile"], T]) -> tuple["LogFile", T]:
    """Run a job over the file behind a progress bar, asking whatever the file does not settle."""
    from learnloop.formats.logs.reading import LogFile

    try:
        with _progress_bar() as progress:
            log = LogFile(file, options, progress)
            return log, job(log)
    except Unclear as unclear:
        if not (sys.stdin and sys.stdin.isatty()):
            raise
        settled: dict[str, Any] = {unclear.option: _ask(unclear)}
    return read(file, replace(options, **settled), job)


def _ask(unclear: Unclear) -> str:
    question = unclear.question
    while True:
        reply = [*typer.prompt(question, prompt_suffix=" ", err=True).lower().split(), "?"][0]
        meant = [value for word, value in unclear.replies.items() if word.startswith(reply) or reply == value]
        if len(meant) == 1:
            return meant[0]
        question = f"Please type {listed(list(unclear.replies), 'or')}."


@contextmanager
def _progress_bar() -> Iterator["Progress"]:
    from rich.progress import Progress

    screen = console(stderr=True)
    with Progress(console=screen, transient=True, disable=not screen.is_terminal) as bar:
        task = bar.add_task("Reading", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def describe(log: "LogFile") -> None:
    """For a dry run: what the file was taken for, and which columns were used."""
    say(f"{log.name} reads as {log.findings.layout}.")
    for field, headings in log.findings.read.items():
        first, *others = map(quoted, headings)
        say(f"  {field:<11}from {first}" + (f" to {others[-1]}" if others else ""))


def attempts_from(file: Path, options: ReadOptions, curriculum: str | None = None) -> "pd.DataFrame":
    """The file's attempts, with any notes on standard error. A dry run shows them and exits."""
    from learnloop.analysis.reading import frame_of

    log, frame = read(file, without_extras(options), lambda log: frame_of(log, or_published(curriculum)))
    if options.dry_run:
        describe(log)
        say(f"{count_of(len(frame), 'answer')} by {count_of(frame['learner'].nunique(), 'learner')}.")
        if len(frame):
            shown = frame.loc[:, :"seconds"].head().map(lambda cell: printable(str(cell)), na_action="ignore")
            say(shown.to_string(index=False, na_rep="", max_colwidth=28))
        for sentence in log.findings.sentences():
            say(sentence)
    log.refuse_bad_rows("nothing was read")
    if options.dry_run:
        raise typer.Exit
    show_notes(log)
    return frame


def without_extras(options: ReadOptions) -> ReadOptions:
    """Fitting uses no other columns, and a wide log's would fill the memory."""
    return replace(options, columns={**options.columns, "extra": ""})


def show_notes(log: "LogFile") -> None:
    for sentence in log.findings.sentences():
        console(stderr=True).print(printable(sentence), soft_wrap=True)
