"""Ways to work a problem in the head. They are taught, but no misconception is written as a fault in one."""

from itertools import combinations

from learnloop.subjects.maths.methods.facts import counted
from learnloop.subjects.maths.methods.reasoning import MissingNumber
from learnloop.subjects.maths.methods.steps import Method
from learnloop.subjects.maths.numbers import Number, joined, place_name
from learnloop.subjects.maths.questions import BLANK, evaluate, leaves
from learnloop.subjects.maths.terms import stacked
from learnloop.text import count_of


class AddingSeveral(Method):
    """Small numbers, two at a time."""

    def hints(self) -> tuple[str, str]:
        if self._ten():
            return "Can you see a pair that fills a ten frame?", "Add that pair first. Then add what is left."
        return "Which pair will you add first?", "Add a pair first. Then count on what is left."

    def _ten(self) -> tuple[int, int] | None:
        pairs = combinations((number.over for number in self.question.numbers), 2)
        return next((pair for pair in pairs if sum(pair) == 10), None)

    def work(self) -> str:
        left = [number.over for number in self.question.numbers]
        total, second = self._ten() or sorted(left, reverse=True)[:2]
        left.remove(total)
        left.remove(second)
        prompt = f"You can add in any order. Start with {total} + {second}. What does that make?"
        self.ask(
            "Add a pair",
            prompt,
            total + second,
            f"{total} + {second} = {total + second}.",
            hint="Start with the bigger number, and count on.",
        )
        total += second
        for number in left:
            prompt = f"Now add the {number}. What is {total} + {number}?"
            self.ask(
                "Add the next",
                prompt,
                total + number,
                f"{total} + {number} = {total + number}.",
                hint=f"Say {total}, and count on from there.",
            )
            total += number
        return str(total)


class JoiningPlaces(Method):
    """A number in expanded form, such as 400 + 30 + 9."""

    def hints(self) -> tuple[str, str]:
        return "Which place does each part belong in?", "Write a digit for every place, biggest first."

    def work(self) -> str:
        total = self.question.answer
        for power, digit in zip(range(len(total) - 1, 0, -1), total, strict=False):
            place = place_name(power)
            told = f"{int(digit) * 10**power} is {count_of(int(digit), place)}."
            if digit == "0":
                told = f"There are no {place}s, so a 0 holds that place."
            self.ask(
                f"Find the {place}s",
                f"Which digit goes in the {place}s place?",
                digit,
                told,
                hint=f"Look for the part that is made of {place}s. An empty place needs a digit too.",
            )
        prompt = "Write the digit of each place, ending with the ones. What number is it?"
        self.ask(
            "Join the places",
            prompt,
            total,
            f"With {count_of(int(total[-1]), 'one')}, that makes {total}.",
            hint="Write the digits that you found in order, and then the ones digit.",
        )
        return total


class ChangingOnePlace(Method):
    """Adding or taking away whole tens or hundreds."""

    @property
    def _numbers(self) -> tuple[int, int, int]:
        """The number that changes, what it changes by, and the power of ten that this is counted in."""
        start, change = self.a.over, self.b.over
        if self.sign == "+" and start % 10 == 0 and (change % 10 or start < change):
            start, change = change, start
        return start, change, len(str(change)) - 1

    def hints(self) -> tuple[str, str]:
        place, verb = place_name(self._numbers[2]), "Add" if self.sign == "+" else "Take away"
        return (
            "Which place will change? Which will stay the same?",
            f"{verb} the {place}s. The ones stay the same.",
        )

    def work(self) -> str:
        start, change, power = self._numbers
        place, unit, answer = place_name(power), 10**power, self.question.answer
        had, by = start // unit, change // unit
        # The higher places are left out of it, unless they change too.
        if 0 <= had % 10 + (by if self.sign == "+" else -by) <= 9:
            had %= 10
        now = had + by if self.sign == "+" else had - by
        self.ask(
            f"Find the {place}s",
            f"How many whole {place}s are in {start}?"
            if had == start // unit
            else f"Which digit of {start} is in the {place}s place?",
            had,
            f"{start} has {count_of(had, place)}{f' in its {place}s place' * (had != start // unit)}.",
            hint=f"Cover the digits to the right of the {place}s place."
            + " Read what is left." * (had == start // unit),
        )
        verb = "Add that" if self.sign == "+" else "Take that away"
        self.ask(
            f"Change the {place}s",
            f"{change} is {count_of(by, place)}. {verb}. How many {place}s now?",
            now,
            f"{had} {self.sign} {by} = {now}, so now we have {count_of(now, place)}.",
            hint=f"Start from the {place}s that you found, and count {'on' if self.sign == '+' else 'back'}.",
        )
        prompt = "The rest of the number stays the same. What is the number now?"
        self.ask(
            "Keep the rest",
            prompt,
            answer,
            f"Nothing else changes, so that makes {answer}.",
            hint=f"Write the new {place}s, and copy the other digits from {start}.",
        )
        return answer


class CountingUp(MissingNumber):
    """A small missing part, found by counting on to the whole."""

    def work(self) -> str:
        side, other = self.sides
        known = next(number.over for number in leaves(side) if number is not BLANK)
        whole = int(evaluate(other))
        gap = whole - known
        if not self.say_full_side():
            self.ask(
                "Find the whole",
                "How many must there be in all?",
                whole,
                f"We have {known}, and need {whole} in all.",
                hint="Look on the side of the = sign that has no gap.",
            )
        self.ask(
            "Count up",
            f"Count on from {known} to {whole}, with a finger for each number. How many fingers?",
            gap,
            f"After {known}, say {counted(known, 1, gap)}. That is {gap} more: {known} + {gap} = {whole}.",
            hint="Do not count the number you start from. The answer is the fingers, not where you stop.",
        )
        return str(gap)


class WithWholeNumber(Method):
    """A fraction and a whole number, multiplied or divided."""

    @property
    def part(self) -> Number:
        return self.a if self.a.fractional else self.b

    @property
    def whole(self) -> int:
        return (self.b if self.a.fractional else self.a).over


class FractionOfNumber(WithWholeNumber):
    def hints(self) -> tuple[str, str]:
        then = " The numerator (top number) says how many of them to take." * (self.part.top > 1)
        return (
            "This is a fraction of a number. How many equal parts is the number cut into?",
            f"Divide by the denominator (bottom number) to find the size of each part.{then}",
        )

    def work(self) -> str:
        top, bottom, whole = self.part.top, self.part.bottom, self.whole
        each = whole // bottom
        self.say("Read it", f"{self.part} x {whole} means {self.part} of {whole}.")
        prompt = f"Cut {whole} into {bottom} equal parts. How big is each?"
        self.ask(
            "Find one part",
            prompt,
            each,
            f"{whole} divided by {bottom} = {each}, so 1/{bottom} of it is {each}.",
            hint=f"Divide by {bottom}. Its times table can help.",
        )
        if top != 1:
            prompt = f"We want {top} of those parts. How much is that?"
            self.ask(
                "Take the parts",
                prompt,
                top * each,
                f"{top} x {each} = {top * each}.",
                hint="Multiply the size of a part by the number of parts.",
            )
        self.rewrite(stacked(top * each, 0, 1))
        return str(top * each)


class RepeatedFraction(WithWholeNumber):
    def hints(self) -> tuple[str, str]:
        return (
            "Think of the fraction again and again. Does the size of its parts change?",
            "Multiply only the numerator (top number). The parts stay the same size.",
        )

    def work(self) -> str:
        top, bottom, times = self.part.top, self.part.bottom, self.whole
        parts = top * times
        self.ask(
            "Count the parts",
            f"Think of {count_of(times, 'lot')} of {self.part}. How many parts of size 1/{bottom} is that?",
            parts,
            f"{times} x {top} = {parts}, so the numerator (top number) is {parts}.",
            hint="The top number tells how many parts are in each lot. Count them for every lot.",
        )
        prompt = "The parts are still the same size. What is the denominator (bottom number)?"
        self.ask(
            "Keep the size",
            prompt,
            bottom,
            f"The denominator stays {bottom}, so that makes {parts}/{bottom}.",
            hint="Look under the line of the fraction. That number is not multiplied.",
        )
        self.rewrite(stacked(0, parts, bottom))
        return joined(0, parts, bottom)


class SharingFraction(WithWholeNumber):
    def hints(self) -> tuple[str, str]:
        return (
            "The fraction is shared out equally. Will each share be bigger than it, or smaller?",
            "Cut every part of the whole in the same way. Count how many of the new pieces fill the whole.",
        )

    def work(self) -> str:
        top, bottom, shares = self.part.top, self.part.bottom, self.whole
        pieces = bottom * shares
        self.ask(
            "Cut the parts",
            f"A whole has {bottom} parts. Cut each into {shares} pieces. How many pieces fill the whole?",
            pieces,
            f"{bottom} x {shares} = {pieces}, so {pieces} pieces fill the whole.",
            hint="Draw a bar with those parts, and cut each. Count all the pieces.",
        )
        self.ask(
            "Take a share",
            f"A share is {count_of(top, 'piece')}. What fraction of the whole is that?",
            f"{top}/{pieces}",
            f"Each share is {count_of(top, 'piece')} out of {pieces}: {top}/{pieces}.",
            hint="The pieces in a share go on top. The pieces in the whole go on the bottom.",
        )
        self.rewrite(stacked(0, top, pieces))
        return joined(0, top, pieces)


class FittingParts(WithWholeNumber):
    """A whole number divided by a unit fraction."""

    def hints(self) -> tuple[str, str]:
        return (
            "This asks how many small pieces fit. Will that be more than the number of wholes, or fewer?",
            "Find how many pieces fill a whole. Every whole holds that many.",
        )

    def work(self) -> str:
        each, wholes = self.part.bottom, self.whole
        prompt = "How many pieces of that size fill a single whole?"
        self.say("Read it", f"Dividing asks how many pieces of size {self.part} fit into {wholes}.")
        self.ask(
            "Fill one whole",
            prompt,
            each,
            f"{each} pieces of size {self.part} fill 1 whole.",
            hint="Look at the bottom number of the fraction.",
        )
        if wholes != 1:
            self.ask(
                "Fill them all",
                f"How many fill {wholes} wholes?",
                each * wholes,
                f"{wholes} x {each} = {each * wholes}.",
                hint="Every whole holds the same number of pieces, so multiply.",
            )
        self.rewrite(stacked(each * wholes, 0, 1))
        return str(each * wholes)
