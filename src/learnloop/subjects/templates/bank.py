"""The subject that makes a curriculum's templates into problems, and finds them again from their text."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import cache, lru_cache
from itertools import chain
from random import Random

from learnloop.curriculum.subject import Subject
from learnloop.curriculum.tags import Tag, read_tag
from learnloop.curriculum.values import USUAL_CURRENCY, Misconception, Problem, Skill
from learnloop.errors import CurriculumError, UnreadableProblem
from learnloop.subjects.items.item import Asked, split_text
from learnloop.subjects.items.reading import MAX_CHOICES
from learnloop.subjects.items.subject import ItemSubject
from learnloop.subjects.templates.checks import trial_draws
from learnloop.subjects.templates.search import draws_asking, is_searchable
from learnloop.subjects.templates.shelf import Shelf
from learnloop.subjects.templates.template import Template, Variant
from learnloop.subjects.templates.values import FormulaError
from learnloop.subjects.templates.wording import wording
from learnloop.text import quoted

# A skill with no more variants than this is met again and again, so each is remembered as an item is.
# A set is gone through and reviewed one by one, which for twenty clock faces would crowd out all else.
MOST_ITEMS = 12


class TemplateBank(ItemSubject):
    """Makes problems from templates, and finds them again from their text.

    The log stores the question as it was asked, then a tag such as `[fence kdwbxt]`, which holds the draw and
    a checksum of its values and its answer. So a stored answer always keeps its question and its mark, and
    counts for its skill. If you change the wording, or the ranges, hints, steps or wrong formulas, it is
    diagnosed by today's wrong formulas. It no longer points to a misconception if you change the answer, the
    marking, the `id` or the variables' names, change the wording and the ranges together, narrow the ranges
    to leave it out, or remove the template.

    A question with no tag, as a parent types it for `record`, is found by searching up to 10,000 draws of
    each template. That needs a skill with no other problems, a question that is not wholly put together by
    `let`, and the same answer from every draw that fits.

    `discover` looks for a formula behind a template's wrong answers if its question has up to three whole
    numbers and its answer is whole. Otherwise it finds only wrong answers that recur on one variant.
    """

    def __init__(
        self,
        skills: Mapping[str, Skill],
        templates: Shelf,
        misconceptions: Mapping[str, Misconception],
        lessons: Mapping[str, str],
        customary: frozenset[str],
        mixed: Collection[str],
    ) -> None:
        """`mixed` has the skills for which another subject makes problems too."""
        super().__init__(skills, misconceptions, lessons, customary)
        self.templates = templates
        self.templated = frozenset(templates)
        self._currency = ""
        """A learner's, in the copy that makes their problems."""
        self._mixed = mixed
        self._of_items = cache(self._is_a_set)
        self._variant = lru_cache(maxsize=4096)(_variant)
        self._found = lru_cache(maxsize=4096)(self._search)

    def in_currency(self, currency: str) -> Subject:
        if not self.templates.has_money:
            return self
        local = copy(self)
        local._currency = currency  # noqa: SLF001 (its own copy)
        return local

    def generate(self, skill: Skill, rng: Random) -> Problem:
        return self.generate_in(skill, "", rng)

    def forms(self, skill: Skill) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.shared.form for each in self.templates[skill.id]))

    def generate_in(self, skill: Skill, form: str, rng: Random) -> Problem:
        currency = self._currency or USUAL_CURRENCY
        suiting = self._suiting(skill.id, currency) or self.templates[skill.id]
        template = rng.choice([each for each in suiting if each.shared.form == form] or suiting)
        # The draws that were tried on loading are known to hold a variant, however rare those are.
        for index in chain(template.indexes(rng, currency), trial_draws(template)):
            if variant := self._variant(template, index):
                choices = rng.sample(variant.choices, len(variant.choices)) if variant.shuffle else None
                return self._problem(Asked(variant, tuple(choices or variant.choices)))
        raise CurriculumError(f"No draw of the template {quoted(template.id)} makes a question.")

    def parse(self, text: str) -> Problem:
        """A learner's copy refuses another currency, so that their old problems are not asked or taught."""
        asked = self._read(text)
        foreign = self._currency and asked.item.currency not in ("", self._currency)
        if foreign and self._suiting(asked.item.skill, self._currency):
            raise UnreadableProblem(f"The question {quoted(text)} is not in {self._currency}.")
        return self._problem(asked)

    def _is_a_set(self, skill: str) -> bool:
        """Beside a skill's own items, a template is another form, and nothing more to remember."""
        size = sum(each.size / max(1, len(each.currencies)) for each in self.templates[skill])
        return skill not in self._mixed and (self.skills[skill].fluency or size <= MOST_ITEMS)

    def _suiting(self, skill: str, currency: str) -> list[Template]:
        return [each for each in self.templates[skill] if not each.currencies or currency in each.currencies]

    def _problem(self, asked: Asked) -> Problem:
        variant = asked.item
        assert isinstance(variant, Variant)
        template = variant.variables.template
        outline = wording(template.shared.question).outline(variant.variables)
        problem = asked.problem(template.id, outline, is_item=self._of_items(variant.skill))
        return problem.carrying(asked, self._read)

    def _find(self, text: str) -> Asked:
        if asked := self._found(text):
            return asked
        raise UnreadableProblem(f"The curriculum has no question {quoted(text)}.")

    def tag_in(self, text: str) -> Tag | None:
        tag = read_tag(split_text(text)[1]) if "]" in text else None
        return tag if tag and tag.template in self.templates.skills_by_id else None

    def _search(self, text: str) -> Asked | None:
        head, id, shown = split_text(text)
        if tag := self.tag_in(text):
            variant = self._tagged(head.removesuffix(f"[{id}]").rstrip(), id, tag)
        else:
            variant = self._only_one(head, shown)
        if not variant or len(shown) > MAX_CHOICES or (shown and not any(map(variant.is_right, shown))):
            return None
        return Asked(variant, tuple(dict.fromkeys(shown)) or variant.choices)

    def _tagged(self, question: str, id: str, tag: Tag) -> Variant | None:
        """The variant as it was asked. None once an edit has changed its answer, so that its mark stands."""
        templates = self.templates.called(tag.template)
        drawn = [each for template in templates if (each := self._variant(template, tag.draw))]
        if unchanged := next((each for each in drawn if each.head == f"{question} [{id}]"), None):
            return unchanged
        moved = ((each, index) for each in templates for index in draws_asking(each, question))
        for template, index in chain(((each, tag.draw) for each in templates), moved):
            if question and (variant := _variant(template, index, question)):
                sealed = variant.variables, variant.answers, variant.marking
                if any(
                    template.seal(id, *sealed) == tag.seal for id in (variant.skill, *template.skill.formerly)
                ):
                    return replace(variant, id=id)
        return None

    def _only_one(self, question: str, shown: Sequence[str]) -> Variant | None:
        """A text with no tag. In a skill that has problems of its own, such a text is one of those."""
        unmixed = (self.templates[skill] for skill in self.templates if skill not in self._mixed)
        found: list[Variant] = []
        searched = filter(is_searchable, chain(*unmixed))
        for variant in (each for template in searched for each in self._asking(template, question)):
            found.append(variant)
            if not shown and variant.answers[0] != found[0].answers[0]:
                break
        found = [each for each in found if set(each.choices) == set(shown)] or found
        if any(each.answers[0] != found[0].answers[0] for each in found):
            example = quoted(found[0].text(found[0].choices), 200)
            raise UnreadableProblem(f"Several variants ask {quoted(question)}; say which, as in {example}.")
        return found[0] if found else None

    def _asking(self, template: Template, question: str) -> Iterator[Variant]:
        return filter(None, (self._variant(template, index) for index in draws_asking(template, question)))


def _variant(template: Template, index: int, question: str = "") -> Variant | None:
    """A draw for which a formula has no value is passed over. `curriculum check` reports it."""
    with suppress(FormulaError):
        return template.variant(index, question) if index < template.size else None
    return None
