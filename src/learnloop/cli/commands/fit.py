"""`learnloop fit`."""

from pathlib import Path
from typing import Annotated

import typer

from learnloop.cli import reading
from learnloop.cli.commands.rebuild import Scheduler, Workers
from learnloop.cli.common import CurriculumOption, console, or_published, say
from learnloop.errors import InvalidInput
from learnloop.text import count_of, quoted


@reading.with_reading_options
def command(
    file: reading.File,
    out: Annotated[
        Path | None, typer.Option("--out", metavar="MODEL", readable=False, help="Where to save the model.")
    ] = None,
    every_row: Annotated[
        bool, typer.Option("--all", help="Fit on the rows whose split is 'test' too.")
    ] = False,
    workers: Workers = None,
    scheduler: Scheduler = None,
    curriculum: CurriculumOption = None,
    *,
    options: reading.ReadOptions,
) -> None:
    """Fit the learner model to a log of answers, and save it as JSON for --model."""
    if out is None and not options.dry_run:
        raise InvalidInput("Say where to save the model, as in --out model.json.")
    if out is not None and _same(out, file):
        raise InvalidInput(f"--out {quoted(out)} is the log itself; give the model another name.")
    if options.dry_run:
        reading.attempts_from(file, options, curriculum)
    assert out is not None, "a dry run has ended by now"

    from learnloop.analysis.model.fit_notes import fit_notes
    from learnloop.analysis.model.fitting import fit_log, shard_file
    from learnloop.analysis.model.training.sharding import room
    from learnloop.engine.store.workers import open_executor
    from learnloop.formats.question_banks.opening import open_curriculum

    course = open_curriculum(or_published(curriculum))
    with room(on_disk=True) as new_shard, open_executor(workers, scheduler) as executor:
        source, (log, left_out) = reading.read(
            file,
            reading.without_extras(options),
            lambda source: shard_file(source, course, new_shard, executor, every_row=every_row),
        )
        reading.show_notes(source)
        model = fit_log(log, course, progress=console(stderr=True).is_terminal)
    model.save(out)
    attempts, learners = count_of(log.census.attempts, "attempt"), count_of(log.census.learners, "learner")
    say(f"Fitted on {attempts} by {learners}, and saved as {quoted(out, 200)}.")
    if left_out:
        say(f"Left out {count_of(left_out, 'attempt')} whose split is 'test'; --all uses them too.")
    for note in fit_notes(log.census, model, course):
        say(note)


def _same(one: Path, other: Path) -> bool:
    try:
        return one.expanduser().samefile(other.expanduser())
    except (OSError, ValueError, RuntimeError):
        return False
