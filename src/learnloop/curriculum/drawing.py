"""The prerequisite graph as lines of ASCII, and as data."""

from collections import defaultdict
from typing import Any

from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.values import Skill
from learnloop.text import count_of, listed

# Deeper branches start a tree of their own, so that lines stay within a terminal.
MAX_DEPTH = 8


def draw(curriculum: Curriculum) -> list[str]:
    """A tree for each topic: every skill hangs under the latest of its prerequisites in that topic."""
    skills, level = curriculum.skills, curriculum.graph.level
    roots: dict[str, list[Skill]] = {
        skill.topic: [] for id, skill in skills.items() if id not in curriculum.outside
    }
    children: dict[str, list[Skill]] = defaultdict(list)
    for skill in _in_order(curriculum):
        near = [need for need in skill.requires if skills[need].topic == skill.topic]
        (children[max(near, key=level.__getitem__)] if near else roots[skill.topic]).append(skill)
    lines = [f"{curriculum.title} ({curriculum.name}): {size_of(curriculum)}"]

    def branch(skill: Skill, parent: str, stem: str, indent: str, depth: int) -> None:
        others = [need for need in skill.requires if need != parent]
        needs = f"; {'also ' if parent else ''}needs {listed(others)}" if others else ""
        lines.append(f"{stem}{skill.name} [{skill.id}; grade {skill.grade or 'K'}{needs}]")
        below = children[skill.id]
        if depth == MAX_DEPTH:
            roots[skill.topic] += below
            return
        for child in below:
            fork, trunk = ("`- ", "   ") if child is below[-1] else ("|- ", "|  ")
            branch(child, skill.id, indent + fork, indent + trunk, depth + 1)

    for topic, tops in roots.items():
        lines += ["", topic[:1].upper() + topic[1:]] if topic else [""]
        for top in tops:
            branch(top, "", "  ", "  ", 0)
    return lines


def _in_order(curriculum: Curriculum) -> list[Skill]:
    ids = (*curriculum.graph.order, *curriculum.graph.listed)
    return [curriculum.skills[id] for id in ids if id not in curriculum.outside]


def size_of(curriculum: Curriculum) -> str:
    skills = count_of(len(curriculum.skills), "skill")
    if curriculum.part:
        return f"{len(curriculum.skills) - len(curriculum.outside):,} of its {skills} are {curriculum.part}"
    return f"{skills}, {count_of(len(curriculum.misconceptions), 'misconception')}"


def standards_of(curriculum: Curriculum) -> str:
    """How many of the standards that it describes are covered. Empty if it describes none."""
    standards = curriculum.coverage.standards.values()
    asked, missing = sum(bool(each.skills) for each in standards), uncovered(curriculum)
    parts = [f"{asked:,} of {count_of(len(standards), 'standard')} have a skill"]
    if apart := len(standards) - asked - len(missing):
        parts.append(f"{apart:,} only an activity")
    return f"{', and '.join(parts)}.{f' Not covered: {listed(missing)}.' * bool(missing)}" * bool(standards)


def uncovered(curriculum: Curriculum) -> list[str]:
    return [
        code for code, each in curriculum.coverage.standards.items() if not (each.skills or each.activities)
    ]


def as_data(curriculum: Curriculum) -> dict[str, Any]:
    """Skills from first to last, then misconceptions."""
    skill_keys = ("id", "name", "grade", "topic", "requires", "standards")
    return {
        "name": curriculum.name,
        "title": curriculum.title,
        "skills": [{key: getattr(skill, key) for key in skill_keys} for skill in _in_order(curriculum)],
        "misconceptions": [
            {"id": rule.id, "name": rule.name, "concept": rule.concept}
            for rule in curriculum.misconceptions.values()
        ],
    }
