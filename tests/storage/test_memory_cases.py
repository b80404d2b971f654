"""Things that went wrong for users of other tutors and memory libraries."""

import json
import socket
import subprocess
import sys

import pytest
from storing import LATER, counts, files_holding, practise, state, when

from learnloop import Engine


def test_a_session_marked_as_helped_stops_counting_as_mastery(path, cli):
    with Engine(path) as engine:
        sam = engine.add_learner("Sam", grade=4)
        skill = engine.curriculum.parse("936 / 4").skill
        for number in range(8):
            problem = engine.curriculum.problem(skill, seed=number)
            sam.record(problem, problem.answer, at=when(0, number))

        def beliefs():
            levels = [engine.curriculum.graph.level[step.problem.skill] for step in sam.plan(6, at=when(1))]
            return sam.state(at=when(1)).skills[skill], sum(levels)

        alone, planned_alone = beliefs()
        cli("helped", "Sam", "--session")
        helped, planned_helped = beliefs()
    assert helped.status != "mastered"
    assert helped.p_correct < alone.p_correct
    assert planned_helped < planned_alone
    assert "marked 8 entries as helped" in cli("history", "Sam").out


def test_two_laptops_merge_to_the_same_twenty_attempts(tmp_path, cli):
    for day, marks in enumerate(["+++++++---", "+-+-+-+-+-"]):
        with Engine(tmp_path / f"laptop{day}.db") as engine:
            practise(engine.add_learner("Sam", grade=2), marks, day)
        cli("export", "Sam", "--out", tmp_path / f"{day}.jsonl", "--db", tmp_path / f"laptop{day}.db")
    states = []
    for order in ("100", "01"):
        db = tmp_path / f"{order}.db"
        for day in order:
            assert cli("import", tmp_path / f"{day}.jsonl", "--db", db).code == 0
        with Engine(db) as engine:
            assert counts(engine.learner("Sam")) == (20, 12)
        states.append(json.loads(cli("status", "Sam", "--json", "--at", LATER.isoformat(), "--db", db).out))
    assert states[0] == states[1]


@pytest.mark.slow
@pytest.mark.usefixtures("real_clock")
def test_a_killed_session_keeps_its_six_answers_and_not_the_open_problem(path):
    script = """
import learnloop, sys
sam = learnloop.Engine().add_learner("Sam", grade=2)
for number in range(10):
    step = sam.next()
    if number == 6:
        print("waiting", flush=True)
        sys.stdin.read()
    sam.record(step, step.problem.answer)
"""
    with subprocess.Popen(
        [sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as child:
        assert child.stdout.readline().strip() == b"waiting"
        child.kill()
    with Engine(path) as engine:
        assert counts(engine.learner("Sam")) == (6, 6)
        assert engine.check().ok


def test_erasing_one_learner_leaves_no_marker_and_the_other_unchanged(path, cli):
    with Engine(path) as engine, Engine(path, curriculum="spelling") as spelling:
        practise(engine.add_learner("Ann"), "+-+")
        practise(engine.add_learner("Sam Quokka"), "--")
        sam = spelling.learner("Sam Quokka")
        sam.record(sam.next(), "wombat")
        before = state(engine.learner("Ann"))
    assert files_holding(path.parent, b"quokka") == files_holding(path.parent, b"wombat") == [path.name]
    assert cli("erase", "Sam Quokka", "--yes").code == 0
    assert files_holding(path.parent, b"quokka") == files_holding(path.parent, b"wombat") == []
    with Engine(path) as engine:
        assert state(engine.learner("Ann")) == before


@pytest.mark.parametrize("page", ["worksheet", "report"])
def test_with_default_settings_nothing_touches_the_network(monkeypatch, cli, tmp_path, page):
    seen = []
    for name in ("connect", "connect_ex", "sendto"):
        monkeypatch.setattr(socket.socket, name, lambda *args: seen.append(args))
    for name in ("getaddrinfo", "gethostbyname", "gethostbyname_ex", "gethostbyaddr"):
        monkeypatch.setattr(socket, name, lambda *args, **_: seen.append(args))
    assert cli("practice", "Sam", "--grade", 2, "--problems", 3, stdin="1\n2\n3\n").code == 0
    assert cli(page, "Sam", "--out", tmp_path / "page.html").code == 0
    assert seen == []
