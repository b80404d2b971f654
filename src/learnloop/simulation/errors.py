"""The wrong answers of simulated children."""

import re
from collections.abc import Iterator
from functools import cache
from random import Random

from learnloop.content import Answerable
from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.values import Mark, Problem
from learnloop.errors import InvalidInput, UnreadableAnswer

SLIPS = (-10, -2, -1, 1, 2, 10)
# A rule blocks a skill if it shows on at least half of a sample of its problems.
SAMPLE, BLOCKED = 6, 3


def wrong_answer(curriculum: Curriculum, problem: Problem, rng: Random) -> str:
    """A wrong answer that follows no rule on purpose: a near miss, or something further off."""
    for answer in _attempts(curriculum, problem, rng):
        try:
            if curriculum.mark(problem, answer) is Mark.WRONG:
                return answer
        except UnreadableAnswer:
            continue
    raise InvalidInput(f"Cannot make up a wrong answer to {problem.text}, so it cannot be simulated.")


def _attempts(curriculum: Curriculum, problem: Problem, rng: Random) -> Iterator[str]:
    for block in curriculum.subject.question_blocks(problem):
        if isinstance(block, Answerable) and not block.options:
            near = block.near_misses(problem.answer)
            yield from rng.sample(near, len(near))
    offered = curriculum.subject.answer_input(problem).choices
    yield from rng.sample(offered, len(offered))
    for _ in range(3):
        shift = rng.choice(SLIPS) if rng.random() < 0.5 else rng.randint(3, 40)
        if number := re.search(r"\d+", problem.answer):
            yield _shifted(number, shift)
    yield from rng.sample("<>=", 3)
    if choice := re.search(r"(\w+) or (\w+)", problem.prompt):
        yield from choice.groups()
    yield problem.answer + rng.choice("aeiost")
    yield from (curriculum.problem(problem.skill, seed=rng.randrange(1000)).answer for _ in range(20))
    yield from rng.sample("abcd", 4)
    # All of those can fall outside a narrow range, such as the points of a grid.
    for number in re.finditer(r"\d+", problem.answer):
        yield from (_shifted(number, shift) for shift in (-1, 1))


def _shifted(number: re.Match[str], shift: int) -> str:
    text = number.string
    return f"{text[: number.start()]}{abs(int(number.group()) + shift)}{text[number.end() :]}"


@cache
def blocked_skills(curriculum: Curriculum) -> dict[str, frozenset[str]]:
    """For each rule, the skills on which it usually shows."""
    shown: dict[str, list[str]] = {}
    for skill in curriculum.skills:
        for seed in range(SAMPLE):
            problem = curriculum.problem(skill, seed=seed, own=True)
            for rule in curriculum.subject.rules_for(problem):
                if curriculum.subject.follow(problem, (rule,)):
                    shown.setdefault(rule, []).append(skill)
    return {
        rule: frozenset(id for id in skills if skills.count(id) >= BLOCKED) for rule, skills in shown.items()
    }
