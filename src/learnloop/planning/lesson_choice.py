"""Which kind of lesson to give: a bandit that starts from all learners and moves toward this child."""

from collections.abc import Mapping, Sequence
from math import exp, sqrt
from random import Random

Tallies = Mapping[str, Sequence[float]]
"""For each "<setting>/<kind>", successes and trials."""

# Other learners count for at most this many of the child's own lessons of each kind.
POOLED_TRIALS = 4.0
# Each kind starts as if it had been tried this often, with average success.
EVEN_TRIALS = 1.0
# The softmax temperature on success rates at the first lesson. It falls as lessons are judged.
FIRST_TEMPERATURE = 0.2
# Every kind keeps this chance, so that the log can still show a change of mind to be right.
EXPLORATION = 0.03


def choose_kind(kinds: Sequence[str], own: Tallies, pooled: Tallies, rng: Random) -> tuple[str, float]:
    """A kind of lesson, and the exact probability with which it was chosen."""
    mine, theirs = _advantages(own), _advantages(pooled)
    scores, evidence = [], 0.0
    for kind in kinds:
        gain, trials = mine.get(kind, (0.0, 0.0))
        pooled_gain, pooled_trials = theirs.get(kind, (0.0, 0.0))
        share = min(1.0, POOLED_TRIALS / pooled_trials) if pooled_trials else 0.0
        weight = trials + share * pooled_trials
        scores.append((gain + share * pooled_gain) / (weight + EVEN_TRIALS))
        evidence += weight
    temperature = FIRST_TEMPERATURE / sqrt(1 + evidence / len(kinds))
    weights = [exp((score - max(scores)) / temperature) for score in scores]
    chances = [EXPLORATION + (1 - EXPLORATION * len(kinds)) * weight / sum(weights) for weight in weights]
    index = rng.choices(range(len(kinds)), chances)[0]
    return kinds[index], round(chances[index], 6)


def _advantages(tallies: Tallies) -> dict[str, tuple[float, float]]:
    """Successes above the average of their setting, since mistakes and new skills differ in difficulty."""
    totals: dict[str, tuple[float, float]] = {}
    for key, (successes, trials) in sorted(tallies.items()):
        setting = key.partition("/")[0]
        # One trial at even chances keeps a first result from being its own average.
        so_far = totals.get(setting, (0.5, 1.0))
        totals[setting] = (so_far[0] + successes, so_far[1] + trials)
    advantages: dict[str, tuple[float, float]] = {}
    for key, (successes, trials) in sorted(tallies.items()):
        setting, _, kind = key.partition("/")
        gain, count = advantages.get(kind, (0.0, 0.0))
        advantages[kind] = (
            gain + successes - trials * totals[setting][0] / totals[setting][1],
            count + trials,
        )
    return advantages
