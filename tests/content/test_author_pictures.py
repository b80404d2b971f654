"""An author's own image, coins and ruler."""

from base64 import b64encode

import pytest

import learnloop
from learnloop import CurriculumError, content
from learnloop.curriculum.loader import load_curriculum
from learnloop.explaining.working import as_asked
from learnloop.render import to_speech

DRAWING = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 9h9L4 0z"/></svg>'
DESCRIBED = 'image_description = "A shape with straight sides."'


@pytest.fixture
def bank(tmp_path):
    def write(keys):
        folder = tmp_path / "shapes"
        folder.mkdir()
        for file in (folder / "shape.svg", folder / "notes.txt", tmp_path / "private.svg"):
            file.write_bytes(DRAWING)
        (folder / "huge.png").write_bytes(bytes(1_000_001))
        (folder / "shapes.toml").write_text(
            'format = 1\nname = "shapes"\n[[skill]]\nid = "sides"\nname = "Sides"\ngrade = 1\n'
            f'[[skill.item]]\nquestion = "How many?"\nanswer = "3"\n{keys}\n'
        )
        return folder / "shapes.toml"

    return write


def test_an_image_is_shown_described_and_printed(bank, tmp_path):
    with learnloop.Engine(":memory:", curriculum=bank(f'image = "shape.svg"\n{DESCRIBED}')) as engine:
        problem = engine.curriculum.problem("sides", seed=0)
        blocks = engine.curriculum.subject.question_blocks(problem)
        sheet = learnloop.write_worksheet(engine.add_learner("Kim"), tmp_path / "sheet.html", problems=1)
    source = f"data:image/svg+xml;base64,{b64encode(DRAWING).decode()}"
    assert blocks[1] == content.Image(source, "A shape with straight sides.")
    assert "straight sides" in problem.prompt and "straight sides" in to_speech(blocks, pictures=True)
    assert as_asked(problem) == "How many?" and source in sheet.path.read_text("utf-8")


@pytest.mark.parametrize(
    ("keys", "block"),
    [
        ("coins = [1, 1, 1]", content.Coins((1, 1, 1))),
        ('coins = [2, 1]\ncoin_unit = "p"', content.Coins((2, 1), "p")),
        ("ruler = { from = 2, to = 5 }", content.Ruler(10, 2, 5)),
        ("ruler = { to = 5, second = { from = 1, to = 9 } }", content.Ruler(10, 0, 5, second=(1, 9))),
        ("ruler = { to = 5, counted = true }", content.Ruler(10, 0, 5, counted=True)),
    ],
)
def test_coins_and_a_ruler_are_drawn(bank, keys, block):
    course = load_curriculum(bank(keys))
    assert course.subject.question_blocks(course.problem("sides", seed=0))[1] == block


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('image = "shape.svg"', "needs an 'image_description'"),
        (f'image = "lost.png"\n{DESCRIBED}', "is not there"),
        (f'image = "../private.svg"\n{DESCRIBED}', "must be in the curriculum's folder"),
        (f'image = "notes.txt"\n{DESCRIBED}', "must end in"),
        (f'image = "huge.png"\n{DESCRIBED}', "larger than 1 MB"),
        ('coins = ["dime"]', "whole numbers"),
        ("ruler = { from = 7, to = 2 }", "'from' below 'to'"),
        ("ruler = { to = 2, second = { to = 11 } }", "within a 'length'"),
    ],
)
def test_a_faulty_picture_is_refused_with_the_cause(bank, keys, cause):
    with pytest.raises(CurriculumError, match=cause):
        load_curriculum(bank(keys))


def test_an_offered_item_that_needs_its_drawing_is_left_out_in_text(bank):
    scene = 'id = "cat"\nscene = [{ shape = "cat" }, { shape = "table", at = "0,3" }]'
    plain = '[[skill.item]]\nid = "square"\nquestion = "How many sides has a square?"\nanswer = "4"'
    with learnloop.Engine(":memory:", curriculum=bank(f"{scene}\n{plain}")) as engine:
        offer = sorted({engine.curriculum.problem("sides", seed=seed).item for seed in range(20)})
        children = [engine.add_learner(str(number), grade=1) for number in range(8)]
        asked = {child.next(among=offer, text_only=True).problem.answer for child in children}
    assert len(offer) == 2 and asked == {"4"}
