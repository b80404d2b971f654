import gc
import io
import shutil
import sys
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import pytest
import time_machine
from hypothesis import HealthCheck, settings
from sqlalchemy import Dialect, event

from learnloop.log import connections

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=30,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

SHARED = Path(__file__).resolve().parents[2] / "shared"
# A Wednesday afternoon, later than everything in the stored fixtures.
NOW = datetime(2027, 1, 6, 15, tzinfo=UTC)


def pytest_itemcollected(item):
    if "browser" in item.fixturenames:
        item.add_marker("slow")


def pytest_configure(config):
    """The clock stands still, in UTC and in every thread, from before the tests are imported."""
    stopped = time_machine.travel(NOW, tick=False)
    stopped.start()
    config.add_cleanup(stopped.stop)


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """pandas, scikit-learn and the tests never become garbage, so the collector is kept from walking them."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        # What outlives one collection is nearly all in the product's caches, so it is not walked again.
        gc.set_threshold(100_000, 10**6)
        gc.enable()


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """No test may touch the real data folder, read the real settings, or write into the checkout."""
    monkeypatch.chdir(tmp_path)
    for variable in ("LEARNLOOP_LLM_URL", "LEARNLOOP_LLM_MODEL", "LEARNLOOP_LLM_KEY"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("LEARNLOOP_DB", str(tmp_path / "family.db"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data-home"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config-home"))
    monkeypatch.setenv("COLUMNS", "100")


class Compiled(dict):
    """SQLAlchemy keeps compiled statements apart for each engine's dialect. These are for all SQLite's."""

    @staticmethod
    def shared(key):
        return tuple(part for part in key if not isinstance(part, Dialect))

    def get(self, key):
        return super().get(self.shared(key))

    def __setitem__(self, key, statement):
        super().__setitem__(self.shared(key), statement)


@pytest.fixture(scope="session", autouse=True)
def quick_databases():
    """The tests open thousands of SQLite databases, and none has to outlast a power cut."""
    compiled = Compiled()

    def create_engine(location):
        engine = connections.create_engine(location)
        if location.is_sqlite:
            engine.update_execution_options(compiled_cache=compiled)
            event.listen(engine, "connect", lambda opened, _: opened.execute("PRAGMA synchronous = OFF"))
        return engine

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("learnloop.log.database.create_engine", create_engine)
        yield


@pytest.fixture
def wall_clock():
    """wall_clock.move_to(time) and wall_clock.shift(gap) set the clock for the rest of the test."""
    with time_machine.travel(NOW, tick=False) as traveller:
        yield traveller


@pytest.fixture
def real_clock(wall_clock):
    """For a test that shares a database or a cluster with other processes, whose clocks are not stopped."""
    wall_clock.move_to(time_machine.escape_hatch.time.time(), tick=True)


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("the public data sets are not in ../shared")
    return SHARED


@pytest.fixture(scope="module")
def browser():
    # Playwright can run only once in a thread, so it must end before another module starts its own.
    playwright = pytest.importorskip("playwright.sync_api")
    # The shell is the same engine without the browser's windows, which cost more than most tests.
    if not (chromium := shutil.which("chromium-headless-shell") or shutil.which("chromium")):
        pytest.skip("chromium is not on the PATH")
    with playwright.sync_playwright() as started:
        # The shell would round the sizes of letters, which the browser does not.
        yield started.chromium.launch(
            executable_path=chromium, args=["--disable-gpu", "--font-render-hinting=none"]
        )


@dataclass
class Ran:
    code: int
    out: str
    err: str


@pytest.fixture
def cli(monkeypatch, capsys):
    """Run the program in this process, on the test's own database: cli("status", "Sam", stdin="")."""
    from learnloop.cli.app import main

    # A slow machine must not bring out the notice that the database is busy.
    monkeypatch.setattr("learnloop.cli.terminal.waiting.SILENT_SECONDS", 3600)

    def run(*args, stdin=""):
        monkeypatch.setattr(sys, "argv", ["learnloop", *map(str, args)])
        monkeypatch.setattr(sys, "stdin", io.StringIO(stdin) if isinstance(stdin, str) else stdin)
        capsys.readouterr()
        code = 0
        try:
            main()
        except SystemExit as exit:
            code = exit.code or 0
        return Ran(code, *capsys.readouterr())

    return run
