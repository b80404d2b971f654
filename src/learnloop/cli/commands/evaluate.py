"""`learnloop evaluate`."""

import re
from datetime import datetime, time
from math import isnan
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from learnloop import clock
from learnloop.cli import reading
from learnloop.cli.commands.rebuild import Scheduler, Workers
from learnloop.cli.common import CurriculumOption, Json, console, or_published, parse_time, print_json, say
from learnloop.cli.figures import table_of

if TYPE_CHECKING:
    from learnloop.analysis.model.evaluation import Evaluation

HEADINGS = {"auc": "AUC", "log_loss": "log loss", "rmse": "RMSE", "calibration_error": "calibration error"}


@reading.with_reading_options
def command(
    file: reading.File,
    model: Annotated[
        Path | None, typer.Option("--model", help="Score this saved model instead of fitting one.")
    ] = None,
    folds: Annotated[
        int | None, typer.Option("--folds", help="Cross-validate, with the learners in this many groups.")
    ] = None,
    split_at: Annotated[
        str | None,
        typer.Option(
            "--split-at",
            metavar="TIME",
            help="Fit on the answers before this date, or on this share of them (0.8), and score the rest.",
        ),
    ] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    curriculum: CurriculumOption = None,
    json: Json = False,
    *,
    options: reading.ReadOptions,
) -> None:
    """Score the learner model on learners that it was not fitted on, beside simple baselines."""
    from learnloop.engine.store.workers import open_executor
    from learnloop.state.proficiency import Model

    given = Model.load(model) if model else None
    cut = _cut(split_at, options)
    attempts = reading.attempts_from(file, options, curriculum)

    from learnloop.analysis.model.evaluation import ROWS_WORTH_PROCESSES, evaluate

    if workers is None and len(attempts) < ROWS_WORTH_PROCESSES:
        workers = 1
    with open_executor(workers, scheduler) as executor:
        found = evaluate(
            attempts,
            folds=folds,
            split_at=cut,
            model=given,
            curriculum=or_published(curriculum),
            executor=executor,
            progress=console(stderr=True).is_terminal,
        )
    if json:
        print_json(found.to_dict())
    else:
        _show(found)


def _cut(text: str | None, options: reading.ReadOptions) -> datetime | float | None:
    if text is None or re.fullmatch(r"0?\.\d+", text):
        return None if text is None else float(text)
    where = clock.zone(options.timezone)
    at = parse_time(text, where)
    # A bare date means the start of that day here, and not its noon.
    return at if at is None or ":" in text else datetime.combine(at.astimezone(where).date(), time.min, where)


def _show(found: "Evaluation") -> None:
    say(" ".join(found.notes) + "\n")
    scores = table_of("", *HEADINGS.values())
    for name, row in found.scores.iterrows():
        scores.add_row(str(name), *("-" if isnan(row[key]) else f"{row[key]:.3f}" for key in HEADINGS))
        ranges = [(row[f"{key}_low"], row[f"{key}_high"]) for key in HEADINGS]
        if not all(isnan(low) for low, _ in ranges):
            cells = ("" if isnan(low) else f"{low:.3f}-{high:.3f}" for low, high in ranges)
            scores.add_row("", *cells, style="dim")
    console().print(scores)
    say("Higher is better for AUC, and lower for the others.")

    say(f"\nCalibration of the {found.scores.index[0]}:")
    bands = table_of("chance given", "attempts", "on average", "really right")
    for start, attempts, predicted, observed in found.calibration.itertuples(index=False):
        bands.add_row(
            f"{start:.1f} to {start + 0.1:.1f}", f"{attempts:,}", f"{predicted:.3f}", f"{observed:.3f}"
        )
    console().print(bands)
