"""The sums that lessons and templates state or ask, on multiplying, dividing and stories, are true."""

import re
from fractions import Fraction

import pytest

from learnloop.curriculum.loader import load_curriculum
from learnloop.subjects.templates.formulas import formula

TOPICS = ["multiplication", "division", "factors", "order of operations", "word problems"]
NUMBER = r"\d+(?:[./]\d+)?"
SUM = rf"\(?{NUMBER}\)?(?: [-+x÷] \(?{NUMBER}\)?)+"
STATED = re.compile(rf"(?<![\d?_] [-+x÷] )(?<![\d/.])({SUM}) = ({SUM}|{NUMBER})(?: R (\d+))?")
ASKED = re.compile(rf"What is ({SUM})\?$")


def value(text):
    return Fraction(formula(re.sub(NUMBER, r"(\g<0>)", text).replace("x", "*").replace("÷", "/"))({}))


def equations(course, skill, seed):
    """Each as its two sides and any remainder."""
    lessons, problem = course.lessons(skill, seed=seed), course.problem(skill, seed=seed)
    steps = [(step.prompt, step.answer, step.told) for lesson in lessons for step in lesson.steps]
    steps += [("", "", getattr(block, "text", "")) for lesson in lessons for block in lesson.blocks]
    if problem.template:
        steps += [(step.prompt, step.answer, step.text) for step in course.subject.work(problem).steps]
    for prompt, answer, told in steps:
        yield from STATED.findall(told)
        yield from ((asked, answer, "") for asked in ASKED.findall(prompt))


@pytest.mark.parametrize("topic", TOPICS)
def test_every_stated_or_asked_sum_is_true(topic):
    course = load_curriculum("maths")
    skills = [skill.id for skill in course.skills.values() if skill.topic == topic]
    found = {
        (skill, *each) for skill in skills for seed in range(16) for each in equations(course, skill, seed)
    }
    assert len(found) > len(skills)
    for skill, left, right, remainder in found:
        if remainder:
            assert divmod(*map(value, left.split(" ÷ "))) == (int(right), int(remainder)), skill
        else:
            assert value(left) == value(right), (skill, left, right)
