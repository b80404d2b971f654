"""Marking, diagnosing and teaching an author's question, whether it was listed or made from a template."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import islice

from learnloop.content import Blocks, Input, Text
from learnloop.curriculum.subject import Subject
from learnloop.curriculum.values import Mark, Misconception, Problem, Skill, WorkStep
from learnloop.subjects.items import answers
from learnloop.subjects.items.item import Asked, gives_away
from learnloop.subjects.items.marking import EXPRESSION, TWO_WAY_ANSWERS, TYPED_GUESS_CHANCE
from learnloop.subjects.items.steps import worked


class ItemSubject(Subject):
    """Knows a misconception by the wrong answers that the author ties to it."""

    version = "4"

    def __init__(
        self,
        skills: Mapping[str, Skill],
        misconceptions: Mapping[str, Misconception],
        lessons: Mapping[str, str],
        customary: frozenset[str],
    ) -> None:
        super().__init__(skills)
        self.misconceptions = misconceptions
        self.customary = customary
        self._lessons = lessons
        self._read = lru_cache(maxsize=4096)(self._find)

    @abstractmethod
    def _find(self, text: str) -> Asked:
        """Raises `UnreadableProblem`."""

    def _asked(self, problem: Problem) -> Asked:
        return problem.question(self._read)

    def mark(self, problem: Problem, answer: str) -> Mark:
        return answers.mark(self._asked(problem), answer)

    def remark(self, problem: Problem, answer: str) -> str | None:
        return answers.remark(self._asked(problem), answer)

    def rules_for(self, problem: Problem) -> Iterable[str]:
        return self._asked(problem).item.wrong

    def follow(self, problem: Problem, rules: tuple[str, ...]) -> tuple[str, ...]:
        asked = self._asked(problem)
        wrong = asked.item.wrong.get(rules[0], ()) if len(rules) == 1 else ()
        return tuple(filter(None, map(asked.meant, wrong)))

    def match(self, problem: Problem, answer: str, predicted: str) -> float:
        return answers.match(self._asked(problem), answer, predicted)

    def slip_chance(self, problem: Problem, answer: str, rules: tuple[str, ...] = ()) -> float:
        return 0.0 if rules else answers.slip_chance(self._asked(problem), answer)

    def pattern(self, problem: Problem, answer: str) -> str | None:
        return answers.pattern(self._asked(problem), answer)

    def recurring(self, problem: Problem, answer: str) -> str | None:
        return answers.recurring(self._asked(problem), answer)

    def guess_chance(self, problem: Problem, answer: str) -> float:
        asked = self._asked(problem)
        if not asked.choices and problem.answer.casefold() in TWO_WAY_ANSWERS:
            return 1.0
        wrong_choices = sum(not asked.item.is_right(choice) for choice in asked.options)
        # With no key, one of the choices is right all the same.
        wrong_choices -= bool(asked.choices) and not asked.item.has_key
        return 1 / wrong_choices if wrong_choices else TYPED_GUESS_CHANCE

    def hints(self, problem: Problem) -> tuple[str, ...]:
        asked = self._asked(problem)
        item = asked.item
        # The last step would only ask the question again.
        prompts = (step.prompt for step in islice(worked(item.steps[:-1], item.filled), 2))
        for hints in (map(item.filled, item.hints), prompts, _plain_hints(asked)):
            if safe := tuple(hint for hint in hints if hint and not item.is_told_by(hint)):
                return safe
        return ()

    def solution(self, problem: Problem) -> tuple[WorkStep, ...]:
        item = self._asked(problem).item
        steps = list(worked(item.steps, item.filled))
        if not item.has_key or (steps and gives_away(steps[-1].text, problem.answer)):
            return tuple(steps)
        return (*steps, WorkStep("Answer", _sentence(f"The answer is {problem.answer}")))

    def show_mistake(self, problem: Problem, answer: str, rules: tuple[str, ...]) -> str:
        asked = self._asked(problem)
        item, wrong = asked.item, (answers.meant(asked, answer) or answer).strip()
        own = [item.explain.get(rule) if rule in item.wrong else None for rule in rules]
        said = [
            (text and item.filled(text, wrong=wrong)) or self.misconceptions[rule].remedy
            for rule, text in zip(rules, own, strict=True)
        ]
        return " ".join(filter(None, said)) or _sentence(f"It is easy to think that it is {wrong}")

    def question_blocks(self, problem: Problem, grade: int | None = None) -> Blocks:
        return self._asked(problem).blocks()

    def answer_input(self, problem: Problem) -> Input:
        return self._asked(problem).input()

    def point_to_mistake(self, problem: Problem, answer: str, rules: tuple[str, ...] = ()) -> Blocks:
        asked = self._asked(problem)
        told = self.show_mistake(problem, answer, rules) if rules and not asked.choices else ""
        # An author may name the answer's number without its unit.
        rights = (*asked.item.answers, *re.findall(r"\d+(?:[.:/]\d+)?", problem.answer))
        return (Text(told),) if told and not any(gives_away(told, right) for right in rights) else ()

    def lesson(self, skill: Skill) -> str | None:
        return self._lessons[skill.id] or None

    def lesson_before(self, problem: Problem) -> str | None:
        item = self._asked(problem).item
        return item.filled(item.lesson) or super().lesson_before(problem)


def _plain_hints(asked: Asked) -> list[str]:
    """For an item whose author gave none."""
    item, answer = asked.item, asked.item.answers[0]
    hints = ["Read the question again, slowly. What does it ask for?"]
    if not item.has_key:
        return hints
    wrong_choices = [choice for choice in asked.choices if not item.is_right(choice)]
    if len(wrong_choices) > 1:
        hints.append(_sentence(f"It is not {wrong_choices[-1]}"))
    elif not asked.choices and answer[0].isalpha() and item.marking.name != EXPRESSION and len(answer) > 2:
        hints.append(f'It starts with "{answer[0]}".')
    return hints


def _sentence(text: str) -> str:
    return text if text[-1] in ".!?" else f"{text}."
