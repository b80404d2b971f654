"""`learnloop teach`, and guided steps at the terminal."""

import io

import pytest
from guided_course import course_file

from learnloop import Engine


class Keyboard(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def teach(cli, tmp_path):
    course = course_file(tmp_path)
    with Engine(curriculum=course) as engine:
        sam = engine.add_learner("Sam", grade=3)

        def run(*words, typed=None):
            stdin = io.StringIO("") if typed is None else Keyboard("\n".join(typed) + "\n")
            ran = cli("teach", "Sam", *words, "--curriculum", str(course), stdin=stdin)
            ran.kinds = [each.kind for each in sam.history()[1:]]
            return ran

        yield run


def test_with_nobody_at_the_keyboard_the_lesson_is_printed_and_logged(teach):
    ran = teach("way", "round")
    assert (ran.code, ran.kinds) == (0, ["lesson"])
    assert "Add all four sides." in ran.out and "Step 3 of 3" in ran.out and "One to try alone" in ran.out


def test_an_unknown_topic_is_refused(teach):
    ran = teach("dragons")
    assert ran.code and "dragons" in ran.err and ran.kinds == []


def test_a_child_who_struggles_is_led_through(teach):
    lesson, first_step = ["", "hmm", "1", "?", "?", "?", "1", "1"], ["1", "1"]
    ran = teach(typed=[*lesson, *first_step, "1", "together", "?", "?", "show me how", "", "skip", "quit"])
    assert ran.code == 0 and ran.kinds == ["lesson", *["step"] * 8, "attempt", "step", "step", "lesson"]
    for said in ("Type a number.", "Let's start it together.", "type together", "Now finish it."):
        assert said in ran.out


def test_a_step_that_is_seen_and_skipped_has_still_helped(teach):
    ran = teach(typed=["", *["?"] * 6, "skip", "1", "quit"])
    with Engine() as engine:
        assert ran.kinds[-1] == "attempt" and engine.learner("Sam").history()[-1].status == "helped"


def test_the_steps_can_be_skipped(teach):
    ran = teach(typed=["", "skip", "skip", "skip"])
    assert ran.kinds == ["lesson", "skip", "skip"]


def test_a_mistake_that_shows_only_on_a_number_line_is_taught_and_tried_there():
    rule = "one-jump-too-many"
    with Engine(":memory:") as engine:
        question = engine.add_learner("Sam", grade=2).start_lesson(rule).current()
        assert engine.curriculum.subject.follow(question.step.problem, (rule,))
        assert question.lesson.about == rule and question.lesson.steps
        assert all(lesson.steps for lesson in engine.curriculum.lessons(rule))


def test_a_lesson_that_is_asked_for_starts_with_the_thing_itself():
    with Engine(":memory:") as engine:
        children = [engine.add_learner(str(number), grade=2) for number in range(8)]
        lessons = [child.start_lesson("sub-2d-borrow").current().lesson for child in children]
    assert all(lesson.steps and "a reminder" not in lesson.text for lesson in lessons)
