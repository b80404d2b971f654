"""From the private record to the `LearnerState` that callers see."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from math import exp

from learnloop import clock
from learnloop.curriculum.tags import untagged
from learnloop.diagnosis.mistakes import MisconceptionStatus, MistakeBelief, Sighting
from learnloop.state.beliefs import Beliefs, SkillStatus
from learnloop.state.chance import p_correct
from learnloop.state.due import due_day, recheck_day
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


def learner_state(beliefs: Beliefs, notices: tuple[str, ...]) -> LearnerState:
    record, curriculum = beliefs.record, beliefs.curriculum
    met = record.skills.keys() | (curriculum.graph.listed if record.directions.words.problems else ())
    ids = [*curriculum.graph.order, *sorted(met.difference(curriculum.graph.order))]
    believed = sorted(record.mistakes.rules.items(), key=lambda entry: (-entry[1].probability, entry[0]))
    return LearnerState(
        curriculum=curriculum.name,
        attempts=record.attempts,
        correct=record.correct,
        skips=record.skips,
        rushed=record.rushed,
        skills=Frozen({id: skill_state(beliefs, id) for id in ids}),
        misconceptions=Frozen(
            {
                rule: _misconception(beliefs, rule, belief)
                for rule, belief in believed
                if belief.status is not MisconceptionStatus.SUSPECTED or belief.probability >= WORTH_SHOWING
            }
        ),
        patterns=tuple(_patterns(beliefs)),
        slow_facts=tuple(untagged(fact.problem) for _, fact in beliefs.slow_facts[:SLOW_FACTS_SHOWN]),
        lessons=Frozen(
            {kind: LessonRecord(*found) for kind, found in sorted(record.lessons.outcomes.items())}
        ),
        focus=record.directions.focused(beliefs.day),
        notices=notices,
        weak_forms=tuple(beliefs.weak_forms),
    )


def likely_range(estimate: float, spread: float) -> tuple[float, float]:
    """The 80% range of a probability whose log-odds have this standard deviation."""
    low, high = (estimate * exp(sign * RANGE_DEVIATIONS * spread) for sign in (-1, 1))
    return low / (low + 1 - estimate), high / (high + 1 - estimate)


def skill_state(beliefs: Beliefs, id: str) -> SkillState:
    skill_record, directions, status = beliefs.skill_record(id), beliefs.record.directions, beliefs.status(id)
    mastered_at = skill_record.mastered_at if status is SkillStatus.MASTERED else None
    back_on = parked_until(beliefs, id)
    skill = beliefs.curriculum.skills.get(id)
    estimate = p_correct(beliefs, id)
    low, high = likely_range(estimate, beliefs.spread(id))
    if skill_record.attempts:
        basis = Basis.DEMONSTRATED
    elif id in directions.known:
        basis = Basis.TOLD
    else:
        basis = Basis.INFERRED if beliefs.inferred(id) else Basis.NONE
    return SkillState(
        name=skill.name if skill else id,
        status=status,
        basis=basis,
        p_correct=round(estimate, DECIMALS),
        p_low=round(low, DECIMALS),
        p_high=round(high, DECIMALS),
        attempts=skill_record.attempts,
        correct=skill_record.correct,
        hinted=skill_record.hinted,
        skips=skill_record.skips,
        secure=beliefs.secure(id),
        mastered_at=None if mastered_at is None else _time(beliefs, mastered_at),
        last_practiced=None if skill_record.last_at is None else _time(beliefs, skill_record.last_at),
        due=_start(beliefs, due_day(beliefs, id)),
        parked_until=_start(beliefs, back_on if back_on > beliefs.day else None),
        paused=directions.paused(id, beliefs.day),
        slow=beliefs.slow(id),
    )


def _misconception(beliefs: Beliefs, rule: str, belief: MistakeBelief) -> MisconceptionState:
    return MisconceptionState(
        name=beliefs.curriculum.misconceptions[rule].name,
        status=belief.status,
        # Never quite certain.
        probability=min(round(belief.probability, DECIMALS), 1 - 10**-DECIMALS),
        evidence=tuple(seen.id for seen in belief.examples),
        examples=_examples(beliefs, belief.examples),
        skill=belief.examples[-1].skill,
        uses=belief.uses,
        chances=belief.chances,
        due=_start(beliefs, recheck_day(beliefs, rule)),
        changes=tuple(StatusChange(_time(beliefs, at), status) for at, status in belief.changes),
    )


def _patterns(beliefs: Beliefs) -> Iterator[Pattern]:
    for look, sightings in reversed(beliefs.record.mistakes.patterns.items()):
        lately = [
            seen
            for seen in sightings
            if beliefs.day - seen.day <= PATTERN_DAYS
            and (beliefs.skill_record(seen.skill).mastered_at or 0) < seen.at
        ]
        if len(lately) >= PATTERN_REPEATS:
            yield Pattern(look, _examples(beliefs, lately))


def _examples(beliefs: Beliefs, sightings: Iterable[Sighting]) -> tuple[Example, ...]:
    return tuple(Example(seen.id, _time(beliefs, seen.at), seen.problem, seen.answer) for seen in sightings)


def _time(beliefs: Beliefs, seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, beliefs.zone)


def _start(beliefs: Beliefs, day: int | None) -> datetime | None:
    return None if day is None else clock.day_start(day, beliefs.zone)
