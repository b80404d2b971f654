from datetime import UTC, datetime, timedelta

import pytest

from learnloop import Engine, diagnose
from learnloop.subjects.maths.catalogue import catalogue

START = datetime(2026, 3, 2, 16, tzinfo=UTC)


@pytest.fixture
def answered():
    """A new learner who has given these answers, written as "52 - 38 = 26; ...", and the time after."""
    with Engine(":memory:") as engine:

        def learner_after(work, grade=None):
            learner = engine.add_learner(f"child {len(engine.learners())}", grade=grade)
            for minute, line in enumerate(work.split("; ")):
                learner.record(*line.rsplit(" = ", 1), at=START + timedelta(minutes=minute))
            return learner, START + timedelta(hours=1)

        yield learner_after


def confirmed(learner, at):
    return {id for id, state in learner.state(at=at).misconceptions.items() if state.status != "suspected"}


def test_every_rule_has_its_words_and_all_the_words_have_a_rule(maths):
    assert set(catalogue().misconceptions) == set(maths.subject.own.misconceptions)
    assert not set(maths.misconceptions) & set(maths.skills)
    for entry in maths.misconceptions.values():
        words = (entry.name, entry.concept, entry.description, entry.remedy, entry.at_home)
        assert all(words)
        assert "".join(words).isascii()
        assert 0 < entry.prevalence < 0.5


def test_every_rule_shows_on_some_problem_and_is_diagnosed_and_explained_there(maths):
    subject = maths.subject
    # No skill asks these, but a parent may record them.
    problems = [
        maths.parse("3 - 5"),
        maths.parse_with_key("Al has 52 red pens, 9 hats and 30 blue pens. How many pens?", "82"),
    ]
    # A template's own mistakes are tried by `curriculum check`.
    unseen, built_in = set(subject.own.misconceptions), subject.own.skills
    for seed in range(40):
        for problem in problems if not seed else (maths.problem(id, seed=seed, own=True) for id in built_in):
            for rule in unseen.intersection(subject.rules_for(problem)):
                for wrong in subject.follow(problem, (rule,)):
                    assert (rule,) in [found.ids for found in diagnose(problem.text, wrong).candidates]
                    told = subject.show_mistake(problem, wrong, (rule,))
                    assert told.isascii()
                    assert "{" not in told
                    unseen.discard(rule)
        if not unseen:
            break
    assert unseen == set()


def test_a_rule_from_another_topic_does_not_apply(maths):
    problem = maths.parse("1/2 + 1/3")
    assert maths.subject.follow(problem, ("smaller-from-larger",)) == ()
    assert maths.subject.follow(problem, ("add-across", "no-such-rule")) == ()


def test_the_public_catalogues_examples_come_out_as_it_says(maths, shared_rows):
    for row in shared_rows("catalogue.tsv"):
        problem = maths.parse(row["example"])
        predicted = maths.subject.follow(problem, (row["id"],))
        assert maths.mark(problem, row["right_answer"]) == "right", row
        assert 1 in [maths.subject.match(problem, row["wrong_answer"], wrong) for wrong in predicted], row


def test_published_cases_get_their_expected_cause_first(shared_rows):
    cases = shared_rows("cases.csv")
    causes = [[found.ids for found in diagnose(case["problem"], case["answer"]).candidates] for case in cases]
    expected = [(case["expected"],) for case in cases]
    assert all(want in found for want, found in zip(expected, causes, strict=True))
    assert sum(want == found[0] for want, found in zip(expected, causes, strict=True)) >= 0.9 * len(cases)


@pytest.mark.parametrize(
    ("problem", "answer", "ids"),
    [
        ("52 - 38", "26", {"smaller-from-larger"}),
        ("5204 - 3867", "2663", {"smaller-from-larger"}),
        ("607 - 54", "147", {"left-aligns", "smaller-from-larger"}),
        ("47 + 38", "715", {"writes-carry-in-answer"}),
        ("23 * 14", "115", {"mul-no-shift"}),
        ("2.4 * 1.2", "7.2", {"mul-no-shift", "dec-mul-brings-point-down"}),
        ("612 / 6", "12", {"div-drops-inner-zero"}),
        ("3/5 + 2/5", "5/10", {"add-across"}),
        ("3/5 + 2/5", "1/2", {"add-across"}),
        ("2/3 * 1/2", "12/6", {"mul-common-denominator-kept"}),
        ("(3/5) / (1/4)", "2 2/20", {"div-remainder-over-denominator"}),
        ("8 + 4 = _ + 5", "12", {"equals-means-answer"}),
        ("2 + 3 * 4", "20", {"works-left-to-right"}),
        ("story how-many-more: 12, 5", "17", {"story-follows-keyword"}),
        ("story take-from: 52, 38", "26", {"smaller-from-larger"}),
        ("write 307", "3007", {"writes-number-as-heard"}),
        ("after 26", "26", {"repeats-the-number"}),
        ("57 + 1", "57", {"repeats-the-number"}),
        ("after 83", "90", {"jumps-to-next-ten"}),
        ("after 26", "29", {"jumps-to-nine"}),
        ("57 + 1", "8", {"counts-from-ones-digit"}),
        ("93 + 1", "40", {"answers-with-any-ten"}),
        ("40 - 1", "49", {"repeats-the-ten"}),
        ("round 3847 to 10", "4000", {"round-wrong-place"}),
        ("round 87 to 10", "100", {"round-wrong-place"}),
        ("round 34.56 to 0.1", "30", {"round-wrong-place"}),
        ("round 3847 to 100", "3850", {"round-to-smaller-place"}),
        ("round 3.456 to 0.1", "3.46", {"round-to-smaller-place"}),
        ("0.6 * 0.5", "0.03", {"dec-mul-drops-zero-first"}),
        ("0.2 * 0.4", "0.008", {"dec-mul-miscounts-places"}),
        ("31 * 3.2", "12.8", {"mul-no-shift"}),
        ("4.8 / 0.2", "240", {"dec-div-misplaces-point"}),
        ("3.4 * 100", "3400", {"dec-shifts-miscounted"}),
        ("Double 14", "7", {"divides-instead-of-multiplies"}),
        ("0.6 * 3", "0.2", {"divides-instead-of-multiplies"}),
        ("3/4 of 24", "32", {"divides-instead-of-multiplies"}),
        ("6 / 0.5", "3", {"multiplies-instead-of-divides"}),
        ("3 - 5", "8", {"adds-instead-of-subtracts"}),
        ("6/8 = _/4", "12", {"equivalent-scales-wrong-way"}),
        ("20 / _ = 4", "80", {"blank-always-uses-opposite"}),
        ("2 * _ + 3 = 11", "7", {"blank-uses-shown-operation"}),
    ],
)
def test_a_wrong_answer_is_traced_to_its_procedure(problem, answer, ids):
    diagnosis = diagnose(problem, answer)
    assert (diagnosis.kind, set(diagnosis.candidates[0].ids)) == ("misconception", ids)


def test_changing_a_unit_the_wrong_way_is_no_mistake_about_multiplying():
    assert diagnose("3 m = _ cm", "0.03").candidates == ()


def test_a_misconception_can_come_with_a_slip():
    best = diagnose("5204 - 3867", "2664").candidates[0]
    assert (best.ids, best.with_slip) == (("smaller-from-larger",), True)


def test_a_short_answer_is_a_rule_with_a_slip_only_from_a_child_who_uses_the_rule(answered):
    assert diagnose("65 - 27", "43").kind == "unexplained"
    learner, at = answered("52 - 38 = 26; 61 - 27 = 46; 43 - 19 = 36")
    best = learner.record("65 - 27", "43", at=at).diagnosis.candidates[0]
    assert (best.ids, best.with_slip) == (("smaller-from-larger",), True)


def test_one_more_or_less_is_counted_and_has_no_column_mistakes(maths):
    for text in ("57 + 1", "1 + 39", "40 - 1", "57 - 1"):
        problem = maths.parse(text)
        rules = [maths.misconceptions[id] for id in maths.subject.rules_for(problem)]
        assert problem.layout is None
        assert rules
        assert [rule.id for rule in rules if rule.first_grade] == []
    assert diagnose("100 - 1", "109").kind == "misconception"


@pytest.mark.parametrize(
    ("problem", "answer", "young", "older"),
    [
        ("45 + 3", "8", "unexplained", "misconception"),
        ("37 + 24", "51", "slip", "misconception"),
        ("after 26", "26", "misconception", "slip"),
    ],
)
def test_the_same_answer_has_another_cause_at_another_age(answered, problem, answer, young, older):
    for grade, kind in ((0, young), (3, older)):
        learner, at = answered("2 + 2 = 4", grade)
        assert learner.record(problem, answer, at=at).diagnosis.kind == kind


def test_a_childs_own_answers_outweigh_their_age(answered):
    columns = "52 - 38 = 26; 61 - 27 = 46; 43 - 19 = 36; 74 - 28 = 54"
    assert confirmed(*answered(columns, grade=0)) == {"smaller-from-larger"}
    counting = "after 26 = 30; after 43 = 50; 62 + 1 = 70; after 84 = 90"
    assert confirmed(*answered(counting, grade=3)) == {"jumps-to-next-ten"}


def test_a_rules_fraction_counts_in_larger_terms_only_over_a_bottom_of_the_problem(maths):
    problem = maths.parse("3/5 - 1/4")
    assert maths.subject.match(problem, "8/20", "2/5") > 0
    assert maths.subject.match(problem, "6/15", "2/5") == 0


@pytest.mark.parametrize(
    ("problem", "answer", "kind"),
    [
        ("47 + 38", "86", "slip"),
        ("8 + 5", "12", "slip"),
        ("4000 + 235", "4253", "slip"),
        ("3/5 + 1/4", "18/20", "slip"),
        ("52 - 38", "5755488", "unexplained"),
        ("1/2 + 1/3", "13/47", "unexplained"),
    ],
)
def test_one_answer_is_a_misconception_a_slip_or_unexplained(problem, answer, kind):
    assert diagnose(problem, answer).kind == kind


def test_a_rule_seen_on_two_digits_is_expected_on_three_and_in_decimals(answered):
    learner, at = answered("52 - 38 = 20; 61 - 27 = 40; 43 - 19 = 30")
    for problem, expected in (("534 - 268", "300"), ("5.2 - 3.8", "2.0")):
        likely = learner.predict(problem, at=at).wrong_answers
        assert max(likely, key=likely.get) == expected


def test_of_two_rules_that_fit_every_answer_the_commoner_is_believed(answered):
    work = "; ".join(f"{n} * 0 = {n}" for n in range(3, 9))
    assert confirmed(*answered(work)) == {"times-zero-keeps-number"}


def test_a_rule_that_looks_like_a_slip_needs_consistency(answered):
    steady = "8 + 5 = 12; 7 + 6 = 12; 9 + 5 = 13; 8 + 7 = 14; 9 + 7 = 15; 6 + 5 = 10"
    now_and_then = "8 + 5 = 12; 7 + 6 = 13; 9 + 5 = 14; 8 + 7 = 14; 9 + 7 = 16; 6 + 5 = 11; 9 + 4 = 12"
    assert confirmed(*answered(steady)) == {"count-on-includes-start"}
    assert confirmed(*answered(now_and_then)) == set()


def test_unexplained_answers_are_described_by_how_they_look(maths):
    assert maths.subject.pattern(maths.parse("52 - 38"), "38") == "repeat a number from the question"
    assert maths.subject.pattern(maths.parse("52 - 38"), "19") is None
