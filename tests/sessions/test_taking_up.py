"""A server takes a session up afresh for each request, in whichever worker gets it."""

from random import Random

import pytest

from learnloop import Engine
from learnloop.log.journal import Journal


@pytest.fixture
def engine():
    with Engine() as engine:
        yield engine


def test_a_worker_does_not_read_again_what_it_has_just_written(engine, monkeypatch):
    id = engine.add_learner("Sam", grade=2).start_session().id
    monkeypatch.setattr(Journal, "in_session", lambda *_: pytest.fail("the session was read again"))
    for _ in range(3):
        right = engine.session(id).current().step.problem.answer
        engine.session(id).answer(right)
    assert engine.session(id).to_dict()["turn"] == 3


def test_workers_that_take_turns_show_what_a_new_one_does(engine):
    rng, id = Random(1), engine.add_learner("Sam", grade=2).start_session(problems=8).id
    with Engine() as other:
        while question := rng.choice((engine, other)).session(id).current():
            session, right = rng.choice((engine, other)).session(id), question.step.problem.answer
            miss = next((each for each in question.input.choices if each != right), "999")
            match rng.randrange(5):
                case 0:
                    session.hint()
                case 1:
                    session.show_how()
                case move:
                    session.answer(right if move > 2 else miss)
            shown = [each.session(id).to_dict() for each in (engine, other)]
            with Engine() as new:
                assert shown == [new.session(id).to_dict()] * 2
    assert engine.learner("Sam").state().attempts > 4
