"""Choosing the problem, once the skill or the misconception is chosen."""

from collections.abc import Iterator, Mapping
from itertools import islice
from math import log

from learnloop.curriculum.values import Problem
from learnloop.diagnosis.expectation import information
from learnloop.planning.situation import Situation

# Enough draws to find an easier or a harder problem, few enough to keep `next` quick.
DRAWS = 3
# A rule that shows on a third of a skill's problems is found in this many draws 99 times in 100.
SHOWING_DRAWS = 12
PROBE_CANDIDATES = 6
NEARBY_SKILLS = 6


def draw(situation: Situation, skill: str, tries: int) -> Iterator[Problem]:
    """Problems of the skill that this session has not had; failing that, the one it had longest ago."""
    asked = {turn.problem: index for index, turn in enumerate(situation.session.turns)}
    repeats = []
    for _ in range(tries):
        problem = situation.curriculum.subject.generate(situation.curriculum.skills[skill], situation.rng)
        if problem.text in asked:
            repeats.append(problem)
        else:
            yield problem
    if len(repeats) == tries:
        yield min(repeats, key=lambda problem: asked[problem.text])


def typical(situation: Situation, skill: str) -> Problem:
    return next(draw(situation, skill, SHOWING_DRAWS))


def easiest(situation: Situation, skill: str) -> Problem:
    return min(islice(draw(situation, skill, SHOWING_DRAWS), DRAWS), key=lambda problem: problem.difficulty)


def fitting(situation: Situation, skill: str) -> Problem:
    """The problem whose chance of success is nearest the target."""
    wanted = _log_odds(situation.p_correct(skill)) - _log_odds(situation.success_target)
    drawn = islice(draw(situation, skill, SHOWING_DRAWS), DRAWS)
    return min(drawn, key=lambda problem: abs(problem.difficulty - wanted))


def showing(situation: Situation, rule: str) -> Iterator[Problem]:
    """Problems on which the rule gives a wrong answer, from the skill where it was seen outwards."""
    belief = situation.memory.beliefs.rules[rule]
    for skill in _skills_near(situation, rule):
        if not belief.tested_by(situation.curriculum, skill):
            continue
        for problem in draw(situation, skill, SHOWING_DRAWS):
            if situation.curriculum.subject.follow(problem, (rule,)):
                yield problem


def most_telling(situation: Situation, suspects: Mapping[str, float]) -> Problem | None:
    """The problem expected to say most about which suspect is at work. The first suspect is the likeliest."""
    leader, *rivals = suspects
    if not rivals:
        return next(showing(situation, leader), None)
    candidates = list(islice(showing(situation, leader), PROBE_CANDIDATES))
    subject = situation.curriculum.subject

    def splits(problem: Problem) -> bool:
        return subject.follow(problem, (leader,)) != subject.follow(problem, (rivals[0],))

    if not any(map(splits, candidates)):
        # Some rules agree on every problem of a skill, and part only on its neighbours.
        nearby = (
            p for skill in _skills_near(situation, leader) for p in draw(situation, skill, PROBE_CANDIDATES)
        )
        candidates += islice(filter(splits, nearby), DRAWS)
    return max(candidates, key=lambda problem: information(subject, problem, suspects), default=None)


def _skills_near(situation: Situation, rule: str) -> list[str]:
    seen = [example.skill for example in reversed(situation.memory.beliefs.rules[rule].examples)]
    # Where it is seen most, and among equals where it was seen last.
    seen = sorted(seen, key=seen.count, reverse=True)
    home = [skill for skill in dict.fromkeys(seen) if situation.allowed(skill)]
    if not home:
        return []
    around = (*situation.graph.dependents[home[0]], *situation.curriculum.skills[home[0]].requires)
    return [skill for skill in dict.fromkeys((*home, *around)) if situation.allowed(skill)][:NEARBY_SKILLS]


def _log_odds(chance: float) -> float:
    return log(max(chance, 1e-6) / max(1 - chance, 1e-6))
