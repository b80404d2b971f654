"""Groups of whole learners, each of which keeps its own rows and workings, and the jobs that run on them.

A fit is a series of jobs. Each runs on every shard and gives back something small, mostly sums. These are
added in the shards' order, so the result does not depend on where or when the jobs ran.
"""

import pickle
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial, reduce
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from learnloop._version import __version__
from learnloop.errors import FileError, LearnloopError
from learnloop.text import quoted

P = ParamSpec("P")
K = TypeVar("K")
T = TypeVar("T")


class Sums(dict[K, float]):
    """As a Counter, for numbers that need not be whole."""

    def __missing__(self, key: K) -> float:
        return 0.0

    def add(self, more: Mapping[K, float]) -> None:
        for key, value in more.items():
            self[key] += value


class Shard:
    """Values by name, in memory. A cluster may run a job twice, so no job replaces a value that it reads."""

    def __init__(self, **values: Any) -> None:
        self._values = values

    def __getitem__(self, name: str) -> Any:
        return self._values[name]

    def __setitem__(self, name: str, value: Any) -> None:
        self._values[name] = value

    def append(self, name: str, value: Any) -> None:
        self._values.setdefault(name, []).append(value)

    def appended(self, name: str) -> Iterator[Any]:
        yield from self._values[name]

    def drop(self, name: str) -> None:
        del self._values[name]


class FileShard(Shard):
    """Values in the files of a private folder. Only their path is sent to a worker."""

    def __init__(self, folder: Path, number: int) -> None:
        self._folder, self._number = folder, number

    def __getitem__(self, name: str) -> Any:
        (value,) = self.appended(name)
        return value

    def __setitem__(self, name: str, value: Any) -> None:
        self.drop(name)
        self.append(name, value)

    def append(self, name: str, value: Any) -> None:
        with self._path(name) as path, path.open("ab") as file:
            pickle.dump(value, file, pickle.HIGHEST_PROTOCOL)

    def appended(self, name: str) -> Iterator[Any]:
        with self._path(name) as path, path.open("rb") as file:
            while file.peek(1):
                yield pickle.load(file)

    def drop(self, name: str) -> None:
        with self._path(name) as path:
            path.unlink(missing_ok=True)

    @contextmanager
    def _path(self, name: str) -> Iterator[Path]:
        try:
            yield self._folder / f"{self._number} {name}"
        except OSError as error:
            cause = str(error.strerror).lower()
            raise FileError(
                f"Cannot use the working files in {quoted(self._folder, 200)}: {cause}. "
                "Set TMPDIR to a folder that has room, and that every worker can reach."
            ) from None


@dataclass(frozen=True)
class Shards:
    all: Sequence[Shard]
    executor: Executor | None = None

    def __bool__(self) -> bool:
        return bool(self.all)

    def map(self, job: Callable[Concatenate[Shard, P], T], *args: P.args, **named: P.kwargs) -> Iterator[T]:
        """The result of the job on each shard, in order."""
        run = partial(_run, __version__, job, args, named)
        return self.executor.map(run, self.all) if self.executor and len(self.all) > 1 else map(run, self.all)

    def run(self, job: Callable[Concatenate[Shard, P], None], *args: P.args, **named: P.kwargs) -> None:
        list(self.map(job, *args, **named))

    def total(self, job: Callable[Concatenate[Shard, P], T], *args: P.args, **named: P.kwargs) -> T:
        """The sum of the results, which are numbers, arrays, Counters, Sums, or tuples of those."""
        return reduce(_added, self.map(job, *args, **named))


def _run(version: str, job: Callable[..., T], args: Any, named: Any, shard: Shard) -> T:
    if version != __version__:
        raise LearnloopError(f"A worker has learnloop {__version__}, and needs {version}.")
    return job(shard, *args, **named)


def _added(total: Any, more: Any) -> Any:
    if isinstance(total, tuple):
        return tuple(map(_added, total, more))
    if isinstance(total, Counter):
        total.update(more)
    elif isinstance(total, Sums):
        total.add(more)
    else:
        total = total + more
    return total
