"""Questions that a program holds in memory, read as the rows of a spreadsheet would be."""

import warnings
from collections.abc import Iterable, Mapping, Sized
from itertools import islice
from pathlib import Path
from typing import Any

from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.documents import Document
from learnloop.curriculum.faults import ROWS, Fault, FaultyFile, refusal
from learnloop.curriculum.loader import assemble
from learnloop.curriculum.outline import MAX_ID_CHARS
from learnloop.curriculum.tables import MAX_TABLES, suggestion
from learnloop.curriculum.values import BY_APP
from learnloop.errors import CurriculumError, FileError, InvalidInput
from learnloop.formats.question_banks.columns import Columns, is_question_header
from learnloop.formats.question_banks.sheet import NEEDS, read_questions, within_limits
from learnloop.formats.tables.cells import Entries
from learnloop.formats.tables.sources import Frame, cell_of
from learnloop.formats.tables.table import Header, Row, columns_seen
from learnloop.text import quoted

_SINGLE = ("question", "answer", "id", "image", "topic")


def curriculum_of_rows(rows: Any, name: str) -> Curriculum:
    """The work of `Curriculum.from_rows`. Faults count the rows from 1."""
    if not isinstance(name, str) or not name.strip():
        raise InvalidInput(f"A curriculum's name must be some text, not {quoted(name)}.")
    try:
        document, faults = read_rows(rows, name.strip())
    except FaultyFile as error:
        raise refusal([error.fault]) from None
    reading = assemble([document], Path(document.file), faults)
    curriculum = reading.accepted()
    for fault in {fault.cause: fault for fault in reversed(reading.faults)}.values():
        warnings.warn(str(fault), stacklevel=3)
    return curriculum


def read_rows(rows: Any, name: str) -> tuple[Document, list[Fault]]:
    """The curriculum's data, and those faults that only rows can have."""
    if Frame.is_one(rows):
        frame = Frame(rows)
        rows = (dict(zip(frame.header.names, values, strict=True)) for values in frame.values())
    given = list(islice(rows, MAX_TABLES + 1)) if isinstance(rows, Iterable) else [rows]
    if not all(isinstance(row, Mapping) for row in given):
        raise InvalidInput("The rows must be a DataFrame, or dicts such as {'question': ..., 'answer': ...}.")
    keys = list(dict.fromkeys(key for row in given for key in row))
    names = [str(key) for key in keys]
    columns = Columns(Header(names))
    _check_cells(given, columns)
    if columns.has("id") and not columns.has("answer") and not _has_questions(names):
        # The app shows its own questions too, and we know each by its id alone.
        id = keys[names.index(columns.headings("id")[0])]
        given = [{**row, "question": row.get(id)} for row in given]
        keys, names = [*keys, "question"], [*names, "question"]
    if not is_question_header(Header(names)):
        if not is_question_header(Header([*names, "answer"])) or suggestion("answer", names):
            raise CurriculumError(f"The table {columns_seen(names)}; it needs {NEEDS}.")
        # With no answers at all, the app marks every item.
        keys = list(dict.fromkeys([*keys, "answer", "marking"]))
        given = [{**row, "marking": BY_APP} for row in given]
    header = Header([str(key) for key in keys])
    table = (Row(line, [_cell(row.get(key)) for key in keys], header) for line, row in enumerate(given, 1))
    try:
        document, faults = read_questions(within_limits(table, "The table"), ROWS, name)
    except FileError as error:
        raise CurriculumError(str(error)) from None
    # A skill's id is made from its name, and a program will go on calling it by that name.
    for skill in document.data["skill"]:
        if skill["name"] != skill["id"] and len(skill["name"]) <= MAX_ID_CHARS:
            skill["formerly"] = [skill["name"]]
    return document, faults


def _has_questions(names: list[str]) -> bool:
    """Or a misspelt column of them."""
    return is_question_header(Header([*names, "answer"])) or bool(suggestion("question", names))


def _check_cells(rows: list[Mapping[Any, Any]], columns: Columns) -> None:
    """A program can put in a cell what no spreadsheet can, and its text would then be taken as meant."""
    single = {heading: field for field in _SINGLE for heading in columns.headings(field)}
    for line, row in enumerate(rows, 1):
        for key, value in row.items():
            if isinstance(value, str) or not isinstance(value, Iterable) or str(key) in columns.unknown:
                continue
            if isinstance(value, Mapping | bytes):
                cause = f"must be text, a number or a list of them, not {quoted(value)}"
            elif str(key) in single and isinstance(value, Sized) and len(value) > 1:
                advice = "; put other right answers in 'accept'" * (single[str(key)] == "answer")
                cause = f"takes one value, not a list{advice}"
            else:
                continue
            raise FaultyFile(ROWS, line, f"{quoted(key)} {cause}")


def _cell(value: Any) -> str:
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping):
        return Entries.of([cell_of(entry) for entry in value])
    return str(value) if isinstance(value, bool) else cell_of(value)
