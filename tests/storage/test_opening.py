import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from sqlmodel import Field, SQLModel
from storing import connected, counts, practise, sql

from learnloop import Conflict, Engine, InvalidInput, LearnloopError, StorageError, UnknownLearner
from learnloop.log.connections import create_engine
from learnloop.log.location import locate


class Event(SQLModel, table=True):
    """A host app's table, with a name that we might have taken."""

    id: int = Field(primary_key=True)


def test_names_match_whatever_the_case_spacing_or_accent_form(engine):
    engine.add_learner("  Zoë  Ann ")
    assert engine.learner("ZOE\u0308 ann").name == "Zoë  Ann"
    with pytest.raises(Conflict, match="already a learner"):
        engine.add_learner("zoë ann")


def test_any_text_in_a_name_stays_text(engine):
    names = ["%s :x ? 100%", "Robert'); DROP TABLE learnloop_event;--", "小明"]
    for name in names:
        engine.add_learner(name)
    assert [learner.name for learner in engine.learners()] == names


@pytest.mark.parametrize(
    "bad",
    [
        {"name": " "},
        {"name": None},
        {"name": "a\x00b"},
        {"name": "x" * 201},
        {"name": "Sam", "grade": -1},
        {"name": "Sam", "grade": "2"},
        {"name": "Sam", "timezone": "Mars/Olympus"},
    ],
)
def test_a_bad_learner_is_refused_and_leaves_no_file(path, bad):
    with Engine(path, create=False) as engine, pytest.raises(InvalidInput):
        engine.add_learner(**bad)
    assert not path.exists()


def test_a_misspelt_name_gets_a_suggestion(engine, sam):
    with pytest.raises(UnknownLearner, match="did you mean 'Sam'"):
        engine.learner("Samm")


def test_the_default_database_is_in_the_data_folder(monkeypatch, tmp_path):
    monkeypatch.delenv("LEARNLOOP_DB")
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, **_: tmp_path / "data" / name)
    Engine().close()
    assert (tmp_path / "data" / "learnloop" / "learnloop.db").is_file()


@pytest.mark.skipif(os.name != "posix", reason="modes are POSIX")
def test_files_and_folders_are_private(tmp_path):
    folder = tmp_path / "new"
    with Engine(folder / "family.db") as engine:
        practise(engine.add_learner("Sam"), "+")
        engine.backup(folder / "copy.db")
        made = [folder, *folder.iterdir()]
        assert len(made) == 5
        assert [file.name for file in made if file.stat().st_mode & 0o077] == []


@pytest.mark.parametrize("name", ["a b#c?d%20é.db", "100%.db"])
def test_any_file_name_is_taken_as_it_is(tmp_path, name):
    Engine(tmp_path / name).close()
    assert [file.name for file in tmp_path.iterdir()] == [name]


def test_an_sqlite_url_opens_the_same_file(path):
    with Engine(path) as first, Engine(f"sqlite:///{path}") as second:
        first.add_learner("Sam")
        assert second.learner("Sam").name == "Sam"


@pytest.mark.parametrize("content", [b"x", b"learner,problem\n" * 100, b"a" * 4096])
def test_a_file_that_is_no_database_is_refused_untouched(path, content):
    path.write_bytes(content)
    with pytest.raises(StorageError, match="not a database"):
        Engine(path)
    assert {file.name: file.read_bytes() for file in path.parent.iterdir()} == {path.name: content}


def test_a_place_that_cannot_hold_a_database_is_refused(path):
    with pytest.raises(StorageError, match="a folder"):
        Engine(path.parent)
    path.write_text("")
    with pytest.raises(StorageError, match="cannot be made"):
        Engine(path / "inside.db")
    with pytest.raises(StorageError, match="SQLite or PostgreSQL"):
        Engine("mysql:///school")


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ("sam:hunter2@/db?host={}", "Cannot connect"),
        ("sam@/db?host={}&password=hunter2", "Cannot connect"),
        ("sam:x@/hunter2@/db?host={}", "more than one '@'"),
    ],
)
@pytest.mark.slow
def test_a_password_is_never_shown(tmp_path, form, cause):
    pytest.importorskip("psycopg")
    with pytest.raises(LearnloopError, match=cause) as caught:
        Engine("postgresql://" + form.format(tmp_path))
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize(
    "address",
    [
        "host={} dbname=school password=hunter2",
        "Host={};Password=hunter2",
        "host={};password=hunter2",
        "jdbc:postgresql:///school?host={}&password=hunter2",
        " postgresql://sam:hunter2@/school?host={}",
    ],
)
@pytest.mark.slow
def test_a_servers_address_is_never_taken_for_a_files_name(tmp_path, address):
    with pytest.raises(LearnloopError) as caught:
        Engine(address.format(tmp_path))
    assert ("hunter2" in str(caught.value), list(tmp_path.iterdir())) == (False, [])


def test_our_tables_sit_beside_a_host_apps(db):
    with connected(db) as connection:
        SQLModel.metadata.create_all(connection)
    sql(db, "INSERT INTO event VALUES (7)")
    with Engine(db) as engine:
        practise(engine.add_learner("Sam"), "+-")
        assert counts(engine.learner("Sam")) == (2, 1)
        engine.erase("Sam")
    assert sql(db, "SELECT * FROM event") == [(7,)]
    assert not [name for name in SQLModel.metadata.tables if name.startswith("learnloop")]


def test_a_host_apps_file_keeps_its_journal_mode(path):
    sql(path, "CREATE TABLE own (id INTEGER)")
    Engine(path).close()
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA journal_mode").fetchone() == ("delete",)


def test_the_default_source_is_stable_and_differs_between_databases(db):
    with Engine(db) as first, Engine(db) as again, Engine(":memory:") as other:
        assert first.source == again.source != other.source


def test_a_closed_engine_says_so(engine, sam):
    engine.close()
    with pytest.raises(StorageError, match="closed"):
        sam.next()


@pytest.mark.slow
def test_a_fresh_database_loads_no_migration_tool(path):
    script = (
        "import sys, learnloop; learnloop.Engine().add_learner('Sam'); sys.exit('alembic' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
    assert path.exists()


def test_a_commit_waits_for_the_disk(path):
    """The other tests' databases are told not to."""
    with create_engine(locate(path)).connect() as connection:
        assert connection.exec_driver_sql("SELECT synchronous = 2 FROM pragma_synchronous").scalar()
