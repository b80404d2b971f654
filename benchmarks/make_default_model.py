"""Make data/default_model.json from the training learners of the public logs and of the real pupils.

From the logs come only the weights that carry over between subjects. From the pupils come the weights for
a curriculum's own skills, how hard each of their skills and features is, how common and how persistent each
rule is, and which rules go together. It knows no single item.
Usage: python benchmarks/make_default_model.py [FOLDER]
"""

from dataclasses import replace
from pathlib import Path
from statistics import geometric_mean

import numpy as np
import pandas as pd
from public_data import folder_given, log_path, read_pupils
from scipy.special import logit

from learnloop.analysis.model.training import course
from learnloop.analysis.model.training.informed import fit_informed
from learnloop.analysis.model.training.inputs import Inputs
from learnloop.analysis.model.training.norms import fit_norms
from learnloop.analysis.model.training.rows import read_rows
from learnloop.analysis.model.training.shards import Shard, Shards
from learnloop.analysis.model.training.weights import AT_LEAST_ZERO, fit_weights
from learnloop.diagnosis.norms import Norms
from learnloop.state.proficiency import Model
from learnloop.state.proficiency.model import parameters_of
from learnloop.state.proficiency.parameters import Parameters
from learnloop.state.proficiency.terms import TERMS
from learnloop.state.proficiency.traces import TYPICAL_SHARE

ROOT = Path(__file__).resolve().parents[1]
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

# The belief and the history share the say, and a suspected rule is followed as often as it has been so far.
# A problem's stated difficulty counts for half: the pupils' answers give 0.15, but a teacher's own is surer.
INFORMED_START = {"history": 0.4, "belief": 0.6, "ease": 0.5, "rule usage": 1.0}
# Each pupil sat one short test, which shows how hard a skill is at first but not after practice. A larger
# weight on history fitted them no better, and left too little to the belief, which alone knows of lessons.
# The last two would take from it too, and suit a fixed test better than problems chosen for the child.
HELD = ("item", "skill", "ease", "history", "after", "share explained")
# The other pupils are of one unusual kind each, so that their age or training would pass for a skill's ease.
FITTED_TOPICS = ("decimals", "fractions", "whole numbers")
# The share of a skill's unexpected difficulty that passes along one link of the graph.
PASSED_ON = 0.8


def read_log(name, folder):
    return pd.read_csv(log_path(folder, name))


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
        Shards([Shard(values=values[:, free], correct=correct, offset=values @ weights)]),
        start=weights[free],
        prior=weights[free],
        pull=PULL,
        at_least_zero=AT_LEAST_ZERO[free],
        steps=6,
    )
    named = dict(zip(TERMS, weights.round(3).tolist(), strict=True))
    return Model(Parameters(True, round(float(logit(TYPICAL_SHARE)), 3), named))


def passed_on(weights):
    """For skills that nobody sat: one above a hard skill is hard, and one below an easy skill is easy."""
    maths, found = course.opened(None), {}
    graph = maths.graph
    for order, neighbours, strongest in (
        (graph.order, lambda skill: maths.skills[skill].requires, min),
        (graph.order[::-1], graph.dependents.get, max),
    ):
        ease = {}
        for skill in order:
            name, heard = (
                f"first tries: {skill}",
                PASSED_ON * strongest([0.0, *map(ease.get, neighbours(skill))]),
            )
            ease[skill] = weights.get(name, heard)
            if name not in weights and abs(heard) >= 0.1:
                found[name] = round(found.get(name, 0.0) + heard, 3)
    return weights | found


def as_shards(*tables):
    return Shards([Shard(course=read_rows(table)) for table in tables])


def general_norms(table, maths):
    """Each test has few problems, so a rule goes half way from the curriculum's figure to the pupils'."""
    # The curriculum's figures for fractions and decimals already come from these pupils.
    whole = fit_norms(as_shards(table[table["topic"] == "whole numbers"]), maths, Norms())
    prevalence = {
        rule: round(geometric_mean([share, maths.misconceptions[rule].prevalence]), 4)
        for rule, share in whole.prevalence.items()
    }
    return Norms(prevalence, fit_norms(as_shards(table), maths, Norms()).together)


def informed_by(model, pupils):
    """It starts from the curriculum's own figures, so that nothing of the last default is kept."""
    maths = course.opened(None)
    table = course.marked(pupils[(pupils["split"] == "train") & pupils["topic"].isin(FITTED_TOPICS)], maths)
    # Each pupil with a grade and without, since apps do both.
    shards = as_shards(table, table.drop(columns="grade"))
    parameters = replace(parameters_of(model), norms={maths.name: general_norms(table, maths)})
    informed = fit_informed(shards, Model(parameters), maths, INFORMED_START, HELD)
    return Model(replace(parameters, informed=passed_on(informed)))


if __name__ == "__main__":
    folder = folder_given(__doc__)
    plain = default_from([sample(read_log(name, folder)) for name in LOGS])
    informed_by(plain, read_pupils(folder)).save(ROOT / "data" / "default_model.json")
