"""Place value and rounding."""

from typing import NamedTuple

from learnloop.subjects.maths.methods.columns import WholeMethod
from learnloop.subjects.maths.methods.steps import Method, step
from learnloop.subjects.maths.numbers import Number, place_name, pointed, power_of_ten
from learnloop.text import count_of


def expanded(number: int) -> list[int]:
    """347 as 300, 40 and 7."""
    digits = str(number)
    return [int(digit.ljust(len(digits) - at, "0")) for at, digit in enumerate(digits) if digit != "0"] or [0]


def places_of(number: Number) -> tuple[str, ...]:
    """The names of a number's places, from the left."""
    return tuple(
        f"{place_name(power)}s" for power in range(len(str(number.whole)) - 1, -number.places - 1, -1)
    )


class Writing(WholeMethod):
    def hints(self) -> tuple[str, str]:
        empty = " A place that you do not hear still needs a digit to hold it." * ("0" in self.a.text)
        return (
            "Say it slowly. What is the biggest place that you hear?",
            f"Write a digit for each place, biggest first.{empty}",
        )

    @step
    def combine(self, number: int) -> int:
        return number

    def work(self) -> str:
        number = self.combine(self.a.over)
        written = self.write(number)
        if self.drawing:
            self._say_parts(self.a.over)
            prompt = "Put the parts together, with a digit in every place. What number is it?"
            self.ask(
                "Fill the places",
                prompt,
                written,
                f"Each place gets just one digit: {written}.",
                hint="Start with the biggest place. An empty place needs a zero.",
            )
        return str(written)

    def _say_parts(self, number: int) -> None:
        if number >= 1000:
            thousands, rest = divmod(number, 1000)
            self.ask(
                "Hear the thousands",
                "How many thousands do the words say?",
                thousands,
                f"The words say {count_of(thousands, 'thousand')}.",
                hint="Read just the words that come before the word thousand.",
            )
            filled = f" It must fill three places: {rest:03}." * (rest < 100)
            told = f"Then comes {rest}.{filled}"
            self.ask(
                "Hear the rest",
                "What number comes after the thousands? Put 0 if there is none.",
                rest,
                told,
                hint="Read just the words that come after the word thousand.",
            )
            return
        for power, digit in reversed(list(enumerate(map(int, str(number)[::-1])))):
            place = place_name(power)
            told = f"There are no {place}s, so a 0 holds that place."
            if digit:
                told = f"The words say {digit * 10**power}, which is {count_of(digit, place)}."
            self.ask(
                f"Hear the {place}s",
                f"Which digit goes in the {place}s place?",
                digit,
                told,
                hint=f"Say the number slowly, and listen for the {place}s. Are there any?",
            )


class Units(WholeMethod):
    def hints(self) -> tuple[str, str]:
        return "What is each part worth?", "Find what each part is worth. Then put them all together."

    @step
    def total(self, counts: tuple[int, ...]) -> int:
        return int(self.question.answer)

    def work(self) -> str:
        counts = tuple(number.over for number in self.question.numbers)
        total = self.total(counts)
        written = self.write(total)
        if self.drawing:
            parts = [(count, power) for power, count in enumerate(counts[::-1]) if count][::-1]
            for count, power in parts:
                if power:
                    pile, worth = count_of(count, place_name(power)), count * 10**power
                    verb = "is" if count == 1 else "are"
                    self.ask(
                        "Find each worth",
                        f"What {verb} {pile} worth?",
                        worth,
                        f"{pile} {verb} worth {worth}.",
                        hint="Count in jumps of that size, with a jump for each.",
                    )
            terms = " + ".join(str(count * 10**power) for count, power in parts)
            if len(parts) > 1:
                self.ask(
                    "Add",
                    f"Put the parts together. What is {terms}?",
                    written,
                    f"{terms} = {written}.",
                    hint="Start with the biggest part, and add the others in turn.",
                )
            else:
                self.say("Add", f"There is nothing to add, so that is {written}.")
        return str(written)


class Worth(Method):
    def hints(self) -> tuple[str, str]:
        return (
            "Where is the ones place? Name each place from there.",
            "A digit is worth that many of its place.",
        )

    @step
    def worth(self, digit: int, power: int) -> str:
        return pointed(digit, -power)

    def work(self) -> str:
        power = self.b.text.replace(".", "")[::-1].index(self.a.text) - self.b.places
        worth = self.worth(self.a.over, power)
        if self.drawing:
            name, places = place_name(power), places_of(self.b)
            if len(places) > 1:
                told = f"The {self.a} is in the {name}s place."
                self.ask(
                    "Name the place",
                    f"Which place is the {self.a} in?",
                    f"{name}s",
                    told,
                    places,
                    hint="Start from the point, or from the end if there is none. Name each place.",
                )
            pile = count_of(self.a.over, name)
            self.ask(
                "Find its worth",
                f"Write {pile} as a number. What is it?",
                worth,
                f"It stands for {pile}, so it is worth {worth}.",
                hint="Put the digit in its place. Fill the empty places with zeros.",
            )
        return worth


class FindingDigit(Method):
    def hints(self) -> tuple[str, str]:
        power = power_of_ten(self.a) or 0
        names = ", then ".join(f"{place_name(at if power > 0 else -at)}s" for at in range(1, abs(power) + 1))
        advice = f"From the ones, go {'left' if power > 0 else 'right'}: {names}."
        return (
            "Where is the ones place?",
            advice if power else "The ones are the last place of the whole number.",
        )

    @step
    def find(self, power: int) -> str:
        return self.question.answer

    def work(self) -> str:
        power = power_of_ten(self.a) or 0
        digit = self.find(power)
        if self.drawing:
            name, ones = place_name(power), self.b.whole % 10
            where = "just before the point" if self.b.places else "at the right-hand end"
            prompt = f"The ones place is {where}. Which digit is there?"
            if power:
                self.ask(
                    "Find the ones",
                    prompt,
                    ones,
                    f"The ones digit is {ones}.",
                    hint="The ones digit is the last before the point. With no point, it is the last of all.",
                )
                where = (
                    f"{count_of(abs(power), 'place')} to the {'left' if power > 0 else 'right'} of the ones"
                )
                prompt = f"The {name}s are {where}. Which digit is there?"
            self.ask(
                "Find the place",
                prompt,
                digit,
                f"The {name}s place is {where}. In {self.b} it holds {digit}.",
                hint="Put a finger on the ones digit, and move it a place at a time.",
            )
        return digit


class RoundingSplit(NamedTuple):
    """A number cut just after the rounding place."""

    head: int
    tail: str

    @property
    def next(self) -> int:
        return int(self.tail[0])


class Rounding(Method):
    def hints(self) -> tuple[str, str]:
        return (
            "Picture it on a number line. Which round numbers is it between?",
            "Look at the digit just after the place you are rounding to. Halfway or more rounds up.",
        )

    @step
    def find_place(self, power: int) -> int:
        return power

    @step
    def change(self, cut: RoundingSplit) -> int:
        """What is added to the rounding digit."""
        return int(cut.next >= 5)

    @step
    def write(self, head: int, cut: RoundingSplit, power: int) -> str:
        return pointed(head, -power)

    def work(self) -> str:
        power = self.find_place(power_of_ten(self.b) or 0)
        dropped = power + self.a.places
        if dropped <= 0:
            if self.drawing:
                self.say(
                    "Check the places", f"{self.a} has no digits after that place, so it stays the same."
                )
            return self.a.text
        head, tail = divmod(self.a.over, 10**dropped)
        cut = RoundingSplit(head, str(tail).zfill(dropped))
        change = self.change(cut)
        answer = self.write(head + change, cut, power)
        if self.drawing and not tail:
            name = place_name(power)
            prompt = f"Count in {name}s. Do you land right on {self.a}?"
            self.ask(
                "Check the places",
                prompt,
                "yes",
                f"{self.a} is already round, so write {answer}.",
                ("yes", "no"),
                hint=f"Look for any digit but zero after the {name}s place.",
            )
        elif self.drawing:
            name, below, above = place_name(power), pointed(head, -power), pointed(head + 1, -power)
            self.ask(
                "Find the neighbours",
                f"Counting in {name}s, {self.a} lies between two numbers. What is the lower one?",
                below,
                f"Counting in {name}s, {self.a} is between {below} and {above}.",
                hint=f"Keep the digits as far as the {name}s place. Make the rest zeros.",
            )
            half = pointed(head * 10 + 5, 1 - power)
            self.ask(
                "Find halfway",
                f"What number is halfway between {below} and {above}?",
                half,
                f"Halfway is {half}.",
                hint="Find the gap between them. Add half of it to the lower number.",
            )
            verdict = (
                "5 or more: halfway or past it, so round up"
                if change
                else "less than 5: not yet halfway, so round down"
            )
            self.ask(
                "Look next door",
                f"From halfway on, we round up. Which way does {self.a} go?",
                "up" if change else "down",
                f"The digit after the {name}s is {cut.next}. It is {verdict}.",
                ("up", "down"),
                hint="Compare it with the number that is halfway.",
            )
            self.ask(
                "Write it",
                f"So what does {self.a} round to?",
                answer,
                f"{self.a} rounds to {answer}.",
                hint="Rounding down gives the lower of those numbers. Rounding up gives the higher.",
            )
        return answer
