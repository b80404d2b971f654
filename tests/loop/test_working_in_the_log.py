"""Working that is recorded with an answer: beliefs, the second try, replay, and the terminal."""

from datetime import UTC, datetime, timedelta

import pytest

import learnloop
from learnloop.cli.terminal.session import paper_in
from learnloop.cli.terminal.stepwise import Stepwise
from learnloop.curriculum.loader import load_curriculum
from learnloop.explaining.feedback import second_try_blocks
from learnloop.render import to_text

START = datetime(2026, 3, 2, 16, tzinfo=UTC)
LATER = START + timedelta(hours=1)
MATHS = load_curriculum("maths")
# Taking the smaller digit from the larger, not crossing out, and a slip in the tens all give these.
ALIKE = [
    ("52 - 27", "35", 12, 4),
    ("61 - 36", "35", 11, 5),
    ("83 - 28", "65", 13, 7),
    ("74 - 59", "25", 14, 6),
]


def taught(engine, name, borrows):
    child = engine.add_learner(name, grade=2)
    for minute, (problem, answer, ones, tens) in enumerate(ALIKE):
        working = {"borrows": borrows(ones, tens)}
        child.record(problem, answer, working=working, at=START + timedelta(minutes=minute), seconds=30)
    return child


def confirmed(child):
    return [id for id, each in child.state(at=LATER).misconceptions.items() if each.status == "confirmed"]


@pytest.mark.parametrize(
    ("borrows", "habits"),
    [
        (lambda ones, tens: ["", ""], ["smaller-from-larger"]),
        (lambda ones, tens: [ones, ""], ["borrow-no-decrement"]),
        (lambda ones, tens: [ones, tens], []),
    ],
)
def test_the_same_answers_confirm_the_habit_that_the_working_shows(borrows, habits):
    with learnloop.Engine(":memory:") as engine:
        assert confirmed(taught(engine, "Sam", borrows)) == habits


@pytest.mark.parametrize(("on_paper", "habits"), [(True, ["mul-no-shift"]), (False, [])])
def test_a_step_that_is_seen_on_paper_confirms_a_habit_one_answer_sooner(on_paper, habits):
    with learnloop.Engine(":memory:") as engine:
        child = engine.add_learner("Sam", grade=4)
        for minute, (problem, rows) in enumerate([("46 * 23", [138, 92]), ("57 * 34", [228, 171])]):
            assert confirmed(child) == []
            working = {"partials": rows} if on_paper else None
            child.record(
                problem, sum(rows), working=working, at=START + timedelta(minutes=minute), seconds=30
            )
        assert confirmed(child) == habits


def test_replaying_an_export_gives_the_same_state(tmp_path):
    with learnloop.Engine(":memory:") as engine, learnloop.Engine(":memory:") as other:
        child = taught(engine, "Sam", lambda ones, tens: (ones, ""))
        learnloop.export_file(child, tmp_path / "log.jsonl")
        learnloop.import_file(other, tmp_path / "log.jsonl")
        assert confirmed(other.learner("Sam")) == ["borrow-no-decrement"]
        assert other.learner("Sam").state(at=LATER).to_dict() == child.state(at=LATER).to_dict()


def test_working_of_the_wrong_shape_logs_nothing_and_leaves_the_question_open():
    with learnloop.Engine(":memory:") as engine:
        child = engine.add_learner("Sam", grade=2)
        session = child.start_session(problems=2)
        question = session.current()
        with pytest.raises(learnloop.InvalidInput, match="no key called 'sums'"):
            session.answer(question.step.problem.answer, working={"sums": [1]})
        with pytest.raises(learnloop.InvalidInput, match="but not lines"):
            child.record("52 - 27", "35", working={"lines": ["35"]})
        assert child.state().attempts == 0
        assert session.current().text == question.text


def test_the_second_try_shows_the_childs_own_paper_and_not_the_answer():
    problem = MATHS.parse("46 * 23")
    found = learnloop.diagnose(problem, "1064", working={"partials": [144, 920]}, curriculum=MATHS)
    said = to_text(second_try_blocks(MATHS, problem, "1064", found))
    assert "144  <-" in said and "Check your multiplying in row 1." in said
    assert "138" not in said and "1058" not in said


class Typist:
    def __init__(self, lines):
        self.lines = iter(lines.split("|"))

    def read(self, prompt):
        return next(self.lines)

    def show(self, *text):
        pass

    def show_blocks(self, blocks, *style, indent):
        to_text(blocks)


@pytest.mark.parametrize(
    ("text", "typed", "working", "last"),
    [
        ("52 - 27", "12|five|5||3|35", {"borrows": ["12", ""], "result": ["5", "3"]}, "35"),
        ("7 * 48", "6|5|33|336", {"carries": ["", "5"], "result": ["6", "33"]}, "336"),
        ("96 * 23", "288|1,920||2208", {"partials": ["288", "1920"]}, "2208"),
        ("96 / 4", "9|2|8|1||24", {"steps": [{"part": "9", "digit": "2", "taken": "8", "left": "1"}]}, "24"),
        ("1/2 + 1/3", "3/6 + 2/6||5/6", {"lines": ["3/6 + 2/6"]}, "5/6"),
        ("47 + 38", "5|quit", None, "quit"),
    ],
)
def test_the_terminal_takes_a_method_step_by_step(text, typed, working, last):
    paper = paper_in(MATHS.subject.question_blocks(MATHS.parse(text)))
    assert Stepwise(Typist(typed), MATHS).work(paper) == (working, last)


@pytest.mark.parametrize("text", ["8 + 5", "1/2 ? 1/3", "simplify 4/8"])
def test_steps_are_offered_only_for_a_written_method(text):
    assert paper_in(MATHS.subject.question_blocks(MATHS.parse(text))) is None
