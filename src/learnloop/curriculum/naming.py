"""The skills that a parent's own words name, such as "borrowing" or "the 7 times table"."""

import re
import unicodedata
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.values import Problem, Skill
from learnloop.errors import UnknownSkill

ANY_NUMBER = "#"
"""In a skill's `also_called`, it stands for a number, and picks out the problems that hold that number."""
# A skill has shown all its facts when this many draws bring no new one: 10 for each of a set of 50.
FRUITLESS_DRAWS = 500
MOST_FACTS = 500
_FILLERS = frozenset(("the", "a", "an", "and", "s"))
_NEGATION = "without"
# English words that any note or question may hold, whatever it is about.
_COMMON = """about after all also am any anything are as at be because been before but by can child could did
do does for from get had has have he her him his how i if in into is it its know me more my no not note of on
or our she should so some t tell than that their them then there they this to too up us very was we were
what when where which who why will with would you your"""
# So that "addition" meets "adding", and "multiplication" meets "multiply".
_ENDING = re.compile(r"(?<=...)(ication|ition|ation|ion|ied|ed|y)$")


class Named(NamedTuple):
    skills: tuple[str, ...]
    problems: tuple[str, ...] = ()
    """If there are any, only these problems of those skills are meant."""
    exact: bool = False
    """The words were an id, a whole name or a topic, so they leave nothing to choose."""


def is_exact(curriculum: Curriculum, words: str) -> bool:
    key = words.strip().casefold()
    names = (name for skill in curriculum.skills.values() for name in (skill.id, skill.name, skill.topic))
    return bool(key) and key in map(str.casefold, names)


def named(curriculum: Curriculum, words: str) -> Named:
    """Raises `UnknownSkill` if the words name nothing."""
    if is_exact(curriculum, words):
        return Named(curriculum.find(words), exact=True)
    stems = stems_of(words)
    if facts := list(_facts(curriculum, stems)):
        skills = tuple(dict.fromkeys(fact.skill for fact in facts))
        return Named(skills, tuple(sorted(fact.text for fact in facts)))
    names = {id: _names(skill, _NEGATION in stems) for id, skill in curriculum.skills.items() if stems}
    phrase = f" {' '.join(stems)}"
    in_order = [id for id in names if any(phrase in f" {' '.join(name)}" for name in names[id])]
    in_any_order = [id for id in names if set(stems) <= set().union(*names[id])]
    if found := tuple(in_order or in_any_order):
        return Named(found)
    try:
        return Named(curriculum.find(words))
    except UnknownSkill:
        if found := _all_but(curriculum, words) or _several(curriculum, words):
            return Named(found)
        raise


def _all_but(curriculum: Curriculum, words: str) -> tuple[str, ...]:
    """ "Addition without regrouping", where the skills say "without carrying"."""
    wanted, *unwanted = re.split(
        rf"\b(?:{_NEGATION}|with no|but not|except|no)\b", words.casefold(), maxsplit=1
    )
    if not unwanted or not stems_of(wanted):
        return ()
    left_out = named(curriculum, unwanted[0]).skills
    rest = [id for id in named(curriculum, wanted).skills if id not in left_out]
    return tuple([id for id in rest if _NEGATION in stems_of(curriculum.skills[id].name)] or rest)


def _several(curriculum: Curriculum, words: str) -> tuple[str, ...]:
    """ "Addition, subtraction". In "adding and subtracting fractions", the last word goes with both."""
    parts = [part.split() for part in re.split(r"[,;/&+]|\b(?:and|or)\b", words.casefold()) if stems_of(part)]
    found: dict[str, None] = {}
    for part in parts if len(parts) > 1 else ():
        try:
            meant = named(curriculum, " ".join(part + parts[-1][1:] * (len(part) == 1)))
        except UnknownSkill:
            meant = named(curriculum, " ".join(part))
        if meant.problems:
            return ()
        found |= dict.fromkeys(meant.skills)
    return tuple(found)


def stems_of(text: str) -> list[str]:
    """So that "borrow", "borrows" and "borrowing" are one word."""
    words = (word for word in re.findall(r"\d+|[^\W\d_]+", text.casefold()) if word not in _FILLERS)
    return [re.sub(r"(?<=...)(ing|es|e|s)$", "", re.sub("ies$", "y", word)) for word in words]


_COMMON_STEMS = frozenset(stems_of(_COMMON))


def roots_of(text: str) -> tuple[str, ...]:
    """For searching free text: shorter than stems, and without the commonest words."""
    stems = (stem for stem in stems_of(unicodedata.normalize("NFKC", text)) if stem not in _COMMON_STEMS)
    return tuple(_ENDING.sub("", re.sub("ision$", "id", stem)) for stem in stems)


def _names(skill: Skill, negated: bool) -> list[list[str]]:
    """A skill "without borrowing" is not about borrowing, unless the parent said "without" too."""
    name = stems_of(skill.name)
    if _NEGATION in name and not negated:
        name = name[: name.index(_NEGATION)]
    others = (stems_of(other) for other in skill.also_called if ANY_NUMBER not in other)
    return [name, stems_of(skill.topic), stems_of(skill.strand), *others]


def _facts(curriculum: Curriculum, stems: list[str]) -> Iterator[Problem]:
    numbers = set(filter(str.isdigit, stems))
    words = set(stems) - numbers
    for skill in curriculum.skills.values() if numbers and words else ():
        if any(ANY_NUMBER in other and words <= set(stems_of(other)) for other in skill.also_called):
            problems = _every_problem(curriculum, skill)
            yield from (each for each in problems if numbers & set(re.findall(r"\d+", each.text)))


def _every_problem(curriculum: Curriculum, skill: Skill) -> list[Problem]:
    """A subject can only be asked for problems at random."""
    found: dict[str, Problem] = {}
    rng, fruitless = Random(skill.id), 0
    while fruitless < FRUITLESS_DRAWS and len(found) < MOST_FACTS:
        problem = curriculum.subject.generate_own(skill, rng)
        fruitless = fruitless + 1 if problem.text in found else 0
        found[problem.text] = problem
    return list(found.values())
