"""What the planner and the lessons rely on, for every problem of spelling and measures."""

import json
import re
import tomllib
from collections import Counter
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest

from learnloop import Mark
from learnloop.bundled import PARTS, bundled
from learnloop.curriculum.loader import load_curriculum
from learnloop.diagnosis.causes import judge
from learnloop.subjects.items.item import gives_away
from learnloop.subjects.spelling.kinds import KINDS

both = pytest.mark.parametrize("name", ["spelling", "measures"])


def described_in_measures():
    files = [tomllib.loads(file.read_text("utf-8")) for file in bundled("curricula").glob("maths/*.toml")]
    files = [file for file in files if file.get("topic") in PARTS["measures"].topics]
    return [rule["id"] for file in files for rule in file.get("misconception", ())]


def within(curriculum):
    return [id for id in curriculum.skills if id not in curriculum.outside]


@cache
def every_problem(name):
    curriculum = load_curriculum(name)
    subject = curriculum.subject
    if name == "spelling":
        texts = [f"{word.base} + {word.form}" for words in subject.lexicon.asked.values() for word in words]
    else:
        texts = {curriculum.problem(id, seed=seed).text for id in within(curriculum) for seed in range(80)}
    return curriculum, [curriculum.parse(text) for text in texts]


@both
def test_every_problem_reads_back_and_has_hints_and_working(name):
    curriculum, problems = every_problem(name)
    for problem in problems:
        assert curriculum.parse(problem.text) == problem and (problem.item or problem.template)
        assert curriculum.mark(problem, problem.answer) is Mark.RIGHT
        hints, steps = curriculum.subject.hints(problem), curriculum.subject.solution(problem)
        assert hints and not any(gives_away(hint, problem.answer) for hint in hints)
        assert len(steps) > 1 and gives_away(steps[-1].text, problem.answer)
        said = " ".join([problem.layout or problem.prompt, *hints, *(step.text for step in steps)])
        assert said.isascii() and "{" not in said


@both
def test_every_misconception_shows_on_several_problems_and_is_diagnosed(name):
    curriculum, problems = every_problem(name)
    subject, shown = curriculum.subject, Counter()
    for problem in problems:
        for rule in subject.rules_for(problem):
            for answer in subject.follow(problem, (rule,))[:1]:
                shown[rule] += 1
                assert (rule,) in [found.ids for found in judge(curriculum, problem, answer).candidates]
                assert re.fullmatch(r"[^{}]+\.", subject.show_mistake(problem, answer, (rule,)))
    for id in described_in_measures() if name == "measures" else curriculum.misconceptions:
        rule = curriculum.misconceptions[id]
        # The kinds of error in whole words have tests of their own.
        assert shown[id] >= 6 or id in KINDS, id
        assert rule.concept and rule.description and rule.remedy and rule.at_home


@both
def test_every_skill_has_a_lesson_and_a_standard_and_draws_its_own_problems(name):
    curriculum, _ = every_problem(name)
    for id in within(curriculum):
        skill = curriculum.skills[id]
        assert curriculum.subject.lesson(skill) and skill.standards
        assert curriculum.parse(curriculum.problem(id, seed=1).text).skill == id


def test_each_skill_of_measures_has_many_problems():
    sizes = Counter(problem.skill for problem in every_problem("measures")[1])
    assert len(sizes) >= 20 and min(sizes.values()) >= 15


def test_the_sums_in_measures_come_to_their_answers():
    (curriculum, problems), checked = every_problem("measures"), 0
    for problem in problems:
        hints = " ".join(curriculum.subject.hints(problem))
        if found := re.search(r"Work out ([\d.]+ (\+|x|divided)(?:[^.]|\.\d)*)", hints):
            numbers = [Fraction(number) for number in re.findall(r"[\d.]+", found[1])]
            by_sign = {"x": numbers[0] * numbers[1], "divided": numbers[0] / numbers[1], "+": sum(numbers)}
            assert Fraction(re.match(r"[\d.]+", problem.answer)[0]) == by_sign[found[2]]
            checked += 1
    assert checked > 60


def listed_questions():
    """Every question that measures listed before it had templates, as the log stores it."""
    lines = (Path(__file__).parents[1] / "fixtures/v2/measures.jsonl").read_text(encoding="utf-8")
    return list(map(json.loads, lines.splitlines()))


@pytest.mark.parametrize("every", [9, pytest.param(1, marks=pytest.mark.slow)])
def test_the_questions_that_measures_once_listed_keep_their_skill_answer_and_mistakes(every):
    curriculum = load_curriculum("measures")
    for skill, text, answer, wrong in listed_questions()[::every]:
        problem = curriculum.parse(text)
        assert (problem.skill, problem.answer, problem.wording) == (skill, answer, text.split(" | ")[0])
        for rule, answers in wrong.items():
            for each in answers:
                assert (rule,) in [found.ids for found in judge(curriculum, problem, each).candidates]
