"""The score to expect on a goal's day, read from the belief, with practice until then and without."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from random import Random
from statistics import NormalDist, fmean
from typing import NamedTuple

from learnloop import clock
from learnloop.curriculum.values import Problem
from learnloop.diagnosis.evidence import MEAN_USE
from learnloop.diagnosis.mistakes import LIVE
from learnloop.engine.reports.practice_days import WEEK_DAYS, Routine
from learnloop.errors import UnreadableProblem
from learnloop.planning import aims
from learnloop.planning.context import PlanningContext
from learnloop.state.beliefs import Beliefs
from learnloop.state.directions import Aim
from learnloop.state.lessons import ON_MISTAKE, ON_SKILL, lesson_rate
from learnloop.state.prior import chance_of, log_odds_of

# A class test. A goal on particular problems is tested on just those.
TEST_PROBLEMS = 20
# Tests that are drawn to find the range, which holds the middle 80% of them, as every range here does.
DRAWS, TAIL = 500, 0.1
# Skills of one goal tend to be known together: this is their assumed correlation.
TOGETHER = 0.5
# Children differ in care and luck by this much, in log-odds. `benchmarks/goals.py` checks both.
CHILD_SPREAD = 0.3


@dataclass(frozen=True, slots=True)
class Score:
    """The share of a test to expect right. `low` to `high` is an 80% range."""

    expected: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Goal:
    """A goal in force. The scores are for a test of `questions` problems on the day `by`."""

    topic: str
    """What the parent called it."""
    skills: tuple[str, ...]
    problems: tuple[str, ...]
    """If there are any, only these problems of the skills are meant."""
    by: date
    questions: int
    now: Score
    """If there is no more practice on it."""
    with_practice: Score
    sessions: int
    """The sessions before the day that `with_practice` counts on, going by the child's usual week."""


class _Part(NamedTuple):
    """One skill's share of the test."""

    known: float
    chances: list[tuple[float, float]]
    """For each question, the chance of a right answer without the skill and with it."""


def goal_in_force(context: PlanningContext, usual: Routine, practised_today: bool) -> Goal | None:
    beliefs, aim = context.beliefs, context.record.directions.goal
    test = _test(beliefs, aim) if beliefs.day <= aim.last_day else {}
    if not test:
        return None
    days = _practice_days(beliefs.day + practised_today, aim.last_day, usual)
    future = _Future(context, aim, test)
    now = future.score()
    for day in days:
        future.practise(day, usual.answers)
    by, questions = date.fromordinal(aim.last_day), sum(map(len, test.values()))
    return Goal(aim.topic, tuple(test), aim.problems, by, questions, now, future.score(), len(days))


def _test(beliefs: Beliefs, aim: Aim) -> dict[str, list[Problem]]:
    """Its problems by skill, easiest skill first, leaving out what the curriculum no longer has."""
    curriculum, problems = beliefs.curriculum, []
    skills = [id for id in curriculum.graph.order if id in aim.skills]
    for text in aim.problems:
        with suppress(UnreadableProblem):
            problems.append(curriculum.parse(text))
    if skills and not problems:
        places = range(max(TEST_PROBLEMS, len(skills)))
        problems = [curriculum.problem(skills[place % len(skills)], seed=place) for place in places]
    return {id: own for id in skills if (own := [each for each in problems if each.skill == id])}


def _practice_days(first: int, last: int, usual: Routine) -> list[int]:
    """Spread evenly, and all before the day itself."""
    count = round((last - first) * usual.days_a_week / WEEK_DAYS)
    return [first + int((place + 0.5) * (last - first) / count) for place in range(count)]


class _Future:
    """A copy of the record, moved on by work whose answers are not yet known."""

    def __init__(self, context: PlanningContext, aim: Aim, test: Mapping[str, list[Problem]]) -> None:
        record = context.record
        self._context, self._aim, self._test = context, aim, test
        self._record = replace(record, skills=dict(record.skills))
        self._tries: Counter[str] = Counter()
        self._sessions = 0
        self._lesson_rates = {on: lesson_rate(context.lessons(), on) for on in (ON_SKILL, ON_MISTAKE)}

    def practise(self, day: int, answers: float) -> None:
        """Each try goes to the skill that is least known, as far as the child is ready for it."""
        beliefs, settings = self._beliefs(day), self._context.settings
        barred = beliefs.barred(self._context.ceiling)
        allowed = [id for id in self._test if id not in barred]
        if not allowed:
            return
        share = aims.share(replace(self._context, beliefs=beliefs), self._aim)
        today: Counter[str] = Counter()
        for turn in range(round(share * answers)):
            skill = max(allowed, key=lambda id: _to_gain(beliefs, id) / (1 + today[id]))
            skill_record, able = beliefs.skill_record(skill), beliefs.teachability(skill)
            belief = skill_record.belief.on(day, beliefs.rates).worked(
                self._record.try_rate * able, beliefs.rates
            )
            lesson_time = turn % settings.turns_a_lesson == 0 and today[skill] < settings.misses_a_session
            if lesson_time and not beliefs.expected(skill):
                belief = belief.worked(self._lesson_rates[ON_SKILL] * able, beliefs.rates)
            self._record.skills[skill] = replace(skill_record, belief=belief)
            today[skill] += 1
            beliefs = self._beliefs(day)
        self._tries += today
        self._sessions += 1

    def score(self) -> Score:
        beliefs = self._beliefs(self._aim.last_day)
        parts = [
            _Part(beliefs.known(skill), [self._chances(beliefs, problem) for problem in problems])
            for skill, problems in self._test.items()
        ]
        expected = fmean(low + (high - low) * part.known for part in parts for low, high in part.chances)
        scores, tail = sorted(_drawn_scores(parts)), int(TAIL * DRAWS)
        low, high = min(expected, scores[tail]), max(expected, scores[-1 - tail])
        return Score(round(expected, 3), round(low, 3), round(high, 3))

    def _chances(self, beliefs: Beliefs, problem: Problem) -> tuple[float, float]:
        skill_record, rates = beliefs.skill_record(problem.skill), self._lesson_rates
        p_guess, able = beliefs.p_guess(problem.skill), 1 - beliefs.rates.slip
        if item := skill_record.items.get(problem.item or ""):
            # A missed item comes back each day, and seeing its answer is a lesson on it.
            showings = min(self._sessions, self._tries[problem.skill])
            able *= 1 - item.misses / (1 + item.misses) * (1 - rates[ON_SKILL]) ** showings
        clear = 1.0
        for rule, belief in self._record.mistakes.rules.items():
            if belief.status in LIVE and beliefs.curriculum.subject.follow(problem, (rule,)):
                clear *= 1 - belief.probability * MEAN_USE * (1 - rates[ON_MISTAKE]) ** self._sessions
        return clear * p_guess, clear * max(able, p_guess)

    def _beliefs(self, day: int) -> Beliefs:
        now = self._context.beliefs
        return Beliefs(now.curriculum, now.model, now.settings, self._record, clock.day_start(day, now.zone))


def _to_gain(beliefs: Beliefs, skill: str) -> float:
    return (1 - beliefs.known(skill)) * beliefs.teachability(skill)


def _drawn_scores(parts: list[_Part]) -> Iterator[float]:
    rng, normal = Random(0), NormalDist()
    for _ in range(DRAWS):
        common, care = rng.gauss(0, TOGETHER**0.5), rng.gauss(0, CHILD_SPREAD)
        results = []
        for part in parts:
            knows = normal.cdf(common + rng.gauss(0, (1 - TOGETHER) ** 0.5)) < part.known
            results += [rng.random() < chance_of(log_odds_of(each[knows]) + care) for each in part.chances]
        yield fmean(results)
