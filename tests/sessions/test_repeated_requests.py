"""A double tap or a retry spends neither a hint nor a try."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from learnloop import Engine, InvalidInput, UnreadableAnswer
from learnloop.engine.enrolment import Enrolment


@pytest.fixture
def engine(tmp_path):
    with Engine(tmp_path / "family.db") as engine:
        yield engine


@pytest.fixture
def session(engine):
    sam = engine.add_learner("Sam", grade=2)
    return sam.start_session(among=[engine.curriculum.parse("52 - 38").skill])


def logged(session, kind):
    return sum(entry.kind == kind for entry in session.learner.history())


@pytest.mark.parametrize("shown", [0, None])
def test_two_requests_at_once_get_one_hint(engine, session, monkeypatch, shown):
    both_have_looked = Barrier(2, timeout=30)
    monkeypatch.setattr(Enrolment, "reworded", lambda *args: (both_have_looked.wait(), args[-1])[1])
    with ThreadPoolExecutor(2) as pool:
        first, again = pool.map(lambda _: engine.session(session.id).hint(shown=shown, turn=0), range(2))
    assert first == again and logged(session, "hint") == 1


@pytest.mark.parametrize("shown", [0, None])
def test_a_request_that_is_retried_after_a_miss_gets_the_same_hint(session, shown):
    first = session.hint(shown=shown, turn=0)
    assert session.answer("9876", turn=0).try_again
    assert session.hint(shown=shown, turn=0) == first
    assert logged(session, "hint") == 1
    assert session.hint(shown=1, turn=1) != first


def test_shown_must_be_a_count(session):
    with pytest.raises(InvalidInput, match="shown"):
        session.hint(shown=-1)


def test_an_unchanged_answer_spends_no_try(session):
    working = {"borrows": ("", "")}
    assert session.answer("9876", working=working, must_change=True).try_again
    with pytest.raises(UnreadableAnswer, match="same answer"):
        session.answer(" 9876", working=working, must_change=True)
    assert logged(session, "second-try") == 0
    assert session.answer(session.current().step.problem.answer, must_change=True).correct


def test_the_same_answer_from_new_working_is_a_try(session):
    session.answer("9876", working={"borrows": ["", ""]}, must_change=True)
    assert not session.answer("9876", working={"borrows": [1, ""]}, must_change=True).try_again
