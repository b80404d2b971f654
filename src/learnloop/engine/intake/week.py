"""Planning several days' worksheets at once, before any of their answers is known."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta

from learnloop.diagnosis.mistakes import LIVE
from learnloop.engine.inside import enrolment_of
from learnloop.engine.intake.handouts import earlier_sheets
from learnloop.engine.intake.recording import EventFactory, as_shown, stamp
from learnloop.engine.learner import Learner
from learnloop.engine.stepping import step_for
from learnloop.log.events import CourseEvent, Taught
from learnloop.planning.planner import plan_steps
from learnloop.planning.steps import Step
from learnloop.state.chance import p_problem
from learnloop.state.record import LearnerRecord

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
        fold, asked, misses = log.fold, frozenset[str](), dict[str, float]()
        record = fold.load(fold.dump(context.record))
        for day in range(days):
            when = at + timedelta(days=day)
            beliefs = fold.beliefs(record, when)
            choices = list(
                plan_steps(replace(context, beliefs=beliefs, stint=beliefs.stint, worked=asked), problems)
            )
            plans.append([step_for(fold.curriculum, each, record.directions.sentences) for each in choices])
            for step in plans[-1]:
                when, asked = when + BETWEEN_PROBLEMS, asked | {step.problem.text}
                # Misses fall as evenly as the chances allow, so that no run of bad luck is planned for.
                owed = (
                    misses.get(step.problem.skill, 0.0)
                    + 1
                    - p_problem(fold.beliefs(record, when), step.problem)
                )
                misses[step.problem.skill] = owed - (owed > 1 / 2)
                for event in _imagined(log.factory, record, step, is_right=owed <= 1 / 2):
                    fold.apply(record, replace(event, at=when))
    return plans


def _imagined(
    factory: EventFactory, record: LearnerRecord, step: Step, *, is_right: bool
) -> Iterator[CourseEvent]:
    """A wrong answer is that of one of the child's habits, if any would show."""
    curriculum, problem = factory.curriculum, step.problem
    habits = (rule for rule, belief in record.mistakes.rules.items() if belief.status in LIVE)
    by_habit = (answer for rule in habits for answer in curriculum.subject.follow(problem, (rule,)))
    if answer := problem.answer if is_right else next(by_habit, None):
        yield factory.attempt(step, answer)
        return
    if step.lesson:
        fields = stamp(factory.source) | as_shown(step)
        yield Taught(**fields, curriculum=curriculum.name, problem=problem.text, skill=problem.skill)
    yield factory.observation(problem.skills, is_right, item=problem.item)
