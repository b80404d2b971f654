"""One question of an item bank, and that question as it was put to a child."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from string import ascii_lowercase

from learnloop import content
from learnloop.content import Block, Blocks, Choices, Input, InputKind, Option, Preformatted, Text
from learnloop.curriculum.values import FORMS, Problem
from learnloop.subjects.items.figures import Figures
from learnloop.subjects.items.marking import Marking, plain
from learnloop.subjects.items.on_picture import OnPicture
from learnloop.subjects.items.steps import StepText
from learnloop.text import quoted

BLANK = re.compile(r"\{([\w-]+)\}")
_CHOICE = re.compile(r" \| (?:[a-z]|\d\d?)\) ")
_LABEL = re.compile(r"\(?(\w\w?)(?:[).:] ?(.*))?")
_ARTICLE = re.compile(r"(?:^|(?<=[.!?:] ))A (?!(?:is|has|and|or)\b)")
_ID = re.compile(r"\[([^\[\]]+)\]$")


def fill(text: str, values: Mapping[str, str]) -> str:
    """Put a value in each {blank}. This is plain replacement: nothing is worked out or looked up."""
    return BLANK.sub(lambda blank: values.get(blank[1], blank[0]), text) if "{" in text else text


def gives_away(hint: str, answer: str) -> bool:
    if answer == "A":
        # The letter of a place in a picture is not the word "a".
        return bool(re.search(r"\bA\b", _ARTICLE.sub("", hint)))
    hint, answer = plain(hint), plain(answer)
    return bool(answer) and answer in hint and bool(re.search(rf"(?<!\w){re.escape(answer)}(?!\w)", hint))


def labels(choices: Sequence[str]) -> Sequence[str]:
    """Letters, unless they could be taken for the choices themselves."""
    if any(len(choice) == 1 and choice.isalpha() for choice in choices):
        return [str(number + 1) for number in range(len(choices))]
    return list(ascii_lowercase[: len(choices)])


def split_text(text: str) -> tuple[str, str, tuple[str, ...]]:
    """The question, the id and the choices in a problem's text."""
    question, *choices = _CHOICE.split(" ".join(text.split()))
    id = _ID.search(question)
    return question, id[1] if id else "", tuple(choices)


@dataclass(frozen=True, slots=True)
class Item:
    skill: str
    id: str
    question: str
    answers: tuple[str, ...]
    """The one that is shown, then any others that are accepted. With no key, one that is empty."""
    marking: Marking
    choices: tuple[str, ...]
    shuffle: bool
    wrong: Mapping[str, tuple[str, ...]]
    """The answers that each misconception gives."""
    values: Mapping[str, str]
    """What goes in the blanks of `hints`, `steps` and `explain`."""
    hints: tuple[str, ...]
    steps: tuple[StepText, ...]
    explain: Mapping[str, str]
    picture: str
    difficulty: float
    figures: Figures | None = None
    also: tuple[str, ...] = ()
    """The other skills that it takes."""
    currency: str = ""
    """If there is one, the item is only for learners who have chosen it."""
    lesson: str = ""
    """In place of the skill's lesson."""
    form: str = FORMS[0]
    input: InputKind | None = None
    """The keypad that the author named."""

    def filled(self, text: str, **more: str) -> str:
        """A hint, a step or an explanation, with its blanks filled. Empty if it does not apply."""
        return fill(text, {**self.values, **more})

    def is_told_by(self, hint: str) -> bool:
        return any(gives_away(hint, answer) for answer in self.answers)

    @property
    def has_key(self) -> bool:
        return bool(self.answers[0])

    @property
    def head(self) -> str:
        return " ".join(self.question.split()) + (f" [{self.id}]" if self.id else "")

    @property
    def named(self) -> str:
        """For a parent."""
        return self.head

    def is_right(self, answer: str) -> bool:
        return any(self.marking.same(answer, right) for right in self.answers)

    def input_fault(self) -> str | None:
        """For the author: why this cannot be answered with the keypad that they named."""
        if not self.input:
            return None
        keypad, named = content.KEYPADS[self.input], f"the input '{self.input}'"
        if isinstance(self.marking, OnPicture):
            return f"a question that is answered on its picture cannot have {named}"
        if keypad.is_picked != bool(self.choices):
            return f"{named} {'needs' if keypad.is_picked else 'cannot have'} 'choices'"
        if keypad.choices and {*keypad.choices} != {*self.choices}:
            return f"{named} has its own choices"
        answer = self.answers[0]
        if self.has_key and not any(keypad.can_give(each, self.is_right) for each in self.answers):
            return f"the answer {quoted(answer)} cannot be given with {named}"
        return None

    def text(self, choices: Sequence[str]) -> str:
        """The stored form. It holds the choices as shown, so that a letter keeps its meaning for good."""
        return " | ".join([self.head, *_labelled(choices)])

    def shown(self, choices: Sequence[str]) -> str:
        """The stored form, without an id that holds the answer, as "flag-peru" does."""
        tells = self._without_answer(self.id) != self.id
        return (replace(self, id="") if tells else self).text(choices)

    @property
    def shown_figures(self) -> Figures | None:
        """An author may describe an image by the very thing that is asked: "the flag of France"."""
        figures = self.figures
        if not figures or not figures.description:
            return figures
        return replace(figures, description=self._without_answer(figures.description))

    def _without_answer(self, text: str) -> str:
        words = self.answers[0].split()
        if not words or words[0].casefold() not in text.casefold():
            return text
        answer = "[-_ ]".join(map(re.escape, words))
        return re.sub(rf"(?<![^\W_]){answer}(?![^\W_])", "...", text, flags=re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Asked:
    """An item, with its choices in the order shown."""

    item: Item
    choices: tuple[str, ...]

    def problem(self, template: str = "", outline: str = "", is_item: bool = True) -> Problem:
        item = self.item
        described = figures.as_text() if (figures := item.shown_figures) else ""
        lines = [
            item.question,
            item.picture,
            described,
            *(f"  {choice}" for choice in _labelled(self.choices)),
        ]
        prompt = "\n".join(filter(None, lines))
        is_drawn = item.picture or (figures and (figures.above or figures.in_prompt))
        name = item.id if item.id and not template else item.text(item.choices)
        return Problem(
            text=item.text(self.choices),
            prompt=prompt,
            answer=item.answers[0],
            skill=item.skill,
            difficulty=item.difficulty,
            features=tuple(item.wrong),
            item=name if is_item else None,
            layout=(figures.above if figures else "") + prompt if is_drawn else None,
            choices=tuple(zip(labels(self.choices), self.choices, strict=True)),
            wording=item.question,
            also=item.also,
            image=item.figures.named if item.figures else None,
            form=item.form,
            template=template,
            outline=outline,
            shown=item.shown(self.choices),
        )

    def blocks(self) -> Blocks:
        item = self.item
        # A picture that can be seen needs no words to stand for it.
        opening = item.figures.opening if item.figures else ""
        blocks: list[Block] = [Text(item.question.removeprefix(opening), "question")]
        blocks += figures.blocks() if (figures := item.shown_figures) else ()
        blocks += [Preformatted(item.picture)] if item.picture else []
        if self.choices:
            blocks.append(Choices(tuple(map(Option, labels(self.choices), self.choices))))
        return tuple(blocks)

    @property
    def options(self) -> tuple[str, ...]:
        """Every answer that can be given, where they are few."""
        marking = self.item.marking
        return marking.picture.options if isinstance(marking, OnPicture) else self.choices

    def input(self) -> Input:
        item = self.item
        if isinstance(item.marking, OnPicture):
            return Input(InputKind.PICTURE, self.options)
        if item.input or self.choices:
            return Input(item.input or InputKind.CHOICE, self.choices)
        return Input(
            content.keypad_for(item.question, item.answers[0], item.marking.name, item.is_right).kind
        )

    def meant(self, typed: str) -> str | None:
        """The answer in full, where a choice was picked by its label. None if it is not on offer."""
        item = self.item
        if not self.choices:
            return typed
        for choice in self.choices:
            if item.marking.same(typed, choice):
                return choice
        label = _LABEL.fullmatch(plain(typed))
        picked = dict(zip(labels(self.choices), self.choices, strict=True)).get(label[1]) if label else None
        if label and picked and (not label[2] or plain(picked) == label[2]):
            return picked
        return typed if item.is_right(typed) else None


def _labelled(choices: Sequence[str]) -> list[str]:
    return [f"{label}) {choice}" for label, choice in zip(labels(choices), choices, strict=True)]
