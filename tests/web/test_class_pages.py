"""A teacher's pages, and a group in the API."""

from urllib.parse import quote

from classrooms import HABITS, SMALLER, ZERO, a_class, work, written
from families import HOSTILE, Page

from learnloop.engine.intake.handouts import kept_sheets
from learnloop.engine.reports.queries import focus_in_force
from learnloop.engine.store.credentials import Kind

GROUP = "3/B & <i>"


def text(response):
    return Page(response.text).text


def at(path=""):
    return f"/parent/class{path}?group={quote(GROUP, safe='')}"


def test_from_a_pasted_list_to_tomorrows_groups(parent, engine):
    form = {"do": "add", "group": GROUP, "names": "\r\n".join(HABITS), "grade": "2"}
    assert "There is no work yet" in text(parent.post("/parent/classes", data=form))
    paper = parent.post(at("/sheets"), data={"do": "quiz", "topic": "subtraction"})
    assert all(name in text(paper) for name in HABITS)
    assert "This quiz looks for" in text(paper)
    assert f"What to teach {GROUP}" in text(parent.get("/parent"))
    pupils = engine.learners(GROUP)
    [kept] = kept_sheets(pupils[0], 5)
    assert "Key: Quiz on subtraction" in text(parent.get(f"{at('/key')}&sheet={kept.id}"))
    cells = {
        f"{number} {pupil.id}": written(engine.curriculum, step.problem, HABITS[pupil.name])
        for pupil in pupils[:-1]
        for number, step in enumerate(kept.steps, 1)
    }
    grid = f"{at('/answers')}&sheet={kept.id}"
    refused = parent.post(grid, data=cells | {"do": "enter", f"2 {pupils[5].id}": "dunno"})
    assert refused.status_code == 422
    assert "Fay, number 2" in text(refused)
    assert not any(each.state().attempts for each in pupils)
    page = text(parent.post(grid, data=cells | {"do": "enter"}))
    assert "Takes the smaller digit from the larger" in page
    assert "Ana , Ben , Cai" in page
    assert "Answers are in for 6 of 7" in text(parent.get(at("/sheets")))
    assert "For Dev and Eli" in text(parent.get(f"{at('/script')}&about={ZERO}"))
    assert "Is Gus on track?" in text(parent.get(at("/report")))
    assert parent.get(f"{at('/answers')}&sheet=none").status_code == 404


def test_a_focus_is_set_and_ended_for_the_class(parent, engine):
    pupils = a_class(engine, GROUP).values()
    assert "7 pupils: money, until" in text(
        parent.post(at("/goals"), data={"do": "set_focus", "topic": "money"})
    )
    parent.post(at("/goals"), data={"do": "end_focus"})
    assert not any(map(focus_in_force, pupils))
    goal = {"do": "set_goal", "topic": "money", "by": "2027-01-15"}
    assert "7 pupils: money, by 15 January 2027" in text(parent.post(at("/goals"), data=goal))
    assert "The goal has ended" in text(parent.post(at("/goals"), data={"do": "end_goal"}))


def test_names_stay_text(parent, engine):
    work(engine.add_learner(HOSTILE, group=GROUP, grade=2), SMALLER)
    paper = parent.post(at("/sheets"), data={"do": "make", "problems": "2"})
    others = [str(paper.url).replace("/paper", path) for path in ("/key", "/answers")]
    for page in (paper, *map(parent.get, (at(), at("/script"), at("/report"), *others))):
        assert HOSTILE in text(page)
        assert HOSTILE not in page.text


def test_a_weeks_pack_is_printed_and_listed(parent, engine):
    sam = engine.add_learner("Sam", grade=2)
    paper = parent.post(f"/parent/worksheets?child={sam.id}", data={"do": "week", "problems": "2"})
    assert "Sam, day 5" in text(paper)
    assert "Day 5" in text(parent.get(str(paper.url).replace("/week", "/week/key")))
    assert len(kept_sheets(sam, 10)) == 5


def test_a_groups_token_sees_only_its_own_class(client, api, engine):
    work(ana := a_class(engine, GROUP)["Ana"], SMALLER)
    own, other, path = (
        client(Kind.TOKEN, GROUP),
        client(Kind.TOKEN, "4C"),
        f"/v1/groups/{quote(GROUP, safe='')}",
    )
    for caller in (own, api):
        assert caller.get(f"{path}/overview").json()["mistakes"] == {SMALLER: [ana.id]}
        reply = caller.get(f"{path}/script").json()
        assert (reply["script"]["about"], reply["learners"]) == (SMALLER, [ana.id])
    refusals = [other.get(f"{path}/{route}") for route in ("overview", "script")]
    for each in engine.learners(GROUP):
        each.set_profile(group="")
    nobody = api.get(f"{path}/overview")
    assert {(each.status_code, each.text) for each in refusals} == {(404, nobody.text)}


def test_the_grid_is_filled_from_the_keyboard(open_page, engine, axe):
    ana, ben = (engine.add_learner(name, group=GROUP, grade=2) for name in ("Ana", "Ben"))
    page = open_page(Kind.PARENT)
    page.goto(at("/sheets"))
    page.set_viewport_size({"width": 320, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.get_by_label("How many problems?").fill("2")
    page.get_by_role("button", name="Make worksheets").click()
    page.get_by_role("link", name="Enter the answers").click()
    page.wait_for_url("**/answers*")
    axe(page)
    page.get_by_label("Ana, number 1").focus()
    for key in (".", "Enter", ".", "ArrowDown", ".", "Enter", "Enter"):
        page.keyboard.press(key)
    page.wait_for_url("**/class?*")
    axe(page)
    assert [(each.state().correct, each.state().skips) for each in (ana, ben)] == [(2, 0), (1, 1)]
