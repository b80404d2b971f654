"""A short quiz on a topic, the same for a whole class, chosen to tell that topic's mistakes apart."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from random import Random
from statistics import median_high

from learnloop.content import Answerable
from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.subject import Subject
from learnloop.curriculum.values import Problem
from learnloop.diagnosis.separating import separating
from learnloop.engine.directions.steering import named_by
from learnloop.engine.inside import enrolment_of
from learnloop.engine.intake.handouts import earlier_sheets
from learnloop.engine.intake.recording import label
from learnloop.engine.learner import Learner
from learnloop.errors import InvalidInput
from learnloop.planning.steps import Purpose, Step
from learnloop.text import quoted

USUAL_QUESTIONS = 10
# Enough to find the rare problem on which two rules part. They are shared among the topic's skills.
DRAWS, FEWEST_DRAWS = 400, 12


def quiz_for(pupils: Sequence[Learner], topic: str, questions: int, at: datetime | None = None) -> list[Step]:
    """Easiest first. The class's suspected mistakes count for more, and each quiz is drawn afresh."""
    curriculum = pupils[0].curriculum
    problems, priors = quiz_material(pupils, topic, at)
    chosen = separating(curriculum.subject, problems, priors, questions)
    chosen.sort(key=lambda each: (curriculum.graph.level[each.skill], each.difficulty))
    return [Step(each, Purpose.PROBE, f"{curriculum.skills[each.skill].name}.") for each in chosen]


def quiz_material(
    pupils: Sequence[Learner], topic: str, at: datetime | None = None
) -> tuple[list[Problem], dict[str, float]]:
    """The problems to choose among, and the chance that one of these pupils holds each rule."""
    curriculum, grades, barred = pupils[0].curriculum, list[int](), Counter[str]()
    priors = dict.fromkeys(curriculum.misconceptions, 0.0)
    for pupil in pupils:
        with enrolment_of(pupil).context(at, last=False) as context:
            record = context.record
            grades.append(int(context.beliefs.working_level) if record.grade is None else record.grade)
            barred.update(context.barred)
            common, held = context.beliefs.norms.usage(curriculum, record.grade), record.mistakes.rules
            for rule in priors:
                priors[rule] += max(common(rule), held[rule].probability if rule in held else 0) / len(pupils)
    meant = named_by(curriculum, label(topic, "A topic"))
    skills = [id for id in meant.skills if not curriculum.skills[id].listed and 2 * barred[id] <= len(pupils)]
    if not skills:
        raise InvalidInput(f"There is nothing in {quoted(topic)} to set this class a quiz on.")
    if meant.problems:
        return list(map(curriculum.parse, meant.problems)), priors
    subject = curriculum.subject.in_currency(Counter(each.currency for each in pupils).most_common(1)[0][0])
    rng = Random(f"{pupils[0].id}:{earlier_sheets(pupils[0])}")
    return _drawn(curriculum, subject, _near(curriculum, skills, median_high(grades)), rng), priors


def _near(curriculum: Curriculum, skills: list[str], grade: int) -> list[str]:
    """The work of the class's grade and the one before, or else of the nearest grade that has any."""
    grades = {id: curriculum.skills[id].grade for id in skills}
    nearest = min(grades.values(), key=lambda each: (abs(each - grade), each))
    near = [id for id in skills if grade - 1 <= grades[id] <= grade]
    return near or [id for id in skills if grades[id] == nearest]


def _drawn(curriculum: Curriculum, subject: Subject, skills: list[str], rng: Random) -> list[Problem]:
    """An answer that is marked on a picture is slow to type into a grid, so those are a last resort."""
    each_skill = max(FEWEST_DRAWS, DRAWS // len(skills))
    drawn = [subject.generate(curriculum.skills[id], rng) for id in skills for _ in range(each_skill)]
    drawn = [each for each in drawn if each.answer]
    if not drawn:
        raise InvalidInput("These questions have no answers to mark by, so they cannot make a quiz.")
    blocks = map(subject.question_blocks, drawn)
    typed = [
        problem
        for problem, question in zip(drawn, blocks, strict=True)
        if not any(isinstance(block, Answerable) for block in question)
    ]
    return typed if len({each.name for each in typed}) >= USUAL_QUESTIONS else drawn
