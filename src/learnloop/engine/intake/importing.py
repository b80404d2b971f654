"""Taking a file of answers, or another database's export, into the log: all of it or none."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, tzinfo
from os import PathLike
from typing import TYPE_CHECKING, Any

from learnloop import clock
from learnloop.bundled import parts_of
from learnloop.engine.adopting import adoptions_in, newer
from learnloop.engine.backend import Backend
from learnloop.engine.core import Engine
from learnloop.engine.inside import backend_of
from learnloop.engine.intake.identities import Identities, labels
from learnloop.engine.intake.namesakes import Namesakes
from learnloop.engine.intake.recording import EventFactory, stamp
from learnloop.engine.intake.row_ids import Digests, RowIds, UndatedRows, digest_in, keyed_id, written_time
from learnloop.engine.intake.rows import Marker, moment
from learnloop.engine.store.learner_log import LearnerLog
from learnloop.errors import InvalidInput
from learnloop.formats.logs.reading import LogFile
from learnloop.formats.logs.records import (
    DateOrder,
    DecimalMark,
    LeftOut,
    Namesake,
    ReadOptions,
    Record,
    RowNote,
    TimeUnit,
)
from learnloop.log.codec import checked_extra, checked_label
from learnloop.log.corrections import Corrections
from learnloop.log.events import Attempt, Correction, Event, Observation
from learnloop.log.merging import HASHED_ID_PREFIX
from learnloop.log.names import Identity
from learnloop.text import count_of, quoted

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, slots=True)
class ImportReport:
    """What an import did or, after a dry run, would do."""

    layout: str
    """What the file was taken for, such as "an ASSISTments log"."""
    columns: Mapping[str, str]
    """The heading from which each field was read."""
    source: str | None
    """The name by which the import can be withdrawn. None for a lossless export, which keeps its own."""
    added: int
    known: int
    """Answers or events that the log held already. Withdrawn ones that now count again are in `added`."""
    learners: tuple[str, ...]
    new_learners: tuple[str, ...]
    left_out: tuple[RowNote, ...]
    """Sound rows that hold no evidence, such as blank answers. Each has a `line`, `cause` and `sheet`."""
    bad: tuple[RowNote, ...]
    """Malformed rows. There are none unless `skip_bad` or `dry_run` was set."""
    remarks: tuple[str, ...]
    dry_run: bool

    def to_dict(self) -> dict[str, Any]:
        """JSON-ready, with every line listed."""
        notes = {name: [note._asdict() for note in getattr(self, name)] for name in ("left_out", "bad")}
        return {name: getattr(self, name) for name in self.__slots__} | notes


def import_file(
    engine: Engine,
    path: "str | PathLike[str] | pd.DataFrame",
    *,
    columns: Mapping[str, str] | None = None,
    skip_bad: bool = False,
    date_order: DateOrder | None = None,
    decimal_mark: DecimalMark | None = None,
    time_unit: TimeUnit | None = None,
    skill_model: str | None = None,
    timezone: str | None = None,
    learner: str | None = None,
    encoding: str | None = None,
    namesake: Namesake | None = None,
    dry_run: bool = False,
) -> ImportReport:
    """Add what is new in a spreadsheet or DataFrame, another tutor's log, xAPI statements or an export.

    A malformed row raises `FileError` and nothing is stored, unless `skip_bad` is set. `dry_run` stores
    nothing and lists such rows in the report.

    `columns` names headings, as in `{"learner": "Child"}`. Three arguments settle what a file may leave open:
    `date_order` is "dmy" or "mdy" for 03/04/2026, `decimal_mark` is "point" or "comma" for 1.250, and
    `time_unit`, such as "ms", is what times count where they are plain numbers. `skill_model` picks among
    DataShop's. Times without a zone are in `timezone`, or else in the learner's zone; new learners get
    `timezone` too. `learner` says whose answers they are, and `encoding` how the text is stored, where the
    file does not. `namesake` is "same" or "different", for an export whose learner has the name of one here
    but another group or grade.
    """
    options = ReadOptions(
        columns=columns or {},
        skip_bad=skip_bad,
        date_order=date_order,
        decimal_mark=decimal_mark,
        time_unit=time_unit,
        skill_model=skill_model,
        timezone=timezone,
        learner=learner,
        encoding=encoding,
        namesake=namesake,
        dry_run=dry_run,
    )
    return import_log(engine, LogFile(path, options))


def import_log(engine: Engine, log: LogFile, home_zone: str | None = None) -> ImportReport:
    """`home_zone` is the zone of new learners, unless the log's options name one."""
    backend, options, findings = backend_of(engine), log.options, log.findings
    backend.notice_adoptions()
    learners: dict[Identity, None] = {}
    # An export brings its learner's own zone, or the lack of one, and its events' own sources.
    rows = None if log.is_archive else _Rows(backend, log, options.timezone or home_zone)

    def accepted() -> Iterator[tuple[Identity, Event]]:
        for entry in rows.events() if rows else Namesakes(backend.store.learners, log).events():
            # After a bad row nothing will be stored, but the rest is read so that every fault is named.
            if not findings.bad or options.skip_bad or options.dry_run:
                learners[entry[0]] = None
                yield entry
        findings.sort()
        if not options.dry_run:
            log.refuse_bad_rows("nothing was imported")

    before = adoptions_in(backend.store)
    zone = rows.new_zone if rows else None
    merged = backend.merge(
        accepted(), timezone=zone, dry_run=options.dry_run, keep_known=bool(rows), adoptions=log.adoptions
    )
    for each in newer(log.adoptions, before):
        change = "drops the adopted" if each.dropped else "adopts the"
        findings.remark(f"The export {change} misconception {quoted(each.name, 100)}, for every learner.")
    return ImportReport(
        layout=findings.layout,
        columns=findings.columns,
        source=rows.source if rows else None,
        added=max(merged.added - (rows.voided if rows else 0), 0),
        known=merged.known,
        learners=tuple(labels(learners).values()),
        new_learners=tuple(merged.new_learners),
        left_out=tuple(findings.left_out),
        bad=tuple(findings.bad),
        remarks=tuple(findings.all_remarks()),
        dry_run=options.dry_run,
    )


@dataclass(slots=True)
class _Timeline:
    zone: tzinfo
    latest: datetime | None = None
    """The time of the learner's last dated row so far."""


class _Rows:
    """Makes events of one file's records."""

    def __init__(
        self, backend: Backend, log: LogFile, new_zone: str | None, *, look_back: bool = True
    ) -> None:
        self.source, self.new_zone = f"import-{log.fingerprint()[:8]}", new_zone
        self.voided = 0
        """How many of the events are corrections, and so no answers."""
        self._log, self._factory = log, EventFactory(backend.curriculum, self.source)
        self._known = {each.identity: backend.log(each) for each in backend.store.learners.all()}
        self._identities = Identities(
            self._known, lambda: log.learners(lambda: backend.curriculum), log.findings
        )
        self._marker = Marker(self._factory)
        self._ids = RowIds(backend.curriculum)
        self._undated = UndatedRows(
            self._ids, self._known if look_back else {}, lambda: _digests(backend, log, new_zone)
        )
        self._now = clock.now()
        self._timelines: dict[Identity, _Timeline] = {}

    def events(self) -> Iterator[tuple[Identity, Event]]:
        findings = self._log.findings
        undated = unmarked = 0
        for record in self._log.records(lambda: self._factory.curriculum):
            try:
                learner = self._identities.of(record)
                event = self._event(learner, record)
            except (InvalidInput, LeftOut) as problem:
                findings.note(problem, record.line, record.sheet)
                continue
            undated += record.at is None
            unmarked += bool(record.problem) and isinstance(event, Observation)
            yield learner, event
        if unmarked:
            unread = count_of(unmarked, "problem")
            findings.remark(f"The curriculum cannot read {unread}, so the file's skills and marks are used.")
        if undated:
            dated = any(timeline.latest for timeline in self._timelines.values())
            when = "the date of the learner's row above, or else today's" if dated else "today's date"
            findings.remark(f"No date was given for {count_of(undated, 'answer')}, so {when} is used.")
        for sentence in self._undated.remarks():
            findings.remark(sentence)
        self._identities.remark()
        yield from self._corrections()

    def _corrections(self) -> Iterator[tuple[Identity, Event]]:
        voids, voided = _Voids(self.source), self._log.voided
        yield from voids.corrections(voided, self._known.values())
        self.voided = voids.new
        if voids.new:
            self._log.findings.remark(
                f"The file voids {count_of(voids.new, 'answer')} from an earlier import."
            )
        if unmet := sum(not in_file and id not in voids.found for id, in_file in voided.items()):
            self._log.findings.remark(
                f"The file voids {count_of(unmet, 'statement')} that no import has brought; "
                "if a later one does, import this file again."
            )

    def _timeline(self, learner: Identity) -> _Timeline:
        known = None if self._log.options.timezone else self._known.get(learner)
        timeline = self._timelines[learner] = _Timeline(
            clock.zone(known.profile()[1] if known else self.new_zone)
        )
        return timeline

    def _id(self, learner: Identity, record: Record, marked: Attempt | None) -> str:
        if record.id:
            return checked_label("id", record.id)
        if record.key:
            return self._ids.keyed(record, record.key, marked)
        digest = self._ids.digest(record, marked)
        if record.at is None:
            return self._undated.id(learner, digest)
        self._undated.pass_dated(learner, written_time(record))
        return self._ids.next(learner, digest)

    def _event(self, learner: Identity, record: Record) -> Event:
        timeline = self._timelines.get(learner) or self._timeline(learner)
        stated = moment(record, timeline.zone, self._now)
        timeline.latest = stated or timeline.latest
        marked = self._marker.mark(record)
        id = self._id(learner, record, marked)
        at, seconds, assisted = timeline.latest or self._now, record.seconds, record.assisted
        extra = {**(record.extra or {}), "split": record.split} if record.split else record.extra
        if marked:
            fields = stamp(self.source, at, id)
            return replace(marked, **fields, seconds=seconds, assisted=assisted, extra=checked_extra(extra))
        problem, answer = record.as_written or (record.problem, record.answer)
        return self._factory.observation(
            record.skills,
            bool(record.correct),
            item=record.item,
            at=at,
            seconds=seconds,
            id=id,
            assisted=assisted,
            timed=stated is not None,
            answer=answer or None,
            extra={**(extra or {}), "problem": problem} if problem else extra,
        )


class _Voids:
    """A voiding statement names neither learner nor question, so every imported answer is looked at."""

    def __init__(self, source: str) -> None:
        self._source = source
        self.found: set[str] = set()
        """The statements that some learner's log holds."""
        self.new = 0

    def corrections(
        self, statements: Collection[str], logs: Iterable[LearnerLog]
    ) -> Iterator[tuple[Identity, Correction]]:
        standing: dict[tuple[str, str | None], dict[str, list[Identity]]] = defaultdict(dict)
        for log in logs if statements else ():
            events = list(log.events())
            voided = Corrections(enumerate(events)).voided
            for event in events:
                if isinstance(event, Observation) and event.id.startswith(HASHED_ID_PREFIX):
                    for name in (event.curriculum, *parts_of(event.curriculum)):
                        holders = standing[name, event.item].setdefault(event.id, [])
                        holders += [] if event.id in voided else [log.journal.identity]
        for (curriculum, item), answers in standing.items():
            for statement in statements:
                if (id := keyed_id(curriculum, statement, item)) in answers:
                    self.found.add(statement)
                    self.new += len(answers[id])
                    void = Correction(**stamp(self._source, id=f"{id}-void"), action="void", targets=(id,))
                    yield from ((holder, void) for holder in answers[id])


def _digests(backend: Backend, log: LogFile, new_zone: str | None) -> Digests:
    digests = defaultdict(list)
    for learner, event in _Rows(backend, log.again(), new_zone, look_back=False).events():
        if digest := digest_in(event.id):
            digests[learner].append(digest)
    return digests
