"""An author's text with formulas in braces."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from learnloop.subjects.templates import english, notation
from learnloop.subjects.templates.formulas import Formula, Scope, formula
from learnloop.subjects.templates.values import FormulaError, bounded, number, written

_PIECE = re.compile(r"""\{\{|\}\}|\{((?:[^{}'"]|'[^']*+'|"[^"]*+")*+)\}|[{}]""")
_FORMAT = re.compile(r"(.*):(?=.)(0[1-9])?(,?)(?:\.([0-9])f|[ds])?", re.DOTALL)


class Slot(NamedTuple):
    formula: Formula
    as_given: bool
    """It has a format, so the text around it is left alone."""
    width: int = 0
    commas: str = ""
    places: int | None = None

    def value(self, scope: Scope) -> Any:
        value = self.formula(scope)
        if value is None or (type(value) is int and not self.as_given):
            return value
        try:
            if self.places is not None or (self.commas and number(value).denominator == 1):
                return notation.with_places(number(value), self.places or 0, self.commas).zfill(self.width)
            is_number = isinstance(value, Fraction) and not self.as_given
            return value if is_number else written(value).zfill(self.width)
        except FormulaError as error:
            raise FormulaError(str(error), self.formula.text) from None


class Wording:
    """Raises `FormulaError`, both when it is made and when it is filled.

    Text is tidied around its values. Plurals and articles follow a few rules of English, so read the
    previews. A value with a format, such as `{n:d}` or `{thing:s}`, leaves the text around it alone. After a
    number, `m`, `g`, `p` and the like are taken for units unless the template has `marking = "expression"`.
    Write `{{` and `}}` for a brace.
    """

    def __init__(self, text: str) -> None:
        self.words = [""]
        """What stands before, between and after the slots."""
        self.slots: list[Slot] = []
        done = 0
        for piece in _PIECE.finditer(text):
            self.words[-1] += text[done : piece.start()]
            done = piece.end()
            if piece[1] is not None:
                self.slots.append(_slot(piece[1]))
                self.words.append("")
            elif len(piece[0]) == 2:
                self.words[-1] += piece[0][0]
            else:
                raise FormulaError("has a brace or a quote with no partner; write {{ or }} for a brace", text)
        self.words[-1] += text[done:]
        self.names = {name for slot in self.slots for name in slot.formula.names}
        self._english = english.is_english(" ".join(self.words))

    def fill(self, scope: Scope, unknowns: str = notation.USUAL_UNKNOWNS) -> str | None:
        """None if a formula gives None. Those after it are then not worked out."""
        if not self.slots:
            return str(bounded(self.words[0]))
        values = []
        for slot in self.slots:
            if (value := slot.value(scope)) is None:
                return None
            values.append(value)
        # Words go in first, since a number must agree with the words that follow it.
        texts, numbers = [self.words[0]], []
        for slot, value, after in zip(self.slots, values, self.words[1:], strict=True):
            if isinstance(value, str):
                texts[-1] = bounded((texts[-1] if slot.as_given else self._lead(texts[-1], value)) + value)
                texts[-1] += after
            else:
                numbers.append(value)
                texts.append(after)
        text = texts[0]
        for value, after in zip(numbers, texts[1:], strict=True):
            if abs(value) == 1 or "s)" in after:
                text, after = english.agreeing(text, abs(value) == 1, after)
            text = "".join(notation.placed(self._lead(text, value), value, after, unknowns))
        return str(bounded(text))

    def outline(self, scope: Scope) -> str:
        """With its numbers, and "..." for any words that vary."""
        shown = (written(slot.value(scope)) for slot in self.slots)
        kept = (each if any(map(str.isdigit, each)) or not each else "..." for each in shown)
        return "".join(map(str.__add__, self.words, (*kept, "")))

    def _lead(self, before: str, value: Any) -> str:
        if self._english and before.endswith(("a ", "A ", "n ")) and written(value)[:1].isalnum():
            return english.with_article(before, written(value))
        return before


wording = lru_cache(maxsize=8192)(Wording)


def _slot(text: str) -> Slot:
    if found := _FORMAT.fullmatch(text):
        places = int(found[4]) if found[4] else None
        return Slot(formula(found[1]), True, int(found[2] or 0), found[3], places)
    return Slot(formula(text), False)
