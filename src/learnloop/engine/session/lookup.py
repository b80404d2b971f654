"""What a front end asks about sessions, beyond `PracticeSession`'s methods. Each reads the log afresh."""

from datetime import timedelta
from itertools import chain

from learnloop import clock
from learnloop.curriculum.values import Problem
from learnloop.engine.core import Engine
from learnloop.engine.enrolment import Enrolment
from learnloop.engine.inside import backend_of, enrolment_of, view_of
from learnloop.engine.learner import Learner
from learnloop.engine.session.log import SessionLog
from learnloop.engine.session.practice import PracticeSession
from learnloop.engine.session.view import SessionView
from learnloop.engine.store.learner_log import LearnerLog
from learnloop.log.events import Start
from learnloop.log.rows import position_of

# A chat can be left and taken up again, but yesterday's session is not today's.
SESSION_LIFE = timedelta(hours=12)


def session_log(session: PracticeSession) -> SessionLog:
    return SessionLog(enrolment_of(session.learner), session.id)


def session_view(session: PracticeSession) -> SessionView:
    """What `to_dict` gives, as objects. Like that, it opens the next question if none is open."""
    return view_of(session)


def is_over(session: PracticeSession) -> bool:
    return session_log(session).is_over()


def end_previous_session(session: PracticeSession) -> None:
    """End the session that the learner began before this one, in the same curriculum."""
    enrolment, start = enrolment_of(session.learner), session_log(session).start
    journal = enrolment.log.journal
    earlier = chain.from_iterable(journal.backward(start.curriculum, journal.head().seq, position_of(start)))
    id = next((each.session for each in earlier if isinstance(each, Start)), None)
    if id and not SessionLog(enrolment, id).is_over():
        PracticeSession(session.learner, enrolment, id).finish()


def own_session(learner: Learner) -> PracticeSession | None:
    """For a front end that keeps no id: the latest that its source began, unless it is old or withdrawn."""
    enrolment = enrolment_of(learner)
    id = _own_session_id(enrolment.log)
    return PracticeSession(learner, enrolment, id) if id else None


def is_open(engine: Engine, problem: Problem) -> bool:
    """Whether any learner's `own_session` is waiting for an answer to it."""
    backend = backend_of(engine)
    journals = backend.store.learners.reported_on(backend.source)
    waiting = (_open_problem(Enrolment(backend, backend.log(each))) for each in journals)
    return any(each and each.name == problem.name for each in waiting)


def open_problem(learner: Learner) -> Problem | None:
    """What `own_session` is waiting for an answer to. Unlike `current`, this opens no new question."""
    return _open_problem(enrolment_of(learner))


def guarded_brief(learner: Learner, max_chars: int) -> str:
    """The brief, without any mention of the `open_problem`."""
    return enrolment_of(learner).brief(max_chars, None, open_problem(learner))


def _open_problem(enrolment: Enrolment) -> Problem | None:
    id = _own_session_id(enrolment.log)
    found = SessionLog(enrolment, id).open() if id else None
    return found[1].step.problem if found else None


def _own_session_id(log: LearnerLog) -> str | None:
    journal, since = log.journal, clock.now() - SESSION_LIFE
    upto = journal.head().seq
    for event in chain.from_iterable(journal.backward(log.fold.curriculum.name, upto)):
        if event.at < since:
            break
        if isinstance(event, Start) and event.session and event.source == log.source:
            return None if journal.corrections(upto).removes(event) else event.session
    return None
