"""How costs change with a long history and with many learners, and the speed of replay and rebuild.

Usage: python benchmarks/storage.py [history] [learners] [replay] [rebuild] [--db EMPTY_DATABASE_URL]

With --db, `history` and `rebuild` run on that database in place of an SQLite file.
"""

import argparse
import gc
import sys
import tempfile
import time
from datetime import timedelta
from functools import partial
from itertools import chain
from pathlib import Path
from statistics import median

from fsrs import Card, Rating, Scheduler
from storage_common import Logs, in_turns, processor_seconds, seconds, show

from learnloop import Engine, clock
from learnloop.engine.store.replay import Replay
from learnloop.engine.store.workers import open_executor


def compare(label, large, small):
    """`large` and `small` are each an engine and a learner's name."""

    def opening(engine, name):
        learner = engine.learner(name)
        learner._log.release()
        with learner._log.learner_record():
            pass

    learners = [engine.learner(name) for engine, name in (large, small)]
    show(f"opening, {label}", *in_turns([partial(opening, *each) for each in (large, small)], 200))
    show(f"next, {label}", *in_turns([each.next for each in learners], 200))
    show(f"record, {label}", *in_turns([partial(each.record, "52 - 38", "14") for each in learners], 400))


def history(folder, db):
    with Engine(db or folder / "history.db") as engine:
        logs = Logs(engine.curriculum)
        engine._backend.merge(chain(logs.of("long", 100_000), logs.of("short", 1_000)))
        engine.rebuild()
        compare("100,000 attempts / 1,000", (engine, "long"), (engine, "short"))
        learners = [engine.learner(name) for name in ("long", "short")]
        undoing = [lambda each=each: each.void(each.record("52 - 38", "26").id) for each in learners]
        show("void a recent one, 100,000 attempts / 1,000", *in_turns(undoing, 9))


def learners(folder, _):
    with Engine(folder / "school.db") as school, Engine(folder / "one.db") as one:
        logs = Logs(school.curriculum)
        school._backend.merge(chain.from_iterable(logs.of(f"pupil {n}", 20, n) for n in range(10_000)))
        for engine in (school, one):
            engine._backend.merge(logs.of("Sam", 1_000))
            engine.learner("Sam")._log.settle()
        compare("10,000 learners / 1", (school, "Sam"), (one, "Sam"))
        for number in range(1, 2001):
            with school.learner(f"pupil {number}")._log.learner_record():
                if number in (500, 1000, 2000):
                    gc.collect()
                    print(f"memory after opening {number:,} learners: {sys.getallocatedblocks():,} blocks")


def replay(folder, _):
    """Right answers only, which leaves out rediagnosis; then with wrong ones, for comparison."""
    count, scheduler = 10_000, Scheduler()

    def reviews():
        """The first five reviews of each card. The library keeps its defaults."""
        times = [clock.now() + timedelta(days=3 * day) for day in range(5)]
        for _ in range(count // len(times)):
            card = Card(card_id=1, due=times[0])
            for at in times:
                card, _ = scheduler.review_card(card, Rating.Good, at)

    def replaying(name):
        fresh = Replay(engine.learner(name)._log.journal, engine._backend.fold, use_snapshots=False)
        fresh.notice()
        fresh.learner_record()

    with Engine(folder / "replay.db") as engine:
        engine._backend.merge(Logs(engine.curriculum, right_share=1).of("right", count))
        engine._backend.merge(Logs(engine.curriculum).of("mixed", count))
        log = engine.learner("right")._log
        calls = [
            reviews,
            partial(replaying, "right"),
            partial(replaying, "mixed"),
            lambda: list(log.evidence()),
        ]
        review, right, mixed, reading = (taken / count for taken in in_turns(calls, 5, processor_seconds))
    show("replay of one attempt / one review_card", right, review)
    show("  of which reading the log", reading, review)
    show("  with 15% wrong answers, rediagnosed", mixed, review)


def rebuild(folder, db):
    pupils, each = 64, 1_000
    with Engine(db or folder / "rebuild.db") as engine:
        for learner in engine.learners():
            engine.erase(id=learner.id)
        logs = Logs(engine.curriculum)
        engine._backend.merge(chain.from_iterable(logs.of(f"pupil {n}", each, 15 * n) for n in range(pupils)))
        start = time.perf_counter()
        with open_executor(2) as pool:
            engine.rebuild(executor=pool)
            cold = time.perf_counter() - start
            rounds = [(seconds(engine.rebuild), seconds(engine.rebuild, executor=pool)) for _ in range(2)]
        one, two = map(median, zip(*rounds, strict=True))
        print(f"rebuild of {pupils * each:,} attempts: 1 worker {one:.1f} s, 2 workers {two:.1f} s", end="")
        print(f" = {one / two:.2f} times as fast; with starting the workers {one / cold:.2f}")
        database = engine._store.database
        [(snapshots,)] = database.run("SELECT sum(length(data)) FROM learnloop_snapshot")
        [(size,)] = database.run(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            if database.is_sqlite
            else "SELECT pg_total_relation_size('learnloop_event')"
        )
        events = size - snapshots if database.is_sqlite else size
        print(f"size of the log: {events / pupils / each:.0f} bytes an attempt")
        print(f"size of the snapshots: {snapshots / pupils / 1e3:.0f} kB a learner")


if __name__ == "__main__":
    trials = {trial.__name__: trial for trial in (history, learners, replay, rebuild)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trials", nargs="*", default=list(trials))
    parser.add_argument("--db")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name in options.trials:
            trials[name](Path(folder), options.db)
