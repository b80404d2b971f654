"""Scripted children for tests, who work through the public API."""

from datetime import UTC, datetime, timedelta
from random import Random

from learnloop.curriculum.loader import load_curriculum
from learnloop.simulation.errors import wrong_answer

MONDAY = datetime(2025, 3, 3, 15, tzinfo=UTC)
OTHER_WORD = {"odd": "even", "even": "odd", "prime": "composite", "composite": "prime"}


def when(day, minute=0.0):
    return MONDAY + timedelta(days=day, minutes=minute)


def right(problem):
    return problem.answer


def wrong(problem):
    """Wrong in a way that follows no rule, unless every wrong choice does."""
    if problem.template and problem.skill in (maths := load_curriculum()).skills:
        subject = maths.subject
        for seed in range(8):
            answer = wrong_answer(maths, problem, Random(f"{problem.text}{seed}"))
            if not any(subject.rule_chance(problem, answer, (rule,)) for rule in subject.rules_for(problem)):
                break
        return answer
    if problem.answer in ("<", ">", "="):
        return "<" if problem.answer != "<" else ">"
    if problem.answer in OTHER_WORD:
        return OTHER_WORD[problem.answer]
    return str(7919 + sum(map(ord, problem.text)))


def following(curriculum, rule):
    """A child who always follows one faulty rule, and is otherwise right."""
    return lambda problem: next(iter(curriculum.subject.follow(problem, (rule,))), problem.answer)


def knowing(skills):
    return lambda problem: right(problem) if problem.skill in skills else wrong(problem)


def session(learner, child, day, problems=12):
    """Follow the planner for one sitting, resting or not. Returns the steps."""
    steps = []
    for turn in range(problems):
        steps.append(learner.next(at=when(day, turn / 2)))
        learner.record(steps[-1], child(steps[-1].problem), at=when(day, turn / 2 + 0.25), seconds=12)
    return steps


def drill(learner, curriculum, skill, results, day, minute=0.0, own=False):
    """Record problems of one skill, right for each "+" in `results` and wrong for each "-".

    The misses are on the skill's own problems, where an answer can be wrong without showing a habit. With
    `own` they all are, so that none is a choice that could be guessed.
    """
    for turn, result in enumerate(results):
        problem = curriculum.problem(skill, seed=day * 100 + turn, own=own or result == "-")
        answer = right(problem) if result == "+" else wrong(problem)
        learner.record(problem, answer, at=when(day, minute + turn / 2), seconds=12)


def practise(learner, child, day, problems=12):
    """As `session`, but it ends when the planner says to stop."""
    steps = []
    for turn in range(problems):
        step = learner.next(at=when(day, turn / 2), last=turn == problems - 1)
        if step.rest:
            break
        learner.record(step, child(step.problem), at=when(day, turn / 2 + 0.25), seconds=10)
        steps.append(step)
    return steps
