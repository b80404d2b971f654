"""The parent's jobs in a real Chromium, on a phone and a laptop. Every screen is checked on the way."""

import re
from datetime import timedelta

import pytest
from families import BUG_ANSWERS, HOSTILE, hostile

from learnloop import Engine, clock
from learnloop.engine.intake.handouts import kept_sheets
from learnloop.engine.store.credentials import Kind

pytestmark = pytest.mark.slow

# The narrowest phone in use.
PHONE = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
NEXT_WEEK = str(clock.now().date() + timedelta(days=7))


class Parent:
    """Finds everything by the words on the screen."""

    def __init__(self, page, axe):
        self.page, self._axe, self._complaints = page, axe, []
        self._width = page.viewport_size["width"]
        # A form that is refused has the status 422, which the console reports too.
        page.on("console", lambda message: "422" in message.text or self._complaints.append(message.text))
        page.on("pageerror", self._complaints.append)

    def follow(self, name):
        with self.page.expect_navigation():
            self.page.get_by_role("link", name=name).first.click()

    def press(self, name):
        with self.page.expect_navigation():
            self.page.get_by_role("button", name=name).first.click()

    def field(self, label):
        return self.page.get_by_label(label).first

    def sees(self, *texts):
        shown = " ".join(self.page.inner_text("body").split())
        assert [text for text in texts if text not in shown] == []
        assert self.page.evaluate("document.documentElement.scrollWidth") <= self._width
        assert self._complaints == []
        self._axe(self.page)


@pytest.fixture
def phone(open_page, axe):
    return Parent(open_page(Kind.PARENT, **PHONE), axe)


@pytest.fixture
def laptop(open_page, axe):
    return Parent(open_page(Kind.PARENT, **LAPTOP), axe)


def test_from_a_new_child_to_the_answers_behind_a_habit_and_their_correction(phone, engine):
    phone.sees("Welcome")
    phone.follow("Add a child")
    phone.field("Name").fill("Sam")
    phone.field("School grade").select_option(label="Grade 2")
    phone.sees("Time zone")
    phone.press("Add this child")
    phone.sees("Sam has been added")

    phone.follow("Homework")
    phone.field("One problem on each line").fill("\n".join([*map(" = ".join, BUG_ANSWERS), "9 + 9 ="]))
    phone.press("Check it")
    phone.sees("Wrote 26, should be 14", "It has no answer")
    phone.press("Save 4 answers")
    phone.follow("Family")
    phone.sees("A habit to work on")
    phone.follow("Takes the smaller digit")
    phone.sees("Now confirmed")

    phone.follow("History")
    phone.field("All 4").check()
    phone.press("Do not count these")
    phone.sees("4 answers not counted")
    assert not engine.learner("Sam").state().misconceptions
    phone.press("Undo")
    phone.follow("Progress")
    phone.sees("Try at home")


def test_goals_words_notes_and_the_profile(phone, engine):
    sam = engine.add_learner("Sam", grade=3)
    phone.follow("Family")
    phone.follow("Sam")
    phone.follow("Goals")
    phone.field("Topic to focus on").fill("juggling")
    phone.press("Set the focus")
    phone.sees("no skill or topic called 'juggling'")
    assert (
        phone.page.evaluate("document.activeElement.role") == "alert" and phone.page.evaluate("scrollY") > 0
    )
    assert phone.field("Topic to focus on").input_value() == "juggling"
    phone.field("What is the test on?").fill("the 7 times table")
    phone.field("Day of the test").fill(NEXT_WEEK)
    before = len(sam.history())
    with phone.page.expect_navigation():
        phone.page.get_by_role("button", name="Set the goal").dblclick()
    phone.page.get_by_role("button", name="End this goal").wait_for()
    phone.sees("expect about")
    assert len(sam.history()) == before + 1

    phone.follow("Spelling words")
    phone.field("The words").fill("friend, because, their")
    phone.press("Save the list")
    phone.sees("has 3 words")
    phone.follow("Notes")
    phone.field("A new note").fill("Likes trains.")
    phone.press("Add the note")
    phone.sees("Likes trains.", "Written today")
    phone.follow("Profile")
    phone.field("Hardest work").select_option(label="Grade 3")
    phone.press("Save")
    phone.sees("Saved.")
    assert sam.ceiling == 3


def test_a_kindergarten_worksheet_prints_on_one_sheet_and_is_marked(laptop, engine):
    kim, page = engine.add_learner("Kim", grade=0, id="kim"), laptop.page
    laptop.follow("Family")
    laptop.follow("Worksheets")
    laptop.press("Make a worksheet")
    laptop.sees("Print")
    assert page.locator(".tasks").evaluate("e => getComputedStyle(e).display") == "flex"
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 1
    page.evaluate("() => { window.print = () => { document.title = 'printed' } }")
    page.get_by_role("button", name="Print").click()
    assert page.title() == "printed"
    laptop.follow("Key")
    laptop.sees("Key for Kim")
    laptop.follow("Enter the answers")
    for number, step in enumerate(kept_sheets(kim, 1)[0].steps, 1):
        laptop.field(f"Answer to number {number}.").fill(step.problem.answer)
    laptop.press("Save the answers")
    laptop.sees("12 of 12 right")
    laptop.follow("Worksheets")
    laptop.sees("See the answers")


def test_the_report_keeps_its_style_and_a_hostile_name_stays_text(phone, engine):
    hostile(engine)
    phone.follow("Family")
    phone.follow("Progress")
    phone.sees(HOSTILE)
    phone.follow("Open the full report")
    phone.sees(HOSTILE, "Skill map")
    assert phone.page.locator(".live").evaluate("e => getComputedStyle(e).borderTopWidth") == "2px"
    phone.page.emulate_media(media="print")
    assert not phone.page.locator(".toolbar").is_visible()


def test_a_tablet_is_paired_and_removed_and_a_backup_is_downloaded(laptop, open_page, engine, tmp_path):
    engine.add_learner("Sam")
    laptop.follow("Devices")
    laptop.press("Show a pairing code")
    laptop.sees("type this code")
    assert laptop.page.get_by_alt_text("A QR code").evaluate("image => image.naturalWidth") > 0
    tablet = open_page()
    tablet.goto("/")
    tablet.get_by_label("Pairing code").fill(laptop.page.inner_text(".code"))
    tablet.get_by_role("button").click()
    tablet.wait_for_url("**/play*")
    laptop.follow("Done")
    laptop.sees("Children's devices")
    laptop.press("Remove")
    assert tablet.goto("/").status == 401

    laptop.follow("Backup")
    laptop.sees("Keep a backup")
    with laptop.page.expect_download() as download:
        laptop.page.get_by_role("link", name="Download a backup").click()
    download.value.save_as(tmp_path / "copy.db")
    with Engine(tmp_path / "copy.db") as copy:
        assert copy.learner("Sam")


def test_homework_is_marked_by_hand_and_then_replaced_and_that_is_undone(phone, engine):
    sam = engine.add_learner("Sam", grade=2)
    sheet = "1. 52 - 38 = 26\n2. 7 + 8 = 15\n3. Draw rods to show it"
    phone.page.reload()
    phone.follow("Homework")
    phone.field("One problem on each line").fill(sheet)
    phone.press("Check it")
    phone.sees("1 problem not marked (number 3)")
    phone.field("Your mark").select_option("right")
    phone.field("What it is about").select_option("add-2d")
    phone.press("Save")
    phone.sees("Saved 3 answers: 2 of 3 right", "Draw rods")

    phone.follow("Homework")
    phone.field("One problem on each line").fill(sheet.replace("26", "14"))
    phone.press("Check it")
    phone.sees("Is this new work?")
    phone.field("No, it replaces").check()
    phone.press("Save")
    phone.sees("Saved 1 corrected line: 3 of 3 right", "1 line of a sheet changed")
    phone.press("Undo")
    assert (sam.state().attempts, sam.state().correct) == (3, 2)
