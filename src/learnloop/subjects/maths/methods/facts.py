"""Number facts, worked out by counting, making ten and using the tables."""

from learnloop.subjects.maths.methods.columns import WholeMethod
from learnloop.subjects.maths.methods.steps import step
from learnloop.subjects.maths.numbers import place_name
from learnloop.text import count_of

LARGEST_TABLE = 12
# The jumps that a child can count in without working each one out, the easiest first.
EASY_JUMPS = (10, 5, 2)


def counted(start: int, jump: int, times: int) -> str:
    """The numbers that are said in counting on from `start`."""
    said = [str(start + jump * count) for count in range(1, min(times, LARGEST_TABLE) + 1)]
    return ", ".join(said if times <= LARGEST_TABLE else [*said[:3], "...", str(start + jump * times)])


class AdditionFact(WholeMethod):
    """Counting on within ten. Past ten, the tens are used."""

    def hints(self) -> tuple[str, str]:
        count, start = sorted((self.a.over, self.b.over))
        if not count:
            return (
                "Does an empty group change how many there are?",
                "An empty group adds nothing. Count what is there.",
            )
        if self._counts(start, count):
            return (
                "Which number will you start from?",
                "Put up a finger for each number you count on. Do not count the number you start from.",
            )
        if count >= 10:
            return "Can you split a number into tens and ones?", "Add the tens first, and then the ones."
        if start % 10 + count > 10:
            return (
                "Can you move some across to fill a ten?",
                "Fill the ten first. Then add what is left over.",
            )
        return (
            "Do the ones make a new ten?"
            if start % 10 + count == 10
            else "Which part of the bigger number will change?",
            "Add the ones together. Then put the tens back.",
        )

    @step
    def count_on(self, start: int, count: int) -> int:
        return start + count

    def work(self) -> str:
        count, start = sorted((self.a.over, self.b.over))
        if not count:
            if self.drawing:
                told = f"Adding 0 changes nothing, so {start} stays {start}."
                self.ask(
                    "Add nothing",
                    "An empty group adds nothing. How many in all?",
                    start,
                    told,
                    hint="No more came. Count what was there.",
                )
            return str(start)
        total = self.count_on(start, count)
        if self.drawing:
            # A child who miscounts was counting, whatever the numbers are.
            counting = self._counts(start, count) or total != start + count
            (self._say_counting if counting else self._say_tens)(start, count, total)
        return str(self.write(total))

    @staticmethod
    def _counts(start: int, count: int) -> bool:
        return start + count <= 10 or count == 1

    def _say_counting(self, start: int, count: int, total: int) -> None:
        if self._counts(start, count) and start == count:
            self.say("Start", f"Start with {start}, and count on {count} more.")
        elif self._counts(start, count):
            told = f"Start with the bigger number, {start}, and count on {count} more."
            self.ask(
                "Start big",
                "It is quicker to start with the bigger number. Which is it?",
                start,
                told,
                hint="Count up from the start. The bigger number is the one you say later.",
            )
        self.ask(
            "Count on",
            f"What number comes just after {start}?"
            if count == 1
            else f"Say {start}. Now count on {count} with your fingers. Where do you stop?",
            total,
            f"After {start}, say {counted(total - count, 1, count)}.",
            hint="Do not count the number you start from. Say the next number first.",
        )

    def _say_tens(self, start: int, count: int, total: int) -> None:
        ones, gap = start % 10, -start % 10
        if count > 10:
            told = f"{count} is 10 and {count - 10}. {start} + 10 = {start + 10}."
            self.ask(
                "Add ten",
                f"Add the ten from {count} first. What is {start} + 10?",
                start + 10,
                told,
                hint="The tens digit goes up. The ones stay the same.",
            )
            start, count = start + 10, count - 10
        elif 0 < gap < count:
            ten, rest = start + gap, count - gap
            self.ask(
                "Make ten",
                f"How many more does {start} need to make {ten}?",
                gap,
                f"{start} + {gap} = {ten}.",
                hint=f"Count on from {start}, with a finger for each number.",
            )
            prompt = f"That uses {gap} of the {count}. How many are left to add?"
            self.ask(
                "Split",
                prompt,
                rest,
                f"{count} is {gap} and {rest}, so add {rest} more.",
                hint="Put up a finger for each that you had to add. Put down those that you used.",
            )
            start, count = ten, rest
        elif ones:
            prompt = f"{start} is {start - ones} and {ones}. Add the ones. What is {ones} + {count}?"
            self.ask(
                "Add the ones",
                prompt,
                ones + count,
                f"Add the ones: {ones} + {count} = {ones + count}.",
                hint="Start with the bigger number, and count on.",
            )
            start, count = start - ones, ones + count
        else:
            tens = start // 10
            self.ask(
                "Find the tens",
                f"How many tens are in {start}?",
                tens,
                f"{start} is {count_of(tens, 'ten')}.",
                hint="Count in tens until you reach it. How many jumps?",
            )
        self.ask(
            "Put together",
            f"What do {start} and {count} more make?",
            total,
            f"{start} + {count} = {total}.",
            hint=f"Say {start}, and count on from there.",
        )


class SubtractionFact(WholeMethod):
    """Counting back within ten. Past ten, the tens are used."""

    def hints(self) -> tuple[str, str]:
        start, count = self.a.over, self.b.over
        if not count:
            return (
                "What happens to a pile when you take nothing from it?",
                "Nothing goes. Count what is there.",
            )
        if start == count:
            return (
                "How many do you start with? How many go away?",
                "Show them on your fingers, then put them all down.",
            )
        if self._counts(start, count):
            return (
                "Will you end with more than you start with, or fewer?",
                "Put up a finger for each number you count back. Do not count the number you start from.",
            )
        if count >= 10:
            return "Can you take away the tens first?", "Take away the tens, and then any ones."
        if start % 10 == 0:
            return "Can you break a ten into ones?", "Take them from a full ten. Then count all that is left."
        if start % 10 < count:
            return (
                "Are there enough loose ones, or do you need the ten too?",
                "Take away the loose ones first. Then take the rest from a full ten.",
            )
        return "Which part of the first number will change?", "Take the ones from the ones. The tens stay."

    @step
    def count_back(self, start: int, count: int) -> int:
        return start - count

    def work(self) -> str:
        start, count = self.a.over, self.b.over
        if not count:
            if self.drawing:
                told = f"Taking 0 away changes nothing, so {start} stays {start}."
                self.ask(
                    "Take nothing",
                    "Nothing is taken away. How many are left?",
                    start,
                    told,
                    hint="None went away. Count what was there.",
                )
            return str(start)
        left = self.count_back(start, count)
        if self.drawing and start == count and not left:
            told = (
                f"All {start} are taken away, so 0 are left." if start > 1 else "It is gone, so 0 are left."
            )
            self.ask(
                "Take all",
                f"You have {start}, and take {count} away. How many are left?",
                0,
                told,
                hint="Show them on your fingers. Put down a finger for each that goes.",
            )
        elif self.drawing:
            counting = self._counts(start, count) or left != start - count
            (self._say_counting if counting else self._say_tens)(start, count, left)
        return str(self.write(left))

    @staticmethod
    def _counts(start: int, count: int) -> bool:
        return start <= 10 or count == 1

    def _say_counting(self, start: int, count: int, left: int) -> None:
        if self._counts(start, count):
            told = f"Start at {start}, and count back {count}."
            self.ask(
                "Start",
                "Which number do you start from?",
                start,
                told,
                hint="Look at the number before the take-away sign.",
            )
        self.ask(
            "Count back",
            f"What number comes just before {start}?"
            if count == 1
            else f"Say {start}. Now count back {count} with your fingers. Where do you stop?",
            left,
            f"Going back from {start}, say {counted(left + count, -1, count)}.",
            hint="Do not count the number you start from. Say the number before it first.",
        )

    def _say_tens(self, start: int, count: int, left: int) -> None:
        ones, tens = start % 10, start - start % 10
        if count > 10:
            told = f"{count} is 10 and {count - 10}. {start} - 10 = {start - 10}."
            self.ask(
                "Take ten",
                f"Take the ten in {count} first. What is {start} - 10?",
                start - 10,
                told,
                hint="The tens digit goes down. The ones stay the same.",
            )
            start, count = start - 10, count - 10
        elif 0 < ones < count:
            rest = count - ones
            prompt = f"How many do you take from {start} to get down to {tens}?"
            self.ask(
                "Back to ten",
                prompt,
                ones,
                f"{start} - {ones} = {tens}.",
                hint="Look at the ones digit. Those are the loose ones.",
            )
            prompt = f"That is {ones} of the {count}. How many are still to take?"
            self.ask(
                "Split",
                prompt,
                rest,
                f"{count} is {ones} and {rest}, so take {rest} more.",
                hint="Put up a finger for each that must go. Put down those that have gone.",
            )
            start, count = tens, rest
        else:
            part, name = (ones, "Take the ones") if ones else (10, "Take from ten")
            kept, rest = start - part, part - count
            prompt = f"{start} is {kept} and {part}. What is {part} - {count}?"
            self.ask(
                name,
                prompt,
                rest,
                f"{start} is {kept} and {part}. {part} - {count} = {rest}.",
                hint=f"Show {part} on your fingers, and put down those that go.",
            )
            prompt = "Put that with the tens that you kept. How many are left in all?"
            self.ask(
                "Put together",
                prompt,
                left,
                f"{kept} + {rest} = {left}.",
                hint="Say the tens that you kept. Then count on the ones that are left.",
            )
            return
        self.ask(
            "Take the rest",
            f"What is {start} - {count}?",
            left,
            f"{start} - {count} = {left}.",
            hint=f"Count back from {start}, with a finger for each number.",
        )


class MultiplicationFact(WholeMethod):
    """Counting in easy jumps, or building on an easier fact."""

    def hints(self) -> tuple[str, str]:
        small, large = sorted((self.a.over, self.b.over))
        opening = "Think of equal groups. How many groups are there, and how big is each?"
        if small < 2:
            return opening, "Draw the groups, and what is in each. Then count all that you drew."
        if {small, large} & {*EASY_JUMPS}:
            return opening, "Count in jumps, with a jump for each group."
        return (
            "Which easier fact could you start from?",
            "Work out some of the groups first, and then the rest.",
        )

    @step
    def recall(self, groups: int, size: int) -> int:
        return groups * size

    def work(self) -> str:
        groups, size = sorted((self.a.over, self.b.over))
        product = self.recall(groups, size) if groups else 0
        if self.drawing:
            self._say(groups, size, product)
        return str(self.write(product)) if groups else "0"

    def _say(self, groups: int, size: int, product: int) -> None:
        a, b = self.a.over, self.b.over
        if groups < 2:
            told = f"{count_of(a, 'group')} of {b} {'is' if a == 1 else 'make'} {product}."
            prompt = (
                f"Think of {count_of(a, 'bag')} with {b} in {'it' if a == 1 else 'each'}. How many is that?"
            )
            self.ask(
                "Make groups",
                prompt,
                product,
                told,
                hint="Draw the bags, and what is in them. Count all that you drew.",
            )
            return
        jump = next((jump for jump in EASY_JUMPS if jump in (a, b)), 0)
        if jump:
            groups, size = a * b // jump, jump
        elif size > 10 or (size == 9 and groups > 4):
            groups, size = size, groups
        # A story has told the child which number counts the groups, so turning it round is said aloud.
        turned = f" That is as many as {groups} groups of {size}, which are easier to count." * (groups != a)
        self.say("Make groups", f"{a} x {b} is {a} groups of {b}.{turned}")
        # Groups that are easy to work out, from which the rest are reached.
        known = 2 if jump or groups < 5 else 5 if groups < 9 else 10
        part, rest = known * size, abs(groups - known)
        if rest:
            self.ask(
                "Start easy",
                f"What do {known} groups of {size} make?",
                part,
                f"{known} x {size} = {part}.",
                hint=f"Count in {size}s, with a finger for each group.",
            )
        if jump:
            prompt = f"Count in {size}s, once for each of the {groups} groups. Where do you stop?"
            ending = "" if product == a * b else f" Write {product}."
            self.ask(
                "Count in jumps",
                prompt,
                product,
                f"Count in {size}s: {counted(0, size, groups)}.{ending}",
                hint="Put up a finger for each jump. Stop when there is a finger for each group.",
            )
        elif groups == 4:
            prompt = f"4 groups is double that. What is {part} + {part}?"
            self.ask(
                "Double",
                prompt,
                product,
                f"Double it: {part} + {part} = {product}.",
                hint="Double the tens, and double the ones. Then put them together.",
            )
        elif groups < known:
            prompt = f"That is a group too many. What is {part} - {size}?"
            self.ask(
                "Take a group",
                prompt,
                product,
                f"Take a group away: {part} - {size} = {product}.",
                hint="Go down to a ten first. Then take away the rest.",
            )
        else:
            more = rest * size
            if rest > 1:
                prompt = f"There are {rest} more groups of {size}. What do they make?"
                self.ask(
                    "Find the rest",
                    prompt,
                    more,
                    f"The other groups make {rest} x {size} = {more}.",
                    hint=f"Count in {size}s, for just those groups.",
                )
            lead = "Put them together." if rest > 1 else "Add the last group."
            self.ask(
                "Add",
                f"{lead} What is {part} + {more}?",
                product,
                f"{lead} {part} + {more} = {product}.",
                hint="Add the tens first, and then the ones.",
            )


class TensMultiplication(WholeMethod):
    def hints(self) -> tuple[str, str]:
        if "1" in (self.a.text.rstrip("0"), self.b.text.rstrip("0")):
            return (
                "What happens to the place of each digit?",
                "Each digit moves left, a place for each zero. Zeros fill the empty places.",
            )
        return (
            "Which times-table fact is hiding in this?",
            "Multiply without the zeros at the end. Then move the digits left, a place for each zero.",
        )

    @step
    def put_back(self, product: int, zeros: int) -> int:
        return int(product * 10**zeros)

    def work(self) -> str:
        a, b = self.a.text.rstrip("0"), self.b.text.rstrip("0")
        zeros, product = len(self.a.text + self.b.text) - len(a + b), int(a) * int(b)
        result = self.put_back(product, zeros)
        if self.drawing:
            self._say(a, b, zeros, result)
        return str(result)

    def _say(self, a: str, b: str, zeros: int, result: int) -> None:
        if "1" in (a, b):
            ten, other = (self.b, self.a) if b == "1" else (self.a, self.b)
            places = len(ten.text) - 1
            prompt = f"Times {ten} moves each digit to a bigger place. How many places does it move?"
            self.ask(
                "Count the places",
                prompt,
                places,
                f"Each digit moves {count_of(places, 'place')} left.",
                hint=f"Count the zeros in {ten}.",
            )
            prompt = f"Move the digits of {other}, and fill the empty places with zeros. What do you get?"
            self.ask(
                "Move the digits",
                prompt,
                result,
                f"{other} x {ten} = {result}.",
                hint="Keep the digits in order. Put a zero at the end for each place that they move.",
            )
            return
        parts = [
            f"{number} is {count_of(int(front), place_name(len(number.text) - len(front)))}."
            for number, front in ((self.a, a), (self.b, b))
            if front != number.text
        ]
        product, unit = int(a) * int(b), place_name(zeros)
        self.ask(
            "Use a fact",
            f"{' '.join(parts)} What is {a} x {b}?",
            product,
            f"{a} x {b} = {product}.",
            hint="Count in jumps, or start from a fact that you know.",
        )
        if len(parts) > 1:
            units = " x ".join(str(n.over // int(front)) for n, front in ((self.a, a), (self.b, b)))
            self.ask(
                "Find the place",
                f"What is {units}?",
                10**zeros,
                f"{units} = {10**zeros}.",
                hint="Each times ten puts another zero at the end.",
            )
        prompt = f"So we have {product} {unit}s. What number is that?"
        self.ask(
            "Use the place",
            prompt,
            result,
            f"{product} {unit}s make {result}.",
            hint=f"Its last digit goes in the {unit}s place. Fill the places after it with zeros.",
        )


class Dividing(WholeMethod):
    @step
    def finish(self, quotient: int, remainder: int) -> str:
        return f"{quotient} R {remainder}"

    def with_remainder(self, quotient: int, remainder: int) -> str:
        if not remainder:
            return str(quotient)
        answer = self.finish(quotient, remainder)
        if self.drawing:
            self.ask(
                "Remainder",
                f"No more groups of {self.b} fit. How many are left over?",
                remainder,
                f"{remainder} is left, too few for another {self.b}. That is the remainder. Write {answer}.",
                hint="Take what the full groups used away from what there was.",
            )
        return answer


class DivisionFact(Dividing):
    def hints(self) -> tuple[str, str]:
        total, size = self.a.over, self.b.over
        if size == 1 or total in (0, size):
            return (
                "What is being shared, and among how many?",
                "Draw the sharing. Count what is in each share.",
            )
        over = " What is left over is the remainder." * bool(total % size)
        return (
            "Which times table can help you?",
            f"Count in jumps of the number you are dividing by, without going past the total.{over}",
        )

    @step
    def recall(self, total: int, size: int) -> int:
        return total // size

    def work(self) -> str:
        total, size = self.a.over, self.b.over
        quotient = self.recall(total, size)
        if self.drawing:
            self._say(total, size, quotient)
        return self.with_remainder(quotient, total % size)

    def _say(self, total: int, size: int, quotient: int) -> None:
        if size == 1 or total in (0, size):
            who = "1 child gets all of them" if size == 1 else f"{size} children share them equally"
            prompt = f"Think of {count_of(total, 'sweet')}. {who}. How many is that each?"
            self.ask(
                "Share",
                prompt,
                quotient,
                f"{total} shared by {size} is {quotient} each.",
                hint="Draw the sweets, and hand them out in turn.",
            )
            return
        told = f"{quotient} x {size} = {quotient * size}, so {size} fits {count_of(quotient, 'time')}."
        if total // size > 10:
            rest = total - 10 * size
            self.ask(
                "Take ten groups",
                f"Start with 10 groups of {size}. How many is that?",
                10 * size,
                f"10 x {size} = {10 * size}.",
                hint="Ten times a number moves its digits a place to the left.",
            )
            self.ask(
                "Subtract",
                f"How many of the {total} are left?",
                rest,
                f"{total} - {10 * size} = {rest}.",
                hint="Take what those groups used away from the total.",
            )
            prompt = f"Make groups of {size} from those too. How many full groups are there in all?"
            self.ask(
                "Count the groups",
                prompt,
                quotient,
                f"{rest} makes {count_of(rest // size, 'more group')}. {told}",
                hint="Count the new groups. Then add the groups that you had made already.",
            )
            return
        self.say("Make groups", f"Dividing asks how many groups of {size} fit into {total}.")
        if total // size > 2:
            known = 5 if total // size > 5 else 2
            prompt, made = f"What do {known} groups of {size} make?", known * size
            self.ask(
                "Start easy",
                prompt,
                made,
                f"{known} x {size} = {made}, so more groups fit.",
                hint=f"Count in {size}s, with a finger for each group.",
            )
        limit = f"as far as you can without passing {total}" if total % size else f"up to {total}"
        prompt = f"Count in {size}s {limit}. How many jumps is that?"
        self.ask(
            "Use the table",
            prompt,
            quotient,
            f"{counted(0, size, total // size)}. {told}",
            hint="Put up a finger for each jump. The answer is the fingers, not where you land.",
        )


class SharingAsFraction(WholeMethod):
    def hints(self) -> tuple[str, str]:
        return (
            "Is there enough for a whole each?",
            "Cut every whole into equal parts, a part for each share. Count the parts in a share.",
        )

    def work(self) -> str:
        a, b = self.a, self.b
        if self.drawing:
            wholes = count_of(a.over, "cake")
            prompt = f"{b} people share {wholes}. What fraction of a single cake does each person get?"
            self.ask(
                "Share",
                prompt,
                f"1/{b}",
                f"Cut a cake into {b} equal parts. Each person gets 1/{b} of it.",
                hint="The bottom number tells how many equal parts the cake is cut into.",
            )
        if self.drawing and a.over > 1:
            prompt = f"Each person gets that from all {wholes}. What fraction is that in all?"
            self.ask(
                "Write a fraction",
                prompt,
                f"{a}/{b}",
                f"Each share is {a} x 1/{b} = {a}/{b}.",
                hint="The parts stay the same size. Count a part from each cake.",
            )
        return f"{a}/{b}"
