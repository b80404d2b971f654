"""Place-value blocks: numbers as piles, and carrying and borrowing as trades between piles."""

from learnloop.subjects.maths.numbers import Number, place_name
from learnloop.subjects.maths.questions import Question

# From the smallest place that is drawn upwards.
SHAPES = ("o", "|", "#", "@")


class Mat:
    """Rows of piles under the names of their places."""

    def __init__(self, numbers: tuple[Number, ...], columns: int = 0) -> None:
        self.places = max(number.places for number in numbers)
        scaled = [number.over * 10 ** (self.places - number.places) for number in numbers]
        self.columns = max(columns, len(str(max(scaled))))
        self.piles = [[value // 10**column % 10 for column in range(self.columns)] for value in scaled]
        self.rows: list[str | list[str]] = []

    def name(self, column: int) -> str:
        return place_name(column - self.places)

    def show(self, label: object, counts: list[int], taken: list[int] | None = None) -> None:
        cells = [str(label)]
        for column, count in reversed(list(enumerate(counts))):
            gone = taken[column] if taken else 0
            pile = SHAPES[column] * (count - gone) + "x" * gone
            cells.append(" ".join(pile[start : start + 5] for start in range(0, len(pile), 5)))
        self.rows.append(cells)

    def lines(self) -> list[str]:
        rows = [["", *(f"{self.name(column)}s" for column in reversed(range(self.columns)))], *self.rows]
        table = [row for row in rows if isinstance(row, list)]
        widths = [max(map(len, column)) + 3 for column in zip(*table, strict=True)]
        return [
            row if isinstance(row, str) else "  " + "".join(map(str.ljust, row, widths)).rstrip()
            for row in rows
        ]


def block_picture(question: Question) -> list[str]:
    form, numbers = question.form, question.numbers
    if form in ("write", "count", "worth", "digit"):
        numbers = numbers[-1:]
    elif form not in ("+", "-", "compare", "units"):
        return []
    mat = Mat(numbers, len(numbers) if form == "units" else 0)
    if form == "+":
        total = sum(number.value for number in numbers) * 10**mat.places
        mat = Mat(numbers, len(str(total)))
    if mat.columns > len(SHAPES) or (form == "units" and max(number.over for number in numbers) > 20):
        return []
    if form == "-":
        _subtract(mat, question)
    elif form == "units":
        mat.show("", [number.over for number in reversed(numbers)])
        mat.rows.append(f"Together they make {question.answer}.")
    else:
        for number, piles in zip(numbers, mat.piles, strict=True):
            mat.show(number, piles)
        if form == "+":
            _add(mat, question)
    return mat.lines()


def _add(mat: Mat, question: Question) -> None:
    piles = [sum(column) for column in zip(*mat.piles, strict=True)]
    if max(piles) > 9:
        mat.show("together", piles)
    for column in range(mat.columns - 1):
        if carried := piles[column] // 10:
            piles[column] -= 10 * carried
            piles[column + 1] += carried
            bigger = mat.name(column + 1) + "s" * (carried > 1)
            mat.rows.append(f"Trade {10 * carried} {mat.name(column)}s for {carried} {bigger}.")
    mat.show(question.answer, piles)


def _subtract(mat: Mat, question: Question) -> None:
    piles, taken = mat.piles
    mat.show(question.numbers[0], piles)
    for column in range(mat.columns):
        if piles[column] < taken[column]:
            lender = next(index for index in range(column + 1, mat.columns) if piles[index])
            for index in range(lender, column, -1):
                piles[index] -= 1
                piles[index - 1] += 10
                mat.rows.append(f"Trade 1 {mat.name(index)} for 10 {mat.name(index - 1)}s.")
            mat.show("", piles)
    mat.rows.append(f"Cross out {question.numbers[1]}, and count what is left.")
    mat.show("", piles, taken)
    mat.show(question.answer, [have - gone for have, gone in zip(piles, taken, strict=True)])
