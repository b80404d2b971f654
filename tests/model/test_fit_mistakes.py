"""What one class's wrong answers lead a fitted model to expect of the next child."""

import json
from functools import cache
from random import Random

import pandas as pd
import pytest
from banks import bank

from learnloop import Engine, Model, fit
from learnloop.analysis.model.training.course import opened

MATHS = opened(None)
BORROWS = ["65 - 27", "52 - 26", "73 - 48", "84 - 39"]
CARRIES = ["37 + 25", "48 + 26", "59 + 17"]
RARE, PARTNER = "zero-instead-of-borrow", "writes-carry-in-answer"


def answer(text, rule=None):
    problem = MATHS.parse(text)
    return MATHS.subject.follow(problem, (rule,))[0] if rule else problem.answer


def table(rows):
    return pd.DataFrame(rows, columns=["learner", "problem", "answer"])


@cache
def class_log():
    """A third of the class hold two rare rules. Many of the rest give 7 x 8 one answer that no rule does."""
    rows = []
    for pupil in range(24):
        holds = pupil % 3 == 0
        rows += [(pupil, text, answer(text, holds and RARE)) for text in BORROWS]
        rows += [(pupil, text, answer(text, holds and PARTNER)) for text in CARRIES]
        rows += [(pupil, "7 * 8", "4321" if pupil == 0 else "91" if pupil % 3 == 1 else "56")]
    return table(rows)


@cache
def class_model():
    return fit(class_log())


def expected(model, problem, *history, curriculum=None):
    with Engine(":memory:", model=model, curriculum=curriculum) as engine:
        child = engine.add_learner("Sam")
        for text, given in history:
            child.record(text, given)
        return child.predict(problem)


def chance_of(rule, model, problem, *history):
    return expected(model, problem, *history).wrong_answers.get(answer(problem, rule), 0.0)


def test_a_rule_that_a_class_followed_is_expected_first_on_a_problem_that_it_never_met():
    firsts = [next(iter(expected(model, "91 - 56").wrong_answers)) for model in (None, class_model())]
    assert firsts == [answer("91 - 56", "smaller-from-larger"), answer("91 - 56", RARE)]


def test_a_rule_that_its_users_kept_to_is_expected_again_more_than_one_that_they_dropped():
    once = table(
        (pupil, text, answer(text, pupil % 4 == place and RARE))
        for pupil in range(24)
        for place, text in enumerate(BORROWS)
    )
    seen = ("62 - 35", answer("62 - 35", RARE))
    assert chance_of(RARE, class_model(), "91 - 56", seen) > 0.7
    assert chance_of(RARE, fit(once), "91 - 56", seen) < 0.3


def test_only_rules_that_the_same_children_held_go_together():
    assert class_model().norms("maths").lift(MATHS, RARE, PARTNER) > 2
    log = class_log()
    apart = log.assign(learner=(log["learner"] + log["problem"].isin(CARRIES)) % 24)
    assert fit(apart).norms("maths").lift(MATHS, RARE, PARTNER) == 1


def test_a_shared_wrong_answer_is_expected_and_one_childs_own_is_not_kept(tmp_path):
    found = expected(class_model(), "7 x 8")
    assert next(iter(found.wrong_answers)) == "91"
    assert found.p_correct + sum(found.wrong_answers.values()) <= 1
    class_model().save(tmp_path / "model.json")
    assert (
        "4321"
        not in json.loads((tmp_path / "model.json").read_text())["norms"]["maths"]["wrong_answers"]["7 * 8"]
    )
    assert Model.load(tmp_path / "model.json") == class_model()


def test_a_careless_class_makes_no_rule_much_commoner():
    random = Random(0)
    careless = table(
        (pupil, text, str(int(answer(text)) + random.choice([0] * 6 + [-10, -2, -1, 1, 2, 10])))
        for pupil in range(24)
        for text in BORROWS + CARRIES
    )
    now, before = (model.norms("maths").usage(MATHS) for model in (fit(careless), Model.default()))
    assert max(now(rule) - before(rule) for rule in MATHS.misconceptions) < 0.05


def test_a_banks_common_wrong_answer_is_expected_until_the_key_is_mended_to_it(tmp_path):
    path = bank(tmp_path, 3)
    model = fit(table((pupil, "Word number 0?", "zebra") for pupil in range(6)), curriculum=path)
    assert list(expected(model, "Word number 0?", curriculum=path).wrong_answers) == ["zebra"]
    path.write_text(path.read_text().replace("bababa", "zebra"))
    assert not expected(model, "Word number 0?", curriculum=path).wrong_answers


def test_a_feature_that_a_class_found_hard_counts_against_problems_that_it_never_met():
    drawn = (MATHS.problem("dec-mul", seed=seed, own=True) for seed in range(160))
    problems = {each.text: each for each in drawn}
    hard, easy = (
        [text for text, each in problems.items() if ("unequal-places" in each.features) == has]
        for has in (True, False)
    )
    rows = [(n % 20, text, "7777") for n, text in enumerate(hard[1:41])]
    rows += [(n % 20, text, answer(text)) for n, text in enumerate(easy[1:41])]
    model = fit(table(Random(0).sample(rows, len(rows))))
    assert expected(model, easy[0]).p_correct - expected(model, hard[0]).p_correct > 0.4


@pytest.mark.parametrize(("grade", "counts"), [(2, True), (0, False)])
@pytest.mark.slow
def test_children_too_young_for_a_rule_say_little_of_how_common_it_is(grade, counts):
    found = fit(class_log().assign(grade=grade)).norms("maths").usage(MATHS)(RARE)
    assert (found > 0.1) == counts


def test_the_command_says_what_it_learned(cli, tmp_path):
    class_log().to_csv(log := tmp_path / "log.csv", index=False)
    lines = cli("fit", log, "--out", tmp_path / "model.json").out.splitlines()
    assert lines[1].endswith("1 pair that goes together and the commonest wrong answers to 8 problems.")
    assert {line.partition(": ")[2].capitalize() for line in lines[3:5]} == {
        MATHS.misconceptions[rule].name for rule in (RARE, PARTNER)
    }


def test_the_bundled_default_holds_nothing_of_any_single_problem():
    assert not Model.default().norms("maths").wrong_answers
    assert not any(name.startswith("item:") for name in Model.default().informed)
