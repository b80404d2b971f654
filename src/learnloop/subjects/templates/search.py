"""Finding the draws that ask a question which was typed, or was stored before its ranges changed."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

from learnloop.subjects.items.marking import loose
from learnloop.subjects.templates.draws import NumberRange
from learnloop.subjects.templates.english import singular_of
from learnloop.subjects.templates.formulas import formula
from learnloop.subjects.templates.template import Template, Variables
from learnloop.subjects.templates.values import FormulaError, written
from learnloop.subjects.templates.wording import wording

# About a tenth of a second, for a template whose question shows none of its values as they were drawn.
MOST_STEPS = 10_000
# What may be changed or dropped to make a text read naturally.
_FLEETING = frozenset({"", "1", "are", "were", "have"})


@lru_cache(maxsize=4096)
def _tokens(text: str) -> frozenset[str]:
    found = re.findall(r"[0-9]+|[^\W\d_]{3,}", text.casefold())
    return frozenset(each.strip("0") if each.isdigit() else singular_of(each) for each in found) - _FLEETING


@lru_cache(maxsize=8192)
def _fixed_tokens(question: str) -> frozenset[str]:
    """A word that touches a slot is only part of one."""
    return _tokens(re.sub(r"\w*\0\w*", " ", "\0".join(wording(question).words)))


@lru_cache(maxsize=8192)
def is_searchable(template: Template) -> bool:
    """A question made wholly by `let` gives nothing to go on, so each draw would be tried."""
    question = template.shared.question
    names = (name for slot in wording(question).slots for name in slot.formula.names)
    return bool(_fixed_tokens(question)) or template.lets.keys().isdisjoint(names)


def draws_asking(template: Template, question: str) -> Iterator[int]:
    """Values are tried one variable at a time, and given up once they show something the question lacks."""
    asked, seen = wording(template.shared.question), _tokens(question)
    if not _fixed_tokens(template.shared.question) <= seen:
        return
    apart = [
        slot
        for slot, before, after in zip(asked.slots, asked.words, asked.words[1:], strict=False)
        if not before[-1:].isalnum() and not after[:1].isalnum()
    ]
    needs = [(slot, _draws_behind(template, slot.formula.names)) for slot in apart]
    order = list(dict.fromkeys(name for _, names in sorted(needs, key=lambda x: len(x[1])) for name in names))
    order += [name for name in template.draws if name not in order]
    shown = {slot.formula.text for slot in asked.slots if slot.places is None}
    numbers = {Fraction(each) for each in re.findall(r"[0-9]{1,20}(?:\.[0-9]{1,9})?", _no_commas(question))}
    numbers = {sign * each for each in (*numbers, Fraction(0), Fraction(1)) for sign in (1, -1)}
    steps = iter(range(MOST_STEPS))

    def places_for(name: str) -> Iterable[int]:
        values = template.draws[name]
        if name in shown and isinstance(values, NumberRange):
            return sorted(place for place in map(values.place_of, numbers) if place is not None)
        if isinstance(values, NumberRange):
            return range(len(values))
        return (place for place, value in enumerate(values) if values.index(value) == place)

    def extend(places: dict[str, int]) -> Iterator[int]:
        variables = Variables(template, {name: template.draws[name][at] for name, at in places.items()})
        latest = next(reversed(places), None)
        with suppress(FormulaError):
            settled = (slot for slot, names in needs if latest in names and places.keys() >= set(names))
            if any(not _tokens(written(slot.value(variables))) <= seen for slot in settled):
                return
            if len(places) == len(order):
                if template.allows(variables) and loose(template.question(variables)) == loose(question):
                    yield template.index_of(places)
                return
            name = order[len(places)]
            for place, _ in zip(places_for(name), steps, strict=False):
                yield from extend(places | {name: place})

    yield from extend({})


def _no_commas(text: str) -> str:
    """Both ways, since 1,250 may be one number or two."""
    return f"{text} {text.replace(',', '')}"


def _draws_behind(template: Template, names: Iterable[str]) -> list[str]:
    found = sorted(names)
    for name in found:
        if text := template.lets.get(name):
            found += sorted((wording(text) if "{" in text else formula(text)).names.difference(found))
    return [name for name in found if name in template.draws]
