"""A school year of simulated children: are they taught, and is the parent told the truth? All simulated.

python benchmarks/school_year.py [CLASS ...] [--children N]
"""

import argparse
from collections import Counter
from datetime import timedelta

from learnloop import Engine
from learnloop.simulation.children import FAMILIES
from learnloop.simulation.trial import FIRST_MONDAY

WEEKS, PROBLEMS, FORTNIGHT, MONTH = 36, 12, 14, 28
EASY = ("warm-up", "ease", "finish")
# Each is a family, and whether a parent spends ten minutes a week on the first thing in `needs_help`.
CLASSES = {
    "slow, with a parent": ("slow", True),
    "slow, alone": ("slow", False),
    "sudden": ("sudden", False),
    "gradual": ("gradual", False),
}


def practise(child, learner, day, month, taught):
    at = FIRST_MONDAY + timedelta(days=day)
    for turn in range(PROBLEMS):
        step = learner.next(at=at, last=turn == PROBLEMS - 1)
        if step.rest and turn:
            return
        if step.lesson:
            child.study(step.lesson, step.problem.skill, day)
            taught[step.problem.skill] = day
        answer, right = child.answer(step.problem, day)
        at += timedelta(seconds=30)
        learner.record(step, answer, at=at, seconds=8)
        month.update(problems=1, right=right, easy=step.purpose in EASY)


def school_year(child, learner, helpful):
    graph, totals, month, taught = child.curriculum.graph, Counter(), Counter(), {}
    ever = {id for id in graph.order if child.knows(id, 0)}

    def share(grade, day):
        return sum(child.knows(id, day) for id in graph.grades[grade]) / len(graph.grades[grade])

    for week in range(WEEKS):
        for day in range(7 * week, 7 * week + 5):
            practise(child, learner, day, month, taught)
            month["learned"] += len(new := {id for id in graph.order if child.knows(id, day)} - ever)
            ever |= new
        at = FIRST_MONDAY + timedelta(days=day, hours=3)
        progress = learner.progress(at=at)
        named = progress.needs_help
        if helpful and named:
            child.helped(named[0], day)
        if (7 * week + 7) % MONTH:
            continue
        for id, skill in learner.state(at=at).skills.items():
            untaught = day - taught.get(id, -FORTNIGHT) >= FORTNIGHT
            totals.update(
                stuck=skill.status == "stuck",
                neglected=skill.status == "stuck" and untaught and id not in named,
            )
        stalled = not month["learned"] and len(ever) < len(graph.order)
        # Behind: an earlier grade is under 70% known, or their own is under half of what the calendar asks.
        behind = any(share(grade, day) < 0.7 for grade in range(child.grade))
        behind |= share(child.grade, day) < (week + 1) / WEEKS / 2
        told_well = progress.track in ("on-track", "ahead")
        totals.update(months=1, bad=stalled or behind, false_comfort=(stalled or behind) and told_well)
        # A child who cannot learn a skill of their grade without help is not fine either.
        locked = any(graph.level[id] < child.grade + 1 for id in getattr(child, "locked", ()))
        if not (stalled or behind or locked):
            totals.update(
                fine=1, alarm=progress.track == "needs-help", doubt=progress.track in ("below", "slow")
            )
        totals.update(problems=month["problems"], right=month["right"])
        if stalled:
            totals.update(stalled_problems=month["problems"], stalled_easy=month["easy"])
            totals["most_easy"] = max(totals["most_easy"], month["easy"] / month["problems"])
        month = Counter()
    totals.update(own_grade=share(child.grade, day), children=1)
    return totals


def one_class(family, helpful, seeds):
    years = []
    with Engine(":memory:") as engine:
        for seed in seeds:
            child = FAMILIES[family](engine.curriculum, seed % 4, seed)
            learner = engine.add_learner(f"Simulated child {seed}", id=f"child-{seed}", grade=child.grade)
            years.append(school_year(child, learner, helpful))
    return sum(years, Counter()), max(year["most_easy"] for year in years)


def row(name, totals, most_easy):
    def of(part, whole):
        return f"{totals[part] / totals[whole]:.0%} of {totals[whole]:,}" if totals[whole] else "none"

    cells = [
        f"{totals['own_grade'] / totals['children']:.0%}",
        f"{totals['right'] / totals['problems']:.0%}",
        of("neglected", "stuck"),
        f"{of('stalled_easy', 'stalled_problems')}, at most {most_easy:.0%}",
        f"{of('false_comfort', 'months')} ({totals['bad']} stalled or behind)",
        of("alarm", "fine"),
        of("doubt", "fine"),
    ]
    return " | ".join(["", name, *cells, ""]).strip()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("classes", nargs="*", default=list(CLASSES))
    parser.add_argument(
        "--children", type=int, default=12, help="in each class, from kindergarten to grade 3"
    )
    parser.add_argument("--first-seed", type=int, default=0)
    options = parser.parse_args()
    print(
        "| children | own grade known | right | stuck, untaught and unnamed | easy while stalled "
        "| told 'yes' while stalled or behind | 'needs help' while fine | 'not yet' or 'slow' while fine |"
    )
    for name in options.classes:
        seeds = range(options.first_seed, options.first_seed + options.children)
        print(row(name, *one_class(*CLASSES[name], seeds)), flush=True)


if __name__ == "__main__":
    main()
