"""A problem worked in a drawing, in ASCII. None where the numbers are too large to draw."""

from learnloop.subjects.maths.numbers import FRACTION
from learnloop.subjects.maths.pictures.bars import fraction_picture
from learnloop.subjects.maths.pictures.blocks import block_picture
from learnloop.subjects.maths.pictures.groups import group_picture
from learnloop.subjects.maths.pictures.lines import line_picture
from learnloop.subjects.maths.questions import Operation, Question, calculation

# Fits a terminal of 80 columns inside a panel.
WIDEST = 72


def picture_of(question: Question) -> str | None:
    if question.form == "story" and isinstance(question.tree, Operation):
        sum_behind = calculation(question.tree)
        return picture_of(sum_behind) if sum_behind.answer == question.answer else None
    if question.answer[0] == "-":
        return None
    drawers = (
        (fraction_picture,) if question.kind == FRACTION else (line_picture, block_picture, group_picture)
    )
    for draw in drawers:
        lines = draw(question)
        if lines and max(map(len, lines)) <= WIDEST:
            return "\n".join(line.rstrip() for line in lines)
    return None
