"""`learnloop teach`: a lesson now, on what a parent names or on what is most needed."""

import shlex
from functools import partial
from pathlib import Path
from shutil import get_terminal_size
from typing import TYPE_CHECKING, Annotated

import typer

from learnloop.cli.classes import Group, NameOrGroup, chosen, name_and_words
from learnloop.cli.common import CurriculumOption, Db, ModelOption, open_engine, repeated_options, say
from learnloop.cli.terminal.screen import Screen
from learnloop.cli.terminal.waiting import patiently
from learnloop.program import program

if TYPE_CHECKING:
    from learnloop import Learner, Question

WIDEST = 90


def command(
    name: NameOrGroup = None,
    topic: Annotated[
        list[str] | None,
        typer.Argument(metavar="[TOPIC]", help="A skill, topic or mistake. Default: the one most needed."),
    ] = None,
    script: Annotated[
        bool, typer.Option("--script", help="Print a ten-minute script for a parent instead.")
    ] = False,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Write that script as a page to print.")
    ] = None,
    done: Annotated[bool, typer.Option("--done", help="Say that you have done the script.")] = False,
    group: Group = None,
    curriculum: CurriculumOption = None,
    model: ModelOption = None,
    db: Db = None,
) -> None:
    """Give a lesson now, and two problems to try. Ask again for another explanation.

    With no topic, it takes what you have been asked to help with, then a habit, then the skill missed most,
    then the next to learn. If the input is not a terminal, the lesson is printed with its answers.
    """
    from learnloop.cli.terminal.session import TerminalSession

    screen, (name, topic) = Screen(), name_and_words(name, topic, group)
    with open_engine(db, curriculum, model) as engine:
        learners = chosen(engine, name, group)
        learner, words = learners[0], " ".join(topic) if topic else None
        options = repeated_options(learner, curriculum, db)
        if group is not None:
            say(_for_the_teacher(learners, group, words, out, done, options))
            return
        if script or out or done:
            say(_for_the_parent(learner, words, out, done, options))
            return
        session = patiently(partial(learner.start_lesson, words, text_only=True))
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


def _for_the_parent(learner: "Learner", topic: str | None, out: Path | None, done: bool, options: str) -> str:
    from learnloop.reports.script import script_lines, write_script

    if done:
        about, course = learner.script_done(topic), learner.curriculum
        name = (course.misconceptions.get(about) or course.skills[about]).name
        return f"Thank you. The next session will check: {name}."
    script = learner.script(topic)
    if out:
        lines = [f"Wrote {write_script(learner, out, script.about)}. Open it in a browser to print it."]
    else:
        lines = list(script_lines(learner.name, script, min(WIDEST, get_terminal_size().columns - 1)))
    again = f"{program()} teach {shlex.join([learner.own_id or learner.name, script.about])} --done{options}"
    return "\n".join(
        [*lines, f"\nWhen you have done it, say so, and the next session will check it:\n  {again}"]
    )


def _for_the_teacher(
    pupils: list["Learner"], group: str, topic: str | None, out: Path | None, done: bool, options: str
) -> str:
    """A class cannot share a keyboard, so it always gets the script."""
    from learnloop.engine.classes.together import class_script, class_script_done
    from learnloop.reports.classes import script_heading
    from learnloop.reports.publishing import page_path, publish, render
    from learnloop.reports.script import script_lines, script_values

    taught = class_script(pupils, topic)
    script, (who, names) = taught.script, script_heading(taught, group)
    if done:
        class_script_done(taught)
        return f"Thank you. For {names or who}, the next session or worksheet will check: {script.name}."
    if out:
        publish(pupils[0], {page_path(out): render("script.html", **script_values(who, script, names))})
        lines = [f"Wrote {page_path(out)}. Open it in a browser to print it."]
    else:
        lines = list(script_lines(who, script, min(WIDEST, get_terminal_size().columns - 1), names))
    again = f"{program()} teach --group {shlex.quote(group)} {shlex.quote(script.about)} --done{options}"
    return "\n".join(
        [*lines, f"\nWhen you have done it, say so, and their next work will check it:\n  {again}"]
    )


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
