"""Keeping what has been learned: spaced reviews, and quick recall of number facts."""

from learnloop.errors import UnreadableProblem
from learnloop.planning import problems
from learnloop.planning.situation import Proposal, Situation
from learnloop.planning.steps import Purpose

# The most of a session that each may take. After a holiday, reviews wait their turn and make no wall.
REVIEW_SHARE = 0.35
FOCUSED_REVIEW_SHARE = 0.15
FLUENCY_SHARE = 0.1


def overdue(situation: Situation, skill: str) -> float:
    """The time since practice over the gap that was planned: 1 on the day that it falls due."""
    due = situation.outlook.due_day(skill)
    if due is None:
        return 0.0
    practised = situation.memory.summary.spacing[skill].day
    return (situation.day - practised) / (due - practised)


def second_look(situation: Situation) -> Proposal | None:
    """After one miss on a secure skill, one more problem tells a slip from forgetting."""
    for turn in situation.session.turns[-4:]:
        progress = situation.progress(turn.skill)
        unanswered = any(
            other.skill == turn.skill and other.correct is None for other in situation.session.turns
        )
        if (
            turn.lapse
            and progress.secure
            and progress.missed_last
            and not unanswered
            and situation.allowed(turn.skill)
        ):
            reason = (
                f"One more like the one just missed, which was probably a slip: {situation.name(turn.skill)}."
            )
            return Proposal(problems.typical(situation, turn.skill), Purpose.REVIEW, reason)
    return None


def review(situation: Situation) -> Proposal | None:
    focused = situation.memory.directions.focus(situation.day)
    used = situation.share_used(Purpose.REVIEW, FOCUSED_REVIEW_SHARE if focused else REVIEW_SHARE)
    return None if used else any_review(situation)


def any_review(situation: Situation) -> Proposal | None:
    urgency = {skill: overdue(situation, skill) for skill in situation.secure if skill not in situation.asked}
    due = [skill for skill in urgency if urgency[skill] >= 1]
    if not due:
        return None

    def worth(skill: str) -> float:
        progress = situation.progress(skill)
        # What was learned here is more fragile than what the child came with.
        return urgency[skill] * (3 if progress.judged > progress.unaided_rights else 1)

    skill = max(due, key=worth)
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
            reason = (
                f"{fact.problem} is still being worked out each time; seeing it often makes it automatic."
            )
            return Proposal(problem, Purpose.FLUENCY, reason)
    return None
