"""Is the child on track? Their level, their share of this grade and their pace, all read from the belief."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from enum import StrEnum
from functools import partial
from math import ceil, inf
from statistics import fmean
from typing import Any

from learnloop.bundled import PARTS, parts_of
from learnloop.diagnosis.mistakes import LIVE
from learnloop.engine.directions.goals import Goal, goal_in_force
from learnloop.engine.reports.practice_days import WEEK_DAYS, PracticeDay, Routine, practice_days, routine
from learnloop.explaining.help import Help, calls_for_help, level_of, needs_help, stalled_since
from learnloop.log.events import CourseEvent
from learnloop.planning.context import PlanningContext
from learnloop.state.beliefs import Beliefs
from learnloop.state.trouble import shows_on
from learnloop.state.values import json_ready

# Something is always due for review, so a grade is done at nine skills in ten.
DONE_SHARE = 0.9
# The level settles in two sessions over many skills, or in five for a child who is held up on a few.
ANSWERS_AND_SKILLS_TO_TELL = ((24, 8), (60, 3))
# A pace is that of the last eight weeks, and needs this many days of practice in them.
PACE_DAYS, DAYS_FOR_A_PACE = 56, 5
# Forty weeks of school. Past two years, a date says nothing.
SCHOOL_YEAR_DAYS, FURTHEST_DAYS = 280, 730
# One skill may be luck.
SECURE_TO_BE_AT_GRADE = 2


class Track(StrEnum):
    """How the working level stands to the child's school grade."""

    TOO_EARLY = "too-early"
    NO_GRADE = "no-grade"
    """The child has no grade, or the curriculum has no work of that grade."""
    NEEDS_HELP = "needs-help"
    """The parent is asked to step in on work at or below the child's grade, or nothing is being learned."""
    BELOW = "below"
    """On earlier work, or with too little of their own grade secure to show otherwise."""
    SLOW = "slow"
    """At their grade, but at this pace it would take more than a school year."""
    ON_TRACK = "on-track"
    AHEAD = "ahead"


@dataclass(frozen=True, slots=True)
class TopicLevel:
    topic: str
    level: int | None
    """The first grade whose work in this topic is not yet known; None while there is nothing to go by."""
    finished: bool
    """The work of every grade is known, and `level` is the last."""


@dataclass(frozen=True, slots=True)
class Growth:
    """A grade that was finished before the course grew, with the skills that were added and their topics."""

    grade: int
    skills: tuple[str, ...]
    topics: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Progress:
    """Where a learner stands in one curriculum on `day`, and how much they have practised."""

    curriculum: str
    day: date
    track: Track
    level: int | None
    """The grade at which the child is working; None while it is too early to say."""
    topics: tuple[TopicLevel, ...]
    grade: int
    """The grade that the next five fields are about: the child's own, or else their working level."""
    skills: int
    secure: int
    assumed: int
    """Not tried, but taken as known from other work or on a parent's word."""
    done: bool
    """Nine in ten of the skills are secure or known on a parent's word, and none of the rest is stuck."""
    done_by: date | None
    """When it would be, at this pace; None if it is done, if something blocks it, or if there is no pace."""
    minutes: float
    week_minutes: float
    """In the last seven days."""
    goal: Goal | None
    days: tuple[PracticeDay, ...]
    needs_help: tuple[str, ...]
    """The skills and misconceptions on which the parent is asked to step in, the most pressing first."""
    help: tuple[Help, ...]
    """The same in words. A habit stands for the skills that it spoils."""
    stalled_since: date | None
    """The day from which there has been much practice and nothing learned."""
    blocked_by: tuple[str, ...]
    """The names of the stuck skills and confirmed habits that stand between the child and `done`."""
    grown: Growth | None = None
    """Set while a grade that the child had finished has new work in it."""

    def to_dict(self) -> dict[str, Any]:
        """As JSON-ready data."""
        data: dict[str, Any] = json_ready(self)
        return data


def progress(context: PlanningContext, events: Iterable[CourseEvent], promoted: datetime | None) -> Progress:
    """`promoted` is when the child's grade was last changed, which starts their school year."""
    # There is one answer for a course, whichever part of it is open.
    context = replace(context, outside=frozenset())
    beliefs, graph, own = context.beliefs, context.graph, context.record.grade
    today, days = date.fromordinal(beliefs.day), practice_days(beliefs, events)
    wanted = [id for id in graph.order if id not in context.left_out]
    level = _working_grade(beliefs, wanted)
    level = max(graph.grades) if level is None else level
    grade = own if own in graph.grades else level
    skills, usual = [id for id in graph.grades[grade] if id not in context.left_out], routine(days, today)
    secure, assumed = sum(map(beliefs.secure, skills)), sum(_assumed(beliefs, id) for id in skills)
    named, stalled = needs_help(beliefs, context.barred), stalled_since(beliefs, context.barred)
    blockers = _blockers(beliefs, named, grade, context.barred)
    done = not blockers and secure + sum(map(beliefs.marked_known, skills)) >= DONE_SHARE * len(skills)
    # Leftovers of earlier grades do not hold back a grade that is done, nor does a start on the next end it.
    grown = None if done else _growth(context, grade, days)
    # Nor is a child behind because the course has grown.
    was_done = done or (grown is not None and grown.grade == grade)
    level = max(level, grade) if was_done else min(level, grade)
    told = _enough_to_tell(beliefs)
    to_go = _days_to_go(beliefs, [id for id in wanted if graph.level[id] < grade + 1], grade, days, usual)
    if stalled or any(own is None or level_of(beliefs, id) < own + 1 for id in named):
        track = Track.NEEDS_HELP
    elif not told or own != grade:
        track = Track.NO_GRADE if told else Track.TOO_EARLY
    elif was_done:
        track = Track.AHEAD if level > grade else Track.ON_TRACK
    elif level < grade or secure < min(SECURE_TO_BE_AT_GRADE, len(skills)):
        track = Track.BELOW
    else:
        began = max(days[0].day if days else today, min(promoted.date(), today) if promoted else date.min)
        slow = to_go is not None and to_go > max(WEEK_DAYS, SCHOOL_YEAR_DAYS - (today - began).days)
        track = Track.SLOW if slow or len(blockers) >= secure else Track.ON_TRACK
    done_by = None
    if told and not (done or blockers or stalled or usual.assumed) and to_go is not None and to_go < inf:
        done_by = today + timedelta(days=min(ceil(to_go), FURTHEST_DAYS))
    return Progress(
        curriculum=beliefs.curriculum.name,
        day=today,
        track=track,
        level=level if told else None,
        topics=_topics(beliefs, wanted, level if told else None),
        grade=grade,
        skills=len(skills),
        secure=secure,
        assumed=assumed,
        done=done,
        done_by=done_by,
        minutes=round(sum(each.minutes for each in days), 1),
        week_minutes=round(sum(each.minutes for each in days if (today - each.day).days < WEEK_DAYS), 1),
        goal=goal_in_force(context, usual, any(each.day == today for each in days)),
        days=days,
        needs_help=tuple(named),
        help=tuple(calls_for_help(beliefs, context.barred)),
        stalled_since=stalled,
        blocked_by=tuple(blockers),
        grown=grown,
    )


def _growth(context: PlanningContext, own: int, days: Sequence[PracticeDay]) -> Growth | None:
    """For the child's grade or the one before. Its old skills were secure before any new one was asked."""
    beliefs, skills = context.beliefs, context.curriculum.skills
    earlier = context.curriculum.coverage.grown_from
    added = skills.keys() - earlier if earlier else set()
    # Work in a part of the course could be done before the part joined it.
    joined = {topic for name in parts_of(context.curriculum.name) for topic in PARTS[name].topics}
    telling = {id for id in added if skills[id].topic not in joined}
    met = next((each.day for each in days if not telling.isdisjoint(each.skills)), date.max)

    def was_secure(id: str) -> bool:
        at = beliefs.skill_record(id).first_secure
        return beliefs.marked_known(id) or bool(at and datetime.fromtimestamp(at, beliefs.zone).date() < met)

    for grade in (own, own - 1):
        wanted = [id for id in context.graph.grades.get(grade, ()) if id not in context.left_out]
        old, new = [id for id in wanted if id in earlier], [id for id in wanted if id in added]
        is_open = bool(new) and (grade == own or not all(map(beliefs.finished, new)))
        if old and is_open and sum(map(was_secure, old)) >= DONE_SHARE * len(old):
            topics = Counter(skills[id].topic for id in new if skills[id].topic)
            return Growth(grade, tuple(new), tuple(topic for topic, _ in topics.most_common()))
    return None


def _blockers(beliefs: Beliefs, named: list[str], grade: int, barred: set[str]) -> list[str]:
    curriculum = beliefs.curriculum
    habits = [
        id for id, belief in beliefs.record.mistakes.rules.items() if belief.status in LIVE or id in named
    ]
    habits = [id for id in habits if level_of(beliefs, id) < grade + 1]
    explained = barred.union(*map(partial(shows_on, beliefs), habits))
    ids = (
        id for id in curriculum.graph.order if curriculum.skills[id].grade <= grade and id not in explained
    )
    stuck = [curriculum.skills[id].name for id in ids if id in named or beliefs.stuck(id)]
    return [curriculum.misconceptions[id].name for id in habits] + stuck


def _enough_to_tell(beliefs: Beliefs) -> bool:
    skills = beliefs.curriculum.skills
    tried = [count for id in skills if (count := beliefs.skill_record(id).attempts)]
    # In a small curriculum, a quarter of the skills is a wide sample.
    return any(
        sum(tried) >= answers and len(tried) >= min(different, ceil(len(skills) / 4))
        for answers, different in ANSWERS_AND_SKILLS_TO_TELL
    )


def _assumed(beliefs: Beliefs, skill: str) -> bool:
    told = skill in beliefs.record.directions.known and not beliefs.skill_record(skill).attempts
    return told or beliefs.inferred(skill)


def _able(beliefs: Beliefs, skill: str) -> float:
    """The chance that the child can do the skill, or certainty for one that is shown as theirs."""
    if beliefs.secure(skill) or _assumed(beliefs, skill):
        return 1.0
    return 0.0 if beliefs.held_back(skill) else beliefs.known(skill)


def _working_grade(beliefs: Beliefs, skills: Iterable[str]) -> int | None:
    """The first grade too little of which is known, by the planner's own bar; None if there is none.

    Work below the child's grade is passed if it is likely known. From their grade on, it must be shown.
    """
    own, by_grade = beliefs.record.grade, dict[int, list[float]]()
    for id in skills:
        grade, able = beliefs.curriculum.skills[id].grade, _able(beliefs, id)
        by_grade.setdefault(grade, []).append(able if own is None or grade < own else able == 1)
    return min(
        (g for g, able in by_grade.items() if fmean(able) < beliefs.settings.grade_known), default=None
    )


def _topics(beliefs: Beliefs, skills: Iterable[str], overall: int | None) -> tuple[TopicLevel, ...]:
    curriculum, topics = beliefs.curriculum, dict[str, list[str]]()
    for id in skills:
        topics.setdefault(curriculum.skills[id].topic or curriculum.title, []).append(id)
    return tuple(_topic_level(beliefs, topic, ids, overall) for topic, ids in topics.items())


def _topic_level(beliefs: Beliefs, topic: str, skills: list[str], overall: int | None) -> TopicLevel:
    if overall is None or not any(
        beliefs.skill_record(id).attempts or _assumed(beliefs, id) for id in skills
    ):
        return TopicLevel(topic, None, False)
    grades, level = {beliefs.curriculum.skills[id].grade for id in skills}, _working_grade(beliefs, skills)
    if level is None:
        return TopicLevel(topic, max(grades), True)
    # A grade in which the topic has no work is no achievement to have passed.
    earned = max((grade + 1 for grade in grades if grade < level), default=level)
    return TopicLevel(topic, min(level, max(earned, overall)), False)


def _days_to_go(
    beliefs: Beliefs, skills: list[str], grade: int, days: Sequence[PracticeDay], usual: Routine
) -> float | None:
    """The skills still to learn, at the pace at which this child has been learning them, and those to show.

    It is infinite if nothing has been learned lately, and None if it is too soon to have a pace.
    """
    span = min(PACE_DAYS, beliefs.day - days[0].day.toordinal() + 1) if days else 0
    if span < WEEK_DAYS or len(days) < DAYS_FOR_A_PACE:
        return None
    records = beliefs.record.skills.items()
    learned = sum(
        skill_record.learned_on > beliefs.day - span and beliefs.finished(id) for id, skill_record in records
    )
    own = [id for id in skills if beliefs.curriculum.skills[id].grade == grade]
    spare = int((1 - DONE_SHARE) * len(own))
    to_learn = sum(1 - _able(beliefs, id) for id in skills if not beliefs.finished(id)) - spare
    # About a third of a session goes on showing what is known, at a problem or two for each skill.
    to_show = max(1, sum(not beliefs.secure(id) for id in own) - spare)
    showing = 3 * to_show * WEEK_DAYS / (usual.answers * usual.days_a_week)
    if to_learn < 1:
        return showing
    return max(showing, to_learn * span / learned) if learned else inf
