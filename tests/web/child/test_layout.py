"""On the smallest screens, the answer and every button stay in sight."""

import pytest
from tablet import SIZES

pytestmark = pytest.mark.slow

SMALL = ("small phone", "phone with toolbars", "phone on its side")
# A problem, and the taps of a wrong answer. These take the most room.
LARGEST = {
    "Maths": [
        ("346 * 27", "2242 <Next row> 0296 <Next row> 2449"),
        (
            "9870 / 4",
            "2 8 <Next box> 1 <Next box> 4 16 <Next box> 2 <Next box> 6 24 "
            "<Next box> 3 <Next box> 7 28 <Next box> 1 <Next box> 1",
        ),
        ("Priya has 32 cards and gets 28 more. How many cards does Priya have now?", "4"),
        ("3/4 + 2/4", "5 <Next box> 8"),
        ("count ***** ***** ***** ***", "17"),
        ("The short hand is on 1. The long hand is on 12. What time is it?", "1205"),
    ],
    "Spelling": [("spell because", "becos")],
}


def test_nothing_is_off_the_screen(pick_up, engine, site, script):
    engine.add_learner("Leo", grade=5, id="leo")
    site.courses.engine("spelling").learner(id="leo").set_words(["because"])
    tablet, spills = pick_up(SMALL[0]), {}

    def look(*when):
        for size in SMALL:
            tablet.page.set_viewport_size(dict(zip(("width", "height"), SIZES[size], strict=True)))
            spills[size, *when] = tablet.spills()

    for subject, problems in LARGEST.items():
        script.waiting.clear()
        script.ask(*(problem for problem, _ in problems))
        tablet.page.goto("/play#/")
        tablet.start("Leo", subject)
        for problem, taps in problems:
            tablet.play(taps)
            look(problem, "written")
            tablet.answer()
            look(problem, "missed")
            tablet.leave_by("Skip")
            look(problem, "solved")
            for _ in range(tablet.page.locator(".scene-beads i").count() - 1):
                tablet.page.keyboard.press("Enter")
                look(problem, tablet.bubble)
            tablet.leave_by("Next")
    site.courses.session(tablet.session).finish()
    tablet.page.reload()
    tablet.page.locator(".ending").wait_for()
    look("ending")
    assert {when: parts for when, parts in spills.items() if parts} == {}
