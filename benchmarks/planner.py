"""The planner against tuned baselines, on simulated children. Every figure from here is simulated.

python benchmarks/planner.py              the comparison
python benchmarks/planner.py trade-off    learning against success rate
python benchmarks/planner.py ablation     each part of the agenda left out in turn
python benchmarks/planner.py noticing     against the same planner, told only right and wrong
"""

import argparse
from concurrent.futures import ProcessPoolExecutor

from altered import without_rules

from learnloop import Engine
from learnloop.curriculum.loader import load_curriculum
from learnloop.planning.settings import PlannerSettings, Tutor
from learnloop.simulation.comparison import RULES, summarise, tuned
from learnloop.simulation.teachers import Learnloop
from learnloop.simulation.trial import Course, new_child, ratio, run_class, teach

TARGETS = (0.5, 0.8, 0.9)
ABLATIONS = {
    "reviews before new work": {"review_share": 0.0},
    "placement": {"placed": 9.0},
    "second explanation": {"misses_to_explain": 99},
    "easy problems": {"easy_shares": (0.0, 0.0)},
}
# The slow family has a benchmark of its own, in school_year.py.
FAMILIES = ("sudden", "gradual", "buggy")


def taught(family, teacher, children):
    """`teacher` is a baseline's name, a Tutor, or None for the one who sees the true state."""
    maths = load_curriculum("maths")
    if isinstance(teacher, str):
        teacher = tuned(maths, family, teacher, max(2, children // 2), Course())
    return teacher, run_class(maths, family, teacher, range(children), Course())


def run_all(teachers, children):
    with ProcessPoolExecutor() as pool:
        jobs = {
            (family, name): pool.submit(taught, family, teacher, children)
            for family in FAMILIES
            for name, teacher in teachers.items()
        }
        return {key: job.result() for key, job in jobs.items()}


def shown(interval, digits=2):
    return f"{interval.value:.{digits}f} ± {interval.margin:.{digits}f}"


def comparison(children):
    results = run_all(
        {"learnloop": Tutor(), **{rule: rule for rule in RULES}, "sees true state": None}, children
    )
    print(
        "| family | teacher | skills kept | over best baseline | success | problems a cure | suited lessons |"
    )
    for family in FAMILIES:
        best = max(
            (results[family, rule][1] for rule in RULES), key=lambda found: sum(o.gained for o in found)
        )
        for (of, name), (_, outcomes) in results.items():
            if of == family:
                row = summarise(name, outcomes, best)
                cells = [shown(row.gained, 1), *map(shown, row[2:4]), shown(row[4], 1), shown(row[5])]
                print("|", " | ".join([family, name, *cells]), "|")
    for (family, name), (settings, _) in results.items():
        if name in RULES:
            print(family, settings)


def against_default(teachers, children):
    results = run_all({"default": Tutor(), **teachers}, children)
    print("| setting |", " | ".join(FAMILIES), "| all |  (skills kept over the default's, and success rate)")
    for name in ("default", *teachers):
        cells = []
        for families in [*([family] for family in FAMILIES), FAMILIES]:
            ours, usual = (
                [o for family in families for o in results[family, of][1]] for of in (name, "default")
            )
            gained = ratio([o.gained for o in ours], [o.gained for o in usual])
            cells.append(f"{shown(gained)}, {ratio([o.success for o in ours]).value:.0%}")
        print("|", " | ".join([name, *cells]), "|")


def taught_buggy(blind, children):
    maths = load_curriculum("maths")
    outcomes = []
    course = without_rules(maths, maths.misconceptions) if blind else maths
    with Engine(":memory:", curriculum=course) as engine:
        for seed in range(children):
            child = new_child(maths, "buggy", seed)
            learner = engine.add_learner(f"Simulated child {seed}", grade=child.grade)
            outcomes.append(teach(child, Learnloop(learner), Course()))
    return outcomes


def noticing(children):
    with ProcessPoolExecutor() as pool:
        ours, blind = pool.map(taught_buggy, (False, True), (children, children))
    print("| at the test | learnloop | told only right and wrong | ratio |")
    for measure in ("bugs_left", "gained"):
        first, second = ([getattr(outcome, measure) for outcome in found] for found in (ours, blind))
        print(
            "|", " | ".join([measure, *map(shown, (ratio(first), ratio(second), ratio(first, second)))]), "|"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parts = ("comparison", "trade-off", "ablation", "noticing")
    parser.add_argument("part", nargs="?", choices=parts, default="comparison")
    parser.add_argument("--children", type=int, default=30, help="in each family")
    options = parser.parse_args()
    if options.part == "comparison":
        comparison(options.children)
    elif options.part == "noticing":
        noticing(options.children)
    elif options.part == "trade-off":
        targets = [target for target in TARGETS if target != Tutor().success_target]
        against_default({f"target {target}": Tutor(target) for target in targets}, options.children)
    else:
        without = {
            f"no {name}": Tutor(_settings=PlannerSettings(**parts)) for name, parts in ABLATIONS.items()
        }
        against_default(without, options.children)


if __name__ == "__main__":
    main()
