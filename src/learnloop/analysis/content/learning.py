"""Which skills are hard, and how fast they are learned."""

from numbers import Integral

import numpy as np
import pandas as pd

from learnloop.analysis.columns import TEXT
from learnloop.analysis.content.answers import lead_elsewhere, named_as_given, unaided
from learnloop.analysis.content.growth import Growth, fit_growth
from learnloop.analysis.shares import Z_95, rates
from learnloop.curriculum.course import NO_SKILL
from learnloop.errors import InvalidInput
from learnloop.state.proficiency.parameters import JOINER
from learnloop.text import quoted

# Most learning shows in the first tries, and few learners make more.
TRIES = 15
# `hard_skills` reads each curve at this try, as well as at the first.
LATER_TRY = 10

CURVES = {
    "skill": TEXT,
    "opportunity": "int64",
    "learners": "int64",
    **dict.fromkeys(("observed", "low", "high", "predicted", "curve"), "float64"),
}
HARD_SKILLS = {
    "skill": TEXT,
    "learners": "int64",
    "answers": "int64",
    **dict.fromkeys(
        ("share_right", "first_observed", "first", "first_low", "first_high", "tenth"), "float64"
    ),
    **dict.fromkeys(("rate", "rate_low", "rate_high"), "float64"),
}


def hard_skills(attempts: pd.DataFrame) -> pd.DataFrame:
    """One row for each of the log's skills, from a curve fitted to its first 15 tries, the hardest first.

    `first` and `tenth` are the shares that would be right at those tries if every learner made them. `rate`
    is the average gain in log-odds each time that the tries double. `first` and `rate` have 95% intervals.
    `tenth` and `rate` are NaN where no learner got far enough to tell. The order puts first the skills that
    are surely hard, and not those that a few learners happened to miss.

    The curve is a logistic regression with a start and a rate for each skill, the learner's strength on other
    skills, and a random effect for each learner on each skill. Only unaided tries count. It knows nothing of
    items or time, so the rate is lower if hard items come late, or after a long gap.

    It needs only the columns `learner`, `skill` and `correct`.
    """
    rows = _tries(attempts, TRIES)
    if rows.empty:
        return pd.DataFrame(columns=list(HARD_SKILLS)).astype(HARD_SKILLS)
    growth = _growth(rows)
    table = rows.groupby("skill", as_index=False).agg(
        learners=("learner", "nunique"),
        answers=("correct", "size"),
        share_right=("correct", "mean"),
        furthest=("opportunity", "max"),
    )
    table["first_observed"] = rows[rows["opportunity"] == 1].groupby("skill")["correct"].mean().to_numpy()
    start, rate = growth.curves.T
    start_margin, rate_margin = Z_95 * np.sqrt(growth.covariances.diagonal(axis1=1, axis2=2)).T
    for suffix, side in (("", 0), ("_low", -1), ("_high", 1)):
        table[f"first{suffix}"] = growth.share_right(start + side * start_margin)
        table[f"rate{suffix}"] = np.where(table["furthest"] > 1, rate + side * rate_margin, np.nan)
    far = np.flatnonzero(table["furthest"] >= LATER_TRY)
    table["tenth"] = pd.Series(growth.share_right(growth.log_odds(far, np.full(len(far), LATER_TRY))), far)
    table = table.sort_values("first_high", ignore_index=True)
    return named_as_given(table[list(HARD_SKILLS)].astype(HARD_SKILLS), attempts)


def learning_curves(attempts: pd.DataFrame, *, tries: int = TRIES) -> pd.DataFrame:
    """One row for each skill and try (`opportunity`): the `observed` share right, with its 95% range.

    `predicted` is what a model expected of those very answers: the table's `p_correct` if it has one, and
    else the fitted curve's. `curve` is the share that would be right if every learner made that try.
    """
    if not isinstance(tries, Integral) or tries < 1:
        raise InvalidInput(f"The number of tries must be a whole number from 1, not {quoted(tries)}.")
    rows = modelled_tries(attempts, tries)
    table = rates(rows, ["skill", "opportunity"]).rename(columns={"share": "observed", "count": "learners"})
    table = table.join(rows.groupby(["skill", "opportunity"])[["predicted", "curve"]].mean())
    return named_as_given(table.reset_index()[list(CURVES)].astype(CURVES), attempts)


def modelled_tries(attempts: pd.DataFrame, most: int) -> pd.DataFrame:
    """`_tries`, with `predicted` and `curve` for each answer."""
    rows = _tries(attempts, most)
    if rows.empty:
        return rows.assign(predicted=np.nan, curve=np.nan)
    growth = _growth(rows)
    predicted = growth.predicted
    if "p_correct" in attempts:
        predicted = pd.to_numeric(attempts["p_correct"], errors="coerce").to_numpy(float)[rows["source"]]
    skill = pd.factorize(rows["skill"], sort=True)[0]
    curve = growth.share_right(growth.log_odds(skill, rows["opportunity"].to_numpy()))
    return rows.assign(predicted=predicted, curve=curve)


def _tries(attempts: pd.DataFrame, most: int) -> pd.DataFrame:
    """Each learner's first tries at each skill, together and in order. An answer can be a try at several."""
    rows = unaided(attempts)[["learner", "skill", "correct"]].reset_index(names="source")
    rows = rows[rows["skill"] != NO_SKILL]
    rows = rows.assign(skill=[names.split(JOINER) for names in rows["skill"]]).explode("skill")
    rows["opportunity"] = rows.groupby(["learner", "skill"]).cumcount() + 1
    return rows[rows["opportunity"] <= most].sort_values(
        ["learner", "skill", "opportunity"], ignore_index=True
    )


def _growth(rows: pd.DataFrame) -> Growth:
    skill, correct = pd.factorize(rows["skill"], sort=True)[0], rows["correct"].to_numpy()
    usual = rows.groupby([skill, "opportunity"])["correct"].transform("mean").to_numpy()
    # An answer on two skills says nothing of its learner beyond what it says on either.
    alone = ~rows["source"].duplicated(keep=False).to_numpy()
    lead = lead_elsewhere(rows["learner"].to_numpy(), skill, correct * alone, usual * alone)
    return fit_growth(skill, rows["opportunity"].to_numpy(), correct, lead)
