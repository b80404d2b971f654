import json
import os
import pickle
import subprocess
import sys
from datetime import datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pupils import drill, following, right, session, when, wrong

import learnloop


@pytest.fixture
def adding(maths):
    return maths.parse("47 + 38").skill


def test_one_slip_after_many_right_answers_changes_little(sam, maths, adding):
    for day, results in enumerate(["+++++"] * 3 + ["++++"]):
        drill(sam, maths, adding, results, day)
    before = sam.state(at=when(3, 5)).skills[adding]
    sam.record("47 + 38", "86", at=when(3, 5), seconds=10)
    after = sam.state(at=when(3, 6)).skills[adding]
    assert before.status == after.status == "mastered"
    assert 0 < before.p_correct - after.p_correct < 0.15
    following_steps = session(sam, right, 3 + 7 / 1440, problems=10)
    assert sum(step.problem.skill == adding for step in following_steps) <= 2
    assert not any(step.lesson for step in following_steps)


def test_cramming_is_not_mastery_and_spacing_earns_the_longer_gap(engine, maths, adding):
    crammer, steady = engine.add_learner("Crammer"), engine.add_learner("Steady")
    drill(crammer, maths, adding, "+" * 20, day=4)
    for day in range(5):
        drill(steady, maths, adding, "++++", day)
    crammed, spaced = (child.state(at=when(4, 60)).skills[adding] for child in (crammer, steady))
    assert crammed.status == "learning" and crammed.due < when(4) + timedelta(days=4)
    assert spaced.status == "mastered" and spaced.due > crammed.due + timedelta(days=4)


def test_one_sitting_across_midnight_is_one_day(sam, maths, adding):
    drill(sam, maths, adding, "+" * 20, day=0, minute=9 * 60 - 5)
    skill = sam.state(at=when(1)).skills[adding]
    assert skill.status == "learning" and skill.due < when(3)


def test_days_are_the_childs_own(engine, maths, adding):
    """23:00 and 01:00 UTC are one afternoon in Chicago."""
    statuses = []
    for zone in ("America/Chicago", "UTC"):
        child = engine.add_learner(zone, grade=3, timezone=zone)
        drill(child, maths, adding, "+++++", day=0, minute=8 * 60)
        drill(child, maths, adding, "+++++", day=1, minute=-14 * 60)
        statuses.append(child.state(at=when(1)).skills[adding].status)
    assert statuses == ["learning", "mastered"]


def test_a_bad_first_day_leaves_no_stale_warning(sam, maths, adding):
    drill(sam, maths, adding, "----", day=1)
    for day in (2, 3, 5):
        drill(sam, maths, adding, "+++++", day)
    state = sam.state(at=when(5, 60))
    skill = state.skills[adding]
    assert (skill.status, skill.attempts, skill.correct) == ("mastered", 19, 15)
    assert not (state.notices or state.misconceptions or state.patterns)


def test_an_item_with_two_skills_counts_once_in_either_order(engine):
    states = []
    for name, skills in (("A", ["area", "units"]), ("B", ["units", "area"])):
        child = engine.add_learner(name)
        child.observe(skills, True, item="q1", at=when(0))
        states.append(child.state(at=when(0)))
    assert states[0] == states[1] and states[0].attempts == 1
    assert states[0].skills["area"].attempts == states[0].skills["units"].attempts == 1


@pytest.mark.slow
def test_other_processes_with_other_hash_seeds_agree():
    with learnloop.Engine() as engine:
        sam = engine.add_learner("Sam", grade=2)
        for day in range(5):
            session(sam, following(engine.curriculum, "borrow-no-decrement"), day, problems=10)
        expected = [sam.state(at=when(4, 4)).to_dict(), sam.next(at=when(6)).to_dict()]
    program = (
        "import datetime, json, learnloop; sam = learnloop.Engine().learner('Sam')\n"
        f"print(json.dumps([sam.state(at={when(4, 4)!r}).to_dict(), sam.next(at={when(6)!r}).to_dict()]))"
    )
    for seed in ("1", "2"):
        environment = {**os.environ, "PYTHONHASHSEED": seed}
        ran = subprocess.run(
            [sys.executable, "-c", program], env=environment, capture_output=True, check=True
        )
        assert json.loads(ran.stdout) == expected


@pytest.mark.parametrize("seconds", [1, None])
def test_wild_quick_answers_are_rushing(engine, maths, adding, seconds):
    estimates = []
    for name, pause in (("Quick", 1), ("Slow", 20)):
        child = engine.add_learner(name, grade=2)
        drill(child, maths, adding, "+" * 10, day=0)
        for turn, answer in enumerate(["5555", "7", "123123", "999", "4321"], start=1):
            at = when(0, 4.5) + timedelta(seconds=turn * pause)
            child.record(maths.problem(adding, seed=turn, own=True), answer, at=at, seconds=seconds and pause)
        estimates.append(child.state(at=when(0, 9)).skills[adding].p_correct)
    quick = engine.learner("Quick")
    state = quick.state(at=when(0, 9))
    assert state.rushed == 5 and not state.misconceptions and state.skills[adding].secure
    assert estimates[0] > estimates[1] + 0.1
    assert "break" in quick.next(at=when(0, 5)).rest


def test_skips_earn_nothing_and_are_not_wrong(sam, maths, adding):
    before = sam.predict(skill=adding, at=when(0)).p_correct
    for turn in range(5):
        sam.skip(maths.problem(adding, seed=turn), at=when(0, turn))
    state = sam.state(at=when(0, 6))
    assert (state.skips, state.attempts, state.skills[adding].skips) == (5, 0, 5)
    assert state.skills[adding].status == "new"
    assert sam.predict(skill=adding, at=when(0)).p_correct == before


def test_a_hinted_answer_counts_for_less(engine, maths, adding):
    states = []
    for assisted in (False, True):
        child = engine.add_learner(str(assisted), grade=2)
        for turn in range(8):
            problem = maths.problem(adding, seed=turn)
            child.record(problem, problem.answer, at=when(turn // 4, turn), assisted=assisted)
        states.append(child.state(at=when(2)).skills[adding])
    assert [state.status for state in states] == ["mastered", "learning"]
    assert states[0].p_correct > states[1].p_correct


def test_errors_that_no_rule_explains_are_reported_when_they_look_alike(sam):
    for minute, (problem, answer) in enumerate([("47 + 38", "47"), ("56 + 27", "56"), ("65 + 19", "65")]):
        assert sam.record(problem, answer, at=when(0, minute)).diagnosis.kind == "unexplained"
    (pattern,) = sam.state(at=when(1)).patterns
    assert [example.answer for example in pattern.examples] == ["47", "56", "65"]
    assert not sam.state(at=when(60)).patterns


@settings(max_examples=15)
@given(st.lists(st.tuples(st.integers(0, 200), st.booleans()), max_size=12), st.integers(0, 200))
def test_a_wrong_answer_never_leaves_any_estimate_above_a_right_one(history, last):
    with learnloop.Engine(":memory:") as engine:
        skills = list(engine.curriculum.skills)
        states = []
        for outcome in (True, False):
            child = engine.add_learner(str(outcome), grade=2)
            for minute, (index, correct) in enumerate([*history, (last, outcome)]):
                child.observe(skills[index % len(skills)], correct, at=when(minute // 5, minute))
            states.append(child.state(at=when(4)).skills)
    assert all(states[0][skill].p_correct >= states[1][skill].p_correct for skill in skills)


def test_wrong_answers_alone_never_earn_mastery(sam, maths, adding):
    for day in range(6):
        drill(sam, maths, adding, "-----", day)
    skill = sam.state(at=when(400)).skills[adding]
    assert skill.status == "stuck" and skill.p_correct < 0.5


def test_state_is_an_immutable_value_that_survives_json_and_pickle(sam, maths):
    session(sam, following(maths, "smaller-from-larger"), 0)
    state = sam.state()
    assert json.loads(json.dumps(state.to_dict())) == state.to_dict()
    assert pickle.loads(pickle.dumps(state)) == state
    with pytest.raises(TypeError):
        state.skills["x"] = None


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda sam: sam.record("52 - 38", "asdfgh"), learnloop.UnreadableAnswer, ""),
        (lambda sam: sam.record("5 - 5", ""), learnloop.UnreadableAnswer, "blank"),
        (lambda sam: sam.record("5 - 5", None), learnloop.UnreadableAnswer, "text"),
        (lambda sam: sam.record("what?", "1"), learnloop.UnreadableProblem, "what"),
        (lambda sam: sam.record("1 + 1", "2", at=datetime(2025, 1, 1)), ValueError, "zone"),  # noqa: DTZ001
        (lambda sam: sam.record("1 + 1", "2", at=when(40000)), learnloop.InvalidInput, "future"),
        (lambda sam: sam.record("1 + 1", "2", seconds=-1), learnloop.InvalidInput, "seconds"),
        (lambda sam: sam.record("1 + 1", "2", id=""), learnloop.InvalidInput, "id"),
        (lambda sam: sam.observe([], True), learnloop.InvalidInput, "skills"),
        (lambda sam: sam.observe("x", "yes"), learnloop.InvalidInput, "True or False"),
        (lambda sam: sam.predict(), learnloop.InvalidInput, "either"),
        (lambda sam: sam.focus(None), learnloop.InvalidInput, "skill or topic"),
        (lambda sam: learnloop.Tutor("0.8"), learnloop.InvalidInput, "success"),
        (lambda sam: sam.plan(-1), learnloop.InvalidInput, "steps"),
        (lambda sam: sam.focus("fractoins"), learnloop.UnknownSkill, "fractions"),
        (lambda sam: learnloop.Step.from_dict({"problem": 1}), learnloop.InvalidInput, "problem"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(sam, call, error, cause):
    before = sam.state()
    with pytest.raises(error, match=cause or None) as raised:
        call(sam)
    assert isinstance(raised.value, learnloop.LearnloopError)
    assert sam.state() == before


def test_a_lucky_guesser_masters_nothing_and_is_told_to_rest(sam, maths):
    for day in range(3):
        for turn in range(12):
            problem = maths.problem("mul-6-9", seed=12 * day + turn)
            sam.record(problem, (wrong, wrong, right)[turn % 3](problem), at=when(day, turn / 20), seconds=2)
    assert not sam.state(at=when(3)).skills["mul-6-9"].secure
    assert "break" in sam.next(at=when(2, 1)).rest


def test_paper_work_typed_in_quickly_is_not_rushing(sam, wall_clock):
    for problem in ["47 + 38", "56 + 27", "65 + 19"]:
        wall_clock.shift(1)
        sam.record(problem, "5555")
    assert sam.state().rushed == 0


def test_a_retry_gives_the_same_feedback(sam):
    assert sam.record("52 - 38", "24", id="x") == sam.record("52 - 38", "24", id="x")


def test_a_snapshot_keeps_any_name_that_the_log_accepts():
    with learnloop.Engine() as engine:
        engine.add_learner("Sam").observe("a\udcff", True)
    with learnloop.Engine() as engine:
        assert engine.learner("Sam").state().skills["a\udcff"].attempts == 1
        assert engine.check().ok
