"""Work on what is known, or is thought to be: reviews, checks, slow facts and easy problems."""

from collections.abc import Iterator, Mapping

from learnloop.planning import guards, problems
from learnloop.planning.context import PlanningContext
from learnloop.planning.forms import forms_wanted
from learnloop.planning.in_hand import NOT_RELIABLE, PROBABLY_KNOWN, TOLD, done_for_today
from learnloop.planning.steps import Purpose
from learnloop.planning.tasks import Task
from learnloop.state.due import is_due
from learnloop.state.items import Item
from learnloop.state.trouble import resting, unsettled

_DUE = "Time to come back to {skill}, before it fades."
_TO_LAST = "Coming back to {skill}, to make it last."
_EASY_WHEN = {
    Purpose.EASE: "{easy}, after some hard going: {skill}.",
    Purpose.WARM_UP: "{easy} to start: {skill}.",
    Purpose.FINISH: "{easy} to end on: {skill}.",
    None: "{easy}, to keep confidence up: {skill}.",
}


def missed_items(context: PlanningContext) -> Iterator[Task]:
    """A missed item comes back on the next day, and later in the session."""
    beliefs = context.beliefs
    for skill, skill_record in context.record.skills.items():
        if not skill_record.items or skill not in context.curriculum.skills or done_for_today(context, skill):
            continue
        # Where the method is lacking, its facts are not worth chasing one by one.
        if resting(beliefs, skill) or (
            context.curriculum.skills[skill].fluency and skill in beliefs.unfinished
        ):
            continue
        missed = [item for item in skill_record.items.values() if item.misses and item.due <= context.day]
        if context.curriculum.skills[skill].fluency and skill in context.asked:
            # Facts that were missed while the table was being learned come back one a day.
            missed = [item for item in missed if item.hard]
        yield from _on_items(context, skill, missed, Purpose.REVIEW, "One missed last time, in {skill}.")
        today = [item for item in skill_record.items.values() if item.misses and item.card.day == context.day]
        if not context.curriculum.skills[skill].fluency and skill in context.asked:
            yield from _on_items(context, skill, today, Purpose.REVIEW, "One missed earlier, in {skill}.")


def due(context: PlanningContext, scope: Mapping[str, int]) -> Iterator[Task]:
    """The newest knowledge fades fastest, and the oldest must not wait for ever, so they take turns."""
    beliefs, skills = context.beliefs, context.curriculum.skills
    records = {id: skill_record for id, skill_record in context.record.skills.items() if id in skills}
    newest_first = sum(turn.purpose == Purpose.REVIEW for turn in context.turns) % 3 != 1
    for id in sorted(records, key=lambda id: records[id].belief.practised, reverse=newest_first):
        if id in scope and id not in context.asked and beliefs.finished(id) and is_due(beliefs, id):
            yield Task(id, Purpose.REVIEW, _DUE)
        # Number facts follow from one another, so a review of one stands for the rest.
        if records[id].items and not skills[id].fluency:
            items = [
                each for each in records[id].items.values() if not each.misses and each.due <= context.day
            ]
            yield from _on_items(context, id, items, Purpose.REVIEW, "One from before, in {skill}.")


def _on_items(
    context: PlanningContext, skill: str, items: list[Item], purpose: Purpose, reason: str
) -> Iterator[Task]:
    texts = (item.problem for item in sorted(items, key=lambda item: item.due))
    for problem in problems.parsed(context, texts):
        # 8 * 7 may be on offer where 7 * 8 was met.
        problem = (context.offered(skill) or {}).get(problem.name, problem.under(skill))
        if problem.skill == skill and problems.fresh(context, problem):
            yield Task(skill, purpose, reason, problem=problem)


def unshown(context: PlanningContext, scope: Mapping[str, int], lowest: int, highest: int) -> Iterator[Task]:
    """Skills of these grades are asked however likely they are to be known. So is a parent's word."""
    beliefs = context.beliefs
    for id in context.record.directions.known:
        if id in scope and id not in context.asked and beliefs.marked_known(id):
            yield Task(id, Purpose.CHECK, TOLD)
    for id in [
        id for id, grade in scope.items() if lowest <= grade <= highest and id not in context.record.skills
    ]:
        if id not in context.asked and beliefs.finished(id):
            yield Task(id, Purpose.CHECK, PROBABLY_KNOWN)


def newly_learned(context: PlanningContext, scope: Mapping[str, int]) -> Iterator[Task]:
    """What was learned in the last fortnight gains most from a review that is not yet due."""
    beliefs, records = context.beliefs, context.record.skills
    recent = [id for id in records if records[id].learned_on > context.day - beliefs.settings.first_gap_days]
    for id in sorted(recent, key=lambda id: -records[id].learned_on):
        rested = records[id].belief.practised < context.day
        if rested and id in scope and id not in context.asked and beliefs.finished(id):
            yield Task(id, Purpose.REVIEW, _TO_LAST)


def unconfirmed(context: PlanningContext, scope: Mapping[str, int]) -> Iterator[Task]:
    """Skills that went well on an earlier day, and are not yet mastered. The hardest come first."""
    beliefs, floor = context.beliefs, guards.lowest_level(context)
    for id in reversed(list(scope)):
        skill_record = beliefs.skill_record(id)
        waiting = skill_record.proofs > 0 and skill_record.belief.practised < context.day
        if not waiting or id in context.asked or not beliefs.finished(id) or context.graph.level[id] < floor:
            continue
        # Where it waits only for a weak form, asking it again would prove nothing.
        if forms_wanted(context, id) if beliefs.lacks_a_form(id) else skill_record.mastered_at is None:
            yield Task(id, Purpose.CHECK, "Making sure that this has held since last time: {skill}.")


def unmet_items(context: PlanningContext, scope: Mapping[str, int]) -> Iterator[Task]:
    """Number facts follow from one another, but any other set has to be gone through."""
    records, skills = context.record.skills, context.curriculum.skills
    sets = [id for id in records if id in scope and records[id].items and not skills[id].fluency]
    for id in context.rng.sample(sets, len(sets)):
        if context.beliefs.finished(id):
            yield Task(id, Purpose.CHECK, "One not met before, in {skill}.", unmet=True)


def had_slow_facts(context: PlanningContext) -> bool:
    """A review of a slow table is practice for speed too."""
    return any(turn.purpose == Purpose.REVIEW and context.beliefs.slow(turn.skill) for turn in context.turns)


def slow_facts(context: PlanningContext) -> Iterator[Task]:
    reason = "{problem} is right but slow; meeting it often makes it automatic."
    for skill, item in sorted(
        context.beliefs.slow_facts, key=lambda pair: context.beliefs.skill_record(pair[0]).belief.practised
    ):
        if item.card.day < context.day and not unsettled(context.beliefs, skill):
            # Where the whole table is slow, any of its facts will do, and the same few would be dull.
            if context.beliefs.slow(skill):
                yield Task(skill, Purpose.FLUENCY, "Right but slow so far, so a little more of {skill}.")
            else:
                yield from _on_items(context, skill, [item], Purpose.FLUENCY, reason)


def easy(context: PlanningContext, scope: Mapping[str, int], need: Purpose | None) -> Iterator[Task]:
    """Likely successes near the child's level, the due ones first; and failing those, the likeliest."""
    beliefs, floor, level = context.beliefs, guards.lowest_level(context), context.graph.level
    known = beliefs.all_known

    def rank(id: str) -> tuple[bool, ...] | tuple[bool | float, ...]:
        chance = (
            known.get(id, 0.0) * (id not in beliefs.blocked_by_misconception) * (not resting(beliefs, id))
        )
        likely = chance >= beliefs.settings.secure
        asked, practised = context.asked.get(id, 0), beliefs.skill_record(id).belief.practised
        if level[id] < floor or not likely:
            return (True, level[id] < floor, -chance * beliefs.settings.secure**asked)
        return (
            False,
            asked,
            not is_due(beliefs, id),
            -beliefs.skill_record(id).learned_on,
            not beliefs.slow(id),
            practised,
            -level[id],
        )

    def is_a_gamble(id: str) -> bool:
        """Less is known of the other strands, so a skill there is easy only once it has gone well."""
        return id in context.graph.strand and not beliefs.skill_record(id).went_well

    for id in sorted(scope, key=lambda id: (is_a_gamble(id), rank(id))):
        yield Task(id, need or Purpose.EASE, _EASY_WHEN[need], easy=True)


def more_practice(context: PlanningContext, scope: Mapping[str, int]) -> Iterator[Task]:
    """For when a problem is wanted and none is needed. Each skill that is within reach takes its turn."""
    beliefs, floor = context.beliefs, guards.lowest_level(context)

    def rank(id: str) -> tuple[bool, bool, int, float]:
        beyond = resting(beliefs, id) or not (id in context.asked or beliefs.expected(id))
        return (
            beyond,
            context.graph.level[id] < floor,
            context.asked.get(id, 0),
            beliefs.known(id) * (-1) ** beyond,
        )

    for id in sorted(scope, key=rank):
        if beliefs.finished(id):
            yield Task(id, Purpose.REVIEW, _TO_LAST)
        else:
            yield Task(id, Purpose.LEARN, NOT_RELIABLE)
