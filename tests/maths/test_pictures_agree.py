"""A picture beside a question points at what the words ask, and its sizes do not contradict them."""

import pytest

from learnloop.content import BarModel, Columns, Counters
from learnloop.curriculum.loader import load_curriculum
from learnloop.curriculum.solutions import guided


@pytest.fixture(scope="module")
def maths():
    return load_curriculum("maths")


def shown(maths, text, kind):
    blocks = maths.subject.question_blocks(maths.parse(text), 1)
    return next(each for each in blocks if isinstance(each, kind))


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("38 + 27", [0, 0, 1]),
        ("255 + 198", [0, 0, 1, 1, 2]),
        ("534 - 247", [0, 0, 1, 1, 2]),
    ],
)
def test_a_guided_step_marks_the_column_that_it_asks_about(maths, text, columns):
    steps = guided(maths, maths.parse(text))
    assert [each.marked for step in steps for each in step.blocks if isinstance(each, Columns)] == columns


def test_a_bigger_part_of_a_bar_is_longer(maths):
    gap, known = shown(maths, "17 - _ = 1", BarModel).rows[1]
    assert gap.size > 5 * known.size
    (five, seven), (gap, nine) = shown(maths, "5 + 7 = _ + 9", BarModel).rows
    assert gap.size < five.size < seven.size < nine.size


def test_a_sum_across_ten_leaves_the_ten_to_be_filled(maths):
    assert len(shown(maths, "6 + 9", Counters).piles) == 2


@pytest.mark.parametrize("text", ["story fewer-than: 14, 4", "story more-than: 6, 4"])
def test_so_many_more_or_fewer_is_drawn_as_the_gap(maths, text):
    pieces = [piece for row in shown(maths, text, BarModel).rows for piece in row]
    assert [piece.label for piece in pieces if piece.look == "empty"] == ["4"]
