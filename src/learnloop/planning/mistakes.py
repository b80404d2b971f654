"""Testing for a mistake: whether a suspicion is a habit, and whether one that has stopped stays away."""

from collections.abc import Iterator, Mapping

from learnloop.diagnosis.mistakes import LIVE, RIGHTS_TO_MOVE_ON, STOPPED, MisconceptionStatus
from learnloop.diagnosis.reach import blocked_skills, testing_grounds
from learnloop.planning.context import PlanningContext
from learnloop.planning.steps import Purpose
from learnloop.planning.tasks import Task
from learnloop.state.due import recheck_day
from learnloop.state.trouble import resting, seen_in

_PROBE = "A recent answer may be a slip or a habit ({rule}); this will help tell."
_HEARD = "A tutor heard what may be a habit ({rule}); this will help tell."
_RECHECK = "Checking that an earlier mistake has stayed away: {rule}."


def heard(context: PlanningContext, scope: Mapping[str, int]) -> Iterator[Task]:
    """A child who talks of a method has met it, so it may be probed above their grade."""
    settings, record = context.settings, context.record
    after_a_lesson = context.turns and context.turns[-1].taught
    if after_a_lesson or not context.has_room(settings.heard_share, Purpose.PROBE):
        return
    for rule in record.heard.unsettled(context.day):
        skills = testing_grounds(context.curriculum, rule, record.grade)
        # A probe that was skipped or helped tested nothing, and still counts.
        probes = (turn for turn in context.turns if turn.purpose == Purpose.PROBE)
        if (
            sum(rule in each.tested if each.tested else each.skill in skills for each in probes)
            < settings.block
        ):
            rules = (rule in record.mistakes.rules and _suspects(context, rule)) or {rule: 1.0}
            for skill in skills:
                if skill in scope and not resting(context.beliefs, skill):
                    yield Task(skill, Purpose.PROBE, _HEARD, rules=rules)


def suspicions(context: PlanningContext, scope: Mapping[str, int]) -> Iterator[Task]:
    settings = context.settings
    for rule, belief in context.record.mistakes.rules.items():
        purpose = Purpose.CHECK if belief.status in STOPPED else Purpose.PROBE
        tests = [turn for turn in context.turns_on(rule) if turn.purpose == purpose]
        if belief.status in LIVE or len(tests) >= settings.block:
            continue
        if belief.status in STOPPED:
            just_seen = belief.window and belief.window[-1].fit
            if just_seen or context.day >= (recheck_day(context.beliefs, rule) or 0):
                for skill in places(context, rule, scope):
                    if len(context.turns_on(skill)) < settings.block:
                        yield Task(skill, Purpose.CHECK, _RECHECK, rules={rule: 1.0})
        elif context.has_room(settings.review_share, Purpose.PROBE) and (
            suspects := _suspects(context, rule)
        ):
            for skill in places(context, rule, scope):
                if not resting(context.beliefs, skill) and not _only_a_stretch(context, skill):
                    yield Task(skill, Purpose.PROBE, _PROBE, rules=suspects)


def _only_a_stretch(context: PlanningContext, skill: str) -> bool:
    """Placement has just tried it, beyond the child's grade, and a miss there is to be expected."""
    grade = context.record.grade
    placed = any(turn.purpose == Purpose.PLACE for turn in context.turns_on(skill))
    return placed and (grade is None or context.curriculum.skills[skill].grade > grade)


def _suspects(context: PlanningContext, rule: str) -> dict[str, float]:
    """The rule and its rivals, likeliest first, if it leads them and together they are worth a problem."""
    rules, faint = context.record.mistakes.rules, context.beliefs.settings.faint_suspicion
    rivals = [id for id in rules[rule].rivals if id in rules and rules[id].probability >= faint]
    ranked = sorted([rule, *rivals], key=lambda id: -rules[id].probability)
    suspects = {id: rules[id].probability for id in ranked}
    settled = any(rules[id].status in LIVE for id in ranked)
    worth_it = ranked[0] == rule and sum(suspects.values()) >= context.settings.worth_probing
    return suspects if worth_it and not settled else {}


def places(context: PlanningContext, rule: str, scope: Mapping[str, int]) -> list[str]:
    """Where to test a rule. Each kind of problem on which it shows takes its turn, the simplest first."""
    curriculum, belief, level = context.curriculum, context.record.mistakes.rules[rule], context.graph.level
    seen = seen_in(context.beliefs, rule)
    unchecked = belief.unchecked if belief.status is MisconceptionStatus.RESOLVING else []
    if unchecked and belief.rights_running >= RIGHTS_TO_MOVE_ON:
        # More checks of the other kinds would settle nothing.
        choices = [unchecked]
    else:
        # A lesson is clearest on the plainest problems that have the step in them.
        beneath = [need for kind in belief.kinds for need in curriculum.skills[kind].requires]
        plainer = [need for need in beneath if need in belief.shows_on and belief.status in LIVE]
        # Once it has stopped, it is also looked for in the harder work that the child has reached.
        harder = [id for id in belief.shows_on if belief.status in STOPPED and context.beliefs.expected(id)]
        choices = [unchecked, plainer + belief.kinds + harder, seen]
    for kinds in choices:
        if found := [id for id in kinds if id in scope and any(map(belief.tells, curriculum.sample(id)))]:
            return sorted(dict.fromkeys(found), key=lambda id: (context.asked.get(id, 0), level[id]))
    # It was seen only on work that is out of bounds, such as hard homework.
    nearby = blocked_skills(curriculum, rule, seen) if len(choices) > 1 else ()
    return sorted(
        (id for id in nearby if id in scope and belief.tested_by(curriculum, id)), key=level.__getitem__
    )[:1]
