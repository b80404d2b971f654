"""One template, and the variant that each draw makes of it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from math import prod
from random import Random
from typing import Any

from learnloop.content.pictures import pictures_named
from learnloop.curriculum import tags
from learnloop.curriculum.course import MAX_ANSWER_CHARS, MAX_PROBLEM_CHARS
from learnloop.curriculum.tables import Table
from learnloop.curriculum.values import Skill
from learnloop.subjects.items.figures import opening_of, read_figures
from learnloop.subjects.items.item import Item, gives_away
from learnloop.subjects.items.marking import EXPRESSION, Marking
from learnloop.subjects.items.on_picture import mistakes_brought_by, put_on
from learnloop.subjects.items.reading import Shared
from learnloop.subjects.templates.formulas import formula
from learnloop.subjects.templates.notation import ANY_UNKNOWN, USUAL_UNKNOWNS
from learnloop.subjects.templates.values import FormulaError, Undefined
from learnloop.subjects.templates.wording import wording

# The draw that follows the learner's profile.
CURRENCY = "currency"
# A condition that one draw in a thousand meets is met within these 99 times in 100.
MOST_TRIES = 5000
# Long formulas get fewer tries, so that giving up takes about as long for any template.
MOST_CHARS_TRIED = 1_000_000
_NUMBER = re.compile(r"-?[0-9]+(?:[.:/][0-9]+)?")
_SOLUTION = re.compile(rf"[a-z] ?= ?{_NUMBER.pattern}")


class Variables(dict[str, Any]):
    """A draw's values. Each `let` is worked out when it is first needed."""

    def __init__(self, template: "Template", drawn: Mapping[str, Any]) -> None:
        super().__init__(drawn)
        self.template = template

    def __missing__(self, name: str) -> Any:
        text = self.template.lets[name]
        self[name] = value = self.fill(text) if "{" in text else formula(text)(self)
        return value

    def fill(self, text: str) -> str | None:
        return wording(text).fill(self, self.template.unknowns)

    def lines(self, texts: Sequence[str]) -> tuple[str, ...]:
        """Each on one line, without repeats or those that do not apply."""
        return tuple(dict.fromkeys(" ".join(line.split()) for line in map(self.fill, texts) if line))

    def pictures(self, given: Mapping[str, Any]) -> Table:
        """These keys as an item would have them, so that any picture of an item's serves a template too."""
        data = {key: found for key, each in given.items() if (found := _filled(each, self)) is not None}
        return _Pictures(self.template.table.document, [], data)

    def having(self, **more: str) -> "Variables":
        return Variables(self.template, {**self, **{n: v for n, v in more.items() if n not in self.template}})


@dataclass(frozen=True, slots=True, kw_only=True)
class Variant(Item):
    """Its `id` is its tag. Its hints, steps and explanations are filled in only when they are asked for."""

    variables: Variables

    @property
    def named(self) -> str:
        return " ".join(self.question.split())

    def filled(self, text: str, **more: str) -> str:
        with suppress(FormulaError):
            return self.variables.having(answer=self.answers[0], **more).fill(text) or ""
        return ""

    def is_told_by(self, hint: str) -> bool:
        """Also by its number without the unit or the "x =", unless the question has that number too."""
        is_amount = self.marking.of_amounts or _SOLUTION.fullmatch(self.answers[0])
        numbers = _NUMBER.findall(self.answers[0]) if is_amount else []
        bare = len(numbers) == 1 and numbers[0] not in _NUMBER.findall(self.question)
        return Item.is_told_by(self, hint) or (bare and gives_away(hint, numbers[0]))


@dataclass(frozen=True, eq=False)
class Template:
    id: str
    skill: Skill
    draws: Mapping[str, Sequence[Any]]
    where: tuple[str, ...]
    lets: Mapping[str, str]
    shared: Shared
    answers: tuple[str, ...]
    wrong: Mapping[str, tuple[str, ...]]
    pictures: Mapping[str, Any]
    """The keys that give it a picture, as the author wrote them."""
    lesson: str
    difficulty: str
    table: Table = field(repr=False)

    def __contains__(self, name: str) -> bool:
        return name in self.draws or name in self.lets

    @cached_property
    def size(self) -> int:
        """How many draws there are, whether or not they meet the condition."""
        return prod(map(len, self.draws.values()))

    @cached_property
    def currencies(self) -> list[Any]:
        """Empty if it asks about no money."""
        return list(map(_name_of, self.draws.get(CURRENCY, ())[:4]))

    @property
    def rules(self) -> list[str]:
        """The misconceptions that its variants may show."""
        return [*self.wrong, *mistakes_brought_by(self.pictures)]

    @cached_property
    def unknowns(self) -> str:
        return ANY_UNKNOWN if self.shared.marking == EXPRESSION or self.shared.answer_form else USUAL_UNKNOWNS

    @cached_property
    def tries(self) -> int:
        return min(MOST_TRIES, MOST_CHARS_TRIED // (1 + len("".join((*self.where, *self.lets.values())))))

    def index_of(self, places: Mapping[str, int]) -> int:
        """Each draw has a number, made from the place of each value in its range."""
        index = 0
        for name, values in reversed(list(self.draws.items())):
            index = index * len(values) + places[name]
        return index

    def variables(self, index: int) -> Variables:
        drawn = {}
        for name, values in self.draws.items():
            index, place = divmod(index, len(values))
            drawn[name] = values[place]
        return Variables(self, drawn)

    def allows(self, variables: Variables) -> bool:
        return all(formula(condition)(variables) for condition in self.where)

    def indexes(self, rng: Random, currency: str | None = None) -> Iterator[int]:
        """Draws at random, for as long as it is worth trying."""
        fixed = {CURRENCY: self.currencies.index(currency)} if currency in self.currencies else {}
        for _ in range(self.tries):
            index, stride = 0, 1
            for name, places in self._places.items():
                index += stride * fixed.get(name, rng.choice(places))
                stride *= len(places)
            yield index

    @cached_property
    def _places(self) -> dict[str, Sequence[int]]:
        """A value that is listed twice is drawn twice as often, and makes the same variant."""
        return {
            name: tuple(map(values.index, values)) if isinstance(values, tuple) else range(len(values))
            for name, values in self.draws.items()
        }

    def question(self, variables: Variables) -> str:
        """As it is stored, with the words that stand for a picture."""
        question = variables.fill(self.shared.question)
        if not question:
            raise Undefined("gives no question", self.shared.question)
        opened = (
            kind
            for kind in pictures_named(*self.pictures)
            if kind.has_opening and kind.keys[0] in self.pictures
        )
        return (
            opening_of(filter(None, (kind.read(self._pictures(variables, *kind.keys)) for kind in opened)))
            + question
        )

    def variant(self, index: int, question: str = "") -> Variant | None:
        """None if the draw fails the condition. `question` is an earlier wording. Raises `FormulaError`."""
        variables = self.variables(index)
        if not self.allows(variables):
            return None
        shared, question = self.shared, question or self.question(variables)
        answers, choices = variables.lines(self.answers[:1]), variables.lines(shared.choices)
        if not answers:
            raise Undefined("gives no answer", self.answers[0])
        answers += variables.lines(self.answers[1:])
        marking = shared.marking_of(answers[0], question).suited_to(
            question, answers[0], (), choices=bool(choices)
        )
        wrong = {rule: variables.lines(texts) for rule, texts in self.wrong.items()}
        pictures = self._pictures(variables, *self.pictures) if self.pictures else None
        figures = read_figures(pictures) if pictures else None
        if pictures and figures and (picture := figures.answered_on):
            answers, wrong, marking = put_on(picture, answers, wrong, bool(choices), pictures)
        tag = tags.tag(self.id, index, self.seal(self.skill.id, variables, answers, marking))
        if len(f"{question} [{tag}]{' | a) '.join(('', *choices))}") > MAX_PROBLEM_CHARS:
            raise FormulaError(f"makes a question of over {MAX_PROBLEM_CHARS:,} characters", shared.question)
        if any(
            len(each) > MAX_ANSWER_CHARS for texts in (answers, choices, *wrong.values()) for each in texts
        ):
            raise FormulaError(f"makes an answer of over {MAX_ANSWER_CHARS} characters", self.answers[0])
        for rule, texts in wrong.items():
            wrong[rule] = tuple(each for each in texts if not any(marking.same(each, x) for x in answers))
        variant = Variant(
            skill=self.skill.id,
            id=tag,
            question=question,
            answers=answers,
            marking=marking,
            choices=choices,
            shuffle=shared.shuffle,
            wrong={rule: texts for rule, texts in wrong.items() if texts},
            values={},
            hints=shared.hints,
            steps=shared.steps,
            explain=shared.explain,
            picture=pictures.text("picture", keep_indent=True) if pictures else "",
            figures=figures,
            difficulty=self._difficulty(variables),
            currency=_name_of(variables[CURRENCY]) if CURRENCY in self.draws else "",
            lesson=self.lesson,
            form=shared.form,
            input=shared.input,
            variables=variables,
        )
        if cause := variant.input_fault():
            raise Undefined(f"gives no question that can be answered: {cause}", self.answers[0])
        return variant

    def seal(self, skill: str, variables: Variables, answers: Sequence[str], marking: Marking) -> int:
        """It changes with anything that could change a mark."""
        drawn = sorted((name, variables[name]) for name in self.draws)
        return tags.seal(repr((skill, drawn, tuple(answers), marking.name, marking.forms)))

    def _difficulty(self, variables: Variables) -> float:
        value = formula(self.difficulty)(variables) if self.difficulty else 0
        if isinstance(value, str | tuple | dict | None):
            raise FormulaError("must give a number", self.difficulty)
        return float(min(3, max(-3, value)))

    def _pictures(self, variables: Variables, *keys: str) -> Table:
        return variables.pictures({key: self.pictures[key] for key in keys if key in self.pictures})


def _name_of(currency: Any) -> Any:
    return currency.get("name") if isinstance(currency, dict) else currency


class _Pictures(Table):
    def fault(self, cause: str, *keys: str | int, warning: bool = False) -> None:
        if not warning:
            raise Undefined(f"gives no picture: {cause}", str((*self._keys, *keys)[0]))


def _filled(given: Any, variables: Variables) -> Any:
    if isinstance(given, list):
        return [each for each in (_filled(each, variables) for each in given) if each is not None]
    if isinstance(given, dict):
        return {key: _filled(each, variables) for key, each in given.items()}
    if not isinstance(given, str) or "{" not in given:
        return given
    text = wording(given)
    if text.words == ["", ""] and isinstance(entries := text.slots[0].formula(variables), tuple):
        return [each for each in entries if each is not None]
    return variables.fill(given)
