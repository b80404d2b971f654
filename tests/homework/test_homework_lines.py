"""A pasted line is marked only when all of it is understood, under the instruction above it."""

import pytest

import learnloop
from learnloop.curriculum.course import NO_SKILL
from learnloop.curriculum.loader import load_curriculum
from learnloop.formats.homework.reading import MAX_PROBLEMS, read_homework


@pytest.fixture(scope="module")
def maths():
    return load_curriculum("maths")


def marks(text, curriculum):
    return " ".join(line.mark or "unmarked" for line in read_homework(text, curriculum).lines)


# A sheet, the problem that it is read as, a right answer and a wrong one.
READ = [
    ("81-36 {}", "81 - 36", "45", "55"),
    ("7x9 {}", "7 * 9", "63", "56"),
    ("  426\n+ 195\n-----\n{}", "426 + 195", "621", "511"),
    ("3.\nWhat is 9 x 4?\n{}", "9 * 4", "36", "32"),
    ("What is 30 more than 45?\nA) 48\nB) 75\nC) 15\nAnswer: {}", "45 + 30", "B", "a"),
    ("Which is the least? (a) 0.4 (b) 0.35 Answer: {}", "smallest of 0.4, 0.35", "b", "0.4"),
    ("1/3 + 1/4 = 4/12 + 3/12 = {}", "1/3 + 1/4", "7/12", "7/24"),
    ("1/3 + 1/4 = {}", "1/3 + 1/4", "4/12 + 3/12 = 7/12", "1/7 + 1/7 = 2/7"),
    ("38 ÷ 7: quotient = 5, remainder = {}", "38 / 7", "3", "4"),
    ("38 ÷ 7 = [5] r [{}]", "38 / 7", "3", "4"),
    ("Round to the nearest thousand.\n1. 6,520 = {}", "round 6520 to 1000", "7,000", "6,000"),
    ("2. Round to the nearest tenth.\na. 3.46 ≈ {}", "round 3.46 to 0.1", "3.5", "3.4"),
    ("Give each answer to 1 decimal place.\n20 ÷ 3 = {}", "round 20 / 3 to 0.1", "6.7", "6.6"),
    ("Estimate each product.\n1. 58 x 31 = {}", "estimate 58 * 31", "1,800", "180"),
    ("Estimate.\nPage 2\nShow your work.\n372 ÷ 9 = {}", "estimate 372 / 9", "40", "4"),
    ("67 + 22 ≈ {}", "estimate 67 + 22", "70 + 20 = 90", "900"),
    ("Estimate 372 + 419 by rounding to the nearest ten. {}", "estimate 372 + 419 to 10", "790", "800"),
    ("Add 100 to each number.\n356 → {}", "356 + 100", "456", "366"),
    ("Odd or even?\n37 {}", "37 odd or even", "odd", "even"),
    ("Write these in words.\n407 - {}", "407 in words", "four hundred and seven", "forty-seven"),
    ("Find the remainder.\n38 ÷ 7 = {}", "remainder of 38 / 7", "3", "5"),
    ("Convert into grams.\n2 kg 50 g = {}", "2 kg + 50 g = _ g", "2050", "250"),
    ("7 + 5 = 13 {}", "true or false: 7 + 5 = 13", "false", "true"),
    ("True or false?\n1. 6 + 3 = 4 + 5 {}", "true or false: 6 + 3 = 4 + 5", "T", "F"),
    ("Tick the sums that are true.\n9 - 2 = 6 {}", "true or false: 9 - 2 = 6", "✗", "✓"),
    ("Is 51 prime? {}", "true or false: 51 is prime", "no", "yes"),
    ("Compare. Write <, > or =.\n3/6 {} 1/2", "3/6 ? 1/2", "=", "<"),
    ("2 m {} 190 cm", "2 m ? 190 cm", ">", "<"),
    ("15 [{}] 3 = 5", "15 _ 3 = 5", "÷", "-"),
    ("250, 300, [350], [{}], 450", "250, 300, _, _, 450", "400", "360"),
    ("Count by 4s: 4, 8, {}, 16", "count by 4: 4, _, _, _", "12", "11"),
    ("2/3 = [{}]/6 = [6]/9", "2/3 = _ /6 = _ /9", "4", "5"),
    ("86 = [{}] tens [6] ones", "86 = _ tens _ ones", "8", "6"),
    ("320 cm = {}", "320 cm = _ m _ cm", "3 m 20 cm", "32 m 0 cm"),
    ("3 m 60 cm + 70 cm = {}", "3 m 60 cm + 70 cm", "4 m 30 cm", "3 m 30 cm"),
    ("How long is it from 9:40 to 11:05? {}", "from 9:40 to 11:05", "1:25", "1:45"),
    ("6 tens - 2 tens = {}", "60 - 20", "40", "4"),
    ("730 is 100 less than [{}]", "_ - 100 = 730", "830", "630"),
    ("730 is [{}] than 740", "730 is _ than 740", "10 less", "10 more"),
    ("What do you add to 72 to get 100? {}", "72 + _ = 100", "28", "38"),
    ("What is the place value of 6 in 362? {}", "value of 6 in 362", "60", "6"),
    ("What is the place value of 6 in 362? {}", "place of 6 in 362", "tens", "ones"),
    ("What is the value of the hundreds digit in 362? {}", "worth of hundreds in 362", "300", "3"),
    ("What is 9 + 4?\nShow your work.\nAnswer: {}", "9 + 4", "13", "12"),
    ("How many tens are in 362? {}", "tens in 362", "6", "3"),
    ("Write 507 in expanded form: {}", "expand 507", "5 x 100 + 7", "50 + 7"),
    ("Factors of 20: {}", "list the factors of 20", "1, 2, 4, 5, 10, 20", "2, 4, 5, 10"),
    ("Write a fraction equivalent to 3/5. {}", "fraction equal to 3/5", "9/15", "4/6"),
    ("Write a number between 40 and 50. {}", "a number between 40 and 50", "43", "90"),
    ("Which is a multiple of 4? {}", "a multiple of 4", "1,012", "1,014"),
    ("11/4 = {}", "11/4 as a mixed number", "2 3/4", "2 1/4"),
    ("A pin is 0.38 cm long. What is 0.38 to the nearest tenth? {}", "round 0.38 to 0.1", "0.4", "0.3"),
]


@pytest.mark.parametrize(("sheet", "problem", "right", "wrong"), READ)
def test_a_line_is_read_as_the_sheet_asks_it(maths, sheet, problem, right, wrong):
    for answer, mark in ((right, "right"), (wrong, "wrong")):
        (line,) = read_homework(sheet.format(answer), maths).lines
        assert (line.problem.text, line.mark) == (problem, mark)
        # What is logged is read and marked in the same way again.
        assert maths.parse(problem) == line.problem
        assert learnloop.diagnose(problem, line.answer).correct == (mark == "right")
    assert maths.mark(line.problem, line.problem.answer) == "right"
    assert maths.subject.solution(line.problem) and maths.subject.hints(line.problem)


@pytest.mark.parametrize(
    "sheet",
    [
        "Write each in simplest form.\n8/12 = 8/12",
        "Simplify your answers.\n1/6 + 1/6 = 2/6",
        "Give your answers as mixed numbers.\n2/3 + 2/3 = 4/3",
        "Write 68 in expanded form. 30 + 38",
        "8/12 = 8/12",
    ],
)
def test_the_right_value_is_not_right_where_a_form_is_asked_for(maths, sheet):
    assert marks(sheet, maths) == "wrong-form"


@pytest.mark.parametrize(
    "sheet",
    [
        "3,840 = 3,800",
        "5 + 2 = 6 + 1",
        "9 + 3 = 12 + 4 = 16",
        "3 and 4 is 7 and 5 and 5 is 10",
        "14 is double what? 7",
        "Which is the whole number in 9/4? 2",
        "Which has the same value as 2 x 3? 12 ÷ 2",
        "Tick the true ones.\n12 - 5 = 6",
        "Find the mistakes.\n61 - 27 = 46",
        "Spot the errors.\nHalf of 14 is 6",
        "Write the reciprocal.\n2/5 = 5/2",
        "These have been rounded to the nearest ten. Give the least.\n40 = 35",
        "Find the missing number.\n6 + 20 = 14",
        "Estimate.\n67 + 22 = 89",
        "Estimate.\n67 + 22 = 85",
        "Sides of an octagon 8",
        "What shape is a coin? circle",
        "What shape is a coin?",
    ],
)
def test_what_is_not_wholly_understood_is_counted_and_not_marked(maths, sheet):
    line, last = read_homework(f"{sheet}\nPart B\n2 + 2 = 4", maths).lines
    assert not line.mark and line.trouble and line.text == sheet.splitlines()[-1]
    assert last.mark == "right"


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("1. 5 + 3 = 8 11. 60 + 30 = 80", "right wrong"),
        ("1. 5 + 3 = 8. 2. 6 + 1 = 7. 3. 9 - 2 = 6.", "right right wrong"),
        ("1. 5 + 3 = 11. 60 + 30 = 90", "unmarked right"),
        ("a. 10 more than 62 is 72. b. 10 less than 62 is 61.", "right wrong"),
        ("4. Compare. (a) 19 < 91 (b) 70 < 17", "right wrong"),
        ("5 + 3 = 8 100 + 30 = 130", "right right"),
        ("5 + 3 = 8, 4 + 4 = , 2 + 2 = 5", "right unmarked wrong"),
        ("1. 5 + 3 = 8 2. Who is older? Al [key: Al]", "right right"),
        ("1. Tom has 9. He eats 2. How many now? 7 [key: 7]", "right"),
        ("Write in words.\n1 205 = two hundred and five\n2 61 = sixty-one", "right right"),
    ],
)
def test_each_problem_of_a_row_is_marked_apart(maths, row, expected):
    assert marks(row, maths) == expected


def test_an_instruction_lasts_to_the_next_heading_or_the_next_number_of_its_own_kind(maths):
    rows = ["1. Estimate.", "a. 48 + 23 = 70", "2. 48 + 23 = 70", "Round to the nearest ten.", "3. 48 = 50"]
    rows += ["Simple fractions", "4. 1/4 + 1/4 = 2/4", "Round to 1 significant figure", "5. 48 x 21 = 1000"]
    assert marks("\n".join(rows), maths) == "right wrong right right unmarked right"


def test_an_instruction_that_is_not_understood_is_counted_and_still_holds(maths):
    assert marks("In all 6 sums, estimate the answer\n1. 48 + 23 = 70", maths) == "unmarked right"


def test_picking_the_larger_shows_a_mistake_in_comparing():
    assert learnloop.diagnose("Which is larger, 0.5 or 0.25?", "0.25").candidates[0].ids == (
        "longer-is-larger",
    )


def test_a_printed_example_is_not_the_childs_answer(maths):
    sheet = read_homework("Example:\n6 + 6 = 12\ne.g. 7 + 7 = 14\n1. 8 + 8 = 15", maths)
    assert [line.mark for line in sheet.lines] == ["wrong"]


def test_a_try_at_a_spelling_is_no_heading():
    sheet = read_homework(
        "Spelling test\nbelieve - beleive\nSaid sed\nhop + ing = hopping", load_curriculum("spelling")
    )
    assert (sheet.headings, len(sheet.lines)) == (("Spelling test",), 3)


@pytest.mark.parametrize(
    ("row", "answer"),
    [
        ("Art is at 2 p.m. Gym is at 3 p.m. What is at 3 p.m.? Gym [key: Gym]", "Gym"),
        ("What is an angle of more than 90°? obtuse [key: obtuse]", "obtuse"),
        ("Which shape rolls? Circle one. sphere [key: sphere]", "sphere"),
        ("A cube has [6] faces. [key: 6]", "6"),
        ("Look at the clock. Write the time. [key: 3:00]", ""),
    ],
)
def test_a_keyed_line_is_split_after_its_question(maths, row, answer):
    (line,) = read_homework(row, maths).lines
    assert (line.answer, line.mark) == (answer, "right" if answer else None)


def test_a_key_in_two_units_is_shown_as_it_was_written(maths):
    assert maths.parse_with_key("How long is the play?", "2 hours 10 minutes").answer == "2 hours 10 minutes"


def test_a_question_moves_only_a_skill_that_it_is_about():
    rows = ["Which bus is earlier? Red [key: Blue]", "How many sides has a pentagon? 4 [key: 5]"]
    rows += ["A triangle is 4 m by 5 m. What is its area? 20 [key: 10]", "25 minutes before 2:10 = 2:45"]
    rows += [f"{metres}.5 m = {metres}5 cm" for metres in range(2, 8)]
    with learnloop.Engine(":memory:") as engine:
        sam = engine.add_learner("Sam", grade=3)
        sheet = learnloop.record_homework(sam, "\n".join(rows))
        assert {(line.problem.skill, line.diagnosis.correct) for line in sheet.lines} == {(NO_SKILL, False)}
        state = sam.state()
        assert not any(skill.attempts for skill in state.skills.values()) and not state.misconceptions
        assert engine.curriculum.parse("10, 15, _, 25").skill == "skip-count"


def test_too_many_problems_are_refused(maths):
    with pytest.raises(learnloop.InvalidInput, match="at most 4,000 problems"):
        read_homework(("1+1=2; " * 10 + "\n") * (MAX_PROBLEMS // 10 + 1), maths)
