"""The lossless export, as JSON Lines: a header, adopted misconceptions, events, and a count of those.

`.jsonl` holds every event in every curriculum, with skips, corrections and settings. Use it to move or merge
a learner. It has a header, a line `{"adopted":{...}}` for each adopted misconception, a line for each event,
and a line that counts the events. A file that is cut short or has lost a line is refused, and `--skip-bad`
takes what is left. Earlier versions still open, and a newer one is refused. Exports can be imported in any
order and any number of times, or joined end to end. Their events keep their own sources.

An export's learner is matched by their own id if they have one, and else by name, or by the name that they
had first. A known id with other content is a `Conflict`, and nothing of the file is stored, unless either
copy came through a spreadsheet or xAPI, which lose detail. Of two grades, time zones, names or groups, the
one that was set last stands, unless it is a name that is taken here.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from learnloop.errors import FileError, LearnloopError
from learnloop.formats.logs.records import BadRow, Findings
from learnloop.formats.tables.json_values import Numbered, Unparsed
from learnloop.log.codec import from_data, to_data, to_json
from learnloop.log.events import Event
from learnloop.log.names import Identity
from learnloop.subjects.adopted.adoption import Adoption
from learnloop.text import count_of, quoted

FORMAT = "learnloop-export"
# Version 2 added the learner's id and group to the header. Each adds fields that older releases refuse.
VERSION = 3
ADOPTED = "adopted"


def lines(learner: Identity, events: Iterable[Event], adoptions: Iterable[Adoption]) -> Iterator[str]:
    name, id, group = learner
    yield _line({"format": FORMAT, "version": VERSION, "learner": name, "id": id, "group": group})
    yield from (_line({ADOPTED: each.to_data()}) for each in adoptions)
    count = 0
    for event in events:
        yield _line(to_data(event))
        count += 1
    yield _line({"end": FORMAT, "events": count})


def _line(data: object) -> str:
    # ASCII survives any editor, and keeps Unicode's own line separators out of the line.
    return to_json(data) + "\n"


def is_part(value: Any) -> bool:
    """Whether this JSON value comes from such an export, even one that has lost its header."""
    if not isinstance(value, dict):
        return False
    return FORMAT in (value.get("format"), value.get("end")) or value.keys() >= {
        "recorded_at",
        "source",
        "id",
    }


def read(
    values: Iterable[Numbered], findings: Findings, adoptions: list[Adoption]
) -> Iterator[tuple[int, Identity, Event]]:
    """Each event with its line and its learner. It fills `adoptions`. Exports may be joined end to end."""
    learner, count, line = None, 0, 0
    for line, value in values:
        keys = value if isinstance(value, dict) else {}
        if keys.get("format") == FORMAT:
            if learner is not None:
                findings.note(BadRow("The export above this line is cut short"), line)
            learner, count = _learner_in(keys, line), 0
        elif learner is None:
            raise FileError(f"The export has lost the header that names its learner, above line {line}.")
        elif keys.get("end") == FORMAT:
            if (stated := keys.get("events")) != count:
                cause = f"The export has {count_of(count, 'event')} but was written with {quoted(stated)}"
                findings.note(BadRow(cause), line)
            learner = None
        else:
            count += ADOPTED not in keys
            try:
                if isinstance(value, Unparsed):
                    raise BadRow(value)
                if ADOPTED in keys:
                    adoptions.append(Adoption.from_data(keys[ADOPTED]))
                else:
                    yield line, learner, from_data(value)
            except LearnloopError as error:
                findings.note(BadRow(str(error)), line)
    if learner is not None:
        findings.note(BadRow("The export is cut short after this line"), line)


def _learner_in(header: dict[str, Any], line: int) -> Identity:
    version, learner = header.get("version"), header.get("learner")
    if isinstance(version, int) and version > VERSION:
        raise FileError(
            f"The export has format version {version}, from a newer learnloop; upgrade to read it."
        )
    if version not in range(1, VERSION + 1) or not isinstance(learner, str):
        raise FileError(f"The export's header on line {line} lacks its version or its learner.")
    return Identity(learner, header.get("id"), header.get("group")).cleaned()
