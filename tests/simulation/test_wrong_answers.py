from random import Random

from learnloop.curriculum.loader import load_curriculum
from learnloop.simulation.errors import wrong_answer


class Unlucky(Random):
    """Every number that it draws is the largest, so no slip stays on a small grid."""

    def random(self):
        return 0.99

    def randint(self, low, high):
        return high


def test_a_wrong_point_is_found_when_every_slip_falls_off_the_grid(monkeypatch):
    maths = load_curriculum("maths")
    drawn = (maths.problem("lines-and-rays", seed=seed) for seed in range(200))
    problem = next(each for each in drawn if each.answer.startswith("("))
    # Nor does another problem of the skill lend its answer.
    monkeypatch.setattr(type(maths), "problem", lambda *_, **__: problem)
    assert maths.mark(problem, wrong_answer(maths, problem, Unlucky(0))) == "wrong"
