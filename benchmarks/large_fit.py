"""The time and memory of `fit` on a simulated log of maths, at ten times the size of the largest public log.

Usage: python benchmarks/large_fit.py [--rows N] [--workers N | --scheduler ADDRESS]

Every row is the curriculum's own, and so is replayed, which is the costly case.
"""

import argparse
import resource
import time
from random import Random

import pandas as pd

from learnloop import fit
from learnloop.curriculum.loader import load_curriculum
from learnloop.engine.store.workers import open_executor
from learnloop.simulation.errors import wrong_answer

# The rows of assist09.
LARGEST_LOG = 278_336
ROWS_A_LEARNER, ROWS_A_DAY, SKILLS_A_LEARNER = 100, 20, 8
START = pd.Timestamp("2025-03-03 15:00Z")


def made_log(size):
    maths, rng = load_curriculum(), Random(1)
    skills = [id for id, skill in maths.skills.items() if skill.grade in (2, 3)]
    bank = {
        id: [(each.text, each.answer, wrong_answer(maths, each, rng)) for each in maths.sample(id)]
        for id in skills
    }
    rows = []
    for learner in range(size // ROWS_A_LEARNER):
        own, chance = rng.sample(skills, SKILLS_A_LEARNER), rng.uniform(0.5, 0.95)
        for turn in range(ROWS_A_LEARNER):
            text, right, wrong = rng.choice(bank[rng.choice(own)])
            at = START + pd.Timedelta(days=turn // ROWS_A_DAY, seconds=30 * turn)
            rows.append((learner, text, right if rng.random() < chance else wrong, at))
    return pd.DataFrame(rows, columns=["learner", "problem", "answer", "at"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=10 * LARGEST_LOG)
    parser.add_argument("--workers", type=int)
    parser.add_argument("--scheduler")
    args = parser.parse_args()
    log = made_log(args.rows)
    began, used = time.perf_counter(), time.process_time()
    with open_executor(args.workers, args.scheduler) as executor:
        fit(log, executor=executor)
    own, workers = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    print(f"{len(log):,} rows in {time.perf_counter() - began:.0f} s")
    print(
        f"this process: {time.process_time() - used:.1f} processor s, {own.ru_maxrss / 1024:.0f} MB at most"
    )
    print(
        f"its workers: {workers.ru_utime:.1f} processor s, {workers.ru_maxrss / 1024:.0f} MB in the largest"
    )


if __name__ == "__main__":
    main()
