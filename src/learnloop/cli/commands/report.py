"""`learnloop report`: a page for the parent, or a whole class's."""

from typing import Annotated

import typer

from learnloop import clock
from learnloop.cli.classes import Group, NameOrGroup, chosen
from learnloop.cli.common import CurriculumOption, Db, ModelOption, open_engine, parse_time, say
from learnloop.cli.pages import Out, usual_file


def command(
    name: NameOrGroup = None,
    group: Group = None,
    out: Out = None,
    since: Annotated[
        str | None, typer.Option("--since", "--from", metavar="DATE", help="Make it a record from this day.")
    ] = None,
    at: Annotated[
        str | None, typer.Option("--at", "--to", metavar="TIME", help="The last day to cover. Default: now.")
    ] = None,
    curriculum: CurriculumOption = None,
    model: ModelOption = None,
    db: Db = None,
) -> None:
    """Write a report: whether the child is on track, the week, mistakes, progress and the skill map.

    With --group, one file has the class at a glance and then each pupil's report.
    """
    from learnloop.reports.report import write_report

    with open_engine(db, curriculum, model) as engine:
        learner = chosen(engine, name, group)[0]
        zone = clock.zone(learner.timezone)
        start, when = parse_time(since, zone), parse_time(at, zone, end_of_day=True)
        first = start.astimezone(zone).date() if start else None
        path = out or usual_file(learner, "report", when, group)
        if group is None:
            path = write_report(learner, path, at=when, since=first)
        else:
            from learnloop.reports.classes import write_class_report

            path = write_class_report(engine, group, path, at=when, since=first)
    say(f"Wrote {path}. Open it in a browser to read or print it.")
