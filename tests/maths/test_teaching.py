import re

import pytest

from learnloop import UnreadableAnswer
from learnloop.render import to_text
from learnloop.subjects.amounts.number_words import in_words
from learnloop.subjects.maths.parser.reading import read_question
from learnloop.subjects.maths.rules.running import worked


def is_answer(maths, problem, text):
    try:
        return maths.mark(problem, text) != "wrong"
    except UnreadableAnswer:
        return False


def test_every_method_reaches_the_right_answer_in_named_steps(maths, problems):
    for problem in problems:
        pages = worked(problem.question(read_question)).pages
        assert all(is_answer(maths, problem, page.answer) for page in pages), problem
        steps = maths.subject.solution(problem)
        assert len(steps) >= 2, problem
        assert all(step.name and step.text.isascii() for step in steps)


def test_no_hint_holds_the_answer_in_digits_or_words(maths, problems):
    for problem in problems:
        hints = maths.subject.hints(problem)
        assert len(hints) >= 2, problem
        words = re.findall(r"\d+(?:[./]\d+)?|[a-z-]+|[<>]", " ".join(hints).lower())
        assert problem.answer not in words, problem
        if problem.answer.isdigit():
            assert in_words(int(problem.answer)) not in words, problem


def test_the_solution_works_the_very_problem(maths):
    steps = maths.subject.solution(maths.parse("304 - 127"))
    assert [step.name for step in steps][:2] == ["Borrow for the ones", "Subtract the ones"]
    assert (
        "the 3 in the hundreds becomes 2, the 0 in the tens becomes 9, and the 4 becomes 14" in steps[0].text
    )


@pytest.mark.parametrize(
    ("problem", "answer", "rules", "phrases"),
    [
        ("52 - 38", "26", ["smaller-from-larger"], ["In the ones you did 8 - 2", "the 2 becomes 12"]),
        ("537 - 182", "455", ["smaller-from-larger"], ["In the tens you did 8 - 3", "the 3 becomes 13"]),
        (
            "47 + 38",
            "75",
            ["drops-carry"],
            ["carried 1 did not get added in the tens", "4 + 3 + the carried 1"],
        ),
        ("1/2 + 1/3", "2/5", ["add-across"], ["2 + 3", "1/2 = 3/6", "1/3 = 2/6"]),
        ("7 * 8", "63", ["table-neighbour"], ["63 is one jump away"]),
        ("607 - 54", "147", ["left-aligns", "smaller-from-larger"], ["607 and 540", "you did 4 - 0"]),
    ],
)
def test_a_mistake_is_shown_at_its_step_in_the_childs_own_digits(maths, problem, answer, rules, phrases):
    told = maths.subject.show_mistake(maths.parse(problem), answer, tuple(rules))
    assert [phrase for phrase in phrases if phrase not in told] == []


def test_pictures_are_ascii_and_fit_a_terminal(maths, problems):
    pictures = {each: to_text(blocks) for each in problems if (blocks := maths.subject.picture_blocks(each))}
    assert len({problem.skill for problem in pictures}) >= 100
    assert all(picture.isascii() for picture in pictures.values())
    # A terminal wraps sentences, and leaves alone any line with a wide gap in it.
    drawn = [line for picture in pictures.values() for line in picture.splitlines() if "  " in line.strip()]
    assert max(map(len, drawn)) <= 72


def test_blocks_show_the_trade_that_borrowing_is(maths):
    assert to_text(maths.subject.picture_blocks(maths.parse("52 - 38"))).splitlines() == [
        "       tens    ones",
        "  52   |||||   oo",
        "Trade 1 ten for 10 ones. Cross out 38.",
        "     tens   ones",
        "     |xxx   oooox xxxxx xx",
        "That leaves 14.",
    ]
