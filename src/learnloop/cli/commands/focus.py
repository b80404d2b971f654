"""`learnloop focus`: work mainly on a topic for a while."""

from typing import Annotated

import typer

from learnloop.cli.classes import Group, NameOrGroup, chosen, name_and_words
from learnloop.cli.common import CurriculumOption, Db, open_engine, say
from learnloop.cli.steering import show_chosen, show_warnings, wanted_in, without_none
from learnloop.errors import InvalidInput
from learnloop.reports.directions import FOCUS_ENDED
from learnloop.state.directions import FOCUS_DAYS
from learnloop.text import count_of


def command(
    name: NameOrGroup = None,
    skills: Annotated[
        list[str] | None,
        typer.Argument(metavar="SKILL...", help="Topics such as 'fractions', or skills' names or ids."),
    ] = None,
    group: Group = None,
    days: Annotated[int, typer.Option(help="How long the focus lasts.")] = FOCUS_DAYS,
    curriculum: CurriculumOption = None,
    db: Db = None,
) -> None:
    """Work mainly on a topic or some skills for a while. The word 'none' ends a focus.

    Your own words, such as "borrowing", mean the work near the child's level and any that they find hard. A
    skill's exact name or id means just that skill, and a whole topic's name the whole topic.
    """
    from learnloop.engine.classes.together import direct_all
    from learnloop.engine.reports.queries import focus_in_force

    name, words = name_and_words(name, skills, group)
    if not words:
        raise InvalidInput("Say what to focus on, such as 'fractions', or 'none' to end a focus.")
    with open_engine(db, curriculum) as engine:
        learners = chosen(engine, name, group)
        first = learners[0]
        wanted = wanted_in(first, without_none(words))
        if group is None:
            first.focus(wanted, days=days)
        else:
            direct_all(learners, "focus", wanted, days=days)
        if aims := list(filter(None, map(focus_in_force, learners))):
            whose = "practice" if group is None else f"the practice of {count_of(len(learners), 'pupil')}"
            own = " these, each at their own level" * any(aim.skills != aims[0].skills for aim in aims)
            say(f"For {count_of(days, 'day')}, {whose} will focus on{own}:")
            show_chosen(first, [id for aim in aims for id in aim.skills], aims[0].problems)
            show_warnings(*learners)
        else:
            say(FOCUS_ENDED)
