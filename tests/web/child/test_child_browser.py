"""The child's screen in a real Chromium, by touch unless a test says otherwise."""

import re

import pytest
from families import HOSTILE
from tablet import LOCAL, PATIENCE_MS, REMOTE

from learnloop import Curriculum
from learnloop.content import Answerable

pytestmark = pytest.mark.slow
expect = pytest.importorskip("playwright.sync_api").expect

expect.set_options(timeout=PATIENCE_MS)
BY_HAND = pytest.mark.parametrize("size", ["tablet", "phone"])
BORROWING = ("worked-example", "smaller-from-larger", "52 - 27")
REASONS = [
    "The tree stops making <b>green</b> and saves its water for the winter",
    "The wind paints them when it blows hard from the north",
    "Insects eat all of the green parts and leave the rest",
    "The roots push them off to make room for fruit",
]
with pytest.warns(UserWarning, match="there is HTML here"):
    BANK = Curriculum.from_rows(
        [
            {"skill": "leaves", "question": "Why do leaves fall?", "answer": REASONS[0], "choices": REASONS},
            {"skill": "cities", "question": "Capital of Brazil?", "answer": "Brasília"},
        ],
        name="science",
    )


def keys_for(question, answer):
    if question.input.kind == "sign":
        return [{"<": "is less than", "=": "is equal to", ">": "is more than"}[answer]]
    if question.input.choices:
        return [answer]
    return answer[::-1] if [block.kind for block in question.blocks] == ["columns"] else answer


def get_to_the_question(tablet):
    """Through any puzzle and lesson. Gives what the guide said in them."""
    told = []
    while not tablet.button("Hint").count():
        if (steps := tablet.page.locator(".keys .key:has(.label)")).count():
            steps.first.tap()
            tablet.leave_by("Check")
        told += tablet.page_through()
    return told


def test_a_miss_keeps_the_childs_digits_and_lights_the_column(pick_up, sam, script, look):
    script.ask("52 - 27")
    tablet = pick_up("phone")
    tablet.start("Sam")
    tablet.answer("5", "3")
    assert "In the ones you did 7 − 2" in " ".join(tablet.bubble.split())
    ones, tens = tablet.box("Answer, ones"), tablet.box("Answer, tens")
    assert (tens.input_value(), ones.input_value()) == ("3", "5")
    band = tablet.page.locator(".band").bounding_box()
    assert [band["x"] < box.bounding_box()["x"] < band["x"] + band["width"] for box in (tens, ones)] == [0, 1]
    assert tablet.tries[0].working == {"borrows": ["", ""], "result": ["5", "3"]}
    look(tablet)


@BY_HAND
def test_a_tap_turns_a_ten_into_ten_ones_and_the_child_then_borrows(size, pick_up, sam, script, look):
    script.ask("63 - 28", lesson=BORROWING)
    tablet = pick_up(size, reduced_motion="reduce")
    tablet.start("Sam")
    look(tablet)
    tablet.tap("Next", "Next")
    blocks = (
        "['ten:not(.gone)', 'one:not(.awaited *)'].map(kind => document.querySelectorAll('.' + kind).length)"
    )
    assert tablet.page.evaluate(blocks) == [5, 2] and tablet.button("Next").is_disabled()
    look(tablet)
    tablet.tap("Trade 1 ten for 10 ones")
    assert tablet.page.evaluate(blocks) == [4, 12]
    assert tablet.page.evaluate("document.getAnimations().length") == 0
    look(tablet)
    tablet.page_through()
    tablet.page.locator(".digit", has_text="6").tap()
    tablet.tap("5")
    tablet.box("Borrow, ones").tap()
    assert tablet.answer("1", "3", "5", "3").startswith("Right!")
    assert tablet.tries[0].working == {"borrows": ["13", "5"], "result": ["5", "3"]}
    look(tablet)


def test_the_child_picks_the_step_that_went_wrong(pick_up, sam, script, look):
    script.ask("63 - 28", lesson=("spot-the-error", "smaller-from-larger", "52 - 27", "43 - 6", "43"))
    tablet = pick_up("phone")
    tablet.start("Sam")
    look(tablet)
    told = get_to_the_question(tablet)
    assert told[0] == "Yes, you found it!" and any("Tap a ten" in words for words in told)


def first_problems(course):
    """A dozen for kindergarten: nine that are answered with keys, and three on their pictures."""
    skills = [id for id, skill in course.skills.items() if skill.grade == 0]

    def drawn_on(problem):
        blocks = course.subject.question_blocks(problem, 0)
        return next((block.kind for block in blocks if isinstance(block, Answerable)), None)

    def first(kind, skill):
        problems = (course.problem(skill, seed=seed) for seed in range(100))
        return next(problem for problem in problems if drawn_on(problem) == kind)

    own = (course.problem(skill, seed=1, own=True) for skill in skills)
    keyed = [problem for problem in own if not drawn_on(problem)][:9]
    return [*keyed, first("building", "add-5"), first("placing", "add-10"), first("tap", "name-shapes")]


def taps_for(tablet, question):
    answer, kinds = question.step.problem.answer, {block.kind for block in question.blocks}
    if "building" in kinds:
        return ["Add"] * int(answer.removeprefix("a group of "))
    if "placing" in kinds:
        return ["Move right"] * (question.input.choices.index(answer) + 1)
    if "tap" in kinds:
        keys = (tablet.page.locator(f".key[data-key={letter}]") for letter in answer.split(", "))
        return [key.get_attribute("aria-label") for key in keys]
    return keys_for(question, answer)


def test_a_kindergartner_does_a_whole_session_by_ear_with_no_keyboard(pick_up, engine, site, script, look):
    mia = engine.add_learner("Mia", grade=0)
    script.ask(*(problem.text for problem in first_problems(engine.curriculum)))
    tablet = pick_up("phone")
    tablet.heading("Who is here today?")
    look(tablet)
    tablet.tap("Read it to me")
    assert "Mia is the " in tablet.said[-1]
    tablet.start("Mia")
    while question := site.courses.session(tablet.session).current():
        get_to_the_question(tablet)
        asked = tablet.page.request.get(f"/play/sessions/{tablet.session}").json()["question"]["speech"]
        assert asked and tablet.said[-1].startswith(asked)
        assert not tablet.page.locator("input:not([inputmode=none])").count()
        small = "keys => keys.filter(key => Math.min(key.offsetWidth, key.offsetHeight) < 44).length"
        assert tablet.page.locator(".key").evaluate_all(small) == 0 and tablet.spills() == []
        assert question.step.reason == "Asked by a test."
        assert tablet.answer(*taps_for(tablet, question)).startswith("Right!")
        assert tablet.said[-1] == tablet.bubble
        title = tablet.leave_by("Next")
    assert title == "All done!" and mia.state().correct == 12
    assert {voice for voice, _ in tablet.page.evaluate("said")} == {LOCAL["name"]}
    look(tablet)
    tablet.follow("My path")
    tablet.heading("My path")
    assert tablet.page.locator("button.plant").count() > 1
    look(tablet)


# A problem, what is tapped, what is typed on a keyboard instead, and the answer and working that are logged.
KINDS = {
    "Maths": [
        ("7 + 8", "1|6|Erase|5", "15", "15", None),
        ("20/100 as a decimal", "0|Point|2", "0.2", "0.2", None),
        ("1/2 + 1/3", "5|Next box|6", "5/6", "5/6", None),
        ("3/4 + 2/4", "1|Whole number|1|Next box|Next box|4", "1 1/4", "1 1/4", None),
        ("13 / 5", "2|Remainder|3", "2r3", "2 R 3", None),
        ("8 ? 5", "is less than|is more than", ">", ">", None),
        ("18 odd or even", "even", "e", "even", None),
        ("11.2 + 2.6", "8|3|1", "831", "13.8", {"carries": ["", "", ""], "result": ["8", "3", "1"]}),
        (
            "46 * 23",
            "8|3|1|Next row|0|2|9|Next row|8|5|0|1",
            "831 029 8501",
            "1058",
            {"partials": ["138", "920"], "result": ["8", "5", "0", "1"]},
        ),
        (
            "1.4 * 0.2",
            "8|2|Move the point|Move the point",
            "82..",
            "0.28",
            {"carries": ["", ""], "result": ["8", "2"]},
        ),
        (
            "74 / 3",
            "2|6|Next box|1|Next box|4|1|2|Next box|2|Next box|2",
            "26 1 412 2 2",
            "24 R 2",
            {
                "steps": [
                    {"digit": "2", "taken": "6", "left": "1"},
                    {"digit": "4", "taken": "12", "left": "2"},
                ]
            },
        ),
    ],
    "Time and money": [
        ("Write quarter to 6 in numbers.", "5|4|5", "5:45", "5:45", None),
        ("Write half past 2 in numbers.", "2|3|0", "230", "2:30", None),
        (
            "Write 6 dollars and 2 cents with a $ sign and a point.",
            "Dollars|6|Point|0|2",
            "$6.02",
            None,
            None,
        ),
        ("How many cents are 5 dimes worth?", "5|0|Cents", "50c", None, None),
    ],
    "Spelling": [("plural of box", "b|o|x|e|s", "boxes", "boxes", None)],
}


@pytest.mark.parametrize("size", ["phone", "laptop"])
@pytest.mark.parametrize("subject", KINDS)
def test_each_kind_of_answer_by_touch_and_by_keyboard(subject, size, pick_up, engine, script, look):
    engine.add_learner("Leo", grade=5)
    script.ask(*(problem for problem, *_ in KINDS[subject]))
    tablet = pick_up(size)
    for name in ("Leo", subject.replace("Time and money", "Maths")):
        tablet.page.get_by_role("link", name=name).press("Enter")
    for number, (problem, taps, typed, answer, working) in enumerate(KINDS[subject], 1):
        tablet.heading(re.compile(f"^Question {number} "))
        if size == "phone":
            tablet.tap(*taps.split("|"))
            look(tablet)
            tablet.tap("Check")
        else:
            tablet.page.keyboard.type(f"{typed}\n")
        tablet.button("Next").wait_for()
        logged = tablet.tries[-1]
        assert (logged.correct, logged.answer, logged.working) == (True, answer or logged.answer, working), (
            problem
        )
        tablet.page.keyboard.press("Enter")


@pytest.mark.parametrize("curriculum", [BANK], ids=["bank"])
def test_a_question_bank_has_long_choices_and_words_that_need_the_devices_keyboard(
    pick_up, sam, script, look
):
    script.ask("leaves", "cities")
    tablet = pick_up("phone")
    tablet.start("Sam", "Science")
    look(tablet)
    tablet.answer(REASONS[1])
    assert tablet.button(REASONS[1]).is_disabled()
    tablet.answer(REASONS[2])
    look(tablet)
    tablet.page_through()
    assert tablet.box("Answer").get_attribute("inputmode") == "text"
    tablet.box("Answer").fill("Brasília")
    assert tablet.answer().startswith("Right!")


def test_a_listed_word_is_dictated_and_the_right_spelling_is_the_one_left_in_sight(
    pick_up, sam, site, script, look
):
    site.courses.engine("spelling").learner(id=sam.id).set_words(["New York", "because", "friend"])
    script.ask("spell New York", "spell because")
    tablet = pick_up("phone")
    tablet.start("Sam", "Spelling")
    assert "New York" in tablet.said[-1] and "York" not in tablet.page.inner_text("main")
    look(tablet)
    keys = ("Capital letter", *"new", "Space", "Capital letter", *"york")
    assert tablet.answer(*keys).startswith("Right!") and tablet.tries[0].answer == "New York"
    tablet.leave_by("Next")
    tablet.answer(*"becus")
    tablet.answer("Erase", "Erase", *"os")
    shown = [tablet.page.inner_text(part) for part in (".answer", ".tried s", ".bubble mark")]
    assert shown == ["because", "becos", "au"]
    look(tablet)


def test_with_no_voice_a_word_is_shown_and_covered_and_a_second_look_is_help(pick_up, sam, site, script):
    site.courses.engine("spelling").learner(id=sam.id).set_words(["said", "was"])
    script.ask("spell said", "spell was")
    tablet = pick_up(voices=[])
    tablet.start("Sam", "Spelling")
    assert tablet.page.inner_text(".shown") == "said" and tablet.box("Answer").is_hidden()
    tablet.tap("s")
    assert "said" not in tablet.page.inner_text("main")
    tablet.answer(*"aid")
    tablet.leave_by("Next")
    tablet.answer("Cover it", "Show me", *"was")
    assert [(each.correct, each.assisted) for each in tablet.tries] == [(True, False), (True, True)]


def test_a_young_child_taps_a_pictured_sum_in_reading_order_and_no_false_sum_stays(pick_up, engine, script):
    engine.add_learner("Mia", grade=1)
    script.ask("43 + 30", "3 + 4")
    tablet = pick_up()
    tablet.start("Mia")
    assert tablet.answer("7", "3").startswith("Right!")
    tablet.leave_by("Next")
    tablet.answer("9")
    tablet.answer("8")
    assert tablet.page.inner_text(".answer") == "?"
    while tablet.bubble != "The answer is 7.":
        tablet.tap("Next")
    assert tablet.page.inner_text(".answer") == "7"


def test_half_an_answer_is_not_sent(pick_up, engine, script):
    engine.add_learner("Leo", grade=5)
    script.ask("1/2 + 1/3")
    tablet = pick_up()
    tablet.start("Leo")
    tablet.tap("Next box", "6", "Check")
    assert tablet.bubble == "A fraction needs a top and a bottom." and tablet.tries == []


def test_the_second_half_of_a_double_tap_does_not_land_on_the_next_screen(pick_up, sam, script):
    script.ask("7 + 8")
    tablet = pick_up()
    tablet.start("Sam")
    tablet.tap("1", "5")
    tablet.page.evaluate("""() => {
        const main = document.querySelector("main");
        window.takesTaps = () => getComputedStyle(main).pointerEvents !== "none";
        new MutationObserver(() => { window.atFirst = takesTaps(); }).observe(main, { childList: true });
    }""")
    tablet.leave_by("Check")
    tablet.settle()
    assert tablet.page.evaluate("[atFirst, takesTaps()]") == [False, True]


def test_a_reload_loses_nothing_at_any_point(pick_up, sam, script):
    script.ask("63 - 28", lesson=BORROWING)
    tablet = pick_up()

    def survives_a_reload():
        def seen():
            values = tablet.page.locator("input").evaluate_all("boxes => boxes.map(box => box.value)")
            return tablet.page.inner_text("h1"), tablet.bubble, values, tablet.page.locator(".band").count()

        before = seen()
        tablet.page.reload()
        tablet.page.locator(".stage").wait_for()
        assert seen() == before

    tablet.start("Sam")
    tablet.tap("Next")
    survives_a_reload()
    tablet.page_through()
    tablet.tap("5")
    survives_a_reload()
    tablet.answer("4")
    survives_a_reload()
    tablet.tap("Hint")
    tablet.page.locator(".bubble.hint").wait_for()
    survives_a_reload()
    assert tablet.answer("5", "3").startswith("Right!")
    survives_a_reload()
    assert [each.answer for each in tablet.tries] == ["45", "35"]
    tablet.leave_by("Next")
    tablet.follow("Take a break")
    tablet.follow("Maths")
    tablet.heading(re.compile("uestion 2 of 12"))


def test_a_dropped_connection_is_said_plainly_and_the_answer_goes_once(pick_up, sam, script, axe):
    script.ask("7 + 8")
    tablet = pick_up("phone")
    tablet.start("Sam")
    tablet.page.context.set_offline(True)
    tablet.tap("1", "5", "Check")
    tablet.heading("I can't reach the computer.")
    axe(tablet.page)
    assert tablet.tries == []
    tablet.page.context.set_offline(False)
    tablet.heading("Right!")
    assert [each.answer for each in tablet.tries] == ["15"]
    assert not tablet.page.get_by_role("dialog").count()


def test_a_lost_reply_and_then_a_reload_double_nothing(pick_up, sam, site, script):
    def lose_the_reply(route):
        route.fetch(headers=route.request.headers | {"origin": tablet.page.evaluate("origin")})
        route.abort()

    script.ask("7 + 8")
    tablet = pick_up()
    tablet.start("Sam")
    tablet.page.route("**/hints", lose_the_reply)
    tablet.tap("Hint")
    tablet.page.locator(".bubble.hint").wait_for()
    assert site.courses.session(tablet.session).to_dict()["hints"] == [tablet.bubble]
    tablet.page.route("**/answers", lose_the_reply)
    tablet.tap("1", "4", "Check")
    tablet.heading("I can't reach the computer.")
    tablet.page.unroute_all(behavior="wait")
    tablet.page.reload()
    expect(tablet.page.locator(".bubble.miss")).to_contain_text("Try again.")
    assert [each.answer for each in tablet.tries] == ["14"]


def test_time_with_the_tablet_locked_is_not_counted(pick_up, sam, script):
    script.ask("7 + 8")
    tablet = pick_up()
    tablet.start("Sam")
    tablet.page.evaluate("""() => {
        const now = performance.now.bind(performance);
        const hide = value => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        };
        performance.now = () => now() + 30e3;
        hide(true);
        performance.now = () => now() + 3630e3;
        hide(false);
    }""")
    tablet.answer("1", "5")
    assert 30 < tablet.tries[0].seconds < 3600


def test_with_only_a_network_voice_it_says_so_stays_silent_and_works(pick_up, engine, script, look):
    engine.add_learner("Mia", grade=0)
    script.ask("3 + 2")
    tablet = pick_up("phone", voices=[REMOTE])
    note = tablet.page.get_by_role("main").get_by_text("This device has no voice").locator("visible=true")
    expect(note).to_have_count(1)
    look(tablet)
    tablet.start("Mia")
    tablet.tap("Read it to me")
    expect(note).to_have_count(1)
    assert tablet.answer("5").startswith("Right!") and tablet.said == []


def test_an_older_child_is_read_to_only_when_they_ask(pick_up, sam, script):
    script.ask("7 + 8", "6 + 7")
    tablet = pick_up()
    tablet.start("Sam")
    assert tablet.said == []
    tablet.tap("Read everything aloud")
    assert tablet.said[-1].startswith("7 plus 8 equals what?")
    tablet.answer("1", "5")
    tablet.leave_by("Next")
    assert tablet.said[-1] == "6 plus 7 equals what?"


def test_a_name_stays_text_and_an_unpaired_device_is_sent_to_the_door(pick_up, engine):
    engine.add_learner(HOSTILE, id="a/b?c#d")
    tablet = pick_up("phone")
    tablet.follow(HOSTILE)
    tablet.heading(f"Hello, {HOSTILE}!")
    assert tablet.spills() == []
    tablet.follow("Maths")
    tablet.page.locator(".stage").wait_for()
    tablet.page.context.clear_cookies()
    tablet.follow("Take a break")
    tablet.heading("Pair this device")


def test_the_first_page_weighs_under_200_kb_and_all_comes_from_this_computer(pick_up, sam, live):
    tablet = pick_up()
    tablet.heading("Who is here today?")
    tablet.page.wait_for_load_state("networkidle")
    tablet.page.evaluate("document.fonts.ready.then(() => {})")
    files = tablet.page.evaluate("performance.getEntries().map(e => e.name).filter(n => n.includes('://'))")
    assert any(name.endswith(".woff2") for name in files) and all(name.startswith(live) for name in files)
    assert sum(len(tablet.page.request.get(name).body()) for name in set(files)) < 200_000
