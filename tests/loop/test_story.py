"""The borrowing story: a mistake is noticed, taught, resolved after a gap, and seen to come back."""

import json
import subprocess
import sys

import pytest
from pupils import following, right, session, when, wrong

import learnloop

BUG = "smaller-from-larger"
NO_BORROWING = [("57 - 23", "34"), ("68 - 41", "27"), ("95 - 32", "63"), ("76 - 54", "22")]
BUGGY = [("52 - 38", "26"), ("61 - 27", "46"), ("43 - 19", "36")]
CARELESS = [("52 - 38", "15"), ("61 - 27", "32"), ("43 - 19", "34")]
DAYS = (0, 0, 1)


@pytest.fixture
def engine():
    with learnloop.Engine() as engine:
        yield engine


def begin(engine, name, misses):
    learner = engine.add_learner(name, grade=2)
    for minute, (problem, answer) in enumerate(NO_BORROWING):
        learner.record(problem, answer, at=when(0, minute))
    ids = [
        learner.record(problem, answer, at=when(day, 10 + minute)).id
        for minute, (day, (problem, answer)) in enumerate(zip(DAYS, misses, strict=False))
    ]
    return learner, ids


def status(learner, day):
    return learner.state(at=when(day, 120)).misconceptions[BUG].status


def shows_bug(engine, step):
    return following(engine.curriculum, BUG)(step.problem) != step.problem.answer


def test_one_answer_is_only_a_suspicion(engine):
    sam, _ = begin(engine, "Sam", BUGGY[:1])
    assert status(sam, 0) == "suspected"
    assert any(step.purpose == "probe" and shows_bug(engine, step) for step in session(sam, right, 1, 3))


def test_three_answers_confirm_it_and_the_simpler_skill_is_not_blamed(engine):
    sam, ids = begin(engine, "Sam", BUGGY)
    state = sam.state(at=when(1, 60))
    assert [id for id, found in state.misconceptions.items() if found.status == "confirmed"] == [BUG]
    assert state.misconceptions[BUG].evidence == tuple(ids)
    simpler, harder = (state.skills[engine.curriculum.parse(text).skill] for text in ("57 - 23", "52 - 38"))
    assert simpler.secure and simpler.correct == simpler.attempts == 4
    assert simpler.p_correct > 0.6 > 0.5 > harder.p_correct


def test_a_careless_child_gets_no_label_and_other_steps(engine):
    sam, _ = begin(engine, "Sam", BUGGY)
    kim, _ = begin(engine, "Kim", CARELESS)
    assert all(found.status == "suspected" for found in kim.state(at=when(1, 60)).misconceptions.values())
    assert "reteach" in [step.purpose for step in sam.plan(5, at=when(2))]
    assert "reteach" not in [step.purpose for step in kim.plan(5, at=when(2))]


@pytest.mark.usefixtures("real_clock")
def test_a_new_process_teaches_that_step_and_then_tests_it(engine):
    sam, _ = begin(engine, "Sam", BUGGY)
    program = (
        "import datetime, json, learnloop\n"
        f"steps = learnloop.Engine().learner('Sam').plan(5, at={when(2)!r})\n"
        "print(json.dumps([step.to_dict() for step in steps]))"
    )
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stdout
    steps = [learnloop.Step.from_dict(data) for data in json.loads(printed)]
    assert steps == sam.plan(5, at=when(2))
    assert steps[1].lesson.about == BUG
    assert all(shows_bug(engine, step) for step in steps[1:4])


def test_it_resolves_only_after_a_gap_and_can_relapse(engine):
    sam, _ = begin(engine, "Sam", BUGGY)
    session(sam, right, day=2, problems=25)
    assert status(sam, 2) == "resolving"
    session(sam, right, day=3)
    assert status(sam, 3) == "resolving"

    checks = [
        step for step in session(sam, right, day=6) if step.purpose == "check" and shows_bug(engine, step)
    ]
    assert checks
    assert status(sam, 6) == "resolved"
    assert sam.state(at=when(7)).misconceptions[BUG].due > when(7)

    before = sam.plan(4, at=when(40))
    sam.record("74 - 29", "55", at=when(39))
    assert status(sam, 39) == "relapsed"
    after = sam.plan(4, at=when(40))
    assert not any(step.lesson and step.lesson.about == BUG for step in before)
    assert after[1].lesson.about == BUG and "come back" in after[1].reason


def test_a_run_of_errors_brings_an_easier_problem_and_then_a_stop(engine):
    sam, _ = begin(engine, "Sam", [])
    for minute, (problem, answer) in enumerate(BUGGY):
        sam.record(problem, answer, at=when(1, minute))
    step = sam.next(at=when(1, 3))
    assert step.purpose == "ease" and step.rest is None
    assert sam.predict(step, at=when(1, 3)).p_correct > sam.predict("52 - 38", at=when(1, 3)).p_correct
    for minute in (4, 5, 6):
        sam.record(step, wrong(step.problem), at=when(1, minute))
        step = sam.next(at=when(1, minute))
    assert "stop for today" in step.rest
    assert sam.next(at=when(2)).rest is None


def test_the_story_through_the_command_line(cli):
    def record(day, problem, answer):
        assert cli("record", "Sam", problem, answer, "--at", when(day).isoformat()).code == 0
        state = json.loads(cli("status", "Sam", "--json", "--at", when(day, 60).isoformat()).out)
        return state["misconceptions"].get(BUG, {}).get("status")

    assert cli("practice", "Sam", "--grade", 2).code == 0
    assert [record(0, *answer) for answer in NO_BORROWING] == [None] * 4
    seen = [record(day, *answer) for day, answer in zip(DAYS, BUGGY, strict=True)]
    assert seen == ["suspected", "suspected", "confirmed"]

    with learnloop.Engine() as engine:
        sam = engine.learner("Sam")
        warm_up = sam.next()
        shown = cli("practice", "Sam", stdin=warm_up.problem.answer + "\n").out
        lesson = sam.next().lesson
    assert lesson.about == BUG and lesson.text.split("\n")[0][:40] in shown

    assert [record(2, "71 - 35", "36"), record(2, "82 - 47", "35")][-1] == "resolving"
    assert record(2, "93 - 58", "35") == "resolving"
    assert [record(6, "64 - 26", "38"), record(6, "51 - 17", "34")][-1] == "resolved"
    assert record(39, "74 - 29", "55") == "relapsed"
    assert "come back" in cli("status", "Sam", "--at", when(40).isoformat()).out
