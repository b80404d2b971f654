"""Fitting the belief's rates: the live belief is run on numpy columns, one entry for each candidate."""

from collections.abc import Sequence
from dataclasses import astuple
from itertools import product
from typing import Any

import numpy as np

from learnloop.analysis.model.training.forgetting import FOLDS, LEAST_GAIN
from learnloop.analysis.model.training.rows import Floats
from learnloop.engine.reports.predicting import Foreseen
from learnloop.state.settings import USUAL_RATES, Rates, Settings
from learnloop.state.skill_belief import KNOWN, SkillBelief

# The usual rate, and steps either way that a log of some thousands of answers can tell apart.
GUESSES = (0.04, 0.1, USUAL_RATES.guess, 0.26, 0.34)
SLIPS = (0.03, 0.06, USUAL_RATES.slip, 0.15, 0.2)
LEARNED_BY_TRY = (0.025, 0.05, USUAL_RATES.learned_by_try, 0.2, 0.35)
FORGETTING = (0.1, 0.3, USUAL_RATES.forgetting, 3.0, 10.0)
# Enough for four numbers, and for some ten seconds of work.
MOST_ANSWERS, MOST_OF_A_LEARNER = 10_000, 500
# In log-likelihood, for each step from the usual. What the log cannot tell stays as it is.
COST_OF_A_STEP = 2.0

_COLUMNS = np.array(list(product(GUESSES, SLIPS, LEARNED_BY_TRY))).T
_CANDIDATES = [
    Rates(guess, slip, learned, speed) for speed in FORGETTING for guess, slip, learned in _COLUMNS.T.tolist()
]
_SETTINGS = Settings()


def fit_rates(learners: Sequence[Sequence[Foreseen]]) -> Rates:
    """The usual rates, unless others do better on learners who had no part in choosing them."""
    losses, answers = [], 0
    for learner in learners:
        # The rates are of learning and forgetting, which one sitting does not show.
        if answers < MOST_ANSWERS and len({each.trial.day for each in learner if each.trial}) > 1:
            losses.append(np.concatenate([_losses(learner[:MOST_OF_A_LEARNER], each) for each in FORGETTING]))
            answers += min(len(learner), MOST_OF_A_LEARNER)
    if len(losses) < FOLDS:
        return USUAL_RATES
    folds = np.array([np.sum(losses[fold::FOLDS], axis=0) for fold in range(FOLDS)])
    total = folds.sum(axis=0) + COST_OF_A_STEP * np.array([_steps(each) for each in _CANDIDATES])
    usual = _CANDIDATES.index(USUAL_RATES)
    gain = sum(held_out[usual] - held_out[np.argmin(total - held_out)] for held_out in folds)
    return _CANDIDATES[np.argmin(total)] if gain >= LEAST_GAIN else USUAL_RATES


def _steps(rates: Rates) -> int:
    choices = zip((GUESSES, SLIPS, LEARNED_BY_TRY, FORGETTING), astuple(rates), strict=True)
    return sum(abs(values.index(value) - len(values) // 2) for values, value in choices)


def _losses(learner: Sequence[Foreseen], forgetting: float) -> Floats:
    """The log loss of the belief alone, updated as `state.skills` does it."""
    guess, slip, learned_by_try = _COLUMNS
    rates, loss = Rates(guess, slip, learned_by_try, forgetting), np.zeros(len(guess))
    beliefs: dict[str, SkillBelief] = {}
    for each in learner:
        if (trial := each.trial) is None or not each.unaided:
            continue
        belief = beliefs.get(trial.skill, SkillBelief()).on(trial.day, rates)
        lucky: Any = np.maximum(
            guess + _SETTINGS.half_learned * trial.missed_before, trial.blind + _SETTINGS.partial_knowledge
        )
        right = lucky + (1 - slip - lucky) * sum(belief.weights(trial.prior)[KNOWN:])
        # An answer that follows a habit is no slip.
        if not any(each.followed):
            loss -= np.log(right if each.correct else 1 - right)
        belief = belief.answered(each.correct, lucky, rates)
        beliefs[trial.skill] = belief.worked(learned_by_try * trial.teachability, rates)
    return loss
