"""Class lists, as schools and teachers save them."""

from pathlib import Path

import pytest

from learnloop import FileError
from learnloop.formats.roster import read_roster

NAMES = ["José Díaz", "Mei Chen"]


def saved(text, encoding="utf-8"):
    Path("list.csv").write_bytes(text.encode(encoding))
    return Path("list.csv")


@pytest.mark.parametrize(
    "text",
    [
        "José Díaz\nMei Chen",
        "Class 3B\r\n\r\n1. José Díaz\r\n2.\tMei Chen\r\nTotal: 2\r\n",
        "- José  Díaz,,\n- Mei Chen,,\n",
        "Name\nDíaz, José\nChen, Mei\n",
        'Student Name,Gender\n"Díaz, José",M\n"Chen, Mei",F\n',
        "Oakfield Primary;;\n\nSurname;Forename;DOB\nDíaz;José;1.2.2019\nChen;Mei;3.4.2019\n2 pupils;;\n",
        "No\tName\tSurname\n1\tJosé\tDíaz\n2\tMei\tChen\n",
        "Legal Forename,Preferred Forename,Legal Surname\nJosé,,Díaz\nMeiling,Mei,Chen\nPrinted 3 Sep,,\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252"])
def test_the_names_are_found(text, encoding):
    assert [each[1:] for each in read_roster(saved(text, encoding))] == [(n, None, None, None) for n in NAMES]


def test_a_pupil_is_not_taken_for_a_footnote_or_a_title():
    names = ["Page Smith", "Count Basie", "Anna List", "Sam King, Jr."]
    assert [each.name for each in read_roster(saved("Name\n" + "\n".join(names)))] == names
    assert [each.name for each in read_roster(saved("Anna List\nPage Smith"))] == ["Anna List", "Page Smith"]


@pytest.mark.parametrize(
    ("heading", "cell", "grade"),
    [
        ("Grade", "03", 3),
        ("Grade", "K", 0),
        ("Year", "3", 2),
        ("Year Group", "Y3", 2),
        ("Year", "2026-27", None),
    ],
)
def test_a_year_is_not_a_grade(heading, cell, grade):
    [pupil] = read_roster(saved(f"UPN,Name,{heading},Reg Group\nA12,Mei,{cell},3B\n"))
    assert pupil[1:] == ("Mei", "A12", grade, "3B")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Díaz, José\nChen, Mei", "Line 1 .* needs a line of headings"),
        ("Name,Grade\nMei,two-ish", "Line 2 .* not 'two-ish'"),
        ("Name,Grade\nChen, Mei,2", "Line 2 .* more cells than headings"),
        ("Student ID,Name\n1.23E+11,Mei", "cut the id"),
        ("Name\n", "no names"),
    ],
)
def test_what_is_unclear_is_refused(text, cause):
    with pytest.raises(FileError, match=cause):
        read_roster(saved(text))


def test_a_list_can_be_imported_again(cli, engine):
    command = (
        "learners",
        "--import",
        "list.csv",
        "--group",
        "3B",
        "--grade",
        "Year 3",
        "--currency",
        "pounds",
    )
    saved("Niamh O'Neill\nMei")
    assert "Added 2 pupils in 3B" in cli(*command).out
    saved("niamh o’neill\nSam")
    out = cli(*command).out
    assert (
        "Added 1 pupil in 3B: Sam.\n1 was there already.\nNot on this list, and left in their class: Mei."
        in out
    )
    assert [(each.grade, each.currency) for each in engine.learners("3B")] == [(2, "pounds")] * 3


@pytest.mark.parametrize(("namesake", "sizes"), [("same", (0, 2)), ("different", (1, 2))])
def test_a_name_in_another_class_is_asked_about(cli, engine, namesake, sizes):
    engine.add_learner("Sam", group="2A")
    command = ("learners", "--import", str(saved("Mei\nSam")), "--group", "3B")
    assert "already a 'Sam' in '2A'" in cli(*command).err
    assert len(engine.learners()) == 1
    cli(*command, "--namesake", namesake)
    assert "2 were there already" in cli(*command).out
    assert (len(engine.learners("2A")), len(engine.learners("3B"))) == sizes


def test_namesakes_in_one_list_stay_apart(cli, engine):
    cli("learners", "--import", str(saved("Name,Class,ID\nSam,A,7\nSam,A,8\nSam,B,\nMei,A,\nMei,B,\n")))
    assert [[each.name for each in engine.learners(group)] for group in "AB"] == [
        ["Mei", "Sam", "Sam"],
        ["Mei", "Sam"],
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Class\nMei,3B\nmei,3B", "line 3: 'mei' is on line 2 too"),
        ("Name,Class,ID\nMei,3B,2\nBo,3B,1", "line 3: The id '1' is that of 'Sam'"),
        ("Name,Class\nMei,3B\nBo,", "--group"),
        ("Name,Class\nMei,3B\nB\x07o,3B", "control character"),
    ],
)
def test_one_bad_line_adds_nobody(cli, engine, text, cause):
    engine.add_learner("Sam", id="1", group="2A")
    assert cause in cli("learners", "--import", str(saved(text))).err
    assert len(engine.learners()) == 1


def test_an_id_is_the_same_with_a_spreadsheets_thousands_comma(cli, engine):
    for id in ("1041", '"1,041"', "1 041"):
        Path("class.csv").write_text(f"Name,Admission number\nAna,{id}\n")
        cli("learners", "--import", "class.csv", "--group", "3B")
    assert [each.id for each in engine.learners()] == ["1041"]
