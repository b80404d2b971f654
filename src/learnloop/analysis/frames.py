"""Logs and states as tidy DataFrames. Each function takes an `Engine`, a `Learner` or a list of them.

The `learner` column holds the name, with the id in brackets where learners share a name.
"""

from collections.abc import Iterator
from dataclasses import fields
from datetime import datetime
from typing import Any

import pandas as pd

from learnloop.analysis import columns
from learnloop.curriculum.course import NO_SKILL
from learnloop.engine.core import Engine
from learnloop.engine.learner import Learner
from learnloop.engine.reports import queries
from learnloop.engine.reports.lesson_outcomes import lesson_rows
from learnloop.errors import InvalidInput
from learnloop.state.values import MisconceptionState, SkillState
from learnloop.text import quoted

Row = dict[str, Any]
Whose = Engine | Learner | list[Learner]


def attempts(engine: Whose, *, explain: bool = False) -> pd.DataFrame:
    """One row for each answer or observed result that counts, in order for each learner. Skips are left out.

    It can go straight to `fit`. `explain` replays the log to add `p_correct`, as predicted just before each
    answer, and the `kind` and likeliest `cause` of each, as they were diagnosed then. The other columns of
    imported files come last.

    `cause` is a misconception's id, or `slip`. `grade` is the learner's.
    """
    rows = (
        {"learner": name, **row, "skill": None if row["skill"] == NO_SKILL else row["skill"]}
        for name, learner in named_learners(engine)
        for row in queries.answer_rows(learner, explain=explain)
    )
    return columns.frame(columns.EXPLAINED_ATTEMPTS if explain else columns.ATTEMPTS, rows)


def skills(engine: Whose, *, at: datetime | None = None, tried: bool = False) -> pd.DataFrame:
    """One row for each learner and skill, as `Learner.state` has it. Easier skills first.

    With `tried`, only the skills that the learner has answered or skipped, so that an imported log has its
    own skills and none of the curriculum's.

    `p_low` and `p_high` are an 80% range for `p_correct`. The `basis` is `demonstrated` by the learner's
    answers, `inferred` from other work, `told` by a parent, or `none`.
    """

    def rows() -> Iterator[Row]:
        for name, learner in named_learners(engine):
            for id, state in learner.state(at=at).skills.items():
                if tried and not (state.attempts or state.skips):
                    continue
                skill = learner.curriculum.skills.get(id)
                place = {"topic": skill and skill.topic, "grade": skill and skill.grade}
                yield {"learner": name, "skill": id, **place, **_row(state)}

    return columns.frame(columns.SKILLS, rows())


def misconceptions(engine: Whose, *, at: datetime | None = None) -> pd.DataFrame:
    """One row for each learner and misconception in their state, with the latest answer that showed it.

    `uses` counts the answers that followed it, and `chances` the problems on which it would have shown.
    """

    def rows() -> Iterator[Row]:
        for name, learner in named_learners(engine):
            for id, state in learner.state(at=at).misconceptions.items():
                last, concept = state.examples[-1], learner.curriculum.misconceptions[id].concept
                seen = {"problem": last.problem, "answer": last.answer, "last_seen": last.at}
                yield {
                    "learner": name,
                    "misconception": id,
                    "concept": concept,
                    **seen,
                    **_row(state),
                }

    return columns.frame(columns.MISCONCEPTIONS, rows())


def skill_history(engine: Whose) -> pd.DataFrame:
    """State over time: each skill met so far, just after the last answer of each of a learner's days."""
    rows = (
        {"learner": name, "day": day, "skill": id, **_row(state)}
        for name, learner in named_learners(engine)
        for day, id, state in queries.skills_by_day(learner)
    )
    return columns.frame(columns.SKILL_HISTORY, rows)


def misconception_history(engine: Whose) -> pd.DataFrame:
    """One row for each change in the status of a misconception: the latest 20 for each."""
    rows = (
        {
            "learner": name,
            "misconception": id,
            "name": state.name,
            "at": each.at,
            "status": each.status,
        }
        for name, learner in named_learners(engine)
        for id, state in learner.state().misconceptions.items()
        for each in state.changes
    )
    return columns.frame(columns.MISCONCEPTION_HISTORY, rows)


def lessons(engine: Whose) -> pd.DataFrame:
    """One row for each lesson, with the `probability` with which its `kind` was drawn, and what came of it.

    `outcome` is the share right of the first three questions on the matter, up to the next lesson on it.
    `later` is the result of the first such question on a later day, and `before` is the share right of the
    last three before the lesson. A skip, or an answer given with help, counts as not right.

    For a misconception, only problems on which it could show count. `id` and `at` are those of the answer or
    skip that came straight after the lesson.
    """
    rows = (
        {"learner": name, **row} for name, learner in named_learners(engine) for row in lesson_rows(learner)
    )
    return columns.frame(columns.LESSONS, rows)


def named_learners(engine: Whose) -> list[tuple[str, Learner]]:
    learners = (
        engine.learners() if isinstance(engine, Engine) else engine if isinstance(engine, list) else [engine]
    )
    if not all(isinstance(each, Learner) for each in learners):
        raise InvalidInput(f"Give an Engine or a Learner, or a list of learners, not {quoted(engine)}.")
    return list(zip(queries.distinct_names(learners), learners, strict=True))


def _row(state: SkillState | MisconceptionState) -> Row:
    return {field.name: getattr(state, field.name) for field in fields(state)}
