import json
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from pupils import when

import learnloop
from learnloop import Conflict, Engine, InvalidInput, Lesson, Step, UnreadableAnswer
from learnloop.curriculum.lessons import LessonKind, LessonPlan
from learnloop.engine.session.log import SessionLog
from learnloop.explaining.spotting import after_pick, puzzle_for
from learnloop.log import journal
from learnloop.render import to_speech, to_text

BUG = "smaller-from-larger"
BUGGY = {"52 - 38": "26", "61 - 27": "46", "43 - 19": "36"}


def asking(*texts, lesson=None):
    """A planner that asks these in turn, and then the last of them."""

    def planner(state, curriculum, at):
        text = texts[min(state.attempts + state.skips, len(texts) - 1)]
        return Step(curriculum.parse(text), "learn", "For the test.", lesson)

    return planner


@pytest.fixture
def engines(tmp_path):
    """Each is as another process would be: it shares only the file."""
    opened = []

    def open_one(*texts, file="family.db", **options):
        options.setdefault("planner", asking(*texts) if texts else None)
        opened.append(Engine(tmp_path / file, **options))
        return opened[-1]

    yield open_one
    for engine in opened:
        engine.close()


def begin(engine, name="Sam", **options):
    return engine.add_learner(name, grade=2).start_session(**options)


def kinds(session):
    return [entry.kind for entry in session.learner.history() if entry.kind != "profile"]


def test_a_session_runs_to_its_limit_and_sums_up_for_both(engines):
    session, purposes = begin(engines(), problems=5), []
    while question := session.current():
        purposes.append(question.step.purpose)
        assert json.loads(json.dumps(session.to_dict()))["question"] == question.to_dict()
        assert session.answer(question.step.problem.answer).to_dict()["correct"]
    summary = session.finish()
    assert (len(purposes), purposes[-1], summary.correct, summary.ended_by) == (5, "finish", 5, "problems")
    assert "5 of 5 right" in summary.for_parent and "5 of 5" not in summary.for_child
    assert summary.for_child in str(summary) and json.dumps(summary.to_dict())
    assert engines().session(session.id).finish() == summary


def test_the_open_question_outlasts_the_process_midnight_other_work_and_a_miss(engines):
    session = begin(engines(), at=when(0))
    question = session.current(at=when(0))
    other = engines()
    sam = other.learner("Sam")
    for problem, answer in BUGGY.items():
        sam.record(problem, answer, at=when(1))
    sam.set_profile(grade=5)
    resumed = other.session(session.id)
    assert resumed.current(at=when(2)) == question
    hint, feedback = resumed.hint(), resumed.answer("4071")
    assert session.current() == question
    view = engines().session(session.id).to_dict()
    assert (view["turn"], view["hints"], view["feedback"]) == (1, [hint], feedback.to_dict())


def test_a_miss_is_pointed_to_and_the_solution_comes_only_after_a_second(engines):
    session = begin(engines("52 - 38"), problems=1)
    first = session.answer("26")
    assert first.try_again and "8 - 2" in first.message and "14" not in json.dumps(first.to_dict()["blocks"])
    second = session.answer("26")
    assert not second.try_again and "The answer is 14" in second.message
    assert session.current() is None and kinds(session) == ["attempt", "second-try"]


@pytest.mark.parametrize(
    ("text", "wrong", "options"), [("18 odd or even", "odd", {}), ("52 - 38", "26", {"tries": 1})]
)
def test_two_choices_or_one_try_bring_the_solution_at_once(engines, text, wrong, options):
    feedback = begin(engines(text), **options).answer(wrong)
    assert not feedback.try_again and "The answer is" in feedback.message


def test_a_second_try_is_no_attempt_but_slips_get_mended_and_habits_repeat(engines):
    engine, states = engines("52 - 38"), {}
    for name, tries in {
        "mends": ["26", "14"],
        "leaves": ["26"],
        "repeats": ["26", "26"],
        "knows": ["14"],
    }.items():
        session = begin(engine, name)
        for answer in tries:
            session.answer(answer)
        states[name] = session.learner.state()
    assert {(state.attempts, state.correct) for state in list(states.values())[:3]} == {(1, 0)}
    chances = [
        states[name].skills["sub-2d-borrow"].p_correct for name in ("repeats", "leaves", "mends", "knows")
    ]
    held = [states[name].misconceptions[BUG] for name in ("mends", "leaves", "repeats")]
    assert chances == sorted(set(chances))
    assert held[0].probability < held[1].probability < held[2].probability
    assert {(rule.uses, rule.status) for rule in held} == {(1, "suspected")}
    assert list(learnloop.analysis.attempts(engine).answer) == ["14", "26", "26", "26"]


def test_second_tries_add_nothing_to_a_run_of_errors(engines):
    engine, asked = engines(*(f"{n}2 - 18" for n in range(3, 10))), {}
    for tries in (1, 2):
        session = begin(engine, f"Sam {tries}", problems=30, tries=tries)
        while question := session.current():
            wrong = next((c for c in question.input.choices if c != question.step.problem.answer), "4071")
            session.answer(wrong, seconds=12)
        summary = session.finish()
        asked[tries] = summary.answered
        assert summary.ended_by == "rest" and "Time for a rest" in summary.for_child
    assert asked[1] == asked[2]


def test_voiding_a_first_try_takes_its_second_and_undoing_brings_both_back(engines):
    session = begin(engines("52 - 38"))
    sam, first = session.learner, session.answer("26")
    session.answer("14")
    with_both = sam.state()
    sam.void(first.id)
    assert [entry.status for entry in sam.history()[1:3]] == ["voided", "voided"]
    assert sam.state().skills == engines().add_learner("Kim", grade=2).state().skills
    assert session.finish().answered == 0
    sam.void(sam.history()[-1].id)
    assert sam.state() == with_both


def test_hints_are_logged_run_out_and_mark_the_answer_as_helped_in_any_process(engines):
    session = begin(engines("52 - 38"))
    hints = list(iter(lambda: engines().session(session.id).hint(), None))
    session.answer("14")
    assert len(set(hints)) == len(hints) > 1 and kinds(session) == [*["hint"] * len(hints), "attempt"]
    assert session.learner.state().skills["sub-2d-borrow"].hinted == session.finish().hinted == 1


def test_help_from_outside_and_the_working_are_kept_with_the_answer(engines):
    session = begin(engines("52 - 38"))
    working = {"result": ["4", "1"]}
    events = [
        session.answer("14", assisted=True, working=working),
        session.learner.record("52 - 38", "14", working=working),
    ]
    stored = [session.learner._log.get(feedback.id) for feedback in events]
    assert [(event.assisted, bool(event.working)) for event in stored] == [(True, True), (False, True)]


def test_a_skip_after_a_miss_shows_the_solution_and_the_miss_stands(engines):
    session = begin(engines("52 - 38", "61 - 27"))
    assert "14" not in session.skip().message
    session.current()
    session.answer("46")
    feedback, state = session.skip(), session.learner.state()
    assert feedback.skipped and "34" in feedback.message
    assert (state.attempts, state.skips, session.current().number) == (1, 1, 3)


def test_minutes_end_on_an_easy_problem_and_no_question_is_opened_after_them(engines):
    engine, at, purposes = engines(), when(0), []
    session = begin(engine, minutes=3, at=at)
    while question := session.current(at=at):
        at += timedelta(seconds=30)
        purposes.append(question.step.purpose)
        session.answer(question.step.problem.answer, at=at)
    assert (len(purposes), purposes[-1], session.finish(at=at).ended_by) == (6, "finish", "time")
    left = begin(engine, "Kim", minutes=3, at=at)
    left.skip(at=at)
    assert left.current(at=at + timedelta(hours=1)) is None


def test_a_retry_by_id_gets_the_first_reply_even_when_the_session_is_over(engines):
    session = begin(engines("52 - 38"), problems=1)
    replies = [session.answer("26", id="a"), session.answer("26", id="b")]
    again = engines().session(session.id)
    assert [again.answer("26", id=id) for id in "ab"] == replies
    with pytest.raises(Conflict, match="different content"):
        again.answer("14", id="a")
    for late in (lambda: again.answer("26"), lambda: session.answer("26"), again.skip, again.hint):
        with pytest.raises(Conflict, match="over"):
            late()
    assert kinds(session) == ["attempt", "second-try"]


@pytest.mark.parametrize("first", ["14", "26"])
def test_a_second_devices_answer_is_never_taken_for_the_next_try_or_question(engines, first):
    one = begin(engines("52 - 38", "61 - 27"))
    two, stateless = engines().session(one.id), engines()
    two.current()
    reply = one.answer(first)
    one.current()
    assert two.answer(first) == reply == stateless.session(one.id).answer(first, turn=0)
    for late in (lambda: two.answer("34"), two.skip, lambda: stateless.session(one.id).answer("34", turn=0)):
        with pytest.raises(Conflict, match="answered already"):
            late()
    assert kinds(one) == ["attempt"]


def test_a_writer_who_gets_in_between_the_check_and_the_write_is_noticed(engines, monkeypatch):
    one = begin(engines("52 - 38"))
    two, append = engines().session(one.id), SessionLog.append

    def overtaken(log, event, **options):
        monkeypatch.setattr(SessionLog, "append", append)
        two.answer("26")
        return append(log, event, **options)

    monkeypatch.setattr(SessionLog, "append", overtaken)
    with pytest.raises(Conflict):
        one.answer("14")
    assert kinds(one) == ["attempt"]


def test_devices_that_race_all_see_one_question_and_log_one_answer(engines):
    id = begin(engines("52 - 38", "61 - 27")).id
    devices = [engines("52 - 38", "61 - 27").session(id) for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda each: (each.answer("14", turn=0).id, each.current().number), devices))
    assert len(set(results)) == 1 and kinds(devices[0]) == ["attempt"]


def deep(levels):
    return [deep(levels - 1)] if levels else []


@pytest.mark.parametrize(
    "options",
    [
        {"working": "8 - 2"},
        {"working": {"ones": object()}},
        {"working": ["9" * 20_000]},
        {"working": deep(50)},
        {"seconds": -1},
        {"turn": 1},
        {"id": ""},
        {"at": "today"},
    ],
)
def test_a_bad_answer_logs_nothing_and_leaves_the_question_open(engines, options):
    session = begin(engines("52 - 38"))
    with pytest.raises(InvalidInput):
        session.answer("14", **options)
    with pytest.raises(UnreadableAnswer):
        session.answer("can you explain it to me?")
    assert not kinds(session) and session.answer("14").correct


@pytest.mark.parametrize(
    "options",
    [{"problems": 0}, {"problems": 2.5}, {"problems": True}, {"minutes": float("nan")}, {"tries": 3}],
)
def test_bad_limits_are_refused(engines, options):
    with pytest.raises(InvalidInput):
        begin(engines(), **options)


def test_a_session_is_found_only_by_its_id_and_in_its_curriculum(engines):
    session = begin(engines())
    for id in ("nothing", "", None):
        with pytest.raises(learnloop.UnknownSession):
            engines().session(id)
    with pytest.raises(InvalidInput, match="maths"):
        engines(curriculum="spelling").session(session.id)


def test_a_session_goes_on_from_an_export_with_an_apps_own_lesson(engines, tmp_path):
    session = begin(engines(planner=asking("52 - 38", lesson=Lesson("Borrow a ten."))))
    session.hint()
    session.answer("26")
    learnloop.export_file(session.learner, tmp_path / "sam.jsonl")
    elsewhere = engines(file="other.db")
    learnloop.import_file(elsewhere, tmp_path / "sam.jsonl")
    moved = elsewhere.session(session.id)
    assert moved.to_dict() == session.to_dict() and moved.current().lesson.text == "Borrow a ten."
    assert "fixed" in moved.answer("14").message + moved.finish().for_child and elsewhere.check().ok


def bank(path, *items):
    head = 'format = 1\nname = "flags"\n[[skill]]\nid = "f"\nname = "Flags"\ngrade = 2\n'
    path.write_text(head + "".join(f"[[skill.item]]\n{item}\n" for item in items))
    return path


def test_a_question_that_its_bank_has_lost_gives_way_to_another(engines, tmp_path):
    items = [
        f'question = "Capital of {land}?"\nanswer = "{city}"'
        for land, city in (("Peru", "Lima"), ("Mali", "Bamako"))
    ]
    session = begin(engines(curriculum=bank(tmp_path / "a.toml", items[0])))
    later = engines(curriculum=bank(tmp_path / "b.toml", items[1])).session(session.id)
    assert (later.current().number, later.current().text) == (1, "Capital of Mali?")


def test_neither_a_key_nor_an_id_nor_an_images_description_gives_the_answer(engines, tmp_path):
    story = "Tom has 52 cards. He gives Ann 38. How many has he now?"
    question = begin(engines(f"{story} [key: 14]")).current()
    assert question.text == story and "14" not in json.dumps(question.to_dict())
    (tmp_path / "flag.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 3 2"/>')
    item = 'id = "flag-peru"\nquestion = "Whose flag?"\nanswer = "Peru"\n'
    item += 'image = "flag.svg"\nimage_description = "The flag of Peru"'
    question = begin(engines(curriculum=bank(tmp_path / "a.toml", item)), "Kim").current()
    assert "flag of" in to_text(question.blocks) and "peru" not in json.dumps(question.to_dict()).lower()


@pytest.mark.parametrize("name", ["maths", "spelling", "measures"])
def test_no_question_or_pointer_of_any_skill_says_the_answer(name):
    """The answer may turn up by chance, so only a skill whose every problem says it is at fault."""
    from learnloop.engine.session.question import question_of
    from learnloop.explaining.feedback import second_try_blocks
    from learnloop.log.events import Posed, Start

    with Engine(":memory:", curriculum=name) as engine:
        course = engine.curriculum
    common = {"id": "e", "at": when(0), "recorded_at": when(0), "source": "test", "curriculum": name}

    def tells(problem):
        posed = Posed(**common, number=1, problem=problem.text, purpose="learn")
        question = question_of(course, Start(**common, grade=0), posed)
        assert '"answer"' not in json.dumps(question.to_dict())
        said = [question.to_dict()["text"], to_speech(question.blocks)]
        wrongs = (
            each
            for rule in course.subject.rules_for(problem)
            for each in course.subject.follow(problem, (rule,))
        )
        if wrong := next(wrongs, None):
            diagnosis = learnloop.diagnose(problem, wrong, curriculum=course)
            said.append(to_speech(second_try_blocks(course, problem, wrong, diagnosis)))
        answer = re.compile(rf"(?<![\w/.]){re.escape(problem.answer)}(?![\w/]|\.\d)")
        return (
            not question.input.choices and not answer.search(problem.prompt) and any(map(answer.search, said))
        )

    assert not [id for id in course.skills if all(tells(course.problem(id, seed=seed)) for seed in range(4))]


def test_a_misspelling_is_pointed_to_in_the_childs_own_letters(engines):
    message = begin(engines("old + est", curriculum="spelling")).answer("oldist").message
    assert '"old" is a good start' in message and "est" not in message


def test_the_child_picks_the_step_once_and_it_is_no_attempt(engines):
    with Engine(":memory:") as engine:
        outline = LessonPlan(LessonKind.SPOT_THE_ERROR, BUG, 1.0, engine.curriculum.parse("61 - 27"))
    lesson = Lesson("Told.", outline.kind, BUG, outline={"example": outline.example.text})
    session = begin(engines(planner=asking("52 - 38", lesson=lesson)))
    puzzle = session.current().to_dict()["lesson"]["puzzle"]
    options = puzzle["blocks"][-1]["options"]
    wrong = next(option["label"] for option in options if "1 - 7 = 6" in option["text"])
    assert puzzle["input"]["choices"] == [option["label"] for option in options] and "34" not in json.dumps(
        puzzle
    )
    with pytest.raises(UnreadableAnswer, match="Pick one"):
        session.pick("z")
    feedback = session.pick(f"Step {wrong.upper()})")
    assert feedback.correct and "11 - 7 = 4" in feedback.message
    assert engines().session(session.id).pick(options[-1]["label"]) == feedback
    assert session.answer("14").correct and kinds(session) == ["pick", "attempt"]


def test_the_step_to_pick_is_never_one_that_reads_as_true():
    with Engine(":memory:") as engine:
        course = engine.curriculum

    def puzzle(text, rule):
        outline = LessonPlan(LessonKind.SPOT_THE_ERROR, rule, 1.0, course.parse(text))
        return puzzle_for(course, outline, course.parse("99 + 1"))

    assert puzzle("8 + 5", "count-on-includes-start") is None
    miscounted = puzzle("3 + 2", "count-on-includes-start")
    assert "b) After 3, say 3, 4." in to_text(miscounted.blocks)
    assert "found it" in to_text(after_pick(miscounted, "b"))
    assert "found it" in to_text(after_pick(puzzle("3/6 ? 3/9", "larger-denominator-is-larger"), "b"))


def test_the_ending_names_a_mistake_that_has_stopped_and_claims_nothing_that_did_not_happen(engines):
    engine, endings = engines(*BUGGY, "74 - 58", "82 - 59"), {}
    for name, answers in {"Sam": ["16", "23"], "Kim": ["24", "37"]}.items():
        learner = engine.add_learner(name, grade=2)
        for problem, answer in BUGGY.items():
            learner.record(problem, answer, at=when(0))
        session = learner.start_session(problems=2, tries=1)
        for answer in answers:
            session.current()
            session.answer(answer)
        endings[name] = session.finish().for_child
    assert "You used to slip up on problems like 82 - 59" in endings["Sam"]
    assert endings["Kim"] == "All done!\nThose were hard, and you kept trying.\nThank you for your work, Kim."


@pytest.mark.slow
def test_taking_up_a_session_reads_no_more_after_a_longer_history(engines, monkeypatch):
    monkeypatch.setattr("learnloop.engine.store.replay.MILESTONE_EVENTS", 20)
    read, counts, event_of = [], [], journal.event_of
    for size in (40, 240):
        with engines(file=f"{size}.db") as engine:
            sam = engine.add_learner("Sam", grade=2)
            for number in range(size):
                sam.observe("phonics", True, at=when(0) + timedelta(minutes=number))
            session = sam.start_session()
            session.answer("4071")
        with monkeypatch.context() as patch:
            patch.setattr(journal, "event_of", lambda row: read.append(row) or event_of(row))
            resumed = engines(file=f"{size}.db").session(session.id)
            resumed.to_dict()
            resumed.skip()
            resumed.current()
            resumed.finish()
        counts.append(len(read))
        read.clear()
    assert counts[1] <= counts[0] + 10


def test_any_story_can_be_recorded_with_its_key(engines, cli):
    session = begin(engines("52 - 38"))
    story = "Tom has 52 cards. He gives Ann 38. How many has he now?"
    assert session.learner.record(story, "26", key="14").diagnosis.candidates[0].ids == (BUG,)
    assert json.loads(cli("record", "Sam", story, "14", "--key", "14", "--json").out)["correct"]
    assert session.learner.state().attempts == 2


@pytest.mark.parametrize(
    ("typed", "method"), [("help", "hint"), ("?", "hint"), ("Skip", "skip"), ("quit", "finish")]
)
@pytest.mark.parametrize(("curriculum", "problem"), [("maths", "7 + 8"), ("spelling", "past of do")])
def test_a_request_is_no_answer_and_the_app_is_told_what_to_call(engines, curriculum, problem, typed, method):
    session = begin(engines(problem, curriculum=curriculum))
    with pytest.raises(UnreadableAnswer, match=method) as refusal:
        session.answer(typed)
    assert f"{method}()" in refusal.value.__notes__[0] and kinds(session) == []


def test_a_question_mark_can_be_the_right_answer(engines):
    marks = learnloop.Curriculum.from_rows(
        [{"question": "What ends a question?", "answer": "?"}], name="marks"
    )
    assert begin(engines(curriculum=marks)).answer("?").correct


@pytest.mark.parametrize(("minutes_later", "helped"), [(1, True), (24 * 60, False)])
def test_a_hint_still_counts_as_help_after_stopping_and_starting_again(engines, minutes_later, helped):
    first, later = begin(engines("52 - 38"), at=when(1)), when(1) + timedelta(minutes=minutes_later)
    assert first.hint(at=when(1))
    first.finish(at=when(1))
    first.learner.start_session(at=later).answer("14", at=later)
    assert [attempt.assisted for attempt in first.learner._log.recent(5)] == [helped]


def test_feedback_says_so_when_a_rule_alone_does_not_give_the_answer(engines):
    session = engines("872 - 395").add_learner("Sam", grade=3).start_session(problems=1, tries=1)
    feedback = session.answer("522")
    assert feedback.diagnosis.candidates[0].with_slip and "along with a small slip" in feedback.message
    assert "1 problem, and got through it." in session.finish().for_parent


def test_a_typed_yes_or_no_gets_no_second_try():
    rows = [{"question": "Is ice cold?", "answer": "yes"}]
    with learnloop.Engine(":memory:", curriculum=learnloop.Curriculum.from_rows(rows, name="ice")) as engine:
        session = engine.add_learner("Sam").start_session(problems=1)
        session.current()
        assert not session.answer("no").try_again


def test_why_shows_a_second_try_beside_the_first():
    with learnloop.Engine(":memory:") as engine:
        sam = engine.add_learner("Sam", grade=2)
        sam.focus("sub-2d-borrow")
        session = sam.start_session(problems=2)
        session.answer(sam.curriculum.parse(session.current().text).answer)
        problem = sam.curriculum.parse(session.current().text)
        assert session.answer("1000").try_again
        session.answer(problem.answer)
        notes = [entry.note for entry in sam.why(problem.skill).entries]
        assert notes[-2:] == ["wrong", "right at a second try"]
