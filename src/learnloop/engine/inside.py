"""The one way behind the public objects, for the engine's functions that are called with them.

Such a function comes here once, and hands on the log or the backend. Front ends may not import this.
"""

# ruff: noqa: SLF001

from copy import copy
from dataclasses import replace

from learnloop.curriculum.course import Curriculum
from learnloop.engine.backend import Backend
from learnloop.engine.core import Engine
from learnloop.engine.enrolment import Enrolment
from learnloop.engine.learner import Learner
from learnloop.engine.session.practice import PracticeSession
from learnloop.engine.session.view import SessionView
from learnloop.engine.store.learner_log import LearnerLog


def backend_of(engine: Engine) -> Backend:
    return engine._backend


def enrolment_of(learner: Learner) -> Enrolment:
    return learner._enrolment


def log_of(learner: Learner) -> LearnerLog:
    return learner._log


def view_of(session: PracticeSession) -> SessionView:
    return session._view()


def sibling(engine: Engine, curriculum: Curriculum, edition: str | None = None) -> Engine:
    """An engine like this one, on the same connections, in another curriculum."""
    other = copy(engine)
    other._backend = replace(engine._backend, given=curriculum, as_written=curriculum, edition=edition)
    return other
