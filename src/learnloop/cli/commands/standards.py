"""`learnloop standards`: each standard of the year, and where the child stands on it."""

from textwrap import fill
from typing import Annotated

import typer

from learnloop import clock
from learnloop.cli.common import (
    At,
    CurriculumOption,
    Db,
    Json,
    ModelOption,
    Name,
    console,
    open_engine,
    parse_grade,
    parse_time,
    print_json,
    say,
)
from learnloop.program import program

Grade = Annotated[str | None, typer.Option("--grade", help="Another grade than the child's, such as K or 2.")]
LABEL_CHARS, NARROWEST, WIDEST = 21, 40, 100


def command(
    name: Name,
    grade: Grade = None,
    at: At = None,
    curriculum: CurriculumOption = None,
    model: ModelOption = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """List the year's standards in plain words, as secure, in hand or still to come.

    A standard is secure when each of its skills is, on the child's own answers. It is in hand once one of
    them has been tried. Activities are counted apart, and change no skill.
    """
    from learnloop.explaining.wording import grade_name
    from learnloop.reports.year import by_domain, label, summary

    with open_engine(db, curriculum, model) as engine:
        learner = engine.learner(name)
        when = parse_time(at, clock.zone(learner.timezone), end_of_day=True)
        year, course = learner.standards(grade=parse_grade(grade), at=when), engine.curriculum.name
    if as_json:
        print_json(year.to_dict())
        return
    if not year.standards:
        say(f"The {course} curriculum describes no standards for {grade_name(year.grade)}.")
        return
    width = max(NARROWEST, min(WIDEST, console().width))
    say(fill(summary(year), width))
    for domain, standards in by_domain(year):
        say(f"\n{domain}", "bold")
        for each in standards:
            lead = f"  {label(year, each)} ".ljust(LABEL_CHARS)
            say(
                fill(
                    f"{each.words} ({each.code})",
                    width,
                    initial_indent=lead,
                    subsequent_indent=" " * len(lead),
                )
            )
    if any(each.done_on is None for each in year.activities):
        say(f"\n'{program()} activity' shows what to do together.")
