"""The picture beside a young child's question. It holds what the question says, and is not worked out."""

from __future__ import annotations

from operator import ge

from learnloop import content
from learnloop.content import GAP, Blocks, Counters, Pile
from learnloop.subjects.maths.methods.counting import jump_of
from learnloop.subjects.maths.numbers import WHOLE, Number
from learnloop.subjects.maths.pictures.blocks import piles_of, place_value
from learnloop.subjects.maths.pictures.counters import AMOUNTS, MOST_COUNTERS, taking, together
from learnloop.subjects.maths.questions import BLANK, Operation, Question, Tree, leaves, signs
from learnloop.subjects.maths.situations import names_colours

# Flats, rods and cubes.
MOST_IN_BLOCKS = 999


def question_picture(question: Question) -> Blocks:
    counts = [number.over for number in question.numbers]
    if question.kind != WHOLE or not counts or max(counts) > MOST_IN_BLOCKS or question.answer[0] == "-":
        return ()
    if names_colours(question.wording):
        return ()
    few = max(counts) <= MOST_COUNTERS and len(counts) <= len(AMOUNTS)
    match question.form:
        case "next":
            return (_next(question),)
        case "+" if len(counts) == 2 and max(counts) < 10 < sum(counts):
            # A frame each, so that filling a ten is left to the child.
            return (Counters((together(counts[:1]), together((0, counts[1])))),)
        case "+" if few and sum(counts) <= MOST_COUNTERS:
            return (Counters((together(counts),)),)
        case "-" if few and not (counts[1] >= 10 and 10 < counts[0] < 20):
            # Counters are crossed out from the end, so a teen's whole ten is taken as a rod, below.
            return (taking(*counts),)
        case "-" if all(map(ge, piles_of(counts[0]), gone := piles_of(counts[1], counts[0]))):
            return (place_value([content.PlaceRow("", piles_of(counts[0]), gone)]),)
        case "story" if few and question.situation in ("more-than", "fewer-than"):
            return (_gap_known(*counts, more=question.situation == "more-than"),)
        case "story" if few and (part := _part_of_a_whole(question)):
            return (part,)
        case "compare" | "story" if few:
            looks = zip(counts, AMOUNTS, strict=False)
            piles = tuple(Pile((look,) * count, str(count)) for count, look in looks)
            return (Counters(piles, "ten-frames" if question.form == "compare" else "fives"),)
        case "+" | "-" | "compare":
            return (
                place_value([content.PlaceRow(str(count), piles_of(count, max(counts))) for count in counts]),
            )
        case "write":
            return (place_value([content.PlaceRow("", piles_of(counts[0]))]),)
        case "units" if few:
            return (place_value([content.PlaceRow("", tuple(reversed(counts)))]),)
        case "equation" if isinstance(question.tree, Operation):
            return _missing(question.tree, question.answer)
    return ()


def _gap_known(amount: int, gap: int, *, more: bool) -> content.BarModel:
    """The story's second number is the gap between two amounts, and is nobody's pile."""
    longer = amount + gap if more else amount
    between = content.Segment(str(gap), min(0.9, max(0.1, round(gap / (longer or 1), 2))), "empty")
    shorter = round(1 - between.size, 2)
    if more:
        return content.BarModel(
            ((content.Segment(str(amount), shorter), between), (content.Segment("?", look="second"),))
        )
    return content.BarModel(
        ((content.Segment(str(amount)),), (content.Segment("?", shorter, "second"), between))
    )


def _part_of_a_whole(question: Question) -> Counters | content.BarModel | None:
    """Two piles would look like more than there is, where one amount is a part of the other."""
    tree, situation = question.tree, question.situation
    if not isinstance(tree, Operation) or signs(tree) != "-" or situation.startswith("how-many"):
        return None
    if situation == "take-from":
        return taking(*(number.over for number in leaves(tree)))
    return content.BarModel((_row(tree.left), _row(Operation("+", tree.right, BLANK), 1, question.answer)))


def _next(question: Question) -> content.NumberLine:
    jump, answer = jump_of(question), int(question.answer)
    # The numbers that lead up to the gap.
    stops = sorted(stop for stop in range(answer - 3 * jump, answer + jump, jump) if stop >= 0)
    end = stops.index(answer)
    ticks = tuple(GAP if stop == answer else str(stop) for stop in stops)
    return content.NumberLine(ticks, (content.Hop(end - 1 if jump > 0 else end + 1, end),))


def _missing(tree: Operation, gap: str) -> Blocks:
    side, other = (tree.left, tree.right) if isinstance(tree.left, Operation) else (tree.right, tree.left)
    if not isinstance(side, Operation) or not all(isinstance(part, Number) for part in side[1:]):
        return ()
    if side.sign == "-" and isinstance(other, Number):
        return (content.BarModel((_row(side.left), _row(Operation("+", side.right, other), 1, gap))),)
    if side.sign != "+" or (isinstance(other, Operation) and (other.sign != "+" or len(leaves(other)) > 2)):
        return ()
    known = [number.over for number in leaves(side) if number is not BLANK]
    if isinstance(other, Number) and other.over == 10 and len(known) == 1:
        return (Counters((together(known),)),)
    if gap == "0" and isinstance(other, Operation) and sum(known) <= MOST_COUNTERS:
        # A bar would give length to a part that has none.
        sides = ([n.over for n in leaves(each) if n is not BLANK] for each in (tree.left, tree.right))
        return (Counters(tuple(together(counts) for counts in sides)),)
    # A whole goes above its parts. Two sums go in the order in which they are read.
    top, bottom = (tree.left, tree.right) if isinstance(other, Operation) else (other, side)
    return (content.BarModel((_row(top, 0, gap), _row(bottom, 1, gap))),)


def _row(parts: Tree, amount: int = 0, gap: str = "") -> tuple[content.Segment, ...]:
    """A piece's size is its share of the row, so that a bigger number looks bigger."""
    numbers = leaves(parts)
    values = [(int(gap) if gap.isdigit() else 0) if each is BLANK else each.over for each in numbers]
    sizes = [max(0.1, round(value / (sum(values) or 1), 2)) for value in values]
    return tuple(
        content.Segment("?", size, "empty")
        if number is BLANK
        else content.Segment(number.text, size, AMOUNTS[amount])
        for number, size in zip(numbers, sizes, strict=True)
    )
