"""Keeping what has been learned: spaced reviews, and quick recall of number facts."""

from learnloop.errors import UnreadableProblem
from learnloop.planning import problems
from learnloop.planning.situation import Proposal, Situation
from learnloop.planning.steps import Purpose
from learnloop.state.progress import SHAKY_BELOW

# The most of a session that each may take. After a holiday, reviews wait their turn and make no wall.
REVIEW_SHARE = 0.35
FOCUSED_REVIEW_SHARE = 0.15
FLUENCY_SHARE = 0.1
SECOND_LOOK_TURNS = 4
# As a share of the planned gap.
EARLIEST_REVIEW = 0.25


def second_look(situation: Situation) -> Proposal | None:
    """After one miss on a skill that seemed known, one more problem tells a slip from a gap."""
    latest = {turn.skill: turn for turn in situation.session.turns[-SECOND_LOOK_TURNS:]}
    for turn in latest.values():
        progress = situation.progress(turn.skill)
        in_doubt = progress.missed_last and progress.evidence >= SHAKY_BELOW
        if in_doubt and turn.correct is False and not turn.rushed and situation.allowed(turn.skill):
            reason = f"That miss was probably a slip, so just one more: {situation.name(turn.skill)}."
            return Proposal(problems.typical(situation, turn.skill), Purpose.REVIEW, reason)
    return None


def review(situation: Situation) -> Proposal | None:
    focused = situation.memory.directions.focus(situation.day)
    if situation.share_used(Purpose.REVIEW, FOCUSED_REVIEW_SHARE if focused else REVIEW_SHARE):
        return None
    return _most_overdue(situation, 1.0)


def early_review(situation: Situation) -> Proposal | None:
    """In a spare moment, a review is worth having before it is due."""
    return _most_overdue(situation, EARLIEST_REVIEW)


def _most_overdue(situation: Situation, least: float) -> Proposal | None:
    due = [skill for skill in situation.secure if skill not in situation.asked]
    due = [skill for skill in due if situation.overdue(skill) >= least]
    if not due:
        return None
    # What was learned here is more fragile than what the child came with.
    skill = max(due, key=lambda id: (not situation.progress(id).spot_checked, situation.overdue(id)))
    reason = f"Time to come back to {situation.name(skill)}, before it fades."
    return Proposal(problems.typical(situation, skill), Purpose.REVIEW, reason)


def build_fluency(situation: Situation) -> Proposal | None:
    return None if situation.share_used(Purpose.FLUENCY, FLUENCY_SHARE) else _slow_fact(situation, True)


def any_slow_fact(situation: Situation) -> Proposal | None:
    return _slow_fact(situation, False)


def _slow_fact(situation: Situation, for_this_child: bool) -> Proposal | None:
    asked = {turn.problem for turn in situation.session.turns}
    for fact in situation.memory.fluency.slow(for_this_child=for_this_child):
        if fact.day < situation.day and fact.problem not in asked and situation.allowed(fact.skill):
            try:
                problem = situation.curriculum.parse(fact.problem)
            except UnreadableProblem:
                continue
            reason = f"{fact.problem} still takes some working out; meeting it often makes it automatic."
            return Proposal(problem, Purpose.FLUENCY, reason)
    return None
