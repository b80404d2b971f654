import re
import shlex
import tempfile
from pathlib import Path

import pytest
from families import BUG, Page
from pupils import when

from learnloop import Engine, Mark
from learnloop.simulation.demo import ScriptedChild, demo_children, practise

COURSE = ["suspected", "confirmed", "resolving", "resolved", "relapsed"]


def check_the_course(state):
    assert [change.status for change in state.misconceptions[BUG].changes] == COURSE


def check_the_stories(engine, at=None):
    bea, cal, ada = (engine.learner(child.name).state(at=at) for child in demo_children())
    check_the_course(bea)
    assert cal.correct < 0.85 * cal.attempts
    for child in (cal, ada):
        ever = {change.status for found in child.misconceptions.values() for change in found.changes}
        assert ever <= {"suspected"}
    grades = [engine.curriculum.skills[id].grade for id, skill in ada.skills.items() if skill.secure]
    assert max(grades) >= 3


@pytest.mark.slow
def test_the_first_childs_mistake_runs_its_whole_course():
    with Engine(":memory:") as engine:
        check_the_course(practise(engine, demo_children()[0], when(0), None).state())


@pytest.mark.slow
def test_the_demo_tells_its_stories_away_from_the_familys_database(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    ran = cli("demo")
    assert ran.code == 0 and "None of these children is real" in ran.out
    assert not (tmp_path / "family.db").exists()
    [db] = tmp_path.glob("learnloop-demo-*/demo.db")
    with Engine(db) as engine:
        check_the_stories(engine)
    assert "These answers are simulated" in Page(db.with_name("report.html")).text
    suggested = re.findall(r"^  learnloop (.*)$", ran.out, re.MULTILINE)
    assert suggested and all(cli(*shlex.split(command)).code == 0 for command in suggested)


def test_a_database_in_use_is_refused(cli, engine, sam):
    ran = cli("demo", "--db", Path("family.db"))
    assert ran.code == 1 and "has learners already" in ran.err and len(engine.learners()) == 1


@pytest.mark.slow
@pytest.mark.parametrize("day", range(0, 400, 80))
def test_the_stories_hold_whatever_the_date(day):
    with Engine(":memory:") as engine:
        for child in demo_children():
            practise(engine, child, when(day), "America/Chicago")
        check_the_stories(engine, when(day))


@pytest.mark.slow
def test_a_scripted_childs_misses_can_be_marked_in_every_skill(engine):
    maths, child = engine.curriculum, ScriptedChild("Careless", grade=5, level=9, slips=1)
    problems = [maths.problem(skill, seed=0) for skill in maths.skills]
    marks = [maths.mark(problem, child.answer(maths, problem, day=0)) for problem in problems]
    assert marks.count(Mark.WRONG) > len(marks) / 2
