"""A log of xAPI statements, read as version 1.0.3 of the specification says.

They may be a JSON list, a page from a record store, or JSON Lines. Each `answered` statement counts once, but
not the summary of a set of questions. The mark is `success`, or else a full score; 0 out of 0 is no mark. The
learner is the account (`name@host`) or the address. The skill is the parent activity, or the question with
`--skill-model question`. A `voided` statement also voids an answer that an earlier file brought, so import
files oldest first. A page's `more` link is reported, and never followed.
"""

from collections.abc import Callable, Iterator
from typing import Any

from learnloop.errors import FileError
from learnloop.formats.exports.xapi import ANSWERED, EXTENSION, HOME, member, statement_in
from learnloop.formats.files import Progress
from learnloop.formats.logs.records import BadRow, Findings, LeftOut, ReadOptions, Record
from learnloop.formats.tables import cells
from learnloop.formats.tables.dates import DateReader
from learnloop.formats.tables.json_values import Numbered, Unparsed
from learnloop.log.codec import MAX_TEXT_CHARS
from learnloop.text import quoted

_VOIDED = "http://adlnet.gov/expapi/verbs/voided"
_ATTEMPT = "http://adlnet.gov/expapi/activities/attempt"

Values = Callable[[Progress | None, Callable[[bool], object] | None], Iterator[Numbered]]


class StatementLog:
    default_learner = ""

    def __init__(self, values: Values, options: ReadOptions, findings: Findings) -> None:
        if options.skill_model not in (None, "parent", "question"):
            wanted = quoted(options.skill_model)
            raise FileError(f"xAPI has the skill models 'parent' and 'question', not {wanted}.")
        self._values, self._options, self._findings = values, options, findings
        self.dates = DateReader(options.date_order, self._times, zone_is_known=bool(options.timezone))
        self.voided: dict[str, bool] = {}
        """The ids of voided statements, each with whether the file holds that statement."""
        self._sets: set[str] = set()
        """Activities that have questions within them."""

    def records(self, progress: Progress | None) -> Iterator[Record]:
        self._findings.layout = "xAPI statements"
        self._look_ahead()
        for line, value in self._values(progress, None):
            try:
                if isinstance(value, Unparsed):
                    raise BadRow(value)
                yield self._record(line, statement_in(value))
            except (BadRow, LeftOut) as problem:
                self._findings.note(problem, line)

    def _look_ahead(self) -> None:
        """A statement may be voided, or shown to be a summary, by any other."""
        has_more: list[bool] = []
        for _, value in self._values(None, has_more.append):
            statement = statement_in(value)
            verb, about = _verb(statement), _text(statement, "object", "id")
            if verb == _VOIDED and about:
                self.voided[about.lower()] = False
            elif verb == ANSWERED:
                around = (*_context(statement, "parent"), *_context(statement, "grouping"))
                self._sets.update({_text(activity, "id") for activity in around} - {about})
        # Of all the pages of a query, only the last has no link to more.
        if has_more and all(has_more):
            self._findings.remark(
                "The record store has more pages than this file holds; import those at its 'more' link too."
            )

    def _times(self) -> Iterator[str]:
        return (_time(statement_in(value)) for _, value in self._values(None, None))

    def _record(self, line: int, statement: Any) -> Record:
        verb, question = _verb(statement), _text(statement, "object", "id")
        if not verb:
            raise BadRow("The statement has no verb")
        key = _text(statement, "id").lower()
        if key in self.voided:
            self.voided[key] = True
            raise LeftOut("Another statement voids it")
        if verb != ANSWERED:
            raise LeftOut("The statement's verb is not 'answered'")
        if not question:
            raise BadRow("The statement does not say what was answered")
        # "compound" is H5P's word for a whole set of questions.
        if (
            question in self._sets
            or _text(statement, "object", "definition", "interactionType") == "compound"
        ):
            raise LeftOut("It sums up a set of questions")
        name, id = _learner(member(statement, "actor"))
        record = Record(line, name, learner_id=id, key=key, item=question)
        record.correct = _success(member(statement, "result"))
        record.answer = _text(statement, "result", "response")[:MAX_TEXT_CHARS]
        record.at = self.dates.read(_time(statement), line, self._options.time_unit)
        record.seconds = cells.seconds(_text(statement, "result", "duration"), mark=".")
        by_question = self._options.skill_model == "question"
        record.skills = (question if by_question else _parent(statement) or question,)
        if ours := member(statement, "context", "extensions", EXTENSION):
            _read_ours(record, ours)
        return record


def _read_ours(record: Record, ours: Any) -> None:
    """What learnloop adds to the statements that it writes."""
    record.id, record.curriculum = _text(ours, "id") or None, _text(ours, "curriculum") or None
    record.problem, record.item = _text(ours, "problem"), _text(ours, "item") or None
    record.credit = cells.share(_text(ours, "credit"), "credit")
    record.assisted = member(ours, "assisted") is True
    skills, extra = member(ours, "skills"), member(ours, "extra")
    record.skills = tuple(map(str, skills)) if isinstance(skills, list) else ()
    record.extra = extra if isinstance(extra, dict) else None
    record.learner_id = _text(ours, "learner_id")
    record.learner = _text(ours, "learner") or record.learner


def _text(value: Any, *keys: str) -> str:
    found = member(value, *keys)
    return str(found).strip() if isinstance(found, str | int | float) else ""


def _verb(statement: Any) -> str:
    return _text(statement, "verb", "id").lower().replace("https:", "http:").rstrip("/")


def _time(statement: Any) -> str:
    return _text(statement, "timestamp") or _text(statement, "stored")


def _learner(actor: Any) -> tuple[str, str]:
    """A name and an exact id. Two people may share the actor's `name`, so its identifier serves as both."""
    if _text(actor, "objectType") == "Group":
        raise LeftOut("A group answered, not one learner")
    if account := _text(actor, "account", "name"):
        home = _text(actor, "account", "homePage").rstrip("/")
        name = account if home in (HOME, "") else f"{account}@{home.split('://')[-1]}"
        return name, "" if home == HOME else name
    if openid := _text(actor, "openid"):
        return openid, openid
    # Letter case tells no two mailboxes apart, so these match as names do.
    identifiers = (_text(actor, key) for key in ("mbox", "mbox_sha1sum", "name"))
    return next(filter(None, identifiers), "").removeprefix("mailto:"), ""


def _success(result: Any) -> bool:
    """The specification forbids inferring success from the response, so only marks are used."""
    if (success := cells.truth(_text(result, "success"), "success")) is not None:
        return success
    scaled, raw, least, most = (_number(result, "score", key) for key in ("scaled", "raw", "min", "max"))
    if most is not None and most <= (least or 0):
        raise LeftOut("The question carries no marks")
    if scaled is not None:
        return scaled >= 1
    if raw is not None and most is not None:
        return raw >= most
    raise LeftOut("The answer was not marked right or wrong")


def _number(value: Any, *keys: str) -> float | None:
    found = member(value, *keys)
    return found if isinstance(found, int | float) else None


def _context(statement: Any, kind: str) -> list[Any]:
    activities = member(statement, "context", "contextActivities", kind)
    return activities if isinstance(activities, list) else [activities]


def _parent(statement: Any) -> str | None:
    """The nearest quiz or lesson around the question. One sitting of a quiz is no skill."""
    for parent in _context(statement, "parent"):
        if _text(parent, "id") and _text(parent, "definition", "type") != _ATTEMPT:
            return _text(parent, "id")
    return None
