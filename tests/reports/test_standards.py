"""The standards of a year, activities, and telling a family that a finished grade has grown."""

import csv
import json
import re
from datetime import timedelta

import pytest

from learnloop import Engine, InvalidInput, clock, export_file, import_file, write_report
from learnloop.curriculum.loader import load_curriculum, read_curriculum

OWN = """
name = "birds"

[[standards]]
grade = 1
domain = "Birds"
words = { "B.1" = "Name <b>common</b> birds", "B.2" = "Count legs", "B.3" = "Watch one", "B.4" = "Fly" }

[[activity]]
id = "watch"
name = "Watch a bird"
standards = ["B.3"]
steps = ["Sit by a window."]
""" + "".join(
    f'[[skill]]\nid = "{id}"\nname = "{id}"\ngrade = 1\nstandards = ["{code}"]\n[[skill.template]]\n'
    f'draw.n = "1..99"\nquestion = "{id} {{n}}?"\nanswer = "{{n}}"\n'
    for id, code in (("garden", "B.1"), ("sea", "B.1"), ("legs", "B.2"))
)


@pytest.fixture
def birds(tmp_path):
    (file := tmp_path / "birds.toml").write_text(OWN)
    with Engine(curriculum=file) as engine:
        yield engine.add_learner("Sam", grade=1)


def show(learner, skills, days_ago=0):
    for place, skill in enumerate(skills):
        for seed in range(4):
            problem = learner.curriculum.problem(skill, seed=seed, own=True)
            at = clock.now() - timedelta(days=days_ago, hours=6) + timedelta(seconds=20 * (4 * place + seed))
            learner.record(problem, problem.answer, at=at)


def statuses(learner, **when):
    return [each.status for each in learner.standards(**when).standards]


def test_a_standard_is_secure_only_when_each_of_its_skills_is(birds):
    assert statuses(birds) == ["to-come", "to-come", "activity", "not-covered"]
    show(birds, ["garden"], days_ago=1)
    assert statuses(birds)[:2] == ["in-hand", "to-come"]
    show(birds, ["sea"])
    assert statuses(birds)[:2] == ["secure", "to-come"]
    assert birds.standards().standards[0].secure_on == clock.now().date()
    assert statuses(birds, at=clock.now() - timedelta(days=1))[0] == "in-hand"


def test_an_activity_is_logged_counted_apart_and_can_be_taken_back(birds, tmp_path):
    show(birds, ["garden"])
    before = birds.state(), birds.next()
    tick = birds.mark_done("watch a bird")
    assert (birds.state(), birds.next()) == before
    assert birds.standards().activities[0].done_on == clock.now().date()
    assert birds.standards(at=clock.now() - timedelta(days=1)).activities[0].done_on is None
    export_file(birds, tmp_path / "sam.jsonl")
    with Engine(":memory:", curriculum=birds.curriculum) as other:
        import_file(other, tmp_path / "sam.jsonl")
        assert other.learner("Sam").standards() == birds.standards()
    birds.void(tick)
    assert birds.standards().activities[0].done_on is None
    with pytest.raises(InvalidInput, match="did you mean 'watch'"):
        birds.mark_done("wach")


def test_the_record_has_the_standards_and_activities_of_its_days(birds, tmp_path):
    show(birds, ["legs"], days_ago=3)
    show(birds, ["garden", "sea"])
    birds.mark_done("watch")
    page = write_report(birds, tmp_path / "r.html", since=clock.now().date()).read_text()
    record = page[page.index("Standards that became secure") : page.index("Mistakes, and how")]
    assert "Name &lt;b&gt;common&lt;/b&gt; birds" in record and "Watch a bird" in record
    assert "Count legs" not in record
    assert "Grade 1 has 4 standards: 2 secure, 1 not in this course and 1 by activity." in page


def test_the_terminal_lists_and_ticks(cli, birds):
    course = "--curriculum", "birds.toml"
    assert re.search(r"activity to do +Watch one \(B.3\)", cli("standards", "Sam", *course).out)
    assert "1. Sit by a window." in cli("activity", "Sam", *course).out
    assert cli("activity", "Sam", "--done", *course).code == 1
    assert cli("activity", "Sam", "watch", "--done", *course).out == "Ticked off: Watch a bird.\n"
    assert "1 of 1 done" in " ".join(cli("standards", "Sam", *course).out.split())
    assert json.loads(cli("standards", "Sam", "--json", *course).out)["activities"][0]["done_on"]
    counted = "2 of 4 standards have a skill, and 1 only an activity. Not covered: B.4."
    assert counted in cli("curriculum", "check", "birds.toml").out


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('standards = ["B.3"]', 'standards = ["C.9"]', "unknown standard 'C.9'"),
        ('"B.4" =', "B.4 =", "needs quotes"),
        ('steps = ["Sit by a window."]', "", "has no 'steps'"),
    ],
)
def test_faults_are_named(tmp_path, old, new, cause):
    (file := tmp_path / "birds.toml").write_text(OWN.replace(old, new))
    (fault,) = read_curriculum(file).faults
    assert cause in fault.cause and fault.line


def test_maths_describes_every_standard_in_its_own_words(shared):
    course = load_curriculum()
    with (shared / "standards" / "standards.csv").open(encoding="utf-8") as file:
        texts = {row["code"]: row["text"].casefold() for row in csv.DictReader(file)}
    assert list(course.coverage.standards) == list(texts)
    for code, standard in course.coverage.standards.items():
        assert standard.words.casefold() not in texts[code]
        assert standard.grade == int(code[0].replace("K", "0"))
    assert {code for skill in course.skills.values() for code in skill.standards if code[0] != "6"} <= set(
        texts
    )


def test_a_family_that_had_finished_a_grade_is_told_that_it_has_grown(cli):
    with Engine() as engine:
        sam, course = engine.add_learner("Sam", grade=1), engine.curriculum
        old = [id for id in course.graph.grades[1] if id in course.coverage.grown_from]
        new = [id for id in course.graph.grades[1] if id not in old]
        show(sam, old, days_ago=1)
        progress = sam.progress()
        assert (progress.done, progress.grown.skills) == (False, tuple(new))
        said = " ".join(cli("status", "Sam").out.split())
        assert "On track? Yes" in said
        assert f"Grade 1 was finished, and has since grown by {len(new)} new skills (" in said
        show(sam, new)
        assert (sam.progress().done, sam.progress().grown) == (True, None)


@pytest.mark.parametrize(("days_ago", "told"), [(2, False), (0, True)])
def test_a_family_that_met_the_new_work_first_is_not_told(tmp_path, days_ago, told):
    (file := tmp_path / "birds.toml").write_text('grown_from = ["garden"]' + OWN)
    with Engine(curriculum=file) as engine:
        sam = engine.add_learner("Sam", grade=1)
        show(sam, ["garden"], days_ago=1)
        show(sam, ["sea"], days_ago=days_ago)
        assert bool(sam.progress().grown) == told
