"""A clock with hands, in words and in ASCII."""

from math import cos, sin, tau

RADIUS_ROWS = 6
# A terminal's cell is about twice as tall as it is wide.
COLUMNS_PER_ROW = 2


def hands_in_words(hour: int, minute: int) -> str:
    this, following = (hour - 1) % 12 + 1, hour % 12 + 1
    short = f"between {this} and {following}" if minute else f"on {this}"
    number, marks = minute // 5 or 12, minute % 5
    long = f"{marks} small mark{'s' * (marks > 1)} past {number}" if marks else f"on {number}"
    return f"The short hand is {short}. The long hand is {long}."


def draw_clock(hour: int, minute: int) -> str:
    """The short hand is drawn with # and the long one with *."""
    middle = RADIUS_ROWS * COLUMNS_PER_ROW + 1
    rows = [[" "] * (2 * middle + 1) for _ in range(2 * RADIUS_ROWS + 1)]

    def put(turn: float, reach: float, mark: str) -> None:
        row = RADIUS_ROWS - round(reach * cos(turn * tau))
        column = middle + round(reach * COLUMNS_PER_ROW * sin(turn * tau)) - len(mark) + 1
        rows[row][column : column + len(mark)] = mark

    for step in range(1, 6):
        put(minute / 60, 0.9 * step, "*")
    for step in range(1, 4):
        put((hour + minute / 60) / 12, 0.9 * step, "#")
    for number in range(1, 13):
        put(number / 12, RADIUS_ROWS, str(number))
    put(0, 0, "o")
    return "\n".join("".join(row).rstrip() for row in rows)
