"""What one server is made of. Nothing here changes while it runs: all that does is in the database."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Depends, Request

from learnloop import Engine
from learnloop.engine.courses import Courses
from learnloop.engine.store.credentials import Credentials, Pin, credentials_of, pin_of
from learnloop.web.commands import Commands

LOOPBACK_NAMES = ("127.0.0.1", "localhost", "::1")


@dataclass(frozen=True, slots=True)
class Site:
    courses: Courses
    """`courses.main` is the engine, and `courses.engine(name)` that of any that is offered."""
    credentials: Credentials
    token: str | None
    """A bearer token with full rights, which is not in the database."""
    hosts: frozenset[str]
    """The names by which the server may be called, in lower case and without a port."""
    lan_url: str | None
    """Where a tablet finds the server. None if it listens to this computer only."""
    cookie: str
    """The name of the cookie. Cookies ignore ports, so each database has its own."""
    pin: Pin
    commands: Commands


def site_for(
    engine: Engine,
    *,
    token: str | None = None,
    hosts: Iterable[str] = (),
    lan_url: str | None = None,
    commands: Commands | None = None,
) -> Site:
    names = (*LOOPBACK_NAMES, *hosts, urlsplit(lan_url or "").hostname)
    known, credentials = frozenset(name.lower() for name in names if name), credentials_of(engine)
    cookie = f"learnloop-{credentials.realm}"
    return Site(
        Courses(engine), credentials, token, known, lan_url, cookie, pin_of(engine), commands or Commands()
    )


async def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


TheSite = Annotated[Site, Depends(site_of)]
