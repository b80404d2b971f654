"""The curriculum reference leaves out no key, and its examples of pictures can be used."""

import re
from pathlib import Path

import pytest

from learnloop.content.pictures import every_picture
from learnloop.curriculum.loader import read_curriculum
from learnloop.curriculum.tables import Table

HERE = Path(__file__).parent
REFERENCE = (HERE.parents[1] / "docs/reference-curriculum.md").read_text(encoding="utf-8")
SKILL = 'name = "own"\n[[skill]]\nid = "s"\nname = "S"\ngrade = 1\nstandards = ["2.MD.C.7"]\n'


def test_every_key_that_is_read_is_described(monkeypatch, read):
    asked, finish = set(), Table.finish
    monkeypatch.setattr(Table, "finish", lambda *given: (asked.update(given[0]._asked), finish(*given)))
    [standards] = re.findall(r"```toml\n(\[\[standards.*?)```", REFERENCE, re.S)
    item = 'item = [{ question = "Q?", answer = "a" }]\n'
    version = f'[[skill.version]]\ncurrency = "euros"\n{item.replace("Q", "R")}'
    assert read(SKILL + item + version + standards).faults == []
    assert read_curriculum(HERE / "shapes.toml", 1).curriculum and read_curriculum("spelling").curriculum
    written = re.findall(r"\w+", " ".join(re.findall(r"`+([^`]+)`+", REFERENCE)))
    assert len(asked) > 100 and asked - {*written, "perimeter"} == set()


@pytest.mark.parametrize(
    "kind", [each for each in every_picture() if each.keys], ids=lambda kind: kind.keys[0]
)
def test_each_picture_has_examples_that_give_it(read, kind):
    section = REFERENCE.split(f"\n### {kind.keys[0]}\n")[1].split("\n#")[0]
    examples = re.findall(rf"`({kind.keys[0]} = [^`]+)`(?:\s+with\s+`(answer = [^`]+)`)?", section)
    answer = examples[0][1] or 'answer = "3"'
    for picture, own in examples:
        course = read(f'{SKILL}[[skill.item]]\nquestion = "Q?"\n{picture}\n{own or answer}\n').accepted()
        assert kind in map(type, course.subject.question_blocks(course.problem("s", seed=0))), picture
