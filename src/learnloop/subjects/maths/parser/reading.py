"""From problem text, as people spell it, to a question."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache, partial

from learnloop.curriculum.keyed_text import split_key
from learnloop.errors import UnreadableProblem
from learnloop.subjects.amounts.characters import plain
from learnloop.subjects.maths.parser.expressions import NotArithmetic, Read
from learnloop.subjects.maths.parser.phrases import read_phrase
from learnloop.subjects.maths.parser.rewording import (
    in_english_style,
)
from learnloop.subjects.maths.parser.stories import read_story
from learnloop.subjects.maths.parser.symbols import read_calculation, read_symbols
from learnloop.subjects.maths.questions import (
    Question,
)
from learnloop.text import quoted

# As in "Tom has 3, gets 4. How many?"
FEWEST_WORDS_IN_A_STORY = 5

# As in "true or false", of "in lowest terms", of "half of".
MOST_NESTED = 3

_SYMBOLS = re.compile(r"[-+*/ .0-9]+")


@lru_cache(maxsize=2048)
def read_question(text: str, depth: int = 0) -> Question:
    """The question that this text states, within `depth` others. Raises `UnreadableProblem`.

    Any problem in these forms can be recorded, whether or not the course would ask it. It gets the skill
    whose pattern it fits, or else the nearest. `x`, `×`, `÷`, `−`, `½`, `plus`, `minus`, `times`,
    `divided by`, `4,000`, `1,5 + 2,25` and a final `=` are read too. A slash with no spaces round it makes a
    fraction, except that `84/4` on its own is a division. Negative operands, division by zero and a blank
    that no one number fits are refused with the cause. Text is parsed, and never evaluated.

    A wording such as `Half of 18` is stored as its calculation, `18 / 2`. It is read only if
    `parser/wordings.toml` lists every other word in it as changing nothing. Money, measures and percentages
    keep their own text, and take the misconceptions of their calculation. A list to order or pick from is
    diagnosed by the rules for comparing two numbers. A change of unit, a time of day, and the rest of the
    last four kinds are marked, and no misconception is run on them.
    """
    if keyed := split_key(text):
        # Imported late, here and below: practice never meets other people's wordings, which are slow to load.
        from learnloop.subjects.maths.parser.keyed import read_keyed

        return read_keyed(*keyed)._replace(keyed=True)
    with _refusing(text):
        try:
            return _as_the_course_asks(text, depth)
        except (NotArithmetic, UnreadableProblem):
            found = _as_a_sheet_asks(_tidied(text), depth) if depth < MOST_NESTED else ""
            if isinstance(found, Question):
                return found
            if found:
                raise UnreadableProblem(found) from None
            raise


def read_drawn(text: str) -> Question:
    """As `read_question`, for text from a curriculum's pattern. It is in no sheet's wording."""
    with _refusing(text):
        return _as_the_course_asks(text, 0)


def _as_the_course_asks(text: str, depth: int) -> Question:
    if _SYMBOLS.fullmatch(tidy := plain(text)):
        return read_calculation(tidy)
    tidy = in_english_style(tidy)
    return read_phrase(tidy) or read_story(tidy) or read_symbols(tidy, _within(depth))


@lru_cache(maxsize=2048)
def _as_a_sheet_asks(text: str, depth: int) -> Question | str:
    """A line's parts are tried many times over, so refusals are kept too."""
    from learnloop.subjects.maths.parser.sheet_problems import as_a_sheet_asks

    return as_a_sheet_asks(text, _within(depth))


def _tidied(text: str) -> str:
    tidy = plain(text)
    return tidy if _SYMBOLS.fullmatch(tidy) else in_english_style(tidy)


def _within(depth: int) -> Read:
    return partial(read_question, depth=depth + 1)


@contextmanager
def _refusing(text: str) -> Iterator[None]:
    try:
        yield
    except ZeroDivisionError:
        raise UnreadableProblem(f"{quoted(text)} divides by zero, so it has no answer.") from None
    except NotArithmetic:
        story = len(re.findall("[a-z]{2,}", plain(text))) >= FEWEST_WORDS_IN_A_STORY
        advice = "give its right answer as a key" if story else "write it like 52 - 38 or 1/2 + 1/3"
        raise UnreadableProblem(
            f"{quoted(text)} is not a maths problem that can be read; {advice}."
        ) from None
