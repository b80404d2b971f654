"""Diagnosis of one answer, with no learner and no database."""

from collections.abc import Mapping
from pathlib import Path

from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.values import Problem
from learnloop.diagnosis.causes import Diagnosis, judge
from learnloop.diagnosis.tracing import checked_working, diagnose_wrong
from learnloop.engine.intake.recording import answer_text, read_problem
from learnloop.formats.question_banks.opening import open_curriculum
from learnloop.state.proficiency import Model


def diagnose(
    problem: Problem | str,
    answer: str,
    *,
    key: str | None = None,
    working: Mapping[str, object] | None = None,
    curriculum: Curriculum | str | Path | None = None,
) -> Diagnosis:
    """Why this answer may be wrong, judged from it alone and from how common each mistake is.

    With `key`, its right answer, the problem can be any word problem. With `working`, what the child
    wrote on the way, the diagnosis of a wrong answer may also have a `wrong_step`.
    """
    course = open_curriculum(curriculum)
    if key is not None:
        problem = course.parse_with_key(problem.text if isinstance(problem, Problem) else problem, key)
    read, answer = read_problem(course, problem), answer_text(answer)
    written = checked_working(course.subject, read, working)
    common = Model.default().norms(course.name).usage(course)
    found = judge(course, read, answer, common)
    if written is None or found.correct or found.wrong_form:
        return found
    return diagnose_wrong(course.subject, read, answer, written, common)
