"""Long division."""

from dataclasses import dataclass
from typing import Literal

from learnloop.content.drawing import MARK, Drawing, text_width
from learnloop.content.written.paper import (
    CELL,
    FRACTION_SIZE,
    LOOK_HERE,
    PEN,
    ROW,
    SIZE,
    OnSquares,
    SquaredPaper,
    cells_of,
)

DivisionPart = Literal["part", "digit", "taken", "left", "remainder"]


@dataclass(frozen=True, slots=True)
class DivisionStep:
    """`part` ends in this `column` of the dividend. `digit` goes above, `taken` below, and `left` stays."""

    column: int
    part: str
    digit: str
    taken: str
    left: str


@dataclass(frozen=True, slots=True)
class Division(OnSquares):
    """A long division, as far as it has been worked.

    `marked` is the step to look at, and `marked_part` the number in it, or else the remainder.
    """

    dividend: str
    divisor: str
    steps: tuple[DivisionStep, ...] = ()
    remainder: str = ""
    marked: int | None = None
    kind: Literal["long-division"] = "long-division"
    marked_part: DivisionPart | None = None

    def ascii(self) -> list[str]:
        lines = plain_division(self.dividend, self.divisor)
        right, quotient = len(lines[-1]), ""
        if not self.steps:
            return lines

        def arrow(index: int, *parts: str | None) -> str:
            return LOOK_HERE * (index == self.marked and self.marked_part in parts)

        for index, step in enumerate(self.steps):
            end = right - step.column
            quotient = quotient.ljust(end - len(step.digit)) + step.digit
            # What one round leaves is written as the start of the next one's part.
            lines += [step.part.rjust(end) + (arrow(index, "part") or arrow(index - 1, "left"))] * bool(index)
            if self._is_only_brought_down(step):
                return [quotient.rstrip(), *lines[:-1], lines[-1] + arrow(index, None)]
            lines.append(f"-{step.taken}".rjust(end) + arrow(index, "taken", None))
            lines.append(("-" * len(step.part)).rjust(end))
        last = self.steps[-1]
        top = [quotient + f" R {self.remainder}" * bool(self.remainder)]
        if self.marked_part == "remainder":
            top[0] += LOOK_HERE
        elif self.marked is not None and (
            arrow(self.marked, "digit") or (not self.marked and arrow(0, "part"))
        ):
            top.insert(0, "v".rjust(right - self.steps[self.marked].column))
        return [*top, *lines, last.left.rjust(right - last.column) + arrow(len(self.steps) - 1, "left")]

    def _is_only_brought_down(self, step: DivisionStep) -> bool:
        """A last round that has not been begun. One that a child left blank is drawn, to be pointed at."""
        return step is self.steps[-1] and not (step.digit or step.taken or step.left or self.marked_part)

    def draw(self) -> Drawing:
        cells, places = cells_of(self.dividend)
        digits = len(cells)
        paper = SquaredPaper(len(self.divisor) + 1 + digits)
        drawing, y = paper.drawing, 1.5 * ROW + 3
        if self.marked is not None:
            _mark_round(paper, self, self.marked)
        paper.write(y, cells, places)
        for column, digit in enumerate(self.divisor[::-1]):
            drawing.text(paper.x(digits + column + 0.6), y, digit, SIZE)
        corner = paper.x(digits - 0.5) - 12
        drawing.path(f"M{paper.right + 3} {ROW}H{corner}q13 {ROW / 2 + 2} 0 {ROW + 4}")
        drawing.cover(0, 0, paper.right + 3, 2 * ROW + 4)
        for index, step in enumerate(self.steps):
            paper.write(ROW / 2, [step.digit], colour=PEN, first=step.column)
            if index:
                paper.write(y, step.part[::-1], colour=PEN, first=step.column)
            if self._is_only_brought_down(step):
                break
            paper.write(y + ROW, f"−{step.taken}"[::-1], colour=PEN, first=step.column)
            paper.rule(y + 1.5 * ROW, len(step.part), step.column, 1.4)
            y += 2 * ROW
        if self.steps:
            paper.write(y, self.steps[-1].left[::-1], colour=PEN, first=self.steps[-1].column)
        if self.remainder or self.marked_part == "remainder":
            text = f"R {self.remainder or '?'}"
            if self.marked_part == "remainder":
                drawing.rect(paper.right + 2, 1, text_width(text, FRACTION_SIZE) + 8, ROW - 2, MARK, 7)
            drawing.text(
                paper.right + 6 + text_width(text, FRACTION_SIZE) / 2, ROW / 2 + 2, text, FRACTION_SIZE, PEN
            )
        return drawing

    def spoken(self) -> list[str]:
        asked, steps = f"{self.dividend} divided by {self.divisor}", self.steps
        if not steps:
            return [f"{asked} equals what?"]
        made = (
            ""
            if steps[-1].column or self._is_only_brought_down(steps[-1])
            else f" equals {''.join(step.digit for step in steps)}"
        )
        return [f"{asked}{made}{f' remainder {self.remainder}' * bool(self.remainder)}."]


def plain_division(dividend: str, divisor: str) -> list[str]:
    return [f"{' ' * len(divisor)} {'_' * (len(dividend) + 2)}", f"{divisor} ) {dividend}"]


def _mark_round(paper: SquaredPaper, block: Division, index: int) -> None:
    """The very number that is at fault, or else the round's whole column."""
    step, rows = block.steps[index], {"part": 1, "taken": 2, "left": 3}
    if block.marked_part in rows:
        cells, top = (
            max(1, len(getattr(step, block.marked_part))),
            ROW * (2 * index + rows[block.marked_part]) + 3,
        )
        paper.drawing.rect(paper.x(step.column + cells - 0.5), top, CELL * cells, ROW, MARK, 7)
    else:
        height = ROW if block.marked_part == "digit" else ROW * (2 * index + 3) + 3
        paper.drawing.rect(paper.x(step.column + 0.5), 0, CELL, height, MARK, 7)
