"""What holds whoever plans the step: rest, a parent's word, the child's level, and variety."""

from learnloop.planning.context import PlanningContext
from learnloop.state.trouble import calls_for_parent, shows_on

NOTHING_LEFT = "There is nothing else to practise for now, so it is time to stop."
TAUGHT_ENOUGH = (
    "What is hard has had its lessons for today, and nothing else is due, so it is time to stop. "
    "It will be taught again after a short rest."
)
ALL_BARRED = "All that there is to choose from is paused or above the ceiling, so it is time to stop."


def reason_to_rest(context: PlanningContext) -> str | None:
    stint, settings = context.stint, context.settings
    if stint.rushing:
        return "The last answers came too fast to be real tries, so it is time for a break."
    if stint.errors_running >= settings.errors_to_stop:
        return "Several answers in a row were wrong, even easier ones, so it is best to stop for today."
    if stint.skips_running >= settings.errors_to_stop:
        return "Many problems in a row were skipped, so it is best to stop for today."
    if stint.tiring:
        return "Work that went well earlier is starting to slip, which looks like tiredness: time to stop."
    if stint.last_at - stint.started >= settings.longest_minutes * 60:
        return "That is a long session already, and more now would add little, so it is time to stop."
    if context.offer and all(_all_barred(context, skill) for skill in context.offer):
        return ALL_BARRED
    return None


def _all_barred(context: PlanningContext, skill: str) -> bool:
    only = context.offered(skill)
    if only is None:
        return skill in context.barred
    return all(not context.barred.isdisjoint(problem.skills) for problem in only.values())


def allowed(context: PlanningContext) -> dict[str, int]:
    """The skills that are on offer and not barred, lowest first, each with its grade."""
    skills, barred, offer = context.curriculum.skills, context.barred, context.offer
    ids = context.graph.order if offer is None else sorted(offer, key=context.graph.place.__getitem__)
    return {id: skills[id].grade for id in ids if id not in barred}


def highest_grade(context: PlanningContext) -> int:
    """Work goes past the child's own grade only as far as each grade is mostly known.

    Each topic of their own grade must also have been tried at its hard step, unless that step waits on
    something that weeks of lessons have not fixed.
    """
    beliefs, graph, own = context.beliefs, context.graph, context.record.grade
    for grade, skills in graph.grades.items() if own is not None else ():
        if grade >= (own or 0) and (open_skills := [id for id in skills if id not in context.barred]):
            known = 1 - len(beliefs.unfinished.intersection(open_skills)) / len(open_skills)
            if known < beliefs.settings.grade_known or (grade == own and _hard_step_left(context)):
                return grade
    return max(graph.grades)


def reach(context: PlanningContext) -> tuple[dict[str, int], int, dict[str, int]]:
    """All that may be asked, the highest grade to work in, and the skills that the child has reached."""
    scope = allowed(context)
    # Where only later work is on offer, it is meant to be asked.
    highest = max(highest_grade(context), min(scope.values(), default=0))
    gone_well = context.record.skills.keys() - context.beliefs.unfinished
    return scope, highest, {id: grade for id, grade in scope.items() if grade <= highest or id in gone_well}


def untried_hard_steps(context: PlanningContext) -> list[str]:
    steps = context.graph.hard_steps.get(-1 if context.record.grade is None else context.record.grade, ())
    return [id for id in steps if not context.beliefs.skill_record(id).attempts and id not in context.barred]


def _hard_step_left(context: PlanningContext) -> bool:
    if not (untried := untried_hard_steps(context)):
        return False
    long, ladders = context.settings.days_to_move_on, context.record.ladders
    held_up = {id for id in ladders if ladders[id].days >= long and calls_for_parent(context.beliefs, id)}
    held_up.update(*(shows_on(context.beliefs, id) for id in list(held_up)))
    return any(held_up.isdisjoint(context.graph.ancestors(id)) for id in untried)


def lowest_level(context: PlanningContext) -> float:
    """Known work below this is babyish. Misses on hard work alone do not lower it far."""
    beliefs, level, grade = context.beliefs, context.graph.level, context.record.grade
    missed = [level[id] for id in context.record.ladders if id in level]
    shown = min(missed if grade is None else [grade, *missed], default=0) / 2
    return max(shown, beliefs.working_level - beliefs.settings.babyish_grades)


def overused(context: PlanningContext) -> set[str]:
    """The skill, if any, that has had as many problems running as it may."""
    latest = context.turns[-context.settings.most_running :]
    if len(latest) < context.settings.most_running:
        return set()
    return set.intersection(*(set(turn.skills) for turn in latest))


def lesson_allowed(context: PlanningContext) -> bool:
    given = sum(bool(turn.taught) for turn in context.turns)
    return given * context.settings.turns_a_lesson <= len(context.turns)
