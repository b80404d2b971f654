"""Place-value blocks: numbers as piles, and carrying and borrowing as trades between piles."""

from __future__ import annotations

from collections.abc import Sequence

from learnloop import content
from learnloop.content import Blocks, Text
from learnloop.subjects.maths.numbers import place_name
from learnloop.subjects.maths.questions import Question
from learnloop.text import count_of

# Ones to millions, and two handfuls of blocks in any one place.
MOST_PLACES, MOST_IN_A_PILE = 7, 20


def piles_of(digits: int, largest: int = 0) -> tuple[int, ...]:
    """The digits from the right, with as many places as `largest` has."""
    return tuple(int(digit) for digit in str(digits).zfill(len(str(largest)))[::-1])


def place_value(rows: Sequence[content.PlaceRow], lowest: int = 0) -> content.PlaceValue:
    names = tuple(f"{place_name(lowest + place)}s" for place in range(len(rows[0].counts)))
    return content.PlaceValue(names, tuple(rows), lowest)


def block_picture(question: Question) -> Blocks:
    form, numbers = question.form, question.numbers
    if form == "units":
        counts = tuple(number.over for number in reversed(numbers))
        blocks = place_value([content.PlaceRow("", counts)])
        return (
            (blocks, Text(f"Together they make {question.answer}.")) if max(counts) <= MOST_IN_A_PILE else ()
        )
    if form not in ("+", "-", "compare", "write"):
        return ()
    places = max(number.places for number in numbers)
    scaled = [number.over * 10 ** (places - number.places) for number in numbers]
    largest = sum(scaled) if form == "+" else max(scaled)
    if len(str(largest)) > MOST_PLACES:
        return ()
    rows = [
        content.PlaceRow(number.text, piles_of(n, largest)) for number, n in zip(numbers, scaled, strict=True)
    ]
    if form == "+":
        return _add(rows, -places, question.answer)
    if form == "-":
        return _subtract(rows[0], rows[1], -places, question.answer)
    if form == "write":
        return place_value(rows), Text(f"Write a digit for each place: {question.answer}.")
    closing = f"Look at the biggest blocks first: {numbers[0]} {question.answer} {numbers[1]}."
    return place_value(rows, -places), Text(closing)


def _add(rows: list[content.PlaceRow], lowest: int, answer: str) -> Blocks:
    piles = [sum(column) for column in zip(*(row.counts for row in rows), strict=True)]
    told, traded = ["Put the blocks together."], [0] * len(piles)
    for place in range(len(piles) - 1):
        if carried := piles[place] // 10:
            piles[place] -= 10 * carried
            piles[place + 1] += carried
            traded[place + 1] = carried
            small, big = place_name(lowest + place), place_name(lowest + place + 1)
            told.append(f"Trade {10 * carried} {small}s for {count_of(carried, big)}.")
    total = content.PlaceRow(answer, tuple(piles), traded=tuple(map(min, traded, piles)))
    return place_value(rows, lowest), Text(" ".join(told)), place_value([total], lowest)


def _subtract(start: content.PlaceRow, taken: content.PlaceRow, lowest: int, answer: str) -> Blocks:
    piles, traded, told = list(start.counts), [0] * len(start.counts), []
    for place, gone in enumerate(taken.counts):
        if piles[place] < gone:
            lender = next(index for index in range(place + 1, len(piles)) if piles[index])
            for index in range(lender, place, -1):
                piles[index] -= 1
                traded[index] = max(0, traded[index] - 1)
                piles[index - 1] += 10
                traded[index - 1] += 10
                told.append(f"Trade 1 {place_name(lowest + index)} for 10 {place_name(lowest + index - 1)}s.")
    crossed = place_value([content.PlaceRow("", tuple(piles), taken.counts, tuple(traded))], lowest)
    words = Text(" ".join([*told, f"Cross out {taken.label}."]))
    before = (place_value([start], lowest),) if told else ()
    return *before, words, crossed, Text(f"That leaves {answer}.")
