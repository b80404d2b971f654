"""Write the simulated sample logs beside this file: python data/make_samples.py"""

import csv
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from itertools import zip_longest
from pathlib import Path
from random import Random

import learnloop
from learnloop.log.events import Attempt
from learnloop.simulation.demo import ScriptedChild, demo_children, practise

HERE = Path(__file__).parent
FIRST_MONDAY = datetime(2025, 9, 8, 9, 30, tzinfo=UTC)
PUPILS, WEEKS = 24, 5
NEW_A_DAY, OLD_A_DAY = 4, 3
# The order in which a teacher takes the class through them, one every two school days.
TAUGHT = (
    *("add-2d", "sub-2d", "add-2d-1d-carry", "add-2d-carry", "sub-2d-1d-borrow", "sub-2d-borrow"),
    *("add-3d", "add-3d-carry", "sub-3d", "sub-3d-borrow", "sub-3d-borrows", "sub-3d-zero"),
)
# How many pupils have each misconception. Every third of them loses it after three weeks.
HABITS = {"smaller-from-larger": 6, "drops-carry": 4, "borrow-no-decrement": 3, "borrow-from-zero": 3}
SHEET_SKILLS, SHEET, TAKE_TWO = ("sub-2d-borrow", "sub-3d-borrow", "sub-3d-borrows"), 10, 4

Row = tuple[str, str, str, datetime, float | None]


def one_child() -> Iterator[Row]:
    """The demo's first child, practising with the planner."""
    with learnloop.Engine(":memory:") as engine:
        learner = practise(engine, demo_children()[0], FIRST_MONDAY + timedelta(weeks=4), None)
        for event in learner._log.evidence():
            if isinstance(event, Attempt):
                yield learner.name, event.problem, event.answer, event.at, event.seconds


def a_class() -> Iterator[Row]:
    """Every pupil has the same short exercise each school day, with no planner."""
    rng = Random(1)
    pupils = [
        ScriptedChild(f"Sim-{number:02}", 2, level=rng.uniform(2.2, 3.4), slips=rng.uniform(0.02, 0.1))
        for number in range(1, PUPILS + 1)
    ]
    rules = [rule for rule, holders in HABITS.items() for _ in range(holders)]
    for index, (rule, pupil) in enumerate(zip(rules, rng.sample(pupils, len(rules)), strict=True)):
        pupil.habits[rule] = (range(7 * (3 if index % 3 == 2 else WEEKS)),)
    with learnloop.Engine(":memory:") as engine:
        curriculum = engine.curriculum
    for lesson, day in enumerate(day for day in range(7 * WEEKS) if day % 7 < 5):
        so_far = TAUGHT[: lesson // 2 + 1]
        skills = [so_far[-1]] * NEW_A_DAY + rng.choices(so_far, k=OLD_A_DAY)
        problems = [curriculum.problem(skill, seed=rng.getrandbits(32), own=True) for skill in skills]
        for pupil in pupils:
            for minute, problem in enumerate(problems):
                if (answer := pupil.answer(curriculum, problem, day)) is not None:
                    at = FIRST_MONDAY + timedelta(days=day, minutes=minute)
                    yield pupil.name, problem.text, answer, at, pupil.seconds(curriculum, problem)


def a_new_mistake() -> Iterator[Row]:
    """Two sheets of subtraction. Some pupils take 2 from the next column, which no bundled rule does."""
    rng = Random(2)
    with learnloop.Engine(":memory:") as engine:
        drawn = [
            engine.curriculum.problem(rng.choice(SHEET_SKILLS), seed=seed, own=True)
            for seed in range(SHEET * 2)
        ]
    holders = rng.sample(range(1, PUPILS + 1), TAKE_TWO)
    for pupil in range(1, PUPILS + 1):
        slips = rng.uniform(0.03, 0.2)
        for number, problem in enumerate(drawn):
            answer = int(problem.answer)
            if pupil in holders and rng.random() < 0.8:
                answer = taking_two(*problem.text.split(" - ")) or answer
            elif rng.random() < slips:
                answer = abs(answer + rng.choice((-10, -2, -1, 1, 2, 10, 100)))
            at = FIRST_MONDAY + timedelta(days=number // SHEET, minutes=number % SHEET)
            yield f"Sim-{pupil:02}", problem.text, str(answer), at, None


def taking_two(top: str, bottom: str) -> int | None:
    """None where the method runs out of digits to take from."""
    answer = taken = 0
    for place, (above, below) in enumerate(zip_longest(top[::-1], bottom[::-1], fillvalue="0")):
        left = int(above) - taken - int(below)
        answer, taken = answer + left % 10 * 10**place, 2 * (left < 0)
    return None if taken else answer


def write(name: str, rows: Iterable[Row]) -> None:
    with (HERE / name).open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(("learner", "problem", "answer", "date", "seconds"))
        table.writerows((*row[:3], f"{row[3]:%Y-%m-%dT%H:%M:%SZ}", row[4]) for row in rows)


if __name__ == "__main__":
    write("simulated_child.csv", one_child())
    write("simulated_class.csv", a_class())
    write("simulated_new_mistake.csv", a_new_mistake())
