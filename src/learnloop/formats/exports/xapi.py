"""xAPI 1.0.3 statements with the verb `answered`: how they are known, and how ours are written.

`.json` holds the answers that count, as xAPI 1.0.3 `answered` statements. Accounts and activities are named
under the reserved domain `learnloop.invalid`, and durations are rounded to hundredths of a second.
"""

import json
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import quote
from uuid import NAMESPACE_URL, uuid5

from learnloop.log.events import Attempt, Observation
from learnloop.log.names import Identity, is_own_id
from learnloop.text import well_formed

ANSWERED = "http://adlnet.gov/expapi/verbs/answered"
_INTERACTION = "http://adlnet.gov/expapi/activities/cmi.interaction"
_OBJECTIVE = "http://adlnet.gov/expapi/activities/objective"
# xAPI names everything by address. The domain .invalid is reserved, so these can never lead anywhere.
HOME = "https://learnloop.invalid"
EXTENSION = f"{HOME}/xapi/v1/event"


def lines(learner: Identity, answers: Iterable[Attempt | Observation]) -> Iterator[str]:
    """A JSON list of statements, as a learning record store takes it."""
    yield "["
    for number, event in enumerate(answers):
        yield ("," if number else "") + "\n" + json.dumps(_statement_of(learner, event))
    yield "\n]\n"


def _statement_of(learner: Identity, event: Attempt | Observation) -> dict[str, Any]:
    """One answer as a statement. The same event always gets the same statement id."""
    result: dict[str, Any] = {"success": event.correct}
    definition: dict[str, Any] = {"type": _INTERACTION}
    ours: dict[str, Any] = {key: getattr(event, key) for key in ("id", "source", "curriculum", "assisted")}
    if isinstance(event, Attempt):
        skills, question = [event.skill], event.problem
        definition |= {"interactionType": "fill-in", "name": {"und": event.problem}}
        result["response"] = event.answer
        ours["problem"] = event.problem
        if event.credit is not None:
            result["score"], ours["credit"] = {"scaled": event.credit}, event.credit
    else:
        skills, question = list(event.skills), event.item or "~~".join(event.skills)
        definition |= {"interactionType": "other", "name": {"und": question}}
        ours |= {"skills": skills, "item": event.item}
        if event.answer is not None:
            result["response"] = event.answer
    account = learner.name
    if learner.id and is_own_id(learner.id):
        account = learner.id
        ours |= {"learner": learner.name, "learner_id": learner.id}
    if event.extra:
        ours["extra"] = event.extra
    if event.seconds is not None:
        # The specification allows no finer duration than a hundredth of a second.
        result["duration"] = f"PT{event.seconds:.2f}S"
    parents = [_activity(event, "skills", skill, {"type": _OBJECTIVE}) for skill in skills]
    statement = {
        "id": str(uuid5(NAMESPACE_URL, f"{HOME}/{quote(account, safe='')}/{quote(event.id, safe='')}")),
        "actor": {
            "objectType": "Agent",
            "name": learner.name,
            "account": {"homePage": HOME, "name": account},
        },
        "verb": {"id": ANSWERED, "display": {"en": "answered"}},
        "object": _activity(event, "questions", question, definition),
        "result": result,
        "context": {"contextActivities": {"parent": parents}, "extensions": {EXTENSION: ours}},
    }
    if isinstance(event, Attempt) or event.timed:
        statement["timestamp"] = event.at.isoformat(timespec="microseconds").replace("+00:00", "Z")
    return statement


def _activity(event: Attempt | Observation, kind: str, name: str, definition: dict[str, Any]) -> Any:
    name = well_formed(name)
    address = "/".join([HOME, quote(event.curriculum, safe=""), kind, quote(name, safe="")])
    return {"objectType": "Activity", "id": address, "definition": {"name": {"und": name}, **definition}}


def member(value: Any, *keys: str) -> Any:
    """What the keys lead to in a JSON value; None if they lead nowhere."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def statement_in(value: Any) -> dict[str, Any] | None:
    """The statement that a JSON value is, or that a record store has wrapped in it."""
    statement = member(value, "statement") or value
    return statement if isinstance(statement, dict) and statement.keys() & {"actor", "verb"} else None
