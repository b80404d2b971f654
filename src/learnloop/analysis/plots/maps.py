"""Plots of where things stand: one child's skills, a class's skills, and who shares a misconception."""

from datetime import datetime
from textwrap import wrap
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from learnloop.analysis.columns import require
from learnloop.analysis.plots import canvas
from learnloop.analysis.plots.canvas import ROW_INCHES
from learnloop.diagnosis.mistakes import MisconceptionStatus
from learnloop.engine.learner import Learner
from learnloop.errors import InvalidInput
from learnloop.reports.charts import standing
from learnloop.state.values import SkillState
from learnloop.text import quoted

# What stays readable on one page. The title says when there are more.
MOST_PUPILS, MOST_SKILLS, MOST_MISCONCEPTIONS = 40, 25, 12
COLUMN_INCHES = 0.34
NAME_CHARS = 20
MARKS_ACROSS_A_GRADE = 8

_STANDINGS: dict[str, dict[str, Any]] = {
    "mastered": {"marker": "o", "color": canvas.GREEN, "markersize": 9},
    "learning": {"marker": "o", "color": canvas.BLUE, "markersize": 9, "fillstyle": "left"},
    "stuck": {"marker": "^", "color": canvas.RED, "markersize": 10},
    "assumed": {"marker": "D", "color": canvas.GREEN, "markersize": 6, "markerfacecolor": "white"},
    "new": {"marker": ".", "color": canvas.GREY, "markersize": 7},
}
_STATUSES: dict[str, dict[str, Any]] = {
    MisconceptionStatus.CONFIRMED: {"marker": "o", "color": canvas.RED},
    MisconceptionStatus.RELAPSED: {"marker": "X", "color": canvas.RED},
    MisconceptionStatus.SUSPECTED: {"marker": "o", "color": canvas.ORANGE, "markerfacecolor": "white"},
    MisconceptionStatus.RESOLVING: {"marker": "^", "color": canvas.BLUE},
    MisconceptionStatus.RESOLVED: {"marker": "s", "color": canvas.GREEN, "markerfacecolor": "white"},
}


def plot_skill_map(
    learner: Learner, topic: str | None = None, *, at: datetime | None = None, ax: Axes | None = None
) -> Figure:
    """A child's skills by grade, joined to their prerequisites: a row a topic, or one topic in full.

    A learner who has tried only an imported log's skills gets those instead, each with its estimate.
    """
    if not isinstance(learner, Learner):
        raise InvalidInput(f"This plot takes a Learner, not {quoted(learner)}.")
    curriculum, states = learner.curriculum, learner.state(at=at).skills
    tried = {id: state for id, state in states.items() if state.attempts or state.skips}
    if topic is None and tried and tried.keys().isdisjoint(curriculum.skills):
        return _plot_own_skills(learner.name, list(tried.values()), ax)
    wanted = set(curriculum.skills if topic is None else curriculum.find(topic))
    skills = [curriculum.skills[id] for id in curriculum.graph.order if id in wanted]
    rows: dict[str, list[str]] = {}
    for skill in skills:
        rows.setdefault(skill.id if topic else skill.topic or curriculum.title, []).append(skill.id)
    places = {}
    for row, ids in enumerate(rows.values()):
        for id in ids:
            # Skills of one grade share its width, so that none hides another.
            grade = curriculum.skills[id].grade
            peers = [other for other in ids if curriculum.skills[other].grade == grade]
            place, crowded = peers.index(id), len(peers) > MARKS_ACROSS_A_GRADE
            across = curriculum.graph.level[id] if topic else grade + (place + 0.5) / len(peers)
            places[id] = (across, row + crowded * (0.2 if place % 2 else -0.2))
    height = 1.8 + ROW_INCHES * min(len(rows), 4 * MOST_SKILLS) * (1 if topic else 1.4)
    figure, ax = canvas.axes(ax, f"Skills of {learner.name}", 10, height)
    links = [
        (places[need], places[skill.id]) for skill in skills for need in skill.requires if need in places
    ]
    ax.add_collection(LineCollection(links, colors=canvas.GREY, linewidths=0.6, alpha=0.6 if topic else 0.22))
    marks = [(*place, standing(states[id])) for id, place in places.items()]
    _draw_marks(ax, marks, _STANDINGS)
    names = [curriculum.skills[row].name if topic else row for row in rows]
    ax.set_yticks(range(len(rows)), map(canvas.label, names))
    grades = range(min(skill.grade for skill in skills), max(skill.grade for skill in skills) + 1)
    ax.set_xticks([grade + 0.5 for grade in grades], [str(grade or "K") for grade in grades])
    for grade in grades[1::2]:
        ax.axvspan(grade, grade + 1, color="black", alpha=0.04, lw=0)
    ax.set(xlabel="Grade", xlim=(grades.start, grades.stop), ylim=(len(rows) - 0.5, -0.5))
    ax.tick_params(length=0)
    return figure


def plot_class_heatmap(skills: pd.DataFrame, *, ax: Axes | None = None) -> Figure:
    """The chance of a right answer for each pupil on each skill they have tried, lowest pupils first.

    It shows at most the 40 lowest pupils and the 25 most tried skills.
    """
    require(skills, ["learner", "skill", "name", "p_correct", "attempts"], "skills()")
    tried = skills[skills["attempts"] > 0]
    if tried.empty:
        return canvas.nothing(*canvas.axes(ax, "The class"), "No answers yet.")
    common = set(tried["skill"].value_counts().index[:MOST_SKILLS])
    names = skills[skills["skill"].isin(common)].drop_duplicates("skill").set_index("skill")["name"]
    grid = tried[tried["skill"].isin(common)].pivot_table("p_correct", "skill", "learner").loc[names.index]
    grid = grid[grid.mean().nsmallest(MOST_PUPILS).index]
    parts = [
        _part(grid.shape[1], tried["learner"].nunique(), "lowest", "pupils"),
        _part(len(grid), tried["skill"].nunique(), "most tried", "skills"),
    ]
    size = (6.2 + COLUMN_INCHES * grid.shape[1], 2 + ROW_INCHES * max(len(grid), 5))
    figure, ax = canvas.axes(ax, ", ".join(["The class", *filter(None, parts)]), *size)
    chances = grid.to_numpy()
    image = ax.imshow(chances, cmap="cividis", vmin=0, vmax=1, aspect="auto")
    for (row, column), chance in np.ndenumerate(chances):
        if not np.isnan(chance):
            ink = "black" if chance > 0.5 else "white"
            ax.text(column, row, f"{100 * chance:.0f}", ha="center", va="center", color=ink, size="x-small")
    _name_rows_and_pupils(ax, [canvas.label(name) for name in names], list(grid.columns))
    figure.colorbar(image, ax=ax, format=PercentFormatter(1), label="Chance of a right answer", pad=0.02)
    return figure


def plot_misconception_groups(misconceptions: pd.DataFrame, *, ax: Axes | None = None) -> Figure:
    """Who shares which misconception. Pupils who need the same lesson stand together, most first.

    It shows at most 40 pupils and 12 misconceptions.
    """
    require(misconceptions, ["learner", "misconception", "name", "status"], "misconceptions()")
    if misconceptions.empty:
        return canvas.nothing(*canvas.axes(ax, "Shared misconceptions"), "No misconception has been seen.")
    status = misconceptions["status"].astype("str")
    # One pupil with a habit outweighs any number of suspicions.
    live = status.isin([MisconceptionStatus.CONFIRMED, MisconceptionStatus.RELAPSED])
    table = misconceptions.assign(status=status, weight=1 + live * len(misconceptions))
    rules = table.groupby("misconception")["weight"].sum().nlargest(MOST_MISCONCEPTIONS).index
    table = table[table["misconception"].isin(rules)]
    weights = table.pivot_table("weight", "learner", "misconception", fill_value=0)[rules]
    keys = pd.concat([weights > 1, weights > 0], axis=1, ignore_index=True)
    pupils = keys.sort_values(list(keys.columns), ascending=False, kind="stable").index[:MOST_PUPILS]
    parts = [
        _part(len(rules), misconceptions["misconception"].nunique(), "commonest", "misconceptions"),
        _part(len(pupils), misconceptions["learner"].nunique(), "first", "pupils"),
    ]
    size = (5 + COLUMN_INCHES * max(len(pupils), 14), 2.2 + 1.5 * ROW_INCHES * len(rules))
    figure, ax = canvas.axes(ax, ", ".join(["Shared misconceptions", *filter(None, parts)]), *size)
    table = table[table["learner"].isin(pupils)]
    places = (
        pupils.get_indexer(pd.Index(table["learner"])),
        rules.get_indexer(pd.Index(table["misconception"])),
    )
    styles = {status: {**style, "markersize": 10} for status, style in _STATUSES.items()}
    _draw_marks(ax, list(zip(*places, table["status"], strict=True)), styles)
    names = misconceptions.drop_duplicates("misconception").set_index("misconception")["name"][rules]
    labels = ["\n".join(map(canvas.label, wrap(name, 42, max_lines=2, placeholder="..."))) for name in names]
    _name_rows_and_pupils(ax, labels, list(pupils))
    ax.grid(alpha=0.25)
    return figure


def _plot_own_skills(name: str, states: list[SkillState], ax: Axes | None) -> Figure:
    """They have no grades or prerequisites to be placed by."""
    shown = sorted(states, key=lambda state: -state.attempts)[:MOST_SKILLS]
    shown.sort(key=lambda state: state.p_correct)
    title = ", ".join(
        filter(None, [f"Skills of {name}", _part(len(shown), len(states), "most tried", "skills")])
    )
    figure, ax = canvas.rows(ax, title, [state.name for state in shown])
    lows, highs = [state.p_low for state in shown], [state.p_high for state in shown]
    ax.hlines(range(len(shown)), lows, highs, color=canvas.GREY, linewidth=1)
    marks = [(state.p_correct, float(row), standing(state)) for row, state in enumerate(shown)]
    _draw_marks(ax, marks, {kind: _STANDINGS[kind] for _, _, kind in marks})
    ax.set(xlabel="Chance of a right answer, with its 80% range", xlim=(0, 1))
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    return figure


def _draw_marks(ax: Axes, marks: list[tuple[float, float, str]], styles: dict[str, dict[str, Any]]) -> None:
    entries = []
    for kind, style in styles.items():
        across, down = ([mark[axis] for mark in marks if mark[2] == kind] for axis in (0, 1))
        entries.append((ax.plot(across, down, linestyle="", markerfacecoloralt="white", **style)[0], kind))
    canvas.legend(ax, entries, len(entries))


def _name_rows_and_pupils(ax: Axes, rows: list[str], pupils: list[str]) -> None:
    ax.set_yticks(range(len(rows)), rows, size="small")
    ax.set_xticks(range(len(pupils)), [canvas.label(name, NAME_CHARS) for name in pupils], size="small")
    ax.tick_params(length=0)
    ax.tick_params("x", labeltop=True, labelbottom=False, labelrotation=90)
    ax.set(xlim=(-0.5, len(pupils) - 0.5), ylim=(len(rows) - 0.5, -0.5))


def _part(shown: int, of: int, which: str, things: str) -> str:
    return f"the {shown} {which} of {of:,} {things}" if shown < of else ""
