"""`learnloop goal`: prepare for a date."""

import re
from datetime import date, timedelta, tzinfo
from typing import Annotated

import typer

from learnloop import clock
from learnloop.cli.common import (
    CurriculumOption,
    Db,
    Json,
    ModelOption,
    Name,
    open_engine,
    parse_time,
    print_json,
    say,
)
from learnloop.cli.steering import show_chosen, show_warnings, wanted_in, without_none
from learnloop.errors import InvalidInput
from learnloop.reports.directions import GOAL_ENDED

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
# "Tu" would do, but three letters is how days are written.
SHORTEST_DAY_NAME = 3
_DAYS_AHEAD = {"tomorrow": 1, "next week": 7}
_DAY_OF_A_MONTH = re.compile(r"\d\d?(st|nd|rd|th)? [a-z]+|[a-z]+\.? \d\d?(st|nd|rd|th)?")


def command(
    name: Name,
    topic: Annotated[
        list[str] | None,
        typer.Argument(metavar="[TOPIC]...", help="Such as 'the 7 times table'; 'none' ends a goal."),
    ] = None,
    by: Annotated[
        str | None, typer.Option(metavar="DATE", help="Such as Friday, '14 March' or 2026-03-14.")
    ] = None,
    curriculum: CurriculumOption = None,
    model: ModelOption = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Prepare for a test or a date, and say what score to expect. With no topic, show the goal."""
    from learnloop.reports.on_track import goal_heading, goal_scores

    with open_engine(db, curriculum, model) as engine:
        learner = engine.learner(name)
        wanted = wanted_in(learner, without_none(topic or []))
        if topic and not wanted:
            learner.set_goal([], by=None)
        elif wanted and by is not None:
            learner.set_goal(wanted, by=coming_day(by, learner.timezone))
        elif wanted or by is not None:
            raise InvalidInput('A goal needs a topic and a date, as in: "the 7 times table" --by Friday.')
        progress = learner.progress()
        if as_json:
            print_json(progress.to_dict()["goal"])
        elif progress.goal is None:
            say(GOAL_ENDED if topic else "There is no goal at present.")
        else:
            say(f"{goal_heading(progress.goal, progress.day)}:")
            show_chosen(learner, progress.goal.skills, progress.goal.problems)
            say("\n".join(goal_scores(progress.goal)))
            show_warnings(learner)


def coming_day(text: str, timezone: str | None) -> date:
    """A day's name means the next such day, so on a Friday, "Friday" is a week away."""
    zone = clock.zone(timezone)
    today, word = clock.now().astimezone(zone).date(), text.strip().casefold().removeprefix("this ")
    if word in _DAYS_AHEAD:
        return today + timedelta(days=_DAYS_AHEAD[word])
    word = word.removeprefix("next ").rstrip(".")
    for weekday, name in enumerate(WEEKDAYS):
        if len(word) >= SHORTEST_DAY_NAME and name.startswith(word):
            return today + timedelta(days=(weekday - today.weekday() - 1) % len(WEEKDAYS) + 1)
    if _DAY_OF_A_MONTH.fullmatch(word):
        day = _date(f"{word} {today.year}", zone)
        return day if day >= today else _date(f"{word} {today.year + 1}", zone)
    return _date(text, zone)


def _date(text: str, zone: tzinfo) -> date:
    return (parse_time(text, zone) or clock.now()).astimezone(zone).date()
