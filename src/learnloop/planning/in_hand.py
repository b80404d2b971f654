"""The skills and mistakes that are being taught, and the rung of the ladder that each is on."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from learnloop.diagnosis.mistakes import LIVE, MisconceptionStatus
from learnloop.planning import guards, mistakes, problems
from learnloop.planning.context import PlanningContext
from learnloop.planning.steps import Purpose
from learnloop.planning.tasks import Task
from learnloop.state.chance import p_correct
from learnloop.state.directions import CHECKS_AFTER_A_SCRIPT
from learnloop.state.ladder import Rung
from learnloop.state.trouble import calls_for_parent, resting, seen_in, shows_on, unsettled

TOLD = "You said that this is known, so here is one quick check: {skill}."
PROBABLY_KNOWN = "This is probably known already, so here is a quick check: {skill}."
NOT_RELIABLE = "More practice on {skill}, which is not reliable yet."


def done_for_today(context: PlanningContext, matter: str) -> bool:
    """Our own problems on it have been missed enough for one session. A skip or help counts twice."""
    turns = {turn for id in (matter, *shows_on(context.beliefs, matter)) for turn in context.turns_on(id)}
    missed = sum(2 if turn.passed else not turn.went_well for turn in turns if turn.purpose)
    # Once the parent has been asked, more of our own lessons in one day would only wear the child down.
    asked = missed and calls_for_parent(context.beliefs, matter)
    return missed >= (context.settings.misses_to_explain if asked else context.settings.misses_a_session)


def lesson_due(context: PlanningContext, matter: str) -> bool:
    """There has been no lesson yet, or the last one has not helped, or a rest has ended."""
    ladder, turns = context.record.ladders.get(matter), context.turns_on(matter)
    if any(turn.taught == matter and turn.correct is None for turn in turns):
        return False
    if ladder is None or not ladder.lessons:
        return True
    if not turns and (matter not in context.curriculum.skills or context.beliefs.stuck(matter)):
        return True
    return ladder.misses_since_lesson >= context.settings.misses_to_explain


def trying_out(context: PlanningContext, scope: Mapping[str, int]) -> Iterator[Task]:
    """A lesson is followed by a short block of problems on it."""
    for since, turn in enumerate(reversed(context.turns[1 - context.settings.block :]), 1):
        if turn.taught in context.record.mistakes.rules and not turn.passed:
            yield from (task for task in _on_habit(context, turn.taught, scope) if not task.teach)
        elif turn.taught == turn.skill and turn.skill in scope and since == 1 and not turn.passed:
            reason = "Trying out the lesson on {skill}."
            if turn.purpose == Purpose.RETEACH:
                # It was on a weak form of question.
                for asked in problems.parsed(context, [turn.problem]):
                    yield Task(turn.skill, Purpose.RETEACH, reason, form=asked.form)
            else:
                yield Task(turn.skill, Purpose.LEARN, reason)
        if turn.taught:
            return


def taught_at_home(context: PlanningContext, scope: Mapping[str, int]) -> Iterator[Task]:
    """What a parent has taught is checked with no lesson of ours first, even if it is resting."""
    lead = "You went through this together, so here is a check"
    for id in context.record.directions.to_check:
        if len(context.turns_on(id)) >= CHECKS_AFTER_A_SCRIPT:
            continue
        if id in context.record.mistakes.rules:
            for skill in mistakes.places(context, id, scope):
                yield Task(skill, Purpose.CHECK, lead + " ({rule}).", rules={id: 1.0})
        elif id in scope:
            yield Task(id, Purpose.CHECK, lead + ": {skill}.")


def habits(context: PlanningContext, scope: Mapping[str, int], *, first: bool = False) -> Iterator[Task]:
    """Each confirmed habit, the longest untaught first. With `first`, only the session's first lesson."""
    rules, ladders = context.record.mistakes.rules, context.record.ladders
    if first and any(turn.taught in rules for turn in context.turns):
        return
    live = [id for id, belief in rules.items() if belief.status in LIVE]
    for rule in sorted(live, key=lambda id: ladders[id].taught_on):
        # The misses that confirmed it are no reason to put off its lesson.
        if (first or not done_for_today(context, rule)) and not resting(context.beliefs, rule):
            yield from (task for task in _on_habit(context, rule, scope) if task.teach or not first)


def _on_habit(context: PlanningContext, rule: str, scope: Mapping[str, int]) -> Iterator[Task]:
    belief = context.record.mistakes.rules[rule]
    if belief.status not in LIVE:
        return
    taught = any(turn.taught == rule for turn in context.turns)
    teach = lesson_due(context, rule) and guards.lesson_allowed(context)
    if teach and not (taught and context.turns[-1].taught == rule):
        returned = belief.status is MisconceptionStatus.RELAPSED
        lead = "An old mistake has come back" if returned else "The same mistake keeps coming up"
        what = "another way to see" if context.record.ladders[rule].lessons else "a short lesson on"
        reason = f"{lead} ({{rule}}), so here is {what} that step."
        for skill in mistakes.places(context, rule, scope):
            yield Task(skill, Purpose.RETEACH, reason, rule, {rule: 1.0})
    if taught:
        reason = "Practising the step just taught, where the mistake would show ({rule})."
        for skill in mistakes.places(context, rule, scope):
            yield Task(skill, Purpose.RETEACH, reason, rules={rule: 1.0})


def prerequisites(context: PlanningContext, scope: Mapping[str, int]) -> Iterator[Task]:
    """Where two explanations have not helped, each prerequisite is asked, and again now and then."""
    reason = "Trouble with later work may start here, so we are checking {skill}."
    for matter in context.record.ladders:
        yield from (Task(need, Purpose.CHECK, reason) for need in _to_check(context, matter) if need in scope)


def _to_check(context: PlanningContext, matter: str) -> Iterator[str]:
    beliefs, skills, ladder = context.beliefs, context.curriculum.skills, context.record.ladders[matter]
    tried = ladder.lessons and ladder.misses >= context.settings.misses_a_session
    if not (tried or beliefs.stuck(matter)) or not unsettled(beliefs, matter):
        return
    since = max(ladder.since, ladder.missed_on - beliefs.settings.days_untaught)
    for skill in [matter] if matter in skills else seen_in(beliefs, matter):
        for need in skills[skill].requires if skill not in context.barred else ():
            unchecked = beliefs.skill_record(need).belief.practised < since and need not in context.asked
            if unchecked and beliefs.finished(need):
                yield need


def rungs(context: PlanningContext) -> dict[str, Rung]:
    """Where each skill or mistake stands that is giving trouble. A habit stands for the skills it spoils."""
    beliefs, found = context.beliefs, {}
    for matter, ladder in context.record.ladders.items():
        if (
            not unsettled(beliefs, matter)
            or matter in beliefs.blocked_by_misconception
            or matter in context.barred
        ):
            continue
        if calls_for_parent(beliefs, matter):
            found[matter] = Rung.PARENT
        elif resting(beliefs, matter):
            found[matter] = Rung.REST
        elif not ladder.lessons and not ladder.at_home:
            found[matter] = Rung.TEACH
        elif not context.barred.issuperset(_to_check(context, matter)):
            found[matter] = Rung.PREREQUISITES
        else:
            belief = context.record.mistakes.rules.get(matter)
            again = lesson_due(context, matter) and (belief is None or belief.status in LIVE)
            checking = matter in context.record.directions.to_check
            found[matter] = Rung.EXPLAIN_AGAIN if again and not checking else Rung.PRACTISE
    return found


def skills(context: PlanningContext, scope: Mapping[str, int], highest: int) -> Iterator[Task]:
    """The lowest unfinished skills take turns. When one is done for today, the next takes its place."""
    beliefs, topics = context.beliefs, dict[str, str]()
    waiting = [id for id in ready(context, scope, highest) if not resting(beliefs, id)]
    waiting = [id for id in waiting if not done_for_today(context, id)]
    # After a few right running, the next answer does more good on another day.
    enough = [id for id in waiting if _went_well_today(context, id)]
    waiting = [id for id in waiting if id not in enough]
    # A session has room for one stuck skill, so they queue for it. The others fill any room that is left.
    stuck = sorted(filter(beliefs.stuck, waiting), key=lambda id: _queued(context, id))
    seat = stuck[: not any(beliefs.stuck(id) and done_for_today(context, id) for id in context.asked)]
    # Quick checks of earlier work must not keep out the first skill that has been missed.
    seat += [id for id in waiting if id not in stuck and id in context.record.ladders][:1]
    waiting = [*dict.fromkeys([*seat, *(id for id in waiting if id not in stuck), *stuck])]
    # Number has the most to learn and the other strands have short chains, so each side is sure of a seat.
    sides = {id in context.graph.strand: id for id in reversed(waiting) if id not in stuck}
    for id in sorted(waiting, key=lambda id: (id not in seat, id not in sides.values())):
        if len(topics) < context.settings.in_hand:
            topics.setdefault(context.curriculum.skills[id].topic or id, id)
    # Each quick check is of another skill, so together they count as one.
    checks = sum(turn.purpose == Purpose.CHECK for turn in context.turns)
    # Being the warm-up must not cost a skill its lesson.
    warm_ups = Counter(turn.skill for turn in context.turns if turn.purpose == Purpose.WARM_UP)
    in_hand = sorted(
        topics.values(), key=lambda id: context.asked.get(id, checks * _unchecked(context, id)) - warm_ups[id]
    )
    yield from on_skills(context, in_hand)
    yield from on_skills(context, (id for id in (*waiting, *enough) if id not in in_hand))


def _went_well_today(context: PlanningContext, skill: str) -> bool:
    rights = context.settings.rights_a_session
    return sum(turn.went_well for turn in context.turns_on(skill)[-rights:]) == rights


def _queued(context: PlanningContext, skill: str) -> tuple[bool, int]:
    return skill not in context.asked, context.record.ladders[skill].taught_on


def _unchecked(context: PlanningContext, skill: str) -> bool:
    return skill not in context.record.skills and probably_known(context, skill)


def ready(context: PlanningContext, scope: Mapping[str, int], highest: int) -> list[str]:
    """The unfinished skills that wait on no other, lowest first. A habit stands for the skills it spoils."""
    beliefs, skills = context.beliefs, context.curriculum.skills
    unfinished = [id for id in scope if id in beliefs.unfinished]
    # One that only wants a quick check holds nothing up. On a sheet, it is asked once.
    unchecked = {id for id in unfinished if _unchecked(context, id)}
    blocking = {id for id in unfinished if id not in unchecked or id in beliefs.blocked_by_misconception}
    return [
        id
        for id in unfinished
        if blocking.isdisjoint(skills[id].requires)
        and id not in beliefs.blocked_by_misconception
        and not (id in unchecked and id in context.asked)
        and (scope[id] <= highest or beliefs.stuck(id))
    ]


def on_skills(context: PlanningContext, ids: Iterable[str]) -> Iterator[Task]:
    beliefs, may_teach = context.beliefs, guards.lesson_allowed(context)
    for id in ids:
        skill_record, ladder = beliefs.skill_record(id), context.record.ladders.get(id)
        taught = bool(ladder and ladder.lessons) or any(turn.taught for turn in context.turns_on(id))
        if beliefs.marked_known(id):
            yield Task(id, Purpose.CHECK, TOLD)
        elif not ladder and not skill_record.attempts and not taught and needs_no_introduction(context, id):
            yield Task(id, Purpose.CHECK, PROBABLY_KNOWN)
        elif skill_record.misses_running == 1 and beliefs.known(id) >= beliefs.settings.expected_known:
            yield Task(id, Purpose.LEARN, "That miss was probably a slip, so just one more: {skill}.")
        elif not _needs_lesson(context, id):
            yield Task(id, Purpose.LEARN, NOT_RELIABLE)
        elif may_teach:
            what = "Another way to see" if taught else "A short lesson on"
            yield Task(id, Purpose.LEARN, what + " {skill}, and then one to try.", teach=id)


def probably_known(context: PlanningContext, skill: str) -> bool:
    """It takes more to believe this of a topic that school has not reached."""
    beliefs = context.beliefs
    return beliefs.finished(skill) or (beliefs.expected(skill) and not beliefs.opens_new_topic(skill))


def needs_no_introduction(context: PlanningContext, skill: str) -> bool:
    """A skill is taught before it is first asked, unless it is expected to be known and to go well."""
    return (
        probably_known(context, skill) and p_correct(context.beliefs, skill) >= context.beliefs.settings.lost
    )


def _needs_lesson(context: PlanningContext, skill: str) -> bool:
    beliefs, ladder = context.beliefs, context.record.ladders.get(skill)
    if skill in context.curriculum.subject.untaught or not lesson_due(context, skill):
        return False
    # Skips and helped answers leave the belief alone, and still call for a lesson.
    missed = ladder is not None and ladder.misses_since_lesson >= context.settings.misses_to_explain
    new = not beliefs.skill_record(skill).attempts
    return new or not beliefs.expected(skill) or (missed and not beliefs.skill_record(skill).went_well)
