"""Reading the ladders: what is unsettled, what is resting, and when the parent is asked to step in.

A matter is a skill or a misconception, by its id.
"""

from collections.abc import Iterable

from learnloop.diagnosis.mistakes import LIVE, MisconceptionStatus
from learnloop.state.beliefs import Beliefs
from learnloop.state.ladder import Ladder


def seen_in(beliefs: Beliefs, rule: str) -> list[str]:
    """The skills on which a misconception was seen, the latest last."""
    belief = beliefs.record.mistakes.rules.get(rule)
    return list(dict.fromkeys(example.skill for example in belief.examples)) if belief else []


def shows_on(beliefs: Beliefs, matter: str) -> Iterable[str]:
    belief = beliefs.record.mistakes.rules.get(matter)
    return belief.shows_on if belief else ()


def ladder_for(beliefs: Beliefs, matter: str) -> Ladder:
    """Its ladder, begun if need be. One bad day long ago, as in placement, is no part of this trouble."""
    ladder = beliefs.record.ladders.get(matter)
    stale = ladder and ladder.days == 1 and beliefs.day - ladder.missed_on > beliefs.settings.days_untaught
    if ladder is None or (stale and not ladder.lessons):
        ladder = beliefs.record.ladders[matter] = Ladder(beliefs.day)
    return ladder


def unsettled(beliefs: Beliefs, matter: str) -> bool:
    """A skill or a misconception that is on the ladder, and has not left it by going well."""
    if matter not in beliefs.record.ladders:
        return False
    if belief := beliefs.record.mistakes.rules.get(matter):
        unchecked = belief.status is MisconceptionStatus.RESOLVING and not belief.rights_running
        return belief.status in LIVE or unchecked
    return matter not in beliefs.curriculum.misconceptions and beliefs.shaky(matter)


def calls_for_parent(beliefs: Beliefs, matter: str) -> bool:
    """Several explanations have failed, or it is stuck and no lesson is reaching it."""
    if (ladder := beliefs.record.ladders.get(matter)) is None:
        return False
    days, misses = beliefs.settings.to_ask_parent
    if ladder.days >= days and ladder.misses >= misses:
        return unsettled(beliefs, matter)
    last_worked = max(beliefs.record.stint.day, beliefs.record.on_paper.day)
    untaught = last_worked - (ladder.taught_on or ladder.since) >= beliefs.settings.days_untaught
    belief = beliefs.record.mistakes.rules.get(matter)
    return untaught and (belief.status in LIVE if belief else beliefs.stuck(matter))


def parked_until(beliefs: Beliefs, matter: str) -> int:
    """The day on which something stuck is next taught, or 0. What a parent asks for does not rest."""
    ladder = beliefs.record.ladders.get(matter)
    if (
        ladder is None
        or matter in beliefs.blocked_by_misconception
        or not (beliefs.stuck(matter) or calls_for_parent(beliefs, matter))
    ):
        return 0
    asked_for = any(matter in aim.skills for aim in beliefs.record.directions.in_force(beliefs.day))
    return 0 if asked_for else ladder.missed_on + beliefs.settings.rest_days


def resting(beliefs: Beliefs, matter: str) -> bool:
    """Between one day's teaching and the next. The session in which it was missed may finish with it."""
    if parked_until(beliefs, matter) <= beliefs.day:
        return False
    return not any(turn.purpose and turn.taught == matter for turn in beliefs.stint.turns)
