"""Skills and their problems: making one for a skill, and finding the skill for any that is typed."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from math import inf
from random import Random
from typing import NamedTuple

from learnloop.curriculum.values import Skill
from learnloop.errors import CurriculumError, UnreadableProblem
from learnloop.subjects.maths.parser.reading import read_drawn, read_question
from learnloop.subjects.maths.questions import Operation, Question, written
from learnloop.subjects.maths.skills.features import FEATURES, features_of
from learnloop.subjects.maths.skills.patterns import Numeral, Pattern, outline_parts
from learnloop.text import quoted

# The rarest bundled skill accepts about one draw in thirty.
MAX_DRAWS = 2000
# In finding the nearest skill, against 1 for each power of ten in size.
OTHER_FEATURE = 1.5
OTHER_SHAPE = 12.0
OTHER_FAMILY = 40.0
# In log-odds, from the smallest numbers of a skill to its largest.
SIZE_DIFFICULTY = 1.4

Examples = dict[tuple[str, bool], Question]
"""A question for each template, with and without decimals."""


class SkillPattern(NamedTuple):
    skill: Skill
    pattern: Pattern
    has: frozenset[str]
    lacks: frozenset[str]
    form: str
    kind: str

    def misfits(self, features: tuple[str, ...]) -> int:
        return len(self.has.difference(features)) + len(self.lacks.intersection(features))


class Placement(NamedTuple):
    skill: Skill
    difficulty: float
    features: tuple[str, ...]
    exact: bool


class Syllabus:
    """Where two skills fit a problem, it belongs to the lower grade, and then to the one listed first."""

    def __init__(self, skills: Mapping[str, Skill]) -> None:
        examples: Examples = {}
        self._by_skill = {skill.id: list(_skill_patterns(skill, examples)) for skill in skills.values()}
        # A skill's patterns give the same texts again and again, and most of all those of number facts.
        self._place_drawn = lru_cache(maxsize=4096)(self.place)
        self._by_form: dict[str, list[SkillPattern]] = {}
        self._by_template: dict[tuple[str, str], list[SkillPattern]] = {}
        for skill in sorted(skills.values(), key=lambda skill: skill.grade):
            for candidate in self._by_skill[skill.id]:
                self._by_form.setdefault(candidate.form, []).append(candidate)
                self._by_template.setdefault((candidate.pattern.template, candidate.kind), []).append(
                    candidate
                )

    def draw(self, skill: Skill, rng: Random) -> tuple[Question, Placement]:
        candidates = self._by_skill[skill.id]
        first = rng.randrange(len(candidates))
        for attempt in range(MAX_DRAWS):
            # Stay with a pattern for a while, or those that are hard to satisfy would seldom be asked.
            candidate = candidates[(first + attempt // 50) % len(candidates)]
            try:
                question, features = _read(candidate.pattern.draw(rng))
            except UnreadableProblem:
                continue
            if "negative" not in features and not candidate.misfits(features):
                placement = self._place_drawn(question, features)
                if placement.exact and placement.skill.id == skill.id:
                    return question, placement
        raise CurriculumError(
            f"No problem can be made for the skill {quoted(skill.id)}: none has the features that it asks "
            "for, or an earlier skill takes them all."
        )

    def place(self, question: Question, features: tuple[str, ...]) -> Placement:
        """The skill that the question fits, or else the nearest."""
        if question.like:
            return self.place(question.like, features)._replace(exact=False)
        kind = question.kind
        own_template, own_numerals = outline_parts(question.outline or question.text)
        for candidate in self._by_template.get((own_template, kind), ()):
            if candidate.pattern.may_fit(own_numerals) and not candidate.misfits(features):
                distance, height = candidate.pattern.measure(own_numerals)
                if not distance:
                    return _placement(candidate, height, features, "negative" not in features)
        spellings = [(own_template, own_numerals), *map(outline_parts, _respellings(question))]
        least, nearest = inf, None
        # Larger problems than any skill's are the usual strays, so start from the top grade.
        for candidate in reversed(self._by_form.get(question.form, ())):
            apart = OTHER_FEATURE * candidate.misfits(features) + OTHER_FAMILY * (candidate.kind != kind)
            if apart <= least:
                distance, height = _distance(candidate.pattern, spellings)
                if apart + distance <= least:
                    least, nearest = apart + distance, (candidate, height)
        if nearest is None:
            raise UnreadableProblem(f"No skill in this curriculum has problems like {quoted(question.text)}.")
        return _placement(*nearest, features, False)


@lru_cache(maxsize=4096)
def _read(drawn: str) -> tuple[Question, tuple[str, ...]]:
    question = read_drawn(drawn)
    return question, features_of(question)


def _distance(pattern: Pattern, spellings: list[tuple[str, list[Numeral]]]) -> tuple[float, float]:
    if measures := [pattern.measure(numerals) for shape, numerals in spellings if shape == pattern.template]:
        return min(measures)
    shape, numerals = spellings[0]
    unlike = len(set(pattern.template) ^ set(shape)) / 2 + abs(len(pattern.slots) - len(numerals))
    return OTHER_SHAPE + unlike, 0.75


def _respellings(question: Question) -> Iterator[str]:
    if question.form in ("+", "*", "compare") and len(question.numbers) == 2:
        yield written(Operation(question.form.replace("compare", "?"), *question.numbers[::-1]))
    if question.wanted == "lowest" and question.tree:
        yield written(question.tree)


def _placement(candidate: SkillPattern, height: float, features: tuple[str, ...], exact: bool) -> Placement:
    extra = sum(FEATURES[feature] for feature in features if feature not in candidate.has)
    difficulty = SIZE_DIFFICULTY * (height - 0.5) + extra / 2
    return Placement(candidate.skill, round(min(max(difficulty, -1.5), 1.5), 2), features, exact)


def _skill_patterns(skill: Skill, examples: Examples) -> Iterator[SkillPattern]:
    def fault(what: str) -> CurriculumError:
        return CurriculumError(f"The problems of the skill {quoted(skill.id)} {what}.")

    lists: dict[str, list[str]] = {"like": [], "has": [], "lacks": []}
    for key, value in skill.settings.items():
        if key not in lists:
            raise fault(f"have the setting {quoted(key)}, which is not one of like, has and lacks")
        lists[key] = list(value) if isinstance(value, list | tuple) else [value]
        if not all(isinstance(entry, str) for entry in lists[key]):
            raise fault(f"need text, or a list of texts, for {key}")
    if not lists["like"]:
        raise fault('need a pattern, such as like = "{10..99} - {10..99}"')
    for feature in lists["has"] + lists["lacks"]:
        if feature not in FEATURES:
            raise fault(f"name the unknown feature {quoted(feature)}")
    for text in lists["like"]:
        try:
            pattern = Pattern(text)
            shape = (pattern.template, any(slot.places for slot in pattern.slots))
            example = examples.get(shape) or examples.setdefault(shape, _example(pattern))
        except ValueError as error:
            raise fault(f"cannot use the pattern {quoted(text)}: {str(error).rstrip('.')}") from None
        has, lacks = frozenset(lists["has"]), frozenset(lists["lacks"])
        yield SkillPattern(skill, pattern, has, lacks, example.form, example.kind)


def _example(pattern: Pattern) -> Question:
    """A question that the pattern gives, which shows its form and that it is spelled as problems are."""
    rng = Random(0)
    for _ in range(200):
        with suppress(UnreadableProblem):
            question = read_drawn(pattern.draw(rng))
            break
    else:
        # This says why it cannot be read, or finds how a sheet's wording should have been spelled.
        question = read_question(pattern.draw(rng))
    spelled = question.outline or question.text
    if outline_parts(spelled)[0] != pattern.template:
        raise ValueError(f"it must be spelled in the same way as {quoted(spelled)}")
    return question
