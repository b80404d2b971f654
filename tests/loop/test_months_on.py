"""What a tutor would expect after a term, which a month is too short to show. The children are simulated."""

from datetime import timedelta
from itertools import product

import pytest
from pupils import drill, right, session

from learnloop import Engine
from learnloop.simulation.teachers import Learnloop
from learnloop.simulation.trial import FIRST_MONDAY, Course, new_child, teach

pytestmark = pytest.mark.slow

WEEKS = 12
END = FIRST_MONDAY + timedelta(weeks=WEEKS)


@pytest.fixture(scope="module", params=[("sudden", 2002), ("gradual", 2003), ("gradual", 2005)], ids=str)
def after_a_term(request):
    with Engine(":memory:") as engine:
        child = new_child(engine.curriculum, *request.param)
        learner = engine.add_learner("Sam", id="sam", grade=child.grade)
        teach(child, Learnloop(learner), Course(WEEKS, minutes=10))
        yield learner


def test_a_child_who_moves_on_leaves_nothing_of_their_grade_unasked(after_a_term):
    curriculum, grade = after_a_term.curriculum, after_a_term.grade
    skills = after_a_term.state(at=END).skills
    assert any(skills[id].attempts for id in curriculum.graph.grades[grade + 1])
    unasked = [id for id in curriculum.graph.grades[grade] if skills[id].basis == "none"]
    assert not [id for id in unasked if all(skills[need].secure for need in curriculum.skills[id].requires)]


def test_old_reviews_are_not_put_off_for_ever(after_a_term):
    skills = after_a_term.state(at=END).skills
    overdue = [id for id, skill in skills.items() if skill.due and skill.due < END - timedelta(weeks=3)]
    assert len(overdue) <= 2


def test_only_a_review_that_is_due_is_said_to_be(after_a_term):
    skills, steps = after_a_term.state(at=END).skills, after_a_term.plan(30, at=END)
    fading = [step.problem.skill for step in steps if "before it fades" in step.reason]
    assert fading and all(skills[id].due <= END for id in fading)


def test_mastered_tables_do_not_fill_an_older_childs_sessions(engine, maths):
    kim, tables = engine.add_learner("Kim", grade=5), ("div-2-5-10", "div-3-4", "mul-3-4")
    for day, (place, table) in product((0, 1), enumerate(tables)):
        drill(kim, maths, table, "+" * 15, day, minute=10 * place)
    steps = [step for day in range(90, 100) for step in session(kim, right, day)]
    assert sum(step.problem.skill in tables for step in steps) <= len(steps) / 6
