"""Time, money and measuring were a curriculum of their own in versions 1 and 2, and are now part of maths."""

import json
import pickle
import shutil
from pathlib import Path

import pytest
from storing import connected, sql

from learnloop import Engine, Model, import_file
from learnloop.curriculum.loader import load_curriculum
from learnloop.engine.courses import Courses

FIXTURES = Path(__file__).parents[1] / "fixtures"
TOPICS = {"time", "money", "measuring"}
# Two sums in maths, and the rest in measures.
ANSWERS = {"v1": 8, "v2": 9}
versions = pytest.mark.parametrize("version", ANSWERS)


def restore(version, db, path):
    if db == str(path):
        shutil.copy(FIXTURES / version / "coins.db", path)
    else:
        with connected(db) as connection:
            connection.exec_driver_sql((FIXTURES / version / "coins.postgres.sql").read_text("utf-8"))


def assert_one_record(engine, version):
    sam = engine.learner("Sam")
    state = sam.state()
    assert (sam.curricula(), state.attempts) == (["maths"], ANSWERS[version])
    assert state.misconceptions["counts-coins"].status == "confirmed"
    assert state.skills["sub-2d-borrow"].attempts == 1
    assert state.skills["ruler"].paused
    assert engine.check().faults == ()


@versions
@pytest.mark.parametrize("name", ["maths", "measures"])
def test_what_was_stored_under_measures_counts_in_the_one_record(db, path, version, name):
    restore(version, db, path)
    rows = "SELECT learner_id, seq, checksum, body FROM learnloop_event ORDER BY 1, 2"
    before = sql(db, rows)
    with Engine(db, curriculum=name) as engine:
        assert_one_record(engine, version)
    assert sql(db, rows) == before


def test_an_edit_to_a_moved_event_is_still_found(db, path):
    restore("v2", db, path)
    Engine(db).close()
    sql(db, "UPDATE learnloop_event SET curriculum = 'spelling' WHERE skill = 'quarter-hours'")
    with Engine(db) as engine:
        assert "edited or damaged" in engine.check().faults[0]


@versions
def test_an_old_export_comes_into_the_one_record(engine, version):
    import_file(engine, FIXTURES / version / "coins.jsonl")
    assert_one_record(engine, version)


@versions
def test_files_that_were_imported_before_add_nothing(path, tmp_path, version):
    restore(version, str(path), path)
    (sheet := tmp_path / "more.csv").write_text(
        "learner,problem,answer,at\nSam,How many cents are 5 dimes worth?,50,2026-03-01 10:00\n"
    )
    for name in ("measures", "maths"):
        with Engine(path, curriculum=name) as engine:
            assert import_file(engine, sheet).added == 0
            assert import_file(engine, FIXTURES / version / "coins.jsonl").added == 0


def test_an_adopted_rule_still_runs_and_can_be_dropped(db, path):
    restore("v2", db, path)
    with Engine(db) as engine:
        (rule,) = engine.adopted()
        feedback = engine.learner("Sam").record("Write quarter to 6 in numbers.", "6:40")
        assert feedback.diagnosis.candidates[0].ids == (rule.id,)
        engine.drop_adopted(rule.id)
        assert not engine.adopted()
        engine.erase("Sam")
        assert not engine.adopted()
    assert len(sql(db, "SELECT name FROM learnloop_setting WHERE name LIKE 'adopted%'")) == 1


def test_an_old_session_can_be_opened(db, path):
    restore("v2", db, path)
    [(id,)] = sql(db, "SELECT session FROM learnloop_event WHERE kind = 'start'")
    with Engine(db, curriculum="measures") as engine:
        assert engine.session(id).current().number == 2


@pytest.mark.parametrize("option", [[], ["--curriculum", "measures"]])
def test_an_old_worksheet_can_be_entered(path, option):
    from typer.testing import CliRunner

    from learnloop.cli.app import app

    restore("v1", str(path), path)
    sheet = str(FIXTURES / "v1" / "coins.html")
    result = CliRunner().invoke(app, ["answers", sheet, "--db", str(path), *option], input="1\n" + "-\n" * 11)
    assert result.exit_code == 0, result.output
    with Engine(path) as engine:
        assert engine.learner("Sam").state().attempts == ANSWERS["v1"] + 1


def test_a_model_that_was_fitted_on_measures_serves_maths(tmp_path):
    Model.default().save(file := tmp_path / "model.json")
    data = json.loads(file.read_text())
    data["norms"]["measures"] = {"prevalence": {"next-hour": 0.31}}
    file.write_text(json.dumps(data))
    prevalence = Model.load(file).norms("maths").prevalence
    assert prevalence == {**Model.default().norms("maths").prevalence, "next-hour": 0.31}


def test_measures_asks_only_its_topics_and_gives_the_same_verdict(path):
    courses = Courses(Engine(path))
    sam = courses.main.add_learner("Sam", grade=3)
    part = courses.engine("measures").learner("Sam")
    id, topics = part.start_session(problems=15).id, set()
    # A server finds the session by its id alone.
    while question := (session := courses.session(id)).current():
        topics.add(sam.curriculum.skills[question.step.problem.skill].topic)
        session.answer(question.step.problem.answer)
    assert topics == TOPICS
    assert part.progress() == sam.progress()
    assert sam.state().attempts == 15
    courses.close()


def test_a_worker_opens_the_same_part():
    assert (
        pickle.loads(pickle.dumps(load_curriculum("measures"))).outside == load_curriculum("measures").outside
    )


@pytest.mark.parametrize(("shared", "name"), [(11, "maths"), (10, "my-measures")])
def test_an_edited_copy_of_measures_keeps_its_record(tmp_path, shared, name):
    course = load_curriculum("measures")
    ids = [id for id in course.skills if id not in course.outside][:shared]
    item = '[[skill]]\nid = "{0}"\nname = "{0}"\ngrade = 1\n[[skill.item]]\nquestion = "{0}?"\nanswer = "1"\n'
    (file := tmp_path / "mine.toml").write_text('name = "measures"\n' + "".join(map(item.format, ids)))
    assert load_curriculum(file).name == name
