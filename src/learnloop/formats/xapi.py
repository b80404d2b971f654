"""xAPI 1.0.3 statements with the verb `answered`, in and out."""

import json
from collections.abc import Container, Iterable, Iterator
from typing import Any
from urllib.parse import quote
from uuid import NAMESPACE_URL, uuid5

from learnloop.errors import FileError
from learnloop.formats import cells
from learnloop.formats.dates import DateReader
from learnloop.formats.records import BadRow, LeftOut, Record
from learnloop.log.events import Attempt, Observation
from learnloop.text import quoted

ANSWERED = "http://adlnet.gov/expapi/verbs/answered"
VOIDED = "http://adlnet.gov/expapi/verbs/voided"
_INTERACTION = "http://adlnet.gov/expapi/activities/cmi.interaction"
_OBJECTIVE = "http://adlnet.gov/expapi/activities/objective"
_ATTEMPT = "http://adlnet.gov/expapi/activities/attempt"
# xAPI names everything by address. The domain .invalid is reserved, so these can never lead anywhere.
HOME = "https://learnloop.invalid"
_EXTENSION = f"{HOME}/xapi/v1/event"


def lines(learner: str, answers: Iterable[Attempt | Observation]) -> Iterator[str]:
    """A JSON list of statements, as a learning record store takes it."""
    yield "["
    for number, event in enumerate(answers):
        yield ("," if number else "") + "\n" + json.dumps(_statement_of(learner, event))
    yield "\n]\n"


def _statement_of(learner: str, event: Attempt | Observation) -> dict[str, Any]:
    """One answer as a statement. The same event always gets the same statement id."""
    result: dict[str, Any] = {"success": event.correct}
    definition: dict[str, Any] = {"type": _INTERACTION}
    ours: dict[str, Any] = {key: getattr(event, key) for key in ("id", "source", "curriculum", "assisted")}
    if isinstance(event, Attempt):
        skills, question = [event.skill], event.problem
        definition |= {"interactionType": "fill-in", "name": {"und": event.problem}}
        result["response"] = event.answer
        ours["problem"] = event.problem
    else:
        skills, question = list(event.skills), event.item or "~~".join(event.skills)
        definition |= {"interactionType": "other", "name": {"und": question}}
        ours |= {"skills": skills, "item": event.item}
    if event.seconds is not None:
        # The specification allows no finer duration than a hundredth of a second.
        result["duration"] = f"PT{event.seconds:.2f}S"
    parents = [_activity(event, "skills", skill, {"type": _OBJECTIVE}) for skill in skills]
    statement = {
        "id": str(uuid5(NAMESPACE_URL, f"{HOME}/{quote(learner, safe='')}/{quote(event.id, safe='')}")),
        "actor": {"objectType": "Agent", "name": learner, "account": {"homePage": HOME, "name": learner}},
        "verb": {"id": ANSWERED, "display": {"en": "answered"}},
        "object": _activity(event, "questions", question, definition),
        "result": result,
        "context": {"contextActivities": {"parent": parents}, "extensions": {_EXTENSION: ours}},
    }
    if isinstance(event, Attempt) or event.timed:
        statement["timestamp"] = event.at.isoformat(timespec="microseconds").replace("+00:00", "Z")
    return statement


def _activity(event: Attempt | Observation, kind: str, name: str, definition: dict[str, Any]) -> Any:
    address = "/".join([HOME, quote(event.curriculum, safe=""), kind, quote(name, safe="")])
    return {"objectType": "Activity", "id": address, "definition": {"name": {"und": name}, **definition}}


def _at(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _text(value: Any, *keys: str) -> str:
    found = _at(value, *keys)
    return str(found).strip() if isinstance(found, str | int | float) else ""


def statement_in(value: Any) -> dict[str, Any] | None:
    """The statement that a JSON value is, or that a record store has wrapped in it."""
    statement = _at(value, "statement") or value
    return statement if isinstance(statement, dict) and statement.keys() & {"actor", "verb"} else None


def voided_by(value: Any) -> str | None:
    statement = statement_in(value)
    return _text(statement, "object", "id").lower() if _text(statement, "verb", "id") == VOIDED else None


def time_of(value: Any) -> str:
    statement = statement_in(value)
    return _text(statement, "timestamp") or _text(statement, "stored")


def record_of(
    line: int, value: Any, dates: DateReader, voided: Container[str], skill_model: str | None
) -> Record:
    """Raises `BadRow` or `LeftOut` for a statement that gives no record."""
    if skill_model not in (None, "parent", "question"):
        raise FileError(f"xAPI has the skill models 'parent' and 'question', not {quoted(skill_model)}.")
    statement = statement_in(value)
    verb, question = _text(statement, "verb", "id"), _text(statement, "object", "id")
    if not verb:
        raise BadRow("The statement has no verb")
    if verb.lower().replace("https:", "http:").rstrip("/") != ANSWERED:
        raise LeftOut("The statement's verb is not 'answered'")
    if not question:
        raise BadRow("The statement does not say what was answered")
    key = _text(statement, "id").lower()
    if key in voided:
        raise LeftOut("Another statement voids it")
    record = Record(line, _learner(_at(statement, "actor")), key=key, item=question)
    record.correct = _success(_at(statement, "result"))
    record.answer = _text(statement, "result", "response")
    record.at = dates.read(time_of(statement), line)
    record.seconds = cells.seconds(_text(statement, "result", "duration"))
    record.skills = (question if skill_model == "question" else _parent(statement) or question,)
    if ours := _at(statement, "context", "extensions", _EXTENSION):
        record.id, record.curriculum = _text(ours, "id") or None, _text(ours, "curriculum") or None
        record.problem, record.item = _text(ours, "problem"), _text(ours, "item") or None
        record.assisted = _at(ours, "assisted") is True
        skills = _at(ours, "skills")
        record.skills = tuple(map(str, skills)) if isinstance(skills, list) else ()
    return record


def _learner(actor: Any) -> str:
    """Two people may share a `name`, so the identifier is used."""
    if _text(actor, "objectType") == "Group":
        raise LeftOut("A group answered, not one learner")
    if account := _text(actor, "account", "name"):
        home = _text(actor, "account", "homePage").rstrip("/")
        return account if home in (HOME, "") else f"{account}@{home.split('://')[-1]}"
    identifiers = (_text(actor, key) for key in ("mbox", "mbox_sha1sum", "openid", "name"))
    return next(filter(None, identifiers), "").removeprefix("mailto:")


def _success(result: Any) -> bool:
    """The specification forbids inferring success from the response, so only marks are used."""
    if (success := cells.truth(_text(result, "success"), "success")) is not None:
        return success
    scaled, raw, most = (_at(result, "score", key) for key in ("scaled", "raw", "max"))
    if isinstance(scaled, int | float):
        return scaled >= 1
    if isinstance(raw, int | float) and isinstance(most, int | float):
        return raw >= most
    raise LeftOut("The answer was not marked right or wrong")


def _parent(statement: Any) -> str | None:
    """The nearest quiz or lesson around the question. One sitting of a quiz is no skill."""
    parents = _at(statement, "context", "contextActivities", "parent")
    for parent in parents if isinstance(parents, list) else [parents]:
        if _text(parent, "id") and _text(parent, "definition", "type") != _ATTEMPT:
            return _text(parent, "id")
    return None
