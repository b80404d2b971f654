"""The chance of a right answer on a curriculum's skills: the fitted model's, informed by the belief.

The child follows a suspected rule, or else works as well as they can. Each has a logistic regression over
named inputs, and `fit` learns from these very inputs.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.values import Problem
from learnloop.diagnosis.expectation import blind_guess, named_as
from learnloop.diagnosis.mistakes import MisconceptionStatus
from learnloop.state.beliefs import Beliefs
from learnloop.state.prior import log_odds_of
from learnloop.state.proficiency import Question
from learnloop.state.proficiency.model import bounded_chance
from learnloop.state.proficiency.terms import CEILING_WITHOUT_A_RIGHT_ANSWER
from learnloop.state.settings import USUAL_RATES

# Brings a share to about the spread of the other inputs, since all are shrunk alike.
UNEXPLAINED_SCALE = 4.0
# Even a child with several habits now and then does something else.
MOST_HABITUAL = 0.95

Inputs = Mapping[str, float]
"""By the name of a weight: a term, or a table's name and key, as in "item: 7 * 8"."""


class Grounds(NamedTuple):
    """What a prediction is based on. The numbers are log-odds."""

    on_skill: Inputs
    on_problem: Inputs
    on_item: Inputs
    skill_offset: float
    item_offset: float
    """These two come from the part of the model that knows no curriculum."""
    least: float
    most: float
    """The belief's bounds on a usual problem of the skill."""
    blind: float
    """A guess among choices. Only what others scored on this very item goes below it."""
    suspects: list[tuple[tuple[str, ...], Inputs]]
    """For each suspected rule that would show, the answers that it gives."""


def grounds(beliefs: Beliefs, skills: tuple[str, ...], item: str | None, problem: Problem | None) -> Grounds:
    """At least one of the skills must be the curriculum's."""
    ours = [skill for skill in skills if skill in beliefs.curriculum.skills]
    record = beliefs.record
    parts = beliefs.model.log_odds(record.summary, Question(skills, item), beliefs.time, beliefs.day)
    # An answer that nothing explains tells of more trouble than a slip or a rule does.
    unexplained = UNEXPLAINED_SCALE * record.unexplained / (record.attempts - record.rushed + 2)
    on_skill = {"constant": 1.0, "history": parts.history, "belief": 0.0, "share explained": -unexplained}
    curriculum, least, most = beliefs.curriculum, 0.0, 0.0
    blind = _blind(curriculum, problem) if problem else min(_usual_blind(curriculum, each) for each in ours)
    for skill in ours:
        believed, low, high = (log_odds_of(each) / len(ours) for each in _believed(beliefs, skill, blind))
        on_skill["belief"] += believed
        least, most = least + low, most + high
        newness = beliefs.settings.first_tries / (
            beliefs.settings.first_tries + beliefs.skill_record(skill).attempts
        )
        on_skill |= {f"skill: {skill}": 1 / len(ours), f"first tries: {skill}": newness / len(ours)}
        on_skill |= {f"after: {other}, {skill}": form / len(ours) for other, form in beliefs.lately}
    own = parts.skill
    if all(map(beliefs.model.knows, ours)):
        # A model that was fitted on a log without this curriculum never saw the belief, which only bounds it.
        on_skill, own = {}, parts.skill + parts.history
    on_problem: Inputs = {}
    if problem:
        # What others scored on this very item already holds its difficulty.
        ease = 0.0 if parts.item else -problem.difficulty
        # A template has none of the features by which the skill's own problems differ.
        features = () if problem.template and _is_mixed(curriculum, problem.skill) else problem.features
        on_problem = {"ease": ease, **_unusual_features(curriculum, problem.skill, features)}
    name = problem.name if problem else item
    inputs = (on_skill, on_problem, {f"item: {name}": 1.0} if name else {})
    suspects = _suspects(beliefs, problem) if problem else []
    return Grounds(*inputs, own, parts.item, least, most, log_odds_of(blind), suspects)


def forecast(weights: Mapping[str, float], found: Grounds) -> tuple[float, dict[str, float]]:
    """The chance of a right answer, and of each answer that a suspected rule would give."""

    def weighed(inputs: Inputs) -> float:
        return sum([weights.get(name, 0.0) * value for name, value in inputs.items()])

    habitual: dict[str, float] = {}
    for answers, inputs in found.suspects:
        # Rules that agree are rival accounts of one habit, so their chances do not add up.
        for answer in answers:
            habitual[answer] = max(habitual.get(answer, 0.0), bounded_chance(weighed(inputs)) / len(answers))
    share = MOST_HABITUAL / max(sum(habitual.values()), MOST_HABITUAL)
    habitual = {answer: share * chance for answer, chance in habitual.items()}
    usual = min(max(weighed(found.on_skill) + found.skill_offset, found.least), found.most)
    own = max(usual + weighed(found.on_problem), found.blind)
    right = bounded_chance(own + weighed(found.on_item) + found.item_offset)
    return right * (1 - sum(habitual.values())), habitual


def p_correct(beliefs: Beliefs, *skills: str, item: str | None = None) -> float:
    """The chance of a right answer to a usual problem of these skills."""
    if beliefs.curriculum.skills.keys().isdisjoint(skills):
        return beliefs.model.predict(
            beliefs.record.summary, Question(skills, item), beliefs.time, beliefs.day
        )
    right, _ = forecast(beliefs.model.informed, grounds(beliefs, skills, item, None))
    return right * min(1 - beliefs.blocked_by_misconception.get(skill, 0.0) for skill in skills)


def on_problem(beliefs: Beliefs, problem: Problem) -> tuple[float, dict[str, float]]:
    return forecast(beliefs.model.informed, grounds(beliefs, (problem.skill,), problem.item, problem))


def p_problem(beliefs: Beliefs, problem: Problem) -> float:
    """The chance of a right answer to this very problem."""
    return on_problem(beliefs, problem)[0]


def _believed(beliefs: Beliefs, skill: str, blind: float) -> tuple[float, float, float]:
    """The belief's own chance of a right answer, and the least and the most that agree with it."""
    skill_record, known = beliefs.skill_record(skill), beliefs.known(skill)
    p_guess, sure = max(blind, beliefs.rates.guess), 1 - beliefs.rates.slip
    least = sure - beliefs.settings.leeway_below * (1 - known)
    most = p_guess + beliefs.settings.leeway_above[beliefs.record.grade is None] * known
    most += beliefs.settings.half_learned * bool(skill_record.attempts)
    if skill_record.mastered_at is not None and beliefs.secure(skill):
        least = max(least, beliefs.settings.least_if_mastered)
    elif beliefs.stuck(skill):
        most = min(most, beliefs.settings.most_if_stuck)
    elif skill_record.attempts and not skill_record.correct:
        most = min(most, CEILING_WITHOUT_A_RIGHT_ANSWER)
    return p_guess + (sure - p_guess) * known, min(least, most), most


def _blind(curriculum: Curriculum, problem: Problem) -> float:
    chance = blind_guess(curriculum.subject, problem)
    return chance if chance > USUAL_RATES.guess else 0.0


@lru_cache(maxsize=8192)
def _usual_blind(curriculum: Curriculum, skill: str) -> float:
    return _blind(curriculum, curriculum.problem(skill, seed=0, own=True))


@lru_cache(maxsize=8192)
def _is_mixed(curriculum: Curriculum, skill: str) -> bool:
    return not curriculum.problem(skill, seed=0, own=True).template


@lru_cache(maxsize=4096)
def _unusual_features(curriculum: Curriculum, skill: str, features: tuple[str, ...]) -> Inputs:
    """Measured from the skill's own problems, so that those come to about the skill's estimate."""
    found = dict.fromkeys(features, 1.0)
    for usual in (sample := curriculum.sample(skill) if features else ()):
        for feature in usual.features:
            found[feature] = found.get(feature, 0.0) - 1 / len(sample)
    return {f"feature: {skill}, {name}": round(value, 6) for name, value in found.items()}


def _suspects(beliefs: Beliefs, problem: Problem) -> list[tuple[tuple[str, ...], Inputs]]:
    subject, mistakes = beliefs.curriculum.subject, beliefs.record.mistakes
    found: list[tuple[tuple[str, ...], Inputs]] = []
    for rule, belief in mistakes.rules.items():
        idle = (
            belief.probability < beliefs.settings.faint_suspicion
            or belief.status is MisconceptionStatus.RESOLVED
        )
        if not idle and (answers := subject.follow(problem, (rule,))):
            known = [answer for earlier, _ in found for answer in earlier]
            inputs = {
                "rule constant": 1.0,
                "rule usage": log_odds_of(beliefs.usage(rule)),
                "rule seen on skill": float(any(seen.skill == problem.skill for seen in belief.examples)),
                f"rule: {rule}": 1.0,
            }
            found.append((tuple(named_as(subject, problem, answer, known) for answer in answers), inputs))
    return found
