"""Templates beside another subject's problems: each problem is handled by the one that made it."""

import inspect
import re
from collections import ChainMap
from collections.abc import Callable, Mapping, MutableMapping
from contextlib import suppress
from copy import copy
from random import Random
from typing import Any, cast

from learnloop.curriculum.subject import Subject
from learnloop.curriculum.values import Mark, Misconception, Problem, Skill
from learnloop.errors import UnreadableProblem
from learnloop.subjects.templates.bank import TemplateBank

# Without a word, a text is a calculation, and is not worth a search of every template.
_WORD = re.compile(r"[^\W\d_]{2}")


class WithTemplates(Subject):
    def __init__(self, skills: Mapping[str, Skill], own: Subject, bank: TemplateBank) -> None:
        super().__init__({id: own.skills.get(id, skill) for id, skill in skills.items()})
        self.own, self.bank = own, cast(Subject, bank)
        self._own_forms: dict[str, tuple[str, ...]] = {}
        self._tag_in = bank.tag_in
        self.version = f"{own.version}.{bank.version}"
        # Not merged, since a subject may load its misconceptions only when they are needed.
        maps = (bank.misconceptions, own.misconceptions)
        self.misconceptions = ChainMap(*cast(tuple[MutableMapping[str, Misconception], ...], maps))
        self.templated = bank.templated
        self.untaught = own.untaught - bank.templated
        self.customary = own.customary | bank.customary
        self.sharing = own.sharing

    def in_currency(self, currency: str) -> Subject:
        local = copy(self)
        local.own, local.bank = self.own.in_currency(currency), self.bank.in_currency(currency)
        return local

    def generate(self, skill: Skill, rng: Random) -> Problem:
        """A skill's own problems come up half of the time, and its templates share the rest."""
        is_own = skill.id in self.own.skills and (skill.id not in self.templated or rng.random() < 0.5)
        return (self.own if is_own else self.bank).generate(skill, rng)

    def forms(self, skill: Skill) -> tuple[str, ...]:
        return tuple(dict.fromkeys(form for _, forms in self._makers(skill) for form in forms))

    def generate_in(self, skill: Skill, form: str, rng: Random) -> Problem:
        able = [maker for maker, forms in self._makers(skill) if form in forms]
        return rng.choice(able).generate_in(skill, form, rng) if able else self.generate(skill, rng)

    def _makers(self, skill: Skill) -> list[tuple[Subject, tuple[str, ...]]]:
        """Each subject that makes this skill's problems, with their forms."""
        if skill.id not in self._own_forms:
            self._own_forms[skill.id] = self.own.forms(skill) if skill.id in self.own.skills else ()
        templated = self.bank.forms(skill) if skill.id in self.templated else ()
        return [(self.own, self._own_forms[skill.id]), (self.bank, templated)]

    def generate_own(self, skill: Skill, rng: Random) -> Problem:
        return (self.own if skill.id in self.own.skills else self.bank).generate(skill, rng)

    def parse(self, text: str) -> Problem:
        if self._tag_in(text):
            return self.bank.parse(text)
        try:
            problem = self.own.parse(text)
        except UnreadableProblem:
            if found := self._untagged(text):
                return found
            raise
        # The subject may read a template's very question too, but it knows less of the mistakes in it.
        is_guest = problem.skill not in self.own.skills and problem.text != text
        return (is_guest and self._untagged(text)) or problem

    def _untagged(self, text: str) -> Problem | None:
        with suppress(UnreadableProblem):
            return self.bank.parse(text) if _WORD.search(text) else None
        return None

    def mark(self, problem: Problem, answer: str) -> Mark:
        return self._maker(problem).mark(problem, answer)

    def lesson(self, skill: Skill) -> str | None:
        return (self.bank if skill.id in self.templated else self.own).lesson(skill)

    def _maker(self, problem: object) -> Subject:
        return self.bank if isinstance(problem, Problem) and problem.template else self.own


def _passed_on(name: str) -> Callable[..., Any]:
    def method(self: WithTemplates, *given: Any, **named: Any) -> Any:
        return getattr(self._maker(given[0] if given else named.get("problem")), name)(*given, **named)

    return method


# By rule and not by list, so that a method which is added to `Subject` cannot be forgotten here.
for _name, _member in vars(Subject).items():
    if inspect.isfunction(_member) and _name not in vars(WithTemplates):
        setattr(WithTemplates, _name, _passed_on(_name))
