"""A server on the test's own database, each kind of caller, and a browser. Servers listen on loopback."""

import socket
import threading
import time

import pytest
import uvicorn
from fastapi.testclient import TestClient

from learnloop import Engine
from learnloop.engine.store.credentials import Kind
from learnloop.web.app import create_app
from learnloop.web.pairing import invite_device
from learnloop.web.site import site_for

ADDRESS = "http://127.0.0.1"


@pytest.fixture
def engine():
    with Engine() as engine:
        yield engine


@pytest.fixture(scope="session")
def serve():
    """serve(engine, token=...) is `create_app`, but for the routes, which are slow to build, being reused."""
    with Engine(":memory:") as placeholder:
        app = create_app(placeholder)

    def restart(engine, log_requests=False, **options):
        assert not log_requests, "the log is part of the app itself"
        app.state.site = site_for(engine, **options)
        return app

    return restart


@pytest.fixture
def app(serve, engine):
    return serve(engine)


@pytest.fixture
def site(app):
    return app.state.site


@pytest.fixture
def client(app, site):
    """client(Kind.TOKEN, group="red") calls the app in this process. A browser sends its Origin."""

    def make(kind=None, group=None):
        secret = kind and site.credentials.issue(kind, "test", group)[1]
        if kind is Kind.TOKEN:
            return TestClient(app, ADDRESS, headers={"Authorization": f"Bearer {secret}"})
        return TestClient(app, ADDRESS, headers={"Origin": ADDRESS}, cookies=kind and {site.cookie: secret})

    return make


@pytest.fixture
def stranger(client):
    return client()


@pytest.fixture
def parent(client):
    return client(Kind.PARENT)


@pytest.fixture
def device(client):
    return client(Kind.DEVICE)


@pytest.fixture
def api(client):
    return client(Kind.TOKEN)


@pytest.fixture
def live(app):
    """The address of the app on a real port."""
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning", lifespan="off", ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        while thread.is_alive() and not server.started:
            time.sleep(0.01)
        yield f"{ADDRESS}:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


@pytest.fixture
def open_page(browser, live, site):
    """open_page(Kind.DEVICE, has_touch=True) is a page that came in by a code, or by the parent's link."""
    contexts = []

    def make(kind=None, **options):
        contexts.append(browser.new_context(base_url=live, **options))
        page = contexts[-1].new_page()
        if kind is Kind.PARENT:
            page.goto(f"/welcome?key={site.credentials.issue(Kind.LINK, 'test')[1]}")
        elif kind is Kind.DEVICE:
            page.goto(invite_device(site, live).url)
        if kind:
            page.get_by_role("button").click()
            page.wait_for_url("**/parent" if kind is Kind.PARENT else "**/play")
        return page

    yield make
    for context in contexts:
        context.close()


@pytest.fixture(scope="session")
def axe():
    """axe(page) fails on any violation."""
    library = pytest.importorskip("axe_playwright_python.base")

    def check(page):
        # The library's own `run` sends all of axe each time, and fetches every rule that passed.
        if not page.evaluate("'axe' in window"):
            page.evaluate(library.AXE_SCRIPT)
        violations = page.evaluate("axe.run({ resultTypes: ['violations'] }).then(found => found.violations)")
        results = library.AxeResults({"violations": violations})
        assert results.violations_count == 0, results.generate_report()

    return check
