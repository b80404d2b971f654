"""What the commands that take a class in place of a name share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from learnloop import clock
from learnloop.cli.common import console, open_engine, parse_time, repeated_options, say
from learnloop.errors import InvalidInput
from learnloop.text import listed

if TYPE_CHECKING:
    from datetime import datetime

    from learnloop.engine.core import Engine
    from learnloop.engine.learner import Learner

NameOrGroup = Annotated[
    str | None, typer.Argument(metavar="[NAME]", help="The learner's name or id. Left out with --group.")
]
Group = Annotated[str | None, typer.Option(help="A whole class, in place of a name.")]
# Longer lines are hard to read, and shorter ones leave no room beside the labels.
NARROWEST, WIDEST = 40, 100


def chosen(engine: "Engine", name: str | None, group: str | None) -> list["Learner"]:
    """The learner or the group's, and never none."""
    from learnloop.engine.classes.together import pupils_of

    if name is not None and group is None:
        return [engine.learner(name)]
    if group is not None and name is None:
        return pupils_of(engine, group)
    raise InvalidInput(
        "Give either a name or --group." if name else "Give the child's name, or --group for a class."
    )


def name_and_words(
    name: str | None, words: list[str] | None, group: str | None
) -> tuple[str | None, list[str]]:
    """With --group there is no name, so what stands in its place is the first word of the topic."""
    if group is None or name is None:
        return name, words or []
    return None, [name, *(words or [])]


def show_class(
    db: str | None, curriculum: str | None, model: Path | None, at: str | None, group: str
) -> None:
    from learnloop.engine.classes.together import pupils_of

    with open_engine(db, curriculum, model) as engine:
        try:
            pupils = pupils_of(engine, group)
        except InvalidInput as nobody:
            say(str(nobody))
            return
        first = pupils[0]
        when = parse_time(at, clock.zone(first.timezone), end_of_day=True)
        show_overview(engine, group, when, repeated_options(first, curriculum, db))
        if others := sorted(
            {name for each in pupils for name in each.curricula()} - {engine.curriculum.name}
        ):
            say(f"\nThere is work in {listed(others)} too; choose with --curriculum.")


def show_overview(engine: "Engine", group: str, at: "datetime | None", options: str) -> None:
    from learnloop.reports.classes import ClassView, class_lines

    view = ClassView(engine.overview(group, at=at), engine.curriculum)
    for text, is_heading in class_lines(view, max(NARROWEST, min(WIDEST, console().width)), options):
        say(text, "bold" if is_heading else None)
