"""One simulated child, taught for some weeks by one teacher, and tested two weeks later."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.lessons import LessonKind
from learnloop.engine.core import Engine
from learnloop.planning.settings import Tutor
from learnloop.planning.steps import Step
from learnloop.simulation.children import FAMILIES, BuggyChild, Child
from learnloop.simulation.teachers import Baseline, Learnloop, OracleTeacher, Settings, Teacher

FIRST_MONDAY = datetime(2024, 1, 8, 16, tzinfo=UTC)
SCHOOL_DAYS, TEST_AFTER_DAYS = 5, 14
# A wrong answer takes a third longer than a right one (measured). The rest are assumptions.
RIGHT_SECONDS, WRONG_SECONDS, LESSON_SECONDS, HINT_SECONDS = 21.0, 28.0, 60.0, 10.0
# Children are in grades 1 to 3, so that there is room both behind and ahead of them.
GRADES = (1, 2, 3)
# "By the end" is the last third of the trial.
LATE_SHARE = 1 / 3

Watcher = Callable[[int, Step, str | None, bool], None]
"""Is told the day, the step, the answer (None where the step said to rest) and whether it was right."""


@dataclass(frozen=True)
class Course:
    weeks: int = 6
    minutes: float = 10


class Outcome(NamedTuple):
    gained: int
    """Skills known at the test that were not known at the start."""
    success: float
    bugs: int
    bugs_cleared: int
    bugs_left: int
    """Held at the test."""
    problems_with_bugs: int
    """Problems spent on blocked skills before each bug's first cure, or the trial's end."""
    late_lessons: int
    """Lessons in the last third, where one kind suits the child."""
    suited_lessons: int


def teach(
    child: Child,
    teacher: Teacher,
    course: Course,
    watch: Watcher | None = None,
    evening: Callable[[int], None] | None = None,
) -> Outcome:
    """Every teacher gets the same minutes. One that says to rest loses what is left of that day.

    `evening` is told each day, after its practice.
    """
    days = [week * 7 + day for week in range(course.weeks) for day in range(SCHOOL_DAYS)]
    results: list[bool] = []
    late_kinds: list[str] = []
    overrun = 0.0
    for day in days:
        used, overrun = overrun, 0.0
        while used < course.minutes * 60:
            start = FIRST_MONDAY + timedelta(days=day)
            step = teacher.next(day, start + timedelta(seconds=used))
            if step.rest:
                if watch:
                    watch(day, step, None, False)
                break
            if step.lesson:
                child.study(step.lesson, step.problem.skill, day)
                hint = step.lesson.kind == LessonKind.HINT
                used += HINT_SECONDS if hint else LESSON_SECONDS
                if child.suited and not hint and day >= days[-1] * (1 - LATE_SHARE):
                    late_kinds.append(step.lesson.kind)
            answer, right = child.answer(step.problem, day)
            seconds = RIGHT_SECONDS if right else WRONG_SECONDS
            used += seconds
            overrun = max(0.0, used - course.minutes * 60)
            if child.curriculum.skills[step.problem.skill].fluency and step.problem.item:
                seconds = child.fact_seconds or seconds
            teacher.record(step, answer, right, day, start + timedelta(seconds=used), seconds)
            results.append(right)
            if watch:
                watch(day, step, answer, right)
        if evening:
            evening(day)
    test_day = days[-1] + TEST_AFTER_DAYS
    bugs = list(child.bugs.values()) if isinstance(child, BuggyChild) else []
    return Outcome(
        gained=sum(
            child.knows(skill, test_day) for skill in child.curriculum.skills.keys() - child.came_with
        ),
        success=fmean(results),
        bugs=len(bugs),
        bugs_cleared=sum(bug.cleared_on is not None for bug in bugs),
        bugs_left=sum(bug.held(test_day) for bug in bugs),
        problems_with_bugs=sum(bug.problems for bug in bugs),
        late_lessons=len(late_kinds),
        suited_lessons=sum(kind == child.suited for kind in late_kinds),
    )


def new_child(curriculum: Curriculum, family: str, seed: int) -> Child:
    grades = [grade for grade in curriculum.graph.grades if grade in GRADES] or list(curriculum.graph.grades)
    return FAMILIES[family](curriculum, grades[seed % len(grades)], seed)


def run_class(
    curriculum: Curriculum,
    family: str,
    teacher: Tutor | Settings | None,
    seeds: Sequence[int],
    course: Course,
) -> list[Outcome]:
    """One child for each seed, with learnloop, a baseline, or (None) the teacher who sees all.

    learnloop's children share one database, so each starts from the lessons that worked for those before.
    """
    outcomes = []
    with Engine(
        ":memory:", curriculum=curriculum, planner=teacher if isinstance(teacher, Tutor) else None
    ) as engine:
        for seed in seeds:
            child = new_child(curriculum, family, seed)
            chosen: Teacher
            if isinstance(teacher, Tutor):
                chosen = Learnloop(engine.add_learner(f"Simulated child {seed}", grade=child.grade))
            else:
                chosen = OracleTeacher(child, seed) if teacher is None else Baseline(child, teacher, seed)
            outcomes.append(teach(child, chosen, course))
    return outcomes


class Interval(NamedTuple):
    """An estimate, and the half-width of its 95% interval over children."""

    value: float
    margin: float


def ratio(tops: Sequence[float], bottoms: Sequence[float] | None = None) -> Interval:
    """The ratio of two totals over the same children, by the delta method; without `bottoms`, a mean."""
    bottoms = bottoms or [1.0] * len(tops)
    if not sum(bottoms):
        return Interval(0.0, 0.0)
    value = sum(tops) / sum(bottoms)
    residuals = [top - value * bottom for top, bottom in zip(tops, bottoms, strict=True)]
    return Interval(value, 1.96 * stdev(residuals) / sqrt(len(tops)) / fmean(bottoms))
