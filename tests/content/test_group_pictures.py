"""Arrays, bar models and tables, as an author names them."""

import re

import pytest

from learnloop import CurriculumError, content
from learnloop.curriculum.loader import load_curriculum


@pytest.fixture
def picture(tmp_path):
    def read(keys, kind="template"):
        draw = "draw = { a = [3], b = [4] }\n" * (kind == "template")
        (tmp_path / "groups.toml").write_text(
            'name = "groups"\n[[skill]]\nid = "s"\nname = "S"\ngrade = 3\n'
            f'[[skill.{kind}]]\n{draw}question = "How many?"\nanswer = "12"\n{keys}\n'
        )
        course = load_curriculum(tmp_path / "groups.toml")
        blocks = course.subject.question_blocks(course.problem("s", seed=0))
        return next(block for block in blocks if isinstance(block, content.Picture))

    return read


@pytest.mark.parametrize("shape", ["rows", "groups"])
def test_an_array_in_a_question_has_its_counters_and_no_number(picture, shape):
    array = picture(f'array = {{ {shape} = "{{a}}", each = "{{b}}", left_over = 2 }}')
    svg, text, spoken = array.draw().element("array", ""), "".join(array.ascii()), "".join(array.spoken())
    assert svg.count("<circle") == text.count("o") == 14 and "<text" not in svg
    assert spoken.count("dot") == 6 and not re.search(r"\d", text + spoken)


def test_an_array_can_be_split_and_totalled(picture):
    array = picture("array = { rows = 3, each = 2, split = 2, totals = true }")
    assert array.ascii() == ["o o   2", "o o   4", "* *   6"]


@pytest.mark.parametrize(
    ("bars", "sizes"),
    [
        ('"12", "7 | ?"', [[12], [7, 5]]),
        ('"?", "{b} *{a}"', [[12], [4, 4, 4]]),
        ('"12", "? *3"', [[12], [4, 4, 4]]),
        ('"1 1/2 m", "~1/2 m | ?"', [[1.5], [0.5, 1]]),
        ('"$1,000", "? @250 | [?]"', [[1000], [250, 750]]),
        ('"? | ?"', [[1, 1]]),
    ],
)
def test_a_piece_takes_its_size_from_its_label_or_from_what_is_missing(picture, bars, sizes):
    # They are kept as shares of the longest bar, where any has a size.
    whole = sum(sizes[0]) if len(sizes) > 1 else 1
    found = [[piece.size * whole for piece in row] for row in picture(f"bar_model = [{bars}]").rows]
    assert found == [pytest.approx(row) for row in sizes]


def test_named_bars_share_a_scale(picture):
    bars = picture('bar_model = ["Al: 4", "Ben: @4 *3"]')
    assert bars.ascii() == ["Al  |_______4_______|", "Ben |" + "_______________|" * 3]
    assert bars.spoken()[0] == "Al: a bar of 4."


def test_a_tiny_piece_has_room_for_its_label_and_the_ends_stay_in_line(picture):
    first, second = picture('bar_model = ["A: 9000", "B: 9000 | 12 cm"]').ascii()
    assert second.endswith("|12 cm|") and len(second) - len(first) == len("12 cm|")


def test_a_table_is_a_grid_if_its_corner_is_a_sign(picture):
    assert picture('table = ["x | 20 | {a}", "{b} | 80 | ?"]').spoken() == ["4 x 20 = 80, 4 x 3 = what"]
    assert picture('table = ["in | out", "1 | 6"]\ntable_marked = 2') == content.Table(
        ("in", "out"), (("1", "6"),), marked=1
    )


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("array = { rows = 3, columns = 4 }", "unknown key 'columns'"),
        ("array = { rows = 13, each = 4 }", "from 1 to 12"),
        ("array = { rows = 3, groups = 3, each = 4 }", "either 'rows' or 'groups'"),
        ("array = { groups = 3 }", "needs 'each'"),
        ("array = { rows = 3, each = 4, split = 4 }", "'split'"),
        ("array = { rows = 3, each = 4, left_over = -1 }", "'left_over'"),
        ('bar_model = ["Ana: 3", "4"]', "on every bar, or on none"),
        ('bar_model = ["4 *25"]', "1 to 24 pieces"),
        ('bar_model = ["? @big"]', "needs pieces such as"),
        ('table = ["a | b"]', "from 2 to 13 rows"),
        ('table = ["a | b", "1"]', "same number of cells"),
        ('table = ["a | b", "1 | 2"]\ntable_marked = 3', "one of its columns"),
    ],
)
def test_a_faulty_picture_is_refused_with_the_cause(picture, keys, cause):
    with pytest.raises(CurriculumError, match=cause):
        picture(keys, "item")
