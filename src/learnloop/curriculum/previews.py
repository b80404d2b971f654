"""Some of a skill's problems as the child will see them, for their author to read."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from textwrap import indent
from typing import Any

from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.values import Problem
from learnloop.render import to_text
from learnloop.text import listed

# Enough to meet each of a dozen templates.
PREVIEW_DRAWS = 100


def _variants_of(curriculum: Curriculum, skill: str, most: int) -> dict[str, list[Problem]]:
    """A few different problems from each of a skill's templates, or from its other problems under ""."""
    found: dict[str, dict[str, Problem]] = defaultdict(dict)
    for seed in range(PREVIEW_DRAWS + 10 * most):
        problem = curriculum.problem(skill, seed=seed)
        found[problem.template].setdefault(problem.name, problem)
    return {template: list(problems.values())[:most] for template, problems in sorted(found.items())}


def _preview(curriculum: Curriculum, problem: Problem) -> dict[str, Any]:
    """The problem as a terminal shows it to the child, and all that may follow it."""
    subject = curriculum.subject
    wrong = {rule: subject.follow(problem, (rule,)) for rule in subject.rules_for(problem)}
    return {
        "skill": problem.skill,
        "template": problem.template or None,
        "form": problem.form,
        "shown": to_text(subject.question_blocks(problem)),
        "answer": problem.answer,
        "wrong": {rule: list(answers) for rule, answers in wrong.items() if answers},
        "explain": {rule: subject.show_mistake(problem, x[0], (rule,)) for rule, x in wrong.items() if x},
        "hints": list(subject.hints(problem)),
        "steps": [
            f"{step.prompt} [{step.answer}] {step.text}" if step.prompt else step.text
            for step in subject.solution(problem)
        ],
    }


def previews(curriculum: Curriculum, skills: Iterable[str], most: int) -> list[dict[str, Any]]:
    groups = (group for skill in skills for group in _variants_of(curriculum, skill, most).values())
    return [_preview(curriculum, problem) for group in groups for problem in group]


def lesson_previews(curriculum: Curriculum, ids: Iterable[str], seed: int) -> Iterator[str]:
    """Each lesson as a terminal shows it, with what follows each step."""
    for id in ids:
        for number, lesson in enumerate(curriculum.lessons(id, seed=seed), 1):
            yield from ("", f"{id}, lesson {number}: {lesson.model}", indent(lesson.text, "  "))
            for at, step in enumerate(lesson.steps, 1):
                choices = f"  ({listed(step.choices, 'or')})" if step.choices else ""
                notes = [f"answer: {step.answer}", step.hint and f"hint: {step.hint}", f"then: {step.told}"]
                yield from ("", *[indent(to_text(step.blocks), "  ")] * bool(step.blocks))
                yield f"  Step {at}. {step.prompt}{choices}"
                yield from (f"      {note}" for note in notes if note)


def preview_lines(shown: Sequence[Mapping[str, Any]], in_full: bool) -> Iterator[str]:
    for (skill, template), group in groupby(shown, itemgetter("skill", "template")):
        yield from ("", f"{skill}, template {template}:" if template not in (None, skill) else f"{skill}:")
        for each in group:
            notes = [f"answer: {each['answer']}"]
            for rule, answers in each["wrong"].items():
                notes += [f"{rule}: {listed(answers, 'or')}", *[f"  {each['explain'][rule]}"] * in_full]
            if in_full:
                notes += [
                    f"{key[:-1]} {n}: {x}" for key in ("hints", "steps") for n, x in enumerate(each[key], 1)
                ]
            yield from (f"  {line}".rstrip() for line in each["shown"].split("\n"))
            yield from (f"      {note}" for note in (notes if in_full else ["; ".join(notes)]))
