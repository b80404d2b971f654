"""A number is placed on a line by touch and by keyboard."""

import pytest

pytestmark = pytest.mark.slow

LINES = """name = "lines"
title = "Lines"
[[skill]]
id = "line"
name = "Number lines"
grade = 2
[[skill.template]]
id = "eighths"
draw = { n = "1..7" }
question = "Where does {n}/8 go?"
answer = "{n}/8"
number_line = { to = 1, spaces = 8 }
[[skill.template]]
id = "about"
draw = { n = "11..89" }
question = "About where does {n} go?"
answer = "{n}"
number_line = { to = 100, tolerance = 7 }
"""


@pytest.fixture
def curriculum(tmp_path):
    (tmp_path / "lines.toml").write_text(LINES)
    return tmp_path / "lines.toml"


def touch(tablet, share):
    tablet.settle()
    start, end = (tablet.page.locator(".sheet text", has_text=each).bounding_box() for each in "01")
    left, right = (box["x"] + box["width"] / 2 for box in (start, end))
    tablet.page.touchscreen.tap(left + share * (right - left), start["y"])


def test_a_number_is_placed_by_touch_and_by_keyboard(pick_up, sam, script, look):
    script.ask("Where does 3/8 go?", "About where does 37 go?")
    tablet = pick_up("phone")
    page = tablet.page
    tablet.start("Sam", "Lines")
    look(tablet)
    tablet.tap("Check")
    assert tablet.bubble.startswith("Tap a place on the line first.")
    touch(tablet, 0.27)
    tablet.answer()
    assert "Count the jumps" in tablet.bubble
    touch(tablet, 0.52)
    tablet.tap("Move left")
    page.reload()
    tablet.heading("Question")
    assert tablet.answer().startswith("Right!")
    look(tablet)
    tablet.leave_by(page.inner_text(".next"))
    heard = []
    for key in ("End", "h", "ArrowRight"):
        page.keyboard.press(key)
        heard.append(page.text_content("#announcer"))
    assert heard == ["W, at 100", "H", "J"]
    look(tablet)
    page.keyboard.press("Enter")
    tablet.heading("Right!")
    assert [each.answer for each in tablet.tries] == ["C", "D", "J"]


def test_after_two_misses_the_right_place_is_lit(pick_up, sam, script):
    script.ask("Where does 3/8 go?")
    tablet = pick_up("phone")
    tablet.start("Sam", "Lines")
    for share in (0.75, 1):
        touch(tablet, share)
        tablet.answer()
    while tablet.page.locator(".scene-beads .now + i").count():
        tablet.tap("Next")
    assert float(tablet.page.get_attribute(".lit", "cx")) == 300 * 3 / 8
