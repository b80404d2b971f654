"""Fitting the weights and tables of the model's equation, on rows from outside the curriculum.

For a skill outside the curriculum, the log-odds of a right answer are the sum of each of the `weights` times
its term, plus the entries of the `tables`. An unseen skill or item has no entry, and so counts as typical.
With several skills on an item, each gains the evidence, and their terms are averaged.

The terms come from fading sums of the learner's results, so the state does not grow with the history. The
main one is the *surprise*: the result minus the share `e` of other learners who get that question right. A
*level* is `sum of surprises / (sum of e(1 - e) + constant)`. Levels are kept overall, for the session, for
the skill and for the item, beside terms for forgetting, spacing and earlier response times. A right answer
after a hint moves each sum only part of the way, and a rushed answer not at all. A prediction's range has the
standard deviation `sqrt(1 / (2 + S) + 1 / (2 + L))` in log-odds, where `S` and `L` are the fading sums of
`e(1 - e)` on the skill and overall. Its coverage has not been measured.

`fit` first estimates `e` for each skill and item, leaving out each row's own learner. It fits the weights by
Newton steps, pulled toward the default's so that a tiny log gives a usable model. It then fits the tables,
with ridge penalties that adapt to the data, and adjusts the weights once more.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import expit

from learnloop.analysis.model.training import forgetting, tables
from learnloop.analysis.model.training.backfit import Table, backfit
from learnloop.analysis.model.training.batch import chances
from learnloop.analysis.model.training.inputs import Inputs
from learnloop.analysis.model.training.rows import Codes, Floats, Rows
from learnloop.analysis.model.training.sharding import ShardedLog
from learnloop.analysis.model.training.shards import Shard
from learnloop.analysis.model.training.weights import AT_LEAST_ZERO, fit_weights
from learnloop.state.proficiency.model import Model, parameters_of
from learnloop.state.proficiency.parameters import SITUATIONS, Parameters, curve_of
from learnloop.state.proficiency.terms import PLACES, TERMS

# One set of settings for every log, chosen on validation learners within the public logs' training parts.
USUAL_SHRINKAGE = {"overall": 1.0, "usual_skill": 1.0, "learner": 2.0, "usual_item": 2.0}
SHRINKAGE = {
    "skill": 2.0,
    "skills": 8.0,
    "item": 2.5,
    "skills_after_skills": 7.0,
    "item_after_item": 7.0,
    "skills_at_stage": 12.0,
    "item_if_seen": 10.0,
    "carry_over": 10.0,
    "item_discrimination": 10.0,
    "skill_learning": 40.0,
}
LEAST_ROWS_FOR_A_PAIR = 3
# Toward the default's weights: worth some tens of attempts, so that a tiny log still gives a sane model.
PULL = 5.0

Usual = Mapping[str, tuple[Floats, Floats]]
"""For skills and for items: the log-odds of each, and the information that all the rows hold on it."""


def fit_outside(log: ShardedLog, begin: Callable[[str], None]) -> Parameters:
    shards, default = log.outside, parameters_of(Model.default())
    timed = len(set().union(*shards.map(_times))) > 1

    begin("Finding how hard each item is")
    usual, usual_tables = _fit_usual(log, default.usual)
    information = shards.total(_information)
    by_all = {
        name: (usual_tables[name].values, held)
        for name, held in zip(("usual_skill", "usual_item"), information, strict=True)
    }

    begin("Reading each learner's history")
    fsrs = forgetting.of_skills(shards)
    met = shards.total(_read_histories, replace(default, timed=timed, usual=usual, fsrs=fsrs), by_all)

    # The weights come first, beside difficulties taken from other learners: tables fitted on these very
    # rows would pass for better evidence than they are.
    begin("Weighing it")
    prior = np.array([default.weights[name] for name in TERMS])
    start = np.where(np.arange(len(TERMS)) == PLACES["constant"], usual, 0.0)
    weights = fit_weights(
        shards,
        start=np.append(start, 1.0),
        prior=np.append(prior, 1.0),
        pull=PULL,
        at_least_zero=np.append(AT_LEAST_ZERO, True),
        steps=3,
    )[:-1]

    begin("Adjusting")
    keys = {name: _often_enough(name, times) for name, times in zip(SITUATIONS, met, strict=True)}
    fitted = {"skill": Table.of(log.names.by_skill.names, SHRINKAGE["skill"])}
    for name, known in keys.items():
        names = tables.situation_names(log.names, name, known)
        fitted[name] = Table(np.zeros(len(known)), names, SHRINKAGE[name], adapts=name != "skills")
    _bound_slopes(fitted, weights)
    shards.run(_start_tables, keys, weights)
    backfit(shards, fitted, 3)
    shards.run(_offset_by_tables)
    refitted = fit_weights(
        shards, start=weights, prior=prior, pull=PULL, at_least_zero=AT_LEAST_ZERO, steps=1
    )
    # Half way, since the tables explain these rows better than they will explain new ones.
    weights = ((weights + refitted) / 2).round(tables.DECIMALS)
    _bound_slopes(fitted, weights)

    entries = {name: table.entries() for name, table in (usual_tables | fitted).items()}
    return Parameters(timed, usual, dict(zip(TERMS, weights.tolist(), strict=True)), entries, fsrs=fsrs)


def _fit_usual(log: ShardedLog, prior: float) -> tuple[float, dict[str, Table]]:
    """A typical learner's log-odds: overall, and by skill and item."""
    names = {
        "overall": [""],
        "usual_skill": log.names.by_skill.names,
        "learner": [""] * len(log.census.rows),
        "usual_item": log.names.item_names,
    }
    parts = {name: Table.of(names[name], shrinkage) for name, shrinkage in USUAL_SHRINKAGE.items()}
    log.outside.run(_start_usual, len(log.census.rows), prior)
    backfit(log.outside, parts, 3)
    usual = round(prior + float(parts["overall"].values[0]), tables.DECIMALS)
    return usual, {name: parts[name] for name in ("usual_skill", "usual_item")}


def _often_enough(name: str, times: sparse.csr_array) -> Codes:
    least = LEAST_ROWS_FOR_A_PAIR if len(SITUATIONS[name].parts) > 1 else 1
    return np.sort(times.indices[times.data >= least]).astype(np.intp)


def _bound_slopes(fitted: dict[str, Table], weights: Floats) -> None:
    """A table that adds to a weight may take it down to zero, and no further."""
    for name, (_, term) in SITUATIONS.items():
        if term:
            fitted[name].least = -weights[PLACES[term]]


# The jobs, in the order in which they run.


def _times(shard: Shard) -> set[float]:
    rows: Rows = shard["outside"]
    return rows.first_and_last_time()


def _start_usual(shard: Shard, learners: int, prior: float) -> None:
    rows = shard["outside"]
    shard["correct"], shard["start"] = rows.correct, np.full(len(rows), prior)
    shard["overall"] = tables.by_code(np.zeros_like(rows.item), 1)
    shard["learner"] = tables.by_code(rows.learner, learners)
    shard["usual_skill"], shard["usual_item"] = tables.by_skill(rows), tables.by_item(rows)


def _information(shard: Shard) -> tuple[Floats, Floats]:
    chance = expit(shard["fitted"])
    noise = chance * (1 - chance)
    return shard["usual_skill"].T @ noise, shard["usual_item"].T @ noise


def _read_histories(shard: Shard, parameters: Parameters, by_all: Usual) -> tuple[sparse.csr_array, ...]:
    """Keeps each row's terms and situations. Gives how often each situation was met."""
    rows = shard["outside"]
    inputs = Inputs(rows, timed=parameters.timed, curve=curve_of(parameters, "skills"))
    by_skill, by_item = (_without_own(shard, rows, name, *by_all[name]) for name in by_all)
    by_others = by_skill + by_item
    values = inputs.terms(chances(parameters.usual + by_others))
    shard["values"], shard["offset"] = np.column_stack([values, by_others]), 0.0
    shard["situations"] = situations = tables.situations(inputs, values)
    return tuple(each.times_met() for each in situations.values())


def _without_own(shard: Shard, rows: Rows, name: str, values: Floats, information: Floats) -> Floats:
    """For each row, one Newton step from the table's values toward those fitted without its learner."""
    design, chance = shard[name].tocoo(), expit(shard["fitted"])
    row, codes, share = design.row, design.col, design.data
    error, noise = rows.correct - chance, chance * (1 - chance)
    own = pd.factorize(rows.learner[row] * len(values) + codes)[0]
    own_error, own_noise = (np.bincount(own, share * part[row])[own] for part in (error, noise))
    others = information[codes] - own_noise + USUAL_SHRINKAGE[name]
    return np.bincount(row, share * (values[codes] - own_error / others)).astype(float)


def _start_tables(shard: Shard, keys: Mapping[str, Codes], weights: Floats) -> None:
    shard["start"], shard["skill"] = shard["values"][:, :-1] @ weights, shard["usual_skill"]
    for name, situation in shard["situations"].items():
        shard[name] = situation.design(keys[name])


def _offset_by_tables(shard: Shard) -> None:
    shard["offset"] = shard["fitted"] - shard["start"]
