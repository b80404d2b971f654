"""The borrowing story in every subject: noticed, taught, resolved after a gap, and relapsed."""

import pytest
from pupils import following, right, session, when

import learnloop

STORIES = [
    ("maths", "smaller-from-larger", 2, ["52 - 38", "61 - 27", "43 - 19", "74 - 29"]),
    ("spelling", "no-doubling", 2, ["hop + ing", "run + ing", "past of stop", "blog + ing"]),
    ("spelling", "keeps-y", 2, ["plural of baby", "plural of city", "cry + s", "plural of pony"]),
    ("spelling", "regular-past", 2, ["past of go", "past of see", "past of eat", "past of fall"]),
    ("measures", "next-hour", 2, "clock-five"),
    ("measures", "counts-coins", 2, "mixed-coins"),
    ("measures", "big-thing-big-unit", 3, "choose-unit"),
]


def showing(curriculum, rule, problems):
    """Four different problems on which the rule shows."""
    if isinstance(problems, list):
        return list(map(curriculum.parse, problems))
    drawn = dict.fromkeys(curriculum.problem(problems, seed=seed) for seed in range(60))
    # A pick between two may well be a guess, and takes more answers to tell.
    drawn = [each for each in drawn if len(each.choices) != 2]
    return [problem for problem in drawn if curriculum.subject.follow(problem, (rule,))][:4]


@pytest.mark.parametrize(("name", "rule", "grade", "problems"), STORIES, ids=[story[1] for story in STORIES])
def test_a_mistake_is_noticed_taught_resolved_after_a_gap_and_can_relapse(name, rule, grade, problems):
    with learnloop.Engine(curriculum=name) as engine:
        sam, mistaken = engine.add_learner("Sam", grade=grade), following(engine.curriculum, rule)
        *first, later = showing(engine.curriculum, rule, problems)

        def after_missing(problem, day, minute=0):
            sam.record(problem, mistaken(problem), at=when(day, minute))
            return status(day)

        def status(day):
            return sam.state(at=when(day, 120)).misconceptions[rule].status

        def shows(step):
            return mistaken(step.problem) != step.problem.answer

        def teaches(steps):
            return any(step.lesson and step.lesson.about == rule and shows(step) for step in steps[:4])

        assert after_missing(first[0], day=0) == "suspected"
        assert any(step.purpose == "probe" and shows(step) for step in sam.plan(4, at=when(1)))
        after_missing(first[1], day=1)
        assert after_missing(first[2], day=1, minute=1) == "confirmed"

        assert teaches(session(sam, right, day=2))
        assert status(2) == "resolving"
        assert any(step.purpose == "check" and shows(step) for step in session(sam, right, day=6))
        assert status(6) == "resolved"

        assert not teaches(sam.plan(4, at=when(39)))
        # One wrong choice out of three may be a guess, so there it takes a second.
        assert after_missing(later, day=39) == "relapsed" or after_missing(first[0], 39, 1) == "relapsed"
        assert teaches(sam.plan(4, at=when(40)))


def test_one_child_studies_several_curricula_in_one_database(saved, sound):
    work = [
        ("maths", "52 - 38", "26", "smaller-from-larger"),
        ("spelling", "hop + ing", "hoping", "no-doubling"),
        ("measures", "How many cents are 3 dimes worth?", "3", "counts-coins"),
        (saved(sound), "What is the capital of Australia?", "a", "biggest"),
        (
            saved("question,answer,wrong,mistake\nhop + ing,x,y,Mine", "spelling.csv"),
            "hop + ing",
            "y",
            "mine",
        ),
    ]
    with learnloop.Engine() as engine:
        engine.add_learner("Sam", grade=2)
    for curriculum, problem, answer, _ in work:
        with learnloop.Engine(curriculum=curriculum) as engine:
            engine.learner("Sam").record(problem, answer, at=when(0))
    for curriculum, _, _, rule in work:
        with learnloop.Engine(curriculum=curriculum) as engine:
            state = engine.learner("Sam").state(at=when(1))
        assert rule in state.misconceptions and set(state.misconceptions) <= set(
            engine.curriculum.misconceptions
        )
        # Maths and measures are one record.
        answers = 2 if engine.curriculum.name == "maths" else 1
        assert sum(skill.attempts for skill in state.skills.values()) == answers


def test_practice_goes_on_after_an_answered_item_is_deleted(cli, saved, sound):
    path = saved(sound)
    assert cli("practice", "Sam", "--curriculum", path, stdin="Zürich\na\n" * 3).code == 0
    saved(sound.replace("Switzerland", "the Swiss").replace("Australia", "Oz"))
    for command in ("practice", "status", "history", "brief"):
        assert cli(command, "Sam", "--curriculum", path).code == 0
    assert cli("check").code == 0


@pytest.mark.slow
def test_a_teachers_curriculum_gives_a_report_and_a_worksheet(cli, saved, sound, tmp_path):
    options = ("--curriculum", saved(sound.replace("of Australia", "of <b>Australia")))
    assert cli("practice", "Sam", *options, stdin="Zürich\na\n" * 3).code == 0
    for command, expected in [("report", "Capitals of Europe"), ("worksheet", "What is the capital of")]:
        assert cli(command, "Sam", "--out", tmp_path / f"{command}.html", *options).code == 0
        page = (tmp_path / f"{command}.html").read_text(encoding="utf-8")
        assert expected in page and "<b>Australia" not in page
