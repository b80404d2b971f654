"""What a subject makes of a child's working. Each chance is that of the answer and the working together."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from learnloop.content import Written


@dataclass(frozen=True, slots=True)
class WrongStep:
    """The first step of a child's working that went wrong."""

    row: str
    """A key of the working, or "answer" if the fault came after all that was written."""
    index: int
    """The column from the right, or the row, step or line from the top, starting at 0."""
    where: str
    """The same in words, such as "the tens"."""
    fact_slip: bool
    """The method was followed here, and one number fact came out wrong."""
    advice: str
    """For the child: what to look at again. It never gives the answer."""
    figure: Written
    """The child's own paper, with the step marked."""


class Trace(ABC):
    """One wrong answer's working. `alone` is always the chance of that answer with no working seen."""

    @abstractmethod
    def under_rules(self, rules: tuple[str, ...], alone: float) -> float:
        """For a child who follows these rules and makes no slip. 0 if the working says otherwise."""

    @abstractmethod
    def under_rules_and_slip(self, rules: tuple[str, ...], exact: float, alone: float) -> float:
        """For one who follows them and slips. `exact` is the chance that they give the answer unaided."""

    @abstractmethod
    def under_slip(self, alone: float) -> float:
        """For one who follows the right method, and slips."""

    @abstractmethod
    def under_unknown_cause(self, alone: float) -> float:
        """Never 0."""

    @abstractmethod
    def shows(self, rules: tuple[str, ...]) -> bool:
        """Whether the paper has the faulty step of these rules, and nothing that they would not write."""

    @abstractmethod
    def wrong_step(self, rules: tuple[str, ...]) -> WrongStep | None:
        """Where it first went astray, if these rules, or none, were the cause."""
