"""The pages in a real Chromium, on a phone and on paper."""

import re
from itertools import filterfalse, product
from random import Random

import pytest
from families import HOSTILE, hostile
from pupils import session, when

from learnloop import Engine, Lesson, Step, write_report, write_worksheet
from learnloop.content import Answerable
from learnloop.curriculum.lessons import LessonKind, LessonPlan
from learnloop.curriculum.teaching import lesson_for
from learnloop.render import to_text
from learnloop.reports.publishing import render
from learnloop.reports.sheet import Sheet
from learnloop.reports.worksheet import sheet_values

pytestmark = pytest.mark.slow

# The narrowest phone in use, and A4 less its margins.
WIDTHS = {"screen": 320, "print": 688}
SPILLS = "[...document.querySelectorAll('html, .box')].filter(e => e.scrollWidth > e.clientWidth).length"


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


def taught_steps(course, grade, lessons, seed, bridges):
    """Twelve problems of one grade, with this many lessons among them."""
    rng, steps = Random(f"{grade} {lessons} {seed}"), []
    skills, taught = (
        [id for id, skill in course.skills.items() if skill.grade == grade],
        rng.sample(range(12), lessons),
    )
    while (number := len(steps)) < 12:
        skill = rng.choice(skills)
        needs = course.skills[skill].requires if bridges else ()
        kind = rng.choice([LessonKind.PICTURE, LessonKind.WORKED_EXAMPLE] + [LessonKind.BRIDGE] * bool(needs))
        problem, example = (course.problem(skill, seed=rng.randrange(1000)) for _ in range(2))
        # A picture that the child draws in shrinks only a little, so with lessons it may need two pages.
        if any(isinstance(block, Answerable) for block in course.subject.question_blocks(problem, grade)):
            continue
        easier = course.problem(needs[-1], seed=seed) if kind == LessonKind.BRIDGE else None
        blocks = lesson_for(course, LessonPlan(kind, skill, 1.0, example, easier), problem).blocks
        lesson = Lesson(to_text(blocks), kind, skill, blocks=blocks) if number in taught else None
        steps.append(Step(problem, "learn", "", lesson))
    return steps


@pytest.mark.parametrize(
    ("grade", "lessons", "seed"),
    [*product(range(6), [0, 3], [0]), (0, 4, 10), (0, 5, 4), (0, 6, 3), (0, 6, 5)],
)
def test_a_dozen_problems_and_their_lessons_print_on_one_page(browser, engine, grade, lessons, seed):
    course, page = engine.curriculum, browser.new_page()
    # Bridges are the longest lessons. With these seeds, they leave rows of four cells half empty.
    steps = taught_steps(course, grade, lessons, seed, bridges=lessons > 3)
    sheet = Sheet.of("Kim", "maths", when(0).date(), steps)
    page.set_content(render("worksheet.html", **sheet_values(course, sheet, steps, grade)))
    assert page.locator(".task:has(.lesson):has(.problem)").count() == lessons
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


@pytest.mark.parametrize("grade", [0, 1, 2])
def test_a_sheet_with_pictures_to_draw_in_shrinks_but_leaves_room_for_a_pencil(browser, engine, grade):
    course, page = engine.curriculum, browser.new_page()
    problems = [course.problem(id, seed=0) for id, skill in course.skills.items() if skill.grade == grade]

    def is_drawn_on(problem):
        return getattr(course.subject.question_blocks(problem, grade)[-1], "is_drawn_on", False)

    chosen = [*filter(is_drawn_on, problems)][:3] + [*filterfalse(is_drawn_on, problems)][:9]
    steps = [Step(problem, "learn", "") for problem in chosen]
    values = sheet_values(course, Sheet.of("Kim", "maths", when(0).date(), steps), steps, grade)
    page.set_content(render("worksheet.html", **values))
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 1
    page.emulate_media(media="print")
    zooms = page.locator(".drawn-on .ll-figure:last-child").evaluate_all(
        "all => all.map(each => Number(getComputedStyle(each).zoom))"
    )
    assert len(zooms) == 3 and min(zooms) >= 0.8


def test_a_new_kindergartners_sheet_prints_on_one_side(browser, engine):
    page = browser.new_page()
    for number in range(6):
        child = engine.add_learner(f"Kid{number}", grade=0, id=f"kid{number}")
        sheet = write_worksheet(child, "sheet.html", at=when(0))
        page.goto(sheet.path.absolute().as_uri())
        assert page.locator(".problem").count() == 12
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 1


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
