"""The API outside sessions, and what a group's token can learn."""

import json
from datetime import timedelta
from urllib.parse import quote

import pytest

from learnloop import Engine, StorageError, clock, import_file
from learnloop.engine.store.credentials import Kind
from learnloop.errors import DatabaseBusy

MISS = {"problem": "52 - 38", "answer": "26"}
# A request that works, for each route that names a learner or a session. The order matters at the end.
REQUESTS = {
    "get_learner": {},
    "change_learner": {"json": {"grade": 3}},
    "export_learner": {},
    "start_session": {"json": {"problems": 1}},
    "get_session": {},
    "show_how": {},
    "answer_step": {"json": {"answer": None}},
    "hint": {},
    "pick": {"json": {"step": "a"}},
    "answer": {"json": {"answer": "1"}},
    "skip": {},
    "finish": {},
    "record": {"json": MISS},
    "record_batch": {"json": {"attempts": [MISS]}},
    "observe": {"json": {"skill": "phonics", "correct": True}},
    "correct": {"json": {"action": "void", "ids": ["first"]}},
    "get_state": {},
    "get_progress": {},
    "predict": {"params": {"problem": "74 - 56"}},
    "plan": {},
    "get_brief": {},
    "recall": {"params": {"about": "borrowing"}},
    "why": {"params": {"about": "smaller-from-larger"}},
    "get_history": {},
    "list_notes": {},
    "add_note": {"json": {"text": "Likes owls."}},
    "void_note": {},
    "suspect": {"json": {"misconception": "drops-carry", "quote": "I leave it out"}},
    "void_suspicion": {},
    "set_goal": {"json": {"topic": "subtraction", "by": str(clock.now().date() + timedelta(days=9))}},
    "get_goal": {},
    "end_goal": {},
    "set_focus": {"json": {"topic": ["subtraction"]}},
    "end_focus": {},
    "get_script": {"params": {"topic": "borrowing"}},
    "script_done": {"params": {"topic": "borrowing"}},
    "start_lesson": {"json": {"topic": "borrowing"}},
    "pause": {"json": {"topic": "subtraction"}},
    "mark_known": {"json": {"topic": "subtraction"}},
    "resume": {"json": {"topic": "subtraction"}},
    "erase_learner": {},
}


@pytest.fixture
def sam(engine):
    return engine.add_learner("Sam", id="sam", grade=2, group="blue")


def call_everything(web, operations, ids):
    for name, request in REQUESTS.items():
        method, path = operations[name]
        id = ids["session" if path.startswith("/v1/sessions") else "learner"]
        yield name, web.request(method, path.format(id=id, **ids), **request)


@pytest.mark.slow
def test_every_route_works_in_its_own_group_and_shows_nothing_of_another(app, client, sam):
    paths = app.openapi()["paths"]
    operations = {
        operation["operationId"]: (method, path)
        for path in paths
        for method, operation in paths[path].items()
        if "{id}" in path
    }
    assert operations.keys() == REQUESTS.keys()
    sam.record(**MISS, id="first")
    session = sam.start_session(among=["sub-2d-1d-borrow"])  # a skill whose lessons have steps
    ids = {"learner": "sam", "session": session.id, "note": sam.note("Likes trains.")}
    ids["suspicion"] = sam.suspect("drops-carry")

    def seen_by_red():
        return {name: (got.status_code, got.text) for name, got in call_everything(red, operations, ids)}

    with client(Kind.TOKEN, "red") as red, client(Kind.TOKEN, "blue") as blue:
        history, while_there = sam.history(), seen_by_red()
        assert sam.history() == history
        refused = {
            name: got.status_code for name, got in call_everything(blue, operations, ids) if got.is_error
        }
        assert refused == {"pick": 409}, "only the pick fails, since the question has no puzzle"
        assert seen_by_red() == while_there
        assert {status for status, _ in while_there.values()} == {404}


def test_names_and_ids_never_clash_across_groups(client, engine, sam):
    red = client(Kind.TOKEN, "red")
    engine.add_learner("Kim", group="blue")
    old = engine.add_learner("Old", group="red")
    for body in ({"name": "Kim"}, {"name": "Sam", "id": "sam"}):
        assert red.post("/v1/learners", json=body).json()["group"] == "red"
    assert red.get("/v1/learners/sam").json() == red.get("/v1/learners/red:sam").json()
    assert red.patch("/v1/learners/sam", json={"name": "Kim"}).json()["id"] == "red:sam"
    assert {each["group"] for each in red.get("/v1/learners").json()["items"]} == {"red"}
    assert red.get("/v1/groups").json()["items"] == [{"name": "red", "learners": 3}]

    def refusals(name, group):
        tries = [
            red.patch(f"/v1/learners/{old.id}", json={"name": name}),
            red.patch("/v1/learners/sam", json={"group": group}),
            red.post("/v1/learners", json={"name": "Bo", "group": group}),
            red.get("/v1/learners", params={"group": group}),
        ]
        return [(each.status_code, each.text) for each in tries]

    assert refusals("Kim", "blue") == refusals("Nobody", "green") == refusals("Nobody", "")
    assert {status for status, _ in refusals("Kim", "blue")} == {403}
    assert (sam.name, sam.group) == ("Sam", "blue")


@pytest.mark.parametrize("id", ["https://school.example/pupils/7?x=1#y", "50%2F50", "Zoë b", 42])
def test_a_learner_with_any_id_is_added_once_and_found(id, api):
    body = {"name": "Sam", "id": id, "grade": 2}
    added = api.post("/v1/learners", json=body).json()
    assert added["id"] == str(id) and api.post("/v1/learners", json=body).json() == added
    assert api.get(f"/v1/learners/{quote(str(id), safe='')}").json() == added
    assert api.post("/v1/learners", json=body | {"name": "Kim"}).status_code == 409


def every_item(api, path):
    page = api.get(path, params={"limit": 2}).json()
    yield from page["items"]
    while page["next"]:
        page = api.get(path, params={"limit": 2, "after": page["next"]}).json()
        yield from page["items"]


def test_pages_hold_every_item_once(api, engine, sam):
    for number in range(4):
        engine.add_learner("Kim", id=f"kim{number}", group=f"g{number}")
        sam.note(f"Note {number}")
    assert [each["id"] for each in every_item(api, "/v1/learners")] == ["kim0", "kim1", "kim2", "kim3", "sam"]
    assert [each["name"] for each in every_item(api, "/v1/groups")] == ["blue", "g0", "g1", "g2", "g3"]
    assert list(every_item(api, "/v1/learners/sam/notes")) == [each.to_dict() for each in sam.notes()]
    assert list(every_item(api, "/v1/learners/sam/history")) == [each.to_dict() for each in sam.history()]


def test_attempts_and_batches_are_safe_to_repeat_and_all_or_nothing(api, sam):
    step = api.get("/v1/learners/sam/plan").json()["steps"][0]
    one = {"problem": step, "answer": step["problem"]["answer"], "id": "a"}
    first = api.post("/v1/learners/sam/attempts", json=one).json()
    assert first["correct"] and api.post("/v1/learners/sam/attempts", json=one).json() == first
    assert api.post("/v1/learners/sam/attempts", json=MISS | {"id": "a"}).status_code == 409

    batch = [
        MISS | {"id": "b", "at": "2026-03-14T16:30:00-05:00"},
        {"problem": "3 + 4", "skipped": True, "id": "c"},
    ]
    refused = api.post(
        "/v1/learners/sam/batches", json={"attempts": [*batch, {"problem": "?", "answer": "1"}]}
    )
    assert "answer 3" in refused.json()["error"]["message"] and sam.state().attempts == 1
    for _ in range(2):
        feedback = api.post("/v1/learners/sam/batches", json={"attempts": batch}).json()["feedback"]
        assert [each["id"] for each in feedback] == ["b", "c"]
    assert (sam.state().attempts, sam.state().skips) == (2, 1)


def test_the_state_is_the_librarys(api, sam):
    sam.record(**MISS)
    at = clock.now() + timedelta(hours=1)
    assert (
        api.get("/v1/learners/sam/state", params={"at": at.isoformat()}).json() == sam.state(at=at).to_dict()
    )
    assert api.get("/v1/learners/sam/state?curriculum=spelling").json()["attempts"] == 0


def test_a_diagnosis_names_a_listed_misconception(api):
    found = api.post("/v1/diagnoses", json=MISS | {"working": {"borrows": ["", ""]}}).json()
    assert (found["right_answer"], found["wrong_step"]["where"]) == ("14", "the ones")
    listed = api.get("/v1/misconceptions?limit=1000").json()["items"]
    assert found["candidates"][0]["ids"][0] in [each["id"] for each in listed]
    keyed = {"problem": "Ann has 52 beads and loses 38. How many are left?", "key": 14, "answer": 14}
    assert api.post("/v1/diagnoses", json=keyed).json()["correct"]


def test_what_a_tutor_hears_is_found_logged_and_taken_back(api, sam):
    said, path = "I always forget to carry", "/v1/learners/sam/suspicions"
    found = api.get("/v1/misconceptions", params={"query": said, "limit": 3}).json()["items"][0]["id"]
    id = api.post(path, json={"misconception": found, "quote": said}).json()["id"]
    assert api.get("/v1/learners/sam/why?about=drops-carry").json()["suspicions"][0]["quote"] == said
    assert api.post(path, json={"misconception": "dragons"}).is_client_error
    assert api.delete(f"{path}/{sam.note('Likes trains.')}").status_code == 404
    assert api.delete(f"{path}/{id}").status_code == 204 and said not in sam.brief()


def test_an_export_imports_elsewhere(api, sam, tmp_path):
    sam.record(**MISS)
    (tmp_path / "sam.jsonl").write_bytes(api.get("/v1/learners/sam/export").content)
    with Engine(":memory:") as other:
        import_file(other, tmp_path / "sam.jsonl")
        assert other.learner(id="sam").history() == sam.history()


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "code", "cause"),
    [
        ("GET", "/v1/nowhere", None, 404, "not_found", "address"),
        ("PUT", "/v1/learners", None, 405, "method_not_allowed", "method"),
        ("GET", "/v1/learners/kim", None, 404, "unknown_learner", "'kim'"),
        ("GET", "/v1/learners/sam/state?curriculum=/etc", None, 422, "invalid_input", "'spelling'"),
        ("GET", "/v1/learners/sam/state?curiculum=spelling", None, 422, "invalid_input", "'curiculum'"),
        ("POST", "/v1/learners", "{", 422, "invalid_input", "must be JSON"),
        ("POST", "/v1/learners", "[" * 100_000, 400, "bad_request", "body"),
        ("POST", "/v1/learners", '{"name": "Bo", "garde": 2}', 422, "invalid_input", "'garde'"),
        ("POST", "/v1/learners", '{"name": "Bo", "grade": true}', 422, "invalid_input", "'grade'"),
        ("POST", "/v1/learners", '{"name": "\\ud800"}', 422, "invalid_input", "name"),
        ("POST", "/v1/learners", '{"name": "sam"}', 409, "conflict", "already"),
        ("POST", "/v1/diagnoses", json.dumps(MISS | {"answer": "asdf"}), 422, "unreadable_answer", "number"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_errors_have_one_shape_and_name_their_cause(method, path, body, status, code, cause, api, sam):
    got = api.request(method, path, content=body, headers={"Content-Type": "application/json"})
    [(key, error)] = got.json().items()
    assert (got.status_code, key, error["code"]) == (status, "error", code) and cause in error["message"]


@pytest.mark.parametrize(("error", "code"), [(DatabaseBusy, "busy"), (StorageError, "storage")])
def test_a_failing_database_says_to_retry_and_is_not_named(error, code, api, engine, monkeypatch):
    def fail(**_):
        raise error("The database /home/ann/family.db is locked.")

    monkeypatch.setattr(engine, "add_learner", fail)
    got = api.post("/v1/learners", json={"name": "Sam"})
    assert (got.status_code, got.headers["retry-after"], got.json()["error"]["code"]) == (503, "1", code)
    assert "family.db" not in got.text


def test_a_topic_is_paused_known_and_resumed(api, sam):
    def send(action, **more):
        return api.post(f"/v1/learners/sam/{action}", json={"topic": "subtraction", **more})

    def planned():
        return {step.problem.skill for step in sam.plan(6)}

    sam.focus("subtraction")
    paused = set(send("pause", days=3).json()["skills"])
    assert paused == set(sam.curriculum.find("subtraction")) and not planned() & paused
    assert set(send("resume").json()["skills"]) == paused and planned() & paused
    assert set(send("known").json()["skills"]) == paused and "known" in sam.history()[-1].text.lower()
    assert send("pause", days=0).status_code == 422


@pytest.mark.parametrize("steps", [1, 12])
def test_a_plan_can_leave_out_questions_that_need_a_drawing(steps, api, engine):
    engine.add_learner("Ana", id="ana", grade=4)
    course = engine.curriculum
    asked = {"steps": steps, "among": ["kinds-of-angle", "protractor"], "text_only": True}
    planned = api.get("/v1/learners/ana/plan", params=asked).json()["steps"]
    shown = [course.subject.question_blocks(course.parse(each["problem"]["text"])) for each in planned]
    assert len(shown) == steps
    assert all(getattr(block, "is_fair_in_text", True) for blocks in shown for block in blocks)
