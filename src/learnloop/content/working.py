"""What a child wrote on the way to an answer, as an app sends it. Importing this module loads pydantic."""

import re
from dataclasses import replace
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, WithJsonSchema

from learnloop.content.written import Columns, Division
from learnloop.errors import InvalidInput
from learnloop.text import quoted

# The product of the two longest numbers that a problem may have has 24 digits.
MAX_CELLS = 30
MAX_DIGITS = 30
# A column that is written out whole, such as 9 x 9 + 8, or the sum of twelve nines.
MAX_COLUMN_DIGITS = 3
# Several times the longest fraction sum in a textbook.
MAX_LINES = 20
MAX_LINE_CHARS = 100

_LINE = rf"[-0-9+*/=().:x×÷−· ]{{0,{MAX_LINE_CHARS}}}"


def _digits(most: int) -> tuple[BeforeValidator, WithJsonSchema]:
    pattern = f"[0-9]{{0,{most}}}"

    def read(cell: object) -> str | None:
        if type(cell) is int and 0 <= cell < 10**most:
            return str(cell)
        if cell is not None and not (isinstance(cell, str) and re.fullmatch(pattern, cell.strip())):
            raise ValueError(f'must be at most {most} digits, "" or null')
        return cell and cell.strip()

    schema = {"type": ["string", "integer", "null"], "pattern": f"^{pattern}$", "minimum": 0}
    return BeforeValidator(read), WithJsonSchema(schema | {"exclusiveMaximum": 10**most})


def _line(line: object) -> str:
    if not isinstance(line, str) or not re.fullmatch(_LINE, line):
        raise ValueError(f"must be text of at most {MAX_LINE_CHARS} digits, signs and brackets")
    return line


Cell = Annotated[str | None, *_digits(MAX_COLUMN_DIGITS)]
Numeral = Annotated[str | None, *_digits(MAX_DIGITS)]
Line = Annotated[str, BeforeValidator(_line), WithJsonSchema({"type": "string", "pattern": f"^{_LINE}$"})]


class DividingStep(BaseModel):
    """One round of a long division."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    part: Numeral = Field(default=None, description="The number that is divided in this round.")
    digit: Cell = Field(default=None, description="What goes above the line.")
    taken: Numeral = Field(default=None, description="The digit times the divisor.")
    left: Numeral = Field(default=None, description="What is left after taking that away.")


class Working(BaseModel):
    """Columns are listed from the right. "" is a cell that the child left empty, and null is not known.

    Every key is optional. A `columns` block takes `result`, and `carries`, `borrows` or `partials` as its
    sign calls for; a `long-division` takes `steps`; a sum of fractions takes `lines`. A key of another method
    is refused, unless the child may have chosen another operation. A cell is a whole number or its digits,
    without a decimal point.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", title="learnloop working")

    carries: tuple[Cell, ...] = Field(
        default=(), max_length=MAX_CELLS, description="The carry that each column receives."
    )
    borrows: tuple[Cell, ...] = Field(
        default=(), max_length=MAX_CELLS, description="What each top digit became, or a small 1 beside it."
    )
    partials: tuple[Numeral, ...] = Field(
        default=(),
        max_length=MAX_CELLS,
        description="The rows of a long multiplication. An empty cell on the right of a row is a 0. "
        "They may come in any order, or be the products of a grid.",
    )
    result: tuple[Cell, ...] = Field(
        default=(), max_length=MAX_CELLS, description="The digits under the line, to tell a miscopied answer."
    )
    steps: tuple[DividingStep, ...] = Field(
        default=(),
        max_length=MAX_CELLS,
        description="The rounds of a long division. One in which nothing fits may be left out.",
    )
    lines: tuple[Line, ...] = Field(
        default=(),
        max_length=MAX_LINES,
        description="The lines of a fraction sum, such as `3/6 + 2/6 = 5/6`.",
    )

    @property
    def rows(self) -> list[str]:
        """The keys that hold anything but empty cells."""
        return [row for row in Working.model_fields if any(getattr(self, row))]

    def to_dict(self) -> dict[str, Any]:
        """As JSON-ready data, without what is not known."""
        return self.model_dump(mode="json", exclude_defaults=True)


def read_working(data: object) -> Working:
    """Raises `InvalidInput` for the wrong shape or size."""
    keys = ", ".join(Working.model_fields)
    try:
        return Working.model_validate(data)
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
    path = fault["loc"]
    if not path:
        raise InvalidInput(f"The working must be an object with some of the keys {keys}.")
    if fault["type"] in ("extra_forbidden", "invalid_key"):
        what, known = ("A step", ", ".join(DividingStep.model_fields)) if path[1:] else ("The working", keys)
        raise InvalidInput(f"{what} has no key called {quoted(path[-1])}; its keys are {known}.")
    wanted = {
        "value_error": str(fault.get("ctx", {}).get("error")),
        "too_long": f"can have at most {fault.get('ctx', {}).get('max_length')} entries",
        "model_type": "must be an object",
    }.get(fault["type"], "must be a list")
    place = str(path[0]) + "".join(f"[{at}]" if isinstance(at, int) else f".{at}" for at in path[1:])
    raise InvalidInput(f"In the working, {place} {wanted}.")


def working_schema() -> dict[str, Any]:
    """The JSON Schema of an answer's working."""
    return {"$schema": "https://json-schema.org/draft/2020-12/schema"} | Working.model_json_schema()


def working_on(paper: Columns | Division) -> Working:
    """What stands on this paper, as the child who wrote it would send it."""
    if isinstance(paper, Division):
        steps = [
            DividingStep.model_construct(part=step.part, digit=step.digit, taken=step.taken, left=step.left)
            for step in paper.steps
        ]
        return Working.model_construct(steps=tuple(steps))
    notes = paper.borrows if paper.sign == "-" else paper.carries
    notes += ("",) * (paper.width - len(notes))
    return Working.model_construct(
        carries=() if paper.sign == "-" or paper.partials else notes,
        borrows=notes if paper.sign == "-" else (),
        partials=paper.partials,
        result=paper.result,
    )


def in_columns(paper: Columns, working: Working) -> Columns:
    """The blank paper with this working on it."""

    def shown(cells: tuple[str | None, ...]) -> tuple[str, ...]:
        used = max((index + 1 for index, cell in enumerate(cells) if cell), default=0)
        return tuple(cell or "" for cell in cells[:used])

    carries, borrows, partials, result = map(
        shown, (working.carries, working.borrows, working.partials, working.result)
    )
    return replace(paper, carries=carries, borrows=borrows, partials=partials, result=result)
