"""A log in the shape of a table: find the layout of each header, and give the answers under it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from learnloop.errors import FileError
from learnloop.formats.files import Progress
from learnloop.formats.logs.datashop import StudentSteps, Transactions
from learnloop.formats.logs.layouts import Layout, TableContext
from learnloop.formats.logs.ordering import in_order, joined
from learnloop.formats.logs.parts import Part, repeated_parts
from learnloop.formats.logs.quizzes import Quiz, quiz_parts
from learnloop.formats.logs.records import BadRow, Findings, LeftOut, ReadOptions, Record
from learnloop.formats.logs.sheets import OwnExport, Sheet
from learnloop.formats.logs.tutor_logs import (
    AssistmentsActions,
    AssistmentsProblems,
    AssistmentsSets,
    PyBKT,
    Reviews,
    Riiid,
)
from learnloop.formats.tables.dates import DateReader
from learnloop.formats.tables.number_style import SEPARATOR, NumberStyle
from learnloop.formats.tables.sources import Source
from learnloop.formats.tables.table import Header, NoHeader, Row, column_key
from learnloop.text import listed, quoted

# The most particular first.
LAYOUTS = (
    *(OwnExport, Transactions, StudentSteps, Reviews, AssistmentsProblems, AssistmentsSets),
    *(AssistmentsActions, Riiid, Sheet, PyBKT, Layout),
)
_NEEDS = (
    "learner, problem and answer, or learner, skill and correct, or learner and a column for each problem "
    "(--map names other columns)"
)
# The fields whose numbers and dates can be written in more than one style.
_STYLED = ("problem", "answer", "seconds", "at")
_SUMMARIES = ("total", "grandtotal", "average", "overallaverage", "groupaverage", "classaverage")
_KEYS = ("key", "answer", "answerkey", "correctanswer", "outof", "maxmark", "maxscore")


@dataclass(slots=True)
class _Reading:
    """How one answer is read from each row: from the whole row, or from a part of it."""

    kind: type[Layout]
    header: Header
    part: Part | None = None
    layout: Layout | None = None
    """Made when the first row comes, since making it may refuse the file."""
    positions: Mapping[str, int] | None = None

    def cut(self, row: Row) -> Row:
        return self.part.cut(row) if self.part else row


Plan = list[_Reading]


class TableLog:
    """`is_problem` says whether the curriculum can read a text, such as a heading, as a problem."""

    def __init__(
        self, source: Source, options: ReadOptions, findings: Findings, is_problem: Callable[[str], bool]
    ) -> None:
        self.source, self.options, self.findings = source, options, findings
        self.is_problem = lru_cache(maxsize=4096)(is_problem)
        self.dates = DateReader(options.date_order, self._dates, zone_is_known=bool(options.timezone))
        numbers = NumberStyle(options.decimal_mark, self._cells)
        self._context = TableContext(source.title, options, findings, self.dates, numbers, self.is_problem)
        self.default_learner = ""
        self._plan = lru_cache(maxsize=64)(self._plan_for)

    def records(self, progress: Progress | None) -> Iterator[Record]:
        """In the table's order, unless it numbers its rows."""
        return joined(in_order(self._records(progress)))

    def _records(self, progress: Progress | None) -> Iterator[Record]:
        row = None
        for row in self._rows(self.findings, progress):
            plan = self._plan(row.header)
            if row.overflows:
                cause = "The row has more cells than there are headings; put quotes round a cell's comma"
                self._note(BadRow(cause), row)
            elif plan[0].part and self._is_no_learners(row, plan[0]):
                self._note(LeftOut("It is no learner's row"), row)
            else:
                yield from self._answers_in(row, plan)
        if row is None:
            raise FileError(f"{self.source.name} has no rows of answers.")

    def _is_no_learners(self, row: Row, first: _Reading) -> bool:
        """A row of averages, or the key, reads as well as a learner's row does."""
        cells, positions = first.cut(row).cells, self._positions(first)
        names = (cells[positions[field]] for field in ("learner", "surname") if field in positions)
        return any(_label(name) in _SUMMARIES + _KEYS for name in (_first_cell(row), *names))

    def _positions(self, reading: _Reading) -> Mapping[str, int]:
        reading.positions = reading.positions or reading.kind.positions(reading.header, self.options.columns)
        return reading.positions

    def _answers_in(self, row: Row, plan: Plan) -> Iterator[Record]:
        if len(row.cells) > len(row.header.names) and any(row.cells[len(row.header.names) :]):
            self.findings.remark("Cells to the right of the last heading were not read.")
        for each in plan:
            # One of two tables side by side may be the shorter.
            if each.part and each.kind is not Quiz and not any(row.cells[at] for at in each.part.own):
                continue
            each.layout = each.layout or self._layout(each.kind, each.header)
            try:
                yield each.layout.record(each.cut(row))
            except (BadRow, LeftOut) as problem:
                self._note(problem, row)

    def _note(self, problem: BadRow | LeftOut, row: Row) -> None:
        noted = LeftOut("It is a row of totals") if _label(_first_cell(row)) in _SUMMARIES else problem
        self.findings.note(noted, row.line, row.header.sheet)

    def _rows(self, findings: Findings, progress: Progress | None = None) -> Iterator[Row]:
        named = listed([quoted(name) for name in self.options.columns.values() if name])
        needs = f"{named}, and among all its columns {_NEEDS}" if named else _NEEDS
        try:
            yield from self.source.rows(lambda header: bool(self._known(header)), needs, findings, progress)
        except NoHeader:
            # Tried last, since a title such as "Name, Sam, Week, 3-4" looks like such a header too.
            yield from self.source.rows(
                lambda header: bool(self._plan_for(header)), needs, findings, progress
            )

    def _plan_for(self, header: Header) -> Plan:
        return self._known(header) or self._as_quiz(header, quiz_parts(header, self._heads_a_problem))

    def _heads_a_problem(self, heading: str) -> bool:
        with_points = NumberStyle("comma", tuple).with_points(heading, "problem", 0)
        return self.is_problem(heading) or self.is_problem(with_points)

    def _known(self, header: Header) -> Plan:
        """The plan for a header that can be known by its headings alone."""
        whole = self._kind(header)
        if whole in (None, Sheet, Layout):
            if not whole and (quiz := self._as_quiz(header, quiz_parts(header))):
                return quiz
            parts = repeated_parts(header, self._fields_in)
            plan = [_Reading(kind, part.header, part) for part in parts if (kind := self._kind(part.header))]
            if plan and len(plan) == len(parts):
                return plan
        return [_Reading(whole, header)] if whole else []

    def _as_quiz(self, header: Header, parts: list[Part]) -> Plan:
        found = Quiz.positions(header, self.options.columns)
        return (
            [_Reading(Quiz, part.header, part) for part in parts] if found.keys() & {"learner", "at"} else []
        )

    def _kind(self, header: Header) -> type[Layout] | None:
        columns = self.options.columns
        for kind in chain([Sheet] if columns.get("answer") else [], LAYOUTS):
            if kind.fits(header, kind.positions(header, columns)):
                return kind
        return None

    def _fields_in(self, header: Header) -> Mapping[str, int]:
        kind = self._kind(header)
        return kind.positions(header, self.options.columns) if kind else {}

    def _layout(self, kind: type[Layout], header: Header) -> Layout:
        name = self.source.name
        for field, heading in self.options.columns.items():
            if heading and heading not in header:
                raise FileError(f"{name} has no column {quoted(heading)} to read as {field}.")
        layout = kind(header, self._context)
        if not layout.columns.keys() & {"learner", "learner_id"} and not self.options.learner:
            if not kind.default_learner:
                raise FileError(f"{name} has no learner column; say whose answers they are with --learner.")
            self.default_learner = kind.default_learner
            self.findings.remark(f"The learner is called {quoted(kind.default_learner)}; --learner sets it.")
        self.findings.layout = self.findings.layout or kind.title
        for field, at in layout.columns.items():
            if field != "learner_id" or at != layout.columns.get("learner"):
                self.findings.read_as(field, header.written[at])
        return layout

    def _cells(self) -> Iterator[tuple[str, str]]:
        """A look ahead through the whole table, to settle how it is written."""
        for row in self._rows(Findings()):
            yield SEPARATOR, row.header.separator
            for each in self._plan(row.header):
                cells, positions = each.cut(row).cells, self._positions(each)
                yield from ((field, cells[positions[field]]) for field in _STYLED if field in positions)

    def _dates(self) -> Iterator[str]:
        return (text for field, text in self._cells() if field == "at")


def _first_cell(row: Row) -> str:
    return next(filter(None, row.cells), "")


def _label(text: str) -> str:
    return column_key(text[:30]).removesuffix("s")
