"""Pictures that are worked on: marked, and fair everywhere."""

import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from learnloop import Engine, UnreadableAnswer, record_worksheet, write_worksheet
from learnloop.content import Answerable, blocks_from_data, blocks_to_data
from learnloop.content.pictures.parts import Whole
from learnloop.curriculum.loader import load_curriculum
from learnloop.curriculum.values import Mark
from learnloop.errors import CurriculumError
from learnloop.render import to_speech
from learnloop.render.text import figure_text

FILE = Path(__file__).with_name("answered.toml")
QUESTIONS = dict(re.findall(r'id = "([\w-]+)", question = "([^"]+)"', FILE.read_text("utf-8")))
# The key, other right answers, wrong ones, and what is no answer.
ANSWERS = {
    "counters": ("a group of 7", ["ooooo oo", "OOOOOOO"], ["oooooo"], ["7", "7 counters", "o" * 11]),
    "more": ("a group of 5", ["ooooo"], ["o" * 12], ["13", "o" * 13]),
    "blocks": (
        "3 tens, 4 ones",
        ["3t 4o", "|||oooo", "2 tens and 14 ones"],
        ["4t 3o"],
        ["34", "34 ones", "1 hundred"],
    ),
    "traded": ("2 tens, 14 ones", ["2t 14o"], ["3 tens 4 ones"], ["34"]),
    "large": ("2 thousands, 3 hundreds, 6 ones", ["2th 3h 0t 6o"], ["2t 3h 6o"], ["2306"]),
    "coins": (
        "$1 + 25c + 10c + 1c + 1c",
        ["100 10 10 10 5 1 1", "$1, 25¢, 10¢, 1¢, 1¢"],
        ["100+25"],
        ["137", "$1.37", "100 + 37"],
    ),
    "shade": ("6 parts shaded", ["ABCDEF", "h, g, a, c, d and e"], ["A B C"], ["3/4", "6", "A A", "Z"]),
    "wholes": ("8 parts shaded", ["ABCDEFGH"], ["ABCD"], ["1 1/3"]),
    "cut-bar": ("cuts at B and D", ["d b"], ["A B", "C", "ABCDE"], ["3", "thirds", "F"]),
    "cut-circle": ("cuts at A, C, E and G", ["BDFH"], ["ABCD", "A"], ["4"]),
    "pick": ("shape B", ["b"], ["A"], ["2", "AB", "D"]),
    "order": (
        "0.09, 1/2, 0.7, 1,200",
        ["CDAB", "0.09 < 1/2 < 0.7 < 1,200"],
        ["0.7, 1,200, 0.09, 1/2"],
        ["CDA", "CCAB"],
    ),
    "sticks": ("C A B", ["cab"], ["BAC"], ["3, 7, 11"]),
    "sort": (
        "cats: A D G; fish: B F; cars: C E",
        ["adg bf ce", "G A D, F B, C E"],
        ["ABDFG; -; CE"],
        ["ADG; BF", "ADG; BF; CEA"],
    ),
    "clock": (
        "short hand past 3, long hand on 6",
        ["3 6", "short 3, long 6"],
        ["6 3"],
        ["3:30", "3 30", "3 6+2"],
    ),
    "minute": ("short hand past 12, long hand 2 small marks past 1", ["12 1+2"], ["12 7"], ["12:07"]),
    "bars": ("4, 6, 3 blocks", ["4 6 3"], ["4, 6, 0"], ["4, 6", "4, 6, 9", "0 0 0"]),
    "pictures": ("2, 3 1/2, 1 pictures", ["2, 3.5, 1"], ["4, 7, 2"], ["2, 3 1/4, 1"]),
    "plot": ("2, 0, 3, 1, 0 crosses", ["2 0 3 1 0"], ["1 0 1 1 0"], ["2, 3, 1"]),
}


@pytest.fixture(scope="module")
def course():
    return load_curriculum(FILE)


def problem_of(course, id):
    return course.parse(f"{QUESTIONS[id]} [{id}]")


def one_item(tmp_path, answer, keys):
    head = (
        'name = "one"\n[[skill]]\nid = "one"\nname = "One"\ngrade = 1\n[[skill.item]]\nquestion = "Do it."\n'
    )
    (tmp_path / "one.toml").write_text(f'{head}answer = "{answer}"\n{keys}')
    course = load_curriculum(tmp_path / "one.toml")
    return course.subject.question_blocks(course.problem("one", seed=0))[1:]


@pytest.mark.parametrize("id", QUESTIONS)
def test_an_answer_is_marked_however_it_is_typed_and_a_copy_is_no_answer(course, id):
    problem, (key, right, wrong, unreadable) = problem_of(course, id), ANSWERS[id]
    assert problem.answer == key
    assert {course.mark(problem, each) for each in (key, *right)} == {Mark.RIGHT}
    assert {course.mark(problem, each) for each in wrong} == {Mark.WRONG}
    for typed in unreadable:
        with pytest.raises(UnreadableAnswer, match="Type"):
            course.mark(problem, typed)


@pytest.mark.parametrize("id", QUESTIONS)
def test_it_is_stored_drawn_and_typed_and_its_dials_can_give_the_answer(course, id):
    problem = problem_of(course, id)
    blocks = course.subject.question_blocks(problem)
    picture = blocks[-1]
    assert isinstance(picture, Answerable)
    assert blocks_from_data(blocks_to_data(blocks)) == blocks
    assert all(map(figure_text, blocks[1:]))
    assert problem.answer not in to_speech(blocks, pictures=True)
    near = picture.near_misses(problem.answer)
    assert {course.mark(problem, each) for each in near or picture.options[:1]} == {Mark.WRONG}
    controls = json.loads(json.dumps(picture.controls()))
    if "frame" in controls and id not in ("clock", "minute"):
        ElementTree.fromstring(controls["drawing"])
        before, between, after = controls["frame"]
        dials = zip(controls["dials"], picture.setting(problem.answer), strict=True)
        sent = before + between.join(filter(None, (dial["words"][value] for dial, value in dials))) + after
        assert course.mark(problem, sent) is Mark.RIGHT


@pytest.mark.parametrize(
    ("id", "typed", "mistake"),
    [
        ("blocks", "4t 3o", "build-swaps-places"),
        ("shade", "B E", "shades-the-rest"),
        ("cut-bar", "A C E", "counts-cuts"),
        ("cut-bar", "A B", "cuts-unequal-parts"),
        ("order", "BADC", "orders-backwards"),
        ("pictures", "4, 7, 2", "graph-ignores-key"),
        ("plot", "1 0 1 1 0", "plot-once-each"),
    ],
)
def test_it_brings_its_own_mistakes(course, id, typed, mistake):
    problem, subject = problem_of(course, id), course.subject
    rules = subject.rules_for(problem)
    matched = [
        rule
        for rule in rules
        if any(subject.match(problem, typed, each) for each in subject.follow(problem, (rule,)))
    ]
    assert matched == [mistake]


@pytest.mark.parametrize(
    "whole",
    [
        Whole("circle", (1, 3, 2), wedges=True),
        Whole("square", (1,) * 8, wedges=True),
        Whole("rectangle", (1, 1, 1), wedges=True),
        Whole("rectangle", (1, 2, 3, 3), rows=2),
    ],
)
def test_a_parts_area_is_as_its_size(whole):
    def area(corners):
        return abs(
            sum(a * d - b * c for (a, b), (c, d) in zip(corners, corners[1:] + corners[:1], strict=True))
        )

    areas = list(map(area, whole.outlines()))
    assert [each / sum(areas) for each in areas] == pytest.approx(
        [each / sum(whole.sizes) for each in whole.sizes]
    )


@pytest.mark.parametrize(
    ("keys", "lines", "heard"),
    [
        (
            'graph = { names = ["Al", "Bo"], values = [10, 5], step = 5 }',
            ["Al |########", "Bo |####"],
            "Al: block, block.",
        ),
        (
            'graph = { type = "picture", names = ["Al", "Bo"], values = [4, 3], step = 2 }',
            ["Al | () ()", "Bo | () ("],
            "Bo: picture, half a picture.",
        ),
        (
            'graph = { type = "tally", names = ["Al", "Bo"], values = [7, 1] }',
            ["Al | ||||/ ||", "Bo | |"],
            "a bundle of five, mark, mark.",
        ),
        (
            'graph = { type = "line plot", from = 3, values = [1, 2] }',
            ["          x", "   x      x"],
            "4: cross, cross.",
        ),
    ],
)
def test_a_graph_to_read_leaves_the_counting_to_the_child(tmp_path, keys, lines, heard):
    (graph,) = one_item(tmp_path, "2", keys)
    assert figure_text(graph).split("\n")[:2] == lines
    assert heard in " ".join(graph.spoken())


@pytest.mark.parametrize(
    ("answer", "keys", "cause"),
    [
        ("11", "build = {}", "these pieces can make"),
        ("10", 'build = { with = "coins", coins = [10, 5] }', "gives it away"),
        ("3", 'build = { with = "beans" }', "as 'with'"),
        ("3", "build = { places = 2 }", "unknown key 'places'"),
        ("1/3", "shade = { parts = 4 }", "these parts can show"),
        ("1/2", "shade = { sizes = [1, 2] }", "equal 'parts'"),
        ("3", "cut = { spaces = 8 }", "these lines can make"),
        ("1, 2, 3", "order = { cards = [1, 2, 3] }", "the order that the cards are shown in"),
        ("1, 2", "order = { cards = [1, 2, 2] }", "all differ"),
        ("odd", 'sort = { cards = [1, 2], groups = ["odd", "even"] }', "a group for each card"),
        ("3:07", "set_clock = {}", "step can show"),
        ("3, 4", 'make_graph = { names = ["a", "b"], step = 2 }', "steps and room"),
        ("3", 'graph = { names = ["a", "b"], values = [1, 99] }', "up to 10 steps"),
        ("3", 'things = { names = ["yaks"], counts = [3] }', "have icons"),
        ("3", 'sticks = { lengths = ["1/3"], parts = 4 }', "end on a mark"),
    ],
)
def test_what_cannot_be_asked_is_refused_with_its_cause(tmp_path, answer, keys, cause):
    with pytest.raises(CurriculumError, match=cause):
        one_item(tmp_path, answer, keys)


def test_a_worksheet_is_marked_from_what_its_key_says(tmp_path):
    with Engine(":memory:", curriculum=FILE) as engine:
        sam = engine.add_learner("Sam", grade=1)
        sheet = write_worksheet(sam, tmp_path / "sheet.html", problems=6)
        assert sheet.key.read_text("utf-8").count("To enter what was drawn: Type") == 6
        marked = record_worksheet(sam, sheet.path, [each.answer for each in sheet.problems])
        assert [each.diagnosis.correct for each in marked] == [True] * 6
