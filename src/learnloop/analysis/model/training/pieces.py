"""The rows to fit on, from a log that comes as one DataFrame or as many."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import pandas as pd

from learnloop.analysis.model.training import no_skill
from learnloop.analysis.model.training.rows import RowReader, Rows, marked_test
from learnloop.analysis.model.training.shards import Shard
from learnloop.curriculum.course import Curriculum
from learnloop.errors import InvalidInput


def as_pieces(attempts: pd.DataFrame | Iterable[pd.DataFrame]) -> Iterable[pd.DataFrame]:
    """Anything that is plainly not several tables stands as one, for `check_table` to judge."""
    several = isinstance(attempts, Iterator) or (
        isinstance(attempts, list | tuple) and all(isinstance(each, pd.DataFrame) for each in attempts)
    )
    return attempts if several else [attempts]  # type: ignore[list-item, return-value]


@dataclass
class TrainingRows:
    """`spare` keeps the test rows for as long as they may turn out to be all that there is."""

    curriculum: Curriculum
    spare: Shard
    test_rows: int = 0
    """Once they have been read: how many were left out for their `split`."""

    def read(self, tables: Iterable[pd.DataFrame]) -> Iterator[Rows]:
        reader, any_rows, without_skill = RowReader(), False, 0
        for table in self._without_test_rows(tables):
            marked, left_out = no_skill.marked_without(table, self.curriculum)
            without_skill += left_out
            if len(marked):
                any_rows = True
                yield reader.read(marked)
        if without_skill and not any_rows:
            raise InvalidInput(no_skill.NONE_HAS_A_SKILL)

    def _without_test_rows(self, tables: Iterable[pd.DataFrame]) -> Iterator[pd.DataFrame]:
        all_test = True
        for table in tables:
            if isinstance(table, pd.DataFrame) and not len(table):
                continue
            test = marked_test(table)
            self.test_rows += int(test.sum())
            if not test.all():
                all_test = False
                yield table[~test] if test.any() else table
            elif all_test:
                self.spare.append("test", table)
        if all_test and self.test_rows:
            self.test_rows = 0
            yield from self.spare.appended("test")
