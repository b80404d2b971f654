"""Any log that learnloop can import, as a DataFrame of attempts."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from learnloop import clock
from learnloop.analysis.columns import TEXT, ExtraColumns
from learnloop.curriculum.course import NO_SKILL, Curriculum
from learnloop.engine.intake.identities import Identities, labels
from learnloop.engine.intake.recording import EventFactory
from learnloop.engine.intake.rows import Marker, exported_answers, moment
from learnloop.errors import InvalidInput
from learnloop.formats.grades import GRADES, grade_in
from learnloop.formats.logs.reading import LogFile
from learnloop.formats.logs.records import DateOrder, DecimalMark, LeftOut, ReadOptions, Record, TimeUnit
from learnloop.formats.question_banks.opening import open_curriculum
from learnloop.formats.tables.cells import is_missing
from learnloop.state.proficiency.parameters import JOINER

# A piece of this many rows takes some tens of MB.
ROWS_A_PIECE = 50_000
_TYPES = {
    "learner": TEXT,
    "item": TEXT,
    "skill": TEXT,
    "correct": "int64",
    "at": "datetime64[us, UTC]",
    "seconds": "float64",
    "split": TEXT,
    "problem": TEXT,
    "answer": TEXT,
    "file_correct": "Int64",
}


def read_attempts(
    path: str | PathLike[str] | pd.DataFrame,
    *,
    columns: Mapping[str, str] | None = None,
    skip_bad: bool = False,
    date_order: DateOrder | None = None,
    decimal_mark: DecimalMark | None = None,
    time_unit: TimeUnit | None = None,
    skill_model: str | None = None,
    timezone: str | None = None,
    learner: str | None = None,
    encoding: str | None = None,
    curriculum: str | Path | None = None,
) -> pd.DataFrame:
    """Read a log into the columns that `fit` takes, with each learner's rows in order.

    The columns are `learner`, `item`, `skill` (several joined by `~~`), `correct`, `at` (UTC), `seconds`
    and, where the file has them, `split`, `problem`, `answer`, the learner's school `grade` and its other
    columns. Problems and answers are marked by `curriculum`; if it ever disagrees with the file, the file's
    marks are in `file_correct`. Times without a zone are in `timezone`, or else UTC. The other arguments are
    those of `learnloop.import_file`.

    `frame.attrs["notes"]` says in sentences which rows were left out, and why. Answers that were given
    with help are among them.
    """
    options = ReadOptions(
        columns=columns or {},
        skip_bad=skip_bad,
        date_order=date_order,
        decimal_mark=decimal_mark,
        time_unit=time_unit,
        skill_model=skill_model,
        timezone=timezone,
        learner=learner,
        encoding=encoding,
    )
    log = LogFile(path, options)
    frame = frame_of(log, curriculum)
    log.refuse_bad_rows("nothing was read")
    frame.attrs["notes"] = log.findings.sentences()
    return frame


def frame_of(log: LogFile, curriculum: Curriculum | str | Path | None) -> pd.DataFrame:
    """The rows of the log that can be read. The others are in its findings."""
    rows: list[tuple[Any, ...]] = []
    extra = ExtraColumns()
    grades: dict[Hashable, set[str]] = defaultdict(set)
    for row, record in _rows(log, curriculum):
        rows.append(row)
        extra.add(record.extra)
        grades[row[0]].add(record.grade)
    frame = pd.DataFrame(rows, columns=list(_TYPES))
    names = labels(row[0] for row in rows)
    frame["learner"] = [names[row[0]] for row in rows]
    if known := _school_grades(grades):
        frame["grade"] = pd.array([known.get(row[0]) for row in rows], dtype="Int64")
    absent = [name for name in ("split", "problem", "answer") if frame[name].isna().all()]
    frame["skill"] = frame["skill"].mask(frame["skill"] == NO_SKILL)
    frame = frame.astype(_TYPES)
    # An export's marks differ only where a key has since been mended.
    if log.is_archive or not (frame["file_correct"] != frame["correct"]).any():
        absent.append("file_correct")
    return _in_order(extra.after(frame.drop(columns=absent)))


def pieces_of(log: LogFile, curriculum: Curriculum | str | Path | None) -> Iterator[pd.DataFrame]:
    """The same rows for `fit`, some at a time, in the file's order and with a number for each learner."""
    numbers: dict[Hashable, int] = {}
    rows = (
        (numbers.setdefault(learner, len(numbers)), *rest, _grade(record.grade))
        for (learner, *rest), record in _rows(log, curriculum)
    )
    while piece := list(islice(rows, ROWS_A_PIECE)):
        table = pd.DataFrame(piece, columns=[*_TYPES, "grade"]).astype({"at": _TYPES["at"]})
        yield table.drop(columns="problem") if table["problem"].isna().all() else table


def _rows(log: LogFile, curriculum: Curriculum | str | Path | None) -> Iterator[tuple[Any, Record]]:
    """Each row as the cells of `_TYPES`, and as it was read."""
    course = cache(lambda: open_curriculum(curriculum))
    marker = cache(lambda: Marker(EventFactory(course(), "reading")))
    where, now = clock.zone(log.options.timezone), clock.now()
    identities = Identities((), lambda: () if log.is_archive else log.learners(course), log.findings)
    seen = set[int]()
    records = (
        exported_answers(log, course()) if log.is_archive else ((each, True) for each in log.records(course))
    )
    for record, to_mark in records:
        item, skill, correct = record.item, JOINER.join(record.skills), record.correct
        try:
            learner = identities.of(record)
            if record.assisted:
                raise LeftOut("The learner was helped")
            if to_mark and record.problem and (marked := marker().mark(record)):
                item, skill, correct = marked.item, marked.skill, marked.correct
            at = moment(record, where, now)
            if id := record.id or record.key:
                # Only a hash is kept of each id, to save memory.
                if (said := hash((learner, id, record.item))) in seen:
                    raise LeftOut("It repeats an answer that has the same id")
                seen.add(said)
        except (InvalidInput, LeftOut) as problem:
            log.findings.note(problem, record.line, record.sheet)
        else:
            work = (record.problem or None, record.answer or None, record.correct)
            yield (learner, item, skill, correct, at, record.seconds, record.split, *work), record
    identities.remark()


@lru_cache(maxsize=256)
def _grade(text: str) -> int | None:
    """None for an empty cell, and -1 for anything else that is no school grade."""
    if is_missing(text):
        return None
    return -1 if (grade := grade_in(text)) is None else grade


def _school_grades(written: Mapping[Hashable, set[str]]) -> dict[Hashable, int | None]:
    """Other logs have a score under this heading, so it counts only if each learner has one school grade."""
    found = {}
    for learner, texts in written.items():
        grades = set(map(_grade, texts)) - {None}
        if len(grades) > 1 or not grades <= set(GRADES):
            return {}
        if grades:
            found[learner] = grades.pop()
    return found


def _in_order(frame: pd.DataFrame) -> pd.DataFrame:
    """Each learner's rows by time, in the places that they had. An undated row follows the one above."""
    learner = pd.factorize(frame["learner"])[0]
    times = frame["at"].groupby(learner).ffill().groupby(learner).bfill()
    ticks = times.to_numpy("datetime64[us]").view("int64")
    order = np.empty(len(frame), dtype=int)
    order[np.argsort(learner, kind="stable")] = np.lexsort((ticks, learner))
    return frame.take(order).reset_index(drop=True)
