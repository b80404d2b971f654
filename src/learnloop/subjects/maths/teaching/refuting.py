"""Showing a child why their own answer cannot be right, by a check that they could make themselves."""

from collections.abc import Iterator
from fractions import Fraction
from math import lcm

from learnloop.content import Bar, BarModel, Blocks, Counters, FractionBars, Pile, Segment, Text, alike, prose
from learnloop.curriculum.values import Mark
from learnloop.errors import UnreadableAnswer
from learnloop.subjects.amounts.amount import REMAINDER, Amount
from learnloop.subjects.amounts.number_words import in_words
from learnloop.subjects.maths.marking.answers import mark_answer, read_answer, right_value
from learnloop.subjects.maths.methods.comparing import MEANINGS
from learnloop.subjects.maths.methods.counting import jump_of
from learnloop.subjects.maths.methods.facts import LARGEST_TABLE
from learnloop.subjects.maths.numbers import FRACTION, WHOLE, as_decimal, as_mixed, factors, place_name
from learnloop.subjects.maths.pictures.beginners import question_picture
from learnloop.subjects.maths.pictures.counters import MOST_COUNTERS, MOST_IN_PAIRS, together
from learnloop.subjects.maths.questions import (
    BLANK,
    OPERATIONS,
    OPPOSITES,
    Operation,
    Question,
    Tree,
    evaluate,
    leaves,
    spoken,
    value_text,
    written,
)
from learnloop.subjects.maths.situations import VERBS
from learnloop.subjects.maths.teaching.explaining import gives_away
from learnloop.text import count_of

# A longer answer is no attempt at the problem, and no check on it would be short.
LONGEST_ANSWER = 14
# Of a fraction bar that can be judged at a glance.
MOST_PARTS, MOST_WHOLES = 24, 2

Checks = Iterator[Blocks]


def refute(question: Question, answer: str) -> Blocks:
    """The simplest check that the answer fails, and that does not hold the right one."""
    try:
        typed = read_answer(question, answer)
    except UnreadableAnswer:
        return ()
    if not question.has_method or question.answer[0] == "-" or len(typed.text) > LONGEST_ANSWER:
        return ()
    if mark_answer(question, typed) is not Mark.WRONG:
        return ()
    checks = _choice(question, typed.text) if question.choices else _checks(question, typed)
    return next((check for check in checks if not gives_away(question, " ".join(prose(check)))), ())


def _choice(question: Question, picked: str) -> Checks:
    a, b = question.numbers[0], question.numbers[-1]
    if question.form == "compare" and picked in MEANINGS:
        picture = question_picture(question) or _bars((a.text, a.value), (b.text, b.value))
        look = "Look at them. Is that so?"
        if not picture:
            bottom = lcm(a.bottom, b.bottom)
            unit = (
                f"parts of size 1/{bottom}"
                if question.kind == FRACTION
                else f"{place_name(-max(a.places, b.places))}s"
            )
            look = f"Counted in {unit}, they are {a.value * bottom} and {b.value * bottom}. Is that so?"
            if bottom == 1:
                look = "Say both numbers aloud. Is that so?"
        yield Text(f"Your sign says that {a} {MEANINGS[picked]} {b}. {look}"), *picture
    elif question.form == "parity":
        pairs = (Counters((together((a.over,)),), "pairs"),) if 0 < a.over <= MOST_IN_PAIRS else ()
        left = "one" if picked == "odd" else "none"
        yield Text(f"An {picked} number goes into pairs with {left} left over. Does {a}?"), *pairs
    elif question.form == "prime" and len(found := factors(a.over)) > 2:
        yield (Text(f"A prime has no factors but 1 and itself. But {found[1]} x {found[-2]} = {a}."),)
    elif question.form == "prime":
        yield (Text(f"Then {a} would have a pair of factors besides 1 x {a}. But there is no other pair."),)


def _checks(question: Question, typed: Amount) -> Checks:
    tree, value = question.tree, typed.value
    if typed.kind == REMAINDER and question.form == "/":
        yield from _with_remainder(question, *typed.parts)
    elif question.situation == "boxes-needed" and (typed.kind != WHOLE or value is None):
        yield (Text("The question asks for a number of boxes. Nothing can be left over, or cut up."),)
    elif value is None or value < 0 or value == right_value(question):
        return
    elif question.situation == "boxes-needed":
        total, size = (number.over for number in question.numbers)
        held = int(value) * size
        verdict = (
            f"That is too few for {total}." if held < total else f"With {total}, a box would stay empty."
        )
        yield (Text(f"{count_of(int(value), 'box', 'boxes')} of {size} would hold {held}. {verdict}"),)
    elif question.form == "equation" and isinstance(tree, Operation):
        yield from _in_the_gap(question, tree, typed.text, value)
    elif question.form in (*OPERATIONS, "story", "expression") and isinstance(tree, Operation):
        yield from _Calculation(question, tree, typed.text, value).checks()
    else:
        yield from _by_form(question, typed, value)


def _with_remainder(question: Question, quotient: int, left: int) -> Checks:
    total, size = (number.over for number in question.numbers)
    if left >= size:
        yield (Text(f"With {left} left over, there is enough for another group of {size}."),)
        yield (Text(f"With {left} left over, there is enough for another group."),)
    if (made := quotient * size + left) != total:
        yield (Text(f"Check by multiplying back. {quotient} x {size} + {left} is {made}, not {total}."),)


class _Calculation:
    """Checks on the last operation of a sum or a story: the answer's size, an estimate, and undoing it."""

    def __init__(self, question: Question, tree: Operation, text: str, value: Fraction) -> None:
        self.question, self.sign, self.text, self.value = question, tree.sign, text, value
        self.x, self.y = evaluate(tree.left), evaluate(tree.right)
        self.a, self.b = (self._part(part) for part in (tree.left, tree.right))
        earlier = [part for part in (tree.left, tree.right) if isinstance(part, Operation)]
        self.lead = "".join(f"{spoken(written(part))} is {self._part(part)}. " for part in earlier)

    def _part(self, tree: Tree) -> str:
        return self._shown(evaluate(tree)) if isinstance(tree, Operation) else tree.text

    def _shown(self, value: Fraction) -> str:
        if self.question.kind == WHOLE:
            return as_decimal(value) if "." in self.text else as_mixed(value)
        return value_text(value, self.question.numbers)

    def checks(self) -> Checks:
        if min(self.x, self.y) >= 0:
            by_sign = {"+": self._sum, "-": self._difference, "*": self._product, "/": self._quotient}
            for words, picture in by_sign[self.sign]():
                yield Text(self.lead + words), *picture
            # Where the right answer is also one of the problem's own numbers, no check could name them.
            undo = VERBS[OPPOSITES[self.sign]]
            if self.x and self.y:
                yield (
                    Text(f"Work backwards from {self.text}, and {undo}. You do not get back to the start."),
                )

    def _beside(self, text: str, value: Fraction) -> Blocks:
        """The child's answer beside one of the problem's numbers."""
        pair = (text, value), (self.text, self.value)
        return _bars(*pair) if self.question.kind == FRACTION else _lengths([pair[0]], [pair[1]])

    def _sum(self) -> Iterator[tuple[str, Blocks]]:
        (big, start), (small, added) = sorted(((self.a, self.x), (self.b, self.y)), key=lambda n: -n[1])
        if not added:
            yield f"Adding 0 puts nothing in, so the number cannot change to {self.text}.", ()
        elif self.value <= start:
            size = "the same as" if self.value == start else "less than"
            words = f"{big} and {small} more must be more than {big}. But {self.text} is {size} {big}."
            yield words, self._beside(big, start)
        unit = 10 ** max(1, len(str(start)) - 1) if self.question.kind == WHOLE else 1
        highs = [-(-part // unit) * unit for part in (start, added)]
        if added and self.value > sum(highs):
            yield (
                f"Estimate. Even {highs[0]} + {highs[1]} is only {sum(highs)}, so {self.text} is too big.",
                (),
            )
        if added and self.value >= added:
            back = self._shown(self.value - added)
            yield (
                f"Take the {small} back off. {self.text} - {small} is {back}, but we started with {big}.",
                (),
            )

    def _difference(self) -> Iterator[tuple[str, Blocks]]:
        a, b, text, made = self.a, self.b, self.text, self._shown(self.value + self.y)
        picture = _lengths([(a, self.x)], [(text, self.value), (b, self.y)])
        if not self.y:
            yield f"Taking 0 takes nothing away, so the number cannot change to {text}.", ()
        elif self.question.form == "story":
            yield (
                f"If {text} were right, {text} and {b} together would make {a}. But they make {made}.",
                picture,
            )
        elif self.value > self.x:
            yield f"Taking away leaves less than {a}. But {text} is more than {a}.", self._beside(a, self.x)
        yield f"Check by adding back. {text} + {b} is {made}, not {a}.", picture

    def _product(self) -> Iterator[tuple[str, Blocks]]:
        text, value = self.text, self.value
        (small, x), (big, y) = sorted(((self.a, self.x), (self.b, self.y)), key=lambda n: n[1])
        if x in (0, 1):
            means = (
                "there is nothing to count"
                if x == 0
                else "a single group, so the other number stays as it is"
            )
            yield f"Here we have {'no groups, so ' * (x == 0)}{means}. That cannot make {text}.", ()
            return
        if x < 1 and value >= y:
            yield (
                f"{small} of {big} is only a part of it. But {text} is not less than {big}.",
                self._beside(big, y),
            )
        if y > 1 and value <= x:
            yield (
                f"{big} lots of {small} must be more than {small}. But {text} is not.",
                self._beside(small, x),
            )
        if x > 1 and value <= y:
            yield f"{small} lots of {big} must be more than {big}. But {text} is not.", self._beside(big, y)
        if y > LARGEST_TABLE or (y > 1 and y.denominator > 1):
            yield from self._estimates(x, y)
        is_whole, last = x.denominator == y.denominator == value.denominator == 1, x % 10 * (y % 10)
        if is_whole and y <= LARGEST_TABLE:
            groups, left = divmod(int(value), int(y))
            made = count_of(groups, "group") + f", with {left} left over" * bool(left)
            yield f"Put {text} into groups of {big}. That makes {made}. We need exactly {small} groups.", ()
        elif is_whole and last % 10 != value % 10:
            yield f"Check the ones: {x % 10} x {y % 10} = {last}. So it cannot end in {value % 10}.", ()
        back = self._shown(value / x)
        made = f"{back}, not {big}"
        if "/" in back and self.question.kind != FRACTION:
            made = f"{'more' if value / x > y else 'less'} than {big}"
        yield f"Check by dividing back. {text} divided by {small} is {made}.", ()

    def _estimates(self, x: Fraction, y: Fraction) -> Iterator[tuple[str, Blocks]]:
        (low_x, high_x), (low_y, high_y) = _round_neighbours(x), _round_neighbours(y)
        if self.value < (low := low_x * low_y):
            yield f"Estimate. Even {low_x} x {low_y} is {low}, so {self.text} is too small.", ()
        if self.value > (high := high_x * high_y):
            yield f"Estimate. Even {high_x} x {high_y} is only {high}, so {self.text} is too big.", ()

    def _quotient(self) -> Iterator[tuple[str, Blocks]]:
        made = self.value * self.y
        back = f"Check by multiplying back. {self.text} x {self.b} is {self._shown(made)}"
        if " R " in self.question.answer and made < self.x:
            yield f"{back}, which does not use up all of {self.a}.", ()
            yield f"Check by multiplying back. Do your groups of {self.b} use up all of {self.a}?", ()
        else:
            yield f"{back}, not {self.a}.", ()


def _round_neighbours(value: Fraction) -> tuple[int, int]:
    """The numbers with one leading digit that it lies between."""
    unit = 10 ** (len(str(int(value))) - 1)
    return value // unit * unit, -(-value // unit) * unit


def _in_the_gap(question: Question, tree: Operation, text: str, value: Fraction) -> Checks:
    def filled(part: Tree) -> Fraction:
        if isinstance(part, Operation):
            return OPERATIONS[part.sign](filled(part.left), filled(part.right))
        return value if part is BLANK else part.value

    side, other = (tree.left, tree.right) if BLANK in leaves(tree.left) else (tree.right, tree.left)
    sum_, due = spoken(written(side)).replace("_", text), value_text(evaluate(other), question.numbers)
    try:
        made = filled(side)
    except ZeroDivisionError:
        return
    wanted = f"but {spoken(written(other))} is {due}" if isinstance(other, Operation) else f"not {due}"
    if made >= 0 and (made.denominator == 1 or question.kind != WHOLE):
        yield (Text(f"Put {text} in the gap. {sum_} is {value_text(made, question.numbers)}, {wanted}."),)
    yield (Text(f"Put {text} in the gap. {sum_} does not make {due}."),)
    yield (Text(f"Put {text} in the gap, and work out both sides. They do not match."),)


def _by_form(question: Question, typed: Amount, value: Fraction) -> Checks:
    a, b, text, is_whole = question.numbers[0], question.numbers[-1], typed.text, typed.kind == WHOLE
    match question.form:
        case "count" if is_whole and 0 < value <= MOST_COUNTERS:
            piles = (Pile(alike("second", int(value)), text), Pile(alike("first", a.over), "ours"))
            yield (
                Text(f"This is what {text} looks like. Does it match our stars?"),
                Counters(piles, "fives", "star"),
            )
        case "count" if is_whole:
            yield (Text(f"Count them again, and listen. Do you stop at {in_words(int(value))}?"),)
        case "next" if is_whole:
            jump = jump_of(question)
            last, way = int(question.answer) - jump, "up" if jump > 0 else "back"
            if (value - last) * jump <= 0:
                yield (
                    Text(
                        f"We count {way} from {last}. {text} is not {'after' if jump > 0 else 'before'} it."
                    ),
                )
            else:
                yield (Text(f"From {last} to {text} is a jump of {abs(value - last)}, not of {abs(jump)}."),)
        case "write" if is_whole and value < 10**12:
            yield (Text(f'Read {text} aloud. It says "{in_words(int(value))}". Is that what the words say?'),)
        case "units" if is_whole:
            top = len(question.numbers) - 1
            pile, worth = count_of(a.over, place_name(top)), a.over * 10**top
            if value < worth:
                yield (Text(f"Just {pile} would make {worth}. {text} is less than that."),)
            elif a.over:
                rest = sum(n.over * 10**power for power, n in enumerate(question.numbers[:0:-1]))
                yield (
                    Text(
                        f"Take {pile} from {text}, and {value - worth} is left. But the rest is worth {rest}."
                    ),
                )
        case "worth" if a.over:
            for power in (power for power in range(-6, 7) if value == a.over * Fraction(10) ** power):
                place = place_name(power)
                yield (
                    Text(f"{text} is {count_of(a.over, place)}. Is the {a} in the {place}s place of {b}?"),
                )
        case "round":
            yield from _rounded(question, text, value)
        case "lcm" if is_whole:
            for number in (number for number in (a, b) if value % number.over):
                yield (
                    Text(f"Count in {number}s. You never say {text}, so it is not a multiple of {number}."),
                )
            if value and not value % a.over and not value % b.over:
                yield (Text(f"{text} is in both times tables. But a smaller number is in both too."),)
        case "equivalent" if is_whole and value and isinstance(question.tree, Operation):
            over, under = (text, b.text) if leaves(question.tree)[1] is BLANK else (b.text, text)
            yield from _same_size(question, f"{over}/{under}", Fraction(int(over), int(under)))
        case "shaded":
            if bars := _bars(("ours", a.value, a.bottom), (text, value)):
                yield Text(f"This is what {text} looks like. Does it match our bar?"), *bars
        case "simplify" | "to-mixed" | "to-improper" | "to-decimal" | "to-fraction":
            yield from _same_size(question, text, value)


def _rounded(question: Question, text: str, value: Fraction) -> Checks:
    number, unit = question.numbers
    far, half = abs(value - number.value), unit.value / 2
    if value % unit.value:
        yield (Text(f"Count in jumps of {unit}. You never land on {text}."),)
    elif far > half:
        yield (
            Text(
                f"{text} is {as_decimal(far)} away from {number}. "
                f"The nearest is never more than {as_decimal(half)} away."
            ),
        )
    else:
        yield (Text(f"{number} is exactly halfway, and from halfway we go up. {text} is down."),)


def _same_size(question: Question, text: str, value: Fraction) -> Checks:
    number = question.numbers[0]
    size = "more" if value > number.value else "less"
    words = f"It must stay the same size. But {text} is {size} than {number}."
    bars = _bars((number.text, number.value), (text, value))
    yield Text(words), *bars
    yield (Text(f"It must stay the same size. But {text} is {size} than we started with."),)


def _bars(*amounts: tuple[str, Fraction] | tuple[str, Fraction, int]) -> Blocks:
    """Fraction bars, each cut as its label is written unless its number of parts is given."""
    bars: list[Bar] = []
    for label, value, *cut in amounts:
        _, slash, under = label.partition("/")
        parts = (
            cut[0] if cut else int(under) if slash and under.isdigit() else 10 ** len(label.partition(".")[2])
        )
        if not 0 < parts <= MOST_PARTS or value > MOST_WHOLES or (value * parts).denominator > 1:
            return ()
        bars.append(Bar(parts, alike("second" if bars else "first", int(value * parts)), label))
    return (FractionBars(tuple(bars)),)


def _lengths(*rows: list[tuple[str, Fraction]]) -> Blocks:
    """Bars drawn to scale, where their lengths differ enough to see and no piece is too thin to label."""
    short, long = sorted(sum(value for _, value in row) for row in rows)
    if short > long * Fraction(9, 10) or min(value for row in rows for _, value in row) < long / 8:
        return ()
    top, bottom = rows
    drawn = (
        tuple(Segment(label, float(value)) for label, value in top),
        tuple(
            Segment(label, float(value), "first" if at else "second")
            for at, (label, value) in enumerate(bottom)
        ),
    )
    return (BarModel(drawn, ("ours", "yours")),)
