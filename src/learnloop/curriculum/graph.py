"""The prerequisite graph: order, ancestors, descendants and how far along each skill is."""

from collections.abc import Mapping
from graphlib import TopologicalSorter

from learnloop.curriculum.values import Skill

_JUST_AFTER = 1e-4


class SkillGraph:
    """Precomputed views of an acyclic graph of skills."""

    def __init__(self, skills: Mapping[str, Skill]) -> None:
        sorted_ids = TopologicalSorter({id: skill.requires for id, skill in skills.items()}).static_order()
        self.listed = frozenset(id for id, skill in skills.items() if skill.listed)
        """These have a level, but no place in the order or in any grade."""
        depth: dict[str, int] = {}
        for id in sorted_ids:
            same_grade = [
                depth[need] for need in skills[id].requires if skills[need].grade >= skills[id].grade
            ]
            depth[id] = 1 + max(same_grade, default=-1)
        self.strand = {id: skill.strand for id, skill in skills.items() if skill.strand}
        """For each skill that is not in the main strand."""
        deepest: dict[tuple[int, str], int] = {}
        dependents: dict[str, list[str]] = {id: [] for id in skills}
        for id, skill in skills.items():
            stretch = skill.grade, skill.strand
            deepest[stretch] = max(deepest.get(stretch, 0), depth[id])
            for need in skill.requires:
                dependents[need].append(id)
        self.dependents = {id: tuple(found) for id, found in dependents.items()}
        # A grade plus a fraction: 2.5 is halfway through grade 2. Each strand is spread over the whole year.
        self.level = {
            id: skill.grade + (depth[id] + 0.5) / (deepest[skill.grade, skill.strand] + 1)
            for id, skill in skills.items()
        }
        for id in depth if self.strand else ():
            # What it needs from another strand may come later in the year.
            needs = (
                self.level[need] for need in skills[id].requires if skills[need].grade == skills[id].grade
            )
            self.level[id] = max([self.level[id], *(level + _JUST_AFTER for level in needs)])
        self.order = tuple(sorted((id for id in skills if id not in self.listed), key=self.level.__getitem__))
        self.grades: dict[int, list[str]] = {}
        for id in self.order:
            self.grades.setdefault(skills[id].grade, []).append(id)
        self.place = {id: place for place, id in enumerate((*self.order, *sorted(self.listed)))}
        self.hard_steps = {
            grade: tuple({skills[id].topic: id for id in ids}.values()) for grade, ids in self.grades.items()
        }
        """For each grade, the last skill of each topic."""
        self._requires = {id: skill.requires for id, skill in skills.items()}
        self.topic_starts = frozenset(
            id
            for id, skill in skills.items()
            if all(skills[need].topic != skill.topic for need in skill.requires)
        )
        # For each skill, the first that has the same place in the graph. A large bank has few such places.
        self.first_alike: dict[str, str] = {}
        places: dict[object, str] = {}
        for id in depth:
            beneath = tuple(self.first_alike[need] for need in skills[id].requires)
            place = (self.level[id], skills[id].strand, id in self.topic_starts, len(dependents[id]), beneath)
            self.first_alike[id] = places.setdefault(place, id)

    def ancestors(self, skill: str) -> Mapping[str, int]:
        """Everything that the skill builds on, nearest first, with its distance."""
        return _reach(skill, self._requires)

    def descendants(self, skill: str) -> Mapping[str, int]:
        """Everything that builds on the skill, nearest first, with its distance."""
        return _reach(skill, self.dependents)


def _reach(start: str, edges: Mapping[str, tuple[str, ...]]) -> dict[str, int]:
    distance = {start: 0}
    queue = [start]
    for skill in queue:
        for neighbour in edges[skill]:
            if neighbour not in distance:
                distance[neighbour] = distance[skill] + 1
                queue.append(neighbour)
    del distance[start]
    return distance
