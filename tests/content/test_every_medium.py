"""A picture serves in a worked example, on paper and by ear, as well as on the screen."""

import re
from pathlib import Path

import pytest

from learnloop.content import Answerable, PlaceRow, PlaceValue, prose
from learnloop.content.geometry.describing import described
from learnloop.content.geometry.parts import read_parts
from learnloop.curriculum.loader import load_curriculum
from learnloop.curriculum.solutions import solved, with_answer
from learnloop.render import describe, to_svg, to_text
from learnloop.subjects.templates.reading import templates_of

FILE = Path(__file__).with_name("answered.toml")
QUESTIONS = dict(re.findall(r'id = "([\w-]+)", question = "([^"]+)"', FILE.read_text("utf-8")))


@pytest.fixture(scope="module")
def course():
    return load_curriculum(FILE)


@pytest.mark.parametrize(
    ("id", "shown"),
    [
        ("counters", "[ooooo oo...]"),
        ("more", "[ooooo ooo@@] [@@@.. .....]"),
        ("blocks", "3 tens, 4 ones."),
        ("traded", "2 tens, 14 ones."),
        ("large", "2 thousands, 3 hundreds, 6 ones."),
        ("coins", "($1) (25c) (10c) (1c) (1c)"),
        ("shade", "size 1 shaded, " * 6 + "size 1, size 1."),
        ("wholes", "Its parts: size 1 shaded, size 1 shaded, size 1, "),
        ("clock", "between 3 and 4"),
        ("pictures", "picture, picture, picture, half a picture."),
    ],
)
def test_a_worked_example_has_its_answer_made_in_the_picture(course, id, shown):
    picture = solved(course, course.parse(f"{QUESTIONS[id]} [{id}]"))[-1]
    assert not isinstance(picture, Answerable)
    assert shown in f"{describe(picture)} {to_text([picture])}"
    assert "Type" not in to_text([picture])


@pytest.mark.parametrize("id", ["order", "sticks", "sort", "cut-bar", "cut-circle"])
def test_cards_and_cuts_keep_their_letters_and_are_shown_done(course, id):
    problem = course.parse(f"{QUESTIONS[id]} [{id}]")
    asked, done = course.subject.question_blocks(problem)[-1], solved(course, problem)[-1]
    assert (asked.made, list(done.made)) == ((), asked.setting(problem.answer))
    assert to_svg(done).count("<") > to_svg(asked).count("<")
    assert "Type" not in to_text([done])


def test_a_mistake_is_shown_as_it_was_built(course):
    problem = course.parse(f"{QUESTIONS['blocks']} [blocks]")
    assert describe(with_answer(course, problem, "4t 3o")[-2]) == "4 tens, 3 ones."
    assert isinstance(with_answer(course, problem, "dunno")[-2], Answerable)


def test_a_plotted_point_and_a_drawn_angle_are_in_their_examples(maths):
    def example(skill, template):
        problems = (maths.problem(skill, seed=seed) for seed in range(50))
        problem = next(each for each in problems if each.template == template)
        return re.findall(r"\d+", problem.answer), solved(maths, problem)[-1]

    (x, y), grid = example("coordinates", "plot-a-point")
    assert f"{y} up and {x} across" in describe(grid)
    (degrees,), protractor = example("protractor", "draw-an-angle")
    assert abs(protractor.arms[0] - protractor.arms[1]) == int(degrees)


def test_no_question_or_hint_tells_a_child_with_a_pencil_to_tap(maths, problems):
    written = [
        text
        for skill in maths.skills
        for each in templates_of(maths.subject, skill)
        for text in (each.shared.question, *each.shared.hints)
    ]
    written += [text for each in problems for text in prose(maths.subject.question_blocks(each))]
    assert not [text for text in written if re.search(r"\b(Tap|Drag|Click|Press)\b", text)]


def test_every_disc_says_what_it_is_worth():
    names = ("thousandths", "hundredths", "tenths", "ones")
    small = PlaceValue(names, (PlaceRow("", (1,) * 4),), -3)
    large = PlaceValue(("a",) * 7, (PlaceRow("", (1,) * 7),))
    worths = [re.findall(r">([\d.,]+)</text>", to_svg(each)) for each in (small, large)]
    assert worths == [
        ["1", "0.1", "0.01", "0.001"],
        ["1,000,000", "100,000", "10,000", "1000", "100", "10", "1"],
    ]


def corners_match(words):
    """What a listener would do with the description of a fold."""
    rows = words.partition("its corners are: ")[2].split(", then ")
    return all(
        re.findall(r"(\d) to the left", row) == re.findall(r"(\d) to the right", row)[::-1] for row in rows
    )


def test_a_fold_can_be_judged_by_ear_and_is_not_told(maths):
    templates = {each.id: each for each in templates_of(maths.subject, "symmetry")}
    for row in templates["is-it-a-fold"].draws["f"]:
        for key, turn in [(key, turn) for key in ("fold", "false") for turn in (0, 30, 90)]:
            ((_, part),) = read_parts([{"shape": row["shape"], "folds": str(float(row[key])), "turn": turn}])
            words = described([part])
            assert corners_match(words) == (key == "fold"), (row["shape"], words)
            assert not re.search("symmetr|match", words)


def test_heights_that_start_on_a_step_can_be_compared_by_ear(maths):
    problems = [maths.problem("longer-heavier", seed=seed) for seed in range(60)]
    asked = [each for each in problems if each.template == "taller-on-a-box"]
    assert len(asked) > 5
    for problem in asked:
        words = describe(maths.subject.question_blocks(problem)[1])
        first, second = (int(top) - int(foot) for foot, top in re.findall(r"from (\d+) to (\d+)\b", words))
        assert (problem.answer == "yes") == ((first > second) == ("taller" in problem.wording))
