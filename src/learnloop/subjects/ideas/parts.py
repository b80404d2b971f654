"""An idea's lessons and script as they were written, and as one draw of its numbers fills them in."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass, replace
from itertools import chain
from random import Random
from typing import Any, NamedTuple

from learnloop.content import Blocks, Picture, Text
from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.ideas import Example, Explanation, ScriptStep, Talk, WrittenScript
from learnloop.curriculum.lessons import GuidedStep, LessonKind
from learnloop.curriculum.solutions import guided, worked
from learnloop.curriculum.tables import Table
from learnloop.curriculum.values import Problem
from learnloop.errors import UnreadableProblem
from learnloop.subjects.items.figures import read_figures
from learnloop.subjects.items.steps import StepText
from learnloop.subjects.templates.checks import trial_draws
from learnloop.subjects.templates.search import draws_asking
from learnloop.subjects.templates.template import Template, Variables
from learnloop.subjects.templates.values import FormulaError


class Part(NamedTuple):
    """Something to watch, or a step to do."""

    words: StepText
    hint: str
    pictures: Mapping[str, Any]
    worked: bool
    """It stands for the example's own solution."""
    table: Table


@dataclass(frozen=True, eq=False)
class Numbers:
    """The draws that suit one skill. The question of `draws` is the example, unless that is a `variant`."""

    curriculum: Curriculum
    draws: Template
    variant_of: Template | None

    def drawn(self, rng: Random, currency: str) -> Iterator[Variables]:
        draws, seen = self.draws, set()
        # The draws that were tried on loading are known to hold an example, however rare those are.
        for index in chain(draws.indexes(rng, currency), () if draws.currencies else trial_draws(draws)):
            if index not in seen:
                seen.add(index)
                with suppress(FormulaError):
                    if draws.allows(variables := draws.variables(index)):
                        yield variables
                if len(seen) == draws.size:
                    return

    def problem(self, variables: Variables) -> Problem | None:
        """Raises `FormulaError` or `UnreadableProblem`."""
        if not (source := self.variant_of):
            text = self.draws.shared.question
            return self.curriculum.parse(variables.fill(text) or "") if text else None
        try:
            places = {name: values.index(variables[name]) for name, values in source.draws.items()}
        except ValueError:
            raise FormulaError("draws a value that its template does not", "draw") from None
        variant = source.variant(source.index_of(places))
        return self.curriculum.parse(variant.text(variant.choices) if variant else "")

    def asking(self, problem: Problem) -> Iterator[Variables]:
        """The draws whose example is this very problem."""
        if self.draws.shared.question:
            question = problem.wording if problem.template else problem.text
            for variables in map(self.draws.variables, draws_asking(self.draws, question)):
                if (found := self.problem(variables)) and found.answer == problem.answer:
                    yield variables


@dataclass(frozen=True, eq=False)
class WrittenLesson(Explanation):
    model: str
    kind: LessonKind
    numbers: Numbers
    show: Sequence[Part]
    together: Sequence[Part]

    def examples(self, rng: Random, currency: str) -> Iterator[Example]:
        for variables in self.numbers.drawn(rng, currency):
            # `curriculum check` reports a draw that cannot be filled in.
            with suppress(FormulaError, UnreadableProblem):
                yield self.example(variables)

    def example(self, variables: Variables) -> Example:
        problem = self.numbers.problem(variables)
        variables = variables.having(answer=problem.answer) if problem else variables
        shown = chain.from_iterable(self._watched(part, variables, problem) for part in self.show)
        return Example(problem, tuple(shown), tuple(self._steps(variables, problem)))

    def _watched(self, part: Part, variables: Variables, problem: Problem | None) -> Blocks:
        said = variables.fill(part.words.say)
        if said is None:
            return ()
        solution = worked(self.numbers.curriculum, problem) if part.worked and problem else ()
        lead = said or "Watch how it is worked out." * bool(solution)
        return (*[Text(lead, "lead")] * bool(lead), *_pictures(part, variables), *solution)

    def _steps(self, variables: Variables, problem: Problem | None) -> Iterator[GuidedStep]:
        """A picture stays in sight until there is another."""
        told: Blocks = ()
        pictures: Blocks = ()
        steps: list[GuidedStep] = []
        for part in self.together:
            step = part.words.filled(lambda text: variables.fill(text) or "", len(steps) + 1)
            if step is None:
                continue
            pictures = _pictures(part, variables) or pictures
            if step.prompt:
                hint = variables.fill(part.hint) or ""
                steps.append(
                    GuidedStep(
                        step.name, step.prompt, step.answer, step.text, hint, (*told, *pictures), step.choices
                    )
                )
                told = ()
            elif part.words.say:
                told += (Text(step.text),)
            if part.worked and problem and (own := guided(self.numbers.curriculum, problem)):
                # The problem's own picture would be the same thing twice.
                asked = [each for each in own[0].blocks if not (pictures and isinstance(each, Picture))]
                steps += [replace(own[0], blocks=(*told, *pictures, *asked)), *own[1:]]
                told = pictures = ()
        yield from steps[:-1]
        for last in steps[-1:]:
            yield replace(
                last, told=" ".join([last.told, *(each.text for each in told if isinstance(each, Text))])
            )


def _pictures(part: Part, variables: Variables) -> Blocks:
    figures = read_figures(variables.pictures(part.pictures)) if part.pictures else None
    return tuple(figures.blocks()) if figures else ()


@dataclass(frozen=True, eq=False)
class Script(WrittenScript):
    numbers: Numbers
    why: str
    fetch: Sequence[str]
    steps: Sequence[ScriptStep]

    def talk(self, own: Sequence[Problem], rng: Random, currency: str) -> Talk | None:
        numbers = self.numbers
        for variables in chain(chain.from_iterable(map(numbers.asking, own)), numbers.drawn(rng, currency)):
            with suppress(FormulaError, UnreadableProblem):
                return self.filled(variables)
        return None

    def filled(self, variables: Variables) -> Talk:
        problem = self.numbers.problem(variables)
        variables = variables.having(answer=problem.answer) if problem else variables
        steps = ([variables.fill(text) for text in astuple(step)] for step in self.steps)
        kept = tuple(ScriptStep(*(text or "" for text in step)) for step in steps if None not in step[:3])
        return Talk(problem, variables.fill(self.why) or "", variables.lines(self.fetch), kept)
