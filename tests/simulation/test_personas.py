"""A month of four simulated children, held to what a good tutor would do."""

from collections import Counter
from functools import cache
from itertools import groupby, pairwise

import pytest

from learnloop import Tutor
from learnloop.curriculum.loader import load_curriculum
from learnloop.simulation.personas import PERSONAS
from learnloop.simulation.transcript import follow
from learnloop.simulation.trial import Course

MATHS = load_curriculum("maths")


@cache
def month(name):
    return follow(PERSONAS[name](MATHS, 1), Tutor(), Course(weeks=4, minutes=6))


def answered(days):
    return [each for day in days for each in day.exchanges if each.answer is not None]


def grade_of(exchange):
    return MATHS.skills[exchange.step.problem.skill].grade


@pytest.mark.slow
@pytest.mark.parametrize("name", PERSONAS)
def test_every_child_gets_variety_a_gentle_start_and_more_doing_than_watching(name):
    for day in month(name):
        steps = [each.step for each in answered([day])]
        assert steps[0].purpose == "warm-up" and not steps[0].lesson
        assert max(len(list(run)) for _, run in groupby(step.problem.skill for step in steps)) <= 5
        assert max(Counter(step.problem.text for step in steps).values()) <= 2
        assert sum(bool(step.lesson) for step in steps) <= (len(steps) + 2) / 3
        assert not any(a.lesson and b.lesson and a.lesson.about == b.lesson.about for a, b in pairwise(steps))
    results = [each.right for each in answered(month(name))]
    assert sum(results) / len(results) > 0.55


@pytest.mark.slow
def test_a_run_of_misses_is_not_called_a_slip():
    misses = Counter()
    for each in answered(month("kindergartner")):
        skill = each.step.problem.skill
        assert "probably a slip" not in each.step.reason or misses[skill] <= 2
        misses[skill] = 0 if each.right else misses[skill] + 1


@pytest.mark.slow
def test_a_struggling_kindergartner_is_taught_kindergarten_work_and_gets_somewhere():
    days = month("kindergartner")
    own = [id for id, skill in MATHS.skills.items() if skill.grade == 0]
    assert max(map(grade_of, answered(days))) <= 1
    for day in days:
        if any(map(grade_of, answered([day]))):
            skills = [day.state.skills[id] for id in own]
            assert all(skill.attempts for skill in skills)
            assert sum(skill.status == "mastered" for skill in skills) > len(own) / 2
    assert sum(skill.status == "mastered" for skill in days[-1].state.skills.values()) > 2
    taught = {each.step.lesson.about for each in answered(days) if each.step.lesson}
    assert taught >= {id for day in days for id, skill in day.state.skills.items() if skill.status == "stuck"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "rule"), [("borrowing", "smaller-from-larger"), ("adds-across", "add-across")]
)
def test_a_habit_is_found_soon_taught_at_once_and_checked_on_more_than_one_kind(name, rule):
    days = month(name)
    statuses = [getattr(day.state.misconceptions.get(rule), "status", None) for day in days]
    found = next(number for number, status in enumerate(statuses) if status not in (None, "suspected"))
    assert found < 5
    assert any(each.step.lesson and each.step.lesson.about == rule for each in answered(days[: found + 2]))
    assert "resolved" in statuses
    about_it = [
        each.step for each in answered(days) if MATHS.misconceptions[rule].name[1:] in each.step.reason
    ]
    assert len({step.problem.skill for step in about_it}) > 1
    # Work from years ago is asked only to look beneath something that was missed.
    lowest, beneath_misses = PERSONAS[name](MATHS, 1).grade - 2, set()
    for each in answered(days):
        assert grade_of(each) >= lowest or each.step.problem.skill in beneath_misses
        if not each.right:
            beneath_misses.update(MATHS.skills[each.step.problem.skill].requires)


@pytest.mark.slow
def test_a_child_who_is_always_right_moves_up_with_few_lessons_and_masters_much():
    days = month("always-right")
    assert max(map(grade_of, answered(days[:6]))) >= 5
    # A lesson opens a topic that school has not reached.
    taught = [MATHS.skills[each.step.lesson.about] for each in answered(days) if each.step.lesson]
    assert len(taught) <= 8 and all(skill.grade > 3 for skill in taught)
    assert sum(skill.status == "mastered" for skill in days[-1].state.skills.values()) >= 50
    assert not days[-1].state.misconceptions and not days[-1].state.notices


@pytest.mark.slow
def test_the_command_prints_a_transcript_and_says_that_it_is_simulated(cli):
    out = cli("simulate", "--child", "borrowing", "--weeks", 1, "--minutes", 2).out
    assert "simulated child in grade 2" in out and "Day 5: " in out and "An easy one to start" in out
    assert (
        "Day 1: "
        in cli("simulate", "--transcript", "--curriculum", "spelling", "--weeks", 1, "--minutes", 1).out
    )
    assert "--json" in cli("simulate", "--transcript", "--json").err
