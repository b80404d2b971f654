"""Finding where a newcomer stands, and later checking what was passed over."""

from learnloop.planning import problems
from learnloop.planning.situation import Proposal, Situation
from learnloop.planning.steps import Purpose

# A search by halves over six grades, with room for slips, needs about a dozen answers.
PLACEMENT_TRIES = 12
# Placement may end sooner, once the level is known to within this much of a grade.
PLACED_SPREAD = 0.3
# Aim a little below the middle, so that a newcomer gets more right than wrong.
AIM_LOG_ODDS = 0.3
# After a success, stay on that strand, since a child can be far ahead in just one.
CLIMB_BONUS = 1.2
# The share of a session for checking skills that were inferred or vouched for.
CHECK_SHARE = 0.08


def place(situation: Situation) -> Proposal | None:
    placement = situation.memory.placement
    if placement.tries >= PLACEMENT_TRIES or placement.spread <= PLACED_SPREAD:
        return None
    if situation.memory.directions.focus(situation.day):
        return None
    graph = situation.graph
    last = situation.session.turns[-1] if situation.session.turns else None
    climbing = graph.descendants(last.skill) if last and last.correct and last.skill in graph.level else {}

    def worth(skill: str) -> float:
        # A skill with much below it or above it settles many others at once.
        ties = (len(graph.ancestors(skill)) + len(graph.descendants(skill))) / len(graph.order)
        # Early odds are held near even for every skill, so they alone would not rule out far-off ones.
        far_off = max(0.0, abs(graph.level[skill] - placement.mean) - placement.spread)
        foregone = abs(situation.untried[skill] - AIM_LOG_ODDS)
        return ties + CLIMB_BONUS * (skill in climbing) - foregone - far_off

    skill = max((skill for skill in situation.untried if situation.fresh(skill)), key=worth, default=None)
    if skill is None:
        return None
    reason = f"Finding the right level to start at: {situation.name(skill)}."
    return Proposal(problems.typical(situation, skill), Purpose.PLACE, reason)


def check_passed_over(situation: Situation) -> Proposal | None:
    return None if situation.share_used(Purpose.CHECK, CHECK_SHARE) else any_passed_over(situation)


def any_passed_over(situation: Situation) -> Proposal | None:
    settled, level = situation.settled_skills, situation.graph.level
    # The likeliest hole first, and the more advanced before the more basic.
    doubts = {skill: level[skill] / 2 - odds for skill, odds in situation.untried.items() if skill in settled}
    # What a parent vouched for against the child's own record is the likeliest of all.
    disputed = [id for id in situation.memory.directions.unchecked() if situation.progress(id).missed_last]
    ranked = disputed + sorted(doubts, key=doubts.__getitem__, reverse=True)
    skill = next((skill for skill in ranked if situation.fresh(skill)), None)
    if skill is None:
        return None
    told = situation.memory.directions.vouched_for(skill)
    lead = "You said that this is known" if told else "This was passed over as probably known"
    reason = f"{lead}, so here is one quick check: {situation.name(skill)}."
    return Proposal(problems.typical(situation, skill), Purpose.CHECK, reason)
