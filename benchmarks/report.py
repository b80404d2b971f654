"""`learnloop report` on 10,000 attempts, from launch to exit, as a ratio to bare imports in the same run.

Usage: python benchmarks/report.py [--attempts N] [--rounds N]
"""

import argparse
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from storage_common import Logs, in_turns, seconds, show

from learnloop import Engine

WHAT_IT_LOADS = "import typer, rich.console, fsrs, sqlmodel, jinja2"


def python(*args):
    subprocess.run([sys.executable, *map(str, args)], check=True, stdout=subprocess.DEVNULL)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--attempts", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        db, page = Path(folder, "report.db"), Path(folder, "report.html")
        with Engine(db) as engine:
            engine.add_learner("Sam", grade=3)
            engine._backend.merge(Logs(engine.curriculum).of("Sam", options.attempts))
        report = partial(python, "-m", "learnloop", "report", "Sam", "--out", page, "--db", db)
        # Practice keeps a snapshot as it goes. After an import, the first reader of any kind must make one.
        first = seconds(report)
        ours, loaded = in_turns([report, partial(python, "-c", WHAT_IT_LOADS)], options.rounds)
        print(f"{options.attempts:,} attempts; the page is {page.stat().st_size / 1000:.0f} kB")
    show("report / import of the libraries it loads", ours, loaded)
    show("first report, with a whole replay / the same", first, loaded)


if __name__ == "__main__":
    main()
