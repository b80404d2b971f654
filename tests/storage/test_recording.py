from datetime import timedelta

import pytest
from storing import counts, live, practise, replayed, reports, sql, state, state_after, when, with_lesson

from learnloop import Conflict, Engine, InvalidInput, LearnloopError, clock


def test_a_retry_with_the_same_id_is_counted_once(sam):
    for _ in range(2):
        sam.record("52 - 38", "14", id="a")
    with pytest.raises(Conflict, match="different content"):
        sam.record("52 - 38", "26", id="a")
    with pytest.raises(Conflict):
        sam.record("52 - 38", "14", id="a", at=when())
    assert counts(sam) == (1, 1)


def test_an_id_that_cannot_be_stored_and_a_far_future_time_are_refused(sam):
    with pytest.raises(InvalidInput):
        sam.record("52 - 38", "14", id="a\x00")
    with pytest.raises(InvalidInput, match="future"):
        sam.record("52 - 38", "14", at=clock.now() + timedelta(days=30))
    assert counts(sam) == (0, 0)


def test_attempts_at_one_time_keep_the_order_in_which_they_came(sam):
    ids = ["z", "B", "a", "_"]
    for id in ids:
        sam.record("52 - 38", "14", at=when(), id=id)
    assert [event.id for event in sam._log.evidence()] == ids


def test_late_work_takes_its_place_in_time(sam):
    practise(sam, "+++", day=1)
    practise(sam, "--+", day=0)
    assert state(sam) == state_after("--+", "+++")


def test_a_past_state_is_what_was_believed_then(sam):
    practise(sam, "---")
    then = state(sam, when(0, 2))
    practise(sam, "++++", day=1)
    assert state(sam, when(0, 2)) == then
    assert counts(sam) == (7, 4)


def test_another_process_is_noticed(db, sam):
    practise(sam, "+")
    with Engine(db) as other:
        practise(other.learner("Sam"), "--", day=1)
        other.learner("Sam").set_profile(grade=3, timezone="Asia/Tokyo")
    assert (counts(sam), sam.grade, sam.timezone) == ((3, 1), 3, "Asia/Tokyo")
    assert live(sam) == replayed(sam)


def test_recent_attempts_come_newest_first_with_corrections_applied(small_milestones, engine, sam):
    ids = practise(sam, "+-+-+")
    added = sam.record("47 + 38", "85", at=when(0, 2.5)).id
    sam.void(ids[4])
    sam.mark_helped(ids[3])
    recent = sam._log.recent(3)
    assert [(each.id, each.assisted) for each in recent] == [(ids[3], True), (added, False), (ids[2], False)]
    skills = [engine.curriculum.parse(text).skill for text in ("52 - 38", "47 + 38")]
    assert sam._log.recent(3, skills=skills) == recent
    assert [each.id for each in sam._log.recent(9, skills=skills[:1])] == ids[3::-1]


def test_only_so_many_records_are_held(monkeypatch, engine):
    monkeypatch.setattr("learnloop.engine.store.learner_cache.MAX_RECORDS", 2)
    learners = [engine.add_learner(f"pupil {number}") for number in range(5)]
    for learner in learners:
        practise(learner, "+-")
    assert sum(learner._log._replay is not None for learner in learners) == 2
    assert counts(learners[0]) == (2, 1)


def pooled(learner):
    [tally] = learner._log.pooled_lessons().values()
    return tally


def outcomes_of(*learners):
    """The sum of these learners' own tallies, as closely as the pool keeps it."""
    tallies = []
    for learner in learners:
        with learner._log.learner_record() as record:
            [tally] = record.lessons.tallies.values()
            tallies.append(tally)
    return pytest.approx(tuple(map(sum, zip(*tallies, strict=True))), abs=1e-5)


def test_lessons_are_pooled_over_the_other_learners_and_nothing_else_is(db, engine, sam):
    practise(sam, "-+")
    alone = state(sam)
    for name, marks in (("Ann", "++"), ("Bo", "--")):
        engine._backend.merge(with_lesson(reports(engine, name, "+", name=name)))
        later = practise(engine.learner(name), marks, day=1)
    ann, bo = engine.learner("Ann"), engine.learner("Bo")
    assert (pooled(sam), pooled(ann)) == (outcomes_of(ann, bo), outcomes_of(bo))
    assert state(sam) == alone

    engine.learner("Bo").void(later[0], session=True)
    assert pooled(sam) == outcomes_of(ann)
    engine.erase("Ann")
    assert sam._log.pooled_lessons() == {}
    assert sql(db, "SELECT * FROM learnloop_lesson_pool") == []


def test_imported_lessons_join_the_pool_and_leave_it_with_their_source(engine, sam):
    engine._backend.merge(
        with_lesson(reports(engine, "app", "+", name="Ann")) + reports(engine, "app", "++", 1, "Ann")
    )
    assert pooled(sam) == outcomes_of(engine.learner("Ann"))
    engine.withdraw("app")
    assert sam._log.pooled_lessons() == {}


@pytest.mark.parametrize("argument", ["problem", "answer", "id", "seconds", "at"])
def test_a_number_too_long_to_write_is_refused(sam, argument):
    with pytest.raises(LearnloopError):
        sam.record(**{"problem": "7+8", "answer": "15", argument: 10**5000})
