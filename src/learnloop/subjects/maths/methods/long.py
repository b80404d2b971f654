"""Long multiplication and long division of whole numbers."""

from dataclasses import replace
from typing import NamedTuple

from learnloop.content import Columns, Division, DivisionStep
from learnloop.subjects.maths.methods.columns import WholeMethod, spread
from learnloop.subjects.maths.methods.facts import LARGEST_TABLE, Dividing
from learnloop.subjects.maths.methods.steps import step
from learnloop.subjects.maths.numbers import place_name
from learnloop.text import count_of


class Row(NamedTuple):
    """A partial product: each digit of `top` times the digit of `by` beneath it, moved `shift` places."""

    top: str
    by: str
    shift: int


class Product(NamedTuple):
    digit: int
    by: int
    carry: int
    first: bool
    last: bool


class ColumnMultiplication(WholeMethod):
    def hints(self) -> tuple[str, str]:
        top, multiplier = sorted((self.a.text, self.b.text), key=len, reverse=True)
        carries = any(int(digit) * int(by) > 9 for digit in top[1:] for by in multiplier)
        carrying = " Multiply first, and then add what you carried." * carries
        if len(multiplier.replace("0", "")) > 1:
            which = "shorter" if len(self.a.text) < len(self.b.text) else "bottom"
            but = ", except a 0" * ("0" in multiplier)
            return (
                f"Each digit of the {which} number makes its own row{but}. "
                "What is each of those digits worth?",
                f"Finish each row from right to left.{carrying} Then add the rows.",
            )
        return (
            "Which digit do you multiply first?",
            f"Multiply each digit in turn, from right to left.{carrying}",
        )

    @step
    def rows(self, top: str, multiplier: str) -> tuple[Row, ...]:
        return tuple(
            [Row(top, by * len(top), shift) for shift, by in enumerate(multiplier[::-1]) if by != "0"]
        )

    @step
    def multiply(self, column: Product) -> int:
        return column.digit * column.by + column.carry

    @step
    def split(self, column: Product, total: int) -> tuple[int, int]:
        """What is written, and what is carried."""
        return (total, 0) if column.last else (total % 10, total // 10)

    def work(self) -> str:
        top, multiplier = sorted((self.a.text, self.b.text), key=len, reverse=True)
        rows = self.rows(top, multiplier)
        if rows and rows[0].top == multiplier:
            # A rule may set the numbers out the other way up.
            top, multiplier = multiplier, top
        partials: list[int] = []
        paper = Columns("*", (top, multiplier)) if self.drawing else None
        if paper and (len(multiplier) > 1 or not rows):
            parts = " and by ".join([row.by[0] + "0" * row.shift for row in rows]) or "0"
            self.say("Split", f"Multiply all of {top} by {parts}.")
            if len(multiplier) > 1:
                self.draw(paper)
        for row in rows:
            partials.append(self._row(row, paper, len(rows) == 1))
            paper = paper and replace(paper, partials=tuple(map(str, partials)))
        if paper and len(partials) > 1:
            terms, total = " + ".join(map(str, partials)), sum(partials)
            self.ask(
                "Add the rows",
                f"Add the rows. What is {terms}?",
                total,
                f"{terms} = {total}.",
                hint="Line up the rows on the right. Add each column, and carry where you need to.",
            )
            self.draw(paper.with_result(str(total)))
        return self.write_under_line(sum(partials))

    def _row(self, row: Row, paper: Columns | None, alone: bool) -> int:
        """A row that is `alone` is the answer itself, and not a partial product."""
        written, carry = "", 0
        cells, carries = ["0"] * row.shift, [""]
        if paper and row.shift:
            by, place = row.by[0], place_name(row.shift)
            worth, lead = by + "0" * row.shift, "Now start a new row. " * bool(paper.partials)
            self.ask(
                "Hold the place",
                f"{lead}{worth} is {count_of(int(by), place)}, so this row counts {place}s. "
                "How many zeros go at its right?",
                row.shift,
                f"Put {count_of(row.shift, 'zero')} at the right of the row. Then multiply by {by}.",
                hint="The row must start in that place. Count the places to the right of it.",
            )
        for index, (digit, by) in enumerate(zip(row.top[::-1], row.by[::-1], strict=True)):
            column = Product(int(digit), int(by), carry, not index, index == len(row.top) - 1)
            total = self.multiply(column)
            down, carry = self.split(column, total)
            written = str(down) + written
            if paper:
                self._say_product(index, column, total, down, carry)
                cells.append(str(down))
                carries += [str(carry or "")] * (not column.last)
                figure = replace(paper, carries=tuple(carries))
                if alone:
                    self.draw(replace(figure, result=spread(cells), marked=index))
                else:
                    partials = (*paper.partials, "".join(cells[::-1]))
                    self.draw(replace(figure, partials=partials, marked_partial=len(paper.partials)))
        partial = int(written + "0" * row.shift)
        if paper and (row.shift or not alone):
            self.say("End the row", f"So this row is {partial}.")
        return partial

    def _say_product(self, index: int, column: Product, total: int, down: int, carry: int) -> None:
        fact = f"{column.digit} x {column.by}"
        plus = f", and the carried {column.carry} makes {total}" if column.carry else ""
        added = f", plus the carried {column.carry}" if column.carry else ""
        then = f" and carry {carry}" if carry else ""
        self.ask(
            f"Multiply the {place_name(index)}s by {column.by}",
            f"Multiply the {place_name(index)}s. What is {fact}{added}?",
            total,
            f"{fact} = {column.digit * column.by}{plus}. Write {down}{then}.",
            hint="Count in jumps, or start from a fact that you know."
            + " Then add what you carried." * bool(column.carry),
        )


class LongDivision(Dividing):
    def hints(self) -> tuple[str, str]:
        quotient, left = divmod(self.a.over, self.b.over)
        over = " What is left at the end is the remainder." * bool(left)
        if quotient < 10:
            return (
                "What round number is close to the number you are dividing by?",
                f"Estimate how many times it fits. Multiply to check your estimate.{over}",
            )
        zero = " If nothing fits, that place still needs a digit." * ("0" in str(quotient))
        return (
            "Start at the left. How many digits do you need before the number you are dividing by fits?",
            f"Keep going: divide, multiply, subtract, and bring down any digit that is left.{zero}{over}",
        )

    @step
    def bring_down(self, left: int, digit: int) -> int:
        return left * 10 + digit

    @step
    def record(self, part: int, times: int, last: bool) -> str:
        """The digit that goes into the quotient."""
        return str(times)

    @step
    def read_off(self, digits: str) -> int:
        return int(digits)

    def work(self) -> str:
        dividend, divisor = self.a.text, self.b.over
        start = next(
            (end for end in range(1, len(dividend)) if int(dividend[:end]) >= divisor), len(dividend)
        )
        digits, left, carries_remainders = "", 0, True
        steps: tuple[DivisionStep, ...] = ()
        for end in range(start, len(dividend) + 1):
            digit = int(dividend[end - 1])
            part = self.bring_down(left, digit) if digits else int(dividend[:start])
            # A child who mishandles what is left along the way does not report it at the end.
            carries_remainders &= not digits or part == left * 10 + digit
            times, left = divmod(part, divisor)
            digits += (recorded := self.record(part, times, end == len(dividend)))
            if self.drawing:
                steps += (
                    DivisionStep(len(dividend) - end, str(part), recorded, str(part - left), str(left)),
                )
                self._say_round(steps, digit)
        quotient = self.read_off(digits or "0")
        if self.drawing and (len(digits) > 1 or str(quotient) != digits):
            self.say("Read the answer", f"From left to right, the digits on top make {quotient}.")
        answer = self.with_remainder(quotient, left if carries_remainders else 0)
        if self.drawing and answer == f"{quotient} R {left}":
            self.draw(Division(dividend, self.b.text, steps, str(left)))
        return answer

    def _say_round(self, steps: tuple[DivisionStep, ...], brought: int) -> None:
        """The last of `steps`: bring down, estimate, divide and subtract."""
        *earlier, now = steps
        divisor, part = self.b.over, int(now.part)
        times, left = divmod(part, divisor)

        def draw(shown: DivisionStep) -> None:
            self.draw(Division(self.a.text, self.b.text, (*earlier, shown), marked=len(earlier)))

        if earlier:
            if part == brought:
                self.say("Bring down", f"Bring down the {brought}.")
            else:
                prompt = f"Bring down the {brought} beside what is left. What number does that make?"
                self.ask(
                    "Bring down",
                    prompt,
                    part,
                    f"Bring down the {brought} to make {part}.",
                    hint="Write the new digit on the right of what was left. Do not add them.",
                )
            draw(replace(now, digit="", taken="", left=""))
        elif 1 < len(now.part) < len(self.a.text):
            self.say("Start", f"{divisor} does not fit into {now.part[:-1]}, so start with {part}.")
        prompt = f"How many times does {divisor} fit into {part}?"
        if divisor > LARGEST_TABLE and divisor % 10 and part >= 2 * divisor:
            self._say_estimate(part)
            prompt = f"So how many times does {divisor} fit into {part}?"
        fits = f"{divisor} fits {count_of(times, 'time')} into {part}: {times} x {divisor} = {part - left}."
        self.ask(
            "Divide",
            prompt,
            times,
            f"{fits} Write {now.digit or 'nothing'} on top.",
            hint=f"Count in {divisor}s without going past it. If even the first jump is too far, none fit.",
        )
        draw(replace(now, left="") if times else now)
        if times:
            taking = f"{part} - {part - left}"
            self.ask(
                "Subtract",
                f"Take away what fits. What is {taking}?",
                left,
                f"{taking} = {left}.",
                hint="Count up from the smaller number to the bigger.",
            )
            draw(now)

    def _say_estimate(self, part: int) -> None:
        divisor, unit = self.b.over, 10 ** (len(self.b.text) - 1)
        near = (divisor + unit // 2) // unit * unit
        fit = part // near
        self.ask(
            "Estimate",
            f"{divisor} is close to {near}. How many times does {near} fit into {part}?",
            fit,
            f"{near} fits {count_of(fit, 'time')} into {part}, so our estimate is {fit}.",
            hint=f"Count in {near}s without going past it. How many jumps is that?",
        )
        tried = fit * divisor
        verdict = f"That leaves {part - tried}, too few for another {divisor}."
        if tried > part:
            verdict = f"That is more than {part}, so the estimate is too big."
        elif part - tried >= divisor:
            verdict = f"That leaves {part - tried}, so there is room for more."
        self.ask(
            "Try it",
            f"Try it. What is {fit} x {divisor}?",
            tried,
            f"{fit} x {divisor} = {tried}. {verdict}",
            hint="Multiply the tens, and then the ones. Add the parts.",
        )
