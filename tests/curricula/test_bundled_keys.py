"""The answer keys of the maths course, checked against the words that the child sees."""

import re
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from random import Random

import pytest
from arithmetic import NUMBER, SIDE, claim_made, false_equations, is_true, sum_asked, value

from learnloop import Mark
from learnloop.content import InputKind
from learnloop.curriculum.loader import load_curriculum

DRAWS = pytest.mark.parametrize("draws", [3, pytest.param(20, marks=pytest.mark.slow)])
OFTEN = pytest.mark.parametrize("often", [False, pytest.param(True, marks=pytest.mark.slow)])
VERDICTS = {
    "yes": re.compile(r"answer is yes|^Yes,|\b[A-Z]\w+ is right|rows are right|way works"),
    "no": re.compile(r"answer is no\b|^No,|\b[A-Z]\w+ is (?:wrong|not right)|are not right|does not work"),
}


@cache
def maths():
    return load_curriculum("maths")


def generated(forms, draws):
    """So many of each form of a skill, without those that are built in."""
    course, rng = maths(), Random(0)
    problems = (
        course.subject.generate_in(course.skills[id], form, rng) for id, form in forms for _ in range(draws)
    )
    return [each for each in problems if each.template]


@cache
def drawn(draws):
    return generated([(id, form) for id in maths().skills for form in maths().forms(id)], draws)


def more_like(problems, draws):
    """A fault may lie in one draw of a hundred, so the forms that can be checked cheaply are drawn often."""
    return generated(dict.fromkeys((each.skill, each.form) for each in problems), draws)


def claims(problems):
    return [each for each in problems if each.answer in VERDICTS]


@cache
def many_claims():
    return claims(more_like(claims(drawn(20)), 200))


def worth_of_choices(problem):
    sums = {text: re.fullmatch(rf"(?:n = )?({SIDE})", text) for _, text in problem.choices}
    return {text: value(found[1]) for text, found in sums.items() if found}


def test_the_checks_can_fail():
    assert not is_true(claim_made("Do 4 rows of 5 have as many counters as 4 rows of 6?"))
    assert is_true(claim_made("Do 4 rows of 5 have as many counters as 4 rows of 5?"))
    assert not is_true(claim_made("Ben says that 64 ÷ 9 = 6 R 10. Is Ben right?"))
    assert not is_true(claim_made("Sam says that 0.4 is less than 0.29. Is Sam right?"))
    assert not is_true(sum_asked("3/5 = _/10", "5")) and is_true(sum_asked("3/5 = _/10", "6"))
    assert false_equations(["So 9 x 6 gives 45 kg.", "Then 2/3 < 2/6."]) == ["9 x 6 gives 45", "2/3 < 2/6"]


@OFTEN
def test_a_claim_about_numbers_is_keyed_yes_just_when_it_is_true(often):
    problems = many_claims() if often else claims(drawn(3))
    made = [(each, claim) for each in problems if (claim := claim_made(each.wording))]
    assert [each.text for each, claim in made if is_true(claim) != (each.answer == "yes")] == []
    assert len({(each.skill, each.template) for each, _ in made}) >= 55


@DRAWS
def test_a_claims_working_ends_on_the_side_of_its_key(draws):
    for problem in claims(drawn(draws)):
        other = VERDICTS["no" if problem.answer == "yes" else "yes"]
        assert not any(other.search(step.text) for step in maths().subject.solution(problem)), problem.text


@pytest.mark.slow
def test_neither_yes_nor_no_is_a_safe_guess():
    answers = defaultdict(Counter)
    for problem in many_claims():
        answers[problem.skill, problem.template][problem.answer] += 1
    lopsided = {id: seen for id, seen in answers.items() if max(seen.values()) > 0.72 * seen.total()}
    assert len(answers) > 100 and lopsided == {}


@DRAWS
def test_the_arithmetic_in_a_question_its_hints_and_its_steps_is_true(draws):
    for problem in drawn(draws):
        hints, steps = maths().subject.hints(problem), maths().subject.solution(problem)
        assert false_equations([*hints, *(step.text for step in steps)], steps) == [], problem.text
        if asked := sum_asked(problem.wording, problem.answer):
            assert is_true(asked), problem.text


@OFTEN
def test_no_wrong_choice_is_worth_the_same_as_the_right_one(often):
    problems = drawn(20 if often else 3)
    if often:
        problems = more_like(filter(worth_of_choices, problems), 1000)
    for problem in problems:
        if problem.answer in (worth := worth_of_choices(problem)):
            assert list(worth.values()).count(worth[problem.answer]) == 1, problem.text


def other_ways_to_write(answer):
    number = re.fullmatch(rf"[$£€]?({NUMBER})(?: ?[a-zA-Z][a-zA-Z ]*)?", answer)
    if not number:
        return []
    exact = Fraction(value(number[1]))
    whole, rest = divmod(exact, 1)
    if "/" in number[1]:
        return [number[1], str(exact), *[f"{whole} {rest}"] * bool(whole and rest)]
    return [number[1], f"{number[1]}0" if "." in number[1] else f"{whole:,}"]


@DRAWS
def test_a_right_answer_is_right_without_its_unit_and_in_any_form_that_was_not_ruled_out(draws):
    for problem in drawn(draws):
        is_typed = maths().subject.answer_input(problem).kind not in (InputKind.CHOICE, InputKind.PICTURE)
        if not is_typed or re.search("simplest|lowest|mixed number|sign and a point", problem.wording):
            continue
        for answer in other_ways_to_write(problem.answer):
            assert maths().mark(problem, answer) is Mark.RIGHT, (problem.text, answer)
