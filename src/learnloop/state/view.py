"""From the private memory to the `LearnerState` that callers see."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from math import exp

from learnloop import clock
from learnloop.curriculum.tags import untagged
from learnloop.diagnosis.belief import Belief, MisconceptionStatus, Sighting
from learnloop.state.chance import p_correct
from learnloop.state.due import due_day, recheck_day
from learnloop.state.outlook import Outlook, SkillStatus
from learnloop.state.trouble import parked_until
from learnloop.state.values import (
    Basis,
    Example,
    Frozen,
    LearnerState,
    LessonRecord,
    MisconceptionState,
    Pattern,
    SkillState,
    StatusChange,
)

# A fainter suspicion is kept, but is not worth a parent's worry.
WORTH_SHOWING = 0.1
# A look-alike error is a pattern once it has come three times within a month, on skills not since mastered.
PATTERN_REPEATS, PATTERN_DAYS = 3, 30
SLOW_FACTS_SHOWN = 10
# Standard deviations either side that hold 80% of a normal belief.
RANGE_DEVIATIONS = 1.2816
DECIMALS = 4


def learner_state(outlook: Outlook, notices: tuple[str, ...]) -> LearnerState:
    memory, curriculum = outlook.memory, outlook.curriculum
    met = memory.skills.keys() | (curriculum.graph.listed if memory.directions.words.problems else ())
    ids = [*curriculum.graph.order, *sorted(met.difference(curriculum.graph.order))]
    believed = sorted(memory.beliefs.rules.items(), key=lambda entry: (-entry[1].probability, entry[0]))
    return LearnerState(
        curriculum=curriculum.name,
        attempts=memory.attempts,
        correct=memory.correct,
        skips=memory.skips,
        rushed=memory.rushed,
        skills=Frozen({id: skill_state(outlook, id) for id in ids}),
        misconceptions=Frozen(
            {
                rule: _misconception(outlook, rule, belief)
                for rule, belief in believed
                if belief.status is not MisconceptionStatus.SUSPECTED or belief.probability >= WORTH_SHOWING
            }
        ),
        patterns=tuple(_patterns(outlook)),
        slow_facts=tuple(untagged(fact.problem) for _, fact in outlook.slow_facts[:SLOW_FACTS_SHOWN]),
        lessons=Frozen(
            {kind: LessonRecord(*found) for kind, found in sorted(memory.lessons.outcomes.items())}
        ),
        focus=memory.directions.focused(outlook.day),
        notices=notices,
        weak_forms=tuple(outlook.weak_forms),
    )


def likely_range(estimate: float, spread: float) -> tuple[float, float]:
    """The 80% range of a probability whose log-odds have this standard deviation."""
    low, high = (estimate * exp(sign * RANGE_DEVIATIONS * spread) for sign in (-1, 1))
    return low / (low + 1 - estimate), high / (high + 1 - estimate)


def skill_state(outlook: Outlook, id: str) -> SkillState:
    record, directions, status = outlook.record(id), outlook.memory.directions, outlook.status(id)
    mastered_at = record.mastered_at if status is SkillStatus.MASTERED else None
    back_on = parked_until(outlook, id)
    skill = outlook.curriculum.skills.get(id)
    estimate = p_correct(outlook, id)
    low, high = likely_range(estimate, outlook.spread(id))
    if record.attempts:
        basis = Basis.DEMONSTRATED
    elif id in directions.known:
        basis = Basis.TOLD
    else:
        basis = Basis.INFERRED if outlook.inferred(id) else Basis.NONE
    return SkillState(
        name=skill.name if skill else id,
        status=status,
        basis=basis,
        p_correct=round(estimate, DECIMALS),
        p_low=round(low, DECIMALS),
        p_high=round(high, DECIMALS),
        attempts=record.attempts,
        correct=record.correct,
        hinted=record.hinted,
        skips=record.skips,
        secure=outlook.secure(id),
        mastered_at=None if mastered_at is None else _time(outlook, mastered_at),
        last_practiced=None if record.last_at is None else _time(outlook, record.last_at),
        due=_start(outlook, due_day(outlook, id)),
        parked_until=_start(outlook, back_on if back_on > outlook.day else None),
        paused=directions.paused(id, outlook.day),
        slow=outlook.slow(id),
    )


def _misconception(outlook: Outlook, rule: str, belief: Belief) -> MisconceptionState:
    return MisconceptionState(
        name=outlook.curriculum.misconceptions[rule].name,
        status=belief.status,
        # Never quite certain.
        probability=min(round(belief.probability, DECIMALS), 1 - 10**-DECIMALS),
        evidence=tuple(seen.id for seen in belief.examples),
        examples=_examples(outlook, belief.examples),
        skill=belief.examples[-1].skill,
        uses=belief.uses,
        chances=belief.chances,
        due=_start(outlook, recheck_day(outlook, rule)),
        changes=tuple(StatusChange(_time(outlook, at), status) for at, status in belief.changes),
    )


def _patterns(outlook: Outlook) -> Iterator[Pattern]:
    for look, sightings in reversed(outlook.memory.beliefs.patterns.items()):
        lately = [
            seen
            for seen in sightings
            if outlook.day - seen.day <= PATTERN_DAYS
            and (outlook.record(seen.skill).mastered_at or 0) < seen.at
        ]
        if len(lately) >= PATTERN_REPEATS:
            yield Pattern(look, _examples(outlook, lately))


def _examples(outlook: Outlook, sightings: Iterable[Sighting]) -> tuple[Example, ...]:
    return tuple(Example(seen.id, _time(outlook, seen.at), seen.problem, seen.answer) for seen in sightings)


def _time(outlook: Outlook, seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, outlook.zone)


def _start(outlook: Outlook, day: int | None) -> datetime | None:
    return None if day is None else clock.day_start(day, outlook.zone)
