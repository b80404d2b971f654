"""What to expect of skills that the child has not tried: from their level, and from the graph."""

from dataclasses import dataclass, field
from math import exp, log, sqrt

from learnloop.curriculum.graph import SkillGraph

# The child's level is a point on the curriculum's scale of grades, held on a grid of this many points.
GRID_POINTS = 29
# Children of one school grade spread over about this many grades either way.
GRADE_SPREAD = 1.2
# Knowledge is ragged: the odds of knowing a skill fall e-fold over this much of a grade.
RAGGEDNESS = 0.35
GUESS, SLIP = 0.12, 0.1
# Later tries at a skill show our teaching, not what the child came with.
TELLING_TRIES = 2
# Older first tries fade by this factor for each new one, since the child moves on.
FADE = 0.98

# Log-odds that flow from a skill in full standing. Success says much about what it rests on, and
# failure about what rests on it; the other two directions say little.
SUCCESS_DOWN, SUCCESS_UP = 2.4, 0.3
FAILURE_UP, FAILURE_DOWN = 2.0, 0.6
FLOW_DECAY = 0.85
LEVEL_CAP, FLOW_CAP = 2.0, 3.0
# The level alone lets a skill be passed over only after this many first tries, and never one that is
# harder than any answered rightly. Otherwise it counts for no more than these log-odds.
TRIES_TO_TRUST, UNPROVEN_CAP = 5, 1.0


@dataclass(slots=True)
class Placement:
    levels: list[float]
    log_weights: list[float]
    mean: float = 0.0
    spread: float = 0.0
    slope: float = 0.0
    tries: int = 0
    hardest_right: float = -1.0
    support: dict[str, float] = field(default_factory=dict)
    doubt: dict[str, float] = field(default_factory=dict)

    @staticmethod
    def starting(graph: SkillGraph, grade: int | None) -> "Placement":
        low, high = min(graph.level.values()) - 0.5, max(graph.level.values()) + 0.5
        levels = [low + (high - low) * step / (GRID_POINTS - 1) for step in range(GRID_POINTS)]
        centre, spread = ((low + high) / 2, high - low) if grade is None else (grade + 0.3, GRADE_SPREAD)
        centre = max(low, min(high, centre))
        placement = Placement(levels, [-(((level - centre) / spread) ** 2) / 2 for level in levels])
        placement._summarise()
        return placement

    def first_try(self, skill_level: float, correct: bool) -> None:
        self.tries += 1
        if correct:
            self.hardest_right = max(self.hardest_right, skill_level)
        for index, level in enumerate(self.levels):
            right = GUESS + (1 - GUESS - SLIP) / (1 + exp((skill_level - level) / RAGGEDNESS))
            self.log_weights[index] = FADE * self.log_weights[index] + log(right if correct else 1 - right)
        self._summarise()

    def flow(self, graph: SkillGraph, skill: str, before: float, after: float) -> None:
        """Pass a change in one skill's standing on to its prerequisites and dependents."""
        success = max(0.0, after) - max(0.0, before)
        failure = min(0.0, before) - min(0.0, after)
        for totals, change, below, above in (
            (self.support, success, SUCCESS_DOWN, SUCCESS_UP),
            (self.doubt, failure, FAILURE_DOWN, FAILURE_UP),
        ):
            if not change:
                continue
            for strength, reach in ((below, graph.ancestors(skill)), (above, graph.descendants(skill))):
                for other, distance in reach.items():
                    if distance > 1 and strength < 1:
                        break
                    totals[other] = totals.get(other, 0.0) + change * strength * FLOW_DECAY ** (distance - 1)

    def log_odds(self, graph: SkillGraph, skill: str) -> float:
        """That the child knows the skill, leaving aside their answers on it."""
        # Written without min and max, which would double the planner's cost.
        level = graph.level[skill]
        by_level = (self.mean - level) * self.slope
        cap = LEVEL_CAP if level <= self.hardest_right and self.tries >= TRIES_TO_TRUST else UNPROVEN_CAP
        support, doubt = self.support.get(skill, 0.0), self.doubt.get(skill, 0.0)
        return (
            (cap if by_level > cap else -LEVEL_CAP if by_level < -LEVEL_CAP else by_level)
            + (support if support < FLOW_CAP else FLOW_CAP)
            - (doubt if doubt < FLOW_CAP else FLOW_CAP)
        )

    def _summarise(self) -> None:
        top = max(self.log_weights)
        weights = [exp(weight - top) for weight in self.log_weights]
        shares = list(zip(self.levels, weights, strict=True))
        total = sum(weights)
        self.mean = sum(level * weight for level, weight in shares) / total
        self.spread = sqrt(sum((level - self.mean) ** 2 * weight for level, weight in shares) / total)
        # The usual closed form for a logistic curve averaged over a normal belief.
        self.slope = 1 / sqrt(RAGGEDNESS**2 + 0.39 * self.spread**2)
