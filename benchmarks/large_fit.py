"""The time and memory of `learnloop fit` on a large simulated log, process by process.

Usage: python benchmarks/large_fit.py {tutor,maths} [--rows N] [--workers N] [--dask] [--log FILE]

A tutor's log has skills, items and marks. A log of maths has problems and answers, which are replayed.
The size is ten times the largest public log's unless it is given. Linux only, since it reads /proc.
"""

import argparse
import csv
import hashlib
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from datetime import UTC, datetime, timedelta
from math import exp
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psutil

from learnloop.curriculum.loader import load_curriculum
from learnloop.simulation.errors import wrong_answer

# Those of assist09.
LARGEST_LOG, SKILLS, ITEMS = 278_336, 123, 17_700
ROWS_A_LEARNER, ROWS_A_DAY, SKILLS_A_LEARNER = 100, 20, 8
START = datetime(2025, 3, 3, 15, tzinfo=UTC)


def turns(size, skills, rng):
    """Each row's learner, skill, log-odds and time. The learners take turns, as in a server's log."""
    learners = [
        (rng.sample(skills, SKILLS_A_LEARNER), rng.gauss(0.5, 1)) for _ in range(0, size, ROWS_A_LEARNER)
    ]
    for row in range(size):
        turn, learner = divmod(row, len(learners))
        own, ability = learners[learner]
        at = START + timedelta(days=turn // ROWS_A_DAY, seconds=30 * turn)
        yield f"learner {learner}", rng.choice(own), ability + turn / ROWS_A_LEARNER, at.isoformat()


def is_right(log_odds, rng):
    return rng.random() < 1 / (1 + exp(-log_odds))


def tutor_log(size, rng):
    ease = [rng.gauss(0, 1) for _ in range(ITEMS)]
    yield "learner", "skill", "item", "correct", "at"
    for learner, skill, log_odds, at in turns(size, range(SKILLS), rng):
        item = rng.randrange(skill, ITEMS, SKILLS)
        yield learner, f"skill {skill}", f"item {item}", int(is_right(log_odds + ease[item], rng)), at


def maths_log(size, rng):
    maths = load_curriculum()
    bank = {
        id: [(each.text, each.answer, wrong_answer(maths, each, rng)) for each in maths.sample(id)]
        for id, skill in maths.skills.items()
        if skill.grade in (2, 3)
    }
    yield "learner", "problem", "answer", "at"
    for learner, skill, log_odds, at in turns(size, list(bank), rng):
        text, right, wrong = rng.choice(bank[skill])
        yield learner, text, right if is_right(log_odds, rng) else wrong, at


def use_of(process):
    """Processor seconds, and the most MB that it has held."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    return sum(process.cpu_times()[:2]), int(status.split("VmHWM:")[1].split()[0]) / 1024


def watch(command, folder):
    """Runs the command. Gives the use of every process under this one, and the most MB in working files."""
    run, uses, on_disk = subprocess.Popen(command), {}, 0
    while run.poll() is None:
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error, OSError, IndexError):
                if "resource_tracker" not in " ".join(process.cmdline()):
                    uses["fit" if process.pid == run.pid else f"worker {process.pid}"] = use_of(process)
        with suppress(OSError):
            on_disk = max(on_disk, sum(each.stat().st_size for each in folder.glob("learnloop-fit-*/*")))
        time.sleep(1)
    if run.returncode:
        sys.exit(run.returncode)
    return uses, on_disk / 2**20


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=("tutor", "maths"))
    parser.add_argument("--rows", type=int, default=10 * LARGEST_LOG)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--dask", action="store_true", help="on a local cluster, with its scheduler here")
    parser.add_argument("--log", type=Path, help="keep the log here, or use the one that is here")
    args = parser.parse_args()
    with TemporaryDirectory() as name, ExitStack() as stack:
        log, model = args.log or Path(name, "log.csv"), Path(name, "model.json")
        if not log.exists():
            with log.open("w", encoding="utf-8", newline="") as file:
                make = tutor_log if args.kind == "tutor" else maths_log
                csv.writer(file).writerows(make(args.rows, Random(1)))
        where = ["--workers", str(args.workers)]
        if args.dask:
            from distributed import LocalCluster

            cluster = LocalCluster(n_workers=args.workers, threads_per_worker=1, dashboard_address=None)
            where = ["--scheduler", stack.enter_context(cluster).scheduler_address]
        began, used = time.perf_counter(), time.process_time()
        command = ["env", f"TMPDIR={name}", sys.executable, "-m", "learnloop", "fit", log, "--out", model]
        uses, on_disk = watch([*command, *where], Path(name))
        print(f"{time.perf_counter() - began:.0f} s; {on_disk:.0f} MB on disk")
        if args.dask:
            uses["scheduler, and this script"] = time.process_time() - used, use_of(psutil.Process())[1]
        for process, (seconds, most) in uses.items():
            print(f"{process:28}{seconds:8.0f} processor s{most:8.0f} MB at most")
        print("model", hashlib.sha256(model.read_bytes()).hexdigest()[:16])


if __name__ == "__main__":
    main()
