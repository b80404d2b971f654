"""Requests that write take turns, so that while they wait for a lock there are threads left to read."""

from collections.abc import AsyncIterator

import anyio
from fastapi import Request

from learnloop.errors import DatabaseBusy
from learnloop.web.guard import SAFE_METHODS

# Python runs one thread at a time, so more writers only keep each other from the database's lock.
WRITERS = 8
THREADS = 2 * WRITERS
# Each curriculum that is being checked takes a process.
PUBLISHERS = 2
# As long as a writer waits for the database itself.
WAIT_SECONDS = 10


class WriteQueue:
    """A dependency, and no middleware, so that a request whose body is slow to come holds no place."""

    def __init__(self, places: int = WRITERS) -> None:
        self._places = anyio.Semaphore(places, fast_acquire=True)

    async def __call__(self, request: Request) -> AsyncIterator[None]:
        if request.method in SAFE_METHODS:
            yield
            return
        try:
            with anyio.fail_after(WAIT_SECONDS):
                await self._places.acquire()
        except TimeoutError:
            raise DatabaseBusy("Too many changes are waiting for the database; try again.") from None
        try:
            yield
        finally:
            self._places.release()
