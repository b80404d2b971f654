"""From the planner's choice to the step that a caller gets."""

from learnloop.curriculum.course import Curriculum
from learnloop.explaining.lessons import lesson_text
from learnloop.planning.planner import Choice
from learnloop.planning.steps import Lesson, Step


def step_for(curriculum: Curriculum, choice: Choice) -> Step:
    proposal, outline, rest = choice
    lesson = None
    if outline:
        text = lesson_text(curriculum, outline, proposal.problem)
        lesson = Lesson(text, outline.kind.value, outline.about, outline.probability)
    return Step(proposal.problem, proposal.purpose, proposal.reason, lesson, rest)
