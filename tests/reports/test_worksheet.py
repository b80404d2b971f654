import io
import json
import re
from pathlib import Path

import pytest
from families import BUG, HOSTILE, Page, hostile
from pupils import drill, following, when

from learnloop import Conflict, Engine, FileError, InvalidInput, record_worksheet, write_worksheet
from learnloop.content import prose
from learnloop.engine.corrections.day_log import day_of_work
from learnloop.log.events import Attempt
from learnloop.reports.sheet import Sheet


@pytest.fixture
def sheet(sam):
    return write_worksheet(sam, "sheet.html", problems=6, at=when(4))


@pytest.fixture
def rights(sheet):
    return [problem.answer for problem in sheet.problems]


def log_size(learner):
    return len(list(learner._log.events()))


def test_the_sheet_holds_the_plan_and_changes_no_belief(sam):
    before = sam.state(at=when(5)), sam.history()
    sheet, steps = write_worksheet(sam, "sheet.html", problems=6, at=when(4)), sam.plan(6, at=when(4, 30))
    assert list(sheet.problems) == [step.problem for step in steps]
    assert (sam.state(at=when(5)), sam.history()) == before
    lesson = next(step.lesson for step in steps if step.lesson)
    text = Page(sheet.path).text
    assert " ".join(prose(lesson.blocks)[0].split()) in text and sheet.code in text
    assert "seen before" not in text and "Answer:" not in text


def test_the_key_says_what_the_childs_likely_wrong_answer_would_mean(engine, sheet):
    key, child = Page(sheet.key).text, following(engine.curriculum, BUG)
    showing = [problem for problem in sheet.problems if child(problem) != problem.answer]
    assert showing
    for problem in showing:
        assert f"Answer: {problem.answer}" in key
        assert f"If {child(problem)} {engine.curriculum.misconceptions[BUG].name} (seen before)" in key


def test_the_key_says_which_letter_is_which_choice(engine):
    with Engine(":memory:", curriculum="measures") as measures:
        kim = measures.add_learner("Kim", grade=2)
        kim.focus("choose-unit")
        sheet = write_worksheet(kim, "sheet.html")
    choices = [choice for problem in sheet.problems for choice in problem.text.split(" | ")[1:]]
    assert choices and all(choice in Page(sheet.key).text for choice in choices)


def test_a_sheet_made_after_a_bad_session_is_not_all_easy_problems(engine, sam):
    drill(sam, engine.curriculum, "add-2d-carry", "-------", 5)
    assert sam.next(at=when(5, 5)).rest
    entries = Sheet.read(write_worksheet(sam, "sheet.html", at=when(5, 5)).path).entries
    assert "reteach" in {entry.purpose for entry in entries}


def test_answers_go_in_days_later_after_other_practice_with_their_lessons(engine, sam, sheet, rights):
    drill(sam, engine.curriculum, "add-2d", "+++", 6)
    marked = record_worksheet(sam, sheet.key, [*rights[:5], ""], at=when(9))
    assert [each.diagnosis and each.diagnosis.correct for each in marked] == [True] * 5 + [None]
    logged = list(sam._log.evidence())[-6:]
    assert [event.problem for event in logged] == [problem.text for problem in sheet.problems]
    assert BUG in {event.lesson_about for event in logged}
    assert (sam.state().attempts, sam.state().skips, sam.state().rushed) == (27, 3, 0)


def test_a_released_worksheet_can_still_be_entered(engine):
    released = Path(__file__).parents[1] / "fixtures" / "v1" / "worksheet.html"
    marked = record_worksheet(engine.add_learner("Kim"), released, ["3", "19", "40", "8", "20", "3"])
    assert [each.diagnosis.correct for each in marked] == [True] * 6


def test_a_kindergartners_sheet_has_a_picture_for_every_problem(engine):
    sheet = write_worksheet(engine.add_learner("Kim", grade=0), "sheet.html", at=when(0))
    problems = sheet.path.read_text("utf-8").split('<div class="problem')[1:]
    pictured = ["<svg" in html for html in problems]
    assert len(problems) == 12 and all(pictured) and "*" not in Page(sheet.path).text


def test_entering_a_sheet_twice_adds_nothing(cli, sam, sheet, rights):
    assert "6 of 6 right" in cli("answers", sheet.path, *rights).out
    before = log_size(sam)
    again = cli("answers", sheet.key, stdin="\ufeff" + "\r\n".join(rights) + "\r\n\r\n")
    assert "nothing was added" in again.out and log_size(sam) == before


def test_blanks_can_be_filled_in_later(sam, sheet, rights):
    record_worksheet(sam, sheet.path, [*rights[:3], "-", None, " "])
    marked = record_worksheet(sam, sheet.path, ["-", "-", "-", *rights[3:]])
    assert [each.new for each in marked] == [False] * 3 + [True] * 3
    assert (sam.state().attempts, sam.state().skips) == (25, 2)


def test_a_different_answer_needs_replace_and_can_be_changed_back(engine, sam, sheet, rights):
    mistyped = list(map(following(engine.curriculum, BUG), sheet.problems))
    record_worksheet(sam, sheet.path, rights, at=when(5))
    with pytest.raises(Conflict, match="--replace"):
        record_worksheet(sam, sheet.path, mistyped)
    record_worksheet(sam, sheet.path, mistyped, replace=True)
    assert sam.state().attempts == 25 and sam.state().correct < 21
    record_worksheet(sam, sheet.path, rights, replace=True)
    assert (sam.state().attempts, sam.state().correct) == (25, 21)
    assert {event.at for event in list(sam._log.evidence())[-6:]} == {when(5)}


def test_a_voided_answer_stays_voided_whatever_is_entered_later(sam, sheet, rights):
    sam.void(record_worksheet(sam, sheet.path, rights)[0].id)
    undo, before = sam.history()[-1].id, sam.state()
    for first in (None, rights[0], "999"):
        marked = record_worksheet(sam, sheet.path, [first, "998", *rights[2:]], replace=True)
        assert (marked[0].status, sam.state().attempts, sam.state().skips) == ("voided", 24, before.skips)
    sam.void(undo)
    assert (sam.state().attempts, sam.state().skips) == (25, before.skips)


def test_a_blank_is_filled_in_on_the_sheets_day_and_a_wrong_day_can_be_corrected(sam, sheet, rights):
    record_worksheet(sam, sheet.path, [*rights[:5], None], at=when(5))
    record_worksheet(sam, sheet.path, rights)
    assert [event.at for event in list(sam._log.evidence())[-6:]] == [when(5)] * 6
    record_worksheet(sam, sheet.path, rights, at=when(7), replace=True)
    assert [event.at for event in list(sam._log.evidence())[-6:]] == [when(7)] * 6
    assert sam.state().attempts == 25


def test_each_sheet_is_a_new_one_and_a_piece_of_work_of_its_own_with_no_minutes(sam, sheet):
    second = write_worksheet(sam, "second.html", problems=6, at=when(4))
    assert len(set(map(str, sheet.problems)) & set(map(str, second.problems))) < 3
    minutes = sam.progress().minutes
    for minute, each in enumerate((sheet, second)):
        marked = record_worksheet(sam, each.path, [one.answer for one in each.problems], at=when(5, minute))
    assert (sam.state().attempts, sam.progress().minutes) == (31, minutes)
    assert [len(rows) for rows in day_of_work(sam, None).stints] == [6, 6]
    assert sam.void(marked[0].id, session=True) == 6


def test_the_command_leaves_an_earlier_sheets_file_alone(cli, sam):
    for _ in range(2):
        cli("worksheet", "Sam", "--problems", 2)
    assert len({Sheet.read(path).id for path in Path().glob("worksheet-sam-*.html")}) == 2


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda rights: rights[:5], "6 problems, but there are 5 answers"),
        (lambda rights: [*rights, "7"], "6 problems, but there are 7 answers"),
        (lambda rights: [*rights[:5], "asdf"], "problem 6"),
        (lambda rights: [*rights, "--code", "zzzz"], "another paper"),
        (lambda rights: [*rights, "--at", "2999-01-01"], "future"),
        (lambda rights: [*rights, "--curriculum", "spelling"], "from the curriculum 'maths'"),
    ],
)
def test_a_bad_entry_gets_one_sentence_and_saves_nothing(cli, sam, sheet, rights, spoil, message):
    before = log_size(sam)
    ran = cli("answers", sheet.path, *spoil(rights))
    assert (ran.code, ran.err.count("\n"), log_size(sam)) == (1, 1, before)
    assert message in ran.err


def test_piped_answers_may_end_their_lines_any_way_but_must_be_text(cli, sheet, rights):
    assert "UTF-8" in cli("answers", sheet.path, stdin="\0\n\0".join(rights)).err
    assert "6 of 6 right" in cli("answers", sheet.path, stdin="\r".join(rights)).out


class Keyboard(io.StringIO):
    def isatty(self):
        return True


def test_the_prompt_asks_again_after_nonsense_and_saves_nothing_if_cut_short(cli, sam, sheet, rights):
    assert cli("answers", sheet.path, stdin=Keyboard("\n".join(rights[:3]))).code == 1
    assert sam.state().attempts == 19
    ran = cli("answers", sheet.path, stdin=Keyboard("\n".join(["asdf", *rights[:5], "", ""])))
    assert "5 of 5 right (100%), and 1 problem skipped" in ran.out


def test_the_command_that_worksheet_prints_works_for_another_curriculum(cli, engine):
    engine.add_learner("Kim", grade=2)
    made = cli("worksheet", "Kim", "--out", "s.html", "--problems", 2, "--curriculum", "spelling")
    code = re.search(r"learnloop answers s.html --code (\w+)", made.out)[1]
    marked = json.loads(cli("answers", "s.html", "--code", code.lower(), "--json", "cats", "-").out)
    assert [each["answer"] for each in marked] == ["cats", None]
    with Engine(curriculum="spelling") as spelling:
        assert isinstance(next(spelling.learner("Kim")._log.evidence()), Attempt)


def test_another_childs_sheet_is_refused(engine, sheet, rights):
    with pytest.raises(InvalidInput, match="made for 'Sam'"):
        record_worksheet(engine.add_learner("Kim"), sheet.path, rights)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("sheet:1:", "sheet:2:", "newer"),
        ("sheet:1:", "sheet:1:AAAA", "damaged"),
        ("sheet:1:", "", "not a page"),
    ],
)
def test_a_page_that_cannot_be_trusted_is_refused(sam, sheet, rights, old, new, message):
    sheet.path.write_text(sheet.path.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(FileError, match=message):
        record_worksheet(sam, sheet.path, rights)


def test_a_page_saved_again_in_another_encoding_still_reads(sheet):
    Path("again.html").write_text(sheet.path.read_text("utf-8").replace('"', "'"), "utf-16", newline="\r\n")
    assert Sheet.read(Path("again.html")) == Sheet.read(sheet.path)


@pytest.mark.parametrize("problems", [0, 101])
def test_the_number_of_problems_is_limited(cli, sam, problems):
    assert "from 1 to 100" in cli("worksheet", "Sam", "--problems", problems).err


def test_a_hostile_name_stays_text_on_both_pages(engine):
    sheet = write_worksheet(hostile(engine), "sheet.html")
    for page in map(Page, (sheet.path, sheet.key)):
        assert HOSTILE in page.text and "script" not in page.names


def test_a_sheet_belongs_to_one_of_two_namesakes(cli):
    with Engine() as engine:
        first, second = (engine.add_learner("Alex Ash", id=id, grade=2) for id in ("aash1", "aash2"))
        write_worksheet(second, "sheet.html", problems=2)
        with pytest.raises(InvalidInput, match="aash2"):
            record_worksheet(first, "sheet.html", ["-", "-"])
        assert cli("answers", "sheet.html", "-", "-").code == 0
        assert (first.state().skips, second.state().skips) == (0, 2)


def test_a_lessons_steps_have_blanks_and_only_the_key_has_their_answers(sam, sheet):
    steps = next(step.lesson.steps for step in sam.plan(6, at=when(4, 30)) if step.lesson)
    text, key = Page(sheet.path).text, " ".join(Page(sheet.key).text.split())
    for letter, step in zip("abcdefgh", steps, strict=False):
        assert f"{letter}) {step.prompt}" in text and f"{letter}) {step.answer}" in key
    assert text.count("______") >= len(steps) > 1 and steps[0].told not in text
