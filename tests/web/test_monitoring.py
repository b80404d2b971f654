"""The health check and the request log."""

import re

from fastapi.testclient import TestClient

from learnloop.web.app import create_app


def test_the_health_check_needs_no_token_and_follows_the_database(stranger, engine, capsys):
    assert stranger.get("/healthz").json() == {"ok": True}
    assert capsys.readouterr().err == "", "no request is logged unasked"
    engine.close()
    down = stranger.get("/healthz")
    assert down.status_code == 503 and "family.db" not in down.text


def test_the_request_log_holds_nothing_that_a_caller_sent(engine, capsys):
    app = create_app(engine, token="secret", log_requests=True)
    web = TestClient(app, "http://127.0.0.1", headers={"Authorization": "Bearer secret"})
    web.post("/v1/learners", json={"name": "Sam", "id": "sam"})
    web.post("/v1/learners/sam/attempts", json={"problem": "52 - 38", "answer": "26"})
    web.get("/v1/learners/kim/recall?about=Sam")
    web.request("SAM", "/sam?key=secret")
    logged = [re.fullmatch(r"[\d:T-]+Z (.*) \d+ms", line)[1] for line in capsys.readouterr().err.splitlines()]
    assert logged == ["POST add_learner 200", "POST record 200", "GET recall 404", "- - 404"]
