"""The one belief about a skill: whether it was never known, is forgotten, or is known, and how durably.

Whether the child came with the skill depends on their level, which later answers go on revising. So the
belief is held both ways, at even odds, and the odds of the day are applied only when it is read.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import log
from operator import mul
from typing import NamedTuple

from learnloop.state.settings import USUAL_RATES, Rates

Weights = tuple[float, ...]
"""Never known, forgotten, and then known at each durability."""
NEVER, FORGOTTEN, KNOWN = 0, 1, 2
# For each durability, the days until one in ten is forgotten. They grow as fsrs's gaps do.
LASTS_DAYS = (1.7, 4.5, 10.0, 24.0, 60.0)
# A skill that the child came with has lasted already.
BROUGHT_DURABILITY = 3
# Knowledge fades as a power of time. Measured: 0.18, on older pupils.
FORGETTING_POWER = 0.3
# A review at half of a durability's days does a little over half of the good.
RIPENING = 0.7
# The chance of losing a skill at any try, so that no belief is ever beyond doubt.
LAPSE = 0.003
# With this, nine in ten are left when a durability's days have passed.
_FADING = 0.9 ** (-1 / FORGETTING_POWER) - 1


def _half_on(state: int) -> Weights:
    return tuple(0.5 * (each == state) for each in range(KNOWN + len(LASTS_DAYS)))


class SkillBelief(NamedTuple):
    """A value: every update returns a new one. Days are `clock.local_day` ordinals."""

    brought: Weights = _half_on(KNOWN + BROUGHT_DURABILITY)
    """If the child came with the skill."""
    learned: Weights = _half_on(NEVER)
    """If they did not. The two add up to 1."""
    day: int = 0
    """The day that the weights are for; 0 before any work."""
    practised: int = 0
    """The last day of work on this very skill."""

    @property
    def brought_log_odds(self) -> float:
        """What the answers alone say of whether the child came with the skill."""
        return log(sum(self.brought) / sum(self.learned))

    def weights(self, prior: float = 0.5) -> Weights:
        """The chance of each state, given the chance beforehand that the child came with the skill."""
        total = prior * sum(self.brought) + (1 - prior) * sum(self.learned)
        old, new = prior / total, (1 - prior) / total
        return tuple([old * one + new * other for one, other in zip(self.brought, self.learned, strict=True)])

    def known(self, prior: float = 0.5, day: int = 0, rates: Rates = USUAL_RATES) -> float:
        """The chance of knowing the skill on a day, or else just after the latest work."""
        days = (day - self.day) * rates.forgetting if 0 < self.day < day else 0
        (old, old_known), (new, new_known) = _totals(self.brought, days), _totals(self.learned, days)
        return (prior * old_known + (1 - prior) * new_known) / (prior * old + (1 - prior) * new)

    def on(self, day: int, rates: Rates) -> "SkillBelief":
        """Days move weight from known to forgotten."""
        days = (day - self.day) * rates.forgetting if self.day else 0
        if days <= 0:
            return self if self.day else SkillBelief(self.brought, self.learned, day)
        return SkillBelief(_faded(self.brought, days), _faded(self.learned, days), day, self.practised)

    def seen(self, if_known: float, if_not: float) -> "SkillBelief":
        """Bayes' rule, for something that has these two chances."""
        chances = (if_not,) * KNOWN + (if_known,) * len(LASTS_DAYS)
        brought, learned = list(map(mul, self.brought, chances)), list(map(mul, self.learned, chances))
        total = sum(brought) + sum(learned)
        return self._replace(
            brought=tuple([each / total for each in brought]),
            learned=tuple([each / total for each in learned]),
        )

    def answered(
        self, credit: float, p_guess: float, rates: Rates, others_known: float = 1.0
    ) -> "SkillBelief":
        """`p_guess` is the chance of a right answer without the skill, or without the others that it takes.

        Part credit counts as that share of a right answer, and the rest of a wrong one.
        """
        right = others_known * (1 - rates.slip) + (1 - others_known) * p_guess
        return self.seen(*(chance**credit * (1 - chance) ** (1 - credit) for chance in (right, p_guess)))

    def worked(self, rate: float, rates: Rates) -> "SkillBelief":
        """Work may teach the skill, at this rate. On a later day, it makes a known skill more durable."""
        ripe = spacing_gain((self.day - self.practised) * rates.forgetting if self.practised else 0)
        return SkillBelief(
            _worked(self.brought, rate, ripe), _worked(self.learned, rate, ripe), self.day, self.day
        )


# Every step reads every skill, and an answer changes only one.
@lru_cache(maxsize=4096)
def _totals(weights: Weights, days: float) -> tuple[float, float]:
    return sum(weights), sum(_faded(weights, days)[KNOWN:])


def _faded(weights: Weights, days: float) -> Weights:
    kept = [
        weight * (1 + _FADING * days / lasts) ** -FORGETTING_POWER
        for weight, lasts in zip(weights[KNOWN:], LASTS_DAYS, strict=True)
    ]
    return (weights[NEVER], weights[FORGOTTEN] + sum(weights[KNOWN:]) - sum(kept), *kept)


@lru_cache(maxsize=256)
def spacing_gain(gap_days: float) -> list[float]:
    """For each durability, the chance that a review after this gap raises it: cramming does not."""
    return [1.0 if gap_days >= lasts else (gap_days / lasts) ** RIPENING for lasts in LASTS_DAYS]


def _learning(weights: Weights, rate: float) -> tuple[float, float]:
    """The weight that work takes from never known, and from forgotten, which comes back twice as fast."""
    return weights[NEVER] * rate, weights[FORGOTTEN] * (1 - (1 - rate) ** 2)


def _worked(weights: Weights, rate: float, ripe: Sequence[float]) -> Weights:
    learned, relearned = _learning(weights, rate)
    durable, rising = [], learned + relearned
    for weight, chance in zip(weights[KNOWN:], ripe, strict=True):
        durable.append(weight * (1 - chance) + rising)
        rising = weight * chance
    durable[-1] += rising
    forgotten = weights[FORGOTTEN] - relearned + LAPSE * sum(durable)
    return (weights[NEVER] - learned, forgotten, *[weight * (1 - LAPSE) for weight in durable])
