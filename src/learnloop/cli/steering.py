"""What the commands that steer practice share."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from learnloop.cli.common import open_engine, say
from learnloop.text import count_of

if TYPE_CHECKING:
    from learnloop.engine.learner import Learner

Wanted = Annotated[
    list[str],
    typer.Argument(metavar="SKILL...", help="Topics such as 'fractions', or skills' names or ids."),
]
SKILLS_SHOWN = 12


def steer(
    db: str | None,
    curriculum: str | None,
    name: str,
    direct: Callable[["Learner"], tuple[str, ...]],
    done: str,
) -> None:
    """Give a direction, and list the skills that it touched."""
    with open_engine(db, curriculum) as engine:
        touched = set(direct(engine.learner(name)))
        skills = [skill.name for skill in engine.curriculum.skills.values() if skill.id in touched]
    say(done)
    for skill in skills[:SKILLS_SHOWN]:
        say(f"  {skill}")
    if len(skills) > SKILLS_SHOWN:
        say(f"  and {count_of(len(skills) - SKILLS_SHOWN, 'more skill')}")
