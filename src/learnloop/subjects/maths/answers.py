"""Reading what a child types, marking it, and comparing it with a predicted answer."""

import re
from fractions import Fraction
from functools import lru_cache
from math import gcd
from typing import NamedTuple

from learnloop.curriculum.values import Mark
from learnloop.errors import UnreadableAnswer
from learnloop.subjects.maths.numbers import DECIMAL, FRACTION, MIXED, NUMERAL, WHOLE, as_decimal, plain
from learnloop.subjects.maths.questions import Question
from learnloop.subjects.maths.words import from_words

REMAINDER, CHOICE, WORDS = "remainder", "choice", "words"
# Children often simplify a result, and seldom rewrite it in larger terms.
SIMPLIFIED_MATCH = 0.5
SAME_VALUE_MATCH = 0.1
# A quotient whose digits never end is right when given to this many places.
ENOUGH_PLACES = 2

_SIGNED = rf"-?(?:{NUMERAL})"
_PLAIN = re.compile(_SIGNED)
_FRACTION = re.compile(rf"({_SIGNED}) ?/ ?({_SIGNED})")
_MIXED = re.compile(r"(-?)([0-9]+)(?: and | ?[ &_-] ?)([0-9]+) ?/ ?([0-9]+)")
_REMAINDER = re.compile(r"([0-9]+),? ?(?:r|rem|remainder)\.? ?([0-9]+)")
_GROUPED = re.compile(r"(?<![0-9.,/])[1-9][0-9]{0,2}([, '])[0-9]{3}(?:\1[0-9]{3})*(?![0-9,]| ?/)")
_LABEL = re.compile(r"^\$ ?|(?<=[0-9]) ?(?!r\b|hundred|thousand|million|tens?\b)[a-z]+( [a-z]+)?$")
_SIGN_WORDS = {"less": "<", "smaller": "<", "greater": ">", "bigger": ">", "larger": ">", "more": ">"}
_SIGN_WORDS |= dict.fromkeys(("equal", "equals", "same", "=="), "=")


class Answer(NamedTuple):
    text: str
    """One spelling for every way of typing the same thing."""
    kind: str
    value: Fraction | None = None
    """None for a choice, a quotient with a remainder, or a fraction over 0."""
    parts: tuple[int, ...] = ()
    """The whole numbers in a fraction, a mixed number or a quotient with a remainder."""


def read_answer(question: Question, typed: str) -> Answer:
    """What was typed, as an answer to this question. Raises `UnreadableAnswer`."""
    if question.choices:
        return _choice(question, plain(typed).rstrip(".!"))
    if question.form == "story":
        typed = _LABEL.sub("", plain(typed).rstrip(".!"))
    answer = read_value(typed)
    if answer is None and question.kind == DECIMAL:
        answer = read_value(typed.replace(",", "."))
    if answer is None:
        raise UnreadableAnswer(f"Please type {_expected(question)}.")
    return answer


@lru_cache(maxsize=4096)
def read_value(typed: str) -> Answer | None:
    """A number in any form, or a quotient with its remainder."""
    if typed.isdigit() and typed.isascii():
        return Answer(typed.lstrip("0") or "0", WHOLE, Fraction(int(typed)))
    text = plain(typed).rpartition("=")[2].rstrip(".,! ").lstrip(" +")
    text = _GROUPED.sub(lambda grouped: grouped[0].replace(grouped[1], ""), re.sub("^- ", "-", text))
    if _PLAIN.fullmatch(text):
        value = _decimal(text)
        return Answer(as_decimal(value), WHOLE if value.denominator == 1 else DECIMAL, value)
    if found := _FRACTION.fullmatch(text):
        top, bottom = _decimal(found[1]), _decimal(found[2])
        parts: tuple[int, ...] = (int(top), int(bottom)) if top.denominator == bottom.denominator == 1 else ()
        return Answer(
            f"{as_decimal(top)}/{as_decimal(bottom)}", FRACTION, top / bottom if bottom else None, parts
        )
    if found := _MIXED.fullmatch(text):
        whole, over, under = parts = tuple(map(int, found.groups()[1:]))
        size = (whole + Fraction(over, under)) * (-1 if found[1] else 1) if under else None
        return Answer(f"{found[1]}{whole} {over}/{under}", MIXED, size, parts)
    if found := _REMAINDER.fullmatch(text):
        quotient, left = int(found[1]), int(found[2])
        if not left:
            return read_value(found[1])
        return Answer(f"{quotient} R {left}", REMAINDER, None, (quotient, left))
    number = from_words(text)
    return None if number is None else Answer(str(number), WORDS, Fraction(number))


def right_value(question: Question) -> Fraction | None:
    """The exact value of the right answer. None if it is a choice."""
    right = read_answer(question, question.answer)
    return question.numbers[0].value / question.numbers[1].value if right.kind == REMAINDER else right.value


def mark_answer(question: Question, answer: Answer) -> Mark:
    if answer.text == question.answer and answer.kind != WORDS:
        return Mark.RIGHT
    if answer.kind == REMAINDER and question.form == "/" and question.kind == WHOLE:
        right = divmod(question.numbers[0].over, question.numbers[1].over)
        return Mark.RIGHT if answer.parts == right else Mark.WRONG
    value = right_value(question)
    if answer.value is None or value is None:
        return Mark.WRONG
    if answer.value == value:
        return Mark.RIGHT if _in_form(question, answer, value) else Mark.WRONG_FORM
    if answer.kind == DECIMAL and question.form == "/" and question.kind != FRACTION:
        places = len(answer.text.partition(".")[2])
        close = places >= ENOUGH_PLACES and abs(answer.value - value) * 10**places < 1
        return Mark.RIGHT if close and "/" in as_decimal(value) else Mark.WRONG
    return Mark.WRONG


def likeness(typed: Answer, predicted: Answer) -> float:
    """1 for the same answer, less for the same value in another form, and otherwise 0."""
    if typed.text.removesuffix("/1") == predicted.text.removesuffix("/1"):
        return 1.0
    if typed.value is None or typed.value != predicted.value:
        return 0.0
    bottom, predicted_bottom = (answer.parts[-1] if answer.parts else 1 for answer in (typed, predicted))
    simpler = predicted_bottom % bottom == 0
    return SIMPLIFIED_MATCH if simpler else SAME_VALUE_MATCH


def _decimal(text: str) -> Fraction:
    return Fraction(int(text.replace(".", "")), 10 ** len(text.partition(".")[2]))


def _in_form(question: Question, answer: Answer, value: Fraction) -> bool:
    top, bottom = answer.parts[-2:] or (0, 0)
    proper = answer.kind == MIXED and 0 < top < bottom
    match question.wanted:
        case "lowest" if value.denominator > 1:
            return (answer.kind == FRACTION or proper) and gcd(top, bottom) == 1
        case "mixed" if value.denominator > 1:
            return proper
        case "fraction":
            return bool(answer.parts) and (answer.kind == FRACTION or question.form == "to-fraction")
        case "lowest" | "mixed" | "digits":
            return answer.kind in (WHOLE, DECIMAL)
    # Typing 84/4 for 84 / 4 only says the question again.
    return not (answer.kind == FRACTION and question.kind == WHOLE and value.denominator == 1 and bottom != 1)


def _choice(question: Question, text: str) -> Answer:
    said = {_SIGN_WORDS.get(word, word) for word in re.findall(r"[a-z]+|[<>=]+", text)}
    chosen = [choice for choice in question.choices if choice in said or choice[0] == text]
    if len(chosen) != 1 or "not" in said:
        *others, last = question.choices
        raise UnreadableAnswer(f"Please type {', '.join(others)} or {last} as your answer.")
    return Answer(chosen[0], CHOICE)


def _expected(question: Question) -> str:
    if question.kind == FRACTION and question.form != "equivalent" and question.wanted != "digits":
        return "one number, with a / in it if it is a fraction"
    if question.form == "/" and question.kind == WHOLE:
        return "one number, then R and the remainder if there is one"
    return "one number, using digits"
