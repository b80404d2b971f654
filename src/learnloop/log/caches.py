"""What is stored only to save work: snapshots of the fold, and lesson outcomes summed over a group."""

import json
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import and_, bindparam, func
from sqlmodel import col, delete, select

from learnloop.log.journal import Journal
from learnloop.log.rows import Position
from learnloop.log.tables import NO_GROUP, LessonShareRow, SnapshotRow, pool, shares, snapshots

Tallies = Mapping[str, Sequence[float]]
"""Successes and trials, by kind of lesson."""
_MILLION = 1_000_000
_COUNTS = ("successes", "trials")
# The slots below 0 hold the pages of the trail.
SNAPSHOT_SLOTS = range(1000)

# The planner may ask for the pool, and an answer may change a share, so these are built once.
_own_share = and_(
    shares.c.learner_id == bindparam("learner"),
    shares.c.curriculum == pool.c.curriculum,
    shares.c.lesson == pool.c.lesson,
)
_OTHERS = (
    select(pool.c.lesson, *(pool.c[name] - func.coalesce(shares.c[name], 0) for name in _COUNTS))
    .select_from(pool.outerjoin(shares, _own_share))
    .where(pool.c.group_name == bindparam("group"), pool.c.curriculum == bindparam("curriculum"))
    .order_by(pool.c.lesson)
)
_IN_SLOTS = select(snapshots.c.slot, snapshots.c.data).where(
    snapshots.c.learner_id == bindparam("learner"),
    snapshots.c.curriculum == bindparam("curriculum"),
    snapshots.c.slot.between(bindparam("first"), bindparam("last")),
)
_SHARES = shares.select().where(shares.c.learner_id == bindparam("learner"))


@dataclass(frozen=True, slots=True)
class Snapshot:
    """The fold of the evidence up to `last`, as the log stood at `seq`."""

    stamp: str
    seq: int
    folded: int
    last: Position
    record: str
    trail: tuple[str, int] = ("", 0)
    """The open page of the trail, and the checksum of the pages before it."""

    def packed(self) -> bytes:
        header = json.dumps([self.stamp, self.seq, self.folded, self.last, self.trail])
        return zlib.compress(f"{header}\n{self.record}".encode(errors="surrogatepass"), level=1)

    @classmethod
    def unpacked(cls, data: bytes) -> "Snapshot | None":
        """None if it is damaged, which zlib's own checksum shows."""
        try:
            header, _, record = zlib.decompress(data).decode(errors="surrogatepass").partition("\n")
            stamp, seq, folded, last, *trail = json.loads(header)
            return cls(stamp, seq, folded, tuple(last), record, *map(tuple, trail))
        except (zlib.error, ValueError, TypeError):
            return None


def load_snapshots(journal: Journal, curriculum: str, slots: range = SNAPSHOT_SLOTS) -> dict[int, bytes]:
    """What is packed in these slots."""
    values = {"learner": journal.learner_id, "curriculum": curriculum, "first": slots[0], "last": slots[-1]}
    return dict(map(tuple, journal.database.run(_IN_SLOTS, **values)))


def save_snapshots(journal: Journal, curriculum: str, packed: Mapping[int, bytes]) -> None:
    """The learner's head must be locked."""
    insert = journal.database.upsert(snapshots)
    put = insert.on_conflict_do_update(
        index_elements=snapshots.primary_key.columns, set_={"data": insert.excluded.data}
    )
    owner = {"learner_id": journal.learner_id, "curriculum": curriculum}
    journal.database.run_many(put, [owner | {"slot": slot, "data": data} for slot, data in packed.items()])


def drop_snapshots(journal: Journal, curriculum: str | None = None) -> None:
    own = delete(SnapshotRow).where(col(SnapshotRow.learner_id) == journal.learner_id)
    journal.database.run(own if curriculum is None else own.where(col(SnapshotRow.curriculum) == curriculum))


def pooled_lessons(journal: Journal, curriculum: str) -> dict[str, tuple[float, float]]:
    """Successes and trials of the other learners in this one's group. Those in no group share a pool."""
    group = journal.identity.group or NO_GROUP
    rows = journal.database.run(_OTHERS, learner=journal.learner_id, group=group, curriculum=curriculum)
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


def move_shares(journal: Journal, group: str | None) -> None:
    """Take the learner's part of the pool to another group's. The learner's head must be locked."""
    held = _shares(journal)
    _add_to_pool(journal, {journal.identity.group: (held, {}), group: ({}, held)})


_Shares = dict[tuple[str, str], tuple[int, int]]


def _shares(journal: Journal) -> _Shares:
    rows = journal.database.run(_SHARES, learner=journal.learner_id)
    return {(row.curriculum, row.lesson): (row.successes, row.trials) for row in rows}


def _replace_shares(journal: Journal, old: _Shares, new: _Shares) -> None:
    if old == new:
        return
    id = journal.learner_id
    journal.database.run(delete(LessonShareRow).where(col(LessonShareRow.learner_id) == id))
    rows = [dict(zip(shares.c.keys(), (id, *key, *counts), strict=True)) for key, counts in new.items()]
    journal.database.run_many(shares.insert(), rows)
    _add_to_pool(journal, {journal.identity.group: (old, new)})


def _add_to_pool(journal: Journal, changes: Mapping[str | None, tuple[_Shares, _Shares]]) -> None:
    """`changes` holds, for each group, what the learner's part was and what it is now."""
    database, differences = journal.database, []
    for group, (old, new) in changes.items():
        for key in old | new:
            was, now = old.get(key, (0, 0)), new.get(key, (0, 0))
            if was != now:
                differences.append((group or NO_GROUP, *key, now[0] - was[0], now[1] - was[1]))
    insert = database.upsert(pool)
    add = insert.on_conflict_do_update(
        index_elements=pool.primary_key.columns,
        set_={name: pool.c[name] + insert.excluded[name] for name in _COUNTS},
    )
    # In sorted order, so that two writers cannot each hold a row that the other wants.
    database.run_many(add, [dict(zip(pool.c.keys(), row, strict=True)) for row in sorted(differences)])
    groups = pool.c.group_name.in_([group or NO_GROUP for group in changes])
    database.run(pool.delete().where(groups, pool.c.trials == 0, pool.c.successes == 0))
