"""What `analysis.discover` finds, and what it finds where there is nothing.

python benchmarks/discovery.py PART [FOLDER] [--runs 10] [--only WORD...]
"""

import argparse
import time
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import product
from random import Random

import pandas as pd
from altered import without_rules
from discovery_classes import MATHS, new_engine, problems_of, quizzed, taught
from discovery_methods import METHODS, following
from public_data import FILES, add_folder

import learnloop
from learnloop import analysis
from learnloop.curriculum.loader import load_curriculum
from learnloop.diagnosis.causes import examine
from learnloop.subjects.adopted.rules import read_rule
from learnloop.subjects.maths.parser.reading import read_question
from learnloop.subjects.maths.programs.calculations import calculation_of

SKILLS_ASKED = 3
# The findings are the method if they are right this often, on problems where either they or the method show.
AGREEMENT = 0.8
BANKS = {3: "multiple choice", 12: "typed"}
CARELESS_TOPICS = (
    ("add-2d-carry", "add-3d-carry"),
    ("sub-2d-borrow", "sub-3d-borrow", "sub-3d-zero"),
    ("mul-2d-1d-carry", "mul-2d-2d"),
    ("div-long", "div-long-remainder"),
    ("add-20", "sub-20", "mul-6-9"),
)


def timed(engine):
    start = time.process_time()
    with engine:
        return analysis.discover(engine), time.process_time() - start


def agreement(rules, method, problems):
    verdicts = []
    for problem in problems:
        ours, theirs = [answer for rule in rules if (answer := rule.answer(problem))], method(problem)
        if ours or theirs not in (None, problem.answer):
            verdicts.append(bool(theirs) and any(MATHS.subject.match(problem, each, theirs) for each in ours))
    return sum(verdicts) / len(verdicts)


def trial(name, method, skills, curriculum=MATHS):
    """A method that is not found is "covered" if other rules give most of its answers."""
    engine = new_engine(curriculum)
    planted = taught(engine, problems_of(skills), method, Random(name))
    found, seconds = timed(engine)
    holders = {child for child, _, _ in planted}
    true = [row for row in found.itertuples() if 2 * len(holders.intersection(row.who)) > row.learners]
    procedures = [row for row in true if row.kind == "procedure"]
    agrees = agreement(
        [read_rule(row.rule) for row in procedures], method, problems_of(skills, range(60, 120))
    )
    fits = (examine(curriculum.subject, problem, answer).fits for _, problem, answer in planted)
    new = sum(not any(fit.exact for fit in each) for each in fits)
    verdict = "found" if agrees >= AGREEMENT else "in part" if true else "missed"
    verdict = "covered" if verdict == "missed" and 2 * new < len(planted) else verdict
    false = len(found) - len(true)
    print(f"{name:32} {verdict:7} {agrees:4.0%}, {new} of {len(planted)} new, {false} false, {seconds:.1f}s")
    for row in procedures:
        print(f"    {row.description}", flush=True)
    return Counter({verdict: 1, "false findings": false, "seconds": round(seconds)})


def wanted(name, options):
    return not options.only or any(word in name for word in options.only)


def hidden(options):
    """Each rule that shows on problems with whole numbers only, asked on the skills where it shows most."""
    shows = defaultdict(Counter)
    for skill in MATHS.skills:
        for problem in MATHS.sample(skill):
            if problem.template or skill.startswith(("frac", "dec")):
                continue
            if read_question(problem.text).kind == "whole":
                for rule in MATHS.subject.rules_for(problem):
                    shows[rule][skill] += bool(MATHS.subject.follow(problem, (rule,)))
    tally = Counter()
    for rule, skills in sorted(shows.items()):
        if +skills and wanted(rule, options):

            def method(problem, rule=rule):
                return next(iter(MATHS.subject.follow(problem, (rule,))), None)

            tally += trial(
                rule, method, dict((+skills).most_common(SKILLS_ASKED)), without_rules(MATHS, [rule])
            )
    print(dict(tally))


def invented(options):
    tally = Counter()
    for method, skills in METHODS.items():
        if wanted(method.__name__, options):
            tally += trial(method.__name__, following(method), skills)
    print(dict(tally))


def banks(options):
    for (wrong_answers, style), (holders, shared) in product(
        BANKS.items(), ((5, 5), (15, 4), (20, 1), (0, 0))
    ):
        tally = Counter()
        for run in range(options.runs):
            found, _ = timed(quizzed(Random(run), wrong_answers, holders, shared))
            planted = {f"child {child}" for child in range(holders)}
            true = [
                row for row in found.itertuples() if 2 * len(planted.intersection(row.who)) > row.learners
            ]
            tally["found"] += any(row.kind == ("group" if shared > 1 else "answer") for row in true)
            tally["false findings"] += len(found) - len(true)
        print(f"{style}, {holders} children, {shared} questions, {options.runs} classes: {dict(tally)}")


def careless(options):
    """In every other class, all get the same 24 problems, as on a worksheet."""
    for run in range(options.runs):
        engine, rng = new_engine(), Random(run)
        problems = problems_of(CARELESS_TOPICS[run % len(CARELESS_TOPICS)])
        taught(engine, rng.sample(problems, 24) if run % 2 else problems, None, rng, holders=0)
        show(f"careless class {run}", *timed(engine))


def shuffled(options):
    """The errors go to other problems: as distances from the right answer, or as they were written."""
    rows = read(options.folder, "children/mental-sums").dropna(subset="answer")
    rows = rows[rows["answer"].str.isdecimal()]
    right, given = (
        rows["problem"].map(lambda text: sum(map(int, text.split("+")))),
        rows["answer"].astype(int),
    )
    for run in range(options.runs):

        def moved(values, run=run):
            return Random(f"{run} {values.name}").sample(list(values), len(values))

        ways = {
            "distances, among all": right + moved(given - right),
            "distances, within each pupil": right + (given - right).groupby(rows["learner"]).transform(moved),
            "wrong answers, among themselves": given.mask(
                given != right, given[given != right].groupby(right * 0).transform(moved)
            ),
        }
        way = list(ways)[run % len(ways)]
        show(way, *of(rows.assign(answer=ways[way].abs().astype(int))))


def real(options):
    for name in (name for name in FILES if wanted(name, options)):
        show(name, *of(read(options.folder, name)))
    if wanted("children/misspellings", options):
        words = pd.read_csv(options.folder / "children/misspellings.csv", dtype=str, keep_default_na=False)
        rows = words.assign(learner=words["pupil"], problem="spell " + words["target"])
        show(
            "children/misspellings", *of(rows[["learner", "problem", "answer"]], load_curriculum("spelling"))
        )
    for path in sorted((options.folder / "data/exports").iterdir()):
        if wanted(f"exports/{path.name}", options):
            show(path.name, *of(path))


def real_hidden(options):
    """Each rule that real pupils often follow is hidden, and sought in the answers of its kind."""
    rows = pd.concat(read(options.folder, name) for name in FILES[:2]).dropna(subset="answer")
    rows["shape"] = [
        calculation and calculation.shape for calculation in map(calculation_of, rows["problem"])
    ]
    uses = Counter()
    for row in rows.dropna(subset="shape").itertuples():
        with suppress(learnloop.LearnloopError):
            problem = MATHS.parse(row.problem)
            if MATHS.mark(problem, row.answer) == "wrong":
                fits = [fit for fit in examine(MATHS.subject, problem, row.answer).fits if fit.exact]
                uses[fits[0].ids[0] if len(fits) == 1 else None, row.shape] += len(fits) == 1
    for (rule, shape), count in uses.most_common(options.runs):
        own = rows[[each == shape for each in rows["shape"]]].drop(columns="shape")
        show(f"without {rule}, which alone explains {count} answers", *of(own, without_rules(MATHS, [rule])))


def read(folder, name):
    rows = pd.read_csv(folder / f"{name}.csv", dtype=str)
    # The same children sat two of the papers a year apart, so a learner is a pupil at one sitting.
    sitting = rows["set"] + " " if name != "children/counting" else ""
    return rows.assign(learner=sitting + rows["pupil"])[["learner", "problem", "answer"]]


def of(rows, curriculum=MATHS):
    engine = new_engine(curriculum)
    learnloop.import_file(engine, rows, skip_bad=True)
    return timed(engine)


def show(name, found, seconds):
    print(f"{name}: {len(found)} findings, {seconds:.1f}s")
    for row in found.itertuples():
        held_out = f", predicted {row.predicted} of {row.held_out}" if row.kind == "procedure" else ""
        print(f"    {row.learners} learners, {row.answers} answers{held_out}: {row.description}", flush=True)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (hidden, invented, banks, careless, shuffled, real, real_hidden)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    add_folder(parser)
    parser.add_argument("--runs", type=int, default=10)
    parser.add_argument("--only", nargs="*", help="words in the names of the rules, methods or files to try")
    options = parser.parse_args()
    parts[options.part](options)
