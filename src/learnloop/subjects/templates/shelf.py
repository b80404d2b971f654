"""A curriculum's templates, read a skill at a time, since a session needs few of a large course's."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from learnloop.subjects.templates.template import Template


class Shelf(Mapping[str, Sequence[Template]]):
    """By skill. Whether a skill has templates, and which skill has an id, is known without reading any."""

    def __init__(self) -> None:
        self._readers: dict[str, Callable[[], Sequence[Template]]] = {}
        self._read: dict[str, Sequence[Template]] = {}
        self.skills_by_id: dict[str, list[str]] = {}
        self.has_money = False

    def add(self, skill: str, ids: Sequence[str], reader: Callable[[], Sequence[Template]]) -> None:
        self._readers[skill] = reader
        for id in dict.fromkeys(ids):
            self.skills_by_id.setdefault(id, []).append(skill)

    def called(self, id: str) -> list[Template]:
        return [each for skill in self.skills_by_id.get(id, ()) for each in self[skill] if each.id == id]

    def __getitem__(self, skill: str) -> Sequence[Template]:
        if skill not in self._read:
            self._read.setdefault(skill, self._readers[skill]())
        return self._read[skill]

    def __contains__(self, skill: object) -> bool:
        return skill in self._readers

    def __iter__(self) -> Iterator[str]:
        return iter(self._readers)

    def __len__(self) -> int:
        return len(self._readers)
