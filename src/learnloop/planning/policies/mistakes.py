"""Acting on misconceptions: probe a suspicion, reteach a confirmed one, and check again after a gap."""

from learnloop.diagnosis.belief import LIVE, MisconceptionStatus
from learnloop.planning import problems
from learnloop.planning.situation import Proposal, Situation
from learnloop.planning.steps import Purpose
from learnloop.state.outlook import recheck_day
from learnloop.text import mid_sentence

WORTH_PROBING = 0.3
WORTH_TELLING_APART = 0.05
# Limits for one misconception in one session, so that it never takes the session over.
MOST_PROBES, MOST_PRACTICE, MOST_CHECKS, LESSONS_A_SESSION = 4, 7, 3, 2
# Misses after a lesson that bring a hint, and then another lesson.
MISSES_TO_HINT, MISSES_TO_REPEAT = 1, 2
# When this many lessons have not helped, the matter rests between tries, a day longer each time.
PATIENT_LESSONS, LONGEST_REST_DAYS = 4, 7
# With many live misconceptions, work on a few at a time.
MOST_AT_ONCE = 2
# After a first block of this many problems, reteaching takes at most this share of the session.
MOST_RUNNING, RETEACH_SHARE = 4, 0.5


def reteach(situation: Situation) -> Proposal | None:
    if situation.session.count > MOST_RUNNING and situation.share_used(Purpose.RETEACH, RETEACH_SHARE):
        return None
    rules = situation.memory.beliefs.rules
    live = [rule for rule, belief in rules.items() if belief.status in LIVE and not _resting(situation, rule)]
    live.sort(key=lambda rule: situation.graph.level.get(rules[rule].examples[-1].skill, 0.0))
    for rule in live[:MOST_AT_ONCE]:
        if _times_tested(situation, rule, Purpose.RETEACH) < MOST_PRACTICE and (
            proposal := _teach_or_practise(situation, rule)
        ):
            return proposal
    return None


def recheck(situation: Situation) -> Proposal | None:
    for rule in situation.memory.beliefs.rules:
        due = recheck_day(situation.memory, rule)
        # One answer that looks like the old mistake is reason enough to look again.
        if due is None or (situation.day < due and not _just_seen(situation, rule)):
            continue
        if _times_tested(situation, rule, Purpose.CHECK) >= MOST_CHECKS:
            continue
        if problem := next(problems.showing(situation, rule), None):
            reason = f"Checking that an earlier mistake has stayed away: {_name(situation, rule)}."
            return Proposal(problem, Purpose.CHECK, reason, tests=(rule,))
    return None


def probe(situation: Situation) -> Proposal | None:
    rules = situation.memory.beliefs.rules
    suspected = [rule for rule, belief in rules.items() if belief.status is MisconceptionStatus.SUSPECTED]
    for rule in sorted(suspected, key=lambda rule: -rules[rule].probability):
        rivals = [rival for rival in rules[rule].rivals if rival in rules]
        suspects = {rule: rules[rule].probability}
        for rival in sorted(rivals, key=lambda rival: -rules[rival].probability):
            if rules[rival].probability >= WORTH_TELLING_APART:
                suspects[rival] = rules[rival].probability
        if sum(suspects.values()) < WORTH_PROBING or any(rules[other].status in LIVE for other in suspects):
            continue
        if _times_tested(situation, rule, Purpose.PROBE) >= MOST_PROBES or not _within_reach(situation, rule):
            continue
        if problem := problems.most_telling(situation, suspects):
            names = " or ".join(_name(situation, suspect) for suspect in list(suspects)[:2])
            reason = (
                f"A recent answer may be a slip or a habit ({names}), and this problem will help to tell."
            )
            return Proposal(problem, Purpose.PROBE, reason, tests=tuple(suspects))
    return None


def _teach_or_practise(situation: Situation, rule: str) -> Proposal | None:
    belief = situation.memory.beliefs.rules[rule]
    teaching = situation.memory.lessons.given.get(rule)
    lessons_today = sum(turn.taught == rule for turn in situation.session.turns)
    misses = teaching.misses_since if teaching and teaching.session == situation.session.started else 0
    if lessons_today >= LESSONS_A_SESSION and misses >= MISSES_TO_REPEAT:
        return None
    problem = next(problems.showing(situation, rule), None)
    if problem is None:
        return None
    name = _name(situation, rule)
    just_taught = situation.turns_since(lambda turn: turn.taught == rule) == 0
    if not lessons_today or (misses >= MISSES_TO_REPEAT and not just_taught):
        returned = belief.status is MisconceptionStatus.RELAPSED
        lead = "An old mistake has come back" if returned else "The same mistake keeps coming up"
        reason = f"{lead} ({name}), so here is a short lesson on that step."
        return Proposal(problem, Purpose.RETEACH, reason, teach=rule, tests=(rule,))
    reason = f"Practising the step just taught, on a problem where the mistake would show ({name})."
    hint = misses == MISSES_TO_HINT and just_taught
    return Proposal(problem, Purpose.RETEACH, reason, hint=hint, tests=(rule,))


def _resting(situation: Situation, rule: str) -> bool:
    teaching = situation.memory.lessons.given.get(rule)
    if teaching is None or teaching.count < PATIENT_LESSONS or teaching.session == situation.session.started:
        return False
    return situation.day <= teaching.day + min(LONGEST_REST_DAYS, teaching.count - PATIENT_LESSONS + 2)


def _within_reach(situation: Situation, rule: str) -> bool:
    """A mistake on work that placement tried, and that the child has yet to meet, is not worth chasing."""
    seen = situation.memory.beliefs.rules[rule].examples[-1]
    skill = situation.curriculum.skills.get(seen.skill)
    placing = any(
        turn.problem == seen.problem and turn.purpose == Purpose.PLACE for turn in situation.session.turns
    )
    return skill is not None and (not placing or all(map(situation.settled, skill.requires)))


def _just_seen(situation: Situation, rule: str) -> bool:
    belief = situation.memory.beliefs.rules[rule]
    return bool(belief.window) and belief.window[-1].fit > 0


def _times_tested(situation: Situation, rule: str, purpose: Purpose) -> int:
    """Problems put in this session for the sake of this rule."""
    subject, parse = situation.curriculum.subject, situation.curriculum.parse
    return sum(
        # A hinted, rushed or skipped turn tested nothing, but it still used up the child's patience.
        rule in turn.tested or bool(not turn.tested and subject.follow(parse(turn.problem), (rule,)))
        for turn in situation.session.turns
        if turn.purpose == purpose
    )


def _name(situation: Situation, rule: str) -> str:
    return mid_sentence(situation.curriculum.misconceptions[rule].name)
