"""`learnloop learners`."""

from pathlib import Path
from typing import Annotated

import typer

from learnloop import clock
from learnloop.cli.commands.profile import describe, facts
from learnloop.cli.common import Db, Json, open_engine, parse_grade, print_json, say
from learnloop.errors import InvalidInput
from learnloop.formats.logs.records import Namesake
from learnloop.program import program
from learnloop.text import quoted


def command(
    group: Annotated[str | None, typer.Option(help="Only this class or family.")] = None,
    roster: Annotated[
        Path | None,
        typer.Option("--import", metavar="FILE", help="Add a class: a spreadsheet, or names one to a line."),
    ] = None,
    grade: Annotated[
        str | None, typer.Option(help="With --import: for pupils who have none in the file.")
    ] = None,
    currency: Annotated[str | None, typer.Option(help="With --import: dollars, pounds or euros.")] = None,
    metric: Annotated[
        bool | None, typer.Option("--metric/--no-metric", help="With --import: leave out feet and gallons.")
    ] = None,
    namesake: Annotated[
        Namesake | None,
        typer.Option(help="With --import: whether a name in another class is the same child."),
    ] = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """List the learners, with their ids, groups, grades and time zones, or import a class list.

    A list is names, one to a line, or a .csv or .xlsx file of up to 5,000 pupils. Among the headings that
    are read are Name, Pupil, Student, or Forename and Surname, or First name and Last name; Grade, Year or
    Year group; Class, Reg group, Form or Homeroom; and Student ID, UPN or Admission number. "Lopez, Ana" is
    Ana Lopez. Under Year, a bare number is England's year, which is one more than the grade.
    """
    if roster is None and (grade, currency, metric, namesake) != (None,) * 4:
        raise InvalidInput("--grade, --currency, --metric and --namesake go with --import.")
    with open_engine(db) as engine:
        if roster is not None:
            from learnloop.engine.classes.enrolling import NoGroup, WhichChild, enrol
            from learnloop.formats.files import users_path
            from learnloop.formats.roster import read_roster
            from learnloop.reports.classes import enrolled_in_words

            try:
                done = enrol(
                    engine,
                    read_roster(users_path(roster)),
                    group=group,
                    grade=parse_grade(grade),
                    timezone=clock.machine_zone(),
                    currency=currency,
                    metric=metric,
                    namesake=namesake,
                )
            except NoGroup as error:
                raise InvalidInput(f"{error} Name it with --group.") from None
            except WhichChild as error:
                advice = "Add '--namesake same' to move such children here, or '--namesake different'."
                raise InvalidInput(f"{error} {advice}") from None
            if json:
                print_json([facts(each) for name in done.groups for each in engine.learners(name)])
            else:
                say("\n".join(enrolled_in_words(done)))
            return
        learners = engine.learners(group)
        if json:
            print_json([facts(learner) for learner in learners])
        elif learners:
            say("\n".join(map(describe, learners)))
        elif group:
            say(f"Nobody is in the group {quoted(group)}.")
        else:
            say(f"No learners yet. Start with: {program()} practice NAME")
