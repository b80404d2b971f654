"""Running the app under uvicorn, in this process or in several."""

import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from fastapi import FastAPI
from uvicorn.supervisors import Multiprocess

# Requests that are under way may finish, but a tablet that has gone to sleep does not hold up Ctrl-C.
SECONDS_TO_STOP = 5
# Longer than most children think about a question, so that an answer needs no new connection.
KEEP_ALIVE_SECONDS = 75
# A worker that is loading on a busy machine is slow to say that it is alive.
SECONDS_TO_REPLY = 60


def run(make_app: Callable[[], FastAPI], listener: socket.socket, workers: int) -> None:
    """Serve until interrupted. Each worker calls `make_app`, and one that dies is replaced."""
    config = uvicorn.Config(
        make_app,
        factory=True,
        workers=workers,
        ws="none",
        # Addresses hold children's ids and one-time links, so only `RequestLog` may log a request.
        access_log=False,
        log_level="warning",
        server_header=False,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=SECONDS_TO_STOP,
        timeout_worker_healthcheck=SECONDS_TO_REPLY,
    )
    with suppress(KeyboardInterrupt):
        if workers == 1:
            uvicorn.Server(config).run([listener])
        else:
            Multiprocess(config, [listener]).run()
