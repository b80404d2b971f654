"""Fitting the learner model to a log of attempts."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import replace
from pathlib import Path

import pandas as pd
from rich.console import Console
from rich.progress import Progress

from learnloop.analysis.model.training import course, forgetting
from learnloop.analysis.model.training.informed import fit_informed
from learnloop.analysis.model.training.norms import fit_norms
from learnloop.analysis.model.training.outside import fit_outside
from learnloop.analysis.model.training.pieces import TrainingRows, as_pieces
from learnloop.analysis.model.training.rates import fit_rates
from learnloop.analysis.model.training.rows import Rows
from learnloop.analysis.model.training.sharding import NewShard, ShardedLog, room, sharded
from learnloop.analysis.model.training.shards import Shard, Shards
from learnloop.analysis.reading import pieces_of
from learnloop.curriculum.course import Curriculum
from learnloop.errors import FileError
from learnloop.formats.logs.reading import LogFile
from learnloop.state.proficiency.model import Model, parameters_of
from learnloop.state.settings import USUAL_RATES

# Of each of the fit's two parts.
STAGES = 4


def fit(
    attempts: pd.DataFrame | Iterable[pd.DataFrame],
    *,
    curriculum: Curriculum | str | Path | None = None,
    executor: Executor | None = None,
    progress: bool = False,
) -> Model:
    """Fit the learner model to a log of attempts.

    The columns are `learner`, `skill` (several as a list, or joined by `~~`) and `correct` (0 or 1), and
    optionally `item`, `at`, `seconds`, `assisted` and the learner's school `grade`. No weight is fitted to
    predict a helped answer. A learner's rows are taken in order of `at`, else as they stand.
    A `problem` of the `curriculum` (None is maths) and its `answer` can stand for `skill` and `correct`.
    From those it also learns how common and how persistent each misconception is, which go together, and
    each problem's commonest wrong answers. With times, it fits forgetting where held-out learners gain by it.
    Rows whose `split` is `test` are left out, unless all are.
    A model fitted without times ignores time. `progress` shows a progress bar on standard error.

    A log too large for memory can come in pieces, cut anywhere, as from `pandas.read_csv(chunksize=...)`.
    The work is done on the `executor`, if one is given. With either, the learners are kept in groups in a
    temporary folder, which every worker must be able to reach (set `TMPDIR`). The model is the same.
    """
    opened = course.opened(curriculum)
    with room(on_disk=executor is not None or not isinstance(attempts, pd.DataFrame)) as new_shard:
        pieces = TrainingRows(opened, new_shard()).read(as_pieces(attempts))
        return fit_log(sharded(pieces, opened, new_shard, executor), opened, progress=progress)


def fit_rows(rows: Rows, curriculum: Curriculum, *, progress: bool = False) -> Model:
    return fit_log(sharded([rows], curriculum, Shard, None), curriculum, progress=progress)


def shard_file(
    file: LogFile, curriculum: Curriculum, new_shard: NewShard, executor: Executor | None, *, every_row: bool
) -> tuple[ShardedLog, int]:
    """A file as `fit_log` takes it, and how many rows were left out for their `split`."""

    def tables() -> Iterator[pd.DataFrame]:
        piece = None
        for piece in pieces_of(file, curriculum):
            yield piece.drop(columns="split") if every_row else piece
        file.refuse_bad_rows("nothing was read")
        if piece is None:
            raise FileError(" ".join([f"{file.name} has no answers to fit on.", *file.findings.sentences()]))

    training = TrainingRows(curriculum, new_shard())
    return sharded(training.read(tables()), curriculum, new_shard, executor), training.test_rows


def fit_log(log: ShardedLog, curriculum: Curriculum, *, progress: bool = False) -> Model:
    with Progress(
        console=Console(stderr=True, quiet=not progress), transient=True, disable=not progress
    ) as bar:
        task = bar.add_task("Fitting", total=STAGES * (bool(log.outside) + bool(log.in_course)), completed=-1)

        def begin(stage: str) -> None:
            bar.update(task, advance=1, description=stage)

        model = Model(fit_outside(log, begin)) if log.outside else Model.default()
        return fit_in_course(model, log.in_course, curriculum, begin) if log.in_course else model


def fit_in_course(
    model: Model, shards: Shards, curriculum: Curriculum, begin: Callable[[str], object] = str
) -> Model:
    """What the model has for this curriculum, moved toward the rows. The weights depend on all the rest."""
    name, parameters = curriculum.name, parameters_of(model)
    begin("Counting the mistakes")
    parameters = replace(parameters, norms={name: fit_norms(shards, curriculum, model.norms(name))})
    begin("Measuring forgetting")
    parameters = replace(parameters, fsrs=parameters.fsrs | forgetting.of_items(shards))
    begin("Measuring learning")
    if (rates := fit_rates(shards, Model(parameters), curriculum)) != USUAL_RATES:
        parameters = replace(parameters, rates={name: rates})
    begin("Replaying each learner's answers")
    informed = fit_informed(shards, Model(parameters), curriculum, model.informed)
    return Model(replace(parameters, informed=informed))
