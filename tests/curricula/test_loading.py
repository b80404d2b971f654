"""Finding a curriculum, reading it however it was saved, and the name that its progress is kept under."""

import json
import re
import shutil

import pytest

from learnloop import CurriculumError
from learnloop.bundled import bundled
from learnloop.curriculum.loader import BUNDLED, load_curriculum, read_curriculum

SAVINGS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "cp1252": lambda text: text.encode("cp1252"),
    "decomposed": lambda text: text.replace("ü", "u\u0308").encode(),
    "curly quotes": lambda text: re.sub('"(.*?)"', r"“\1”", text).encode("cp1252"),
    "hard spaces": lambda text: text.replace(" = ", "\u00a0= ").encode(),
    "fenced": lambda text: f"```toml\n{text}```\n".encode(),
    "a comment": lambda text: f"# Mine\n{text}".encode(),
}


@pytest.mark.parametrize("way", SAVINGS)
def test_a_file_reads_the_same_however_it_was_saved(read, sound, way):
    assert read(SAVINGS[way](sound)).accepted().stamp == read(sound).accepted().stamp


def test_a_number_in_quotes_is_still_a_number(read, sound):
    assert read(sound.replace("grade = 3", 'grade = "4"')).accepted().skills["world"].grade == 4


def test_curly_quotes_inside_text_are_kept_and_an_edit_changes_the_stamp(read, sound):
    edited = read(sound.replace("of Europe", "of “Europe”")).accepted()
    assert edited.skills["europe"].name == "Capitals of “Europe”"
    assert edited.stamp != read(sound).accepted().stamp


@pytest.mark.parametrize("content", [b"PK\x03\x04\0\0", b"{\\rtf1 name}"])
def test_a_word_processors_file_is_named_as_such(read, content):
    assert "not plain text" in read(content).faults[0].cause


# The thorough check of maths takes over a minute.
@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=pytest.mark.slow) if n == "maths" else n for n in BUNDLED]
)
def test_a_bundled_curriculum_has_no_warning(name):
    assert read_curriculum(name).faults == []


@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_curriculum_is_loaded_once(name):
    assert load_curriculum(name) is load_curriculum(f" {name.upper()}")


@pytest.mark.parametrize(
    ("wanted", "message"),
    [
        ("speling", "did you mean 'spelling'"),
        ("", "path to your own"),
        (7, "no curriculum"),
        ("a\0", "no curr"),
    ],
)
def test_what_is_no_curriculum_gets_a_sentence(wanted, message):
    with pytest.raises(CurriculumError, match=message):
        load_curriculum(wanted)


def test_a_folder_needs_its_main_file_and_hidden_files_are_passed_over(saved, sound):
    folder = saved(b"\0\5\x16\7", "capitals/._curriculum.toml").parent
    with pytest.raises(CurriculumError, match=r"has no curriculum\.toml"):
        load_curriculum(folder)
    saved(sound, "capitals/curriculum.toml")
    assert list(load_curriculum(folder).skills) == ["europe", "world"]


def test_a_curriculum_without_a_name_takes_that_of_its_file(read, sound):
    reading = read(sound.replace('name = "capitals"', ""), "Cities.toml")
    assert reading.accepted().name == "cities"
    assert "there is no 'name'" in reading.faults[0].cause


def test_only_an_edited_copy_shares_a_bundled_curriculums_progress(read, sound, tmp_path):
    assert read(sound.replace('"capitals"', '"Spelling"')).accepted().name == "my-spelling"
    copy = shutil.copytree(bundled("curricula") / "spelling", tmp_path / "copy")
    (copy / "4-irregular.toml").unlink()
    assert load_curriculum(copy).name == "spelling"


def test_the_starter_passes_its_check_and_is_never_overwritten(cli, tmp_path):
    folder = tmp_path / "My animals"
    assert cli("curriculum", "new", folder).code == 0
    assert json.loads(cli("curriculum", "check", folder, "--json").out) == {"ok": True, "faults": []}
    assert load_curriculum(folder).name == "my-animals"
    (folder / "curriculum.toml").write_text("mine")
    assert "already exists" in cli("curriculum", "new", folder).err
    assert (folder / "curriculum.toml").read_text() == "mine"


def test_check_says_when_a_bundled_name_hides_a_folder(cli, tmp_path):
    assert "--curriculum ./spelling" in cli("curriculum", "new", "spelling").out
    assert "write ./spelling" in cli("curriculum", "check", "spelling").err
    assert "2 skills" in cli("curriculum", "check", "./spelling").out


def test_show_draws_a_skill_under_its_prerequisite_and_keeps_text_as_text(cli, saved, sound):
    path = saved(sound.replace("of the world", "[red]\\u001b[2J"))
    assert cli("curriculum", "show", path).out.splitlines()[2:] == [
        "  Capitals of Europe [europe; grade 3]",
        "  `- Capitals [red]\\x1b[2J [world; grade 3]",
    ]
    assert json.loads(cli("curriculum", "show", path, "--json").out)["skills"][1]["requires"] == ["europe"]


def test_show_draws_every_skill_of_a_long_chain_once(cli, saved):
    skill = (
        '[[skill]]\nid = "s{0}"\nname = "S"\ngrade = 1\nrequires = [{1}]\n[[skill.item]]\nquestion = "{0}?"\n'
    )
    text = "".join(skill.format(n, f'"s{n - 1}"' if n else "") + "answer = 1\n" for n in range(50))
    drawn = cli("curriculum", "show", saved(text)).out
    assert re.findall(r"\[s(\d+);", drawn) == [str(n) for n in range(50)]
    assert max(map(len, drawn.splitlines())) < 80
