import pytest
from families import is_plain
from pupils import following, session, when

import learnloop
from learnloop.content import Text
from learnloop.curriculum.lessons import LessonKind, LessonPlan
from learnloop.curriculum.teaching import lesson_for
from learnloop.render import to_text

BUG = "smaller-from-larger"


def lesson(maths, kind, then="74 - 56", example="61 - 27"):
    easier = maths.parse("57 - 23") if kind is LessonKind.BRIDGE else None
    outline = LessonPlan(kind, BUG, 1.0, maths.parse(example), easier, (maths.parse("52 - 38"), "26"))
    return to_text(lesson_for(maths, outline, maths.parse(then)).blocks)


def test_the_four_kinds_differ_and_each_teaches_the_faulty_step_in_columns(engine):
    maths = engine.curriculum
    texts = {kind: lesson(maths, kind) for kind in LessonKind if kind is not LessonKind.HINT}
    assert len(set(texts.values())) == 4
    assert all(maths.misconceptions[BUG].remedy in text for text in texts.values())
    assert "      5 11\n      6  1\n  -   2  7\n  --------\n      3  4" in texts[LessonKind.WORKED_EXAMPLE]
    assert to_text(maths.subject.picture_blocks(maths.parse("61 - 27"))) in texts[LessonKind.PICTURE]
    assert "    52\n  - 38\n  ----\n    26" in texts[LessonKind.SPOT_THE_ERROR]
    assert "8 - 2" in texts[LessonKind.SPOT_THE_ERROR]
    assert texts[LessonKind.BRIDGE].index("7 - 3 = 4") < texts[LessonKind.BRIDGE].index("11 - 7 = 4")


def test_the_childs_own_problem_is_left_out_when_it_is_about_to_be_asked_again(engine):
    text = lesson(engine.curriculum, LessonKind.SPOT_THE_ERROR, then="52 - 38")
    assert "- 38" not in text and "11 - 7 = 4" in text


def test_a_fact_is_not_taught_by_its_own_turn_around(engine):
    maths = engine.curriculum
    problem = maths.parse("8 * 7")
    outline = LessonPlan(LessonKind.WORKED_EXAMPLE, problem.skill, 1.0, maths.parse("7 * 8"))
    text = to_text(lesson_for(maths, outline, problem).blocks)
    assert text and "56" not in text


def test_a_missing_number_is_shown_in_its_gap_unless_it_is_the_fact_to_come(engine):
    maths = engine.curriculum
    outline = LessonPlan(LessonKind.WORKED_EXAMPLE, "add-make-10", 1.0, maths.parse("_ + 3 = 10"))
    assert "[7] + 3 = 10" in to_text(lesson_for(maths, outline, maths.parse("_ + 4 = 10")).blocks)
    assert "3" not in to_text(lesson_for(maths, outline, maths.parse("10 = 7 + _")).blocks)


def test_a_skill_of_one_question_is_taught_without_its_answer(tmp_path):
    path = tmp_path / "pets.toml"
    path.write_text(
        'format = 1\nname = "pets"\n[[skill]]\nid = "young"\nname = "Young animals"\ngrade = 1\n'
        'lesson = "Young animals have names of their own. A young dog is a puppy."\n'
        '[[skill.item]]\nquestion = "What is a young dog called?"\nanswer = "puppy"\n'
    )
    with learnloop.Engine(":memory:", curriculum=path) as engine:
        problem = engine.curriculum.problem("young", seed=0)
        text = to_text(
            lesson_for(
                engine.curriculum, LessonPlan(LessonKind.WORKED_EXAMPLE, "young", 1.0, problem), problem
            ).blocks
        )
    assert text == "Young animals have names of their own."


def test_a_first_sighting_is_offered_as_a_guess_and_a_habit_as_a_fact(engine, sam):
    first = engine.add_learner("Ada").record("52 - 38", "24").message
    habit = sam.record("74 - 56", "22").message
    assert "may have" in first and "may have" not in habit
    assert "6 - 4" in habit and habit.endswith("The answer is 18.")


def test_an_unexplained_answer_gets_this_very_problem_worked_and_no_cause(sam):
    feedback = sam.record("74 - 56", "907")
    assert feedback.diagnosis.kind == "unexplained"
    assert "14 - 6" in feedback.message and "You did" not in feedback.message
    assert feedback.message.count("The answer is 18.") == 1


def test_a_likely_slip_is_called_near_and_given_no_cause(sam):
    message = sam.record("57 - 23", "35").message
    assert message.startswith("Nearly!") and "7 - 3 = 4" in message and "You " not in message


def test_an_answer_typed_with_odd_spacing_still_gets_its_feedback_and_its_lesson(engine, sam):
    typed = "\t22\u00a0\r"
    assert "6 - 4" in sam.record("74 - 56", typed).message
    maths = engine.curriculum
    own = (maths.parse("74 - 56"), typed)
    outline = LessonPlan(LessonKind.SPOT_THE_ERROR, BUG, 1.0, maths.parse("61 - 27"), mistake=own)
    assert "  ----\n    22\n" in to_text(lesson_for(maths, outline, maths.parse("52 - 38")).blocks)


def parts_of(blocks):
    """What is shown at one time: each part begins with its lead."""
    parts = []
    for block in blocks:
        if not parts or (isinstance(block, Text) and block.role == "lead"):
            parts.append([])
        parts[-1].append(block)
    return parts


@pytest.mark.parametrize("name", ["maths", "spelling"])
@pytest.mark.slow
def test_lessons_on_real_mistakes_are_plain_text_and_fit_a_screen(name):
    with learnloop.Engine(":memory:", curriculum=name) as engine:
        course, lessons = engine.curriculum, []
        for skill in list(course.skills.values())[::9]:
            problem = course.problem(skill.id, seed=0, own=True)
            rule = next(
                (id for id in course.subject.rules_for(problem) if course.subject.follow(problem, (id,))),
                None,
            )
            if rule:
                child = engine.add_learner(skill.id, grade=skill.grade)
                child.focus(skill.id, at=when(0))
                lessons += [
                    step.lesson for step in session(child, following(course, rule), day=0) if step.lesson
                ]
    assert lessons
    for each in lessons:
        assert each.text and is_plain(each.text), each.text
        for part in map(to_text, parts_of(each.blocks)):
            assert 0 < len(part.splitlines()) <= 40, part
