"""Events as JSON-ready data, and back. pydantic reads each field by the type that its event declares."""

import json
import re
from collections.abc import Mapping
from dataclasses import MISSING, fields
from datetime import date, datetime
from functools import cache
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    create_model,
)

from learnloop.bundled import course_of
from learnloop.clock import event_time, in_utc, zone
from learnloop.errors import InvalidInput
from learnloop.log import events
from learnloop.log.events import Answered, Event, Observation
from learnloop.log.names import clean_group, clean_name
from learnloop.text import listed, quoted

KINDS: dict[str, type[Event]] = {
    "attempt": events.Attempt,
    "skip": events.Skip,
    "observation": events.Observation,
    "direction": events.Direction,
    "correction": events.Correction,
    "profile": events.Profile,
    "note": events.Remark,
    "suspicion": events.Suspicion,
    "second-try": events.SecondTry,
    "hint": events.Hint,
    "pick": events.Pick,
    "step": events.StepTry,
    "lesson": events.Taught,
    "start": events.Start,
    "posed": events.Posed,
    "finish": events.Finish,
    "worksheet": events.Handout,
    "activity": events.Done,
}
KIND_OF = {cls: kind for kind, cls in KINDS.items()}

# Labels are indexed, and a PostgreSQL index entry holds about 2,700 bytes.
MAX_LABEL_CHARS = 300
# Several times the longest problem that a curriculum reads.
MAX_TEXT_CHARS = 10_000
LAST_GRADE = 12
# The widest public logs, from ASSISTments and DataShop, have 80 to 150 columns.
MAX_EXTRA_COLUMNS = 200
# The working of the longest written method takes a few hundred characters, and three levels.
MAX_WORKING_CHARS, MAX_DATA_DEPTH = 10_000, 12
# An app's own lesson may hold an image.
MAX_LESSON_CHARS = 1_000_000
# Neither database can hold these in a text column.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
# How a report reached us and how it was read at the time are no part of what happened.
_NOT_CONTENT = ("at", "recorded_at", "source", "skill", "difficulty", "read_with", "extra")
_READING_OF_ATTEMPT = ("correct", "item")

# Unlike pydantic's own writer, this keeps a lone surrogate, which a child's terminal can send.
to_json = json.JSONEncoder(separators=(",", ":"), default=lambda time: time.isoformat()).encode


@cache
def adapter(kind: str) -> TypeAdapter[Event]:
    """Reads and writes a kind of event by its types alone. What is stored already is held to no limits."""
    return TypeAdapter(KINDS[kind])


def to_data(event: Event) -> dict[str, Any]:
    """Every field of the event, with its "kind", ready for `to_json`."""
    kind = KIND_OF[type(event)]
    return {"kind": kind, **adapter(kind).dump_python(event)}


def from_data(data: object) -> Event:
    """The event in data that nobody has vouched for. Raises `InvalidInput`, naming the field at fault."""
    if not isinstance(data, Mapping):
        raise InvalidInput(f"An event must be a JSON object, not {quoted(data)}.")
    values = dict(data)
    kind = values.pop("kind", None)
    if not isinstance(kind, str) or kind not in KINDS:
        raise InvalidInput(f"An event's kind must be {listed(list(KINDS), 'or')}, not {quoted(kind)}.")
    try:
        values = vars(_within_limits(kind).model_validate(values))
    except ValidationError as error:
        raise _explained(error, kind, values) from None
    if "curriculum" in values:
        values["curriculum"] = course_of(values["curriculum"])
    if KINDS[kind] is Observation:
        if not values["skills"]:
            raise InvalidInput("An observation needs at least one skill.")
        values["skills"] = tuple(sorted(set(values["skills"])))
    return KINDS[kind](**values)


def same_content(first: Event, second: Event, *, any_time: bool = False) -> bool:
    """Whether two reports tell of the same thing. Times are compared only where a reporter chose them."""
    if type(first) is not type(second):
        return False
    untimed = (
        any_time
        or (first.at == first.recorded_at and second.at == second.recorded_at)
        or (isinstance(first, Observation) and not first.timed)
    )
    ignored = _NOT_CONTENT + (_READING_OF_ATTEMPT if isinstance(first, Answered) else ())
    return (untimed or first.at == second.at) and all(
        getattr(first, field.name) == getattr(second, field.name)
        for field in fields(first)
        if field.name not in ignored
    )


def is_label(value: object) -> bool:
    """Whether this can be an id, a source or a curriculum's name."""
    return isinstance(value, str) and 0 < len(value) <= MAX_LABEL_CHARS and not _UNSTORABLE.search(value)


def checked_label(name: str, value: Any) -> str:
    if not is_label(value):
        raise _refusal(name, value, f"plain text of 1 to {MAX_LABEL_CHARS} characters")
    return str(value)


def checked_extra(extra: object) -> dict[str, str] | None:
    """An event's extra columns; None if there are none."""
    if extra is None:
        return None
    if not isinstance(extra, Mapping) or len(extra) > MAX_EXTRA_COLUMNS:
        raise _refusal("extra columns", extra, f"at most {MAX_EXTRA_COLUMNS} headings, each with its text")
    return {
        checked_label("heading", heading): _text(text, heading) for heading, text in extra.items()
    } or None


def checked_data(value: object, name: str, max_chars: int) -> Any:
    """A list or dict of lists, dicts, text and numbers, just as they will be read back from the log."""
    refusal = InvalidInput(
        f"The {name} must be JSON data of at most {max_chars:,} characters and {MAX_DATA_DEPTH} levels."
    )
    if not isinstance(value, dict | list | tuple):
        raise InvalidInput(f"The {name} must be a list or a JSON object, not {quoted(value)}.")
    level, size = [value], 0
    for _ in range(MAX_DATA_DEPTH):
        holders = [each for each in level if isinstance(each, dict | list | tuple)]
        if (size := size + sum(map(len, holders))) > max_chars:
            raise refusal
        level = [inner for each in holders for inner in (each.values() if isinstance(each, dict) else each)]
    try:
        text = json.dumps(value, allow_nan=False, separators=(",", ":")) if not level else ""
    except (TypeError, ValueError):
        raise refusal from None
    if not 0 < len(text) <= max_chars:
        raise refusal
    return json.loads(text)


def _data(max_chars: int) -> tuple[Any, str]:
    check = AfterValidator(lambda value, info: checked_data(value, info.field_name, max_chars))
    return Annotated[Any, check], "plain JSON data"


def _text(value: object, name: str = "text") -> str:
    # Not left to pydantic's `max_length`, which refuses a lone surrogate.
    if not isinstance(value, str) or len(value) > MAX_TEXT_CHARS:
        raise _refusal(name, value, f"text of at most {MAX_TEXT_CHARS:,} characters")
    return value


def _zone_name(name: str) -> str:
    zone(name)
    return name


def _refusal(name: str, value: object, wanted: str) -> InvalidInput:
    return InvalidInput(f"The {name} must be {wanted}, not {quoted(value)}.")


def _number(kind: type, low: int, high: int) -> tuple[Any, str]:
    wanted = f"a {'whole ' * (kind is int)}number from {low:,} to {high:,}"
    return Annotated[kind, Field(strict=True, ge=low, le=high)], wanted


def _written(parse: Any) -> BeforeValidator:
    return BeforeValidator(lambda value: parse(str(value) if isinstance(value, str | date) else ""))


_Text = Annotated[str, AfterValidator(_text)]
_GRADE = _number(int, 0, LAST_GRADE)
# What outside data may hold, with the words for it: by the field's name, or else by its type.
_LIMITS: dict[object, tuple[Any, str]] = {
    str: (_Text, f"text of at most {MAX_TEXT_CHARS:,} characters"),
    bool: (Annotated[bool, Field(strict=True)], "true or false"),
    tuple[str, ...]: (tuple[_Text, ...], "a list of names"),
    date: (Annotated[date, _written(date.fromisoformat)], "written like 2026-03-14"),
    datetime: (
        Annotated[datetime, _written(datetime.fromisoformat), AfterValidator(event_time)],
        "written like 2026-03-14T16:30:00+00:00",
    ),
    **dict.fromkeys(
        ("id", "source", "curriculum", "skill", "session", "misconception"),
        (
            Annotated[str, AfterValidator(lambda value, info: checked_label(info.field_name, value))],
            f"plain text of 1 to {MAX_LABEL_CHARS} characters",
        ),
    ),
    "name": (Annotated[str, AfterValidator(clean_name)], "text"),
    "group": (Annotated[str, AfterValidator(lambda group: clean_group(group) or "")], "text"),
    "timezone": (Annotated[_Text, AfterValidator(_zone_name)], "a name like America/Chicago"),
    "extra": (Annotated[Any, AfterValidator(checked_extra)], "headings with their text"),
    "working": _data(MAX_WORKING_CHARS),
    "lesson_blocks": _data(MAX_LESSON_CHARS),
    "lesson_steps": _data(MAX_LESSON_CHARS),
    "steps": _data(MAX_LESSON_CHARS),
    "lesson_outline": (Annotated[Any, AfterValidator(checked_extra)], "names with their text"),
    "until": (
        Annotated[datetime, _written(datetime.fromisoformat), AfterValidator(in_utc)],
        "written like 2026-03-14T16:30:00+00:00",
    ),
    "grade": _GRADE,
    "ceiling": (_GRADE[0] | Literal["none"], _GRADE[1]),
    **dict.fromkeys(("lesson_probability", "credit"), _number(float, 0, 1)),
    # These bounds are far past any real value, and only keep arithmetic on them finite.
    **dict.fromkeys(("number", "total", "level", "place"), _number(int, 1, 10**6)),
    "part": _number(int, 0, 10**6),
    "minutes": _number(float, 0, 10**9),
    "days": _number(int, 0, 36_500),
    "seconds": _number(float, 0, 10**9),
    "difficulty": _number(float, -100, 100),
}


@cache
def _within_limits(kind: str) -> type[BaseModel]:
    """A model with the fields of this kind of event, each held to its limit."""
    limited: dict[str, Any] = {}
    for field in fields(KINDS[kind]):
        optional = field.default is None
        allowed: Any
        for_type = (each for key, each in _LIMITS.items() if _declares(field.type, key))
        allowed, wanted = _LIMITS.get(field.name) or next(for_type, (field.type, None))
        if get_origin(allowed) is Literal:
            wanted = listed(list(map(str, get_args(allowed))), "or")
        default = ... if field.default is MISSING else field.default
        limited[field.name] = (allowed | None if optional else allowed, Field(default, description=wanted))
    return create_model(kind, __config__=ConfigDict(extra="forbid"), **limited)


def _declares(declared: Any, wanted: Any) -> bool:
    return not isinstance(wanted, str) and declared in (wanted, wanted | None)


def _explained(error: ValidationError, kind: str, values: Mapping[str, object]) -> InvalidInput:
    fault = error.errors()[0]
    name = str(fault["loc"][0]) if fault["loc"] else ""
    field = _within_limits(kind).model_fields.get(name)
    if field is None:
        return InvalidInput(f"An event of kind {kind} has no field {quoted(name)}.")
    if name not in values:
        return InvalidInput(f"An event of kind {kind} needs the field '{name}'.")
    if isinstance(cause := fault.get("ctx", {}).get("error"), InvalidInput):
        return cause
    return _refusal(name, values[name], field.description or "as an export writes it")
