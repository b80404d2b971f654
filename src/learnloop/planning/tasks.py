"""A task: something that the agenda wants asked, and why, before there is a problem for it."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from learnloop.curriculum.values import Problem
from learnloop.planning.context import Offer
from learnloop.planning.steps import Purpose


class Task(NamedTuple):
    skill: str
    purpose: Purpose
    reason: str
    """For a parent, with blanks for `{skill}`, `{rule}` and `{problem}`. An easy one has `{easy}` too."""
    teach: str | None = None
    """The skill or misconception on which to give a lesson first."""
    rules: Mapping[str, float] = MappingProxyType({})
    """The problem must show the first of these misconceptions, and tell it from the others."""
    problem: Problem | None = None
    """This very problem, for an item that is wanted by name."""
    unmet: bool = False
    """Only an item that the child has not met will do."""
    easy: bool = False
    """It is asked so that it goes well."""
    form: str | None = None
    """The form that the question must take."""
    offer: Offer | None = None
    """For a parent's aim, the problems that it is limited to."""
