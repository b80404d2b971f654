import pickle
import re
from pathlib import Path

import pytest
from pupils import when

import learnloop
from learnloop.curriculum.lessons import LessonKind, LessonPlan
from learnloop.curriculum.loader import load_curriculum, read_curriculum
from learnloop.curriculum.teaching import lesson_for, outline_of

SHAPES = (Path(__file__).parent / "shapes.toml").read_text()


@pytest.fixture
def written(tmp_path):
    def write(*changes):
        text = SHAPES
        for old, new in changes:
            assert old in text
            text = text.replace(old, new, 1)
        (path := tmp_path / "shapes.toml").write_text(text)
        return path

    return write


def numbers(text):
    return tuple(map(int, re.findall(r"(\d+) m by (\d+) m", text)[0]))


def test_the_manuals_example_is_sound(written):
    assert list(read_curriculum(written()).faults) == []


@pytest.mark.parametrize("seed", range(8))
def test_the_child_does_another_example_than_the_one_that_they_watched(written, seed):
    walking, doubling = load_curriculum(written()).lessons("perimeter", seed=seed)
    assert (walking.model, doubling.model) == ("walking round", "doubling")
    for lesson in (walking, doubling):
        long, wide = numbers(lesson.steps[0].blocks[0].text)
        assert long < 8 and (long, wide) != numbers(lesson.text)
        assert [step.answer for step in lesson.steps] == [f"{long + wide}", f"{2 * (long + wide)} m"]


def test_a_lesson_never_works_the_problem_that_follows_and_is_made_again_from_its_outline(written):
    course = load_curriculum(written(('"long < 8"', '"long < 5"')))
    following = course.parse("A field is 4 m by 3 m. How long is a fence around it?")
    for seed in range(20):
        plan = LessonPlan(LessonKind.WORKED_EXAMPLE, "perimeter", 1.0, following, model="doubling", seed=seed)
        lesson = lesson_for(course, plan, following)
        assert (4, 3) not in (numbers(lesson.text), numbers(lesson.steps[0].blocks[0].text))
        assert lesson_for(course, outline_of(course, lesson), following) == lesson


def test_a_child_who_keeps_missing_gets_each_explanation_in_turn(written):
    with learnloop.Engine(":memory:", curriculum=written()) as engine:
        child, models = engine.add_learner("Sam", grade=3), []
        for turn in range(24):
            at = when(turn // 6, turn)
            step = child.next(at=at)
            assert learnloop.Step.from_dict(step.to_dict()) == step
            models += [step.lesson.model] if step.lesson else []
            child.record(step, "1", seconds=20, at=at)
    assert models[:4] == ["walking round", "doubling", "worked example", "walking round"]


def test_lessons_may_stand_in_a_folder_of_their_own_and_reach_another_process(tmp_path):
    skills, ideas = SHAPES.split("[[idea]]")
    (tmp_path / "lessons").mkdir()
    (tmp_path / "curriculum.toml").write_text(skills)
    (tmp_path / "lessons/round.toml").write_text(f"[[idea]]{ideas}")
    course = load_curriculum(tmp_path)
    assert course.lessons("perimeter")[0].model == "walking round"
    assert pickle.loads(pickle.dumps(course)).lessons("perimeter") == course.lessons("perimeter")


def test_editing_a_lesson_does_not_change_how_answers_are_read(written):
    assert load_curriculum(written()).stamp == load_curriculum(written(("Walk all", "Go all"))).stamp


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("idea.for.perimeter", "idea.for.perimetre", "unknown skill 'perimetre'; did you mean 'perimeter'"),
        ('template = "fence"', 'template = "fense"', "no template 'fense'; did you mean 'fence'"),
        ("You walk {long}", "You walk {lnog}", "unknown variable 'lnog'"),
        ('answer = "{long + wide}", hint', 'answer = "long + wide", hint', "write '{long + wide}'"),
        ("together = [{ worked = true }]", 'together = ["Try it."]', 'such as [{ ask = "...", answer'),
        ('show = [{ say = "Opp', 'show = []  # "Opp', "has no 'show'"),
        ('{ say = "How long is the whole', "{}, " * 30 + '{ say = "How long', "at most 30 entries"),
        ('"long < 8"', '"long > 80"', "never met"),
        ('hint = "One', 'hnit = "One', "unknown key 'hnit'"),
        ('hint = "One side is long, and one is short."', 'choices = ["0", "1"]', "is not a choice"),
        ("One side is long, and one is short.", "It is {long + wide}.", "gives away the answer to step 1"),
        ("together = [{ worked = true }]", "", "no step for the child to do"),
        ('id = "all-the-way-round"', 'id = "x"\nmistakes = "area"', "unknown misconception 'area'"),
        ('expect = "4"', 'expect = "{sides}"', "unknown variable 'sides'"),
    ],
)
def test_a_fault_is_named_with_its_line(written, old, new, cause):
    faults = [each for each in read_curriculum(written((old, new))).faults if cause in each.cause]
    assert faults and faults[0].line > 18


def test_a_faulty_formula_is_placed_at_its_own_part(written):
    path = written(("You walk {long}", "You walk {lnog}"))
    [fault] = read_curriculum(path).faults
    assert "{lnog}" in path.read_text().splitlines()[fault.line - 1]


def test_a_template_with_no_hints_is_hinted_by_its_own_steps(written):
    course = load_curriculum(written())
    hints = course.subject.hints(course.problem("perimeter", seed=0))
    assert hints == ("How long are one long side and one short side?",)


def test_an_unknown_id_is_refused(written):
    with pytest.raises(learnloop.UnknownSkill, match="did you mean 'perimeter'"):
        load_curriculum(written()).lessons("perimetre")


def test_the_steps_to_do_seldom_have_the_answer_that_was_just_watched():
    maths = load_curriculum("maths")
    lessons = [maths.lessons("clock-five", seed=seed)[0] for seed in range(20)]
    # There are only four numbers of minutes to draw, so chance alone would repeat five.
    assert sum(f"It is {each.steps[1].answer} minutes past" in each.text for each in lessons) <= 1
