"""From a task to the outline of its lesson. `explaining` puts it into words."""

from collections.abc import Sequence
from itertools import islice

from learnloop.curriculum.lessons import WORKED, LessonKind, LessonPlan
from learnloop.curriculum.values import Problem
from learnloop.planning import problems
from learnloop.planning.context import PlanningContext
from learnloop.planning.forms import usual_form
from learnloop.planning.lesson_choice import choose_kind
from learnloop.planning.tasks import Task

SEEDS = 10**6


def outline_lesson(
    context: PlanningContext, task: Task, problem: Problem, *, asked_for: bool = False
) -> LessonPlan | None:
    about, skill = task.teach, problem.skill
    if about is None:
        return None
    mistake = _own_mistake(context, about, problem) if task.rules else None
    if task.rules:
        pool = problems.showing(context, skill, about, to_show=True)
    else:
        pool = problems.draw(context, skill, problem.form, to_show=True)
    # An example with the same answer would give the problem away.
    others = islice(
        (other for other in pool if (other.answer or other.name) != (problem.answer or problem.name)),
        problems.DRAWS,
    )
    still_to_ask = context.offered(skill) or {}

    def set_out(each: Problem) -> list[str]:
        return [block.kind for block in context.curriculum.subject.question_blocks(each)]

    # Set out as the problem will be, and not so easy that it has no method to show, as 4 + 0 has none.
    example = min(
        others,
        key=lambda o: (
            o.name in still_to_ask,
            o.form != problem.form,
            set_out(o) != set_out(problem),
            abs(o.difficulty),
        ),
        default=None,
    )
    if example is None:
        example = mistake[0] if mistake else next(problems.generated(context, skill), problem)
    needs = context.curriculum.skills[example.skill].requires
    # The written explanations are of the skill. For trouble with a form, one in that form is worked.
    model, kinds = ("", [LessonKind.WORKED_EXAMPLE]) if task.form else _next_model(context, about, example)
    if mistake and not model:
        kinds.append(LessonKind.SPOT_THE_ERROR)
    # With nothing to work through, as when an app keeps the keys, a bridge would be the plain lesson again.
    can_bridge = needs and (example.answer or context.curriculum.subject.solution(example))
    # Its reminder is beside the point for a form, and makes a written lesson too long where that opens
    # with the child's own mistake, or where somebody has asked for this very thing.
    if can_bridge and not task.form and not (model and (mistake or asked_for)):
        kinds.append(LessonKind.BRIDGE)
    if mistake and context.curriculum.skills[skill].listed:
        # A parent's list has no examples but the child's own words.
        kinds, example = [LessonKind.SPOT_THE_ERROR], mistake[0]
    ladder = context.record.ladders.get(about)
    untried = _least_tried([kind.value for kind in kinds], ladder.lessons if ladder else {})
    kind, probability = choose_kind(untried, context.lessons(), context.rng)
    easier = None
    if kind == LessonKind.BRIDGE:
        skills, level = context.curriculum.skills, context.graph.level
        nearest = max(
            needs, key=lambda need: (skills[need].topic == skills[example.skill].topic, level[need])
        )
        drawn = islice(problems.generated(context, nearest, usual_form(context, nearest)), problems.DRAWS)
        easier = min(drawn, key=lambda each: abs(each.difficulty), default=None)
    seed, currency = context.rng.randrange(SEEDS), context.currency
    return LessonPlan(LessonKind(kind), about, probability, example, easier, mistake, model, seed, currency)


def _next_model(context: PlanningContext, about: str, example: Problem) -> tuple[str, list[LessonKind]]:
    """The next of the written explanations, or "" for a worked example, and the kinds that it can be."""
    written = {each.model: each.kind for each in context.curriculum.explanations(about, example.skill)}
    if not written:
        is_drawn = bool(context.curriculum.subject.picture_blocks(example))
        return "", [LessonKind.WORKED_EXAMPLE, *[LessonKind.PICTURE] * is_drawn]
    ladder = context.record.ladders.get(about)
    model = _least_tried([*written, WORKED], ladder.models if ladder else {})[0]
    return (model, [written[model]]) if model in written else ("", [LessonKind.WORKED_EXAMPLE])


def _least_tried(ways: Sequence[str], given: dict[str, int]) -> list[str]:
    """Every explanation is tried before any is given again, and none is given twice running."""
    others = [way for way in ways if way != next(reversed(given), None)] or ways
    fewest = min(given.get(way, 0) for way in others)
    return [way for way in others if given.get(way, 0) == fewest]


def _own_mistake(context: PlanningContext, rule: str, following: Problem) -> tuple[Problem, str] | None:
    """The latest answer that this rule explains by itself, and that gives no other problem away."""
    for seen in reversed(context.record.mistakes.rules[rule].examples):
        for problem in problems.parsed(context, [seen.problem]):
            # On a sheet, a lesson stays in sight.
            in_sight = context.at_once and problem.name in (context.offered(problem.skill) or ())
            fits = context.curriculum.subject.rule_chance(problem, seen.answer, (rule,))
            if fits and problem.name != following.name and not in_sight:
                return problem, seen.answer
    return None
