"""What every reader of a log takes and gives, whatever the layout of the file."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple, get_args

from learnloop.errors import FileError, InvalidInput
from learnloop.text import count_of, listed, mid_sentence, quoted

DateOrder = Literal["dmy", "mdy"]
DecimalMark = Literal["point", "comma"]
Namesake = Literal["same", "different"]
TimeUnit = Literal["ms", "seconds", "minutes", "hours", "days"]

# More headings than this would not be read.
_HEADINGS_SHOWN = 12


@dataclass(frozen=True, slots=True, kw_only=True)
class ReadOptions:
    """What the user says about a file where the file itself does not."""

    columns: Mapping[str, str] = field(default_factory=dict)
    skip_bad: bool = False
    date_order: DateOrder | None = None
    decimal_mark: DecimalMark | None = None
    time_unit: TimeUnit | None = None
    skill_model: str | None = None
    timezone: str | None = None
    learner: str | None = None
    encoding: str | None = None
    namesake: Namesake | None = None
    dry_run: bool = False

    def __post_init__(self) -> None:
        for name, kind in (
            ("date_order", DateOrder),
            ("decimal_mark", DecimalMark),
            ("time_unit", TimeUnit),
            ("namesake", Namesake),
        ):
            if (given := getattr(self, name)) not in (None, *get_args(kind)):
                wanted = listed(get_args(kind), "or")
                raise InvalidInput(f"The {name.replace('_', ' ')} must be {wanted}, not {quoted(given)}.")


@dataclass(slots=True)
class Record:
    """One answer. It has a problem and an answer to be marked, or skills and a mark, or both."""

    line: int
    learner: str
    sheet: str | None = None
    learner_id: str = ""
    """Exact, where the file gives one."""
    problem: str = ""
    answer: str = ""
    as_written: tuple[str, str] | None = None
    """The problem and the answer, if their decimal commas have been made points."""
    skills: tuple[str, ...] = ()
    item: str | None = None
    correct: bool | None = None
    credit: float | None = None
    """An app's own mark, in a file that learnloop wrote."""
    at: datetime | None = None
    """Without a zone where the file gives none."""
    date_only: bool = False
    seconds: float | None = None
    assisted: bool = False
    order: int | None = None
    """Its place in time, where the file numbers its rows."""
    split: str | None = None
    grade: str = ""
    """As written. It may be the learner's school grade, or a score."""
    key: str = ""
    """The id that the other system gave it."""
    id: str | None = None
    """Its event id, in a file that learnloop wrote."""
    curriculum: str | None = None
    names_in_id: tuple[str, ...] = ()
    """Stands for its item and skills in its id, where those come from the file's name, which may change."""
    extra: dict[str, str] | None = None
    """Its other cells, by heading."""


class Unclear(FileError):
    """The file does not settle something that holds for a whole column, so the user must."""

    def __init__(self, doubt: str, option: str, question: str, replies: Mapping[str, str]) -> None:
        """`replies` gives the value of the option for each word that answers the question."""
        super().__init__(doubt, option, question, replies)
        self.doubt, self.option, self.question, self.replies = doubt, option, question, replies

    def __str__(self) -> str:
        flag = f"--{self.option.replace('_', '-')} {listed(list(self.replies.values()), 'or')}"
        return f"{self.doubt}; say which with {flag} ({self.option}= in Python)."


class BadRow(InvalidInput):
    """A row is malformed. The message is its cause."""


class LeftOut(Exception):
    """A row is sound but holds no evidence. The message says why."""


class RowNote(NamedTuple):
    """Why one row was not read."""

    line: int
    cause: str
    sheet: str | None = None

    @property
    def place(self) -> str:
        return f"line {self.line}" if self.sheet is None else f"row {self.line} of sheet {quoted(self.sheet)}"


@dataclass(slots=True)
class Findings:
    """What came to light while a file was read.

    A row is *left out* if it holds no evidence: a blank answer, letters for a number, a step with no skill, a
    second try, a row of totals. It is reported by line and never marked wrong, and the rest is read.

    A row is *bad* if it is malformed: an unreadable problem or date, no learner, a date where `1/2` was
    typed, too many cells. It is named with its line and cause, and nothing is stored unless `--skip-bad` is
    given.

    `--dry-run` shows which columns would be read and what would be added. The screen shortens long lists of
    lines, and `import --json` has them all.
    """

    layout: str = ""
    read: dict[str, dict[str, None]] = field(default_factory=dict)
    """For each field, the headings from which it was read."""
    kept: dict[str, str] = field(default_factory=dict)
    """The other columns that held anything, each with one of its cells."""
    left_out: list[RowNote] = field(default_factory=list)
    bad: list[RowNote] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    skill_models: list[str] = field(default_factory=list)
    """Their names, where the file has columns for them."""

    @property
    def columns(self) -> dict[str, str]:
        return {name: ", ".join(headings) for name, headings in self.read.items()}

    def read_as(self, name: str, heading: str) -> None:
        if heading:
            self.read.setdefault(name, {})[heading] = None

    def all_remarks(self) -> list[str]:
        names = [quoted(name, 30) for name in self.kept]
        if len(names) > _HEADINGS_SHOWN:
            names[_HEADINGS_SHOWN:] = [count_of(len(names) - _HEADINGS_SHOWN, "other")]
        kept = [f"Kept for analysis only: {listed(names)}."] if names else []
        return [*self.remarks, *kept]

    def note(self, problem: InvalidInput | LeftOut, line: int, sheet: str | None = None) -> None:
        notes = self.left_out if isinstance(problem, LeftOut) else self.bad
        cause = str(problem).rstrip(".")
        # Each answer in a wide row shares the fault of its date or its learner.
        if notes is self.bad and notes[-1:] == [RowNote(line, cause, sheet)]:
            return
        # Long runs of notes share one cause, and so one string.
        notes.append(RowNote(line, notes[-1].cause if notes and notes[-1].cause == cause else cause, sheet))

    def sort(self) -> None:
        """Put the notes in the file's order, which is lost where rows are sorted before they are marked."""
        for notes in (self.left_out, self.bad):
            if all(note.sheet is None for note in notes):
                notes.sort(key=lambda note: note.line)

    def remark(self, sentence: str) -> None:
        if sentence not in self.remarks:
            self.remarks.append(sentence)

    def sentences(self, limit: int = 10) -> list[str]:
        """The findings in short: rows are grouped by cause, and at most `limit` causes are given."""
        return [
            *self.all_remarks(),
            *_by_cause(self.left_out, "left out", limit),
            *_by_cause(self.bad, "not readable", limit),
        ]


def _by_cause(notes: Sequence[RowNote], verdict: str, limit: int) -> Iterator[str]:
    groups: dict[str, list[RowNote]] = {}
    rest = []
    for note in notes:
        if note.cause in groups or len(groups) < limit:
            groups.setdefault(note.cause, []).append(note)
        else:
            rest.append(note)
    for cause, alike in groups.items():
        yield f"{count_of(len(alike), 'row')} {verdict}, at {places(alike)}: {mid_sentence(cause)}."
    if rest:
        yield f"{count_of(len(rest), 'more row')} {verdict}, at {places(rest)}."


def places(notes: Sequence[RowNote], limit: int = 8) -> str:
    """'lines 3, 7-9 and 12', cut short after `limit` runs."""
    runs: list[list[RowNote]] = []
    for note in notes:
        if runs and (runs[-1][-1].sheet, runs[-1][-1].line + 1) == (note.sheet, note.line):
            runs[-1][1:] = [note]
        elif runs and (runs[-1][-1].sheet, runs[-1][-1].line) == (note.sheet, note.line):
            pass
        elif len(runs) < limit:
            runs.append([note])
        else:
            return _spelled(runs, f"{len(notes) - notes.index(note):,} more")
    return _spelled(runs)


def _spelled(runs: list[list[RowNote]], *more: str) -> str:
    words = [
        "-".join(str(note.line) for note in run) + (f" ({quoted(run[0].sheet)})" if run[0].sheet else "")
        for run in runs
    ]
    noun = "line" if runs[0][0].sheet is None else "row"
    return f"{noun}{'s' if sum(map(len, runs)) > 1 else ''} {listed([*words, *more])}"
