"""The columns of a spreadsheet of questions, under the headings that teachers and quiz tools give them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from difflib import get_close_matches
from string import ascii_lowercase

from learnloop.formats.question_banks.answer_keys import Choices, Reading
from learnloop.formats.tables.cells import Entries
from learnloop.formats.tables.table import Header, Row, column_key

LIST = r"\n|\||;"

_KEY_AS_LABEL = "(?:correct|right|answer)(?:option|choice|answer)?(?:number|no|index|letter)|correctoption"
# Each may be followed by a number or a letter: "Hint 2", "Choice B".
_HEADINGS = {
    "question": "question|questiontext|prompt",
    "answer": "answer|answertext|correctanswers?|rightanswer|correct|correctchoice"
    f"|key|answerkey|{_KEY_AS_LABEL}",
    "skill": "skill|skillname",
    "skills": "skills|skillnames",
    "requires": "requires|prerequisites?|needs",
    "grade": "grade|gradelevel",
    "topic": "topic|unit",
    "standards": "standards?",
    "lesson": "lesson",
    "id": "id|itemid|questionid",
    "marking": "marking",
    "difficulty": "difficulty",
    "image": "image|imageurl|imagefile",
    "image_description": "imagedescription|imagealt|alt|alttext",
    "accept": "accept|accepted|alsoaccept|acceptedanswers?|otheranswers?",
    "choices": "choices?|options?|",
    "distractor": "distractors?",
    "wrong": "wrong|wronganswers?|incorrect|incorrectanswers?",
    "misconception": "misconception|mistake",
    "remedy": "remedy|feedback",
    "hints": "hints?",
    "steps": "steps?|solution|explanation",
}
_PATTERNS = {field: re.compile(rf"(?:{names})(\d{{0,2}}|[a-h])") for field, names in _HEADINGS.items()}
FIELDS = tuple(_HEADINGS)
# These stand in for a question and an answer only where there are none.
_CARD_SIDES = {
    **dict.fromkeys(("front", "term", "word", "side1"), "question"),
    **dict.fromkeys(("back", "definition", "meaning", "translation", "side2"), "answer"),
}
_LIKE_HEADINGS = ("question", "answer", "q", "problem", "task", "response", "reply", "result", *_CARD_SIDES)
# The templates of Kahoot and Blooket put advice in their headings, and always name a choice by its number.
_ADVICE = re.compile(r"(?:\s[-–]\s|\(|\n).*", re.DOTALL)
_ADVISES_NUMBERS = re.compile(r"choose at least one|answer #", re.IGNORECASE)


def _field(heading: str) -> tuple[str, str]:
    """The field that a heading stands for, and its number or letter. Empty for an unknown heading."""
    if "#" in _ADVICE.sub("", heading) and not any(map(str.isdigit, heading)):
        return "", ""
    for key in (column_key(heading), column_key(_ADVICE.sub("", heading))):
        for field, pattern in _PATTERNS.items():
            if key and not key.isdigit() and (found := pattern.fullmatch(key)):
                return "choices" if field == "answer" and found[1] else field, found[1]
    return "", ""


def _fields(header: Header) -> list[tuple[str, str]]:
    fields = [_field(name) for name in header.names]
    for at, key in enumerate(header.keys):
        if (side := _CARD_SIDES.get(key)) and all(field != side for field, _ in fields):
            fields[at] = side, ""
    return fields


def is_faulty_header(cells: list[str]) -> bool:
    """It has one of the two headings, and a try at the other. "key" beside "llave" is a flashcard."""
    others = [cell for cell in cells if len(cell) < 2 or _field(cell)[0] not in ("question", "answer")]
    if len(others) == len(cells):
        return False
    return len(cells) > 2 or all(
        _field(cell)[0] or get_close_matches(cell.casefold()[:20], _LIKE_HEADINGS, cutoff=0.8)
        for cell in others
    )


def is_question_header(header: Header) -> bool:
    return {"question", "answer"} <= {field for field, _ in _fields(header)}


class Columns:
    """Where each field is. A field may have several columns, each with its own tag.

    A `.csv` or `.xlsx` file has one question a row. `Curriculum.from_rows` takes the same columns. Separate
    the entries of a list with `|` or a line break. Outside hints and steps, `;` works too. A row that repeats
    a question and its answer is asked once. `check` warns of that, and of a column that it does not use.

    - `question`, `answer`: required. Or `front` and `back`, or `term` and `definition`.
    - `skill`: a blank cell means the skill above. Without this column, the topic, the sheet or the file is
      the skill.
    - `skills`: a list, for a question that takes several. The row's details are those of the first.
    - `grade`: 1 if none is given. It can be `K`, `2nd` or an English school year, so `Year 3` is grade 2. A
      skill that spans grades takes the lowest. With no `skill` column, each grade is a skill.
    - `topic`, `requires`, `standards`, `lesson`: details of the skill, on any one of its rows.
    - `choices`, or `A`, `B`, `C`..., or `option 1`, `option 2`...: all the choices, in the order to show
      them.
    - `distractor 1`, `distractor 2`...: wrong choices, which are shuffled with the answer. `wrong` columns
      mean this too, in a sheet with no `misconception` column.
    - `wrong`, `misconception`, `remedy`: a wrong answer, the mistake behind it, and what to tell the child.
      Number the columns for more than one. `misconception B` goes with choice `B`.
    - `hint`, `step`: hints, gentlest first, and the worked solution. Number the columns for more than one.
    - `difficulty`: a number from -3 to 3, or `easy`, `medium` and `hard`. A column with larger numbers, such
      as 1 to 5, is spread from easy to hard.
    - `image`, `alt`: a file in the sheet's folder, or else an address, and its description.
    - `accept`, `id`, `marking`: as in TOML.
    """

    def __init__(self, header: Header) -> None:
        self.header = header
        self._positions: dict[str, dict[str, int]] = defaultdict(dict)
        self.unknown: list[str] = []
        self.labels: Reading | None = None
        """How the headings of the choices' columns label them."""
        for at, (field, tag) in enumerate(_fields(header)):
            if field:
                found = self._positions[field]
                # Repeats are numbered, so the second "wrong" goes with the second "misconception".
                found[str(len(found) + 1) if not tag or tag in found else tag] = at
            elif header.keys[at]:
                self.unknown.append(header.names[at])
            if field == "choices" and tag and "answertext" not in header.keys:
                self.labels = Choices.by_letter if tag.isalpha() else Choices.by_number

    @property
    def key_is_a_label(self) -> bool:
        """Whether the answer's heading says that it holds a choice's number or letter."""
        heading = self.headings("answer")[0]
        is_number = re.fullmatch(_KEY_AS_LABEL, column_key(heading)) or _ADVISES_NUMBERS.search(heading)
        return bool(is_number)

    @property
    def names_skills(self) -> bool:
        return self.has("skill") or self.has("skills")

    @property
    def are_cards(self) -> bool:
        return column_key(self.headings("answer")[0]) in _CARD_SIDES

    def has(self, field: str) -> bool:
        return bool(self._positions[field])

    def headings(self, field: str) -> list[str]:
        return [self.header.names[at] for at in self._positions[field].values()]

    def cells(self, row: Row) -> Iterator[str]:
        """Those that are read."""
        return (row.cells[at] for positions in self._positions.values() for at in positions.values())

    def tagged(self, row: Row, field: str) -> dict[str, str]:
        return {tag: _as_typed(row, at) for tag, at in self._positions[field].items() if row.cells[at]}

    def one(self, row: Row, field: str) -> str:
        return str(next(iter(self.tagged(row, field).values()), ""))

    def many(self, row: Row, field: str, separators: str = r"\n|\|") -> list[str]:
        """The entries of a list: one to a column, or all in one cell."""
        cells = list(self.tagged(row, field).values())
        if len(self._positions[field]) > 1:
            return [str(cell) for cell in cells]
        return [entry for cell in cells for entry in entries_in(cell, separators)]

    def skills(self, row: Row) -> list[str]:
        """A name may hold a semicolon, so one `skill` cell is split only at the `~~` that logs use."""
        cells = [(cell, "~~") for cell in self.tagged(row, "skill").values()]
        cells += [(cell, rf"~~|{LIST}") for cell in self.tagged(row, "skills").values()]
        return [name for cell, separators in cells for name in entries_in(cell, separators)]

    def choices(self, row: Row) -> Choices:
        if len(self._positions["choices"]) > 1:
            tagged = self.tagged(row, "choices").items()
            return Choices(dict(sorted((_place(tag), str(text)) for tag, text in tagged)))
        listed = self.many(row, "choices", LIST)
        return Choices(dict(enumerate(entries_in(listed[0], ", ") if len(listed) == 1 else listed, 1)))


def _place(tag: str) -> int:
    return int(tag) if tag.isdigit() else ascii_lowercase.index(tag) + 1


def entries_in(cell: str, separators: str) -> list[str]:
    entries = cell.entries if isinstance(cell, Entries) else re.split(separators, cell)
    return [entry.strip() for entry in entries if entry.strip()]


def _as_typed(row: Row, at: int) -> str:
    """A workbook may show a typed 3:05 as the time 3:05:00."""
    time = re.fullmatch(r"(\d\d?)(:\d\d):00", row.cells[at]) if row.header.sheet else None
    return f"{int(time[1])}{time[2]}" if time else row.cells[at]
