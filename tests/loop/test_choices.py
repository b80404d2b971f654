"""What the agenda chooses, and the guards that hold around it."""

from collections import Counter
from random import Random

import pandas as pd
import pytest
from banks import bank, words
from pupils import drill, knowing, right, session, when, wrong

import learnloop
from learnloop.simulation.children import SuddenChild
from learnloop.simulation.trial import Course, run_class
from learnloop.state.lessons import ON_SKILL, Lessons, lesson_rate


def test_a_kindergartner_keeps_to_kindergarten_until_it_is_secure(engine, maths):
    bo = engine.add_learner("Bo", grade=0)
    steps = [step for day in range(10) for step in session(bo, knowing({"count-10", "add-5"}), day)]
    assert {maths.skills[step.problem.skill].grade for step in steps} == {0}


def test_easy_work_is_near_the_childs_level(sam, maths):
    for minute, (problem, answer) in enumerate([("657 - 81", "576"), ("821 - 493", "328")]):
        sam.record(problem, answer, at=when(0, minute))
    child = knowing({id for id, level in maths.graph.level.items() if level < 2.8})
    steps = [step for day in range(1, 6) for step in session(sam, child, day)]
    assert min(maths.skills[step.problem.skill].grade for step in steps) >= 1


@pytest.mark.parametrize("grade", [2, None])
def test_misses_on_hard_work_bring_nothing_babyish(engine, maths, grade):
    sam = engine.add_learner("Sam", grade=grade)
    drill(sam, maths, "sub-3d-borrows", "----", day=0)
    steps = [sam.next(at=when(0, 3)), *sam.plan(6, at=when(1))]
    assert min(maths.skills[step.problem.skill].grade for step in steps) >= 1


def hard_homework(sam, lines):
    sheet = [("704 - 256", "552"), ("632 - 187", "555"), ("503 - 247", "344"), ("821 - 456", "435")]
    for minute, (problem, answer) in enumerate(sheet[:lines]):
        sam.record(problem, answer, at=when(0, minute))


@pytest.mark.parametrize(("lines", "purpose"), [(2, "probe"), (4, "reteach")])
def test_a_habit_from_homework_above_the_grade_is_followed_up_within_it(sam, maths, lines, purpose):
    hard_homework(sam, lines)
    steps = [step for step in sam.plan(4, at=when(1)) if step.purpose == purpose]
    assert steps and all(maths.skills[step.problem.skill].grade == 2 for step in steps)


def test_checks_stop_while_the_kind_that_is_left_is_out_of_bounds(sam, maths):
    sam.set_profile(ceiling=2)
    hard_homework(sam, 4)
    days = [session(sam, knowing(set(maths.skills)), day) for day in range(1, 6)]
    assert sam.state(at=when(6)).misconceptions["smaller-from-larger"].status == "resolving"
    assert sum(step.problem.skill == "sub-3d-borrow" for day in days[-2:] for step in day) <= 2


def test_a_new_skill_is_taught_first_unless_it_is_expected_to_be_known(sam, maths):
    known = {id for id, skill in maths.skills.items() if skill.grade <= 2 + (skill.topic != "multiplication")}
    child, met = knowing(known), {}
    for turn in range(120):
        at = when(turn // 12, turn % 12)
        step = sam.next(at=at)
        if step.problem.skill not in met:
            met[step.problem.skill] = step
            assert step.lesson or sam.predict(skill=step.problem.skill, at=at).p_correct >= 0.4
        sam.record(step, child(step.problem), at=at, seconds=12)
    tables = [id for id in maths.graph.grades[3] if maths.skills[id].topic == "multiplication"]
    assert next(step for id, step in met.items() if id in tables).lesson


@pytest.mark.parametrize("grade", [2, 3, 5])
def test_a_focus_holds_when_the_child_is_right(engine, grade):
    di = engine.add_learner("Di", grade=grade)
    tables = di.focus("times tables", at=when(0))
    for day in range(4):
        steps = [di.next(at=when(day)), *session(di, right, day)[1:]]
        assert sum(step.problem.skill in tables for step in steps) >= 8


def test_a_ceiling_keeps_work_within_a_grade_even_against_a_focus(engine, maths):
    ada = engine.add_learner("Ada", grade=2)
    ada.set_profile(ceiling=2)
    ada.focus("fractions", at=when(0))
    steps = [step for day in range(4) for step in session(ada, right, day)] + ada.plan(12, at=when(5))
    assert max(maths.skills[step.problem.skill].grade for step in steps) == 2


def test_the_choice_uses_what_a_fitted_model_knows_of_items(tmp_path):
    path, rng = bank(tmp_path, 20), Random(1)
    hard = set(words(20)[::2])
    with learnloop.Engine(":memory:", curriculum=path) as engine:
        (skill,) = engine.curriculum.skills
        problems = {engine.curriculum.problem(skill, seed=seed) for seed in range(200)}
    rows = [
        (child, skill, problem.item, rng.random() < (0.05 if problem.answer in hard else 0.95))
        for child in range(40)
        for problem in rng.sample(sorted(problems, key=lambda each: each.text), 20)
    ]
    model = learnloop.fit(pd.DataFrame(rows, columns=["learner", "skill", "item", "correct"]))
    with learnloop.Engine(":memory:", curriculum=path, model=model) as engine:
        firsts = [engine.add_learner(str(child)).next(at=when(0)) for child in range(10)]
    assert not hard & {step.problem.answer for step in firsts}


def drilling(text):
    return lambda state, curriculum, at: learnloop.Step(curriculum.parse(text), "drill", "Ours.")


def test_an_apps_own_planner_is_told_to_rest():
    with learnloop.Engine(":memory:", planner=drilling("52 - 38")) as engine:
        steps = session(engine.add_learner("Sam", grade=2), wrong, 0, problems=10)
    assert [step.reason for step in steps[:5]] == ["Ours."] * 5
    assert all(step.rest for step in steps[6:])


@pytest.mark.parametrize(
    "steer",
    [
        lambda sam: sam.pause("subtraction", at=when(-1)),
        lambda sam: sam.set_profile(ceiling=1),
        lambda sam: sam.set_profile(grade=0),
    ],
)
def test_an_apps_own_planner_keeps_to_the_parents_word_and_the_childs_level(steer):
    with learnloop.Engine(":memory:", planner=drilling("52 - 38")) as engine:
        sam = engine.add_learner("Sam", grade=2)
        assert sam.next(at=when(0)).reason == "Ours."
        steer(sam)
        assert sam.next(at=when(0)).problem.skill != "sub-2d-borrow"


def test_classmates_with_the_same_answers_get_different_problems(engine):
    first, second = (session(engine.add_learner(name, grade=2), right, 0) for name in ("Sam", "Kim"))
    assert sum(one.problem == other.problem for one, other in zip(first, second, strict=True)) <= 2


def test_easy_is_said_only_of_what_is_likely_to_go_well(sam, maths):
    drill(sam, maths, "add-5", "-----", day=0)
    for turn in range(24):
        at = when(1 + turn // 4, turn % 4)
        step = sam.next(at=at)
        assert "An easy one" not in step.reason or sam.predict(step, at=at).p_correct >= 0.7
        sam.record(step, wrong(step.problem), at=at, seconds=12)


@pytest.mark.slow
def test_one_child_whom_lessons_fail_does_not_stop_them_for_the_rest(maths, monkeypatch):
    given, study = Counter(), SuddenChild.study

    def useless_to_the_first(child, lesson, skill, day):
        given[child] += 1
        if len(given) > 1:
            study(child, lesson, skill, day)

    monkeypatch.setattr(SuddenChild, "study", useless_to_the_first)
    run_class(maths, "sudden", learnloop.Tutor(), range(7), Course())
    assert sum(list(given.values())[-3:]) > 3 * 80


def test_a_failed_lesson_counts_for_less_if_the_child_was_not_ready():
    rates = []
    for teachable in (1.0, 0.2):
        lessons = Lessons()
        lessons.shown("add-5", ON_SKILL, "picture", stint=0, able=0.1, teachable=teachable)
        for started in (0, 0, 1):
            lessons.answered("add-5", False, p_guess=0.2, slip=0.1, stint=started, try_rate=0.1)
        rates.append(lesson_rate(lessons.tallies, ON_SKILL))
    assert rates[0] < rates[1] < lesson_rate({}, ON_SKILL)


@pytest.mark.slow
def test_a_higher_success_target_brings_more_success(maths):
    def success(target):
        outcomes = run_class(maths, "sudden", learnloop.Tutor(target), range(3), Course(weeks=2))
        return sum(outcome.success for outcome in outcomes) / len(outcomes)

    assert success(0.9) > success(0.7) + 0.08


def test_a_focus_brings_a_stuck_skill_back_from_its_rest(sam, maths):
    drill(sam, maths, "sub-2d-borrow", "-----", day=0)
    drill(sam, maths, "sub-2d-borrow", "-----", day=1)
    assert sam.state(at=when(2)).skills["sub-2d-borrow"].parked_until
    sam.focus("sub-2d-borrow", at=when(2, -1))
    assert sam.state(at=when(2)).skills["sub-2d-borrow"].parked_until is None
    assert sum(step.problem.skill == "sub-2d-borrow" for step in session(sam, right, 2)) >= 8


@pytest.mark.parametrize("name", ["Bo", "Cy", "Di"])
def test_a_kindergartners_sheet_is_varied_and_no_lesson_solves_a_problem_on_it(engine, name):
    steps = engine.add_learner(name, grade=0).plan(12, at=when(0))
    assert max(Counter(step.problem.skill for step in steps).values()) <= 5
    assert not {step.lesson.outline["example"] for step in steps if step.lesson} & {
        step.problem.text for step in steps
    }
