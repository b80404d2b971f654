"""Simulated children in maths whom any tutor would recognise, for reading what the planner does."""

from collections.abc import Callable

from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.lessons import LessonKind
from learnloop.simulation.children import Bug, BuggyChild, Child, SlowChild, SuddenChild
from learnloop.simulation.errors import blocked_skills

# A third of the usual rate, with few lucky answers.
SLOW_LEARNING, FEW_GUESSES = 0.035, 0.1
USUAL_SLIPS = 0.07
QUICK_SECONDS = 4.0


def _up_to(curriculum: Curriculum, level: float) -> set[str]:
    return {skill for skill, found in curriculum.graph.level.items() if found < level}


def _kindergartner(curriculum: Curriculum, seed: int) -> Child:
    child = SuddenChild(curriculum, 0, seed)
    child.came_with = {"count-10", "add-5"}
    child.learn_rate, child.guess, child.slip = SLOW_LEARNING, FEW_GUESSES, USUAL_SLIPS
    child.fact_seconds = 2 * QUICK_SECONDS
    return child


def _slow_kindergartner(curriculum: Curriculum, seed: int) -> Child:
    child = SlowChild(curriculum, 0, seed)
    child.came_with, child.fact_seconds = {"count-10"}, 2 * QUICK_SECONDS
    child.learn_rate, child.guess, child.slip = SLOW_LEARNING, FEW_GUESSES, USUAL_SLIPS
    child.locked = {"count-20": LessonKind.PICTURE, "sub-5": None, "teens": LessonKind.BRIDGE, "add-20": None}
    return child


class _NeedsAPerson(BuggyChild):
    """No lesson cures this child's habit."""

    BY_FEEDBACK = BY_SKILL_LESSON = BY_OWN_LESSON = BY_SUITED_LESSON = RELAPSES = 0.0

    def helped(self, matter: str, day: int) -> None:
        if matter in self.bugs:
            self._cure(self.bugs[matter], day, SlowChild.BY_PARENT * self.bugs[matter].grip)


def _weak_at_fractions(curriculum: Curriculum, seed: int) -> Child:
    """And at the harder tables, which are slow to come to mind."""
    child = SlowChild(curriculum, 4, seed)
    weak = {"mul-6-9", "frac-compare-like"}
    weak.update(*map(curriculum.graph.descendants, list(weak)))
    child.came_with, child.slip = _up_to(curriculum, 4.4) - weak, USUAL_SLIPS
    child.locked = {"frac-compare-like": LessonKind.PICTURE, "frac-equivalent": None}
    return child


def _with_habit(
    rule: str, grade: int, kind: type[BuggyChild] = BuggyChild
) -> Callable[[Curriculum, int], Child]:
    def make(curriculum: Curriculum, seed: int) -> Child:
        child = kind(curriculum, grade, seed)
        child.fact_seconds = QUICK_SECONDS
        child.came_with, child.slip = _up_to(curriculum, grade + 0.6), USUAL_SLIPS
        blocked = blocked_skills(curriculum)[rule]
        child.bugs = {rule: Bug(blocked - _up_to(curriculum, grade - 1) - _up_to(curriculum, 2))}
        return child

    return make


def _always_right(curriculum: Curriculum, seed: int) -> Child:
    child = SuddenChild(curriculum, 3, seed)
    child.came_with, child.slip, child.fact_seconds = set(curriculum.skills), 0.0, QUICK_SECONDS
    return child


PERSONAS: dict[str, Callable[[Curriculum, int], Child]] = {
    "kindergartner": _kindergartner,
    "borrowing": _with_habit("smaller-from-larger", 2),
    "adds-across": _with_habit("add-across", 5),
    "always-right": _always_right,
}
# These cannot get through their grade without a grown-up.
NEEDING_HELP: dict[str, Callable[[Curriculum, int], Child]] = {
    "slow-kindergartner": _slow_kindergartner,
    "needs-a-person": _with_habit("smaller-from-larger", 2, _NeedsAPerson),
    "weak-at-fractions": _weak_at_fractions,
}
