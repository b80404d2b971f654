"""`learnloop teach`: a lesson now, on what a parent names or on what is most needed."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from learnloop.cli.common import CurriculumOption, Db, ModelOption, Name, open_engine
from learnloop.cli.terminal.screen import Screen
from learnloop.cli.terminal.waiting import patiently

if TYPE_CHECKING:
    from learnloop import Question


def command(
    name: Name,
    topic: Annotated[
        list[str] | None,
        typer.Argument(metavar="[TOPIC]", help="A skill, topic or mistake. Default: the one most needed."),
    ] = None,
    curriculum: CurriculumOption = None,
    model: ModelOption = None,
    db: Db = None,
) -> None:
    """Give a lesson now, and two problems to try. Ask again for another explanation."""
    from learnloop.cli.terminal.session import TerminalSession

    screen = Screen()
    with open_engine(db, curriculum, model) as engine:
        learner = engine.learner(name)
        session = patiently(partial(learner.start_lesson, " ".join(topic) if topic else None))
        question = patiently(session.current)
        if question and (lesson := question.lesson):
            course = engine.curriculum
            matter = course.misconceptions.get(lesson.about) or course.skills[lesson.about]
            lead = "A lesson" if lesson.about in course.skills else "A lesson on a mistake"
            screen.show(f"{lead} for {learner.name}: {matter.name}", "bold")
        if screen.live:
            TerminalSession(session, engine.curriculum, screen).run()
            summary = patiently(session.finish)
            screen.show(f"\n{summary.for_child}")
        elif question:
            patiently(session.finish)
            _print(question, screen)


def _print(question: "Question", screen: Screen) -> None:
    """With nobody at the keyboard, it is for an adult to read out."""
    from learnloop.cli.terminal.guided import print_steps

    if question.lesson:
        screen.show()
        screen.show_blocks(question.lesson.blocks, indent="  ")
        print_steps(screen, question.lesson)
    screen.show("\nOne to try alone", "cyan")
    screen.show_blocks(question.blocks, indent="  ")
    if answer := question.step.problem.answer:
        screen.show(f"Answer: {answer}", indent="  ")
