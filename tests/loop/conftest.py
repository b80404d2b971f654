import pytest

import learnloop


@pytest.fixture
def engine():
    with learnloop.Engine(":memory:") as engine:
        yield engine


@pytest.fixture
def maths(engine):
    return engine.curriculum


@pytest.fixture
def sam(engine):
    return engine.add_learner("Sam", grade=2)
