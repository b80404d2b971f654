import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from pupils import when

import learnloop


@pytest.fixture
def engine():
    with learnloop.Engine(":memory:") as engine:
        yield engine


@pytest.fixture
def sam(engine):
    """Can subtract without borrowing, and takes the smaller digit from the larger."""
    sam = engine.add_learner("Samira", grade=2)
    work = [("57 - 23", "34"), ("86 - 41", "45"), ("52 - 38", "26"), ("79 - 35", "44")]
    work += [("61 - 27", "46"), ("68 - 12", "56"), ("43 - 19", "36"), ("95 - 61", "34")]
    for turn, (problem, answer) in enumerate(work):
        sam.record(problem, answer, at=when(turn // 4, turn), id=f"a{turn}")
    return sam


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        self.server.requests.append((self.path, self.headers, body))
        with suppress(ConnectionError):
            self.server.respond(self)

    def send(self, body, status=200, **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


class MockLlm(ThreadingHTTPServer):
    """An OpenAI-compatible server on this computer, which says what it is told to."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests = []
        self.finished = threading.Event()
        self.says(lambda text: f"Try this. {text}")

    def says(self, reply):
        def respond(handler):
            asked = json.loads(self.requests[-1][2])["messages"][-1]["content"]
            message = {"content": reply(asked) if callable(reply) else reply}
            handler.send(json.dumps({"choices": [{"message": message, "finish_reason": "stop"}]}).encode())

        self.respond = respond


@pytest.fixture
def llm():
    with MockLlm() as server:
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        yield server
        server.finished.set()
        server.shutdown()
