"""What a child did on each day, counted from the log with no replay."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from learnloop.log.events import Asked, Attempt, CourseEvent, Observation, Skip
from learnloop.log.sheet_ids import sheet_of
from learnloop.state.assessment import read
from learnloop.state.beliefs import Beliefs
from learnloop.state.stint import USUAL_TURNS
from learnloop.state.values import Frozen

# A problem left open for longer than this was not being worked on.
LONGEST_PROBLEM_SECONDS = 300
# A child's usual amount of practice is that of the last four weeks.
HABIT_DAYS = 28
# Until there is a week to go by, five sessions a week are assumed.
WEEK_DAYS, ASSUMED_DAYS_A_WEEK = 7, 5


@dataclass(frozen=True, slots=True)
class PracticeDay:
    """One of the learner's days on which there was work."""

    day: date
    right: int
    wrong: int
    skipped: int
    minutes: float
    """From question to question, so with lessons and feedback."""
    untimed: int
    """Problems that add no minutes because their time is not known, as on paper."""
    skills: Mapping[str, int]
    """The problems on each skill."""
    sources: tuple[str, ...]


class Routine(NamedTuple):
    """How much a child usually practises."""

    days_a_week: float
    answers: float
    """On a day of practice."""
    assumed: bool


class _Problem(NamedTuple):
    correct: bool | None
    seconds: float | None
    skill: str
    source: str


def practice_days(beliefs: Beliefs, events: Iterable[CourseEvent]) -> tuple[PracticeDay, ...]:
    """Oldest first. Results that came without dates belong to no day."""
    days: dict[date, list[_Problem]] = defaultdict(list)
    today, previous = date.fromordinal(beliefs.day), 0.0
    for event in events:
        if isinstance(event, Attempt | Skip) or (isinstance(event, Observation) and event.timed):
            # Work dated a little ahead, by a wrong clock, is in the state too.
            day = min(event.at.astimezone(beliefs.zone).date(), today)
            correct, skill = _result(beliefs, event)
            seconds = _seconds(event, event.at.timestamp() - previous)
            days[day].append(_Problem(correct, seconds, skill, event.source))
            previous = event.at.timestamp()
    return tuple(_summed(day, problems) for day, problems in days.items())


def routine(days: Sequence[PracticeDay], today: date) -> Routine:
    lately = [each for each in days if (today - each.day).days < HABIT_DAYS and each.right + each.wrong]
    if not lately:
        return Routine(ASSUMED_DAYS_A_WEEK, USUAL_TURNS, True)
    answers = sum(each.right + each.wrong for each in lately) / len(lately)
    # Today counts only once it has had its practice.
    span = min(HABIT_DAYS, (today - days[0].day).days + (lately[-1].day == today))
    if span < WEEK_DAYS:
        return Routine(ASSUMED_DAYS_A_WEEK, max(answers, USUAL_TURNS), True)
    return Routine(WEEK_DAYS * len(lately) / span, answers, False)


def _result(beliefs: Beliefs, event: Attempt | Skip | Observation) -> tuple[bool | None, str]:
    curriculum = beliefs.curriculum
    if isinstance(event, Skip):
        return None, curriculum.current_id(event.skill)
    if isinstance(event, Attempt) and event.read_with == curriculum.stamp:
        return event.correct, event.skill
    found = read(curriculum, event)
    return found.correct, found.skills[0]


def _seconds(event: Asked | Observation, since_last: float) -> float | None:
    """The gap before work that was typed in afterwards shows the parent's pace, and is not used."""
    planned = getattr(event, "purpose", None) is not None and not sheet_of(event.id)
    live = event.seconds is not None or planned
    gap = since_last if live and since_last <= LONGEST_PROBLEM_SECONDS else 0.0
    return min(max(gap, event.seconds or 0.0), LONGEST_PROBLEM_SECONDS) or None


def _summed(day: date, problems: list[_Problem]) -> PracticeDay:
    results = Counter(each.correct for each in problems)
    return PracticeDay(
        day,
        right=results[True],
        wrong=results[False],
        skipped=results[None],
        minutes=round(sum(each.seconds or 0.0 for each in problems) / 60, 1),
        untimed=sum(each.seconds is None for each in problems),
        skills=Frozen(Counter(each.skill for each in problems)),
        sources=tuple(sorted({each.source for each in problems})),
    )
