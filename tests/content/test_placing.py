"""Placing a number on a number line: marked, diagnosed, and fair wherever it is asked."""

import pytest
from typer.testing import CliRunner

from learnloop import Engine, UnreadableAnswer, record_worksheet, write_worksheet
from learnloop.cli.app import app
from learnloop.content import blocks_from_data, blocks_to_data
from learnloop.curriculum.loader import load_curriculum
from learnloop.curriculum.values import Mark
from learnloop.errors import CurriculumError
from learnloop.render import to_html, to_speech, to_text

FILE = """name = "lines"
{top}
[[skill]]
id = "line"
name = "Number lines"
grade = 3
[[skill.{table}]]
form = "number-line"
question = "Where does {number} go?"
answer = "{number}"
number_line = {{ {line} }}
{more}
"""
FIFTHS = "to = 1, spaces = 5"


@pytest.fixture(params=["template", "item"])
def write(request, tmp_path):
    def make(number, line, more="", top=""):
        path = tmp_path / "lines.toml"
        path.write_text(FILE.format(table=request.param, number=number, line=line, more=more, top=top))
        return path

    return make


@pytest.fixture
def ask(write):
    def make(*given, **more):
        course = load_curriculum(write(*given, **more))
        return course, course.problem("line", seed=0)

    return make


@pytest.mark.parametrize(
    ("number", "line", "right"),
    [
        ("2/5", FIFTHS, "C"),
        ("1 1/4", "to = 2, spaces = 8, label_every = 4", "F"),
        ("0.3", "from = 0.1, to = 0.6, spaces = 5", "C"),
        ("-2", "from = -5, to = 5, spaces = 10, label_every = 5", "D"),
        ("3,000", "to = 10000, spaces = 10", "D"),
        ("37", "to = 100, tolerance = 7", "HJG"),
        ("37", "to = 100, tolerance = 2", "H"),
    ],
)
def test_only_the_places_within_the_tolerance_are_right(ask, number, line, right):
    course, problem = ask(number, line)
    offered = course.subject.answer_input(problem)
    assert (offered.kind, problem.answer, problem.form) == ("picture", right[0], "number-line")
    assert {each for each in offered.choices if course.mark(problem, each) is Mark.RIGHT} == set(right)
    assert course.parse(problem.text) == problem


def test_a_letter_is_read_however_it_is_typed_and_the_number_is_no_answer(ask):
    course, problem = ask("2/5", FIFTHS)
    assert {course.mark(problem, each) for each in ("c", " C. ", "(c)", "I think it is C")} == {Mark.RIGHT}
    for typed in ("2/5", "0.4", "2", "Z", "BC"):
        with pytest.raises(UnreadableAnswer, match="from A to F"):
            course.mark(problem, typed)
    assert course.subject.guess_chance(problem, "A") == 1 / 5


def test_the_picture_is_the_same_whatever_the_answer(ask):
    def shown(number):
        course, problem = ask(number, FIFTHS)
        _, *picture = course.subject.question_blocks(problem)
        assert list(blocks_from_data(blocks_to_data(picture))) == picture
        return to_text(picture), to_html(picture), to_speech(picture, pictures=True), blocks_to_data(picture)

    text, _, speech, _ = shown("2/5")
    assert shown("2/5") == shown("4/5")
    assert [line.strip() for line in text.split("\n")[:3]] == [
        "A       B       C       D       E       F",
        "+-------+-------+-------+-------+-------+",
        "0                                       1",
    ]
    assert speech.endswith("A, B, C, D, E, F. A is at 0 and F is at 1.")


@pytest.mark.parametrize(
    ("number", "line", "wrong"),
    [
        ("4", "to = 20, spaces = 10", {"counts-marks": "B", "from-wrong-end": "J", "spaces-as-ones": "E"}),
        ("3/4", "to = 2, spaces = 8", {"counts-marks": "C", "from-wrong-end": "F", "as-one-whole": "G"}),
        ("1/2", "to = 1, spaces = 4", {"counts-marks": "B"}),
        ("20", "to = 100, tolerance = 5", {"from-wrong-end": "SRT"}),
    ],
)
def test_it_brings_its_own_mistakes(ask, number, line, wrong):
    course, problem = ask(number, line)
    subject = course.subject
    found = {rule: "".join(subject.follow(problem, (rule,))) for rule in subject.rules_for(problem)}
    assert found == {f"line-{name}": letters for name, letters in wrong.items()}
    assert found.keys() <= course.misconceptions.keys()


def test_an_author_adds_a_mistake_as_a_number_and_rewords_one_of_its_own(ask):
    top = "".join(f'[[misconception]]\nid = "{id}"\nname = "Mine"\n' for id in ("far", "line-counts-marks"))
    course, problem = ask("2/5", FIFTHS, 'wrong = { far = "4/5" }', top=top)
    assert course.subject.follow(problem, ("far",)) == ("E",)
    assert course.misconceptions["line-counts-marks"].name == "Mine"


@pytest.mark.parametrize(
    ("number", "line", "cause"),
    [
        ("7", FIFTHS, "is not a number from 0 to 1"),
        ("1/0", FIFTHS, "is not a number from 0 to 1"),
        ("1/3", FIFTHS, "is at no place"),
        ("5", "to = 10, spaces = 10, label_every = 5", "gives it away"),
        ("1", "from = 5, to = 2", "'from' below"),
        ("1", "to = 50, spaces = 50", "from 1 to 20 'spaces'"),
        ("1", "to = 10, tolerance = 5", "less than a quarter"),
        ("1", "to = 10, ticks = 5", "unknown key 'ticks'"),
        ("50", "to = 2000, spaces = 20, label_every = 1", "no room"),
    ],
)
def test_a_line_that_cannot_be_asked_is_refused_with_its_cause(write, number, line, cause):
    with pytest.raises(CurriculumError, match=cause):
        load_curriculum(write(number, line))


def test_a_child_who_counts_marks_is_found_out(tmp_path):
    path = tmp_path / "lines.toml"
    more = 'draw = { n = "1..19" }'
    path.write_text(
        FILE.format(table="template", number="{n}", line="to = 20, spaces = 20", more=more, top="")
    )
    with Engine(":memory:", curriculum=path) as engine:
        sam = engine.add_learner("Sam", grade=3)
        for number, letter in ((3, "C"), (7, "G"), (5, "E"), (12, "M")):
            sam.record(engine.curriculum.parse(f"Where does {number} go?"), letter)
        assert sam.state().misconceptions["line-counts-marks"].status == "confirmed"


LINES = """\
name = "lines"

[[skill]]
id = "fractions-on-a-line"
name = "Fractions on a number line"
grade = 3

[[skill.template]]
form = "number-line"
draw = { top = "1..7", parts = [3, 4, 5, 6, 8] }
where = "top < parts"
question = "Where does {top}/{parts} go?"
answer = "{top}/{parts}"
number_line = { from = 0, to = 1, spaces = "{parts}" }
hints = ["How many equal jumps go from 0 to 1?"]
steps = ["Each jump is 1/{parts}.", "Start at 0 and make {top} of them. You land on {answer}."]

[[skill]]
id = "estimate-on-a-line"
name = "Numbers to 100 on an empty line"
grade = 2

[[skill.template]]
form = "number-line"
draw = { n = "11..89" }
question = "About where does {n} go?"
answer = "{n}"
number_line = { to = 100, tolerance = 7 }
"""


def test_a_line_is_printed_and_its_letters_are_entered(tmp_path):
    (path := tmp_path / "lines.toml").write_text(LINES)
    with Engine(":memory:", curriculum=path) as engine:
        sam = engine.add_learner("Sam", grade=3)
        sheet = write_worksheet(sam, tmp_path / "sheet.html", problems=3)
        assert sheet.path.read_text("utf-8").count("Nearest letter:") == 3
        marked = record_worksheet(
            sam, sheet.path, ["a", *(each.answer.lower() for each in sheet.problems[1:])]
        )
        assert [each.diagnosis.correct for each in marked] == [False, True, True]


def test_a_letter_on_the_line_is_no_shortcut_in_the_terminal(write, tmp_path):
    options = ["--db", str(tmp_path / "t.db"), "--curriculum", str(write("19", "to = 20, spaces = 20"))]
    command = ["practice", "Sam", "--grade", "3", "--problems", "1", *options]
    for letter in "hsq":
        said = CliRunner().invoke(app, command, input=f"{letter}\n/quit\n").output
        assert "0 of 1 right" in said, said
