"""What is wrong with a curriculum's files, and where."""

from collections.abc import Sequence
from dataclasses import dataclass

from learnloop.errors import CurriculumError
from learnloop.program import program
from learnloop.text import count_of, printable

# Stands for the file of a curriculum that a program gave as rows.
ROWS = "the rows"
# And for that of one which was sent to a server as text.
UPLOAD = "the TOML"
NOT_FILES = (ROWS, UPLOAD)
# These have no file to check, so their error lists this many faults itself.
FAULTS_LISTED = 10


def place_of(file: str, line: int | None) -> str:
    if not line:
        return file
    return f"row {line}" if file == ROWS else f"{file}, line {line}"


@dataclass(frozen=True, slots=True)
class Fault:
    """One thing to fix. A warning does not stop the curriculum from being used."""

    file: str
    line: int | None
    cause: str
    warning: bool = False

    def __str__(self) -> str:
        return printable(f"{place_of(self.file, self.line)}: {self.cause}")


class FaultyFile(Exception):
    """A file cannot be read far enough to look for its other faults."""

    def __init__(self, file: str, line: int | None, cause: str) -> None:
        self.fault = Fault(file, line, cause)


def refusal(faults: Sequence[Fault]) -> CurriculumError:
    """The first fault as one sentence, with a count of the rest."""
    sentence = str(faults[0])
    if faults[0].file in NOT_FILES:
        more = [f"and {len(faults) - FAULTS_LISTED} more"] * (len(faults) > FAULTS_LISTED)
        sentence = "; ".join([*map(str, faults[:FAULTS_LISTED]), *more])
    elif len(faults) > 1:
        sentence += f" ('{program()} curriculum check' lists {count_of(len(faults) - 1, 'more fault')})"
    return CurriculumError(sentence if sentence.endswith("?") else f"{sentence}.")
