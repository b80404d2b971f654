"""A learner's answers as a table for a spreadsheet, in which users' text stays text.

`.csv` and `.xlsx` hold the answers that count, one a row, and then any kept columns. In a CSV file, text that
a spreadsheet would run as a formula has `'` in front. A spreadsheet may still show `1/2` as a date; `.xlsx`
marks every such cell as text. The column `own mark` holds an app's marks, if it gave any.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import tzinfo
from typing import Any

from learnloop.errors import FileError
from learnloop.formats.tables.cells import guarded
from learnloop.formats.tables.table import column_key
from learnloop.formats.tables.workbook import MAX_SHEET_ROWS
from learnloop.log.events import Attempt, Observation
from learnloop.log.names import Identity, is_own_id

# The first five are those of a parent's sheet.
HEADINGS = "learner problem answer date seconds correct skill item assisted curriculum source id"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

Cells = list[str | float]


def rows(learner: Identity, answers: Sequence[Attempt | Observation], where: tzinfo) -> Iterator[Cells]:
    """The headings, then a row for each answer. Columns that came with an import come last."""
    own_id = [learner.id] if learner.id and is_own_id(learner.id) else []
    extra = [
        name for name in {name: None for event in answers for name in event.extra or ()} if name != "problem"
    ]
    taken = {*HEADINGS.split(), "learnerid", "ownmark"}
    marked = any(isinstance(event, Attempt) and event.credit is not None for event in answers)
    renamed = [f"extra_{name}" if column_key(name) in taken else name for name in extra]
    yield [*HEADINGS.split(), *["learner id"] * len(own_id), *["own mark"] * marked, *renamed]
    for event in answers:
        date, cells = event.at.astimezone(where).isoformat(" "), event.extra or {}
        if isinstance(event, Attempt):
            problem, skill = event.problem, event.skill
        else:
            problem, skill, date = (
                cells.get("problem", ""),
                "~~".join(event.skills),
                date if event.timed else "",
            )
        work: Cells = [problem, event.answer or "", date, "" if event.seconds is None else event.seconds]
        marks: Cells = [int(event.correct), skill, event.item or "", int(event.assisted)]
        origin = [event.curriculum, event.source, event.id, *own_id]
        credit = event.credit if isinstance(event, Attempt) else None
        own_mark: Cells = ["" if credit is None else credit] * marked
        yield [learner.name, *work, *marks, *origin, *own_mark, *(cells.get(name, "") for name in extra)]


def csv_lines(table: Iterable[Cells]) -> Iterator[str]:
    line = io.StringIO()
    writer = csv.writer(line)
    for row in table:
        writer.writerow(guarded(cell) if isinstance(cell, str) else cell for cell in row)
        yield line.getvalue()
        line.seek(0)
        line.truncate()


def write_workbook(table: Iterable[Cells], out: Any) -> None:
    """Text cells are marked as text, so that neither =2+2 is run nor 1/2 becomes a date."""
    import xlsxwriter  # type: ignore[import-untyped]

    # Made in memory, so that a full disk can fail only the last line, and no scratch file holds the answers.
    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed, {"in_memory": True}) as book:
        sheet, as_text = book.add_worksheet("Answers"), book.add_format({"num_format": "@"})
        sheet.freeze_panes(1, 0)
        for number, row in enumerate(table):
            if number == MAX_SHEET_ROWS:
                raise FileError(f"A workbook holds at most {MAX_SHEET_ROWS:,} rows; export to .csv instead.")
            for column, value in enumerate(row):
                if not isinstance(value, str):
                    sheet.write_number(number, column, value)
                elif value:
                    text = _NOT_IN_XML.sub(lambda found: ascii(found[0])[1:-1], value)
                    sheet.write_string(number, column, text, as_text)
    out.write(packed.getvalue())
