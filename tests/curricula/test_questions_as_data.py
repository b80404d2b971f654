"""A problem carries its question, and behaves the same however it reached its subject."""

import json
import pickle
import subprocess
import sys
from dataclasses import asdict, replace
from pathlib import Path

import pytest

from learnloop import Mark, Problem, Step, diagnose
from learnloop.curriculum.lessons import LessonKind, LessonPlan
from learnloop.curriculum.loader import load_curriculum
from learnloop.curriculum.teaching import lesson_for
from learnloop.explaining.working import as_asked
from learnloop.render import to_text

BUNDLED = ["maths", "spelling"]


def behaviour(course, problem):
    subject = course.subject
    wrong = [answer for rule in subject.rules_for(problem) for answer in subject.follow(problem, (rule,))]
    return (
        course.mark(problem, problem.answer),
        wrong,
        [diagnose(problem, answer, curriculum=course) for answer in wrong[:1]],
        subject.hints(problem),
        subject.solution(problem),
        subject.question_blocks(problem),
        subject.picture_blocks(problem),
        subject.answer_input(problem),
    )


def one_of_each_skill(course):
    return [course.problem(skill, seed=3) for skill in course.skills]


@pytest.mark.parametrize("name", BUNDLED)
def test_a_made_problem_is_the_one_that_its_text_reads_as(name):
    course = load_curriculum(name)
    for made in one_of_each_skill(course):
        read = course.parse(made.text).under(made.skill)
        assert asdict(read) == asdict(made)
        assert behaviour(course, read) == behaviour(course, made)


@pytest.mark.parametrize("name", BUNDLED)
def test_neither_text_nor_prompt_nor_layout_is_read_again(name):
    course = load_curriculum(name)
    for problem in one_of_each_skill(course):
        before = course.mark(problem, problem.answer), course.subject.question_blocks(problem)
        told = course.subject.hints(problem), course.subject.solution(problem), as_asked(problem)
        for field in ("text", "prompt", "layout"):
            object.__setattr__(problem, field, "???")
        assert (course.mark(problem, problem.answer), course.subject.question_blocks(problem)) == before
        assert (course.subject.hints(problem), course.subject.solution(problem), as_asked(problem)) == told


def test_a_lesson_may_say_a_word_that_the_question_itself_shows():
    maths = load_curriculum("maths")
    example, following = maths.parse("8 odd or even"), replace(maths.parse("7 odd or even"), prompt="")
    outline = LessonPlan(LessonKind.WORKED_EXAMPLE, example.skill, 1.0, example)
    assert "odd" in to_text(lesson_for(maths, outline, following).blocks)


@pytest.mark.parametrize("name", BUNDLED)
def test_a_problem_that_lost_its_question_on_the_way_behaves_the_same(name):
    course = load_curriculum(name)
    for made in one_of_each_skill(course)[::9]:
        sent = json.loads(json.dumps(Step(made, "learn", "").to_dict()))
        assert "_question" not in sent["problem"]
        copies = Step.from_dict(sent).problem, pickle.loads(pickle.dumps(made)), replace(made)
        for copy in copies:
            assert (copy, hash(copy)) == (made, hash(made))
            assert behaviour(course, copy) == behaviour(course, made)


def test_a_problem_that_an_app_builds_or_alters_goes_by_its_text():
    maths = load_curriculum("maths")
    own = Problem("52 - 38", "What is left?", "14", "anything")
    assert "26" in maths.subject.follow(own, ("smaller-from-larger",))
    assert maths.mark(replace(maths.parse("52 - 38"), text="52 - 37"), "15") is Mark.RIGHT


def test_a_question_is_read_once_and_never_handed_to_another_reader():
    texts = []

    def read(text):
        texts.append(text)
        return int(text)

    problem = Problem("7", "?", "49", "squares")
    assert (problem.question(read), problem.question(read), texts) == (7, 7, ["7"])
    assert problem.question(list) == ["7"]


@pytest.mark.parametrize(
    ("name", "text", "shown"),
    [
        ("maths", "52 - 38", "52 - 38"),
        ("maths", "shaded [#..]", "shaded [#..]"),
        ("maths", "How many sides has a square? [key: 4]", "How many sides has a square?"),
        ("spelling", "hop + ing", "hop + ing"),
    ],
)
def test_what_is_shown_of_the_text_is_a_field(name, text, shown):
    assert load_curriculum(name).parse(text).shown == shown


def test_a_dictated_word_and_a_strange_subjects_brackets_are_not_shown():
    assert "because" not in load_curriculum("spelling").parse("spell because").shown
    assert Problem("capital of Peru [Lima]", "Name its capital.", "Lima", "s").shown == "Name its capital."


@pytest.mark.parametrize("version", ["v1", "v2"])
def test_a_text_of_each_skill_that_an_earlier_release_stored_keeps_its_answer(version):
    rows = (Path(__file__).parents[1] / "fixtures" / version / "problems.tsv").read_text(encoding="utf-8")
    for name, text, answer in (row.split("\t") for row in rows.splitlines()):
        course = load_curriculum(name)
        assert course.mark(course.parse(text), answer) is Mark.RIGHT, text


def test_a_variant_with_decimals_keeps_the_tag_that_it_was_stored_with():
    question = "A kite costs $0.95 and a yo-yo costs $0.45. How much do they cost together?"
    assert load_curriculum("measures").parse(question).text == f"{question} [add-money rgmwrfh]"


@pytest.mark.slow
def test_making_problems_loads_no_reader_of_school_sheets():
    program = (
        "import sys; from learnloop.curriculum.loader import load_curriculum; c = load_curriculum('maths');"
        "[c.mark(p, p.answer) for skill in c.skills for p in c.sample(skill)];"
        "sys.exit('learnloop.subjects.maths.parser.exercises' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
