"""A subject from a package that is installed apart."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from learnloop import CurriculumError
from learnloop.curriculum.loader import load_curriculum

PACKAGE = Path(__file__).parent / "roman_numerals"
CURRICULUM = PACKAGE / "curriculum.toml"


@pytest.mark.slow
def test_an_installed_subject_is_practised_and_diagnosed(tmp_path):
    source, target = shutil.copytree(PACKAGE, tmp_path / "source"), tmp_path / "site"
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", target, source]
    subprocess.run(install, check=True)

    def learnloop(*args, stdin=""):
        command = [sys.executable, "-m", "learnloop", *args, "--curriculum", CURRICULUM]
        environment = os.environ | {"PYTHONPATH": str(target)}
        return subprocess.check_output(command, env=environment, input=stdin, text=True)

    assert "What number is" in learnloop("practice", "Sam", "--grade", "3")
    for numeral, answer in [("IV", "6"), ("XIX", "21"), ("XXIV", "26")]:
        learnloop("record", "Sam", numeral, answer)
    assert (
        json.loads(learnloop("status", "Sam", "--json"))["misconceptions"]["adds-all"]["status"]
        == "confirmed"
    )


def test_a_subject_that_is_not_installed_is_named():
    with pytest.raises(CurriculumError, match="line 4: no subject called 'roman' is installed"):
        load_curriculum(CURRICULUM)


@pytest.mark.parametrize(
    ("target", "message"), [("no_such_module:Roman", "fails to load"), ("json:dumps", "not a subclass")]
)
def test_a_broken_package_gets_a_sentence(saved, monkeypatch, target, message):
    saved("Name: broken\nVersion: 1\n", "broken-1.dist-info/METADATA")
    points = saved(f"[learnloop.subjects]\nroman = {target}\n", "broken-1.dist-info/entry_points.txt")
    monkeypatch.syspath_prepend(points.parents[1])
    with pytest.raises(CurriculumError, match=message):
        load_curriculum(CURRICULUM)
