"""A parent in a hurry sees first where they are needed."""

from datetime import timedelta

import pytest
from pupils import wrong

from learnloop import clock
from learnloop.engine.store.credentials import Kind

pytestmark = pytest.mark.slow


def test_the_family_page_the_childs_page_and_the_report_lead_with_the_call(engine, open_page, axe):
    sam = engine.add_learner("Sam", grade=2)
    for turn in range(15):
        problem, ago = engine.curriculum.problem("add-2d-carry", seed=turn), 6 - turn // 3
        sam.record(problem, wrong(problem), at=clock.now() - timedelta(days=ago, minutes=-turn), seconds=12)
    [call] = sam.progress().help
    page = open_page(Kind.PARENT, viewport={"width": 320, "height": 640})
    page.goto("/parent")
    page.get_by_text("More about this").click()
    for link in (None, "Two-digit addition with carrying", "Open the full report"):
        if link:
            with page.expect_navigation():
                page.get_by_role("link", name=link).first.click()
        shown = " ".join(page.inner_text("body").split())
        assert shown.index(f"{call.name}, since") < shown.index(call.tried) < shown.index(call.tonight) < 900
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
        axe(page)
