"""How sure a run of answers makes us that a child holds a rule, against slips, luck and rival rules."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

# Children apply a faulty rule only part of the time: (rate of use, share of those who hold the rule).
USE_RATES = ((0.35, 0.2), (0.6, 0.3), (0.85, 0.5))
MEAN_USE = sum(rate * share for rate, share in USE_RATES)


class Chance(NamedTuple):
    """One answer to a problem on which the rule would show."""

    fit: float = 0.0
    """The chance of this answer under the rule; 0 if the child did something else."""
    slip: float = 0.0
    """The chance that a slip gives it."""
    other: float = 0.0
    """The chance of it from an unknown cause, or from trying the rule just this once."""
    rivals: tuple[str, ...] = ()
    """Other rules that give it too."""


MISS = Chance()


def odds(prior: float, chances: Sequence[Chance], slip_rate: float, given: str | None = None) -> float:
    """The odds that the rule is held, supposing that no other is, or that the rule `given` is."""
    ratio = 0.0
    for rate, share in USE_RATES:
        for chance in chances:
            if chance.fit:
                without = slip_rate * chance.slip + chance.other + MEAN_USE * (given in chance.rivals)
                share *= 1 - rate + rate * chance.fit / without
            else:
                share *= 1 - rate
        ratio += share
    return ratio * prior / (1 - prior)


def posterior(
    prior: float, chances: Sequence[Chance], slip_rate: float, rival_odds: Mapping[str, float]
) -> float:
    """The chance that the rule is held, over: nothing held, it alone, a rival alone, or it and a rival."""
    held = odds(prior, chances, slip_rate)
    not_held = 1.0
    for rival, alone in rival_odds.items():
        held += alone * odds(prior, chances, slip_rate, given=rival)
        not_held += alone
    return held / (held + not_held)
