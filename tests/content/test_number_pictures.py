"""Counters, blocks and number lines, as an author names them."""

import pytest

from learnloop import CurriculumError
from learnloop.content import Counters, Hop, NumberLine, Pile, PlaceRow, Point
from learnloop.curriculum.loader import load_curriculum


@pytest.fixture(params=["item", "template"])
def shown(request, tmp_path):
    def picture(keys):
        (tmp_path / "c.toml").write_text(
            'name = "c"\n[[skill]]\nid = "s"\nname = "S"\ngrade = 1\n'
            f'[[skill.{request.param}]]\nquestion = "How many?"\nanswer = "3"\n{keys}\n'
        )
        course = load_curriculum(tmp_path / "c.toml")
        figure = course.subject.question_blocks(course.problem("s", seed=0))[1]
        assert figure.ascii() and figure.spoken() and figure.draw().size[0] <= 345
        return figure

    return picture


def test_counters_are_added_missing_and_taken_away(shown):
    assert shown('counters = ["Ana: 1 + 2", "1 + ?1", "3 - 2"]') == Counters(
        (
            Pile(("first", "second", "second"), "Ana"),
            Pile(("first", "empty")),
            Pile(("first", "crossed", "crossed")),
        )
    )


@pytest.mark.parametrize("layout", ["ten-frames", "fives", "pairs", "rows", "ring", "scattered"])
def test_every_layout_draws_every_counter(shown, layout):
    figure = shown(f'counters = {{ piles = [12, 0, 3], layout = "{layout}" }}')
    assert figure.draw().element("counters", "").count("<circle") == "".join(figure.ascii()).count("o") == 15


@pytest.mark.parametrize(
    ("written", "lowest", "row"),
    [
        ("47", 0, ((7, 4), (0, 0), (0, 0))),
        ("27 + 15", 0, ((12, 3), (0, 0), (5, 1))),
        ("302 - 17", 0, ((12, 9, 2), (7, 1, 0), (10, 9, 0))),
        ("1 - 0.3", -1, ((10, 0), (3, 0), (10, 0))),
        ("3 | 2+10-7", 0, ((12, 3), (7, 0), (10, 0))),
        ("1. | 12", -1, ((12, 1), (0, 0), (0, 0))),
    ],
)
def test_blocks_are_counted_traded_and_crossed_out(shown, written, lowest, row):
    figure = shown(f'blocks = "{written}"')
    assert (figure.lowest, figure.rows) == (lowest, (PlaceRow("", *row),))


@pytest.mark.parametrize(
    ("written", "line"),
    [
        (
            "[47, 77, 77, 75]",
            NumberLine(("47", "75", "77"), (Hop(0, 2, "+30"), Hop(2, 1, "-2")), lengths=(0.9, 0.1)),
        ),
        (
            '{ hops = [8, 10], gaps = 10, hop_labels = "?" }',
            NumberLine(("8", "_"), (Hop(0, 1, "?"),), lengths=(1,)),
        ),
        ('{ to = 1, by = "1/4" }', NumberLine(("0", "1/4", "2/4", "3/4", "1"))),
        (
            '{ from = "0.1", to = "0.3", by = "0.1", label_every = 2, points = "A: 0.25" }',
            NumberLine(("0.1", "", "0.3"), (), (Point(1.5, "A"),)),
        ),
    ],
)
def test_a_line_has_its_marks_hops_and_points(shown, written, line):
    assert shown(f"line = {written}") == line


def test_a_point_to_read_is_described_without_its_number(shown):
    said = " ".join(shown('line = { from = 40, to = 50, label_every = 5, points = "?: 47" }').spoken())
    assert "2 spaces after 45" in said and "47" not in said


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('counters = "three"', "write a pile as"),
        ('counters = "2 - 3"', "more than there are"),
        ("counters = 51", "up to 50"),
        ('counters = { piles = 3, layout = "heap" }', "one of the layouts"),
        ('counters = { piles = "3 - 1", shape = "star" }', "use dots"),
        ("counters = { pile = 3 }", "unknown key 'pile'"),
        ('blocks = "12 - 13"', "cannot take 13 from 12"),
        ('blocks = "12345678"', "up to 7 places"),
        ('blocks = "3 | 31"', "up to 30 in a place"),
        ('blocks = "3 tens"', "write a row as"),
        ("line = { to = 100 }", "1 to 24 steps"),
        ("line = { to = 10, by = 0 }", "1 to 24 steps"),
        ("line = { to = 10, hops = [9, 11] }", "not on one of its marks"),
        ("line = { to = 10, points = 11 }", "does not reach"),
        ("line = [4]", "needs a 'to'"),
        ('line = { to = "1/0" }', "needs a number"),
    ],
)
def test_a_faulty_picture_is_refused_with_the_cause(shown, keys, cause):
    with pytest.raises(CurriculumError, match=cause):
        shown(keys)
