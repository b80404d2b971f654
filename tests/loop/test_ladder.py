"""No child is left stuck: each rung of the ladder follows the last, and the parent is called in."""

from collections import Counter
from itertools import pairwise
from random import Random

import pytest
from pupils import drill, following, knowing, practise, right, when, wrong

from learnloop import Engine, Track

STUCK, HABIT = "add-2d-carry", "smaller-from-larger"
EASY = ("warm-up", "ease", "finish")
SCHOOL_DAYS = [day for day in range(60) if day % 7 < 5]


def all_but(maths, skill, grade=2):
    return knowing({id for id, each in maths.skills.items() if each.grade <= grade} - {skill})


@pytest.fixture(scope="module")
def stuck():
    """Three weeks of a child who can do all of grade 2 but one skill. Each day has its steps and progress."""
    with Engine(":memory:") as engine:
        sam = engine.add_learner("Sam", id="sam", grade=2)
        sam.set_profile(ceiling=2)
        child = all_but(engine.curriculum, STUCK)
        drill(sam, engine.curriculum, STUCK, "--", day=-1)
        yield (
            sam,
            {day: (practise(sam, child, day), sam.progress(at=when(day, 60))) for day in SCHOOL_DAYS[:15]},
        )


def on_it(steps):
    return [step for step in steps if step.problem.skill == STUCK]


def test_each_explanation_is_tried_before_any_is_repeated(stuck):
    kinds = [step.lesson.kind for steps, _ in stuck[1].values() for step in on_it(steps) if step.lesson]
    assert len(set(kinds[:3])) == 3 and all(one != other for one, other in pairwise(kinds))


def test_the_rungs_come_in_order(stuck):
    sam, days = stuck
    events = []
    for steps, progress in days.values():
        for step in steps:
            if step.lesson and step.lesson.about == STUCK:
                events.append("lesson")
            elif step.problem.skill in sam.curriculum.skills[STUCK].requires and "start here" in step.reason:
                events.append("prerequisite")
        events += ["parent"] * (STUCK in progress.needs_help)
    parent = events.index("parent")
    assert (
        events[0] == "lesson" and "prerequisite" in events[:parent] and events[:parent].count("lesson") >= 3
    )
    assert events[parent:].count("lesson") >= 3


def test_the_parent_is_asked_within_two_weeks_but_not_at_the_first_bad_day(stuck):
    first = next(day for day, (_, progress) in stuck[1].items() if progress.needs_help)
    assert 3 <= first < 14
    assert all(progress.needs_help == (STUCK,) for day, (_, progress) in stuck[1].items() if day >= first)


def test_a_stuck_skill_is_taught_and_rested_and_never_drilled(stuck):
    days = {day: on_it(steps) for day, (steps, _) in stuck[1].items()}
    assert max(map(len, days.values())) <= 5
    named = [day for day, (_, progress) in stuck[1].items() if progress.needs_help][1:]
    assert all(not days[day] or (days[day][0].lesson and len(days[day]) == 2) for day in named)
    assert max(later - earlier for earlier, later in pairwise(day for day in days if days[day])) <= 5


def test_a_session_with_nothing_useful_left_is_short_and_says_why(stuck):
    sam, days = stuck
    last = max(days)
    assert 4 <= len(days[last][0]) < 12
    assert "taught again" in sam.next(at=when(last, 6.5)).rest


def test_what_is_stuck_rests_while_other_work_goes_on(sam, maths):
    child = all_but(maths, STUCK, grade=3)
    for day in range(-5, 0):
        drill(sam, maths, STUCK, "---", day)
    asked = [bool(on_it(practise(sam, child, day))) for day in range(6)]
    assert asked == [False, True] * 3


def test_success_ends_the_call_for_help(sam, maths):
    for day in range(5):
        drill(sam, maths, STUCK, "---", day)
    assert sam.progress(at=when(5)).needs_help == (STUCK,)
    drill(sam, maths, STUCK, "+++++++", day=5, own=True)
    assert sam.progress(at=when(6)).needs_help == ()


def test_a_lucky_run_does_not_wipe_out_what_was_tried(sam, maths):
    for day in range(5):
        drill(sam, maths, STUCK, "---", day)
    drill(sam, maths, STUCK, "-+++++++", day=5, own=True)
    assert sam.state(at=when(5, 9)).skills[STUCK].secure
    drill(sam, maths, STUCK, "---", day=6)
    assert sam.progress(at=when(7)).help[0].since == when(0).date()


def test_a_miss_in_placement_is_not_when_the_trouble_began(sam, maths):
    drill(sam, maths, STUCK, "--", day=0)
    for day in range(30, 35):
        drill(sam, maths, STUCK, "---", day)
    assert sam.progress(at=when(35)).help[0].since == when(30).date()


def test_what_is_stuck_and_gets_no_lesson_is_named(sam, maths):
    drill(sam, maths, STUCK, "-" * 10, day=0)
    drill(sam, maths, "odd-even", "+", day=5)
    assert sam.progress(at=when(40)).needs_help == ()
    drill(sam, maths, "odd-even", "+", day=12)
    assert sam.progress(at=when(40)).needs_help == (STUCK,)
    sam.pause(STUCK, at=when(13))
    assert sam.progress(at=when(40)).needs_help == ()


@pytest.mark.parametrize("manner", ["skips", "takes hints"])
def test_a_skill_that_is_never_done_alone_is_taught_and_then_named(engine, manner):
    bo, lessons = engine.add_learner("Bo", id="bo", grade=0), 0
    for day in range(10):
        for turn in range(8):
            step = bo.next(at=when(day, turn), among=["count-10", "sub-10"])
            lessons += bool(step.lesson and step.lesson.about == "sub-10")
            if step.problem.skill == "sub-10" and manner == "skips":
                bo.skip(step, at=when(day, turn))
            else:
                bo.record(
                    step, step.problem.answer, at=when(day, turn), assisted=step.problem.skill == "sub-10"
                )
    assert lessons >= 3 and bo.progress(at=when(10)).needs_help == ("sub-10",)


@pytest.mark.slow
def test_a_child_who_cannot_do_their_own_grade_is_taught_in_every_fortnight(engine, maths):
    kim, rng = engine.add_learner("Kim", id="kim", grade=1), Random(1)

    def child(problem):
        return (right if rng.random() < (0.3 if maths.skills[problem.skill].grade else 0.95) else wrong)(
            problem
        )

    for fortnight in range(4):
        days = SCHOOL_DAYS[10 * fortnight : 10 * fortnight + 10]
        steps = [step for day in days for step in practise(kim, child, day)]
        assert sum(bool(step.lesson) for step in steps) >= 15
        assert sum(maths.skills[step.problem.skill].grade == 1 for step in steps) > len(steps) / 2
        progress, state = kim.progress(at=when(days[-1], 60)), kim.state(at=when(days[-1], 60))
        taught = {step.lesson.about for step in steps if step.lesson}
        assert {id for id, skill in state.skills.items() if skill.status == "stuck"} <= {
            *taught,
            *progress.needs_help,
        }
    assert progress.track is Track.NEEDS_HELP and progress.done_by is None


@pytest.mark.slow
def test_easy_problems_are_at_most_a_third_of_a_stalled_childs_work(engine):
    bo, child = engine.add_learner("Bo", id="bo", grade=0), knowing({"count-10", "add-5", "count-20"})
    days = [practise(bo, child, day) for day in SCHOOL_DAYS[:25]]
    purposes = Counter(step.purpose for steps in days[5:] for step in steps)
    assert 0 < sum(purposes[each] for each in EASY) <= purposes.total() / 3
    assert all(any(step.lesson for step in steps) for steps in days)


def test_a_habit_stays_in_hand_until_it_stops_and_then_the_call_ends(sam, maths):
    habit = following(maths, HABIT)
    days = [practise(sam, habit, day) for day in SCHOOL_DAYS[:15]]
    shows = [any(habit(step.problem) != step.problem.answer for step in steps) for steps in days]
    assert any(shows[:3]) and not any(not one and not other for one, other in pairwise(shows[2:]))
    progress = sam.progress(at=when(19))
    assert (progress.track, progress.needs_help[0], progress.done_by) == (Track.NEEDS_HELP, HABIT, None)
    assert [each.id for each in progress.help] == [HABIT]
    assert maths.misconceptions[HABIT].at_home in progress.help[0].tonight
    for day in SCHOOL_DAYS[15:20]:
        practise(sam, right, day)
    assert HABIT not in sam.progress(at=when(26)).needs_help


def test_a_habit_is_cleared_only_on_the_kind_of_problem_where_it_shows(engine, maths):
    def child(problem):
        unlike = "unlike-denominators" in problem.features
        return (following(maths, "add-across") if unlike else right)(problem)

    kim = engine.add_learner("Kim", id="kim", grade=5)
    for minute, text in enumerate(["1/2 + 1/3", "2/3 + 1/4", "1/4 + 2/5", "2/5 + 1/3"]):
        kim.record(text, child(maths.parse(text)), at=when(0, minute))
    drill(kim, maths, "frac-add-related", "++++", day=1)
    steps = [step for day in range(2, 8) for step in practise(kim, child, day)]
    changes = kim.state(at=when(8)).misconceptions["add-across"].changes
    assert [change.status for change in changes] == ["suspected", "confirmed"]
    assert all("unlike-denominators" in step.problem.features for step in steps if step.purpose == "reteach")


@pytest.mark.parametrize("grade", range(5))
def test_each_topic_is_tried_at_its_hard_step_before_the_next_grade(engine, maths, grade):
    ada = engine.add_learner("Ada", id="ada", grade=grade)
    skills = [step.problem.skill for day in range(4) for step in practise(ada, right, day)]
    ahead = next(place for place, id in enumerate(skills) if maths.skills[id].grade > grade)
    assert set(maths.graph.hard_steps[grade]) <= set(skills[:ahead])


def test_a_habit_that_a_second_try_confirms_is_taught_next(engine):
    kim, rule = engine.add_learner("Kim", grade=1), "count-on-includes-start"
    kim.record("6 + 5", "10", at=when(0, 0), seconds=12)
    kim.record("6 + 9", "14", at=when(0, 1), seconds=12)
    session, statuses = kim.start_session(problems=1, among=["7 + 6"], at=when(0, 2)), []
    for minute in (3, 4):
        session.current(at=when(0, minute))
        session.answer("12", at=when(0, minute), seconds=12)
        statuses.append(kim.state(at=when(0, 9)).misconceptions[rule].status)
    assert statuses == ["suspected", "confirmed"]
    assert kim.plan(2, at=when(1))[1].lesson.about == rule
