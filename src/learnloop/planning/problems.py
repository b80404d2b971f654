"""Finding a problem for a task."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import chain, islice, takewhile

from learnloop.content import InputKind
from learnloop.curriculum.values import Problem
from learnloop.diagnosis.expectation import information
from learnloop.errors import UnreadableProblem
from learnloop.planning.context import PlanningContext
from learnloop.planning.forms import by_doing, form_for, usual_form
from learnloop.planning.tasks import Task
from learnloop.state.assessment import just_asked
from learnloop.state.chance import p_problem

# Enough to choose among, and few enough to keep `next` quick.
DRAWS = 6
# The last unasked one of a dozen problems is found in this many draws 99 times in 100.
MOST_DRAWS = 55


def for_task(context: PlanningContext, task: Task) -> Problem | None:
    """None if the session has had all that would do."""
    beliefs = context.beliefs
    if task.problem:
        return task.problem if _may_be_asked(context, task.problem) else None
    if task.rules:
        return _most_telling(context, task.skill, task.rules)
    form = form_for(context, task)
    drawn: Iterator[Problem] = (
        each for each in draw(context, task.skill, form) if _may_be_asked(context, each)
    )
    met = beliefs.skill_record(task.skill).items
    if task.unmet:
        return next((each for each in drawn if each.item and each.item not in met), None)
    if (first := next(drawn, None)) is None:
        return None
    if task.form and first.form != task.form:
        return None
    # Only one of the same form may take its place.
    found_in = first.form
    drawn = takewhile(lambda each: not form or each.form == found_in, drawn)
    if by_doing(context) and first.form == "picture" and not context.offered(task.skill):
        found, input_of = [first, *islice(drawn, DRAWS)], context.subject.answer_input
        first, *others = [each for each in found if input_of(each).kind is InputKind.PICTURE] or found
        drawn = iter(others)
    if task.easy:
        return max([first, *islice(drawn, DRAWS if first.item else 1)], key=partial(p_problem, beliefs))
    if first.item in met:
        # Items that have been met rest until they are due, unless there are no others.
        others = [first, *islice(drawn, DRAWS)]
        return min(others, key=lambda each: met[each.name].due if each.name in met else 0)
    if not first.item and not beliefs.expected(task.skill):
        # Only while it is not known. After that, the gentlest would prove too little.
        return min([first, *islice(drawn, 2)], key=lambda each: each.difficulty)
    return first


def _may_be_asked(context: PlanningContext, problem: Problem) -> bool:
    allowed = context.on_offer(problem.skill, problem.name) and context.barred.isdisjoint(problem.skills)
    return allowed and context.is_fair(problem)


def fresh(context: PlanningContext, problem: Problem) -> bool:
    """Not one whose answer the child has just seen, though a missed item comes back once after a while."""
    if not (tries := context.tries_at(problem)):
        return bool(problem.item or context.needs_success) or not just_asked(context.beliefs, problem)
    missed_once = bool(problem.item) and len(tries) == 1 and tries[0].correct is False
    return missed_once and tries[0] not in context.turns[-context.settings.block :]


def draw(
    context: PlanningContext, skill: str, form: str | None = None, *, to_show: bool = False
) -> Iterator[Problem]:
    """Fresh problems, any in this `form` first. Those `to_show` in a lesson need not be on offer."""
    drawn = set()
    for problem in (generated if to_show else pool)(context, skill, form):
        if problem.name not in drawn:
            drawn.add(problem.name)
            if fresh(context, problem) and problem.text not in context.worked:
                yield problem


def pool(context: PlanningContext, skill: str, form: str | None = None) -> Iterator[Problem]:
    """The problems that may be asked. Of an offer, the unmet come first, so that none is passed over."""
    met, found = context.beliefs.skill_record(skill).items, context.curriculum.skills[skill]
    if (only := context.offered(skill)) is None:
        # A parent's list has no problems but those that the parent gave.
        given = [item.problem for item in met.values()] if found.listed else []
        return parsed(context, given) if given else generated(context, skill, form)
    # In order, each number fact could be counted on from the last.
    names = context.rng.sample(list(only), len(only)) if found.fluency else only
    return map(only.__getitem__, sorted(names, key=met.__contains__))


def generated(context: PlanningContext, skill: str, form: str | None = None) -> Iterator[Problem]:
    subject, found, rng = context.subject, context.curriculum.skills[skill], context.rng
    asked_for = (subject.generate_in(found, form, rng) for _ in range(MOST_DRAWS) if form)
    others = (subject.generate(found, rng) for _ in range(MOST_DRAWS))
    return filter(context.is_fair, chain((each for each in asked_for if each.form == form), others))


def showing(context: PlanningContext, skill: str, rule: str, *, to_show: bool = False) -> Iterator[Problem]:
    """Problems on which the rule gives a wrong answer, and would tell us something."""
    follow, belief = context.curriculum.subject.follow, context.record.mistakes.rules.get(rule)
    drawn = draw(context, skill, usual_form(context, skill), to_show=to_show)
    return (each for each in drawn if (belief is None or belief.tells(each)) and follow(each, (rule,)))


def _most_telling(context: PlanningContext, skill: str, suspects: Mapping[str, float]) -> Problem | None:
    """The problem expected to say most about which suspect is at work. The first suspect is the likeliest."""
    leader, *rivals = suspects
    subject = context.curriculum.subject
    askable = (each for each in showing(context, skill, leader) if _may_be_asked(context, each))
    found = list(islice(askable, DRAWS if rivals else 1))

    def splits(problem: Problem) -> bool:
        return subject.follow(problem, (leader,)) != subject.follow(problem, (rivals[0],))

    if found and rivals and not any(map(splits, found)):
        # Some rules agree on every problem of a skill, and part only on its neighbours.
        skills = context.curriculum.skills
        around = (*context.graph.dependents[skill], *skills[skill].requires)
        belief, highest = (
            context.record.mistakes.rules[leader],
            max(skills[skill].grade, context.record.grade or 0),
        )
        within = [
            id for id in around if skills[id].grade <= highest and belief.tested_by(context.curriculum, id)
        ]
        nearby = (each for id in within[:DRAWS] for each in islice(draw(context, id), DRAWS))
        found += islice((each for each in nearby if splits(each) and _may_be_asked(context, each)), DRAWS)
    return max(found, key=lambda problem: information(subject, problem, suspects), default=None)


def parsed(context: PlanningContext, texts: Iterable[str]) -> Iterator[Problem]:
    """Leaving out any that the curriculum no longer has, or that is in another currency."""
    for text in texts:
        with suppress(UnreadableProblem):
            yield context.subject.parse(text)
