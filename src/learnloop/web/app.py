"""The web application: its routes, who may call each part, and what is checked on every request."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from anyio import to_thread
from fastapi import Depends, FastAPI
from starlette.middleware.gzip import GZipMiddleware

from learnloop import Engine, __version__
from learnloop.web import access, api, child, files, lock, monitoring, pairing, parent
from learnloop.web.commands import Commands
from learnloop.web.errors import explain_failures
from learnloop.web.guard import Guard
from learnloop.web.queueing import PUBLISHERS, THREADS, WriteQueue
from learnloop.web.site import site_for

# A reply that fits in a few packets gains nothing from being packed.
SMALLEST_PACKED = 4000


def create_app(
    engine: Engine,
    *,
    token: str | None = None,
    hosts: Iterable[str] = (),
    lan_url: str | None = None,
    commands: Commands | None = None,
    log_requests: bool = False,
) -> FastAPI:
    """An ASGI app, which closes the engine when it shuts down.

    `token` is a bearer token with full rights. `hosts` are further names by which the server may be called.
    `lan_url` is where a tablet finds it, such as http://192.168.1.20:8765. `commands` are named in the pages.
    `log_requests` writes each request's route, status and time on standard error.
    """
    app = FastAPI(
        title="learnloop",
        version=__version__,
        summary="Practice that notices why a child is wrong, and plans what comes next.",
        description=api.CONVENTIONS,
        lifespan=_running,
        # FastAPI's own documentation pages load their scripts from the internet.
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.site = site_for(engine, token=token, hosts=hosts, lan_url=lan_url, commands=commands)
    in_turn = Depends(WriteQueue())
    app.include_router(api.router, dependencies=[in_turn])
    app.include_router(api.slow_router, dependencies=[Depends(WriteQueue(PUBLISHERS))])
    app.include_router(monitoring.router, include_in_schema=False)
    app.include_router(pairing.router, include_in_schema=False)
    app.include_router(lock.router, include_in_schema=False)
    for address, folder in files.FOLDERS.items():
        app.mount(address, files.Files(folder))
    app.include_router(child.router, dependencies=[lock.HAND_OVER, in_turn], include_in_schema=False)
    app.include_router(parent.router, dependencies=[Depends(access.owner), in_turn], include_in_schema=False)
    explain_failures(app)
    app.add_middleware(GZipMiddleware, minimum_size=SMALLEST_PACKED, compresslevel=5)
    app.add_middleware(Guard)
    if log_requests:
        app.add_middleware(monitoring.RequestLog)
    return app


@asynccontextmanager
async def _running(app: FastAPI) -> AsyncIterator[None]:
    to_thread.current_default_thread_limiter().total_tokens = THREADS
    yield
    app.state.site.courses.close()
