"""What the pages, the commands and the DataFrames need to know of a learner, beyond `Learner`'s methods."""

from collections.abc import Iterator
from datetime import date, datetime
from itertools import groupby
from pathlib import Path
from typing import Any

from learnloop import clock
from learnloop.engine.inside import enrolment_of, log_of
from learnloop.engine.intake.identities import labels
from learnloop.engine.learner import Learner
from learnloop.engine.results import Feedback
from learnloop.engine.session.lookup import session_log
from learnloop.engine.session.practice import PracticeSession
from learnloop.engine.session.question import Question
from learnloop.engine.session.support import OpenStep, step_outcome
from learnloop.explaining.notices import aim_notices
from learnloop.log.events import Attempt, Direction, Observation, StepTry, Suspicion
from learnloop.state.assessment import Assessment
from learnloop.state.chance import p_correct, p_problem
from learnloop.state.directions import Aim
from learnloop.state.fold import Fold
from learnloop.state.proficiency.parameters import JOINER
from learnloop.state.record import LearnerRecord
from learnloop.state.values import SkillState
from learnloop.state.view import skill_state


def distinct_names(learners: list[Learner]) -> list[str]:
    """Each one's name, with the id in brackets where the name is shared."""
    return list(labels(log_of(learner).journal.identity for learner in learners).values())


def database_file(learner: Learner) -> Path | None:
    """None for a server, or for a database in memory."""
    return enrolment_of(learner).backend.store.location.path


def focus_in_force(learner: Learner, at: datetime | None = None) -> Aim | None:
    with log_of(learner).beliefs(at) as beliefs:
        directions = beliefs.record.directions
        return directions.focus if directions.focused(beliefs.day) else None


def goal_aimed_at(learner: Learner) -> Aim | None:
    """As `Progress.goal`, but with no scores, so without a pass over the log."""
    with log_of(learner).beliefs() as beliefs:
        goal = beliefs.record.directions.goal
        return goal if goal.skills and beliefs.day <= goal.last_day else None


def blocked_skills(learner: Learner, at: datetime | None = None) -> set[str]:
    """Those that cannot be secure while a confirmed habit lasts, since it would show on them."""
    with log_of(learner).beliefs(at) as beliefs:
        return set(beliefs.blocked_by_misconception)


def aim_warnings(learner: Learner) -> list[str]:
    """Those of the state's notices that are about the focus or the goal."""
    with log_of(learner).beliefs() as beliefs:
        return list(aim_notices(beliefs, learner.ceiling))


def settled_question(session: PracticeSession, number: int) -> tuple[Question, Feedback] | None:
    """A question that is no longer open, with the last that was said of it, for a device that missed it."""
    return session_log(session).settled(number)


def settled_by(session: PracticeSession, reply: str) -> tuple[Question, Feedback] | None:
    """Likewise for the question that the answer with this id was given to."""
    log = session_log(session)
    return next((log.settled(each.number or 0) for each in log.replies if each.id == reply), None)


def settled_step(session: PracticeSession, id: str) -> tuple[OpenStep, str, Feedback] | None:
    """Likewise for a guided step, with its answer."""
    return step_outcome(session_log(session), id)


def is_suspicion(learner: Learner, id: str) -> bool:
    return isinstance(log_of(learner).get(id), Suspicion)


def changes_that_added(learner: Learner, ids: set[str]) -> list[str]:
    """The ids of the corrections to a sheet that brought any of these answers."""
    return [each.id for each in log_of(learner).corrections().replacements if ids & set(each.added)]


def answer_rows(learner: Learner, *, explain: bool) -> Iterator[dict[str, Any]]:
    """Each answer or observed result that counts, in order. `explain` replays the log."""
    log = log_of(learner)
    fold, (grade, timezone) = log.fold, log.profile()
    record = fold.start(grade, timezone) if explain else None
    for event in log.evidence():
        if isinstance(event, Attempt | Observation):
            result = fold.read(event)
            asked = event if isinstance(event, Attempt) else None
            row = {
                "id": event.id,
                "at": event.at if isinstance(event, Attempt) or event.timed else None,
                "skill": JOINER.join(result.skills),
                "item": result.item,
                "correct": result.correct,
                "seconds": event.seconds,
                "assisted": event.assisted,
                "source": event.source,
                "grade": grade,
                **{key: getattr(asked, key, None) for key in ("problem", "purpose", "lesson")},
                "answer": event.answer,
                "extra": event.extra,
            }
            yield row if record is None else row | _explanation(fold, record, event, result)
        elif record is not None:
            fold.apply(record, event)


def skills_by_day(learner: Learner) -> Iterator[tuple[date, str, SkillState]]:
    """Each skill met so far, just after the last answer of each day."""
    log = log_of(learner)
    fold, zone = log.fold, clock.zone(learner.timezone)
    record = fold.start(*log.profile())
    for day, events in groupby(log.evidence(), lambda event: event.at.astimezone(zone).date()):
        last = None
        for event in events:
            fold.apply(record, event)
            last = last if isinstance(event, Direction | StepTry | Suspicion) else event.at
        if last:
            beliefs = fold.beliefs(record, last)
            yield from ((day, id, skill_state(beliefs, id)) for id in record.skills)


def _explanation(
    fold: Fold, record: LearnerRecord, event: Attempt | Observation, read: Assessment
) -> dict[str, Any]:
    """What was expected just before the answer, and what was made of it. It moves the record on."""
    beliefs = fold.beliefs(record, event.at)
    chance = (
        p_problem(beliefs, read.problem) if read.problem else p_correct(beliefs, *read.skills, item=read.item)
    )
    diagnosis = (fold.apply(record, event) or read).diagnosis
    cause = JOINER.join(diagnosis.candidates[0].ids) if diagnosis.candidates else None
    return {"p_correct": chance, "kind": diagnosis.kind, "cause": cause}
