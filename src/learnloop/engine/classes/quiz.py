"""A short quiz on a topic, the same for a whole class, chosen to tell that topic's mistakes apart."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cache, partial
from random import Random
from statistics import median_high
from typing import NamedTuple

from learnloop.content import Answerable
from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.subject import Subject
from learnloop.curriculum.values import Problem
from learnloop.diagnosis.mistakes import LIVE
from learnloop.diagnosis.separating import separating
from learnloop.engine.classes.overview import LIKELY_ANSWERS
from learnloop.engine.directions.steering import named_by
from learnloop.engine.inside import enrolment_of, log_of
from learnloop.engine.intake.handouts import earlier_sheets
from learnloop.engine.intake.recording import label
from learnloop.engine.learner import Learner
from learnloop.errors import InvalidInput, UnreadableProblem
from learnloop.planning.steps import Purpose, Step
from learnloop.text import quoted

USUAL_QUESTIONS = 10
# Enough to find the rare problem on which two rules part. They are shared among the topic's skills.
DRAWS, FEWEST_DRAWS = 400, 12
# The answers to a few quizzes.
RECENT_ANSWERS = 40
# A holder passes up two chances to use their rule about this often.
OVERLOOKED = 0.1


class Quiz(NamedTuple):
    steps: list[Step]
    checked: set[str]
    """The mistakes that it gives enough chances to be found."""
    left: set[str]
    """The topic's other mistakes, but for those that most of the class has lately had such chances at."""


def quiz_for(pupils: Sequence[Learner], topic: str, questions: int, at: datetime | None = None) -> Quiz:
    """Easiest first. Suspected mistakes count for more, and those lately looked for count for less."""
    curriculum = pupils[0].curriculum
    problems, priors, looked_for = quiz_material(pupils, topic, at)
    chosen = separating(curriculum.subject, problems, priors, questions)
    chosen.sort(key=lambda each: (curriculum.graph.level[each.skill], each.difficulty))
    steps = [Step(each, Purpose.PROBE, f"{curriculum.skills[each.skill].name}.") for each in chosen]
    checked = _findable(_shown_on(curriculum, each.text) for each in chosen)
    lately = Counter(rule for rules in looked_for for rule in rules)
    left = _findable(_shown_on(curriculum, each.text) for each in problems) - checked
    return Quiz(steps, checked, {rule for rule in left if 2 * lately[rule] <= len(pupils)})


def quiz_material(
    pupils: Sequence[Learner], topic: str, at: datetime | None = None
) -> tuple[list[Problem], dict[str, float], list[set[str]]]:
    """The problems to choose among, the chance that a pupil holds each rule, and their `_looked_for`."""
    curriculum, grades, barred = pupils[0].curriculum, list[int](), Counter[str]()
    priors = dict.fromkeys(curriculum.misconceptions, 0.0)
    lately = _looked_for(pupils)
    for pupil, looked_for in zip(pupils, lately, strict=True):
        with enrolment_of(pupil).context(at, last=False) as context:
            record = context.record
            grades.append(int(context.beliefs.working_level) if record.grade is None else record.grade)
            barred.update(context.barred)
            common, held = context.beliefs.norms.usage(curriculum, record.grade), record.mistakes.rules
            for rule in priors:
                chance = common(rule) * (OVERLOOKED if rule in looked_for else 1)
                if rule in held:
                    # One that is confirmed needs no finding, but the teacher will want to see if it stays.
                    chance = (
                        common(rule) if held[rule].status in LIVE else max(chance, held[rule].probability)
                    )
                priors[rule] += chance / len(pupils)
    meant = named_by(curriculum, label(topic, "A topic"))
    skills = [id for id in meant.skills if not curriculum.skills[id].listed and 2 * barred[id] <= len(pupils)]
    if not skills:
        raise InvalidInput(f"There is nothing in {quoted(topic)} to set this class a quiz on.")
    if meant.problems:
        return list(map(curriculum.parse, meant.problems)), priors, lately
    subject = curriculum.subject.in_currency(Counter(each.currency for each in pupils).most_common(1)[0][0])
    rng = Random(f"{pupils[0].id}:{earlier_sheets(pupils[0])}")
    return _drawn(curriculum, subject, _near(curriculum, skills, median_high(grades)), rng), priors, lately


def _looked_for(pupils: Sequence[Learner]) -> list[set[str]]:
    """For each pupil, the mistakes that their latest answers would have shown."""
    shown_on = cache(partial(_shown_on, pupils[0].curriculum))
    latest = (log_of(each).recent(RECENT_ANSWERS) for each in pupils)
    return [_findable(shown_on(each.problem) for each in answers) for answers in latest]


def _findable(shown: Iterable[list[str]]) -> set[str]:
    chances = Counter(rule for rules in shown for rule in rules)
    return {rule for rule, count in chances.items() if count >= LIKELY_ANSWERS}


def _shown_on(curriculum: Curriculum, text: str) -> list[str]:
    try:
        problem, subject = curriculum.parse(text), curriculum.subject
    except UnreadableProblem:
        return []
    return [rule for rule in subject.rules_for(problem) if subject.follow(problem, (rule,))]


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
