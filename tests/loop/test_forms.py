from collections import Counter
from random import Random

import pytest
from pupils import when

import learnloop

SKILL = """
[[skill]]
id = "times-{n}"
name = "Times {n}"
topic = "topic {n}"
grade = 3
[[skill.template]]
id = "sum-{n}"
draw = {{ a = "11..99" }}
question = "What is {{a}} x {n}?"
answer = "{{a * {n}}}"
[[skill.template]]
id = "story-{n}"
form = "story"
draw = {{ a = "11..99" }}
question = "A box holds {n} pens. How many do {{a}} boxes hold?"
answer = "{{a * {n}}}"
steps = [{{ ask = "How many boxes are there?", answer = "{{a}}" }}, "Each has {n}, so multiply."]
"""


@pytest.fixture
def child(tmp_path):
    path = tmp_path / "times.toml"
    path.write_text('name = "times"\n' + "".join(SKILL.format(n=n) for n in range(2, 12)))
    with learnloop.Engine(":memory:", curriculum=path) as engine:
        yield engine.add_learner("Sam", grade=3)


def practise(child, days, can):
    steps = []
    for day in days:
        for turn in range(12):
            step = child.next(at=when(day, turn))
            if step.rest:
                break
            steps.append(step)
            child.record(
                step, step.problem.answer if can(step.problem) else "1", seconds=20, at=when(day, turn)
            )
    return steps


def mastered(child, day):
    return [id for id, skill in child.state(at=when(day, 60)).skills.items() if skill.status == "mastered"]


def test_sums_alone_make_a_skill_secure_and_one_story_then_makes_it_mastered(child):
    for day in range(4):
        child.record(f"What is {20 + day} x 2?", str(40 + 2 * day), at=when(day))
    assert child.state(at=when(3, 1)).skills["times-2"].secure and mastered(child, 3) == []
    step = child.next(at=when(4), among=["times-2"])
    child.record(step, step.problem.answer, at=when(4))
    story = child.next(at=when(4, 1), among=["times-2"])
    child.record(story, story.problem.answer, at=when(4, 1))
    assert story.problem.form == "story" and mastered(child, 4) == ["times-2"]


def test_an_apps_own_results_have_no_form_and_need_none(child):
    for day in range(4):
        child.observe("times-2", True, at=when(day))
    assert mastered(child, 3) == ["times-2"]


def test_a_child_who_can_do_both_masters_skills_and_has_no_weak_form(child):
    steps = practise(child, range(5), lambda problem: True)
    assert Counter(step.problem.form for step in steps)["story"] >= 10
    assert len(mastered(child, 4)) == 10 and child.state(at=when(4, 60)).weak_forms == ()


def test_trouble_with_stories_is_named_taught_and_not_blamed_on_the_sums(child):
    steps = practise(child, range(8), lambda problem: problem.form != "story")
    state = child.state(at=when(7, 60))
    assert state.weak_forms == ("story",) and mastered(child, 7) == []
    assert any("can do the sums, but not when they are in a story" in each for each in state.notices)
    assert "but not when they are in a story" in child.brief(at=when(7, 60))
    assert sum(skill.secure for skill in state.skills.values()) >= 8
    late = steps[-36:]
    taught = [step.lesson for step in late if step.lesson and step.problem.form == "story"]
    assert taught and all("A box holds" in each.text and each.steps for each in taught)
    assert 0.15 < sum(step.problem.form == "story" for step in late) / len(late) < 0.5


def test_a_weak_form_is_cleared_once_it_goes_well(child):
    practise(child, range(6), lambda problem: problem.form != "story")
    practise(child, range(6, 14), lambda problem: True)
    assert child.state(at=when(13, 60)).weak_forms == () and len(mastered(child, 13)) >= 8


def test_trouble_with_one_skills_stories_names_no_form(child):
    practise(child, range(10), lambda problem: problem.template != "story-2")
    assert child.state(at=when(9, 60)).weak_forms == () and "times-2" not in mastered(child, 9)


def test_a_kindergartner_does_most_of_their_work_on_the_picture():
    with learnloop.Engine(":memory:") as engine:
        steps = practise(engine.add_learner("Kit", grade=0), range(3), lambda problem: True)
        kinds = Counter(engine.curriculum.subject.answer_input(step.problem).kind for step in steps)
    assert kinds["picture"] > len(steps) / 2


CLAIMS = """name = "claims"
[[misconception]]
id = "goes-by-length"
name = "Goes by length"
prevalence = 0.1
[[skill]]
id = "compare"
name = "Comparing"
grade = 4
[[skill.template]]
form = "claim"
draw = { a = "11..99", b = "1..9" }
where = "a < 10 * b"
question = "Which is more: 0.{a} or 0.{b}?"
choices = ["the first", "the second"]
shuffle = true
answer = "the second"
wrong.goes-by-length = "the first"
"""
LISTED_CLAIMS = CLAIMS.partition("[[skill.template]]")[0] + "".join(
    f'[[skill.item]]\nquestion = "Which is more: 0.{number} or 0.9?"\nchoices = ["the first", "the second"]\n'
    'answer = "the second"\nwrong.goes-by-length = "the first"\n'
    for number in range(11, 89)
)


@pytest.mark.parametrize(("share_wrong", "habits"), [(0.5, range(3)), (1, [12])])
@pytest.mark.parametrize("text", [CLAIMS, LISTED_CLAIMS], ids=["template", "listed"])
def test_guessing_between_two_choices_is_seldom_called_a_habit(tmp_path, text, share_wrong, habits):
    (path := tmp_path / "claims.toml").write_text(text)
    with learnloop.Engine(":memory:", curriculum=path) as engine:
        confirmed = 0
        for number in range(12):
            child, rng = engine.add_learner(str(number), grade=4), Random(number)
            for turn in range(12):
                answer = "the first" if rng.random() < share_wrong else "the second"
                child.record(engine.curriculum.problem("compare", seed=turn), answer, at=when(0, turn))
            found = child.state(at=when(1)).misconceptions.get("goes-by-length")
            confirmed += bool(found and found.status != "suspected")
    assert confirmed in habits
