"""Moving on: a few skills at the edge of what the child knows, mixed together, with fading support."""

from learnloop.planning import problems
from learnloop.planning.policies import placing, upkeep
from learnloop.planning.policies.comfort import easy_step
from learnloop.planning.situation import Proposal, Situation
from learnloop.planning.steps import Purpose
from learnloop.state.progress import WRONG

OPEN_SKILLS = 6
# A short block gets a skill started; after that, mixing beats long blocks.
BLOCK = 2
MOST_TRIES_A_SESSION = 10
# At these log-odds a skill has probably clicked. Confirming it can wait for a day, and then be a review too.
PROBABLY_CLICKED = 1.0
# A lesson follows a miss that leaves odds of one in four or less that the skill is known: the first miss
# where it was expected to be new, and the second where it was not.
TEACH_BELOW = -1.3
# Where a skill is more likely new than known, the lesson comes first.
TEACH_FIRST_BELOW = 0.0
MISSES_TO_RETEACH = 4
# When this many lessons have not helped, more of them will not.
MOST_LESSONS = 4
# Misses running on a skill that put its unproven prerequisites in doubt.
MISSES_TO_STEP_BACK = 2
# A session may fall this many right answers short of the target before it is made easier.
SUCCESS_SLACK = 1.0


def keep_spirits_up(situation: Situation) -> Proposal | None:
    """When the session is going worse than the target, do useful work that is likely to go well."""
    results = [turn.correct for turn in situation.session.turns if turn.correct is not None]
    target = situation.success_target
    if sum(results) + SUCCESS_SLACK >= target * len(results):
        return None
    return (
        upkeep.early_review(situation)
        or placing.any_passed_over(situation)
        or upkeep.any_slow_fact(situation)
        or easy_step(situation, Purpose.EASE, "Something familiar, between harder problems")
    )


def step_back(situation: Situation) -> Proposal | None:
    """Trouble with a skill may come from a hole beneath it."""
    for skill, progress in situation.memory.skills.items():
        troubled = situation.parked(skill) or progress.recent.endswith(WRONG * MISSES_TO_STEP_BACK)
        if not troubled or skill not in situation.curriculum.skills:
            continue
        for need in situation.curriculum.skills[skill].requires:
            if _in_doubt(situation, need, skill):
                above, beneath = situation.name(skill), situation.name(need)
                reason = f"Trouble with {above} may start earlier, so we are checking {beneath}."
                return Proposal(problems.typical(situation, need), Purpose.CHECK, reason)
    return None


def learn(situation: Situation) -> Proposal | None:
    open_skills = _open_skills(situation)
    if not open_skills:
        return None
    turns = situation.session.turns
    last = next((turn for turn in reversed(turns) if turn.purpose == Purpose.LEARN), None)
    if last and last.skill in open_skills and _getting_started(situation, last.skill):
        skill = last.skill
    else:
        skill = max(open_skills, key=lambda id: situation.turns_since(lambda turn: turn.skill == id))
    name = situation.name(skill)
    if _needs_lesson(situation, skill):
        reason = f"A short lesson on {name}, and then one to try."
        return Proposal(problems.easiest(situation, skill), Purpose.LEARN, reason, teach=skill)
    if not situation.progress(skill).attempts:
        reason = f"Ready for something new: {name}."
    elif skill in situation.memory.directions.focus(situation.day):
        reason = f"Part of the focus that you chose: {name}."
    else:
        reason = f"More practice on {name}, which is not reliable yet."
    hint = bool(last and last.skill == skill and last.taught and last.correct is False)
    return Proposal(problems.fitting(situation, skill), Purpose.LEARN, reason, hint=hint)


def keep_fresh(situation: Situation) -> Proposal:
    """When nothing is open, there is still something worth doing."""
    if found := placing.any_passed_over(situation) or upkeep.early_review(situation):
        return found
    focus = situation.memory.directions.focus(situation.day)
    known = [skill for skill in situation.graph.order if skill in situation.settled_skills]
    known = list(filter(situation.allowed, known))
    if pool := [skill for skill in known if skill in focus] or known:
        skill = min(pool, key=lambda id: (situation.asked.get(id, 0), situation.progress(id).last_at or 0))
        reason = f"Keeping {situation.name(skill)} fresh."
        return Proposal(problems.typical(situation, skill), Purpose.REVIEW, reason)
    return easy_step(situation, Purpose.EASE, "Something gentle, while harder work rests")


def _in_doubt(situation: Situation, need: str, troubled: str) -> bool:
    """A prerequisite that is taken as known, but was never asked, or may have been forgotten since."""
    if not situation.settled(need) or not situation.fresh(need):
        return False
    below = situation.progress(need)
    not_since = (below.last_at or 0) < (situation.progress(troubled).last_at or 0)
    return not below.judged or (not_since and (situation.parked(troubled) or not below.came_with))


def _open_skills(situation: Situation) -> list[str]:
    skills, settled = situation.curriculum.skills, situation.settled_skills
    wanted = [
        skill
        for skill in situation.graph.order
        if skill not in settled
        and situation.allowed(skill)
        and not situation.parked(skill)
        and situation.asked.get(skill, 0) < MOST_TRIES_A_SESSION
    ]
    ready = [skill for skill in wanted if settled.issuperset(skills[skill].requires)]
    if focus := {skill for skill in situation.memory.directions.focus(situation.day) if skill in skills}:
        ready = _toward(situation, focus, wanted, ready)
    # Finish what has been started, and otherwise begin with what is likeliest to go well and comes earliest.
    level, expected = situation.graph.level, situation.outlook.expected_known
    ready.sort(key=lambda id: (not situation.progress(id).judged, level[id] - expected(id)))
    return ([id for id in ready if not _done_for_today(situation, id)] or ready)[:OPEN_SKILLS]


def _done_for_today(situation: Situation, skill: str) -> bool:
    progress = situation.progress(skill)
    return skill in situation.asked and not progress.came_with and progress.evidence >= PROBABLY_CLICKED


def _toward(situation: Situation, focus: set[str], wanted: list[str], ready: list[str]) -> list[str]:
    """The first skills of a focus. A parent's word opens them, unless what they rest on has gone badly."""
    skills = situation.curriculum.skills

    def blocks(need: str) -> bool:
        return not situation.settled(need) and (need in focus or situation.progress(need).standing < 0)

    first = [id for id in wanted if id in focus and not any(map(blocks, skills[id].requires))]
    beneath = {need for id in wanted if id in focus for need in situation.graph.ancestors(id)}
    return first or [id for id in ready if id in beneath]


def _getting_started(situation: Situation, skill: str) -> bool:
    teaching = situation.memory.lessons.given.get(skill)
    started = teaching.answers_since if teaching else situation.progress(skill).judged
    return started < BLOCK and situation.asked.get(skill, 0) <= BLOCK


def _needs_lesson(situation: Situation, skill: str) -> bool:
    progress, teaching = situation.progress(skill), situation.memory.lessons.given.get(skill)
    if any(turn.taught == skill and turn.correct is None for turn in situation.session.turns):
        return False
    if not progress.judged:
        return teaching is None and situation.untried[skill] < TEACH_FIRST_BELOW
    if not progress.missed_last or progress.evidence > TEACH_BELOW:
        return False
    if teaching is None or not teaching.count:
        return True
    return teaching.misses_since >= MISSES_TO_RETEACH and teaching.count < MOST_LESSONS
