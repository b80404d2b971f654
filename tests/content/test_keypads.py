"""Each keypad has one module and one script, and an author can name it."""

import re
from pathlib import Path

import pytest

import learnloop
from learnloop import Mark
from learnloop.content import InputKind
from learnloop.content.keypads import KEYPADS
from learnloop.curriculum.lessons import GuidedStep
from learnloop.explaining.guiding import input_for
from learnloop.formats.question_banks.opening import check_curriculum

SCRIPTS = Path(learnloop.__file__).parent / "web/child/static/sheets"


@pytest.fixture(params=["item", "template"])
def asking(request, tmp_path):
    def check(answer, keys="", question="What is it?", above=""):
        draw = 'draw = { n = "1..30" }\n' * (request.param == "template")
        path = tmp_path / "course.toml"
        path.write_text(
            f'name = "course"\n[[skill]]\nid = "s"\nname = "S"\ngrade = 3\n{above}\n'
            f"[[skill.{request.param}]]\n{draw}"
            f'question = "{question}{" ({n})" * bool(draw)}"\nanswer = "{answer}"\n{keys}\n',
            encoding="utf-8",
        )
        return check_curriculum(path)

    return check


def input_of(checked):
    course = checked.accepted()
    return course.subject.answer_input(course.problem("s", seed=0))


@pytest.mark.parametrize("kind", sorted(set(InputKind) - {InputKind.PICTURE}))
def test_a_kind_has_a_described_keypad_and_a_script_of_its_modules_name(kind):
    keypad = type(KEYPADS[kind])
    script = (SCRIPTS / f"{keypad.__module__.rpartition('.')[2]}.js").read_text(encoding="utf-8")
    assert keypad.__doc__
    assert re.search(rf'^register\(.*"{kind}"', script, re.MULTILINE)


@pytest.mark.parametrize(
    ("answer", "kind"),
    [
        ("1,200", "whole"),
        ("3.0", "decimal"),
        ("2 1/3", "fraction"),
        ("7 R 2", "remainder"),
        ("$1.25", "money"),
        ("45c", "money"),
        ("3:05", "time"),
        ("Bern", "word"),
        ("New York", "text"),
        ("-4", "text"),
    ],
)
def test_a_question_and_a_guided_step_get_the_plainest_keypad_that_will_do(asking, answer, kind):
    assert input_of(asking(answer)).kind == kind
    assert input_for(GuidedStep("step", "What is it?", answer)).kind == kind


def test_digits_alone_would_tell_the_sign_among_signed_numbers(asking):
    assert input_of(asking("3", question="What is -2 + 5?")).kind == "text"


def test_a_word_with_an_accent_is_typed_on_the_devices_keyboard():
    assert KEYPADS[InputKind.WORD].fitted_to("café").kind == "text"
    assert input_for(GuidedStep("step", "What is it?", "café")).kind == "text"


@pytest.mark.parametrize(
    ("kind", "answer", "typed"),
    [
        ("decimal", "4", "4.0"),
        ("fraction", "2", "2"),
        ("remainder", "7", "7 R 0"),
        ("money", "1.25", "$1.25"),
        ("word", "New York", "new york"),
        ("text", "12", "12"),
        ("sign", "<", "<"),
    ],
)
def test_a_named_keypad_is_used_and_what_it_sends_is_read(asking, kind, answer, typed):
    checked = asking(answer, f'input = "{kind}"')
    course = checked.accepted()
    assert input_of(checked).kind == kind
    assert course.subject.mark(course.problem("s", seed=0), typed) is Mark.RIGHT


def test_a_skill_names_a_keypad_for_all_its_questions(asking):
    assert input_of(asking("=", above='input = "sign"')).choices == ("<", "=", ">")


@pytest.mark.parametrize(
    ("answer", "keys", "cause"),
    [
        ("2.5", 'input = "whole"', "the answer '2.5' cannot be given with the input 'whole'"),
        ("12", 'input = "word"', "cannot be given with the input 'word'"),
        ("4", 'input = "choice"', "the input 'choice' needs 'choices'"),
        ("4", 'input = "whole"\nchoices = ["4", "5"]', "the input 'whole' cannot have 'choices'"),
        ("4", 'input = "sign"\nchoices = ["4", "5"]', "the input 'sign' has its own choices"),
        ("3:00", 'input = "time"\nset_clock = {}', "answered on its picture cannot have the input 'time'"),
        ("4", 'input = "abacus"', "'input' must be whole, decimal, fraction"),
    ],
)
def test_a_keypad_that_cannot_give_the_answer_is_refused(asking, answer, keys, cause):
    assert any(cause in str(fault) and not fault.warning for fault in asking(answer, keys).faults)
