"""The numbers behind the report's pictures: bars over time, and the map of skills."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from math import ceil

from learnloop.curriculum.course import Curriculum
from learnloop.reports.activity import Activity, Tally
from learnloop.reports.overview import Overview
from learnloop.state.beliefs import SkillStatus
from learnloop.state.values import Basis, SkillState

# As many bars as can carry a readable number across a phone.
MOST_BARS, FEWEST_BARS = 12, 7
OTHER_TOPIC = "other work"


@dataclass(frozen=True, slots=True)
class Period:
    first: date
    tally: Tally
    mastered: int
    """Of the skills that are mastered today, those that were so by the period's end."""


@dataclass(frozen=True, slots=True)
class Topic:
    name: str
    by_grade: dict[int, list[SkillState]]
    in_hand: list[SkillState]
    """Tried, with a miss or a skip, and not yet secure."""


def period_days(activity: Activity, today: date) -> int:
    """A day, two days, or whole weeks: the shortest with which the history fits."""
    needed = ceil(((today - activity.days[0].day).days + 1) / MOST_BARS)
    return needed if needed <= 2 else 7 * ceil(needed / 7)


def periods(overview: Overview, activity: Activity, days: int) -> Iterator[Period]:
    """Oldest first. The last ends today."""
    today = overview.today
    mastered = [
        min(skill.mastered_at.date(), today) if skill.mastered_at else date.min
        for skill in overview.state.skills.values()
        if skill.status is SkillStatus.MASTERED
    ]
    count = max((today - activity.days[0].day).days // days + 1, FEWEST_BARS if days == 1 else 1)
    for back in reversed(range(count)):
        last = today - timedelta(days=back * days)
        first = last - timedelta(days=days - 1)
        yield Period(first, activity.between(first, last), sum(day <= last for day in mastered))


def topics(overview: Overview) -> list[Topic]:
    """Topics in the order in which they are first met, and then skills that the curriculum lacks."""
    found: dict[str, Topic] = {}
    for id, state in overview.state.skills.items():
        skill = overview.curriculum.skills.get(id)
        name = topic_of(overview.curriculum, id)
        topic = found.setdefault(name, Topic(name, {}, []))
        if skill:
            topic.by_grade.setdefault(skill.grade, []).append(state)
        if (state.correct < state.attempts or state.skips) and not state.secure:
            topic.in_hand.append(state)
    return list(found.values())


def topic_of(curriculum: Curriculum, id: str) -> str:
    skill = curriculum.skills.get(id)
    return (skill.topic or curriculum.title) if skill else OTHER_TOPIC


def mark_of(skill: SkillState) -> str:
    """Its standing, with a secure skill told apart, so that the map agrees with the share that is secure."""
    return "secure" if skill.secure and skill.status is SkillStatus.LEARNING else standing(skill)


def standing(skill: SkillState) -> str:
    """The skill's status, except that one which is taken as known without being tried is "assumed"."""
    return "assumed" if skill.basis in (Basis.INFERRED, Basis.TOLD) else skill.status.value
