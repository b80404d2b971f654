"""Laying adopted misconceptions over a subject, so that the loop runs them as it runs the subject's own."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from functools import cache, lru_cache, partial
from hashlib import blake2b
from typing import TYPE_CHECKING, Any

from learnloop.content import Blocks, Text, Work
from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.subject import Subject
from learnloop.curriculum.tracing import Trace
from learnloop.curriculum.values import Mark, Problem
from learnloop.errors import UnreadableAnswer
from learnloop.subjects.adopted.adoption import Adoption
from learnloop.subjects.adopted.rules import ListedAnswers, Procedure, read_rule

if TYPE_CHECKING:
    from learnloop.content.working import Working


def with_adopted(curriculum: Curriculum, adoptions: Sequence[Adoption]) -> Curriculum:
    """A curriculum that has these misconceptions too. The one given is left as it is."""
    if not adoptions:
        return curriculum
    subject: Any = copy(curriculum.subject)
    subject.__class__ = _adopting(type(subject))  # type: ignore[arg-type]
    subject.take(adoptions)
    wider = Curriculum(curriculum.name, curriculum.title, subject, "")
    wider.stamp = f"{curriculum.stamp}+{blake2b(repr(adoptions).encode(), digest_size=4).hexdigest()}"
    wider.remake = partial(with_adopted, curriculum, adoptions)
    wider.ideas, wider.coverage = curriculum.ideas, curriculum.coverage
    return wider.as_part(curriculum.part)


@cache
def _adopting(kind: type[Subject]) -> type[Subject]:
    """A subclass, and not a wrapper, so that all else about the subject stays as it is."""
    return kind if issubclass(kind, _Adopting) else type(kind.__name__, (_Adopting, kind), {})


class _Adopting(Subject):
    _adopted: Mapping[str, ListedAnswers | Procedure] = {}

    def take(self, adoptions: Sequence[Adoption]) -> None:
        known = {each.id: each for each in adoptions}
        self._adopted = {**self._adopted, **{id: read_rule(each.rule) for id, each in known.items()}}
        self.misconceptions = {
            **self.misconceptions,
            **{id: each.misconception for id, each in known.items()},
        }
        self._wrong = lru_cache(maxsize=4096)(self._run)

    def _run(self, problem: Problem, rule: str) -> tuple[str, ...]:
        answer = self._adopted[rule].answer(problem)
        with suppress(UnreadableAnswer):
            # An item's key may have been changed since.
            if answer and (not problem.answer or self.mark(problem, answer) is Mark.WRONG):
                return (answer,)
        return ()

    def _is_ours(self, rules: tuple[str, ...]) -> bool:
        return any(rule in self._adopted for rule in rules)

    def rules_for(self, problem: Problem) -> Iterable[str]:
        ours = [rule for rule in self._adopted if self._wrong(problem, rule)]
        return list(dict.fromkeys([*super().rules_for(problem), *ours]))

    def follow(self, problem: Problem, rules: tuple[str, ...]) -> tuple[str, ...]:
        if not self._is_ours(rules):
            return super().follow(problem, rules)
        return self._wrong(problem, rules[0]) if len(rules) == 1 else ()

    def rule_chance(self, problem: Problem, answer: str, rules: tuple[str, ...]) -> float:
        if self._is_ours(rules):
            return Subject.rule_chance(self, problem, answer, rules)
        return super().rule_chance(problem, answer, rules)

    def slip_chance(self, problem: Problem, answer: str, rules: tuple[str, ...] = ()) -> float:
        return 0.0 if self._is_ours(rules) else super().slip_chance(problem, answer, rules)

    def show_mistake(self, problem: Problem, answer: str, rules: tuple[str, ...]) -> str:
        if self._is_ours(rules):
            wrong = next(iter(self.follow(problem, rules)), answer).strip().rstrip(".")
            return self.misconceptions[rules[0]].remedy or f"It is easy to think that it is {wrong}."
        return super().show_mistake(problem, answer, rules)

    def work(self, problem: Problem, rules: tuple[str, ...] = (), answer: str | None = None) -> Work | None:
        if not self._is_ours(rules):
            return super().work(problem, rules, answer)
        # The faulty steps are not known in a child's words, so the right ones are shown from the start.
        wrong = self.follow(problem, rules)
        return Work((), wrong[0], rest=self.solution(problem)) if wrong else None

    def point_to_mistake(self, problem: Problem, answer: str, rules: tuple[str, ...] = ()) -> Blocks:
        if not self._is_ours(rules):
            return super().point_to_mistake(problem, answer, rules)
        remedy = self.misconceptions[rules[0]].remedy
        is_safe = bool(remedy) and not problem.choices and problem.answer.casefold() not in remedy.casefold()
        return (*super().point_to_mistake(problem, answer), *[Text(remedy)] * is_safe)

    def trace_working(self, problem: Problem, answer: str, working: "Working") -> Trace | None:
        # An adopted rule has no working to set beside the child's.
        if any(self.rule_chance(problem, answer, (rule,)) for rule in self._adopted):
            return None
        return super().trace_working(problem, answer, working)
