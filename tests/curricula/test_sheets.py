"""A spreadsheet of questions as a curriculum."""

import subprocess
import sys
from datetime import date, time

import pytest
from openpyxl import Workbook

from learnloop import FileError, Mark
from learnloop.formats.question_banks.opening import check_curriculum, open_curriculum

SHEET = """\
Skill,Grade,Requires,Question,Answer,Accept,Choices,Wrong,Misconception,Remedy,Hint
Europe,3,,Capital of Switzerland?,Bern,Berne,,Zürich,Biggest city,Not always the biggest.,Think of bears.
,,,Capital of Italy?,B,,Milan|Rome|Turin,,,,
The world,4th,europe,Capital of Australia?,Canberra,,,Sydney,biggest city,,
"""


def content(curriculum):
    return curriculum.skills, curriculum.misconceptions, curriculum.subject.items


def test_each_row_is_an_item_of_its_skill(read):
    reading = read(SHEET, "capitals.csv")
    curriculum = reading.accepted()
    assert reading.faults == []
    assert [(s.id, s.grade, s.requires) for s in curriculum.skills.values()] == [
        ("europe", 3, ()),
        ("the-world", 4, ("europe",)),
    ]
    swiss, italian = map(curriculum.parse, ["Capital of Switzerland?", "Capital of Italy?"])
    assert (italian.skill, italian.answer) == ("europe", "Rome")
    assert curriculum.mark(swiss, "berne") is Mark.RIGHT
    assert curriculum.subject.follow(swiss, ("biggest-city",)) == ("Zürich",)
    assert curriculum.subject.hints(swiss) == ("Think of bears.",)
    assert curriculum.misconceptions["biggest-city"].remedy == "Not always the biggest."


def test_a_sheet_reads_the_same_as_people_save_it(read):
    messy = "Year 3 capitals\r\n\r\n" + SHEET.replace(",", ";").replace("\n", "\r\n\r\n")
    assert content(read(messy.encode("cp1252"), "a.CSV").accepted()) == content(
        read(SHEET, "a.csv").accepted()
    )


@pytest.mark.parametrize("name", ["Maps 👩\u200d🏫", "پایتخت\u200cها", "Capi\u00adtals"])
def test_a_name_may_have_the_unseen_joiners_of_its_script(read, name):
    course = read(f"skill,question,answer\n{name},Capital of Peru?,Lima\n", f"{name}.csv").accepted()
    assert [skill.name for skill in course.skills.values()] == [name] == [course.title]


@pytest.mark.parametrize(
    ("question", "cause"),
    [("<p>Capital of Italy?</p>", "there is HTML here"), ("Capital of Italy?\0", "unseen character '\\x00'")],
)
def test_what_an_export_left_in_a_cell_is_a_warning(read, question, cause):
    [fault] = read(SHEET.replace("Capital of Italy?", question), "capitals.csv").faults
    assert (fault.line, fault.warning) == (3, True) and cause in fault.cause


def test_a_converted_sheet_can_be_added_to(cli, saved, read, tmp_path):
    sheet = saved("question,answer,wrong,misconception\nPeru?,Lima,Cusco,Oldest\nMali?,Bamako,,\n", "a.csv")
    assert cli("curriculum", "new", tmp_path / "a.toml", "--from", sheet).code == 0
    more = '[[skill.item]]\nquestion = "Chad?"\nanswer = "x"\nwrong.big = "y"\n'
    reading = read((tmp_path / "a.toml").read_text() + more + '[[misconception]]\nid = "big"\nname = "Big"\n')
    assert reading.faults == [] and set(reading.curriculum.misconceptions) == {"oldest", "big"}


def test_converting_a_sheet_to_toml_changes_nothing(cli, saved, tmp_path):
    sheet = saved(SHEET, "capitals.csv")
    assert cli("curriculum", "new", tmp_path / "capitals", "--from", sheet).code == 0
    converted, direct = open_curriculum(tmp_path / "capitals"), open_curriculum(sheet)
    assert content(converted) == content(direct) and converted.name == direct.name


def test_faults_are_placed_on_their_rows_and_nothing_is_written(cli, saved, tmp_path):
    faulty = SHEET.replace("Zürich", "Bern").replace(",B,", ",,").replace("4th,europe", "old,Mars")
    sheet = saved(faulty, "capitals.csv")
    assert [fault.line for fault in check_curriculum(sheet).faults] == [2, 3, 4, 4]
    assert "line 2" in cli("curriculum", "new", tmp_path / "out", "--from", sheet).err
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "text",
    [
        "question,A,B,C,correct answer,misconception A\nQ?,cow,cat,dog,b,Moo",
        "question,option 1,option 2,option 3,answer,misconception 1\nQ?,cow,cat,dog,2,Moo",
        "question,answer,distractor 1,distractor 2,misconception 1\nQ?,cat,cow,dog,Moo",
        'question,answer,choices,wrong,misconception\nQ?,cat,"cow, cat, dog",cow,Moo',
    ],
)
def test_the_usual_layouts_of_multiple_choice_are_read(read, text):
    [item] = read(text, "pets.csv").accepted().subject.items["pets"]
    assert (item.answers, sorted(item.choices), item.wrong) == (
        ("cat",),
        ["cat", "cow", "dog"],
        {"moo": ("cow",)},
    )


def test_a_column_that_is_not_used_is_reported(read):
    [warning] = read("question,answer,lessson\nQ?,yes,Hello", "a.csv").faults
    assert warning.warning and "did you mean 'lesson'" in warning.cause


def test_a_workbook_keeps_times_and_reports_a_fraction_turned_into_a_date(tmp_path):
    book, path = Workbook(), tmp_path / "sums.xlsx"
    book.active.title = "Times"
    for row in [("question", "answer"), ("Five past three?", time(3, 5))]:
        book.active.append(row)
    book.save(path)
    assert open_curriculum(path).problem("times", seed=0).answer == "3:05"
    book.active.append(("One half?", date(2026, 1, 2)))
    book.save(path)
    [fault] = check_curriculum(path).faults
    assert fault.line == 3 and "into a date" in fault.cause


@pytest.mark.parametrize(
    ("text", "message"),
    [("a,b\n1,2", "needs the columns question and answer"), ("question,answer", "no questions")],
)
def test_a_table_without_questions_is_refused(read, text, message):
    with pytest.raises(FileError, match=message):
        read(text, "a.csv")


def test_a_bundled_curriculum_opens_without_the_spreadsheet_code():
    program = (
        "import sys\nfrom learnloop.formats.question_banks.opening import open_curriculum\n"
        "open_curriculum('measures')\n"
        "print(sorted({'openpyxl', 'tomli_w', 'learnloop.formats.tables.table'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
