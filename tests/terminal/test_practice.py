import io
import re
import subprocess
import sys
from contextlib import suppress
from datetime import timedelta

import pytest
from pupils import when

import learnloop
from learnloop.curriculum.requests import Request, request_in
from learnloop.engine.learner import Learner


def wrong_answer(curriculum, problem, number):
    """The number if it can be given, or else a choice or some letters that can."""
    choices = curriculum.subject.answer_input(problem).choices
    swapped = (problem.answer.translate(str.maketrans(f"A{other}", f"{other}A")) for other in "BCDE")
    for answer in (number, *choices, "A", "B", *swapped, "1:11", "0 0"):
        with suppress(learnloop.UnreadableAnswer):
            if curriculum.mark(problem, answer) is learnloop.Mark.WRONG:
                return answer
    return number


class Child(io.StringIO):
    """Types one line at a time, knowing the problem on the screen. A reply may hold {}, {wrong} or {wild}."""

    def __init__(self, monkeypatch, replies, live=False):
        self.replies, self.live, self.steps = iter(replies), live, []
        real_next = Learner.next

        def watched(learner, **options):
            self.curriculum = learner.curriculum
            self.steps.append(real_next(learner, **options))
            return self.steps[-1]

        monkeypatch.setattr(Learner, "next", watched)

    def isatty(self):
        return self.live

    def readline(self, size=-1):
        reply = next(self.replies, None)
        if isinstance(reply, BaseException):
            raise reply
        if reply is None:
            return ""
        problem = self.steps[-1].problem
        wrong, wild = (wrong_answer(self.curriculum, problem, number) for number in ("7919", "3571"))
        return reply.format(problem.answer, wrong=wrong, wild=wild) + "\n"


@pytest.fixture
def practise(cli, monkeypatch):
    def run(replies, *options, name="Sam", live=False):
        child = Child(monkeypatch, replies, live)
        ran = cli("practice", name, *options, stdin=child)
        assert (ran.code, ran.err) == (0, "")
        ran.steps, ran.words = child.steps, " ".join(ran.out.split())
        return ran

    return run


def saved(name="Sam"):
    with learnloop.Engine() as engine:
        learner = engine.learner(name)
        return learner.state(), list(learner._log.evidence())


def ask_always(monkeypatch, text, lesson=None):
    def step(learner, **options):
        return learnloop.Step(learner.curriculum.parse(text), "learn", "For the test.", lesson)

    monkeypatch.setattr(Learner, "next", step)


def test_a_first_session_adds_the_learner_and_ends_on_an_easy_one_and_a_summary(practise):
    ran = practise(["{}"] * 9, "--grade", "K", "--problems", 5)
    assert [step.purpose for step in ran.steps][::4] == ["warm-up", "finish"]
    for part in ("Problem 5 of 5", "5 of 5 right", "What went well", "Why we stopped", "What comes next"):
        assert part in ran.words
    assert ran.out.isascii()
    with learnloop.Engine() as engine:
        assert engine.learner("sam").grade == 0 and engine.learner("sam").timezone


def test_a_returning_child_can_move_up_a_grade_and_a_mistyped_name_is_pointed_out(practise):
    practise([], "--grade", 2, name="Samira")
    assert "now in grade 3" in practise([], "--grade", "3rd", name="samira").words
    assert "If you meant Samira" in practise([], name="Samria").words


def test_columns_are_shown_and_the_parent_hears_of_a_mistake_as_only_a_possibility(practise, monkeypatch):
    ask_always(monkeypatch, "52 - 38")
    ran = practise(["26"], "--problems", 1)
    assert re.search(r"^( +)  52\n\1- 38\n\1----$", ran.out, re.M)
    assert "8 - 2" in ran.words and "too soon to say" in ran.words and "52 - 38, answered 26" in ran.words


def test_a_confirmed_mistake_gets_a_lesson_that_eats_no_line_of_a_pipe(practise):
    with learnloop.Engine() as engine:
        sam = engine.add_learner("Sam", grade=2)
        for day, work in enumerate([("52 - 38", "26"), ("61 - 27", "46"), ("43 - 19", "36")]):
            sam.record(*work, at=when(day))
    ran = practise(["{}"] * 5, "--problems", 5)
    assert "Now you try." in ran.out and "5 of 5 right" in ran.out and "has stopped for now" in ran.words
    assert all(event.seconds is None for event in saved()[1])


@pytest.mark.parametrize("typed", ["4,235", "4 235", " 4235 ", "4235.", "=4235", "\ufeff4235"])
def test_any_way_of_writing_the_answer_is_right_and_is_kept_as_typed(practise, monkeypatch, typed):
    ask_always(monkeypatch, "4000 + 235")
    practise([typed, "4,253"], "--problems", 2)
    assert [(event.answer, event.correct) for event in saved()[1]] == [
        (typed.lstrip("\ufeff"), True),
        ("4,253", False),
    ]


def test_what_is_no_answer_is_asked_again_even_where_the_answer_is_zero(practise, monkeypatch):
    ask_always(monkeypatch, "5 - 5")
    ran = practise(["asdfgh", ";;;", "", "\x1b[2J[bold]", "0"], "--problems", 1)
    assert ran.out.count("Your answer:") == 5 and "\x1b" not in ran.out and "[bold]" in ran.out
    assert [(event.answer, event.correct) for event in saved()[1]] == [("0", True)]


def test_one_endless_line_is_one_unreadable_answer(cli, monkeypatch):
    ask_always(monkeypatch, "2 + 3")
    ran = cli("practice", "Sam", "--problems", 1, stdin="1" * 1_000_000 + "\n5\n")
    assert "1 of 1 right" in ran.out and len(ran.out) < 2000


def test_the_right_value_in_the_wrong_form_is_not_called_a_mistake_of_arithmetic(practise, monkeypatch):
    ask_always(monkeypatch, "simplify 14/8")
    assert "right value, but not in its simplest form" in practise(["14/8"], "--problems", 1).words


def test_hints_grow_run_out_and_make_only_that_answer_count_as_helped(practise, monkeypatch):
    ask_always(monkeypatch, "52 - 38")
    ran = practise(["?", "hint", "HELP", "??", "/hint", "14", "14"], "--problems", 2)
    hints = re.findall("Hint: .*", ran.out)
    assert (
        len(set(hints)) == len(hints) > 1 and "no more hints" in ran.out and "1 problem had a hint" in ran.out
    )
    assert [event.assisted for event in saved()[1]] == [True, False]


def test_only_a_child_at_the_keyboard_gets_a_second_try(practise, monkeypatch):
    ask_always(monkeypatch, "52 - 38")
    live = practise(["26", "14"], "--problems", 1, live=True)
    assert "Try again." in live.out and "The answer is" not in live.out
    assert "You tried again and fixed an answer" in live.words and "1 more at a second try" in live.words
    piped = practise(["26", "14"], "--problems", 2, name="Kim")
    assert "Try again." not in piped.out and "1 of 2 right." in piped.out


def test_only_a_child_at_the_keyboard_picks_the_step_that_went_wrong(practise, monkeypatch):
    texts = {"example": "61 - 27", "mistaken": "43 - 19", "given": "36"}
    lesson = learnloop.Lesson("", "spot-the-error", "smaller-from-larger", outline=texts)
    ask_always(monkeypatch, "52 - 38", lesson)
    live = practise(["z", "a", "", "skip", "14"], "--problems", 1, live=True)
    assert "Pick one of the steps" in live.out and "you found it" in live.out and "1 of 1 right" in live.out
    piped = practise(["14"], "--problems", 1, name="Kim")
    assert "Which step" not in piped.out and "1 of 1 right" in piped.out


def test_help_in_spelling_brings_a_hint(practise, monkeypatch):
    ask_always(monkeypatch, "hop + ing")
    ran = practise(["help", "hopping"], "--problems", 1, "--curriculum", "spelling")
    assert "Hint: " in ran.out and "1 of 1 right. 1 problem had a hint." in ran.out


def test_skips_earn_no_credit_and_are_counted_apart_from_wrong_answers(practise):
    ran = practise(["skip"] * 5, "--problems", 5)
    state, _ = saved()
    assert (state.skips, state.attempts) == (5, 0) and "No problems answered, 5 skipped" in ran.out


@pytest.mark.parametrize("ending", ["quit", "Quit!", KeyboardInterrupt(), None])
def test_however_a_session_ends_nothing_is_lost_and_the_parent_gets_the_summary(practise, ending):
    ran = practise(["{}"] * 6 + [ending], "--problems", 10)
    state, events = saved()
    assert (state.attempts, state.correct, len(events)) == (6, 6, 6)
    assert "6 of 6 right" in ran.out and "What comes next" in ran.out


def test_a_run_of_errors_stops_the_session_kindly_and_says_why(practise):
    ran = practise(["{wrong}"] * 30, "--grade", 2, "--problems", 30)
    assert "Time for a rest" in ran.out and "in a row were wrong" in ran.words
    assert saved()[0].attempts < 10
    assert "Problem 2" in practise(["{}"]).out, "a child who goes on after a stop can earn a fresh start"


def test_wild_quick_answers_at_a_keyboard_are_seen_as_rushing(practise, monkeypatch):
    ask = ["{}"] * 10 + ["{wrong}", "{wild}", ""] * 8
    ran = practise(ask, "--grade", 1, "--problems", 20, live=True)
    state, events = saved()
    assert "time for a break" in ran.words and not state.misconceptions
    assert all(event.seconds is not None for event in events)


def test_minutes_end_the_session_on_an_easy_problem_with_no_clock_shown(practise, wall_clock):
    def half_a_minute_each():
        for _ in range(9):
            wall_clock.shift(timedelta(seconds=31))
            yield "{}"

    ran = practise(half_a_minute_each(), "--minutes", 3)
    assert len(ran.steps) == 6 and ran.steps[-1].purpose == "finish"
    for_the_child, _, for_the_parent = ran.words.partition("For the parent")
    assert "minute" not in for_the_child and "3 minutes" in for_the_parent
    assert len(practise(half_a_minute_each(), "--minutes", 3, "--problems", 2).steps) == 2


def test_in_spelling_a_word_is_a_request_only_if_it_cannot_be_a_try(tmp_path):
    path = tmp_path / "words.toml"
    words = {"skip": "Hop along", "quiet": "Not loud", "elephant": "It has a trunk"}
    path.write_text(
        'format = 1\nname = "words"\n[[skill]]\nid = "w"\nname = "Words"\ngrade = 1\n'
        + "".join(f'[[skill.item]]\nquestion = "{clue}"\nanswer = "{word}"\n' for word, clue in words.items())
    )
    with learnloop.Engine(":memory:", curriculum=path) as engine:
        course = engine.curriculum

    def request(typed, word):
        return request_in(typed, course, course.parse(words[word]))

    assert [request("skip", "skip"), request("quit", "quiet")] == [None, None]
    assert [request("/skip", "skip"), request("quit", "elephant")] == [Request.SKIP, Request.QUIT]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--grade", "two"], "grade must be"),
        (["--grade", "99"], "grade must be"),
        (["--problems", "0"], "1 or more"),
        (["--minutes", "nan"], "above 0"),
        (["--success", "0.2"], "success target"),
        (["--curriculum", "nothing"], "nothing"),
        (["--llm-url", "http://localhost"], "no model"),
    ],
)
def test_a_bad_option_gets_one_sentence_and_changes_nothing(cli, tmp_path, options, cause):
    ran = cli("practice", "Sam", *options)
    assert (ran.code, ran.out, ran.err.count("\n")) == (1, "", 1) and cause in ran.err
    assert not (tmp_path / "family.db").exists()


@pytest.mark.slow
def test_practice_through_a_real_pipe_loads_no_heavy_library():
    program = [sys.executable, "-X", "importtime", "-m", "learnloop", "practice", "Zoë", "--problems", "1"]
    ran = subprocess.run(program, input=b"\xff\n3\n", capture_output=True, check=True)
    assert b"of 1 right" in ran.stdout
    assert not re.findall(rb"\| +(pandas|sklearn|matplotlib|httpx|jinja2)\s*$", ran.stderr, re.M)


def test_messages_name_commands_as_the_program_was_started(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("LEARNLOOP_TYPED", "python3\nrun.py")
    assert "Start with: python3 run.py practice NAME" in cli("learners").out
    with learnloop.Engine() as engine:
        engine.add_learner("Sam", grade=2)
    assert "  python3 run.py answers " in cli("worksheet", "Sam", "--out", tmp_path / "sheet.html").out
    assert "<code>python3 run.py answers " in (tmp_path / "sheet-key.html").read_text("utf-8")
