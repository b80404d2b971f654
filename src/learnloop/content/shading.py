"""Reading what an author asks to have shaded, such as "2/8 + 3/8", for fraction bars and squares."""

import re
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from learnloop.content.looks import Look, alike
from learnloop.content.options import Unfit

MAX_LABEL = 16
_TERM = re.compile(
    r"(?:(?P<times>[1-9][0-9]?) x )?"
    r"(?:(?:(?P<whole>[0-9]{1,2}) )?(?P<top>[0-9]{1,3})/(?P<bottom>[1-9][0-9]{0,2})"
    r"|(?P<number>[0-9]{1,2}(?:\.(?P<places>[0-9]{1,3}))?))"
)


class Shading(NamedTuple):
    """`parts` make a whole, and `cells` are those that are shaded or crossed out, in order."""

    parts: int
    cells: tuple[Look, ...]


def labelled(entry: str) -> tuple[str, str]:
    """What to shade, and its label: whatever follows a colon, or else the entry itself."""
    amount, colon, label = " ".join(entry.split()).partition(":")
    label = (label if colon else amount).strip()
    if len(label) > MAX_LABEL:
        raise Unfit(f"needs a label of at most {MAX_LABEL} characters, after a colon")
    return amount.strip(), label


def shading(amount: str, most_parts: int, most_wholes: int) -> Shading:
    """Amounts that are added take the two colours in turn. One that is taken away is crossed out."""
    added, minus, taken = amount.partition(" - ")
    terms = [each for term in added.split(" + ") for each in _terms(term)]
    gone = _terms(taken) if minus else []
    parts = lcm(*(bottom for _, bottom in terms + gone))
    if parts > most_parts:
        raise Unfit(f"cuts a whole into {parts} parts, and the most is {most_parts}")
    total, crossed = (sum(value for value, _ in each) for each in (terms, gone))
    if total > most_wholes:
        raise Unfit(f"needs more than {most_wholes} wholes")
    if crossed > total:
        raise Unfit("takes away more than there is")
    looks: tuple[Look, Look] = ("first", "second")
    cells = [cell for at, (value, _) in enumerate(terms) for cell in alike(looks[at % 2], int(value * parts))]
    return Shading(parts, (*cells[: int((total - crossed) * parts)], *alike("crossed", int(crossed * parts))))


def _terms(text: str) -> list[tuple[Fraction, int]]:
    """Each value with the parts to a whole that it is written in, since 2/4 is not drawn as 1/2."""
    if not (term := _TERM.fullmatch(text)):
        raise Unfit('is not an amount such as "3/4", "1 1/2", "0.3", "2/8 + 3/8" or "5/8 - 2/8"')
    if term["number"]:
        value, bottom = Fraction(term["number"]), 10 ** len(term["places"] or "")
    else:
        bottom = int(term["bottom"])
        value = int(term["whole"] or 0) + Fraction(int(term["top"]), bottom)
    return [(value, bottom)] * int(term["times"] or 1)
