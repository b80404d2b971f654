"""A parent's script: ten minutes at the kitchen table, on one skill or mistake, with the child's own work."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from learnloop.content import Blocks, prose
from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.ideas import ScriptStep, Talk
from learnloop.curriculum.solutions import mistake_shown
from learnloop.curriculum.spoilers import spoils
from learnloop.curriculum.values import CLAIM, Misconception, Problem
from learnloop.explaining.working import as_answered, as_asked
from learnloop.state.values import json_ready
from learnloop.text import printable

EXAMPLES_SHOWN, CHECKS = 3, 2
# Of each form: enough to find two that differ from the examples, and that show the mistake.
CHECKS_DRAWN = 15
USUAL_THINGS = ("paper and a pencil",)


class OwnAnswer(NamedTuple):
    problem: Problem
    answer: str


@dataclass(frozen=True, slots=True)
class ScriptExample:
    """One of the child's own wrong answers."""

    problem: str
    answer: str
    right: str


@dataclass(frozen=True, slots=True)
class ScriptCheck:
    """A problem for the child to do alone at the end."""

    blocks: Blocks = field(repr=False)
    answer: str
    by_the_mistake: str = ""
    """The answer to expect if the mistake is still there."""


@dataclass(frozen=True, slots=True)
class Script:
    """One page for a parent, on the skill or misconception whose id is `about`."""

    about: str
    name: str
    doing: str
    """What the child is doing."""
    examples: tuple[ScriptExample, ...]
    why: str
    """Why children do."""
    fetch: tuple[str, ...]
    steps: tuple[ScriptStep, ...]
    checks: tuple[ScriptCheck, ...]

    def to_dict(self) -> dict[str, Any]:
        """As JSON-ready data."""
        data: dict[str, Any] = json_ready(self)
        return data


def script_for(
    curriculum: Curriculum, about: str, skill: str, own: Sequence[OwnAnswer], currency: str, rng: Random
) -> Script:
    """`own` are the child's wrong answers, the latest first. A misconception is taught on this `skill`."""
    rule, subject = curriculum.misconceptions.get(about), curriculum.subject.in_currency(currency)
    missed = [each.problem for each in own]
    drawn = missed
    if not curriculum.skills[skill].listed:
        forms = curriculum.forms(skill)
        drawn = [
            subject.generate_in(curriculum.skills[skill], form, rng)
            for form in forms
            for _ in range(CHECKS_DRAWN)
        ]
        drawn = [each for each in drawn if rule and subject.follow(each, (about,))] or drawn
    talk = written_talk(curriculum, about, skill, missed, currency, rng)
    talk = talk or _from_the_solution(curriculum, rule, next(iter(missed + drawn), None))
    looking = _looking_together(curriculum, rule, own[0]) if rule and own else ()
    examples = (
        ScriptExample(
            *map(printable, (as_asked(problem), as_answered(curriculum, problem, answer), problem.answer))
        )
        for problem, answer in own[:EXAMPLES_SHOWN]
    )
    shown = [] if drawn is missed else [talk.problem, *missed[:EXAMPLES_SHOWN]]
    return Script(
        about,
        (rule or curriculum.skills[about]).name,
        rule.description if rule else "",
        tuple(examples),
        talk.why,
        talk.fetch or USUAL_THINGS,
        (*looking, *talk.steps),
        tuple(_checks(curriculum, rule, drawn, shown)),
    )


def written_talk(
    curriculum: Curriculum, about: str, skill: str, own: Sequence[Problem], currency: str, rng: Random
) -> Talk | None:
    scripts = (
        idea.scripts[skill] for idea in curriculum.ideas().serving(about, skill) if skill in idea.scripts
    )
    return next(filter(None, (each.talk(own, rng, currency) for each in scripts)), None)


def _looking_together(curriculum: Curriculum, rule: Misconception, own: OwnAnswer) -> Iterator[ScriptStep]:
    """A child gives up a method more readily once they have seen it fail."""
    problem, answer = own
    doubt = prose(curriculum.subject.refute(problem, answer))
    yield ScriptStep(
        printable(
            f'Show "{as_asked(problem)}", with their answer, {as_answered(curriculum, problem, answer)}.'
        ),
        "Tell me how you worked this out.",
        "",
        "Listen to the end, and do not correct it yet.",
    )
    yield ScriptStep(
        "",
        " ".join(doubt) or "Can that answer be right? How could we check?",
        "",
        f'If they do not see it: "{mistake_shown(curriculum, problem, answer, (rule.id,))}"',
    )


def _from_the_solution(curriculum: Curriculum, rule: Misconception | None, problem: Problem | None) -> Talk:
    """Where no script was written, the parent leads the child through one problem's own steps."""
    steps = [ScriptStep(rule.at_home)] if rule and rule.at_home else []
    if problem and problem.skill in curriculum.graph.listed:
        steps += [
            ScriptStep(f'Write "{printable(problem.answer)}" clearly.', "Which part is the tricky one?"),
            ScriptStep("Have them look at it, say it, cover it, write it and check it."),
            ScriptStep("Do the same with two more of the words that they missed."),
        ]
    elif problem:
        idea = rule.remedy if rule else curriculum.subject.lesson_before(problem)
        steps.append(
            ScriptStep(printable(f'Write out "{as_asked(problem)}".'), " ".join((idea or "").split()))
        )
        steps += [
            ScriptStep("", step.prompt, step.answer, step.text) if step.prompt else ScriptStep("", step.text)
            for step in curriculum.subject.solution(problem)
        ]
    return Talk(problem, "", (), tuple(steps))


def _checks(
    curriculum: Curriculum, rule: Misconception | None, drawn: Sequence[Problem], shown: list[Problem | None]
) -> Iterator[ScriptCheck]:
    """In the skill's usual form, if that can be typed and cannot be guessed."""
    chosen: list[Problem] = []
    for problem in sorted(drawn, key=lambda each: (each.form == CLAIM, not curriculum.is_fair_in_text(each))):
        seen = any(spoils(curriculum, (), other, problem) for other in (*shown, *chosen) if other)
        if problem.answer and not seen and len(chosen) < CHECKS:
            chosen.append(problem)
            wrong = curriculum.subject.follow(problem, (rule.id,)) if rule else ()
            yield ScriptCheck(curriculum.subject.question_blocks(problem), problem.answer, *wrong[:1])
