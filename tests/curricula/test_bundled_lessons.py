"""What must hold of every lesson, hint and script of the maths course, whoever edits it."""

import re
from functools import cache
from itertools import chain
from random import Random

import pytest
from arithmetic import false_equations

import learnloop
from learnloop.bundled import bundled
from learnloop.content import Picture, Text, prose
from learnloop.curriculum.loader import load_curriculum
from learnloop.explaining.guiding import is_right
from learnloop.explaining.script import written_talk
from learnloop.render import to_html, to_speech

SEEDS = [0, pytest.param(range(1, 12), marks=pytest.mark.slow, id="many")]


@pytest.fixture(scope="module")
def maths():
    return load_curriculum("maths")


@cache
def first_lessons(maths, id):
    return maths.lessons(id)


def test_the_check_on_equations_can_fail():
    texts = ["So 12 - 5 = 8.", "Then 1 1/2 + 2 x (1 + 2) = 7 1/2, and 1/2 of 8 = 4.", "So 7 ÷ 2 = 3 R 2."]
    step = learnloop.GuidedStep("", "What is 6 x 7?", "41")
    assert false_equations(texts, [step]) == ["12 - 5 = 8", "7 ÷ 2 = 3 R 2", "6 x 7 = 41"]


def test_every_skill_has_two_explanations_with_steps_to_do_and_a_script(maths):
    for id in maths.skills:
        lessons = first_lessons(maths, id)
        assert len(maths.explanations(id, id)) >= 2 and all(each.steps for each in lessons), id
        assert any(isinstance(block, Picture) for each in lessons for block in each.blocks), id
        # More parts than this are too long to sit through at a first meeting.
        assert sum(isinstance(each, Text) and each.role == "lead" for each in lessons[0].blocks) <= 5, id
        talk = written_talk(maths, id, id, (), "dollars", Random(0))
        assert (
            talk and talk.why and talk.fetch and any(each.expect and each.otherwise for each in talk.steps)
        ), id


def test_units_are_spelled_one_way():
    """As in the questions that are stored already, which could not be read if they were spelled anew."""
    lines = (
        line
        for file in bundled("curricula").glob("maths/**/*.toml")
        for line in file.read_text("utf-8").splitlines()
    )
    assert [
        each for each in lines if re.search("metre|litre", each) and not each.startswith(("id =", "accept ="))
    ] == []


def test_nine_skills_in_ten_are_asked_in_several_forms(maths):
    assert sum(len(maths.forms(id)) > 1 for id in maths.skills) >= 0.9 * len(maths.skills)


@pytest.mark.parametrize("seeds", SEEDS)
def test_a_lessons_arithmetic_is_true_and_its_steps_can_be_answered(maths, seeds):
    for id in maths.skills:
        drawn = [maths.lessons(id, seed=seed) for seed in seeds] if seeds else [first_lessons(maths, id)]
        for lesson in chain(*drawn):
            told = [*prose(lesson.blocks), *(step.told for step in lesson.steps)]
            assert false_equations(told, lesson.steps) == [], (id, lesson.model)
            assert to_html(lesson.blocks) and to_speech(lesson.blocks)
            for step in lesson.steps:
                assert is_right(step, step.answer) and step.told, (id, lesson.model, step)
                assert sum(is_right(step, each) for each in step.choices) == bool(step.choices), (id, step)


@pytest.mark.parametrize("seeds", SEEDS)
def test_a_templates_steps_are_true_and_it_has_a_hint_of_its_own(maths, seeds):
    for id in maths.skills:
        for problem in (maths.problem(id, seed=4 * seed + n) for seed in seeds or [0] for n in range(4)):
            hints = maths.subject.hints(problem)
            assert hints and len(set(hints)) == len(hints) and "again, slowly" not in hints[0], problem
            steps = maths.subject.solution(problem)
            assert false_equations([step.text for step in steps], steps) == [], problem


@pytest.mark.slow
def test_every_misconception_that_can_show_has_lessons_which_start_from_its_answer(maths):
    follow = maths.subject.follow
    sample = [each for id in maths.skills for each in maths.sample(id)]
    rules = {rule for each in sample for rule in maths.subject.rules_for(each) if follow(each, (rule,))}
    for rule in sorted(rules):
        lessons = maths.lessons(rule)
        assert len({each.model for each in lessons}) >= 2, rule
        assert all(each.outline["given"] and "Can its answer be right?" in each.text for each in lessons), (
            rule
        )


def test_every_skill_can_be_practised_in_a_terminal(maths):
    for id in maths.skills:
        assert any(maths.is_fair_in_text(maths.problem(id, seed=seed)) for seed in range(30)), id


def test_a_session_in_text_leaves_out_what_needs_a_drawing_and_tells_the_parent(maths):
    with learnloop.Engine(":memory:") as engine:
        for text_only in (True, False):
            child = engine.add_learner(str(text_only), grade=4)
            session = child.start_session(
                problems=30, among=["kinds-of-angle", "protractor"], text_only=text_only
            )
            fair = []
            while question := session.current():
                fair.append(maths.is_fair_in_text(question.step.problem))
                session.answer(question.step.problem.answer, seconds=20)
            assert all(fair) == text_only == ("Some questions need a drawing" in session.finish().for_parent)


@pytest.mark.parametrize("number", [85, 97])
def test_hints_test_a_prime_and_a_composite_in_the_same_words(maths, number):
    hints = " ".join(maths.subject.hints(maths.parse(f"{number} prime or composite")))
    assert f"Try dividing {number} by 2, 3, 5 and 7." in hints and f"goes into {number}" not in hints
