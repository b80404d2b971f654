"""What the commands that write a page share."""

import re
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from learnloop import clock

if TYPE_CHECKING:
    from learnloop.engine.learner import Learner

Out = Annotated[
    Path | None,
    typer.Option("--out", metavar="FILE.html", help="Default: the learner's name and the date, here."),
]
NAME_CHARS = 40


def usual_file(learner: "Learner", kind: str, at: datetime | None, group: str | None = None) -> Path:
    """Such as report-sam-2026-03-14.html."""
    name = re.sub(r"\W+", "-", (group or learner.name).lower())[:NAME_CHARS].strip("-") or "learner"
    day = (at or clock.now()).astimezone(clock.zone(learner.timezone)).date()
    return Path(f"{kind}-{name}-{day}.html")
