"""The values that a curriculum is made of."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Final, Literal, Self, TypeVar, cast

from learnloop.content import WorkStep as WorkStep

# The marking of an item that has no key.
BY_APP = "app"
Currency = Literal["dollars", "pounds", "euros"]
USUAL_CURRENCY: Final = "dollars"
CLAIM = "claim"
# The forms in which a question can be put, each with a parent's words for it.
IN_FORM = {
    "symbols": "in numbers alone",
    "picture": "in a picture",
    "story": "in a story",
    "number-line": "on a number line",
    CLAIM: "as a statement to judge",
}
FORMS = tuple(IN_FORM)

_Q = TypeVar("_Q")


@dataclass(frozen=True, slots=True)
class Skill:
    """One thing to learn, as fine as the mistakes that are made in it."""

    id: str
    name: str
    grade: int
    requires: tuple[str, ...] = ()
    standards: tuple[str, ...] = ()
    topic: str = ""
    """The group that a parent would name, such as "fractions"."""
    fluency: bool = False
    """Its problems are facts that should come to be recalled rather than worked out."""
    formerly: tuple[str, ...] = ()
    """Earlier ids, so that a renamed skill keeps its attempts."""
    settings: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)
    """What the subject needs in order to make this skill's problems."""
    also_called: tuple[str, ...] = ()
    """A parent's other words for it, such as "regrouping"."""
    listed: bool = False
    """Its problems are the words of a parent's list. It is dictated, and is no step of the course."""
    strand: str = ""
    """A group of topics in which a child is placed apart, such as "geometry". The main one has no name."""


class _Carrier:
    """A problem's question is no field of it, so it is never compared, pickled, printed or put in JSON."""

    __slots__ = ("_question",)


@dataclass(frozen=True, slots=True)
class Problem(_Carrier):
    """One question. `text` is its stored form, which `Curriculum.parse` reads back."""

    text: str
    prompt: str
    answer: str
    """Empty for an item with no key, which only its app can mark."""
    skill: str
    """`NO_SKILL` for a question that no skill of the course is about."""
    difficulty: float = 0.0
    """How much harder than its skill's usual problem, in log-odds: about -1 to 1."""
    features: tuple[str, ...] = ()
    """Structural tags, such as "borrow-across-zero", by which similar problems are found."""
    item: str | None = None
    """A name, where this very question is met again and again: a number fact, a word."""
    layout: str | None = None
    """The problem set out on several lines for a fixed-width font, as in columns."""
    choices: tuple[tuple[str, str], ...] = field(default=(), compare=False, repr=False)
    """The label and the text of each choice that the prompt lists."""
    wording: str = field(default="", compare=False, repr=False)
    """The question in words, without the choices or the picture that the prompt may also have."""
    also: tuple[str, ...] = field(default=(), repr=False)
    """Other skills that it takes, besides `skill`."""
    image: str | None = field(default=None, compare=False, repr=False)
    """The address or the file of its picture, as its author gave it."""
    form: str = FORMS[0]
    """How it is put: "symbols", "picture", "story", "number-line" or "claim"."""
    template: str = field(default="", repr=False)
    """The id of the template that made it, if one did."""
    outline: str = field(default="", compare=False, repr=False)
    """A template's question with its numbers, and with "..." for the words that vary."""
    shown: str = field(default="", compare=False, repr=False)
    """`text`, less any part that would tell the child the answer, such as `[key: 14]`."""

    def __post_init__(self) -> None:
        if not self.wording:
            object.__setattr__(self, "wording", self.prompt)
        if not self.shown:
            # A subject that does not say may keep anything in brackets.
            object.__setattr__(self, "shown", self.prompt if "[" in self.text else self.text)

    def carrying(self, question: _Q, read: Callable[[str], _Q]) -> Self:
        """For a subject: keep with this problem the data that `read` would make of its text."""
        object.__setattr__(self, "_question", (read, question))
        return self

    def question(self, read: Callable[[str], _Q]) -> _Q:
        """For a subject: the question as data.

        The text is read, once, only if the problem came without it: from an app, a pickle or another subject.
        """
        reader, question = getattr(self, "_question", (None, None))
        if reader != read:
            self.carrying(question := read(self.text), read)
        return cast(_Q, question)

    @property
    def skills(self) -> tuple[str, ...]:
        return (self.skill, *self.also)

    @property
    def name(self) -> str:
        """What tells it from other problems, whatever the order of its choices."""
        return self.item or self.text

    def under(self, skill: str) -> "Problem":
        """The same problem, as practice of this one of its skills."""
        if skill not in self.also:
            return self
        return replace(self, skill=skill, also=tuple(each for each in self.skills if each != skill))


@dataclass(frozen=True, slots=True)
class Misconception:
    """A faulty procedure that children follow. The subject runs it."""

    id: str
    name: str
    """For a parent: "Takes the smaller digit from the larger"."""
    concept: str
    """The idea that is misunderstood, in a parent's words: "borrowing"."""
    description: str = ""
    """For a parent: what the child does, in a sentence."""
    remedy: str = ""
    """For the child: the right step, in a sentence that holds for any problem."""
    at_home: str = ""
    """For a parent: something to try at the kitchen table."""
    prevalence: float = 0.02
    """The share of children's answers that follow it, on problems where it would show."""
    habit: str = ""
    """Rules with the same habit tend to be held together, such as working tops and bottoms apart."""
    source: str = ""
    first_grade: int | None = None
    """Younger children have seldom met the method that it belongs to."""
    last_grade: int | None = None
    """Older children have mostly outgrown it."""


class Mark(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    WRONG_FORM = "wrong-form"
    """The right value, but not in the form that was asked for."""
