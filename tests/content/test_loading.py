"""A picture is imported when it is needed, and no sooner."""

import subprocess
import sys

from learnloop.content.pictures import INDEX
from learnloop.content.pictures.__main__ import index_text

SCRIPT = """
import sys
from learnloop import Engine
from learnloop.content import blocks_to_data
from learnloop.render import to_text

with Engine(sys.argv[1]) as engine:
    maths = engine.curriculum
    for text in ("523 - 148", "count *****"):
        blocks = maths.subject.question_blocks(maths.parse(text))
        to_text(blocks), blocks_to_data(blocks)
        print(*sys.modules)
"""


def test_the_index_is_as_the_pictures_declare():
    assert INDEX.read_text(encoding="utf-8") == index_text(), "run: python -m learnloop.content.pictures"


def test_a_question_imports_only_its_own_picture(tmp_path):
    lines = subprocess.check_output([sys.executable, "-c", SCRIPT, tmp_path / "a.db"], text=True).splitlines()
    drawing = ("learnloop.content.pictures.", "learnloop.content.geometry", "learnloop.render.svg")
    imported = [{name for name in line.split() if name.startswith(drawing)} for line in lines]
    assert imported == [set(), {"learnloop.content.pictures.counters"}]
