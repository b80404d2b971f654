"""Fitting the learner model to a log of attempts."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import replace
from itertools import chain
from pathlib import Path

import numpy as np
import pandas as pd
from rich.console import Console
from rich.progress import Progress
from scipy.special import expit

from learnloop.analysis.model.training import course, forgetting, no_skill, tables
from learnloop.analysis.model.training.batch import chances
from learnloop.analysis.model.training.informed import fit_informed
from learnloop.analysis.model.training.inputs import Inputs
from learnloop.analysis.model.training.norms import fit_norms
from learnloop.analysis.model.training.rates import fit_rates
from learnloop.analysis.model.training.rows import Codes, Floats, Rows, marked_test, read_rows
from learnloop.analysis.model.training.weights import AT_LEAST_ZERO, fit_weights
from learnloop.curriculum.course import Curriculum
from learnloop.state.proficiency.model import Model, parameters_of
from learnloop.state.proficiency.parameters import SITUATIONS, Parameters, curve_of
from learnloop.state.proficiency.terms import PLACES, TERMS
from learnloop.state.settings import USUAL_RATES

# One set of settings for every log, chosen on validation learners within the public logs' training parts.
USUAL_SHRINKAGE = {"overall": 1.0, "skill": 1.0, "learner": 2.0, "item": 2.0}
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

STAGES = (
    "Finding how hard each item is",
    "Reading each learner's history",
    "Weighing it",
    "Adjusting",
    "Replaying the curriculum's rows",
)


def fit(
    attempts: pd.DataFrame,
    *,
    curriculum: Curriculum | str | Path | None = None,
    executor: Executor | None = None,
    progress: bool = False,
) -> Model:
    """Fit the learner model to a log of attempts.

    The columns are `learner`, `skill` (several as a list, or joined by `~~`) and `correct` (0 or 1), and
    optionally `item`, `at` and `seconds`. A learner's rows are taken in order of `at`, else as they stand.
    A `problem` of the `curriculum` (None is maths) and its `answer` can stand for `skill` and `correct`.
    From those it also learns how common and how persistent each misconception is, which go together, and
    each problem's commonest wrong answers. With times, it fits forgetting where held-out learners gain by it.
    Rows whose `split` is `test` are left out, unless all are.
    A model fitted without times ignores time. `progress` shows a progress bar on standard error.
    The curriculum's rows are replayed on the `executor`, if one is given, and the model is the same.
    """
    opened = course.opened(curriculum)
    marked, _ = no_skill.marked_without(without_test_rows(attempts), opened)
    return fit_rows(read_rows(marked), opened, executor=executor, progress=progress)


def without_test_rows(attempts: pd.DataFrame) -> pd.DataFrame:
    test = marked_test(attempts)
    return attempts[~test] if test.any() and not test.all() else attempts


def fit_rows(
    rows: Rows, curriculum: Curriculum, *, executor: Executor | None = None, progress: bool = False
) -> Model:
    """Each row teaches one part of the model, so that no difficulty is counted twice."""
    with Progress(
        console=Console(stderr=True, quiet=not progress), transient=True, disable=not progress
    ) as bar:
        task = bar.add_task("Fitting", total=len(STAGES))

        def begin(stage: int) -> None:
            bar.update(task, completed=stage, description=STAGES[stage])

        ours = course.in_course(rows, curriculum)
        # A replay allows for help, but these terms would take a helped answer for the learner's own.
        others = ~ours & ~rows.assisted
        model = Model(_fitted(rows.only(others), begin)) if others.any() else Model.default()
        if not ours.any():
            return model
        begin(4)
        return fit_in_course(
            model, rows.only(course.of_course_learners(rows, curriculum)), curriculum, executor
        )


def fit_in_course(
    model: Model, rows: Rows, curriculum: Curriculum, executor: Executor | None = None
) -> Model:
    """What the model has for this curriculum, moved toward the rows. The weights depend on all the rest."""
    name, parameters = curriculum.name, parameters_of(model)
    parameters = replace(
        parameters,
        norms={name: fit_norms(rows, curriculum, model.norms(name))},
        fsrs=parameters.fsrs | forgetting.of_items(rows.only(rows.problem != "")),
    )
    learners = course.replayed_on(executor, Model(parameters), rows, curriculum)
    if (rates := fit_rates(learners)) != USUAL_RATES:
        parameters = replace(parameters, rates={name: rates})
        learners = course.replayed_on(executor, Model(parameters), rows, curriculum)
    return Model(replace(parameters, informed=fit_informed(chain.from_iterable(learners), model.informed)))


def _fitted(rows: Rows, begin: Callable[[int], None]) -> Parameters:
    default = parameters_of(Model.default())
    timed = len(np.unique(rows.at[~np.isnan(rows.at)])) > 1

    begin(0)
    usual, usual_tables, by_others = _usual(rows, default.usual)

    begin(1)
    fsrs = forgetting.of_skills(rows)
    inputs = Inputs(rows, timed=timed, curve=curve_of(replace(default, fsrs=fsrs), "skills"))
    values = inputs.terms(chances(by_others))

    # The weights come first, beside difficulties taken from other learners: tables fitted on these very
    # rows would pass for better evidence than they are.
    begin(2)
    prior = np.array([default.weights[name] for name in TERMS])
    start = np.where(np.arange(len(TERMS)) == PLACES["constant"], usual, 0.0)
    weights = fit_weights(
        np.column_stack([values, by_others - usual]),
        rows.correct,
        start=np.append(start, 1.0),
        prior=np.append(prior, 1.0),
        pull=PULL,
        at_least_zero=np.append(AT_LEAST_ZERO, True),
        steps=3,
    )[:-1]

    begin(3)
    fitted = {"skill": tables.by_skill(rows), **tables.by_situation(inputs, values, LEAST_ROWS_FOR_A_PAIR)}
    for name, table in fitted.items():
        table.shrinkage, table.adapts = SHRINKAGE[name], name not in ("skill", "skills")
    _bound_slopes(fitted, weights)
    from_tables = tables.backfit(list(fitted.values()), rows.correct, values @ weights, 3) - values @ weights
    refitted = fit_weights(
        values,
        rows.correct,
        start=weights,
        prior=prior,
        pull=PULL,
        at_least_zero=AT_LEAST_ZERO,
        steps=1,
        offset=from_tables,
    )
    # Half way, since the tables explain these rows better than they will explain new ones.
    weights = ((weights + refitted) / 2).round(tables.DECIMALS)
    _bound_slopes(fitted, weights)

    entries = {name: table.entries() for name, table in (usual_tables | fitted).items()}
    return Parameters(timed, usual, dict(zip(TERMS, weights.tolist(), strict=True)), entries, fsrs=fsrs)


def _bound_slopes(fitted: dict[str, tables.Table], weights: Floats) -> None:
    """A table that adds to a weight may take it down to zero, and no further."""
    for name, (_, term) in SITUATIONS.items():
        if term:
            fitted[name].least = -weights[PLACES[term]]


def _usual(rows: Rows, prior: float) -> tuple[float, dict[str, tables.Table], Floats]:
    """A typical learner's log-odds: overall, by skill and item, and for each row from other learners."""
    parts = {
        "overall": tables.by_code(np.zeros_like(rows.item), [""]),
        "skill": tables.by_skill(rows),
        "learner": tables.by_code(rows.learner, [""] * (rows.learner.max() + 1)),
        "item": tables.by_item(rows),
    }
    for name, table in parts.items():
        table.shrinkage = USUAL_SHRINKAGE[name]
    chance = expit(tables.backfit(list(parts.values()), rows.correct, np.full(len(rows), prior), 3))
    error, noise = rows.correct - chance, chance * (1 - chance)

    def without_own(table: tables.Table, codes: Codes, row: Codes) -> Floats:
        """One Newton step from the table's values toward those fitted without the row's learner."""
        own = pd.factorize(rows.learner[row] * len(table.values) + codes)[0]
        share = table.design.data
        own_error, own_noise = (np.bincount(own, share * part[row])[own] for part in (error, noise))
        others = np.bincount(codes, share * noise[row])[codes] - own_noise + table.shrinkage
        return np.bincount(row, share * (table.values[codes] - own_error / others)).astype(float)

    usual = round(prior + float(parts["overall"].values[0]), tables.DECIMALS)
    by_others = (
        usual
        + without_own(parts["skill"], rows.by_skill.skill, rows.by_skill.row)
        + without_own(parts["item"], rows.item, np.arange(len(rows)))
    )
    return usual, {"usual_skill": parts["skill"], "usual_item": parts["item"]}, by_others
