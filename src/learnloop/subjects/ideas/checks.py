"""Faults in an idea's lessons and script, found by filling them in."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import astuple
from typing import TypeVar

from learnloop.curriculum.ideas import Example
from learnloop.curriculum.lines import Keys
from learnloop.curriculum.outline import THOROUGH
from learnloop.errors import UnreadableProblem
from learnloop.subjects.ideas.parts import Numbers, Script, WrittenLesson
from learnloop.subjects.items.item import gives_away
from learnloop.subjects.templates.checks import (
    OFTEN_TOLD,
    as_when,
    check_braces,
    has_sound_formulas,
    texts_in,
    trial_draws,
)
from learnloop.subjects.templates.template import Variables
from learnloop.subjects.templates.values import FormulaError, Undefined
from learnloop.text import quoted

# A lesson is several times the work of a question, and has fewer draws to go wrong in.
TRIALS_A_LESSON = 10
# One to watch, one to do, and one to spare for when the next problem is either of those.
FEWEST_EXAMPLES = 3

T = TypeVar("T")


def check_lesson(lesson: WrittenLesson, trials: int) -> None:
    parts, table = (*lesson.show, *lesson.together), lesson.numbers.draws.table
    if any(part.worked for part in parts) and not lesson.numbers.draws.shared.question:
        table.fault(f"{table.label} has a 'worked' part, so it needs an 'example' or a 'template'")
    texts = [
        ((key, at), text)
        for key, listed in (("show", lesson.show), ("together", lesson.together))
        for at, part in enumerate(listed)
        for text in (*part.words.texts, part.hint, *texts_in(part.pictures))
    ]
    examples = _tried(lesson.numbers, texts, lesson.example, trials)
    for step in (step for each in examples for step in each.steps):
        if step.choices and step.answer not in step.choices:
            table.fault(f"the answer {quoted(step.answer)} to {quoted(step.prompt)} is not a choice")
            return
    if examples and trials == THOROUGH:
        typed = ((at, part.words) for at, part in enumerate(lesson.together) if not part.words.choices)
        check_braces(lesson.numbers.draws, ((("together", at), step.answer) for at, step in typed))
        for cause in _doubts(lesson, examples):
            table.fault(f"{table.label}, for {quoted(lesson.numbers.draws.skill.id)}, {cause}", warning=True)


def _doubts(lesson: WrittenLesson, examples: Sequence[Example]) -> Iterable[str]:
    if not all(each.steps for each in examples):
        yield "has no step for the child to do"
    elif len({each.steps for each in examples}) < FEWEST_EXAMPLES:
        yield f"has fewer than {FEWEST_EXAMPLES} different examples"
    skill = lesson.numbers.draws.skill.id
    others = [each.problem for each in examples if each.problem and skill not in each.problem.skills]
    if len(others) == len(examples):
        yield f"has no example of that skill: {quoted(others[0].text)} is of {quoted(others[0].skill)}"
    told = Counter(
        at
        for each in examples
        for at, step in enumerate(each.steps, 1)
        if gives_away(step.hint, step.answer) and not gives_away(step.prompt, step.answer)
    )
    for at in (at for at, count in told.items() if count > OFTEN_TOLD * len(examples)):
        yield f"has a hint that gives away the answer to step {at}"


def check_script(script: Script, trials: int) -> None:
    texts: list[tuple[Keys, str]] = [(("why",), script.why), *((("fetch",), each) for each in script.fetch)]
    texts += [(("steps", at), text) for at, step in enumerate(script.steps) for text in astuple(step)]
    _tried(script.numbers, texts, script.filled, trials)


def _tried(
    numbers: Numbers, texts: Sequence[tuple[Keys, str]], fill: Callable[[Variables], T], trials: int
) -> list[T]:
    """Empty if there is a fault."""
    draws, table = numbers.draws, numbers.draws.table
    # The example's answer can be used here, as in a template's steps.
    told = ("show", "together", "why", "fetch", "steps") if draws.shared.question else ()
    if not has_sound_formulas(draws, [(("example",), draws.shared.question), *texts], told):
        return []
    found: list[T] = []
    where = f"in {table.label}, for {quoted(draws.skill.id)},"
    for variables in map(draws.variables, trial_draws(draws)):
        try:
            found += [fill(variables)] if draws.allows(variables) else []
        except UnreadableProblem as error:
            table.fault(f"{where} the example cannot be read{as_when(variables)}: {str(error).rstrip('.')}")
            return []
        except FormulaError as error:
            cause = f"{where} {quoted(error.formula)} {error}{as_when(variables)}"
            table.fault(cause, warning=isinstance(error, Undefined) and bool(found))
            return []
        if len(found) * TRIALS_A_LESSON >= trials:
            break
    if not found:
        table.fault(f"{where} the condition is never met")
    return found
