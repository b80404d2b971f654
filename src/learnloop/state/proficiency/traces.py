"""The running sums that stand in for a learner's history.

Each field of a trace is a fading sum: an attempt multiplies it by its `KEEP` and adds its mark. A
*surprise* is the result (1 or 0) minus the share of other learners who get that question right, and its
*noise* is the variance of that. No mark is lower for a right answer than for a wrong one, and only the
marks that hold the result depend on it: with the signs in `terms`, that keeps every estimate monotone.

The functions here do plain arithmetic, so fitting runs the same code on whole numpy columns.
"""

from collections.abc import Iterable
from operator import add, mul
from typing import Any, NamedTuple, TypeVar

Number = Any
"""A float in the live model, a numpy column in fitting."""
Marks = tuple[Number, ...]
"""What one attempt adds to each field of a trace, in the order of the fields."""
Trace = TypeVar("Trace", bound=tuple[Any, ...])

# An answer in this time has a quickness of one half. It is near the middle of the public logs' times.
TYPICAL_SECONDS = 12.0
# About this share of the answers in the public logs is right.
TYPICAL_SHARE = 0.65
# An item is forgotten after this many other attempts, which bounds the size of a summary.
ITEM_HORIZON = 1000
# Where no time was measured, the gap since the last answer stands in; a shorter one was not a person's.
LEAST_GAP_SECONDS = 1.0
# How many seconds or attempts ago something was that never happened.
LONG_AGO = 1e18


class Overall(NamedTuple):
    """All of a learner's attempts."""

    attempts: Number
    surprise: Number
    noise: Number
    early_surprise: Number
    early_noise: Number
    new_surprise: Number
    new_noise: Number
    repeat_surprise: Number
    repeat_noise: Number
    recent_right: Number
    recent_expected: Number
    last_surprise: Number
    recent_pace: Number
    usual_pace: Number


class Sitting(NamedTuple):
    """The attempts since the last break."""

    attempts: Number
    surprise: Number
    noise: Number


class OnSkill(NamedTuple):
    attempts: Number
    right: Number
    recent_right: Number
    recent_wrong: Number
    surprise: Number
    noise: Number
    pace: Number
    spaced: Number
    ease: Number


class OnSet(NamedTuple):
    """The attempts on exactly this set of skills."""

    right: Number
    wrong: Number


class OnItem(NamedTuple):
    attempts: Number
    surprise: Number
    noise: Number
    quick_right: Number


# A sum that keeps k remembers about 1 / (1 - k) attempts. Chosen on validation learners of the public logs.
KEEP_OVERALL = Overall(1.0, 0.998, 0.998, 0.99, 0.99, 0.98, 0.98, 0.98, 0.98, 0.8, 0.8, 0.0, 0.8, 0.98)
KEEP_SITTING = Sitting(1.0, 1.0, 1.0)
KEEP_SKILL = OnSkill(1.0, 1.0, 0.7, 0.7, 0.9, 0.9, 0.5, 1.0, 0.7)
KEEP_SET = OnSet(0.99, 0.99)
KEEP_ITEM = OnItem(1.0, 0.5, 0.5, 0.5)


def quickness(seconds: Number) -> Number:
    """From 1 for an instant answer toward 0 for a very slow one."""
    return TYPICAL_SECONDS / (TYPICAL_SECONDS + seconds)


def novelty(skill: OnSkill) -> Number:
    """From 1 for a skill never tried toward 0 for a familiar one."""
    return 1 / (1 + skill.attempts)


def overall_marks(result: Number, expected: Number, quick: Number, novel: Number, seen: Number) -> Marks:
    surprise, noise, pace, new = result - expected, expected * (1 - expected), quick - 0.5, 1 - seen
    return (
        1.0,
        surprise,
        noise,
        novel * surprise,
        novel * noise,
        new * surprise,
        new * noise,
        seen * surprise,
        seen * noise,
        result,
        expected,
        surprise,
        pace,
        pace,
    )


def sitting_marks(result: Number, expected: Number) -> Marks:
    return (1.0, result - expected, expected * (1 - expected))


def skill_marks(result: Number, expected: Number, quick: Number, seconds_ago: Number) -> Marks:
    spaced = seconds_ago / (seconds_ago + 3600)
    noise, ease = expected * (1 - expected), expected - TYPICAL_SHARE
    return (1.0, result, result, 1 - result, result - expected, noise, quick - 0.5, spaced, ease)


def set_marks(result: Number) -> Marks:
    return (result, 1 - result)


def item_marks(result: Number, expected: Number, quick: Number) -> Marks:
    return (1.0, result - expected, expected * (1 - expected), quick * result)


def advanced(trace: Trace, marks: Marks, keeps: Trace, weight: float) -> Trace:
    """The trace after one more attempt. One of less than full weight moves it only part of the way."""
    after: Iterable[float] = map(add, map(mul, trace, keeps), marks)
    if weight != 1:
        after = [old + weight * (new - old) for old, new in zip(trace, after, strict=True)]
    return tuple.__new__(type(trace), after)
