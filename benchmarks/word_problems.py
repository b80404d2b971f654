"""Other people's word problems, given with their keys: marking, naming causes, and naming them by luck.

    python benchmarks/word_problems.py [--tuning-only] [FOLDER]

The problems are from ASDiv and SVAMP. The wrong answers are made up here.
"""

import argparse
import re
from collections import defaultdict
from fractions import Fraction
from random import Random
from zlib import crc32

from public_data import add_folder, read_rows

import learnloop
from learnloop.curriculum.loader import load_curriculum
from learnloop.subjects.maths.numbers import as_decimal
from learnloop.subjects.maths.parser.reading import read_question
from learnloop.subjects.maths.questions import leaves, signs

NUMBER = r"[0-9]+(?:\.[0-9]+)?"
ONE_STEP = re.compile(rf"\(? ?({NUMBER}) ?([-+*/]) ?({NUMBER}) ?\)?(?:={NUMBER})?")
TWO_STEPS = re.compile(rf"[ (]*{NUMBER}(?:[ )]*[-+*/][ (]*{NUMBER}){{2}}[ )]*(?:={NUMBER})?")
OPPOSITE_RULES = {"story-opposite-operation", "story-follows-keyword", "story-adds-everything"}
MATHS = load_curriculum("maths")


def named(row, answer):
    """The rules ranked first, if a misconception is."""
    diagnosis = learnloop.diagnose(row["text"], as_decimal(answer), key=row["answer"], curriculum=MATHS)
    return set(diagnosis.candidates[0].ids) if diagnosis.kind == "misconception" else set()


def is_right(row, answer):
    try:
        return learnloop.diagnose(row["text"], answer, key=row["answer"], curriculum=MATHS).correct
    except learnloop.LearnloopError:
        return False


def is_the_stated_calculation(tree, equation):
    stated = equation.partition("=")[0]
    numbers = sorted(map(Fraction, re.findall(NUMBER, stated)))
    same_numbers = sorted(number.value for number in leaves(tree)) == numbers
    return same_numbers and (len(numbers) > 2 or signs(tree) in stated)


def outcomes(row):
    """Each measure that bears on this problem, and whether it holds."""
    number = re.fullmatch(rf"({NUMBER})(?: \(.*\))?", row["answer"])
    if not number:
        yield "other keys marked right", is_right(row, row["answer"])
        return
    key = Fraction(number[1])
    right = is_right(row, as_decimal(key)) and is_right(row, row["answer"])
    yield "numeric keys marked right", right
    if not right:
        return
    tree = MATHS.parse_with_key(row["text"], row["answer"]).question(read_question).tree
    stated = bool(tree) and is_the_stated_calculation(tree, row["equation"])
    one_step = ONE_STEP.fullmatch(row["equation"])
    if one_step or TWO_STEPS.fullmatch(row["equation"]):
        yield f"{'one-step' if one_step else 'two-step'} calculations found", stated
    if tree:
        yield "found, but not the source's", not stated
    if one_step and one_step[2] in "+-":
        a, b = Fraction(one_step[1]), Fraction(one_step[3])
        opposite = abs(a - b) if one_step[2] == "+" else a + b
        if opposite != key:
            yield "opposite operation named", bool(named(row, opposite) & OPPOSITE_RULES)
    rng = Random(row["id"])
    for reach in (3, 10):
        miss = key + rng.choice([gap for gap in range(-reach, reach + 1) if gap and key + gap >= 0])
        yield f"near misses within {reach} marked right", is_right(row, as_decimal(miss))
        yield f"near misses within {reach} named", bool(named(row, miss))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_folder(parser)
    parser.add_argument("--tuning-only", action="store_true")
    options = parser.parse_args()
    results = defaultdict(lambda: defaultdict(list))
    for source in ("asdiv", "svamp"):
        for row in read_rows(options.folder / f"children/word-problems-{source}.csv"):
            half = "held out" if crc32(row["id"].encode()) % 2 else "tuning"
            if half == "tuning" or not options.tuning_only:
                for measure, holds in outcomes(row):
                    results[measure][f"{source} {half}"].append(holds)
    for measure, groups in sorted(results.items()):
        shares = (
            f"{name} {sum(got) / len(got):6.1%} of {len(got):3}" for name, got in sorted(groups.items())
        )
        print(f"{measure:35}", "   ".join(shares))


if __name__ == "__main__":
    main()
