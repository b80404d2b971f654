"""The child does a lesson's steps, support fades, and a lesson can be asked for."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from guided_course import course_file, teaching
from pupils import when

import learnloop
from learnloop import Conflict, Engine, GuidedStep, InvalidInput, UnknownSkill, UnreadableAnswer
from learnloop.curriculum.solutions import guided
from learnloop.explaining.guiding import after_step, input_for, is_right

BUG = "smaller-from-larger"


@pytest.fixture
def engines(tmp_path):
    """Each is as another process would be: it shares only the file."""
    opened = []

    def open_one(file="family.db", **options):
        rugs = {"curriculum": course_file(tmp_path), "planner": teaching()}
        opened.append(Engine(tmp_path / file, **rugs | options))
        return opened[-1]

    yield open_one
    for engine in opened:
        engine.close()


@pytest.fixture
def session(engines):
    return engines().add_learner("Sam", grade=3).start_session()


@pytest.fixture
def sam(engines):
    return engines(curriculum="maths", planner=None).add_learner("Sam", grade=2)


def on_offer(session):
    session.current()
    step = session.open_step()
    return step and (step.of, step.total, "offered" if step.optional else "put")


def right(session):
    return session.answer(session.current().step.problem.answer)


def miss_twice(session):
    session.answer("1")
    session.answer("2")


def own_steps(session):
    answers = [each.answer for each in guided(session.learner.curriculum, session.current().step.problem)]
    while step := session.open_step():
        assert session.answer_step(answers[step.number - 1]).correct


def logged(learner, kind):
    return [entry for entry in learner.history() if entry.kind == kind]


def test_a_miss_gets_the_hint_and_a_second_the_answer(session):
    assert session.open_step().prompt == "How many sides has a rug?"
    first = session.answer_step("3")
    assert (first.try_again, first.message) == (True, "Not quite. Count the corners.")
    assert session.open_step().hint == first.message
    second = session.answer_step("5")
    assert (second.try_again, second.message) == (False, "Not quite. It has 4 sides.")
    # Of two choices, the other would have to be right.
    assert session.open_step().input.choices == ("yes", "no")
    assert session.answer_step("no").message == "Not quite. The answer is yes. They face each other."
    assert [each.correct for each in logged(session.learner, "step")] == [False] * 3
    assert session.learner.state().attempts == 0


@pytest.mark.parametrize(
    ("typed", "said"), [("3/8", "too small"), ("1", "too big"), ("1/2", "right value"), (None, "Look at it")]
)
def test_a_step_with_no_hint_still_says_something_true(typed, said):
    step = GuidedStep("Rename", "Write 1/2 in eighths.", "4/8")
    assert said in after_step(step, typed, correct=False, try_again=True)[0].text


def test_a_child_who_never_answers_still_gets_through(session):
    told = []
    while session.open_step():
        told.append(session.answer_step(None).message)
    assert told[:2] == ["Count the corners.", "Here it is. It has 4 sides."] and len(told) == 6
    assert right(session).correct


@pytest.mark.parametrize("typed", ["", "asdf", "skip", "show me how", "4" * 300])
def test_what_is_no_answer_spends_no_try(session, typed):
    with pytest.raises(UnreadableAnswer):
        session.answer_step(typed)
    assert logged(session.learner, "step") == []


@pytest.mark.parametrize(
    ("answer", "kind", "rights", "wrong"),
    [
        ("12 m", "whole", ["12", "twelve", "I think it is 12", "12.0"], "21"),
        ("1,200", "whole", ["1200"], "120"),
        ("0.50", "decimal", [".5"], "5"),
        ("1 1/2", "fraction", ["3/2"], "1/2"),
        ("7 R 2", "remainder", ["7r2"], "7"),
        ("3:05", "time", ["3:05"], "3:50"),
        ("$1.20", "money", ["1.20", "120c"], "$12"),
        ("<", "sign", ["<"], ">"),
        ("even", "choice", ["Even", "b"], "odd"),
        ("-3", "text", ["-3"], "3"),
        ("tens", "word", ["Tens."], "ones"),
    ],
)
def test_a_step_is_marked_by_value_and_has_a_keypad_that_can_type_it(answer, kind, rights, wrong):
    step = GuidedStep("Step", "What is it?", answer)
    assert input_for(step).kind == kind
    assert all(is_right(step, each) for each in rights) and not is_right(step, wrong)


def test_no_answer_to_a_step_is_sent_before_it_is_done(session):
    assert "4 sides" not in json.dumps(session.to_dict()) and "answer" not in session.to_dict()["guided"]
    session.answer_step("3")
    assert "4 sides" not in json.dumps(session.to_dict())


def test_a_step_can_be_sent_again_from_any_process(engines, session):
    step, other = session.to_dict()["guided"]["id"], engines()
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _: other.session(session.id).answer_step("3", step=step), range(4)))
    assert all(each == replies[0] for each in replies) and len(logged(session.learner, "step")) == 1
    for late in ({"step": step}, {}, {"step": "9.9.9.1"}):
        with pytest.raises(Conflict):
            session.answer_step("4", **late)
    assert engines().session(session.id).to_dict() == session.to_dict()
    assert session.answer_step("4").correct


def test_steps_change_no_belief_and_no_plan(engines):
    ends = []
    for file, steps in (("with.db", ["3", "4", "yes"]), ("without.db", [])):
        session = engines(file).add_learner("Sam", grade=3, id="sam").start_session(at=when(0))
        for answer in steps:
            session.answer_step(answer, at=when(0))
        session.answer(session.current().step.problem.answer, at=when(0) + timedelta(minutes=1))
        ends.append(session.learner.state(at=when(1)))
    assert ends[0] == ends[1] and ends[0].skills["round"].hinted == 0


def test_a_child_who_is_doing_well_answers_alone_at_once(session):
    assert on_offer(session) == ("lesson", 2, "put")
    session.answer_step("4"), session.answer_step("yes")
    assert on_offer(session) == ("problem", 1, "offered")
    right(session)
    assert on_offer(session) is None
    assert [each.status for each in logged(session.learner, "attempt")] == ["counted"]


def test_support_fades_and_comes_back_after_a_miss(session):
    session.answer_step("3"), session.answer_step("4"), session.answer_step("yes")
    assert on_offer(session) == ("problem", 1, "put")
    own_steps(session), right(session)
    assert on_offer(session) is None
    session.answer("1")
    assert on_offer(session) == ("problem", 2, "offered")
    session.answer("2")
    assert on_offer(session) == ("problem", 2, "put")
    own_steps(session), right(session)
    assert on_offer(session) == ("problem", 1, "offered")
    right(session)
    assert on_offer(session) is None
    statuses = [each.status for each in logged(session.learner, "attempt")]
    assert statuses == ["helped", "counted", "helped", "counted"]


def test_steps_are_not_put_on_two_problems_running(session):
    miss_twice(session)
    assert on_offer(session) == ("problem", 2, "put")
    own_steps(session), miss_twice(session)
    assert on_offer(session) == ("problem", 2, "offered")


def test_a_check_is_answered_alone(engines):
    session = engines(planner=teaching(on=(), purpose="check")).add_learner("Sam", grade=3).start_session()
    miss_twice(session)
    assert on_offer(session) is None


def test_a_second_try_that_was_led_does_not_make_the_miss_a_slip(engines):
    def known(file, then):
        session = engines(file, planner=teaching(on=())).add_learner("Sam", grade=3).start_session()
        session.answer("1")
        then(session)
        return session.learner.state().skills["round"].p_correct

    alone, none = known("alone.db", right), known("none.db", lambda _: None)
    assert known("led.db", lambda session: (own_steps(session), right(session))) == none < alone


def test_the_step_that_keeps_going_wrong_is_named_until_it_goes_right(engines, tmp_path):
    engine = engines(planner=teaching(on=range(99)))
    sam = engine.add_learner("Sam", grade=3)

    def practise(day, sides):
        session = sam.start_session(problems=2, tries=1, at=when(day))
        while session.current(at=when(day)):
            if session.open_step() and session.open_step().of == "lesson":
                session.answer_step(sides, at=when(day))
            session.answer("1", seconds=20, at=when(day))

    for day in range(12):
        practise(day, "3")
    words, at = 'the trouble is at "How many sides has a rug?"', when(12)
    assert words in sam.why("round", at=at).hard_step and words in sam.brief(at=at)
    assert words in sam.progress(at=at).help[0].tried
    learnloop.export_file(sam, tmp_path / "sam.jsonl")
    learnloop.import_file(elsewhere := engines("other.db"), tmp_path / "sam.jsonl")
    assert elsewhere.learner("Sam").why("round", at=at) == sam.why("round", at=at)
    for day in (20, 30):
        practise(day, "4")
    assert sam.why("round", at=when(31)).hard_step is None


def test_show_me_how_gives_another_explanation_each_time(sam):
    session = sam.start_session(among=["sub-2d-borrow"])
    question = session.current()
    lessons = [session.show_how(), session.show_how()]
    assert session.show_how(shown=1) == lessons[1] == session.current().lesson
    seen = [(each.kind, each.model) for each in (question.lesson, *lessons) if each]
    assert seen[0] != seen[1] and seen[-1] != seen[-2]
    assert not any(question.text in each.text for each in lessons)
    assert session.show_how() and session.show_how() is None and not session.to_dict()["can_show_how"]
    right(session)
    assert len(logged(sam, "lesson")) == 3 and logged(sam, "attempt")[0].status == "helped"


def test_asking_for_lessons_does_not_add_up_to_knowing(sam):
    chances = []
    for _ in range(4):
        sam.start_lesson("sub-2d-borrow").finish()
        chances.append(sam.state().skills["sub-2d-borrow"].p_correct)
    assert len(set(chances)) == 1


def test_a_lesson_on_request_is_the_one_most_needed_and_the_ladder_knows(sam):
    for problem, answer in {"52 - 38": "26", "61 - 27": "46", "43 - 19": "36"}.items():
        sam.record(problem, answer)
    given = [sam.start_lesson(topic).current() for topic in (None, "borrowing")]
    assert [each.lesson.about for each in given] == [BUG, BUG]
    assert len({(each.lesson.kind, each.lesson.model) for each in given}) == 2
    assert sam.curriculum.subject.follow(given[0].step.problem, (BUG,))
    with sam._log.learner_record() as record:
        assert sum(record.ladders[BUG].lessons.values()) == 2


def test_the_problems_after_a_lesson_on_request_count_as_the_childs_own(sam):
    session = sam.start_lesson("sub-2d-borrow", id="once")
    assert sam.start_lesson("sub-2d-borrow", id="once").id == session.id
    right(session), right(session)
    assert session.current() is None and len(logged(sam, "lesson")) == 1
    assert [each.status for each in logged(sam, "attempt")] == ["counted", "counted"]


@pytest.mark.parametrize("topic", [None, "fractions", "long division", "the 7 times table", BUG])
def test_a_new_child_can_be_taught_anything(sam, topic):
    assert sam.start_lesson(topic).current().lesson.text


@pytest.mark.parametrize(
    ("topic", "error"), [("dragons", UnknownSkill), (" ", InvalidInput), (["a"], InvalidInput)]
)
def test_an_unknown_topic_logs_nothing(sam, topic, error):
    with pytest.raises(error):
        sam.start_lesson(topic)
    assert len(list(sam._log.events())) == 1


@pytest.mark.slow
def test_every_step_of_the_maths_course_can_be_done_on_its_keypad(sam):
    curriculum = sam.curriculum
    for skill in curriculum.skills:
        own = guided(curriculum, curriculum.problem(skill, seed=0))
        for step in (*own, *(step for lesson in curriculum.lessons(skill) for step in lesson.steps)):
            keys = input_for(step)
            assert is_right(step, step.answer), (skill, step)
            assert sum(is_right(step, each) for each in keys.choices) == bool(keys.choices), (skill, step)
