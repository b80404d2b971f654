"""The four operations on fractions and mixed numbers."""

from math import gcd, lcm
from typing import NamedTuple

from learnloop.content import Term
from learnloop.subjects.maths.methods.facts import counted
from learnloop.subjects.maths.methods.steps import Impasse, Method, step
from learnloop.subjects.maths.numbers import FRACTION, MIXED, Number, joined
from learnloop.subjects.maths.questions import Operation, calculation
from learnloop.subjects.maths.terms import answer_term, stacked, term_of
from learnloop.text import count_of


class Part(NamedTuple):
    """A fraction as it is written, never simplified."""

    top: int
    bottom: int

    def __str__(self) -> str:
        return f"{self.top}/{self.bottom}"

    @property
    def term(self) -> Term:
        return Term("", str(self.top), str(self.bottom))

    @property
    def inverted(self) -> "Part":
        return Part(self.bottom, self.top)


class LikeFractions(NamedTuple):
    """Two numerators over one denominator."""

    left: int
    right: int
    bottom: int


def renamed(left: Part, right: Part) -> LikeFractions:
    bottom = lcm(left.bottom, right.bottom)
    return LikeFractions(left.top * bottom // left.bottom, right.top * bottom // right.bottom, bottom)


def say_renaming(method: Method, left: Part, right: Part, tops: LikeFractions) -> None:
    """Find a common denominator, and write each fraction over it."""
    name, bottom = "Match the denominators", tops.bottom
    small, large = sorted((left.bottom, right.bottom))
    found = f"{small} goes into {large}"
    if large % small:
        found = (
            f"Count in {large}s until {small} goes in too: {counted(0, large, lcm(small, large) // large)}"
        )
    # A child who follows a faulty rule did not find their denominator by counting.
    found = f"{found}. " * (bottom == lcm(small, large))
    method.ask(
        name,
        f"We need parts of the same size. What is the smallest number that {small} and {large} both go into?",
        bottom,
        f"{found}Use {bottom} as the common denominator (bottom number).",
        hint="Count in jumps of the bigger number. Stop when you are in the other times table too.",
    )
    for old, top in ((left, tops.left), (right, tops.right)):
        if old.bottom != bottom:
            times = bottom // old.bottom
            how = f"Multiply top and bottom by {times}: " * (
                Part(old.top * times, old.bottom * times) == (top, bottom)
            )
            prompt = f"{old.bottom} x {times} = {bottom}. Do the same to the top of {old}. What is it now?"
            method.ask(
                name,
                prompt,
                top,
                f"{how}{old} = {top}/{bottom}.",
                hint="Multiply the top by the same number as the bottom.",
            )


def say_simplifying(method: Method, part: Part, simplest: Part) -> None:
    factor = gcd(*part)
    method.ask(
        "Find a factor",
        f"What is the biggest number that goes into both {part.top} and {part.bottom}?",
        factor,
        f"The biggest number that goes into {part.top} and {part.bottom} is {factor}. It is a common factor.",
        hint="List the numbers that go into the smaller. Try them on the other, biggest first.",
    )
    method.ask(
        "Divide both",
        f"Divide the numerator (top) and the denominator (bottom) of {part} by {factor}. What do you get?",
        joined(0, *simplest),
        f"Divide the top and the bottom by {factor}, to get {joined(0, *simplest)}.",
        hint="Divide the top first, and then the bottom. Write them as a fraction.",
    )


class FractionSum(Method):
    """Adding and subtracting: the whole parts and the fraction parts, side by side."""

    def hints(self) -> tuple[str, str]:
        a, b, verb = self.a, self.b, "add" if self.sign == "+" else "subtract"
        if self.sign == "+" and not (a.fractional and b.fractional):
            return (
                "Which is wholes, and which is parts?",
                "Write all the wholes first, with the fraction beside them.",
            )
        if not b.fractional:
            return (
                "Are you taking away wholes, or parts?",
                "Take the wholes from the wholes. The fraction stays.",
            )
        plan = [f"{verb} the numerators (top numbers), and keep the denominator"]
        if self.sign == "-" and a.value % 1 < b.value % 1:
            plan.insert(0, "change a whole into parts")
        if a.fractional and a.bottom != b.bottom:
            plan.insert(0, "make the parts the same size")
        if a.whole and b.whole:
            plan.append(f"{verb} the wholes")
        opening = "Look at the denominators (bottom numbers). Are the parts the same size?"
        return (
            opening if a.fractional else "Where can you get parts to take away?",
            f"{'. Then '.join(plan).capitalize().replace('. then', '. Then')}.",
        )

    @step
    def wholes(self, first: int, second: int) -> tuple[int, int]:
        return first, second

    @step
    def rename(self, left: Part, right: Part) -> LikeFractions:
        return renamed(left, right)

    @step
    def keep_bottom(self, left: Part, right: Part, tops: LikeFractions) -> LikeFractions:
        return tops

    @step
    def regroup(self, whole: int, tops: LikeFractions) -> tuple[int, LikeFractions]:
        return whole - 1, tops._replace(left=tops.left + tops.bottom)

    @step
    def carry(self, whole: int, extra: Part) -> str:
        return joined(whole + 1, extra.top - extra.bottom, extra.bottom)

    def work(self) -> str:
        a, b, sign = self.a, self.b, self.sign
        first, second = self.wholes(a.whole, b.whole)
        if self.drawing and first and second:
            self.say("Split", f"Work with the wholes, {first} and {second}, apart from the fractions.")
        elif self.drawing and (second or (first and (a.fractional or sign == "+"))):
            self.say("Split", f"Keep the {count_of(first or second, 'whole')} apart from the parts.")
        parts = Part(a.top, a.bottom), Part(b.top, b.bottom)
        if a.fractional and b.fractional:
            tops = self.rename(*parts)
            if self.drawing:
                self._say_sizes(*parts, tops)
                self._rewrite_sum(first, second, tops)
            tops = self.keep_bottom(*parts, tops)
        else:
            tops = renamed(*parts)
        if sign == "-" and tops.left < tops.right and first > second:
            had, before, (first, tops) = first, tops, self.regroup(first, tops)
            if self.drawing:
                self._say_breaking(had, before, first, tops)
                self._rewrite_sum(first, second, tops)
        left, right, bottom = tops
        whole, top = (first + second, left + right) if sign == "+" else (first - second, abs(left - right))
        if self.drawing:
            self._say_sums(first, second, whole, tops, top)
        if sign == "-" or not whole or top < bottom:
            return joined(whole, top, bottom)
        answer = self.carry(whole, Part(top, bottom))
        if self.drawing:
            prompt = f"{top}/{bottom} is enough to make another whole. How many wholes are there now?"
            self.ask(
                "Make a whole",
                prompt,
                whole + 1,
                f"{bottom}/{bottom} makes another whole, so we have {answer}.",
                hint="Count the wholes that you had, and the new whole too.",
            )
            self.rewrite(answer_term(answer))
        return answer

    def _rewrite_sum(self, first: int, second: int, tops: LikeFractions) -> None:
        left, right = stacked(first, tops.left, tops.bottom), stacked(second, tops.right, tops.bottom)
        self.rewrite(left, Term(self.sign), right)

    def _say_sizes(self, left: Part, right: Part, tops: LikeFractions) -> None:
        if left.bottom != right.bottom:
            say_renaming(self, left, right, tops)
            return
        self.ask(
            "Check the denominators",
            "The size of the parts does not change. What will the denominator (bottom number) be?",
            tops.bottom,
            f"The parts are the same size, so the denominator stays {tops.bottom}.",
            hint="Look under the line in each fraction. Those numbers are not added or taken away.",
        )

    def _say_breaking(self, had: int, before: LikeFractions, first: int, tops: LikeFractions) -> None:
        short = f"There are not enough parts to take away {before.right}/{before.bottom}."
        broken = "the 1 whole" if had == 1 else f"1 of the {had} wholes"
        in_parts, now = f"{tops.bottom}/{tops.bottom}", joined(first, tops.left, tops.bottom)
        change = f"Change {broken} into {in_parts}{f', which makes {now}' * (now != in_parts)}."
        beside = f", with the {before.left} you had" * bool(before.left)
        self.ask(
            "Break a whole",
            f"{short} Cut a whole into parts of that size. How many parts are there now{beside}?",
            tops.left,
            # A faulty rule may swap the parts in place of breaking a whole.
            f"{short} {change if tops.right == before.right else 'Turn the parts round.'}",
            hint="The bottom number tells how many parts a whole makes. Count any that you had, too.",
        )

    def _say_sums(self, first: int, second: int, whole: int, tops: LikeFractions, top: int) -> None:
        (left, right, bottom), sign = tops, self.sign
        verb = "Add" if sign == "+" else "Subtract"
        if left and right:
            prompt = f"{verb} the numerators (top numbers). What is {left} {sign} {right}?"
            told = f"{left}/{bottom} {sign} {right}/{bottom} = {top}/{bottom}."
            self.ask(
                f"{verb} the numerators",
                prompt,
                top,
                told,
                hint="Use only the top numbers. Count on or back from the first.",
            )
        if first and second:
            prompt = f"{verb} the wholes. What is {first} {sign} {second}?"
            self.ask(
                f"{verb} the wholes",
                prompt,
                whole,
                f"{first} {sign} {second} = {whole}.",
                hint="Use only the whole numbers, and leave the fractions for now.",
            )
        elif whole and not (left and right):
            prompt = "The fraction stays as it is. How many wholes go in front of the fraction?"
            self.ask(
                "Keep the wholes",
                prompt,
                whole,
                f"Write the {whole} in front of {top}/{bottom}.",
                hint="Look for the number that is not part of a fraction.",
            )
        if self.page.lines:
            self.rewrite(stacked(whole, top, bottom))


class FractionProduct(Method):
    def hints(self) -> tuple[str, str]:
        return (
            "This is a part of an amount. Do the denominators (bottom numbers) need to match to multiply?",
            "They do not need to match. Multiply top by top, and bottom by bottom.",
        )

    @step
    def as_fraction(self, whole: int) -> Part:
        return Part(whole, 1)

    @step
    def multiply(self, left: Part, right: Part) -> Part:
        return Part(left.top * right.top, left.bottom * right.bottom)

    def work(self) -> str:
        return self.product(self.part(self.a), self.part(self.b))

    def part(self, number: Number) -> Part:
        if number.fractional:
            return Part(number.over, number.bottom)
        part = self.as_fraction(number.over)
        if self.drawing:
            self.say("Write it as a fraction", f"We can write {count_of(number.over, 'whole')} as {part}.")
        return part

    def product(self, left: Part, right: Part) -> str:
        top, bottom = self.multiply(left, right)
        if self.drawing:
            for words, x, y, made in (
                ("numerators (top numbers)", left.top, right.top, top),
                ("denominators (bottom numbers)", left.bottom, right.bottom, bottom),
            ):
                self.ask(
                    "Multiply",
                    f"Multiply the {words}. What is {x} x {y}?",
                    made,
                    f"Multiply the {words.split()[0]}: {x} x {y} = {made}.",
                    hint="Multiply, do not add. Count in jumps if it helps.",
                )
            self.rewrite(left.term, Term("*"), right.term)
            self.rewrite(stacked(0, top, bottom))
        return joined(0, top, bottom)


class FractionQuotient(FractionProduct):
    def hints(self) -> tuple[str, str]:
        return (
            "Dividing asks how many times the second amount fits into the first. Does all of it fit?",
            "Keep the first number, turn the second upside down, and multiply.",
        )

    @step
    def invert(self, left: Part, right: Part) -> tuple[Part, Part]:
        return left, right.inverted

    def work(self) -> str:
        left, divisor = self.part(self.a), self.part(self.b)
        left, right = self.invert(left, divisor)
        if self.drawing:
            self.ask(
                "Flip the second",
                f"Turn {divisor} upside down to get its reciprocal. What is it?",
                right,
                f"Dividing by {divisor} is multiplying by its reciprocal, {right}. So do {left} x {right}.",
                hint="Swap the top number and the bottom number.",
            )
            self.rewrite(left.term, Term("*"), right.term)
        return self.product(left, right)


class ToImproper(Method):
    def hints(self) -> tuple[str, str]:
        return (
            "How many parts make a whole here?",
            "Count the parts in all the wholes, then add the extra parts. The denominator stays the same.",
        )

    @step
    def count_parts(self, mixed: Number) -> int:
        return mixed.over

    def improper(self, number: Number) -> Number:
        if number.kind != MIXED:
            return number
        top, bottom = self.count_parts(number), number.bottom
        if self.drawing:
            whole, parts = number.whole, number.whole * bottom
            prompt = f"In {number}, how many parts of size 1/{bottom} fill the {count_of(whole, 'whole')}?"
            self.ask(
                "Count the parts",
                prompt,
                parts,
                f"Each whole has {bottom} parts, and {whole} x {bottom} = {parts}.",
                hint="The bottom number tells how many parts fill each whole. Count them for every whole.",
            )
            self.ask(
                "Count the parts",
                f"Add the {count_of(number.top, 'extra part')}. What is the numerator (top number) now?",
                top,
                f"{parts} + {number.top} = {top}, so {number} is {top}/{bottom}.",
                hint="Start from the parts in the wholes, and count on.",
            )
        return Number(f"{top}/{bottom}", FRACTION, top, bottom)

    def work(self) -> str:
        number = self.improper(self.a)
        if self.drawing:
            self.rewrite(term_of(number))
        return number.text


class ImproperFirst(ToImproper):
    """Any operation on mixed numbers, by turning them into plain fractions."""

    def hints(self) -> tuple[str, str]:
        then = {"+": "add", "-": "subtract", "*": "multiply", "/": "divide"}[self.sign]
        return (
            "Can you write each mixed number as an improper fraction, with no whole part?",
            f"Once no mixed number is left, {then} as you do with any fractions.",
        )

    def work(self) -> str:
        a, b = self.improper(self.a), self.improper(self.b)
        if self.sign in "+-":
            a, b = (n if n.fractional else Number(f"{n}/1", FRACTION, n.over) for n in (a, b))
        if self.sign == "-" and a.value < b.value:
            raise Impasse
        if self.drawing and self.page.lines:
            self.rewrite(term_of(a), Term(self.sign), term_of(b))
        return self.page.solve(calculation(Operation(self.sign, a, b)))
