"""Which items are bad: their difficulty, their discrimination, and keys that strong learners get "wrong"."""

from enum import StrEnum

import numpy as np
import pandas as pd
from scipy import sparse, stats
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from learnloop.analysis.columns import TEXT, Columns, require
from learnloop.analysis.content.answers import LEAD_PRECISION, lead_elsewhere, named_as_given, unaided
from learnloop.analysis.model.training.rows import Codes, Floats
from learnloop.analysis.shares import Z_95, rates
from learnloop.curriculum.course import NO_SKILL
from learnloop.errors import InvalidInput

# Items differ more than learners do: this is the standard deviation of their difficulties, in log-odds.
DIFFICULTY_SPREAD = 2.0
# No item is flagged on fewer learners than this.
FEWEST_LEARNERS = 10
# Of the items flagged for their discrimination, about this share may be chance.
FALSE_DISCOVERIES = 0.05
# Test makers commonly want a discrimination of at least this, and a share right between these.
USEFUL_DISCRIMINATION, HARDEST, EASIEST = 0.2, 0.1, 0.9
# Fewer learners than this can give the key, or a rival to it, by a slip.
FEWEST_TO_VOUCH = 4


class Flag(StrEnum):
    """The most serious first."""

    KEY = "check the key"
    NO_DISCRIMINATION = "does not discriminate"
    HARD = "very hard"
    EASY = "very easy"


_FLAG = pd.CategoricalDtype([flag.value for flag in Flag], ordered=True)
ITEMS: Columns = {
    "item": TEXT,
    "skill": TEXT,
    "learners": "int64",
    "share_right": "float64",
    "difficulty": "float64",
    "discrimination": "float64",
    "discrimination_low": "float64",
    "discrimination_high": "float64",
    "strong_right": "float64",
    "weak_right": "float64",
    "key": TEXT,
    "rival": TEXT,
    "rival_share": "float64",
    "flag": _FLAG,
}


def items(attempts: pd.DataFrame) -> pd.DataFrame:
    """One row for each item, from each learner's first unaided answer to it. The most doubtful come first.

    `difficulty` is in log-odds, and allows for who answered. `discrimination`, with its 95% interval, is the
    correlation of the result with the learner's strength on other items. `strong_right` and `weak_right` are
    the shares right in the top and bottom thirds of those who answered. `key` is the commonest answer marked
    right, and `rival` the commonest wrong one among the strong, of whom `rival_share` gave it.

    It needs `learner`, `correct`, and `item` or `problem`. The difficulty is from a Rasch model: at 0, an
    average learner is right half the time. No item has a `flag` on fewer than ten learners.

    - `check the key`: strong learners do worse than weak ones; or most of them give one wrong answer, unless
      four or more give the key and are stronger still.
    - `does not discriminate`: the discrimination is surely below 0.2, and 10 to 90% are right.
    - `very hard`, `very easy`: surely under 10% are right, or surely over 90%.

    The tests allow for the number of items, at a false discovery rate of 5%.
    """
    answers = unaided(_with_own_marks(attempts))
    rows = answers[answers["item"] != ""].drop_duplicates(["learner", "item"])
    if answers.empty:
        return pd.DataFrame(columns=list(ITEMS)).astype(ITEMS)
    if rows.empty:
        raise InvalidInput("No answer names its item; the attempts need a column item or problem.")
    item, names = pd.factorize(rows["item"], sort=True)
    learner, correct = rows["learner"].to_numpy(), rows["correct"].to_numpy()
    difficulty = _difficulties(learner, item, correct)
    # Rounded, so that learners with the same score tie.
    lead = lead_elsewhere(learner, item, correct, expit(-difficulty)[item]).round(9)
    rows = rows.assign(item=item, lead=lead, answer=rows["answer"].str.strip())
    place = (rows.groupby("item")["lead"].rank() - 0.5) / np.bincount(item)[item]
    rows["strong"], rows["weak"] = place > 2 / 3, place < 1 / 3

    table = rates(rows, "item").rename(columns={"share": "share_right", "count": "learners"})
    table = table.assign(item=names, skill=rows.groupby("item")["skill"].first(), difficulty=difficulty)
    for third in ("strong", "weak"):
        table[f"{third}_right"] = rows[rows[third]].groupby("item")["correct"].mean()
    table = table.join(_discrimination(rows)).join(_key_and_rival(rows))
    table["flag"] = _flags(table)
    table["skill"] = table["skill"].mask(table["skill"] == NO_SKILL)
    table["at_best"] = table["discrimination_high"].where(_middling(table))
    table = table.rename_axis(None).sort_values(["flag", "at_best", "share_right"], kind="stable")
    return named_as_given(table[list(ITEMS)].astype(ITEMS).reset_index(drop=True), attempts)


def _with_own_marks(attempts: pd.DataFrame) -> pd.DataFrame:
    """Marking the answers afresh would hide the very keys that are wrong. An item needs no skill."""
    require(attempts, ["learner"], "attempts() or read_attempts()", "analysis")
    if "correct" not in attempts or not {"item", "problem"} & set(attempts):
        return attempts
    if "file_correct" in attempts:
        own = attempts["file_correct"]
        attempts = attempts.assign(correct=np.where(own.isna(), attempts["correct"], own))
    skills = attempts.reindex(columns=["skill"])["skill"]
    if skills.isna().any() and attempts["correct"].notna().all():
        attempts = attempts.assign(skill=skills.astype(object).where(skills.notna(), NO_SKILL))
    return attempts


def _difficulties(learner: Codes, item: Codes, correct: Floats) -> Floats:
    """Rasch's model, with priors that keep an item finite when all its answers agree."""
    if correct.min() == correct.max():
        return np.full(item.max() + 1, np.nan)
    rows = np.arange(len(item))
    parts = ((item, DIFFICULTY_SPREAD), (learner, LEAD_PRECISION**-0.5))
    design = sparse.hstack([sparse.csr_matrix((np.full(len(rows), size), (rows, of))) for of, size in parts])
    fitted = LogisticRegression(solver="newton-cg", tol=1e-6).fit(design, correct)
    return np.asarray(-fitted.intercept_ - DIFFICULTY_SPREAD * fitted.coef_[0, : item.max() + 1])


def _discrimination(rows: pd.DataFrame) -> pd.DataFrame:
    groups = rows.groupby("item")[["correct", "lead"]]
    apart = rows[["correct", "lead"]] - groups.transform("mean")
    sums = (apart**2).assign(both=apart["correct"] * apart["lead"]).groupby(rows["item"]).sum()
    measurable = (groups.nunique() > 1).all(axis="columns") & (groups.size() > 3)
    found = (sums["both"] / np.sqrt(sums["correct"] * sums["lead"])).where(measurable).clip(-0.999, 0.999)
    # Fisher's transformation makes a correlation about normal, with this standard error.
    normal, error = np.arctanh(found), (groups.size() - 3).where(measurable) ** -0.5
    return pd.DataFrame(
        {
            "discrimination": found,
            "discrimination_low": np.tanh(normal - Z_95 * error),
            "discrimination_high": np.tanh(normal + Z_95 * error),
            "p_negative": stats.norm.cdf(normal / error),
            "p_useless": stats.norm.cdf((normal - np.arctanh(USEFUL_DISCRIMINATION)) / error),
        }
    )


def _key_and_rival(rows: pd.DataFrame) -> pd.DataFrame:
    typed = rows[rows["answer"] != ""]
    right = typed["correct"] == 1

    def commonest(among: pd.DataFrame) -> pd.DataFrame:
        counts = among.groupby(["item", "answer"], as_index=False).size()
        return counts.sort_values("size", ascending=False, kind="stable").groupby("item").first()

    rival = commonest(typed[typed["strong"] & ~right])
    gave_it = ~right & (typed["answer"] == typed["item"].map(rival["answer"]))
    return pd.DataFrame(
        {
            "key": commonest(typed[right])["answer"],
            "rival": rival["answer"],
            "rival_count": rival["size"],
            "rival_share": rival["size"] / rows.groupby("item")["strong"].sum(),
            "rival_lead": typed[gave_it].groupby("item")["lead"].mean(),
            "key_count": typed[right].groupby("item").size(),
            "key_lead": typed[right].groupby("item")["lead"].mean(),
        }
    )


def _middling(table: pd.DataFrame) -> "pd.Series[bool]":
    """Near either end of the scale, a correlation is small or erratic whatever the item."""
    return table["share_right"].between(HARDEST, EASIEST)


def _flags(table: pd.DataFrame) -> "pd.Series[str]":
    enough = table["learners"] >= FEWEST_LEARNERS

    def beyond_chance(p_values: str) -> "pd.Series[bool]":
        """Among thousands of items, many would pass a test by luck."""
        tested = table.loc[enough, p_values].dropna()
        adjusted = pd.Series(stats.false_discovery_control(tested), index=tested.index, dtype=float)
        return adjusted.reindex(table.index) < FALSE_DISCOVERIES

    # A common misconception can outnumber the key too, but then those who give the key are the stronger.
    outvoted = (table["rival_share"] > 0.5) & (table["rival_count"] >= FEWEST_TO_VOUCH)
    outvoted &= ~((table["key_lead"] >= table["rival_lead"]) & (table["key_count"] >= FEWEST_TO_VOUCH))
    conditions = {
        Flag.KEY: beyond_chance("p_negative") | outvoted,
        Flag.NO_DISCRIMINATION: _middling(table) & beyond_chance("p_useless"),
        Flag.HARD: table["high"] < HARDEST,
        Flag.EASY: table["low"] > EASIEST,
    }
    names = np.select(list(conditions.values()), [flag.value for flag in conditions], "")
    return pd.Series(names, index=table.index).where(enough & (names != "")).astype(_FLAG)
