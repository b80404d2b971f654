import pytest
from fastapi.testclient import TestClient
from guided_course import course_file

from learnloop import Engine, Step
from learnloop.web.pairing import invite_device

HERE = "http://localhost"


def test_the_shortest_session(api, engine):
    sam = api.post("/v1/learners", json={"name": "Sam", "grade": 2}).json()["id"]
    session = api.post(f"/v1/learners/{sam}/sessions", json={"problems": 3}).json()
    while session["question"]:
        right = engine.session(session["id"]).current().step.problem.answer
        assert api.post(f"/v1/sessions/{session['id']}/answers", json={"answer": right}).json()["correct"]
        session = api.get(f"/v1/sessions/{session['id']}").json()
    state = api.get(f"/v1/learners/{sam}/state").json()
    assert state.keys() == engine.learner("Sam").state().to_dict().keys() and state["correct"] == 3


def test_an_app_chooses_and_marks_the_work_of_a_session_and_a_device_does_neither(api, device, engine):
    sam = engine.add_learner("Sam", grade=2)
    start, among = f"/v1/learners/{sam.id}/sessions", {"among": ["add-2d"]}
    assert device.post(start, json=among).status_code == 403
    id = api.post(start, json=among).json()["id"]
    answers, marked = f"/v1/sessions/{id}/answers", {"answer": "drawn on the board", "correct": True}
    assert device.post(answers, json=marked).status_code == 403
    assert api.post(answers, json=marked).json()["correct"]
    state = sam.state()
    assert (state.attempts, state.skills["add-2d"].correct) == (1, 1)


def test_a_device_practises_spelling(device, engine):
    sam = engine.add_learner("Sam", grade=2)
    session = device.post(f"/v1/learners/{sam.id}/sessions", json={"curriculum": "spelling"}).json()
    assert device.post(f"/v1/sessions/{session['id']}/skips").json()["session"]["turn"] == 1
    assert list(device.post(f"/v1/sessions/{session['id']}/finish").json()) == ["for_child"]
    assert sam.curricula() == ["spelling"]


def test_every_request_of_a_session_is_safe_to_repeat(device, engine):
    sam = engine.add_learner("Sam", grade=2)

    def twice(path, **body):
        first, again = (device.post(path, json=body).json() for _ in range(2))
        assert first == again and "error" not in first
        return first

    at = f"/v1/sessions/{twice(f'/v1/learners/{sam.id}/sessions', problems=5, id='start')['id']}"
    assert device.post(f"/v1/learners/{sam.id}/sessions", json={"id": "start"}).status_code == 409
    assert len(twice(f"{at}/hints", shown=0)["session"]["hints"]) == 1
    assert twice(f"{at}/answers", answer="9876", id="a")["try_again"]
    assert twice(f"{at}/answers", answer="9876", turn=1)["session"]["question"]["number"] == 2
    assert device.post(f"{at}/answers", json={"answer": "1", "turn": 1}).status_code == 409
    assert twice(f"{at}/skips", turn=2)["session"]["turn"] == 3
    twice(f"{at}/finish")
    assert [each.kind for each in sam.history()] == ["profile", "hint", "attempt", "second-try", "skip"]


def test_a_lesson_and_its_steps_over_http(serve, tmp_path):
    with Engine(curriculum=course_file(tmp_path)) as engine:
        sam = engine.add_learner("Sam", grade=3)
        web = TestClient(serve(engine, token="t"), HERE, headers={"Authorization": "Bearer t"})

        def twice(path, **body):
            first, again = (web.post(path, json=body).json() for _ in range(2))
            assert first == again and "error" not in first
            return first

        session = twice(f"/v1/learners/{sam.id}/lessons", topic="rug", id="once")
        at, step = f"/v1/sessions/{session['id']}", session["guided"]["id"]
        assert session["question"]["lesson"]["text"] and session["can_show_how"]
        missed = twice(f"{at}/steps", answer=99, step=step)
        assert missed["try_again"] and missed["session"]["guided"]["hint"] == missed["message"]
        assert web.post(f"{at}/steps", json={"answer": "8", "step": step}).status_code == 409
        told = twice(f"{at}/steps", answer=None, step=missed["session"]["guided"]["id"])
        assert told["session"]["guided"]["number"] == 2
        shown = twice(f"{at}/lessons", shown=0)
        assert shown["shown"] and shown["session"]["lessons_asked"] == 1
        assert [each.kind for each in sam.history()] == ["profile", "lesson", "step", "step", "lesson"]


def test_a_device_may_ask_for_a_lesson_but_not_choose_its_topic(device, engine):
    path = f"/v1/learners/{engine.add_learner('Sam', grade=2).id}/lessons"
    assert device.post(path, json={"topic": "counting"}).status_code == 403
    assert device.post(path).json()["question"]["lesson"]


def test_two_servers_carry_on_one_session(engine, serve):
    sam = engine.add_learner("Sam", grade=2)
    id = sam.start_session(problems=4).id
    with Engine() as other:
        for number, each in enumerate([engine, other] * 2, 1):
            web = TestClient(serve(each, token="t"), HERE, headers={"Authorization": "Bearer t"})
            assert web.post(f"/v1/sessions/{id}/skips").json()["session"]["turn"] == number
    assert engine.session(id).current() is None


def test_a_device_cannot_look_an_answer_up_in_a_second_session(device, engine):
    sam = engine.add_learner("Sam", grade=2)
    first, second = (device.post(f"/v1/learners/{sam.id}/sessions").json()["id"] for _ in range(2))
    assert [bool(engine.session(id).current()) for id in (first, second)] == [False, True]


def texts(data):
    if isinstance(data, dict):
        assert not {"answer", "step", "key", "right_answer"} & data.keys()
        data = [value for key, value in data.items() if key not in ("id", "learner", "lesson")]
    if isinstance(data, list):
        return [text for each in data for text in texts(each)]
    return [] if data is None or isinstance(data, bool | float) else [str(data)]


@pytest.mark.parametrize("text", ["852 - 378", "467 + 258", "46 x 37", "2/7 + 3/5", "936 / 4"])
def test_no_reply_to_a_device_holds_the_answer_of_the_open_question(text, serve):
    with Engine(planner=lambda state, curriculum, at: Step(curriculum.parse(text), "learn", "")) as engine:
        sam, app = engine.add_learner("Sam", grade=6), serve(engine)
        device = TestClient(app, HERE, headers={"Origin": HERE})
        device.post("/pair", data={"code": invite_device(app.state.site, "").code}, follow_redirects=False)
        replies = [device.post(f"/v1/learners/{sam.id}/sessions")]
        id = replies[0].json()["id"]
        problem = engine.session(id).current().step.problem
        wrong = next(iter(sam.predict(problem).wrong_answers), "1")
        for answer in ("asdf", "", "help", wrong):
            replies.append(device.post(f"/v1/sessions/{id}/answers", json={"answer": answer}))
        assert problem.text == engine.curriculum.parse(text).text and replies[-1].json()["try_again"]
        while (hinted := device.post(f"/v1/sessions/{id}/hints")).json()["hint"]:
            replies.append(hinted)
        replies.append(device.get(f"/v1/sessions/{id}"))
        assert problem.answer not in " ".join(texts([each.json() for each in replies]))
        assert problem.answer in device.post(f"/v1/sessions/{id}/skips").json()["message"]


def test_a_question_comes_as_text_that_a_child_can_read(api, engine):
    engine.add_learner("Ana", id="ana", grade=0)
    question = api.post("/v1/learners/ana/sessions", json={"among": ["after 9"]}).json()["question"]
    assert question["text"] == "after 9" and "What number comes just after 9?" in question["display"]
