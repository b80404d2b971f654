"""The headings under which people and programs write each thing that a row can tell.

Headings may be in any order, case and spacing. `--map FIELD=HEADING` names a column, and `--map FIELD=`
ignores one. `date` is another name for the field `at`.

Any other column is kept with the answer, and changes no belief. Kept columns come last in DataFrames and
exports. In a DataFrame, one that holds only numbers is numeric, and one with the name of a column of ours has
`extra_` in front. `--map extra=` keeps none, for a file with details about children that you do not want
stored. A column headed `grade` is the school grade only if it gives each learner a single one, from K to 12.
"""

import re
from collections.abc import Mapping

from learnloop.errors import InvalidInput
from learnloop.formats.logs.records import TimeUnit
from learnloop.formats.tables.table import Header, column_key
from learnloop.text import listed, quoted

FIRST_NAMES = "first name, given name, forename"
_IDS = "learner id, student id, pupil id, user id, anon student id"
# Likeliest first.
HEADINGS = {
    "learner": f"learner, pupil, student, child, kid, {_IDS}, learner name, student name, pupil name, "
    f"child name, user, username, name, full name, {FIRST_NAMES}, child id, login, email, email address",
    "surname": "surname, last name, family name",
    "learner_id": f"{_IDS}, child id, student number, username, login, email, email address, id number",
    "problem": "problem, question, sum, exercise",
    "answer": "answer",
    "skill": "skill, skills, skill name, skill id, kc, knowledge component",
    "item": "item, item id, problem id, question id, problem name, problem, question",
    "correct": "correct, is correct, right, success, outcome",
    "at": "at, timestamp, date time, date, start time, answered at, created at, when, time stamp",
    "seconds": "seconds, secs, time taken, time s, time sec, time seconds, duration, duration s, "
    "duration sec, duration seconds, ms first response, duration ms, time ms, response time ms",
    "order": "order id, problem log id, log id",
    "assisted": "assisted, helped",
    "split": "split",
}
# Mapping this to nothing keeps no other columns.
EXTRA = "extra"
# Mapping this to a column puts each learner's class after their name, and to nothing ignores classes.
CLASS = "class"

_GIVEN = "given|typed|submitted|written"
_CHILDS_ANSWER = re.compile(
    rf"(?:(?:child|student|pupil|learner|kid|user)s?|their|his|her|my|actual|{_GIVEN})(?:answer|response)"
    rf"|(?:answer|response)(?:{_GIVEN})"
)
_NAMED_CHILDS_ANSWER = re.compile(r"(?!teacher|tutor|parent|book)\w+['’]s (?:answer|response)", re.IGNORECASE)
_BARE_ANSWER = re.compile(rf"answer|response|reply|wrote|said|{_GIVEN}")
_LIKE_AN_ANSWER = re.compile(r".*(?:answer|response|key|solution)\d*")
_UNITS: dict[TimeUnit, str] = {
    "ms": "ms|millis(?:econds)?",
    "seconds": "s|secs?|seconds",
    "minutes": "mins?|minutes",
}


def checked_map(columns: Mapping[str, str]) -> dict[str, str]:
    """The user's names for columns, by field."""
    fields = {column_key(field): field for field in (*HEADINGS, EXTRA, CLASS)} | {
        "date": "at",
        "pupil": "learner",
    }
    checked = {}
    for given, heading in columns.items():
        field = fields.get(column_key(str(given)))
        if field is None:
            raise InvalidInput(f"Cannot map {quoted(given)}; the fields are {listed([*HEADINGS, CLASS])}.")
        if field == EXTRA and heading:
            raise InvalidInput("Every other column is kept already; map extra to nothing to keep none.")
        checked[field] = str(heading or "")
    return checked


def likeliest_answers(header: Header) -> list[int]:
    """The columns with the best claim to be what the child wrote. Beside those, 'answer' is the key."""
    childs = [
        at
        for at, key in enumerate(header.keys)
        if _CHILDS_ANSWER.fullmatch(key) or _NAMED_CHILDS_ANSWER.fullmatch(header.names[at])
    ]
    return childs or [at for at, key in enumerate(header.keys) if _BARE_ANSWER.fullmatch(key)]


def is_like_an_answer(key: str) -> bool:
    """Whether a column could be a second answer, or the key."""
    return bool(_LIKE_AN_ANSWER.fullmatch(key) or _BARE_ANSWER.fullmatch(key))


def unit_in(heading: str) -> TimeUnit | None:
    """The unit of time that a heading names."""
    for unit, words in _UNITS.items():
        if re.search(rf"(?<![a-z'’])(?:{words})(?![a-z])", heading, re.IGNORECASE):
            return unit
    return None
