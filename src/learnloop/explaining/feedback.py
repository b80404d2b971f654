"""What the child is told after an answer."""

from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.values import Problem
from learnloop.diagnosis.causes import Diagnosis, Kind

PRAISE = ("Yes, that's right!", "Right!", "Well done!", "You got it!", "That's it!")


def feedback_message(curriculum: Curriculum, problem: Problem, answer: str, diagnosis: Diagnosis) -> str:
    if diagnosis.correct:
        return PRAISE[sum(map(ord, problem.text)) % len(PRAISE)]
    if diagnosis.wrong_form:
        return f"That's the right value, but not its simplest form. It is {problem.answer}."
    if diagnosis.kind is Kind.MISCONCEPTION:
        shown = curriculum.subject.show_mistake(problem, answer, diagnosis.candidates[0].ids)
        return f"Not quite. {shown} The answer is {problem.answer}."
    return f"{'So close!' if diagnosis.kind is Kind.SLIP else 'Not quite.'} The answer is {problem.answer}."
