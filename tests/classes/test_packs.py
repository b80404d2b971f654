"""A class's quiz and worksheets, a child's week, and the grid that takes their answers."""

import csv
from collections import Counter
from pathlib import Path

import pytest
from classrooms import HABITS, SMALLER, ZERO, work, written
from families import Page

from learnloop import Curriculum, Engine, InvalidInput, clock
from learnloop.engine.classes.quiz import quiz_for
from learnloop.formats.answer_grid import GridRow, answers_in
from learnloop.reports.packs import week_pack
from learnloop.reports.sheet import Sheet

GRID = Path("q-answers.csv")
ENTER = ("answers", "q.html", "--grid", str(GRID))


def grid():
    return list(csv.reader(GRID.read_text("utf-8-sig").splitlines()))


def save(rows, **options):
    with GRID.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, **options).writerows(rows)


def attempts(pupils):
    return [each.state().attempts for each in pupils.values()]


@pytest.fixture
def rows(cli, engine, pupils):
    """A quiz's grid, filled in but not saved. Gus was away."""
    cli("worksheet", "--group", "3B", "--quiz", "subtraction", "--out", "q.html")
    problems = [engine.curriculum.parse(each.problem) for each in Sheet.read_all(Path("q.html"))[0].entries]
    rows = grid()
    for row in rows[1:-1]:
        row[2:] = [written(engine.curriculum, each, HABITS[row[0]]) for each in problems]
    return rows


def test_one_quiz_finds_the_planted_groups(cli, engine, pupils, rows):
    assert "no answers in it yet" in cli(*ENTER).err
    save([rows[0], *reversed(rows[1:])], delimiter=";")
    out = cli(*ENTER).out
    assert "Saved 6 sheets. 1 not handed in yet." in out
    assert "Teach next" in out
    found = {each.name: each.mistakes for each in engine.overview("3B").pupils}
    assert found == {name: (rule,) if rule else () for name, rule in HABITS.items()}
    assert "Already in the log" in cli(*ENTER).out
    assert attempts(pupils) == [10] * 6 + [0]
    assert pupils["Gus"].state().skips == 0


def test_a_bad_grid_saves_nobodys_answers(cli, pupils, rows):
    for column, cell, cause in [
        (4, "dunno", "Fay: Nothing was saved, because of problem 3"),
        (4, "03-Apr", "a spreadsheet has turned into a date"),
        (0, "Faye", "'Faye', who has no sheet"),
        (0, "Ana", "as line 2 is"),
        (1, "sheet WXYZ", "which is in another file"),
    ]:
        bad = [list(row) for row in rows]
        bad[6][column] = cell
        save(bad)
        assert cause in cli(*ENTER).err
    save([row[:-1] for row in rows])
    assert "no column for question 10" in cli(*ENTER).err
    assert not any(attempts(pupils))


def test_answers_in_the_wrong_row_can_be_moved(cli, pupils, rows):
    save(rows)
    cli(*ENTER)
    pupils["Ana"].set_profile(name="Anna")
    rows[1][2:], rows[7][2:] = rows[7][2:], rows[1][2:]
    rows[2][2] = "999"
    save(rows)
    assert "Ben: Problem 1 of this sheet was entered as" in cli(*ENTER).err
    assert "Took out the answers to 1 sheet" in cli(*ENTER, "--replace").out
    assert attempts(pupils) == [0] + [10] * 6
    rows[1][2:] = ["."] * 10
    save(rows)
    cli(*ENTER)
    assert pupils["Ana"].state().correct == 10


def test_a_late_paper_does_not_move_the_others_to_its_day(cli, engine, rows):
    save(rows)
    cli(*ENTER, "--at", "2027-01-04")
    rows[7][2:] = ["."] * 10
    save(rows)
    cli(*ENTER, "--replace", "--at", "2027-01-05")
    assert [each.last_worked.day for each in engine.overview("3B").pupils] == [4] * 6 + [5]


def test_a_quiz_shows_its_commonest_mistakes_often_and_apart(engine, pupils):
    steps = quiz_for(list(pupils.values()), "subtraction", 10).steps
    assert len({each.problem.text for each in steps}) == 10
    assert max(Counter((each.problem.skill, each.problem.template) for each in steps).values()) <= 3
    assert {engine.curriculum.skills[each.problem.skill].grade for each in steps} <= {1, 2}
    pairs = [[written(engine.curriculum, each.problem, rule) for rule in (SMALLER, ZERO)] for each in steps]
    assert sum(len({".", *pair}) == 3 for pair in pairs) >= 3


def test_a_wide_quiz_says_what_it_leaves_out_and_the_next_looks_there(cli, engine):
    pupil = engine.add_learner("Ana", group="5A", grade=4)
    first = quiz_for([pupil], "fractions", 10)
    out = cli("worksheet", "--group", "5A", "--quiz", "fractions").out
    assert f"looks for {len(first.checked)} known mistakes. It has no room for {len(first.left)} more" in out
    for step in first.steps:
        pupil.record(step.problem, step.problem.answer)
    second = quiz_for([pupil], "fractions", 10)
    assert len(second.checked & first.left) > len(second.checked & first.checked)
    assert second.left.isdisjoint(first.checked)


def test_a_grid_given_in_place_of_its_sheets_gets_the_right_command(cli):
    assert "learnloop answers q.html --grid q-answers.csv" in cli("answers", GRID).err


@pytest.mark.parametrize(
    ("typed", "rights", "meant"),
    [
        (["04:15:00", "4:15:00 PM", "1:05:00"], ["4:15", "4:15", "1:05:00"], ["04:15", "4:15 PM", "1:05:00"]),
        (["Absent", ""], ["7", "8"], ["", ""]),
        (["absent", ""], ["absent", "because"], ["absent", ""]),
    ],
)
def test_a_grid_is_read_as_the_teacher_meant_it(typed, rights, meant):
    assert answers_in(GRID, GridRow(2, "Ana", "", dict(enumerate(typed, 1))), rights) == meant


def test_a_small_bank_gives_a_short_quiz():
    bank = [{"skill": "Capitals", "question": f"Capital of {a}?", "answer": b} for a, b in ("AB", "CD", "EF")]
    with Engine(":memory:", curriculum=Curriculum.from_rows(bank, name="places")) as engine:
        pupil = engine.add_learner("Sam")
        assert sorted(each.problem.answer for each in quiz_for([pupil], "Capitals", 10).steps) == [
            "B",
            "D",
            "F",
        ]
        pupil.pause("Capitals")
        with pytest.raises(InvalidInput, match="nothing in 'Capitals'"):
            quiz_for([pupil], "Capitals", 10)


def test_a_class_gets_one_file_of_its_own_sheets_and_one_key(cli, engine):
    twins = [engine.add_learner("=Sam <b>", id=id, group="3B", grade=g) for id, g in (("a", 0), ("b", 4))]
    cli("worksheet", "--group", "3B", "--problems", "3", "--out", "q.html")
    sheets, key = Sheet.read_all(Path("q.html")), Page(Path("q-key.html").read_text("utf-8")).text
    assert sheets[0].entries != sheets[1].entries
    assert [row[0] for row in grid()[1:]] == ["'=Sam <b> (a)", "'=Sam <b> (b)"]
    answers = [engine.curriculum.parse(each.problem).answer for each in sheets[1].entries]
    assert f"=Sam <b> (b) 1. {answers[0]} 2. {answers[1]} 3. {answers[2]}" in key
    assert "--learner NAME" in cli("answers", "q.html", *answers).err
    assert "3 of 3 right" in cli("answers", "q.html", "--learner", "b", *answers).out
    rows = grid()
    rows[1][2] = "."
    save(rows)
    cli(*ENTER)
    assert [(each.state().correct, each.state().skips) for each in twins] == [(1, 2), (3, 0)]
    assert "may hold answers" in cli("worksheet", "--group", "3B", "--out", "q.html").err


def test_a_week_teaches_a_habit_in_more_than_one_way_and_moves_no_belief(pupils):
    work(ana := pupils["Ana"], SMALLER)
    before = ana.state()
    days = [each.steps for each in week_pack(ana, 12, clock.now()).copies]
    assert [len(day) for day in days] == [12] * 5
    lessons = [step.lesson for day in days for step in day if step.lesson and step.lesson.about == SMALLER]
    assert len({each.model for each in lessons}) > 1
    assert len({step.problem.text for day in days for step in day}) >= 57
    assert ana.state() == before


def test_a_weeks_answers_go_in_a_day_at_a_time(cli, pupils):
    cli("worksheet", "Ana", "--week", "--problems", "2", "--out", "q.html")
    sheets, rows = Sheet.read_all(Path("q.html")), grid()
    assert f"{sheets[4].code} for day 5" in cli("answers", "q.html").err
    cli(
        "answers",
        "q.html",
        "--code",
        sheets[0].code,
        pupils["Ana"].curriculum.parse(sheets[0].entries[0].problem).answer,
        "-",
    )
    rows[2][2:] = [".", "."]
    save(rows)
    assert "Saved 1 sheet. 3 not handed in yet." in cli(*ENTER).out
    assert pupils["Ana"].state().correct == 3


def test_a_quiz_on_a_times_table_asks_only_its_facts():
    with Engine(":memory:") as engine:
        steps = quiz_for([engine.add_learner("Ana", grade=3)], "the 7 times table", 4).steps
    assert len(steps) == 4 and all("7" in step.problem.text.split(" * ") for step in steps)
