"""A small class with two planted mistakes."""

SMALLER, ZERO = "smaller-from-larger", "zero-instead-of-borrow"
HABITS = {"Ana": SMALLER, "Ben": SMALLER, "Cai": SMALLER, "Dev": ZERO, "Eli": ZERO, "Fay": None, "Gus": None}
PROBLEMS = ("52 - 38", "61 - 27", "83 - 46", "74 - 59")


def a_class(engine, group="3B"):
    return {name: engine.add_learner(name, group=group, grade=2) for name in HABITS}


def written(curriculum, problem, rule):
    """A dot for the right answer."""
    return next(iter(curriculum.subject.follow(problem, (rule,)) if rule else ()), ".")


def work(learner, rule, problems=PROBLEMS):
    for problem in map(learner.curriculum.parse, problems):
        answer = written(learner.curriculum, problem, rule)
        learner.record(problem, problem.answer if answer == "." else answer)
