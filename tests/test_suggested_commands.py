"""What the program tells a parent to type next works as it stands."""

import shlex
from pathlib import Path

import pytest
from classrooms import SMALLER, work

from learnloop import Engine


@pytest.fixture
def sam():
    with Engine("my family.db") as engine:
        work(sam := engine.add_learner("Sam Lee", grade=2), SMALLER)
        yield sam


@pytest.mark.parametrize("typed", [("teach", "--script"), ("activity",), ("void", "--last")])
def test_a_suggested_command_reaches_the_same_database(cli, sam, typed):
    out = cli(typed[0], "Sam Lee", *typed[1:], "--db", "my family.db").out
    before = len(sam.history())
    ran = cli(*shlex.split(out.rpartition("learnloop ")[2]))
    assert (ran.code, len(sam.history())) == (0, before + 1), ran.err


def test_a_database_that_the_environment_names_is_not_repeated(cli, sam, monkeypatch):
    monkeypatch.setenv("LEARNLOOP_DB", "my family.db")
    assert cli("teach", "Sam Lee", "--script").out.endswith(" --done\n")


def test_why_offers_the_habit_that_spoils_the_skills_named(cli, sam):
    sam.record("48 - 25", "23")
    assert f"could mean '{SMALLER}'" in cli("why", "Sam Lee", "borrowing", "--db", "my family.db").err


def test_a_backup_needs_no_name(cli, sam):
    out = cli("backup", "--db", "my family.db").out
    with Engine(Path(out.removeprefix("Backed up to ").removesuffix(".\n"))) as copy:
        assert copy.learner("Sam Lee").state().attempts == 4
