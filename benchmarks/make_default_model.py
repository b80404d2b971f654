"""Make data/default_model.json from the training learners of the public logs.

The default knows no skill or item, so only the weights that carry over between subjects are fitted.
Usage: python benchmarks/make_default_model.py [FOLDER]
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import logit

from learnloop.analysis.training.inputs import Inputs
from learnloop.analysis.training.rows import read_rows
from learnloop.analysis.training.weights import AT_LEAST_ZERO, fit_weights
from learnloop.state.proficiency import Model
from learnloop.state.proficiency.parameters import Parameters
from learnloop.state.proficiency.terms import TERMS
from learnloop.state.proficiency.traces import TYPICAL_SHARE

ROOT = Path(__file__).resolve().parents[1]
ATTEMPTS = ROOT.parent / "shared" / "data" / "attempts"
LOGS = ("assist09", "assist17", "algebra05", "cloze15", "cogtutor06")

# Rows taken from each log, evenly spaced, so that the largest does not decide alone.
ROWS_A_LOG = 30_000
# Strong shrinkage toward zero carried over best to a log that was left out.
PULL = 300.0
SET_BY_HAND = {
    # In the school logs, days away from a skill are also days of lessons on it, which hides forgetting.
    "skill_retrievability": 2.0,
    # The logs hold almost no flashcards; on those, fsrs and the other terms get about an equal say.
    "flashcard_recall": 0.5,
    # What counts as quick depends on the task, and a slow, careful child must not be marked down.
    "recent_pace": 0.0,
    "usual_pace": 0.0,
    "skill_pace": 0.0,
    "item_quick_right": 0.0,
    # These describe how one tutor orders its problems, not how people learn.
    "sitting_just_begun": 0.0,
    "newcomer": 0.0,
    "skill_and_item_new": 0.0,
    "skill_just_asked": 0.0,
    "skill_items_were_easy": 0.0,
}


def read_log(name, folder=ATTEMPTS):
    return pd.read_csv(Path(folder) / f"{name}.csv.gz")


def sample(attempts):
    """The terms and results of some of a log's training rows."""
    rows = read_rows(attempts[attempts["split"] == "train"])
    every = max(1, len(rows) // ROWS_A_LOG)
    values = Inputs(rows, timed=True).terms(np.full(len(rows), TYPICAL_SHARE))
    return values[::every].copy(), rows.correct[::every]


def default_from(samples):
    values, correct = (np.concatenate(part) for part in zip(*samples, strict=True))
    free = np.array([name not in SET_BY_HAND for name in TERMS])
    weights = np.array([SET_BY_HAND.get(name, 0.0) for name in TERMS])
    weights[free] = fit_weights(
        values[:, free],
        correct,
        start=weights[free],
        prior=weights[free],
        pull=PULL,
        at_least_zero=AT_LEAST_ZERO[free],
        steps=6,
        offset=values @ weights,
    )
    named = dict(zip(TERMS, weights.round(3).tolist(), strict=True))
    return Model(Parameters(True, round(float(logit(TYPICAL_SHARE)), 3), named))


if __name__ == "__main__":
    folder = sys.argv[1] if len(sys.argv) > 1 else ATTEMPTS
    default_from([sample(read_log(name, folder)) for name in LOGS]).save(ROOT / "data" / "default_model.json")
