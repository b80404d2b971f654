"""Dealing a log's learners into shards, while holding only one piece of the log at a time."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from learnloop.analysis.model.training import course
from learnloop.analysis.model.training.rows import Codes, Floats, Rows, SchoolGrades, joined
from learnloop.analysis.model.training.shards import FileShard, Shard, Shards
from learnloop.curriculum.course import Curriculum
from learnloop.errors import InvalidInput

# Either takes a worker one or two hundred MB. A curriculum's rows are replayed, so they take more each.
ROWS_A_SHARD, REPLAYED_ROWS_A_SHARD = 100_000, 20_000

NewShard = Callable[[], Shard]


@dataclass
class Census:
    """What is known of the whole log, once every piece has gone by."""

    rows: Codes = field(default_factory=lambda: np.zeros(0, dtype=np.intp))
    rows_in_course: Codes = field(default_factory=lambda: np.zeros(0, dtype=np.intp))
    """Both are by learner."""
    right: int = 0
    times: set[float] = field(default_factory=set)
    """Enough of them to tell whether they differ."""
    grades: SchoolGrades = field(default_factory=SchoolGrades)

    @property
    def attempts(self) -> int:
        return int(self.rows.sum())

    @property
    def learners(self) -> int:
        return int(np.count_nonzero(self.rows))

    def add(self, rows: Rows, curriculum: Curriculum) -> None:
        self.rows = _counted(self.rows, rows.learner)
        ours = rows.learner[course.in_course(rows, curriculum)]
        self.rows_in_course = _counted(self.rows_in_course, ours, len(self.rows))
        self.right += int(rows.correct.sum())
        self.times |= rows.first_and_last_time()
        self.grades.add(rows)


@dataclass(frozen=True)
class ShardedLog:
    outside: Shards
    """Those with unhelped rows that are not the curriculum's, which they keep as "outside"."""
    in_course: Shards
    """Those with learners who have any row of the curriculum. They keep all such learners' as "course"."""
    names: Rows
    """No rows, but the names for which every shard's codes stand."""
    census: Census


@contextmanager
def room(*, on_disk: bool) -> Iterator[NewShard]:
    """Where shards are kept, for as long as a fit takes."""
    if not on_disk:
        yield Shard
        return
    numbers = count()
    with TemporaryDirectory(prefix="learnloop-fit-", ignore_cleanup_errors=True) as folder:
        yield lambda: FileShard(Path(folder), next(numbers))


def sharded(
    pieces: Iterable[Rows], curriculum: Curriculum, new_shard: NewShard, executor: Executor | None
) -> ShardedLog:
    """The pieces share their codes, and a learner's rows may be in any of them."""
    spool, census, names = new_shard(), Census(), None
    for piece in pieces:
        census.add(piece, curriculum)
        spool.append("pieces", replace(piece, skills_names=[], item_names=[]))
        names = piece.only(np.zeros(0, dtype=np.intp))
    if names is None:
        raise InvalidInput("There are no attempts.")

    # Where the cuts fall depends on the log alone: not on its pieces, nor on the workers.
    load = census.rows / np.where(census.rows_in_course, REPLAYED_ROWS_A_SHARD, ROWS_A_SHARD)
    place = (load.cumsum() - load).astype(np.intp)
    shards = {number: new_shard() for number in np.unique(place[census.rows > 0]).tolist()}
    for piece in spool.appended("pieces"):
        order = np.argsort(place[piece.learner], kind="stable")
        numbers, starts = np.unique(place[piece.learner[order]], return_index=True)
        for number, wanted in zip(numbers.tolist(), np.split(order, starts[1:]), strict=True):
            shards[number].append("parts", piece.only(wanted))
    spool.drop("pieces")

    # A curriculum that was made in code cannot be sent to a worker.
    workers = executor if curriculum.remake else None
    every = Shards(list(shards.values()), workers)
    held = list(every.map(_gather, names, census.grades.by_learner(len(census.rows)), curriculum))
    for shard in every.all:
        shard.drop("parts")
    outside, in_course = (
        Shards([shard for shard, has in zip(every.all, kind, strict=True) if has], workers)
        for kind in zip(*held, strict=True)
    )
    return ShardedLog(outside, in_course, names, census)


def _counted(counts: Codes, learner: Codes, size: int = 0) -> Codes:
    found = np.bincount(learner, minlength=max(size, len(counts)))
    found[: len(counts)] += counts
    return found


def _gather(shard: Shard, names: Rows, grades: Floats, curriculum: Curriculum) -> tuple[bool, bool]:
    """Each row teaches one part of the model, so that no difficulty is counted twice."""
    rows = joined(list(shard.appended("parts")), names).in_order(grades)
    # A replay allows for help, but the terms would take a helped answer for the learner's own.
    outside = ~course.in_course(rows, curriculum) & ~rows.assisted
    in_course = course.of_course_learners(rows, curriculum)
    shard["outside"], shard["course"] = rows.only(outside), rows.only(in_course)
    return bool(outside.any()), bool(in_course.any())
