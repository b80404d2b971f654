"""A parent's script for one child, and their word that it has been done."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime

from learnloop.curriculum.course import Curriculum
from learnloop.diagnosis.mistakes import Sighting
from learnloop.engine.enrolment import Enrolment
from learnloop.engine.intake.recording import stamp
from learnloop.engine.session.teaching import matter_to_teach
from learnloop.errors import UnreadableProblem
from learnloop.explaining.recall import LOOKED_AT
from learnloop.explaining.script import OwnAnswer, Script, script_for
from learnloop.log.events import Attempt, Direction


def script(enrolment: Enrolment, topic: str | None, at: datetime | None) -> Script:
    about, skill = matter_to_teach(enrolment, topic, at, of_lists=True)
    latest = enrolment.log.recent(LOOKED_AT, skills=[skill])
    with enrolment.context(at, last=False) as context:
        curriculum, wrong = context.curriculum, list[Attempt | Sighting]()
        if about in curriculum.skills:
            wrong += [
                each for each in latest if not each.correct and each.at.timestamp() <= context.beliefs.time
            ]
        elif belief := context.record.mistakes.rules.get(about):
            wrong += reversed(belief.examples)
        own = {each.problem.name: each for each in own_answers(curriculum, wrong)}
        return script_for(curriculum, about, skill, list(own.values()), context.currency, context.rng)


def own_answers(curriculum: Curriculum, answers: Iterable[Attempt | Sighting]) -> Iterator[OwnAnswer]:
    for each in answers:
        with suppress(UnreadableProblem):
            yield OwnAnswer(curriculum.parse(each.problem), each.answer)


def script_done(enrolment: Enrolment, topic: str | None, at: datetime | None) -> str:
    about, _ = matter_to_teach(enrolment, topic, at, of_lists=True)
    enrolment.log.append(script_done_event(enrolment, about, at), any_time=at is None)
    return about


def script_done_event(enrolment: Enrolment, about: str, at: datetime | None) -> Direction:
    fields = stamp(enrolment.log.source, at)
    return Direction(**fields, curriculum=enrolment.curriculum.name, action="script", skills=(about,))
