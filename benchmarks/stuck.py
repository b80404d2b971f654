"""On the public logs: does "stuck" foresee that three right in a row will not come in the next ten tries?

Usage: python benchmarks/stuck.py [FOLDER]

Each learner is judged once on each skill, at their tenth try, if they have not had three right in a row by
then and either have them or ten more tries afterwards. Only the test learners of each log are used.
"""

from collections import defaultdict
from datetime import UTC, datetime, timedelta

import pandas as pd
from public_data import folder_given, log_path
from sklearn.metrics import roc_auc_score

from learnloop import Engine
from learnloop.log.events import Observation

# In the other logs, almost no one tries a skill so often.
LOGS = ("assist09", "assist17", "algebra05")
TRIES = 10
# A plain count calls a learner stuck from this many misses in their ten tries.
MISSES = 7
START = datetime(2010, 1, 4, tzinfo=UTC)


def has_run(results):
    return "111" in "".join(map(str, results))


def judged(fold, rows):
    """For each skill that qualifies: stuck, the chance that it is not known, the misses, and what came."""
    results, readings, record = defaultdict(list), {}, fold.start(None, None)
    for number, row in enumerate(rows.itertuples()):
        at = START + timedelta(seconds=number) if pd.isna(row.at) else row.at.to_pydatetime()
        skills = tuple(sorted(set(str(row.skill).split("~~"))))
        common = {"id": str(number), "at": at, "recorded_at": at, "source": "log", "curriculum": "maths"}
        fold.apply(
            record, Observation(**common, skills=skills, correct=bool(row.correct), timed=pd.notna(row.at))
        )
        for skill in skills:
            results[skill].append(int(row.correct))
            if len(results[skill]) == TRIES and not has_run(results[skill]):
                beliefs = fold.beliefs(record, at)
                readings[skill] = beliefs.stuck(skill), 1 - beliefs.known(skill), results[skill].count(0)
    for skill, reading in readings.items():
        later = results[skill][TRIES : 2 * TRIES]
        if has_run(later) or len(later) == TRIES:
            yield (*reading, not has_run(later))


def main(folder):
    print("| log | cases | no run | stuck: precision, recall | 7 misses: the same | AUC: belief, misses |")
    with Engine(":memory:") as engine:
        for name in LOGS:
            log = pd.read_csv(log_path(folder, name)).query("split == 'test'")
            log["at"] = pd.to_datetime(log["at"], utc=True, format="ISO8601")
            rows = [case for _, own in log.groupby("learner") for case in judged(engine._backend.fold, own)]
            cases = pd.DataFrame(rows, columns=["stuck", "unknown", "misses", "never"])
            flags = [
                f"{cases.never[flag].mean():.0%}, {flag[cases.never].mean():.0%}"
                for flag in (cases.stuck, cases.misses >= MISSES)
            ]
            areas = ", ".join(f"{roc_auc_score(cases.never, cases[by]):.2f}" for by in ("unknown", "misses"))
            print("|", " | ".join([name, f"{len(cases):,}", f"{cases.never.mean():.0%}", *flags, areas]), "|")


if __name__ == "__main__":
    main(folder_given(__doc__))
