"""Writing to several learners' logs in one commit."""

from collections.abc import Iterable

from learnloop.engine.inside import enrolment_of, log_of
from learnloop.engine.learner import Learner
from learnloop.log.events import Event


def append_together(entries: Iterable[tuple[Learner, Event]]) -> None:
    """All, or none. The learners are of one engine."""
    if made := list(entries):
        backend = enrolment_of(made[0][0]).backend
        backend.merge((log_of(learner).journal.identity, event) for learner, event in made)
