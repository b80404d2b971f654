"""What to teach a class next, and the commands that take a group."""

import json
from datetime import timedelta
from pathlib import Path

import pytest
from classrooms import HABITS, PROBLEMS, SMALLER, ZERO, work
from families import Page

from learnloop import Engine, StorageError
from learnloop.engine.classes.together import class_script, direct_all, load_classes
from learnloop.engine.reports.queries import focus_in_force
from learnloop.log.journal import Journal
from learnloop.state.fold import Fold


@pytest.fixture
def taught(pupils):
    for name, rule in HABITS.items():
        if name != "Gus":
            work(pupils[name], rule)
    return pupils


def ids(pupils, *names):
    return tuple(pupils[name].id for name in names)


def test_the_commonest_mistake_comes_first_with_its_pupils_own_answers(engine, taught):
    work(engine.add_learner("Outsider", group="4C", grade=2), ZERO)
    overview = engine.overview("3B")
    assert list(overview.mistakes.items()) == [
        (SMALLER, ids(taught, "Ana", "Ben", "Cai")),
        (ZERO, ids(taught, "Dev", "Eli")),
    ]
    examples = [
        (each.learner, each.problem, each.answer, each.right) for each in overview.to_teach[1].examples
    ]
    assert examples == [(taught["Dev"].id, "74 - 59", "20", "15"), (taught["Eli"].id, "83 - 46", "40", "37")]
    assert (overview.not_practised, overview.needs_help) == (ids(taught, "Gus"), ())
    assert json.loads(json.dumps(overview.to_dict()))["mistakes"][ZERO] == list(ids(taught, "Dev", "Eli"))
    assert not engine.overview("nobody").pupils


def test_twice_is_likely_and_once_is_nothing(engine, pupils, wall_clock):
    work(pupils["Ana"], SMALLER, PROBLEMS[:2])
    work(pupils["Ben"], SMALLER, PROBLEMS[:1])
    overview = engine.overview("3B")
    assert not overview.mistakes
    assert [(each.id, each.likely) for each in overview.to_teach] == [(SMALLER, ids(pupils, "Ana"))]
    wall_clock.shift(timedelta(days=31))
    assert not engine.overview("3B").to_teach
    assert len(engine.overview("3B").not_practised) == len(pupils)


def test_two_right_at_the_end_of_the_same_sitting_do_not_excuse_a_pupil(engine, pupils, wall_clock):
    work(ana := pupils["Ana"], SMALLER)
    work(ana, None, ("92 - 47", "43 - 18"))
    assert ana.state().misconceptions[SMALLER].status == "resolving"
    assert [(each.confirmed, each.likely) for each in engine.overview("3B").to_teach] == [((), (ana.id,))]
    wall_clock.shift(timedelta(days=1))
    work(ana, None, ("65 - 27",))
    assert not engine.overview("3B").to_teach


def test_a_pupil_who_is_wrong_for_no_known_reason_needs_help(engine, taught):
    for problem, answer in zip((*PROBLEMS, "92 - 47"), ("777", "3", "512", "98", "45"), strict=True):
        taught["Gus"].record(problem, answer)
    overview = engine.overview("3B")
    assert overview.needs_help == ids(taught, "Gus")
    assert (overview.pupils[-1].right, overview.pupils[-1].asked) == (1, 5)


def test_the_overview_reads_no_events(engine, taught, monkeypatch):
    before = engine.overview("3B")
    for reader in ("forward", "backward"):
        monkeypatch.setattr(Journal, reader, lambda *_, **__: pytest.fail("the log was read"))
    assert engine.overview("3B") == before


def test_once_classes_are_loaded_their_first_view_loads_no_record(engine, taught, monkeypatch):
    before = engine.overview("3B")
    engine.close()
    with Engine() as restarted:
        load_classes(restarted)
        for method in ("load", "start"):
            monkeypatch.setattr(Fold, method, lambda *_: pytest.fail("a record was loaded"))
        assert restarted.overview("3B") == before


def test_status_says_what_to_teach_and_to_whom(cli, taught):
    out = cli("status", "--group", "3B").out
    assert "1. Takes the smaller digit from the larger (3 pupils)\n     Confirmed: Ana, Ben, Cai" in out
    assert f"teach --group 3B {ZERO} --script" in out
    assert "No work in 7 days\n  Gus (not yet)" in out
    assert "too early" not in out
    assert cli("status", "--group", "3B", "--progress").out.count("\n") == len(taught)
    assert "did you mean '3B'" in cli("status", "--group", "3b").out


@pytest.mark.parametrize(
    ("topic", "about", "names"),
    [
        (None, SMALLER, "Ana Ben Cai"),
        ("borrowing", SMALLER, "Ana Ben Cai"),
        (ZERO, ZERO, "Dev Eli"),
        ("sub-2d-borrow", "sub-2d-borrow", " ".join(HABITS)),
    ],
)
def test_a_script_is_for_those_who_need_it(engine, taught, topic, about, names):
    found = class_script(engine.learners("3B"), topic)
    assert (found.script.about, [each.name for each in found.pupils]) == (about, names.split())
    assert len(found.script.examples) == (0 if about == "sub-2d-borrow" else len(found.pupils))


def test_a_class_script_speaks_to_a_teacher(cli, taught):
    assert "your child" in cli("teach", "Ana", SMALLER, "--script").out
    out = " ".join(cli("teach", "--group", "3B", "--script").out.split())
    assert "each pupil" in out and "your child" not in out.lower()


def test_a_script_that_is_done_is_logged_for_its_pupils_alone(cli, taught):
    assert "For Dev and Eli." in cli("teach", "--group", "3B", ZERO, "--script").out
    before = {name: len(each.history()) for name, each in taught.items()}
    cli("teach", "--group", "3B", ZERO, "--done")
    assert [name for name, each in taught.items() if len(each.history()) > before[name]] == ["Dev", "Eli"]


def test_a_focus_and_a_goal_are_set_for_everyone(cli, pupils):
    assert "7 pupils" in cli("focus", "--group", "3B", "long", "division").out
    assert {focus_in_force(each).topic for each in pupils.values()} == {"long division"}
    assert cli("goal", "--group", "3B", "the 5 times table", "--by", "Friday").out.count("right (likely") == 7
    assert {each.progress().goal.by.weekday() for each in pupils.values()} == {4}
    cli("goal", "--group", "3B", "none")
    cli("focus", "--group", "3B", "none")
    assert not any(each.progress().goal or focus_in_force(each) for each in pupils.values())
    assert "either a name or --group" in cli("report", "Ana", "--group", "3B").err


def test_a_write_that_fails_halfway_steers_nobody(engine, pupils, monkeypatch):
    extend = Journal.extend

    def failing(journal, *args, **options):
        if journal.name == "Eli":
            raise StorageError("The disk is full.")
        return extend(journal, *args, **options)

    monkeypatch.setattr(Journal, "extend", failing)
    with pytest.raises(StorageError):
        direct_all(engine.learners("3B"), "focus", "subtraction")
    assert not any(map(focus_in_force, pupils.values()))


def test_one_file_has_the_class_and_every_pupils_report(cli, taught):
    cli("report", "--group", "3B", "--out", "class.html")
    text = Page(Path("class.html").read_text("utf-8")).text
    assert "Confirmed: Ana, Ben, Cai" in text
    assert all(f"Is {name} on track?" in text for name in taught)
