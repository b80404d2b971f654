"""From a spreadsheet with one question a row to the data of a curriculum file."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby, islice
from os.path import isfile
from pathlib import Path
from typing import Any

from learnloop.curriculum.documents import MAX_BYTES, Document
from learnloop.curriculum.faults import ROWS, Fault
from learnloop.curriculum.lines import Keys
from learnloop.curriculum.loader import FORMAT
from learnloop.curriculum.outline import HIGHEST_GRADE, MAX_ID_CHARS
from learnloop.curriculum.tables import MAX_FAULTS, MAX_TABLES, suggestion
from learnloop.errors import FileError
from learnloop.formats.files import name_of, title_of
from learnloop.formats.grades import grade_in
from learnloop.formats.question_banks.answer_keys import KeyColumn
from learnloop.formats.question_banks.card_text import other_answers
from learnloop.formats.question_banks.columns import FIELDS, LIST, Columns, entries_in, is_question_header
from learnloop.formats.question_banks.difficulties import read_difficulties
from learnloop.formats.question_banks.flashcards import CARDS_TO_BE_SURE, read_cards
from learnloop.formats.tables.cells import Unsaved, is_missing
from learnloop.formats.tables.dates import looks_like_a_date
from learnloop.formats.tables.table import NoHeader, Row, read_table
from learnloop.text import listed, mid_sentence, quoted

# A skill without a grade is taken to be an early one.
GRADE_IF_NONE = 1

NEEDS = "the columns question and answer, or front and back"

_HTML = re.compile(r"</(?:p|b|i|u|em|strong|span|div|su[bp])>|<br ?/?>|&nbsp;", re.IGNORECASE)
_ASKS_FOR_A_DATE = re.compile(r"\b(?:when|date|day|birthday)\b", re.IGNORECASE)


def read_question_sheet(path: Path) -> tuple[Document, list[Fault]]:
    """The curriculum's data, and those faults that only a spreadsheet can have."""
    title = title_of(path)
    try:
        rows = within_limits(read_table(path, is_question_header, NEEDS), name_of(path))
        if not _is_among_cards(path, rows[0]):
            return read_questions(rows, str(path), title)
    except NoHeader:
        if not any(read_cards(path)):
            raise
    cards = within_limits(read_cards(path), name_of(path))
    document, faults = read_questions(cards, str(path), title)
    cause = f"there are no headings, so each line is read as a flashcard, from {quoted(cards[0].cells[0])} on"
    return document, [Fault(str(path), cards[0].line, cause, warning=True), *faults]


def _is_among_cards(path: Path, first: Row) -> bool:
    """In a deck of opposites, "front" and "back" are one more card."""
    if first.header.separator != "\t" or len(first.header.names) > 2:
        return False
    return (
        sum(card.line < first.line for card in islice(read_cards(path), CARDS_TO_BE_SURE + 1))
        > CARDS_TO_BE_SURE
    )


def within_limits(rows: Iterable[Row], name: str) -> list[Row]:
    taken: list[Row] = []
    size = 0
    for row in rows:
        size += sum(map(len, row.cells)) + len(row.cells)
        if len(taken) == MAX_TABLES or size > MAX_BYTES:
            limit = f"{MAX_TABLES:,} questions and {MAX_BYTES // 1_000_000} MB of text"
            raise FileError(f"{name} is too large: a curriculum can have at most {limit}.")
        taken.append(row)
    if not taken:
        raise FileError(f"{name} has no questions below its headings.")
    return taken


def read_questions(rows: list[Row], file: str, title: str) -> tuple[Document, list[Fault]]:
    """`file` is where faults are said to be."""
    sheet = _Sheet(file, title)
    for _, under_one_header in groupby(rows, lambda row: row.header):
        sheet.add_table(list(under_one_header))
    return sheet.document(), sheet.faults


def id_for(name: str) -> str:
    """Signs are kept, so that "Facts + 2" and "Facts x 2" stay two skills."""
    words = re.findall(r"[^\s\-_,.:;!?'’\"()]+", unicodedata.normalize("NFC", name).casefold())
    return ("-".join(words) or name)[:MAX_ID_CHARS]


class _Sheet:
    def __init__(self, file: str, name: str) -> None:
        self.file, self.name = file, name
        self.faults: list[Fault] = []
        self.skills: dict[str, dict[str, Any]] = {}
        self._misconceptions: dict[str, dict[str, Any]] = {}
        self._numbers: dict[str, int] = {}
        self._grades_met: dict[str, int] = {}
        self._lines: dict[Keys, int] = {}
        self._skills_above: list[str] = []
        self._difficulties: dict[str, float] = {}
        self._grade_above: int | None = None
        self._of_several_grades: set[str] = set()
        self._asked: dict[object, tuple[int, str, dict[str, Any]]] = {}
        """The line, skill and item of each question's first row."""

    def document(self) -> Document:
        for skill in self.skills.values():
            skill.setdefault("grade", self._grades_met.get(skill["id"], GRADE_IF_NONE))
            # Commas separate prerequisites, unless they are part of a skill's name.
            if named := skill.get("requires"):
                parts = ([name] if id_for(name) in self.skills else name.split(",") for name in named)
                skill["requires"] = [id_for(name.strip()) for part in parts for name in part if name.strip()]
        data = {"format": FORMAT, "name": id_for(self.name), "title": self.name}
        data["skill"] = list(self.skills.values())
        if self._misconceptions:
            data["misconception"] = list(self._misconceptions.values())
        return Document(self.file, data, lambda: self._lines)

    def _fault(self, row: Row | None, cause: str, *, warning: bool = False) -> None:
        if len(self.faults) < MAX_FAULTS or not warning:
            self.faults.append(Fault(self.file, row.line if row else None, cause, warning))

    def add_table(self, rows: list[Row]) -> None:
        header, columns = rows[0].header, Columns(rows[0].header)
        self._skills_above = [
            header.sheet if header.sheet and not header.has_default_sheet_name else self.name
        ]
        self._account_for(columns, rows)
        self._note_grades(columns, rows)
        keyed = ((columns.choices(row), columns.one(row, "answer")) for row in rows)
        keys = KeyColumn(keyed, columns.labels, is_label=columns.key_is_a_label)
        for row in rows:
            # A template numbers its empty rows, in a column without a heading.
            if any(cell for key, cell in zip(header.keys, row.cells, strict=False) if key):
                self._add(row, columns, keys)

    def _account_for(self, columns: Columns, rows: list[Row]) -> None:
        for heading in columns.unknown:
            cause = f"the column {quoted(heading)} is not used{suggestion(heading, FIELDS)}"
            self._fault(None, cause, warning=True)
        self._difficulties, remarks = read_difficulties(columns.one(row, "difficulty") for row in rows)
        for remark in remarks:
            self._fault(None, remark, warning=True)
        if marked := next((row for row in rows if any(map(_HTML.search, columns.cells(row)))), None):
            self._fault(marked, "there is HTML here, and a child would see it as it is written", warning=True)
        for field in ("question", "answer"):
            if row := next((row for row in rows if len(set(columns.tagged(row, field).values())) > 1), None):
                names = listed([quoted(heading) for heading in columns.headings(field)])
                self._fault(
                    row, f"the columns {names} could each be the {field}; keep one, or rename the others"
                )

    def _note_grades(self, columns: Columns, rows: list[Row]) -> None:
        """A sheet or a topic that stands in for a skill may span grades, and is then a skill for each."""
        grades: dict[str, set[int | None]] = defaultdict(set)
        [name] = self._skills_above
        for row in () if columns.names_skills else rows:
            name = columns.one(row, "topic") or name
            grades[id_for(name)].add(grade_in(columns.one(row, "grade")))
        self._of_several_grades = {id for id, met in grades.items() if len(met - {None}) > 1}
        self._grade_above = None
        if self._of_several_grades:
            self._fault(None, "there is no column 'skill', so each grade is a skill of its own", warning=True)

    def _add(self, row: Row, columns: Columns, keys: KeyColumn) -> None:
        for cell in columns.cells(row):
            if isinstance(cell, Unsaved):
                self._fault(row, mid_sentence(cell.cause))
        if row.overflows:
            self._fault(row, "this row has more cells than there are headings; put quotes around any commas")
        if columns.are_cards and not all(columns.tagged(row, field) for field in ("question", "answer")):
            self._skills_above = columns.skills(row) or self._skills_above
            self._fault(row, "this card lacks a front or a back in words, so it is left out", warning=True)
            return
        if not any(columns.tagged(row, field) for field in ("question", "answer", "lesson", "requires")):
            self._skills_above = columns.skills(row) or self._skills_above
            self._fault(row, "this row has no question and no answer, so it is left out", warning=True)
            return
        skill, *others = self._skills(row, columns)
        if columns.one(row, "question") or columns.one(row, "answer"):
            also = {"also": [other["id"] for other in others]} if others else {}
            item = self._item(row, columns, keys) | also
            if not self._joins_an_earlier_item(row, columns, skill["id"], item):
                items = skill.setdefault("item", [])
                self._lines["skill", self._numbers[skill["id"]], "item", len(items)] = row.line
                items.append(item)

    def _joins_an_earlier_item(self, row: Row, columns: Columns, skill: str, item: dict[str, Any]) -> bool:
        """A repeated question is asked once. A repeated card takes either back; any other key must agree."""
        if item.keys() & {"id", "image", "image_url"} or not item.keys() >= {"question", "answer"}:
            return False
        look = " ".join(item["question"].split()), frozenset(item.get("choices", ()))
        line, first_skill, first = self._asked.setdefault(look, (row.line, skill, item))
        agrees = first["answer"] == item["answer"]
        if first is item or not (agrees or columns.are_cards):
            return False
        for key, more in (("accept", [] if agrees else [item["answer"]]), ("also", [skill])):
            joined = dict.fromkeys([*first.get(key, ()), *more, *item.get(key, ())])
            if kept := [each for each in joined if key != "also" or each != first_skill]:
                first[key] = kept
        outcome = "it is asked once" if agrees else "either answer is right"
        self._fault(row, f"{quoted(item['question'])} is also on line {line}, so {outcome}", warning=True)
        return True

    def _skills(self, row: Row, columns: Columns) -> list[dict[str, Any]]:
        """A blank skill is the one above, as under a merged cell. A row's details are its first skill's."""
        names = (
            columns.skills(row) if columns.names_skills else list(filter(None, [columns.one(row, "topic")]))
        )
        self._skills_above = names or self._skills_above
        skills, grade = [], self._grade(row, columns.one(row, "grade"))
        self._grade_above = self._grade_above if grade is None else grade
        for name in self._skills_above:
            if id_for(name) in self._of_several_grades and self._grade_above is not None:
                name = f"{name}, grade {self._grade_above or 'K'}"
            id = id_for(name)
            skills.append(self.skills.setdefault(id, {"id": id, "name": " ".join(name.split())}))
            self._lines.setdefault(("skill", self._numbers.setdefault(id, len(self._numbers))), row.line)
            if grade is not None:
                self._grades_met.setdefault(id, grade)
        self._describe(skills[0], row, columns, grade)
        return skills

    def _describe(self, skill: dict[str, Any], row: Row, columns: Columns, grade: int | None) -> None:
        """A skill's details can be on any of its rows."""
        name, number = skill["name"], self._numbers[skill["id"]]
        given = {
            "grade": grade,
            "topic": columns.one(row, "topic"),
            "requires": columns.many(row, "requires", LIST),
            "standards": columns.many(row, "standards", rf"{LIST}|,"),
            "lesson": columns.one(row, "lesson"),
        }
        for key, value in given.items():
            if value or value == 0:
                first = self._lines.setdefault(("skill", number, key), row.line)
                if str(skill.setdefault(key, value)).casefold() == str(value).casefold():
                    continue
                cause = f"{quoted(key)} for the skill {quoted(name)} is not as on line {first}"
                if key == "grade":
                    skill[key], cause = min(skill[key], value), f"{cause}, so the lowest is used"
                self._fault(row, cause, warning=key == "grade")

    def _grade(self, row: Row, text: str) -> int | None:
        grade = grade_in(text)
        if grade is None and not is_missing(text):
            self._fault(row, f"the grade must be K or a number up to {HIGHEST_GRADE}, not {quoted(text)}")
        return grade

    def _item(self, row: Row, columns: Columns, keys: KeyColumn) -> dict[str, Any]:
        question, key, offered = (
            columns.one(row, "question"),
            columns.one(row, "answer"),
            columns.choices(row),
        )
        choices = list(offered.by_place.values())
        (answer, *also_right), *doubts = keys.meanings(offered, key)
        if columns.are_cards and not choices and not columns.one(row, "marking"):
            also_right = other_answers(question, answer)
        if doubts:
            self._fault(
                row,
                f"the answer {quoted(key)} could be that choice, or stand for {quoted(doubts[0][0])}; "
                "head its column 'correct option' if it names places, or else 'answer text'",
            )

        # Wrong answers in a column of their own name choices as the key does.
        named_by_key = columns.has("wrong") or columns.has("distractor")

        def in_full(text: str) -> str:
            meant = keys.meanings(offered, text)[0][0] if named_by_key else text
            return (offered.by_text(meant) or offered.by_letter(meant) or [meant])[0]

        distractors = columns.many(row, "distractor", LIST)
        if not columns.has("misconception"):
            distractors += columns.many(row, "wrong", LIST)
        wrong = self._wrong_answers(row, columns) if columns.has("misconception") else {}
        item = {
            "id": columns.one(row, "id"),
            "question": question,
            "answer": answer,
            "difficulty": self._difficulties.get(columns.one(row, "difficulty")),
            "image" if self._is_beside_the_sheet(image := columns.one(row, "image")) else "image_url": image,
            "image_description": columns.one(row, "image_description"),
            "accept": also_right + columns.many(row, "accept", LIST),
            "marking": columns.one(row, "marking").casefold(),
            "choices": choices or (distractors and [answer, *distractors]),
            "shuffle": bool(distractors and not choices),
            "wrong": {rule: [in_full(text) for text in texts] for rule, texts in wrong.items()},
            "hints": columns.many(row, "hints"),
            "steps": columns.many(row, "steps"),
        }
        # Cards without headings come from Anki or Quizlet, which make nothing into a date.
        typed = columns.are_cards and not row.header.separator and not row.header.sheet
        for text in (answer, *choices, *distractors, *(text for texts in wrong.values() for text in texts)):
            if not typed and looks_like_a_date(text) and not _ASKS_FOR_A_DATE.search(question):
                advice = "format the column as text and type it again"
                self._fault(row, f"the spreadsheet seems to have made {quoted(text)} into a date; {advice}")
        return {key: value for key, value in item.items() if value}

    def _is_beside_the_sheet(self, name: str) -> bool:
        """Any other image is an address, for the app to show. Rows in memory have nothing beside them."""
        return bool(name) and self.file != ROWS and isfile(Path(self.file).parent / name)  # noqa: PTH113 (Path's can raise)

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
                self._misconceptions[id] = {"id": id, "name": str(name)}
            if remedy := columns.tagged(row, "remedy").get(tag):
                self._misconceptions[id].setdefault("remedy", str(remedy))
            wrong.setdefault(id, []).extend(entries_in(answers[tag], LIST))
        for tag in answers if source == "wrong" else ():
            if tag not in names:
                cause = f"the wrong answer {quoted(answers[tag])} names no misconception, so it is not used"
                self._fault(row, cause, warning=True)
        return wrong
