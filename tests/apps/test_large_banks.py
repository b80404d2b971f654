"""Untouched skills that are alike are weighed as one, which must change no belief and lose no skill."""

from datetime import UTC, datetime, timedelta

from learnloop import Curriculum, Engine

START = datetime(2025, 3, 3, 15, tzinfo=UTC)


def bank(skills, chained):
    rows = [
        {"question": f"Question {n} of {skill}?", "answer": f"word{n}", "skill": f"s{skill}"}
        | {"requires": f"s{skill - 1}" if chained and skill % 3 else ""}
        for skill in range(skills)
        for n in range(4)
    ]
    return Engine(":memory:", curriculum=Curriculum.from_rows(rows, name="made-up"))


def test_each_skill_is_believed_as_if_worked_out_alone():
    with bank(30, chained=True) as engine:
        kim = engine.add_learner("Kim", grade=1)
        for skill, correct in ((0, False), (5, True), (7, False)):
            kim.record(f"Question 0 of {skill}?", "", correct=correct)
        kim.mark_known("s12")
        with kim._log.beliefs(None) as beliefs:
            assert beliefs.all_known == {id: beliefs.known(id) for id in engine.curriculum.skills}


def test_every_skill_gets_its_turn():
    with bank(12, chained=False) as engine:
        kim, asked = engine.add_learner("Kim", grade=1), set()
        for turn in range(80):
            at = START + timedelta(days=turn // 10, minutes=turn)
            step = kim.next(at=at)
            kim.record(step, step.problem.answer, at=at)
            asked.add(step.problem.skill)
        assert asked == set(engine.curriculum.skills)
