"""The learner model beside Best-LR, pyBKT and fsrs on the public logs, and the cost of one live call.

Usage: python benchmarks/model.py [FOLDER] [--pybkt PYTHON]
"""

import argparse
import json
import subprocess
import time
import warnings
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

import pandas as pd
from fsrs import Card, Rating, Scheduler
from make_default_model import LOGS, default_from, read_log, sample
from peers import best_lr, fsrs_recall
from public_data import add_folder, log_path
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import log_loss, roc_auc_score
from threadpoolctl import threadpool_limits

from learnloop.analysis.model.evaluation import evaluate
from learnloop.state.proficiency import Model, Question, Summary

# A job shorter than this is run three times, and its best time is taken.
SHORT_SECONDS = 2.0


def timed(job):
    times = []
    while len(times) < 3 and min(times, default=0) < SHORT_SECONDS:
        started = time.process_time()
        result = job()
        times.append(time.process_time() - started)
    return result, min(times)


def compare(name, attempts, left_out_default, folder, pybkt):
    found, seconds = timed(partial(evaluate, attempts))
    ours = found.scores.iloc[0]
    peer, peer_seconds = timed(partial(best_lr.predict, attempts))
    correct = attempts["correct"][attempts["split"] == "test"]
    row = {
        "AUC": ours["auc"],
        "AUC, interval from": ours["auc_low"],
        "AUC, interval to": ours["auc_high"],
        "log loss": ours["log_loss"],
        "calibration error": ours["calibration_error"],
        "seconds": seconds,
        "default made without it, AUC": evaluate(attempts, model=left_out_default).scores["auc"].iloc[0],
        "Best-LR AUC": roc_auc_score(correct, peer),
        "Best-LR log loss": log_loss(correct, peer),
        "Best-LR seconds": peer_seconds,
        "time as a share of Best-LR's": seconds / peer_seconds,
    }
    if pybkt:
        command = [pybkt, Path(__file__).parent / "peers" / "run_pybkt.py", log_path(folder, name)]
        printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        row |= {f"pyBKT {key}": value for key, value in json.loads(printed.splitlines()[-1]).items()}
    return row


def flashcards(attempts):
    at = pd.to_datetime(attempts["at"], utc=True)
    spaced = at.groupby(attempts["skill"]).diff() >= pd.Timedelta(days=1)
    chances = {"default model": evaluate(attempts).predictions, "fsrs": fsrs_recall.predict(attempts)}
    correct = attempts["correct"][spaced]
    print(f"\nanki1, {spaced.sum():,} reviews a day or more apart")
    for name, chance in chances.items():
        loss, auc = log_loss(correct, chance[spaced]), roc_auc_score(correct, chance[spaced])
        print(f"  {name:<14} log loss {loss:.4f}, AUC {auc:.3f}")


def live_calls(calls=20_000):
    model, summary = Model.default(), Summary()
    # Twenty attempts a day, on thirty skills.
    steps = [
        (Question((f"s{n % 30}",), f"i{n % 700}"), n // 20 * 86_400 + n % 20 * 30.0) for n in range(calls)
    ]
    scheduler, noon = Scheduler(enable_fuzzing=False), datetime(2025, 1, 1, 12, tzinfo=UTC)
    card, _ = scheduler.review_card(Card(card_id=1), Rating.Easy, noon)
    later = noon + timedelta(days=3)
    jobs = {
        "fsrs review_card": lambda question, at, day: scheduler.review_card(card, Rating.Good, later),
        "Model.update": lambda question, at, day: model.update(summary, question, at % 7 > 0, at, day, 9.0),
        "Model.predict": lambda question, at, day: model.predict(summary, question, at, day),
    }
    # The jobs take turns, so that a busy machine slows them alike.
    spent = dict.fromkeys(jobs, 0.0)
    for first in range(0, calls, 100):
        for name, job in jobs.items():
            started = time.process_time()
            for question, at in steps[first : first + 100]:
                job(question, at, 1 + int(at // 86_400))
            spent[name] += time.process_time() - started
    print("\nOne call")
    for name, seconds in spent.items():
        ratio = seconds / spent["fsrs review_card"]
        print(f"  {name:<17} {seconds / calls * 1e6:5.1f} microseconds, {ratio:.2f} times fsrs")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_folder(parser)
    parser.add_argument("--pybkt", metavar="PYTHON", help="the interpreter of an environment that has pyBKT")
    args = parser.parse_args()
    # Best-LR stops at 1,000 iterations, converged or not.
    warnings.simplefilter("ignore", ConvergenceWarning)

    logs = {name: read_log(name, args.folder) for name in LOGS}
    samples = {name: sample(attempts) for name, attempts in logs.items()}
    # The first call loads the curriculum, which is no part of a fit.
    evaluate(logs[LOGS[-1]])
    table = {}
    for name, attempts in logs.items():
        left_out = default_from([each for other, each in samples.items() if other != name])
        table[name] = compare(name, attempts, left_out, args.folder, args.pybkt)
    print(pd.DataFrame(table).to_string(float_format="{:.4f}".format))
    flashcards(read_log("anki1", args.folder))
    live_calls()


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
