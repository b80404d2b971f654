"""Templates get the whole loop, in any subject, and what was stored outlasts their editing."""

import json
import re
from pathlib import Path
from random import Random

import pytest
from pupils import following, right, session, when

from learnloop import Engine, Mark, UnreadableProblem, analysis
from learnloop.curriculum.lessons import LessonKind, LessonPlan
from learnloop.curriculum.loader import load_curriculum
from learnloop.curriculum.teaching import lesson_for
from learnloop.render import to_text

DOCS = Path(__file__).parents[2] / "docs"
BOXES = """\
name = "boxes"
misconception = [{ id = "adds", name = "Adds" }, { id = "one-box", name = "Counts one box" }]

[[skill]]
id = "boxes"
name = "Equal boxes"
grade = 3

[[skill.template]]
id = "packing"
form = "story"
draw = { boxes = "2..9", each = "3..12", things = ["eggs", "pens"] }
where = "boxes < each"
let = { total = "boxes * each" }
question = "Jo fills {boxes} boxes with {each} {things} each. How many is that?"
answer = "{total} {things}"
wrong = { adds = "{boxes + each}", one-box = "{each}" }
hints = ["How many go in one box?"]
steps = ["{boxes} x {each} = {total}."]
"""


def manual_course(examples=None):
    """The guide's examples, each added to the end of one file."""
    guide = (DOCS / "authors.md").read_text(encoding="utf-8")
    return "\n".join(re.findall(r"^```toml\n(.*?)^```", guide, re.M | re.S)[:examples])


def problems(curriculum, skill, count=40):
    return [curriculum.problem(skill, seed=seed) for seed in range(count)]


def test_variants_meet_the_condition_and_read_back_in_another_process(read):
    made, reread = read(BOXES).accepted(), read(BOXES).accepted()
    for problem in problems(made, "boxes"):
        boxes, each = map(int, re.findall(r"\d+", problem.text))
        assert boxes < each and problem.answer.split()[0] == str(boxes * each)
        assert (problem.form, problem.template, problem.item) == ("story", "packing", None)
        assert reread.parse(problem.text) == problem == reread.parse(problem.prompt.upper())
        assert reread.mark(problem, str(boxes * each)) is Mark.RIGHT
        assert reread.subject.follow(problem, ("adds",)) == (str(boxes + each),)
    with pytest.raises(UnreadableProblem):
        made.parse("Jo fills 9 boxes with 3 eggs each. How many is that?")


def test_a_wrong_formula_that_gives_the_right_answer_is_no_evidence(read):
    course = read(BOXES.replace('"3..12"', '"2..12"').replace("boxes < each", "True")).accepted()
    problem = course.parse("Jo fills 2 boxes with 2 eggs each. How many is that?")
    assert list(course.subject.rules_for(problem)) == ["one-box"]
    assert course.mark(problem, "4") is Mark.RIGHT


@pytest.mark.parametrize("examples", range(1, 6))
def test_the_manuals_course_has_no_fault_as_it_grows(read, examples):
    assert read(manual_course(examples)).faults == []


def test_a_mistake_in_algebra_is_predicted_confirmed_taught_and_resolved(saved):
    with Engine(":memory:", curriculum=saved(manual_course())) as engine:
        sam, course = engine.add_learner("Sam", grade=6), engine.curriculum
        child = following(course, "first-term-only")
        *seen, unseen = problems(course, "expanding", 4)
        for minute, problem in enumerate(seen):
            sam.record(problem, child(problem).replace(" ", ""), at=when(0, minute))
        assert sam.state(at=when(1)).misconceptions["first-term-only"].status == "confirmed"
        assert next(iter(sam.predict(unseen, at=when(1)).wrong_answers)) == child(unseen)
        lessons = [step.lesson.text for step in session(sam, right, day=1) if step.lesson]
        assert any("multiplies every term inside" in text for text in lessons)
        for day in (5, 9):
            session(sam, right, day=day)
        assert sam.state(at=when(10)).misconceptions["first-term-only"].status == "resolved"


def test_a_lesson_does_not_work_the_next_problem_in_other_words(read):
    doubling = BOXES.replace("Jo fills {boxes} boxes", "Jo fills two boxes").replace('"2..9"', "[2]")
    course = read(doubling).accepted()
    eggs, pens, more = (
        course.parse(f"Jo fills two boxes with {what} each. How many is that?")
        for what in ("7 eggs", "7 pens", "8 pens")
    )
    outline = LessonPlan(LessonKind.WORKED_EXAMPLE, "boxes", 1.0, eggs)
    assert (
        "14" in lesson_for(course, outline, more).text and "14" not in lesson_for(course, outline, pens).text
    )


def test_a_probe_tells_apart_two_causes_that_gave_one_answer(saved):
    twins = BOXES.replace('one-box = "{each}"', 'one-box = "{each + 4}"')
    with Engine(":memory:", curriculum=saved(twins)) as engine:
        sam, subject = engine.add_learner("Sam", grade=3), engine.curriculum.subject
        found = sam.record("Jo fills 4 boxes with 7 eggs each. How many is that?", "11", at=when(0))
        assert {each.ids for each in found.diagnosis.candidates} == {("adds",), ("one-box",)}
        probe = next(step.problem for step in sam.plan(4, at=when(1)) if step.purpose == "probe")
        assert subject.follow(probe, ("adds",)) != subject.follow(probe, ("one-box",))


@pytest.mark.parametrize(
    ("old", "new", "diagnosed"),
    [
        ("Jo fills", "Kit packs", True),
        ('"2..9"', '"1..20"', True),
        ('["eggs", "pens"]', '["pens", "cups", "eggs"]', True),
        ("in one box", "in each", True),
        ('id = "boxes"', 'id = "groups"\nformerly = ["boxes"]', True),
        ('"boxes * each"', '"boxes + each"', False),
        ("boxes < each", "boxes > each", False),
        (BOXES[BOXES.index("[[skill.template]]") :], 'item = [{ question = "1 + 1", answer = "2" }]', False),
    ],
)
def test_a_stored_answer_keeps_its_question_and_its_mark_after_an_edit(saved, tmp_path, old, new, diagnosed):
    with Engine(tmp_path / "log.db", curriculum=saved(BOXES)) as engine:
        sam, asked = engine.add_learner("Sam", grade=3), problems(engine.curriculum, "boxes", 6)
        for minute, problem in enumerate(asked):
            child = right if minute < 2 else following(engine.curriculum, "adds")
            sam.record(problem, child(problem), at=when(0, minute))
    with Engine(tmp_path / "log.db", curriculum=saved(BOXES.replace(old, new))) as engine:
        rows = analysis.attempts(engine)
        assert list(rows["correct"]) == [True] * 2 + [False] * 4
        assert all(text.startswith(each.prompt) for text, each in zip(rows["problem"], asked, strict=True))
        state = engine.learner("Sam").state(at=when(1))
        assert state.skills[engine.curriculum.current_id("boxes")].attempts == 6
        assert ("adds" in state.misconceptions) == diagnosed
        if diagnosed:
            assert [engine.curriculum.parse(each.text).prompt for each in asked] == [x.prompt for x in asked]


def test_a_skill_with_items_and_templates_asks_both(saved):
    both = BOXES + '\n[[skill.item]]\nquestion = "How many eggs are in a dozen?"\nanswer = "12"\n'
    with Engine(":memory:", curriculum=saved(both)) as engine:
        assert {each.template for each in problems(engine.curriculum, "boxes")} == {"", "packing"}


def test_templates_join_maths_and_can_name_its_misconceptions(read):
    text = 'subject = "maths"\n' + BOXES.replace(
        'one-box = "{each}"', 'one-box = "{each}", smaller-from-larger = "1"'
    )
    sums = (
        '\n[[skill]]\nid = "sums"\nname = "Sums"\ngrade = 2\nproblems = { like = ["{50..99} - {10..49}"] }\n'
    )
    reading = read(text + sums)
    course = reading.accepted()
    assert reading.faults == []
    assert course.subject.follow(course.parse("52 - 38"), ("smaller-from-larger",)) == ("26",)
    story = course.problem("boxes", seed=1)
    assert course.subject.follow(story, ("smaller-from-larger",)) == ("1",)
    assert course.subject.show_mistake(story, "1", ("smaller-from-larger",))
    assert "How many go in one box?" in course.subject.hints(course.parse(story.text))
    [fault] = read(text.replace("smaller-from", "smaler-from") + sums).faults
    assert "did you mean 'smaller-from-larger'?" in fault.cause and fault.line == 18


def test_templates_join_spelling(read):
    words = '\n[[skill]]\nid = "ing"\nname = "Ing"\ngrade = 2\npatterns = ["double"]\nwords.ing = ["skip"]\n'
    course = read('subject = "spelling"\n' + BOXES + words).accepted()
    assert course.problem("ing", seed=0).answer == "skipping"
    assert course.subject.follow(course.problem("boxes", seed=0), ("adds",))


def test_pictures_and_choices_are_drawn_for_each_variant(read):
    more = 'coins = "{[each] * boxes}"\nshuffle = true\n'
    more += 'choices = ["{total} {things}", "{boxes + each}", "{each}", "12"]'
    course = read(BOXES + more).accepted()
    for problem in problems(course, "boxes", 20):
        boxes, each = map(int, re.findall(r"\d+", problem.wording))
        assert to_text(course.subject.question_blocks(problem)).count(f"({each}c)") == boxes
        marks = {text: course.mark(course.parse(problem.text), label) for label, text in problem.choices}
        assert [text for text, mark in marks.items() if mark is Mark.RIGHT] == [problem.answer]


def test_the_keypad_does_not_tell_the_sign_of_the_answer(read):
    signed = 'draw = { a = "-9..-1" }\nquestion = "{a} + 5"\nanswer = "{a + 5}"'
    course = read(BOXES[: BOXES.index("draw =")] + signed).accepted()
    assert {course.subject.answer_input(each).kind for each in problems(course, "boxes")} == {"text"}


def test_a_new_mistake_in_a_template_is_discovered_and_adopted(saved):
    with Engine(":memory:", curriculum=saved(BOXES)) as engine:
        rng = Random(1)
        for number in range(8):
            rows = []
            for problem in (engine.curriculum.problem("boxes", seed=rng.random()) for _ in range(14)):
                boxes, each = map(int, re.findall(r"\d+", problem.prompt))
                rows.append({"problem": problem.text, "answer": str(boxes * (each - (number < 4)))})
            engine.add_learner(f"Child {number}", grade=3).record_many(rows)
        found = analysis.discover(engine).iloc[0]
        assert (found["kind"], found["learners"]) == ("procedure", 4)
        rule = engine.adopt(found, "Leaves one out of each box")
        unseen = engine.curriculum.parse("Jo fills 5 boxes with 12 pens each. How many is that?")
        assert engine.curriculum.subject.follow(unseen, (rule.id,)) == ("55",)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause", "is_warning"),
    [
        ('"boxes * each"', '"boxs * each"', 14, "unknown variable 'boxs'; did you mean 'boxes'?", False),
        ('"boxes * each"', "\"open('x')\"", 14, "unknown function 'open'", False),
        ('"boxes * each"', '"each ** 9 ** 9"', 14, "too large", False),
        ('"boxes * each"', '"total + 1"', 14, "go round in a circle", False),
        ('"boxes * each"', '"boxes * things"', 14, "needs a number where it has text", False),
        ('"boxes * each"', '"boxes / 0"', 14, "divides by zero", False),
        ('"boxes * each"', '"more + 1", more = "{boxes * each}"', 14, "its 'let' has braces", False),
        ('"2..9"', '["2..9"]', 13, "a list with no quotes", False),
        ("boxes < each", "boxes < each, each > 5", 13, "join its parts with 'and'", False),
        ("boxes < each", "boxes < each && each > 5", 13, "as words", False),
        ("boxes < each", "{boxes} < each", 13, "braces, which belong only in text", False),
        ('boxes = "2..9", ', "", 13, "unknown variable 'boxes'", False),
        ('"{each}" }', '"{answer}" }', 17, "uses 'answer', which only hints", False),
        ('"{total} {things}"', '"boxes * each"', 16, "for its value, write '{boxes * each}'", True),
        ("{boxes + each}", "{boxes} + {each}", 17, "for its value, write '{boxes + each}'", True),
        ("hints =", 'picture = "box.png"\nhints =', 18, "give a file as 'image'", True),
        ("hints =", "ruler = { form = 2, to = 7 }\nhints =", 18, "unknown key 'form'", False),
        ("hints =", 'ruler = { to = 7, length = "long" }\nhints =', 18, "must be a whole number", False),
        ("{boxes} x {each}", "{boxes} \\times {each}", 19, "LaTeX", True),
        ("{total}.", "{total.", 19, "no partner", False),
        ('"2..9"', '"9..2"', 12, "must run upwards", False),
        ('"2..9"', '"2 to 9"', 12, "neither a range nor a list", False),
        ('boxes = "2..9"', 'boxes = "2..9", from = [1]', 12, "'from' cannot name a variable", False),
        ("boxes < each", "boxes > 99", 13, "never met", False),
        ('"story"', '"tale"', 11, "'form' must be symbols", False),
        ("{ adds =", "{ ads =", 17, "unknown misconception 'ads'; did you mean 'adds'?", False),
        ("hints =", "hint =", 18, "did you mean 'hints'?", False),
        ("hints =", 'choices = ["1", "2"]\nhints =', 16, "is not one of the choices", False),
        ("hints =", 'marking = "time"\nhints =', 16, "cannot be marked as time", False),
        ("hints =", 'clock = "{each}:75"\nhints =', 18, "'clock' must be a time", False),
        ("[[skill.template]]", "[[skill.templates]]", 9, "did you mean 'template'?", False),
        ('"{each}" }', '"{each / (boxes - 3)}" }', 17, "divides by zero (as when boxes = 3", True),
        ("boxes < each", "boxes == 2 and each == 3", 13, "seldom met", True),
        ('"2..9", each = "3..12"', '"2..3", each = "4..5"', 12, "too few variants: only 8", True),
        ('"{each}" }', '"{each * min(boxes, 5)}" }', 17, "'one-box' often gives the right answer", True),
        ('"{each}" }', '"{when(each > 99)}1" }', 17, "never gives an answer", True),
        (
            '"{each}" }',
            '"{each + boxes}" }',
            2,
            "no variant tells the misconceptions 'adds' and 'one-box'",
            True,
        ),
        ("How many go in one box?", "Is it {total}?", 18, "gives the answer away", True),
        ("with {each} {things}", "with some {things}", 15, "has both the answers", True),
    ],
)
def test_check_names_the_line_and_the_cause(read, old, new, line, cause, is_warning):
    assert old in BOXES and read(BOXES).faults == []
    reading = read(BOXES.replace(old, new))
    assert [(each.line, each.warning) for each in reading.faults if cause in each.cause] == [
        (line, is_warning)
    ]
    assert (reading.curriculum is not None) == is_warning


def test_an_unknown_key_of_a_skill_with_only_templates_is_one_fault(read):
    [fault] = read(BOXES.replace("grade = 3", 'grade = 3\ncolour = "red"')).faults
    assert "unknown key 'colour'" in fault.cause


def test_a_rare_condition_still_makes_problems_and_a_telling_hint_is_not_shown(saved):
    rare = BOXES.replace("boxes < each", "boxes * each == 108").replace("How many go in one box?", "{total}!")
    course = load_curriculum(saved(rare))
    for problem in problems(course, "boxes", 5):
        assert problem.answer.startswith("108 ") and "108" not in " ".join(course.subject.hints(problem))


def test_show_previews_variants(cli, saved):
    path = str(saved(BOXES))
    assert len(re.findall(r"Jo fills \d boxes", cli("curriculum", "show", path).out)) == 3
    assert "hint 1: How many go in one box?" in cli("curriculum", "show", path, "--skill", "boxes").out
    variants = json.loads(cli("curriculum", "show", path, "--variants", "5", "--json").out)["variants"]
    assert len({each["shown"] for each in variants}) == 5
