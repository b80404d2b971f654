"""When two answers are the same: each way of marking forgives what it does not test."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from learnloop.curriculum.values import BY_APP
from learnloop.subjects.algebra import judging as algebra
from learnloop.subjects.algebra.forms import ANY_FORM, FORMS, forms_asked
from learnloop.subjects.algebra.meaning import difference, values
from learnloop.subjects.algebra.reading import read_algebra
from learnloop.subjects.amounts import characters
from learnloop.subjects.amounts.amount import TIME, WHOLE, Amount
from learnloop.subjects.amounts.judging import WRONG_UNIT_PATTERN, Verdict, in_keys_unit, judge, remark_on
from learnloop.subjects.amounts.keys import Key, key_for
from learnloop.subjects.amounts.reading import read_amounts
from learnloop.subjects.amounts.sentences import is_bare
from learnloop.subjects.amounts.times import HALF_DAY, read_time
from learnloop.subjects.amounts.units import ANY_COIN, ANY_NOTE, in_cents
from learnloop.subjects.items.quantities import is_in_science_units, number_and_unit
from learnloop.subjects.typing_slips import is_no_attempt, typo_chance

# A wrong answer in the right ballpark is one of about fifty.
TYPED_GUESS_CHANCE = 0.02
# Of the slips in a line of algebra. An estimate.
SIGN_SLIP = 0.2
# Typed or not, each of these is a choice of two. Each has the other ways in which a child gives it.
TWO_WAY_ANSWERS = {"yes": ("y",), "no": ("n",), "true": ("t", "yes", "y"), "false": ("f", "no", "n")}
EXPRESSION = "expression"
ACCENT_PATTERN = "have the right letters, and a missing or wrong accent"

_ACCENT = re.compile("[\u0300-\u036f]")
_PLAIN_MARKS = str.maketrans("‘’`“”−–—⁄", "'''\"\"---/")
_POWER = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_SMALL_FRACTION = re.compile("[¼-¾⅐-⅞]")
_SPACE_BY_A_MARK = re.compile(r"(?<=[^\w ]) | (?=[^\w ])")
_DOT_IN_INITIALS = re.compile(r"(?<=\b[a-z])\.(?=[a-z]\b)")
# The same few answers and choices are compared again and again.
_remembered = lru_cache(maxsize=4096)


def exact(text: str) -> str:
    """Without the differences that only a keyboard makes."""
    # Otherwise 10² would become 102, and 1½ would become 11/2.
    text = _SMALL_FRACTION.sub(r" \g<0>", _POWER.sub(r"^\g<0>", text))
    return " ".join(unicodedata.normalize("NFKC", text).translate(_PLAIN_MARKS).split())


@_remembered
def plain(text: str) -> str:
    """Also without capitals or a closing full stop."""
    text = exact(text).casefold()
    return text.rstrip(".!? ") or text


@_remembered
def loose(text: str) -> str:
    """Also without quotes around it, spaces beside punctuation or the dots in U.S.A."""
    text = plain(text)
    if len(text) > 2 and text[0] == text[-1] and text[0] in "'\"":
        text = plain(text[1:-1])
    return _DOT_IN_INITIALS.sub("", _SPACE_BY_A_MARK.sub("", text))


def accent_remark(typed: str, answer: str) -> str | None:
    """For the child, where the two differ only in their accents."""
    if typed == answer or (typed + answer).isascii():
        return None
    (ours, our_accents), (theirs, their_accents) = (
        _ACCENT.subn("", unicodedata.normalize("NFD", each)) for each in (typed, answer)
    )
    if ours != theirs:
        return None
    if our_accents == their_accents:
        return "The letters are right. Look again at the accent."
    return f"The letters are right, but an accent is {'missing' if our_accents < their_accents else 'extra'}."


@dataclass(frozen=True, slots=True)
class Marking:
    name: str
    spelling: Callable[[str], str]
    wanted: str
    """What to ask for when an answer cannot be read."""
    slips: Mapping[int, float] = field(default_factory=dict)
    """For amounts: the chance that a slip lands this far from the right one, on one given side."""
    question: str = ""
    """Its words may ask for a form or a unit."""
    as_written: bool = False
    """The author tells apart answers of one value, such as 3/4 and 6/8."""
    forms: tuple[str, ...] = ()
    """For algebra: those that the answer must be in."""

    @property
    def wording(self) -> str:
        return self.name

    def can_mark(self, answer: str) -> bool:
        return not self.of_amounts or bool(self.amounts(answer))

    @property
    def of_amounts(self) -> bool:
        return self.name in ("number", "money", "time")

    def suited_to(self, question: str, right: str, wrong: Iterable[str], *, choices: bool) -> "Marking":
        """This marking, for one item."""
        if not self.of_amounts:
            return self
        suited = replace(self, question=question)
        return replace(suited, as_written=choices or any(suited.same(answer, right) for answer in wrong))

    def amounts(self, text: str) -> tuple[Amount, ...]:
        if self.name == "time":
            return tuple(filter(None, [read_time(text)]))
        return read_amounts(text) if self.of_amounts else ()

    def key(self, known: str) -> Key | None:
        """One of the author's answers, which has only its usual reading."""
        amount = next(iter(self.amounts(known)), None)
        if amount is None:
            return None
        key = key_for(amount, self.question)._replace(as_written=self.as_written)
        if self.name != "money":
            return key
        unit = key.amount.unit or (ANY_NOTE if amount.kind != WHOLE or "." in known else ANY_COIN)
        return key._replace(amount=key.amount._replace(unit=unit), coins_or_notes=True)

    def meaning(self, known: str) -> object:
        """Equal for two of the author's answers that are marked alike."""
        key = self.key(known)
        if key is None:
            return self.spelling(known)
        amount = key.amount
        cents = in_cents(amount.unit) if self.name == "money" else None
        return amount.value * cents if cents and amount.value else (amount.text, amount.unit, amount.label)

    def verdict(self, typed: str, known: str) -> Verdict:
        if self.spelling(typed) == self.spelling(known):
            return Verdict.RIGHT
        if self.name == "text" and loose(typed) in TWO_WAY_ANSWERS.get(loose(known), ()):
            return Verdict.RIGHT
        judged = judge(key, typed) if (key := self.key(known)) else None
        return judged.verdict if judged else Verdict.WRONG

    def same(self, typed: str, known: str) -> bool:
        return self.verdict(typed, known) is Verdict.RIGHT

    def remark(self, typed: str, answer: str) -> str | None:
        """For the child, where only the unit or an accent is wrong."""
        if key := self.key(answer):
            return remark_on(key, typed)
        return accent_remark(self.spelling(typed), self.spelling(answer))

    def pattern(self, typed: str, answer: str) -> str | None:
        if not self.remark(typed, answer):
            return None
        return WRONG_UNIT_PATTERN if self.of_amounts else ACCENT_PATTERN

    def is_attempt(self, typed: str, answer: str) -> bool:
        """Whether the text is an answer of the right sort, though perhaps a wrong one."""
        if key := self.key(answer):
            return judge(key, typed) is not None
        if any(map(str.isalnum, answer)):
            return any(map(str.isalnum, typed)) and not is_no_attempt(typed, answer)
        return len(typed.strip()) <= len(answer) + 1

    def slip_chance(self, typed: str, answer: str) -> float:
        key = self.key(answer)
        if key is None:
            return typo_chance(self.spelling(typed), self.spelling(answer))
        judged = judge(key, typed)
        if judged is None:
            return 0.0
        ours, right = in_keys_unit(key, judged.amount), key.amount
        if ours.value is None or right.value is None:
            return 0.0
        gap = abs(ours.value - right.value) * ((self.name == "money" and in_cents(right.unit)) or 1)
        if right.kind == TIME:
            gap = min(gap % HALF_DAY, -gap % HALF_DAY)
        return self.slips.get(int(gap), 0.0) if gap.denominator == 1 else 0.0


class Quantity(Marking):
    """A number and a unit that is not converted. The unit may be left out, as it may of a length."""

    def can_mark(self, answer: str) -> bool:
        return bool(number_and_unit(loose(answer)))

    def verdict(self, typed: str, known: str) -> Verdict:
        ours, theirs = number_and_unit(loose(typed)), number_and_unit(loose(known))
        if not ours or not theirs:
            return super().verdict(typed, known)
        is_same = MARKINGS["number"].same(ours[0], theirs[0]) and (
            not theirs[1] or ours[1] in ("", theirs[1])
        )
        return Verdict.RIGHT if is_same else Verdict.WRONG

    def is_attempt(self, typed: str, answer: str) -> bool:
        return self.can_mark(typed)


class Algebra(Marking):
    """Any equal expression is right, unless it copies the question or a form is asked for.

    With `expression`, any equal expression is right, unless it copies the question or a form is asked for.
    The question's words ask for a form if your answer is in that form. `answer_form` asks for one outright,
    and `answer_form = "any"` for none.

    - `expanded`, asked for by "expand" or "multiply out": no sum inside a product or a power.
    - `factorised`, asked for by "factor" or "factorise": the same factors as your answer.
    - `simplified`, asked for by "simplify" or "like terms": no more letters, terms or arithmetic than yours.
    - `solved`, asked for by "solve", "the subject" or an answer such as `x = 4`: the letter alone on one
      side.

    Unknowns are single letters, in either case. The signs are `+ - * / ^`, with `×`, `÷` and `²`, and `1/2x`
    is half of x. Roots, absolute values and functions are not read. Expressions are compared exactly at six
    fixed points. Equations are the same if one is a multiple of the other once all is on one side, so
    `1/x = 2` is not taken for `1 = 2x`.
    """

    @property
    def wording(self) -> str:
        return " and ".join(each for each in self.forms if each != ANY_FORM) or "an expression"

    def can_mark(self, answer: str) -> bool:
        key = read_algebra(answer)
        has_value = all(any(x is not None for x in values(difference(each))) for each in key)
        return (
            bool(key)
            and has_value
            and all(FORMS[name].holds(key, key) for name in self.forms if name in FORMS)
        )

    def suited_to(self, question: str, right: str, wrong: Iterable[str], *, choices: bool) -> Marking:
        suited = replace(
            self, question=question, forms=self.forms or forms_asked(question, read_algebra(right))
        )
        return replace(suited, as_written=choices or any(suited.same(answer, right) for answer in wrong))

    def meaning(self, known: str) -> object:
        key = read_algebra(known)
        if self.as_written or not key:
            return tuple(algebra.shape(key)) or self.spelling(known)
        return tuple((each.sign, values(difference(each))) for each in key)

    def _judged(self, typed: str, known: str) -> algebra.Judged | None:
        return algebra.judge(typed, known, self.question, tuple(x for x in self.forms if x != ANY_FORM))

    def verdict(self, typed: str, known: str) -> Verdict:
        if self.spelling(typed) == self.spelling(known):
            return Verdict.RIGHT
        verdict = judged.verdict if (judged := self._judged(typed, known)) else Verdict.WRONG
        if verdict is Verdict.RIGHT and self.as_written and self.meaning(typed) != self.meaning(known):
            return Verdict.OTHER_FORM
        return verdict

    def remark(self, typed: str, answer: str) -> str | None:
        return judged.remark if (judged := self._judged(typed, answer)) else None

    def pattern(self, typed: str, answer: str) -> str | None:
        return None

    def is_attempt(self, typed: str, answer: str) -> bool:
        return bool(self._judged(typed, answer))

    def slip_chance(self, typed: str, answer: str) -> float:
        """One number a little out, or one wrong sign."""
        ours, theirs = (re.findall(r"[0-9]+|\S", self.spelling(each)) for each in (typed, answer))
        changed = [pair for pair in zip(ours, theirs, strict=False) if pair[0] != pair[1]]
        if len(ours) != len(theirs) or len(changed) != 1:
            return 0.0
        (got, wanted), places = changed[0], sum(each.isdecimal() or each in "+-" for each in theirs)
        if got.isdecimal() and wanted.isdecimal():
            return self.slips.get(abs(int(got) - int(wanted)), 0.0) / places
        return SIGN_SLIP / places if {got, wanted} == {"+", "-"} else 0.0


# The shares are estimates: miscounting by one is the commonest slip, then by a ten, a coin or a clock mark.
MARKINGS = {
    marking.name: marking
    for marking in (
        Marking("text", loose, "Type just your answer."),
        Marking("exact", exact, "Type just your answer."),
        Marking(
            BY_APP, loose, "This question has no answer key, so it needs a mark of your own as 'correct'."
        ),
        Marking("number", loose, "Type a number.", {1: 0.2, 2: 0.08, 10: 0.08, 100: 0.03}),
        Quantity("quantity", loose, "Type a number."),
        Algebra(
            EXPRESSION, loose, "Type it with numbers, letters and signs, like 7y + 1.", {1: 0.2, 2: 0.08}
        ),
        Marking("money", loose, "Type an amount, like 12c or $9.99.", {1: 0.12, 5: 0.1, 10: 0.12, 100: 0.05}),
        Marking("time", loose, "Type a time in numbers, like 11:59.", {1: 0.1, 5: 0.15, 10: 0.05, 60: 0.08}),
    )
}


@_remembered
def marking_for(answer: str, question: str = "") -> str:
    """The marking that an answer's own look calls for.

    Unless you set `marking`, it is chosen from the look of the answer: `number`, `money`, `time`,
    `expression`, `quantity` or `text`. `quantity` is for a number with a unit that learnloop does not
    convert. It is chosen for those of science, such as `12 N` and `9.8 m/s²`, and you can set it for any
    other. `exact` is never chosen. Set it to test capitals or punctuation, since it forgives only spacing and
    curly quotes.

    The right value is in the wrong form if the question asks for another ("simplest form", "as a decimal",
    "in numbers", "24-hour", "how many inches"), if it only copies the question's one number, or if you list a
    wrong answer of the same value, such as `6/8` beside the answer `3/4`. Choices of equal value stay apart
    too. An answer in the wrong form is not right, and is no evidence of a misconception. What is no answer at
    all is neither right nor wrong, and the child is asked again. An answer that differs only in an accent is
    wrong, the child is told that it is the accent, and several such answers are reported as a pattern.
    """
    text = characters.plain(answer).rstrip(".")
    if re.fullmatch(r"[012]?[0-9](?::[0-5][0-9]|(?:[:.][0-5][0-9])? ?[ap]\.?m)", text):
        return "time"
    if is_in_science_units(answer):
        return "quantity"
    if algebra.looks_like_algebra(answer, question) and MARKINGS[EXPRESSION].can_mark(answer):
        return EXPRESSION
    # "seven" may be a word to spell, "3 + 1 = 4" a sum to write, and "5 more" is not "5 fewer".
    numeral = re.match("[-+$£€. ]*[0-9]", text) and is_bare(text)
    amount = next(iter(read_amounts(answer)), None) if numeral else None
    if amount is None or amount.label not in characters.plain(question):
        return "text"
    # 20C is a temperature, and 5 pounds may be a weight.
    money = in_cents(amount.unit) and amount.unit != "pound" and not re.search("[0-9] ?[CP]$", answer)
    return "money" if money else "number"
