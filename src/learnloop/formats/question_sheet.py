"""From a spreadsheet with one question a row to the data of a curriculum file."""

import re
import unicodedata
from pathlib import Path
from typing import Any

from learnloop.curriculum.documents import MAX_BYTES, Document
from learnloop.curriculum.faults import Fault
from learnloop.curriculum.lines import Keys
from learnloop.curriculum.loader import FORMAT
from learnloop.curriculum.outline import HIGHEST_GRADE, MAX_ID_CHARS
from learnloop.curriculum.tables import MAX_FAULTS, MAX_TABLES, suggestion
from learnloop.errors import FileError
from learnloop.formats.cells import is_missing
from learnloop.formats.dates import looks_like_a_date
from learnloop.formats.files import name_of
from learnloop.formats.question_columns import FIELDS, Columns, is_question_header
from learnloop.formats.table import Row, read_table
from learnloop.text import quoted

# A skill without a grade is taken to be an early one.
GRADE_IF_NONE = 1

_LIST = r"\n|\||;"
_GRADE = re.compile(
    r"(?:grade ?)?(?:(k|kg|kindergarten)|(\d\d?)(?:(?:[.,]0+)?(?:e\+0+)?|st|nd|rd|th)?)(?: grade)?"
)
_ASKS_FOR_A_DATE = re.compile(r"\b(?:when|date|day|birthday)\b", re.IGNORECASE)


def read_question_sheet(path: Path) -> tuple[Document, list[Fault]]:
    """The curriculum's data, and those faults that only a spreadsheet can have."""
    sheet = _Sheet(path)
    size = 0
    for count, row in enumerate(read_table(path, is_question_header, "the columns question and answer"), 1):
        size += sum(map(len, row.cells))
        if count > MAX_TABLES or size > MAX_BYTES:
            limit = f"{MAX_TABLES:,} questions and {MAX_BYTES // 1_000_000} MB of text"
            raise FileError(f"{name_of(path)} is too large: a curriculum can have at most {limit}.")
        sheet.add(row)
    if not sheet.skills:
        raise FileError(f"{name_of(path)} has no questions below its headings.")
    return sheet.document(), sheet.faults


def id_for(name: str) -> str:
    """Signs are kept, so that "Facts + 2" and "Facts x 2" stay two skills."""
    words = re.findall(r"[^\s\-_,.:;!?'’\"()]+", unicodedata.normalize("NFC", name).casefold())
    return ("-".join(words) or name)[:MAX_ID_CHARS]


class _Sheet:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = Path(path.name.removesuffix(".gz")).stem
        self.faults: list[Fault] = []
        self.skills: dict[str, dict[str, Any]] = {}
        self._misconceptions: dict[str, dict[str, Any]] = {}
        self._numbers: dict[str, int] = {}
        self._lines: dict[Keys, int] = {}
        self._columns: Columns | None = None
        self._skill_above = ""

    def document(self) -> Document:
        for skill in self.skills.values():
            skill.setdefault("grade", GRADE_IF_NONE)
            # Commas separate prerequisites, unless they are part of a skill's name.
            if named := skill.get("requires"):
                parts = ([name] if id_for(name) in self.skills else name.split(",") for name in named)
                skill["requires"] = [id_for(name.strip()) for part in parts for name in part if name.strip()]
        data = {"format": FORMAT, "name": id_for(self.name), "title": self.name}
        data["skill"] = list(self.skills.values())
        if self._misconceptions:
            data["misconception"] = list(self._misconceptions.values())
        return Document(str(self.path), data, lambda: self._lines)

    def _fault(self, row: Row | None, cause: str, *, warning: bool = False) -> None:
        if len(self.faults) < MAX_FAULTS or not warning:
            self.faults.append(Fault(str(self.path), row.line if row else None, cause, warning))

    def add(self, row: Row) -> None:
        if self._columns is None or self._columns.header is not row.header:
            self._columns = Columns(row.header)
            self._skill_above = row.header.sheet if row.header.sheet and self._is_named(row) else self.name
            for heading in self._columns.unknown:
                cause = f"the column {quoted(heading)} is not used{suggestion(heading, FIELDS)}"
                self._fault(None, cause, warning=True)
        columns = self._columns
        if row.overflows:
            self._fault(row, "this row has more cells than there are headings; put quotes around any commas")
        if not any(columns.tagged(row, field) for field in ("question", "answer", "lesson", "requires")):
            self._skill_above = columns.one(row, "skill") or self._skill_above
            self._fault(row, "this row has no question and no answer, so it is left out", warning=True)
            return
        skill = self._skill(row, columns)
        if columns.one(row, "question") or columns.one(row, "answer"):
            items = skill.setdefault("item", [])
            self._lines["skill", self._numbers[skill["id"]], "item", len(items)] = row.line
            items.append(self._item(row, columns))

    @staticmethod
    def _is_named(row: Row) -> bool:
        return not re.fullmatch(r"(?:Sheet|Tabelle|Feuil|Hoja) ?\d*", row.header.sheet or "")

    def _skill(self, row: Row, columns: Columns) -> dict[str, Any]:
        """A blank skill is the one above, as under a merged cell. Its details can be on any of its rows."""
        name = columns.one(row, "skill" if columns.has("skill") else "topic") or self._skill_above
        self._skill_above, id = name, id_for(name)
        skill = self.skills.setdefault(id, {"id": id, "name": " ".join(name.split())})
        number = self._numbers.setdefault(id, len(self._numbers))
        self._lines.setdefault(("skill", number), row.line)
        given = {
            "grade": self._grade(row, columns.one(row, "grade")),
            "topic": columns.one(row, "topic"),
            "requires": columns.many(row, "requires", _LIST),
            "standards": columns.many(row, "standards", rf"{_LIST}|,"),
            "lesson": columns.one(row, "lesson"),
        }
        for key, value in given.items():
            if value or value == 0:
                first = self._lines.setdefault(("skill", number, key), row.line)
                if str(skill.setdefault(key, value)).casefold() != str(value).casefold():
                    self._fault(row, f"{quoted(key)} for the skill {quoted(name)} is not as on line {first}")
        return skill

    def _grade(self, row: Row, text: str) -> int | None:
        if found := _GRADE.fullmatch(text.casefold()):
            return int(found[2] or 0)
        if not is_missing(text):
            self._fault(row, f"the grade must be K or a number up to {HIGHEST_GRADE}, not {quoted(text)}")
        return None

    def _item(self, row: Row, columns: Columns) -> dict[str, Any]:
        question, answer = columns.one(row, "question"), columns.one(row, "answer")
        choices = columns.many(row, "choices", _LIST)
        if len(choices) == 1:
            choices = [choice.strip() for choice in choices[0].split(", ")]
        lettered = dict(zip("abcdefgh", choices, strict=False)) | columns.tagged(row, "choices")
        # A bare number is the answer itself, unless the choices stand in numbered columns and are words.
        if len(columns.tagged(row, "choices")) < 2 or any(choice[:1].isdigit() for choice in choices):
            lettered = {tag: choice for tag, choice in lettered.items() if tag.isalpha()}

        def in_full(text: str) -> str:
            is_choice = text.casefold() in map(str.casefold, choices)
            return text if is_choice else lettered.get(text.casefold().strip("()"), text)

        distractors = columns.many(row, "distractor", _LIST)
        if not columns.has("misconception"):
            distractors += columns.many(row, "wrong", _LIST)
        wrong = self._wrong_answers(row, columns) if columns.has("misconception") else {}
        item = {
            "id": columns.one(row, "id"),
            "question": question,
            "answer": in_full(answer),
            "accept": columns.many(row, "accept", _LIST),
            "marking": columns.one(row, "marking").casefold(),
            "choices": choices or (distractors and [answer, *distractors]),
            "shuffle": bool(distractors and not choices),
            "wrong": {rule: [in_full(text) for text in texts] for rule, texts in wrong.items()},
            "hints": columns.many(row, "hints"),
            "steps": columns.many(row, "steps"),
        }
        for text in (answer, *choices, *distractors, *(text for texts in wrong.values() for text in texts)):
            if looks_like_a_date(text) and not _ASKS_FOR_A_DATE.search(question):
                advice = "format the column as text and type it again"
                self._fault(row, f"the spreadsheet seems to have made {quoted(text)} into a date; {advice}")
        return {key: value for key, value in item.items() if value}

    def _wrong_answers(self, row: Row, columns: Columns) -> dict[str, list[str]]:
        """A misconception goes with the wrong answer or choice that has its number or letter."""
        source = next((field for field in ("wrong", "distractor") if columns.has(field)), "choices")
        answers, names = columns.tagged(row, source), columns.tagged(row, "misconception")
        wrong: dict[str, list[str]] = {}
        for tag, name in names.items():
            if tag not in answers:
                self._fault(row, f"the misconception {quoted(name)} has no wrong answer beside it")
                continue
            id = id_for(name)
            if id not in self._misconceptions:
                self._lines["misconception", len(self._misconceptions)] = row.line
                self._misconceptions[id] = {"id": id, "name": name}
            if remedy := columns.tagged(row, "remedy").get(tag):
                self._misconceptions[id].setdefault("remedy", remedy)
            wrong.setdefault(id, []).extend(filter(None, map(str.strip, re.split(_LIST, answers[tag]))))
        for tag in answers if source == "wrong" else ():
            if tag not in names:
                cause = f"the wrong answer {quoted(answers[tag])} names no misconception, so it is not used"
                self._fault(row, cause, warning=True)
        return wrong
