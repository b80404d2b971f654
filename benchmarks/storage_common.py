"""Made-up logs, and fair timing, for the speed and storage benchmarks."""

import time
from dataclasses import replace
from datetime import timedelta
from random import Random
from statistics import median

from learnloop import clock
from learnloop.engine.intake.recording import EventFactory
from learnloop.simulation.errors import wrong_answer

ATTEMPTS_A_DAY = 40
RIGHT_SHARE = 0.85


class Logs:
    """Attempts on every skill of a curriculum. Any 200 in a row span about a dozen skills."""

    def __init__(self, curriculum, right_share=RIGHT_SHARE):
        factory, rng = EventFactory(curriculum, "benchmark"), Random(1)
        self.attempts = []
        skills = curriculum.graph.order
        for number in range(1000):
            skill = skills[(number * len(skills) // 1000 + rng.randrange(6)) % len(skills)]
            problem = curriculum.problem(skill, seed=number)
            answer = problem.answer if rng.random() < right_share else wrong_answer(curriculum, problem, rng)
            self.attempts.append(factory.attempt(problem, answer, seconds=round(rng.uniform(5, 30), 1)))

    def of(self, name, count, offset=0):
        """Entries to merge: a daily session that ends yesterday. Each 1,000 go through the curriculum."""
        start = clock.now() - timedelta(days=count // ATTEMPTS_A_DAY + 2)
        rng = Random(name)
        for number in range(count):
            day, place = divmod(number, ATTEMPTS_A_DAY)
            at = start + timedelta(days=day, seconds=30 * place)
            attempt = self.attempts[(number + offset) % len(self.attempts)]
            yield name, replace(attempt, id=rng.randbytes(12).hex(), at=at, recorded_at=at)


def seconds(call, *args, **options):
    start = time.perf_counter()
    call(*args, **options)
    return time.perf_counter() - start


def processor_seconds(call):
    start = time.process_time()
    call()
    return time.process_time() - start


def in_turns(calls, rounds, timer=seconds):
    """The median time of each call. They take turns, so that a busy moment slows them all."""
    times = [[timer(call) for call in calls] for _ in range(rounds)]
    return [median(column) for column in zip(*times, strict=True)]


def show(what, ours, peer):
    print(f"{what:<46}{ours * 1e3:10.3f} ms /{peer * 1e3:10.3f} ms = {ours / peer:5.2f}", flush=True)
