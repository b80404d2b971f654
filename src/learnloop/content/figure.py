"""What a figure is: one class with its data, its ASCII, its SVG and its speech, and perhaps its marking."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Protocol, TypeVar

from learnloop.content.inputs import InputKind

if TYPE_CHECKING:
    from learnloop.content.drawing import Drawing

GAP = "_"
# Fits a terminal of 80 columns inside a panel, with the margin.
WIDEST = 70
# The share of slips on a picture that are one small step out. An estimate.
NEAR_MISS = 0.5

T = TypeVar("T")


class Settings(Protocol):
    """The keys of an item, or of a template once its formulas are filled in."""

    @property
    def data(self) -> Mapping[str, object]: ...
    def has(self, key: str) -> bool: ...
    def text(self, key: str, default: str = "") -> str: ...
    def texts(self, key: str) -> tuple[str, ...]: ...
    def value(self, key: str, kind: type[T], default: T, wanted: str) -> T: ...
    def unchecked(self, key: str) -> object: ...
    def table(self, key: str, example: str) -> "Settings": ...
    def fault(self, cause: str, *keys: str | int) -> None: ...


class Figure(ABC):
    """A block that is drawn. Each kind is a frozen dataclass with a `kind` field."""

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def kind(self) -> str: ...

    @abstractmethod
    def ascii(self) -> list[str]:
        """Its lines in a terminal. A picture with none, or with one past `WIDEST`, is described instead."""

    @abstractmethod
    def draw(self) -> "Drawing": ...

    @abstractmethod
    def spoken(self) -> list[str]:
        """Its rows in words, which never give the answer that it asks for."""

    @property
    def has_space(self) -> bool:
        """Whether, on paper, it has a gap or a line for the answer."""
        return False

    @property
    def is_fair_in_text(self) -> bool:
        """Whether a question that has it can be put in a terminal, neither given away nor left unclear."""
        return True

    def takes(self, kind: InputKind) -> bool:
        """Whether, on the child's screen, an answer of this kind is put into it."""
        return False


class Picture(Figure):
    """Says what is there. A voice passes over it, unless the listener cannot see."""

    __slots__ = ()

    keys: ClassVar[tuple[str, ...]] = ()
    """Those by which an item or a template asks for it."""
    is_in_prompt: ClassVar[bool] = True
    """Whether `Problem.prompt` draws it. If not, the question's words must be enough."""
    has_opening: ClassVar[bool] = False
    """Whether it has an `opening`, so that a template needs it even to word its question."""

    @classmethod
    def read(cls, table: Settings) -> "Picture | None":
        """None if its keys are absent, or have a fault."""
        return None

    @property
    def opening(self) -> str:
        """Words that stand for it before the question, in the problem's stored text and its prompt."""
        return ""


class Mistake(NamedTuple):
    """A misconception that a way of answering brings with it. Its fields are those of `Misconception`."""

    id: str
    name: str
    description: str
    remedy: str
    at_home: str = ""


class Answerable(Picture):
    """A picture that the child answers on. On the screen, the script that registers its `kind` runs it."""

    __slots__ = ()

    mistakes: ClassVar[tuple[Mistake, ...]] = ()
    is_drawn_on: ClassVar[bool] = True
    """On paper the child draws in it, so it stays large enough for a pencil."""
    answer_label: ClassVar[str] = "Answer"
    """Beside the line on a worksheet, where the answer is written as text."""

    def takes(self, kind: InputKind) -> bool:
        return kind is InputKind.PICTURE

    @property
    def options(self) -> tuple[str, ...]:
        """Every answer that can be sent, if they are few."""
        return ()

    @property
    @abstractmethod
    def wanted(self) -> str:
        """What to ask for when an answer cannot be read."""

    @abstractmethod
    def understood(self, typed: str) -> str | None:
        """The answer in its one spelling. None if it is no answer on this picture."""

    @abstractmethod
    def answers_for(self, value: str) -> tuple[str, ...]:
        """The answers that count as this value of the author's, the best first."""

    def objection(self, value: str) -> str | None:
        """For the author: why this cannot be the right answer."""
        return None if self.answers_for(value) else "cannot be given on this picture"

    def mistaken(self, value: str) -> Mapping[str, str]:
        """The value that each of its `mistakes` gives in place of this right one, where it applies."""
        return {}

    def slip_chance(self, answer: str, right: str) -> float:
        """The chance that a slip gives this answer. Both are as `understood` gives them."""
        near = self.near_misses(right)
        return NEAR_MISS / len(near) if answer in near else 0.0

    def near_misses(self, right: str) -> Sequence[str]:
        """The answers that are one small step from this one."""
        return ()

    def answered(self, answer: str) -> Picture:
        """The picture with this answer made in it, for a worked example."""
        return self

    def controls(self) -> Mapping[str, object] | None:
        """What its script needs beside its data and its drawing."""
        return None

    def setting(self, answer: str) -> Sequence[int]:
        """Its script's state for an answer as `understood` gives it, so that the right one can be shown."""
        return ()
