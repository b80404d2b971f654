"""Counting, sequences, odd and even, factors and multiples."""

from math import isqrt

from learnloop.subjects.maths.methods.columns import WholeMethod
from learnloop.subjects.maths.methods.facts import LARGEST_TABLE, counted
from learnloop.subjects.maths.methods.steps import Method, step
from learnloop.subjects.maths.numbers import factors
from learnloop.subjects.maths.questions import Question
from learnloop.text import count_of, listed


class Counting(WholeMethod):
    def hints(self) -> tuple[str, str]:
        return (
            "Which star will you start with? Touch each star as you count it.",
            "Go slowly, and do not miss any. The last number you say tells you how many.",
        )

    def work(self) -> str:
        count = self.write(self.a.over)
        if not self.drawing:
            return str(count)
        # The stars stand in fives. Past ten, the new thing is to go on through the teens.
        stars = self.a.over
        first = 10 if stars > 10 else 5 if stars > 5 else 0
        if first:
            prompt = f"Touch and count the first {'two fives' if first == 10 else 'group'}. How many stars?"
            self.ask(
                "Touch and count",
                prompt,
                first,
                f"Say a number for each star: {counted(0, 1, first)}.",
                hint="Touch each star just once, and say a number as you touch it.",
            )
        if first and stars > first + 1:
            prompt = f"Touch the next star. What number comes after {first}?"
            self.ask(
                "Keep going",
                prompt,
                first + 1,
                f"Do not start again. After {first} comes {first + 1}.",
                hint="Count from the start, and listen for the next number.",
            )
        self.ask(
            "Count to the end",
            "Keep counting to the last star. What is the last number you say?"
            if first
            else "Touch and count the stars. What is the last number you say?",
            count,
            f"{counted(first, 1, stars - first) or 'None'}. The last number tells how many: {count}.",
            hint="Go slowly. Say a number each time you touch a star.",
        )
        return str(count)


def jump_of(question: Question) -> int:
    """How far each number of a sequence is from the one before."""
    size = question.numbers[-1].over if len(question.numbers) > 1 else 1
    return size if int(question.answer) > question.numbers[0].over else -size


class NextNumber(Method):
    def hints(self) -> tuple[str, str]:
        if len(self.question.numbers) > 1:
            return (
                "Say the numbers out loud. Are they going up or down?",
                "Make another jump just like the others.",
            )
        if jump_of(self.question) > 0:
            return (
                "Is the number after it bigger or smaller?",
                "Start a little way back, and count up past it.",
            )
        return (
            "Is the number before it bigger or smaller?",
            "Count up to it. Listen for what you say just before.",
        )

    @step
    def jump(self, start: int, size: int) -> int:
        return start + size

    def work(self) -> str:
        size = jump_of(self.question)
        last = int(self.question.answer) - size
        landed = self.jump(last, size)
        if self.drawing:
            self._say(last, size, landed)
        return str(landed)

    def _say(self, last: int, size: int, landed: int) -> None:
        way, far = "up" if size > 0 else "back", abs(size)
        if len(self.question.numbers) > 1:
            prompt = f"How big is the jump from {last - size} to {last}?"
            self.ask(
                "Find the jump",
                prompt,
                far,
                f"We are counting {way} in {far}s.",
                hint="Count from the smaller number to the bigger, with a finger for each.",
            )
            prompt = f"Jump {way} {far} from {last}. Where do you land?"
            self.ask(
                "Jump",
                prompt,
                landed,
                f"From {last}, a jump of {far} {way} lands on {landed}.",
                hint="Make the same jump as before, from the last number.",
            )
            return
        word = "after" if size > 0 else "before"
        prompt = f"To find the number {word}, which way do we count?"
        self.ask(
            "Find the way",
            prompt,
            way,
            f"For the number {word}, we count {way}.",
            ("up", "back"),
            hint="After means a bigger number. Before means a smaller number.",
        )
        if last > 20 and last // 10 != (last + size) // 10:
            tens = last // 10 * 10
            prompt = f"The tens change here. Counting in tens, what comes {word} {tens}?"
            self.ask(
                "Change the tens",
                prompt,
                tens + 10 * size,
                f"In tens, {tens + 10 * size} comes {word} {tens}.",
                hint="Count in tens from the start, and listen for it.",
            )
        run = ", ".join(str(last - size * back) for back in (2, 1, 0) if last - size * back >= 0)
        self.ask(
            "Jump",
            f"Count {way}: {run}. What comes next?",
            landed,
            f"{run}, {landed}.",
            hint="Say those numbers out loud, and keep going the same way.",
        )


class Parity(Method):
    def hints(self) -> tuple[str, str]:
        advice = (
            "Tens always pair up, so only the last digit matters. Draw that many dots, and ring the pairs."
        )
        if self.a.over < 10:
            advice = "Draw that many dots, and ring the pairs. See if any dot has no partner."
        return "Could that many things go into pairs, with none left over?", advice

    @step
    def deciding_digit(self) -> int:
        return self.a.over % 10

    def work(self) -> str:
        digit = self.deciding_digit()
        answer = self.question.choices[digit % 2]
        if self.drawing:
            if self.a.over > 9:
                prompt = "Tens always pair up, so look at the ones. How many ones are there?"
                self.ask(
                    "Find the ones",
                    prompt,
                    digit,
                    f"Tens always pair up. That leaves the last digit, {digit}.",
                    hint="Look at the digit on the right.",
                )
            told = f"{digit} makes {count_of(digit // 2, 'pair')}, with {digit % 2} left over."
            start = f"Put {digit} into pairs." if digit else "There are no ones to put into pairs."
            self.ask(
                "Make pairs",
                f"{start} How many are left over?",
                digit % 2,
                told,
                hint="Draw that many dots. Ring them in pairs, and see if a dot is alone.",
            )
            told = f"{'One' if digit % 2 else 'None'} is left over, so {self.a} is {answer}."
            prompt = f"An even number has none left over. What is {self.a}?"
            self.ask(
                "Decide",
                prompt,
                answer,
                told,
                self.question.choices,
                hint="Think back to the pairs. Did every dot have a partner?",
            )
        return answer


class Factoring(Method):
    def hints(self) -> tuple[str, str]:
        then = (
            "See if there is any pair besides the first."
            if self.question.choices
            else "Count each factor once."
        )
        return (
            "A factor goes into a number with nothing left over. Which small numbers go into this?",
            f"Try each small number in turn, and write the pairs that multiply to make it. {then}",
        )

    @step
    def list_factors(self, number: int) -> list[int]:
        return factors(number)

    def work(self) -> str:
        found = self.list_factors(self.a.over)
        answer = self.question.choices[len(found) <= 2] if self.question.choices else str(len(found))
        if self.drawing:
            self._say(found, answer)
        return answer

    def _say(self, found: list[int], answer: str) -> None:
        number = self.a.over
        self.say("Start the pairs", f"Factors come in pairs. The first is 1 x {number}.")
        smaller = [factor for factor in found if 1 < factor <= isqrt(number)]
        # To say that a number goes in would tell the child that this one is not prime.
        for factor in () if self.question.choices else smaller:
            prompt = f"{factor} goes into {number}. {factor} times what makes {number}?"
            self.ask(
                "Find a pair",
                prompt,
                number // factor,
                f"{factor} x {number // factor} = {number}.",
                hint=f"Count in {factor}s until you reach it. How many jumps is that?",
            )
        if number > 3 and (self.question.choices or not smaller):
            tried = [str(n) for n in range(2, min(isqrt(number), LARGEST_TABLE) + 1) if len(factors(n)) == 2]
            names = listed(tried) + " and so on" * (isqrt(number) > LARGEST_TABLE)
            prompt = f"Try dividing {number} by {names}. Can you do it with nothing left over?"
            told = "Something is always left over, so there is no other pair."
            if smaller:
                told = f"{smaller[0]} x {number // smaller[0]} = {number}."
            self.ask(
                "Try small numbers",
                prompt,
                "yes" if smaller else "no",
                told,
                ("yes", "no"),
                hint="Try each in turn. If any fits exactly, you can stop.",
            )
        told = f"The factors of {number} are {listed([str(factor) for factor in found])}."
        if self.question.choices:
            prompt = f"A prime has just two factors. A composite number has more. Which is {number}?"
            self.ask(
                "Decide",
                prompt,
                answer,
                f"{told} So it is {answer}.",
                self.question.choices,
                hint="Count the factors that we found.",
            )
        else:
            prompt = "There are no more pairs. How many different factors did we find?"
            self.ask(
                "List the factors",
                prompt,
                answer,
                f"{told} That is {answer}.",
                hint="Count both numbers of each pair. A number that is its own partner counts just once.",
            )


class CommonMultiple(Method):
    def hints(self) -> tuple[str, str]:
        return (
            "A multiple is a number in the times table. Which numbers are in both times tables?",
            "Count in jumps of the bigger number. Stop as soon as the smaller number goes in too.",
        )

    @step
    def first_shared(self, small: int, large: int) -> int:
        return int(self.question.answer)

    def work(self) -> str:
        small, large = sorted((self.a.over, self.b.over))
        shared = self.first_shared(small, large)
        if self.drawing:
            fits = large % small == 0
            told = f"{small} {'goes' if fits else 'does not go'} into {large}."
            prompt = f"Start with the bigger number. Does {small} go into {large}?"
            self.ask(
                "Try the bigger",
                prompt,
                "yes" if fits else "no",
                told,
                ("yes", "no"),
                hint="Count in jumps of the smaller number. Do you land on the bigger?",
            )
            self.ask(
                "List multiples",
                f"Count in {large}s. What is the first number that {small} goes into too?",
                shared,
                f"Count in {large}s until {small} goes in too: {counted(0, large, shared // large)}.",
                hint="After each jump, see if you are in the other times table too.",
            )
        return str(shared)
