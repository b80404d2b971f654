"""Working a written method at the terminal, one step at a time. Nothing is marked until the answer."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from learnloop.cli.terminal.screen import Screen
from learnloop.content import Columns, Division, DivisionStep, Equation, Written
from learnloop.content.working import MAX_CELLS, MAX_LINES, Working, in_columns, read_working, working_on
from learnloop.content.written import cells_of
from learnloop.curriculum.requests import request_in
from learnloop.errors import InvalidInput

if TYPE_CHECKING:
    from learnloop import Curriculum


class _Interrupted(Exception):
    """The child typed a request, such as to skip or to stop, in place of a step."""

    def __init__(self, typed: str) -> None:
        self.typed = typed


class Stepwise:
    def __init__(self, screen: Screen, curriculum: "Curriculum") -> None:
        self._screen, self._curriculum = screen, curriculum

    def work(self, paper: Written) -> tuple[dict[str, object] | None, str]:
        """The working, and what was typed after it: the answer, or a request that cut it short."""
        try:
            working = self._filled(paper).to_dict()
        except _Interrupted as interrupted:
            return None, interrupted.typed
        return working or None, self._screen.read("So your answer is: ")

    def _filled(self, paper: Written) -> Working:
        if isinstance(paper, Equation):
            return self._lines()
        if isinstance(paper, Division):
            return self._division(paper)
        if paper.sign != "*":
            return self._columns(replace(paper, places=cells_of(paper.numbers[0])[1]))
        paper = replace(paper, numbers=tuple(sorted(paper.numbers, key=len, reverse=True)))
        return self._rows(paper) if len(paper.numbers[1]) > 1 else self._columns(paper)

    def _columns(self, paper: Columns) -> Working:
        tops, row = cells_of(paper.numbers[0])[0], "borrows" if paper.sign == "-" else "carries"
        notes: list[str] = [] if paper.sign == "-" else [""]
        result: list[str] = []

        def so_far() -> Working:
            return read_working({row: notes, "result": result})

        self._screen.show("Do the column with ^ under it. Where you write nothing, just press Enter.")
        for column in range(paper.width):
            self._draw(replace(in_columns(paper, so_far()), marked=column))
            if paper.sign == "-":
                top = "".join(tops[column : column + 1]) or "0"
                notes.append(self._ask(f"If the {top} on top changes, what does it become? ", row))
            result.append(self._ask("What goes under the line? ", "result"))
            if paper.sign != "-" and column < paper.width - 1:
                notes.append(self._ask("What do you carry? ", row))
        self._draw(in_columns(paper, so_far()))
        return so_far()

    def _rows(self, paper: Columns) -> Working:
        self._screen.show("Type each row, with its zeros. When there are no more rows, just press Enter.")
        self._draw(paper)
        while len(paper.partials) < MAX_CELLS and (row := self._ask(f"Row {len(paper.partials) + 1}: ")):
            paper = replace(paper, partials=(*paper.partials, row))
        self._draw(paper)
        return Working(partials=paper.partials)

    def _division(self, paper: Division) -> Working:
        self._screen.show("Work from the left. To stop early, just press Enter.")
        column, left, by = len(paper.dividend), "", paper.divisor
        self._draw(paper)
        while column and (
            (part := self._ask(f"What number do you divide by {by} {'now' if left else 'first'}? "))
            and (digit := self._ask(f"How many times does {by} fit into {part}? ", "result"))
            and (taken := self._ask(f"{digit} x {by} = "))
            and (rest := self._ask(f"{part} - {taken} = "))
        ):
            brought_down = max(1, len(part) - len(left.lstrip("0")))
            column, left = max(0, column - brought_down), rest
            paper = replace(paper, steps=(*paper.steps, DivisionStep(column, part, digit, taken, left)))
            self._draw(paper)
        return working_on(paper)

    def _lines(self) -> Working:
        self._screen.show("Type your working, one line at a time. When you are done, just press Enter.")
        lines: list[str] = []
        while len(lines) < MAX_LINES and (line := self._ask("  = ", "lines")):
            lines.append(line)
        return Working(lines=tuple(lines))

    def _ask(self, prompt: str, row: str = "partials") -> str:
        """Something that this row of the working can hold, or nothing."""
        while True:
            typed = self._screen.read(prompt).strip()
            if request_in(typed, self._curriculum, None):
                raise _Interrupted(typed)
            typed = typed.lower() if row == "lines" else re.sub("(?<=[0-9])[,.](?=[0-9])", "", typed)
            try:
                read_working({row: [typed]})
            except InvalidInput:
                wanted = "numbers and signs" if row == "lines" else "just the number for this step"
                self._screen.show(f"Please type {wanted}.")
            else:
                return typed

    def _draw(self, paper: Written) -> None:
        self._screen.show()
        self._screen.show_blocks((paper,), "bold", indent="  ")
        self._screen.show()
