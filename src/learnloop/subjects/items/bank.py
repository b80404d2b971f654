"""The subject of a curriculum that is written in files alone."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Self

from learnloop.curriculum.keyed_text import split_key
from learnloop.curriculum.outline import Outline
from learnloop.curriculum.subject import Subject
from learnloop.curriculum.values import Misconception, Problem, Skill
from learnloop.errors import UnreadableProblem
from learnloop.subjects.items import checks
from learnloop.subjects.items.item import Asked, Item, split_text
from learnloop.subjects.items.marking import exact, loose
from learnloop.subjects.items.reading import MAX_CHOICES, read_misconceptions, with_concepts
from learnloop.subjects.items.subject import ItemSubject
from learnloop.subjects.items.versions import read_items
from learnloop.text import quoted


class ItemBank(ItemSubject):
    """Asks the questions that an author lists."""

    def __init__(
        self,
        skills: Mapping[str, Skill],
        items: Mapping[str, Sequence[Item]],
        misconceptions: Mapping[str, Misconception],
        lessons: Mapping[str, str],
        customary: frozenset[str],
    ) -> None:
        super().__init__(skills, misconceptions, lessons, customary)
        self.items = {skill: [each for each in found if not each.currency] for skill, found in items.items()}
        """Those that are asked, each listed under every skill that it takes."""
        self._versions = {
            currency: ItemBank(skills, _in_currency(items, currency), misconceptions, lessons, customary)
            for currency in {item.currency for found in items.values() for item in found if item.currency}
        }
        self.sharing: dict[str, set[str]] = {}
        self._by_id: dict[str, Item] = {}
        self._by_question: dict[str, list[Item]] = defaultdict(list)
        self._by_look: dict[tuple[str, frozenset[str]], Item] = {}
        for item in (item for found in items.values() for item in found):
            self._by_question[loose(item.question)].append(item)
            self._by_look[exact(item.head), frozenset(item.choices)] = item
            if item.id:
                self._by_id[item.id] = item
            for other in () if item.currency else item.also:
                self.items[other].append(item)
                self.sharing.setdefault(other, set()).add(item.skill)
        self.untaught = frozenset(
            skill
            for skill, found in self.items.items()
            if not lessons[skill] and not any(item.has_key or item.steps for item in found)
        )

    @classmethod
    def read(cls, outline: Outline) -> Callable[[], Self]:
        rules = read_misconceptions(outline)
        placed: list[checks.Placed] = []
        items: dict[str, list[Item]] = {}
        lessons: dict[str, str] = {}
        empty, customary = [], set()
        for skill, table in outline.tables:
            lessons[skill.id] = table.text("lesson")
            found = read_items(table, skill.id, rules)
            if not table.flag("metric", True):
                customary.add(skill.id)
            # A skill with templates is here only for its other keys, and an unknown one has its own fault.
            is_stray = "template" in table.data and table.has_unread_keys()
            if (table.data.get("item") == [] or not table.has("item")) and not is_stray:
                empty.append((skill.id, table))
            items[skill.id] = [item for item, _ in found]
            placed += found
        shared_skills = {id for item, _ in placed for id in item.also}
        for table in (table for id, table in empty if id not in shared_skills):
            table.fault(f"{table.label} has no items; start each with [[skill.item]] or [[skill.template]]")
        checks.check_other_skills(placed, outline.skills)
        checks.check_items(placed)
        tables = {id: table for id, (_, table) in rules.items()}
        checks.check_misconceptions(tables, [item for item, _ in placed], outline.in_templates)
        described = with_concepts(rules, [(item.skill, item.wrong) for item, _ in placed], outline.skills)
        return lambda: cls(outline.skills, items, described, lessons, frozenset(customary))

    def in_currency(self, currency: str) -> Subject:
        return self._versions.get(currency, self)

    def generate(self, skill: Skill, rng: Random) -> Problem:
        item = rng.choice(self.items[skill.id])
        choices = rng.sample(item.choices, len(item.choices)) if item.shuffle else item.choices
        asked = Asked(item, tuple(choices))
        return asked.problem().under(skill.id).carrying(asked, self._read)

    def parse(self, text: str) -> Problem:
        asked = self._read(text)
        return asked.problem().carrying(asked, self._read)

    def _find(self, text: str) -> Asked:
        """An id outlasts any rewording. Without one, the question and its right choice must be the same."""
        question, id, shown = split_text(text)
        if unchanged := self._by_look.get((exact(question), frozenset(shown))):
            return Asked(unchanged, tuple(dict.fromkeys(shown)))
        bare = question.removesuffix(f"[{id}]")
        by_id = self._by_id.get(id) or self._by_id.get(question)
        asking = self._by_question.get(loose(question)) or self._by_question.get(loose(bare), [])
        found = [by_id] if by_id else asking
        for closer in (
            lambda item: exact(item.question) == exact(question),
            lambda item: item.answers[0] in shown,
        ):
            found = list(filter(closer, found)) or found
        if len(found) > 1:
            example = quoted(found[0].text(found[0].choices), 200)
            raise UnreadableProblem(f"Several items ask {quoted(question)}; say which, as in {example}.")
        lacks_key = found and found[0].has_key and shown and not any(map(found[0].is_right, shown))
        if not found and (keyed := split_key(text)):
            raise UnreadableProblem(
                f"The curriculum has no question {quoted(keyed[0])}, and only maths takes one by its key."
            )
        if not found or len(shown) > MAX_CHOICES or lacks_key:
            raise UnreadableProblem(f"The curriculum has no question {quoted(text)}.")
        return Asked(found[0], shown or found[0].choices)


def _in_currency(items: Mapping[str, Sequence[Item]], currency: str) -> dict[str, list[Item]]:
    """Each skill's items in this currency, or its own where it has no such version."""
    return {
        skill: [replace(item, currency="") for item in found if item.currency == currency]
        or [item for item in found if not item.currency]
        for skill, found in items.items()
    }
