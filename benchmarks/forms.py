"""Does asking in several forms tell understanding from rote, and what does it cost? On simulated children.

Run: python benchmarks/forms.py [CHILDREN]
"""

import sys
from collections import Counter
from datetime import timedelta
from statistics import fmean

from altered import in_one_form

from learnloop import Engine
from learnloop.curriculum.loader import load_curriculum
from learnloop.simulation.teachers import Learnloop
from learnloop.simulation.trial import FIRST_MONDAY, Course, new_child, teach

WEEKS = 3


def run(course, family, seed):
    """The child, their last state, whether a form was named, and the questions that each mastery took."""
    child, asked, took, named = new_child(course, family, seed), Counter(), {}, []
    with Engine(":memory:", curriculum=course) as engine:
        learner = engine.add_learner("Simulated", grade=child.grade)
        states = []

        def watch(day, step, answer, right):
            asked[step.problem.skill] += answer is not None

        def evening(day):
            states.append(state := learner.state(at=FIRST_MONDAY + timedelta(days=day, hours=2)))
            named.extend(state.weak_forms)
            for id in asked.keys() - took.keys():
                if state.skills[id].status == "mastered":
                    took[id] = asked[id]

        teach(child, Learnloop(learner), Course(WEEKS), watch, evening)
    return child, states[-1], bool(named), took


def main(children):
    course, seeds = load_curriculum("maths"), range(500, 500 + children)
    rote = [run(course, "rote", seed) for seed in seeds]
    one_form = [
        skill.status == "mastered"
        for child, state, _, _ in rote
        for id, skill in state.skills.items()
        if skill.attempts > 1
        and len(course.forms(id)) > 1
        and child.knows(id, 7 * WEEKS)
        and len(child.forms_known(id)) == 1
    ]
    print(f"rote children's one-form skills called mastered: {sum(one_form)} of {len(one_form)}")
    print(f"a weak form named within {WEEKS} weeks, rote: {sum(each[2] for each in rote)} of {children}")
    plain = in_one_form(course)
    for family in ("sudden", "gradual", "buggy", "slow"):
        ours = [run(course, family, seed) for seed in seeds]
        print(f"a weak form named, {family}: {sum(each[2] for each in ours)} of {children}")
        if family in ("sudden", "gradual"):
            took = [
                [count for each in runs for count in each[3].values()]
                for runs in (ours, [run(plain, family, seed) for seed in seeds])
            ]
            forms, one = map(fmean, took)
            print(
                f"  questions to mastery: {forms:.2f} in several forms, {one:.2f} in one: "
                f"{forms / one:.2f} times ({len(took[0])} and {len(took[1])} skills mastered)"
            )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 30)
