"""Making and diagnosing a template's problem, and loading a course of them, against built-in maths.

Usage: python benchmarks/templates.py [--problems N]
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from learnloop.curriculum.loader import load_curriculum
from learnloop.diagnosis.causes import judge

# Wide ranges, so that no problem is met twice and nothing comes from a cache.
COURSE = """
name = "timed"
misconception = [{ id = "area", name = "Area" }, { id = "half", name = "Half" }]

[[skill]]
id = "story"
name = "Story"
grade = 3

[[skill.template]]
draw = { wide = "2..400", long = "3..900", place = ["field", "orchard"] }
where = "wide < long"
let = { fence = "2 * (wide + long)" }
question = "A {place} is {long} m by {wide} m. How long is a fence around it?"
answer = "{fence} m"
wrong = { area = "{wide * long} m", half = "{wide + long} m" }

[[skill]]
id = "sum"
name = "Sum"
grade = 3

[[skill.template]]
draw = { a = "100..999", b = "100..999" }
where = "a > b"
question = "{a} - {b}"
answer = "{a - b}"
wrong = { area = "{a + b}", half = "{a - b + 10}" }

[[skill]]
id = "algebra"
name = "Algebra"
grade = 7

[[skill.template]]
draw = { a = "2..200", b = "-500..500" }
question = "Expand {a}(x + {b})."
answer = "{a}x + {a * b}"
marking = "expression"
wrong = { area = "{a}x + {b}", half = "{a + a * b}x" }
"""
BUILT_IN = "763 - 285"
BATCH = 20
LOAD = """
import sys, time
import learnloop.subjects.maths, learnloop.subjects.templates.reading
from learnloop.curriculum.loader import read_curriculum
start = time.process_time()
course = read_curriculum("maths", 0).accepted()
course.problem("mixed-coins", seed=0)
if sys.argv[1] == "all":
    list(course.subject.bank.templates.values())
print(time.process_time() - start)
"""


def turn(curriculum, skill, rng):
    """Make a problem, read it back as the log does, and diagnose a mistake's answer to it."""
    subject = curriculum.subject
    problem = curriculum.parse(subject.generate_own(curriculum.skills[skill], rng).text)
    wrong = (answer for rule in subject.rules_for(problem) for answer in subject.follow(problem, (rule,)))
    judge(curriculum, problem, next(wrong, "1"))


def per_problem(path, problems):
    maths, own = load_curriculum("maths"), load_curriculum(path)
    cases = {"built-in": (maths, maths.parse(BUILT_IN).skill)} | {id: (own, id) for id in own.skills}
    cases["coins"] = maths, "mixed-coins"
    rng, times = Random(1), {name: [] for name in cases}
    for _ in range(problems // BATCH):
        for name, case in cases.items():
            start = time.process_time()
            for _ in range(BATCH):
                turn(*case, rng)
            times[name].append((time.process_time() - start) / BATCH)
    base = median(times.pop("built-in"))
    print(f"a built-in sum, such as {BUILT_IN}: {base * 1000:.2f} ms")
    for name, own_times in times.items():
        print(f"template ({name}) / built-in sum: {median(own_times) / base:.2f}")


def loading(rounds=5):
    def cpu(name):
        return float(
            subprocess.run([sys.executable, "-c", LOAD, name], capture_output=True, check=True).stdout
        )

    one, every = map(median, zip(*((cpu("one"), cpu("all")) for _ in range(rounds)), strict=True))
    print(
        f"load maths and make a problem: {one * 1000:.0f} ms; with every template read: {every * 1000:.0f} ms"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--problems", type=int, default=1000)
    with tempfile.TemporaryDirectory() as folder:
        course = Path(folder) / "timed.toml"
        course.write_text(COURSE, encoding="utf-8")
        per_problem(course, parser.parse_args().problems)
    loading()
