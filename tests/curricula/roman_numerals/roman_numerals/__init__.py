"""Reading Roman numerals: a whole subject, written against learnloop's public names alone."""

from types import MappingProxyType

from learnloop import Mark, Misconception, Problem, Subject, UnreadableAnswer, UnreadableProblem

WORTH = {"I": 1, "V": 5, "X": 10}
ONES = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
NUMBERS = {"X" * (number // 10) + ONES[number % 10]: number for number in range(1, 40)}
ADDS_ALL = Misconception("adds-all", "Adds every letter", "order", remedy="I before V or X takes one away.")


def sum_of_letters(numeral):
    return sum(WORTH[letter] for letter in numeral)


class Roman(Subject):
    misconceptions = MappingProxyType({ADDS_ALL.id: ADDS_ALL})

    def generate(self, skill, rng):
        problems = map(self.parse, NUMBERS)
        return rng.choice([problem for problem in problems if problem.skill == skill.id])

    def parse(self, text):
        numeral = text.strip().upper()
        if numeral not in NUMBERS:
            raise UnreadableProblem("Write a Roman numeral from I to XXXIX.")
        subtracts = sum_of_letters(numeral) != NUMBERS[numeral]
        skill = next(skill for skill in self.skills.values() if skill.settings["subtracts"] == subtracts)
        return Problem(numeral, f"What number is {numeral}?", str(NUMBERS[numeral]), skill.id)

    def mark(self, problem, answer):
        if not answer.strip().isdecimal():
            raise UnreadableAnswer("Type a number.")
        return Mark.RIGHT if answer.strip() == problem.answer else Mark.WRONG

    def follow(self, problem, rules):
        answer = str(sum_of_letters(problem.text))
        return (answer,) if answer != problem.answer else ()
