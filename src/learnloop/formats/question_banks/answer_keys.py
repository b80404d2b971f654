"""Whether a sheet's answers are its choices' texts, letters or numbers. It is decided once, for all rows."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from string import ascii_lowercase
from typing import NamedTuple

_BEFORE_A_LABEL = re.compile(r"^(?:option|choice|answer) ?")
_BETWEEN_LABELS = re.compile(r" ?(?:[,;&|]| and ) ?")


class Choices(NamedTuple):
    """A row's choices by their place, counted from 1. An empty column keeps its place."""

    by_place: Mapping[int, str]

    def by_text(self, key: str) -> list[str]:
        return [key] if key.casefold() in map(str.casefold, self.by_place.values()) else []

    def by_letter(self, key: str) -> list[str]:
        return self._labelled(key, lambda place: ascii_lowercase[place - 1 : place])

    def by_number(self, key: str) -> list[str]:
        return self._labelled(key, str)

    def by_number_from_zero(self, key: str) -> list[str]:
        return self._labelled(key, lambda place: str(place - 1))

    def _labelled(self, key: str, label: Callable[[int], str]) -> list[str]:
        """The choices that a key such as "B", "Option 2" or "1,3" names; none unless it names only those."""
        known = {label(place): choice for place, choice in self.by_place.items()}
        labels = _BETWEEN_LABELS.split(unicodedata.normalize("NFKC", key).casefold().removesuffix(".0"))
        named = [known.get(_BEFORE_A_LABEL.sub("", each).strip("()."), "") for each in labels]
        return named if all(named) else []

    @property
    def are_numbers(self) -> bool:
        return any(choice[:1].isdigit() for choice in self.by_place.values())


Reading = Callable[[Choices, str], list[str]]


class KeyColumn:
    """`labels` is how the choices' headings label them. With `is_label`, the key is said to be one.

    The answer to a multiple-choice question can be the choice's text, its letter or its number, and `1,3`
    makes two choices right. The column is read in whichever one of those ways fits every row. If two ways fit
    and give a row different answers, that is a fault: head the column `correct option` or `answer text` to
    settle it. Kahoot's spreadsheet template is read as it is.
    """

    def __init__(
        self, rows: Iterable[tuple[Choices, str]], labels: Reading | None, *, is_label: bool
    ) -> None:
        keyed = [(choices, key) for choices, key in rows if choices.by_place and key]
        readings: list[Reading] = [Choices.by_text, Choices.by_letter]
        # Unless something points to it, a number that is none of the choices is more likely a mistake.
        if labels is Choices.by_number or is_label or not all(choices.are_numbers for choices, _ in keyed):
            from_zero = any(key == "0" and not choices.by_text(key) for choices, key in keyed)
            readings.append(Choices.by_number_from_zero if from_zero else Choices.by_number)
        fitting = [read for read in readings if all(read(choices, key) for choices, key in keyed)]
        self.is_mixed = not fitting
        if len(fitting) > 1 and is_label:
            fitting = fitting[1:] if Choices.by_text in fitting else fitting
        elif len(fitting) > 1 and labels not in fitting:
            fitting = fitting[:1]
        self._readings = fitting or readings

    def meanings(self, choices: Choices, key: str) -> Sequence[list[str]]:
        """The right answers under each reading that is still open. More than one is a doubt."""
        found: dict[tuple[str, ...], list[str]] = {}
        for read in self._readings:
            if answers := read(choices, key):
                found.setdefault(tuple(map(str.casefold, answers)), answers)
        if self.is_mixed and choices.are_numbers and key[:1].isdigit() and not choices.by_text(key):
            return [[key]]
        return list(found.values()) or [[key]]
