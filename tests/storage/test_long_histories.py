"""What is asked of a long history replays, and reads, only the part that it is about."""

from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from storing import PROBLEMS, live, practise, replayed, reports, sql, when

from learnloop import Engine, InvalidInput
from learnloop.engine.store.replay import _slot_of
from learnloop.state.chance import p_correct

HABIT = "smaller-from-larger"


def skill_of(learner):
    return learner.curriculum.parse(PROBLEMS[0][0]).skill


def chances_by_replay(learner, at=None):
    """For each attempt, the belief in its skill just after it, by a plain fold."""
    fold, found = learner._log.fold, []
    record, skill = fold.start(*learner._log.profile()), skill_of(learner)
    for event in learner._log.evidence(at):
        if skill in fold.apply(record, event).skills:
            beliefs = fold.beliefs(record, event.at)
            found.append(
                (event.id, pytest.approx(p_correct(beliefs, skill), abs=1e-3), beliefs.status(skill))
            )
    return found


def chances(learner, at=None):
    return [(e.id, e.probability, e.status) for e in learner.why(skill_of(learner), at=at).entries]


def test_the_kept_milestones_are_few_and_one_is_always_near():
    kept = {}
    for latest in range(1, 600):
        kept[_slot_of(latest)] = latest
        for wanted in range(1, latest, 7):
            start = max((each for each in kept.values() if each <= wanted), default=0)
            assert latest - start <= 2 * (latest - wanted)
    assert len(kept) <= 18


def test_a_record_dated_weeks_back_replays_only_weeks(small_milestones, db, folded):
    with Engine(db) as engine:
        [(_, first)] = reports(engine, "sheet", "+")
        engine._backend.merge(("Sam", replace(first, id=str(n), at=when(-n))) for n in range(300))
        engine.learner("Sam").state()
    folded.clear()
    with Engine(db) as engine:
        sam = engine.learner("Sam")
        sam.record("52 - 38", "26", at=when(-30, 1))
        now = live(sam)
        assert 30 < len(folded) <= 60
        assert now == replayed(sam)


def test_why_replays_nothing(small_milestones, db, folded):
    with Engine(db) as engine:
        ids = practise(engine.add_learner("Sam", grade=2), "---+" * 5 + "++")
    folded.clear()
    with Engine(db) as engine:
        sam = engine.learner("Sam")
        assert [entry.id for entry in sam.why(HABIT).entries][:3] == ids[:3]
        told = chances(sam)
        assert not folded
        assert told == chances_by_replay(sam)


@pytest.mark.parametrize(
    "harm", ["UPDATE learnloop_snapshot SET data = :junk", "DELETE FROM learnloop_snapshot"]
)
def test_why_is_right_though_what_was_noted_is_lost(small_milestones, db, harm):
    with Engine(db) as engine:
        practise(engine.add_learner("Sam", grade=2), "+--" * 5)
    sql(db, f"{harm} WHERE slot = -2", junk=b"junk")
    with Engine(db) as engine:
        assert chances(engine.learner("Sam")) == chances_by_replay(engine.learner("Sam"))


@settings(max_examples=8, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 40)), min_size=20, max_size=40))
def test_why_agrees_with_a_replay_after_any_run_on_two_engines(small_milestones, tmp_path_factory, steps):
    path = tmp_path_factory.mktemp("why") / "family.db"
    with Engine(path) as one, Engine(path) as other:
        ids = practise(one.add_learner("Sam", grade=2), "+-" * 4)
        for number, (action, pick) in enumerate(steps):
            sam = (one, other)[pick % 2].learner("Sam")
            problem, *answers = PROBLEMS[pick % 4]
            if action < 4:
                day = number if action else pick % (number + 1)
                ids.append(sam.record(problem, answers[pick % 3 == 0], at=when(day, number)).id)
            elif action == 4:
                (sam.void, sam.mark_helped)[pick % 3 == 0](ids[pick % len(ids)])
            else:
                assert chances(sam, when(pick)) == chances_by_replay(sam, when(pick))
        for engine in (one, other):
            assert chances(engine.learner("Sam")) == chances_by_replay(engine.learner("Sam"))
        assert one.check().ok


def test_pages_of_the_history_join_up_across_curricula(small_milestones, db, sam):
    ids = practise(sam, "+-" * 4, day=2) + practise(sam, "+-", day=0)
    with Engine(db, curriculum="spelling") as spelling:
        spelling.learner("Sam").observe("sight words", True, at=when(2, 3))
    sam.note("likes trains", at=when(1))
    sam.void(ids[1])
    sam.start_session().hint()
    whole, paged = sam.history(), []
    while page := sam.history(after=paged[-1].id if paged else None, limit=4):
        paged += page
    assert paged == whole and len(whole) == 15
    assert [entry.at for entry in whole] == sorted(entry.at for entry in whole)
    with pytest.raises(InvalidInput, match="no entry 'nothing'"):
        sam.history(after="nothing")


def test_feedback_that_is_asked_for_again_replays_nothing(engine, sam, folded):
    practise(sam, "+-" * 5)
    session = sam.start_session()
    said = session.answer("9876")
    folded.clear()
    assert engine.session(session.id).to_dict()["feedback"] == said.to_dict()
    assert engine.session(session.id).answer("9876", turn=0) == said
    assert not folded
