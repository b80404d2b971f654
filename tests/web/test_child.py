"""What the child's page is sent: scenes, trades, the path, and never an open question's answer."""

import json
import re
from datetime import timedelta

import pytest
from tablet import Script, outline

from learnloop import Engine, clock
from learnloop.content import Columns, Steps, Text
from learnloop.curriculum.teaching import lesson_for
from learnloop.engine.reports.milestones import growth
from learnloop.web.child.family import ANIMALS
from learnloop.web.child.scenes import scenes_of
from learnloop.web.child.screens import screen_of
from learnloop.web.child.trades import Trade, with_trades


@pytest.fixture
def script():
    return Script()


@pytest.fixture
def engine(script):
    with Engine(planner=script) as engine:
        yield engine


def lesson(engine, kind, example, *mistake):
    course = engine.curriculum
    taught = outline(course, kind, "smaller-from-larger", example, *mistake)
    return lesson_for(course, taught, course.parse("63 - 28")).blocks


def trades(blocks):
    return [(t.place, t.before, t.after) for t in with_trades(scenes_of(blocks)) if isinstance(t, Trade)]


@pytest.mark.parametrize("kind", ["worked-example", "picture"])
@pytest.mark.parametrize(
    ("example", "made"),
    [
        ("57 - 22", []),
        ("52 - 27", [(1, (2, 5), (12, 4))]),
        ("302 - 158", [(2, (2, 0, 3), (2, 10, 2)), (1, (2, 10, 2), (12, 9, 2))]),
        ("512 - 178", [(1, (2, 1, 5), (12, 0, 5)), (2, (12, 0, 5), (12, 10, 4))]),
        ("5012 - 1178", []),
    ],
)
def test_each_kind_of_lesson_has_the_trades_of_its_borrowing(engine, kind, example, made):
    assert trades(lesson(engine, kind, example)) == made


def test_going_over_the_childs_own_mistake_has_the_trade_too(engine):
    assert trades(lesson(engine, "spot-the-error", "52 - 27", "43 - 6", "43")) == [(1, (3, 4), (13, 3))]


def test_a_faulty_borrow_is_never_shown_as_a_trade():
    assert trades((Columns("-", ("52", "27"), borrows=("12", "")),)) == []


def test_a_worked_example_starts_blank_and_fills_a_step_at_a_time(engine):
    papers = [scene.written for scene in scenes_of(lesson(engine, "worked-example", "52 - 27"))]
    assert papers[0] is None
    assert [paper.result for paper in papers[1:]] == [(), (), ("5",), ("5", "2"), ("5", "2")]
    assert [paper.borrows for paper in papers[1:3]] == [(), ("12", "4")]


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["worked-example", "picture"])
def test_scenes_keep_every_sentence_of_every_skills_lesson_in_order(engine, kind):
    course = engine.curriculum
    for skill in course.skills:
        example, problem = (course.problem(skill, seed=seed) for seed in (1, 2))
        blocks = lesson_for(course, outline(course, kind, skill, example.text), problem).blocks
        told = [part for block in blocks for part in (block.steps if isinstance(block, Steps) else [block])]
        sentences = [
            part.text for part in told if getattr(part, "role", "") != "question" and has_words(part)
        ]
        assert [words.text for scene in scenes_of(blocks) for words in scene.words] == sentences, skill


def has_words(part):
    return isinstance(part, Text) or not hasattr(part, "kind")


def test_an_open_question_is_sent_without_its_answer(engine, script, device):
    script.ask("8765 - 4389")
    session = engine.add_learner("Sam", grade=4).start_session()
    session.hint()
    session.answer("4424")
    screen = device.get(f"/play/sessions/{session.id}", params={"showing": 1})
    assert screen.json()["miss"]["column"] == 0 and "4376" not in screen.text
    session.answer("4424")
    assert "4376" in device.get(f"/play/sessions/{session.id}", params={"showing": 1}).text


@pytest.mark.slow
@pytest.mark.parametrize("name", ["maths", "spelling", "measures"])
def test_no_skills_screen_holds_an_answer_that_its_question_does_not(name, engine, site, script):
    engine.add_learner("Leo", grade=5, id="leo")
    leo, checked = site.courses.engine(name).learner(id="leo"), 0
    for skill in leo.curriculum.skills:
        script.ask(skill)
        session = leo.start_session()
        question = session.current()
        problem = question.step.problem
        answer = re.compile(rf"(?<![\w.]){re.escape(problem.answer)}(?!\w)")
        # A short number is also the question's own number, or a mark on a ruler.
        if len(problem.answer) < 3 or question.dictation or question.input.choices:
            continue
        sent = json.dumps(screen_of(session, 0) | {"lesson": None}, ensure_ascii=False)
        # The numbers in a drawing's tags are positions.
        sent = re.sub(r' (?!aria-label)[\w-]+=\\".*?\\"', "", sent)
        assert answer.search(problem.prompt) or not answer.search(sent), problem.text
        checked += 1
    assert checked > 10


def test_the_ending_says_its_sums_in_words(engine, script):
    script.ask("2 + 1")
    session = engine.add_learner("Mia", grade=0).start_session(problems=1)
    session.answer("3")
    ending = screen_of(session, 0)["ending"]
    assert ending["title"] == "All done!" and "2 plus 1" in ending["speech"]


def test_a_skip_gives_no_answer_away(engine, script):
    script.ask("8765 - 4389")
    session = engine.add_learner("Sam", grade=4).start_session()
    session.skip()
    screen = screen_of(session, 1)
    assert "outcome" in screen and "4376" not in json.dumps(screen)


@pytest.mark.parametrize("currency", ["dollars", "pounds", "euros"])
def test_the_money_keys_are_those_of_the_question(currency, engine, site, script):
    engine.add_learner("Sam", grade=3, id="sam")
    sam = site.courses.engine("measures").learner(id="sam")
    sam.set_profile(currency=currency)
    script.ask(sam.next(among=["add-money"]).problem.text)
    sent = screen_of(sam.start_session(), 0)["question"]
    assert (sent["input"], sent["currency"]) == ("money", currency)


def test_a_settled_question_is_shown_only_to_a_device_that_is_still_on_it(engine, script, device):
    script.ask("3 + 4", "2 + 2")
    session = engine.add_learner("Mia", grade=0).start_session()
    session.answer("7")
    behind, level = (device.get(f"/play/sessions/{session.id}?showing={n}").json() for n in (1, 2))
    assert behind["outcome"]["correct"] and behind["question"]["number"] == 1
    assert "outcome" not in level and level["question"]["number"] == 2 and level["turn"] == 1


def test_each_child_has_an_animal_of_their_own_and_the_youngest_are_read_to(engine, device, parent):
    for grade in range(len(ANIMALS)):
        engine.add_learner(f"Child {grade}", grade=grade)
    family = device.get("/play/children").json()
    assert sorted(child["animal"] for child in family["children"]) == sorted(ANIMALS)
    assert [child["name"] for child in family["children"] if child["aloud"]] == ["Child 0", "Child 1"]
    assert not family["parent"] and parent.get("/play/children").json()["parent"]
    assert all(f'id="{animal}"' in device.get("/play").text for animal in ANIMALS)


def test_an_animal_never_changes_whoever_comes_or_goes(engine, device):
    def animals():
        return {child["id"]: child["animal"] for child in device.get("/play/children").json()["children"]}

    seen = {}
    for number in range(20, 0, -1):
        engine.add_learner(f"Child {number}", id=f"child-{number:02}")
        if number % 3 == 0:
            engine.erase(id=f"child-{number + 1:02}")
        now = animals()
        assert all(seen.setdefault(id, animal) == animal for id, animal in now.items())
        assert len(set(now.values())) == min(len(now), len(ANIMALS))


@pytest.mark.parametrize(("answer", "grown"), [("3", ["Adding within 5"]), ("9", [])])
def test_the_ending_shows_only_what_grew_in_its_session(answer, grown, engine, site, script):
    mia = engine.add_learner("Mia", grade=1, id="mia")
    site.courses.engine("spelling").learner(id="mia").record("plural of box", "boxes")
    mia.record("43 + 30", "73")
    script.ask("2 + 1")
    session = mia.start_session(problems=1, tries=1)
    session.answer(answer)
    assert [plant["name"] for plant in screen_of(session, 0)["ending"]["grown"]] == grown


def test_a_subject_is_offered_from_its_first_grade(engine, device):
    def offered(grade):
        child = engine.add_learner(f"Grade {grade}", grade=grade)
        return [
            each["curriculum"] for each in device.get("/play/subjects", params={"child": child.id}).json()
        ]

    assert offered(0) == ["maths", "spelling"]
    assert sorted(offered(1)) == ["maths", "spelling"]


def test_the_path_only_grows(engine):
    sam, course = engine.add_learner("Sam", grade=1), engine.curriculum
    began, stages = clock.now() - timedelta(days=400), []

    def practise(day, right):
        for turn in range(5):
            problem = course.problem("add-2d", seed=10 * day + turn)
            at = began + timedelta(days=day, minutes=turn)
            sam.record(problem, int(problem.answer) + 3 * (not right), seconds=20, at=at)
            stages.append(sum(each.stage for each in growth(sam)))

    practise(0, right=False)
    assert stages[-1] == 0
    for day in (1, 2, 3):
        practise(day, right=True)
    for day in (300, 301):
        practise(day, right=False)
    assert not sam.state().skills["add-2d"].secure
    assert stages == sorted(stages) and set(stages) == {0, 1, 2, 3}


def test_a_helped_answer_plants_nothing(engine, device):
    mia = engine.add_learner("Mia", grade=0)
    mia.record("2 + 1", "3", assisted=True)
    assert device.get("/play/path", params={"child": mia.id}).json() == []
    mia.record("1 + 3", "4")
    [plant] = device.get("/play/path", params={"child": mia.id}).json()
    assert plant["name"] == "Adding within 5" and plant["new"]


def test_an_answer_brings_the_screens_that_the_page_would_have_asked_for(engine, script, device):
    script.ask("52 - 38", "2 + 2")
    path = f"/play/sessions/{engine.add_learner('Sam', grade=2).start_session(problems=2).id}"

    def answer(typed, turn):
        return device.post(f"{path}/answers", json={"answer": typed, "turn": turn}).json()["screens"]

    def screens(*showing):
        return [device.get(path, params={"showing": each}).json() for each in showing]

    [missed] = answer("26", 0)
    assert [missed] == screens(1) and "miss" in missed and "14" not in json.dumps(missed["question"])
    outcome, following = answer("14", 1)
    assert [outcome, following] == screens(1, 0) == answer("14", 1)
    assert outcome["outcome"]["correct"] and following["question"]["number"] == 2
    assert device.post(f"{path}/answers", json={"answer": "5", "correct": True}).status_code == 403
    assert answer("4", 2) == screens(2) and "ending" in screens(0)[0]
    assert engine.learner("Sam").state().attempts == 2


def test_a_number_line_is_sent_with_the_letters_of_its_places(engine, script):
    course = engine.curriculum
    drawn = (problem for skill in course.skills for problem in course.other_forms(skill))
    placed = next(each for each in drawn if course.subject.question_blocks(each)[-1].kind == "placing")
    script.ask(placed.text)
    sent = screen_of(engine.add_learner("Mia", grade=5).start_session(), 0)["question"]
    assert placed.answer in [each["answer"] for each in sent["choices"]]
