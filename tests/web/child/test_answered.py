"""Pictures are worked on by touch and by keyboard, on the smallest phone."""

from math import cos, sin, tau
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow


@pytest.fixture
def curriculum():
    return Path(__file__).parents[2] / "content" / "answered.toml"


def middle(tablet, selector):
    tablet.settle()
    box = tablet.page.locator(f".worked-on {selector}").first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def touch(tablet, *selectors):
    for selector in selectors:
        tablet.page.touchscreen.tap(*middle(tablet, selector))


def drag(tablet, start, end):
    mouse = tablet.page.mouse
    mouse.move(*start)
    mouse.down()
    mouse.move(*end, steps=4)
    mouse.up()


def is_right(tablet):
    right = tablet.answer().startswith("Right!")
    tablet.leave_by(tablet.page.inner_text(".next"))
    return right


def test_by_touch(pick_up, sam, script, look):
    script.ask("Build 34. [blocks]", "Make a bar graph. [bars]", "Show 3:30. [clock]", "Sort them. [sort]")
    tablet = pick_up("small phone")
    tablet.start("Sam", "Answered")
    tablet.tap("Check")
    assert tablet.bubble.startswith("Tap the picture first.")
    tens, ones = (f'[data-touch="{dial}"][data-add="1"] text' for dial in (0, 1))
    touch(tablet, *[tens] * 4, *[ones] * 3)
    tablet.answer()
    assert "counts the ones" in tablet.bubble
    tablet.page.reload()
    tablet.heading("Question")
    touch(tablet, '[data-touch="0"][data-add="-1"]', ones)
    look(tablet)
    assert is_right(tablet)

    drag(tablet, *(middle(tablet, f'[data-touch="0"][data-to="{to}"]') for to in (1, 4)))
    touch(tablet, '[data-touch="1"][data-to="6"]', '[data-touch="2"][data-to="3"]')
    look(tablet)
    assert is_right(tablet)

    x, y = middle(tablet, "circle")
    drag(tablet, (x, y - 45), (x + 60 * sin(3.5 / 12 * tau), y - 60 * cos(3.5 / 12 * tau)))
    touch(tablet, 'text:text-is("6")')
    look(tablet)
    assert is_right(tablet)

    cats, fish, cars = (f'text:text-is("{name}")' for name in ("cats", "fish", "cars"))
    touch(tablet, cats, cars, cars, cats, cars, fish, cats)
    drag(tablet, middle(tablet, '[data-card="1"]'), middle(tablet, fish))
    look(tablet)
    assert is_right(tablet)
    assert [each.answer for each in tablet.tries] == [
        "4 tens, 3 ones",
        "3 tens, 4 ones",
        "4, 6, 3 blocks",
        "short hand past 3, long hand on 6",
        "cats: A D G; fish: B F; cars: C E",
    ]


def test_by_keyboard_and_the_right_answer_is_shown_after_two_misses(pick_up, sam, script, look):
    script.ask("Start with the least. [order]", "Show 12:07. [minute]", "Cut it into thirds. [cut-bar]")
    tablet = pick_up("small phone")
    page = tablet.page
    tablet.start("Sam", "Answered")

    def press(*keys):
        tablet.settle()
        for key in keys:
            page.keyboard.press(key)
        return page.text_content("#announcer")

    assert press("c").startswith("Card C: 0.09. In place 1.")
    press("d", "ArrowDown", "ArrowDown")
    look(tablet)
    assert is_right(tablet)
    assert press("m", *["ArrowUp"] * 7) == "Long hand: 2 small marks past 1"
    assert is_right(tablet)
    assert press("a", "ArrowRight", "ArrowUp") == "Line B: cut"
    tablet.answer()
    press("e")
    tablet.answer()
    while page.locator(".scene-beads .now + i").count():
        tablet.tap("Next")
    cuts = page.locator('.revealed [data-dial][display="inline"]').all()
    assert [each.get_attribute("data-dial") for each in cuts] == ["1", "3"]
