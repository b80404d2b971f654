"""What is wrong with a curriculum's files, and where."""

from collections.abc import Sequence
from dataclasses import dataclass

from learnloop.errors import CurriculumError
from learnloop.text import count_of, printable


@dataclass(frozen=True, slots=True)
class Fault:
    """One thing to mend. A warning does not stop the curriculum from being used."""

    file: str
    line: int | None
    cause: str
    warning: bool = False

    def __str__(self) -> str:
        place = f"{self.file}, line {self.line}" if self.line else self.file
        return printable(f"{place}: {self.cause}")


class FaultyFile(Exception):
    """A file cannot be read far enough to look for its other faults."""

    def __init__(self, file: str, line: int | None, cause: str) -> None:
        self.fault = Fault(file, line, cause)


def refusal(faults: Sequence[Fault]) -> CurriculumError:
    """The first fault as one sentence, with a count of the rest."""
    sentence = str(faults[0])
    if len(faults) > 1:
        sentence += f" ('learnloop curriculum check' lists {count_of(len(faults) - 1, 'more fault')})"
    return CurriculumError(sentence if sentence.endswith("?") else f"{sentence}.")
