"""What is stored only to save work: snapshots of the fold, and lesson outcomes summed over learners."""

import json
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import and_, bindparam, delete, func, insert, select

from learnloop.log.journal import Journal
from learnloop.log.rows import Position
from learnloop.log.statement import Statement, matching
from learnloop.log.tables import pool, shares, snapshots

Tallies = Mapping[str, Sequence[float]]
"""Successes and trials, by kind of lesson."""
_MILLION = 1_000_000

_SNAPSHOTS = Statement(
    select(snapshots.c.slot, snapshots.c.data).where(*matching(snapshots, "learner_id", "curriculum"))
)
_SAVE_SNAPSHOT = Statement(
    insert(snapshots), "ON CONFLICT (learner_id, curriculum, slot) DO UPDATE SET data = excluded.data"
)
_DROP_SNAPSHOTS = Statement(delete(snapshots).where(*matching(snapshots, "learner_id")))
_DROP_COURSE_SNAPSHOTS = Statement(delete(snapshots).where(*matching(snapshots, "learner_id", "curriculum")))
_SHARES = Statement(select(shares).where(*matching(shares, "learner_id")))
_DROP_SHARES = Statement(delete(shares).where(*matching(shares, "learner_id")))
_SAVE_SHARE = Statement(insert(shares))
_ADD_TO_POOL = Statement(
    insert(pool),
    f"ON CONFLICT (curriculum, lesson) DO UPDATE SET successes = {pool.name}.successes + excluded.successes, "
    f"trials = {pool.name}.trials + excluded.trials",
)
_TIDY_POOL = Statement(delete(pool).where(pool.c.trials == 0, pool.c.successes == 0))
_own_share = and_(
    shares.c.learner_id == bindparam("learner_id"),
    shares.c.curriculum == pool.c.curriculum,
    shares.c.lesson == pool.c.lesson,
)
_OTHERS = Statement(
    select(
        pool.c.lesson, *(pool.c[name] - func.coalesce(shares.c[name], 0) for name in ("successes", "trials"))
    )
    .select_from(pool.outerjoin(shares, _own_share))
    .where(*matching(pool, "curriculum"))
    .order_by(pool.c.lesson)
)


@dataclass(frozen=True, slots=True)
class Snapshot:
    """The fold of the evidence up to `last`, as the log stood at `seq`."""

    stamp: str
    seq: int
    folded: int
    last: Position
    memory: str

    def packed(self) -> bytes:
        header = json.dumps([self.stamp, self.seq, self.folded, self.last])
        return zlib.compress(f"{header}\n{self.memory}".encode(errors="surrogatepass"), level=1)

    @classmethod
    def unpacked(cls, data: bytes) -> "Snapshot | None":
        """None if it is damaged, which zlib's own checksum shows."""
        try:
            header, _, memory = zlib.decompress(data).decode(errors="surrogatepass").partition("\n")
            stamp, seq, folded, last = json.loads(header)
            return cls(stamp, seq, folded, tuple(last), memory)
        except (zlib.error, ValueError, TypeError):
            return None


def load_snapshots(journal: Journal, curriculum: str) -> dict[int, bytes]:
    """Packed snapshots, by slot."""
    rows = journal.database.run(_SNAPSHOTS, learner_id=journal.learner_id, curriculum=curriculum)
    return {row[0]: row[1] for row in rows}


def save_snapshots(journal: Journal, curriculum: str, packed: Mapping[int, bytes]) -> None:
    rows = [(journal.learner_id, curriculum, slot, data) for slot, data in packed.items()]
    journal.database.run_many(_SAVE_SNAPSHOT, rows)


def drop_snapshots(journal: Journal, curriculum: str | None = None) -> None:
    statement = _DROP_SNAPSHOTS if curriculum is None else _DROP_COURSE_SNAPSHOTS
    journal.database.run(statement, learner_id=journal.learner_id, curriculum=curriculum)


def pooled_lessons(journal: Journal, curriculum: str) -> dict[str, tuple[float, float]]:
    """Successes and trials of all the other learners."""
    rows = journal.database.run(_OTHERS, learner_id=journal.learner_id, curriculum=curriculum)
    return {lesson: (successes / _MILLION, trials / _MILLION) for lesson, successes, trials in rows if trials}


def set_share(journal: Journal, curriculum: str, tallies: Tallies) -> None:
    """Make these the learner's part of one curriculum's pool. The learner's head must be locked."""
    old = _shares(journal)
    new = {key: counts for key, counts in old.items() if key[0] != curriculum}
    for lesson, (successes, trials) in tallies.items():
        new[curriculum, lesson] = (round(successes * _MILLION), round(trials * _MILLION))
    _replace_shares(journal, old, new)


def has_share(journal: Journal) -> bool:
    return bool(_shares(journal))


def drop_shares(journal: Journal) -> None:
    _replace_shares(journal, _shares(journal), {})


_Shares = dict[tuple[str, str], tuple[int, int]]


def _shares(journal: Journal) -> _Shares:
    rows = journal.database.run(_SHARES, learner_id=journal.learner_id)
    return {(curriculum, lesson): (successes, trials) for _, curriculum, lesson, successes, trials in rows}


def _replace_shares(journal: Journal, old: _Shares, new: _Shares) -> None:
    if old == new:
        return
    database = journal.database
    database.run(_DROP_SHARES, learner_id=journal.learner_id)
    database.run_many(_SAVE_SHARE, [(journal.learner_id, *key, *counts) for key, counts in new.items()])
    # In sorted order, so that two writers cannot each hold a row that the other wants.
    changed = [(key, old.get(key, (0, 0)), new.get(key, (0, 0))) for key in sorted(old | new)]
    database.run_many(
        _ADD_TO_POOL, [(*key, now[0] - was[0], now[1] - was[1]) for key, was, now in changed if was != now]
    )
    database.run(_TIDY_POOL)
