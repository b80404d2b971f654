"""How well a quiz groups a simulated class, and what the class page costs after a year.

Usage: python benchmarks/classes.py [quiz] [again] [page] [--classes N] [--seed N]
"""

import argparse
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path
from random import Random

from fastapi.testclient import TestClient
from storage_common import Logs, in_turns, processor_seconds, show

from learnloop import Engine, Purpose, Step
from learnloop.engine.classes.quiz import USUAL_QUESTIONS, quiz_for, quiz_material
from learnloop.engine.intake.worksheets import SheetRow, record_sheets
from learnloop.log import caches
from learnloop.simulation.children import BuggyChild, SuddenChild
from learnloop.simulation.errors import blocked_skills
from learnloop.web.app import create_app

PUPILS, HOLDERS = 30, 18
TOPICS = (
    ("addition", 2),
    ("subtraction", 2),
    ("multiplication", 4),
    ("division", 4),
    ("fractions", 4),
    ("adding fractions", 5),
    ("decimals", 5),
)
WIDE_TOPICS = (("addition", 2), ("fractions", 4), ("decimals", 5))
# Twelve problems on each school day.
WEEK, YEAR = 5 * 12, 180 * 12


def enrolled(engine, group, grade):
    return [
        engine.add_learner(f"{group} {n}", id=f"{group}-{n}", group=group, grade=grade) for n in range(PUPILS)
    ]


def planted(curriculum, problems, rng, evenly=False):
    """For each pupil, a rule that usually shows on one of the topic's skills, or None."""
    skills = {each.skill for each in problems}
    rules = sorted(rule for rule, spoiled in blocked_skills(curriculum).items() if spoiled & skills)
    weights = [1 if evenly else curriculum.misconceptions[rule].prevalence for rule in rules]
    return rng.choices(rules, weights, k=HOLDERS) + [None] * (PUPILS - HOLDERS)


def sit(pupils, rules, steps, seed, paper=0):
    """Apart from their rule, pupils know a skill or do not, and guess and slip."""
    curriculum, rows = pupils[0].curriculum, []
    for number, (pupil, rule) in enumerate(zip(pupils, rules, strict=True)):
        child, answers = SuddenChild(curriculum, pupil.grade, seed * PUPILS + number), []
        for step in steps:
            wrong = curriculum.subject.follow(step.problem, (rule,)) if rule else ()
            follows = wrong and child.rng.random() < BuggyChild.USE
            answers.append(wrong[0] if follows else child.answer(step.problem, 0)[0])
        rows.append(SheetRow(pupil.name, pupil, f"{paper:02x}{seed:010x}", steps, answers))
    record_sheets(rows, None, replace=False)


def placed(engine, group, pupils, rules):
    overview, tally = engine.overview(group), Counter()
    found = {each.id: set(each.mistakes) for each in overview.pupils}
    for pupil, rule in zip(pupils, rules, strict=True):
        own = found[pupil.id]
        tally["right"] += own == {rule} - {None}
        tally["found"] += rule in own
        tally["confirmed"] += pupil.id in overview.mistakes.get(rule, ())
        tally["misplaced"] += bool(own - {rule})
    return tally


def row(name, tallies, classes):
    shares = (("right", PUPILS), ("found", HOLDERS), ("confirmed", HOLDERS), ("misplaced", PUPILS))
    cells = [" / ".join(f"{each[key] / (size * classes):.0%}" for each in tallies) for key, size in shares]
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


def quiz(options):
    print("| chosen / random | placed right | holders in their group | confirmed | in a wrong group |")
    totals = {evenly: [Counter(), Counter()] for evenly in (False, True)}
    for topic, grade in TOPICS:
        tallies = [Counter(), Counter()]
        for number in range(options.classes):
            seed, evenly = options.seed + number, bool(number % 2)
            rng = Random(f"{topic}:{seed}")
            with Engine(":memory:") as engine:
                groups = {name: enrolled(engine, name, grade) for name in (f"chosen{seed}", f"random{seed}")}
                first = groups[f"chosen{seed}"]
                problems = list({each.name: each for each in quiz_material(first, topic)[0]}.values())
                rules = planted(engine.curriculum, problems, rng, evenly)
                at_random = rng.sample(problems, USUAL_QUESTIONS)
                at_random.sort(key=lambda each: (engine.curriculum.graph.level[each.skill], each.difficulty))
                papers = (
                    quiz_for(first, topic, USUAL_QUESTIONS).steps,
                    [Step(each, Purpose.PROBE, "") for each in at_random],
                )
                for side, ((name, pupils), steps) in enumerate(zip(groups.items(), papers, strict=True)):
                    sit(pupils, rules, steps, seed)
                    result = placed(engine, name, pupils, rules)
                    tallies[side] += result
                    totals[evenly][side] += result
        row(f"{topic}, grade {grade}", tallies, options.classes)
    for evenly, name in ((False, "common rules drawn more often"), (True, "rules drawn evenly")):
        row(name, totals[evenly], len(TOPICS) * len(range(evenly, options.classes, 2)) or 1)
    row("all", [a + b for a, b in zip(*totals.values(), strict=True)], len(TOPICS) * options.classes)


def again(options):
    """A second quiz on the same topic, chosen once the answers to the first are in."""
    print("| one quiz / two | placed right | holders in their group | confirmed | in a wrong group |")
    for topic, grade in WIDE_TOPICS:
        tallies = [Counter(), Counter()]
        for number in range(options.classes):
            seed = options.seed + number
            with Engine(":memory:") as engine:
                pupils = enrolled(engine, group := f"chosen{seed}", grade)
                problems, rng = quiz_material(pupils, topic)[0], Random(f"{topic}:{seed}")
                rules = planted(engine.curriculum, problems, rng, bool(number % 2))
                for paper, tally in enumerate(tallies):
                    sit(pupils, rules, quiz_for(pupils, topic, USUAL_QUESTIONS).steps, seed, paper)
                    tally += placed(engine, group, pupils, rules)
        row(f"{topic}, grade {grade}", tallies, options.classes)


def practised(engine, pupils, events):
    """All have the same log, so the snapshots that practice would have left are made once, and copied."""
    engine._backend.merge((each.name, event) for each in pupils for event in events)
    first, *others = (each._log for each in pupils)
    first.settle()
    snapshots = caches.load_snapshots(first.journal, engine.curriculum.name, caches.SNAPSHOT_SLOTS)
    with engine._store.database.writing():
        for log in others:
            caches.save_snapshots(log.journal, engine.curriculum.name, snapshots)
    engine._backend.release_records()


def page(options):
    with tempfile.TemporaryDirectory() as folder, Engine(Path(folder, "school.db")) as engine:
        logs, sizes = Logs(engine.curriculum), {"year": YEAR, "week": WEEK}
        for group, answers in sizes.items():
            pupils = enrolled(engine, group, 2)
            practised(engine, pupils, [event for _, event in logs.of(group, answers)])
            if group == "year":
                steps = quiz_for(pupils, "subtraction", USUAL_QUESTIONS).steps
                rules = planted(engine.curriculum, [each.problem for each in steps], Random(options.seed))
            sit(pupils, rules, steps, options.seed)
            for pupil in pupils:
                pupil._log.settle()
        headers = {"Authorization": "Bearer benchmark"}
        with TestClient(create_app(engine, token="benchmark"), "http://127.0.0.1", headers=headers) as client:

            def view(group):
                client.get("/parent/class", params={"group": group}).raise_for_status()

            def first_view(group):
                engine._backend.release_records()
                view(group)

            print(f"{PUPILS} pupils with {YEAR:,} answers each / with {WEEK}, in processor time")
            for name, job, rounds in (
                ("the class page", view, 15),
                ("its first view after a restart", first_view, 9),
            ):
                calls = [partial(job, group) for group in sizes]
                in_turns(calls, 1)
                show(name, *in_turns(calls, rounds, processor_seconds))


if __name__ == "__main__":
    trials = {trial.__name__: trial for trial in (quiz, again, page)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trials", nargs="*", default=list(trials))
    parser.add_argument("--classes", type=int, default=4, help="for each topic")
    parser.add_argument("--seed", type=int, default=100)
    given = parser.parse_args()
    for trial in given.trials:
        trials[trial](given)
