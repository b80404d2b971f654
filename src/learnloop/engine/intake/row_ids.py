"""Ids for imported rows.

A row's id comes from its problem, answer and date as written, and from how many equal rows came before it for
that learner. So a longer version of a sheet, or the same sheet saved another way, adds only its new rows, and
a child who gave the same answer twice keeps both. ASSISTments rows are known by `order_id`, and xAPI
statements by their id. A dated row whose problem, answer or date is edited is a new row, so `void` the old
one.

A row without a date is old work only in a file that continues an earlier one: for every learner in both, it
starts with that file's rows, in order. It may have gained one row among them for every three, as when a bad
row is fixed. In any other file the row is new, and `import` says which earlier file had it too.

Each import prints a source name, such as `import-4b87dfab`. `learnloop withdraw SOURCE` takes its rows out of
the evidence, except those that another imported file also holds. Importing the file again brings them back.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2b
from typing import NamedTuple

from learnloop import clock
from learnloop.bundled import PARTS, parts_of
from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.tags import untagged
from learnloop.engine.store.learner_log import LearnerLog
from learnloop.formats.logs.records import Record
from learnloop.formats.tables.cells import as_a_spreadsheet_keeps_it
from learnloop.log.events import Attempt, Correction
from learnloop.log.merging import HASHED_ID_PREFIX, LOSSY_SOURCE_PREFIX
from learnloop.log.names import Identity
from learnloop.text import count_of

# A file that is continued may gain a row in its midst, as when a bad one is fixed, for each so many it had.
ROWS_FOR_EACH_INSERTED = 3
_CONTEXT_CHARS = 12
_ROW_ID = re.compile(rf"{HASHED_ID_PREFIX}([0-9a-f]{{24}})-[0-9a-f.]+")

Digests = Mapping[Identity, Sequence[str]]
"""For each learner, the digests of a file's rows, in order."""


class RowIds:
    """Ids from what a row says and how many rows like it came before, not from where it stands.

    Databases hold these ids, so a change in how they are made would double every file imported again.
    """

    def __init__(self, curriculum: Curriculum) -> None:
        self._curriculum = curriculum
        self._seen: dict[int, int] = {}

    def digest(self, record: Record, marked: Attempt | None) -> str:
        """Of what the row says."""
        if marked:
            # A listed question may since have become a template's, which adds a tag to its text.
            said = [untagged(marked.problem), as_a_spreadsheet_keeps_it(record.answer)]
        else:
            item, *skills = record.names_in_id or (record.item or "", *record.skills)
            said = [item, "01"[bool(record.correct)], *skills]
        return digest_of(self._name(marked), written_time(record), *said)

    def keyed(self, record: Record, key: str, marked: Attempt | None) -> str:
        return keyed_id(self._name(marked), key, record.item)

    def _name(self, marked: Attempt | None) -> str:
        """An answer in a part of a course has had its id from the part's name, however the file is read."""
        course = self._curriculum
        if marked is None:
            return course.opened_as
        topic = skill.topic if (skill := course.skills.get(marked.skill)) else None
        return next((name for name in parts_of(course.name) if topic in PARTS[name].topics), course.name)

    def next(self, learner: Identity, digest: str, under: str = "") -> str:
        """`under` tells apart rows that say the same, and have no date of their own."""
        # Only a hash is kept of each row, to save memory.
        seen_as = hash((learner, digest, under))
        occurrence = self._seen[seen_as] = self._seen.get(seen_as, 0) + 1
        return f"{HASHED_ID_PREFIX}{digest}-{under and f'{under}.'}{occurrence}"


def digest_in(id: str) -> str | None:
    """What `RowIds.digest` gave, if this is the id of a row."""
    found = _ROW_ID.fullmatch(id)
    return found[1] if found else None


def keyed_id(curriculum: str, key: str, item: str | None) -> str:
    """The other system's id names one answer, however often the file repeats it."""
    return f"{HASHED_ID_PREFIX}{digest_of(curriculum, key, item or '')}-1"


def digest_of(*said: str) -> str:
    return blake2b("\x1f".join(said).encode(errors="backslashreplace"), digest_size=12).hexdigest()


def written_time(record: Record) -> str:
    """The time without the learner's zone, which may be set or changed between two imports."""
    if record.at is None:
        return ""
    return (clock.in_utc(record.at) if record.at.tzinfo else record.at).isoformat()


class _Row(NamedTuple):
    id: str
    digest: str
    source: str
    """The import that first brought it."""


@dataclass(slots=True)
class _Place:
    """How far the file has been read, for one learner."""

    rows: int = 0
    context: str = ""
    """A hash of the last date, or else of every row so far."""
    dated: bool = False
    old_ids: set[str] = field(default_factory=set)


class UndatedRows:
    """`look_ahead` reads the whole file, and is called only if a learner has been imported before."""

    def __init__(
        self, ids: RowIds, known: Mapping[Identity, LearnerLog], look_ahead: Callable[[], Digests]
    ) -> None:
        self._ids, self._known, self._look_ahead = ids, known, look_ahead
        self._places: dict[Identity, _Place] = defaultdict(_Place)
        self._imports: dict[Identity, dict[str, list[_Row]]] = {}
        self._sources: dict[Identity, dict[str, str]] = {}
        self._repeats = Counter[str]()

    def pass_dated(self, learner: Identity, time: str) -> None:
        place = self._places[learner]
        place.rows, place.context, place.dated = place.rows + 1, time, True

    def id(self, learner: Identity, digest: str) -> str:
        place = self._places[learner]
        place.rows += 1
        context = digest_of(place.context, digest)[:_CONTEXT_CHARS]
        place.context = place.context if place.dated else context
        if not (imports := self._imports_of(learner)):
            return self._ids.next(learner, digest, context)
        if id := self._continued.get(learner, {}).get(place.rows - 1):
            return id
        id = self._ids.next(learner, digest, context)
        if place.dated:
            # It has the date of a row above, which tells it from another day's.
            return id
        if not place.old_ids:
            place.old_ids = {row.id for rows in imports.values() for row in rows}
            self._sources[learner] = {row.digest: source for source, rows in imports.items() for row in rows}
        if source := self._sources[learner].get(digest):
            self._repeats[source] += 1
        while id in place.old_ids:
            id = self._ids.next(learner, digest, context)
        return id

    def remarks(self) -> Iterable[str]:
        for source, rows in self._repeats.most_common(1):
            yield (
                f"{count_of(rows, 'undated row')} of this file also stood in {source}; both count. "
                f"If this file corrects that one, withdraw {source}."
            )

    @cached_property
    def _continued(self) -> dict[Identity, dict[int, str]]:
        """The ids that rows already have, by place: from the longest import that this file continues."""
        digests = self._look_ahead()
        found: dict[str, dict[Identity, dict[int, str]]] = defaultdict(dict)
        differing = set()
        for learner, in_file in digests.items():
            for source, rows in self._imports_of(learner).items():
                if (places := _places_of(rows, in_file)) is None:
                    differing.add(source)
                else:
                    found[source][learner] = places
        longest: dict[Identity, dict[int, str]] = {}
        for source in sorted(found.keys() - differing):
            for learner, places in found[source].items():
                longest[learner] = max(longest.get(learner, {}), places, key=len)
        return longest

    def _imports_of(self, learner: Identity) -> dict[str, list[_Row]]:
        if learner not in self._imports:
            self._imports[learner] = _imports(self._known[learner]) if learner in self._known else {}
        return self._imports[learner]


def _imports(log: LearnerLog) -> dict[str, list[_Row]]:
    """By source, the rows of each earlier file, with those that it only repeated."""
    rows, ids = dict[str, _Row](), defaultdict[str, set[str]](set)
    for event in sorted(log.events(), key=lambda event: event.recorded_at):
        if not event.source.startswith(LOSSY_SOURCE_PREFIX):
            continue
        if isinstance(event, Correction) and event.action == "confirm":
            ids[event.source].update(event.targets)
        elif digest := digest_in(event.id):
            rows[event.id] = _Row(event.id, digest, event.source)
            ids[event.source].add(event.id)
    order = {id: place for place, id in enumerate(rows)}
    held = {source: sorted(each & rows.keys(), key=order.__getitem__) for source, each in ids.items()}
    return {source: [rows[id] for id in each] for source, each in held.items() if each}


def _places_of(rows: Sequence[_Row], in_file: Sequence[str]) -> dict[int, str] | None:
    """Where an earlier file's rows are at the start of this one, in order. None if they are not."""
    end = min(len(rows) + len(rows) // ROWS_FOR_EACH_INSERTED, len(in_file))
    places: dict[int, str] = {}
    # The log knows the order only among the rows that one import brought.
    reached, first_free = Counter[str](), 0
    for row in rows:
        free = (each for each in range(max(reached[row.source], first_free), end) if each not in places)
        if (place := next((each for each in free if in_file[each] == row.digest), None)) is None:
            return None
        places[place], reached[row.source] = row.id, place + 1
        while first_free in places:
            first_free += 1
    return places
