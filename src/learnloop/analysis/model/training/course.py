"""The rows of a log that are a curriculum's own. They are marked and replayed as a `Learner` would do it."""

from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd

from learnloop.analysis.model.training.rows import Flags, Floats, Rows, check_table, coded
from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.values import Mark
from learnloop.engine.intake.recording import EventFactory
from learnloop.engine.reports.predicting import Foreseen, Result, foresee
from learnloop.errors import InvalidInput, UnreadableAnswer, UnreadableProblem
from learnloop.formats.question_banks.opening import open_curriculum
from learnloop.state.proficiency.model import Model
from learnloop.state.proficiency.parameters import JOINER
from learnloop.text import quoted

GivenCurriculum = Curriculum | str | Path | None
# Any moment will do for a learner who has no times, since only gaps count.
UNDATED = datetime(2020, 1, 1, 12, tzinfo=UTC).timestamp()


def opened(curriculum: GivenCurriculum) -> Curriculum:
    return curriculum if isinstance(curriculum, Curriculum) else open_curriculum(curriculum)


def marked(attempts: pd.DataFrame, curriculum: Curriculum) -> pd.DataFrame:
    """The table with the curriculum's skill, item and mark wherever it can read `problem` and `answer`.

    Other rows have no `problem`, and stand on their own skill and mark. Without those, a row whose answer
    is blank or cannot be marked is left out, as `Learner.record` would refuse it.
    """
    check_table(attempts)
    if "problem" not in attempts or "answer" not in attempts:
        return attempts.drop(columns="problem", errors="ignore")
    (problem, problems), (answer, answers) = coded(attempts["problem"]), coded(attempts["answer"])
    pair, pairs = pd.factorize(problem * len(answers) + answer)
    parse = cache(curriculum.parse)
    readings, unreadable = [], {}
    for place, both in enumerate(pairs.tolist()):
        text, given = problems[both // len(answers)], answers[both % len(answers)]
        try:
            read = parse(text)
            readings.append(
                (read.text, read.skill, read.item, int(curriculum.mark(read, given) is Mark.RIGHT))
            )
        except (UnreadableProblem, UnreadableAnswer) as error:
            readings.append((None, None, None, None))  # type: ignore[arg-type]
            if isinstance(error, UnreadableProblem):
                # Only its words, since its traceback would keep the whole table in memory.
                unreadable[place] = str(error)

    names = ["problem", "skill", "item", "correct"]
    ours = np.array(readings, dtype=object)[pair]
    theirs = attempts.reindex(columns=names).assign(problem=None).to_numpy(dtype=object)
    merged = np.where(pd.notna(ours[:, :1]), ours, theirs)
    usable = pd.notna(merged[:, [1, 3]]).all(axis=1)
    for row in np.flatnonzero(~usable & np.isin(pair, list(unreadable)))[:1]:
        raise InvalidInput(
            f"Row {quoted(attempts.index[row])} needs a skill and a result in the columns skill and correct, "
            f"or a problem of the {curriculum.name} curriculum. {unreadable[pair[row]]}"
        )
    return attempts.assign(**dict(zip(names, merged.T, strict=True))).take(np.flatnonzero(usable))


def in_course(rows: Rows, curriculum: Curriculum) -> Flags:
    """The rows that name one of the curriculum's skills."""
    ours = [
        any(curriculum.current_id(skill) in curriculum.skills for skill in names.split(JOINER))
        for names in rows.skills_names
    ]
    return np.array(ours)[rows.skills]


def of_course_learners(rows: Rows, curriculum: Curriculum) -> Flags:
    """Every row of the learners who have any such row."""
    return np.isin(rows.learner, rows.learner[in_course(rows, curriculum)])


def replayed(model: Model, rows: Rows, curriculum: Curriculum) -> Iterator[Foreseen]:
    """What was expected of each row, from that learner's earlier rows."""
    factory = EventFactory(curriculum, "replay")
    for own in by_learner(rows):
        grade = None if np.isnan(own.grade).all() else int(own.grade[0])
        yield from foresee(curriculum, model, grade, _events(factory, own))


def by_learner(rows: Rows) -> Iterator[Rows]:
    starts = np.flatnonzero(np.diff(rows.learner, prepend=-1)).tolist()
    return (rows.only(slice(*span)) for span in pairwise([*starts, len(rows)]))


def replayed_chances(model: Model, rows: Rows, curriculum: GivenCurriculum) -> Floats:
    return np.array([each.p_correct for each in replayed(model, rows, opened(curriculum))])


def _events(factory: EventFactory, rows: Rows) -> Iterator[Result]:
    times = pd.Series(rows.at).ffill().bfill().fillna(UNDATED)
    for row, time in enumerate(times):
        at, assisted = datetime.fromtimestamp(time, UTC), bool(rows.assisted[row])
        seconds = float(rows.seconds[row])
        if problem := rows.problem[row]:
            yield factory.attempt(problem, rows.answer[row], at=at, seconds=seconds, assisted=assisted)
        else:
            yield factory.observation(
                rows.skills_names[rows.skills[row]],
                bool(rows.correct[row]),
                item=rows.item_names[rows.item[row]],
                at=at,
                seconds=seconds,
                assisted=assisted,
                timed=not np.isnan(rows.at[row]),
            )
