"""The published logs of ASSISTments, pyBKT, Riiid and fsrs, each as its makers describe it."""

from collections.abc import Mapping

from learnloop.formats.logs.headings import HEADINGS
from learnloop.formats.logs.layouts import Layout, TableContext
from learnloop.formats.logs.records import BadRow, LeftOut, Record
from learnloop.formats.tables import cells
from learnloop.formats.tables.table import Header, Row
from learnloop.text import quoted


class PyBKT(Layout):
    """The columns that pyBKT takes by default.

    It has `user_id`, `skill_name` and `correct`, and is read in order of `order_id` if it has one. A mark of
    -1 is no answer.
    """

    title = "a table in pyBKT's columns"

    @classmethod
    def fits(cls, header: Header, found: Mapping[str, int]) -> bool:
        return super().fits(header, found) and "user id" in header and "skill name" in header


class _Assistments(Layout):
    title = "an ASSISTments log"

    def read_result(self, record: Record, told: dict[str, str], row: Row) -> None:
        super().read_result(record, told, row)
        # Scaffolding walks a pupil through a problem that they have just missed.
        if cells.truth(row.get("original"), "value for original") is False:
            record.assisted = True
            self.findings.remark("Scaffolding questions, where 'original' is 0, count as helped.")

    def seconds(self, text: str, line: int) -> float | None:
        # The published files hold some negative times, from clocks that were out of step.
        return None if text.startswith("-") else super().seconds(text, line)


class AssistmentsProblems(_Assistments):
    """A row for each problem and skill.

    The releases of 2009 and 2012 have `order_id`, `problem_id` and `correct`, and are read in order of
    `order_id`. Rows that repeat an answer for each skill become one. Skills are `skill_name`, or the id where
    there is no name; for the collapsed release, give `--skill-model skill_id`. In every release, scaffolding
    questions, where `original` is 0, count as helped.
    """

    headings = {**HEADINGS, "answer": "answer text"}  # noqa: RUF012

    @classmethod
    def fits(cls, header: Header, found: Mapping[str, int]) -> bool:
        return super().fits(header, found) and "order" in found and "problem id" in header

    def choose_skills(self) -> None:
        super().choose_skills()
        self._skill_id = self.header.find("skill id")

    def record(self, row: Row) -> Record:
        record = super().record(row)
        record.key = str(record.order)
        return record

    def read_result(self, record: Record, told: dict[str, str], row: Row) -> None:
        # Some skills have an id and no name. The collapsed release joins a row's ids with "_".
        if self._skill_id is not None and told.get("skill", "") in ("", "NA", row.cells[self._skill_id]):
            told["skill"] = row.cells[self._skill_id].replace("_", "~~")
        super().read_result(record, told, row)


class AssistmentsSets(_Assistments):
    """A log that names no problems.

    The release of 2015 has `log_id`, `sequence_id` and `correct`, and is read in order of `log_id`. Each
    problem set is a skill.
    """

    headings = {**HEADINGS, "skill": f"{HEADINGS['skill']}, sequence id"}  # noqa: RUF012

    @classmethod
    def fits(cls, header: Header, found: Mapping[str, int]) -> bool:
        return super().fits(header, found) and "log id" in header and "sequence id" in header


class AssistmentsActions(_Assistments):
    """A row for each try and each hint.

    The release of 2017 has `problemId`, `startTime`, `hint` and `hintCount`. Only a problem's first action
    counts, and a hint is wrong.
    """

    headings = {**HEADINGS, "learner": f"{HEADINGS['learner']}, itest id"}  # noqa: RUF012

    @classmethod
    def fits(cls, header: Header, found: Mapping[str, int]) -> bool:
        columns = ("problem id", "hint", "hint count", "start time")
        return super().fits(header, found) and all(name in header for name in columns)

    def __init__(self, header: Header, table: TableContext) -> None:
        super().__init__(header, table)
        self._unsolved: dict[str, tuple[str, str] | None] = {}

    def read_result(self, record: Record, told: dict[str, str], row: Row) -> None:
        is_hint = cells.truth(row.get("hint"), "value for hint")
        problem = (row.get("assignment id"), row.get("problem id"))
        goes_on = self._unsolved.get(record.learner) == problem
        self._unsolved[record.learner] = None if self.mark(told["correct"]) and not is_hint else problem
        count = row.get("attempt count")
        number = 0 if cells.is_missing(count) else cells.whole_number(count, "attempt count")
        # A problem that was left unsolved may be met afresh, with its counts back at the start.
        afresh = number == 1 and row.get("hint count") == ("1" if is_hint else "0")
        if number > 1 or (goes_on and not afresh):
            raise LeftOut("It is not the first action on its problem")
        if told.get("skill") == "noskill":
            raise LeftOut("The row names no skill")
        super().read_result(record, told, row)
        record.correct = record.correct and not is_hint


class Riiid(Layout):
    """Riiid's public log, in which a lecture's mark is -1.

    It has `content_id` and `answered_correctly`. Times are milliseconds from each learner's first event.
    Lectures are left out.
    """

    title = "a Riiid log"
    headings = {**HEADINGS, "item": "content id", "correct": "answered correctly"}  # noqa: RUF012
    time_unit = "ms"

    @classmethod
    def fits(cls, header: Header, found: Mapping[str, int]) -> bool:
        return super().fits(header, found) and "content id" in header and "answered correctly" in header


class Reviews(Layout):
    """A log of flashcard reviews for fsrs.

    It has `card_id` and `review_rating`. Each card is a skill, and any rating above Again is right. The
    learner is `flashcards` unless `--learner` is given.
    """

    title = "an fsrs review log"
    default_learner = "flashcards"
    headings = {  # noqa: RUF012
        "learner": HEADINGS["learner"],
        "learner_id": HEADINGS["learner_id"],
        "item": "card id",
        "correct": "review rating, rating",
        "at": "review time, review datetime",
        "seconds": "review duration",
        "split": "split",
    }

    @classmethod
    def fits(cls, header: Header, found: Mapping[str, int]) -> bool:
        return super().fits(header, found) and ("review rating" in header or "rating" in header)

    def __init__(self, header: Header, table: TableContext) -> None:
        super().__init__(header, table)
        if "seconds" not in table.options.columns:
            self.per_second = 1000

    def mark(self, text: str) -> bool | None:
        names = ("manual", "again", "hard", "good", "easy")
        if cells.is_missing(text):
            return None
        rating = names.index(text.lower()) if text.lower() in names else cells.whole_number(text, "rating")
        if not 0 <= rating < len(names):
            raise BadRow(f"The rating {quoted(text)} is not from 1 to 4")
        # 0 stands for a card that was rescheduled by hand, not reviewed.
        return rating > 1 if rating else None
