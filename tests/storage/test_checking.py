from dataclasses import replace

import pytest
from storing import practise, sql, state

from learnloop import Engine, StorageError
from learnloop.log.caches import Snapshot


@pytest.fixture
def written(db):
    with Engine(db) as engine:
        practise(engine.add_learner("Sam"), "+-+-")
        practise(engine.add_learner("Ann"), "++")
    return db


def faults(db):
    with Engine(db) as engine:
        return engine.check().faults


def test_a_sound_database_passes_with_every_snapshot_compared(small_milestones, written):
    with Engine(written) as engine:
        result = engine.check()
    assert (result.ok, result.learners, result.events, result.snapshots) == (True, 2, 8, 3)


@pytest.mark.parametrize(
    "edit",
    [
        "body = replace(body, '46', '34')",
        "body = '{'",
        "at = at + 1",
        "source = 'other'",
        "skill = 'other'",
        "curriculum = 'other'",
        "checksum = 'abc'",
        "replaced_by = 1",
    ],
)
def test_the_first_edited_event_is_named(written, edit):
    sql(written, f"UPDATE learnloop_event SET {edit} WHERE learner_id = 1 AND seq >= 3")
    assert faults(written) == (
        "'Sam': event 3 (id 'day0-1601', dated 2026-03-02) has been edited or damaged.",
    )


@pytest.mark.parametrize("seq", [1, 3, 5])
def test_a_missing_event_is_named_even_at_the_end(written, seq):
    sql(written, "DELETE FROM learnloop_event WHERE learner_id = 1 AND seq = :seq", seq=seq)
    [fault] = faults(written)
    assert fault.startswith(f"'Sam': event {seq} is missing")


def test_reading_a_damaged_event_points_to_check(written):
    sql(written, "UPDATE learnloop_event SET body = '{' WHERE learner_id = 1 AND seq = 3")
    with Engine(written) as engine, pytest.raises(StorageError, match="learnloop check"):
        engine.learner("Sam").history()


def test_a_snapshot_that_differs_from_the_log_is_found_and_rebuild_mends_it(written):
    sams, anns = (
        Snapshot.unpacked(data)
        for (data,) in sql(written, "SELECT data FROM learnloop_snapshot ORDER BY learner_id")
    )
    with Engine(written) as engine:
        before = state(engine.learner("Sam"))
    forged = replace(sams, record=anns.record).packed()
    sql(written, "UPDATE learnloop_snapshot SET data = :forged WHERE learner_id = 1", forged=forged)
    with Engine(written) as engine:
        assert state(engine.learner("Sam")) != before
        [fault] = engine.check().faults
        assert "'Sam': a snapshot" in fault
        assert engine.rebuild() == 6
        assert engine.check().ok
        assert state(engine.learner("Sam")) == before


def test_an_edit_that_breaks_the_fold_is_named_where_it_is_met(written):
    sql(written, "DELETE FROM learnloop_snapshot")
    sql(written, """UPDATE learnloop_event SET body = replace(body, '"46"', '[]') WHERE seq = 3""")
    with Engine(written) as engine, pytest.raises(StorageError, match=r"event 3 .+ edited"):
        engine.learner("Sam").state()


def test_an_event_with_damaged_bytes_is_named(path):
    with Engine(path) as engine:
        practise(engine.add_learner("Sam"), "+-+")
    path.write_bytes(path.read_bytes().replace(b'"answer":"46"', b'"answer":"\xff6"'))
    [fault] = faults(path)
    assert fault.startswith("'Sam': event 3 is damaged")
