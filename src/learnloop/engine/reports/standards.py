"""Where a child stands on each standard of a year, and which of its activities have been done."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from typing import Any

from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.standards import Activity, Standard
from learnloop.curriculum.tables import suggestion
from learnloop.errors import InvalidInput
from learnloop.log.events import Done
from learnloop.planning.context import PlanningContext
from learnloop.state.beliefs import Beliefs
from learnloop.state.values import json_ready
from learnloop.text import listed, quoted


class StandardStatus(StrEnum):
    SECURE = "secure"
    """Each of its skills is."""
    IN_HAND = "in-hand"
    TO_COME = "to-come"
    ACTIVITY = "activity"
    """No question can test it, so it has only an activity. It is counted apart."""
    NOT_COVERED = "not-covered"


@dataclass(frozen=True, slots=True)
class ActivityState:
    activity: Activity
    done_on: date | None
    entry: str | None
    """The id of the tick in the log. `Learner.void` takes it back."""


@dataclass(frozen=True, slots=True)
class StandardState:
    code: str
    domain: str
    words: str
    status: StandardStatus
    skills: tuple[str, ...]
    secure_on: date | None
    """For one that is secure, the day on which the last of its skills first was."""
    activities: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Year:
    """The standards and activities of one grade. It has none if the curriculum describes none."""

    grade: int
    standards: tuple[StandardState, ...]
    activities: tuple[ActivityState, ...]

    def to_dict(self) -> dict[str, Any]:
        """As JSON-ready data."""
        data: dict[str, Any] = json_ready(self)
        return data


def year(context: PlanningContext, grade: int | None, ticks: Iterable[Done]) -> Year:
    """With no `grade`, the child's own, or else the one at which they are working."""
    beliefs, coverage = context.beliefs, context.curriculum.coverage
    if grade is None:
        own = context.record.grade
        grade = own if own in context.graph.grades else int(beliefs.working_level)
    elif type(grade) is not int or grade < 0:
        raise InvalidInput(f"The grade must be a whole number, with 0 for kindergarten, not {quoted(grade)}.")
    standards = [each for each in coverage.standards.values() if each.grade == grade]
    first: dict[str, Done] = {}
    for tick in ticks:
        first.setdefault(tick.activity, tick)
    ids = dict.fromkeys(id for each in standards for id in each.activities)
    return Year(
        grade,
        tuple(_state(beliefs, each, context.left_out) for each in standards),
        tuple(_ticked(beliefs, coverage.activities[id], first) for id in ids),
    )


def activity_called(curriculum: Curriculum, wanted: object) -> Activity:
    """By its id or its name."""
    activities = curriculum.coverage.activities
    for each in activities.values():
        if str(wanted).strip().casefold() in (each.id.casefold(), each.name.casefold()):
            return each
    known = f"; there are {listed(list(activities))}." if activities else "."
    advice = suggestion(str(wanted), activities) or known
    raise InvalidInput(f"The {curriculum.name} curriculum has no activity called {quoted(wanted)}{advice}")


def _state(beliefs: Beliefs, standard: Standard, left_out: frozenset[str]) -> StandardState:
    skills, day = tuple(id for id in standard.skills if id not in left_out), None
    if not skills:
        status = StandardStatus.ACTIVITY if standard.activities else StandardStatus.NOT_COVERED
    elif all(map(beliefs.secure, skills)):
        status = StandardStatus.SECURE
        last = max(beliefs.skill_record(id).first_secure or beliefs.time for id in skills)
        day = datetime.fromtimestamp(last, beliefs.zone).date()
    else:
        begun = any(beliefs.skill_record(id).attempts for id in skills)
        status = StandardStatus.IN_HAND if begun else StandardStatus.TO_COME
    return StandardState(
        standard.code, standard.domain, standard.words, status, skills, day, standard.activities
    )


def _ticked(beliefs: Beliefs, activity: Activity, ticks: Mapping[str, Done]) -> ActivityState:
    tick = ticks.get(activity.id)
    return (
        ActivityState(activity, tick.at.astimezone(beliefs.zone).date(), tick.id)
        if tick
        else ActivityState(activity, None, None)
    )
