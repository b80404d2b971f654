"""Each part of the agenda gets its share of a session, and no more."""

from collections import Counter

import pytest
from pupils import drill, knowing, practise, right, session, when, wrong


@pytest.fixture
def placed(engine, maths):
    """A grade 2 child who has shown all of grade 1 and nothing else, so that grade 2 is all to learn."""
    sam = engine.add_learner("Sam", id="sam", grade=2)
    for minute, skill in enumerate(maths.graph.grades[1]):
        drill(sam, maths, skill, "++", 0, minute)
    for minute, skill in enumerate(maths.graph.grades[2][:6]):
        drill(sam, maths, skill, "-", 0, 60 + minute)
    return sam


def purposes(steps):
    return Counter(step.purpose for step in steps)


def test_the_lowest_skills_of_different_topics_take_turns(placed, maths):
    steps = [step for step in placed.plan(10, at=when(1)) if step.purpose == "learn"]
    first = list(dict.fromkeys(step.problem.skill for step in steps))[:3]
    assert len({maths.skills[id].topic for id in first}) == 3 and set(first) <= set(maths.graph.grades[2][:6])


def test_a_child_does_more_than_they_watch(placed):
    steps = session(placed, wrong, 1, problems=3) + placed.plan(18, at=when(2))
    assert 3 <= sum(bool(step.lesson) for step in steps[3:]) <= 6


def test_due_reviews_take_a_third_while_there_is_something_to_teach(placed):
    assert 3 <= purposes(placed.plan(12, at=when(90)))["review"] <= 4


def test_easy_problems_come_only_when_the_session_is_short_of_its_target(placed, maths):
    earlier = {id for id, skill in maths.skills.items() if skill.grade < 2}
    steps = [step for day in (2, 3) for step in practise(placed, knowing(earlier), day)]
    assert any("confidence" in step.reason for step in steps)
    assert all("confidence" not in step.reason for step in steps[:3])
    assert sum(step.purpose in ("warm-up", "ease", "finish") for step in steps) <= len(steps) / 2
    assert not purposes(practise(placed, right, 4))["ease"]


def test_a_faint_suspicion_is_not_probed(sam):
    sam.record("8 + 5", "12", at=when(0), seconds=12)
    sam.record("9 + 4", "13", at=when(0, 0.5), seconds=12)
    with sam._log.learner_record() as record:
        assert 0 < sum(belief.probability for belief in record.mistakes.rules.values()) < 0.2
    assert not purposes(sam.plan(4, at=when(0, 1)))["probe"]


def test_placement_ends_once_the_level_is_known(placed):
    practise(placed, wrong, 1)
    assert not purposes(placed.plan(12, at=when(2)))["place"]


def test_two_skips_bring_an_easy_one(sam):
    sam.record("23 + 45", "68", at=when(0))
    for minute, problem in enumerate(("52 - 38", "61 - 27"), 1):
        assert sam.next(at=when(0, minute)).purpose != "ease"
        sam.skip(problem, at=when(0, minute))
    assert sam.next(at=when(0, 3)).purpose == "ease"


def test_a_long_session_is_ended(sam, maths):
    for minute in range(0, 50, 5):
        assert sam.next(at=when(0, minute)).rest is None
        drill(sam, maths, "add-2d", "+", 0, minute)
    assert "long session" in sam.next(at=when(0, 46)).rest


def test_no_skill_has_more_than_five_problems_running(sam, maths):
    among = ["add-2d", "add-5"]
    drill(sam, maths, "add-2d", "---", day=0)
    drill(sam, maths, "odd-even", "+++++", day=1, minute=-3)
    drill(sam, maths, "add-2d", "+-+-+", day=1)
    assert sam.next(at=when(1, 1.75), among=among).problem.skill == "add-2d"
    assert sam.next(at=when(1, 3), among=among).problem.skill == "add-5"


def test_after_two_right_running_a_skill_gives_its_turn_to_the_others(sam, maths):
    among = ["add-2d", "sub-2d-1d"]
    for minute, skill in enumerate(among):
        drill(sam, maths, skill, "-" * 5, day=0, minute=5 * minute)
    drill(sam, maths, "sub-2d-1d", "+-+", day=1)
    drill(sam, maths, "add-2d", "++", day=1, minute=2)
    assert sam.next(at=when(1, 4), among=among).problem.skill == "sub-2d-1d"


def test_the_next_grade_waits_for_a_stuck_skill_but_not_for_ever(engine, maths):
    bo = engine.add_learner("Bo", id="bo", grade=0)
    for minute, skill in enumerate(id for id in maths.graph.grades[0] if id not in ("sub-10", "story-10")):
        drill(bo, maths, skill, "+++", 0, 2 * minute)
    grades = []
    for day in range(1, 11):
        drill(bo, maths, "sub-10", "---", day)
        grades.append(max(maths.skills[step.problem.skill].grade for step in bo.plan(12, at=when(day, 120))))
    assert grades == [0] * 9 + [1]


def test_a_child_with_nothing_left_to_learn_is_checked_for_earlier_holes(engine, maths):
    kim = engine.add_learner("Kim", id="kim", grade=1)
    kim.set_profile(ceiling=1)
    child = knowing(set(maths.skills) - {"count-20"})
    steps = [step for day in range(14) for step in practise(kim, child, day)]
    assert any(step.lesson and step.lesson.about == "count-20" for step in steps)
