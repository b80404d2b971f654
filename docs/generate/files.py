"""The reference for logs, exports, tables and model files, from the code that reads and writes them."""

import dataclasses
import inspect
import json
import re

from learnloop import decoding
from learnloop.analysis import columns
from learnloop.analysis.content import item_quality, learning
from learnloop.analysis.discovery.table import FINDINGS
from learnloop.analysis.model.training import forgetting, informed, norms, outside, rates
from learnloop.curriculum.loader import load_curriculum
from learnloop.engine import adopting
from learnloop.engine.intake import identities, row_ids
from learnloop.engine.intake.recording import EventFactory
from learnloop.formats import exports, files
from learnloop.formats.exports import answers_table, archive, xapi
from learnloop.formats.logs import headings, layouts, quizzes, reading, records, sheets, statements, table_log
from learnloop.formats.tables import dates, delimited, json_values, number_style, table, workbook
from learnloop.log.codec import KINDS, MAX_TEXT_CHARS
from learnloop.log.names import Identity
from learnloop.state.proficiency import parameters
from learnloop.state.proficiency.terms import TERMS

TABLES = {
    "attempts": columns.ATTEMPTS,
    "attempts(explain=True), as well": [n for n in columns.EXPLAINED_ATTEMPTS if n not in columns.ATTEMPTS],
    "skills": columns.SKILLS,
    "skill_history": columns.SKILL_HISTORY,
    "misconceptions": columns.MISCONCEPTIONS,
    "misconception_history": columns.MISCONCEPTION_HISTORY,
    "lessons": columns.LESSONS,
    "hard_skills": learning.HARD_SKILLS,
    "learning_curves": learning.CURVES,
    "items": item_quality.ITEMS,
    "discover": FINDINGS,
}


def details(documented):
    """What a docstring says after its first line, which is for the code's reader."""
    return inspect.getdoc(documented).partition("\n\n")[2]


def code(names):
    return ", ".join(f"`{name}`" for name in names)


def grid(left, right, rows):
    return "\n".join([f"| {left} | {right} |", "|---|---|", *(f"| {a} | {b} |" for a, b in rows.items())])


def megabytes(size):
    return f"{size // files.MEGABYTE:,} MB"


def kinds_of_log():
    # The commonest first, which is not the order in which they are tried.
    first = [sheets.Sheet, layouts.Layout, quizzes.Quiz]
    by_title = {}
    for kind in dict.fromkeys([*first, *table_log.LAYOUTS]):
        if text := details(kind):
            by_title.setdefault(kind.title, []).append(text)
    for title, texts in by_title.items():
        yield from (f"### {title[0].upper()}{title[1:]}", *texts)
    yield from ("### xAPI statements", details(statements))


def limits():
    def beyond(size):
        return f"beyond {megabytes(size)} unpacked, {files.MAX_PACKING_RATIO} times its packed size"

    return {
        "a file, unpacked": f"{megabytes(files.MAX_BYTES)}; {beyond(files.HARMLESS_BYTES)}",
        "a workbook": f"{megabytes(workbook.MAX_WORKBOOK_BYTES)}, {workbook.MAX_SHEET_ROWS:,} rows and "
        f"{workbook.MAX_COLUMNS:,} columns; {beyond(workbook.HARMLESS_XML_BYTES)}",
        "text that the encoding is judged from": f"the first {megabytes(decoding.MAX_DETECTED_BYTES)}",
        "a line of a table": f"{delimited.MAX_LINE_CHARS:,} characters",
        "a JSON object": megabytes(json_values.MAX_OBJECT_CHARS),
        "kept columns": f"{layouts.MAX_KEPT}, each cell cut to {MAX_TEXT_CHARS:,} characters",
        "questions in a quiz": f"{quizzes.MAX_QUESTIONS:,}",
        "adopted misconceptions in a database": adopting.MAX_ADOPTED,
        "a model file": megabytes(parameters.MAX_FILE_BYTES),
    }


def model_file():
    notes = dict(
        re.findall(r'^    (\w+):[^\n]*\n    """(.*?)"""', inspect.getsource(parameters.Parameters), re.M)
    )
    keys = [field.name for field in dataclasses.fields(parameters.Parameters)]
    yield (
        f'A model is JSON with `"kind": "{parameters.KIND}"`, `"format": {parameters.FORMAT}` and the keys '
        f"{code(keys)}."
    )
    yield "\n".join(f"- `{key}`: {notes[key]}" for key in ("timed", "usual"))
    yield from ("### Weights and tables", details(outside))
    yield from (f"The terms are {code(TERMS)}.", f"The tables are {code(parameters.TABLES)}.")
    yield from ("### A curriculum's own skills", details(informed))
    yield from ("### Mistakes, learning and forgetting", *map(details, (norms, rates, forgetting)))


def small_export():
    """With the event cut short, since some of its values change with the curriculum."""
    answer = EventFactory(load_curriculum(), "app").attempt("52 - 38", "26")
    header, event, end = archive.lines(Identity("Sam", "learner-1"), [answer], [])
    whole = json.loads(event)
    shown = json.dumps({key: whole[key] for key in ("kind", "problem", "answer")}, separators=(",", ":"))
    yield f"```text\n{header}{shown[:-1]},...}}\n{end}```"
    yield f"The kinds of event are {code(KINDS)}. An attempt has the keys {code(whole)}."


def page():
    fields = {f"`{field}`": names for field, names in headings.HEADINGS.items()}
    parts = [
        "# Files and tables",
        details(reading),
        *("## Kinds of log", *kinds_of_log()),
        *("## Columns", details(headings), grid("Field", "Headings, the likeliest first", fields)),
        *("## Who is who", details(identities)),
        *("## Dates and numbers", details(dates), details(number_style)),
        *("## Rows that are not read", details(records.Findings)),
        *("## Importing again, and undoing an import", details(row_ids)),
        *("## How a file may be saved", details(table)),
        *("## Exports", details(exports), details(archive), *small_export()),
        *(
            details(answers_table),
            f"Their columns are {code(answers_table.HEADINGS.split())}.",
            details(xapi),
        ),
        *("## Adopted misconceptions", details(adopting)),
        "## The tables of learnloop.analysis",
        details(columns),
        "[The API reference](reference-api.md) says what the columns mean.",
        grid("Function", "Columns", {name: code(names) for name, names in TABLES.items()}),
        *("## Model files", *model_file()),
        *("## Limits", grid("What", "At most", limits())),
    ]
    return "\n\n".join(parts) + "\n"
