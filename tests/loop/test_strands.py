"""Geometry, measures and data beside number: each is placed apart, and a session mixes them."""

from collections import Counter
from datetime import timedelta

import pytest

from learnloop import Engine, clock
from learnloop.curriculum.loader import load_curriculum, read_curriculum
from learnloop.curriculum.naming import named
from learnloop.simulation.children import SuddenChild

COURSE = load_curriculum()
STRAND = COURSE.graph.strand


def week(knows, days=6):
    """A simulated child of grade 3. Gives the learner's state, and each day's steps."""
    child = SuddenChild(COURSE, 3, seed=0)
    child.came_with, child.learn_rate, child.slip = set(filter(knows, COURSE.skills)), 0.02, 0.02
    with Engine(":memory:") as engine:
        sam, sessions = engine.add_learner("Sam", id="sam", grade=3), []
        for day in range(days):
            sessions.append([])
            for number in range(12):
                at = clock.now() - timedelta(days=days - day, seconds=-30 * number)
                step = sam.next(at=at)
                sam.record(step, child.answer(step.problem, day)[0], at=at)
                sessions[-1].append(step)
        return sam.state(), sessions


def test_arithmetic_alone_passes_over_nothing_in_another_strand():
    with Engine(":memory:") as engine:
        sam = engine.add_learner("Sam", grade=3)
        for skill in [id for id in COURSE.graph.grades[4] if id not in STRAND][:20]:
            problem = COURSE.problem(skill, seed=0, own=True)
            sam.record(problem, problem.answer, seconds=20)
        inferred = {id for id, skill in sam.state().skills.items() if skill.basis == "inferred"}
    assert len(inferred) > 30 and inferred.isdisjoint(STRAND)


def test_a_child_who_is_good_at_number_and_has_met_no_shapes_is_taught_both_at_their_own_levels():
    state, sessions = week(lambda id: STRAND.get(id) != "geometry" and COURSE.graph.level[id] < 3.6, days=10)
    later = [
        step.problem.skill for steps in sessions[2:] for step in steps if step.purpose in ("learn", "reteach")
    ]
    grades = {
        strand: [COURSE.skills[id].grade for id in later if STRAND.get(id) == strand]
        for strand in (None, "geometry")
    }
    assert min(grades[None]) == 3 and min(grades["geometry"]) <= 2
    # Shapes are picked from choices, so their chance of a right answer is high even by luck.
    shapes = [state.skills[id] for id in STRAND if STRAND[id] == "geometry" and COURSE.skills[id].grade >= 2]
    assert state.skills["sub-2d-borrow"].p_correct > 0.75
    assert not any(each.status == "mastered" or each.basis == "inferred" for each in shapes)


def test_every_strand_is_tried_at_once_and_placement_is_soon_over():
    _, sessions = week(lambda id: COURSE.graph.level[id] < 3.4)
    strands = [Counter(STRAND.get(step.problem.skill) for step in steps) for steps in sessions]
    assert set(sum(strands[:3], Counter())) == {None, "geometry", "measures", "data"}
    assert all(None in each and len(each) > 1 for each in strands)
    assert sum(step.purpose == "place" for steps in sessions[3:] for step in steps) <= 3


def test_a_skill_comes_after_all_that_it_needs():
    place = COURSE.graph.place
    assert [
        (id, need)
        for id, skill in COURSE.skills.items()
        for need in skill.requires
        if place[need] > place[id]
    ] == []


@pytest.mark.parametrize(
    ("words", "one", "other"),
    [
        ("geometry", "protractor", "area"),
        ("shapes", "name-shapes", "protractor"),
        ("angles", "protractor", "name-shapes"),
        ("coordinates", "graphing-points", "bar-graphs"),
        ("data", "bar-graphs", "coordinates"),
        ("equal shares", "halves-and-quarters", "frac-name"),
        ("time", "clock-five", "story-times"),
        ("clocks", "clock-five", "change"),
        ("elapsed time", "time-between", "clock-hour"),
        ("money", "change", "dec-add"),
        ("measuring", "ruler", "clock-hour"),
        ("measurement", "ruler", "clock-hour"),
        ("3D shapes", "flat-or-solid", "polygons"),
    ],
)
def test_a_parent_can_name_the_topics(words, one, other):
    skills = named(COURSE, words).skills
    assert one in skills and other not in skills


def test_a_mistyped_topic_in_a_strand_is_pointed_out(tmp_path):
    (file := tmp_path / "own.toml").write_text(
        'name = "own"\ntopic = "shapes"\nstrands.geometry = ["shape"]\n'
        '[[skill]]\nid = "a"\nname = "A"\ngrade = 1\n'
        '[[skill.template]]\ndraw.n = "1..99"\nquestion = "Say {n}."\nanswer = "{n}"\n'
    )
    assert "did you mean 'shapes'?" in read_curriculum(file).faults[0].cause
