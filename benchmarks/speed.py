"""Launch, `record` and `next`, each as a ratio to a bare peer in the same run, and one call of `diagnose`.

Usage: python benchmarks/speed.py [--folder ON_THE_DISK_TO_TEST]
"""

import argparse
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from datetime import timedelta
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean, median

from storage_common import ATTEMPTS_A_DAY, RIGHT_SHARE, Logs, processor_seconds, seconds, show

from learnloop import Engine, UnreadableAnswer, clock, diagnose
from learnloop.curriculum.loader import load_curriculum
from learnloop.simulation.errors import wrong_answer

BARE_IMPORT = "import time, typer, rich, fsrs, sqlmodel; print('ready', time.process_time(), flush=True)"
# The program, except that it reports and stops when it first waits for the child's answer.
UNTIL_FIRST_PROBLEM = """
import io, os, sys, time

class Waiting(io.StringIO):
    def readline(self, *_):
        print("\\nready", time.process_time(), *{"pandas", "sklearn"} & set(sys.modules), flush=True)
        os._exit(0)

sys.stdin = Waiting()
from learnloop.cli.app import main
main()
"""


def until_ready(script, *args):
    """The seconds that pass, and those of processor time, which say more on a busy machine."""
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", script, *args], stdout=subprocess.PIPE, text=True) as child:
        line = next(line for line in child.stdout if line.startswith("ready"))
        taken = time.perf_counter() - start
    _, used, *heavy = line.split()
    assert not heavy, f"heavy imports: {heavy}"
    return taken, float(used)


def launch(folder, rounds):
    known = folder / "known.db"
    with Engine(known) as engine:
        engine.add_learner("Sam", grade=3)
        engine._backend.merge(Logs(engine.curriculum).of("Sam", 1000))
        engine.rebuild()
    # Both sides run from bytecode, as installed packages do. The first launch writes it.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ.setdefault("PYTHONPYCACHEPREFIX", str(folder / "bytecode"))
    practise = (UNTIL_FIRST_PROBLEM, "practice", "Sam", "--grade", "3", "--db")
    until_ready(*practise, folder / "warm-up.db")
    times = [
        (until_ready(BARE_IMPORT), until_ready(*practise, known), until_ready(*practise, folder / f"{n}.db"))
        for n in range(rounds)
    ]
    for which, name in enumerate(("elapsed", "processor")):
        bare, returning, first = (median(each[which] for each in kind) for kind in zip(*times, strict=True))
        show(f"launch, 1,000 attempts / imports, {name}", returning, bare)
        show(f"launch, first use / imports, {name}", first, bare)


def loop(folder, steps):
    """A child practises daily. The peer has the same journal mode and durability as our database."""
    rng, times = Random(1), []
    start = clock.now() - timedelta(days=steps // ATTEMPTS_A_DAY + 1)
    with closing(sqlite3.connect(folder / "bare.db")) as bare, Engine(folder / "loop.db") as engine:
        bare.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE t (x TEXT)")

        def commit():
            bare.execute("INSERT INTO t VALUES (?)", ("x" * 200,))
            bare.commit()

        sam = engine.add_learner("Sam", grade=3)
        for number in range(steps):
            day, place = divmod(number, ATTEMPTS_A_DAY)
            at = start + timedelta(days=day, seconds=20 * place)
            began = time.perf_counter()
            step = sam.next(at=at)
            planning = time.perf_counter() - began
            right = rng.random() < RIGHT_SHARE
            answer = step.problem.answer if right else wrong_answer(engine.curriculum, step.problem, rng)
            times.append((seconds(commit), seconds(sam.record, step, answer, at=at, seconds=12), planning))
    for average in (median, mean):
        commit_time, record_time, next_time = map(average, zip(*times, strict=True))
        show(f"record / bare durable commit, {average.__name__}", record_time, commit_time)
        show(f"next / bare durable commit, {average.__name__}", next_time, commit_time)


def diagnosing():
    """Each problem is new to every cache, and an answer that no one rule gives makes it search the pairs."""
    maths, rng = load_curriculum("maths"), Random(0)
    problems = [maths.problem(skill, seed=seed) for skill in maths.skills for seed in range(5)]
    typed = (each for each in problems if not maths.subject.answer_input(each).choices)
    cases = {
        "unexplained answers on every skill": {
            each.text: each.answer + "7" for each in typed if each.answer[-1].isdigit()
        },
        "the longest numbers allowed": {
            f"{rng.randrange(5 * 10**11, 10**12)} {sign} {rng.randrange(10**9, 10**11)}": "1234567"
            for sign in "+-*/" * 5
        },
    }
    diagnose("2 + 2", "5")
    for name, answers in cases.items():
        times = []
        for problem, answer in answers.items():
            with suppress(UnreadableAnswer):
                times.append(1000 * processor_seconds(partial(diagnose, problem, answer)))
        print(f"diagnose, {name} ({len(times):,}): median {median(times):.2f} ms, worst {max(times):.1f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder")
    parser.add_argument("--launches", type=int, default=15)
    parser.add_argument("--steps", type=int, default=2000)
    options = parser.parse_args()
    diagnosing()
    with tempfile.TemporaryDirectory(dir=options.folder) as folder:
        launch(Path(folder), options.launches)
        loop(Path(folder), options.steps)
