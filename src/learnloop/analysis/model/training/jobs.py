"""Work on a log's learners, some at a time, in this process or on an executor."""

from collections.abc import Callable
from concurrent.futures import Executor
from itertools import pairwise
from typing import TypeVar

import numpy as np

from learnloop.analysis.model.training.rows import Rows

T = TypeVar("T")

# A curriculum's rows are replayed one by one, so a job of this many takes some seconds.
REPLAYED_ROWS_A_JOB = 5_000


def in_jobs(job: Callable[[Rows], T], rows: Rows, size: int, executor: Executor | None) -> list[T]:
    """Each job has whole learners, and about `size` rows. The results are in the rows' order."""
    cuts = np.unique(np.searchsorted(rows.learner, rows.learner[::size])).tolist()
    parts = (rows.only(slice(*span)) for span in pairwise([*cuts, len(rows)]))
    if executor is None or len(cuts) < 2:
        return [job(part) for part in parts]
    futures = [executor.submit(job, part) for part in parts]
    return [future.result() for future in futures]
