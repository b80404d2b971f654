"""One database in several curricula, for a server on which a child may choose a subject."""

import threading
from collections.abc import Callable

from learnloop.bundled import PARTS
from learnloop.curriculum.loader import BUNDLED
from learnloop.engine.core import Engine
from learnloop.engine.inside import backend_of, sibling
from learnloop.engine.learner import open_session
from learnloop.engine.session.practice import PracticeSession
from learnloop.errors import InvalidInput, UnknownSession
from learnloop.text import listed, quoted


class Courses:
    """An engine, and one like it for each bundled curriculum. They share its connections."""

    def __init__(self, engine: Engine) -> None:
        self.main = engine
        self.names = tuple(dict.fromkeys((engine.curriculum.name, *BUNDLED)))
        """The main engine's curriculum comes first."""
        self._engines = {engine.curriculum.name: engine}
        self._engines[engine.curriculum.opened_as] = engine
        self._lock = threading.Lock()

    def engine(self, name: str | None = None) -> Engine:
        """The engine of this curriculum or part, which is never taken for a path. None is the main one."""
        if name is None:
            return self.main
        if name not in self.names and name not in PARTS:
            offered = listed([quoted(each) for each in self.names], "or")
            raise InvalidInput(f"The curriculum must be {offered}, not {quoted(name)}.")
        with self._lock:
            if name not in self._engines:
                self._engines[name] = sibling(self.main, name)
            return self._engines[name]

    def session(self, id: str, reaches: Callable[[str, str | None], bool] | None = None) -> PracticeSession:
        """As `Engine.session`, in whichever curriculum. `reaches` is asked of its learner's id and group."""
        for journal, curriculum in backend_of(self.main).store.learners.in_session(id):
            if reaches is None or reaches(journal.id, journal.identity.group):
                backend = backend_of(self.engine(curriculum))
                backend.notice_adoptions()
                return open_session(backend, journal, id)
        raise UnknownSession(f"There is no practice session with the id {quoted(id)}.")

    def close(self) -> None:
        """Close the main engine too."""
        for engine in dict.fromkeys(self._engines.values()):
            backend_of(engine).save_snapshots()
        self.main.close()
