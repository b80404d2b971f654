"""Each of the parent's jobs, done by reading pages and sending their forms as a browser would."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from html import unescape
from urllib.parse import urlencode

import pytest
from doors import follow
from families import BUG, BUG_ANSWERS, HOSTILE, Page, with_a_habit

from learnloop import Engine, clock, export_file, import_file
from learnloop.engine.intake.handouts import kept_sheets
from learnloop.engine.reports.queries import focus_in_force
from learnloop.engine.store.credentials import Kind

TODAY = clock.now().date()
NEXT_WEEK = TODAY + timedelta(days=7)
HOMEWORK = "Tuesday\r\n1. 52 - 38 = 26\r\n2. 47 + 25 = 72\r\n3. 61 - 27 ="


@pytest.fixture
def sam(engine):
    # An id can hold anything that an address gives a meaning to.
    return engine.add_learner("Sam", id="a/b?c=d&e#f", grade=2)


def about(learner, path, **more):
    return f"/parent/{path}?{urlencode({'child': learner.id} | more)}"


def form_of(response, do, place=0):
    """The address and the hidden fields of the form that has this button."""
    forms = [form for form in re.findall(r"<form.*?</form>", response.text, re.S) if f'value="{do}"' in form]
    (_, form), *tags = Page(forms[place]).tags
    hidden = {tag["name"]: tag["value"] for _, tag in tags if tag.get("type") == "hidden"}
    return form.get("action", str(response.url)), hidden | {"do": do}


@pytest.fixture
def press(parent):
    """press(page or address, button, **fields) gives the page that follows."""

    def send(page, do, **fields):
        address, data = form_of(parent.get(page) if isinstance(page, str) else page, do)
        return parent.post(address, data=data | fields)

    return send


def text(response):
    return Page(response.text).text


def value(response, name):
    return next(tag["value"] for _, tag in Page(response.text).tags if tag.get("name") == name)


def refusal(response):
    """The cause, which stands inside the form."""
    assert response.status_code == 422
    return unescape(re.search(r'<form[^>]*>\s*<input[^>]*>\s*<p class="error"[^>]*>(.*?)<', response.text)[1])


def link(response, words):
    return unescape(re.search(rf'<a [^>]*href="([^"]*)"[^>]*>{words}', response.text)[1])


def test_a_first_child_is_added_with_a_profile(parent, press, engine):
    welcome = parent.get("/parent")
    added = press(
        link(welcome, "Add a child"),
        "add",
        name="Kim",
        grade="0",
        ceiling="1",
        timezone="Asia/Tokyo",
        currency="euros",
        units="metric",
    )
    kim = engine.learner("Kim")
    assert (kim.grade, kim.ceiling, kim.timezone) == (0, 1, "Asia/Tokyo")
    assert (kim.currency, kim.metric) == ("euros", True)
    assert "Kim has been added" in text(added) and "No practice in maths yet" in text(added)
    assert "has been added" not in text(parent.get(added.url))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": "sam"}, "already a learner called 'Sam'"),
        ({"name": " "}, "Type your child's name"),
        ({"name": "Kim", "ceiling": "99"}, "Choose a grade"),
        ({"name": "Kim", "timezone": "Mars/Base"}, "not a time zone"),
    ],
)
@pytest.mark.slow
def test_a_refused_child_is_not_added_and_the_form_keeps_what_was_typed(press, engine, fields, cause):
    engine.add_learner("Sam")
    again = press("/parent/add", "add", grade="3", **fields)
    assert cause in refusal(again) and len(engine.learners()) == 1
    assert value(again, "name") == fields["name"] and '"3" selected>Grade 3' in again.text


def test_a_profile_is_changed_and_a_child_is_erased_only_by_name(press, engine, sam):
    sam.set_profile(ceiling=2)
    facts = {"name": "Samuel", "grade": "3", "ceiling": "", "timezone": "UTC", "currency": "pounds"}
    page = press(about(sam, "profile"), "save", **facts)
    assert (sam.grade, sam.ceiling, sam.name, sam.currency) == (3, None, "Samuel", "pounds")
    assert "Nothing was erased" in refusal(press(page, "erase", sure="Sam")) and engine.learners()
    assert "Samuel has been erased" in text(press(page, "erase", sure="samuel ")) and not engine.learners()


def test_the_family_page_leads_to_the_report_and_the_answers_behind_a_habit(parent, engine, site):
    sam = with_a_habit(engine, HOSTILE)
    site.courses.engine("measures").learner(id=sam.id).observe("clocks", True, at=sam.history()[0].at)
    family = parent.get("/parent")
    assert "Measures" not in text(family) and "Spelling" not in text(family)
    site.courses.engine("spelling").learner(id=sam.id).observe("plurals", True)
    assert "Spelling" in text(parent.get("/parent"))
    why = parent.get(link(family, "Takes the smaller digit"))
    assert all(f"{problem} wrote {answer} Fits this mistake" in text(why) for problem, answer in BUG_ANSWERS)
    child = parent.get(link(family, "Progress"))
    assert "74 - 58 wrote 24 , should be 16" in text(child) and "Try at home" in text(child)
    report = parent.get(link(child, "Open the full report"))
    assert BUG in link(report, "See the answers behind this")
    for page in (family, why, child, report):
        assert HOSTILE in text(page) and "<script>" not in page.text and " style=" not in page.text
    nonce = re.search(r'<style nonce="([^"]+)"', report.text)[1]
    policy = report.headers["content-security-policy"]
    assert f"'nonce-{nonce}'" in policy and "unsafe" not in policy and "default-src 'self'" in policy


@pytest.mark.slow
def test_a_record_of_work_starts_on_the_chosen_day(press, sam):
    sam.record("2 + 2", "4")
    assert "Choose the first day" in refusal(press(about(sam, "child"), "record", since=NEXT_WEEK))
    assert "record of work" in text(press(about(sam, "child"), "record", since=TODAY - timedelta(days=3)))


@pytest.mark.slow
def test_a_large_family_takes_two_pages(parent, engine, monkeypatch):
    monkeypatch.setattr("learnloop.web.parent.family.CHILDREN_SHOWN", 1)
    for name in ("Ann", "Bob"):
        engine.add_learner(name)
    first = parent.get("/parent")
    assert "Bob" not in text(first) and "Bob" in text(parent.get("/parent" + link(first, "Next")))


@pytest.mark.slow
def test_goals_are_set_and_ended(press, sam):
    refused = press(about(sam, "goals"), "set_goal", topic="juggling", by=NEXT_WEEK)
    assert "'juggling'" in refusal(refused) and value(refused, "by") == str(NEXT_WEEK)
    page = press(refused, "set_goal", topic="the 7 times table", by=NEXT_WEEK)
    assert sam.progress().goal.by == NEXT_WEEK and "expect about" in text(page) and "8 x 7" in text(page)
    page = press(page, "set_focus", topic="subtraction", days="3")
    assert "Subtraction, ending in 2 days" in text(page)
    press(press(page, "end_goal"), "end_focus")
    assert sam.progress().goal is None and focus_in_force(sam) is None


@pytest.mark.slow
def test_skills_are_left_out_or_known_and_brought_back(press, sam):
    page = press(press(about(sam, "goals"), "pause", topic="add-2d"), "known", topic="Adding tens")
    assert sam.state().skills["add-2d"].paused and "Adding tens Known already" in text(page)
    press(page, "resume", skill="add-2d")
    assert not sam.state().skills["add-2d"].paused


def test_a_form_sent_twice_at_once_logs_once_and_says_the_same(parent, sam):
    address, data = form_of(parent.get(about(sam, "goals")), "set_focus")
    before, data = len(sam.history()), data | {"topic": "addition", "days": "7"}
    with ThreadPoolExecutor(2) as pool:
        replies = list(pool.map(lambda _: parent.post(address, data=data, follow_redirects=False), range(2)))
    assert len(sam.history()) == before + 1 and replies[0].headers == replies[1].headers
    parent.post(address, data=data | {"days": "3"}, follow_redirects=False)
    assert len(sam.history()) == before + 2


def test_homework_is_saved_only_as_it_was_previewed(press, sam):
    preview = press(about(sam, "homework"), "check", text=HOMEWORK)
    assert "Wrote 26, should be 14 (possibly: takes the smaller digit" in text(preview)
    assert "Not marked 3. 61 - 27 = It has no answer" in text(preview)
    assert HOMEWORK.replace("\r", "") + "</textarea>" in preview.text
    changed = press(preview, "save", text=HOMEWORK + " 34")
    assert "You changed the sheet" in text(changed) and sam.state().attempts == 0
    assert "Saved 3 answers: 2 of 3 right" in text(press(changed, "save", text=HOMEWORK + " 34"))
    fixed = HOMEWORK.replace("26", "14") + " 34"
    preview = press(about(sam, "homework"), "check", text=fixed)
    new, earlier = (tag for _, tag in Page(preview.text).tags if tag.get("name") == "replace")
    assert "checked" in new and "checked" not in earlier and "3 in common" in text(preview)
    day = press(preview, "save", text=fixed, replace=earlier["value"])
    assert (sam.state().attempts, sam.state().correct) == (3, 3)
    assert "wrote 26" not in text(day) and "1 line of a sheet changed" in text(day)
    assert "wrote 26" in text(press(day, "undo")) and (sam.state().attempts, sam.state().correct) == (3, 2)
    press(
        press(about(sam, "homework"), "check", text="52 - 38 = 14"), "save", text="52 - 38 = 14", replace=""
    )
    assert (sam.state().attempts, sam.state().correct) == (4, 3)


def test_a_parent_marks_a_line_that_cannot_be_read_and_says_what_it_is_about(press, sam):
    sheet = "1. 7 + 8 = 15\r\n2. Draw <b>the</b> rods for it\r\n3. Colour it in"
    preview = press(about(sam, "homework"), "check", text=sheet)
    assert "2 problems not marked (numbers 2 and 3)" in text(preview) and "<b>" not in preview.text
    line = re.search(r'name="mark-([\w-]+)"', preview.text)[1]
    again = press(preview, "save", text=sheet, **{f"mark-{line}": "wrong"})
    assert "is about, or leave it out" in refusal(again) and 'value="wrong" selected' in again.text
    day = press(again, "save", text=sheet, **{f"mark-{line}": "wrong", f"skill-{line}": "add-2d"})
    assert "Saved 2 answers: 1 of 2 right (50%). Left out: 1 problem not marked (number 3)" in text(day)
    assert "Draw <b>the</b> rods" in text(day) and sam.state().skills["add-2d"].attempts == 1


@pytest.mark.slow
def test_sums_pasted_under_spelling_go_to_maths(press, site, sam):
    spelling = about(sam, "homework", subject="spelling")
    preview = press(spelling, "check", text=HOMEWORK)
    assert "saved under Maths" in text(preview)
    assert "subject=maths" in str(press(preview, "save", text=HOMEWORK).url) and sam.state().attempts == 2
    mixed = press(spelling, "check", text="spell because = becuase\n6 x 7 = 42")
    assert "it will be marked under Maths" in text(mixed)


@pytest.mark.parametrize(
    ("day", "cause"), [(NEXT_WEEK, "has not come yet"), ("14/3", "not a date"), ("0026-03-14", "the year")]
)
@pytest.mark.slow
def test_homework_with_a_wrong_day_is_kept_on_the_page(press, sam, day, cause):
    again = press(about(sam, "homework"), "check", text="2 + 2 = 4</textarea>", day=day)
    assert cause in refusal(again) and "2 + 2 = 4&lt;/textarea&gt;</textarea>" in again.text


@pytest.mark.slow
def test_spelling_words_are_pasted_added_to_and_removed(press, site, sam):
    def listed():
        found = site.courses.engine("spelling").learner(id=sam.id).words()
        return [(each.word, each.sentence) for each in found.words], found.by

    page = press(about(sam, "words"), "replace", text="friend\r\ntheir", by=NEXT_WEEK)
    assert "list has 2 words, for the test on" in text(page)
    page = press(page, "add", text="said", by=value(page, "by"))
    page = press(page, "remove")
    assert listed() == ([("their", ""), ("said", "")], NEXT_WEEK)
    assert "no words in that" in refusal(press(page, "replace", text=" ")) and listed()[0]
    press(page, "end")
    assert listed() == ([], None)


@pytest.mark.slow
def test_a_worksheet_is_printed_and_its_answers_entered_later(parent, press, sam, tmp_path):
    paper = press(about(sam, "worksheets"), "make", problems="3")
    [kept] = kept_sheets(sam, 9)
    assert paper.text.count('class="box task') == 3 and sam.state().attempts == 0
    key = parent.get(link(paper, "Key"))
    right = [step.problem.answer for step in kept.steps]
    assert re.findall(r"Answer: <strong>(.*?)<", unescape(key.text)) == right and "--code" not in key.text

    sam.set_profile(name="Samuel")
    sam.record("2 + 2", "4")
    listing = parent.get(about(sam, "worksheets"))
    assert f"Sheet {kept.id[:4].upper()}" in text(listing) and "Waiting for answers" in text(listing)
    entering = link(listing, "Enter the answers")
    assert "at least one" in refusal(press(entering, "enter"))
    again = press(entering, "enter", **{"answer-1": right[0], "answer-2": "???"})
    assert "number 2" in refusal(again) and value(again, "answer-2") == "???" and sam.state().attempts == 1
    marked = press(again, "enter", **{"answer-1": right[0], "answer-2": right[1]})
    assert "2 of 2 right (100%), and 1 problem skipped" in text(marked)
    assert unescape(value(marked, "answer-2")) == right[1]
    press(marked, "enter", **{f"answer-{number}": answer for number, answer in enumerate(right, 1)})
    assert (sam.state().attempts, sam.state().skips) == (4, 0)

    export_file(sam, tmp_path / "all.jsonl")
    with Engine(":memory:") as other:
        import_file(other, tmp_path / "all.jsonl")
        assert kept_sheets(other.learner(id=sam.id), 9) == [kept]


def test_the_record_is_corrected_and_a_correction_undone(press, sam):
    yesterday = clock.on_date(TODAY - timedelta(days=1), clock.zone(None))
    times = [yesterday + timedelta(minutes=minutes) for minutes in (0, 1, 120)]
    ids = [sam.record(f"2 + {n}", str(2 + n), at=at).id for n, at in enumerate(times)]
    assert "Tick the answers" in refusal(press(about(sam, "record"), "void"))
    page = press(about(sam, "record"), "void", stint=ids[0], note="Her brother")
    assert sam.state().attempts == 1 and "2 answers not counted , today: Her brother" in text(page)
    page = press(press(page, "undo"), "helped", answer=ids[2])
    standing = [entry.status for entry in sam.history() if entry.id in ids]
    assert standing == ["counted", "counted", "helped"] and "not counted" not in text(page)


def test_notes_are_added_and_removed(press, sam):
    page = press(about(sam, "notes"), "add", text=HOSTILE + "\r\nand trains", until=NEXT_WEEK)
    assert f"{HOSTILE} and trains" in text(page) and "<script>" not in page.text
    assert sam.notes()[0].until.date() == NEXT_WEEK
    press(page, "remove")
    assert sam.notes() == []


def test_a_backup_opens_as_a_database(parent, sam, tmp_path):
    sam.record("2 + 2", "4")
    download = parent.get(link(parent.get("/parent/backup"), "Download a backup"))
    assert download.headers["content-disposition"].startswith('attachment; filename="learnloop-')
    assert download.headers["cache-control"] == "no-store"
    (tmp_path / "copy.db").write_bytes(download.content)
    with Engine(tmp_path / "copy.db") as copy:
        assert copy.learner("Sam").state().attempts == 1


def test_a_tablet_is_paired_and_then_it_and_a_token_are_removed(press, stranger, api):
    page = press("/parent/devices", "pair")
    assert "serve --lan" in text(page) and 'src="data:image/svg+xml' in page.text
    stranger.post(
        "/pair", data={"code": re.search(r'class="code">(.*?)<', page.text)[1]}, follow_redirects=False
    )
    assert stranger.get("/parent").status_code == 403
    page = press("/parent/devices", "revoke")
    assert (stranger.get("/parent").status_code, api.get("/parent/backup").status_code) == (401, 200)
    assert 'value="revoke"' not in press(page, "revoke").text and api.get("/parent").status_code == 401


@pytest.mark.slow
def test_a_second_parent_is_let_in_and_a_browser_is_handed_to_a_child(parent, press, stranger, site):
    welcome = re.search(r"<code>(http[^<]*)", press("/parent/devices", "invite_parent").text)[1]
    assert follow(stranger, welcome).headers["location"] == "/parent"
    address, data = form_of(parent.get("/parent/devices"), "hand_over")
    assert parent.post(address, data=data, follow_redirects=False).headers["location"] == "/play"
    assert [len(site.credentials.all(kind)) for kind in (Kind.PARENT, Kind.DEVICE)] == [1, 1]


@pytest.mark.parametrize(
    ("path", "more", "status"),
    [
        ("child", {"child": "nobody"}, 404),
        ("child", {"subject": "../maths"}, 422),
        ("why", {"about": "juggling"}, 422),
        ("record", {"day": "soon"}, 422),
        ("worksheet", {"sheet": "\0"}, 404),
    ],
)
@pytest.mark.slow
def test_a_wrong_address_gets_a_plain_page(parent, sam, path, more, status):
    page = parent.get(about(sam, path, **more), headers={"Accept": "text/html"})
    assert page.status_code == status and "<h1>" in page.text


def test_the_parent_opens_the_script_and_says_that_it_is_done(parent, press, sam):
    for problem, answer in [("52 - 38", "26"), ("61 - 27", "46"), ("43 - 19", "36")]:
        sam.record(problem, answer, seconds=20)
    link = re.search(r'href="(/parent/script[^"]*)"', parent.get(about(sam, "why", about=BUG)).text)[1]
    page = parent.get(unescape(link))
    assert "Ten minutes with Sam" in page.text and "<strong>26</strong>" in page.text
    assert "The next session will check it." in press(page, "done").text
    assert sam.history()[-1].text == "a grown-up's lesson on: takes the smaller digit from the larger"


def test_an_activity_is_ticked_off_and_back(sam, press):
    def done():
        return [each.activity.id for each in sam.standards().activities if each.done_on]

    page = press(about(sam, "child"), "tick")
    assert done() == ["pick-a-tool"] and "1 of 2 done" in page.text
    press(page, "untick")
    assert done() == []
