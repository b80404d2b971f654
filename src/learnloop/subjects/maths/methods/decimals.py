"""The four operations on decimals: the whole-number methods, with a step before and a step after."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from learnloop.content import Columns
from learnloop.subjects.maths.methods.columns import ColumnAddition, ColumnSubtraction
from learnloop.subjects.maths.methods.long import ColumnMultiplication, LongDivision
from learnloop.subjects.maths.methods.steps import Impasse, Method, step
from learnloop.subjects.maths.numbers import (
    Number,
    as_decimal,
    place_name,
    pointed,
    power_of_ten,
    whole_number,
)
from learnloop.subjects.maths.questions import Question
from learnloop.text import count_of, listed


class AlignedDigits(NamedTuple):
    """Each number's digits, as they stand in the columns."""

    rows: tuple[int, ...]
    places: int


class DecimalMethod(Method):
    @step
    def place_point(self, digits: int, places: int) -> str:
        return pointed(digits, places)

    def without_points(self, *digits: int) -> Question:
        return self.question._replace(numbers=tuple(map(whole_number, digits)))


class DecimalSum(DecimalMethod):
    def hints(self) -> tuple[str, str]:
        verb = "Add" if self.sign == "+" else "Subtract"
        advice = f"{verb} each column from right to left, as with whole numbers. Keep the point in line."
        if len({number.places for number in self.question.numbers}) == 1:
            return "Which digits are in the same place as each other?", advice
        return "How can you write the numbers so that their points are in a line?", advice

    @step
    def line_up(self, numbers: tuple[Number, ...]) -> AlignedDigits:
        places = max(number.places for number in numbers)
        return AlignedDigits(
            tuple([number.over * 10 ** (places - number.places) for number in numbers]), places
        )

    def work(self) -> str:
        rows, places = self.line_up(self.question.numbers)
        if self.drawing:
            filled = listed([pointed(row, places) for row in rows])
            gaps = ", and fill the gaps with zeros" * any(n.places != places for n in self.question.numbers)
            self.say("Line up the points", f"Put point under point{gaps}: {filled}.")
        columns = (
            ColumnAddition(self.without_points(*rows), self.page)
            if self.sign == "+"
            else ColumnSubtraction(self.without_points(max(rows), min(rows)), self.page)
        )
        columns.lowest = -places
        if self.drawing:
            self.draw(columns.figure(tuple(number.text for number in columns.question.numbers)))
        answer = self.place_point(int(columns.work()), places)
        if self.drawing and isinstance(figure := self.page.figure, Columns):
            told = f"The point goes straight down, under the other points: {answer}."
            self.ask(
                "Place the point",
                "Bring the point straight down. What number do you get?",
                answer,
                told,
                hint="Keep the digits under the line. The point goes right below the other points.",
            )
            self.draw(replace(figure, marked=None).with_result(answer))
        return answer


class DecimalProduct(DecimalMethod):
    def hints(self) -> tuple[str, str]:
        return (
            "What would you multiply if there were no point?",
            "Multiply as whole numbers. Then put back as many decimal places as the question has in all.",
        )

    def work(self) -> str:
        a, b = self.a, self.b
        if self.drawing:
            self.say("Leave out the points", f"First work out {a.over} x {b.over}, as whole numbers.")
        digits = int(ColumnMultiplication(self.without_points(a.over, b.over), self.page).work())
        places = a.places + b.places
        answer = self.place_point(digits, places)
        if self.drawing:
            self.ask(
                "Place the point",
                f"How many digits come after the points in {a} and {b}, in all?",
                places,
                f"{a} and {b} have {count_of(places, 'decimal place')} in all, "
                f"so {digits} is {10**places} times too big.",
                hint="Count the digits after the point in each number. Then add the counts.",
            )
            prompt = f"Give {digits} that many decimal places. What do you get?"
            self.ask(
                "Place the point",
                prompt,
                answer,
                f"Count that many from the right of {digits}: {answer}.",
                hint="Count the digits from the right. If you run out, put zeros in front.",
            )
        return answer


class DecimalQuotient(DecimalMethod):
    def hints(self) -> tuple[str, str]:
        if self.b.places:
            return (
                "How could you make the number you are dividing by a whole number?",
                "Multiply both numbers by the same amount, so that the answer does not change. Then divide.",
            )
        return (
            "What would you divide if there were no point?",
            "Divide as with whole numbers. Then put the point back, so that each digit keeps its place.",
        )

    @step
    def make_whole(self, places: int) -> Fraction:
        """The dividend, once the divisor's point has moved this many places."""
        return Fraction(self.a.over * 10**places, self.a.bottom)

    def work(self) -> str:
        dividend, divisor = self.make_whole(self.b.places), self.b.over
        shown = as_decimal(dividend)
        if self.drawing and self.b.places:
            prompt = f"What do you multiply {self.b} by to make it the whole number {divisor}?"
            self.ask(
                "Move both points",
                prompt,
                self.b.bottom,
                f"{self.b} x {self.b.bottom} = {divisor}.",
                hint="Count the digits after its point. You need a zero for each.",
            )
            prompt = f"Do the same to {self.a}, so that the answer does not change. What do you get?"
            self.ask(
                "Move both points",
                prompt,
                shown,
                f"Multiply both by {self.b.bottom}: {shown} divided by {divisor}.",
                hint="Move its digits to the left, just as many places.",
            )
        exact = as_decimal(dividend / divisor)
        if "/" in exact:
            if self.drawing:
                self.say(
                    "Write a fraction", f"The digits would never end, so write it as a fraction: {exact}."
                )
            return exact
        places = max(len(text.partition(".")[2]) for text in (shown, exact))
        digits, unit = int(dividend * 10**places), place_name(-places)
        if self.drawing and places:
            told = f"{shown} is {count_of(digits, unit)}, so divide {digits} for now."
            self.ask(
                "Leave out the point",
                f"How many {unit}s is {shown}?",
                digits,
                told,
                hint=f"Write it so that it ends in the {unit}s place. Then cover the point.",
            )
        quotient = LongDivision(self.without_points(digits, divisor), self.page).work()
        if not quotient.isdigit():
            raise Impasse
        answer = self.place_point(int(quotient), places)
        if self.drawing and places:
            counted = count_of(int(quotient), unit)
            self.ask(
                "Place the point",
                f"That is {counted}. What is it as a decimal?",
                answer,
                f"{counted} is {answer}.",
                hint=f"The last digit must land in the {unit}s place. Fill any empty place with a zero.",
            )
        elif self.drawing and self.b.places:
            self.say("Keep the answer", f"Both points moved the same way, so the answer stays {answer}.")
        return answer


class DecimalShift(Method):
    """Multiplying or dividing by 10, 100 or 1000."""

    def hints(self) -> tuple[str, str]:
        way = "bigger" if self.sign == "*" else "smaller"
        return (
            "Should the answer be bigger or smaller than the number you start with?",
            f"The digits keep their order. Each moves to a {way} place, a step for each zero.",
        )

    @step
    def move_point(self, number: Number, right_by: int) -> str:
        return pointed(number.over, number.places - right_by)

    def work(self) -> str:
        number, ten = (self.a, self.b) if self.a.places or self.sign == "/" else (self.b, self.a)
        zeros = power_of_ten(ten) or 0
        answer = self.move_point(number, zeros if self.sign == "*" else -zeros)
        if self.drawing:
            size, way = ("bigger", "left") if self.sign == "*" else ("smaller", "right")
            self.ask(
                "Move the digits",
                f"{number} gets {ten} times {size}. How many places does each digit move?",
                zeros,
                f"Each digit moves {count_of(zeros, 'place')} to the {way}, to be {ten} times {size}.",
                hint=f"Count the zeros in {ten}.",
            )
            moved = answer.rstrip("0").rstrip(".") if "." in answer else answer
            told = f"The ones become {place_name(zeros if self.sign == '*' else -zeros)}s: {moved}."
            self.ask(
                "Move the digits",
                f"Move the digits of {number}. What number do you get?",
                moved,
                told,
                hint=f"Move them to the {way}, in order. Fill any empty place with a zero.",
            )
        return answer
