"""A computer's clock is set back, or corrected, while a family goes on using it."""

from datetime import datetime, timedelta

import pytest

from learnloop import Engine, clock

SET_BACK = [timedelta(minutes=40), timedelta(hours=13), timedelta(days=400)]


@pytest.fixture
def fast_by(wall_clock):
    true = clock.now()
    return lambda gap: wall_clock.move_to(true + gap)


def practise(learner, **limits):
    session, asked = learner.start_session(**limits), []
    while question := session.current():
        asked.append(question.text)
        session.answer(question.step.problem.answer, seconds=20)
    return asked


@pytest.mark.parametrize("gap", SET_BACK, ids=str)
def test_a_session_goes_on_after_the_clock_is_set_back(fast_by, gap, tmp_path):
    fast_by(gap)
    with Engine(tmp_path / "family.db") as engine:
        practise(engine.add_learner("Sam", grade=1), problems=4)
    fast_by(timedelta())
    with Engine(tmp_path / "family.db") as engine:
        sam = engine.learner("Sam")
        assert len(set(practise(sam, problems=8))) == 8
        assert sam.state().attempts == 12 and engine.check().ok


@pytest.mark.parametrize("gap", SET_BACK, ids=str)
def test_the_grade_changes_after_a_fast_clock_is_corrected(fast_by, gap):
    with Engine(":memory:") as engine:
        fast_by(gap)
        sam = engine.add_learner("Sam", grade=1)
        fast_by(timedelta())
        for grade in (2, 3):
            sam.set_profile(grade=grade, name=f"Sam {grade}")
            assert (sam.grade, sam.name) == (grade, f"Sam {grade}")


def test_what_comes_later_stands_later_after_the_clock_is_set_back(fast_by):
    with Engine(":memory:") as engine:
        fast_by(timedelta(hours=1))
        sam = engine.add_learner("Sam", grade=2)
        [skill] = sam.pause(sam.curriculum.parse("52 - 38").skill)
        ids = [sam.record("52 - 38", "14").id]
        fast_by(timedelta())
        sam.resume(skill)
        ids += [each.id for each in sam.record_many([{"problem": "61 - 27", "answer": "34"}] * 2)]
        ids.append(sam.record("43 - 19", "24").id)
        assert [entry.id for entry in sam.history() if entry.kind == "attempt"] == ids
        with sam._log.learner_record() as record:
            assert not record.directions.paused_until


def test_a_timed_session_is_not_lengthened_by_the_set_back(fast_by):
    with Engine(":memory:") as engine:
        fast_by(timedelta(hours=1))
        sam = engine.add_learner("Sam", grade=2)
        sam.record("52 - 38", "14")
        fast_by(timedelta())
        assert len(practise(sam, minutes=2)) == 6


def test_an_answer_dated_ahead_does_not_move_the_present():
    with Engine(":memory:") as engine:
        sam = engine.add_learner("Sam", grade=2)
        ahead = sam.record("52 - 38", "14", at=clock.now() + timedelta(hours=5)).id
        sam.record("61 - 27", "34")
        assert sam.history()[-1].id == ahead


@pytest.mark.parametrize("at", ["1970-01-01T00:00Z", "1970-01-01T00:00+14:00", "2999-12-31T23:59-12:00"])
def test_the_ends_of_the_calendar_get_an_answer(at):
    with Engine(":memory:") as engine:
        sam, at = engine.add_learner("Sam", grade=2, timezone="America/Chicago"), datetime.fromisoformat(at)
        sam.record("52 - 38", "26")
        assert sam.progress(at=at).day == at.astimezone(clock.zone(sam.timezone)).date()
        assert sam.state(at=at).attempts == (at.year > 1970) and sam.next(at=at)
