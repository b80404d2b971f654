import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learnloop import UnreadableAnswer, UnreadableProblem, diagnose
from learnloop.render import to_text


@pytest.mark.parametrize(
    ("typed", "text", "answer", "skill"),
    [
        ("52-38=", "52 - 38", "14", "sub-2d-borrow"),
        ("５２ − ３８ = ?", "52 - 38", "14", "sub-2d-borrow"),
        ("What is 58 minus 32?", "58 - 32", "26", "sub-2d"),
        ("803 - 508", "803 - 508", "295", "sub-3d-zero"),
        ("1,300 - 522", "1300 - 522", "778", "sub-large-zeros"),
        ("9000000 - 1234567", "9000000 - 1234567", "7765433", "sub-large-zeros"),
        ("3 - 5", "3 - 5", "-2", "sub-5"),
        ("7 + 58", "7 + 58", "65", "add-2d-1d-carry"),
        ("28 + 19 + 37", "28 + 19 + 37", "84", "add-several"),
        ("23 x 14", "23 * 14", "322", "mul-2d-2d"),
        ("7×8", "7 * 8", "56", "mul-6-9"),
        ("6 * 47", "6 * 47", "282", "mul-2d-1d-carry"),
        ("84/4", "84 / 4", "21", "div-2d"),
        ("17 ÷ 5", "17 / 5", "3 R 2", "div-remainder"),
        ("4 / 8", "4 / 8", "1/2", "div-as-fraction"),
        ("612 / 6", "612 / 6", "102", "div-long-zero"),
        ("1/2+1/3", "1/2 + 1/3", "5/6", "frac-add-unlike"),
        ("2⅓ - 1⅔", "2 1/3 - 1 2/3", "2/3", "mixed-sub-regroup"),
        ("3/5 ÷ 1/4", "(3/5) / (1/4)", "12/5", "frac-div"),
        ("1/4 + 1/4 in lowest terms", "1/4 + 1/4 in lowest terms", "1/2", "frac-lowest-terms"),
        ("1/2 = ?/6", "1/2 = _/6", "3", "frac-equivalent"),
        ("2.4 * 1.2", "2.4 * 1.2", "2.88", "dec-mul"),
        (".415 + 52", "0.415 + 52", "52.415", "dec-add-unequal"),
        ("4.8 / 0.2", "4.8 / 0.2", "24", "dec-div"),
        ("8+4=__+5", "8 + 4 = _ + 5", "7", "equals-both-sides"),
        ("□ - 3 = 8", "_ - 3 = 8", "11", "missing-subtraction"),
        ("0.5 ? 0.25", "0.5 ? 0.25", ">", "dec-compare"),
        ("Round 347 to the nearest ten.", "round 347 to 10", "350", "round-10"),
        ("2 + 3 * 4", "2 + 3 * 4", "14", "order-of-operations"),
        ("[2 + 3] x 4", "(2 + 3) * 4", "20", "brackets"),
        ("5,10,15,?", "5, 10, 15, _", "20", "skip-count"),
        ("1 ten and 7 ones", "1 tens 7 ones", "17", "teens"),
    ],
)
def test_a_problem_is_read_as_people_spell_it_and_gets_the_nearest_skill(maths, typed, text, answer, skill):
    problem = maths.parse(typed)
    assert (problem.text, problem.answer, problem.skill) == (text, answer, skill)
    assert maths.parse(problem.text) == problem


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("5 / 0", "divides by zero"),
        ("5 / (3 - 3)", "divides by zero"),
        ("1/0 + 1/2", "0 on the bottom"),
        ("9" * 500 + " + 1", "at most 12 digits"),
        ("(" * 400 + "1 + 1" + ")" * 400, "at most 6 deep"),
        ("1" + " + 1" * 300, "at most 12 numbers"),
        ("-3 + 5", "negative"),
        ("0 * _ = 5", "No one number"),
        ("2 + 2 = 4", "one blank"),
        ("round 347 to 7", "A place is"),
        ("__import__('os').system('true')", "not a maths problem"),
        ("2 ** 99", "not a maths problem"),
        ("2² + 1", "not a maths problem"),
        ("42", "not a maths problem"),
        ("", "not a maths problem"),
    ],
    ids=lambda value: value[:20],
)
def test_a_problem_that_cannot_be_worked_is_refused_with_the_cause(maths, text, cause):
    with pytest.raises(UnreadableProblem, match=cause):
        maths.parse(text)


@pytest.mark.parametrize(
    ("problem", "mark", "answers"),
    [
        (
            "4000 + 235",
            "right",
            ["4,235", "4 235", " 4235 ", "4235.", "=4235", "04235", "4235.0", "４２３５"],
        ),
        ("4000 + 235", "wrong", ["4,253", "-4235", "42.35", "7 r 2", "3/0", "1/-2", "5755488"]),
        ("7 * 8", "right", ["fifty-six", "7 x 8 = 56"]),
        ("1/2 + 5/4", "right", ["1 3/4", "7/4", "14/8", "1.75", "1¾", "7 / 4", "1 and 3/4"]),
        ("1/2 + 5/4 in lowest terms", "right", ["7/4", "1 3/4"]),
        ("1/2 + 5/4 in lowest terms", "wrong-form", ["14/8", "1 6/8", "1.75"]),
        ("simplify 6/8", "wrong-form", ["6/8"]),
        ("7/4 as a mixed number", "wrong-form", ["7/4"]),
        ("17 / 5", "right", ["3 R 2", "3r2", "3 remainder 2", "3.4", "17/5", "3 2/5"]),
        ("17 / 5", "wrong", ["3", "3.2", "2 R 7"]),
        ("84 / 4", "right", ["21", "21 r 0"]),
        ("84 / 4", "wrong-form", ["84/4"]),
        ("10 / 3", "right", ["3.33", "3.333"]),
        ("10 / 3", "wrong", ["3.3", "3.43"]),
        ("14 * 0.21", "right", ["02.94", "2.940", "2,94"]),
        ("0.4 + 0.067", "right", [".467", "0,467"]),
        ("3 - 5", "right", ["-2", "−2", "- 2"]),
        ("0.5 ? 0.25", "right", [">", "0.5 > 0.25", "greater than"]),
        ("0.5 ? 0.50", "right", ["=", "same"]),
        ("17 odd or even", "right", ["Odd", "o"]),
        ("story add-to: 5, 3", "right", ["8", "8 apples", "eight"]),
    ],
)
def test_every_way_of_typing_an_answer_is_marked_alike(maths, problem, mark, answers):
    assert {answer: maths.mark(maths.parse(problem), answer) for answer in answers} == dict.fromkeys(
        answers, mark
    )


@pytest.mark.parametrize("problem", ["5 - 5", "1/2 + 1/3", "3 ? 4", "story take-from: 5, 5"])
@pytest.mark.parametrize("answer", ["", "asdfgh", ";;;", ".", "-", "52+6", "1e5", "nan", "²", "<>", "1/2/3"])
def test_what_is_no_answer_is_neither_right_nor_wrong(problem, answer):
    with pytest.raises(UnreadableAnswer):
        diagnose(problem, answer)


NUMBERS = st.sampled_from(
    [
        *("0", "1", "2", "7", "10", "12", "40", "99", "100", "305", "1000", "999999999999"),
        *("0.0", "0.5", "1.0", "2.50", "0.001", "10.0"),
        *("0/3", "1/2", "4/4", "7/3", "5/1", "1 1/2", "2 5/3", "3 0/4"),
    ]
)
FORMS = st.sampled_from(
    [
        *(f"{{}} {sign} {{}}" for sign in "+-*/?" * 3),
        *("{} + {} + {}", "{} - {} * {}", "({} - {}) / {}", "{} + {} = _ + {}", "{} / _ = {}", "_ * {} = {}"),
        *("_ - {} = {}", "{} = _/{}", "{} = {}/_", "_ = {}", "round {} to {}", "{} - {} in lowest terms"),
        *(
            "simplify {}",
            "{} as a decimal",
            "{} as a fraction",
            "{} as a mixed number",
            "before {}",
            "write {}",
        ),
        *(
            "{} as an improper fraction",
            "{} tens {} ones",
            "value of {} in {}",
            "digit for {} in {}",
            "shaded {}",
        ),
        *("count {}", "count from {} by {}", "lcm of {} and {}", "factors of {}", "{} odd or even"),
        *(
            f"story {name}: {{}}, {{}}"
            for name in ("boxes-needed", "has-times", "take-start", "ribbon", "pieces")
        ),
        "story add-then-share: {}, {}, {}",
    ]
)
ANSWERS = st.one_of(NUMBERS, st.text("0123456789/.-r <=", max_size=8), st.just("9" * 200))


@settings(max_examples=250)
@given(FORMS, st.tuples(NUMBERS, NUMBERS, NUMBERS), ANSWERS)
def test_any_problem_that_is_read_can_be_worked_and_any_answer_to_it_judged(maths, form, numbers, answer):
    try:
        problem = maths.parse(form.format(*numbers))
    except UnreadableProblem:
        return
    subject = maths.subject
    assert maths.parse(problem.text) == problem
    assert maths.mark(problem, problem.answer) == "right"
    assert problem.answer in subject.solution(problem)[-1].text
    assert len(subject.hints(problem)) >= 2
    to_text(subject.picture_blocks(problem))
    for rule in subject.rules_for(problem):
        for wrong in subject.follow(problem, (rule,)):
            assert subject.show_mistake(problem, wrong, (rule,))
    try:
        diagnosis = diagnose(problem.text, answer)
    except UnreadableAnswer:
        return
    assert sum(candidate.probability for candidate in diagnosis.candidates) <= 1 + 1e-9
    assert subject.guess_chance(problem, answer) > 0
    subject.pattern(problem, answer)


@given(st.text(max_size=30))
def test_any_text_is_read_or_refused_in_one_line(maths, text):
    try:
        assert maths.parse(text).answer
    except UnreadableProblem as error:
        assert "\n" not in str(error)
