"""Estimate the simulated children's rates from real learners (training learners only).

Run: python benchmarks/simulation_rates.py [FOLDER]
"""

import numpy as np
import pandas as pd
from public_data import folder_given, log_path
from scipy.optimize import minimize
from scipy.special import expit

TRIES = 12


def training_rows(folder, name):
    rows = pd.read_csv(log_path(folder, name))
    return rows[rows.split == "train"].copy()


def knowledge_tracing(rows):
    """One set of all-or-nothing rates for a whole file, by maximum likelihood on each skill's first tries."""
    rows["try"] = rows.groupby(["learner", "skill"]).cumcount()
    table = rows[rows["try"] < TRIES].pivot(index=["learner", "skill"], columns="try", values="correct")
    runs, counts = np.unique(table.fillna(-1).to_numpy(), axis=0, return_counts=True)

    def loss(raw):
        start, learn, guess, slip = expit(raw)
        known, total = np.full(len(runs), start), 0.0
        for results in runs.T:
            if_known = np.where(results == 1, 1 - slip, slip)
            chance = known * if_known + (1 - known) * np.where(results == 1, guess, 1 - guess)
            total -= (counts * np.log(chance))[results >= 0].sum()
            known = known * if_known / chance
            known += (1 - known) * learn
        return total / counts.sum()

    return dict(
        zip(
            ("known at start", "learn", "guess", "slip"),
            expit(minimize(loss, [0, -2, -1, -2]).x),
            strict=True,
        )
    )


def forgetting_exponent(rows):
    """The slope of the log-odds of recall against the log of the gap, after a right answer."""
    rows["at"] = pd.to_datetime(rows["at"], format="ISO8601")
    by_skill = rows.groupby(["learner", "skill"])
    rows["gap"] = by_skill["at"].diff().dt.total_seconds()
    rows = rows[(by_skill.correct.shift() == 1) & (rows.gap > 60)]
    bins = rows.groupby(np.log(rows.gap).round()).correct.agg(["mean", "size"]).query("size >= 100")
    return -np.polyfit(bins.index, np.log(bins["mean"] / (1 - bins["mean"])), 1, w=bins["size"] ** 0.5)[0]


def main(folder):
    for name in ("assist09", "assist17", "algebra05"):
        rates = knowledge_tracing(training_rows(folder, name))
        print(name, ", ".join(f"{key} {value:.2f}" for key, value in rates.items()))
    print(f"cloze15 forgetting exponent {forgetting_exponent(training_rows(folder, 'cloze15')):.2f}")
    seconds = training_rows(folder, "cogtutor06").groupby("correct").seconds.median()
    print(f"cogtutor06 median seconds: right {seconds[1]:.0f}, wrong {seconds[0]:.0f}")


if __name__ == "__main__":
    main(folder_given(__doc__))
