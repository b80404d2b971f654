"""The chance that the child came with a skill, apart from its own answers: from their level and the graph."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from itertools import accumulate
from math import ceil, exp, log, sqrt
from operator import mul

from learnloop.curriculum.course import Curriculum
from learnloop.state.settings import Settings
from learnloop.state.skill_belief import SkillBelief

# The level is a point on the scale of grades, held on a grid that is finer than knowledge is even.
STEP = 0.25
# A change of less than this, in log-odds, is not worth passing on.
NEGLIGIBLE = 0.05


def chance_of(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))


def log_odds_of(chance: float) -> float:
    if not 1e-9 <= chance <= 1 - 1e-9:
        chance = min(max(chance, 1e-9), 1 - 1e-9)
    return log(chance / (1 - chance))


@dataclass(slots=True)
class Prior:
    lowest: float
    weights: list[float]
    """The chance of each level, from `lowest` up."""
    by_level: list[float] = field(default_factory=list)
    """The log-odds that they give for a skill at each of those levels."""
    evidence: dict[str, tuple[float, float]] = field(default_factory=dict)
    """For each skill tried, the log-odds from its answers that it was brought, and that it is known."""
    support: dict[str, float] = field(default_factory=dict)
    doubt: dict[str, float] = field(default_factory=dict)
    strands: dict[str, list[float]] = field(default_factory=dict)
    """For each other strand that has been tried, how likely its answers are at each level."""

    @staticmethod
    def starting(curriculum: Curriculum, settings: Settings, grade: int | None) -> "Prior":
        low, high = min(curriculum.graph.level.values()) - 1, max(curriculum.graph.level.values()) + 1
        levels = [low + STEP * step for step in range(ceil((high - low) / STEP) + 1)]
        centre, spread = (low + high) / 2, (high - low) / 2
        if grade is not None:
            # A curriculum that is far below the child's grade was still chosen for them.
            centre, spread = max(low, min(high - 1, grade + settings.grade_offset)), settings.grade_spread
        prior = Prior(low, [])
        prior.set_weights(settings, [exp(-(((level - centre) / spread) ** 2) / 2) for level in levels])
        return prior

    def in_strand(self, strand: str, settings: Settings, usual: "Prior") -> "Prior":
        """With the level in another strand. It starts as the main level does, or else as `usual`."""
        share, fits = settings.strands_alike, self.strands.get(strand) or [1.0] * len(self.weights)
        # Being ahead in number says little of shapes, but a child who is far behind is seldom so in one only.
        reached = list(accumulate(reversed(self.weights)))[::-1]
        lead = round(settings.strand_lead / STEP)
        apart = _normalised([each * reached[max(0, step - lead)] for step, each in enumerate(usual.weights)])
        weights = zip(self.weights, apart, fits, strict=True)
        prior = replace(self)
        prior.set_weights(
            settings, [(share * main + (1 - share) * other) * fit for main, other, fit in weights]
        )
        return prior

    @property
    def spread(self) -> float:
        """The standard deviation of the level, in grades."""
        mean = sum(step * weight for step, weight in enumerate(self.weights))
        return STEP * sqrt(sum((step - mean) ** 2 * weight for step, weight in enumerate(self.weights)))

    def log_odds(self, skill: str, level: float) -> float:
        place = (level - self.lowest) / STEP
        below = self.by_level[step := int(place)]
        by_level = below + (place - step) * (self.by_level[step + 1] - below)
        return by_level + self.support.get(skill, 0.0) - self.doubt.get(skill, 0.0)

    def revise(self, curriculum: Curriculum, settings: Settings, skill: str, belief: SkillBelief) -> None:
        """Take in what the answers on one skill say now, in place of what they said before."""
        before = self.evidence.get(skill, (0.0, 0.0))
        brought, knows = belief.brought_log_odds, log_odds_of(belief.known())
        if skill in self.evidence and max(abs(brought - before[0]), abs(knows - before[1])) < NEGLIGIBLE:
            return
        self.evidence[skill] = (brought, knows)
        now, was = exp(brought) - 1, exp(before[0]) - 1
        step = round((curriculum.graph.level[skill] - self.lowest) / STEP)
        shares = _shares(len(self.weights), settings.exceptions, settings.raggedness)[step]
        strand = curriculum.graph.strand.get(skill)
        weights = self.strands.get(strand) or [1.0] * len(shares) if strand else self.weights
        weights = [w * (1 + now * p) / (1 + was * p) for w, p in zip(weights, shares, strict=True)]
        if strand:
            self.strands[strand] = _normalised(weights)
        else:
            self.set_weights(settings, weights)

        def below(id: str) -> Iterable[str]:
            return curriculum.skills[id].requires

        above, most = curriculum.graph.dependents.__getitem__, settings.most_passed_on
        self._pass_on(skill, self.support, below, above, lambda said: said[1], settings.support, most)
        self._pass_on(skill, self.doubt, above, below, lambda said: -said[0], settings.doubt, most)

    def _pass_on(
        self,
        start: str,
        received: dict[str, float],
        onward: Callable[[str], Iterable[str]],
        backward: Callable[[str], Iterable[str]],
        own: Callable[[tuple[float, float]], float],
        share: float,
        most: float,
    ) -> None:
        """Each skill hears its strongest neighbour, as far along the graph as that changes anything."""
        waiting = deque(onward(start))
        while waiting:
            skill = waiting.popleft()
            told = (received.get(id, 0.0) + own(self.evidence.get(id, (0.0, 0.0))) for id in backward(skill))
            heard = share * min(most, max(0.0, *told))
            if abs(heard - received.get(skill, 0.0)) >= NEGLIGIBLE:
                received[skill] = heard
                waiting.extend(onward(skill))

    def set_weights(self, settings: Settings, weights: list[float]) -> None:
        self.weights = _normalised(weights)
        shares = _shares(len(weights), settings.exceptions, settings.raggedness)
        self.by_level = [log_odds_of(sum(map(mul, self.weights, row))) for row in shares]


def _normalised(weights: list[float]) -> list[float]:
    total = sum(weights)
    # The floor lets a level that was all but ruled out come back.
    return [max(weight / total, 1e-12) for weight in weights]


@lru_cache(maxsize=64)
def usual_prior(curriculum: Curriculum, settings: Settings, grade: int | None) -> Prior:
    """Of a child of this grade. It is shared, so it must not be revised."""
    return Prior.starting(curriculum, settings, grade)


@cache
def _shares(steps: int, rare: float, raggedness: float) -> list[list[float]]:
    """For a skill at each step, the share of the children at each step who know it."""
    return [
        [rare + (1 - 2 * rare) * chance_of((child - skill) * STEP / raggedness) for child in range(steps)]
        for skill in range(steps)
    ]
