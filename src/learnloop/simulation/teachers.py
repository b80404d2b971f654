"""The teachers that are compared: learnloop, the usual baselines, and one who sees the child's true state."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from random import Random
from typing import Protocol

from learnloop.curriculum.lessons import Lesson, LessonKind
from learnloop.engine.learner import Learner
from learnloop.engine.session.practice import PracticeSession
from learnloop.planning.steps import Step
from learnloop.simulation.children import BuggyChild, Child


class Teacher(Protocol):
    def next(self, day: int, at: datetime) -> Step: ...

    def record(
        self, step: Step, answer: str, right: bool, day: int, at: datetime, seconds: float
    ) -> None: ...


class Learnloop:
    """The engine, through its public API alone: a session each day, with one try as the baselines have."""

    # The trial keeps the time, the same for every teacher, so the session has no limit that could be reached.
    PROBLEMS = 10_000

    def __init__(self, learner: Learner) -> None:
        self.learner = learner
        self._today: tuple[int, PracticeSession] | None = None

    def next(self, day: int, at: datetime) -> Step:
        question = self._session(day, at).current(at=at)
        # The session is over only if the planner calls for a rest, and then its step says why.
        return question.step if question else self.learner.next(at=at)

    def record(self, step: Step, answer: str, right: bool, day: int, at: datetime, seconds: float) -> None:
        self._session(day, at).answer(answer, at=at, seconds=seconds)

    def _session(self, day: int, at: datetime) -> PracticeSession:
        if self._today is None or self._today[0] != day:
            self._today = day, self.learner.start_session(problems=self.PROBLEMS, tries=1, at=at)
        return self._today[1]


@dataclass(frozen=True)
class Settings:
    """What is tuned for a baseline."""

    rule: str
    """`random`, `three-in-a-row`, `bkt` or `bkt-spaced`."""
    grades_back: float = 0.0
    """Where it starts, below the child's grade. Earlier skills are assumed known."""
    lesson_after: int = 0
    """A worked example after this many misses on a skill since the last one; 0 for none."""
    step_back_after: int = 4
    """After this many misses running, the skill's prerequisites are opened again."""
    threshold: float = 0.95
    first_gap_days: int = 1


class Baseline:
    """Takes the skills in order, one at a time, until its rule says that each is mastered."""

    # Knowledge tracing is given the true average rates of the simulated children.
    KNOWN_AT_START, LEARN, GUESS, SLIP = 0.3, 0.1, 0.175, 0.1
    GAP_GROWTH = 3
    # A skill that will not come is put at the back of the queue.
    PATIENCE = 20

    def __init__(self, child: Child, settings: Settings, seed: int) -> None:
        self.curriculum, self.settings, self.rng = child.curriculum, settings, Random(f"teacher:{seed}")
        graph = self.curriculum.graph
        start = min(child.grade - settings.grades_back, graph.level[graph.order[-1]])
        self.queue = [skill for skill in graph.order if graph.level[skill] >= start]
        self.in_grade = [skill for skill in self.queue if graph.level[skill] < start + 1] or self.queue[:1]
        self.known: dict[str, float] = defaultdict(lambda: self.KNOWN_AT_START)
        self.run: dict[str, int] = defaultdict(int)
        self.misses: dict[str, int] = defaultdict(int)
        self.tries: dict[str, int] = defaultdict(int)
        self.reviews: dict[str, tuple[int, int]] = {}
        self.stepped_back: list[str] = []

    def next(self, day: int, at: datetime) -> Step:
        due = [skill for skill, (on, _) in self.reviews.items() if on <= day]
        if self.settings.rule == "random":
            skill = self.stepped_back.pop() if self.stepped_back else self.rng.choice(self.in_grade)
        else:
            skill = (due or self.queue or [self.rng.choice(self.curriculum.graph.order)])[0]
        lesson = None
        if 0 < self.settings.lesson_after <= self.misses[skill]:
            lesson, self.misses[skill] = Lesson("", LessonKind.WORKED_EXAMPLE, skill), 0
        return Step(self.curriculum.problem(skill, seed=self.rng.getrandbits(32)), "practice", "", lesson)

    def record(self, step: Step, answer: str, right: bool, day: int, at: datetime, seconds: float) -> None:
        skill = step.problem.skill
        self.tries[skill] += 1
        self.misses[skill] += not right
        self.run[skill] = max(self.run[skill], 0) + 1 if right else min(self.run[skill], 0) - 1
        self._trace(skill, right)
        if skill in self.reviews:
            self._reviewed(skill, right, day)
        elif skill in self.queue and self._mastered(skill):
            self.queue.remove(skill)
            if self.settings.rule == "bkt-spaced":
                self.reviews[skill] = (day + self.settings.first_gap_days, self.settings.first_gap_days)
        elif self.run[skill] == -self.settings.step_back_after:
            self._step_back(skill)
        elif skill in self.queue and self.tries[skill] % self.PATIENCE == 0:
            self.queue.remove(skill)
            self.queue.insert(5, skill)

    def _trace(self, skill: str, right: bool) -> None:
        known = self.known[skill]
        if_known, if_not = (1 - self.SLIP, self.GUESS) if right else (self.SLIP, 1 - self.GUESS)
        known = known * if_known / (known * if_known + (1 - known) * if_not)
        self.known[skill] = known + (1 - known) * self.LEARN

    def _mastered(self, skill: str) -> bool:
        if self.settings.rule == "three-in-a-row":
            return self.run[skill] >= 3
        return self.known[skill] >= self.settings.threshold

    def _reviewed(self, skill: str, right: bool, day: int) -> None:
        gap = self.reviews[skill][1] * self.GAP_GROWTH
        if right:
            self.reviews[skill] = (day + gap, gap)
        elif self.run[skill] <= -2:
            del self.reviews[skill]
            self.known[skill] = self.KNOWN_AT_START
            self.queue.insert(0, skill)

    def _step_back(self, skill: str) -> None:
        for need in self.curriculum.skills[skill].requires:
            self.stepped_back.append(need)
            if need not in self.reviews:
                # One right answer will do for a skill that was mastered before.
                self.known[need] = min(self.known[need], 0.8)
                self.run[need] = min(self.run[need], 2)
                self.queue = [need, *(other for other in self.queue if other != need)]


class OracleTeacher:
    """Sees what the child truly knows, and which lesson suits them. Only a reference."""

    WORTH_REVIEWING = 0.1

    def __init__(self, child: Child, seed: int) -> None:
        self.child, self.rng = child, Random(f"teacher:{seed}")

    def next(self, day: int, at: datetime) -> Step:
        child, order = self.child, self.child.curriculum.graph.order
        fragile = max(order, key=lambda skill: child.knows(skill, day) * child.fragility(skill, day))
        ready = (skill for skill in order if not child.knows(skill, day) and child.readiness(skill, day) == 1)
        skill = next(ready, fragile)
        if child.knows(fragile, day) and child.fragility(fragile, day) >= self.WORTH_REVIEWING:
            skill = fragile
        lesson = None
        if not child.knows(skill, day):
            bugs = child.bugs if isinstance(child, BuggyChild) else {}
            about = next((rule for rule, bug in bugs.items() if bug.held(day) and skill in bug.skills), skill)
            lesson = Lesson("", child.suited or LessonKind.WORKED_EXAMPLE, about)
        return Step(child.curriculum.problem(skill, seed=self.rng.getrandbits(32)), "practice", "", lesson)

    def record(self, step: Step, answer: str, right: bool, day: int, at: datetime, seconds: float) -> None:
        """There is nothing to learn from an answer."""
