"""Tables with a row for each learner and a column for each question: Moodle, Google Forms, a mark book."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping

from learnloop.formats.logs.headings import FIRST_NAMES, HEADINGS
from learnloop.formats.logs.layouts import TableContext, skills_in
from learnloop.formats.logs.parts import Part
from learnloop.formats.logs.records import BadRow, LeftOut, Record
from learnloop.formats.logs.sheets import Sheet
from learnloop.formats.tables import cells
from learnloop.formats.tables.dates import looks_like_a_date
from learnloop.formats.tables.table import Header, Row
from learnloop.text import quoted

# More than any exam has. With it, the columns that all questions share are not copied without end.
MAX_QUESTIONS = 1000
# The choices start at one of the first few colons in a question.
MAX_COLONS = 10

_SCORE = r"\d{1,6}(?:[.,]\d{1,7})?"
# Moodle's grades report has "Q. 1 /1.00"; a mark book may have "Q1 (2)", or only "Q1".
_MARKS = re.compile(rf"(q(?:uestion)?[._ ]{{0,2}}\d+)(?: ?[/(] ?({_SCORE})\)?)?", re.IGNORECASE)
# Moodle's responses report, or pairs as a parent heads them: Q1, A1, Q2, A2.
_ROLES = {
    **dict.fromkeys(("q", "question", "problem"), "problem"),
    **dict.fromkeys(("a", "answer", "response"), "answer"),
    "right answer": "right answer",
}
_NUMBERED = re.compile(rf"({'|'.join(_ROLES)})[._ ]{{0,2}}(\d+)", re.IGNORECASE)
# Google Forms, as downloaded.
_BRACKETED = re.compile(r"(.*\S) \[(score|feedback)\]", re.IGNORECASE | re.DOTALL)
_NUMBERING = re.compile(r"^(?:Q\.? ?\d{1,3}[.):]?|\d{1,3}[.)]) +(?=\S)", re.IGNORECASE)
_SCORED = re.compile(rf"(-?{_SCORE})(?: ?/ ?({_SCORE}))?")
_UNMARKED = re.compile(r"--? ?/.*|requires grading|not yet graded|not answered|absent", re.IGNORECASE)
# What a browser adds to a second download, and Moodle and Forms to the name of the quiz.
_AROUND_THE_TITLE = re.compile(r"(?:[- _]*\(?(?:grades|responses)\)?)?(?: ?\(\d+\))?$", re.IGNORECASE)


def quiz_parts(header: Header, is_problem: Callable[[str], bool] | None = None) -> list[Part]:
    """One part for each question. Without `is_problem`, only the headings of Moodle and Forms count."""
    own: dict[str, dict[int, str]] = defaultdict(dict)
    constants: dict[str, dict[str, str]] = defaultdict(dict)
    scored = {found[1] for name in header.names if (found := _BRACKETED.fullmatch(name))}
    has_totals = any(found[2] for name in header.names if (found := _MARKS.fullmatch(name)))
    roles = {_ROLES[found[1].lower()] for name in header.names if (found := _NUMBERED.fullmatch(name))}
    has_responses = "response 1" in header or roles >= {"problem", "answer"}
    seen = Counter[str]()

    def labelled(title: str, heading: str) -> str:
        """Two questions may have the same title."""
        seen[heading] += 1
        return title if seen[heading] == 1 else f"{title} ({seen[heading]})"

    for at, name in enumerate(header.names):
        if Quiz.is_about_the_learner(name):
            continue
        if (found := _NUMBERED.fullmatch(name)) and has_responses:
            own[f"Q. {found[2]}"][at] = _ROLES[found[1].lower()]
        elif (found := _MARKS.fullmatch(name)) and (has_totals or is_problem):
            label = labelled(found[1], found[1])
            own[label][at] = "score"
            constants[label]["out of"] = found[2] or ""
        elif (found := _BRACKETED.fullmatch(name)) and not Quiz.is_about_the_learner(found[1]):
            own[labelled(found[1], name)][at] = found[2].lower()
        elif name in scored or (is_problem and _asks(name, is_problem)):
            label = labelled(name, name)
            own[label][at] = "answer"
            constants[label]["problem"] = _NUMBERING.sub("", name)
    if not own or len(own) > MAX_QUESTIONS:
        return []
    taken = {at for columns in own.values() for at in columns}
    shared = [at for at in range(len(header.names)) if at not in taken]
    return [Part.of(header, own[label], shared, {**constants[label], "label": label}) for label in own]


def _asks(heading: str, is_problem: Callable[[str], bool]) -> bool:
    return not looks_like_a_date(heading) and is_problem(_NUMBERING.sub("", heading))


class Quiz(Sheet):
    """One question's part of a row.

    - Moodle's grades report or a mark book has headings like `Q. 1 /1.00`, `Q1 (2)` or `Q1`. Only full marks
      are right. A dash, `Requires grading` and the row of averages are left out.
    - Moodle's responses report has `Response 1`, with `Question 1` or `Right answer 1`. Shuffled choices make
      one question, whatever their order.
    - Questions and answers may come in pairs: `Q1` with `A1`, or `Question 1` with `Answer 1`.
    - Google Forms, as downloaded, has each question and then the same heading with `[Score]`.
    - Google Forms in a sheet, or a teacher's grid, has a learner or a date, and problems such as `52 - 38` as
      headings.

    The curriculum marks the questions that it can read, and the file's score or right answer marks the
    others. For those, the skill is the quiz, named after the file, and `--skill-model question` makes each
    question a skill. The time taken over a whole quiz is kept, and is no answer's `seconds`.
    """

    title = "a quiz with a column for each question"
    headings = {  # noqa: RUF012
        "learner": f"learner, pupil, student, child, name, full name, your name, what is your name, "
        f"student name, {FIRST_NAMES}, {HEADINGS['learner']}",
        **{field: HEADINGS[field] for field in ("surname", "learner_id", "assisted", "split")},
        # The time taken is that of the whole quiz, so it is no answer's `seconds`.
        "at": f"started on, started, {HEADINGS['at']}, completed",
        "problem": "problem",
        "answer": "answer",
        "skill": "skill",
        "item": "label",
        "out of": "out of",
    }

    @classmethod
    def is_about_the_learner(cls, heading: str) -> bool:
        return Header([heading]).find(*cls.headings["learner"].split(", ")) is not None

    @classmethod
    def positions(cls, header: Header, columns: Mapping[str, str]) -> dict[str, int]:
        return cls.named_positions(header, columns)

    def __init__(self, header: Header, table: TableContext) -> None:
        super().__init__(header, table)
        self._quiz = _AROUND_THE_TITLE.sub("", table.title) or "quiz"
        self._quiz += f", {header.sheet}" if header.sheet and not header.has_default_sheet_name else ""
        # Beside the question's own score, which comes first, Forms has a total of the same name.
        score = header.find("score")
        self._score = score if score is not None and header.written[score].lower() != "score" else None
        self._key = header.find("right answer")
        if self._score is not None:
            self.findings.read_as("correct", header.written[self._score])

    def account_for_other_answers(self) -> None:
        """Each question has one column of answers, if any."""

    def kept_too(self) -> set[int]:
        return set()

    def choose_skills(self) -> None:
        if self.options.skill_model != "question":
            super().choose_skills()

    def read_result(self, record: Record, told: dict[str, str], row: Row) -> None:
        answer, question = cells.unguarded(told.get("answer", "")), told.get("problem", "")
        # Moodle writes a dash where nothing was answered.
        if "answer" in told and answer in ("", "-"):
            raise LeftOut("The answer is blank")
        self.read_work(record, question, told.get("answer", ""))
        as_shown = record.problem
        if (asked := self._without_order(question, answer)) != question:
            self.read_work(record, asked, answer)
        record.correct = self._marked(answer, told.get("out of", ""), row)
        if not (record.problem and self._table.is_problem(record.problem)):
            if record.correct is None:
                raise LeftOut("The answer was not marked, and the curriculum cannot mark it")
            if self._score is None:
                self.findings.remark("Responses that differ from the file's right answer count as wrong.")
        record.item = record.problem or f"{self._quiz}: {told['item']}"
        by_question = self.options.skill_model == "question"
        record.skills = (record.item,) if by_question else skills_in(told.get("skill", "")) or (self._quiz,)
        if told.get("at"):
            record.names_in_id = (as_shown or told["item"],)

    def _without_order(self, question: str, answer: str) -> str:
        """Moodle writes "question: a; b; c", and shuffles the choices for each learner."""
        if self._key is None or ";" not in question:
            return question
        picked = set(map(_comparable, _choices_in(answer)))
        for colon in reversed(list(re.finditer(r":\s", question))[:MAX_COLONS]):
            stem, choices = question[: colon.start()].strip(), _choices_in(question[colon.end() :])
            if len(choices) > 1 and picked <= set(map(_comparable, choices)):
                # "Which is even?" is another question with other choices.
                return stem if self._table.is_problem(stem) else f"{stem}: {'; '.join(choices)}"
        # A matching question has two shuffled lists, each in braces.
        return re.sub(r"(?<=\{)[^{}]*(?=\})", lambda found: "; ".join(_choices_in(found[0])), question)

    def _marked(self, answer: str, out_of: str, row: Row) -> bool | None:
        if self._score is None:
            key = "" if self._key is None else cells.unguarded(row.cells[self._key])
            return None if key in ("", "-") else _comparable(key) == _comparable(answer)
        text = row.cells[self._score]
        if isinstance(text, cells.Unsaved):
            raise BadRow(text.cause)
        # Moodle guards a negative score, and a dash, against being run as a formula.
        text = cells.unguarded(text).replace("−", "-")
        if _UNMARKED.fullmatch(text):
            return None
        if not (found := _SCORED.fullmatch(text)):
            return cells.truth(text)
        score, most = (float(each.replace(",", ".")) for each in (found[1], found[2] or out_of or "1"))
        if score > most and not (found[2] or out_of):
            raise BadRow(f"The score {quoted(text)} is out of an unknown total; head its column like Q1 /2")
        if 0 < score < most:
            self.findings.remark("Part of the credit counts as wrong.")
        return score >= most if most else None


def _choices_in(text: str) -> list[str]:
    return sorted(" ".join(choice.split()) for choice in text.split(";"))


def _comparable(answer: str) -> str:
    return cells.as_a_spreadsheet_keeps_it(" ".join(answer.casefold().split()))
