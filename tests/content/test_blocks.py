"""Questions and lessons as data, and what each renderer makes of them."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from textwrap import dedent
from xml.etree import ElementTree

import pytest
from families import HOSTILE, Page, is_plain

from learnloop import InvalidInput, Lesson, Mark, Problem, Step, Subject, content
from learnloop.cli.signs import STAND_INS
from learnloop.cli.terminal.screen import Screen
from learnloop.content import Picture, Written, blocks_from_data, blocks_to_data
from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.lessons import LessonKind, LessonPlan
from learnloop.curriculum.loader import load_curriculum
from learnloop.curriculum.teaching import lesson_for
from learnloop.render import describe, to_html, to_speech, to_svg, to_text

SCHEMA = Path(__file__).resolve().parents[2] / "docs" / "blocks.schema.json"


def lesson_of(course, example, following, kind):
    return lesson_for(course, LessonPlan(kind, example.skill, 1.0, example), following).blocks


@pytest.mark.parametrize("name", ["maths", "spelling"])
def test_every_skill_renders_in_every_way_and_survives_json(name):
    course = load_curriculum(name)
    for skill in course.skills:
        problem, example = course.problem(skill, seed=0), course.problem(skill, seed=1)
        lessons = (
            lesson_of(course, example, problem, kind)
            for kind in (LessonKind.PICTURE, LessonKind.WORKED_EXAMPLE)
        )
        for blocks in (course.subject.question_blocks(problem), *lessons):
            assert blocks_from_data(json.loads(json.dumps(blocks_to_data(blocks)))) == blocks
            assert is_plain(to_text(blocks)) and to_speech(blocks) and Page(to_html(blocks)).text
            for block in blocks:
                if isinstance(block, Written | Picture):
                    assert ElementTree.fromstring(to_svg(block)).get("aria-label")


def test_a_terminal_with_only_ascii_has_a_stand_in_for_each_sign(cli):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": ""}
    command = ["curriculum", "show", "maths", "--skill", "div-3-4", "--lessons"]
    shown = cli(*command).out
    ran = subprocess.run(
        [sys.executable, "-m", "learnloop", *command], env=os.environ | ascii_only, capture_output=True
    )
    assert "÷" in shown and (ran.returncode, ran.stderr) == (0, b"")
    assert ran.stdout.split() == shown.replace("÷", "/").encode("ascii").split()
    assert "2×3 m² m³ 90° 5¢ £1 €1 Zoë".encode("ascii", STAND_INS) == b"2x3 m^2 m^3 90 deg 5c GBP 1 EUR 1 Zo?"


def test_the_schema_in_the_docs_is_up_to_date():
    def shape(text):
        """Older releases of pydantic leave the descriptions out."""
        return json.loads(text, object_hook=lambda found: found | {"description": None})

    assert shape(SCHEMA.read_text("utf-8")) == shape(json.dumps(content.json_schema())), (
        "run python docs/make_schema.py"
    )


def test_data_that_is_not_blocks_is_refused_with_its_place():
    with pytest.raises(InvalidInput, match=r"0\.clock\.minute: field required"):
        blocks_from_data([{"kind": "clock", "hour": 3}])


def has_picture(blocks):
    return any(isinstance(block, Picture) for block in blocks)


# Templates where a picture would be the answer: what is measured, which is longer, where a hand points.
ANSWERED_BY_A_PICTURE = {"what-we-find-out", "by-way-of-a-string", "find-a-hand"}
# A clock would change its stored text, against which earlier releases logged answers.
ANSWERED_BY_A_PICTURE |= {"write-half-past"}


def test_every_young_childs_question_has_a_picture_and_few_words(maths):
    young = [id for id, skill in maths.skills.items() if skill.grade <= 1]
    for problem in (maths.problem(id, seed=seed) for id in young for seed in range(12)):
        blocks = maths.subject.question_blocks(problem)
        assert has_picture(blocks) != (problem.template in ANSWERED_BY_A_PICTURE), problem
        is_told = problem.form in ("story", "claim") or problem.skill.startswith("story")
        assert len(to_speech(blocks).split()) <= (28 if is_told else 14), problem


def test_an_older_child_gets_a_picture_only_where_it_is_the_question(maths):
    def kinds(text):
        return [block.kind for block in maths.subject.question_blocks(maths.parse(text), grade=2)]

    assert (kinds("14 - 5"), kinds("count 4")) == (["equation"], ["text", "counters"])


def test_every_skill_has_a_picture_lesson(maths):
    def pictured(skill):
        drawn = (maths.subject.picture_blocks(maths.problem(skill, seed=seed)) for seed in range(12))
        return any(map(has_picture, drawn)) or any(has_picture(each.blocks) for each in maths.lessons(skill))

    assert [skill for skill in maths.skills if not pictured(skill)] == []


def values_in(data):
    if isinstance(data, dict | list):
        return {
            value for part in (data.values() if isinstance(data, dict) else data) for value in values_in(part)
        }
    return {str(data)}


def test_a_question_does_not_hold_its_answer(maths, problems):
    for problem in problems:
        if (
            problem.answer not in re.findall(r"[\d./]*\d|[A-Za-z]+", problem.prompt)
            and len(problem.answer) > 1
        ):
            # The answer is of course among the choices.
            blocks = [each for each in maths.subject.question_blocks(problem) if each.kind != "choices"]
            # "25 over 360" is one number, as 25/360 is in the prompt.
            spoken = to_speech(blocks, pictures=True)
            for top, bottom in re.findall(r"(\d+)/(\d+)", problem.prompt):
                spoken = spoken.replace(f"{top} over {bottom}", f"{top}/{bottom}")
            assert problem.answer not in values_in(blocks_to_data(blocks)), problem
            assert problem.answer not in re.findall(r"[\d./]*\d", spoken), problem


def test_a_bar_models_sizes_are_shares_and_not_the_missing_amount(maths, problems):
    blocks = [block for each in problems if each.template for block in maths.subject.question_blocks(each)]
    sizes = [piece.size for each in blocks if each.kind == "bar-model" for row in each.rows for piece in row]
    assert sizes and max(sizes) <= 1


def test_the_released_layout_is_what_the_block_renders_to(maths):
    for problem in (maths.problem(id, seed=n, own=True) for id in maths.subject.own.skills for n in range(4)):
        if problem.layout:
            written = [
                block for block in maths.subject.question_blocks(problem) if isinstance(block, Written)
            ]
            assert dedent(to_text(written)) == problem.layout


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("52 - 38", "whole"),
        ("0.5 + 0.5", "decimal"),
        ("1/2 + 1/2", "fraction"),
        ("3 / 4", "fraction"),
        ("17 / 5", "remainder"),
        ("7 ? 9", "sign"),
        ("7 odd or even", "choice"),
        ("1/2 = _/6", "whole"),
        ("3 - 5", "text"),
    ],
)
def test_a_question_says_how_it_is_answered(maths, text, kind):
    assert maths.subject.answer_input(maths.parse(text)).kind == kind


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("52 - 38", "52 minus 38 equals what?"),
        ("2 1/2 * 3/4", "2 and 1 half times 3 fourths equals what?"),
        ("count 3", "How many stars?"),
        ("1/2 = _/6", "What number goes in the gap? 1 half equals what over 6?"),
    ],
)
def test_a_question_can_be_spoken(maths, text, said):
    assert to_speech(maths.subject.question_blocks(maths.parse(text))) == said


def test_signs_in_a_sentence_are_spoken_as_words():
    said = describe(content.Text("So 3 x 4 - 1 = 11, and 2/15 < 1/3."))
    assert said == "So 3 times 4 minus 1 equals 11, and 2 over 15 is less than 1 third."


@pytest.mark.parametrize("text", ["£3.50 + £1.75", "20, _, 40, 50", "45 minutes after 3:30", "3 m = __ cm"])
def test_a_question_in_somebody_elses_words_keeps_them(maths, text):
    problem = maths.parse(text)
    assert maths.subject.question_blocks(problem)[0].text == problem.prompt and problem.layout is None
    assert problem.answer in to_text(
        lesson_of(maths, problem, maths.parse("1 + 1"), LessonKind.WORKED_EXAMPLE)
    )


def test_a_terminal_wraps_sentences_and_leaves_figures_whole(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "24")
    bar = content.FractionBars((content.Bar(2, ("first",)),))
    Screen().show_blocks([content.Text("How much of this long bar is shaded?\x1b"), bar])
    assert capsys.readouterr().out.splitlines() == [
        "How much of this long",
        "bar is shaded?\\x1b",
        to_text([bar]),
    ]


def test_text_stays_text_in_every_block():
    text = f'"{HOSTILE}\x1b'
    blocks = (
        content.Text(text),
        content.Preformatted(text),
        content.Steps((content.WorkStep(text, text),)),
        content.Choices((content.Option(text, text),)),
        content.Equation(((content.Term(text, text, text),),)),
        content.Coins((1,), text),
        content.Image(f"data:image/png,{text}", text),
        content.Image("https://example.org/tracker.png", text),
    )
    html = to_html(blocks)
    assert Page(html).names <= {
        "div",
        "p",
        "pre",
        "ol",
        "ul",
        "li",
        "b",
        "svg",
        "text",
        "path",
        "circle",
        "img",
    }
    assert "\x1b" not in html and "example.org" not in html and " style=" not in html


def test_a_step_with_a_lesson_in_blocks_survives_json(maths):
    problem = maths.parse("74 - 56")
    blocks = lesson_of(maths, maths.parse("61 - 27"), problem, LessonKind.WORKED_EXAMPLE)
    step = Step(problem, "learn", "", Lesson(to_text(blocks), blocks=blocks))
    assert Step.from_dict(json.loads(json.dumps(step.to_dict()))) == step


def test_a_released_step_still_loads(maths):
    problem = {"text": "3 + 4", "prompt": "3 + 4 = ?", "answer": "7", "skill": "add-10", "layout": None}
    lesson = {"text": "Count on.", "kind": "hint", "about": "add-10", "probability": 1.0}
    step = Step.from_dict(
        {"problem": problem, "purpose": "learn", "reason": "", "lesson": lesson, "rest": None}
    )
    assert step.lesson.blocks == (content.Text("Count on."),)


class TextOnly(Subject):
    def generate(self, skill, rng):
        raise NotImplementedError

    def parse(self, text):
        return Problem(text, f"How many bars in {text}?", str(len(text)), "count-10")

    def mark(self, problem, answer):
        return Mark.RIGHT if answer == problem.answer else Mark.WRONG

    def picture(self, problem):
        return "  ".join(problem.text)


def test_a_subject_that_gives_only_text_gets_blocks(maths):
    course = Curriculum("tally", "Tally", TextOnly(maths.skills), "")
    problem = course.parse("||||")
    assert course.subject.question_blocks(problem) == (content.Text(problem.prompt, "question"),)
    assert course.subject.answer_input(problem).kind == "text"
    assert content.Preformatted("|  |") in lesson_of(course, course.parse("||"), problem, LessonKind.PICTURE)
