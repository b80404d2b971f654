"""Fitting the belief's rates: the live belief is run on numpy columns, one entry for each candidate.

`rates` are the belief's chances of a guess, a slip and learning by a try, and its speed of forgetting. They
need five or more learners who came on several days. 625 sets are tried on about 10,000 answers. The best
replaces the usual rates only if it makes held-out learners' answers 20 times as likely.
"""

from collections.abc import Sequence
from dataclasses import astuple
from itertools import chain, product
from typing import Any

import numpy as np

from learnloop.analysis.model.training import course
from learnloop.analysis.model.training.forgetting import FOLDS, LEAST_GAIN
from learnloop.analysis.model.training.rows import Floats, Rows
from learnloop.analysis.model.training.shards import Shard, Shards
from learnloop.curriculum.course import Curriculum
from learnloop.engine.reports.predicting import Foreseen
from learnloop.state.proficiency.model import Model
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


def fit_rates(shards: Shards, model: Model, curriculum: Curriculum) -> Rates:
    """The usual rates, unless others do better on learners who had no part in choosing them."""
    if not (answers := shards.total(_answers)):
        return USUAL_RATES
    losses = list(chain.from_iterable(shards.map(_sampled_losses, model, curriculum, MOST_ANSWERS / answers)))
    if len(losses) < FOLDS:
        return USUAL_RATES
    folds = np.array([np.sum(losses[fold::FOLDS], axis=0) for fold in range(FOLDS)])
    total = folds.sum(axis=0) + COST_OF_A_STEP * np.array([_steps(each) for each in _CANDIDATES])
    usual = _CANDIDATES.index(USUAL_RATES)
    gain = sum(held_out[usual] - held_out[np.argmin(total - held_out)] for held_out in folds)
    return _CANDIDATES[np.argmin(total)] if gain >= LEAST_GAIN else USUAL_RATES


def _returning(shard: Shard) -> list[Rows]:
    """The rates are of learning and forgetting, which one sitting does not show."""
    learners = course.by_learner(shard["course"])
    dated = (own for own in learners if len(own.first_and_last_time()) > 1)
    return [own.only(slice(MOST_OF_A_LEARNER)) for own in dated if own.day[-1] > own.day[0]]


def _answers(shard: Shard) -> int:
    return sum(map(len, _returning(shard)))


def _sampled_losses(shard: Shard, model: Model, curriculum: Curriculum, share: float) -> list[Floats]:
    """For the first learners, up to this share of the answers: the loss with each of the candidates."""
    learners, losses = _returning(shard), []
    wanted = share * sum(map(len, learners))
    for own in learners:
        if wanted <= 0:
            break
        foreseen = list(course.replayed(model, own, curriculum))
        if len({each.trial.day for each in foreseen if each.trial}) > 1:
            losses.append(np.concatenate([_losses(foreseen, each) for each in FORGETTING]))
            wanted -= len(own)
    return losses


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
