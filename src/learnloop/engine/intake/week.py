"""Planning several days' worksheets at once, before any of their answers is known."""

from dataclasses import replace
from datetime import datetime, timedelta

from learnloop.engine.inside import enrolment_of
from learnloop.engine.intake.handouts import earlier_sheets
from learnloop.engine.intake.recording import as_shown, stamp
from learnloop.engine.learner import Learner
from learnloop.engine.stepping import step_for
from learnloop.log.events import Taught
from learnloop.planning.planner import plan_steps
from learnloop.planning.steps import Step
from learnloop.state.chance import p_problem

# A usual pace, so that no imagined answer is taken for a rushed one.
BETWEEN_PROBLEMS = timedelta(seconds=40)


def plan_days(learner: Learner, days: int, problems: int, at: datetime) -> list[list[Step]]:
    """Each day is planned as if the days before had gone about as well as expected.

    So the work moves on at the child's likely pace, and a lesson is followed by a different one.
    """
    enrolment, draw = enrolment_of(learner), earlier_sheets(learner)
    log, plans = enrolment.log, list[list[Step]]()
    with enrolment.context(at, last=problems > 3) as context:
        context.rng.seed(f"{context.rng.random()}:{draw}")
        fold, asked = log.fold, frozenset[str]()
        memory = fold.load(fold.dump(context.memory))
        for day in range(days):
            when = at + timedelta(days=day)
            outlook = fold.outlook(memory, when)
            choices = list(
                plan_steps(replace(context, outlook=outlook, stint=outlook.stint, worked=asked), problems)
            )
            plans.append([step_for(fold.curriculum, each, memory.directions.sentences) for each in choices])
            for step in plans[-1]:
                problem, when = step.problem, when + BETWEEN_PROBLEMS
                asked |= {problem.text}
                if step.lesson:
                    facts = {
                        "curriculum": fold.curriculum.name,
                        "problem": problem.text,
                        "skill": problem.skill,
                    }
                    fold.apply(memory, Taught(**stamp(log.source) | {"at": when}, **facts, **as_shown(step)))
                is_right = context.rng.random() < p_problem(fold.outlook(memory, when), problem)
                result = log.factory.observation(problem.skills, is_right, item=problem.item)
                fold.apply(memory, replace(result, at=when))
    return plans
