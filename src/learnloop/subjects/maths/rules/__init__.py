"""Misconceptions, each a function that replaces a step of a method. Their words are in `catalogue/`.

Each written method in `subjects/maths/methods/` has named steps, and a misconception replaces one of them. So
the same code gives the worked solution, the wrong answer, the answer of two rules together, and the line at
which the child strayed. A rule belongs to its step and not to a skill: `smaller-from-larger` also runs inside
a decimal subtraction and a word problem. It runs only on a method that the problem invites, so `57 + 1` has
the mistakes of counting and not of columns. To add one:

1. Write a function in `subjects/maths/rules/`, under `@replaces(THE_STEP)`. Its name is the id. It takes the
   step's arguments, and returns `None` where the child does the step rightly, or `AnyOf(...)` where they may
   do several things.
2. Add a `[[concept.rule]]` in `subjects/maths/catalogue/`. Its `shows`, for the child, may name the step's
   arguments, the problem's numbers `a` and `b`, `got` and `proper`. The concept supplies `remedy`, `at_home`,
   `first_grade` and `last_grade` unless the rule has its own.
3. Raise `Maths.version`, so that stored answers are read again. The tests fail if a rule has no entry, or
   shows on no generated problem.
"""

from learnloop.subjects.maths.methods.steps import RULES, RULES_AT
from learnloop.subjects.maths.rules import (  # noqa: F401 (importing a module registers its rules)
    addition,
    comparing,
    converting,
    counting,
    decimals,
    facts,
    fraction_products,
    fraction_sums,
    long,
    places,
    reasoning,
    stories,
    subtraction,
)

__all__ = ["RULES", "RULES_AT"]
