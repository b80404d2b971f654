"""Scenes, and the ways of answering on them: what is drawn, said, marked and refused."""

import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from learnloop import Engine, UnreadableAnswer, record_worksheet, write_worksheet
from learnloop.content import blocks_from_data, blocks_to_data
from learnloop.content.geometry.outlines import OUTLINES
from learnloop.curriculum.loader import load_curriculum
from learnloop.curriculum.values import Mark
from learnloop.errors import CurriculumError
from learnloop.render import to_html, to_speech, to_text

FILE = """name = "drawn"
[[misconception]]
id = "mine"
name = "Mine"
[[skill]]
id = "it"
name = "It"
grade = 3
[[skill.{table}]]
question = "Which?"
answer = "{answer}"
{keys}
"""
CARDS = '[{ shape = "square" }, { shape = "square", turn = 45, name = "secret" }, { shape = "kite" }]'


@pytest.fixture(params=["template", "item"])
def ask(request, tmp_path):
    def make(keys, answer="1"):
        (path := tmp_path / "it.toml").write_text(
            FILE.format(table=request.param, keys=keys, answer=answer), "utf-8"
        )
        course = load_curriculum(path)
        problem = course.problem("it", seed=0)
        picture = course.subject.question_blocks(problem)[-1]
        assert blocks_from_data(json.loads(json.dumps(blocks_to_data([picture])))) == (picture,)
        assert course.parse(problem.text) == problem
        return course, problem, picture

    return make


def said(picture):
    return to_speech([picture], pictures=True)


def test_every_name_is_drawn_inside_its_picture_and_is_in_the_manual(ask):
    manual = (Path(__file__).parents[2] / "docs" / "reference-curriculum.md").read_text("utf-8")
    for name in OUTLINES:
        *_, scene = ask(f'scene = [{{ shape = "{name}", turn = 30, size = 50 }}]')
        width, height = scene.draw().size
        assert 60 < width <= 290 and 60 < height <= 200, name
        assert f"`{name}`" in manual


@pytest.mark.parametrize(
    ("shape", "words"),
    [
        ('"square", turn = 45', "4 straight sides of the same length and 4 square corners, standing on one"),
        ('"square", size = "5,2"', "4 square corners, with 2 sides long and 2 short"),
        ('"rhombus"', "of the same length and no square corners, in which 2 pairs of sides run"),
        ('"trapezium", flip = true', "1 pair of sides runs the same way"),
        ('"right-triangle", turn = 17', "3 straight sides and 1 square corner"),
        ('"circle", size = "4,2"', "longer one way"),
        ('"rectangle", sides = ["5 m", "3 m"]', "5 m, 3 m, not marked and not marked"),
    ],
)
def test_a_shape_is_described_as_it_is_drawn_and_not_by_name(ask, shape, words):
    *_, scene = ask(f"scene = [{{ shape = {shape} }}]")
    assert words in said(scene) and scene.is_fair_in_text
    assert not re.search("rhombus|trapez|triangle|circle|rectangle|a square", said(scene))


def test_a_scene_is_fair_in_text_only_if_words_or_ascii_can_stand_for_it(ask):
    parts = '[{ shape = "cat" }, { shape = "table", at = "0,3" }]'
    assert not ask(f"scene = {parts}")[-1].is_fair_in_text
    assert ask(f'scene = {{ parts = {parts}, describe = "A cat under a table." }}')[-1].is_fair_in_text
    *_, tiles = ask('scene = [{ polygon = "0,0 2,0 2,1 1,1 1,2 0,2" }, { grid = "2,2" }]')
    assert tiles.is_fair_in_text and tiles.ascii()[1::2] == ["|###|   |", "|###|###|"]
    *_, points = ask('scene = [{ axes = "2,1" }, { point = "2,1", label = "P" }]')
    assert points.is_fair_in_text and points.ascii()[1:3] == [" 1 |  .  .  P", " 0 |  .  .  ."]


def test_an_authors_words_stay_text(ask):
    *_, tap = ask("""tap = [{ text = "<b>&", name = "a" }, { shape = "cat", says = '"><i>' }]""", "a")
    svg = ElementTree.fromstring(re.search("<svg.*</svg>", to_html([tap]))[0])
    assert "<b>&" in svg.itertext() and '"><i>' in {each.get("data-said") for each in svg}


def test_one_card_is_tapped_by_its_letter_and_its_name_is_never_sent(ask):
    course, problem, tap = ask(f'tap = {CARDS}\nwrong.mine = "kite"', "secret")
    assert re.search(rf"{problem.answer}: [^.]*4 square corners, standing on one corner", said(tap))
    marks = {letter: course.mark(problem, f"({letter.lower()})") for letter in "ABC"}
    assert [letter for letter, mark in marks.items() if mark is Mark.RIGHT] == [problem.answer]
    (kite,) = course.subject.follow(problem, ("mine",))
    assert re.search(rf"{kite}: [^.]*no square corners", said(tap))
    assert "secret" not in to_html([tap]) + to_text([tap]) + json.dumps(blocks_to_data([tap]))
    for typed in ("A, B", "D", "secret"):
        with pytest.raises(UnreadableAnswer, match="one letter, from A to C"):
            course.mark(problem, typed)


def test_several_are_right_only_all_together(ask):
    keys = f"tap = {{ cards = {CARDS}, several = true, shuffle = false }}\nwrong.mine = 'square'"
    course, problem, tap = ask(keys, "square, secret, absent")
    assert problem.answer == "A, B" and tap.setting(problem.answer) == [1, 1, 0]
    assert {course.mark(problem, each) for each in ("ba", "a and b", "B,A", "A B.")} == {Mark.RIGHT}
    assert {course.mark(problem, each) for each in ("a", "abc", "c")} == {Mark.WRONG}
    assert course.subject.follow(problem, ("mine",)) == ("A",)


def test_things_in_a_scene_are_lettered_from_the_left(ask):
    parts = (
        '[{ shape = "cat", at = "4,0", name = "cat" }, { shape = "box" }, { point = "-4,0", name = "dot" }]'
    )
    assert ask(f"tap.parts = {parts}", "cat")[1].answer == "B"


def test_the_word_a_does_not_give_away_the_letter_a(ask):
    hints = 'hints = ["A square has a corner.", "A is the one.", "Try A."]'
    course, problem, _ = ask(f"tap = {{ cards = {CARDS}, shuffle = false }}\n{hints}", "square")
    assert course.subject.hints(problem) == ("A square has a corner.",)


def test_a_point_is_read_however_it_is_typed(ask):
    course, problem, plot = ask('plot = [{ axes = "8,6" }]\nwrong.mine = "(5, 3)"', "3,5")
    assert problem.answer == "(3, 5)" and not plot.is_fair_in_text
    assert {course.mark(problem, each) for each in ("3 5", "(3,5)", "3, 5.")} == {Mark.RIGHT}
    assert course.mark(problem, "5,3") is Mark.WRONG
    for typed in ("35", "3,7", "3.5"):
        with pytest.raises(UnreadableAnswer):
            course.mark(problem, typed)


def test_a_protractor_says_both_scales_and_a_drawn_angle_may_be_a_little_out(ask):
    *_, protractor = ask('protractor = { angle = 50, from = "left", start = 20 }')
    assert re.findall(r"\d+", said(protractor)) == ["20", "160", "70", "110"]
    course, problem, arm = ask('draw_angle = { from = "left" }', "50")
    assert [each for each in range(40, 60) if course.mark(problem, str(each)) is Mark.RIGHT] == [
        *range(48, 53)
    ]
    assert arm.setting(problem.answer) == [130] and not arm.is_fair_in_text


def test_the_nearer_block_is_drawn_over_the_further_in_any_order(ask):
    low, high = '{ size = "3,2,1" }', '{ size = "1,1,1", at = "0,0,1", colour = "yellow" }'
    one, other = (ask(f"cubes = [{each}]")[-1] for each in (f"{low}, {high}", f"{high}, {low}"))
    drawn = one.draw().element("", "")
    assert drawn == other.draw().element("", "") and drawn.rindex("#74b3ea") < drawn.index("#ffd98f")
    assert "3 cubes long, 2 cubes wide and 1 cube high" in said(one)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('scene = [{ shape = "sqare" }]', "did you mean 'square'"),
        ('scene = [{ shape = "square", color = "red" }]', "did you mean 'colour'"),
        ('scene = "square"', "needs a table"),
        ("scene = [[1]]", "each part to be a table"),
        ("scene = []", "nothing to draw"),
        ('scene = [{ polygon = "0,0 1,1" }]', "three or more corners"),
        ('scene = [{ segment = "1,1 1,1" }]', "same point twice"),
        ('scene = [{ point = "nan,1/0" }]', "needs numbers up to 1,000"),
        ('scene = [{ shape = "cat", size = 0 }]', "'size' of at least"),
        ('scene = [{ shape = "cat", at = "0,0", on = "0,0" }]', "only one of"),
        ('scene = [{ shape = "circle", sides = ["1"] }]', "more labels"),
        ('scene = [{ grid = "31,2" }]', "from 1 to 30"),
        ('scene = [{ point = "0,0", copies = 100 }, { point = "0,1", copies = 21 }]', "at most 120 parts"),
        ('tap = [{ shape = "cat" }]', "from 2 to 8"),
        (f"tap = {CARDS}", "names nothing to tap"),
        ('plot = [{ grid = "5,5" }]', "needs 'axes'"),
        ('plot = [{ axes = "5,5" }]', "not a crossing"),
        ("protractor = { angle = 170, start = 20 }", "at most 180"),
        ('draw_angle = { from = "right" }', "not a multiple of 5"),
        ('cubes = [{ size = "2,2,2" }, { size = "1,1,1", at = "1,1,1" }]', "same place"),
    ],
)
def test_a_picture_that_cannot_be_drawn_is_refused_with_its_cause(ask, keys, cause):
    with pytest.raises(CurriculumError, match=cause):
        ask(keys)


DRAWN = """\
name = "drawn"

[[skill]]
id = "fences"
name = "Perimeter"
grade = 3

[[skill.template]]
form = "picture"
draw = { long = "5..9", wide = "2..4" }
question = "How far is it round this rectangle?"
answer = "{2 * (long + wide)} m"
scene = [{ shape = "rectangle", size = "{long},{wide}", sides = ["{long} m", "{wide} m"] }]

[[skill]]
id = "squares"
name = "Squares"
grade = 0

[[skill.template]]
form = "picture"
draw = { turn = "0..80 by 5" }
question = "Which is a square?"
answer = "square"
tap = [{ shape = "square", turn = "{turn}" }, { shape = "rectangle" }, { shape = "rhombus" }]
"""


def test_things_to_tap_are_printed_and_their_letters_are_entered(tmp_path):
    (path := tmp_path / "drawn.toml").write_text(DRAWN)
    with Engine(":memory:", curriculum=path) as engine:
        sam = engine.add_learner("Sam", grade=0)
        sheet = write_worksheet(sam, tmp_path / "sheet.html", problems=3)
        assert "Circle, or write" in sheet.path.read_text("utf-8")
        marked = record_worksheet(sam, sheet.path, [each.answer.lower() for each in sheet.problems])
        assert [each.diagnosis.correct for each in marked] == [True] * 3
