"""Fitting tables of log-odds on top of one another."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import expit

from learnloop.analysis.model.training.rows import Codes, Floats
from learnloop.analysis.model.training.shards import Shard, Shards
from learnloop.analysis.model.training.tables import DECIMALS, NEGLIGIBLE

# A Newton step longer than this, in log-odds, can overshoot.
MAX_STEP = 1.5


@dataclass
class Table:
    values: Floats
    names: Callable[[Codes], list[str]]
    """The keys of these columns. Most are never needed, so they are made on demand."""
    shrinkage: float
    """The ridge penalty: one over the variance that the values are expected to have."""
    adapts: bool = False
    least: float = -np.inf

    @classmethod
    def of(cls, names: Sequence[str], shrinkage: float) -> "Table":
        return cls(np.zeros(len(names)), lambda columns: [names[at] for at in columns.tolist()], shrinkage)

    def entries(self) -> dict[str, float]:
        values = np.maximum(self.values.round(DECIMALS), self.least)
        kept = np.flatnonzero(np.abs(values) >= NEGLIGIBLE)
        return {key: value for key, value in zip(self.names(kept), values[kept].tolist(), strict=True) if key}


class _Move(NamedTuple):
    """A step on one table, and the names under which a shard keeps its log-odds before it and after."""

    table: str
    step: Floats
    before: str
    after: str


def backfit(shards: Shards, tables: Mapping[str, Table], rounds: int) -> None:
    """Fit the tables by a Newton step on each in turn.

    Each shard keeps its rows' "correct", the log-odds to "start" from, and a design under each table's name.
    It is left with the "fitted" log-odds.
    """
    move = None
    for round_ in range(rounds):
        for name, table in tables.items():
            information, slope = shards.total(_derivatives, move, name)
            evidence = slope + information * table.values
            shrinkage = table.shrinkage
            if table.adapts and round_:
                shrinkage = _adapted(shrinkage, evidence, information)
            wanted = np.maximum(evidence / (information + shrinkage), table.least)
            step = np.clip(wanted - table.values, -MAX_STEP, MAX_STEP)
            table.values += step
            before = move.after if move else "start"
            move = _Move(name, step, before, "even" if before == "odd" else "odd")
    if move:
        shards.run(_make, move._replace(after="fitted"))


def _make(shard: Shard, move: _Move) -> None:
    shard[move.after] = shard[move.before] + shard[move.table] @ move.step


def _derivatives(shard: Shard, last: _Move | None, table: str) -> tuple[Floats, Floats]:
    if last:
        _make(shard, last)
    chance, design = expit(shard[last.after if last else "start"]), shard[table]
    return _curvature(design) @ (chance * (1 - chance)), design.T @ (shard["correct"] - chance)


def _curvature(design: sparse.csr_array) -> sparse.csc_array:
    """The squares of the design, but safe for stepping on all of a row's skills at once."""
    per_row = np.diff(design.indptr)
    squares = design.data**2 * np.repeat(per_row, per_row)
    return sparse.csr_array((squares, design.indices, design.indptr), shape=design.shape).T


def _adapted(shrinkage: float, evidence: Floats, information: Floats) -> float:
    """The shrinkage that the data support (MacKay's update), so that a table of pure noise fades away.

    The starting value counts as three entries. The result is eased to 0.6 of itself, which did best on
    validation learners: the tables that were fitted first have already taken part of this one's variance.
    """
    used = information > 0
    evidence, information, found = evidence[used], information[used], shrinkage
    for _ in range(12):
        precision = information + found
        found = ((information / precision).sum() + 3) / (((evidence / precision) ** 2).sum() + 3 / shrinkage)
    return 0.6 * found
