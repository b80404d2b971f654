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
# The share of a session for checking skills that were inferred or vouched for.
CHECK_SHARE = 0.12


def place(situation: Situation) -> Proposal | None:
    placement = situation.memory.placement
    planned = sum(turn.purpose == Purpose.PLACE and turn.correct is None for turn in situation.session.turns)
    if placement.tries + planned >= PLACEMENT_TRIES or placement.spread <= PLACED_SPREAD:
        return None
    if situation.memory.directions.focus(situation.day) or situation.memory.attempts >= 3 * PLACEMENT_TRIES:
        return None
    graph = situation.graph
    untried = [skill for skill in graph.order if _untried(situation, skill)]

    def worth(skill: str) -> float:
        # A skill with much below it or above it settles many others at once.
        ties = (len(graph.ancestors(skill)) + len(graph.descendants(skill))) / len(graph.order)
        return ties - abs(situation.outlook.expected_known(skill) - AIM_LOG_ODDS)

    if not untried:
        return None
    skill = max(untried, key=worth)
    reason = f"Finding the right level to start at: {situation.name(skill)}."
    return Proposal(problems.typical(situation, skill), Purpose.PLACE, reason)


def check_passed_over(situation: Situation) -> Proposal | None:
    return None if situation.share_used(Purpose.CHECK, CHECK_SHARE) else any_passed_over(situation)


def any_passed_over(situation: Situation) -> Proposal | None:
    passed_over = [
        skill for skill in situation.graph.order if _untried(situation, skill) and situation.settled(skill)
    ]
    if not passed_over:
        return None
    # The likeliest hole first; a right answer there also vouches for what lies under it.
    skill = min(
        passed_over, key=lambda id: situation.outlook.expected_known(id) - situation.graph.level[id] / 2
    )
    told = situation.memory.directions.vouched_for(skill)
    lead = "You said that this is known" if told else "This was passed over as probably known"
    reason = f"{lead}, so here is one quick check: {situation.name(skill)}."
    return Proposal(problems.typical(situation, skill), Purpose.CHECK, reason)


def _untried(situation: Situation, skill: str) -> bool:
    return not situation.progress(skill).judged and skill not in situation.asked and situation.allowed(skill)
