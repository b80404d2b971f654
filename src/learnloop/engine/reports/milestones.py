"""What a child has got better at. Unlike the belief, it never shrinks with a miss or with time."""

from dataclasses import dataclass
from datetime import UTC, datetime

from learnloop.engine.inside import log_of
from learnloop.engine.learner import Learner
from learnloop.engine.session.lookup import session_log
from learnloop.engine.session.practice import PracticeSession


@dataclass(frozen=True, slots=True)
class Growth:
    """One skill that the child has answered rightly without help."""

    name: str
    stage: int
    """1 at first, 2 if it has ever been secure, and 3 if it has ever been mastered."""
    began: datetime
    grew: datetime
    """When it reached this stage."""


def growth(learner: Learner) -> list[Growth]:
    """In the order in which they began. Only a correction of the record can take one away."""
    with log_of(learner).beliefs() as beliefs:
        skills, found = beliefs.curriculum.skills, []
        for id, skill_record in beliefs.record.skills.items():
            if id in skills and (
                times := [datetime.fromtimestamp(at, UTC) for at in skill_record.milestones]
            ):
                found.append(Growth(skills[id].name, len(times), times[0], times[-1]))
    return sorted(found, key=lambda each: each.began)


def grown_in(session: PracticeSession) -> list[Growth]:
    """What reached a new stage while the session's questions were being answered."""
    times = [reply.at for reply in session_log(session).replies]
    return [each for each in growth(session.learner) if times and min(times) <= each.grew <= max(times)]
