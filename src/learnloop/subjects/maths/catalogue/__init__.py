"""What is said about each misconception: one TOML file for each group of concepts, in this folder."""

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
