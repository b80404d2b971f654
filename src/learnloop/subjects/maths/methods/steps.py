"""Written methods with named steps, and misconceptions as replacements for one step.

One run of a method fills a page. With no rules the page is the worked solution. With a rule it gives the
child's answer, and notes the line at which their work left the road. A line may also be put as a question,
which makes it a guided step and a hint.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import wraps
from typing import Any, NamedTuple, TypeVar, cast

from learnloop.content import Equation, Term, WorkStep, Written
from learnloop.subjects.maths.questions import Question
from learnloop.subjects.maths.terms import EQUALS, terms_of

Function = TypeVar("Function", bound=Callable[..., Any])


class Impasse(Exception):
    """A faulty procedure has reached a point from which a child could not go on."""


class AnyOf(tuple[Any, ...]):
    """What a rule returns where children who follow it may do one of several things."""


class Rule(NamedTuple):
    id: str
    targets: tuple[object, ...]
    """The steps, or whole methods, that it replaces."""
    follow: Callable[..., Any]
    """Takes what the step takes. Returns None where the child does the step rightly."""


class Departure(NamedTuple):
    rule: str
    line: int | None
    """How many lines had been written. None if the whole method was replaced."""
    facts: dict[str, object]


Call = tuple[object, "Method", tuple[object, ...], object]
"""A step or a method that was reached: itself, the method at work, its arguments and its proper result."""

RULES: dict[str, Rule] = {}
RULES_AT: dict[object, list[Rule]] = {}


@dataclass(slots=True)
class Page:
    methods_for: "Callable[[Question], tuple[type[Method], ...]]"
    rules: tuple[Rule, ...] = ()
    route: int = 0
    """Which of a question's methods to use. The first is the one that is taught."""
    option: int = 0
    """Which member of an AnyOf to take."""
    drawing: bool = False
    """Whether to write `lines`. Diagnosis runs a method many times over, and needs none."""
    routes: int = 1
    options: int = 1
    answer: str = ""
    lines: list[WorkStep] = field(default_factory=list)
    calls: "list[Call]" = field(default_factory=list)
    departures: list[Departure] = field(default_factory=list)

    @property
    def figure(self) -> Written | None:
        return next((line.figure for line in reversed(self.lines) if line.figure), None)

    def solve(self, question: Question) -> str:
        methods = self.methods_for(question)
        self.routes = max(self.routes, len(methods))
        kind = methods[min(self.route, len(methods) - 1)]
        method = kind(question, self)
        self.calls.append((kind, method, (), None))
        for rule in self.rules:
            if kind in rule.targets and (got := self.pick(rule.follow(method))) is not None:
                self.departures.append(Departure(rule.id, None, method.facts(got=got)))
                return str(got)
        return method.work()

    def pick(self, got: Any) -> Any:
        if not isinstance(got, AnyOf):
            return got
        self.options = max(self.options, len(got))
        return got[self.option % len(got)] if got else None


class Method:
    """One way to work a kind of question. Steps are pure, and `work` says them if the page is `drawing`."""

    def __init__(self, question: Question, page: Page) -> None:
        self.question, self.page, self.sign, self.drawing = question, page, question.form, page.drawing
        self.a, self.b = question.numbers[0], question.numbers[-1]

    def work(self) -> str:
        raise NotImplementedError

    def hints(self) -> tuple[str, str]:
        """A question to open with, and advice for when the asked steps can be followed no further.

        Both are true of this very problem. They hold no number, so that they cannot give the answer away.
        """
        raise NotImplementedError

    def say(self, name: str, text: str) -> None:
        self.page.lines.append(WorkStep(name, text))

    def ask(
        self, name: str, prompt: str, answer: object, text: str, choices: tuple[str, ...] = (), *, hint: str
    ) -> None:
        """A line that the child can do: they are asked `prompt`, give `answer`, and are then told `text`.

        After a miss they get the `hint`, which says how to do this step and does not give its answer.
        """
        if self.page.rules:
            self.say(name, text)
        else:
            self.page.lines.append(WorkStep(name, text, None, prompt, str(answer), choices, hint))

    def draw(self, figure: Written) -> None:
        """Set what stands on the paper after the line that was said last."""
        self.page.lines[-1] = replace(self.page.lines[-1], figure=figure)

    def rewrite(self, *terms: Term) -> None:
        """Add a line to a chain of equal expressions that starts with the question."""
        before, tree = self.page.figure, self.question.tree
        start = terms_of(self.a if tree is None else tree)
        lines = before.lines if isinstance(before, Equation) else (start,)
        if terms not in (lines[-1], lines[-1][1:]):
            lines += ((EQUALS, *terms),)
        self.draw(Equation(lines, len(lines) - 1))

    def facts(self, **more: object) -> dict[str, object]:
        """What a misconception's `shows` sentence may name."""
        return {"a": self.a, "b": self.b, **more}


def step(right: Function) -> Function:
    """Marks a step of a method, which a rule may replace."""
    names = right.__code__.co_varnames[1 : right.__code__.co_argcount]

    @wraps(right)
    def take(method: Method, *args: object) -> object:
        page, proper = method.page, right(method, *args)
        page.calls.append((take, method, args, proper))
        for rule in page.rules:
            if take in rule.targets and (got := page.pick(rule.follow(method, *args))) not in (None, proper):
                facts = method.facts(got=got, proper=proper, **dict(zip(names, args, strict=True)))
                page.departures.append(Departure(rule.id, len(page.lines), facts))
                return got
        return proper

    return cast(Function, take)


def replaces(*targets: object) -> Callable[[Function], Function]:
    """Makes a function a misconception. Its name, with hyphens, is its id in the catalogue."""

    def register(follow: Function) -> Function:
        id = follow.__name__.replace("_", "-")
        RULES[id] = Rule(id, targets, follow)
        for target in targets:
            RULES_AT.setdefault(target, []).append(RULES[id])
        return follow

    return register
