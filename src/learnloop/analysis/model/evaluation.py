"""Scoring the learner model on learners that it was not fitted on, beside simple baselines."""

from collections import defaultdict
from concurrent.futures import Executor
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from learnloop.analysis.model import splits
from learnloop.analysis.model.fitting import fit_rows
from learnloop.analysis.model.training import course, no_skill
from learnloop.analysis.model.training.batch import predict_rows
from learnloop.analysis.model.training.histories import Histories
from learnloop.analysis.model.training.jobs import REPLAYED_ROWS_A_JOB, in_jobs
from learnloop.analysis.model.training.rows import Codes, Floats, Rows, read_rows
from learnloop.analysis.model.training.scores import calibration, score
from learnloop.curriculum.course import Curriculum
from learnloop.errors import InvalidInput
from learnloop.state.proficiency.model import Model, parameters_of
from learnloop.state.proficiency.traces import TYPICAL_SHARE
from learnloop.text import count_of, quoted

# One job: large enough to be worth sending to a worker, small enough to take some tens of MB.
ROWS_A_JOB = 50_000
# Below this, starting worker processes takes longer than the predictions that they would share.
ROWS_WORTH_PROCESSES = 5_000_000
# Resampling fewer learners than this gives intervals that are too narrow.
FEW_LEARNERS = 10
ALL_HELPED = "Every answer that would be scored was given with help."
# A baseline's share starts from the wider share, counted as this many attempts.
BASELINE_PRIOR_ATTEMPTS = 3


@dataclass(frozen=True, eq=False)
class Evaluation:
    """What `evaluate` found."""

    scores: pd.DataFrame
    """A row for each predictor, the model first: `auc`, `log_loss`, `rmse` and `calibration_error`, each
    with a 95% interval by learner (`auc_low`, `auc_high` and so on). What cannot be measured is NaN."""
    calibration: pd.DataFrame = field(repr=False)
    """For each tenth of the scale (`from`): `attempts`, and their `predicted` and `observed` share right."""
    predictions: "pd.Series[float]" = field(repr=False)
    """The model's chance of a right answer for each scored row, under that row's index."""
    model: Model
    """The model that was scored. With folds, one fitted on every learner."""
    notes: tuple[str, ...]
    """Sentences on what was fitted and what was scored."""

    def to_dict(self) -> dict[str, Any]:
        """Ready for JSON, with None for NaN, and without the predictions."""
        scores = self.scores.astype(object).where(self.scores.notna(), None)
        return {
            "scores": scores.to_dict("index"),
            "calibration": self.calibration.to_dict("records"),
            "notes": list(self.notes),
        }


def evaluate(
    attempts: pd.DataFrame,
    *,
    folds: int | None = None,
    split_at: datetime | date | str | float | None = None,
    model: Model | None = None,
    curriculum: Curriculum | str | Path | None = None,
    executor: Executor | None = None,
    progress: bool = False,
) -> Evaluation:
    """Fit on some learners, and predict each attempt of the others from that learner's earlier ones.

    `attempts` and `curriculum` are as for `fit`, and each prediction is the one that `Learner.predict` gives.
    The learners whose `split` is `test` are held out, or else a fixed fifth. With `folds`, every learner is
    held out once. With `split_at`, it fits on the answers before that time and scores the rest; a share such
    as 0.8 is the time by which that share of the answers had come. Both ignore the column `split`.
    A given `model` is scored as it is, on the `test` learners or else on all; so is the bundled default
    when no learner is left to fit on. Groups of learners are predicted through `executor`, if there is one.

    The calibration error is the mean gap between predicted and observed success over ten equal bands,
    weighted by attempts. Folds are pooled, which can put a constant predictor's AUC below 0.5. A helped
    answer is never scored. Days are counted in UTC, while a `Learner` counts them in their own time zone.
    """
    if model is not None and not isinstance(model, Model):
        raise InvalidInput(f"The model must be a Model, from fit or Model.load, not {quoted(model)}.")
    if folds is not None and split_at is not None:
        raise InvalidInput("Ask for folds or for a split in time, not both.")
    opened = course.opened(curriculum)
    given = attempts
    attempts, without_skill = no_skill.marked_without(attempts, opened)
    if without_skill and attempts.empty:
        raise InvalidInput(no_skill.NONE_HAS_A_SKILL)
    rows = read_rows(attempts)
    if (helped := int(rows.assisted.sum())) == len(rows):
        raise InvalidInput(ALL_HELPED)
    # Only a replay can allow for help.
    rows = rows.only(~rows.assisted | course.of_course_learners(rows, opened))
    cut = None if split_at is None else splits.moment(rows, split_at)
    if folds is not None:
        parts = splits.in_folds(attempts, rows, folds)
    elif cut is not None:
        parts = [splits.in_time(rows, cut)]
    else:
        parts = [splits.by_learner(attempts, rows, fitting=model is None)]

    notes = [f"The {count_of(helped, 'answer')} given with help cannot be scored."] if helped else []
    if without_skill:
        notes.append(f"Left out {count_of(without_skill, 'answer')} that no skill is about.")
    if left_out := len(given) - len(attempts) - without_skill:
        notes.append(f"Left out {count_of(left_out, 'answer')} that cannot be marked right or wrong.")
    train = rows.only(parts[0].train if folds is None else slice(None))
    if model is not None:
        first, chosen = "given model", model
    elif len(train):
        first, chosen = "fitted model", fit_rows(train, opened, progress=progress)
        notes.append(_how_fitted(train, folds, cut))
    else:
        first, chosen = "default model", Model.default()
        notes.append("No learner is left to fit on, so the bundled default is scored.")

    chances: dict[str, Floats] = defaultdict(lambda: np.full(len(rows), np.nan))
    for part in parts:
        fitted_on = rows.only(part.train)
        own = fit_rows(fitted_on, opened, progress=progress) if folds and model is None else chosen
        # A scored learner's earlier answers are needed too, since each prediction rests on them.
        wanted = np.isin(rows.learner, rows.learner[part.test])
        asked, models = rows.only(wanted), {first: own, "default model": Model.default()}
        by_model = {each: _predicted(each, asked, opened, executor) for each in {*models.values()}}
        found = {name: by_model[each] for name, each in models.items()} | _baselines(fitted_on, asked)
        for name, chance in found.items():
            chances[name][part.test] = chance[part.test[wanted]]
    scored = np.any([part.test for part in parts], axis=0)
    if not (scored := scored & ~rows.assisted).any():
        raise InvalidInput(ALL_HELPED)
    test, chances = rows.only(scored), {name: chance[scored] for name, chance in chances.items()}

    notes.append(f"Scored on {_size(test)}{'' if cut is None else f', from {_moment(cut)} on'}.")
    if (learners := len(np.unique(test.learner))) < FEW_LEARNERS:
        notes.append("With so few learners, the scores may be far from those of other learners.")
    if learners > 1:
        notes.append("The ranges are 95% intervals, from resampling whole learners.")
    if test.correct.min() == test.correct.max():
        notes.append(f"Every scored answer is {'right' if test.correct[0] else 'wrong'}, so there is no AUC.")

    scores = {name: score(test.correct, chance, test.learner) for name, chance in chances.items()}
    order = np.argsort(test.source)
    return Evaluation(
        pd.DataFrame.from_dict(scores, orient="index"),
        calibration(test.correct, chances[first]),
        pd.Series(chances[first][order], index=attempts.index[test.source[order]], name="p_correct"),
        chosen,
        tuple(notes),
    )


def _how_fitted(train: Rows, folds: int | None, cut: float | None) -> str:
    if folds:
        return f"Each of {folds} folds of learners is predicted by a model fitted on the others."
    return f"Fitted on {_size(train)}{'' if cut is None else f', before {_moment(cut)}'}."


def _moment(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M} UTC"


def _size(rows: Rows) -> str:
    return f"{count_of(len(rows), 'attempt')} by {count_of(len(np.unique(rows.learner)), 'learner')}"


def _predicted(model: Model, rows: Rows, curriculum: Curriculum, executor: Executor | None) -> Floats:
    chances, ours = np.empty(len(rows)), course.of_course_learners(rows, curriculum)
    if not ours.all():
        job = partial(predict_rows, parameters_of(model))
        chances[~ours] = np.concatenate(in_jobs(job, rows.only(~ours), ROWS_A_JOB, executor))
    if ours.any():
        job = partial(course.replayed_chances, model, curriculum=curriculum)
        workers = executor if curriculum.remake else None
        chances[ours] = np.concatenate(in_jobs(job, rows.only(ours), REPLAYED_ROWS_A_JOB, workers))
    return chances


def _baselines(train: Rows, test: Rows) -> dict[str, Floats]:
    def share(right: Any, attempts: Any, wider: Floats | float) -> Floats:
        return np.asarray((right + BASELINE_PRIOR_ATTEMPTS * wider) / (attempts + BASELINE_PRIOR_ATTEMPTS))

    def among_others(fitted: Codes, asked: Codes, wider: Floats) -> Floats:
        size = int(asked.max()) + 1
        return share(
            np.bincount(fitted, train.correct, size)[asked], np.bincount(fitted, None, size)[asked], wider
        )

    overall = np.full(len(test), share(train.correct.sum(), len(train), TYPICAL_SHARE))
    own = Histories(test.learner * len(test.skills_names) + test.skills)
    found = {"own share on skill": share(own.faded_sum(test.correct, 1), own.earlier, overall)}
    if len(train):
        on_skill = among_others(train.skills, test.skills, overall)
        on_item = np.where(test.item > 0, among_others(train.item, test.item, on_skill), on_skill)
        found |= {"others' share on item": on_item, "others' share overall": overall}
    return {name: np.clip(chance, 1e-6, 1 - 1e-6) for name, chance in found.items()}
