"""`learnloop focus`: work mainly on a topic for a while."""

from typing import Annotated

import typer

from learnloop.cli.common import CurriculumOption, Db, Name, open_engine, say
from learnloop.cli.steering import Wanted, show_chosen, show_warnings, wanted_in, without_none
from learnloop.reports.directions import FOCUS_ENDED
from learnloop.state.directions import FOCUS_DAYS
from learnloop.text import count_of


def command(
    name: Name,
    skills: Wanted,
    days: Annotated[int, typer.Option(help="How long the focus lasts.")] = FOCUS_DAYS,
    curriculum: CurriculumOption = None,
    db: Db = None,
) -> None:
    """Work mainly on a topic or some skills for a while. The word 'none' ends a focus."""
    from learnloop.engine.reports.queries import focus_in_force

    with open_engine(db, curriculum) as engine:
        learner = engine.learner(name)
        learner.focus(wanted_in(learner, without_none(skills)), days=days)
        if focus := focus_in_force(learner):
            say(f"For {count_of(days, 'day')}, practice will focus on:")
            show_chosen(learner, focus.skills, focus.problems)
            show_warnings(learner)
        else:
            say(FOCUS_ENDED)
