"""`learnloop status`: what is believed about a child, on one screen."""

from typing import TYPE_CHECKING, Annotated

import typer
from rich.text import Text

from learnloop import clock
from learnloop.cli.classes import NARROWEST, WIDEST, show_class
from learnloop.cli.common import (
    At,
    CurriculumOption,
    Db,
    Json,
    ModelOption,
    console,
    open_engine,
    parse_time,
    print_json,
    repeated_options,
    say,
)
from learnloop.cli.family import show_family
from learnloop.errors import InvalidInput
from learnloop.text import listed

if TYPE_CHECKING:
    from learnloop.reports.overview import Overview


def command(
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="Left out: a line for each child and subject.")
    ] = None,
    at: At = None,
    everything: Annotated[bool, typer.Option("--all", help="Say everything, past one screen.")] = False,
    only_progress: Annotated[
        bool, typer.Option("--progress", help="Only whether the child is on track, and any goal.")
    ] = False,
    group: Annotated[
        str | None,
        typer.Option(help="A class: what to teach next, and to whom. With --progress, a line each."),
    ] = None,
    curriculum: CurriculumOption = None,
    model: ModelOption = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Show whether a child is on track, what is going well, what is going wrong and why, and what is next.

    It is too early to say until there are 24 answers over eight skills, or 60 over three. A topic's level
    is the first grade in which under seven in ten of its skills are known. A grade is done at nine in ten.
    The pace is that of the last eight weeks, and needs five days of practice. Minutes run from question to
    question, up to five each; work on paper is counted in problems. A number fact is slow past 12 seconds,
    or 18 before grade 2.
    """
    from learnloop.reports.overview import Overview

    if name is None and group and not (as_json or only_progress):
        show_class(db, curriculum, model, at, group)
        return
    if name is None:
        show_family(db, curriculum, model, at, as_json, group)
        return
    if group is not None:
        raise InvalidInput("Give either a name or --group.")
    with open_engine(db, curriculum, model) as engine:
        learner = engine.learner(name)
        when = parse_time(at, clock.zone(learner.timezone), end_of_day=True)
        if as_json:
            print_json((learner.progress if only_progress else learner.state)(at=when).to_dict())
            return
        overview = Overview(learner, when)
        show(
            overview,
            everything=everything,
            only_progress=only_progress,
            options=repeated_options(learner, curriculum, db),
        )
        others = [each for each in learner.curricula() if each != engine.curriculum.name]
        if others and not overview.state.attempts:
            say(f"\n{learner.name} has work in {listed(others)}; choose with --curriculum.")


def show(
    overview: "Overview", *, everything: bool = False, only_progress: bool = False, options: str = ""
) -> None:
    from learnloop.reports.screen import LABEL_WIDTH, MORE, Section, body, heading

    colours = {Section.WELL: "green", Section.WRONG: "red", Section.HOME: "cyan", Section.WATCH: "yellow"}
    colours |= {Section.HELP: "red", Section.TONIGHT: "cyan"}
    terminal = console()
    width = max(NARROWEST, min(WIDEST, terminal.width))
    lines, left_out = body(
        overview, width, everything=everything, only_progress=only_progress, options=options
    )
    terminal.print("\n".join(heading(overview, width)) + "\n", style="bold", soft_wrap=True)
    for section, text in lines:
        style = f"bold {colours.get(section, '')}" if section else ""
        terminal.print(Text.assemble(((section or "").ljust(LABEL_WIDTH), style), text), soft_wrap=True)
    if left_out:
        terminal.print(MORE, style="dim")
