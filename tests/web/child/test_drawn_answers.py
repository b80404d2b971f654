"""Things are tapped, a point is plotted and an angle is drawn, by touch and by keyboard."""

from math import cos, radians, sin

import pytest

pytestmark = pytest.mark.slow

DRAWN = """name = "drawn"
title = "Drawn"
[[skill]]
id = "drawn"
name = "Drawn"
grade = 2
[[skill.item]]
question = "Which is a kite?"
answer = "kite"
tap = { shuffle = false, cards = [{ shape = "square" }, { shape = "oval" }, { shape = "kite" }] }
[[skill.item]]
question = "Find all the solids."
answer = "cube, cone"
tap.several = true
tap.shuffle = false
tap.cards = [
    { shape = "cube" }, { shape = "oval" }, { shape = "kite" },
    { shape = "cone" }, { shape = "star" }, { shape = "heart" },
]
[[skill.item]]
question = "Mark the point (3, 5)."
answer = "(3, 5)"
plot = [{ axes = "8,8" }]
[[skill.item]]
question = "Make an angle of 50 degrees."
answer = "50"
draw_angle = { from = "left" }
"""


@pytest.fixture
def curriculum(tmp_path):
    (tmp_path / "drawn.toml").write_text(DRAWN)
    return tmp_path / "drawn.toml"


def touch(tablet, x, y):
    tablet.settle()
    tablet.page.touchscreen.tap(x, y)


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_card(tablet, letter):
    tablet.settle()
    touch(tablet, *centre(tablet.page.locator(f"[data-answer={letter}]")))


def looks(tablet):
    return tablet.page.eval_on_selector_all("[data-answer]", "all => all.map(each => each.dataset.look)")


def test_after_two_misses_the_right_card_is_lit(pick_up, sam, script, look):
    script.ask("Which is a kite?")
    tablet = pick_up("phone")
    tablet.start("Sam", "Drawn")
    look(tablet)
    tap_card(tablet, "A")
    tablet.answer()
    tap_card(tablet, "B")
    assert looks(tablet) == ["missed", "chosen", "plain"]
    tablet.answer()
    for _ in range(5):
        if "right" not in looks(tablet):
            tablet.page.click(".next")
    assert looks(tablet)[1:] == ["missed", "right"]
    look(tablet)


def test_several_are_picked_and_unpicked_and_survive_a_reload(pick_up, sam, script, look):
    script.ask("Find all the solids.")
    tablet = pick_up("phone")
    tablet.start("Sam", "Drawn")
    for letter in "DBB":
        tap_card(tablet, letter)
    tablet.page.keyboard.press("a")
    assert tablet.page.text_content("#announcer") == "Picked A: a solid with 6 square faces"
    tablet.page.reload()
    tablet.heading("Question")
    look(tablet)
    assert tablet.answer().startswith("Right!")
    assert [each.answer for each in tablet.tries] == ["A, D"]


def test_a_point_is_plotted_and_an_angle_is_drawn(pick_up, sam, script, look):
    script.ask("Mark the point (3, 5).", "Make an angle of 50 degrees.")
    tablet = pick_up("phone")
    page = tablet.page
    tablet.start("Sam", "Drawn")
    look(tablet)
    numbers = page.locator(".sheet text")
    touch(tablet, centre(numbers.filter(has_text="3").first)[0], centre(numbers.filter(has_text="4").last)[1])
    page.keyboard.press("ArrowUp")
    assert page.text_content("#announcer") == "5 up, 3 across"
    look(tablet)
    assert tablet.answer().startswith("Right!")
    tablet.leave_by(page.inner_text(".next"))
    look(tablet)
    x, y = centre(page.locator(".sheet circle"))
    touch(tablet, x - 100 * cos(radians(46)), y - 100 * sin(radians(46)))
    tablet.tap("Turn right")
    assert page.text_content("#announcer") == "50 on the outer scale, 130 on the inner"
    look(tablet)
    assert tablet.answer().startswith("Right!")
    assert [each.answer for each in tablet.tries] == ["(3, 5)", "50"]
