"""The chance of a right answer on a curriculum's own skills, as a learner gives it and as `fit` learns it."""

import json
from datetime import UTC, datetime, timedelta
from functools import cache
from random import Random

import pandas as pd
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from learnloop import Engine, FileError, InvalidInput, Model, fit
from learnloop.analysis import evaluate
from learnloop.analysis.model.training.course import opened
from learnloop.engine.store.workers import open_executor

START = datetime(2026, 3, 2, 16, tzinfo=UTC)
MATHS = opened(None)


class Child:
    def __init__(self, engine, grade=2):
        self.learner, self.at = engine.add_learner(f"Child {len(engine.learners())}", grade=grade), START
        self.seed = 0

    def answers(self, problem, answer):
        self.at += timedelta(seconds=40)
        self.learner.record(problem, answer, at=self.at)
        return self

    def tries(self, skill, results, days_later=0):
        self.at += timedelta(days=days_later)
        for right in results:
            self.seed += 1
            # Mastery needs more than one form, but only a built-in problem takes any number as a miss.
            problem = MATHS.problem(skill, seed=self.seed, own=not right)
            self.answers(problem, problem.answer if right else str(7000 + 13 * self.seed))
        return self

    def expects(self, problem=None, **skill):
        return self.learner.predict(problem, at=self.at, **skill)

    def state(self, skill):
        return self.learner.state(at=self.at).skills[skill]


@pytest.fixture(scope="module")
def engine():
    with Engine(":memory:") as engine:
        yield engine


@pytest.mark.parametrize("grade", [2, None])
def test_a_borrowing_mistake_made_once_is_expected_again_and_only_where_it_would_show(engine, grade):
    habit, other = (Child(engine, grade).answers("65 - 27", answer) for answer in ("42", "91"))
    again = habit.expects("62 - 25")
    assert next(iter(again.wrong_answers)) == "43"
    assert 0.6 < again.wrong_answers["43"] < 0.85
    assert again.p_correct < 0.15
    assert again.p_correct < other.expects("62 - 25").p_correct / 2
    assert again.p_correct + sum(again.wrong_answers.values()) <= 1
    assert habit.expects("68 - 25").p_correct == other.expects("68 - 25").p_correct


def test_a_mastered_skill_is_likely_even_after_a_poor_start_and_a_holiday(engine):
    child = Child(engine).tries("mul-2d-1d", [0] * 8).tries("sub-2d-borrow", [0] * 6 + [1] * 6)
    child.tries("sub-2d-borrow", [1] * 5, days_later=2)
    for days in (0, 14):
        child.at += timedelta(days=days)
        found = child.state("sub-2d-borrow")
        assert found.status == "mastered"
        assert found.p_correct >= 0.75


def test_a_stuck_skill_is_unlikely_even_for_a_strong_child(engine):
    child = Child(engine, grade=4).tries("add-2d", [1] * 15).tries("add-2d-carry", [0, 0, 1, 0] * 4)
    found = child.state("add-2d-carry")
    assert found.status == "stuck"
    assert found.p_correct < 0.5


def test_untried_work_far_above_or_below_the_child_follows_their_level(engine):
    young, old = Child(engine, grade=0).tries("add-5", [1] * 8), Child(engine, grade=6)
    for skill in ("frac-add-like", "frac-sub-like", "dec-add", "mul-2d-1d"):
        assert young.expects(skill=skill).p_correct < 0.3
        assert young.expects(MATHS.problem(skill, seed=0)).p_correct < 0.4
    for skill in ("add-10", "sub-2d-borrow", "add-2d-carry"):
        assert old.expects(skill=skill).p_correct > 0.75


def test_a_choice_of_two_stays_near_one_half_for_a_child_who_knows_nothing(engine):
    child = Child(engine, grade=0).tries("add-5", [0] * 6)
    assert child.expects(skill="odd-even").p_correct >= 0.49
    for _ in range(12):
        child.learner.observe("odd-even", False, at=child.at)
    for seed in range(5):
        assert child.expects(MATHS.problem("odd-even", seed=seed)).p_correct >= 0.49


# Each with its right answer first, then answers that rules give, and one that none does.
SUMS = {
    "65 - 27": ("38", "42", "48", "700"),
    "52 - 26": ("26", "34", "36", "700"),
    "13 - 7": ("6", "14", "7", "700"),
    "68 - 23": ("45", "91", "44", "700"),
    "37 + 24": ("61", "51", "511", "700"),
    "7 * 8": ("56", "54", "15", "700"),
}


@settings(max_examples=12, phases=[Phase.generate])
@given(st.lists(st.tuples(st.sampled_from(list(SUMS)), st.integers(0, 3)), max_size=6), st.data())
def test_a_wrong_answer_never_leaves_an_estimate_above_a_right_one(engine, history, data):
    last, mistake = data.draw(st.tuples(st.sampled_from(list(SUMS)), st.integers(1, 3)))
    right, wrong = Child(engine), Child(engine)
    for child, choice in ((right, 0), (wrong, mistake)):
        for problem, which in (*history, (last, choice)):
            child.answers(problem, SUMS[problem][which])
    for problem in SUMS:
        # A change in the belief that is too small to pass along the graph may fall either way.
        assert wrong.expects(problem).p_correct <= right.expects(problem).p_correct + 0.005


@cache
def class_log(learners=30):
    """Everyone finds 7 x 8 very hard and the other facts easy. One in three takes smaller from larger."""
    random, rows = Random(0), []
    for pupil in range(learners):
        for fact in random.sample(["7 * 8", "6 * 7", "9 * 6", "8 * 8"], 4):
            right = random.random() < (0.05 if fact == "7 * 8" else 0.9)
            rows.append((pupil, fact, MATHS.parse(fact).answer if right else "700"))
        for problem in ("65 - 27", "52 - 26"):
            rows.append((pupil, problem, SUMS[problem][pupil % 3 == 0]))
    return pd.DataFrame(rows, columns=["learner", "problem", "answer"])


@cache
def class_model():
    return fit(class_log())


def as_learners_predict(log, model=None):
    chances = []
    with Engine(":memory:", model=model) as engine:
        for name, rows in log.astype(object).where(log.notna(), None).groupby("learner", sort=False):
            learner = engine.add_learner(str(name), grade=rows.iloc[0].get("grade"))
            for row in rows.to_dict("records"):
                at, taken = row.get("at"), {"seconds": row.get("seconds")}
                if row.get("problem"):
                    chances.append(learner.predict(row["problem"], at=at).p_correct)
                    learner.record(row["problem"], row["answer"], at=at, **taken)
                else:
                    chances.append(learner.predict(skill=row["skill"], at=at).p_correct)
                    learner.observe(row["skill"], row["correct"], at=at, **taken)
    # Without times, a learner's answers are still some milliseconds apart.
    return pytest.approx(chances, abs=1e-9 if "at" in log else 1e-3)


SOME = class_log().head(18)
TIMED = SOME.assign(at=[START + timedelta(hours=n**2 / 5) for n in range(18)], seconds=[20, 1, None] * 6)
OBSERVED = TIMED[["learner", "at"]].assign(skill=["add-10", "piano", "add-20~~piano"] * 6, correct=[1, 0] * 9)
TABLES = {
    "problems and answers alone": SOME,
    "with times, rushed answers and a grade": TIMED.assign(grade=3),
    "skills from inside and outside": OBSERVED,
    "some of each": pd.concat([TIMED[::2], OBSERVED[1::2]]).sort_index(),
}


@pytest.mark.parametrize("name", TABLES)
def test_evaluate_scores_what_a_learner_predicts(name):
    for model in (Model.default(), class_model()):
        found = evaluate(TABLES[name], model=model).predictions.tolist()
        assert found == as_learners_predict(TABLES[name], model)


@pytest.mark.slow
def test_worker_processes_replay_alike():
    with open_executor(2) as executor:
        found = evaluate(TIMED, model=class_model(), executor=executor)
    assert found.predictions.tolist() == as_learners_predict(TIMED, class_model())


def test_the_commands_fit_and_score_as_the_library_does(cli, tmp_path):
    class_log().to_csv(log := tmp_path / "log.csv", index=False)
    cli("fit", log, "--out", tmp_path / "model.json")
    assert Model.load(tmp_path / "model.json") == class_model()
    scores = json.loads(cli("evaluate", log, "--json", "--model", tmp_path / "model.json").out)["scores"]
    assert scores == evaluate(class_log(), model=class_model()).to_dict()["scores"]
    assert scores["given model"]["log_loss"] < scores["default model"]["log_loss"] - 0.1


def test_a_score_in_a_column_called_grade_is_no_school_grade():
    plain, scored = (evaluate(log, model=Model.default()) for log in (SOME, SOME.assign(grade=[0, 1] * 9)))
    assert plain.predictions.equals(scored.predictions)


def test_blank_answers_are_left_out_with_a_note_and_an_unreadable_problem_is_refused():
    found = evaluate(SOME.assign(answer=SOME["answer"].where(SOME.index != 4)), model=Model.default())
    assert 4 not in found.predictions.index
    assert "Left out 1 answer" in found.notes[0]
    with pytest.raises(InvalidInput, match=r"Row '4' needs .* the maths curriculum"):
        fit(SOME.assign(problem=SOME["problem"].where(SOME.index != 4, "Why is the sky blue?")))


@pytest.mark.parametrize("curriculum", ["maths", "spelling"], ids=["with the curriculum", "without it"])
def test_an_item_that_nearly_everyone_misses_stays_unlikely(curriculum):
    facts = class_log(100)[lambda log: log["problem"].str.contains("*", regex=False)]
    log = facts.assign(skill="mul-6-9", item=facts["problem"], correct=facts["answer"] != "700")
    with Engine(":memory:", model=fit(log.drop(columns="problem"), curriculum=curriculum)) as engine:
        child = Child(engine, grade=None).answers("6 * 7", "42")
        assert 0.02 < child.expects("7 * 8").p_correct < 0.15
        assert child.expects("8 * 8").p_correct > 0.8


def test_a_model_file_may_not_turn_the_belief_upside_down(tmp_path):
    class_model().save(path := tmp_path / "model.json")
    data = json.loads(path.read_text())
    path.write_text(json.dumps(data | {"informed": data["informed"] | {"belief": -1}}))
    with pytest.raises(FileError, match="'belief' must not be negative"):
        Model.load(path)
