"""Any problem in words, given with its right answer: `Tom has 52 cards... [key: 14]`."""

import re
from collections.abc import Iterator
from fractions import Fraction
from math import prod

from learnloop.curriculum.keyed_text import with_key
from learnloop.errors import UnreadableProblem
from learnloop.subjects.amounts.amount import REMAINDER, Amount
from learnloop.subjects.amounts.characters import plain
from learnloop.subjects.amounts.keys import key_for
from learnloop.subjects.amounts.reading import amounts_in, read_amounts
from learnloop.subjects.items.marking import marking_for
from learnloop.subjects.maths.numbers import MAX_DIGITS, Number, read_number
from learnloop.subjects.maths.parser.stories import others_story
from learnloop.subjects.maths.parser.story_search import find_calculation
from learnloop.subjects.maths.parser.wordings import wordings
from learnloop.subjects.maths.questions import Operation, Question, leaves, signs

_HINTS = (
    "Tell the story in your own words, or draw it. What do you know, and what is missing?",
    "Read the question again. Which of the numbers do you need?",
)
_NUMBERS_IN_WORDS = {
    "twice": "2",
    "double": "2",
    "half as": "2",
    "triple": "3",
    "thrice": "3",
    "a dozen": "12",
    "dozen": "12",
    "dozens": "12",
}
_IMPLIED = re.compile(rf"\b(?:{'|'.join(_NUMBERS_IN_WORDS)})\b")
# Dates, places in a race, times of day, and "one" where it only stands for a thing.
_NO_QUANTITY = re.compile(
    r"[0-9]+(?:st|nd|rd|th)\b|[0-9]+:[0-9]{2}"
    r"|\b(?:each|every|which|the|this|that|no|any) one\b|\bone (?:day|of)\b"
)
# A calculation may reach the key of such a question, but it is no story of adding, sharing and the like.
_OTHER_TOPIC = re.compile(
    r"\b(?:area|perimeter|volume|angles?|sides|faces|edges|vertices|corners|symmetry|radius|diameter|clock"
    r"|o'clock|mean|median|mode|range|average|probability|ratio|factors?|multiples?|prime|digits?|nearest"
    r"|estimate|pattern|sequence|numerator|denominator|roman|[a-z]+gon|rectangle|triangle|cuboid)\b"
    r"|[0-9]:[0-9]{2}|[0-9] ?(?:[ap]\.?m\b|°)|^(?:[^.]*\. )*(?:which|who)\b[^.]*$"
)
_MEASURE = r"\b(?:area|perimeter|volume)\b"
_NOT_A_BOX = r"triang|parallelogram|rhombus|kite|trapez|circle|cylinder|times|\beach\b"
_SHARING = r"\b(?:equal|equally|evenly|full|fully|as many .* as|holds?)\b"
# Words that children are taught to take as a sign, listed under the sign that they point away from.
_MISLEADING = {
    "+": r"\b(?:left|fewer|less|lost|gave|spent|ate|sold|away)\b",
    "-": r"\b(?:more|in all|altogether|total)\b",
    "/": r"\b(?:times|each)\b",
}


def read_keyed(story: str, key: str) -> Question:
    """A story with the calculation behind it, or where no single one fits, a question that is only marked.

    The course's own word problems are read with any names and numbers. Any other needs its right answer as a
    key: `key="14"` in Python, `--key 14` on the command line, or `[key: 14]` after its words, which is how it
    is stored.

    learnloop looks for the calculation that leads from the story's numbers, in digits or words, to the key:
    one step, two steps, or the sum of them all. It can then name the opposite operation, a number that was
    not needed, stopping after one step, or a mistake inside the calculation. The search does not understand
    the story, so a calculation can fit by luck.

    The answer is marked, with no cause and for no skill, where no calculation fits or several do, the story
    has more than six numbers, the key may be a rounded quotient, or the key is a word, a time or in two
    units. Nor does a story about shapes, clocks, averages or factors count for a skill by its calculation.
    """
    text, amount = with_key(story, key), _key_amount(key, story)
    stated = list(_quantities(story))
    numbers = tuple(number for number, _ in stated)
    about = _shape_measured(plain(story), stated, amount) if amount else ""
    tree = amount and _calculation(numbers, amount, story)
    if not amount or not tree:
        answer, unit = (amount.text, amount.unit) if amount else (key, "")
        return Question(
            "keyed", numbers, text, story, answer, hints=_HINTS, unit=unit, has_skill=False, about=about
        )
    spare = list(numbers)
    for number in leaves(tree):
        spare.remove(number)
    misleading = bool(re.search(_MISLEADING.get(signs(tree), "$^"), plain(story)))
    unit = amount.unit or _unit_carried(story, tree, dict(stated))
    question = others_story(tree, misleading=misleading)
    question = question._replace(text=text, wording=story, answer=amount.text, unit=unit, spare=tuple(spare))
    return question._replace(
        has_skill=not _OTHER_TOPIC.search(plain(story)) and _tells_of_things(story), about=about
    )


def _shape_measured(story: str, stated: list[tuple[Number, str]], key: Amount) -> str:
    """Only if the story names one measure, and the key is that measure of a shape with just these sides."""
    sides, named = [number.value for number, _ in stated], set(re.findall(_MEASURE, story))
    if len(named) != 1 or len({unit for _, unit in stated}) > 1 or any(side % 1 for side in sides):
        return ""
    measures = {("perimeter", 2): 2 * sum(sides), ("area", 2): prod(sides), ("volume", 3): prod(sides)}
    measure: str = named.pop()
    return measure * (key.value == measures.get((measure, len(sides))) and not re.search(_NOT_A_BOX, story))


def _tells_of_things(story: str) -> bool:
    """Whether it has the words of a story, and is no calculation in a wording that is not known."""
    return not set(re.findall("[a-z]{2,}", plain(story))) <= wordings().plain


def _key_amount(key: str, story: str) -> Amount | None:
    """None for a key that is a word, a time or an amount in two units, which is kept as it was written."""
    if marking_for(key) == "time" or re.fullmatch("(?:[0-9]+ ?(?!r)[a-z]+,? ?(?:and )?){2}", plain(key)):
        return None
    # "5 quarters" are five coins in a story about quarters.
    readings = sorted(
        read_amounts(key), key=lambda amount: not amount.label or amount.label not in plain(story)
    )
    if readings and readings[0].value is None and readings[0].kind != REMAINDER:
        raise UnreadableProblem("A key cannot be a fraction with 0 on the bottom.")
    return next(iter(readings), None)


def _quantities(story: str) -> Iterator[tuple[Number, str]]:
    text = _IMPLIED.sub(lambda word: _NUMBERS_IN_WORDS[word[0]], _NO_QUANTITY.sub(" ", plain(story)))
    for amount in amounts_in(text):
        if amount.value is not None and len(amount.text) < MAX_DIGITS:
            share = amount.unit == "%" and f"{amount.text}% of" in text
            yield read_number(str(amount.value / 100) if share else amount.text), amount.unit


def _calculation(numbers: tuple[Number, ...], key: Amount, story: str) -> Operation | None:
    value = key_for(key, story).amount.value
    if value is None or (re.search(_SHARING, plain(story)) and _may_round_a_quotient(numbers, value)):
        return None
    tree = find_calculation(numbers, value)
    return None if tree and key.kind == REMAINDER and signs(tree) != "/" else tree


def _may_round_a_quotient(numbers: tuple[Number, ...], key: Fraction) -> bool:
    """Whether the key may count the full groups, the groups needed or what is left over."""
    total, *sizes = sorted((number.value for number in numbers), reverse=True) or [Fraction(0)]
    shares = (divmod(total, size) for size in sizes if size > 1)
    return any(left and key in (full, full + 1, left) for full, left in shares)


def _unit_carried(story: str, tree: Operation, units: dict[Number, str]) -> str:
    """Kilometres added to kilometres are kilometres, where the story asks "how far" and not "how many"."""
    used = {units[number] for number in leaves(tree)}
    carried = len(used) == 1 and set(signs(tree)) <= set("+-") and "how many" not in plain(story)
    return used.pop() if carried else ""
