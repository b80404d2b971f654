"""A focus, a goal and a spelling list are all aims: each gets a share of the session, and narrows it."""

from collections.abc import Iterator
from dataclasses import replace

from learnloop.curriculum.values import Problem
from learnloop.planning import problems
from learnloop.planning.context import PlanningContext
from learnloop.planning.steps import Purpose
from learnloop.planning.tasks import Task
from learnloop.state.directions import Aim
from learnloop.state.items import Item
from learnloop.state.stint import USUAL_TURNS


def share(context: PlanningContext, aim: Aim) -> float:
    """A list comes before all else. A goal works back from its day, by the problems still needed."""
    most, beliefs = context.settings.aim_share, context.beliefs
    if aim.kind != "goal":
        return most if aim.kind == "focus" else 1.0
    tries = (
        context.settings.block + (1 - beliefs.known(id)) / beliefs.rates.learned_by_try for id in aim.skills
    )
    room = USUAL_TURNS * max(1, aim.last_day - context.day)
    return max(1 - most, min(most, 2 * (sum(tries) + len(aim.problems)) / room))


def whose_turn(context: PlanningContext) -> Iterator[tuple[Aim, PlanningContext]]:
    """Each aim that has had less than its share, with the context narrowed to it."""
    for aim in context.record.directions.in_force(context.day):
        skills, wanted = _with_gaps(context, aim), share(context, aim)
        had = sum(not skills.isdisjoint(turn.skills) for turn in context.turns)
        if wanted == 1 or (had < wanted * (len(context.turns) + 1) and not context.needs_success):
            named: dict[str, dict[str, Problem]] = {}
            for problem in problems.parsed(context, aim.problems):
                own = named.setdefault(problem.skill, {})
                if context.on_offer(problem.skill, problem.name):
                    own.setdefault(problem.name, problem)
            offer = {id: named.get(id, context.offered(id)) for id in skills}
            if offer := {id: only for id, only in offer.items() if only != {} and id not in context.barred}:
                yield aim, replace(context, offer=offer)


def _with_gaps(context: PlanningContext, aim: Aim) -> set[str]:
    """An aim takes in any prerequisite that has been tried and is not known."""
    beliefs, skills = context.beliefs, context.curriculum.skills
    own = {id for id in aim.skills if id in skills and (aim.problems or not skills[id].listed)}
    beneath = {need for id in own for need in skills[id].requires}
    return own | {id for id in beneath if beliefs.skill_record(id).attempts and not beliefs.expected(id)}


def named_problems(context: PlanningContext, aim: Aim) -> Iterator[Task]:
    """Of an aim's own problems, those that need asking now, the most pressing first."""
    listed = [
        each
        for id in sorted(context.offer or ())
        if context.offered(id)
        for each in problems.pool(context, id)
    ]
    items = {each: context.beliefs.skill_record(each.skill).items.get(each.name) for each in listed}
    wanted = [(need, each) for each, item in items.items() if (need := _need(context, aim, each, item))]
    wanted.sort(key=lambda pair: pair[0][0])
    went_well = {each for each, item in items.items() if item and item.days_right}
    if context.needs_success is Purpose.EASE:
        # If nothing at all has gone well, the shortest new one is the best hope.
        new = [] if context.record.correct else [pair for pair in wanted if items[pair[1]] is None]
        wanted = [pair for pair in wanted if pair[1] in went_well] or sorted(
            new, key=lambda p: len(p[1].answer)
        )
    elif context.needs_success is Purpose.WARM_UP or (context.needs_success and all(items.values())):
        wanted.sort(key=lambda pair: pair[1] not in went_well)
    for (_, purpose, reason), problem in wanted:
        yield Task(problem.skill, purpose, reason, problem=problem)


def _need(
    context: PlanningContext, aim: Aim, problem: Problem, item: Item | None
) -> tuple[int, Purpose, str] | None:
    """Why it needs asking, if it does, with a rank of which the lowest comes first."""
    day, block = context.day, context.settings.block
    if tries := context.tries_at(problem):
        # With others in between, a second try is recalled and not still in mind. A skipped one is left alone.
        if tries[-1] in context.turns[1 - block :] or len(tries) >= block or tries[-1].correct is None:
            return None
        if not tries[-1].correct:
            return 3, Purpose.LEARN, "{problem} was missed a moment ago, so here it is again."
        once_more = len(tries) == 1 and item is not None and not item.known and aim.kind == "list"
        return (6, Purpose.LEARN, "{problem} once more, to fix it in mind.") if once_more else None
    if item is None:
        return 1, Purpose.LEARN, "A new one: {problem}."
    if aim.due(item) > day + (item.card.day == day):
        whole = context.at_once and day <= aim.last_day
        return (5, Purpose.REVIEW, "{problem} is not due, but a sheet has them all.") if whole else None
    if not item.days_right:
        return 0, Purpose.LEARN, "{problem} was missed last time."
    if not item.known:
        return 2 + 3 * (item.card.day == day), Purpose.REVIEW, "{problem} was right last time; has it stayed?"
    return 4, Purpose.REVIEW, "Another look at {problem}, before it fades."
