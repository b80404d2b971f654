"""Plots of answers and estimates: learning, forgetting, calibration and progress."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, PercentFormatter

from learnloop.analysis.columns import require
from learnloop.analysis.content.learning import TRIES, modelled_tries
from learnloop.analysis.plots import canvas
from learnloop.analysis.shares import rates
from learnloop.errors import InvalidInput, UnknownSkill
from learnloop.state.proficiency.parameters import JOINER
from learnloop.text import count_of, quoted

# More lines than this cannot be followed.
SKILLS_DRAWN = 4
# A share of fewer answers than this is mostly noise.
FEWEST_ANSWERS = 5
# The upper ends, in days, of spans that about double. A return within half a day is the same sitting's work.
GAPS = {"1": 1.5, "2": 2.5, "3-4": 4.5, "5-8": 8.5, "9-16": 16.5, "17-32": 32.5, "33+": float("inf")}
SAME_DAY = 0.5
CALIBRATION_BINS = 10
_ATTEMPTS = "attempts() or read_attempts()"


def plot_learning_curves(
    attempts: pd.DataFrame, skills: Sequence[str] | None = None, *, ax: Axes | None = None
) -> Figure:
    """The share right at each try at a skill: over all skills, and for `skills` or the most practised.

    The dashed lines are what the model predicted for the same answers, as in `learning_curves`.

    Points with fewer than five answers are left out. The 95% ranges are Wilson intervals, widened as far as
    each learner's answers are more alike than independent ones would be.
    """
    require(attempts, ["learner", "skill", "correct"], _ATTEMPTS)
    rows = modelled_tries(attempts, TRIES)
    figure, ax = canvas.axes(ax, "Learning curves")
    if not _draw_rates(ax, rows, "opportunity", _chosen(rows, skills)):
        return canvas.nothing(figure, ax, "Too few answers for a curve.")
    ax.set_xlabel("Try at the skill")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    return figure


def plot_forgetting_curves(
    attempts: pd.DataFrame, skills: Sequence[str] = (), *, ax: Axes | None = None
) -> Figure:
    """The share right on first coming back to a skill, by the days away: over all skills, and for `skills`.

    Only returns that follow a right answer count. A scheduler gives longer gaps to what is better known, so
    on planned practice the curve is flatter than forgetting itself.
    """
    rows = _by_skill(attempts, ["learner", "skill", "correct", "at"])
    figure, ax = canvas.axes(ax, "Forgetting curves")
    earlier = rows.groupby(["learner", "skill"], observed=True)[["at", "correct"]].shift()
    days = (rows["at"] - earlier["at"]).dt.total_seconds() / 86400
    rows["gap"] = pd.cut(days, [SAME_DAY, *GAPS.values()], labels=False)
    returns = rows[rows["gap"].notna() & (earlier["correct"] == 1)]
    if not _draw_rates(ax, returns, "gap", _chosen(rows, skills)):
        return canvas.nothing(figure, ax, "Too few timed returns to a skill on a later day.")
    shown = list(GAPS)[: int(returns["gap"].max()) + 1]
    ax.set_xticks(range(len(shown)), shown)
    ax.set_xlabel("Days since the skill was last practised")
    return figure


def plot_calibration(attempts: pd.DataFrame, *, ax: Axes | None = None) -> Figure:
    """Predicted against observed success, in bins of equal size, from `p_correct` and `correct`."""
    require(attempts, ["p_correct", "correct"], "attempts(engine, explain=True)")
    figure, ax = canvas.axes(ax, "Calibration", 5.2, 5.4)
    rows = attempts[["p_correct", "correct"]].dropna().astype(float)
    if "learner" in attempts:
        rows["learner"] = attempts.dropna(subset=["p_correct", "correct"])["learner"].array
    bins = min(CALIBRATION_BINS, len(rows) // FEWEST_ANSWERS)
    if not bins:
        return canvas.nothing(figure, ax, "Too few answers to judge calibration.")
    # Equal predictions share a rank, and so a bin.
    rows["bin"] = (rows["p_correct"].rank(method="min") - 1) * bins // len(rows)
    found, predicted = rates(rows, "bin"), rows.groupby("bin")["p_correct"].mean()
    (ideal,) = ax.plot([0, 1], [0, 1], "--", color=canvas.GREY, linewidth=1)
    ax.vlines(predicted, found["low"], found["high"], color=canvas.BLUE, alpha=0.5)
    (line,) = ax.plot(predicted, found["share"], **next(canvas.line_styles()))
    canvas.share_axis(ax, "Share right")
    ax.set(xlabel="Predicted chance of a right answer", xlim=(0, 1.03))
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    canvas.legend(ax, [(line, f"{count_of(len(rows), 'answer')}, with 95% ranges"), (ideal, "Perfect")])
    return figure


def plot_progress(
    history: pd.DataFrame, skills: Sequence[str] | None = None, *, ax: Axes | None = None
) -> Figure:
    """One learner's estimates by day, with their 80% ranges: for `skills`, or else the most practised."""
    wanted = ["learner", "day", "skill", "name", "p_correct", "p_low", "p_high", "attempts"]
    require(history, wanted, "skill_history()")
    names = history["learner"].unique()
    if len(names) > 1:
        raise InvalidInput(f"This plot is of one learner, and the table has {len(names):,}; select one.")
    figure, ax = canvas.axes(ax, f"Progress of {names[0]}" if len(names) else "Progress")
    if skills is None:
        skills = list(history.groupby("skill")["attempts"].max().nlargest(SKILLS_DRAWN).index)
    entries = []
    for skill, style in zip(_chosen(history, skills), canvas.line_styles(), strict=False):
        rows = history[history["skill"] == skill]
        ax.fill_between(rows["day"], rows["p_low"], rows["p_high"], color=style["color"], alpha=0.1, lw=0)
        entries.append((ax.plot(rows["day"], rows["p_correct"], **style)[0], rows["name"].iloc[-1]))
    if not entries:
        return canvas.nothing(figure, ax, "No answers yet.")
    canvas.share_axis(ax, "Chance of a right answer")
    ax.xaxis.set_major_locator(days := AutoDateLocator(minticks=3))  # type: ignore[no-untyped-call]
    ax.xaxis.set_major_formatter(ConciseDateFormatter(days))  # type: ignore[no-untyped-call]
    canvas.legend(ax, entries)
    return figure


def _by_skill(attempts: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
    """An answer on two skills is a try at each."""
    require(attempts, columns, _ATTEMPTS)
    attempts = attempts[attempts["skill"].notna()]
    rows = attempts[columns].assign(
        skill=attempts["skill"].astype("str").str.split(JOINER),
        correct=attempts["correct"].astype(float),
    )
    rows["at"] = pd.to_datetime(attempts["at"], utc=True).array
    return rows.sort_values("at", kind="stable").explode("skill", ignore_index=True)


def _chosen(rows: pd.DataFrame, skills: Sequence[str] | None) -> list[str]:
    present = rows["skill"].value_counts().index
    if skills is None:
        return list(present[:SKILLS_DRAWN])
    chosen = [skills] if isinstance(skills, str) else list(skills)
    for skill in chosen:
        if skill not in present:
            raise UnknownSkill(f"The table has no rows for the skill {quoted(skill)}.")
    return chosen


def _draw_rates(ax: Axes, rows: pd.DataFrame, by: str, skills: list[str]) -> bool:
    """Whether there was anything to draw."""
    overall = rates(rows, by).query(f"count >= {FEWEST_ANSWERS}")
    if overall.empty:
        return False
    ax.fill_between(overall.index, overall["low"], overall["high"], color="black", alpha=0.1, lw=0)
    bold: dict[str, Any] = {"color": "black", "linewidth": 2.5, "marker": ".", "markersize": 9, "zorder": 3}
    groups = [(rows, "All skills, with the 95% range", bold)]
    for skill, style in zip(skills, canvas.line_styles(), strict=False):
        groups.append((rows[rows["skill"] == skill], skill, {"linewidth": 1.2, **style}))
    entries, modelled = [], "predicted" in rows
    for own, name, style in groups:
        found = rates(own, by).query(f"count >= {FEWEST_ANSWERS}")
        if found.empty:
            continue
        # Beside the model's line, a second one through the data would make a tangle.
        entries.append((ax.plot(found["share"], linestyle="" if modelled else "-", **style)[0], name))
        if modelled:
            predicted = own.groupby(by)["predicted"].mean()[found.index]
            ax.plot(predicted, "--", color=style["color"], linewidth=style["linewidth"])
    if modelled:
        entries.append((Line2D([], [], linestyle="--", color=canvas.GREY), "What the model predicted"))
    canvas.share_axis(ax, "Share right")
    canvas.legend(ax, entries)
    return True
