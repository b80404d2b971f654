"""What is said about each misconception: one TOML file for each group of concepts, in this folder.

The rules and their words are model-written, and no teacher has reviewed them. 160 began as entries of a
model-written list of faulty procedures, and keep its ids. A `source` is given only where that list names one.
Those sources were not opened, and are marked "not checked".

Prevalences of the common fraction and decimal rules are set from real pupils' answers, and those of five
counting rules from the spoken answers of children aged 3 to 6. All others are judgements. The bundled model
adjusts those of the whole-number rules that its pupils met, and `fit` any that a log shows. For a child below
a rule's `first_grade`, its prevalence is multiplied by 0.02, and above its `last_grade` by 0.2. Both factors
are judgements, and the child's own answers can overcome them.

Some rules give the same answer wherever the narrower one shows, such as `no-carry-into-blank` and
`drops-carry`. Only a problem on which they differ separates them.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from learnloop.bundled import read_shipped
from learnloop.curriculum.values import Misconception
from learnloop.subjects.maths.rules import RULES


class Catalogue(NamedTuple):
    misconceptions: dict[str, Misconception]
    shows: dict[str, str]
    """For the child: what they did, with the numbers of the replaced step in braces."""


@cache
def catalogue() -> Catalogue:
    """A concept's remedy, advice and grades stand for each of its rules that has none of its own."""
    found = Catalogue({}, {})
    for path in sorted(Path(__file__).parent.glob("*.toml")):
        for concept in read_shipped(path.read_text(encoding="utf-8"))["concept"]:
            entries, shared = concept.pop("rule"), {"concept": concept.pop("name"), **concept}
            for entry in entries:
                found.shows[entry["id"]] = entry.pop("shows")
                found.misconceptions[entry["id"]] = Misconception(**shared | entry)
    return found


class Misconceptions(Mapping[str, Misconception]):
    """Reads the files on first use, so that a session starts without them."""

    def __getitem__(self, id: str) -> Misconception:
        return catalogue().misconceptions[id]

    def __contains__(self, id: object) -> bool:
        return id in RULES

    def __iter__(self) -> Iterator[str]:
        return iter(RULES)

    def __len__(self) -> int:
        return len(RULES)
