"""Column addition and subtraction of whole numbers."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from learnloop import content
from learnloop.subjects.maths.methods.steps import Impasse, Method, step
from learnloop.subjects.maths.numbers import place_name, pointed
from learnloop.text import count_of, listed

BORROW, TAKE = "borrow", "take"


def right_aligned(rows: tuple[str, ...]) -> tuple[str, ...]:
    width = max(map(len, rows))
    return tuple([row.rjust(width) for row in rows])


def spread(cells: Sequence[object]) -> tuple[str, ...]:
    """Cells from the right. The last has room to its left, so each of its digits gets a column."""
    *lower, highest = map(str, cells)
    return (*lower, *highest[::-1])


class WholeMethod(Method):
    """A method whose result is a whole number."""

    @step
    def write(self, result: int) -> int:
        return result

    def write_under_line(self, result: int) -> str:
        """The end of a method in columns, where zeros in front are dropped."""
        written = str(self.write(result))
        figure = self.page.figure if self.drawing else None
        if isinstance(figure, content.Columns) and "".join(figure.result[::-1]) != written:
            self.draw(replace(figure, result=spread([written])))
        return written


class Columns(WholeMethod):
    lowest = 0
    """The power of ten of the right-hand column: below 0 when the digits are those of decimals."""

    @step
    def line_up(self, rows: tuple[str, ...]) -> tuple[str, ...]:
        return right_aligned(rows)

    def set_out(self) -> tuple[str, ...]:
        rows = tuple([number.text for number in self.question.numbers])
        if self.lowest or len(set(map(len, rows))) == 1:
            return right_aligned(rows)
        rows = self.line_up(rows)
        if self.drawing:
            self.say("Line up", "Ones go under ones, so the numbers line up on the right.")
            self.draw(self.figure(rows))
        return rows

    def figure(self, rows: tuple[str, ...]) -> content.Columns:
        sign: Literal["+", "-"] = "+" if self.sign == "+" else "-"
        numbers = [pointed(int(row), -self.lowest) if self.lowest else row.strip() for row in rows]
        return content.Columns(sign, tuple(numbers), places=-self.lowest)

    def place(self, index: int) -> str:
        return place_name(index + self.lowest) + "s"


class SumColumn(NamedTuple):
    place: str
    digits: tuple[int, ...]
    carries: tuple[int, ...]
    """What each earlier column carried."""
    last: bool
    blank: bool

    @property
    def carry(self) -> int:
        return self.carries[-1] if self.carries else 0


class ColumnAddition(Columns):
    def hints(self) -> tuple[str, str]:
        numbers = [number.over for number in self.question.numbers]
        powers = range(len(str(max(numbers))) - 1)
        full = [self.place(at) for at in powers if sum(n % 10 ** (at + 1) for n in numbers) >= 10 ** (at + 1)]
        advice = f" You will need to carry from the {listed(full)}. Add in what you carry." if full else ""
        return "Which column do you add first?", f"Add each column, from right to left.{advice}"

    @step
    def order(self, width: int) -> range:
        return range(width)

    @step
    def carry_in(self, column: SumColumn) -> int:
        return column.carry

    @step
    def split(self, column: SumColumn, total: int) -> tuple[int, int]:
        """What is written, and what is carried."""
        return (total, 0) if column.last else (total % 10, total // 10)

    def work(self) -> str:
        rows = self.set_out()
        order = self.order(len(rows[0]))
        written: dict[int, int] = {}
        carries: tuple[int, ...] = ()
        for index in order:
            cells = [row[-1 - index] for row in rows]
            digits = tuple([int(cell) for cell in cells if cell != " "])
            column = SumColumn(self.place(index), digits, carries, index == order[-1], " " in cells)
            carry = self.carry_in(column)
            total = sum(digits) + carry
            if total < 0:
                raise Impasse
            written[index], carried = self.split(column, total)
            carries += (carried,)
            if self.drawing:
                self._say_column(rows, column, carry, written, carried)
                receivers = dict(zip(order[1:], carries, strict=False))
                above = tuple(str(receivers.get(at) or "") for at in range(len(order)))
                result = spread([written.get(at, "") for at in range(max(written) + 1)])
                self.draw(replace(self.figure(rows), carries=above, result=result, marked=index))
        return self.write_under_line(int("".join([str(written[index]) for index in sorted(written)[::-1]])))

    def _say_column(
        self, rows: tuple[str, ...], column: SumColumn, carry: int, written: dict[int, int], carried: int
    ) -> None:
        """The last entry of `written` is this column's."""
        index, digit = next(reversed(written.items()))
        place, total, name = column.place, sum(column.digits) + carry, f"Add the {column.place}"
        terms = " + ".join(map(str, column.digits)) + (f" + the carried {carry}" if carry else "")
        then = "" if carried else f" Write {digit}."
        told = f"In the {place}, {terms} = {total}.{then}"
        if carry or sum(map(bool, column.digits)) > 1:
            self.ask(
                name,
                f"In the {place}, what is {terms}?",
                total,
                told,
                hint="Start with the bigger digit and count on."
                + " Then add what you carried." * bool(carry),
            )
        elif len(column.digits) > 1:
            self.say(name, told)
        else:
            self.say(name, f"In the {place}, there is only {total}.{then}")
        if not carried:
            return
        before = self.page.figure if column.carries else None
        self.draw(replace(before if isinstance(before, content.Columns) else self.figure(rows), marked=index))
        small, big = place[:-1], self.place(index + 1)[:-1]
        traded = count_of(total // 10, big)
        self.ask(
            f"Carry from the {place}",
            f"There are {total} {place}. Trade {total - total % 10} for {traded}. How many {place} are left?",
            digit,
            f"{count_of(total, small)} make {traded} and {count_of(total % 10, small)}. "
            f"Write {digit} and carry {carried}.",
            hint=f"Take away the {place} that you traded, and count the rest.",
        )


class Column(NamedTuple):
    place: str
    top: int
    bottom: int
    left: tuple[int, ...]
    """The top digits still to come, nearest first."""
    under_next: str
    """The bottom digit of the next column, or a space."""
    blank: bool
    borrows: int
    lent: bool


class ColumnSubtraction(Columns):
    def hints(self) -> tuple[str, str]:
        a, b = self.a.over, self.b.over
        short = [self.place(at) for at in range(len(str(a))) if a % 10 ** (at + 1) < b % 10 ** (at + 1)]
        if not short:
            return (
                "Which column do you subtract first?",
                "In each column, take the bottom digit from the top digit. Go from right to left.",
            )
        return (
            "Look at each column, from the right. Is the top digit big enough to take the bottom digit from?",
            f"You will need to borrow for the {listed(short)}. The digit that lends gets smaller.",
        )

    @step
    def read(self, column: Column) -> int:
        return column.top

    @step
    def decide(self, column: Column) -> str | int:
        """BORROW or TAKE. A rule may give the column's digit instead."""
        return BORROW if column.top < column.bottom else TAKE

    @step
    def lend(self, column: Column) -> tuple[int, ...]:
        """The digits to the left, after a borrow."""
        for index, digit in enumerate(column.left):
            if digit > 0:
                return (9,) * index + (digit - 1, *column.left[index + 1 :])
        return column.left

    @step
    def receive(self, column: Column) -> int:
        return column.top + 10

    @step
    def take(self, column: Column, top: int) -> int:
        return top - column.bottom

    def work(self) -> str:
        rows = self.set_out()
        upper, lower = (row[::-1] for row in rows)
        done: list[tuple[int, int]] = []
        left, written, borrows = tuple([int(digit.strip() or 0) for digit in upper]), "", 0
        for index, under in enumerate(lower):
            place, lent = self.place(index), str(left[0]) != upper[index]
            bottom, under_next = int(under.strip() or 0), lower[index + 1 : index + 2]
            column = Column(place, left[0], bottom, left[1:], under_next, under == " ", borrows, lent)
            top, left = self.read(column), column.left
            if top != column.top:
                column = column._replace(top=top)
            digit = self.decide(column)
            if digit == BORROW:
                left, top, borrows = self.lend(column), self.receive(column), borrows + 1
            if isinstance(digit, str):
                digit = self.take(column, top)
            if digit < 0:
                raise Impasse
            written = str(digit) + written
            done.append((top, digit))
            if self.drawing and left != column.left:
                self._say_borrowing(index, column, left, top)
                self._draw_columns(rows, done, left, index)
            if self.drawing and (left or digit or not index):
                self._say_column(column, top, digit)
                self._draw_columns(rows, done, left, index + 1)
        return self.write_under_line(int(written))

    def _draw_columns(
        self, rows: tuple[str, ...], done: list[tuple[int, int]], left: tuple[int, ...], answered: int
    ) -> None:
        """`done` holds the top number and the answer of each column that has been reached."""
        tops = [*(top for top, _ in done), *left]
        printed = [int(digit.strip() or 0) for digit in rows[0][::-1]]
        borrows = tuple("" if top == was else str(top) for top, was in zip(tops, printed, strict=True))
        result = tuple(str(digit) for _, digit in done[:answered])
        self.draw(replace(self.figure(rows), borrows=borrows, result=result, marked=len(done) - 1))

    def _say_column(self, column: Column, top: int, digit: int) -> None:
        place, sum_ = column.place, f"{top} - {column.bottom}"
        name = f"Subtract the {place}"
        if column.blank and top == digit:
            self.say(name, f"In the {place}, there is nothing to take from {top}. Write {digit}.")
        else:
            self.ask(
                name,
                f"In the {place}, what is {sum_}?",
                digit,
                f"In the {place}, {sum_} = {digit}.",
                hint="Count up from the number that you take away.",
            )

    def _say_borrowing(self, index: int, column: Column, left: tuple[int, ...], top: int) -> None:
        changes = [
            f"the {old} in the {self.place(index + 1 + offset)} becomes {new}"
            for offset, (old, new) in enumerate(zip(column.left, left, strict=True))
            if old != new
        ]
        lender = index + 1 + next((at for at, digit in enumerate(column.left) if digit), 0)
        trades = ", then ".join(
            f"1 {self.place(at)[:-1]} for 10 {self.place(at - 1)}" for at in range(lender, index, -1)
        )
        if not column.top:
            # Here the ten that is traded for is the very thing to be found.
            trades = f"{trades.rpartition(' 10 ')[0]} {column.place}"
        short = f"{column.top} is too small to take {column.bottom} from"
        none = f" There are no {self.place(index + 1)} to trade yet." * (lender > index + 1)
        self.ask(
            f"Borrow for the {column.place}",
            f"In the {column.place}, {short}.{none} Trade {trades}. How many {column.place} are there now?",
            top,
            f"{short}, so borrow: {', '.join(changes[::-1])}, and the {column.top} becomes {top}.",
            hint=f"Count the new {column.place} together with any that were there before.",
        )
