"""The agenda: a few parts, each with one plain rule. The first that applies is the step, and its reason."""

from collections.abc import Iterator, Mapping
from itertools import islice

from learnloop.planning import aims, forms, guards, in_hand, mistakes, reviews
from learnloop.planning.context import PlanningContext
from learnloop.planning.placement import placement
from learnloop.planning.settings import SUCCESS_TARGET
from learnloop.planning.steps import Purpose
from learnloop.planning.tasks import Task
from learnloop.state.directions import Aim
from learnloop.state.trouble import resting

EASY = (Purpose.WARM_UP, Purpose.EASE, Purpose.FINISH)


def agenda(context: PlanningContext) -> Iterator[Task]:
    """All that is worth asking now, the most pressing first. When it runs out, the session should end.

    `scope` is all that may be asked, and `near` the part of it that the child has reached.
    """
    scope, highest, near = guards.reach(context)
    own = _own_grade(context)
    if not context.needs_success:
        yield from in_hand.taught_at_home(context, _where_seen(context, scope))
        yield from mistakes.heard(context, scope)
    for aim, narrowed in aims.whose_turn(context):
        for task in _for_aim(narrowed, aim):
            yield task._replace(reason=f"{task.reason} It is part of your {aim.kind}.", offer=narrowed.offer)
    if need := context.needs_success:
        yield from reviews.easy(context, near, need)

    # A lesson is tried out, a habit is taught, and a suspicion is settled.
    yield from in_hand.trying_out(context, _where_seen(context, near))
    yield from in_hand.habits(context, _where_seen(context, near), first=True)
    yield from mistakes.suspicions(context, near)

    # Due reviews, missed items and slow facts, up to their shares.
    settings = context.settings
    if context.has_room(settings.review_share, Purpose.REVIEW):
        yield from reviews.missed_items(context)
        yield from reviews.due(context, scope)
    if context.has_room(settings.fluency_share, Purpose.FLUENCY) and not reviews.had_slow_facts(context):
        yield from reviews.slow_facts(context)

    if context.has_room(settings.form_share, Purpose.RETEACH):
        yield from forms.weak_forms(context, near)

    # A grade is done on evidence, however far ahead the child seems to be.
    checks = sum(turn.purpose == Purpose.CHECK and scope.get(turn.skill) == own for turn in context.turns)
    if checks < settings.check_share * len(context.turns) and context.record.grade is not None:
        yield from reviews.unshown(context, scope, own, own)
    yield from placement(context, near)

    # A likely success, when the session is short of its target. It is useful work wherever that will do.
    if _short_of_target(context):
        yield from reviews.due(context, scope)
        yield from reviews.newly_learned(context, scope)
        yield from reviews.unshown(context, scope, own, highest)
        if _room_for_easy(context):
            yield from reviews.slow_facts(context)
            yield from _likely_successes(context, near, None)

    yield from in_hand.prerequisites(context, scope)
    if context.has_room(settings.check_share, Purpose.CHECK):
        yield from islice(reviews.unmet_items(context, scope), settings.block)

    # The skills in hand.
    yield from in_hand.habits(context, _where_seen(context, near))
    yield from in_hand.skills(context, scope, highest)

    # With nothing left to teach, the other parts go past their shares.
    yield from _upkeep(context, scope, own, highest)
    if context.beliefs.unfinished.isdisjoint(scope):
        # All that is left is to make sure that the earlier grades have no holes.
        yield from reviews.unshown(context, dict(reversed(scope.items())), min(context.graph.grades), own)
    yield from _rather_than_stop(context, scope, near, highest)


def _for_aim(context: PlanningContext, aim: Aim) -> Iterator[Task]:
    """The same parts, on the aim's own work. A parent has asked for it, so it may be of any grade."""
    scope = guards.allowed(context)
    highest = max(scope.values())
    if not context.needs_success:
        yield from in_hand.trying_out(context, scope)
        yield from in_hand.habits(context, scope, first=True)
    if aim.kind == "list":
        yield from aims.named_problems(context, aim)
        return
    yield from mistakes.suspicions(context, scope)
    yield from in_hand.habits(context, scope)
    yield from placement(context, {} if aim.problems else scope)
    unfinished = in_hand.skills(context, scope, highest)
    yield from (task for task in unfinished if task.teach or not context.offered(task.skill))
    yield from aims.named_problems(context, aim)
    yield from _upkeep(context, scope, min(scope.values()), highest)
    yield from reviews.more_practice(context, {id: scope[id] for id in scope if context.beliefs.finished(id)})


def _upkeep(context: PlanningContext, scope: Mapping[str, int], lowest: int, highest: int) -> Iterator[Task]:
    yield from reviews.missed_items(context)
    yield from reviews.due(context, scope)
    yield from reviews.unshown(context, scope, lowest, lowest)
    yield from reviews.unconfirmed(context, scope)
    yield from forms.weak_forms(context, scope)
    yield from reviews.unshown(context, scope, lowest, highest)
    yield from reviews.unmet_items(context, scope)
    yield from reviews.slow_facts(context)


def _rather_than_stop(
    context: PlanningContext, scope: Mapping[str, int], near: Mapping[str, int], highest: int
) -> Iterator[Task]:
    beliefs = context.beliefs
    waiting = [id for id in in_hand.ready(context, scope, highest) if not in_hand.done_for_today(context, id)]
    at_rest = [id for id in waiting if resting(beliefs, id)]
    short = context.stint.count - context.stint.carried < context.settings.shortest_session
    if all(turn.purpose in EASY for turn in context.turns):
        # With nothing else to do, a rest is cut short: a child who sits down gets a lesson.
        yield from in_hand.on_skills(
            context, sorted(at_rest, key=lambda id: context.record.ladders[id].taught_on)
        )
    # A lesson may be waiting for the child to have done more than they have watched.
    lesson_waits = not guards.lesson_allowed(context) and len(waiting) > len(at_rest)
    if lesson_waits or short or context.at_once or context.offer:
        yield from reviews.more_practice(context, near)
        yield from reviews.more_practice(context, scope if context.offer else {})
    ends_badly = context.stint.errors_running and context.turns[-1].purpose not in EASY
    if ends_badly and _room_for_easy(context):
        yield from _likely_successes(context, near, Purpose.FINISH)


def _likely_successes(
    context: PlanningContext, near: Mapping[str, int], need: Purpose | None
) -> Iterator[Task]:
    return reviews.easy(context, {id: near[id] for id in near if context.beliefs.finished(id)}, need)


def _own_grade(context: PlanningContext) -> int:
    """With no school grade, the one just below the child's level."""
    own = context.record.grade
    return max(min(context.graph.grades), int(context.beliefs.working_level) - 1) if own is None else own


def _where_seen(context: PlanningContext, near: Mapping[str, int]) -> Mapping[str, int]:
    """A habit is followed up within reach, which takes in a parent's earlier lists."""
    listed = {id: 0 for id in context.graph.listed if context.offer is None and id not in context.barred}
    return {**near, **listed}


def _short_of_target(context: PlanningContext) -> bool:
    """Whether one more miss would be too many."""
    results = [turn.correct for turn in context.turns if turn.correct is not None]
    allowed = (1 - context.success_target) * (len(results) + context.settings.grace)
    return bool(results) and results.count(False) + 1 > allowed


def _room_for_easy(context: PlanningContext) -> bool:
    """Easy problems serve the success target. Where nothing is being learned, they would only hide that."""
    settings, stall = context.settings, context.record.since_gain
    share = settings.easy_shares[stall is not None and stall.days > settings.block]
    # About half of hard problems go well, so each point on the target takes two more.
    share += 2 * (context.success_target - SUCCESS_TARGET)
    easy = sum(turn.purpose in (*EASY, Purpose.FLUENCY) for turn in context.turns)
    return easy + 1 <= share * (len(context.turns) + 1)
