"""Helpers for the storage tests."""

from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import sqlalchemy

from learnloop import Engine
from learnloop.engine.intake.recording import EventFactory
from learnloop.log.location import locate

MONDAY = datetime(2026, 3, 2, 16, tzinfo=UTC)
LATER = MONDAY + timedelta(days=60)
# Each problem with its right answer, and that of a child who takes the smaller digit from the larger.
PROBLEMS = [
    ("52 - 38", "14", "26"),
    ("61 - 27", "34", "46"),
    ("43 - 19", "24", "36"),
    ("75 - 48", "27", "33"),
]


def when(day=0, minute=0):
    return MONDAY + timedelta(days=day, minutes=minute)


def work(marks, day=0, start=0):
    """A problem, an answer and a time for each mark: "+" is right and "-" is wrong."""
    for number, mark in enumerate(marks, start):
        problem, right, wrong = PROBLEMS[number % len(PROBLEMS)]
        yield problem, right if mark == "+" else wrong, when(day, number)


def practise(learner, marks, day=0, start=0, **options):
    """Record the marks, and give their ids."""
    return [
        learner.record(problem, answer, at=at, id=f"day{day}-{at:%H%M}", **options).id
        for problem, answer, at in work(marks, day, start)
    ]


def reports(engine, source, marks, day=0, name="Sam"):
    """What `practise` records, as entries to merge."""
    factory = EventFactory(engine.curriculum, source)
    return [
        (name, factory.attempt(problem, answer, at=at, id=f"day{day}-{at:%H%M}"))
        for problem, answer, at in work(marks, day)
    ]


def with_lesson(entries):
    """The same entries, with a worked example shown before the first."""
    (name, first), *rest = entries
    return [(name, replace(first, lesson="worked", lesson_about=first.skill, lesson_probability=0.5)), *rest]


def exported(learner):
    return [(learner._log.journal.identity, event) for event in learner._log.events()]


def state(learner, at=LATER):
    return learner.state(at=at).to_dict()


def state_after(*days, **options):
    """The state of a fresh learner who did only this, one string of marks for each day."""
    with Engine(":memory:") as engine:
        learner = engine.add_learner("Sam", grade=2)
        for day, marks in enumerate(days):
            practise(learner, marks, day, **options)
        return state(learner)


def counts(learner):
    """Attempts, and right ones."""
    with learner._log.learner_record() as record:
        return record.attempts, record.correct


def live(learner, at=None):
    with learner._log.learner_record(at) as record:
        return learner._log.fold.dump(record)


def replayed(learner, at=None):
    """A plain fold of the evidence, with no snapshot or cache."""
    fold = learner._log.fold
    record = fold.start(*learner._log.profile())
    for event in learner._log.evidence(at):
        fold.apply(record, event)
    return fold.dump(record)


@contextmanager
def connected(db):
    """Another program's connection to the same database."""
    outsider = sqlalchemy.create_engine(locate(db).url, poolclass=sqlalchemy.NullPool)
    with outsider.begin() as connection:
        yield connection


def sql(db, statement, **values):
    with connected(db) as connection:
        result = connection.execute(sqlalchemy.text(statement), values)
        return result.all() if result.returns_rows else None


def files_holding(folder, marker):
    return [file.name for file in folder.rglob("*") if file.is_file() and marker in file.read_bytes().lower()]
