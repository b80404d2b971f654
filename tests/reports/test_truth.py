"""The parent is never told that all is well when it is not, and every view gives the same answer."""

from datetime import date

import pytest
from families import Page
from pupils import drill, practise, right, when, wrong

from learnloop import Engine, InvalidInput, Track, write_report


def flat(text):
    return " ".join(text.split())


def grade_of(engine, grade):
    return engine.curriculum.graph.grades[grade]


def learn(child, skills, first_day, every=1):
    """Each is missed at first, and then comes."""
    for place, skill in enumerate(skills):
        drill(child, child.curriculum, skill, "--++++++", first_day + every * place)


@pytest.fixture
def kim(engine):
    """In grade 2, with grade 1 known, and a start made on grade 2."""
    kim = engine.add_learner("Kim", id="kim", grade=2)
    for place, skill in enumerate([*grade_of(engine, 1)[-8:], "hundreds", "odd-even", "compare-3d"]):
        drill(kim, engine.curriculum, skill, "+++", 0, minute=2 * place)
    return kim


def test_a_kindergartner_who_gets_nothing_right_needs_help(engine):
    bo = engine.add_learner("Bo", id="bo", grade=0)
    for day in range(6):
        practise(bo, wrong, day)
    progress = bo.progress(at=when(6))
    assert (progress.track, progress.done_by) == (Track.NEEDS_HELP, None)
    assert "count-10" in progress.needs_help and set(progress.needs_help) <= set(grade_of(engine, 0))


def test_misses_spread_over_many_skills_are_a_stop_too(engine):
    bo = engine.add_learner("Bo", grade=0)
    for day in range(6):
        for minute, skill in enumerate(grade_of(engine, 0)):
            drill(bo, engine.curriculum, skill, "-", day, minute)
    progress = bo.progress(at=when(6))
    assert progress.track is Track.NEEDS_HELP and progress.stalled_since == when(0).date()
    assert 1 <= len(progress.needs_help) <= 3 and bo.progress(at=when(2)).stalled_since is None


def test_easy_work_alone_does_not_put_a_child_on_track(cli, engine):
    max_ = engine.add_learner("Max", grade=4)
    for minute, skill in enumerate(grade_of(engine, 3)[:14]):
        drill(max_, engine.curriculum, skill, "+", 0, minute)
    for minute, skill in enumerate(grade_of(engine, 4)[:13]):
        drill(max_, engine.curriculum, skill, "-", 1, minute)
    assert max_.progress(at=when(2)).track is Track.BELOW
    assert "On track?    Not yet" in cli("status", "Max", "--at", "2025-03-05").out


def test_a_child_who_is_ahead_but_has_stopped_is_reported_as_stopped(cli, engine):
    ada = engine.add_learner("Ada", grade=0)
    for minute, skill in enumerate(grade_of(engine, 0)):
        drill(ada, engine.curriculum, skill, "+++", 0, 2 * minute)
    tracks = []
    for day in range(1, 14):
        drill(ada, engine.curriculum, "add-teens", "----", day)
        tracks.append(ada.progress(at=when(day, 60)).track)
    assert (tracks[6], tracks[-1]) == (Track.AHEAD, Track.NEEDS_HELP)
    out = flat(cli("status", "Ada", "--at", "2025-03-17").out)
    assert "No. Progress has stopped: nothing new has been learned since 4 March." in out
    assert "Progress has stopped" in ada.brief(at=when(14))


def test_every_view_leads_with_what_needs_a_grown_up(cli, engine, kim):
    for day in range(1, 6):
        drill(kim, engine.curriculum, "add-2d-carry", "---", day)
    session = kim.start_session(problems=1, at=when(6))
    session.skip(at=when(6, 1))
    [call] = kim.progress(at=when(6, 2)).help
    assert call.since == date(2025, 3, 4) and "15 times on 5 days" in call.tried and "answer:" in call.tonight
    status = flat(cli("status", "Kim", "--at", "2025-03-09").out)
    report = Page(write_report(kim, "kim.html", at=when(6, 2))).text
    for view, later in (
        (status, "Going well"),
        (report, "The week"),
        (session.finish().for_parent, "Why we"),
    ):
        places = [
            view.index(part) for part in (f"{call.name}, since 4 March", call.tried, call.tonight, later)
        ]
        assert places == sorted(places)
    assert kim.brief(at=when(6, 2)).split("\n")[1].startswith("Needs a grown-up's help: two-digit addition")
    assert "needs help with 'two-digit addition with carrying'" in cli("status", "--at", "2025-03-09").out


def test_the_finishing_date_follows_the_pace_of_real_learning(engine, kim):
    first = ["add-2d", "sub-2d-1d", "regroup-ones", "skip-count", "add-2d-carry", "sub-2d"]
    learn(kim, first, first_day=1, every=2)
    steady, after_a_break = (kim.progress(at=when(day)) for day in (12, 25))
    assert steady.track is Track.ON_TRACK and when(19).date() < steady.done_by < after_a_break.done_by
    assert kim.progress(at=when(5)).done_by is None
    idle = kim.progress(at=when(80))
    assert idle.done_by is None and idle.track is not Track.ON_TRACK
    drill(kim, engine.curriculum, "add-3d", "-" * 10, 12)
    blocked = kim.progress(at=when(13))
    assert blocked.done_by is None and blocked.blocked_by == ("Three-digit addition without carrying",)


def test_practice_with_nothing_learned_gives_no_date(engine, kim):
    for day in range(1, 10):
        drill(kim, engine.curriculum, "hundreds", "++++", day)
        drill(kim, engine.curriculum, grade_of(engine, 2)[-day], "-", day, minute=5)
    progress = kim.progress(at=when(10))
    assert (progress.track, progress.done_by) == (Track.SLOW, None)


def test_a_grade_is_done_only_on_skills_that_were_asked(engine):
    ada, own = engine.add_learner("Ada", id="ada", grade=2), grade_of(engine, 2)
    for day in range(11):
        practise(ada, right, day)
        progress, skills = ada.progress(at=when(day, 60)), ada.state(at=when(day, 60)).skills
        assert not progress.done or sum(not skills[id].attempts for id in own) <= len(own) // 10
    assert progress.done and progress.track is Track.AHEAD


@pytest.mark.parametrize(
    ("grade", "seconds", "slow"), [(3, 35, True), (3, 14, True), (3, 6, False), (1, 14, False)]
)
def test_facts_are_fluent_by_a_fixed_standard_for_the_age(cli, engine, grade, seconds, slow):
    kim = engine.add_learner("Kim", id="kim", grade=grade)
    for turn in range(24):
        problem = engine.curriculum.problem("mul-6-9", seed=turn)
        kim.record(problem, problem.answer, at=when(turn // 6, turn % 6), seconds=seconds)
    state = kim.state(at=when(4))
    table = state.skills["mul-6-9"]
    assert table.secure and (table.slow, bool(state.slow_facts), table.status == "mastered") == (
        slow,
        slow,
        not slow,
    )
    assert ("Accurate but not fluent" in flat(cli("status", "Kim", "--at", "2025-03-07").out)) is slow
    assert ("Accurate but not fluent" in kim.brief(at=when(4))) is slow
    assert any(step.purpose == "fluency" for step in practise(kim, right, 4)) is slow


@pytest.mark.parametrize(
    ("words", "has", "lacks"),
    [
        ("addition without regrouping", {"add-2d", "add-3d"}, "add-2d-carry"),
        ("adding and subtracting", {"add-2d", "sub-2d"}, "odd-even"),
        ("addition, subtraction", {"add-2d", "sub-2d"}, "odd-even"),
        ("adding and subtracting fractions", {"frac-add-like", "frac-sub-like"}, "add-2d"),
    ],
)
def test_a_focus_can_name_several_things_or_leave_one_out(kim, words, has, lacks):
    chosen = set(kim.focus(words))
    assert has <= chosen and lacks not in chosen


def test_money_is_a_topic_of_maths(cli, kim):
    assert "Counting mixed coins" in cli("focus", "Kim", "money").out
    assert "mixed-coins" in kim.state().focus


def test_a_goal_on_a_topic_is_on_the_part_near_the_childs_level(engine, kim):
    chosen = kim.set_goal("fractions", by=date(2025, 3, 14), at=when(1))
    assert chosen and max(engine.curriculum.skills[id].grade for id in chosen) == 3


def test_a_goal_of_spelling_lists_is_refused_and_changes_nothing():
    with Engine(curriculum="spelling") as engine:
        sam = engine.add_learner("Sam", grade=2)
        sam.set_goal("plurals", by=date(2025, 3, 14), at=when(0))
        with pytest.raises(InvalidInput, match="its own test day"):
            sam.set_goal("spelling lists", by=date(2025, 3, 14), at=when(0, 1))
        assert sam.progress(at=when(1)).goal.topic == "plurals"


def test_a_skill_has_one_word_wherever_it_is_shown(cli, engine, kim):
    assert kim.state(at=when(0, 60)).skills["hundreds"].status == "learning"
    assert "Status: secure." in cli("why", "Kim", "hundreds", "--at", "2025-03-03").out
