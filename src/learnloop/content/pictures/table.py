"""Tables of numbers."""

from dataclasses import dataclass
from typing import Literal

from learnloop.content.drawing import (
    LABEL_SIZE,
    LINE,
    MARK,
    NAME_SIZE,
    PAINTS,
    WHITE,
    Drawing,
    Paint,
    text_width,
)
from learnloop.content.figure import Picture, Settings

KEY = "table"
MOST_ROWS, MOST_COLUMNS, LONGEST_CELL = 13, 11, 24
GRID_CELL, GRID_WIDTH = 52, 280


@dataclass(frozen=True, slots=True)
class Table(Picture):
    """A place-value chart, or a multiplication grid, whose first column is a heading too (`row_heads`)."""

    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    row_heads: bool = False
    marked: int | None = None
    kind: Literal["table"] = "table"

    keys = (KEY, "table_marked")

    @classmethod
    def read(cls, table: Settings) -> "Table | None":
        """A list of rows, with `|` between the cells. The first row has the headings. There can be 13 rows,
        11 columns, and 24 characters in a cell. `"{join(factors(n), ' | ')}"` makes a row from a list, and
        `table_marked = 2` highlights the second column.

        - `table = ["boxes | pens", "1 | 6", "2 | ?"]`: a plain table.
        - `table = ["x | 20 | 3", "4 | 80 | ?"]`: a multiplication grid, since its corner is `x`. With `+`, it
          is an addition grid.
        """
        rows = [tuple(" ".join(cell.split()) for cell in row.split("|")) for row in table.texts(KEY)]
        marked = table.value("table_marked", int, 0, "a whole number")
        if not rows:
            return None
        if not 2 <= len(rows) <= MOST_ROWS:
            cause = f'needs from 2 to {MOST_ROWS} rows, the first of headings, as in ["in | out", "3 | 6"]'
        elif len(rows[0]) > MOST_COLUMNS or any(len(row) != len(rows[0]) for row in rows):
            cause = f"needs the same number of cells in every row, and at most {MOST_COLUMNS}"
        elif any(len(cell) > LONGEST_CELL for row in rows for cell in row):
            cause = f"can have at most {LONGEST_CELL} characters in a cell"
        elif not 0 <= marked <= len(rows[0]):
            cause = "needs the number of one of its columns as 'table_marked'"
        else:
            return cls(rows[0], tuple(rows[1:]), rows[0][0] in ("x", "+"), marked - 1 if marked else None)
        table.fault(f"a table {cause}", KEY)
        return None

    def ascii(self) -> list[str]:
        rows = [self.head, *self.rows]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        head, *body = (" | ".join(map(str.rjust, row, widths)) for row in rows)
        lines = [head, "-+-".join("-" * width for width in widths), *body]
        if self.marked is not None:
            lines.append("^".rjust(sum(widths[: self.marked + 1]) + 3 * self.marked))
        return lines

    def draw(self) -> Drawing:
        drawing, x, height = Drawing(), 0.0, 32
        head_size = LABEL_SIZE if self.row_heads else NAME_SIZE
        for index, name in enumerate(self.head):
            cells = [row[index] for row in self.rows]
            heading = max((text_width(word, head_size) for word in name.split()), default=0)
            width = 12 + max(0.9 * heading, *(text_width(cell, LABEL_SIZE) for cell in cells))
            if self.row_heads:
                width = max(width, min(GRID_CELL, GRID_WIDTH / len(self.head)))
                drawing.text(x + width / 2, height / 2, name.replace("x", "×"), head_size, bold=True)
            else:
                drawing.heading(x + width / 2, height / 2, name)
            for row, cell in enumerate(cells, 1):
                heads = self.row_heads and not index
                if name and not heads:
                    plain = Paint("#dcecfa", PAINTS["first"].edge) if self.row_heads else Paint(WHITE, LINE)
                    drawing.rect(
                        x, row * height, width - 3, height - 3, MARK if index == self.marked else plain, 6
                    )
                drawing.text(x + (width - 3) / 2, (row + 0.5) * height - 1.5, cell, LABEL_SIZE, bold=heads)
            x += width
        return drawing

    def spoken(self) -> list[str]:
        said = [["what" if cell == "?" else cell for cell in row] for row in (self.head, *self.rows)]
        rows = [list(zip(said[0], row, strict=True)) for row in said[1:]]
        if self.row_heads:
            return [
                ", ".join(f"{side} {sign} {top} = {cell}" for top, cell in row if cell)
                for (sign, side), *row in rows
            ]
        return [", ".join(f"{name}: {cell}" for name, cell in row if name and cell) for row in rows]
