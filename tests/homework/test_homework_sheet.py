"""Reading a homework sheet as a parent types it."""

import pytest

from learnloop import InvalidInput
from learnloop.curriculum.loader import load_curriculum
from learnloop.formats.homework.reading import MAX_LINES, read_homework

STORY = "Tom has 52 cards. He gives away 38. How many are left?"


@pytest.fixture(scope="module")
def maths():
    return load_curriculum("maths")


def readings(text, curriculum):
    return [(line.problem.text, line.answer, line.mark) for line in read_homework(text, curriculum).lines]


@pytest.mark.parametrize(
    ("row", "problem", "answer", "mark"),
    [
        ("1. 52 – 38 = 26", "52 - 38", "26", "wrong"),
        ("1 52 - 38 = 14", "52 - 38", "14", "right"),
        ("1.5 + 3 = 4.5", "1.5 + 3", "4.5", "right"),
        ("1 1/2 + 1 = 2 1/2", "1 1/2 + 1", "2 1/2", "right"),
        ("(2 + 3) x 4 = 20", "(2 + 3) * 4", "20", "right"),
        ("2) Half of 18 = 9 ✓", "18 / 2", "9", "right"),
        ("• Double 14 is 24", "14 * 2", "24", "wrong"),
        ("(4) 10 more than 47: 57", "47 + 10", "57", "right"),
        ("Q5 x + 7 = 15, x = 8", "_ + 7 = 15", "8", "right"),
        ("x + 7 = 15 -> 22", "_ + 7 = 15", "22", "wrong"),
        ("25% of 80 = 20", "25% of 80", "20", "right"),
        ("£3.50 + £1.75 = £4.25", "£3.50 + £1.75", "£4.25", "wrong"),
        ("3 m = 30 cm", "3 m = _ cm", "30 cm", "wrong"),
        ("3 m = __ cm\t300", "3 m = _ cm", "300", "right"),
        ("45 minutes after 3:30 is 4:15", "45 minutes after 3:30", "4:15", "right"),
        ("Order: 3, 1, 2 = 1, 2, 3", "order from smallest to largest: 3, 1, 2", "1, 2, 3", "right"),
        ("Order 3, 1 and 2: 1, 2, 3", "order from smallest to largest: 3, 1, 2", "1, 2, 3", "right"),
        ("Order 3, 1, 2   1, 3, 2", "order from smallest to largest: 3, 1, 2", "1, 3, 2", "wrong"),
        ("a) 8 + [5] = 12", "8 + _ = 12", "5", "wrong"),
        ("45 > 54", "45 ? 54", ">", "wrong"),
        ("12 = 8 + 4", "8 + 4", "12", "right"),
        ("What is 7 x 8? 54", "7 * 8", "54", "wrong"),
        (f"{STORY} 90 [key: 14]", f"{STORY} [key: 14]", "90", "wrong"),
        (f"{STORY} (key 14)\nAnswer: 14 cards", f"{STORY} [key: 14]", "14 cards", "right"),
    ],
)
def test_a_line_is_split_into_its_problem_and_answer(maths, row, problem, answer, mark):
    assert readings(row, maths) == [(problem, answer, mark)]


def test_headings_are_set_aside_and_a_bad_line_holds_up_no_other(maths):
    rows = ["\ufeffYear 3 - Week 4", "Date: 12/3/2026", "-----", "", "1. 6 x 7 =", "2. 6 x 7 = dunno"]
    rows += [f"{STORY} 14", "52 - 38 = 14 [key: 15]", "Part B", "3+4=7   5+6=12"]
    sheet = read_homework("\r\n".join(rows), maths)
    assert sheet.headings == ("Year 3 - Week 4", "Date: 12/3/2026", "Part B")
    assert [(line.number, line.label, line.mark) for line in sheet.lines] == [
        (5, "1", None),
        (6, "2", None),
        (7, "", None),
        (8, "", None),
        (10, "", "right"),
        (10, "", "wrong"),
    ]
    for line, cause in zip(
        sheet.lines, ("no answer", "cannot be read", "[key: 14]", "does not fit"), strict=False
    ):
        assert cause in line.trouble


def test_numbering_with_no_space_is_told_from_decimals_once_for_the_sheet(maths):
    assert [text for text, *_ in readings("1.52-38=26\n2.7+8=15", maths)] == ["52 - 38", "7 + 8"]
    assert [text for text, *_ in readings("1.52-38=26\n2.Half of 8=3", maths)] == ["52 - 38", "8 / 2"]
    assert [text for text, *_ in readings("1.5+3=1.8\n2.7+8=10.7", maths)] == ["1.5 + 3", "2.7 + 8"]


def test_a_sheet_may_be_in_any_curriculum():
    assert readings("1. hop + ing = hoping", load_curriculum("spelling")) == [
        ("hop + ing", "hoping", "wrong")
    ]


def test_too_much_is_refused(maths):
    with pytest.raises(InvalidInput, match="at most 1,000 lines"):
        read_homework("1 + 1 = 2\n" * (MAX_LINES + 1), maths)
    assert "at most 2,000" in read_homework("1 + " * 600, maths).lines[0].trouble
