"""`learnloop focus`: work mainly on a topic for a while."""

from typing import Annotated

import typer

from learnloop.cli.common import CurriculumOption, Db, Name
from learnloop.cli.steering import Wanted, steer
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
    wanted = [skill for skill in skills if skill.casefold() != "none"]
    done = f"For {count_of(days, 'day')}, practice will focus on:" if wanted else "The focus has ended."
    steer(db, curriculum, name, lambda learner: learner.focus(wanted, days=days), done)
