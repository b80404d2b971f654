"""The maths subject: where the engine's questions are handed to the modules that answer them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING, Self

from learnloop.content import Blocks, Input, Work
from learnloop.curriculum.course import NO_SKILL
from learnloop.curriculum.outline import Outline
from learnloop.curriculum.subject import Subject
from learnloop.curriculum.tracing import Trace
from learnloop.curriculum.values import Mark, Problem, Skill, WorkStep
from learnloop.subjects.maths import pictures
from learnloop.subjects.maths.catalogue import Misconceptions
from learnloop.subjects.maths.marking.base import Marker
from learnloop.subjects.maths.marking.markers import marker_for
from learnloop.subjects.maths.parser.reading import read_question
from learnloop.subjects.maths.questions import Question
from learnloop.subjects.maths.skills.features import features_of
from learnloop.subjects.maths.skills.syllabus import Placement, Syllabus
from learnloop.subjects.maths.teaching import asking, explaining, pointing
from learnloop.subjects.maths.teaching.layout import layout_of, tricky_step
from learnloop.text import listed, quoted

if TYPE_CHECKING:
    from learnloop.content.working import Working

# Up to here, many children cannot read yet. An older one should recall a fact, and not count it.
LAST_PICTURED_GRADE = 1
# What a line that fits no pattern may surely be about.
HOMEWORK_KINDS = (
    "time-later",
    "time-between",
    "hours-to-minutes",
    "metric-units",
    "customary-units",
    "perimeter",
    "area",
    "volume",
)
_FORMS = {"story": "story", "count": "picture", "shaded": "picture"}


class Maths(Subject):
    """Arithmetic from kindergarten to grade 5, with the fraction work of grade 6.

    The `maths` course is one prerequisite graph from kindergarten to grade 5, with two grade 6 skills for
    dividing fractions. `measures` keeps practice to its topics time, money and measuring. It has no record of
    its own: answers, goals and pauses are those of `maths`. In a program, its `curriculum.name` is `"maths"`,
    `curriculum.part` is `"measures"`, and `curriculum.outside` holds the skills that are not practised.

    A problem is taught by the one method that suits it as it is shown: counting for `3 + 2`, making ten for
    `8 + 5`, place value for `953 - 10`, an easier fact for `7 * 8`, and the written method for `47 + 38`.
    That method's steps are the worked solution, the guided steps and the hints. The first hint is a question,
    and each of up to four more tells one step and asks the next, stopping before the answer.
    """

    version = "4"

    def __init__(
        self,
        skills: Mapping[str, Skill],
        lessons: Mapping[str, str] | None = None,
        homework: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(skills)
        self._lessons = lessons or {}
        self._homework = homework or {}
        self.misconceptions = Misconceptions()
        self._syllabus = Syllabus(skills)
        self._parsed = lru_cache(maxsize=4096)(self._parse)

    @classmethod
    def read(cls, outline: Outline) -> Callable[[], Self]:
        """Reads each skill's `lesson`, and the table [homework].

        A question counts only for a skill that it is about. The table `[homework]` names the skill for each
        of these:

        - `time-later`, `time-between`: `45 minutes after 3:30` and `from 3:30 to 4:15`, up to 90 minutes.
        - `hours-to-minutes`, `metric-units`, `customary-units`: `2 h = __ min`, `3 m = __ cm` and
          `2 ft = __ in`, in whole numbers.
        - `perimeter`, `area`, `volume`: a story that names that one measure and gives just the sides, and
          whose key is what they come to.

        Any other question on clocks, shapes, units or estimates has `"no skill"` as its `Problem.skill`,
        unless it is word for word a question of the course. Its answer is logged and counts in the totals,
        but moves no skill and no belief about a mistake. In a DataFrame its `skill` is empty. `fit`,
        `evaluate` and the tables of skills leave it out, and `items` keeps it.
        """
        lessons = {skill.id: table.text("lesson") for skill, table in outline.tables}
        table = outline.files[0].table("homework", '{ area = "area-of-a-rectangle" }')
        homework = {kind: table.text(kind) for kind in table.data}
        for kind, id in homework.items():
            if kind not in HOMEWORK_KINDS:
                table.fault(f"a kind of homework is {listed(HOMEWORK_KINDS, 'or')}, not {quoted(kind)}", kind)
            elif id not in outline.skills and id not in outline.all_ids:
                table.fault(f"there is no skill with the id {quoted(id)}", kind)
        return lambda: cls(outline.skills, lessons, homework)

    def generate(self, skill: Skill, rng: Random) -> Problem:
        return _problem(*self._syllabus.draw(skill, rng))

    def parse(self, text: str) -> Problem:
        return self._parsed(text)

    def mark(self, problem: Problem, answer: str) -> Mark:
        return _marker(problem).mark(answer)

    def readings(self, work: str, instruction: str) -> Iterable[tuple[str, str]]:
        # Imported late, here and below, so that a command loads only the readers that it needs.
        from learnloop.subjects.maths.parser.sheet_lines import line_readings

        return line_readings(work, instruction)

    def remark(self, problem: Problem, answer: str) -> str | None:
        return _marker(problem).remark(answer)

    def rules_for(self, problem: Problem) -> Iterable[str]:
        return _marker(problem).rules()

    def pairs_for(self, problem: Problem) -> Iterable[tuple[str, str]]:
        return _marker(problem).pairs()

    def follow(self, problem: Problem, rules: tuple[str, ...]) -> tuple[str, ...]:
        return _marker(problem).follow(rules)

    def match(self, problem: Problem, answer: str, predicted: str) -> float:
        return _marker(problem).match(answer, predicted)

    def slip_chance(self, problem: Problem, answer: str, rules: tuple[str, ...] = ()) -> float:
        return _marker(problem).slip_chance(answer, rules)

    def guess_chance(self, problem: Problem, answer: str) -> float:
        return _marker(problem).guess_chance(answer)

    def pattern(self, problem: Problem, answer: str) -> str | None:
        return _marker(problem).pattern(answer)

    def hints(self, problem: Problem) -> tuple[str, ...]:
        question = _question(problem)
        return explaining.hints(question) if question.has_method else question.hints

    def solution(self, problem: Problem) -> tuple[WorkStep, ...]:
        return explaining.solution(_question(problem))

    def show_mistake(self, problem: Problem, answer: str, rules: tuple[str, ...]) -> str:
        return explaining.mistake(_question(problem), answer, rules)

    def question_blocks(self, problem: Problem, grade: int | None = None) -> Blocks:
        skill = self.skills.get(problem.skill)
        pictured = skill is not None and max(skill.grade, grade or 0) <= LAST_PICTURED_GRADE
        return asking.question_blocks(_question(problem), pictured)

    def answered_blocks(self, problem: Problem, answer: str) -> Blocks:
        return asking.answered_blocks(_question(problem), answer)

    def answer_input(self, problem: Problem) -> Input:
        return asking.answer_input(_question(problem))

    def picture_blocks(self, problem: Problem) -> Blocks:
        return pictures.picture_of(_question(problem))

    def work(self, problem: Problem, rules: tuple[str, ...] = (), answer: str | None = None) -> Work | None:
        return explaining.work(_question(problem), rules, answer)

    def point_to_mistake(self, problem: Problem, answer: str, rules: tuple[str, ...] = ()) -> Blocks:
        return pointing.point_to_mistake(_question(problem), answer, rules)

    def refute(self, problem: Problem, answer: str) -> Blocks:
        from learnloop.subjects.maths.teaching.refuting import refute

        return refute(_question(problem), answer)

    def check_working(self, problem: Problem, working: "Working") -> None:
        from learnloop.subjects.maths.written_work.papers import right_paper

        right_paper(_question(problem), working)

    def trace_working(self, problem: Problem, answer: str, working: "Working") -> Trace | None:
        from learnloop.subjects.maths.written_work.tracing import trace_working

        return trace_working(_question(problem), answer, working)

    def tricky_step(self, problem: Problem) -> str | None:
        return tricky_step(_question(problem), problem.features)

    def lesson(self, skill: Skill) -> str | None:
        return self._lessons.get(skill.id) or None

    def _parse(self, text: str) -> Problem:
        question = read_question(text)
        if skill := self._homework.get(question.about):
            return replace(_problem(question, None), skill=skill).carrying(question, read_question)
        placement = self._syllabus.place(question, features_of(question)) if question.has_skill else None
        return _problem(question, placement)


def _question(problem: Problem) -> Question:
    return problem.question(read_question)


def _marker(problem: Problem) -> Marker:
    return marker_for(problem.question(read_question))


def _problem(question: Question, placement: Placement | None) -> Problem:
    return Problem(
        question.text,
        question.wording,
        question.full_answer,
        placement.skill.id if placement else NO_SKILL,
        placement.difficulty if placement else 0.0,
        placement.features if placement else (),
        item=question.text if placement and placement.skill.fluency and placement.exact else None,
        layout=layout_of(question) if placement else None,
        form=_FORMS.get(question.form, "symbols") if placement else "symbols",
        shown=question.wording if question.keyed else question.text,
    ).carrying(question, read_question)
