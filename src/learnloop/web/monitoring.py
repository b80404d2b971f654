"""For whoever runs the server: a health check, and a log of requests that tells nothing of any child."""

import sys
from http import HTTPMethod
from time import perf_counter

from fastapi import APIRouter
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from learnloop import clock
from learnloop.web.site import TheSite

router = APIRouter()


@router.get("/healthz")
def health(site: TheSite) -> dict[str, bool]:
    """200 while the database answers, and otherwise 503. It needs no token."""
    site.courses.ping()
    return {"ok": True}


class RequestLog:
    """A line on standard error for each request. No text that the caller chose is in it."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        began, status = perf_counter(), 500

        async def noting(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._app(scope, receive, noting)
        finally:
            method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "-"
            # The address holds ids and one-time links, so the route's own name stands for it.
            route = getattr(scope.get("route"), "name", None) or "-"
            took = 1000 * (perf_counter() - began)
            # In one write, so that workers' lines do not mingle.
            sys.stderr.write(f"{clock.now():%Y-%m-%dT%H:%M:%SZ} {method} {route} {status} {took:.0f}ms\n")
