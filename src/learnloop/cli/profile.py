"""`learnloop profile`."""

from typing import TYPE_CHECKING, Annotated

import typer

from learnloop.cli.common import Db, Json, Name, open_engine, print_json, say
from learnloop.cli.practice import parse_grade

if TYPE_CHECKING:
    from learnloop.engine.learner import Learner


def command(
    name: Name,
    grade: Annotated[str | None, typer.Option(help="Set the grade. Kindergarten is K or 0.")] = None,
    timezone: Annotated[
        str | None, typer.Option(help="Set the zone in which days are counted, such as America/Chicago.")
    ] = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """Show or change a learner's grade and time zone."""
    with open_engine(db) as engine:
        learner = engine.learner(name)
        learner.set_profile(grade=parse_grade(grade), timezone=timezone)
        if json:
            print_json(facts(learner))
        else:
            say(describe(learner))


def facts(learner: "Learner") -> dict[str, object]:
    return {"name": learner.name, "grade": learner.grade, "timezone": learner.timezone}


def describe(learner: "Learner") -> str:
    grade = {None: "no grade given", 0: "kindergarten"}.get(learner.grade, f"grade {learner.grade}")
    return f"{learner.name}: {grade}, time zone {learner.timezone or 'UTC'}"
