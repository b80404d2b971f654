"""Published curricula, as the text that was sent. A group of "" is the database's owner."""

from collections.abc import Iterable
from hashlib import sha256

from sqlalchemy import and_, bindparam, exists, func
from sqlmodel import select

from learnloop import clock
from learnloop.log.rows import micros
from learnloop.log.store import Store
from learnloop.log.tables import curricula, events, learners

_ONE = and_(curricula.c.group_name == bindparam("group"), curricula.c.name == bindparam("name"))
# This is asked whenever a learner is looked up in such a curriculum, so it is built once.
_DIGEST = select(curricula.c.digest).where(_ONE)
_TEXT = select(curricula.c.format, curricula.c.body, curricula.c.digest).where(_ONE)


def listed(store: Store, groups: Iterable[str] | None = None) -> list[tuple[str, str]]:
    """The group and the name of each."""
    query = select(curricula.c.group_name, curricula.c.name)
    if groups is not None:
        query = query.where(curricula.c.group_name.in_(list(groups)))
    return sorted(map(tuple, store.database.run(query))) if store.exists() else []


def digest(store: Store, group: str, name: str) -> str | None:
    rows = store.database.run(_DIGEST, group=group, name=name) if store.exists() else ()
    return rows[0].digest if rows else None


def text(store: Store, group: str, name: str) -> tuple[str, str, str] | None:
    """Its format, body and digest."""
    rows = store.database.run(_TEXT, group=group, name=name) if store.exists() else ()
    return tuple(rows[0]) if rows else None


def put(store: Store, group: str, name: str, format: str, body: str) -> None:
    """It takes the place of any that has its group and name. Call it within `writing`."""
    new = {
        "format": format,
        "body": body,
        "digest": sha256(body.encode()).hexdigest(),
        "updated_at": micros(clock.now()),
    }
    insert = store.database.upsert(curricula).values(group_name=group, name=name, **new)
    store.database.run(insert.on_conflict_do_update(index_elements=curricula.primary_key.columns, set_=new))


def remove(store: Store, group: str, name: str) -> None:
    """Call it within `writing`."""
    store.database.run(curricula.delete().where(_ONE), group=group, name=name)


def learners_in(store: Store, curriculum: str) -> int:
    """How many have a record in the curriculum that the log calls so."""
    has_record = exists().where(events.c.learner_id == learners.c.id, events.c.curriculum == curriculum)
    return int(store.database.run(select(func.count()).select_from(learners).where(has_record))[0][0])
