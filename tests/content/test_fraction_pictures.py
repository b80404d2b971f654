"""Fraction bars and squares, as an author names them."""

import re

import pytest

from learnloop import CurriculumError
from learnloop.content import Area, Bar, FractionBars, NumberLine
from learnloop.content.figure import WIDEST
from learnloop.curriculum.loader import load_curriculum
from learnloop.render import to_html

LOOKS = {"#": "first", "=": "second", "x": "crossed", ".": "empty"}


def cells(drawn):
    return tuple(LOOKS[each] for each in drawn)


@pytest.fixture
def picture(tmp_path):
    def read(keys, kind="item"):
        (path := tmp_path / "parts.toml").write_text(
            'name = "parts"\n[[skill]]\nid = "parts"\nname = "Parts"\ngrade = 3\n'
            f'[[skill.{kind}]]\nquestion = "How much?"\nanswer = "3"\n{keys}\n'
        )
        course = load_curriculum(path)
        blocks = course.subject.question_blocks(course.problem("parts", seed=0))
        return next(block for block in blocks if isinstance(block, Area | FractionBars))

    return read


@pytest.mark.parametrize(
    ("entry", "parts", "drawn", "label"),
    [
        ("2/4", 4, "##", "2/4"),
        ("0/4:", 4, "", ""),
        ("1 1/2: Ana", 2, "###", "Ana"),
        ("2", 1, "##", "2"),
        ("0.3", 10, "###", "0.3"),
        ("1/2 + 1/3:", 6, "###==", ""),
        ("3 x 2/5:", 5, "##==##", ""),
        ("2 - 1/3:", 3, "#####x", ""),
    ],
)
def test_a_bar_shades_what_is_written(picture, entry, parts, drawn, label):
    assert picture(f'fraction_bars = "{entry}"') == FractionBars((Bar(parts, cells(drawn), label),))


def test_a_template_fills_in_its_bars_and_leaves_out_one_that_does_not_apply(picture):
    keys = 'draw = { n = [3] }\nfraction_bars = ["{n}/4", "{when(n > 3)}1/2", "{2 * n}/8"]'
    assert [bar.label for bar in picture(keys, "template").bars] == ["3/4", "6/8"]


@pytest.mark.parametrize(
    ("entry", "rows"),
    [
        ("0.3", ["###......."]),
        ("3/4 by 2", ["###.", "###."]),
        ("2/3 of 3/4", ["###.", "###.", "===."]),
        ("2/10 + 13/100", ["##==......"] * 3 + ["##=......."] * 7),
    ],
)
def test_a_square_shades_what_is_written(picture, entry, rows):
    assert picture(f'area = "{entry}"').rows == tuple(map(cells, rows))


def test_every_square_is_drawn_spoken_and_fits_a_terminal(picture):
    area = picture('area = ["1.25", "0.30 - 0.04: B"]')
    assert area.spoken() == [
        "10 rows of 10 parts, with 100 shaded.",
        "10 rows of 10 parts, with 25 shaded.",
        "B: 10 rows of 10 parts, with 26 shaded, and 4 crossed out.",
    ]
    assert "".join(area.ascii()).count("[##]") == 151 and max(map(len, area.ascii())) <= WIDEST
    assert area.draw().element("area", "").count("<rect") == 3 * 101


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('fraction_bars = "half"', "is not an amount"),
        ('fraction_bars = "1/0"', "is not an amount"),
        ('fraction_bars = "1/5 + 1/7"', "35 parts, and the most is 24"),
        ('fraction_bars = "99/2"', "more than 12 wholes"),
        ('fraction_bars = "1/4 - 1/2"', "takes away more than there is"),
        ('fraction_bars = "1/4: a quarter of the whole cake"', "at most 16 characters"),
        (f"fraction_bars = {['1/2'] * 7}", "at most 6 bars"),
        ('area = "1/20"', "up to 12 parts"),
        ('area = "1/2 by 0"', "from 1 to 12 rows"),
        ('area = "3/2 of 1/2"', "of at most 1"),
        ('area = ["2.5", "1.5"]', "at most 4 squares"),
    ],
)
def test_a_picture_that_cannot_be_drawn_is_a_fault_that_says_why(picture, keys, cause):
    with pytest.raises(CurriculumError, match=cause):
        picture(keys)


def test_a_whole_is_as_long_on_a_line_however_it_is_cut():
    widths = {NumberLine(("0", *[""] * (parts - 1), "1")).draw().size[0] for parts in (1, 3, 6, 12)}
    assert len(widths) == 1


def test_a_bare_bar_is_drawn_as_wide_as_a_number_line_so_that_its_cuts_meet_the_marks():
    lesson = load_curriculum("maths").lessons("frac-on-line", seed=5)[1]
    blocks = lesson.steps[1].blocks
    widths = [re.search(r'viewBox="(\S+) \S+ (\S+)', to_html([each])).groups() for each in blocks]
    assert len(widths) == 2 and widths[0] == widths[1]
