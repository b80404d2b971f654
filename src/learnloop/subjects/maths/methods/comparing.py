"""Comparing whole numbers, decimals and fractions."""

from learnloop.subjects.maths.methods.fractions import Part, renamed, say_renaming
from learnloop.subjects.maths.methods.steps import Method, step
from learnloop.subjects.maths.numbers import place_name, pointed
from learnloop.text import count_of

_OPEN_END = "The open end of the sign faces the bigger number."
MEANINGS = {"<": "is less than", ">": "is more than", "=": "is the same as"}


class Comparing(Method):
    @step
    def write_sign(self, sign: str) -> str:
        return sign

    def conclude(self, sign: str) -> str:
        written = self.write_sign(sign)
        if self.drawing:
            facing = "" if sign == "=" else f" {_OPEN_END}"
            told = f"{self.a} {MEANINGS[sign]} {self.b}.{facing} Write {written}"
            prompt = f"Which sign goes between {self.a} and {self.b}?"
            self.ask(
                "Choose the sign",
                prompt,
                written,
                told,
                self.question.choices,
                hint="If either number is bigger, the wide end of the sign faces it.",
            )
        return written

    def ask_which(self, name: str, prompt: str, options: tuple[object, object], told: str, hint: str) -> None:
        """The `options` stand for the two numbers, and the right one is the bigger number's."""
        first, second = map(str, options)
        right = {">": first, "<": second, "=": "the same"}[self.question.answer]
        self.ask(name, prompt, right, told, tuple(dict.fromkeys((first, second, "the same"))), hint=hint)

    def say_places(self) -> None:
        """Find the highest place in which the two numbers differ."""
        places = max(self.a.places, self.b.places)
        a, b = (number.over * 10 ** (places - number.places) for number in (self.a, self.b))
        if self.a.places != self.b.places:
            short, filled = (self.a, a) if self.a.places < places else (self.b, b)
            self.say(
                "Match the places", f"Zeros on the end change nothing: {short} is {pointed(filled, places)}."
            )
        powers = range(max(len(str(max(a, b))) - 1, places), -1, -1)
        names = tuple(f"{place_name(power - places)}s" for power in powers)
        for power, name in zip(powers, names, strict=True):
            x, y = a // 10**power % 10, b // 10**power % 10
            if x != y:
                told = f"They first differ in the {name}: {x} against {y}."
                prompt = "Start at the biggest place. In which place do they first differ?"
                if len(names) > 1:
                    self.ask(
                        "Find the place",
                        prompt,
                        name,
                        f"Start at the biggest place. {told}",
                        names,
                        hint="Go from left to right. Stop at the first digits that do not match.",
                    )
                told = f"{count_of(max(x, y), name[:-1])} is more than {count_of(min(x, y), name[:-1])}."
                self.ask_which(
                    "Compare",
                    f"Which number has more {name}?",
                    (self.a, self.b),
                    told,
                    f"Look only at the digits in the {name} place.",
                )
                return
        self.ask_which(
            "Compare",
            "Check each place. Which is bigger?",
            (self.a, self.b),
            "Every place is the same.",
            "Compare the digits in turn, from the left.",
        )


class CompareWholes(Comparing):
    @property
    def _is_counted(self) -> bool:
        return max(self.a.over, self.b.over) <= 10

    def hints(self) -> tuple[str, str]:
        opening = "Is there more on the left, or on the right, or are they the same?"
        if not self._is_counted:
            opening = "What is the biggest place in each number?"
        return opening, f"If they are different, find the bigger number. {_OPEN_END}"

    @step
    def decide(self) -> str:
        return self.question.answer

    def work(self) -> str:
        sign = self.decide()
        if self.drawing and self._is_counted:
            later = max(self.a.over, self.b.over)
            told = (
                "They are the same number."
                if self.a == self.b
                else f"When you count, {later} comes later, so it is more."
            )
            self.ask_which(
                "Compare",
                "Count up. Which number do you say later?",
                (self.a, self.b),
                told,
                "Count out loud, and listen for each number.",
            )
        elif self.drawing:
            self.say_places()
        return self.conclude(sign)


class CompareDecimals(Comparing):
    def hints(self) -> tuple[str, str]:
        opening = "What is each digit worth?"
        if self.a.places != self.b.places:
            opening = "Can you give both numbers the same number of places after the point?"
        return opening, f"The first place that differs decides it. {_OPEN_END}"

    @step
    def decide(self) -> str:
        return self.question.answer

    def work(self) -> str:
        sign = self.decide()
        if self.drawing:
            self.say_places()
        return self.conclude(sign)


class CompareFractions(Comparing):
    def hints(self) -> tuple[str, str]:
        opening = "Look at the denominators (bottom numbers). Are the parts the same size?"
        if self.a.bottom != self.b.bottom and self.a.over == self.b.over:
            return opening, f"The more parts a whole is cut into, the smaller each part is. {_OPEN_END}"
        return opening, f"With parts of the same size, compare the numerators (top numbers). {_OPEN_END}"

    @step
    def decide(self) -> str:
        return self.question.answer

    def work(self) -> str:
        sign = self.decide()
        if self.drawing:
            self._say(Part(self.a.over, self.a.bottom), Part(self.b.over, self.b.bottom))
        return self.conclude(sign)

    def _say(self, a: Part, b: Part) -> None:
        for number, part in ((self.a, a), (self.b, b)):
            if number.text != str(part):
                self.say("Write it as a fraction", f"{number} is {part}.")
        if a.bottom != b.bottom and a.top == b.top != 0:
            few, many = sorted((a.bottom, b.bottom))
            self.ask_which(
                "Size the parts",
                f"Both have {count_of(a.top, 'part')}. Which is the bigger part?",
                (f"1/{a.bottom}", f"1/{b.bottom}"),
                f"A whole cut into {few} has bigger parts than a whole cut into {many}.",
                "The more parts a whole is cut into, the smaller each part is.",
            )
            return
        tops = renamed(a, b)
        if a.bottom != b.bottom:
            say_renaming(self, a, b, tops)
        self.ask_which(
            "Count the parts",
            "The parts are the same size. Which has more of them?",
            (Part(tops.left, tops.bottom), Part(tops.right, tops.bottom)),
            f"The parts are the same size, so compare the numerators (tops): {tops.left} and {tops.right}.",
            "The top number counts the parts.",
        )
