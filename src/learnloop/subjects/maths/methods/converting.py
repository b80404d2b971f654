"""Naming a fraction, and writing it in another way."""

from math import gcd

from learnloop.subjects.maths.methods.fractions import Part, say_simplifying
from learnloop.subjects.maths.methods.steps import Method, step
from learnloop.subjects.maths.numbers import joined, place_name, pointed
from learnloop.subjects.maths.questions import BLANK, leaves
from learnloop.text import count_of


class NamingFraction(Method):
    def hints(self) -> tuple[str, str]:
        return (
            "Are you counting all the parts, or only the shaded ones? A fraction needs both.",
            "The shaded parts go on top. All the parts, shaded or not, go on the bottom.",
        )

    @step
    def name(self, shaded: int, parts: int) -> Part:
        return Part(shaded, parts)

    def work(self) -> str:
        top, bottom = self.name(self.a.top, self.a.bottom)
        if self.drawing:
            told = f"The parts in all make the denominator (bottom number): {bottom}."
            self.ask(
                "Count all the parts",
                "How many equal parts are there, shaded or not?",
                bottom,
                told,
                hint="Count the white parts too.",
            )
            told = f"The shaded parts make the numerator (top number): {top}."
            self.ask(
                "Count the shaded parts",
                "How many parts are shaded?",
                top,
                told,
                hint="Touch each shaded part as you count. Leave out the white ones.",
            )
        return f"{top}/{bottom}"


class Equivalent(Method):
    def hints(self) -> tuple[str, str]:
        return (
            "Which pair of numbers do you know: the numerators (tops) or the denominators (bottoms)?",
            "See how that pair was multiplied or divided. Do the same to the other pair.",
        )

    @step
    def scale(self, old: int, new: int, other: int) -> str:
        """`old` has become `new`, so what does `other` become?"""
        return self.question.answer

    def work(self) -> str:
        top_is_missing = self.question.tree and leaves(self.question.tree)[1] == BLANK
        old, other = (self.a.bottom, self.a.top) if top_is_missing else (self.a.top, self.a.bottom)
        new = self.b.over
        answer = self.scale(old, new, other)
        if self.drawing:
            shrinks = 0 < new < old
            by = old / self.b.value if shrinks else self.b.value / old
            sign, verb = ("divided by", "divided") if shrinks else ("x", "multiplied")
            known, wanted = ("denominator (bottom)", "numerator (top)")[:: 1 if top_is_missing else -1]
            prompt = f"The {known} goes from {old} to {new}. What is it {verb} by?"
            self.ask(
                "Find the change",
                prompt,
                by,
                f"{old} {sign} {by} = {new}.",
                hint="Count in jumps of the smaller number until you reach the bigger. How many jumps?",
            )
            prompt = f"Do the same to the {wanted}. What is {other} {sign} {by}?"
            told = f"Do the same to the {other}, so that the amount stays the same: that makes {answer}."
            self.ask(
                "Scale both",
                prompt,
                answer,
                told,
                hint="Use a times table. The top and the bottom must change in the same way.",
            )
        return answer


class Simplifying(Method):
    def hints(self) -> tuple[str, str]:
        return (
            "Which times table has both the top number and the bottom number in it?",
            "Divide the top and the bottom by the same number, until nothing else goes into both.",
        )

    @step
    def cancel(self, part: Part, factor: int) -> Part:
        return Part(part.top // factor, part.bottom // factor)

    def work(self) -> str:
        part, factor = Part(self.a.top, self.a.bottom), gcd(self.a.top, self.a.bottom)
        simplest = self.cancel(part, factor)
        if self.drawing:
            say_simplifying(self, part, simplest)
        return joined(self.a.whole, *simplest)


class ToMixed(Method):
    def hints(self) -> tuple[str, str]:
        over = " The parts left over stay as a fraction." * bool(self.a.top % self.a.bottom)
        return "How many parts make a whole here?", f"Make as many wholes as you can.{over}"

    @step
    def assemble(self, wholes: int, left: int) -> str:
        return joined(wholes, left, self.a.bottom)

    def work(self) -> str:
        wholes, left = divmod(self.a.top, self.a.bottom)
        answer = self.assemble(wholes, left)
        if self.drawing:
            top, bottom = self.a.top, self.a.bottom
            prompt = (
                f"{bottom} parts make a whole. How many wholes can you make from {count_of(top, 'part')}?"
            )
            told = f"{wholes} x {bottom} = {wholes * bottom}, so we can make {count_of(wholes, 'whole')}."
            self.ask(
                "Make wholes",
                prompt,
                wholes,
                told,
                hint="Count in jumps of the bottom number, without going past the top number.",
            )
            told = (
                f"{top} - {wholes * bottom} = {left}, so {left}/{bottom} is left."
                if left
                else "No parts are left."
            )
            self.ask(
                "Count the rest",
                "How many parts are left over?",
                left,
                f"{told} That makes {answer}.",
                hint="Take the parts that went into wholes away from all the parts.",
            )
        return answer


class ToDecimal(Method):
    def hints(self) -> tuple[str, str]:
        name = place_name(-self._places)
        return (
            "What are the places after the point called?",
            f"Count the fraction in {name}s. The last digit of that count goes in the {name}s place.",
        )

    @property
    def _places(self) -> int:
        return len(self.question.answer.partition(".")[2])

    @step
    def write(self, digits: int, places: int) -> str:
        return pointed(digits, places)

    def work(self) -> str:
        places = self._places
        digits = int(self.a.value * 10**places)
        answer = self.write(digits, places)
        if self.drawing:
            name, bottom = place_name(-places), self.a.bottom
            times, rest = divmod(10**places, bottom)
            if times > 1 and not rest:
                prompt = (
                    f"Make {name}s. What do you multiply the denominator, {bottom}, by to get {10**places}?"
                )
                told = f"{bottom} x {times} = {10**places}, so multiply the top by {times} too."
                self.ask(
                    "Find the change",
                    prompt,
                    times,
                    told,
                    hint="Divide the bottom number that you want by the one that you have.",
                )
            self.ask(
                "Count the parts",
                f"How many {name}s is {self.a}?",
                digits,
                f"{self.a} is {count_of(digits, name)}.",
                hint="The top number counts the parts. If the bottom was multiplied, do the same to the top.",
            )
            prompt = f"Write that as a decimal that ends in the {name}s place. What is it?"
            self.ask(
                "Use the places",
                prompt,
                answer,
                f"It ends in the {name}s place: {answer}.",
                hint="The last digit must land in that place. Fill any empty place with a zero.",
            )
        return answer


class ToFraction(Method):
    def hints(self) -> tuple[str, str]:
        return (
            "Which place is the last digit in?",
            "That place gives the denominator (bottom number). The digits give the numerator (top number).",
        )

    @step
    def name(self, digits: int, bottom: int) -> Part:
        return Part(digits, bottom)

    def work(self) -> str:
        part, name = self.name(self.a.over, self.a.bottom), place_name(-self.a.places)
        if self.drawing:
            prompt = f"{self.a} ends in the {name}s place. How many {name}s make a whole?"
            told = f"{self.a} ends in the {name}s place, so the denominator (bottom number) is {part.bottom}."
            self.ask(
                "Use the places",
                prompt,
                part.bottom,
                told,
                hint="The name of the place tells you. Say it slowly.",
            )
            told = f"It is {count_of(part.top, name)}: {part}."
            self.ask(
                "Use the places",
                f"How many {name}s are in {self.a}?",
                part.top,
                told,
                hint="Cover the point, and read the digits as a whole number.",
            )
        return str(part)
