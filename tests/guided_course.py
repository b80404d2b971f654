"""A small course whose problems have asked steps, and a planner that gives a lesson with steps of its own."""

from learnloop import GuidedStep, Lesson, Step

COURSE = """
format = 1
name = "rugs"
title = "Rugs"

[[skill]]
id = "round"
name = "The way round a rug"
grade = 3
lesson = "Add all four sides."

[[skill.template]]
id = "rug"
draw = { w = "2..9", h = "11..19" }
question = "A rug is {w} m wide and {h} m long. How far is it all the way round?"
answer = "{2 * (w + h)} m"
hints = ["How many sides has it?"]
steps = [
    { ask = "How long are the two short sides?", answer = "{2 * w} m", say = "{w} + {w} = {2 * w}." },
    { ask = "And the two long sides?", answer = "{2 * h} m", say = "{h} + {h} = {2 * h}." },
    { ask = "So how far is it?", answer = "{2 * (w + h)} m", say = "{2 * w} + {2 * h} = {2 * (w + h)}." },
]
"""
LESSON = Lesson(
    "A rug has four sides. Walk along each.",
    about="round",
    steps=(
        GuidedStep("Sides", "How many sides has a rug?", "4", "It has 4 sides.", "Count the corners."),
        GuidedStep("Pairs", "Are the long sides alike?", "yes", "They face each other."),
    ),
)


def course_file(folder):
    path = folder / "rugs.toml"
    path.write_text(COURSE)
    return path


def teaching(*, on=(0,), purpose="learn"):
    """It asks one rug after another, with the lesson before those that it is told."""

    def planner(state, curriculum, at):
        done = state.attempts + state.skips
        lesson = LESSON if done in on else None
        return Step(curriculum.problem("round", seed=done), purpose, "For the test.", lesson)

    return planner
