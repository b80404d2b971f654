"""A keypad that a template names is on the screen, says its advice, and sends an answer that counts."""

import pytest

from learnloop import Engine

pytestmark = pytest.mark.slow

# The answer, the keys that give it, and some of what the guide says.
KEYS = {
    "decimal": ("4", ["4", "Point", "0"], "Tap the answer"),
    "fraction": ("2", ["2"], "Fill in the top"),
    "remainder": ("7 R 2", ["7", "Remainder", "2"], "Tap R"),
    "money": ("1.50", ["Dollars", "1", "Point", "5", "0"], "Tap the answer"),
    "time": ("3:05", ["3", "0", "5"], "Put in the hour"),
    "word": ("a b", ["a", "Space", "b"], "Tap the letters"),
    "sign": ("<", ["is less than"], "Tap one"),
}


@pytest.fixture
def engine(tmp_path, kind):
    (path := tmp_path / "keys.toml").write_text(
        f'name = "keys"\n[[skill]]\nid = "s"\nname = "S"\ngrade = 3\n[[skill.template]]\ninput = "{kind}"\n'
        f'draw = {{ n = "10..40" }}\nquestion = "What is in box {{n}}?"\nanswer = "{KEYS[kind][0]}"\n'
    )
    with Engine(curriculum=path) as engine:
        yield engine


@pytest.mark.parametrize("kind", KEYS)
def test_the_named_keypad_gives_the_answer(pick_up, look, engine, kind):
    sam, (_, keys, advice) = engine.add_learner("Sam", grade=3), KEYS[kind]
    tablet = pick_up("small phone")
    tablet.start("Sam", "Keys")
    tablet.heading("Question 1")
    tablet.tap(*keys)
    assert advice in tablet.bubble
    look(tablet)
    tablet.leave_by("Check")
    assert sam.history()[-1].correct
