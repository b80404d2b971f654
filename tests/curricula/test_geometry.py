"""The course's geometry questions are solved from what is drawn, with no look at their formulas."""

from math import dist

import pytest

from learnloop.content import Picture
from learnloop.content.geometry import plane
from learnloop.curriculum.loader import load_curriculum


@pytest.fixture(scope="module")
def asked():
    course = load_curriculum("maths")

    def variants(skill, *templates):
        problems = [course.problem(skill, seed=seed) for seed in range(120)]
        assert {each.template for each in problems} >= set(templates)
        for problem in (each for each in problems if each.template in templates):
            blocks = course.subject.question_blocks(problem)
            yield problem, next(each for each in blocks if isinstance(each, Picture))

    return variants


def facts(part):
    """The words that are true of a shape."""
    if not part.is_polygon:
        return {part.name} & {"circle"}
    corners = part.outline()
    count, right = len(corners), sum(map(plane.is_right, plane.inside_angles(corners)))
    is_even, pairs = [list(range(count))] == plane.equal_sides(corners), plane.parallel_pairs(corners)
    tests = {
        "right triangle": count == 3 and right,
        "triangle": count == 3,
        "quadrilateral": count == 4,
        "pentagon": count == 5,
        "hexagon": count == 6,
        "parallelogram": count == 4 and pairs == 2,
        "rectangle": count == right == 4,
        "rhombus": count == 4 and is_even,
        "square": count == right == 4 and is_even,
        "parallel sides": pairs,
        "perpendicular sides": right,
        "the same length": is_even,
    }
    return {word for word, holds in tests.items() if holds} | {
        f"{count} {each}" for each in ("sides", "corners", "angles")
    }


def letters(tap, fits):
    return ", ".join(letter for letter, (part, *_) in zip("ABCDEF", tap.cards, strict=False) if fits(part))


def folds_onto_itself(part, angle):
    corners = part.outline()
    x, y = plane.middle(corners)
    level = [plane.turned((a - x, b - y), -angle - part.turn) for a, b in corners]
    return all(any(dist((a, -b), other) < 0.04 for other in level) for a, b in level)


@pytest.mark.parametrize(
    "names",
    [
        "name-shapes which-shape all-of-a-shape",
        "sides-and-corners this-many-sides equal-sides",
        "what-makes-a-shape true-examples",
        "polygons all-polygons",
        "quadrilaterals all-of-a-kind",
        "sort-by-sides-and-angles all-right-triangles all-with-sides",
        "shape-hierarchy all-in-the-family",
    ],
)
def test_the_right_cards_are_just_those_that_fit_the_words(asked, names):
    for problem, tap in asked(*names.split()):
        wanted = max(
            (word for card in tap.cards for word in facts(card[0]) if word in problem.wording), key=len
        )
        assert letters(tap, lambda part, wanted=wanted: wanted in facts(part)) == problem.answer, problem.text


def test_lines_of_symmetry_are_where_the_answers_say(asked):
    for problem, tap in asked("symmetry", "which-fold"):
        assert letters(tap, lambda part: folds_onto_itself(part, part.folds[0])) == problem.answer
    for problem, scene in asked("symmetry", "is-it-a-fold"):
        assert folds_onto_itself(scene.parts[0], scene.parts[0].folds[0]) == (problem.answer == "yes")
    for problem, scene in asked("symmetry", "how-many-folds"):
        (part,) = scene.parts
        corners = part.outline()
        through = [*corners, *map(plane.middle, plane.sides_of(corners))]
        ways = {round(plane.heading(plane.middle(corners), each) - part.turn, 1) % 180 for each in through}
        assert len({round(way) for way in ways if folds_onto_itself(part, way)}) == int(problem.answer)


def test_pieces_fill_their_whole(asked):
    def area(part):
        return abs(sum(a[0] * b[1] - a[1] * b[0] for a, b in plane.sides_of(part.outline()))) / 2

    for problem, scene in asked("build-shapes", "fill-with-pieces"):
        assert area(scene.parts[0]) == pytest.approx(int(problem.answer) * area(scene.parts[1]))
    for problem, tap in asked("join-shapes", "what-they-make"):
        assert area(tap.cards["ABC".index(problem.answer)][0]) == pytest.approx(sum(map(area, tap.parts)))
