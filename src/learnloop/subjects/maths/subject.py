"""The maths subject: where the engine's questions are handed to the modules that answer them."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from random import Random
from typing import Self

from learnloop.curriculum.outline import Outline
from learnloop.curriculum.subject import Subject
from learnloop.curriculum.values import Mark, Problem, Skill, WorkStep
from learnloop.subjects.maths import explaining, running, slips
from learnloop.subjects.maths.answers import likeness, mark_answer, read_answer
from learnloop.subjects.maths.catalogue import Misconceptions
from learnloop.subjects.maths.features import features_of
from learnloop.subjects.maths.layout import layout_of
from learnloop.subjects.maths.pictures import picture_of
from learnloop.subjects.maths.questions import Question
from learnloop.subjects.maths.reading import read_question
from learnloop.subjects.maths.syllabus import Placed, Syllabus

# Only a common rule is worth suspecting behind an answer that it does not quite give.
RAREST_WITH_SLIP = 0.03


class Maths(Subject):
    """Arithmetic from kindergarten to grade 5, with the fraction work of grade 6."""

    version = "1"

    def __init__(self, skills: Mapping[str, Skill], lessons: Mapping[str, str] | None = None) -> None:
        super().__init__(skills)
        self._lessons = lessons or {}
        self.misconceptions = Misconceptions()
        self._syllabus = Syllabus(skills)
        self._parsed = lru_cache(maxsize=4096)(self._parse)

    @classmethod
    def read(cls, outline: Outline) -> Callable[[], Self]:
        lessons = {skill.id: table.text("lesson") for skill, table in outline.tables}
        return lambda: cls(outline.skills, lessons)

    def generate(self, skill: Skill, rng: Random) -> Problem:
        return _problem(*self._syllabus.draw(skill, rng))

    def parse(self, text: str) -> Problem:
        return self._parsed(text)

    def mark(self, problem: Problem, answer: str) -> Mark:
        question = read_question(problem.text)
        return mark_answer(question, read_answer(question, answer))

    def rules_for(self, problem: Problem) -> Iterable[str]:
        return tuple(running.worked(problem.text).rules)

    def pairs_for(self, problem: Problem) -> Iterable[tuple[str, str]]:
        return running.pairs(problem.text)

    def follow(self, problem: Problem, rules: tuple[str, ...]) -> tuple[str, ...]:
        return running.wrong_answers(problem.text, rules)

    def match(self, problem: Problem, answer: str, predicted: str) -> float:
        question = read_question(problem.text)
        return likeness(read_answer(question, answer), read_answer(question, predicted))

    def slip_chance(self, problem: Problem, answer: str, rules: tuple[str, ...] = ()) -> float:
        question = read_question(problem.text)
        if question.choices:
            return 0.0 if rules else slips.guess_chance(question, read_answer(question, answer))
        if any(self.misconceptions[rule].prevalence < RAREST_WITH_SLIP for rule in rules):
            return 0.0
        # A slip may come before or after a fraction is simplified.
        worked = running.worked(problem.text).pages[0].answer
        meant = self.follow(problem, rules) if rules else {problem.answer, worked}
        typed = read_answer(question, answer)
        if rules and typed.parts:
            return slips.slip_in_wrong_fraction([read_answer(question, text) for text in meant], typed)
        chances = [slips.slip_between(read_answer(question, text), typed) for text in sorted(meant)]
        return sum(chances) / len(chances) if chances else 0.0

    def guess_chance(self, problem: Problem, answer: str) -> float:
        question = read_question(problem.text)
        return slips.guess_chance(question, read_answer(question, answer))

    def pattern(self, problem: Problem, answer: str) -> str | None:
        question = read_question(problem.text)
        return slips.pattern_of(
            question, read_answer(question, problem.answer), read_answer(question, answer)
        )

    def hints(self, problem: Problem) -> tuple[str, ...]:
        return explaining.hints(read_question(problem.text))

    def solution(self, problem: Problem) -> tuple[WorkStep, ...]:
        return explaining.solution(read_question(problem.text))

    def show_mistake(self, problem: Problem, answer: str, rules: tuple[str, ...]) -> str:
        return explaining.mistake(read_question(problem.text), answer, rules)

    def picture(self, problem: Problem) -> str | None:
        return picture_of(read_question(problem.text))

    def lesson(self, skill: Skill) -> str | None:
        return self._lessons.get(skill.id) or None

    def _parse(self, text: str) -> Problem:
        question = read_question(text)
        return _problem(question, self._syllabus.place(question, features_of(question)))


def _problem(question: Question, placed: Placed) -> Problem:
    return Problem(
        question.text,
        question.prompt,
        question.answer,
        placed.skill.id,
        placed.difficulty,
        placed.features,
        item=question.text if placed.skill.fluency and placed.exact else None,
        layout=layout_of(question),
    )
