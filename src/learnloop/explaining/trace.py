"""Where a belief came from: each answer that bore on it, as noted while the log was folded."""

from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, tzinfo
from difflib import get_close_matches
from typing import Any, Literal, NamedTuple

from learnloop.curriculum.course import Curriculum
from learnloop.diagnosis.mistakes import MisconceptionStatus
from learnloop.errors import InvalidInput, UnknownSkill
from learnloop.log.events import Answered, CourseEvent, Event, Observation, SecondTry, Skip, Suspicion
from learnloop.state.assessment import Assessment
from learnloop.state.beliefs import SkillStatus
from learnloop.state.chance import p_correct
from learnloop.state.fold import Fold
from learnloop.state.record import LearnerRecord
from learnloop.state.values import LearnerState, json_ready
from learnloop.state.view import DECIMALS, WORTH_SHOWING
from learnloop.text import listed, mid_sentence, printable, quoted

NOT_SUSPECTED, FITS = "not suspected", "fits this mistake"
CHOICES_NAMED = 4
_UNTESTED = (0, 0)


@dataclass(frozen=True, slots=True)
class TraceEntry:
    """One answer, and the belief just after it. `problem` is the item, for a result marked elsewhere."""

    id: str
    at: datetime
    problem: str | None
    answer: str | None
    correct: bool | None
    note: str
    """How it counted."""
    probability: float
    status: str
    changed: bool
    """This answer changed the status."""


@dataclass(frozen=True, slots=True)
class TraceSuspicion:
    """A tutor's word that they heard the mistake. It is no evidence."""

    id: str
    at: datetime
    source: str
    quote: str | None


@dataclass(frozen=True, slots=True)
class Trace:
    """A belief and its evidence. `probability` is that of a right answer, or of holding the misconception."""

    id: str
    kind: Literal["skill", "misconception"]
    name: str
    status: str
    probability: float
    entries: tuple[TraceEntry, ...]
    hard_step: str | None = None
    """In a sentence, the guided step that keeps going wrong."""
    suspicions: tuple[TraceSuspicion, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """The trace as JSON-ready data."""
        data: dict[str, Any] = json_ready(self)
        return data


class Effect(NamedTuple):
    """How one event bore on a skill or a misconception, and the belief just after it."""

    about: str
    event: str
    correct: bool | None
    note: str
    probability: float
    status: str


def apply_noting(
    fold: Fold, record: LearnerRecord, event: CourseEvent
) -> tuple[Assessment | None, list[Effect]]:
    """As `Fold.apply`, and gives the event's effects too."""
    if isinstance(event, Suspicion):
        fold.apply(record, event)
        return None, [_on_rule(fold, record, event.misconception, event, None)]
    if not isinstance(event, Answered | Observation | Skip):
        return fold.apply(record, event), []
    before = _chances(record)
    found = fold.apply(record, event)
    # Neither is an attempt at the skill, but a parent who looks for the evidence expects both.
    aside = (fold.curriculum.current_id(event.skill),) if isinstance(event, Skip | SecondTry) else ()
    skills, correct = (aside or found.skills, found.correct) if found else (aside, None)
    beliefs, note = fold.beliefs(record, event.at), _note(event, found)
    effects = [
        Effect(id, event.id, correct, note, _shown(p_correct(beliefs, id)), beliefs.status(id))
        for id in skills
    ]
    if (after := _chances(record)) != before:
        moved = sorted(id for id in before | after if before.get(id, _UNTESTED) != after.get(id, _UNTESTED))
        effects += [_on_rule(fold, record, id, event, bool(correct)) for id in moved]
    return found, effects


def trace(
    curriculum: Curriculum,
    state: LearnerState,
    wanted: str,
    evidence_on: Callable[[str], Iterable[tuple[Event, Effect]]],
    zone: tzinfo,
    heard: Container[str] = (),
) -> Trace:
    """`evidence_on` gives, for an id, the events that bore on it and led to this state.

    `heard` has the mistakes that a tutor suspects, and that answers have yet to settle.
    """
    id = _meant(curriculum, state, wanted)
    if skill := state.skills.get(id):
        entries = tuple(_entries(evidence_on(id), SkillStatus.NEW, zone))
        return Trace(id, "skill", skill.name, skill.status, skill.p_correct, entries)
    evidence = list(evidence_on(id))
    entries = tuple(_entries(evidence, NOT_SUSPECTED, zone))
    suspicions = tuple(
        TraceSuspicion(event.id, event.at.astimezone(zone), event.source, event.quote)
        for event, _ in evidence
        if isinstance(event, Suspicion)
    )
    held, unseen = (
        state.misconceptions.get(id),
        MisconceptionStatus.SUSPECTED if id in heard else NOT_SUSPECTED,
    )
    status, probability = (held.status, held.probability) if held else (unseen, 0.0)
    name = curriculum.misconceptions[id].name
    return Trace(id, "misconception", name, status, probability, entries, suspicions=suspicions)


def _chances(record: LearnerRecord) -> dict[str, tuple[int, int]]:
    """How often each mistake has been tested, as a belief and as something that a tutor heard."""
    found = {id: (belief.chances, 0) for id, belief in record.mistakes.rules.items()}
    for id, report in record.heard.reports.items():
        found[id] = (found.get(id, _UNTESTED)[0], report.tries)
    return found


def _shown(chance: float) -> float:
    return min(round(chance, DECIMALS), 1 - 10**-DECIMALS)


def _note(event: CourseEvent, found: Assessment | None) -> str:
    if found is None:
        return "skipped"
    if isinstance(event, SecondTry):
        return f"{'right' if found.correct else 'wrong'} at a second try"
    if found.rushed:
        return "too fast to count"
    note = "right" if found.correct else "wrong"
    if getattr(event, "assisted", False):
        return f"{note}, with help"
    return note if found.proves else f"{note}, but just asked before"


def _on_rule(fold: Fold, record: LearnerRecord, id: str, event: CourseEvent, correct: bool | None) -> Effect:
    belief = record.mistakes.rules.get(id)
    if belief and belief.examples[-1].id == event.id:
        note = FITS
    else:
        note = "right, so against it" if correct else "wrong in another way"
    chance, status = (belief.probability, str(belief.status)) if belief else (0.0, NOT_SUSPECTED)
    if status == MisconceptionStatus.SUSPECTED and chance < WORTH_SHOWING:
        status = NOT_SUSPECTED
    if status == NOT_SUSPECTED and id in record.heard.reports:
        day = fold.beliefs(record, event.at).day
        status = str(MisconceptionStatus.SUSPECTED) if id in record.heard.unsettled(day) else status
    return Effect(id, event.id, correct, note, _shown(chance), status)


def _entries(evidence: Iterable[tuple[Event, Effect]], first: str, zone: tzinfo) -> Iterator[TraceEntry]:
    statuses = {str(each): each for each in (*SkillStatus, *MisconceptionStatus)}
    before = first
    for event, effect in evidence:
        if isinstance(event, Suspicion):
            before = effect.status
            continue
        yield TraceEntry(
            event.id,
            event.at.astimezone(zone),
            event.item if isinstance(event, Observation) else getattr(event, "problem", None),
            (event.answer or None) if isinstance(event, Answered) else None,
            effect.correct,
            effect.note,
            effect.probability,
            statuses.get(effect.status, effect.status),
            effect.status != before,
        )
        before = effect.status


def _meant(curriculum: Curriculum, state: LearnerState, wanted: str) -> str:
    """The id that is meant by an id, a name, or part of one. What the child has met is tried first."""
    names = {id: rule.name for id, rule in curriculum.misconceptions.items()}
    names |= {id: skill.name for id, skill in state.skills.items()}
    if (id := curriculum.current_id(wanted)) in names:
        return id
    key = _plain(wanted)
    exact = [id for id, name in names.items() if key in (_plain(id), _plain(name))]
    partly = [id for id, name in names.items() if key in f"{_plain(id)}\n{_plain(name)}"]
    met = [
        id
        for id in partly
        if id in state.misconceptions or (id in state.skills and state.skills[id].attempts)
    ]
    found = exact or met or partly
    if len(found) == 1:
        return found[0]
    if found:
        # A parent who asks about "borrowing" may well mean the habit that spoils it.
        habits = [id for id, each in state.misconceptions.items() if each.skill in found and id not in found]
        found = sorted(habits, key=lambda id: -state.misconceptions[id].probability)[:1] + found
        choices = [
            quoted(id) + f" ({printable(mid_sentence(names[id]))})" * (names[id] != id)
            for id in found[:CHOICES_NAMED]
        ]
        choices += [f"{len(found) - len(choices)} more"] * (len(found) > len(choices))
        raise InvalidInput(f"{quoted(wanted)} could mean {listed(choices, 'or')}; say which.")
    close = get_close_matches(wanted[:100], [*names, *names.values()], n=1)
    advice = f"; did you mean {quoted(close[0])}?" if close else "."
    raise UnknownSkill(f"There is no skill or mistake called {quoted(wanted)} in {curriculum.name}{advice}")


def _plain(name: str) -> str:
    return " ".join(name.casefold().replace("-", " ").split())
