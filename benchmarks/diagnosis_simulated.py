"""Simulated children: how soon a real misconception is confirmed, and how often a false one is.

    python benchmarks/diagnosis_simulated.py [--children 5] [--careless 5]

The children with a bug run the project's own rules, so this measures the weighing of evidence and says
nothing of whether real children follow those rules.
"""

import argparse
import re
from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random

import learnloop
from learnloop.simulation.errors import wrong_answer

START = datetime(2026, 3, 2, 16, tzinfo=UTC)
BUG_USE, BUG_PROBLEMS = 0.8, 8
SLIP_RATE, CARELESS_PROBLEMS = 0.2, 40
POOL_SEEDS = 60


def showing_problems(curriculum):
    """For each rule, the generated problems on which it gives a wrong answer."""
    subject, pools = curriculum.subject, defaultdict(dict)
    for skill in curriculum.skills:
        for seed in range(POOL_SEEDS):
            problem = curriculum.problem(skill, seed=seed)
            for rule in subject.rules_for(problem):
                if wrong := subject.follow(problem, (rule,)):
                    pools[rule][problem] = wrong
    return pools


def confirmed_along(learner, answers):
    """Every misconception that these answers take beyond a suspicion."""
    for minute, (problem, answer) in enumerate(answers):
        learner.record(problem, answer, at=START + timedelta(minutes=minute), seconds=20)
    states = learner.state(at=START + timedelta(hours=1)).misconceptions
    return {rule for rule, state in states.items() if state.status != "suspected"}


def with_bug(pool, rng):
    problems = (
        rng.sample(list(pool), BUG_PROBLEMS) if len(pool) >= BUG_PROBLEMS else list(pool) * BUG_PROBLEMS
    )
    for problem in problems[:BUG_PROBLEMS]:
        yield problem, rng.choice(pool[problem]) if rng.random() < BUG_USE else problem.answer


def slipped(curriculum, problem, rng):
    """Out by 1, 2 or 10 in the last digits, or with one digit replaced. A choice becomes another."""
    answer = problem.answer
    numerals = list(re.finditer(r"[0-9]+", answer))
    if not numerals or curriculum.subject.answer_input(problem).choices:
        return wrong_answer(curriculum, problem, rng)
    numeral = rng.choice(numerals)
    digits = numeral[0]
    while digits == numeral[0]:
        if rng.random() < 0.75:
            digits = str(abs(int(digits) + rng.choice((-1, 1, -1, 1, -2, 2, -10, 10)))).zfill(len(digits))
        else:
            at = rng.randrange(len(digits))
            digits = digits[:at] + str(rng.randrange(10)) + digits[at + 1 :]
    slip = answer[: numeral.start()] + digits + answer[numeral.end() :]
    try:
        curriculum.mark(problem, slip)
    except learnloop.UnreadableAnswer:
        return wrong_answer(curriculum, problem, rng)
    return slip


def careless(curriculum, skill, rng):
    """All on one skill, which gives the same few rules the most chances to fit by luck."""
    for _ in range(CARELESS_PROBLEMS):
        problem = curriculum.problem(skill, seed=rng.getrandbits(32))
        yield problem, slipped(curriculum, problem, rng) if rng.random() < SLIP_RATE else problem.answer


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--children", type=int, default=5, help="for each misconception")
    parser.add_argument("--careless", type=int, default=5, help="for each skill")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rng, names = Random(options.seed), (f"child {number}" for number in count())
    with learnloop.Engine(":memory:") as engine:
        curriculum = engine.curriculum
        pools, missed, mistaken = showing_problems(curriculum), Counter(), 0
        for rule in sorted(pools) * options.children:
            confirmed = confirmed_along(engine.add_learner(next(names)), with_bug(pools[rule], rng))
            missed[rule] += rule not in confirmed
            mistaken += bool(confirmed - {rule})
        total = len(pools) * options.children
        print(f"{total:,} children with one of {len(pools)} bugs, within {BUG_PROBLEMS} problems:")
        print(f"  the right bug confirmed: {1 - missed.total() / total:.1%}; another: {mistaken / total:.1%}")
        print("  most often missed:", dict((+missed).most_common(12)))
        accused, blamed = 0, Counter()
        for skill in list(curriculum.skills) * options.careless:
            confirmed = confirmed_along(engine.add_learner(next(names)), careless(curriculum, skill, rng))
            accused += bool(confirmed)
            blamed.update(confirmed)
        total = len(curriculum.skills) * options.careless
        print(f"{total:,} careless children: a misconception confirmed for {accused / total:.1%}")
        print("  most often blamed:", dict(blamed.most_common(12)))


if __name__ == "__main__":
    main()
