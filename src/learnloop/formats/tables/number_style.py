"""Whether a file writes 1,234.5 or 1.234,5. It is decided once, for the whole file.

One style, `1,234.5` or `1.234,5`, holds for a whole file. One problem such as `1,5 + 2,25` shows which, and
failing that the times taken and the answers do. A number that a workbook stores as a number needs no style.
If nothing shows the style, it is the point. But if the file hints at commas (semicolons between cells, dates
such as `14.03.2026`) or has both styles, and a problem or a time could be read either way, the command asks.
In a script, give `--decimal-mark`.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property

from learnloop.formats.logs.records import DecimalMark, Unclear
from learnloop.formats.tables.cells import Exact, has_unclear_mark
from learnloop.text import quoted

_NUMBER = re.compile(r"(?<![\d.,])\d++(?:[.,]\d++)++")
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_DOTTED_DATE = re.compile(r"\d\d?\. ?\d\d?\. ?\d\d")
_TO_POINT = str.maketrans({",": ".", ".": None})
_MARKS = {"point": ".", "comma": ","}
# The "field" under which a file's separator is given among its cells.
SEPARATOR = "separator"


def _mark_shown_by(number: str) -> str | None:
    """None for 1,300, which could be either, and for a list such as 3,5,7."""
    marks = [sign for sign in number if sign in ".,"]
    if len(marks) == 1:
        return None if has_unclear_mark(number) else marks[0]
    grouped = _GROUPED.fullmatch(number)
    return {".": ",", ",": "."}[grouped[1]] if grouped else None


class NumberStyle:
    """`cells` gives each field and text of the file. It is searched only if some number needs it."""

    def __init__(self, stated: DecimalMark | None, cells: Callable[[], Iterable[tuple[str, str]]]) -> None:
        self._stated = stated and _MARKS[stated]
        self._cells = cells

    def with_points(self, text: str, field: str, line: int) -> str:
        """A problem or an answer, with any decimal commas as points."""
        if isinstance(text, Exact) or ("," not in text and "." not in text):
            return text

        def rewritten(found: re.Match[str]) -> str:
            number = found[0]
            if has_unclear_mark(number):
                # The curriculum tries an answer both ways, so only a problem calls for a question.
                mark = self._mark if field == "answer" else self._needed_mark(number, line)
            else:
                mark = _mark_shown_by(number)
                mark = "," if mark == "," and self._mark != "." else "."
            return number.translate(_TO_POINT) if mark == "," else number

        return _NUMBER.sub(rewritten, text)

    def mark_of_seconds(self, text: str, line: int) -> str | None:
        """The decimal mark of a time taken, where the cell does not show it."""
        if not has_unclear_mark(text):
            return None
        if isinstance(text, Exact):
            return "."
        # A program may have timed the answers that a person typed, each in their own style.
        mark = self._stated or self._only_mark("seconds") or self._mark
        if mark is None and "," in text:
            raise _question(text, line)
        return mark or self._needed_mark(text, line)

    def _needed_mark(self, number: str, line: int) -> str:
        if self._mark is None and any("," in marks for marks in self._shown.values()):
            raise _question(number, line)
        return self._mark or "."

    @cached_property
    def _mark(self) -> str | None:
        if self._stated or self._shown["problem"]:
            return self._stated or self._only_mark("problem")
        # One child's 3,5 is too little to go by, unless the file was saved where commas are usual.
        by_answers = self._only_mark("answer")
        if by_answers == "," and not self._shown["locale"] and self._only_mark("seconds") != ",":
            return None
        return by_answers or self._only_mark("seconds")

    def _only_mark(self, field: str) -> str | None:
        return min(marks) if len(marks := self._shown[field]) == 1 else None

    @cached_property
    def _shown(self) -> dict[str, set[str]]:
        """The decimal marks that each field shows, and under "locale" the one that the file suggests."""
        shown: dict[str, set[str]] = defaultdict(set)
        for field, text in self._cells():
            if (field == SEPARATOR and text == ";") or (field == "at" and _DOTTED_DATE.match(text)):
                shown["locale"].add(",")
            elif field in ("problem", "answer", "seconds") and not isinstance(text, Exact):
                shown[field].update(filter(None, map(_mark_shown_by, _NUMBER.findall(text))))
        return shown


def _question(number: str, line: int) -> Unclear:
    return Unclear(
        f"The number {quoted(number)} on line {line} could have a decimal mark or a mark for thousands",
        "decimal_mark",
        f"Line {line} has {quoted(number)}. Are this file's decimals written with a point or a comma?",
        {"point": "point", "comma": "comma"},
    )
