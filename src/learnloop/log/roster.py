"""The learners of a database: finding them by name or id, adding them, and changing a name or a group."""

import json
from difflib import get_close_matches
from functools import cached_property
from itertools import count
from typing import Any, Protocol

from sqlalchemy import Executable, bindparam
from sqlmodel import col, func, select

from learnloop.errors import Conflict, InvalidInput, UnknownLearner
from learnloop.log import caches
from learnloop.log.codec import KIND_OF, is_label
from learnloop.log.database import Database
from learnloop.log.events import Start
from learnloop.log.journal import Journal
from learnloop.log.names import Identity, clean_id, is_own_id, made_id, name_key
from learnloop.log.rows import Head
from learnloop.log.tables import NO_GROUP, EventRow, LearnerRow, learners
from learnloop.text import listed, quoted

# A family's or a class's worth of names is searched for a likely misspelling.
_NAMES_TO_SUGGEST_FROM = 50
# As many namesakes as fit in a sentence.
_NAMESAKES_SHOWN = 5

# A server looks a learner up for every answer, so these are built once.
_ALL = select(LearnerRow.id, LearnerRow.name, LearnerRow.public_id, LearnerRow.group_name)
_BY_NAME = _ALL.where(LearnerRow.name_key == bindparam("key"))
_BY_ID = _ALL.where(LearnerRow.public_id == bindparam("id"))
_BY_SESSION = (
    _ALL.add_columns(col(EventRow.curriculum), col(EventRow.body))
    .join(EventRow)
    .where(col(EventRow.session) == bindparam("session"), col(EventRow.kind) == KIND_OF[Start])
)


class _Lazy(Protocol):
    """A database whose file is made when it is first asked for."""

    @property
    def database(self) -> Database: ...

    def exists(self) -> bool: ...


class Roster:
    """A learner who has no id of their own is known by name, so no two of those share one."""

    def __init__(self, store: _Lazy) -> None:
        self._store = store

    def all(self, group: str | None = None) -> list[Journal]:
        found = self._found(_ALL if group is None else _ALL.where(LearnerRow.group_name == group))
        return sorted(found, key=lambda journal: (journal.name.casefold(), journal.id))

    def page(self, group: str | None, after: str, limit: int) -> list[Journal]:
        """In order of id, which no change of name disturbs."""
        query = _ALL if group is None else _ALL.where(LearnerRow.group_name == group)
        return self._found(
            query.where(LearnerRow.public_id > after).order_by(LearnerRow.public_id).limit(limit)
        )

    def groups(self, after: str, limit: int) -> list[tuple[str, int]]:
        """Each group, with its number of learners."""
        name = col(LearnerRow.group_name)
        query = select(name, func.count()).where(name > after).group_by(name).order_by(name).limit(limit)
        return [(group, size) for group, size in self._store.database.run(query)]

    def only_group(self) -> str | None:
        """The group that all are in, which may be `NO_GROUP`. None if there are several."""
        query = select(LearnerRow.group_name).distinct().limit(2)
        names = [name for (name,) in self._store.database.run(query)] or [NO_GROUP]
        return names[0] if len(names) == 1 else None

    def with_id(self, id: str) -> Journal | None:
        return next(iter(self._found(_BY_ID, id=id)), None)

    def called(self, name: str) -> Journal | None:
        """The learner who is known by this name, or else the only one who has it."""
        namesakes = self._namesakes(name)
        return _known_by_name(namesakes) or _only(name, namesakes)

    def get(self, name_or_id: str) -> Journal:
        """The learner who is known by this name, or has this id, or else is the only one with this name."""
        namesakes = self._namesakes(name_or_id)
        if found := _known_by_name(namesakes) or self.with_id(name_or_id) or _only(name_or_id, namesakes):
            return found
        known = {
            name_key(each.name): each.name for each in self._found(_ALL.limit(_NAMES_TO_SUGGEST_FROM + 1))
        }
        few = len(known) <= _NAMES_TO_SUGGEST_FROM
        close = get_close_matches(name_key(name_or_id), known, n=1) if few else []
        advice = f"; did you mean {quoted(known[close[0]])}?" if close else "."
        raise UnknownLearner(f"There is no learner called {quoted(name_or_id)}{advice}")

    def get_by_id(self, id: object) -> Journal:
        if found := self.with_id(clean_id(id)):
            return found
        raise UnknownLearner(f"There is no learner with the id {quoted(id)}.")

    def matching(self, identity: Identity) -> Journal | None:
        """The learner to whom events from elsewhere belong."""
        if identity.id is None:
            return self.called(identity.name)
        found = self.with_id(identity.id)
        if found or is_own_id(identity.id):
            return found
        # Known by name there, so the same child as the one who is known by that name here.
        return _known_by_name(self._namesakes(identity.name))

    def reported_on(self, source: str) -> list[Journal]:
        reported = select(EventRow.learner_id).where(EventRow.source == source)
        return self._found(_ALL.where(col(LearnerRow.id).in_(reported)))

    def in_session(self, session: str) -> list[tuple[Journal, str]]:
        """Whose practice session this is, and its curriculum or part. The original comes before any copy."""
        if not is_label(session) or not self._store.exists():
            return []
        rows = self._store.database.run(_BY_SESSION, session=session)
        return [
            (self._journal(row), json.loads(row.body).get("part") or row.curriculum) for row in sorted(rows)
        ]

    def add(self, identity: Identity) -> Journal:
        """Within a transaction, start an empty log. Raises `Conflict` if the id or the name is taken."""
        name, id, group = identity
        if id is None and (namesakes := self._namesakes(name)):
            raise _name_taken(namesakes[0].name)
        database, id = self._store.database, id or self._free_id(name)
        row = {"name": name, "name_key": name_key(name), "group_name": group or NO_GROUP}
        if added := database.run(
            self._insert, **row, public_id=id, has_own_id=is_own_id(id), **Head()._asdict()
        ):
            return Journal(database, added[0].id, Identity(name, id, group))
        if identity.id is not None and self.with_id(id):
            raise Conflict(f"There is already a learner with the id {quoted(id)}.")
        raise _name_taken(name)

    def check_name_is_free(self, journal: Journal, name: str) -> None:
        """Only learners with ids of their own may take a name that another has."""
        others = [each for each in self._namesakes(name) if each.learner_id != journal.learner_id]
        if others and _known_by_name([journal]) and name_key(name) != name_key(journal.name):
            raise _name_taken(others[0].name)

    def relabel(self, journal: Journal) -> None:
        """Within a transaction, take up the latest name and group in the log. A name that is taken is not."""
        profile = journal.corrections(journal.head(lock=True).seq)
        with self._store.database.session() as session:
            row = session.get_one(LearnerRow, journal.learner_id)
            if profile.name and (row.has_own_id or not self._is_anothers(profile.name, journal)):
                row.name, row.name_key = profile.name, name_key(profile.name)
            if profile.group not in (None, row.group_name):
                caches.move_shares(journal, profile.group or None)
                row.group_name = profile.group or NO_GROUP
        journal.head()

    def _is_anothers(self, name: str, journal: Journal) -> bool:
        holder = _known_by_name(self._namesakes(name))
        return holder is not None and holder.learner_id != journal.learner_id

    def _free_id(self, name: str) -> str:
        """A learner who was renamed keeps the id made from the old name; its next bearer is someone else."""
        made = made_id(name)
        ids = (made if number == 1 else f"{made}-{number}" for number in count(1))
        return next(
            id for id in ids if not (holder := self.with_id(id)) or name_key(holder.name) == name_key(name)
        )

    def _namesakes(self, name: str) -> list[Journal]:
        return self._found(_BY_NAME, key=name_key(name))

    def _found(self, query: Executable, **values: object) -> list[Journal]:
        if not self._store.exists():
            return []
        return list(map(self._journal, self._store.database.run(query, **values)))

    def _journal(self, row: Any) -> Journal:
        return Journal(
            self._store.database, row.id, Identity(row.name, row.public_id, row.group_name or None)
        )

    @cached_property
    def _insert(self) -> Any:
        return self._store.database.upsert(learners).on_conflict_do_nothing().returning(learners.c.id)


def _known_by_name(journals: list[Journal]) -> Journal | None:
    return next((each for each in journals if not is_own_id(each.id)), None)


def _only(name: str, namesakes: list[Journal]) -> Journal | None:
    if len(namesakes) > 1:
        shown = [
            quoted(each.id, 200) + (f" (in {quoted(group)})" if (group := each.identity.group) else "")
            for each in sorted(namesakes, key=lambda each: each.id)[:_NAMESAKES_SHOWN]
        ]
        ids = listed(shown + ["another"] * (len(namesakes) > len(shown)), "or")
        raise InvalidInput(
            f"{len(namesakes):,} learners are called {quoted(name)}; give an id instead: {ids}."
        )
    return namesakes[0] if namesakes else None


def _name_taken(name: str) -> Conflict:
    return Conflict(f"There is already a learner called {quoted(name)}.")
