"""Misconceptions, each a function that replaces a step of a method. Their words are in `catalogue/`."""

from collections.abc import Set

from learnloop.subjects.maths.rules import (  # noqa: F401 (importing a module registers its rules)
    addition,
    comparing,
    converting,
    decimals,
    facts,
    fractions,
    long,
    places,
    reasoning,
    subtraction,
)
from learnloop.subjects.maths.working import RULES

__all__ = ["RULES", "rules_at"]


def rules_at(reached: Set[object]) -> tuple[str, ...]:
    """The rules that replace any of these steps or methods."""
    return tuple([id for id, rule in RULES.items() if not reached.isdisjoint(rule.targets)])
