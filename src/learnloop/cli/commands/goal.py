"""`learnloop goal`: prepare for a date."""

import re
from datetime import date, timedelta, tzinfo
from typing import TYPE_CHECKING, Annotated

import typer

from learnloop import clock
from learnloop.cli.classes import Group, NameOrGroup, chosen, name_and_words
from learnloop.cli.common import (
    CurriculumOption,
    Db,
    Json,
    ModelOption,
    open_engine,
    parse_time,
    print_json,
    say,
)
from learnloop.cli.steering import show_chosen, show_warnings, wanted_in, without_none
from learnloop.errors import InvalidInput
from learnloop.reports.directions import GOAL_ENDED
from learnloop.text import count_of

if TYPE_CHECKING:
    from learnloop.engine.learner import Learner

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
# "Tu" would do, but three letters is how days are written.
SHORTEST_DAY_NAME = 3
_DAYS_AHEAD = {"tomorrow": 1, "next week": 7}
_DAY_OF_A_MONTH = re.compile(r"\d\d?(st|nd|rd|th)? [a-z]+|[a-z]+\.? \d\d?(st|nd|rd|th)?")


def command(
    name: NameOrGroup = None,
    topic: Annotated[
        list[str] | None,
        typer.Argument(metavar="[TOPIC]...", help="Such as 'the 7 times table'; 'none' ends a goal."),
    ] = None,
    by: Annotated[
        str | None, typer.Option(metavar="DATE", help="Such as Friday, '14 March' or 2026-03-14.")
    ] = None,
    group: Group = None,
    curriculum: CurriculumOption = None,
    model: ModelOption = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Prepare for a test or a date, and say what score to expect. With no topic, show the goal.

    A goal gets from a quarter to three quarters of each session, and a child has one in each subject. The
    score is for a test of just those facts, or else of 20 problems spread over the skills. It assumes that
    practice goes on as in the last four weeks, or five times a week for a new child. Its range is meant to
    hold the score four times in five.
    """
    from learnloop.engine.classes.together import direct_all
    from learnloop.reports.on_track import goal_heading, goal_scores

    name, topic = name_and_words(name, topic, group)
    with open_engine(db, curriculum, model) as engine:
        learners = chosen(engine, name, group)
        learner = learners[0]
        wanted = wanted_in(learner, without_none(topic))
        if (wanted and by is None) or (not topic and by is not None):
            raise InvalidInput('A goal needs a topic and a date, as in: "the 7 times table" --by Friday.')
        day = coming_day(by, learner.timezone) if wanted and by is not None else None
        if group is not None:
            if topic:
                direct_all(learners, "goal", wanted, by=day)
            _show_goals(learners, as_json, GOAL_ENDED if topic else "There is no goal at present.")
            return
        if topic:
            learner.set_goal(wanted, by=day)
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


def _show_goals(pupils: list["Learner"], as_json: bool, if_none: str) -> None:
    """Under each goal, its pupils, with the lowest expected score first."""
    from learnloop.engine.reports.queries import distinct_names
    from learnloop.reports.on_track import goal_heading, marks

    found = list(zip(pupils, distinct_names(pupils), (each.progress() for each in pupils), strict=True))
    if as_json:
        print_json(
            [{"learner": name, "id": each.id, "goal": own.to_dict()["goal"]} for each, name, own in found]
        )
        return
    goals = [(own.goal, name, goal_heading(own.goal, own.day)) for _, name, own in found if own.goal]
    for heading in dict.fromkeys(heading for *_, heading in goals):
        theirs = [(goal, name) for goal, name, each in goals if each == heading]
        say(f"{heading}, for {count_of(len(theirs), 'pupil')}:", "bold")
        show_chosen(pupils[0], [id for goal, _ in theirs for id in goal.skills], theirs[0][0].problems)
        say("With their usual practice, expect:")
        width = max(len(name) for _, name in theirs)
        for goal, name in sorted(theirs, key=lambda each: each[0].with_practice.expected):
            say(f"  {name:{width}}  {marks(goal.with_practice, goal.questions)}")
    if goals:
        show_warnings(*pupils)
    else:
        say(if_none)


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
