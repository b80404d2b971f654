"""Where the next step is chosen: the first task on the agenda for which there is a problem."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from learnloop.curriculum.lessons import LessonPlan
from learnloop.curriculum.tags import untagged
from learnloop.curriculum.values import Problem
from learnloop.planning import guards, problems, reviews
from learnloop.planning.agenda import agenda
from learnloop.planning.context import PlanningContext
from learnloop.planning.steps import Purpose
from learnloop.planning.tasks import Task
from learnloop.planning.teaching import outline_lesson
from learnloop.state.chance import p_problem
from learnloop.state.stint import Turn
from learnloop.state.trouble import resting, unsettled
from learnloop.text import mid_sentence

# A problem is called easy only if it is at least this likely to go well.
EASY = 0.7


class Choice(NamedTuple):
    problem: Problem
    purpose: Purpose
    reason: str
    lesson: LessonPlan | None
    rest: str | None
    tests: tuple[str, ...]
    """The misconceptions that the problem was chosen to show."""


def plan_steps(context: PlanningContext, count: int) -> Iterator[Choice]:
    """The next steps, each chosen knowing what comes before it but not how that was answered."""
    stint, worked = context.stint, context.worked
    for index in range(count):
        last = context.last and index == count - 1
        choice = _choose(replace(context, stint=stint, last=last, worked=worked, at_once=count > 1))
        yield choice
        problem, lesson = choice.problem, choice.lesson
        worked |= {each.text for each in (lesson.example, lesson.easier) if each} if lesson else set()
        stint = replace(stint, turns=list(stint.turns))
        if not choice.rest:
            # One easier problem answers a run of errors or skips.
            stint.errors_running = stint.skips_running = 0
        turn = Turn(problem.skill, problem.text, choice.purpose, item=problem.item, also=problem.also)
        stint.add(turn._replace(taught=lesson.about if lesson else None, tested=choice.tests))


def permitted(context: PlanningContext, problem: Problem) -> bool:
    """Whether the guards allow a problem that another planner has chosen."""
    beliefs, (scope, _, near) = context.beliefs, guards.reach(context)
    aimed = {id for aim in context.record.directions.in_force(context.day) for id in aim.skills}
    fitting = near.keys() | (scope.keys() & aimed)
    skipped = {
        id for id in context.asked if context.stint.skipped.get(id, 0) >= context.settings.skips_to_ease
    }
    # Variety and rest give way where they would leave nothing.
    fitting = {
        id for id in fitting - skipped - guards.overused(context) if not resting(beliefs, id)
    } or fitting
    wanted = any(
        id in fitting | context.graph.listed and context.on_offer(id, problem.name) for id in problem.skills
    )
    return wanted and context.barred.isdisjoint(problem.skills) and not guards.reason_to_rest(context)


def _choose(context: PlanningContext) -> Choice:
    rest = guards.reason_to_rest(context)
    if not rest and (found := _first(context, agenda(context))):
        return _choice(context, *found, None)
    # The session should stop, and this step is for a child who goes on.
    near = guards.reach(context)[2] or dict.fromkeys(context.offer or context.graph.order, 0)
    tasks = reviews.easy(context, near, Purpose.EASE) if rest else reviews.more_practice(context, near)
    if not (found := _first(context, tasks)):
        skill = min(near, key=lambda id: context.asked.get(id, 0))
        found = (
            Task(skill, Purpose.REVIEW, "This has been asked already."),
            next(problems.pool(replace(context, text_only=False), skill)),
        )
    hard_going = any(map(partial(unsettled, context.beliefs), context.record.ladders)) and not context.offer
    return _choice(context, *found, rest or (guards.TAUGHT_ENOUGH if hard_going else guards.NOTHING_LEFT))


def _first(context: PlanningContext, tasks: Iterable[Task]) -> tuple[Task, Problem] | None:
    """A skill that has had its fill of problems running is asked again only if there is no other."""
    overused, held = guards.overused(context), None
    for task in tasks:
        waits = task.skill in overused and not (task.problem and task.skill in context.graph.listed)
        if not (waits and held) and (problem := problems.for_task(_within(context, task), task)):
            if not waits:
                return task, problem
            held = task, problem
    return held


def _within(context: PlanningContext, task: Task) -> PlanningContext:
    return replace(context, offer=task.offer) if task.offer else context


def _choice(context: PlanningContext, task: Task, problem: Problem, rest: str | None) -> Choice:
    curriculum = context.curriculum
    rules = [mid_sentence(curriculum.misconceptions[rule].name) for rule in task.rules]
    easy = task.easy and p_problem(context.beliefs, problem) >= EASY
    reason = task.reason.format(
        skill=mid_sentence(curriculum.skills[problem.skill].name),
        rule=" or ".join(rules[:2]),
        problem=f'"{problem.answer}"' if problem.skill in context.graph.listed else untagged(problem.text),
        easy="An easy one" if easy else "The gentlest that we have",
    )
    return Choice(
        problem,
        task.purpose,
        reason,
        outline_lesson(_within(context, task), task, problem),
        rest,
        tuple(task.rules),
    )
