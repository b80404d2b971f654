"""Logistic regression whose weights are pulled toward a prior, and of which some may not be negative.

scikit-learn's LogisticRegression has neither bounds nor an offset, so each Newton step is handed to its
non-negative least squares instead.
"""

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LinearRegression

from learnloop.analysis.model.training.rows import Flags, Floats
from learnloop.analysis.model.training.shards import Shard, Shards
from learnloop.state.proficiency.terms import TERMS

AT_LEAST_ZERO = np.array(list(TERMS.values()))
# Rows multiplied at a time: few enough to stay in the processor's cache.
BLOCK_ROWS = 4096
MAX_HALVINGS = 10


def fit_weights(
    shards: Shards, *, start: Floats, prior: Floats, pull: float, at_least_zero: Flags, steps: int
) -> Floats:
    """Minimise log loss plus `pull` / 2 * (weights - `prior`) ** 2.

    Each shard keeps its rows' "correct", "offset" and "values". Columns beyond the weights are not used.
    """

    def cost(weights: Floats) -> float:
        return shards.total(_loss, weights) + float(np.sum(pull * (weights - prior) ** 2)) / 2

    weights, best = start, cost(start)
    for _ in range(steps):
        gram, slope = shards.total(_derivatives, weights)
        hessian, descent = gram + np.eye(len(weights)) * pull, slope - pull * (weights - prior)
        tried = _bounded_solution(hessian, hessian @ weights + descent, at_least_zero)
        for _ in range(MAX_HALVINGS):
            if (found := cost(tried)) <= best:
                weights, best = tried, found
                break
            tried = (weights + tried) / 2
    return weights


def _chances(shard: Shard, weights: Floats) -> tuple[Floats, Floats]:
    values = shard["values"][:, : len(weights)]
    return values, expit(values @ weights + shard["offset"])


def _loss(shard: Shard, weights: Floats) -> float:
    _, chance = _chances(shard, weights)
    return float(-np.sum(np.log(np.abs(1 - shard["correct"] - chance) + 1e-12)))


def _derivatives(shard: Shard, weights: Floats) -> tuple[Floats, Floats]:
    values, chance = _chances(shard, weights)
    return _gram(values, np.sqrt(chance * (1 - chance))), values.T @ (shard["correct"] - chance)


def _gram(values: Floats, scale: Floats) -> Floats:
    total = np.zeros((values.shape[1],) * 2)
    for first in range(0, len(values), BLOCK_ROWS):
        block = values[first : first + BLOCK_ROWS] * scale[first : first + BLOCK_ROWS, None]
        total += block.T @ block
    return total


def _bounded_solution(hessian: Floats, target: Floats, at_least_zero: Flags) -> Floats:
    # A weight of either sign is the difference of two that are at least zero.
    identity = np.eye(len(target))
    signs = np.hstack([identity, -identity[:, ~at_least_zero]])
    root = np.linalg.cholesky(hessian)
    solver = LinearRegression(positive=True, fit_intercept=False)
    return np.asarray(signs @ solver.fit(root.T @ signs, np.linalg.solve(root, target)).coef_)
