"""Problems in which the child must choose what to work out: expressions, missing numbers and stories."""

from fractions import Fraction

from learnloop.subjects.maths.methods.columns import Columns
from learnloop.subjects.maths.methods.long import ColumnMultiplication, LongDivision
from learnloop.subjects.maths.methods.steps import Method, step
from learnloop.subjects.maths.numbers import Number
from learnloop.subjects.maths.questions import (
    BLANK,
    OPERATIONS,
    OPPOSITES,
    RANK,
    Operation,
    Question,
    Tree,
    calculation,
    evaluate,
    leaves,
    signs,
    spoken,
    undo,
    value_text,
    written,
)
from learnloop.subjects.maths.situations import SITUATIONS, VERBS, Situation

_HOW_TO = {
    "+": "Start with the bigger number, and add the other a part at a time.",
    "-": "Count up from the smaller number to the bigger.",
    "*": "Think of equal groups. Work out some of the groups first, and then the rest.",
    "/": "What do you multiply the second number by to make the first?",
}


class TreeMethod(Method):
    @property
    def tree(self) -> Operation:
        assert isinstance(self.question.tree, Operation)
        return self.question.tree

    def shown(self, value: Fraction) -> str:
        return value_text(value, self.question.numbers)

    def sum_text(self, first: Fraction, sign: str, second: Fraction) -> str:
        return spoken(f"{self.shown(first)} {sign} {self.shown(second)}")

    def work_out(self, name: str, first: Fraction, sign: str, second: Fraction, lead: str = "") -> Fraction:
        result = OPERATIONS[sign](first, second)
        if self.drawing:
            sum_, made = self.sum_text(first, sign, second), self.shown(result)
            self.ask(name, f"{lead} What is {sum_}?".lstrip(), made, f"{sum_} = {made}.", hint=_HOW_TO[sign])
        return result

    def choose(
        self, name: str, prompt: str, right: tuple[Fraction, str, Fraction], told: str, hint: str
    ) -> None:
        """Have the child pick between this sum and the one with the opposite sign."""
        first, sign, second = right
        sums = {sign: self.sum_text(*right)}
        sums[OPPOSITES[sign]] = self.sum_text(max(first, second), OPPOSITES[sign], min(first, second))
        choices = tuple(sums[each] for each in OPERATIONS if each in sums)
        self.ask(name, f"{prompt}: {' or '.join(choices)}?", sums[sign], told, choices, hint=hint)


class Expression(TreeMethod):
    def hints(self) -> tuple[str, str]:
        return (
            "Look at all the signs before you start. Does the order matter here?",
            f"{self._order()} Then use what you get in the rest.",
        )

    def _order(self) -> str:
        if self.question.has_brackets:
            return "What is in brackets comes first."
        if len({RANK[sign] for sign in signs(self.tree)}) == 1:
            return "Go from left to right."
        high, low = (
            " and ".join(word for sign, word in pair if sign in signs(self.tree))
            for pair in ((("*", "multiplying"), ("/", "dividing")), (("+", "adding"), ("-", "subtracting")))
        )
        return f"{high.capitalize()} comes before {low}."

    @step
    def arrange(self, tree: Operation) -> Tree:
        return tree

    def work(self) -> str:
        tree = self.arrange(self.tree)
        # A story has already said what comes first.
        if self.drawing and len(self.question.numbers) > 2 and not self.page.lines:
            self._say_order(spoken(written(innermost(tree))))
        return self.shown(self._value(tree))

    def _say_order(self, first: str) -> None:
        numbers = leaves(self.tree)
        pairs = (Operation(*parts) for parts in zip(signs(self.tree), numbers, numbers[1:], strict=False))
        choices = tuple(dict.fromkeys(spoken(written(pair)) for pair in pairs))
        told = f"Start with {first}." if self.page.rules else f"{self._order()} Start with {first}."
        # In a line of only adding, or only multiplying, either pair may come first.
        if len(choices) > 1 and set(signs(self.tree)) not in ({"+"}, {"*"}):
            self.ask(
                "Choose the order",
                f"Which comes first: {' or '.join(choices)}?",
                first,
                told,
                choices,
                hint=self._order(),
            )
        else:
            self.say("Choose the order", told)

    def _value(self, tree: Tree) -> Fraction:
        if isinstance(tree, Number):
            return tree.value
        return self.work_out(
            VERBS[tree.sign].title(), self._value(tree.left), tree.sign, self._value(tree.right)
        )


def innermost(tree: Tree) -> Tree:
    """The operation that is done first."""
    parts = [part for part in tree[1:] if isinstance(part, Operation)] if isinstance(tree, Operation) else []
    return innermost(parts[0]) if parts else tree


class BelowZero(TreeMethod):
    def hints(self) -> tuple[str, str]:
        return (
            "You are taking away more than there is. Where does that end on a number line?",
            "Find the gap between the numbers. The answer needs a minus sign.",
        )

    @step
    def go_below(self, gap: Fraction) -> Fraction:
        return -gap

    def work(self) -> str:
        gap = self.b.value - self.a.value
        answer = self.shown(self.go_below(gap))
        if self.drawing:
            far = self.shown(gap)
            self.ask(
                "Go below zero",
                f"How much more is {self.b} than {self.a}?",
                far,
                f"{self.b} is {far} more than {self.a}.",
                hint="Count up from the smaller number to the bigger.",
            )
            self.say("Go below zero", f"So we end below 0, at {answer}.")
        return answer


class MissingNumber(TreeMethod):
    def hints(self) -> tuple[str, str]:
        side, other = self.sides
        advice = "Try a number in the gap. If the sides do not match, try a bigger or a smaller number."
        if isinstance(other, Operation) or not isinstance(side, Operation):
            return "The = sign means both sides are worth the same. Which side can you work out?", advice
        if side.sign == "-":
            return "Is the gap what you start with, or what is taken away?", advice
        if side.sign == "+":
            return "Which number is the total, and which is the part you have?", advice
        return "Which times table can help you?", advice

    @property
    def sides(self) -> tuple[Tree, Tree]:
        """The side with the blank, and the other."""
        _, left, right = self.tree
        return (left, right) if BLANK in leaves(left) else (right, left)

    @step
    def work_back(self, shown: str, sign: str) -> str:
        """The sign that undoes the one that is `shown`."""
        return sign

    def work(self) -> str:
        side, other = self.sides
        value = evaluate(other)
        if self.drawing and not self.say_full_side():
            self.say("Balance", f"The side with the gap must make {self.shown(value)}.")
        while isinstance(side, Operation):
            before, (side, first, sign, second) = side, undo(side, value)
            sign = self.work_back(before.sign, sign)
            if self.drawing:
                told = f"{_why(before)} So we {VERBS[sign]}."
                hint = "Should the missing number be bigger than the others, or is it a part of one?"
                self.choose(
                    "Work backwards", "Which will help to find the gap", (first, sign, second), told, hint
                )
            value = self.work_out("Work backwards", first, sign, second)
        if self.drawing and not self.page.rules:
            self.say("Check", f"Check: {spoken(written(self.tree)).replace('_', self.shown(value))}.")
        return self.shown(value)

    def say_full_side(self) -> bool:
        """Whether the side with no gap had anything to work out."""
        other = self.sides[1]
        if isinstance(other, Operation):
            full, value = spoken(written(other)), self.shown(evaluate(other))
            told = f"{full} = {value}, so the side with the gap must make {value} too."
            self.ask(
                "Work out the full side",
                f"Start with the side that has no gap. What is {full}?",
                value,
                told,
                hint="Cover the side with the gap, and work out what you can still see.",
            )
        return isinstance(other, Operation)


def _why(side: Operation) -> str:
    """The reason for the sum that undoes this side."""
    is_first = BLANK in leaves(side.left)
    return {
        "+": "Take the part we know from the whole.",
        "-": "Put back what was taken away."
        if is_first
        else "Take what is left from the start, to see what went.",
        "*": "Dividing undoes multiplying.",
        "/": "Multiplying undoes dividing." if is_first else "Divide the total by the size of a share.",
    }[side.sign]


class Story(TreeMethod):
    def hints(self) -> tuple[str, str]:
        return self.situation.hint, f"Draw the story, or act it out. {self.situation.plan}"

    @property
    def situation(self) -> Situation:
        return SITUATIONS[self.question.situation]

    @step
    def choose_sum(self, tree: Operation) -> Operation:
        return tree

    @step
    def use_remainder(self, full: int, left: int) -> str:
        return str(full + 1)

    def work(self) -> str:
        tree = self.choose_sum(self.tree)
        behind = calculation(tree)
        if self.drawing:
            self._say_plan(tree, behind)
        answer = self.page.solve(behind)
        if self.question.situation != "boxes-needed" or tree != self.tree:
            return answer
        full, _, left = (f"0 R {self.a}" if "/" in answer else answer).partition(" R ")
        if left:
            answer = self.use_remainder(int(full), int(left))
        if left and self.drawing:
            need = "needs" if left == "1" else "need"
            told = f"The {left} left over {need} a box too, so that makes {answer}."
            self.ask(
                "Use the remainder",
                "Nothing can be left out. How many boxes are needed?",
                answer,
                told,
                hint="Count the full boxes. What is left over needs a box too.",
            )
        return answer

    def _say_plan(self, tree: Operation, behind: Question) -> None:
        on_paper = issubclass(self.page.methods_for(behind)[0], Columns | ColumnMultiplication | LongDivision)
        told = f"{self.situation.plan} Work out {spoken(written(tree))}{' on paper' * on_paper}."
        first = innermost(tree)
        if not isinstance(first, Operation) or signs(tree) == "++":
            self.say("Choose the sum", told)
            return
        prompt = "Which fits the story" if first is tree else "Which fits the first part of the story"
        right = (evaluate(first.left), first.sign, evaluate(first.right))
        self.choose("Choose the sum", prompt, right, told, self.situation.hint)
