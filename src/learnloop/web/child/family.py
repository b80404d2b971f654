"""The children to choose from, the subjects that each is offered, and each one's path."""

from collections.abc import Iterator
from typing import Any

from learnloop import Learner, clock
from learnloop.engine.courses import Courses
from learnloop.engine.reports.milestones import growth
from learnloop.engine.reports.queries import distinct_names
from learnloop.engine.store.animals import animals_of

# Each is drawn in templates/art.svg. A child who cannot read finds their name by its animal.
ANIMALS = ("fox", "bear", "cat", "frog", "panda", "rabbit", "owl", "pig")
# A child's word for a bundled curriculum, each of which has a picture too.
SUBJECTS = {"maths": "Maths", "spelling": "Spelling"}
# Most children read a short question by themselves from grade 2.
LAST_GRADE_READ_TO = 1


def children(courses: Courses, learners: list[Learner]) -> list[dict[str, Any]]:
    animals = animals_of(courses.main, learners, ANIMALS)
    return [
        {
            "id": learner.id,
            "name": name,
            "animal": animal,
            "aloud": learner.grade is not None and learner.grade <= LAST_GRADE_READ_TO,
        }
        for learner, name, animal in zip(learners, distinct_names(learners), animals, strict=True)
    ]


def subjects(courses: Courses, id: str) -> Iterator[dict[str, str]]:
    """The server's own curriculum, and any other that the child has used or is old enough for."""
    learner = courses.main.learner(id=id)
    grade, used = learner.grade, {courses.main.curriculum.name, *learner.curricula()}
    for name in courses.offered_to(learner.group):
        curriculum = courses.engine(name).curriculum
        if name in used or grade is None or any(skill.grade <= grade for skill in curriculum.skills.values()):
            art = name if name in SUBJECTS else "book"
            title = SUBJECTS.get(name, curriculum.title[:1].upper() + curriculum.title[1:])
            yield {"curriculum": name, "title": title, "art": art}


def path(courses: Courses, id: str) -> list[dict[str, Any]]:
    """All that has grown in any subject, oldest first. What grew today is new."""
    child = courses.main.learner(id=id)
    offered = courses.offered_to(child.group)
    learners = [courses.engine(name).learner(id=id) for name in child.curricula() if name in offered]
    grown = sorted((each for learner in learners for each in growth(learner)), key=lambda each: each.began)
    today = clock.now().astimezone(clock.zone(child.timezone))
    return [
        {
            "name": each.name,
            "stage": each.stage,
            "new": each.grew.astimezone(today.tzinfo).date() == today.date(),
        }
        for each in grown
    ]
