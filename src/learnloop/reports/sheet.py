"""What a worksheet carries inside its page, so that its answers can be entered whenever they come."""

import os
import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Self

from pydantic import BaseModel, Field, ValidationError

from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.lessons import Lesson
from learnloop.errors import FileError
from learnloop.formats.files import MEGABYTE, name_of, open_text
from learnloop.planning.steps import Step

SHEET_FORMAT = 1
# Several sessions' worth.
MAX_PROBLEMS = 100
# The sheets are at the top of their page. Those of the largest class take under half of this.
MAX_PAGE_CHARS = 8 * MEGABYTE
CODE_CHARS = 4
# Only URL-safe characters follow the mark, so the data outlasts a browser's "Save page as".
_MARK = "learnloop-sheet"
_PACKED = re.compile(rf"""content=["']?{_MARK}:(\d{{1,6}}):([\w=-]*)""", re.ASCII)


class Entry(BaseModel, frozen=True):
    """One step, without its answer: the child may see the page's source."""

    problem: str
    purpose: str
    lesson: tuple[str, str, float] | None = None
    """Its kind, what it was about, and the chance with which it was chosen."""
    model: str = ""

    def step(self, curriculum: Curriculum) -> Step:
        return Step(
            curriculum.parse(self.problem),
            self.purpose,
            "",
            self.lesson and Lesson("", *self.lesson, model=self.model),
        )


class Sheet(BaseModel, frozen=True):
    learner: str
    learner_id: str | None = None
    """Only a chosen id, which tells namesakes apart. Without one, the name finds the learner."""
    curriculum: str
    made: date
    entries: tuple[Entry, ...] = Field(min_length=1, max_length=MAX_PROBLEMS)
    id: str = Field(pattern=r"^[0-9a-f]{12}$")
    """A class's sheets that were made together have the same one."""
    day: int = 0
    """Its place in a week's pack."""

    @classmethod
    def of(
        cls, learner: str, curriculum: str, made: date, steps: Sequence[Step], own_id: str | None = None
    ) -> Self:
        entries = tuple(
            Entry(
                problem=step.problem.text,
                purpose=str(step.purpose),
                lesson=(shown.kind, shown.about, shown.probability) if (shown := step.lesson) else None,
                model=shown.model if shown else "",
            )
            for step in steps
        )
        id = os.urandom(6).hex()
        return cls(
            learner=learner, learner_id=own_id, curriculum=curriculum, made=made, entries=entries, id=id
        )

    @classmethod
    def read(cls, path: Path) -> Self:
        """From a worksheet or its key."""
        first, *others = cls.read_all(path)
        if others:
            raise FileError(
                f"{name_of(path)} holds {len(others) + 1} sheets; enter them with 'learnloop answers'."
            )
        return first

    @classmethod
    def read_all(cls, path: Path) -> list[Self]:
        """The same, from a file that may hold a class's sheets or a week's."""
        with open_text(path) as text:
            found = _PACKED.findall(text.read(MAX_PAGE_CHARS))
        if not found:
            raise FileError(f"{name_of(path)} is not a page made by 'learnloop worksheet'.")
        if any(int(format) > SHEET_FORMAT for format, _ in found):
            raise FileError(f"{name_of(path)} was made by a newer learnloop; upgrade to enter its answers.")
        try:
            return [cls.model_validate_json(urlsafe_b64decode(data)) for _, data in found]
        except (ValidationError, ValueError):
            raise FileError(f"The worksheet {name_of(path)} is damaged; try its key instead.") from None

    @property
    def code(self) -> str:
        """Printed on the paper, to match it to its key and its file."""
        return self.id[:CODE_CHARS].upper()

    def packed(self) -> str:
        return f"{_MARK}:{SHEET_FORMAT}:{urlsafe_b64encode(self.model_dump_json().encode()).decode()}"
