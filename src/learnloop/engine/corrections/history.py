"""A learner's log as a person reads it: what happened, who reported it, and whether it still counts."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.tags import untagged
from learnloop.explaining.wording import some_of
from learnloop.log.codec import KIND_OF
from learnloop.log.corrections import Corrections, Standing
from learnloop.log.events import (
    Answered,
    Attempt,
    Correction,
    Direction,
    Done,
    Event,
    Finish,
    Handout,
    Hint,
    Observation,
    Pick,
    Posed,
    Profile,
    Remark,
    SecondTry,
    Skip,
    Start,
    StepTry,
    Suspicion,
    Taught,
)
from learnloop.log.merging import FALLBACK_SOURCE
from learnloop.state.fold import Fold
from learnloop.text import count_of, listed

_CORRECTIONS = {
    "void": "voided {}",
    "helped": "marked {} as helped",
    "confirm": "reported {} again",
    "replace": "changed a sheet",
}
# A focus on a topic can have dozens of skills.
MOST_NAMED = 3
_DIRECTIONS = {
    "script": "a grown-up's lesson on:",
    "focus": "focus on",
    "pause": "paused",
    "resume": "resumed",
    "known": "marked as known:",
}


@dataclass(frozen=True, slots=True)
class HistoryEntry:
    """One event of a learner's log."""

    id: str
    at: datetime
    recorded_at: datetime
    source: str
    """The device, app or import that reported it."""
    kind: str
    """attempt, second-try, hint, pick, step, lesson, skip, observation, direction, activity, note,
    suspicion, correction or profile."""
    curriculum: str | None
    text: str
    """What happened, in a few words."""
    correct: bool | None
    status: Standing
    targets: tuple[str, ...]
    """For a correction, the ids or the sources that it acts on."""

    def to_dict(self) -> dict[str, Any]:
        times = {"at": self.at.isoformat(), "recorded_at": self.recorded_at.isoformat()}
        return asdict(self) | times | {"targets": list(self.targets)}


@dataclass(frozen=True, slots=True)
class Source:
    """A device, app or import that has reported events."""

    name: str
    events: int
    last_reported: datetime


def history_of(events: Iterable[Event], corrections: Corrections, fold: Fold) -> Iterator[HistoryEntry]:
    return (
        HistoryEntry(
            event.id,
            event.at,
            event.recorded_at,
            event.source,
            KIND_OF[type(event)],
            getattr(event, "curriculum", None),
            _text(event, fold.curriculum),
            _correct(event, fold),
            corrections.standing(event),
            getattr(event, "targets", ()),
        )
        for event in events
        if event.source != FALLBACK_SOURCE and not isinstance(event, Start | Posed | Finish | Handout)
    )


def _correct(event: Event, fold: Fold) -> bool | None:
    if isinstance(event, SecondTry) and event.passed:
        return None
    if isinstance(event, Answered) and event.curriculum == fold.curriculum.name:
        return fold.read(event).correct
    return getattr(event, "correct", None)


def _named(curriculum: Curriculum, ids: Iterable[str]) -> str:
    """Skills and misconceptions as a parent knows them. Another curriculum's keep their ids."""
    found = ((id, curriculum.skills.get(id) or curriculum.misconceptions.get(id)) for id in ids)
    return some_of([each.name if each else id for id, each in found], MOST_NAMED)


def _text(event: Event, curriculum: Curriculum) -> str:
    match event:
        case Attempt():
            mark = "" if event.credit is None else f" (given {event.credit:.0%} of the marks)"
            return f"{untagged(event.problem)} -> {event.answer}{mark}"
        case SecondTry():
            return f"{untagged(event.problem)} -> {'passed' if event.passed else event.answer} (second try)"
        case Hint():
            return f"{untagged(event.problem)} (hint: {event.text})"
        case Pick():
            return f"{untagged(event.problem)} (in a lesson, picked step {event.answer} as the wrong one)"
        case StepTry():
            given = "asked for help" if event.answer is None else event.answer
            return f"{event.prompt} -> {given} (a guided step{', second try' * event.again})"
        case Taught(on_seeing=True):
            return f"{untagged(event.problem)} (asked to be shown how)"
        case Taught():
            return f"a lesson on: {_named(curriculum, filter(None, [event.lesson_about]))}"
        case Skip():
            return f"{untagged(event.problem)} (skipped)"
        case Observation():
            return listed(event.skills) + (f" ({event.item})" if event.item else "")
        case Direction(action="goal"):
            aim = event.topic or _named(curriculum, event.skills)
            return f"goal: {aim} by {event.by}" if event.skills else "ended the goal"
        case Direction(action="words"):
            words = ", ".join(text.partition(" ")[2] for text in event.problems)
            return (
                f"spelling list{f' for {event.by}' if event.by else ''}: {words}"
                if words
                else "ended the list"
            )
        case Direction(skills=()):
            return "ended the focus"
        case Direction():
            days = f" for {count_of(event.days, 'day')}" if event.days else ""
            return f"{_DIRECTIONS[event.action]} {_named(curriculum, event.skills)}{days}"
        case Done():
            return f"did the activity {event.activity}"
        case Suspicion():
            heard = f', on hearing: "{event.quote}"' * bool(event.quote)
            return f"suspected: {_named(curriculum, [event.misconception])}{heard}"
        case Remark():
            return f"note{', in place of an earlier one' * bool(event.replaces)}: {event.text}"
        case Correction():
            if event.action == "withdraw":
                done = f"withdrew {listed(event.targets)}"
            else:
                done = _CORRECTIONS[event.action].format(count_of(len(event.targets), "entry", "entries"))
            return f"{done}: {event.note}" if event.note else done
    assert isinstance(event, Profile)
    facts = {"grade": event.grade, "time zone": event.timezone, "ceiling": event.ceiling}
    facts |= {"money in": event.currency, "units": {True: "metric", False: "any", None: None}[event.metric]}
    facts |= {"renamed to": event.name, "group": "none" if event.group == "" else event.group}
    return ", ".join(f"{name} {value}" for name, value in facts.items() if value is not None) or "joined"
