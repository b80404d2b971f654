"""`learnloop backup`."""

from pathlib import Path
from typing import Annotated

import typer

from learnloop import clock
from learnloop.cli.common import Db, open_engine, say
from learnloop.reports.words import backup_name


def command(
    out: Annotated[
        Path,
        typer.Option(
            "--out",
            metavar="PATH",
            help="A new file, or a folder in which to make a dated one. Default: this folder.",
            show_default=False,
        ),
    ] = Path(),
    db: Db = None,
) -> None:
    """Copy the database to a file, safely even during practice. Open the copy with --db.

    It never replaces a file. To restore a copy, close every program that uses the database, remove the
    database with its -wal and -shm files, and put the copy in its place. It holds no devices or tokens.
    """
    if out.is_dir():
        out /= backup_name(clock.now())
    with open_engine(db) as engine:
        engine.backup(out)
    say(f"Backed up to {out}.")
