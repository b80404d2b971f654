"""The server: a turn's cost against a bare route, a hundred children at once, and the first page's weight.

    python benchmarks/serving.py [turn] [crowd] [page] [--children N]

The crowd runs on PostgreSQL too if $LEARNLOOP_TEST_POSTGRES is set, as by `.ci/postgres start`.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from random import Random
from statistics import median, quantiles
from uuid import uuid4

import psutil
import sqlalchemy
from storage_common import RIGHT_SHARE, seconds, show

from learnloop import Engine
from learnloop.engine.store.credentials import Kind, credentials_of
from learnloop.log.location import locate
from learnloop.simulation.errors import wrong_answer

WARM_UP, TURNS = 50, 400
CHILDREN, PROBLEMS = 100, 12
RETRIES = 5
SERVE = ["-m", "learnloop", "serve", "--port", "0", "--no-browser", "--no-llm"]
BARE = [Path(__file__).with_name("peers") / "bare_route.py"]


@contextmanager
def running(*words):
    """A server in a process of its own, and the port that it names in its first line."""
    with subprocess.Popen([sys.executable, *words], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, int(re.search(r"127\.0\.0\.1:(\d+)", process.stdout.readline())[1])
        finally:
            process.terminate()


def token_for(db):
    """A stored token, which costs each request a look-up, as a paired device's cookie does."""
    with Engine(db) as engine:
        return credentials_of(engine).issue(Kind.TOKEN, "benchmark")[1]


class Caller:
    def __init__(self, port, token=""):
        self.connection = HTTPConnection("127.0.0.1", port, timeout=120)
        self.headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        self.dropped = 0

    def post(self, path, body):
        return self.call("POST", path, json.dumps(body).encode())

    def call(self, method, path, body=None):
        """A request whose connection is dropped is sent again. Any refusal ends the run."""
        for _ in range(RETRIES):
            try:
                self.connection.request(method, path, body, self.headers)
                response = self.connection.getresponse()
                data = response.read()
            except (ConnectionError, HTTPException):
                self.dropped += 1
                self.connection.close()
                continue
            assert response.status == 200, (path, response.status, data)
            return json.loads(data)
        raise ConnectionError(f"{path} was dropped {RETRIES} times")


class Child(Caller):
    """Answers at once, and mostly rightly. No reply has the right answer, so it looks in the database."""

    def __init__(self, port, token, number, engine):
        super().__init__(port, token)
        self.engine = engine
        self.id, self.rng, self.acknowledged = f"child-{number}", Random(number), []
        self.post("/v1/learners", {"name": "Sam", "id": self.id, "grade": 1 + number % 5})
        self.start()

    def start(self):
        self.session = self.post(
            f"/v1/learners/{self.id}/sessions", {"problems": PROBLEMS, "id": uuid4().hex}
        )

    def think(self):
        maths, problem = (
            self.engine.curriculum,
            self.engine.session(self.session["id"]).current().step.problem,
        )
        answer = problem.answer if self.rng.random() < RIGHT_SHARE else wrong_answer(maths, problem, self.rng)
        return {"answer": answer, "seconds": 9.5, "id": uuid4().hex, "turn": self.session["turn"]}

    def send(self, body):
        self.session = self.post(f"/v1/sessions/{self.session['id']}/answers", body)["session"]
        self.acknowledged.append(body["id"])

    def tap(self, body):
        """As the child's page answers. The reply has the outcome to draw, and the next question's screen."""
        self.post(f"/play/sessions/{self.session['id']}/answers", body)


def turn(folder):
    """The servers' processor time is for a busy machine, but leaves out the wait for the disk."""
    db = folder / "turn.db"
    token, times = token_for(db), []
    with (
        Engine(db) as engine,
        running(*SERVE, "--db", db) as (ours, port),
        running(*BARE, folder / "bare.db") as (bare, bare_port),
    ):
        children, peer = [Child(port, token, number, engine) for number in range(5)], Caller(bare_port)
        while len(times) < WARM_UP + TURNS:
            child = children[len(times) % len(children)]
            body, asked = child.think(), child.session["question"]["number"]
            way = (child.send, child.tap)[len(times) // len(children) % 2]
            spent = timed(ours, way, body)
            child.session = engine.session(child.session["id"]).to_dict()
            if not child.session["question"]:
                child.start()
            # Only an answer that brings a new question counts: the others are quicker.
            elif child.session["question"]["number"] > asked:
                times.append((way.__name__, spent, timed(bare, peer.post, "/answers", body)))
    for which, name in enumerate(("elapsed", "processor")):
        commit = median(bare[which] for _, _, bare in times[WARM_UP:])
        for wanted, what in (("send", "an app's answer"), ("tap", "a child's whole turn")):
            ours = median(spent[which] for way, spent, _ in times[WARM_UP:] if way == wanted)
            show(f"{what} / a bare route, {name}", ours, commit)


def timed(server, call, *args):
    """The seconds that pass, and those for which the server's threads run, as Linux counts them."""

    def used():
        threads = Path(f"/proc/{server.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    before = used()
    return seconds(call, *args), used() - before


def crowd(db, workers, kill, size):
    """Every child does a whole session at the same time. Gives the waits, and counts of what went wrong."""
    token, waits, halfway = token_for(db), [], threading.Event()
    together = threading.Barrier(size, timeout=300)

    def practise(number):
        child = Child(port, token, number, engine)
        together.wait()
        while child.session["question"]:
            waits.append(seconds(child.send, child.think()))
            if len(waits) >= size * PROBLEMS // 3:
                halfway.set()
        return child

    with Engine(db) as engine, running(*SERVE, "--db", db, "--workers", str(workers)) as (server, port):
        with ThreadPoolExecutor(size) as pool:
            jobs = [pool.submit(practise, number) for number in range(size)]
            if kill and halfway.wait(300):
                max(
                    psutil.Process(server.pid).children(), key=lambda each: len(each.net_connections())
                ).kill()
        children = [job.result() for job in jobs]
    counts = Counter(dropped=sum(child.dropped for child in children))
    with Engine(db) as engine:
        assert engine.check().ok
        for child in children:
            history = engine.learner(id=child.id).history()
            logged = Counter(each.id for each in history if each.kind in ("attempt", "second-try"))
            counts["lost"] += (Counter(child.acknowledged) - logged).total()
            counts["doubled"] += (logged - Counter(child.acknowledged)).total()
    return waits, counts


@contextmanager
def empty_postgres(url):
    name = f"serving_{uuid4().hex}"
    options = {"isolation_level": "AUTOCOMMIT", "poolclass": sqlalchemy.NullPool}
    with sqlalchemy.create_engine(locate(url).url, **options).connect() as server:
        server.exec_driver_sql(f"CREATE DATABASE {name}")
        try:
            yield server.engine.url.set(drivername="postgresql", database=name).render_as_string(False)
        finally:
            server.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


def crowds(folder, size):
    def report(name, db, workers, kill):
        waits, counts = crowd(db, workers, kill, size)
        print(
            f"{name}, {workers} worker{'s' * (workers > 1)}{', one killed' * kill}: {len(waits):,} answers, "
            f"{counts['lost']} lost, {counts['doubled']} doubled, {counts['dropped']} sent again; "
            f"wait {median(waits):.2f} s, 99th percentile {quantiles(waits, n=100)[-1]:.2f} s",
            flush=True,
        )

    report("SQLite", str(folder / "one.db"), 1, False)
    report("SQLite", str(folder / "two.db"), 2, True)
    if url := os.environ.get("LEARNLOOP_TEST_POSTGRES"):
        for kill in (False, True):
            with empty_postgres(url) as db:
                report("PostgreSQL", db, 2, kill)


def page(folder):
    from playwright.sync_api import sync_playwright

    db = folder / "page.db"
    with Engine(db) as engine:
        engine.add_learner("Sam", grade=2)
        credentials = credentials_of(engine)
        doors = {
            "the child's": f"pair?code={credentials.issue(Kind.CODE, 'benchmark')[1]}",
            "the parent's": f"welcome?key={credentials.issue(Kind.LINK, 'benchmark')[1]}",
        }
    with running(*SERVE, "--db", db) as (_, port), sync_playwright() as playwright:
        flags = ["--no-sandbox"] * (os.geteuid() == 0)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        for whose, door in doors.items():
            tab = browser.new_page()
            tab.goto(f"http://127.0.0.1:{port}/{door}")
            # The button's page is a part of no later visit, so what it fetched is fetched again.
            tab.get_by_role("button").click()
            tab.get_by_text("Sam").first.wait_for()
            tab.context.new_cdp_session(tab).send("Network.clearBrowserCache")
            tab.goto(tab.url, wait_until="networkidle")
            tab.get_by_text("Sam").first.wait_for()
            files = tab.evaluate(
                "performance.getEntries().filter(e => 'transferSize' in e).map(e => e.toJSON())"
            )
            sent, unpacked = (
                sum(file[size] for file in files) / 1000 for size in ("transferSize", "decodedBodySize")
            )
            print(f"{whose} first page: {len(files)} files, {sent:.0f} kB sent, {unpacked:.0f} kB unpacked")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*")
    parser.add_argument("--children", type=int, default=CHILDREN)
    given, began = parser.parse_args(), time.monotonic()
    parts = {"turn": turn, "crowd": partial(crowds, size=given.children), "page": page}
    with tempfile.TemporaryDirectory() as scratch:
        for name in given.parts or parts:
            parts[name](Path(scratch))
    print(f"Took {time.monotonic() - began:.0f} s.")
