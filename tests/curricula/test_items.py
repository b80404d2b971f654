"""Asking, marking and diagnosing the items of a curriculum that is written in files alone."""

import json

import pytest

from learnloop import Mark, UnreadableAnswer, UnreadableProblem
from learnloop.content.pictures.clock import Clock, hands_in_words
from learnloop.diagnosis.causes import judge
from learnloop.render.text import figure_text

SWITZERLAND = "What is the capital of Switzerland?"
AUSTRALIA = "What is the capital of Australia?"


@pytest.fixture
def one_item(read):
    def make(answer, more="", question="Well?"):
        head = '[[skill]]\nid = "a"\nname = "A"\ngrade = 1\n[[skill.item]]\n'
        curriculum = read(f'{head}question = "{question}"\nanswer = {json.dumps(answer)}\n{more}').accepted()
        return curriculum, curriculum.problem("a", seed=0)

    return make


@pytest.mark.parametrize(
    ("answer", "right", "wrong", "unreadable"),
    [
        ("New York", "new  york|NEW YORK.|“New York”", "York|Newark", "asdfgh|;;;|I don't know"),
        ("U.S.A.", "usa|U. S. A", "UK", "?"),
        ("seven", "Seven", "7", "!!"),
        ("3/4", "3 / 4|3⁄4", "4/3|34", "/"),
        ("1½", "1 1/2", "11/2", "?"),
        ("10²", "10^2", "102", "?"),
        ("<", " < ", ">", "asdfgh"),
        ("4235", "4,235|4 235|4235.|=4235|4235 apples", "4,253|42.35|-4235|4235 thousand", "many|4235 or 5"),
        ("0", "0|zero|0.0", "1", "asdfgh|;;;"),
        ("24 inches", '24|24in|24 Inches|24"|twenty-four|2 feet', "24 feet|25", "inches"),
        ("12 square meters", "12|12 m²|12m2|12 sq m|12 metres squared", "12 m|12 cm²", "square"),
        ("12 N", "12|12N|12.0 newtons|it is 12 N", "12 kg|12 J|21 N", "lots"),
        ("9.8 m/s²", "9.8|9.80 m/s^2|9.8m/s2", "9.8 m/s|98", "fast"),
        ("true", "TRUE|t|yes", "false|no|f", "asdfgh"),
        ("no", "No.|n", "yes|y", "asdfgh"),
        ("$1.50", "1.50|1.5|150c|150|$ 1,50|150 cents|1 dollar and 50 cents", "$150|1.05|1.50c|15", "lots"),
        ("45c", "45|45¢|$0.45|.45|forty-five cents", "$45|0.45c|54", "c"),
        ("3:05", "3.05|03:05|3 05|305|3:05 p.m.|five past three|three oh five", "3:50|5:03|3", "soon"),
        ("12:45", "quarter to 1|15 minutes to one", "quarter to 12|1:45", "quarter"),
        ("3:00 pm", "3|3pm|three o'clock|3 oclock", "3 a.m.|3:30", "pm"),
    ],
)
def test_marking_forgives_only_what_is_not_being_tested(one_item, answer, right, wrong, unreadable):
    curriculum, problem = one_item(answer)
    for typed, mark in [(right, Mark.RIGHT), (wrong, Mark.WRONG)]:
        assert {text: curriculum.mark(problem, text) for text in typed.split("|")} == dict.fromkeys(
            typed.split("|"), mark
        )
    for text in unreadable.split("|"):
        with pytest.raises(UnreadableAnswer):
            curriculum.mark(problem, text)


def test_exact_marking_tests_capitals_and_other_answers_can_be_accepted(one_item):
    curriculum, problem = one_item("It's May.", 'marking = "exact"\naccept = ["It is May."]')
    marks = [curriculum.mark(problem, text) for text in ("It’s  May.", "It is May.", "It's may.", "It's May")]
    assert marks == [Mark.RIGHT, Mark.RIGHT, Mark.WRONG, Mark.WRONG]


def test_a_choice_is_picked_by_letter_or_in_words(read, sound):
    curriculum = read(sound).accepted()
    problem = curriculum.parse(AUSTRALIA.lower())
    assert problem.prompt == f"{AUSTRALIA}\n  a) Sydney\n  b) Canberra\n  c) Perth"
    assert all(judge(curriculum, problem, text).correct for text in ("b", "(B)", "canberra", "b) Canberra"))
    assert {judge(curriculum, problem, text).candidates[0].ids for text in ("a", "Sydney")} == {("biggest",)}
    assert judge(curriculum, problem, "c").kind == "unexplained"
    assert curriculum.subject.guess_chance(problem, "c") == 1 / 2
    for text in ("d", "Paris", "a) Canberra"):
        with pytest.raises(UnreadableAnswer, match="from a to c"):
            curriculum.mark(problem, text)


def test_choices_that_are_letters_are_numbered(one_item):
    curriculum, problem = one_item("a", 'choices = ["an", "a"]')
    assert problem.prompt.endswith("1) an\n  2) a")
    assert [curriculum.mark(problem, text) for text in "a21"] == [Mark.RIGHT, Mark.RIGHT, Mark.WRONG]


def test_a_stored_letter_keeps_its_meaning_when_the_choices_are_edited(read, sound):
    stored = read(sound).accepted().parse(AUSTRALIA).text
    edited = read(sound.replace('"Sydney", "Canberra", "Perth"', '"Canberra", "Darwin", "Sydney"')).accepted()
    assert edited.mark(edited.parse(stored), "b") is Mark.RIGHT
    assert judge(edited, edited.parse(stored), "a").candidates[0].ids == ("biggest",)


def test_shuffled_choices_are_one_item_and_read_back(one_item):
    curriculum, _ = one_item("x1", 'choices = ["x1", "x2", "x3"]\nshuffle = true')
    problems = {curriculum.problem("a", seed=seed) for seed in range(40)}
    assert len(problems) == 6 and len({problem.item for problem in problems}) == 1
    assert all(curriculum.parse(problem.text) == problem for problem in problems)


def test_an_id_keeps_old_answers_through_rewording(one_item):
    _, before = one_item("Bern", 'id = "swiss"', SWITZERLAND)
    curriculum, after = one_item("Bern", 'id = "swiss"', "Name the Swiss capital.")
    assert curriculum.parse(before.text) == curriculum.parse("swiss") == after
    with pytest.raises(UnreadableProblem):
        curriculum.parse(SWITZERLAND)


def test_one_question_can_have_several_sets_of_choices(one_item):
    second = '[[skill.item]]\nquestion = "Well?"\nanswer = "dog"\nchoices = ["dog", "dogg"]'
    curriculum, _ = one_item("cat", f'choices = ["kat", "cat"]\n{second}')
    assert curriculum.parse("Well? | a) dog | b) dogg").answer == "dog"
    with pytest.raises(UnreadableProblem, match="Several items"):
        curriculum.parse("Well?")


def test_a_near_miss_is_a_slip(read, sound):
    curriculum = read(sound).accepted()
    kinds = [
        judge(curriculum, curriculum.parse(SWITZERLAND), text).kind for text in ("Bren", "ZÜRICH", "Rome")
    ]
    assert kinds == ["slip", "misconception", "unexplained"]


def test_a_hint_that_tells_the_answer_is_not_shown(one_item):
    curriculum, problem = one_item("Bern", 'hints = ["Think of bears.", "It is bern."]')
    assert curriculum.subject.hints(problem) == ("Think of bears.",)


def test_blanks_are_replaced_and_never_evaluated(one_item):
    _, problem = one_item("x", 'with = { a = "{b}", b = "no" }', "{a} {a.__class__} {1+1}")
    assert problem.prompt == "{b} {a.__class__} {1+1}"


def test_a_clock_is_drawn_and_described():
    rows = figure_text(Clock(3, 30)).split("\n")
    assert all(rows[row][13] == "*" for row in (7, 8, 9, 10)) and "#" in rows[6][14:] + rows[7][14:]
    assert (
        hands_in_words(12, 2) == "The short hand is between 12 and 1. The long hand is 2 small marks past 12."
    )
