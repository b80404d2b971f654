import json

import pytest
from pupils import when

import learnloop

HABIT = "smaller-from-larger"
MISSES = [("52 - 38", "26"), ("61 - 27", "46"), ("43 - 19", "36")]


def with_the_habit(engine, name="Sam"):
    child = engine.add_learner(name, grade=2)
    for minute, (problem, answer) in enumerate(MISSES):
        child.record(problem, answer, at=when(0, minute), seconds=20)
    return child


@pytest.fixture
def child():
    with learnloop.Engine(":memory:") as engine:
        yield with_the_habit(engine)


def test_the_script_is_on_what_is_most_needed_and_starts_from_the_childs_own_answers(child):
    script, course = child.script(at=when(1)), child.curriculum
    assert (script.about, script.doing) == (HABIT, course.misconceptions[HABIT].description)
    assert [(each.problem, each.answer) for each in script.examples] == MISSES[::-1]
    assert "43 - 19" in script.steps[0].do and "36" in script.steps[0].do
    assert script.fetch and any(step.expect and step.otherwise for step in script.steps)
    assert json.loads(json.dumps(script.to_dict()))["checks"][0]["blocks"]


def test_its_checks_are_new_problems_on_which_the_mistake_would_show(child):
    checks = child.script(at=when(1)).checks
    assert len({each.blocks for each in checks}) == 2
    for check in checks:
        top, bottom = check.blocks[0].numbers
        assert int(check.answer) == int(top) - int(bottom) and f"{top} - {bottom}" not in dict(MISSES)
        assert child.curriculum.subject.follow(child.curriculum.parse(f"{top} - {bottom}"), (HABIT,)) == (
            check.by_the_mistake,
        )


@pytest.mark.parametrize("topic", [HABIT, "add-2d-carry"])
def test_the_next_session_checks_what_the_parent_has_taught_and_only_that_session(child, topic):
    assert child.script_done(topic, at=when(1)) == topic

    def checks(day):
        for turn in range(8):
            step = child.next(at=when(day, turn))
            child.record(step, step.problem.answer, at=when(day, turn), seconds=20)
            if "You went through this together" in step.reason:
                assert step.lesson is None
                yield turn

    assert list(checks(2)) == [1, 2] and list(checks(3)) == []


def test_the_call_for_help_counts_the_parents_lesson(child):
    child.script_done(HABIT, at=when(0, 10))
    for day in range(1, 7):
        for minute in range(3):
            child.record(
                f"{5 + minute}{day} - 19", f"{4 + minute}{9 - day}", at=when(day, minute), seconds=20
            )
    assert "despite 1 lesson at home" in child.progress(at=when(7)).help[0].tried

    child.script_done(HABIT, at=when(7, 1))
    assert child.progress(at=when(7, 2)).help[0].tonight.startswith("You have taught this today")
    assert "coins" in child.progress(at=when(8)).help[0].tonight


def test_a_spelling_list_and_a_skill_with_no_written_script_still_get_one():
    with learnloop.Engine(":memory:", curriculum="spelling") as engine:
        child = engine.add_learner("Ada", grade=2)
        child.set_words(["friend", "because", "said"], at=when(0))
        child.record("spell friend", "frend", at=when(0, 1))
        for id in engine.curriculum.skills:
            script = child.script(id, at=when(1))
            assert script.steps and script.checks, id


def test_in_the_terminal_and_in_print(cli, tmp_path):
    db, page = tmp_path / "family.db", tmp_path / "script.html"
    with learnloop.Engine(db) as engine:
        with_the_habit(engine, "Sam <b>")

    def run(*words):
        ran = cli("teach", "Sam <b>", *words, "--db", db)
        assert ran.code == 0, ran.err
        return ran.out

    shown = run("borrowing", "--script")
    assert all(
        part in shown for part in ("52 - 38   wrote 26 instead of 14", "Fetch", "Expect:", "Check", "--done")
    )
    run("--out", str(page))
    assert "Sam &lt;b&gt;" in page.read_text() and "<strong>26</strong>" in page.read_text()
    with learnloop.Engine(db) as engine:
        assert len(engine.learner("Sam <b>").history()) == len(MISSES) + 1
    assert "next session will check" in run(HABIT, "--done")
