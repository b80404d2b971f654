"""Scripted children, for the demo and the sample logs. They illustrate; they are no model of learning."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial
from math import exp
from random import Random

from learnloop import clock
from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.subject import Subject
from learnloop.curriculum.values import Problem
from learnloop.engine.core import Engine
from learnloop.engine.learner import Learner
from learnloop.errors import UnreadableAnswer
from learnloop.simulation.errors import wrong_answer

SIMULATED = "simulated"
"""The source of every demo event. The report says so when it sees it."""

DAYS = 28
PROBLEMS_A_DAY = 12
PRACTICE_HOUR = 16
# Log-odds of knowing a skill: gained for each grade that it lies below the child, and with each try.
PER_GRADE, PER_TRY = 4.0, 0.45
# Log-odds lost for each day away from a skill; less for one that has been practised on more days.
PER_DAY_AWAY = 0.35
SKIPPED_WHEN_LOST = 0.15
USUAL_SECONDS, FACT_SECONDS = (8.0, 25.0), (2.6, 4.0)


@dataclass
class ScriptedChild:
    name: str
    grade: int
    level: float
    """Where the child stands: 2.5 is halfway through grade 2."""
    slips: float = 0.04
    habits: dict[str, tuple[range, ...]] = field(default_factory=dict)
    """Misconceptions, and the days on which each is followed."""
    homework: dict[int, tuple[str, ...]] = field(default_factory=dict)
    """Problems from school, done in place of that day's practice."""
    story: str = ""
    slips_into_rules: bool = True
    """If not, a slip that happens to be a rule's answer is a skip instead, so that chance tells no story."""

    def __post_init__(self) -> None:
        self.rng = Random(self.name)
        self._tried: dict[str, list[int]] = {}

    def answer(self, curriculum: Curriculum, problem: Problem, day: int) -> str | None:
        """None is a skip."""
        knows = self.rng.random() < self._knowing(curriculum, problem, day)
        self._tried.setdefault(problem.skill, []).append(day)
        for rule, spells in self.habits.items():
            wrong = curriculum.subject.follow(problem, (rule,))
            if wrong and any(day in spell for spell in spells):
                return wrong[0]
        if knows and self.rng.random() >= self.slips:
            return problem.answer
        if not knows and self.rng.random() < SKIPPED_WHEN_LOST:
            return None
        miss = self._near_miss(curriculum, problem)
        return miss if self.slips_into_rules or not _a_rule_gives(curriculum.subject, problem, miss) else None

    def seconds(self, curriculum: Curriculum, problem: Problem) -> float:
        fact = curriculum.skills[problem.skill].fluency and problem.item
        return round(self.rng.uniform(*FACT_SECONDS if fact else USUAL_SECONDS), 1)

    def _knowing(self, curriculum: Curriculum, problem: Problem, day: int) -> float:
        tried = self._tried.get(problem.skill, [])
        log_odds = PER_GRADE * (self.level - curriculum.graph.level[problem.skill]) - problem.difficulty
        if tried:
            log_odds += PER_TRY * len(tried) - PER_DAY_AWAY * (day - tried[-1]) / len(set(tried)) ** 0.5
        return 1 / (1 + exp(-log_odds))

    def _near_miss(self, curriculum: Curriculum, problem: Problem) -> str:
        """One digit a little off, or a guess among choices: always giving the opposite would be a rule."""
        if choices := curriculum.subject.answer_input(problem).choices:
            return self.rng.choice(choices)
        right = problem.answer
        places = [place for place, character in enumerate(right) if character.isdigit()]
        if not places:
            return wrong_answer(curriculum, problem, self.rng)
        place = self.rng.choice(places)
        digit = int(right[place])
        near = [other for other in range(1, 10) if 0 < abs(other - digit) <= 2]
        miss = f"{right[:place]}{self.rng.choice(near)}{right[place + 1 :]}"
        try:
            curriculum.mark(problem, miss)
        except UnreadableAnswer:
            # Such as a time or a place that the picture does not have.
            return wrong_answer(curriculum, problem, self.rng)
        return miss


def _a_rule_gives(subject: Subject, problem: Problem, answer: str) -> bool:
    causes = [*((rule,) for rule in subject.rules_for(problem)), *subject.pairs_for(problem)]
    return any(subject.rule_chance(problem, answer, rules) for rules in causes)


def demo_children() -> list[ScriptedChild]:
    child = partial(ScriptedChild, slips_into_rules=False)
    return [
        child(
            "Demo-Bea",
            grade=2,
            level=2.8,
            habits={"smaller-from-larger": (range(4), range(DAYS - 1, DAYS))},
            homework={
                0: ("47 - 23", "68 - 35", "52 - 38", "36 + 27"),
                1: ("61 - 27", "89 - 54", "43 - 19", "74 - 58"),
                DAYS - 1: ("58 + 26", "73 - 46", "96 - 42", "82 - 59", "64 - 17"),
            },
            story="has a borrowing mistake that is noticed, fixed, and comes back",
        ),
        child("Demo-Cal", grade=3, level=3.6, slips=0.2, story="is careless, but follows no wrong rule"),
        child("Demo-Ada", grade=1, level=3.9, slips=0.02, story="is far ahead of her grade"),
    ]


def practise(engine: Engine, child: ScriptedChild, until: datetime, timezone: str | None) -> Learner:
    """Add the child, with four weeks of practice that end on the day before `until`."""
    learner = engine.add_learner(child.name, grade=child.grade, timezone=timezone)
    curriculum, zone = engine.curriculum, clock.zone(timezone)
    for day in range(DAYS):
        # Two days off in each week.
        if day % 7 in (2, 4):
            continue
        at = clock.day_start(clock.local_day(until, zone) - DAYS + day, zone) + timedelta(hours=PRACTICE_HOUR)
        if day in child.homework:
            _do_homework(learner, curriculum, child, day, at)
            continue
        session = learner.start_session(problems=PROBLEMS_A_DAY, at=at)
        while question := session.current(at=at):
            problem = question.step.problem
            answer, seconds = child.answer(curriculum, problem, day), child.seconds(curriculum, problem)
            at += timedelta(seconds=round(seconds) + 5)
            if answer is None:
                session.skip(at=at)
            else:
                session.answer(answer, at=at, seconds=seconds)
    return learner


def _do_homework(
    learner: Learner, curriculum: Curriculum, child: ScriptedChild, day: int, at: datetime
) -> None:
    for problem in map(curriculum.parse, child.homework[day]):
        answer, seconds = child.answer(curriculum, problem, day), child.seconds(curriculum, problem)
        at += timedelta(seconds=round(seconds) + 5)
        if answer is None:
            learner.skip(problem, at=at)
        else:
            learner.record(problem, answer, at=at, seconds=seconds)
