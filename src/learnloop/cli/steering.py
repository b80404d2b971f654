"""What the commands that steer practice share."""

from collections.abc import Callable, Sequence
from textwrap import fill
from typing import TYPE_CHECKING, Annotated

import typer

from learnloop.cli.common import open_engine, say
from learnloop.reports.directions import chosen_problems, chosen_skills

if TYPE_CHECKING:
    from learnloop.engine.learner import Learner

Wanted = Annotated[
    list[str],
    typer.Argument(metavar="SKILL...", help="Topics such as 'fractions', or skills' names or ids."),
]
LINE_CHARS = 78


def steer(
    db: str | None,
    curriculum: str | None,
    name: str,
    words: list[str],
    direct: Callable[["Learner", list[str]], tuple[str, ...]],
    done: str,
) -> None:
    """Give a direction, and list the skills that it touched."""
    with open_engine(db, curriculum) as engine:
        learner = engine.learner(name)
        touched = direct(learner, wanted_in(learner, words))
        say(done)
        show_chosen(learner, touched)
        show_warnings(learner)


def wanted_in(learner: "Learner", words: list[str]) -> list[str]:
    from learnloop.engine.directions.steering import as_phrases

    return as_phrases(learner.curriculum, words)


def without_none(words: list[str]) -> list[str]:
    """The word "none" ends a focus or a goal."""
    return [word for word in words if word.casefold() != "none"]


def show_chosen(learner: "Learner", skills: Sequence[str], problems: Sequence[str] = ()) -> None:
    if problems:
        # A problem is never split between lines.
        asked = ", ".join(text.replace(" ", "\xa0") for text in chosen_problems(learner.curriculum, problems))
        say(fill(asked, LINE_CHARS, initial_indent="  ", subsequent_indent="  ").replace("\xa0", " "))
    else:
        for name in chosen_skills(learner.curriculum, skills):
            say(f"  {name}")


def show_warnings(*learners: "Learner") -> None:
    """For a class, each is said once, with whom it is about."""
    from learnloop.engine.reports.queries import aim_warnings

    about: dict[str, list[str]] = {}
    for learner in learners:
        for warning in aim_warnings(learner):
            about.setdefault(warning, []).append(learner.name)
    for warning, names in about.items():
        say(warning if len(names) == len(learners) else f"{', '.join(names)}: {warning}", "yellow")
