"""A lesson's outline, put into words for the child."""

from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.values import Problem
from learnloop.planning.teaching import LessonKind, Outline


def lesson_text(curriculum: Curriculum, outline: Outline) -> str:
    subject = curriculum.subject
    if outline.kind is LessonKind.HINT:
        return subject.hints(outline.example)[0]
    parts = []
    if outline.mistake:
        problem, answer = outline.mistake
        parts.append(f"You answered {problem.text} with {answer}.")
        parts.append(subject.show_mistake(problem, answer, (outline.about,)))
    if outline.easier:
        parts.append(_worked(curriculum, outline.easier))
    picture = subject.picture(outline.example) if outline.kind is LessonKind.PICTURE else None
    return "\n".join([*parts, picture or _worked(curriculum, outline.example)])


def _worked(curriculum: Curriculum, problem: Problem) -> str:
    return "\n".join([problem.prompt, *(step.text for step in curriculum.subject.solution(problem))])
