from collections import Counter
from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from pupils import drill, following, knowing, right, session, when, wrong

import learnloop
from learnloop.planning.lesson_choice import choose_kind
from learnloop.state.lessons import together


def confirm_borrowing_bug(learner):
    for minute, answer in enumerate([("52 - 38", "26"), ("61 - 27", "46"), ("43 - 19", "36")]):
        learner.record(*answer, at=when(0, minute))


def up_to(maths, level):
    return {skill for skill in maths.skills if maths.graph.level[skill] <= level}


def test_a_newcomer_who_can_do_long_multiplication_gets_there_in_fifteen_problems(engine, maths):
    level = maths.graph.level[maths.parse("23 * 14").skill]
    child = engine.add_learner("Ada")
    steps = session(child, knowing(up_to(maths, level)), 0, problems=20)
    assert level in [maths.graph.level[step.problem.skill] for step in steps[:15]]
    learning = [maths.graph.level[step.problem.skill] for step in steps if step.purpose == "learn"]
    assert learning and all(abs(found - level) < 1 for found in learning)
    passed_over = child.state(at=when(1)).skills[maths.parse("57 - 23").skill]
    assert (passed_over.basis, passed_over.status, passed_over.attempts) == ("inferred", "new", 0)


def test_a_few_right_answers_vouch_only_for_what_they_rest_on(engine, maths):
    child = engine.add_learner("Eve")
    child.record("6 * 7", "42", at=when(0))
    inferred = {id for id, skill in child.state(at=when(0)).skills.items() if skill.basis == "inferred"}
    assert inferred and inferred <= set(maths.graph.ancestors(maths.parse("6 * 7").skill))


def test_a_newcomers_worksheet_stays_near_their_grade(engine, maths):
    steps = engine.add_learner("Flo", grade=4).plan(30, at=when(0))
    assert min(maths.skills[step.problem.skill].grade for step in steps) >= 2


def test_a_child_far_behind_their_grade_is_found_too(engine, maths):
    child = engine.add_learner("Bo", grade=4)
    steps = session(child, knowing(up_to(maths, 1.5)), 0, problems=18)
    assert max(maths.skills[step.problem.skill].grade for step in steps[-4:]) <= 2
    assert not any(step.rest for step in steps[:12])


@pytest.mark.slow
def test_a_single_hole_in_earlier_work_is_found(engine, maths):
    hole = maths.parse("503 - 247").skill
    child = engine.add_learner("Cy", grade=4)
    answer = knowing(up_to(maths, 4.5) - {hole, *maths.graph.dependents[hole]})
    steps = [step for day in range(12) for step in session(child, answer, day, problems=20)]
    assert any(step.lesson and step.lesson.about == hole for step in steps)


def test_five_misses_bring_an_easier_problem(sam, maths):
    hard = maths.parse("503 - 247").skill
    drill(sam, maths, hard, "-----", day=0)
    step = sam.next(at=when(0, 3))
    assert maths.graph.level[step.problem.skill] < maths.graph.level[hard]
    assert step.rest is None


@pytest.mark.slow
def test_mastered_skills_come_back_unasked_and_one_failure_resets_no_other(sam, maths):
    five = [maths.parse(text).skill for text in ("3 + 4", "9 - 4", "23 + 45", "57 - 23", "47 + 38")]
    for day in (0, 1, 3):
        for index, skill in enumerate(five):
            drill(sam, maths, skill, "+++", day, minute=2 * index)
    before = sam.state(at=when(4)).skills
    assert {before[skill].status for skill in five} == {"mastered"}

    drill(sam, maths, five[3], "-", day=4)
    after = sam.state(at=when(4, 1)).skills
    assert after[five[3]].due < before[five[3]].due
    assert all(after[skill].due == before[skill].due for skill in five if skill != five[3])

    asked = {step.problem.skill for day in range(5, 35) for step in session(sam, right, day, problems=10)}
    assert asked >= set(five)


def test_harder_work_counts_as_some_review_of_what_is_inside_it(sam, maths):
    outer = maths.parse("23 * 14").skill
    inner = maths.skills[outer].requires[0]
    for day in (0, 2):
        drill(sam, maths, inner, "+++", day)
    before = sam.state(at=when(3)).skills[inner].due
    drill(sam, maths, outer, "+", day=9)
    assert sam.state(at=when(10)).skills[inner].due > before


def test_skills_that_the_child_came_with_do_not_pile_up_as_due(sam, maths):
    for day in range(5):
        session(sam, knowing(up_to(maths, 2.4)), day, problems=15)
    skills = sam.state(at=when(12)).skills.values()
    assert sum(skill.secure for skill in skills) > 15
    assert sum(skill.secure and skill.due < when(12) for skill in skills) < 8


def test_a_holiday_leaves_no_wall_of_reviews(sam, maths):
    for day in range(8):
        session(sam, knowing(up_to(maths, 2 + day / 5)), day, problems=15)
    waiting = [skill for skill in sam.state(at=when(120)).skills.values() if skill.due]
    assert len(waiting) > 30 and all(skill.due < when(120) for skill in waiting)
    purposes = Counter(step.purpose for step in session(sam, right, 120, problems=15))
    assert 0 < purposes["review"] <= 6 and purposes["learn"] + purposes["check"] >= 5


def test_a_session_starts_easy_mixes_skills_and_ends_easy(sam, maths):
    child = knowing(up_to(maths, 2.4))
    session(sam, child, 0, problems=15)
    session(sam, child, 1, problems=15)
    steps = sam.plan(16, at=when(2))
    assert (steps[0].purpose, steps[-1].purpose) == ("warm-up", "finish")
    assert child(steps[0].problem) == steps[0].problem.answer
    assert len({step.problem.skill for step in steps if step.purpose == "learn"}) > 1
    assert len({step.problem.text for step in steps}) == 16
    assert steps[0] == sam.next(at=when(2)) == learnloop.Step.from_dict(steps[0].to_dict())


def test_a_skill_that_will_not_come_is_parked_and_its_prerequisites_are_tested(sam, maths):
    skill = maths.parse("52 - 38").skill
    for need in maths.skills[skill].requires:
        drill(sam, maths, need, "+++", day=0)
    drill(sam, maths, skill, "-+--+", day=1)
    drill(sam, maths, skill, "--+--", day=2)
    state = sam.state(at=when(3))
    assert state.skills[skill].status == "stuck" and state.skills[skill].parked_until > when(3)
    assert "set aside" in state.notices[0]
    asked = {step.problem.skill for step in session(sam, right, 3, problems=20)}
    assert skill not in asked and asked >= set(maths.skills[skill].requires)


def test_slowing_and_slipping_late_in_a_session_is_taken_for_tiredness(sam, maths):
    skill = maths.parse("47 + 38").skill
    drill(sam, maths, skill, "+" * 14, day=0)
    for turn, child in enumerate([right, wrong, right, wrong]):
        problem = maths.problem(skill, seed=50 + turn)
        sam.record(problem, child(problem), at=when(0, 8 + turn), seconds=55)
    assert "tired" in sam.next(at=when(0, 12)).rest


def test_a_slow_fact_comes_back_though_it_was_right(sam):
    for turn, text in enumerate(["6 * 7", "3 * 4", "7 * 8", "5 * 5", "4 * 6", "2 * 9"]):
        first, second = map(int, text.split("*"))
        sam.record(text, str(first * second), at=when(0, turn), seconds=14 if text == "7 * 8" else 3)
    assert sam.state(at=when(1)).slow_facts == ("7 * 8",)
    steps = session(sam, right, 1, problems=20)
    assert "7 * 8" in [step.problem.text for step in steps if step.purpose == "fluency"]


def test_two_suspects_get_a_problem_on_which_they_disagree(sam, maths):
    causes = [found.ids for found in sam.record("52 - 27", "35", at=when(0)).diagnosis.candidates[:2]]
    step = sam.next(at=when(0, 1))
    assert step.purpose == "probe"
    assert maths.subject.follow(step.problem, causes[0]) != maths.subject.follow(step.problem, causes[1])


def test_focus_steers_practice_for_a_week(engine, maths):
    child = engine.add_learner("Di", grade=4)
    fractions = set(child.focus("fractions", at=when(0)))
    steps = session(child, right, 1, problems=12)
    assert sum(step.problem.skill in fractions for step in steps) >= 8
    assert child.state(at=when(8)).focus == ()


def test_a_paused_skill_is_never_asked_until_it_is_resumed(sam, maths):
    confirm_borrowing_bug(sam)
    paused = set(sam.pause("subtraction", at=when(0, 5)))
    assert not paused & {step.problem.skill for day in (1, 2) for step in session(sam, right, day, 20)}
    sam.resume("subtraction", at=when(3))
    assert paused & {step.problem.skill for step in sam.plan(4, at=when(4))}


def test_a_skill_said_to_be_known_is_not_taught_until_answers_disagree(sam, maths):
    skill = maths.parse("52 - 38").skill
    sam.mark_known(skill, at=when(0))
    assert sam.state(at=when(0)).skills[skill].basis == "told"
    steps = [step for day in (1, 2) for step in session(sam, right, day, 15)]
    assert not [step for step in steps if step.problem.skill == skill and step.purpose == "learn"]
    drill(sam, maths, skill, "--", day=3)
    assert "You said" in sam.state(at=when(3, 9)).notices[0]


@pytest.mark.parametrize("manner", ["ignores lessons", "random", "always wrong"])
@pytest.mark.slow
def test_no_child_traps_the_planner_in_a_loop(sam, maths, manner):
    rng = Random(1)
    child = {
        "ignores lessons": following(maths, "smaller-from-larger"),
        "random": lambda problem: rng.choice([right, wrong, wrong])(problem),
        "always wrong": wrong,
    }[manner]
    confirm_borrowing_bug(sam)
    steps = [step for day in range(1, 15) for step in session(sam, child, day, problems=12)]
    assert max(Counter(step.problem.skill for step in steps).values()) < len(steps) * 0.4
    assert sum(bool(step.lesson) for step in steps) <= len(steps) / 3


def test_a_child_who_skips_everything_is_offered_other_things_and_then_a_stop(sam):
    steps = []
    for turn in range(7):
        steps.append(sam.next(at=when(0, turn)))
        sam.skip(steps[-1], at=when(0, turn))
    assert len({step.problem.skill for step in steps}) >= 3 and steps[-1].rest


def test_the_bandit_starts_from_all_learners_and_moves_toward_this_child():
    kinds = ["picture", "bridge"]
    pooled = {"on-skill/picture": (800, 1000), "on-skill/bridge": (500, 1000)}
    own = {"on-skill/picture": (2, 12), "on-skill/bridge": (11, 12)}
    for tallies, favourite in (({}, "picture"), (own, "bridge")):
        chosen = Counter(choose_kind(kinds, together(tallies, pooled), Random(seed)) for seed in range(1000))
        (kind, probability), times = chosen.most_common(1)[0]
        assert kind == favourite and 0.7 < probability < 1
        assert times / 1000 == pytest.approx(probability, abs=0.04)


def test_a_lesson_is_judged_by_a_later_session_not_by_the_next_answer(sam, maths):
    confirm_borrowing_bug(sam)
    lesson = next(step.lesson for step in session(sam, right, 1, problems=4) if step.lesson)
    # Written lessons are given in their order.
    assert lesson.probability == 1 and not sam.state(at=when(2)).lessons
    sam.record("74 - 29", "55", at=when(3))
    judged = sam.state(at=when(4)).lessons[lesson.kind]
    assert judged.trials == 1 and 0 < judged.successes < 1


def test_an_app_can_bring_its_own_planner():
    def first_problem_only(state, curriculum, at):
        return learnloop.Step(curriculum.parse("1 + 1"), "drill", "Ours.") if not state.attempts else None

    with learnloop.Engine(":memory:", planner=first_problem_only) as engine:
        sam = engine.add_learner("Sam")
        step = sam.next()
        assert step.reason == "Ours." and sam.record(step, "2").correct
        assert sam.next().reason != "Ours."


def test_a_child_who_always_takes_hints_is_not_held_on_one_skill(sam, maths):
    drill(sam, maths, "add-2d-carry", "+++++-", day=0)
    asked = Counter()
    for turn in range(60):
        at = when(turn // 12, 4 + turn % 12)
        step = sam.next(at=at)
        sam.record(step, step.problem.answer, at=at, assisted=True)
        asked[step.problem.skill] += 1
    assert max(asked.values()) <= 8


def test_other_wrong_answers_neither_reward_a_lesson_nor_clear_a_mistake(sam, maths):
    confirm_borrowing_bug(sam)
    buggy = following(maths, "smaller-from-larger")
    for day in range(1, 10):
        session(
            sam, lambda problem: problem.answer if buggy(problem) == problem.answer else wrong(problem), day
        )
    state = sam.state(at=when(10))
    assert state.misconceptions["smaller-from-larger"].status == "confirmed"
    assert state.misconceptions["smaller-from-larger"].probability > 0.85
    with sam._log.learner_record() as record:
        rewards = [tally for kind, tally in record.lessons.tallies.items() if kind.startswith("on-mistake")]
    assert "smaller-from-larger" in record.lessons.given and not rewards


def test_a_skill_said_to_be_known_against_its_record_is_checked_and_reported(sam, maths):
    drill(sam, maths, "sub-3d-zero", "----", day=0)
    sam.mark_known("sub-3d-zero", at=when(1))
    for day in range(2, 7):
        session(sam, knowing(set(maths.skills) - {"sub-3d-zero"}), day)
    assert any("You said" in notice for notice in sam.state(at=when(7)).notices)


def test_a_pause_outlasts_a_focus_and_any_skipping(sam, maths):
    sam.pause([skill for skill in maths.skills if skill != "sub-10"], at=when(0))
    sam.focus("subtraction", at=when(0))
    for turn in range(4):
        step = sam.next(at=when(1, turn))
        assert step.problem.skill == "sub-10"
        sam.skip(step, at=when(1, turn))


def test_an_answer_dated_later_today_does_not_hide_a_run_of_errors(sam):
    sam.record("2 + 2", "4", at=datetime.now(UTC) + timedelta(hours=3))
    for _ in range(6):
        step = sam.next()
        sam.record(step, wrong(step.problem))
    assert all(step.rest for step in sam.plan(3))


def test_one_problem_a_day_still_gets_past_the_warm_up(sam):
    confirm_borrowing_bug(sam)
    purposes = [session(sam, right, day, problems=1)[0].purpose for day in range(1, 30)]
    assert purposes[1] == "reteach" and purposes.count("warm-up") <= 3
