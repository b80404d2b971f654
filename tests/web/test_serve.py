"""`learnloop serve`, as a parent or an app starts it. Nothing here listens beyond loopback."""

import os
import queue
import re
import shutil
import signal
import socket
import subprocess
import sys
import threading
import webbrowser
from contextlib import contextmanager
from html import unescape
from pathlib import Path

import httpx
import ifaddr
import pytest

from learnloop.engine.store.credentials import Kind
from learnloop.web import network, running
from learnloop.web.commands import Commands

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture
def started(cli, serve, monkeypatch):
    """Runs the command up to where it would serve, and says where it asked to listen."""
    create_server, asked = socket.create_server, []

    def on_loopback(address, **options):
        asked.append(address[0])
        return create_server(("127.0.0.1", address[1]), **options)

    monkeypatch.setattr(socket, "create_server", on_loopback)
    monkeypatch.setattr("learnloop.web.app.create_app", serve)
    monkeypatch.setattr(running, "run", lambda make_app, *_: make_app().state.site.courses.close())
    monkeypatch.setattr(sys, "platform", "linux")
    for variable in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"):
        monkeypatch.delenv(variable, raising=False)
    return lambda *words: (cli("serve", "--port", "0", *words), asked[-1:])


def networks(monkeypatch, *addresses):
    adapters = [ifaddr.Adapter("x", "x", [ifaddr.IP(address, 24, "x")]) for address in addresses]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def test_it_listens_to_this_computer_alone_and_makes_no_code(site, started):
    ran, asked = started()
    assert asked == ["127.0.0.1"] and "/welcome?key=" in ran.out and "--lan" in ran.out
    assert [each.kind for each in site.credentials.all(*Kind)] == [Kind.LINK]


def test_with_lan_it_shows_a_qr_code_for_the_home_network(site, started, monkeypatch):
    import segno

    networks(monkeypatch, "127.0.0.1", "172.17.0.1", "169.254.7.7", "192.168.1.20")
    ran, asked = started("--lan")
    address, code = re.search(r"open (\S+) on it, and type the code (\d+ \d+)", ran.out).groups()
    assert asked == ["0.0.0.0"] and address.startswith("http://192.168.1.20:") and "plain HTTP" in ran.out
    assert re.findall(r"try http://([\d.]+)", ran.out) == ["172.17.0.1"] and "169.254" not in ran.out
    lines = [line.strip("\n") for line in ran.out.splitlines() if set(line) & set("▄▀█")]
    drawn = [[int(mark in dark) for mark in line[2:-2]] for line in lines for dark in ("▀█", "▄█")]
    code = code.replace(" ", "")
    assert drawn[:-1] == [list(row) for row in segno.make_qr(f"{address}/pair?code={code}").matrix]
    assert site.credentials.redeem(Kind.CODE, code)


def test_with_lan_and_no_network_it_says_so(started, monkeypatch):
    networks(monkeypatch, "127.0.0.1")
    assert "on no network" in started("--lan")[0].out


def test_behind_a_proxy_its_links_have_the_public_address(started):
    ran, asked = started("--url", "https://tutor.example.org/")
    assert asked == ["127.0.0.1"] and "https://tutor.example.org/welcome?key=" in ran.out
    assert "plain HTTP" not in ran.out
    assert "with no path" in started("--url", "tutor.example.org")[0].err


def test_a_browser_opens_only_with_a_screen_and_is_not_waited_for(started, monkeypatch):
    opened, called, closed = [], threading.Event(), threading.Event()
    monkeypatch.setattr(webbrowser, "open", lambda link: (opened.append(link), called.set(), closed.wait()))
    started()
    monkeypatch.setenv("DISPLAY", ":0")
    started("--no-browser")
    ran, _ = started()
    assert called.wait(60) and len(opened) == 1 and opened[0] in ran.out
    closed.set()


def test_a_port_that_is_taken_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        ran = cli("serve", "--port", port)
    assert ran.code == 1 and f"Cannot use port {port}" in ran.err and "--port" in ran.err


def test_connections_do_not_wait_to_send():
    with network.listen(0, lan=False) as listener:
        assert listener.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


@contextmanager
def serving(*words):
    command = [sys.executable, "-m", "learnloop", "serve", "--port", "0", "--no-browser", *words]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://[\d.]+:\d+", server.stdout.readline())[0]
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.communicate()[1], server.returncode) == ("", 0)


@pytest.mark.slow
@pytest.mark.parametrize("workers", ["1", "2"])
def test_the_token_in_the_environment_runs_a_session(workers, monkeypatch):
    monkeypatch.setenv("LEARNLOOP_TOKEN", "open sesame")
    token = {"Authorization": "Bearer open sesame"}
    with serving("--workers", workers) as address, httpx.Client(base_url=address, timeout=120) as web:
        assert "/v1/learners" in web.get("/openapi.json").json()["paths"]
        assert web.get("/v1/learners").status_code == 401
        sam = web.post("/v1/learners", json={"name": "Sam", "grade": 2}, headers=token).json()["id"]
        id = web.post(f"/v1/learners/{sam}/sessions", json={"minutes": 5}, headers=token).json()["id"]
        assert web.post(f"/v1/sessions/{id}/answers", json={"answer": "999"}, headers=token).json()[
            "try_again"
        ]


@pytest.mark.slow
def test_the_curl_session_in_the_docs():
    if not all(map(shutil.which, ("bash", "curl", "jq"))):
        pytest.skip("bash, curl and jq are not all on the PATH")
    guide = (ROOT / "docs" / "apps.md").read_text("utf-8")
    script = "".join(re.findall(r"^```bash\n(.*?)^```", guide, re.M | re.S))
    program = f'learnloop() {{ "{sys.executable}" -m learnloop "$@"; }}\n'
    with serving() as address:
        words = ["bash", "-euo", "pipefail", "-c", program + script]
        ran = subprocess.run(
            words, env=os.environ | {"LEARNLOOP_URL": address}, capture_output=True, text=True
        )
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert '"try_again": true' in ran.stdout and '"attempts": 1' in ran.stdout and "\nnull" not in ran.stdout
    assert "How far is it all the way round?" in ran.stdout


@pytest.mark.slow
def test_children_at_once_lose_nothing_when_a_worker_is_killed():
    command = [sys.executable, ROOT / "benchmarks" / "serving.py", "crowd", "--children", "10"]
    ran = subprocess.run(command, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    runs = 4 if os.environ.get("LEARNLOOP_TEST_POSTGRES") else 2
    assert ran.stdout.count(" 0 lost, 0 doubled") == runs


@pytest.mark.parametrize(
    ("argv", "typed", "on_path", "program"),
    [
        ("/x/learnloop/__main__.py", "python3\nmy folder/run.py", None, "python3 'my folder/run.py'"),
        ("/x/learnloop/__main__.py", "", None, "python -m learnloop"),
        ("/x/bin/learnloop", "", "/x/bin/learnloop", "learnloop"),
        (".venv/bin/learnloop", "", None, ".venv/bin/learnloop"),
    ],
)
def test_the_pages_name_commands_as_the_server_was_started(
    argv, typed, on_path, program, engine, serve, parent, monkeypatch
):
    monkeypatch.setattr(sys, "argv", [argv, "serve", "--db=postgresql://sam:secret@localhost/school"])
    monkeypatch.setattr(sys, "orig_argv", ["python"])
    monkeypatch.setattr(shutil, "which", lambda name: on_path)
    monkeypatch.setenv("LEARNLOOP_TYPED", typed)
    serve(engine, commands=Commands.as_started([]))
    assert f">{program} serve --db=URL --lan<" in unescape(parent.get("/parent/devices").text)
    assert f">{program} serve --db FILE<" in unescape(parent.get("/parent/backup").text)


def test_starting_again_does_not_unlock_a_browser_that_a_child_has(site, started, monkeypatch):
    opened = queue.Queue()
    monkeypatch.setattr(webbrowser, "open", opened.put)
    monkeypatch.setenv("DISPLAY", ":0")
    site.pin.lock(site.credentials.issue(Kind.PARENT, "laptop")[0].id)
    started()
    assert opened.get(timeout=60).endswith("/parent")


def test_among_several_groups_it_prints_no_code(site, engine, started, monkeypatch):
    networks(monkeypatch, "192.168.1.20")
    engine.add_learner("Ana", group="red")
    engine.add_learner("Ben", group="blue")
    assert "under Devices" in started("--lan")[0].out and site.credentials.all(Kind.CODE) == []
