"""Looking back over ten times a usual history, reading while writers wait, and what a child's turn replays.

Usage: python benchmarks/long_history.py [looking_back] [waiting] [turn]
"""

import argparse
import sqlite3
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from functools import partial
from itertools import chain
from pathlib import Path
from unittest.mock import patch

from fastapi.testclient import TestClient
from storage_common import Logs, in_turns, processor_seconds, show

from learnloop import Engine, clock
from learnloop.state.fold import Fold
from learnloop.web.app import create_app

USUAL, LONG = 5_000, 50_000


def client(engine):
    app = create_app(engine, token="benchmark")
    return TestClient(app, "http://127.0.0.1", headers={"Authorization": "Bearer benchmark"})


def learners_with(engine, *attempts):
    logs = Logs(engine.curriculum)
    engine._backend.merge(chain.from_iterable(logs.of(str(count), count) for count in attempts))
    engine.rebuild()
    return [engine.learner(str(count)) for count in attempts]


def looking_back(engine):
    learners, skill = learners_with(engine, LONG, USUAL), engine.curriculum.parse("52 - 38").skill
    middles = {each: (entries := each.history())[len(entries) // 2].id for each in learners}

    def page(learner):
        api.get(f"/v1/learners/{learner.id}/history", params={"after": middles[learner]}).raise_for_status()

    def why(learner):
        return learner.why(skill)

    def back_dated(learner, count=1):
        for _ in range(count):
            learner.record("52 - 38", "26", at=clock.now() - timedelta(days=30))
        learner.state()

    def afresh(job, learner):
        """With nothing in memory, as at the terminal."""
        learner._log.close()
        job(learner)

    print(f"{LONG:,} attempts / {USUAL:,}, in processor time")
    with client(engine) as api:
        for name, job, rounds in (
            ("a page of the history", page, 15),
            ("why", why, 15),
            ("a record dated 30 days back, and the state", back_dated, 5),
        ):
            show(
                name, *in_turns([partial(afresh, job, each) for each in learners], rounds, processor_seconds)
            )
        five_and_one = [partial(afresh, partial(back_dated, count=count), learners[1]) for count in (5, 1)]
        show("five back-dated records / one", *in_turns(five_and_one, 3, processor_seconds))
        print("answers that why lists:", " / ".join(f"{len(why(each).entries):,}" for each in learners))


def waiting(engine, writers=9):
    [learner] = learners_with(engine, USUAL)
    at, body = f"/v1/learners/{learner.id}", {"problem": "61 - 27", "answer": "34"}
    with (
        client(engine) as api,
        closing(sqlite3.connect(engine._store.location.path, isolation_level=None)) as outsider,
        ThreadPoolExecutor(writers) as pool,
    ):
        reads = [partial(api.get, at + route) for route in ("", "/state")]
        free = in_turns(reads, 9)
        outsider.execute("BEGIN IMMEDIATE")
        posts = [pool.submit(api.post, f"{at}/attempts", json=body) for _ in range(writers)]
        time.sleep(1)
        held = in_turns(reads, 9)
        outsider.execute("ROLLBACK")
        for post in posts:
            post.result().raise_for_status()
    for name, *times in zip(("profile", "state"), held, free, strict=True):
        show(f"the same child's {name}, {writers} writers / none", *times)


def turn(engine, turns=20):
    [learner] = learners_with(engine, USUAL + 350)
    with client(engine) as api, patch.object(Fold, "apply", autospec=True, side_effect=Fold.apply) as apply:
        id = learner.start_session(problems=turns).id
        before, apply.call_count, requests = learner._log.journal.head().seq, 0, 0
        while question := engine.session(id).current():
            right = question.step.problem.answer
            answer = right if question.number % 3 or not right.isdigit() else str(int(right) + 1)
            api.post(f"/v1/sessions/{id}/answers", json={"answer": answer}).raise_for_status()
            api.get(f"/play/sessions/{id}", params={"showing": question.number}).raise_for_status()
            requests += 2
        logged = learner._log.journal.head().seq - before
        print(
            f"{requests} requests of the child's screen logged {logged} events, and folded {apply.call_count}"
        )


if __name__ == "__main__":
    trials = {trial.__name__: trial for trial in (looking_back, waiting, turn)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trials", nargs="*", default=list(trials))
    for name in parser.parse_args().trials:
        with tempfile.TemporaryDirectory() as folder, Engine(Path(folder, "family.db")) as engine:
            trials[name](engine)
