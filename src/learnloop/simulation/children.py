"""Families of simulated children, on different assumptions, none of them the engine's own model.

Rates marked "measured" come from `benchmarks/simulation_rates.py`. The others are assumptions.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from math import exp
from random import Random

from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.lessons import Lesson, LessonKind
from learnloop.curriculum.values import Problem
from learnloop.diagnosis.expectation import blind_guess
from learnloop.simulation.errors import blocked_skills, wrong_answer

# Measured: 0.07 to 0.12 a try. Children are drawn from a slightly wider range.
LEARN_RATES = (0.06, 0.14)
# Measured: guess 0.20 to 0.32, slip 0.13 to 0.32. Typed answers to one fine skill are taken to be cleaner.
GUESS_RATES, SLIP_RATES = (0.1, 0.25), (0.05, 0.15)
# Measured: recall falls with this power of the gap.
FORGETTING_EXPONENT = 0.18
# A child is within about this many grades of their school grade, and unevenly so.
LEVEL_SPREAD, UNEVENNESS = 0.7, 0.3
# Each missing prerequisite leaves this share of the learning.
WITHOUT_PREREQUISITE = 0.15
# A lesson is worth this many tries, and the kind that suits the child this many.
LESSON_TRIES, SUITED_LESSON_TRIES = 2.5, 6.0
# Kinds of lesson that can suit a child, and how often. One child in four has no better kind.
SUITED = {LessonKind.PICTURE: 0.15, LessonKind.BRIDGE: 0.45, LessonKind.WORKED_EXAMPLE: 0.15, None: 0.25}


class Child(ABC):
    """Answers problems and learns from them. Days count from the start of the trial."""

    fact_seconds: float | None = None
    """How long a number fact takes, for a child who recalls them. None is as long as any problem."""

    def __init__(self, curriculum: Curriculum, grade: int, seed: int) -> None:
        self.curriculum = curriculum
        self.grade = grade
        self.rng = rng = Random(f"child:{seed}")
        self.learn_rate = rng.uniform(*LEARN_RATES)
        self.guess, self.slip = rng.uniform(*GUESS_RATES), rng.uniform(*SLIP_RATES)
        self.suited = rng.choices(list(SUITED), list(SUITED.values()))[0]
        level, graph = grade + rng.gauss(0.2, LEVEL_SPREAD), curriculum.graph
        self.came_with: set[str] = set()
        for skill in graph.order:
            ready = all(need in self.came_with for need in curriculum.skills[skill].requires)
            if ready and graph.level[skill] + rng.gauss(0, UNEVENNESS) < level:
                self.came_with.add(skill)
        if self.came_with:
            # A hole in earlier work.
            self.came_with.remove(rng.choice(sorted(self.came_with)))

    @abstractmethod
    def grasp(self, skill: str, day: int) -> float:
        """How well the skill is truly known, from 0 to 1."""

    @abstractmethod
    def fragility(self, skill: str, day: int) -> float:
        """How much a review today would help to keep a known skill, from 0 to 1."""

    @abstractmethod
    def practise(self, skill: str, day: int, tries: float) -> None:
        """Learn from this many tries' worth of work."""

    def grasp_of(self, problem: Problem, day: int) -> float:
        return self.grasp(problem.skill, day)

    def knows(self, skill: str, day: int) -> bool:
        return self.grasp(skill, day) >= 0.7

    def readiness(self, skill: str, day: int) -> float:
        missing = sum(not self.knows(need, day) for need in self.curriculum.skills[skill].requires)
        return WITHOUT_PREREQUISITE**missing

    def study(self, lesson: Lesson, skill: str, day: int) -> None:
        if lesson.kind != LessonKind.HINT:
            self.practise(skill, day, SUITED_LESSON_TRIES if lesson.kind == self.suited else LESSON_TRIES)

    def helped(self, matter: str, day: int) -> None:  # noqa: B027 (most children need no one)
        """A parent spends ten minutes on this skill or misconception."""

    def answer(self, problem: Problem, day: int) -> tuple[str, bool]:
        """What the child types, and whether it is right."""
        guess = max(self.guess, blind_guess(self.curriculum.subject, problem))
        chance = guess + (1 - guess - self.slip) * self.grasp_of(problem, day)
        chance = chance / (chance + (1 - chance) * exp(problem.difficulty / 2))
        right = self.rng.random() < chance
        self.practise(problem.skill, day, 1.0)
        return (problem.answer, True) if right else (wrong_answer(self.curriculum, problem, self.rng), False)


class SuddenChild(Child):
    """All-or-nothing: a skill clicks by chance, and may be lost on any day until spaced use fixes it."""

    # The daily chance of losing a new skill, and what each later day of practice leaves of it.
    DAILY_LOSS, LOSS_LEFT = 0.06, 0.35
    RELEARNING_SPEED = 2.0

    def __init__(self, curriculum: Curriculum, grade: int, seed: int) -> None:
        super().__init__(curriculum, grade, seed)
        # For each skill learned here: the day last practised, the daily loss, and the day it will be lost.
        self.learned: dict[str, tuple[int, float, float]] = {}

    def grasp(self, skill: str, day: int) -> float:
        return float(skill in self.came_with or (skill in self.learned and day < self.learned[skill][2]))

    def fragility(self, skill: str, day: int) -> float:
        practised, loss, _ = self.learned.get(skill, (day, 0.0, 0.0))
        return (day > practised) * loss / self.DAILY_LOSS

    def practise(self, skill: str, day: int, tries: float) -> None:
        if skill in self.came_with:
            return
        if self.grasp(skill, day):
            practised, loss, _ = self.learned[skill]
            if day > practised:
                self._keep(skill, day, loss * self.LOSS_LEFT)
            return
        rate = self.learn_rate * self.readiness(skill, day)
        rate *= self.RELEARNING_SPEED if skill in self.learned else 1
        if self.rng.random() > (1 - rate) ** tries:
            self._keep(skill, day, self.DAILY_LOSS)

    def _keep(self, skill: str, day: int, loss: float) -> None:
        self.learned[skill] = (day, loss, day + 1 + int(self.rng.expovariate(loss)))


class GradualChild(Child):
    """Each try closes part of the gap to full knowledge, which then fades as a power of time."""

    # The time scale of forgetting starts at this many days, and grows by this much for each day survived.
    FIRST_SCALE_DAYS, SCALE_GROWTH = 2.0, 3.0
    # A try closes this many times the share that an all-or-nothing child has as a chance.
    PACE = 1.6

    def __init__(self, curriculum: Curriculum, grade: int, seed: int) -> None:
        super().__init__(curriculum, grade, seed)
        # For each skill: the day last practised, the grasp then, the best grasp so far, the time scale.
        self.traces: dict[str, tuple[int, float, float, float]] = {}

    def grasp(self, skill: str, day: int) -> float:
        if skill not in self.traces:
            return float(skill in self.came_with)
        practised, grasp, _, scale = self.traces[skill]
        return float(grasp * (1 + (day - practised) / scale) ** -FORGETTING_EXPONENT)

    def fragility(self, skill: str, day: int) -> float:
        waited = skill in self.traces and day > self.traces[skill][0]
        return waited * min(1.0, max(0.0, 0.78 - self.grasp(skill, day + 21)) * 5)

    def practise(self, skill: str, day: int, tries: float) -> None:
        if skill in self.came_with:
            return
        practised, _, best, scale = self.traces.get(skill, (day, 0.0, 0.0, self.FIRST_SCALE_DAYS))
        grasp = self.grasp(skill, day)
        scale += self.SCALE_GROWTH * (day - practised) * grasp
        # What was once known comes back quickly.
        grasp += (best - grasp) / 2
        grasp = 1 - (1 - grasp) * (1 - self.PACE * self.learn_rate * self.readiness(skill, day)) ** tries
        self.traces[skill] = (day, grasp, max(best, grasp), scale)


@dataclass
class Bug:
    skills: frozenset[str]
    """Where it shows often enough to spoil the skill."""
    grip: float = 1.0
    """Rises with each use, and makes every cure less likely."""
    cleared_on: int | None = None
    returns_on: float = 0.0
    problems: int = 0
    """Problems on those skills, while it was held."""

    def held(self, day: int) -> bool:
        return self.cleared_on is None or day >= self.returns_on


class BuggyChild(SuddenChild):
    """An all-or-nothing child with faulty rules that ordinary practice entrenches."""

    BUGS, USE, ENTRENCHMENT = 3, 0.8, 0.04
    # The chance of a cure: from being marked wrong, from a lesson on the skill, from one on the rule itself.
    BY_FEEDBACK, BY_SKILL_LESSON, BY_OWN_LESSON, BY_SUITED_LESSON = 0.03, 0.2, 0.45, 0.8
    # The share of cures that do not last, and how many days those last on average.
    RELAPSES, RELAPSE_DAYS = 0.3, 14

    def __init__(self, curriculum: Curriculum, grade: int, seed: int) -> None:
        super().__init__(curriculum, grade, seed)
        self.bugs: dict[str, Bug] = {}
        ahead = [skill for skill in curriculum.graph.order if skill not in self.came_with][:20]
        blocks = blocked_skills(curriculum)
        rules = [rule for rule, skills in blocks.items() if skills & set(ahead)]
        while rules and len(self.bugs) < self.BUGS:
            rule = self.rng.choices(rules, [curriculum.misconceptions[id].prevalence for id in rules])[0]
            self.bugs[rule] = Bug(blocks[rule] - self.came_with)
            rules.remove(rule)

    def knows(self, skill: str, day: int) -> bool:
        blocked = any(skill in bug.skills and bug.held(day) for bug in self.bugs.values())
        return super().knows(skill, day) and not blocked

    def study(self, lesson: Lesson, skill: str, day: int) -> None:
        super().study(lesson, skill, day)
        for rule, bug in self.bugs.items():
            if lesson.about == rule:
                self._cure(
                    bug, day, self.BY_SUITED_LESSON if lesson.kind == self.suited else self.BY_OWN_LESSON
                )
            elif skill in bug.skills and lesson.kind != LessonKind.HINT:
                self._cure(bug, day, self.BY_SKILL_LESSON)

    def answer(self, problem: Problem, day: int) -> tuple[str, bool]:
        held = {rule: bug for rule, bug in self.bugs.items() if bug.held(day) and problem.skill in bug.skills}
        for bug in held.values():
            bug.problems += bug.cleared_on is None
        for rule, bug in held.items():
            wrong = self.curriculum.subject.follow(problem, (rule,))
            if wrong and self.rng.random() < self.USE:
                bug.grip += self.ENTRENCHMENT
                self._cure(bug, day, self.BY_FEEDBACK)
                return wrong[0], False
        return super().answer(problem, day)

    def _cure(self, bug: Bug, day: int, chance: float) -> None:
        if bug.held(day) and self.rng.random() < chance / bug.grip:
            lasting = self.rng.random() > self.RELAPSES
            bug.cleared_on = day
            bug.returns_on = (
                float("inf") if lasting else day + 1 + self.rng.expovariate(1 / self.RELAPSE_DAYS)
            )


class SlowChild(SuddenChild):
    """Learns at under half the usual rate, and has skills that practice alone never fixes."""

    SLOWNESS = 0.4
    # The shares of skills that need one particular kind of lesson, and that need a person.
    NEED_A_LESSON, NEED_A_PARENT = 0.2, 0.07
    # The chance that the right lesson, or a parent's ten minutes, opens the way.
    BY_LESSON, BY_PARENT = 0.5, 0.6

    def __init__(self, curriculum: Curriculum, grade: int, seed: int) -> None:
        super().__init__(curriculum, grade, seed)
        self.learn_rate *= self.SLOWNESS
        self.locked: dict[str, LessonKind | None] = {}
        """For each skill that practice cannot teach, the kind of lesson that can, or None for a parent."""
        kinds = [kind for kind in SUITED if kind]
        for skill in curriculum.graph.order:
            draw = self.rng.random()
            if skill not in self.came_with and draw < self.NEED_A_LESSON + self.NEED_A_PARENT:
                self.locked[skill] = self.rng.choice(kinds) if draw < self.NEED_A_LESSON else None

    def practise(self, skill: str, day: int, tries: float) -> None:
        if skill not in self.locked:
            super().practise(skill, day, tries)

    def study(self, lesson: Lesson, skill: str, day: int) -> None:
        if self.locked.get(skill) == lesson.kind and self.rng.random() < self.BY_LESSON:
            del self.locked[skill]
        super().study(lesson, skill, day)

    def helped(self, matter: str, day: int) -> None:
        if matter in self.curriculum.skills and self.rng.random() < self.BY_PARENT:
            self.locked.pop(matter, None)
            self.practise(matter, day, SUITED_LESSON_TRIES)


class RoteChild(SuddenChild):
    """Learns only the form that was practised: what they came with is in each skill's usual form alone."""

    def __init__(self, curriculum: Curriculum, grade: int, seed: int) -> None:
        super().__init__(curriculum, grade, seed)
        self._forms: dict[str, set[str]] = {}
        self._lesson: Lesson | None = None

    def forms_known(self, skill: str) -> set[str]:
        """Where the skill itself is known."""
        usual = self.curriculum.forms(skill)[:1] if skill in self.came_with else ()
        return self._forms.setdefault(skill, set(usual))

    def grasp_of(self, problem: Problem, day: int) -> float:
        return self.grasp(problem.skill, day) * (problem.form in self.forms_known(problem.skill))

    def study(self, lesson: Lesson, skill: str, day: int) -> None:
        """It is taken in with the problem that follows it, and in that problem's form."""
        self._lesson = lesson

    def answer(self, problem: Problem, day: int) -> tuple[str, bool]:
        if lesson := self._lesson:
            super().study(lesson, problem.skill, day)
            self._learn_form(problem, day, LESSON_TRIES)
        self._lesson, answered = None, super().answer(problem, day)
        self._learn_form(problem, day, 1.0)
        return answered

    def _learn_form(self, problem: Problem, day: int, tries: float) -> None:
        known = self.forms_known(problem.skill)
        if self.grasp(problem.skill, day) and (
            not known or self.rng.random() > (1 - self.learn_rate) ** tries
        ):
            known.add(problem.form)


FAMILIES: dict[str, type[Child]] = {
    "sudden": SuddenChild,
    "gradual": GradualChild,
    "buggy": BuggyChild,
    "slow": SlowChild,
    "rote": RoteChild,
}
