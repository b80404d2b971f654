import pytest
from classrooms import a_class

from learnloop import Engine


@pytest.fixture
def engine():
    with Engine() as engine:
        yield engine


@pytest.fixture
def pupils(engine):
    return a_class(engine)
