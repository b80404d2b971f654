"""A problem worked in pictures, with its own numbers. Empty where they are too large to draw."""

from learnloop.content import Blocks, Text
from learnloop.subjects.maths.numbers import FRACTION
from learnloop.subjects.maths.pictures.bar_models import bar_model_picture
from learnloop.subjects.maths.pictures.bars import fraction_picture
from learnloop.subjects.maths.pictures.blocks import block_picture
from learnloop.subjects.maths.pictures.charts import chart_picture
from learnloop.subjects.maths.pictures.counters import counter_picture
from learnloop.subjects.maths.pictures.groups import group_picture
from learnloop.subjects.maths.pictures.lines import line_picture
from learnloop.subjects.maths.questions import Operation, Question, calculation
from learnloop.subjects.maths.situations import SITUATIONS, names_colours

# The first that can draw the question does.
_DRAWERS = (counter_picture, line_picture, chart_picture, block_picture, group_picture, bar_model_picture)


def picture_of(question: Question) -> Blocks:
    if not question.has_method or question.answer[0] == "-" or names_colours(question.wording):
        return ()
    if question.form == "story" and isinstance(question.tree, Operation):
        return _story(question, calculation(question.tree))
    drawers = (fraction_picture,) if question.kind == FRACTION else _DRAWERS
    return next(filter(None, (draw(question) for draw in drawers)), ())


def _story(question: Question, behind: Question) -> Blocks:
    """The hard part of a story is seeing how its amounts fit together, which is what a bar model shows."""
    if behind.answer != question.answer:
        picture = picture_of(behind) if question.situation == "boxes-needed" else ()
        return picture and (
            *picture,
            Text(f"What is left over needs a box too, so that makes {question.answer}."),
        )
    picture = counter_picture(behind) if question.kind != FRACTION else ()
    picture = picture or (question.kind != FRACTION and bar_model_picture(behind)) or picture_of(behind)
    return picture and (Text(SITUATIONS[question.situation].plan), *picture)
