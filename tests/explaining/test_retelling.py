"""A parent is shown problems as they were asked, and is told each thing once."""

from dataclasses import replace

import pytest
from pupils import when

import learnloop
from learnloop.curriculum.lessons import LessonKind, LessonPlan
from learnloop.curriculum.teaching import lesson_for
from learnloop.explaining import parent_summary
from learnloop.explaining.working import as_asked, retold


@pytest.fixture
def measures():
    with learnloop.Engine(curriculum="measures") as engine:
        yield engine


def test_a_choice_is_retold_by_its_words_and_not_its_letter(cli, measures):
    problem = measures.curriculum.problem("choose-unit", seed=1)
    question, choices = problem.wording, problem.text.split(" | ")[1:]
    assert retold(measures.curriculum, problem.text, "b") == (question, choices[1].removeprefix("b) "))
    measures.add_learner("Sam").record(problem, "b")
    shown = cli("why", "Sam", "choose-unit", "--curriculum", "measures").out
    assert choices[1].removeprefix("b) ") in shown and "a)" not in shown


def test_a_picture_is_left_out_of_a_problem_on_one_line(measures):
    problems = [measures.curriculum.problem("ruler", seed=seed) for seed in range(20)]
    ruler = next(problem for problem in problems if "+---+" in problem.prompt)
    assert as_asked(ruler) == ruler.prompt.partition("\n")[0]


def test_the_summary_names_one_suspicion_as_it_was_asked(engine):
    sam = engine.add_learner("Sam", grade=2)
    before = sam.state(at=when(0))
    for turn, work in enumerate([("shaded [#...]", "3/4"), ("shaded [##...]", "3/5"), ("2 / 1", "1")]):
        sam.record(*work, at=when(0, turn + 1))
    after = sam.state(at=when(0, 9))
    assert len(after.misconceptions) > 1
    said = " ".join(parent_summary.noticed(engine.curriculum, before, after))
    assert said.count("Perhaps") == 1 and "shaded [" not in said and "2 / 1" not in said


def test_a_hint_before_a_wrong_answer_is_not_told_as_one_of_the_right(engine):
    session = engine.add_learner("Sam", grade=2).start_session()
    session.hint()
    session.answer("4071")
    assert session.finish().tally == "0 of 1 right. 1 problem had a hint."


def test_a_bridge_names_the_skill_that_it_starts_from(engine):
    course = engine.curriculum
    example, following = course.parse("5 * 6"), course.parse("5 * 8")
    outline = LessonPlan(LessonKind.BRIDGE, example.skill, 1.0, example, course.problem("skip-count", seed=0))
    text = lesson_for(course, outline, following).text
    assert "a reminder: counting in 2s" in text and "Now for the 2, 5 and 10 times tables." in text


def test_a_lesson_says_its_rule_once(measures):
    course = measures.curriculum
    problems = (course.problem("clock-hour", seed=seed) for seed in range(40))
    own, *others = [problem for problem in problems if course.subject.follow(problem, ("swaps-hands",))]
    following = next(other for other in others if other.answer != own.answer)
    outline = LessonPlan(LessonKind.SPOT_THE_ERROR, "swaps-hands", 1.0, own)
    outline = replace(outline, mistake=(own, course.subject.follow(own, ("swaps-hands",))[0]))
    assert lesson_for(course, outline, following).text.count(course.misconceptions["swaps-hands"].remedy) == 1


def test_status_leaves_out_a_suspicion_that_a_likelier_one_covers(cli):
    with learnloop.Engine() as engine:
        sam = engine.add_learner("Sam")
        sam.record("2.4 * 1.2", "28.8")
        names = [rule.name for rule in sam.state().misconceptions.values()]
    shown = cli("status", "Sam", "--all").out
    assert 0 < sum(name in shown for name in names) < len(names)


def test_status_points_to_the_subject_that_the_child_does_study(cli):
    with learnloop.Engine(curriculum="spelling") as spelling:
        spelling.add_learner("Sam").record("hop + ing", "hopping")
    assert "has work in spelling; choose with --curriculum" in cli("status", "Sam").out
