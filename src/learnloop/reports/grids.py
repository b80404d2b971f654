"""Taking in the answers to many sheets at once, from a grid with a row for each."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from learnloop.engine.core import Engine
from learnloop.engine.intake.worksheets import MarkedAnswer, SheetRow, as_answer, record_sheets
from learnloop.errors import FileError, UnknownLearner
from learnloop.formats.answer_grid import answers_in, read_grid
from learnloop.formats.files import name_of
from learnloop.formats.roster import likeness
from learnloop.planning.steps import Step
from learnloop.reports.answers import steps_of
from learnloop.reports.marking import NOTHING_NEW
from learnloop.reports.packs import Copy
from learnloop.reports.sheet import Sheet
from learnloop.text import count_of, quoted

# Most answers are right, and a dot is on the number pad. No answer is a dot alone.
RIGHT_MARKS = (".", "✓", "✔")

Marks = list[MarkedAnswer] | None
"""Empty for a sheet that was not handed in, and None for one that has been taken out of the log."""


def label_of(sheet: Sheet) -> str:
    return f"{sheet.learner}, day {sheet.day}" if sheet.day else sheet.learner


def meant(step: Step, typed: str) -> str:
    return step.problem.answer if typed.strip() in RIGHT_MARKS else typed


def record_grid(
    rows: Sequence[tuple[Copy, Sequence[str]]], at: datetime | None, replace: bool
) -> list[Marks]:
    """All or nothing."""
    made = [
        SheetRow(label_of(sheet), learner, sheet.id, steps, list(map(meant, steps, typed)))
        for (learner, sheet, steps), typed in rows
    ]
    return record_sheets(made, at, replace)


def saved(marks: Sequence[Marks]) -> str:
    changed = sum(any(each.new for each in row) for row in marks if row)
    removed, waiting = sum(row is None for row in marks), sum(row == [] for row in marks)
    parts = [f"Saved {count_of(changed, 'sheet')}."] * bool(changed)
    parts += [f"Took out the answers to {count_of(removed, 'sheet')}."] * bool(removed)
    return " ".join((parts or [NOTHING_NEW]) + [f"{waiting} not handed in yet."] * bool(waiting))


def copy_of(engine: Engine, sheet: Sheet) -> Copy:
    learner = engine.learner(id=sheet.learner_id) if sheet.learner_id else engine.learner(sheet.learner)
    return Copy(learner, sheet, steps_of(learner, sheet)[0])


def rows_in(engine: Engine, sheets: Sequence[Sheet], path: Path) -> list[tuple[Copy, list[str]]]:
    """The grid's rows, each with its sheet. They may be in any order, and any may be missing."""
    rows, lines = list[tuple[Copy, list[str]]](), dict[Sheet, int]()
    for row in read_grid(path):
        where, key = f"Line {row.line:,} of {name_of(path)}", likeness(row.name)
        is_blank = not any(map(as_answer, row.answers.values()))
        named = [each for each in sheets if likeness(each.learner) == key]
        found = [each for each in named if row.code in ("", each.code)]
        if is_blank and not named:
            continue
        if len(found) != 1:
            raise FileError(f"{where} {_mismatch(row.name, row.code, named, found)}.")
        if lines.setdefault(sheet := found[0], row.line) != row.line:
            raise FileError(f"{where} is for {quoted(label_of(sheet))}, as line {lines[sheet]:,} is.")
        numbers = range(1, len(sheet.entries) + 1)
        if missing := [number for number in numbers if number not in row.answers]:
            raise FileError(f"{name_of(path)} has no column for question {missing[0]}.")
        if extra := [number for number, text in row.answers.items() if text and number not in numbers]:
            raise FileError(f"{where} answers question {extra[0]}, but the sheet has only {len(numbers)}.")
        try:
            copy = copy_of(engine, sheet)
        except UnknownLearner:
            if is_blank:
                continue
            raise FileError(f"{where} is for {quoted(row.name)}, who is not in this database.") from None
        rows.append((copy, answers_in(path, row, [step.problem.answer for step in copy.steps])))
    return rows


def _mismatch(name: str, code: str, named: list[Sheet], found: list[Sheet]) -> str:
    if not name:
        return "has answers, but no name"
    if not named:
        return f"is for {quoted(name)}, who has no sheet in this file"
    if found:
        return f"needs a column called Sheet, with the code of one of {quoted(name)}'s sheets"
    return f"is for sheet {quoted(code)}, which is in another file"
