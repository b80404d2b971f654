"""The pages in a real Chromium, on a phone and on paper."""

import os
import re
import shutil

import pytest
from families import HOSTILE, hostile
from pupils import session, when

from learnloop import Engine, write_report, write_worksheet

pytestmark = pytest.mark.slow

# The narrowest phone in use, and A4 less its margins.
WIDTHS = {"screen": 320, "print": 688}
SPILLS = "[...document.querySelectorAll('html, .box')].filter(e => e.scrollWidth > e.clientWidth).length"


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on the PATH")
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--no-sandbox"] * as_root)


def check(browser, learner):
    """Returns the text of each page, at each width."""
    sheet = write_worksheet(learner, "sheet.html", problems=30, at=when(5))
    texts = []
    for path in (write_report(learner, "report.html", at=when(5)), sheet.path, sheet.key):
        for media, width in WIDTHS.items():
            page, happened = browser.new_page(viewport={"width": width, "height": 700}), []
            for event in ("request", "dialog", "console"):
                page.on(event, lambda what, happened=happened: happened.append(getattr(what, "url", what)))
            page.emulate_media(media=media)
            page.goto(path.absolute().as_uri())
            assert page.evaluate(SPILLS) == 0, f"{path} spills sideways in {media}"
            assert happened == [path.absolute().as_uri()]
            texts.append(page.inner_text("body"))
            page.close()
    return texts


def test_a_hostile_name_is_shown_and_does_nothing(browser, engine):
    assert all(HOSTILE in text for text in check(browser, hostile(engine)))


@pytest.mark.parametrize(
    ("curriculum", "grade"), [("maths", 0), ("maths", 5), ("spelling", 2), ("measures", 2)]
)
def test_every_curriculum_fits_with_a_very_long_name(browser, engine, curriculum, grade):
    with Engine(":memory:", curriculum=curriculum) as other:
        subject = other.curriculum.subject

        def mistaken(problem):
            wrong = (
                answer for rule in subject.rules_for(problem) for answer in subject.follow(problem, (rule,))
            )
            return next(wrong, problem.answer)

        learner = other.add_learner("W" * 200, grade=grade)
        session(learner, mistaken, 0)
        assert all("W" * 200 in text for text in check(browser, learner))


def test_a_dozen_problems_without_a_lesson_print_on_one_page(browser, engine):
    sheet = write_worksheet(engine.add_learner("Kim", grade=2), "sheet.html", at=when(0))
    page = browser.new_page()
    page.goto(sheet.path.absolute().as_uri())
    page.evaluate("document.querySelectorAll('.lesson').forEach(lesson => lesson.remove())")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


@pytest.mark.parametrize("width", [360, 688, 900])
def test_a_misspelt_word_stays_on_one_line(browser, engine, width):
    with Engine(":memory:", curriculum="spelling") as spelling:
        kim = spelling.add_learner("Kim")
        kim.record("control + ing", "controling")
        report = write_report(kim, "report.html")
    page = browser.new_page(viewport={"width": width, "height": 700})
    page.goto(report.absolute().as_uri())
    lines = """e => { const r = new Range(); r.selectNodeContents(e); return r.getClientRects().length }"""
    words = ("controling", "controlling")
    assert [page.get_by_text(word, exact=True).evaluate(lines) for word in words] == [1, 1]
