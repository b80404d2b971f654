"""One way in for every log: find out what the file is, and give its answers one at a time.

`import`, `fit`, `evaluate` and `analyse` read the same files, with the same options. A file is recognised by
its content, not its name. `import_file` and `read_attempts` also take a pandas DataFrame. Files are streamed,
and an import reads and checks the whole file before it locks the database, so that others can go on
practising.
"""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import copy
from dataclasses import replace
from itertools import chain
from typing import Any

from learnloop import clock
from learnloop.curriculum.course import Curriculum
from learnloop.errors import FileError, InvalidInput
from learnloop.formats.exports import archive, xapi
from learnloop.formats.files import Progress, is_workbook, open_bytes, open_text, users_path
from learnloop.formats.logs.headings import checked_map
from learnloop.formats.logs.records import BadRow, Findings, ReadOptions, Record, places
from learnloop.formats.logs.statements import StatementLog
from learnloop.formats.logs.table_log import TableLog
from learnloop.formats.tables.dates import DateReader
from learnloop.formats.tables.json_values import Numbered, json_values, starts_as_json
from learnloop.formats.tables.sources import Frame, JsonObjects, Source, TableFile, cell_of
from learnloop.formats.tables.time_scales import UNKNOWN_START
from learnloop.log.events import Event
from learnloop.log.names import Identity
from learnloop.subjects.adopted.adoption import Adoption
from learnloop.text import count_of, mid_sentence, quoted


class LogFile:
    """A log on disk or in a DataFrame. Reading it fills `findings`; `refuse_bad_rows` then acts on them."""

    def __init__(self, path: object, options: ReadOptions, progress: Progress | None = None) -> None:
        clock.zone(options.timezone)
        self.options = replace(options, columns=checked_map(options.columns))
        self.findings = Findings()
        self.voided: Mapping[str, bool] = {}
        """Once it has been read: the xAPI statements that it voids, each with whether it holds them too."""
        self.adoptions: list[Adoption] = []
        """Once it has been read: the adopted misconceptions in an export."""
        self.progress = progress
        self._first: Any = None
        self._source: Source
        if Frame.is_one(path):
            self._source = Frame(path)
            return
        self._path = users_path(path)
        self._source = TableFile(self._path, options.encoding)
        if not is_workbook(self._path) and self._starts_as_json():
            self._source = JsonObjects(self._path, options.encoding)
            self._first = next(self._values(), (0, None))[1]

    @property
    def name(self) -> str:
        """As messages name it."""
        return self._source.name

    @property
    def is_archive(self) -> bool:
        """It is learnloop's lossless export, so it gives `events` rather than `records`."""
        return archive.is_part(self._first)

    def events(self) -> Iterator[tuple[int, Identity, Event]]:
        """Each event with its line and its learner."""
        self.findings.layout = "a learnloop export"
        if self.options.learner:
            self.findings.remark("The file names its learner, so --learner was not used.")
        return archive.read(self._values(self.progress), self.findings, self.adoptions)

    def records(self, curriculum: Callable[[], Curriculum]) -> Iterator[Record]:
        """The answers, in the file's order unless it numbers them. The curriculum is opened if needed."""
        findings, named_any = self.findings, False
        reader, skills = self._reader(curriculum, findings), dict[tuple[str, ...], None]()
        for record in reader.records(self.progress):
            if not record.learner:
                record.learner, named_any = self.options.learner or reader.default_learner, True
            if record.learner:
                findings.kept.update(record.extra or ())
                skills[record.skills] = None
                yield record
            else:
                findings.note(BadRow("The learner is missing"), record.line, record.sheet)
        if isinstance(reader, StatementLog):
            self.voided = reader.voided
        if self.options.learner and not named_any:
            findings.remark("The file names its learners, so --learner was not used.")
        self._remark_on_times(reader.dates)
        self._remark_on_skills(chain.from_iterable(skills))

    def again(self) -> "LogFile":
        """The same file, for a look ahead that leaves no findings here."""
        other = copy(self)
        other.findings, other.adoptions, other.progress = Findings(), [], None
        return other

    def learners(self, curriculum: Callable[[], Curriculum]) -> set[tuple[str, str]]:
        """A look ahead at every name in the file, with each id that comes with it."""
        records = self._reader(curriculum, Findings()).records(None)
        return {(record.learner, record.learner_id) for record in records}

    def refuse_bad_rows(self, outcome: str) -> None:
        """Call after reading. `outcome` says what the refusal means, such as "nothing was imported"."""
        self.findings.sort()
        if not self.findings.bad or self.options.skip_bad:
            return
        first, *others = self.findings.bad
        more = (
            f", and {count_of(len(others), 'more row')} cannot be read ({places(others)})" if others else ""
        )
        raise FileError(
            f"{self.name}, {first.place}: {mid_sentence(first.cause)}{more}; "
            f"{outcome}, so fix the file or use --skip-bad."
        )

    def fingerprint(self) -> str:
        """The same for the same bytes read in the same way."""
        options = self.options
        choices = (sorted(options.columns.items()), options.date_order, options.skill_model, options.learner)
        if isinstance(self._source, Frame):
            digest = hashlib.sha256(ascii(self._source.header.names).encode())
            for values in self._source.values():
                digest.update(ascii([cell_of(value) for value in values]).encode())
        else:
            with open_bytes(self._path) as content:
                digest = hashlib.file_digest(content, "sha256")
        digest.update(ascii((*choices, *filter(None, (options.decimal_mark, options.time_unit)))).encode())
        return digest.hexdigest()

    def _reader(self, curriculum: Callable[[], Curriculum], findings: Findings) -> StatementLog | TableLog:
        def is_problem(text: str) -> bool:
            try:
                curriculum().parse(text)
            except InvalidInput:
                return False
            return True

        if xapi.statement_in(self._first):
            return StatementLog(self._values, self.options, findings)
        return TableLog(self._source, self.options, findings, is_problem)

    def _remark_on_times(self, dates: DateReader) -> None:
        if dates.scale and dates.scale.start == UNKNOWN_START:
            self.findings.remark(
                f"The times count from a start that the file does not give, so they are dated from "
                f"{UNKNOWN_START:%Y-%m-%d} and only their gaps are true."
            )

    def _remark_on_skills(self, skills: Iterable[str]) -> None:
        """Names are exact, since they may be ids, but a person who typed them may have meant one skill."""
        first: dict[str, str] = {}
        alike = [
            (skill, other)
            for skill in dict.fromkeys(skills)
            if (other := first.setdefault(skill.casefold().rstrip("."), skill)) != skill
        ]
        if alike:
            skill, other = map(quoted, alike[0])
            more = f", and likewise {count_of(len(alike) - 1, 'other')}" if alike[1:] else ""
            self.findings.remark(f"{skill} is taken as a different skill from {other}{more}.")

    def _starts_as_json(self) -> bool:
        with open_text(self._path, self.options.encoding) as text:
            return starts_as_json(text.read(4096))

    def _values(
        self, progress: Progress | None = None, page_ended: Callable[[bool], object] | None = None
    ) -> Iterator[Numbered]:
        with open_text(self._path, self.options.encoding, progress) as text:
            yield from json_values(self._path, text, page_ended)
