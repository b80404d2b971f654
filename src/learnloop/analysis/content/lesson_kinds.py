"""Which kind of lesson works best, from the probabilities with which the kinds were drawn.

Plain averages mislead twice. The planner gives a child more of what has worked for them, and some kinds exist
only for some matters. So each lesson is weighted by the inverse of its probability, and kinds are compared
within the skill or misconception that was taught.
"""

import numpy as np
import pandas as pd
from scipy import sparse, stats
from scipy.sparse.csgraph import connected_components

from learnloop.analysis.columns import require
from learnloop.analysis.model.training.rows import Codes, Floats, refuse_any
from learnloop.curriculum.lessons import LessonKind

# With fewer learners than this, the intervals come from leaving out lessons, and hold for these learners.
FEW_LEARNERS = 10
# The jackknife leaves out each of at most this many groups, so that its cost grows only with the log.
MOST_GROUPS = 100
# Fewer lessons of a kind than this often share one outcome, and so give an interval that is far too narrow.
FEWEST_LESSONS = 10
_ESTIMATES = ["estimate", "low", "high", "effect", "effect_low", "effect_high"]


def lesson_effects(lessons: pd.DataFrame, *, outcome: str = "outcome") -> pd.DataFrame:
    """One row for each kind of lesson, from the table of `lessons` and its column `outcome`.

    `estimate` is the mean outcome to expect had every lesson been of this kind. `effect` is its lead over the
    first row: the worked example, or else the commonest kind. Both have 95% intervals. They rest on the
    lessons whose kind was `drawn` by chance, and are NaN where those are too few. `observed` is the plain
    mean.

    Each lesson is weighted by the inverse of its probability, and kinds are compared within what was taught.
    A kind needs ten drawn lessons. The intervals come from leaving out learners in turn. With fewer than ten
    learners, lessons are left out instead, and the result holds for those learners only.
    """
    require(lessons, ["learner", "about", "kind", "probability", outcome], "lessons()", "estimate")
    results = pd.to_numeric(lessons[outcome], errors="coerce").astype(float)
    refuse_any((results.isna() & lessons[outcome].notna()).to_numpy(), lessons[outcome], "a number")
    table = lessons[["learner", "about", "kind", "probability"]].assign(result=results)[results.notna()]
    table = table.assign(drawn=table["probability"].between(0, 1, inclusive="neither"))
    kinds = table.groupby("kind", observed=True).agg(
        lessons=("result", "size"),
        drawn=("drawn", "sum"),
        learners=("learner", "nunique"),
        observed=("result", "mean"),
    )
    enough = kinds["drawn"] >= FEWEST_LESSONS
    order = kinds.assign(enough=enough, usual=kinds.index == LessonKind.WORKED_EXAMPLE)
    kinds = kinds.loc[order.sort_values(["enough", "usual", "drawn"], ascending=False).index]
    compared = kinds.index[: enough.sum()]
    drawn = table[table["drawn"] & table["kind"].isin(compared)]
    found = _with_intervals(drawn, compared) if len(drawn) else np.empty((0, len(_ESTIMATES)))
    return kinds.join(pd.DataFrame(found, index=compared, columns=_ESTIMATES)).reset_index()


def _with_intervals(drawn: pd.DataFrame, kinds: "pd.Index[str]") -> Floats:
    learner, about = pd.factorize(drawn["learner"], sort=True)[0], pd.factorize(drawn["about"])[0]
    kind, result = kinds.get_indexer(pd.Index(drawn["kind"])), drawn["result"].to_numpy()
    weight = 1 / drawn["probability"].to_numpy(dtype=float)
    group = (learner if learner.max() + 1 >= FEW_LEARNERS else np.arange(len(drawn))) % MOST_GROUPS
    count = int(group.max()) + 1

    def without(left_out: int) -> Floats:
        kept = group != left_out
        return _estimates(about[kept], kind[kept], result[kept], weight[kept], len(kinds))

    point = without(-1)
    error = np.sqrt((count - 1) * np.var([without(each) for each in range(count)], axis=0))
    # A few rare lessons can carry most of a kind's weight, and its interval then rests on those few.
    weights = [np.bincount(group, weight * (kind == each)) for each in range(len(kinds))]
    groups = np.array([each.sum() ** 2 / (each**2).sum() for each in weights])
    margin = error * stats.t.ppf(0.975, np.maximum(groups - 1, 1))
    return np.stack([point, point - margin, point + margin], axis=1).reshape(-1, len(kinds)).T


def _estimates(about: Codes, kind: Codes, result: Floats, weight: Floats, kinds: int) -> Floats:
    """Each kind's estimate, and its effect: weighted least squares, with a constant for each matter."""
    about = np.unique(about, return_inverse=True)[1]
    cells = sparse.csr_array((weight, (about, kind)), shape=(about.max() + 1, kinds)).toarray()
    totals = cells.sum(axis=1)
    within = result - (np.bincount(about, weight * result) / totals)[about]
    shared = cells.T @ (cells / totals[:, None])
    # A kind can be compared only through the matters that it shares with others.
    family = connected_components(shared > 0, directed=False)[1]
    linked = np.flatnonzero(family == family[0])[1:]
    effect = np.where(np.arange(kinds) == 0, 0.0, np.nan)
    information = (np.diag(cells.sum(axis=0)) - shared)[np.ix_(linked, linked)]
    effect[linked] = np.linalg.solve(information, np.bincount(kind, weight * within, kinds)[linked])

    used = ~np.isnan(effect[kind])
    about, weight, as_first = about[used], weight[used], (result - effect[kind])[used]
    # Each matter counts by its lessons, since its weights add up to more where more kinds were on offer.
    weight = weight * np.bincount(about)[about] / totals[about]
    first = np.average(as_first, weights=weight) if used.any() else np.nan
    return np.array([first + effect, effect])
