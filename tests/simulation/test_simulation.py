import json

import pytest

from learnloop import Lesson, Tutor
from learnloop.curriculum.loader import load_curriculum
from learnloop.simulation.children import FAMILIES, BuggyChild, GradualChild
from learnloop.simulation.teachers import Settings
from learnloop.simulation.trial import Course, ratio, run_class

MATHS = load_curriculum("maths")


def next_to_learn(child):
    return next(skill for skill in MATHS.graph.order if not child.knows(skill, 0))


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.slow
def test_the_same_seed_gives_the_same_trial(family):
    first, again = (run_class(MATHS, family, Tutor(), [1], Course(weeks=1, minutes=3)) for _ in range(2))
    assert first == again and 0 < first[0].success < 1


def test_a_gradual_child_forgets_less_after_spaced_practice():
    crammer, steady = (GradualChild(MATHS, 2, seed=3) for _ in range(2))
    skill = next_to_learn(crammer)
    crammer.practise(skill, 8, tries=24)
    for day in (0, 3, 8):
        steady.practise(skill, day, tries=8)
    assert crammer.grasp(skill, 30) < steady.grasp(skill, 30) < steady.grasp(skill, 9)


def test_a_bug_is_entrenched_by_practice_and_cured_by_its_own_lesson():
    child = BuggyChild(MATHS, 2, seed=3)
    rule, bug = next(iter(child.bugs.items()))
    skill = min(bug.skills)
    for seed in range(6):
        child.answer(MATHS.problem(skill, seed=seed), 0)
    assert bug.grip > 1 and not child.knows(skill, 0)
    for _ in range(20):
        child.study(Lesson("", about=rule), skill, 0)
    assert not bug.held(0)


def test_a_ratio_has_no_margin_when_every_child_agrees():
    assert ratio([2, 4, 6], [1, 2, 3]) == (2, 0)
    assert ratio([1, 2, 3]) == pytest.approx((2, 1.96 / 3**0.5))


@pytest.mark.slow
# A skill counts as gained in any one form, so this does not measure what a rote child is being taught.
@pytest.mark.parametrize("family", [name for name in FAMILIES if name != "rote"])
def test_simulated_children_keep_more_than_with_three_in_a_row(family):
    ours, theirs = (
        sum(outcome.gained for outcome in run_class(MATHS, family, teacher, range(6), Course()))
        for teacher in (Tutor(), Settings("three-in-a-row", lesson_after=2))
    )
    assert ours > theirs


@pytest.mark.parametrize("curriculum", ["maths", "spelling", "measures"])
@pytest.mark.slow
def test_the_command_compares_teachers_and_says_that_it_is_simulated(cli, curriculum):
    quick = ("--children", 2, "--weeks", 1, "--minutes", 2, "--family", "buggy", "--curriculum", curriculum)
    results = json.loads(cli("simulate", *quick, "--json").out)
    assert results["simulated"] is True
    assert {"learnloop", "bkt-spaced"} < {row["teacher"] for row in results["families"]["buggy"]}
