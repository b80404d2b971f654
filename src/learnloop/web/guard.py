"""Checks on every request before any route sees it, and the headers of every reply.

A form or a fetch needs no token of its own. A browser says in `Origin` which site sent it, and anything
that changes data is refused unless that is this site. So a GET must never change data, nor spend
a link or a code. All that one may do is lock the browser that sent it.
"""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from fastapi import HTTPException, Request
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from learnloop.web.errors import failure
from learnloop.web.site import Site

# A full batch of answers with their working fits several times over.
MAX_BODY_BYTES = 1_000_000
SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
# A route that sets one of these itself keeps its own.
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    # With "no-referrer", a browser would leave the Origin out of our own forms too.
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_TOO_LARGE = f"A request can hold at most {MAX_BODY_BYTES:,} bytes."


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        if scope["path"].startswith("/v1/"):
            # An id may hold a slash, so the API's paths are decoded only after they have been split.
            scope["path"] = scope["raw_path"].decode("latin-1")
        request, size = Request(scope), 0

        async def counting() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > MAX_BODY_BYTES:
                raise HTTPException(413, _TOO_LARGE)
            return message

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if "etag" in headers:
                    # One of our own files: a browser may keep it, if it asks whether it has changed.
                    headers.setdefault("Cache-Control", "no-cache")
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = _refusal(request.app.state.site, request)
        return await (failure(request, *refusal) if refusal else self._app)(scope, counting, with_headers)


def _refusal(site: Site, request: Request) -> tuple[int, str] | None:
    headers = request.headers
    host, origin = headers.get("host", "").lower(), headers.get("origin")
    # Otherwise a web page could point a name of its own at this computer, and read the replies.
    if not _answers_to(site, host):
        return 400, "This server does not answer to that name; start it with --url to give it one."
    if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
        return 403, "A page of another site may not call this server."
    if headers.get("sec-fetch-site") in ("cross-site", "same-site") and not _is_a_visit(request):
        return 403, "A page of another site may not call this server."
    by_cookie = site.cookie in request.cookies and "authorization" not in headers
    if by_cookie and origin is None and request.method not in SAFE_METHODS:
        return 403, "A browser's request must say in its Origin header which site sent it."
    length = headers.get("content-length", "")
    if length.isdecimal() and float(length) > MAX_BODY_BYTES:
        return 413, _TOO_LARGE
    return None


def _answers_to(site: Site, host: str) -> bool:
    with suppress(ValueError):
        name = urlsplit(f"//{host}").hostname or ""
        # On a network the computer's number can change, and no web page can pass for a number.
        return name in site.hosts or bool(site.lan_url and ip_address(name))
    return False


def _is_a_visit(request: Request) -> bool:
    """Whether a person has followed a link, as from an app that reads QR codes."""
    return request.method == "GET" and request.headers.get("sec-fetch-dest") == "document"
