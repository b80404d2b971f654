"""What `void`, `helped` and `history` share: their options, and showing entries of a log."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date, tzinfo
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from learnloop import clock
from learnloop.cli.common import (
    CurriculumOption,
    Db,
    Name,
    console,
    open_engine,
    parse_time,
    repeated_options,
    say,
)
from learnloop.errors import InvalidInput
from learnloop.program import program
from learnloop.reports.marking import ALREADY_CORRECTED
from learnloop.text import printable

if TYPE_CHECKING:
    from learnloop.engine.corrections.history import HistoryEntry
    from learnloop.engine.learner import Learner

Ids = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="ID", help="Ids from 'learnloop history', or their first four characters.", show_default=False
    ),
]
Last = Annotated[bool, typer.Option("--last", help="The answer entered last.")]
Session = Annotated[
    bool, typer.Option("--session", help="The whole session of each answer; by itself, the last one.")
]
Day = Annotated[
    str | None, typer.Option("--day", metavar="DAY", help="One day: today, yesterday or such as 2026-03-14.")
]
Note = Annotated[str | None, typer.Option("--note", help="Why, for the history.")]

# Enough to recognise a session without filling the screen.
_ENTRIES_SHOWN = 12


def parse_day(text: str, where: tzinfo) -> date:
    at = parse_time(text, where)
    assert at is not None
    return at.astimezone(where).date()


def show_entries(entries: Sequence["HistoryEntry"], ids: Mapping[str, str], where: tzinfo) -> None:
    """One line for each, under a heading for each day and source."""
    from rich.text import Text

    out, heading = console(), None
    width = max((len(printable(ids[entry.id])) for entry in entries), default=0)
    for entry in entries:
        at = entry.at.astimezone(where)
        if heading != (heading := f"{at:%a %Y-%m-%d}, from {printable(entry.source)}"):
            out.print(heading, style="bold", soft_wrap=True)
        line = Text(f"  {printable(ids[entry.id]):{width}}  {at:%H:%M}  ", style="dim")
        line = Text.assemble(line, printable(entry.text))
        if entry.correct is not None:
            line.append("  right" if entry.correct else "  wrong", "green" if entry.correct else "red")
        if entry.status != "counted":
            line.append(f"  ({entry.status})", "yellow")
        out.print(line, soft_wrap=True)


def correcting_command(action: Literal["void", "helped"], help: str) -> Callable[..., None]:
    def command(
        name: Name,
        ids: Ids = None,
        last: Last = False,
        session: Session = False,
        day: Day = None,
        note: Note = None,
        db: Db = None,
        curriculum: CurriculumOption = None,
    ) -> None:
        from learnloop.engine.corrections import history_lookup

        if not (ids or last or session or day):
            raise InvalidInput(
                f"Say which answers: ids from '{program()} history', --last, --session or --day."
            )
        with open_engine(db, curriculum) as engine:
            learner = engine.learner(name)
            before, where = learner.history(), clock.zone(learner.timezone)
            picked = [history_lookup.by_id(before, typed) for typed in ids or ()]
            work = [entry for entry in before if not curriculum or entry.curriculum == engine.curriculum.name]
            if day:
                picked += history_lookup.work_on_day(
                    work, parse_day(day, where), where, skips=action == "void"
                )
            if last or not picked:
                picked.append(history_lookup.last_answer(work))
            correct = learner.void if action == "void" else learner.mark_helped
            if correct([entry.id for entry in picked], session=session, note=note):
                _show_correction(
                    learner, name, {entry.id for entry in before}, repeated_options(learner, curriculum, db)
                )
            else:
                say(ALREADY_CORRECTED)

    command.__doc__ = help
    return command


def _show_correction(learner: "Learner", name: str, earlier: set[str], options: str) -> None:
    from learnloop.engine.corrections.history_lookup import short_ids

    history = learner.history()
    made = [entry for entry in history if entry.id not in earlier and entry.targets][-1]
    short, targets = short_ids(entry.id for entry in history), set(made.targets)
    corrected = [entry for entry in history if entry.id in targets]
    show_entries(corrected[-_ENTRIES_SHOWN:], short, clock.zone(learner.timezone))
    say(made.text[0].upper() + made.text[1:])
    say_how_to_undo(name, short[made.id], options)


def say_how_to_undo(name: str, correction: str, options: str) -> None:
    say(f'To undo this: {program()} void "{name}" {correction}{options}', "dim")
