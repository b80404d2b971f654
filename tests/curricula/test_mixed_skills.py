"""Skills that have templates beside their subject's own problems, and a course that is read lazily."""

import tomllib
from collections import Counter

import pytest

from learnloop import CurriculumError, Engine, UnreadableProblem, record_homework
from learnloop.bundled import bundled, read_shipped
from learnloop.curriculum.loader import load_curriculum, read_curriculum
from learnloop.curriculum.outline import BRIEF, TRUSTED
from learnloop.diagnosis.reach import blocked_skills
from learnloop.subjects.templates.template import Template

MIXED = """
name = "mixed"
subject = "maths"
misconception = [{ id = "counts-one-box", name = "Counts one box" }]

[[skill]]
id = "table"
name = "Tables"
grade = 3
fluency = true
also_called = ["# times table"]
problems.like = "{6..9} * {2..9}"
form = "story"
draw_note = 0

[[skill]]
id = "borrow"
name = "Borrowing"
grade = 2
problems = { like = "{30..99} - {11..29}", has = "one-borrow" }

[[skill.template]]
form = "story"
draw = { a = "31..94", b = "15..29" }
question = "A shelf has {a} jars, and {b} are sold. How many jars stay?"
answer = "{a - b}"

[[skill]]
id = "beads"
name = "Beads"
grade = 1
question = "How many beads are hidden?"
template = [
    { id = "one", draw = { n = "1..20" }, picture = "{n}", answer = "1" },
    { id = "two", draw = { n = "1..20" }, picture = "{n}", answer = "2" },
]
""".replace(
    "draw_note = 0\n",
    "".join(
        f'[[skill.template]]\nid = "{thing}"\ndraw = {{ a = "6..9", b = "2..9" }}\n'
        f'question = "There are {{a}} boxes of {{b}} {thing}. How many {thing}?"\n'
        'answer = "{a * b}"\nwrong.counts-one-box = "{b}"\n'
        for thing in ("eggs", "pens", "buns")
    ),
)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    (file := tmp_path_factory.mktemp("mixed") / "mixed.toml").write_text(MIXED)
    return load_curriculum(file)


def test_own_problems_come_up_half_of_the_time_and_templates_share_the_rest(course):
    counts = Counter(course.problem("table", seed=seed).template for seed in range(1200))
    assert counts.pop("") == pytest.approx(600, abs=50)
    assert list(counts.values()) == pytest.approx([200] * 3, abs=40)
    assert not any(course.problem("table", seed=seed, own=True).template for seed in range(30))


def test_only_the_facts_are_items(course):
    problems = [course.problem("table", seed=seed) for seed in range(40)]
    assert {(bool(each.template), bool(each.item)) for each in problems} == {(True, False), (False, True)}
    with Engine(":memory:", curriculum=course) as engine:
        sam = engine.add_learner("Sam", grade=3)
        sam.focus("the 6 times table")
        (focus,) = sam._log.evidence()
    assert len(focus.problems) >= 8 and all("*" in text and "6" in text for text in focus.problems)


def test_a_habit_spoils_a_skill_whichever_kind_of_problem_shows_it(course):
    assert blocked_skills(course, "smaller-from-larger", ["borrow"])["borrow"] == 1
    assert blocked_skills(course, "counts-one-box", ["table"])["table"] == 1


@pytest.mark.parametrize(("rule", "skill"), [("smaller-from-larger", "borrow"), ("counts-one-box", "table")])
def test_a_suspicion_is_probed_with_problems_that_show_it(course, rule, skill):
    follow = course.subject.follow
    with Engine(":memory:", curriculum=course) as engine:
        sam = engine.add_learner("Sam", grade=3)
        first = next(each for n in range(30) if follow(each := course.problem(skill, seed=n), (rule,)))
        sam.record(first, follow(first, (rule,))[0])
        steps = []
        for _ in range(8):
            steps.append(step := sam.next())
            sam.record(step, (*follow(step.problem, (rule,)), step.problem.answer)[0])
        probes = [step.problem for step in steps if step.purpose == "probe"]
        assert probes and all(follow(each, (rule,)) for each in probes)
        assert sam.state().misconceptions[rule].status == "confirmed"


def test_a_text_that_two_templates_would_answer_differently_is_not_read(course):
    with pytest.raises(UnreadableProblem):
        course.parse("How many beads are hidden?")


def test_a_typed_calculation_reads_no_template():
    course = read_curriculum("maths", TRUSTED).accepted()
    skills = [
        course.parse(text).skill for text in ("52 - 38", "7 x 8", "1/2 + 1/3", "round 347 to the nearest 10")
    ]
    with pytest.raises(UnreadableProblem):
        course.parse("52 - - 38")
    assert skills == ["sub-2d-borrow", "mul-6-9", "frac-add-unlike", "round-10"]
    assert course.subject.bank.templates._read == {}


def test_no_template_catches_a_problem_of_the_subject():
    course = load_curriculum("maths")
    for skill in course.subject.own.skills:
        for problem in course.sample(skill)[:3]:
            assert course.parse(problem.text) == problem


def test_the_trusted_reading_is_the_checked_one():
    lazy, checked = (read_curriculum("maths", trials).accepted() for trials in (TRUSTED, BRIEF))
    assert (lazy.stamp, dict(lazy.misconceptions)) == (checked.stamp, dict(checked.misconceptions))
    for skill in checked.subject.templated:
        assert lazy.problem(skill, seed=1) == checked.problem(skill, seed=1)
    for file in bundled("curricula").rglob("*.toml"):
        text = file.read_text(encoding="utf-8")
        # The order of a template's draws is part of every tag.
        assert repr(read_shipped(text)) == repr(tomllib.loads(text))


def test_a_fault_in_a_trusted_template_is_named_when_it_is_reached(tmp_path):
    (file := tmp_path / "mixed.toml").write_text(MIXED.replace('"31..94"', '"94..31"'))
    course = read_curriculum(file, TRUSTED).accepted()
    with pytest.raises(CurriculumError, match=r"line .* must run upwards"):
        course.other_forms("borrow")


@pytest.mark.parametrize(
    ("line", "skill"),
    [
        ("45 minutes after 3:30 = 4:15", "time-later"),
        ("20 minutes before 3:10 = 2:50", "no skill"),
        ("from 3:30 to 4:15 = 45", "time-between"),
        ("from 3:30 to 9:15 = 345", "no skill"),
        ("2 h = 120 min", "hours-to-minutes"),
        ("3 m = 300 cm", "metric-units"),
        ("2 ft = 24 in", "customary-units"),
        ("A rug is 5 m by 3 m. What is its perimeter? 16 [key: 16]", "perimeter"),
        ("A rug is 5 m by 3 m. What is its area? 15 [key: 15]", "area"),
        ("A rug of area 15 is 5 m long. How wide is it? 3 [key: 3]", "no skill"),
        ("A triangle is 2 cm by 2 cm. What is twice its area? 4 [key: 4]", "no skill"),
        ("What time is it? 3:00 [key: 3:00]", "no skill"),
    ],
)
def test_homework_counts_for_its_own_skill_only_where_that_is_sure(line, skill):
    with Engine(":memory:") as engine:
        sam = engine.add_learner("Sam", grade=3)
        (marked,) = record_homework(sam, line).lines
        assert (marked.correct, [event.skill for event in sam._log.evidence()]) == (True, [skill])


def test_a_story_from_elsewhere_is_refused_after_few_draws(monkeypatch):
    tried, allows = [], Template.allows
    monkeypatch.setattr(Template, "allows", lambda *given: tried.append(1) or allows(*given))
    with pytest.raises(UnreadableProblem):
        load_curriculum().parse("Tom has 52 conkers and swaps 38. What has he now?")
    assert len(tried) < 100
