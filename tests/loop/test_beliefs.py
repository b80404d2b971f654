"""What an answer can prove, and what the one belief makes of it."""

from collections import Counter
from random import Random

import pytest
from banks import bank, words
from hypothesis import given, settings
from hypothesis import strategies as st
from pupils import drill, following, right, session, when, wrong

import learnloop
from learnloop.state.settings import USUAL_RATES
from learnloop.state.skill_belief import SkillBelief

BORROWING = [("52 - 38", "26"), ("61 - 27", "46"), ("43 - 19", "36")]


def record_all(learner, answers, day):
    for minute, answer in enumerate(answers):
        learner.record(*answer, at=when(day, minute), seconds=12)


def test_an_answer_just_shown_proves_nothing(sam):
    record_all(sam, [*BORROWING, ("43 - 19", "24"), ("43 - 19", "24")], day=0)
    assert sam.state(at=when(0, 9)).misconceptions["smaller-from-larger"].status == "confirmed"
    assert sam.why("sub-2d-borrow").entries[-1].note == "right, but just asked before"


def test_one_problem_is_no_mastery_however_often_it_is_right(sam):
    for day in (0, 1, 8, 30):
        record_all(sam, [("52 - 38", "14")] * 3, day)
    assert sam.state(at=when(30, 9)).skills["sub-2d-borrow"].status == "learning"


def test_a_bank_of_one_item_is_not_mastered_and_runs_out(tmp_path):
    with learnloop.Engine(":memory:", curriculum=bank(tmp_path, 1)) as engine:
        sam = engine.add_learner("Sam")
        for day in range(4):
            first, second = session(sam, right, day, problems=2)
            assert first.rest is None and "nothing else" in second.rest
        assert [skill.status for skill in sam.state(at=when(4)).skills.values()] == ["learning"]


@pytest.mark.slow
def test_tossing_a_coin_seldom_earns_mastery():
    with learnloop.Engine(":memory:", curriculum="measures") as engine:
        problems = [engine.curriculum.problem("am-pm", seed=seed) for seed in range(100)]
        mastered = 0
        for number in range(20):
            rng, child = Random(number), engine.add_learner(str(number), grade=2)
            for turn, problem in enumerate(problems[:60]):
                child.record(problem, rng.choice("ab"), at=when(turn // 6, turn % 6), seconds=12)
            mastered += any(entry.status == "mastered" for entry in child.why("am-pm").entries)
    assert mastered <= 2


@pytest.mark.slow
def test_what_was_confirmed_on_another_day_is_mastered(engine):
    ada = engine.add_learner("Ada", grade=3)
    days = {}
    for day in range(20):
        for step in session(ada, right, day):
            days.setdefault(step.problem.skill, []).append(day)
    skills = ada.state(at=when(20)).skills
    mastered = {id for id, skill in skills.items() if skill.status == "mastered"}
    assert len(mastered) >= 30
    assert all(len(set(days[id])) > 1 for id in mastered)
    assert mastered >= {id for id, seen in days.items() if len(set(seen)) > 1 and len(seen) > 5}


def test_a_mistake_is_resolved_only_once_checked_on_each_kind_of_problem(engine):
    kim = engine.add_learner("Kim", grade=5)
    record_all(kim, [("3/10 + 7/100", "10/110"), ("1/10 + 9/100", "10/110"), ("7/10 + 11/100", "18/110")], 0)
    for day in (1, 4, 5):
        drill(kim, engine.curriculum, "frac-tenths", "+++", day)
    assert kim.state(at=when(6)).misconceptions["add-across"].status == "resolving"
    steps = [step for day in (6, 7) for step in session(kim, right, day)]
    checked = {step.problem.skill for step in steps if "stayed away" in step.reason}
    assert checked & {"frac-add-unlike", "mixed-add-unlike"}
    assert kim.state(at=when(8)).misconceptions["add-across"].status == "resolved"


@pytest.mark.slow
def test_words_that_are_always_missed_come_back_more_and_are_named(tmp_path):
    hard = set(words(50)[::5])
    with learnloop.Engine(":memory:", curriculum=bank(tmp_path, 50)) as engine:
        sam = engine.add_learner("Sam")

        def child(problem):
            return "nothing" if problem.answer in hard else problem.answer

        asked = Counter(step.problem.answer for day in range(30) for step in session(sam, child, day))
        state = sam.state(at=when(30))
    assert len(asked) == 50
    missed = sum(asked[word] for word in hard)
    assert missed / 10 >= 2 * (asked.total() - missed) / 40
    assert all(skill.status == "learning" for skill in state.skills.values())
    assert all(word in " ".join(state.notices) for word in hard)


def test_a_habit_is_not_tiredness(sam, maths):
    drill(sam, maths, "sub-2d-borrow", "+" * 12, day=0)
    mistaken = following(maths, "smaller-from-larger")
    for turn in range(6):
        problem = maths.problem("sub-2d-borrow", seed=50 + turn)
        sam.record(problem, (mistaken if turn < 5 else right)(problem), at=when(0, 7 + turn), seconds=40)
    assert sam.next(at=when(0, 13)).rest is None


@pytest.mark.parametrize(("problem", "typed"), [("52 - 38", "9876543210"), ("3 + 4", "7777777")])
def test_mashing_the_keys_is_no_evidence_and_brings_a_break(problem, typed):
    with learnloop.Engine(":memory:") as engine:
        sam = engine.add_learner("Sam", grade=2)
        before = sam.state(at=when(0)).skills
        sam.record(problem, typed, at=when(0), seconds=1)
        assert sam.state(at=when(0)).skills == before
        assert "break" in sam.next(at=when(0, 0.1)).rest


def test_a_habit_holds_back_the_skills_that_it_spoils(sam, maths):
    for day in (0, 1):
        drill(sam, maths, "sub-3d-borrow", "+++", day)
    assert sam.state(at=when(2)).skills["sub-3d-borrow"].status == "mastered"
    record_all(sam, [*BORROWING, ("74 - 29", "55")], day=2)
    skill = sam.state(at=when(3)).skills["sub-3d-borrow"]
    assert (skill.status, skill.secure, skill.mastered_at) == ("learning", False, None)


def test_a_skill_is_not_mastered_on_the_day_that_its_habit_stops(sam, maths):
    drill(sam, maths, "sub-2d-borrow", "++", day=0)
    record_all(sam, BORROWING, day=1)
    statuses = []
    for day in (2, 3, 4):
        drill(sam, maths, "sub-2d-borrow", "+" * 6, day)
        state = sam.state(at=when(day, 9))
        statuses.append((state.misconceptions["smaller-from-larger"].status, state.skills["sub-2d-borrow"]))
    assert [(habit, skill.status, skill.secure) for habit, skill in statuses] == [
        ("resolving", "learning", True),
        ("resolving", "learning", True),
        ("resolved", "mastered", True),
    ]


@settings(max_examples=10)
@given(st.lists(st.tuples(st.integers(0, 5), st.text("++-", max_size=6), st.integers(0, 40)), max_size=8))
def test_no_two_readings_of_the_belief_disagree(history):
    with learnloop.Engine(":memory:") as engine:
        sam, maths, day = engine.add_learner("Sam", grade=2), engine.curriculum, 0
        for index, results, gap in history:
            day += gap
            skill = ("add-2d", "add-2d-carry", "sub-2d", "sub-2d-borrow", "add-20", "hundreds")[index]
            drill(sam, maths, skill, results, day)
        for skill in sam.state(at=when(day, 60)).skills.values():
            assert (skill.status == "mastered") == (skill.mastered_at is not None)
            assert skill.status != "mastered" or skill.secure
            assert skill.status != "stuck" or (not skill.secure and skill.p_correct < 0.55)
            assert not (skill.secure or skill.basis == "inferred") or skill.p_correct > 0.5
            assert skill.parked_until is None or skill.due >= skill.parked_until


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 30)), max_size=30), st.floats(0.01, 0.99))
def test_a_belief_stays_a_distribution_that_answers_move_their_own_way(history, prior):
    belief, day = SkillBelief(), 1
    for correct, gap in history:
        day += gap
        aged = belief.on(day, USUAL_RATES)
        assert aged.known(prior) <= belief.known(prior) + 1e-9
        belief = aged.answered(correct, 0.2, USUAL_RATES)
        assert (belief.known(prior) > aged.known(prior)) == correct
        belief = belief.worked(0.1, USUAL_RATES)
    assert sum(belief.weights(prior)) == pytest.approx(1) and min(belief.weights(prior)) >= 0


def test_a_wrong_answer_is_diagnosed_once(sam, monkeypatch):
    from learnloop.state import assessment

    calls, diagnose = [], assessment.diagnose_wrong
    monkeypatch.setattr(assessment, "diagnose_wrong", lambda *given: calls.append(1) or diagnose(*given))
    problem = sam.next().problem
    assert not sam.record(problem, wrong(problem)).correct and len(calls) == 1
