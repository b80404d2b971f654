"""What to expect of a learner on a problem, or on skills that are marked elsewhere."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.values import Problem
from learnloop.diagnosis.expectation import blind_guess, wrong_answers
from learnloop.engine.intake.recording import item_name, skill_names
from learnloop.engine.results import Prediction
from learnloop.log.events import Attempt, Observation
from learnloop.state import chance
from learnloop.state.beliefs import Beliefs
from learnloop.state.chance import p_correct
from learnloop.state.fold import Fold
from learnloop.state.proficiency import Model
from learnloop.state.values import Frozen
from learnloop.state.view import likely_range

Result = Attempt | Observation


class Trial(NamedTuple):
    """An answer as the belief about its skill took it, with all that does not depend on the rates."""

    skill: str
    day: int
    prior: float
    teachability: float
    blind: float
    """The chance that a guess among its choices is right."""
    missed_before: bool


class Foreseen(NamedTuple):
    """What was expected just before an answer, and what came."""

    p_correct: float
    grounds: chance.Grounds | None
    """None for a skill outside the curriculum."""
    correct: bool
    unaided: bool
    """A real try, neither helped nor rushed."""
    followed: list[bool]
    """For each of the grounds' suspects, whether the child gave its answer."""
    trial: Trial | None
    """None unless it tells of a single skill of the curriculum."""


def foresee(
    curriculum: Curriculum, model: Model, grade: int | None, events: Iterable[Result]
) -> Iterator[Foreseen]:
    """Predict and then record each of a new learner's answers, as a `Learner` does, with no database."""
    fold, subject = Fold(curriculum, model), curriculum.subject
    record = fold.start(grade, None)
    for event in events:
        read, beliefs = fold.read(event), fold.beliefs(record, event.at)
        grounds, followed = None, []
        if not curriculum.skills.keys().isdisjoint(read.skills):
            grounds = chance.grounds(beliefs, read.skills, read.item, read.problem)
        if grounds and read.problem and event.answer:
            expected = chance.forecast(model.informed, grounds)[0]
            followed = [
                not read.correct
                and any(subject.match(read.problem, event.answer, each) == 1 for each in answers)
                for answers, _ in grounds.suspects
            ]
        else:
            expected = p_correct(beliefs, *read.skills, item=read.item)
        trial = _trial(beliefs, read.skills[0], read.problem) if grounds and len(read.skills) == 1 else None
        found = fold.apply(record, event) or read
        unaided = not (found.rushed or event.assisted)
        yield Foreseen(expected, grounds, read.correct, unaided, followed, trial if found.proves else None)


def _trial(beliefs: Beliefs, skill: str, problem: Problem | None) -> Trial:
    skill_record = beliefs.skill_record(skill)
    blind = blind_guess(beliefs.curriculum.subject, problem) if problem else 0.0
    missed = skill_record.correct < skill_record.attempts
    return Trial(skill, beliefs.day, beliefs.prior(skill), beliefs.teachability(skill), blind, missed)


def on_problem(beliefs: Beliefs, problem: Problem) -> Prediction:
    curriculum, mistakes = beliefs.curriculum, beliefs.record.mistakes
    right, habitual = chance.on_problem(beliefs, problem)
    wrong = wrong_answers(
        curriculum, beliefs.norms, problem, beliefs.usage, mistakes.slip_rate, 1 - right, habitual
    )
    return Prediction(
        right, Frozen(wrong), *likely_range(right, beliefs.spread(problem.skill, item=problem.item))
    )


def on_skills(beliefs: Beliefs, skills: str | Iterable[str], item: str | None) -> Prediction:
    ids = sorted(set(map(beliefs.curriculum.current_id, skill_names(skills))))
    item = item_name(item)
    right = p_correct(beliefs, *ids, item=item)
    return Prediction(right, Frozen({}), *likely_range(right, beliefs.spread(*ids, item=item)))
