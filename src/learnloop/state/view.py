"""From the private memory to the `LearnerState` that callers see."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from math import exp

from learnloop import clock
from learnloop.diagnosis.belief import LIVE, Belief, MisconceptionStatus, Sighting
from learnloop.state.outlook import Outlook, recheck_day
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
from learnloop.text import listed, mid_sentence

# A fainter suspicion is kept, but is not worth a parent's worry.
WORTH_SHOWING = 0.1
# A look-alike error is a pattern once it has come three times within a month, on skills not since mastered.
PATTERN_REPEATS, PATTERN_DAYS = 3, 30
SLOW_FACTS_SHOWN = 10
# Standard deviations either side that hold 80% of a normal belief.
RANGE_DEVIATIONS = 1.2816
DECIMALS = 4


def learner_state(outlook: Outlook) -> LearnerState:
    memory, curriculum = outlook.memory, outlook.curriculum
    ids = [*curriculum.graph.order, *sorted(id for id in memory.skills if id not in curriculum.skills)]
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
        slow_facts=tuple(
            fact.problem for fact in memory.fluency.slow(for_this_child=True)[:SLOW_FACTS_SHOWN]
        ),
        lessons=Frozen(_lessons(outlook)),
        focus=memory.directions.focus(outlook.day),
        notices=tuple(_notices(outlook)),
    )


def likely_range(estimate: float, spread: float) -> tuple[float, float]:
    """The 80% range of a probability whose log-odds have this standard deviation."""
    low, high = (estimate * exp(sign * RANGE_DEVIATIONS * spread) for sign in (-1, 1))
    return low / (low + 1 - estimate), high / (high + 1 - estimate)


def skill_state(outlook: Outlook, id: str) -> SkillState:
    progress, directions = outlook.progress(id), outlook.memory.directions
    skill = outlook.curriculum.skills.get(id)
    estimate = outlook.p_correct(id)
    low, high = likely_range(estimate, outlook.spread(id))
    if progress.attempts:
        basis = Basis.DEMONSTRATED
    elif directions.vouched_for(id):
        basis = Basis.TOLD
    else:
        basis = Basis.INFERRED if outlook.inferred(id) else Basis.NONE
    return SkillState(
        name=skill.name if skill else id,
        status=progress.status,
        basis=basis,
        p_correct=round(estimate, DECIMALS),
        p_low=round(low, DECIMALS),
        p_high=round(high, DECIMALS),
        attempts=progress.attempts,
        correct=progress.correct,
        hinted=progress.hinted,
        skips=progress.skips,
        secure=progress.secure,
        mastered_at=None if progress.mastered_at is None else _time(outlook, progress.mastered_at),
        last_practiced=None if progress.last_at is None else _time(outlook, progress.last_at),
        due=_start(outlook, outlook.due_day(id)),
        parked_until=_start(outlook, progress.parked_until if progress.parked_until > outlook.day else None),
        paused=directions.paused(id, outlook.day),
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
        due=_start(outlook, recheck_day(outlook.memory, rule)),
        changes=tuple(StatusChange(_time(outlook, at), status) for at, status in belief.changes),
    )


def _patterns(outlook: Outlook) -> Iterator[Pattern]:
    for look, sightings in reversed(outlook.memory.beliefs.patterns.items()):
        lately = [
            seen
            for seen in sightings
            if outlook.day - seen.day <= PATTERN_DAYS
            and (outlook.progress(seen.skill).mastered_at or 0) < seen.at
        ]
        if len(lately) >= PATTERN_REPEATS:
            yield Pattern(look, _examples(outlook, lately))


def _lessons(outlook: Outlook) -> dict[str, LessonRecord]:
    records: dict[str, LessonRecord] = {}
    for key, (successes, trials) in sorted(outlook.memory.lessons.tallies.items()):
        kind = key.partition("/")[2]
        so_far = records.get(kind, LessonRecord(0.0, 0))
        records[kind] = LessonRecord(so_far.successes + successes, so_far.trials + round(trials))
    return records


def _notices(outlook: Outlook) -> Iterator[str]:
    skills, directions = outlook.curriculum.skills, outlook.memory.directions
    focus = directions.focus(outlook.day)
    shaky = {id for id, progress in outlook.memory.skills.items() if id in skills and progress.standing < 0}
    beliefs = outlook.memory.beliefs.rules.values()
    being_retaught = {seen.skill for belief in beliefs if belief.status in LIVE for seen in belief.examples}
    for id in outlook.curriculum.graph.order:
        name = mid_sentence(skills[id].name)
        if directions.contradicted(id):
            yield f"You said that your child knows {name}, but recent answers were wrong: back to practice."
        if outlook.progress(id).parked_until > outlook.day and id not in being_retaught:
            yield f"After many tries, we have set aside {name} for a few days, to check earlier work."
        if directions.paused(id, outlook.day) and not outlook.progress(id).secure:
            held_up = [above for above in outlook.curriculum.graph.dependents[id] if above in shaky]
            if held_up:
                above = mid_sentence(skills[held_up[0]].name)
                yield f"You paused {name}, which is needed for {above}, and that is going badly."
    needed = {need for id in focus if id in skills for need in skills[id].requires}
    if gaps := [mid_sentence(skills[id].name) for id in sorted(needed & shaky - set(focus))]:
        yield f"The focus you chose builds on work that is still shaky: {listed(gaps[:3])}."


def _examples(outlook: Outlook, sightings: Iterable[Sighting]) -> tuple[Example, ...]:
    return tuple(Example(seen.id, _time(outlook, seen.at), seen.problem, seen.answer) for seen in sightings)


def _time(outlook: Outlook, seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, outlook.zone)


def _start(outlook: Outlook, day: int | None) -> datetime | None:
    return None if day is None else clock.day_start(day, outlook.zone)
