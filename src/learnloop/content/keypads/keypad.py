"""What every keypad declares."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from learnloop.content.inputs import InputKind
from learnloop.content.spoken import sentence


class Keypad:
    """A way of answering with keys. Its docstring describes it to authors."""

    kind: ClassVar[InputKind]
    marking: ClassVar[str] = ""
    """The marking that reads its answers, unless the author names another. If empty, the answer decides."""
    choices: ClassVar[tuple[str, ...]] = ()
    """The answers that it offers, unless the author lists them."""
    is_picked: ClassVar[bool] = False
    advice: ClassVar[str] = "Tap the answer, then the green button."
    """Shown and said on the child's screen."""
    answer_label: ClassVar[str] = "Answer"
    """Beside the line on a worksheet."""

    def is_usual_for(self, question: str, answer: str, marking: str) -> bool:
        """Whether a question gets it without naming it, provided that it can give the answer."""
        return marking == self.marking

    def can_give(self, answer: str, is_right: Callable[[str], bool]) -> bool:
        """Whether its keys can write this answer, or another that is right."""
        return True

    def fitted_to(self, answer: str) -> "Keypad":
        """Itself, or another where the child's screen lacks a key for this answer."""
        return self

    def spoken(self, choice: str) -> str:
        """What a voice says when this choice is tapped."""
        return " ".join(sentence(choice).split())

    def on_screen(self, answer: str, choices: Sequence[str]) -> dict[str, object]:
        """What its script needs. The child's device sees this, so it never holds the answer."""
        offered = [{"answer": each, "speech": self.spoken(each)} for each in self.choices or choices]
        return {"input": self.kind, "advice": self.advice, "choices": offered}
