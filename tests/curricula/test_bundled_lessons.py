"""What must hold of every lesson, hint and script of the maths course, whoever edits it."""

import re
from random import Random

import pytest

import learnloop
from learnloop.content import Picture, prose
from learnloop.curriculum.loader import load_curriculum
from learnloop.curriculum.values import CLAIM
from learnloop.explaining.guiding import is_right
from learnloop.explaining.script import written_talk
from learnloop.render import to_html, to_speech
from learnloop.subjects.templates.formulas import formula

NUMBER = r"(?:\d+ \d+/\d+|\d+/\d+|\d+(?:,\d{3})*(?:\.\d+)?)"
SIDE = rf"\(*{NUMBER}\)*(?: [-+x×*÷] \(*{NUMBER}\)*)*"
# A whole equation: nothing before or after it could be a further part of either side.
EQUATION = re.compile(
    rf"(?:^|(?<=[a-z:.,?!] ))(?<!\bx )(?<!\bof )(?<!\bby )"
    rf"({SIDE}(?: = {SIDE})+)(?: R (\d+))?(?=[.,;](?: |$)|$)"
)
ASKED = re.compile(rf"[Ww]hat is ({SIDE})\?$")
SEEDS = [0, pytest.param(range(1, 12), marks=pytest.mark.slow, id="many")]


@pytest.fixture(scope="module")
def maths():
    return load_curriculum("maths")


def value(side):
    exact = re.sub(NUMBER, lambda found: f"({found[0].replace(',', '').replace(' ', '+')})", side)
    return formula(re.sub("[x×]", "*", exact).replace("÷", "/"))({})


def is_true(equation, remainder):
    sides = equation.split(" = ")
    if remainder:
        return divmod(*map(value, sides[0].split(" ÷ "))) == (value(sides[1]), int(remainder))
    return len(set(map(value, sides))) == 1


def false_equations(texts, steps=()):
    """Those that the texts state, and those that a step's question makes with its answer."""
    asked = [
        f"{each} = {step.answer}" for step in steps for each in ASKED.findall(step.prompt) if " " in each
    ]
    found = (each for text in (*texts, *asked) for each in EQUATION.findall(text.replace("the carried ", "")))
    return [each[0] for each in found if each[0].count("(") == each[0].count(")") and not is_true(*each)]


def test_the_check_on_equations_can_fail():
    texts = ["So 12 - 5 = 8.", "Then 1 1/2 + 2 x (1 + 2) = 7 1/2, and 1/2 of 8 = 4.", "So 7 ÷ 2 = 3 R 2."]
    step = learnloop.GuidedStep("", "What is 6 x 7?", "41")
    assert false_equations(texts, [step]) == ["12 - 5 = 8", "7 ÷ 2 = 3", "6 x 7 = 41"]


def test_every_skill_has_two_explanations_with_steps_to_do_and_a_script(maths):
    for id in maths.skills:
        lessons = maths.lessons(id)
        assert len(maths.explanations(id, id)) >= 2 and all(each.steps for each in lessons), id
        assert any(isinstance(block, Picture) for each in lessons for block in each.blocks), id
        talk = written_talk(maths, id, id, (), "dollars", Random(0))
        assert (
            talk and talk.why and talk.fetch and any(each.expect and each.otherwise for each in talk.steps)
        ), id


def test_nine_skills_in_ten_are_asked_in_several_forms(maths):
    assert sum(len(maths.forms(id)) > 1 for id in maths.skills) >= 0.9 * len(maths.skills)


@pytest.mark.parametrize("seeds", SEEDS)
def test_a_lessons_arithmetic_is_true_and_its_steps_can_be_answered(maths, seeds):
    for id in maths.skills:
        for lesson in (each for seed in seeds or [0] for each in maths.lessons(id, seed=seed)):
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
            # The steps of a claim may quote it.
            if problem.form != CLAIM:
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
