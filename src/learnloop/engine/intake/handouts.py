"""Worksheets that were handed out, kept in the log until their answers come back, and after."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from learnloop import clock
from learnloop.engine.inside import enrolment_of, log_of
from learnloop.engine.intake.recording import stamp
from learnloop.engine.intake.several import append_together
from learnloop.engine.learner import Learner
from learnloop.log.codec import MAX_LESSON_CHARS, checked_data
from learnloop.log.events import Handout
from learnloop.planning.steps import Step

_PREFIX = "worksheet-"
# More than one, since a new sheet may be dated before the last few.
_RECENT = 20


@dataclass(frozen=True, slots=True)
class KeptSheet:
    id: str
    at: datetime
    steps: list[Step]


def plan_new_sheet(learner: Learner, problems: int, at: datetime) -> list[Step]:
    """The plan, drawn afresh if there has been a sheet before: its answers may not be in yet."""
    draw = earlier_sheets(learner)
    return enrolment_of(learner).planned(problems, at, None, ends_session=problems > 3, draw=draw)


def earlier_sheets(learner: Learner) -> str:
    """A text that changes with each sheet that is handed out."""
    return "".join(each.id for each in log_of(learner).journal.handouts(learner.curriculum.name, _RECENT))


def keep_sheet(learner: Learner, id: str, steps: Sequence[Step], at: datetime) -> None:
    """It moves no belief."""
    log_of(learner).append(_handout(learner, id, steps, at))


def keep_sheets(sheets: Iterable[tuple[Learner, str, Sequence[Step]]], at: datetime) -> None:
    """All, or none."""
    append_together((learner, _handout(learner, id, steps, at)) for learner, id, steps in sheets)


def _handout(learner: Learner, id: str, steps: Sequence[Step], at: datetime) -> Handout:
    data = checked_data([step.to_dict() for step in steps], "worksheet", MAX_LESSON_CHARS)
    fields = stamp(log_of(learner).source, min(at, clock.now()), _PREFIX + id)
    return Handout(**fields, curriculum=learner.curriculum.name, steps=data)


def kept_sheet(learner: Learner, id: str) -> KeptSheet | None:
    event = log_of(learner).get(_PREFIX + id)
    if isinstance(event, Handout) and event.curriculum == learner.curriculum.name:
        return _kept(event)
    return None


def kept_sheets(learner: Learner, limit: int) -> list[KeptSheet]:
    """The latest of this curriculum, newest first."""
    return list(map(_kept, log_of(learner).journal.handouts(learner.curriculum.name, limit)))


def sheet_times(learner: Learner, limit: int) -> dict[str, datetime]:
    """When each of `kept_sheets` was made, by its id, without reading its steps."""
    handouts = log_of(learner).journal.handouts(learner.curriculum.name, limit)
    return {each.id.removeprefix(_PREFIX): each.at for each in handouts}


def _kept(event: Handout) -> KeptSheet:
    return KeptSheet(event.id.removeprefix(_PREFIX), event.at, list(map(Step.from_dict, event.steps)))
