"""Tables of problems and the answers given: a parent's sheet, and learnloop's own export."""

from collections.abc import Mapping
from contextlib import nullcontext, suppress
from datetime import time

from learnloop.errors import FileError
from learnloop.formats.logs.headings import is_like_an_answer, likeliest_answers
from learnloop.formats.logs.layouts import Layout, TableContext
from learnloop.formats.logs.records import BadRow, LeftOut, Record
from learnloop.formats.tables import cells
from learnloop.formats.tables.table import Header, Row
from learnloop.text import listed, quoted


class Sheet(Layout):
    """Problems and the answers given, for the curriculum to mark.

    It needs `learner`, `problem` and `answer`. In a spreadsheet program, set those columns to Text first, or
    it will turn `1/2` into a date. A `correct` column counts only where the curriculum cannot read the
    problem. A row may hold several problems, as `problem 2` and `answer 2` or as tables side by side. Beside
    a column such as `child answer`, `student response` or `Sam's answer`, `answer` is taken to be the key. If
    two columns have an equal claim, such as `answer` and `response`, the file is refused until `--map
    answer=HEADING` picks one.
    """

    title = "a sheet of problems and answers"

    @classmethod
    def positions(cls, header: Header, columns: Mapping[str, str]) -> dict[str, int]:
        found = super().positions(header, columns)
        # The file's skill and item matter only with its mark, for rows that the curriculum cannot read.
        unused = () if "correct" in found else ("item", "skill")
        return {field: position for field, position in found.items() if field not in unused}

    @classmethod
    def fits(cls, header: Header, found: Mapping[str, int]) -> bool:
        return "problem" in found and "answer" in found

    def __init__(self, header: Header, table: TableContext) -> None:
        super().__init__(header, table)
        if "answer" not in table.options.columns:
            self.account_for_other_answers()

    def account_for_other_answers(self) -> None:
        header, chosen = self.header, self.columns["answer"]
        others = [at for at in range(len(header.keys)) if at not in self.columns.values()]
        if rivals := [at for at in likeliest_answers(header) if at in others]:
            names = listed([quoted(header.written[at]) for at in (chosen, *rivals[:5])])
            same = header.keys[chosen] == header.keys[rivals[0]]
            advice = "rename all but that one" if same else "say which with --map answer=HEADING"
            raise FileError(f"The columns {names} could each hold the child's answer; {advice}.")
        if alike := [quoted(header.written[at]) for at in others if is_like_an_answer(header.keys[at])]:
            read = quoted(header.written[chosen])
            self.findings.remark(
                f"Answers are read from {read}, not {listed(alike, 'or')}; --map changes that."
            )

    def kept_too(self) -> set[int]:
        """The curriculum's skill and mark take the place of the file's."""
        kept = {
            self.columns[field] for field in ("order", "skill", "item", "correct") if field in self.columns
        }
        return kept - {self.columns["problem"]}

    def read_result(self, record: Record, told: dict[str, str], row: Row) -> None:
        self.read_work(record, told["problem"], told["answer"])
        if "skill" not in told and not record.problem:
            raise BadRow("The problem is missing")
        if "correct" in told:
            with suppress(BadRow, LeftOut) if record.problem else nullcontext():
                super().read_result(record, told, row)

    def read_work(self, record: Record, problem: str, answer: str) -> None:
        written = cells.unguarded(problem), cells.unguarded(answer)
        record.problem = str(self._table.numbers.with_points(written[0], "problem", record.line))
        record.answer = str(self._table.numbers.with_points(written[1], "answer", record.line))
        if written != (record.problem, record.answer):
            record.as_written = written

    def has_no_hour(self, written: str, hour: time) -> bool:
        # Spreadsheets add 00:00:00 to a date when they save it.
        return hour == time()


class OwnExport(Sheet):
    """What `learnloop export` writes as a table. Its rows keep their ids."""

    title = "a table exported by learnloop"
    headings = {  # noqa: RUF012
        **{field: field for field in ("learner", "problem", "answer", "seconds", "correct", "skill", "item")},
        **{field: field for field in ("assisted", "curriculum", "id", "split")},
        "learner_id": "learner id",
        "credit": "own mark",
        "at": "date",
    }

    @classmethod
    def positions(cls, header: Header, columns: Mapping[str, str]) -> dict[str, int]:
        return cls.named_positions(header, columns)

    @classmethod
    def fits(cls, header: Header, found: Mapping[str, int]) -> bool:
        return "source" in header and found.keys() >= {"problem", "answer", "id", "curriculum"}

    def account_for_other_answers(self) -> None:
        """Its further columns were accounted for when they were first imported."""

    def used(self) -> set[int | None]:
        return super().used() | {self.header.find("source")}

    def kept_too(self) -> set[int]:
        return set()

    def record(self, row: Row) -> Record:
        if self.header.sheet is None:
            row = row._replace(cells=[cells.unguarded(cell) for cell in row.cells])
        record = super().record(row)
        record.id = row.cells[self.columns["id"]] or None
        record.curriculum = row.cells[self.columns["curriculum"]] or None
        if "credit" in self.columns:
            record.credit = cells.share(row.cells[self.columns["credit"]], "own mark")
        return record

    def read_work(self, record: Record, problem: str, answer: str) -> None:
        record.problem, record.answer = str(problem), str(answer)
