"""`learnloop activity`: things to do together, for the standards that need real objects or talk."""

from textwrap import fill
from typing import TYPE_CHECKING, Annotated

import typer

from learnloop import clock
from learnloop.cli.commands.standards import Grade
from learnloop.cli.common import (
    At,
    CurriculumOption,
    Db,
    Name,
    open_engine,
    parse_grade,
    parse_time,
    repeated_options,
    say,
)
from learnloop.cli.steering import LINE_CHARS
from learnloop.errors import InvalidInput
from learnloop.program import program
from learnloop.text import listed

if TYPE_CHECKING:
    from learnloop.curriculum.standards import Activity


def command(
    name: Name,
    activity: Annotated[
        str | None, typer.Argument(metavar="[ACTIVITY]", help="Its id or name. Left out: all of the year's.")
    ] = None,
    done: Annotated[
        bool, typer.Option("--done", help="Tick it off. 'learnloop void' takes that back.")
    ] = False,
    grade: Grade = None,
    at: At = None,
    curriculum: CurriculumOption = None,
    db: Db = None,
) -> None:
    """Show the short activities to do with real things, or tick one off."""
    from learnloop.engine.reports.standards import activity_called
    from learnloop.explaining.wording import grade_name
    from learnloop.reports.words import shell_word, short_date

    if done and activity is None:
        raise InvalidInput("Say which activity is done, by its id or its name.")
    with open_engine(db, curriculum) as engine:
        learner = engine.learner(name)
        if activity is not None:
            found = activity_called(engine.curriculum, activity)
            if done:
                learner.mark_done(found.id, at=parse_time(at, clock.zone(learner.timezone)))
                say(f"Ticked off: {found.name}.")
            else:
                _show(found)
            return
        year = learner.standards(grade=parse_grade(grade))
    for each in year.activities:
        if each.done_on:
            say(f"{each.activity.name} [{each.activity.id}]: done on {short_date(each.done_on)}.", "green")
        else:
            _show(each.activity)
        say()
    if left := [each.activity.id for each in year.activities if not each.done_on]:
        options = repeated_options(learner, curriculum, db)
        say(f"To tick one off: {program()} activity {shell_word(name)} {left[0]} --done{options}")
    else:
        say(f"There is no activity {'left ' * bool(year.activities)}to do for {grade_name(year.grade)}.")


def _show(activity: "Activity") -> None:
    say(f"{activity.name} [{activity.id}]", "bold")
    lines = [f"Fetch {listed(activity.fetch)}."] if activity.fetch else []
    lines += [f"{number}. {step}" for number, step in enumerate(activity.steps, 1)]
    lines += [f"Done when: {activity.done_when}"] * bool(activity.done_when)
    for line in lines:
        say(fill(line, LINE_CHARS, initial_indent="  ", subsequent_indent="     "))
