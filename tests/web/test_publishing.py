"""Curricula that are sent to a running server, and live in its database."""

import json
from pathlib import Path

import pytest

from learnloop import CurriculumError, Engine
from learnloop.engine import published
from learnloop.engine.courses import Courses
from learnloop.engine.store.credentials import Kind
from learnloop.formats.question_banks import uploads

ROOT = Path(__file__).resolve().parents[2]
SHAPES = (ROOT / "tests/curricula/shapes.toml").read_text()
YOUNG = {"dog": "puppy", "cat": "kitten", "sheep": "lamb", "cow": "calf"}
ITEM = '[[skill]]\nid = "s"\nname = "S"\ngrade = 1\n[[skill.item]]\nquestion = "Q?"\nanswer = "a"\n'
CHECK_APART = uploads.faults_in


def rows(young=YOUNG):
    return [{"skill": "Young", "question": f"A young {old}?", "answer": new} for old, new in young.items()]


@pytest.fixture(autouse=True)
def checked_here(monkeypatch):
    """The same checks, without the time that a new process takes."""
    monkeypatch.setattr(uploads, "faults_in", lambda sent: uploads.read_upload(sent, uploads.THOROUGH).faults)


def put(caller, name, **body):
    return caller.put(f"/v1/curricula/{name}", json=body)


def names(caller):
    return caller.get("/v1/curricula").json()["names"]


def is_right(caller, name, problem, answer):
    work = {"problem": problem, "answer": answer}
    return caller.post("/v1/diagnoses", params={"curriculum": name}, json=work).json()["correct"]


def test_templates_and_lessons_are_taught_at_once(api, engine, monkeypatch):
    monkeypatch.setattr(uploads, "faults_in", CHECK_APART)
    stored = put(api, "fields", toml=SHAPES).json()
    assert (stored["name"], stored["skills"]) == ("fields", 1)
    assert names(api) == ["maths", "spelling", "fields"]
    engine.add_learner("Sam", id="sam", grade=3)
    session = api.post("/v1/learners/sam/lessons", json={"curriculum": "fields", "topic": "perimeter"}).json()
    assert "Walk all the way round" in json.dumps(session) and session["guided"]
    assert api.get(f"/v1/sessions/{session['id']}").json()["curriculum"] == "fields"


def test_another_worker_has_each_update_and_marks_old_answers_by_it(api, engine):
    put(api, "young", rows=rows())
    other, started_with_it = Courses(Engine()), Engine(curriculum="young")
    sam = other.engine("young").add_learner("Sam", id="sam")
    sam.record("A young cat?", "kit")
    assert sam.state().correct == 0
    assert put(api, "young", rows=rows(YOUNG | {"cat": "kit"})).status_code == 200
    for each in (other.engine("young"), started_with_it):
        assert each.learner(id="sam").state().correct == 1
    assert is_right(api, "young", "A young cat?", "kit") and engine.check().ok
    other.close()
    started_with_it.close()


def test_a_session_goes_on_when_its_question_is_taken_away(api, engine):
    put(api, "young", rows=rows())
    engine.add_learner("Sam", id="sam")
    session = api.post("/v1/learners/sam/sessions", json={"curriculum": "young"}).json()
    put(api, "young", rows=[row | {"skill": "Small"} for row in rows({"goat": "kid", "bear": "cub"})])
    now = api.get(f"/v1/sessions/{session['id']}").json()
    assert now["question"]["text"] in ("A young goat?", "A young bear?")
    assert api.post(f"/v1/sessions/{session['id']}/answers", json={"answer": "kid"}).status_code == 200


def test_the_faults_are_those_of_the_command_and_nothing_changes(api, cli):
    put(api, "fields", toml=SHAPES)
    faulty = SHAPES.replace("2 * (wide + long)", "2 * (wdie + long)").replace("grade = 3", 'grade = "x"')
    Path("fields.toml").write_text(faulty)
    listed = json.loads(cli("curriculum", "check", "fields.toml", "--json").out)["faults"]
    refused = put(api, "fields", toml=faulty)
    assert refused.status_code == 422 and len(listed) > 1
    assert refused.json()["faults"] == [
        {key: each[key] for key in ("line", "cause", "warning")} for each in listed
    ]
    assert f"line {listed[0]['line']}: {listed[0]['cause']}" in refused.json()["error"]["message"]
    assert is_right(api, "fields", "A field is 5 m by 2 m. How long is a fence around it?", "14 m")


@pytest.mark.parametrize(
    ("name", "body", "status", "said"),
    [
        *(
            (name, {"toml": ITEM}, 409, "choose another name")
            for name in ("maths", "Math", "measures", "a:spelling")
        ),
        *((name, {"toml": ITEM}, 422, "letters, digits") for name in ("a.toml", "..%2Fa", "a%00", "a" * 41)),
        ("a%00:b", {"toml": ITEM}, 422, "group"),
        ("a", {}, 422, "either"),
        ("a", {"toml": ITEM, "rows": rows()}, 422, "either"),
        ("a", {"toml": ""}, 422, "no skills"),
        ("a", {"toml": "name = "}, 422, "not valid TOML"),
        ("a", {"toml": ITEM + "#\0"}, 422, "not plain text"),
        ("a", {"toml": "#" * 1_000_001}, 413, "1,000,000"),
        ("a", {"rows": []}, 422, "question and answer"),
        ("a", {"rows": [*rows(), {"question": "Q?", "answer": {"a": 1}}]}, 422, "row 5: 'answer' must be"),
    ],
)
def test_bad_input_is_refused_with_its_cause(name, body, status, said, api):
    refused = put(api, name, **body)
    assert refused.status_code == status and said in refused.json()["error"]["message"]
    assert names(api) == ["maths", "spelling"]


def test_the_name_in_the_text_does_not_take_a_bundled_record(api, site):
    assert put(api, "mine", toml=f'name = "maths"\n{ITEM}').json()["name"] == "mine"
    assert list(site.courses.engine("mine").curriculum.skills) == ["s"]
    assert "s" not in site.courses.engine("maths").curriculum.skills


def test_no_file_is_read(api, site):
    Path("private.png").write_bytes(b"private")
    for folder in (".", "the TOML", "the rows"):
        Path(folder, "lessons").mkdir(parents=True)
        Path(folder, "lessons", "a.toml").write_text("not TOML")
    refused = put(api, "a", toml=f'{ITEM}image = "private.png"\nimage_description = "A picture"')
    assert "'private.png' is a file" in refused.json()["error"]["message"]
    assert put(api, "a", toml=ITEM).status_code == 200
    pictured = [row | {"image": "private.png", "image_description": "A picture"} for row in rows()]
    assert put(api, "b", rows=pictured).status_code == 200
    course = site.courses.engine("b").curriculum
    shown = repr(course.subject.question_blocks(course.problem("young", seed=0)))
    assert "private.png" in shown and "base64" not in shown


def test_no_other_packages_subject_is_loaded(api, monkeypatch, tmp_path):
    Path("plug-1.dist-info").mkdir()
    Path("plug-1.dist-info/METADATA").write_text("Name: plug\nVersion: 1\n")
    Path("plug-1.dist-info/entry_points.txt").write_text("[learnloop.subjects]\nplug = plug:Plug\n")
    Path("plug.py").write_text("open('loaded', 'w').close()")
    monkeypatch.syspath_prepend(tmp_path)
    refused = put(api, "a", toml=f'subject = "plug"\n{ITEM}')
    assert "no subject called 'plug' comes with learnloop" in refused.json()["error"]["message"]
    assert not Path("loaded").exists()


def test_there_are_limits_of_time_and_number(api, monkeypatch):
    monkeypatch.setattr(published, "MAX_CURRICULA", 2)
    assert [put(api, name, toml=ITEM).status_code for name in "abca"] == [200, 200, 422, 200]
    monkeypatch.setattr(uploads, "faults_in", CHECK_APART)
    monkeypatch.setattr(uploads, "CHECK_SECONDS", 0)
    assert "took more than 0 seconds" in put(api, "a", rows=rows()).json()["error"]["message"]
    assert is_right(api, "a", "Q?", "a")


def test_a_groups_token_sees_only_its_own_and_the_bundled_ones(api, client):
    red, blue = (client(Kind.TOKEN, group) for group in ("red", "blue"))
    put(api, "owners", toml=ITEM)
    put(blue, "secret", toml=ITEM)
    put(blue, "young", rows=rows(YOUNG | {"cat": "kit"}))
    assert put(red, "young", rows=rows()).json()["name"] == "red:young"
    assert names(red)[2:] == ["young"]
    assert names(api)[2:] == ["owners", "blue:secret", "blue:young", "red:young"]
    asked = [(red, "young"), (red, "red:young"), (blue, "young"), (api, "blue:young")]
    assert [is_right(*each, "A young cat?", "kit") for each in asked] == [False, False, True, True]
    assert put(red, "blue:young", rows=rows()).status_code == 422

    red.post("/v1/learners", json={"name": "Ana", "id": "ana"})
    for name in ("owners", "secret", "blue:secret", "nothing"):
        replies = [
            red.get(f"/v1/{path}", params={"curriculum": name})
            for path in (
                "skills",
                "misconceptions",
                "learners/ana/state",
                "groups/red/overview",
                "groups/red/script",
            )
        ]
        replies.append(red.post("/v1/learners/ana/sessions", json={"curriculum": name}))
        said = f"The curriculum must be 'maths', 'spelling' or 'young', not '{name}'."
        assert {each.json()["error"]["message"] for each in replies} == {said}


def test_a_child_is_offered_the_owners_and_their_groups(api, client, engine, parent):
    for name in ("all", "red:young", "blue:secret"):
        put(api, name, rows=rows())
    engine.add_learner("Ana", id="ana", group="red", grade=2)
    tablet = client(Kind.DEVICE, "red")
    offered = [each["curriculum"] for each in tablet.get("/play/subjects?child=ana").json()]
    assert offered == ["maths", "spelling", "all", "red:young"]
    assert put(tablet, "mine", rows=rows()).status_code == 403
    for name, status in [("blue:secret", 422), ("all", 200), ("red:young", 200)]:
        started = tablet.post("/v1/learners/ana/sessions", json={"curriculum": name})
        assert started.status_code == status
    tablet.post(f"/v1/sessions/{started.json()['id']}/answers", json={"answer": "puppy"})
    assert "subject=red%3Ayoung" in parent.get("/parent").text
    page = parent.get("/parent/child", params={"child": "ana", "subject": "red:young"}).text
    assert ">Young</a>" in page and "secret" not in page.casefold()


def test_the_command_line_takes_the_name(api, cli, engine):
    put(api, "young", rows=rows())
    engine.add_learner("Sam")
    assert cli("record", "Sam", "A young cat?", "kitten", "--curriculum", "young").code == 0
    assert engine.learner("Sam").curricula() == ["young"]
    assert "kitten" in cli("diagnose", "A young cat?", "kit", "--curriculum", "young").out
    assert "Young" in cli("curriculum", "show", "young").out
    with pytest.raises(CurriculumError, match="no curriculum at 'young'"):
        Engine("another.db", curriculum="young")
    assert not Path("another.db").exists()


@pytest.mark.parametrize("route", ["sessions", "lessons"])
def test_a_session_takes_its_curriculum_from_the_query_too(route, api, engine):
    put(api, "fields", toml=SHAPES)
    engine.add_learner("Sam", id="sam", grade=3)
    session = api.post(f"/v1/learners/sam/{route}?curriculum=fields").json()
    assert session["curriculum"] == "fields"
    assert api.post(f"/v1/sessions/{session['id']}/skips?curriculum=fields").status_code == 200


@pytest.mark.parametrize("body", [{"toml": ITEM}, {"rows": rows()}])
def test_it_is_read_back_as_it_was_sent_and_deleted(body, api):
    put(api, "young", **body)
    assert api.get("/v1/curricula/Young").json() == body
    assert api.delete("/v1/curricula/young").status_code == 204
    assert names(api) == ["maths", "spelling"]
    assert [call("/v1/curricula/young").status_code for call in (api.get, api.delete)] == [404, 404]
    assert api.get("/v1/skills?curriculum=young").status_code == 422


def test_one_in_use_is_deleted_only_by_force_and_its_answers_are_kept(api, engine, device, parent):
    put(api, "young", rows=rows())
    engine.add_learner("Sam", id="sam")
    session = api.post("/v1/learners/sam/sessions?curriculum=young").json()["id"]
    with Engine(curriculum="young") as started_with_it:
        started_with_it.learner(id="sam").record("A young cat?", "kitten")
        refused = api.delete("/v1/curricula/young")
        assert refused.status_code == 409 and "by 1 learner." in refused.text and "young" in names(api)
        assert api.delete("/v1/curricula/young?force=true").status_code == 204
        assert started_with_it.learner(id="sam").state().correct == 1
    assert device.get(f"/play/sessions/{session}").json()["error"]["code"] == "unknown_session"
    assert "young" not in device.get("/play/subjects?child=sam").text
    assert parent.get("/parent").status_code == device.get("/play/path?child=sam").status_code == 200
    assert "A young cat? -> kitten" in api.get("/v1/learners/sam/history").text and engine.check().ok
    put(api, "young", rows=rows())
    assert api.get("/v1/learners/sam/state?curriculum=young").json()["correct"] == 1


def test_a_group_reads_and_deletes_only_its_own(api, client, device):
    red, blue = client(Kind.TOKEN, "red"), client(Kind.TOKEN, "blue")
    put(api, "young", rows=rows())
    put(red, "small", rows=rows())
    for name in ("young", "red:small", "small", "maths2"):
        assert [call(f"/v1/curricula/{name}").status_code for call in (blue.get, blue.delete)] == [404, 404]
    assert [call("/v1/curricula/young").status_code for call in (device.get, device.delete)] == [403, 403]
    assert api.get("/v1/curricula/red:small").json() == red.get("/v1/curricula/small").json()
    assert red.delete("/v1/curricula/small").status_code == 204
    assert api.delete("/v1/curricula/maths").status_code == 409
    assert names(api) == ["maths", "spelling", "young"]
