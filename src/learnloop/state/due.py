"""When a skill is due for review, and when a mistake that has stopped is due for a check."""

from bisect import bisect_left

from learnloop.diagnosis.mistakes import GAP_DAYS, MisconceptionStatus
from learnloop.state.beliefs import Beliefs
from learnloop.state.trouble import parked_until

# The most durable knowledge is due well within this.
LONGEST_GAP_DAYS = 365


def due_day(beliefs: Beliefs, skill: str) -> int | None:
    skill_record = beliefs.skill_record(skill)
    belief = skill_record.belief
    needs = beliefs.curriculum.skills[skill].requires if skill in beliefs.curriculum.skills else ()
    # An unfinished skill waits for its prerequisites, and not for a day.
    waits = not (
        beliefs.finished(skill)
        or all(map(beliefs.finished, needs))
        or parked_until(beliefs, skill) > beliefs.day
    )
    if not belief.practised or waits:
        return None
    bar = _due_below(beliefs, skill)
    prior, ahead = beliefs.prior(skill), range(belief.day, belief.day + LONGEST_GAP_DAYS)
    days = bisect_left(ahead, True, key=lambda day: belief.known(prior, day, beliefs.rates) < bar)
    day = belief.day + days if days else belief.practised + 1
    return max(min(day, _due_anyway(beliefs, skill)), parked_until(beliefs, skill))


def is_due(beliefs: Beliefs, skill: str) -> bool:
    """Whether `due_day` has come, without searching for it."""
    if not 0 < beliefs.skill_record(skill).belief.practised < beliefs.day:
        return False
    # Most skills are too well known to have faded or to be insecure, and need no closer look.
    known = beliefs.known(skill)
    faded = known < max(beliefs.settings.due, beliefs.settings.secure) and known < _due_below(beliefs, skill)
    return (faded or beliefs.day >= _due_anyway(beliefs, skill)) and beliefs.day >= parked_until(
        beliefs, skill
    )


def _due_below(beliefs: Beliefs, skill: str) -> float:
    """What is not secure is due at once."""
    then = beliefs.known_then(skill)
    return beliefs.settings.due * then if then >= beliefs.settings.secure else 1.0


def _due_anyway(beliefs: Beliefs, skill: str) -> int:
    skill_record = beliefs.skill_record(skill)
    if skill_record.misses_running or beliefs.held_back(skill):
        return skill_record.belief.practised + 1
    if skill_record.proofs <= beliefs.settings.proofs_to_master[0]:
        return skill_record.belief.day + LONGEST_GAP_DAYS
    if skill_record.mastered_at is None:
        return skill_record.belief.practised + beliefs.settings.confirm_within_days
    held = skill_record.belief.practised - skill_record.first_proof_day
    return skill_record.belief.day + max(beliefs.settings.first_gap_days, 2 * held)


def recheck_day(beliefs: Beliefs, rule: str) -> int | None:
    """When a misconception that has stopped should be tested again."""
    belief = beliefs.record.mistakes.rules[rule]
    if belief.status is MisconceptionStatus.RESOLVING:
        return belief.resolving_since + GAP_DAYS
    if belief.status is not MisconceptionStatus.RESOLVED:
        return None
    card = beliefs.record.rechecks[rule]
    return min(
        card.due_day(),
        card.day + max(beliefs.settings.recheck_days, (card.day - belief.resolving_since) // 2),
    )
