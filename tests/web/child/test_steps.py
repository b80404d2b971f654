"""A lesson's steps are done by touch and by keyboard, and a lesson can be asked for."""

import re

import pytest
from guided_course import course_file, teaching

from learnloop import Engine

pytestmark = pytest.mark.slow


@pytest.fixture
def engine(tmp_path):
    with Engine(curriculum=course_file(tmp_path), planner=teaching()) as engine:
        yield engine


def logged(sam):
    return [(each.kind, each.correct) for each in sam.history()[1:]]


@pytest.mark.parametrize("size", ["small phone", "phone on its side"])
def test_a_child_who_struggles_is_led_through(pick_up, look, engine, size):
    sam = engine.add_learner("Sam", grade=1, id="sam")
    tablet = pick_up(size)
    tablet.start("Sam", "Rugs")
    assert tablet.leave_by("My turn").startswith("Step 1 of 2")
    look(tablet)
    assert "How many sides has a rug?" in tablet.said[-1] and "4 sides" not in tablet.page.content()
    tablet.answer("3")
    tablet.page.reload()
    tablet.heading("Step 1 of 2")
    assert "Count the corners." in tablet.bubble
    assert tablet.answer("4").startswith("Done") and "It has 4 sides." in tablet.said[-1]
    look(tablet)
    tablet.leave_by("Next")
    assert "yes or no" in tablet.said[-1]
    tablet.answer("yes")
    assert tablet.leave_by("Next").startswith("Step 1 of 1")
    look(tablet)
    assert tablet.leave_by("Skip the steps").startswith("Question 1")
    tablet.answer("1")
    look(tablet)
    assert "Tap the stairs" in tablet.said[-1]
    assert tablet.leave_by("Do it with me").startswith("Step 1 of 2")
    tablet.leave_by("Hint")
    assert tablet.leave_by("Hint").startswith("Done")
    assert tablet.leave_by("Next").startswith("Step 2 of 2")
    tablet.leave_by("Skip the steps")
    assert tablet.leave_by("Show me how").startswith("Lesson")
    tablet.page_through(skip_steps=False)
    tablet.heading("Step 1 of 3")
    steps = [("step", False), ("step", True), ("step", True)]
    assert logged(sam) == [*steps, ("attempt", False), ("step", False), ("step", False), ("lesson", None)]
    assert sam.history()[4].status == "helped"


def test_a_child_who_gets_the_steps_right_answers_alone_by_keyboard(pick_up, engine):
    sam = engine.add_learner("Sam", grade=3, id="sam")
    tablet = pick_up("laptop")
    page = tablet.page
    page.get_by_role("link", name="Sam", exact=True).click()
    page.get_by_role("link", name="Rugs", exact=True).click()
    answer = engine.curriculum.problem("round", seed=0).answer.split()[0]
    screens = {"Lesson": "", "Step 1": "4", "Done: Step 1": "", "Step 2": "y", "Done: Step 2": ""}
    for title, typed in (screens | {"Question 1 of": answer}).items():
        page.locator("h1", has_text=re.compile(f"^{title}")).wait_for()
        page.keyboard.type(typed)
        page.keyboard.press("Enter")
    tablet.heading("Right!")
    assert logged(sam) == [("step", True), ("step", True), ("attempt", True)]
    assert sam.history()[-1].status == "counted"
