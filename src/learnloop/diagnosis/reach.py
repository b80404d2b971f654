"""How far a confirmed misconception reaches: the skills that it spoils, and those on which to check it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from heapq import nsmallest

from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.values import Problem
from learnloop.errors import UnreadableProblem

# More than the largest bundled topic has within a grade either way.
NEARBY_SKILLS = 25
# A rule that shows on fewer of a skill's problems leaves most of the skill sound.
SPOILING_SHARE = 0.4
# A child may know 15 - 8 by heart and still not borrow, so work this much of a grade easier proves nothing.
MUCH_EASIER = 0.5


def as_hard(curriculum: Curriculum, skill: str, other: str) -> bool:
    level = curriculum.graph.level
    return level.get(skill, 0.0) >= level.get(other, 0.0) - MUCH_EASIER


def blocked_skills(curriculum: Curriculum, rule: str, seen_in: Sequence[str]) -> dict[str, float]:
    """Each with the share of its problems on which the rule shows. Much easier work is done by heart."""
    shares = {skill: _share(curriculum, rule, skill) for seen in seen_in for skill in _near(curriculum, seen)}
    return {
        skill: share
        for skill, share in shares.items()
        if skill in seen_in
        or (share >= SPOILING_SHARE and any(as_hard(curriculum, skill, seen) for seen in seen_in))
    }


def kinds_to_check(
    curriculum: Curriculum, spoiled: Iterable[str], seen_in: Sequence[str], grade: int | None
) -> list[str]:
    """Where it was seen, and each other branch within the child's grade on which it would show.

    A skill that is only a smaller or a larger form of one of those is no new kind of problem.
    """
    graph, kinds = curriculum.graph, list(seen_in)
    reach = max(grade or 0, *(curriculum.skills[skill].grade for skill in seen_in))
    for skill in sorted(spoiled, key=graph.level.__getitem__, reverse=True):
        related = {skill, *graph.ancestors(skill), *graph.descendants(skill)}
        if curriculum.skills[skill].grade <= reach and related.isdisjoint(kinds):
            kinds.append(skill)
    return kinds


def shared_features(curriculum: Curriculum, skills: Iterable[str], seen_on: Iterable[str]) -> list[str]:
    """What marks out one of these skills, and is true of every problem on which the rule was seen."""
    marks = [set.intersection(*(set(each.features) for each in curriculum.sample(id))) for id in skills]
    problems = []
    for text in seen_on if any(marks) else ():
        with suppress(UnreadableProblem):
            problems.append(curriculum.parse(text))
    # A template does not have the features of the subject's own problems, so it says nothing of them.
    for problem in [each for each in problems if not each.template] or problems:
        marks = [each.intersection(problem.features) for each in marks]
    return max(map(sorted, marks), key=lambda each: (len(each), each), default=[])


@lru_cache(maxsize=1024)
def testing_grounds(curriculum: Curriculum, rule: str, grade: int | None) -> tuple[str, ...]:
    """Where to look for a rule that no answer has shown yet, best first.

    That is the plainest work of the child's grade, or of the nearest, in the topic where it shows most.
    """
    skills, graph = curriculum.skills, curriculum.graph
    # Other forms are slow to draw, so they are tried only for a rule that is written for nothing else.
    for sample in (curriculum.sample, curriculum.other_forms):
        shares = {id: _among(curriculum, rule, sample(id)) for id in graph.order if id not in graph.listed}
        if any(shares.values()):
            break
    found = [id for id in shares if shares[id] >= SPOILING_SHARE] or [id for id in shares if shares[id]]
    # Number facts may be known by heart, so they are used only for a child who has met nothing else.
    worked = [id for id in found if not skills[id].fluency]
    if any(grade is None or skills[id].grade <= grade for id in worked):
        found = worked
    topics = Counter(skills[id].topic for id in found)

    def distance(id: str) -> tuple[bool, int, int, float]:
        above = skills[id].grade - (grade or 0)
        return above > 0, -topics[skills[id].topic], abs(above), graph.level[id]

    return tuple(sorted(found, key=distance))


@lru_cache(maxsize=256)
def _near(curriculum: Curriculum, seen: str) -> list[str]:
    level, topic = curriculum.graph.level, curriculum.skills[seen].topic
    others = (id for id, skill in curriculum.skills.items() if skill.topic == topic and id != seen)
    return [seen, *nsmallest(NEARBY_SKILLS, others, key=lambda id: abs(level[id] - level[seen]))]


@lru_cache(maxsize=4096)
def _share(curriculum: Curriculum, rule: str, skill: str) -> float:
    """Of its own problems, or else of its other forms: a rule may be written for only one of the two."""
    own = _among(curriculum, rule, curriculum.sample(skill))
    return own or _among(curriculum, rule, curriculum.other_forms(skill))


def _among(curriculum: Curriculum, rule: str, problems: Sequence[Problem]) -> float:
    return sum(bool(curriculum.subject.follow(each, (rule,))) for each in problems) / max(1, len(problems))
