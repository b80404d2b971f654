"""A model's prediction for every row of a log, each from that learner's earlier rows only."""

from collections.abc import Mapping

import numpy as np
from scipy.special import expit

from learnloop.analysis.model.training.inputs import Inputs
from learnloop.analysis.model.training.rows import Floats, Rows
from learnloop.analysis.model.training.tables import by_item, by_skill, situation_names, situations
from learnloop.state.proficiency.model import MAX_LOG_ODDS
from learnloop.state.proficiency.parameters import SINGLE_TABLES, Parameters, curve_of
from learnloop.state.proficiency.terms import CEILING_WITHOUT_A_RIGHT_ANSWER, TERMS


def chances(log_odds: Floats) -> Floats:
    return np.asarray(expit(np.clip(log_odds, -MAX_LOG_ODDS, MAX_LOG_ODDS)))


def predict_rows(parameters: Parameters, rows: Rows) -> Floats:
    usual_skill, usual_item, skill = (parameters.tables.get(name, {}) for name in SINGLE_TABLES)
    skills, names = by_skill(rows), rows.by_skill.names
    inputs = Inputs(rows, timed=parameters.timed, curve=curve_of(parameters, "skills"))
    usual = skills @ _looked_up(usual_skill, names) + by_item(rows) @ _looked_up(usual_item, rows.item_names)
    values = inputs.terms(chances(parameters.usual + usual))
    weights = np.array([parameters.weights[name] for name in TERMS])
    log_odds = values @ weights + skills @ _looked_up(skill, names)
    for name, each in situations(inputs, values).items():
        if table := parameters.tables.get(name):
            keys = situation_names(rows, name, each.keys)(slice(None))
            log_odds += each.scale * _looked_up(table, keys)[each.codes]
    only_wrong = (inputs.skill_attempts > 0) & (inputs.skill_right < 1e-9)
    return np.minimum(chances(log_odds), np.where(only_wrong, CEILING_WITHOUT_A_RIGHT_ANSWER, 1.0))


def _looked_up(table: Mapping[str, float], keys: list[str]) -> Floats:
    return np.array([table.get(key, 0.0) for key in keys])
