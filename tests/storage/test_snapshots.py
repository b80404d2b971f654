import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from storing import PROBLEMS, exported, live, practise, replayed, reports, sql, state, state_after, when

from learnloop import Engine

CURRICULUM = """
format = 1
name = "capitals"
[[skill]]
id = "{id}"
name = "Capitals"
grade = 3
formerly = {formerly}
[[skill.item]]
question = "{question}"
answer = "{answer}"
"""


def test_reopening_replays_nothing(db, folded):
    with Engine(db) as engine:
        practise(engine.add_learner("Sam"), "+-+")
    folded.clear()
    with Engine(db) as engine:
        engine.learner("Sam").next()
    assert folded == []


def test_an_import_is_replayed_only_once(db, small_milestones, folded):
    with Engine(db) as engine:
        engine._backend.merge(reports(engine, "sheet", "+-" * 5))
    for _ in range(3):
        with Engine(db) as engine:
            engine.learner("Sam").state()
    assert len(folded) == 10


def test_correcting_recent_work_replays_only_recent_work(small_milestones, sam, folded):
    ids = practise(sam, "+-" * 11)
    folded.clear()
    sam.void(ids[-3])
    assert folded == ids[16:19] + ids[20:]
    assert live(sam) == replayed(sam)


def test_next_writes_nothing(path, small_milestones):
    with Engine(path) as engine:
        engine._backend.merge(reports(engine, "sheet", "+-" * 5))
        files = [path, Path(f"{path}-wal")]
        before = [file.read_bytes() for file in files]
        engine.learner("Sam").next()
        assert [file.read_bytes() for file in files] == before


def test_a_damaged_snapshot_is_rebuilt(db):
    with Engine(db) as engine:
        practise(engine.add_learner("Sam", grade=2), "+--")
    sql(db, "UPDATE learnloop_snapshot SET data = :junk", junk=b"junk")
    with Engine(db) as engine:
        assert state(engine.learner("Sam")) == state_after("+--")


def test_a_snapshot_from_another_fold_is_not_used(db, folded, monkeypatch):
    with Engine(db) as engine:
        ids = practise(engine.add_learner("Sam"), "+-")
    monkeypatch.setattr("learnloop.state.fold.FOLD_VERSION", 0)
    with Engine(db) as engine:
        engine.learner("Sam").state()
    assert folded == ids * 2


def test_an_edited_curriculum_rereads_old_attempts_and_loses_none(db, tmp_path):
    def after_edit(id, answer, formerly=(), question="Capital of Peru?"):
        file = tmp_path / "capitals.toml"
        file.write_text(CURRICULUM.format(id=id, formerly=list(formerly), question=question, answer=answer))
        with Engine(db, curriculum=file) as engine:
            if not engine.learners():
                engine.add_learner("Sam").record(engine.curriculum.problem(id, seed=1), "Lima")
            with engine.learner("Sam")._log.learner_record() as record:
                return {skill: (each.attempts, each.correct) for skill, each in record.skills.items()}

    assert after_edit("old", "Cusco") == {"old": (1, 0)}
    assert after_edit("old", "Lima") == {"old": (1, 1)}
    assert after_edit("new", "Lima", formerly=["old"]) == {"new": (1, 1)}
    assert after_edit("other", "Quito", question="Capital of Ecuador?") == {"old": (1, 0)}


PICK = st.integers(0, 99)
RECORD = st.tuples(st.sampled_from(["record", "record elsewhere"]), PICK)
OTHER = st.tuples(
    st.sampled_from(["void", "void session", "helped", "merge", "reopen", "withdraw", "profile", "past"]),
    PICK,
)


def play(db, steps):
    here, elsewhere = Engine(db), Engine(":memory:")
    sam, away = here.add_learner("Sam"), elsewhere.add_learner("Sam")
    for number, (action, pick) in enumerate(steps):
        history = sam.history()
        attempts = [entry.id for entry in history if entry.kind == "attempt"]
        undoable = attempts + [entry.id for entry in history if entry.kind == "correction"]
        # Mostly in order, but sometimes days late or at the same instant as another.
        at = when(number // 5 - (pick % 4 if pick > 70 else 0), number % 5 // 2)
        if action.startswith("record"):
            problem, *answers = PROBLEMS[pick % 4]
            (sam if action == "record" else away).record(problem, answers[pick % 3 == 0], at=at)
        elif action.startswith("void") and undoable:
            sam.void(undoable[-1 - pick % len(undoable)], session=action == "void session")
        elif action == "helped" and attempts:
            sam.mark_helped(attempts[pick % len(attempts)])
        elif action == "merge":
            here._backend.merge(exported(away))
            elsewhere._backend.merge(exported(sam))
            assert live(away) == live(sam)
        elif action == "withdraw" and elsewhere.source in [source.name for source in here.sources()]:
            here.withdraw(elsewhere.source)
        elif action == "profile":
            sam.set_profile(grade=pick % 4, timezone=["Asia/Tokyo", None][pick % 2])
        elif action == "past":
            assert live(sam, at) == replayed(sam, at)
        elif action == "reopen":
            here.close()
            here = Engine(db)
            sam = here.learner("Sam")
        if pick % 2:
            assert live(sam) == replayed(sam)
    assert live(sam) == replayed(sam)
    assert here.check().faults == ()
    here.close()
    elsewhere.close()


@settings(max_examples=10, suppress_health_check=list(HealthCheck))
@given(steps=st.lists(RECORD | OTHER, min_size=15, max_size=40))
def test_live_state_equals_replayed_state_after_any_sequence(small_milestones, steps):
    with tempfile.TemporaryDirectory() as folder:
        play(Path(folder) / "family.db", steps)


@pytest.mark.slow
@settings(max_examples=20, suppress_health_check=list(HealthCheck))
@given(steps=st.lists(RECORD | OTHER, min_size=30, max_size=80))
def test_live_state_equals_replayed_state_after_longer_sequences(small_milestones, db, steps):
    try:
        play(db, steps)
    finally:
        with Engine(db) as engine:
            engine.erase("Sam")


@pytest.mark.parametrize("reopening", [False, True])
def test_several_back_dated_records_cost_one_replay(db, folded, reopening):
    engine = Engine(db)
    ids = practise(engine.add_learner("Sam", grade=2), "+-" * 10, day=9)
    folded.clear()
    for day in (3, 1, 4, 0, 2):
        if reopening:
            engine.close()
            engine = Engine(db)
        assert not engine.learner("Sam").record("52 - 38", "26", at=when(day)).correct
    with engine:
        sam = engine.learner("Sam")
        now = live(sam)
        assert [id for id in folded if id in ids] == ids
        assert (now, engine.check().ok) == (replayed(sam), True)
