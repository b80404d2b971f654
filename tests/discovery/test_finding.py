import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pandas as pd
import pytest

from learnloop import Curriculum, Engine, analysis
from learnloop.analysis.discovery import answers
from learnloop.curriculum.loader import load_curriculum
from learnloop.engine.store.workers import open_executor
from learnloop.errors import InvalidInput

SAMPLE = Path(__file__).parents[2] / "data" / "simulated_new_mistake.csv"
WRONG = ("ant", "bee", "cat")


def quiz(habit=None, children=24):
    """Rows of learner, item and answer. `habit` may give a child's answer to a question."""
    rng = Random(1)
    for child in range(children):
        for number in range(10):
            stray = rng.choice(WRONG) if rng.random() < 0.2 else "right"
            yield f"c{child}", f"q{number}", f"{(habit and habit(child, number, rng)) or stray} {number}"


def bank():
    rows = [
        {"id": f"q{n}", "question": f"Question {n}?", "answer": f"right {n}"}
        | {"choices": Random(n).sample([f"{word} {n}" for word in ("right", *WRONG)], 4)}
        for n in range(10)
    ]
    return Curriculum.from_rows(rows, name="quiz")


def bees(child, number, rng):
    if child < 6 and number < 4:
        return "bee"
    return "cat" if child >= 8 and number == 9 else None


def test_an_answer_that_recurs_and_a_group_are_found_and_adopted(logged):
    engine = logged(quiz(bees), bank())
    found = analysis.discover(engine)
    answer, group = found.itertuples()
    assert (answer.kind, answer.description) == ("answer", "Answers 'cat 9' to 'Question 9?'.")
    assert (group.kind, group.who) == ("group", [f"c{child}" for child in range(6)])
    assert json.loads(group.rule) == {"answers": {f"q{n}": f"bee {n}" for n in range(4)}}
    attempts = analysis.attempts(engine)
    evidence = attempts[attempts["learner"].isin(group.who) & attempts["id"].isin(group.evidence)]
    assert len(evidence) == group.answers == 24
    assert evidence["answer"].str.startswith("bee").all()

    rule = engine.adopt(group, "Thinks of bees")
    assert engine.learner("c0").state().misconceptions[rule.id].status == "confirmed"
    assert analysis.discover(engine)["id"].tolist() == [answer.id]


def test_neither_carelessness_nor_a_topic_that_some_never_learned_is_a_finding(logged):
    def guesses(child, number, rng):
        return rng.choice(WRONG) if child < 8 and number < 6 else None

    found = analysis.discover(logged(quiz(guesses), bank()))
    assert found.empty
    with Engine(":memory:") as empty:
        assert analysis.discover(empty).dtypes.equals(found.dtypes)


def test_another_apps_items_are_searched_but_need_a_curriculum_to_be_adopted(logged):
    rows = [(*row, row[2].startswith("right"), "science") for row in quiz(bees)]
    engine = logged(rows, columns=("learner", "item", "answer", "correct", "skill"))
    found = analysis.discover(engine)
    assert found["kind"].tolist() == ["answer", "group"]
    with pytest.raises(InvalidInput, match="has no question 'q9'"):
        engine.adopt(found.iloc[0], "Thinks of cats")


def test_items_that_an_app_marks_are_searched_and_adopted():
    items = Curriculum.from_rows([{"id": f"q{n}", "skill": "Science"} for n in range(10)], name="app")
    with Engine(":memory:", curriculum=items) as engine:
        for child in range(5):
            engine.add_learner(f"c{child}").record("q1", "The sun moves", correct=False)
        rule = engine.adopt(analysis.discover(engine).iloc[0], "Thinks that the sun moves")
        told = engine.add_learner("Ana").record("q1", "the sun moves.", correct=False)
        assert told.diagnosis.candidates[0].ids == (rule.id,)


def arithmetic(skills, method, children=12, holders=4):
    """Everybody slips now and then, and the first few follow the method."""
    maths, rng = load_curriculum("maths"), Random(2)
    problems = [maths.problem(rng.choice(skills), seed=seed, own=True) for seed in range(60)]
    for child in range(children):
        for problem in rng.sample(problems, 24):
            answer = int(problem.answer)
            if child < holders and rng.random() < 0.85:
                answer = method(*map(int, problem.text.split()[::2]))
            elif rng.random() < 0.2:
                answer = abs(answer + rng.choice((-10, -2, -1, 1, 2, 10)))
            yield f"c{child}", problem.text, str(answer)


def two_faults(first, second):
    """Writes 9 where the ones need a borrow, and takes 2 from the hundreds where the tens do."""
    tens = first // 10 - second // 10 - 10 * (first // 10 % 10 < second // 10 % 10)
    return abs(10 * tens + (9 if first % 10 < second % 10 else first % 10 - second % 10))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("skills", "method", "unseen"),
    [
        (["add-2d"], lambda a, b: a + b + 2, "81 + 17"),
        (["mul-2d-2d"], lambda a, b: a // 10 * (b // 10) * 100 + a % 10 + b % 10, "98 * 76"),
        (["sub-3d-borrow", "sub-3d-borrows"], two_faults, "921 - 345"),
    ],
    ids=["looks like a slip", "a long formula", "two changes"],
)
def test_a_procedure_is_found_and_predicts_a_new_problem(logged, skills, method, unseen):
    engine = logged(arithmetic(skills, method))
    [found] = analysis.discover(engine).itertuples()
    assert (found.kind, found.who) == ("procedure", ["c0", "c1", "c2", "c3"])
    assert found.predicted > found.held_out / 2
    rule = engine.adopt(found, "Found")
    expected = str(method(*map(int, unseen.split()[::2])))
    assert engine.curriculum.subject.follow(engine.curriculum.parse(unseen), (rule.id,)) == (expected,)


@pytest.mark.slow
def test_a_careless_class_and_a_known_rule_give_nothing(logged):
    assert analysis.discover(logged(arithmetic(["add-2d-carry"], lambda a, b: a + b - 10))).empty


@pytest.mark.slow
def test_real_errors_that_are_moved_between_problems_give_nothing(logged, shared):
    rows = pd.read_csv(shared / "children" / "mental-sums.csv").dropna(subset="answer")
    right = rows["problem"].map(lambda text: sum(map(int, text.split("+"))))
    errors = (pd.to_numeric(rows["answer"], errors="coerce") - right).fillna(0).astype(int)
    moved = (right + errors.sample(frac=1, random_state=0).to_numpy()).abs()
    assert analysis.discover(logged(zip(rows["pupil"], rows["problem"], moved, strict=True))).empty


@pytest.mark.slow
def test_an_executor_gives_the_same_findings(logged, monkeypatch):
    monkeypatch.setattr(answers, "JOB_READINGS", 60)
    engine = logged(arithmetic(["add-2d"], lambda a, b: a + b + 2))
    with open_executor(2) as processes, ThreadPoolExecutor(1) as threads:
        found = analysis.discover(engine, executor=processes)
        assert len(found) == 1
        pd.testing.assert_frame_equal(found, analysis.discover(engine, executor=threads))


@pytest.mark.slow
def test_the_sample_class_from_the_command_line(cli):
    cli("import", SAMPLE)
    [found] = json.loads(cli("discover", "--json", "--workers", 1).out)
    assert found["description"].startswith("When subtracting whole numbers: takes 2 from the next column")
    assert cli("adopt", found["id"], "Takes two", "--workers", 1).code == 0
    assert "Takes two" in cli("status", found["who"][0]).out


def test_the_commands_on_a_bank(cli, tmp_path):
    questions, log = tmp_path / "capitals.csv", tmp_path / "log.csv"
    questions.write_text("question,answer\nCapital of Australia?,Canberra\nCapital of Peru?,Lima\n")
    log.write_text(
        "learner,problem,answer\n" + "".join(f"c{n},Capital of Australia?,Sydney\n" for n in range(5))
    )
    options = ("--curriculum", questions, "--workers", 1)
    assert "no answers" in cli("discover", *options).out
    cli("import", log, "--curriculum", questions)
    assert "try --curriculum" in cli("discover", "--workers", 1).out
    assert (
        "5 learners, 5 answers\n  Answers 'Sydney' to 'Capital of Australia?'."
        in cli("discover", *options).out
    )
    [found] = json.loads(cli("discover", "--json", *options).out)
    assert found["predicted"] is None
    assert "a name too" in cli("adopt", found["id"], *options).err
    assert "No finding has the id" in cli("adopt", "found-0", "Name", *options).err
    cli("adopt", found["id"], "Names the largest city", *options)
    cli("adopt", found["id"], "--remedy", "The capital is where the government sits.", *options)
    assert "largest city" in (listed := cli("adopt", *options).out)
    assert "government sits" in listed
    assert "no new mistake" in cli("discover", *options).out
    assert "Dropped" in cli("adopt", found["id"], "--drop", *options).out
    assert json.loads(cli("adopt", "--json", *options).out) == []
