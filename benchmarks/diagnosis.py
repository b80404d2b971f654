"""The diagnoser on real pupils' answers and published cases: how many errors it names, and foresees.

    python benchmarks/diagnosis.py [FOLDER] [--pupils tuning|held-out|all]

Every third pupil is held out: no rule or prevalence was chosen from their answers.
"""

import argparse
import re
from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from random import Random

from public_data import add_folder, read_rows

import learnloop
from learnloop.curriculum.loader import load_curriculum

START = datetime(2026, 3, 2, 16, tzinfo=UTC)
GROUPS = {"tuning": (1, 2), "held-out": (0,), "all": (0, 1, 2)}
NEAR_MISSES = 5
YOUNG_CHILDREN = ("paper-arithmetic", "counting", "mental-sums")


def pupils_of(rows, group):
    ranks = {pupil: rank for rank, pupil in enumerate(sorted({int(row["pupil"]) for row in rows}), 1)}
    return [row for row in rows if ranks[int(row["pupil"])] % 3 in GROUPS[group]]


def errors_of(rows, topic):
    """Wrong answers, by the source's own mark. A blank is no answer."""
    return [row for row in rows if row["set"].startswith(topic) and row["correct"] == "0" and row["answer"]]


def diagnosed(problem, answer):
    try:
        return learnloop.diagnose(problem, answer)
    except learnloop.UnreadableAnswer:
        return None


def share_named(cases):
    """Of the answers that are not right, the share whose first cause is a misconception."""
    found = [diagnosed(problem, answer) for problem, answer in cases]
    named = [bool(d and d.kind == "misconception") for d in found if not (d and d.correct)]
    return sum(named) / len(named)


def moved(errors):
    """Each answer, on every problem of its set that has other operands."""
    problems = defaultdict(set)
    for row in errors:
        problems[row["set"]].add(row["problem"])
    return [
        (problem, row["answer"])
        for row in errors
        for problem in sorted(problems[row["set"]])
        if operands(problem) != operands(row["problem"])
    ]


def operands(problem):
    return sorted(re.findall(r"[0-9./]*[0-9]", problem))


def near_misses(errors, curriculum):
    """The right answer with its top, its bottom or its last digits moved by up to 10."""
    rng, cases = Random(0), []
    for row in errors * NEAR_MISSES:
        answer = curriculum.parse(row["problem"]).answer
        numeral = rng.choice(list(re.finditer(r"[0-9.]+", answer)))
        places = len(numeral[0].partition(".")[2])
        digits = abs(int(numeral[0].replace(".", "")) + rng.choice((-1, 1)) * rng.randint(1, 10))
        missed = f"{digits / 10**places:.{places}f}"
        cases.append((row["problem"], answer[: numeral.start()] + missed + answer[numeral.end() :]))
    return cases


def same_writing(guess, answer):
    """The data write a whole-number answer to a fraction problem as n/1."""
    if "/" in guess + answer:
        return guess.removesuffix("/1") == answer.removesuffix("/1")
    return same_value(guess, answer)


def same_value(guess, answer):
    try:
        return Fraction(guess) == Fraction(answer)
    except (ValueError, ZeroDivisionError):
        return guess == answer


def top_guesses(rows, topic):
    """For each error: the engine's first guess at it, from that pupil's earlier answers alone."""
    by_pupil, guesses = defaultdict(list), []
    for row in rows:
        if row["set"].startswith(topic) and row["answer"]:
            by_pupil[f"{row['set']} {row['pupil']}"].append(row)
    with learnloop.Engine(":memory:") as engine:
        for name, answers in by_pupil.items():
            learner = engine.add_learner(name, grade=6)
            for minute, row in enumerate(answers):
                at = START + timedelta(minutes=minute)
                if row["correct"] == "0":
                    likely = learner.predict(row["problem"], at=at).wrong_answers
                    guesses.append((row, max(likely, key=likely.get, default="")))
                if diagnosed(row["problem"], row["answer"]):
                    learner.record(row["problem"], row["answer"], at=at, seconds=30)
    return guesses


def commonest_among_others(row, errors):
    others = Counter(e["answer"] for e in errors if e["problem"] == row["problem"] and e is not row)
    return others.most_common(1)[0][0] if others else ""


def share_guessed(guesses, same):
    return sum(same(guess, row["answer"]) for row, guess in guesses) / len(guesses)


def published_misses(cases):
    def first_cause(case):
        candidates = learnloop.diagnose(case["problem"], case["answer"]).candidates
        return candidates[0].ids if candidates else ()

    return [(case, first_cause(case)) for case in cases if first_cause(case) != (case["expected"],)]


def report_young_children(folder, groups, curriculum):
    print("pupils   file             errors  named  near-miss")
    for name in YOUNG_CHILDREN:
        everyone = read_rows(folder / f"{name}.csv")
        for group in groups:
            errors = errors_of(pupils_of(everyone, group), "")
            print(
                f"{group:8} {name:16} {len(errors):6}",
                f"{share_named((row['problem'], row['answer']) for row in errors):6.1%}",
                f"{share_named(near_misses(errors, curriculum)):10.1%}",
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add_folder(parser)
    parser.add_argument("--pupils", choices=GROUPS, nargs="+", default=list(GROUPS))
    options = parser.parse_args()
    everyone = read_rows(options.folder / "misconceptions/pupils.csv")
    curriculum = load_curriculum("maths")
    print("pupils   topic     errors  named  moved  near-miss  guessed (by value)  commonest (by value)")
    for group in options.pupils:
        rows = pupils_of(everyone, group)
        for topic in ("fractions", "decimals", "whole"):
            errors, guesses = errors_of(rows, topic), top_guesses(rows, topic)
            all_errors = errors_of(everyone, topic)
            baseline = [(row, commonest_among_others(row, all_errors)) for row in errors]
            print(
                f"{group:8} {topic:9} {len(errors):6}",
                f"{share_named((row['problem'], row['answer']) for row in errors):6.1%}",
                f"{share_named(moved(errors)):6.1%} {share_named(near_misses(errors, curriculum)):10.1%}",
                f"{share_guessed(guesses, same_writing):8.1%} ({share_guessed(guesses, same_value):.1%})",
                f"{share_guessed(baseline, same_writing):13.1%} ({share_guessed(baseline, same_value):.1%})",
            )
    report_young_children(options.folder / "children", options.pupils, curriculum)
    cases = read_rows(options.folder / "misconceptions/cases.csv")
    misses = published_misses(cases)
    print(f"published cases with the expected cause first: {len(cases) - len(misses)} of {len(cases)}")
    for case, cause in misses:
        print(f"  {case['problem']} answered {case['answer']}: {' + '.join(cause)}, not {case['expected']}")


if __name__ == "__main__":
    main()
