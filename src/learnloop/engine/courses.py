"""One database in several curricula, for a server on which a child may choose a subject."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence

from learnloop.bundled import PARTS
from learnloop.curriculum.faults import Fault
from learnloop.curriculum.loader import BUNDLED, load_curriculum
from learnloop.engine import published
from learnloop.engine.core import Engine
from learnloop.engine.inside import backend_of, sibling
from learnloop.engine.learner import open_session
from learnloop.engine.published import Address
from learnloop.engine.session.practice import PracticeSession
from learnloop.errors import Conflict, InvalidInput, UnknownSession
from learnloop.text import listed, quoted

# All that one child can be offered: the owner's, and their group's. The least lately used is read again.
PUBLISHED_KEPT = 2 * published.MAX_CURRICULA
NAMES_IN_AN_ERROR = 10


class Courses:
    """An engine, and one like it for each bundled or published curriculum. They share its connections.

    `groups` says whose published curricula exist for a caller: "" is the owner's, and None is everybody's.
    """

    def __init__(self, engine: Engine) -> None:
        self.main = engine
        self.names = tuple(dict.fromkeys((engine.curriculum.name, *BUNDLED)))
        """Those that every caller has. The main engine's comes first."""
        self._store = backend_of(engine).store
        self._engines = {engine.curriculum.name: engine}
        self._engines[engine.curriculum.opened_as] = engine
        self._published: OrderedDict[Address, Engine] = OrderedDict()
        self._lock = threading.Lock()

    def offered(self, groups: Sequence[str] | None = None) -> list[str]:
        """`names`, and then the published ones. Among one group's alone, the group is left unsaid."""
        short = groups is not None and len(groups) == 1
        found = (each.name if short else str(each) for each in published.addresses(self._store, groups))
        return list(dict.fromkeys((*self.names, *found)))

    def offered_to(self, group: str | None) -> list[str]:
        """What a child of this group may practise."""
        return self.offered((group or "", ""))

    def engine(self, name: str | None = None, groups: Sequence[str] | None = None) -> Engine:
        """The engine of this curriculum or part, which is never taken for a path. None is the main one."""
        engine = self.main if name is None else self._built_in(name) or self._published_as(name, groups)
        if backend_of(engine).edition:
            backend_of(engine).notice_adoptions()
        return engine

    def publish(self, name: str, format: str, body: str, group: str | None = None) -> list[Fault]:
        """As `published.publish`. With a `group`, it can only be that group's."""
        address = _address_for(name, group)
        own, main = self.main.curriculum.name, backend_of(self.main)
        if own in (address.name, str(address)) and not (main.edition and own == str(address)):
            raise Conflict(f"{quoted(own)} is this server's own curriculum; choose another name.")
        return published.publish(self._store, address, format, body)

    def source(self, name: str, group: str | None = None) -> tuple[str, str] | None:
        """As `published.source`, of the curriculum that `publish` would replace."""
        return published.source(self._store, _address_for(name, group))

    def delete(self, name: str, group: str | None = None, *, force: bool = False) -> bool:
        """As `published.delete`, of the curriculum that `publish` would replace."""
        address = _address_for(name, group)
        if str(address) == self.main.curriculum.name:
            raise Conflict(f"{quoted(str(address))} is this server's own curriculum, and cannot be deleted.")
        return published.delete(self._store, address, force=force)

    def session(self, id: str, reaches: Callable[[str, str | None], bool] | None = None) -> PracticeSession:
        """As `Engine.session`, in whichever curriculum. `reaches` is asked of its learner's id and group."""
        for journal, curriculum in self._store.learners.in_session(id):
            if reaches is None or reaches(journal.id, journal.identity.group):
                # Whoever reaches the learner may go on with their session, whoever published its curriculum.
                engine = self._built_in(curriculum) or self._at(Address.of(curriculum))
                if engine is None:
                    raise UnknownSession(
                        f"That session is in {quoted(curriculum)}, which is not offered here."
                    )
                backend = backend_of(engine)
                backend.notice_adoptions()
                return open_session(backend, journal, id)
        raise UnknownSession(f"There is no practice session with the id {quoted(id)}.")

    def ping(self) -> None:
        """Raises `StorageError` unless the database answers."""
        published.addresses(self._store, [""])

    def close(self) -> None:
        """Close the main engine too."""
        for engine in dict.fromkeys((*self._engines.values(), *self._published.values())):
            backend_of(engine).save_snapshots()
        self.main.close()

    def _built_in(self, name: str) -> Engine | None:
        if name not in self.names and name not in PARTS:
            return None
        with self._lock:
            if name not in self._engines:
                self._engines[name] = sibling(self.main, load_curriculum(name))
            return self._engines[name]

    def _published_as(self, name: str, groups: Sequence[str] | None) -> Engine:
        for address in (Address.of(name), *(Address(group, name.casefold()) for group in groups or ())):
            if (groups is None or address.group in groups) and (engine := self._at(address)):
                return engine
        raise self._unknown(name, groups)

    def _unknown(self, name: str, groups: Sequence[str] | None) -> InvalidInput:
        names = [quoted(each) for each in self.offered(groups)]
        if len(names) > NAMES_IN_AN_ERROR:
            names[NAMES_IN_AN_ERROR:] = ["another that is published"]
        return InvalidInput(f"The curriculum must be {listed(names, 'or')}, not {quoted(name)}.")

    def _at(self, address: Address) -> Engine | None:
        if published.digest(self._store, address) is None:
            return None
        # A large one takes a while to read, and must not hold up the others meanwhile.
        engine = self._published.get(address)
        if engine is None:
            if (edition := published.load(self._store, address)) is None:
                return None
            engine = sibling(self.main, *edition)
        with self._lock:
            engine = self._published.setdefault(address, engine)
            self._published.move_to_end(address)
            if len(self._published) > PUBLISHED_KEPT:
                self._published.popitem(last=False)
        return engine


def _address_for(name: str, group: str | None) -> Address:
    address = Address.of(name)
    return address if group in (None, address.group) else Address(group or "", name.casefold())
