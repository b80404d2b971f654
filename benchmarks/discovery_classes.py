"""Simulated classes for the discovery benchmark: careless children, a few of whom follow a faulty method."""

from math import exp
from string import ascii_lowercase

import pandas as pd

import learnloop
from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.loader import load_curriculum

MATHS = load_curriculum("maths")
CHILDREN, HOLDERS, PROBLEMS, USE = 45, 5, 24, 0.8
QUESTIONS = 20


def slip(right, rng):
    """Mostly a column that is out by 1 or 2, and sometimes anything of about the right size."""
    whole, _, rest = right.partition(" ")
    if not whole.isdecimal():
        return right
    gap = rng.choice([1, 1, 1, 2]) * rng.choice([1, -1]) * 10 ** rng.randrange(len(whole))
    wrong = rng.randrange(2 * int(whole) + 9) if rng.random() < 0.25 else abs(int(whole) + gap)
    return f"{wrong} {rest}".strip()


def taught(engine, problems, method, rng, holders=HOLDERS):
    """Fill the engine with a class. Gives each answer that followed the method, with its child and problem.

    Each child slips on 5 to 30% of their problems, which they draw from `problems` for themselves.
    """
    planted, rows = [], []
    for child in range(CHILDREN):
        care = rng.uniform(0.05, 0.3)
        for problem in rng.sample(problems, min(PROBLEMS, len(problems))):
            name, answer = f"child {child}", problem.answer
            faulty = method(problem) if child < holders and rng.random() < USE else None
            if faulty not in (None, answer):
                answer = faulty
                planted.append((name, problem, answer))
            elif rng.random() < care:
                answer = slip(answer, rng)
            rows.append((name, problem.text, answer))
    learnloop.import_file(engine, pd.DataFrame(rows, columns=["learner", "problem", "answer"]))
    return planted


def quizzed(rng, wrong_answers, holders, shared):
    """A class that answers 20 questions of a bank. The holders give one wrong answer to the first few.

    With three wrong answers, the questions are multiple choice.
    """
    options = [f"wrong {letter}" for letter in ascii_lowercase[:wrong_answers]]
    items = [{"id": f"q{n}", "question": f"Question {n}?", "answer": "right"} for n in range(QUESTIONS)]
    if len(options) == 3:
        items = [item | {"choices": rng.sample(["right", *options], 4)} for item in items]
    difficulties, rows = [rng.gauss(0, 0.7) for _ in items], []
    for child in range(CHILDREN):
        ability = rng.gauss(1.2, 0.8)
        for number, item in enumerate(items):
            answer = "right"
            if child < holders and number < shared and rng.random() < USE:
                answer = options[1]
            elif rng.random() < 1 / (1 + exp(ability - difficulties[number])):
                answer = rng.choice(options)
            rows.append((f"child {child}", item["id"], answer))
    engine = new_engine(Curriculum.from_rows(items, name="quiz"))
    learnloop.import_file(engine, pd.DataFrame(rows, columns=["learner", "problem", "answer"]))
    return engine


def problems_of(skills, seeds=range(60)):
    drawn = (MATHS.problem(skill, seed=seed, own=True) for skill in skills for seed in seeds)
    return list({problem.text: problem for problem in drawn}.values())


def new_engine(curriculum=MATHS):
    return learnloop.Engine(":memory:", curriculum=curriculum)
