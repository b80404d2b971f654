"""Every fault is named with its file, line and cause."""

import pytest

from learnloop import CurriculumError
from learnloop.curriculum.documents import MAX_BYTES
from learnloop.curriculum.lines import key_lines
from learnloop.curriculum.loader import load_curriculum
from learnloop.curriculum.tables import MAX_FAULTS

AGAIN = '\n[[skill.item]]\nquestion = "What is the capital of Switzerland?"\nanswer = "Berne"\n'
EMPTY = '\n[[skill]]\nid = "{}"\nname = "More"\ngrade = 3\n'
ONE_ITEM = 'item = [{ question = "Q?", answer = "yes" }]\n'
END = 'wrong = { biggest = "Sydney" }\n'


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("grade = 3\n\n", 'grade = 3\nrequires = "world"\n', 11, "cycle: 'europe' requires 'world' requires"),
        ('["europe"]', '["europe", "world"]', 21, "cycle: 'world' requires 'world'"),
        (
            '["europe"]',
            '[\n"europe",\n"eruope"]',
            23,
            "unknown prerequisite 'eruope'; did you mean 'europe'?",
        ),
        ('id = "world"', 'id = "world"\nformerly = ["europe"]', 19, "duplicate id 'europe'"),
        (END, END + EMPTY.format("europe") + ONE_ITEM, 30, "duplicate id 'europe', first used in"),
        ("requires", "require", 21, "unknown key 'require'; did you mean 'requires'?"),
        ('answer = "Bern"', 'Answer = "Bern"', 14, "unknown key 'Answer'; did you mean 'answer'?"),
        ('answer = "Bern"\n', "", 12, "this item has no 'answer'"),
        ('answer = "Bern"', 'answer = " "', 14, "this item has no 'answer'"),
        ('answer = "Bern"', "answer = 3.50", 14, "'answer' must be text in quotes, not 3.5"),
        ("grade = 3\n\n", 'grade = "three"\n\n', 10, "'grade' must be a whole number"),
        ("grade = 3\nreq", "grade = 30\nreq", 20, "'grade' must be a whole number"),
        (END, END + EMPTY.format("asia"), 29, "skill 'asia' has no items"),
        ('"Zürich"', '"Bern"', 15, "the wrong answer 'Bern' is equal to the right answer"),
        ('"Zürich"', '"bern"', 15, 'add marking = "exact"'),
        ('biggest = "Zürich"', 'bigest = "Zürich"', 15, "unknown misconception 'bigest'; did you mean"),
        (END, END + AGAIN, 30, "duplicate question"),
        ("requires", "prerequisites", 21, "unknown key 'prerequisites'; did you mean 'requires'?"),
        ('["europe"]', '["Capitals of Europe"]', 21, "did you mean 'europe'?"),
        ('answer = "Bern"', 'correct = "Bern"', 14, "unknown key 'correct'; did you mean 'answer'?"),
        ('answer = "Bern"', 'answer: "Bern"', 14, "the key needs = after it"),
        (END, END + "fluency = true\n", 28, "it belongs to skill 'world', so move it up"),
        (END, END + 'draw = { n = "2..9" }\n', 28, "goes under the heading [[skill.template]]"),
        (END, END + 'colour = "red"\n', 28, "question, shuffle, steps, with, wrong, or a picture)"),
        (END, END + "[[template]]\n", 28, "write the heading as [[skill.template]]"),
        (END, 'wrong = {\n biggest = "Sydney" }\n', 27, "runs over several lines, and must be on one"),
        ('answer = "Canberra"', 'answer = "Canbera"', 25, "not one of the choices; did you mean 'Canberra'?"),
        ('answer = "Canberra"', 'answer = "B"', 25, "write the choice itself, and not its label"),
        ('biggest = "Sydney"', 'biggest = "Hobart"', 27, "'Hobart' is not one of the choices"),
        ('"Perth"', '"sydney"', 26, "marked the same as an earlier one"),
        ('answer = "Bern"', 'answer = "Bern"\nmarking = "time"', 14, "cannot be marked as time"),
        ('of Switzerland?"', 'of {land}?"\nwith = { lnad = "Peru" }', 14, "nothing for the blank '{land}'"),
        ('answer = "Bern"', "answer = Bern", 14, "not valid TOML (Invalid value); perhaps text needs"),
        ('answer = "Bern"', 'answer = "Bern', 14, "a closing quote is missing"),
        ('"capitals"', '"capitals"\nformat = 2', 2, "from a newer learnloop"),
        ('"capitals"', '"capitals"\nsubject = "os:system"', 2, "no subject called 'os:system' is installed"),
    ],
)
def test_one_mistake_is_one_fault_at_its_line(read, sound, old, new, line, cause):
    assert old in sound
    reading = read(sound.replace(old, new))
    [fault] = [fault for fault in reading.faults if not fault.warning]
    assert fault.file.endswith("capitals.toml") and fault.line == line
    assert cause in fault.cause
    assert reading.curriculum is None


def test_check_lists_the_faults_of_every_file_and_loading_names_the_first(cli, saved, sound):
    folder = saved(sound.replace("requires", "requries"), "capitals/curriculum.toml").parent
    saved(EMPTY.format("asia") + 'requires = ["mars"]', "capitals/more.toml")
    ran = cli("curriculum", "check", folder)
    assert ran.code == 1 and "3 faults" in ran.err
    assert [line.split("capitals")[-1][1:].split(":")[0] for line in ran.out.splitlines()] == [
        "curriculum.toml, line 21",
        "more.toml, line 2",
        "more.toml, line 6",
    ]
    with pytest.raises(CurriculumError, match=r"line 21: .*'requries'.*2 more faults"):
        load_curriculum(folder)


def test_a_syntax_error_in_one_file_does_not_hide_the_faults_of_another(read, saved, sound):
    saved("[[skill]\n", "capitals/broken.toml")
    more = EMPTY.format("asia") + 'requires = ["in-the-broken-file"]\nlessn = "x"\n' + ONE_ITEM
    faults = read(sound + more, "capitals/curriculum.toml").faults
    assert len(faults) == 2
    assert "'lessn'" in faults[0].cause and "not valid TOML" in faults[1].cause


def test_misconceptions_that_no_item_tells_apart_are_a_warning(read, sound):
    twin = '\n[[misconception]]\nid = "famous"\nname = "Takes the best-known city"\n'
    alike = sound.replace('"Zürich"', '"Zürich", famous = "zürich"') + twin
    assert read(alike).faults == []
    reading = read(alike.replace('biggest = "Sydney"', 'biggest = "Sydney", famous = "Sydney"'))
    [warning] = reading.faults
    assert "no item tells the misconceptions 'biggest' and 'famous' apart" in warning.cause
    assert reading.curriculum is not None
    assert "can never be noticed" in read(sound + twin).faults[0].cause


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("a = " + "[" * 5000 + "]" * 5000, "nested at most 20"),
        ("a = " + "[" * 30 + "]" * 30, "nested at most 20"),
        ("a" + ".a" * 100_000 + " = 1", "nested at most 20"),
        ("[" + "a." * 100_000 + "a]", "nested at most 20"),
        ("a = " + "9" * 10_000, "too many digits"),
        ("#" * (MAX_BYTES + 1), "at most 8 MB"),
        ('title = "' + "x" * 5000 + '"', "at most 4,000 characters"),
    ],
    ids=["arrays", "a few arrays", "dotted key", "heading", "number", "size", "text"],
)
def test_input_past_a_limit_is_refused_with_the_limit(read, text, limit):
    assert any(limit in fault.cause for fault in read(text).faults)


def test_the_list_of_faults_is_bounded(read):
    assert len(read("[[skill]]\nid = 1.5\n" * 1000).faults) == MAX_FAULTS + 1


def test_lines_are_found_past_strings_and_comments_that_look_like_toml():
    text = (
        'a = """\n[[skill]]\n""" # ]\n[[skill]]\n"x.y".z = [\n  1.5,\n  { k = \'}\' },\n]\n[[skill.item]]\n'
    )
    lines = key_lines(text)
    assert lines["skill", 0] == 4
    assert lines["skill", 0, "x.y", "z", 1, "k"] == 7
    assert lines["skill", 0, "item", 0] == 9
    assert ("skill", 1) not in lines
