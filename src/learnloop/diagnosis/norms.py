"""What other children did in one curriculum. Where nothing was fitted, its author's figures stand."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.values import Misconception
from learnloop.diagnosis.causes import Usage

# Holding one rule of a habit makes the others this many times likelier.
HABIT_LIFT = 6.0
# What is left of a rule's prevalence before its first grade and after its last, by judgement.
TOO_YOUNG, OUTGROWN = 0.02, 0.2


@dataclass(frozen=True, slots=True)
class Norms:
    prevalence: Mapping[str, float] = field(default_factory=dict)
    """By rule, as `Misconception.prevalence`."""
    together: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    """By a rule that is held, and then by another: how many times this multiplies the odds of the other."""
    wrong_answers: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    """By a problem's name, and then by a wrong answer: the share of all answers that are this one."""

    def under(self, other: "Norms") -> "Norms":
        """Both together. Where they differ, the other stands."""
        return Norms(
            {**self.prevalence, **other.prevalence},
            {**self.together, **other.together},
            {**self.wrong_answers, **other.wrong_answers},
        )

    def usage(self, curriculum: Curriculum, grade: int | None = None) -> Usage:
        """How often children, or those of one grade, follow each rule. Every prior on a rule starts here."""

        def rate(id: str) -> float:
            rule = curriculum.misconceptions[id]
            return (self.prevalence.get(id) or rule.prevalence) * share_in(grade, rule)

        return rate

    def lift(self, curriculum: Curriculum, held: str, other: str) -> float:
        if fitted := self.together.get(held, {}).get(other):
            return fitted
        habit = curriculum.misconceptions[held].habit
        return HABIT_LIFT if habit and habit == curriculum.misconceptions[other].habit else 1.0


def share_in(grade: int | None, rule: Misconception) -> float:
    """What is left of the rule's prevalence in this grade."""
    if grade is None:
        return 1.0
    if rule.first_grade is not None and grade < rule.first_grade:
        return TOO_YOUNG
    return OUTGROWN if rule.last_grade is not None and grade > rule.last_grade else 1.0
