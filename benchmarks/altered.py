"""A course with one thing changed, to compare with the real one."""

from copy import copy

from learnloop.curriculum.course import Curriculum


def with_subject(course, subject, label):
    """It keeps the course's lessons, so that only the subject differs."""
    altered = Curriculum(course.name, course.title, subject, label)
    altered.ideas = course.ideas
    return altered


def without_rules(course, hidden):
    """The same problems and marks, as if nobody had written these misconceptions."""
    subject, real, hidden = copy(course.subject), course.subject, set(hidden)
    subject.rules_for = lambda problem: [rule for rule in real.rules_for(problem) if rule not in hidden]
    subject.pairs_for = lambda problem: [pair for pair in real.pairs_for(problem) if hidden.isdisjoint(pair)]
    return with_subject(course, subject, "without")


def in_one_form(course):
    """Each skill is asked only in its usual form."""
    subject = copy(course.subject)

    class OneForm(type(subject)):
        def forms(self, skill):
            return course.forms(skill.id)[:1]

        def generate(self, skill, rng):
            return course.subject.generate_in(skill, course.forms(skill.id)[0], rng)

    subject.__class__ = OneForm
    return with_subject(course, subject, "one form")
