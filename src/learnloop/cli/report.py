"""`learnloop report`: a page for the parent."""

from learnloop import clock
from learnloop.cli.common import At, CurriculumOption, Db, ModelOption, Name, open_engine, parse_time, say
from learnloop.cli.pages import Out, usual_file


def command(
    name: Name,
    out: Out = None,
    at: At = None,
    curriculum: CurriculumOption = None,
    model: ModelOption = None,
    db: Db = None,
) -> None:
    """Write a one-page report: the week, the skill map, progress, mistakes and coming reviews."""
    from learnloop.pages.report import write_report

    with open_engine(db, curriculum, model) as engine:
        learner = engine.learner(name)
        when = parse_time(at, clock.zone(learner.timezone), end_of_day=True)
        path = write_report(learner, out or usual_file(learner, "report", when), at=when)
    say(f"Wrote {path}. Open it in a browser to read or print it.")
