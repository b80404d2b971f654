"""A question that no skill is about is an answer in the tables, and never a skill."""

import pytest

import learnloop
from learnloop import analysis
from learnloop.errors import InvalidInput

SHEET = "52 - 38 = 14\n61 - 27 = 46\n3 weeks = 21 days\n4 weeks = 40 days"


@pytest.fixture(scope="module")
def attempts():
    with learnloop.Engine(":memory:") as engine:
        for name in ("Sam", "Kim", "Ann"):
            learnloop.record_homework(engine.add_learner(name, grade=3), SHEET)
        return analysis.attempts(engine)


def test_its_skill_is_empty(attempts):
    assert list(attempts["skill"].isna()) == [False, False, True, True] * 3


@pytest.mark.parametrize("dropped", [[], ["skill", "correct"]])
def test_the_tables_of_skills_leave_it_out_and_items_keeps_it(attempts, dropped):
    log, skills = attempts.drop(columns=dropped), set(attempts["skill"].dropna())
    assert set(analysis.hard_skills(log)["skill"]) == set(analysis.learning_curves(log)["skill"]) == skills
    assert analysis.items(log).set_index("item")["skill"].isna().sum() == 2


def test_a_log_of_nothing_else_has_no_skills(attempts):
    log = attempts[attempts["skill"].isna()]
    assert analysis.hard_skills(log).empty and analysis.learning_curves(log).empty
    with pytest.raises(InvalidInput, match="that a skill is about"):
        learnloop.fit(log)


@pytest.mark.parametrize("curriculum", ["maths", "spelling"])
def test_a_model_is_fitted_as_if_it_were_not_there(attempts, curriculum, tmp_path):
    for name, log in (("all", attempts), ("some", attempts.dropna(subset="skill"))):
        learnloop.fit(log, curriculum=curriculum).save(tmp_path / name)
    assert (tmp_path / "all").read_text() == (tmp_path / "some").read_text()


def test_an_evaluation_says_how_many_it_left_out(attempts):
    notes = analysis.evaluate(attempts, model=learnloop.Model.default()).notes
    assert [note for note in notes if "Left out" in note] == ["Left out 6 answers that no skill is about."]


def test_a_sum_without_its_skill_is_still_refused(attempts):
    with pytest.raises(InvalidInput, match="skill"):
        analysis.hard_skills(attempts.assign(skill=None))


def test_its_skill_is_empty_in_a_file_too(tmp_path):
    (tmp_path / "log.csv").write_text("learner,problem,answer\nSam,52 - 38,14\nSam,3 weeks = _ days,21\n")
    assert list(analysis.read_attempts(tmp_path / "log.csv")["skill"].isna()) == [False, True]
