"""One request for a parent's page: the child that it is about, what was typed, and the ways to reply."""

import secrets
from collections.abc import AsyncIterator
from dataclasses import dataclass
from datetime import date, datetime, tzinfo
from functools import cache, cached_property
from typing import Annotated
from urllib.parse import quote, unquote, urlencode

from fastapi import Depends, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import ChoiceLoader, Environment, PackageLoader
from starlette.datastructures import FormData

from learnloop import Learner, clock
from learnloop.errors import InvalidInput
from learnloop.explaining.wording import grade_name
from learnloop.reports import on_track
from learnloop.reports.publishing import environment
from learnloop.text import quoted
from learnloop.web.guard import HEADERS
from learnloop.web.site import Site, TheSite

ROOT = "/parent"
# It carries a sentence such as "Saved." over the redirect that follows a form.
NEWS_COOKIE, NEWS_SECONDS = "learnloop-news", 60
POLICY = "Content-Security-Policy"
# The grid of answers for the largest class has a field for each.
MAX_FIELDS = 8000


@dataclass
class ParentRequest:
    request: Request
    site: Site
    form: FormData
    error: str | None = None
    """Why the form that was sent has been refused."""

    @cached_property
    def learner(self) -> Learner:
        """The child that the address names, in the subject that it names."""
        return self.site.courses.engine(self.asked("subject") or None).learner(id=self.asked("child"))

    @cached_property
    def zone(self) -> tzinfo:
        return clock.zone(self.learner.timezone)

    @property
    def today(self) -> date:
        return clock.now().astimezone(self.zone).date()

    @property
    def action(self) -> str:
        return self.typed("do")

    def asked(self, name: str) -> str:
        """From the address."""
        return self.request.query_params.get(name, "")

    def typed(self, name: str) -> str:
        """From the form."""
        value = self.form.get(name)
        return value if isinstance(value, str) else ""

    def required(self, name: str, plea: str) -> str:
        if not self.typed(name).strip():
            raise InvalidInput(plea)
        return self.typed(name)

    def number(self, name: str) -> int | None:
        text = self.typed(name).strip()
        try:
            return int(text) if text else None
        except ValueError:
            raise InvalidInput(f"{quoted(text)} is not a whole number.") from None

    def time_of_work(self) -> datetime | None:
        """When work on paper was done, if the form's `day` says."""
        day = read_day(self.typed("day"))
        if day and day > self.today:
            raise InvalidInput("That day has not come yet. Choose today or an earlier one.")
        return clock.on_date(day, self.zone) if day else None

    def link(self, path: str, **more: object) -> str:
        """Another page about the same child and subject."""
        return link(path, self.learner, **more)

    def show(self, template: str, **values: object) -> Response:
        # A report or a worksheet holds its own style sheet, so that it is also a file that needs no other.
        nonce, news = secrets.token_urlsafe(), unquote(self.request.cookies.get(NEWS_COOKIE, ""))
        found = _templates().get_template(f"parent/{template}.html")
        html = found.render(values, visit=self, news=news, nonce=nonce, once=secrets.token_urlsafe())
        policy = f"{HEADERS[POLICY]}; style-src 'self' 'nonce-{nonce}'"
        response = HTMLResponse(html, 422 if self.error else 200, {POLICY: policy})
        if news:
            response.delete_cookie(NEWS_COOKIE, ROOT)
        return response

    def done(self, news: str, then: str | None = None) -> Response:
        """Go to a page, by default this one, and say there what was done. Reloading it repeats nothing."""
        url = self.request.url
        response = RedirectResponse(then or f"{url.path}?{url.query}".rstrip("?"), 303)
        text = quote(news, errors="replace")
        response.set_cookie(NEWS_COOKIE, text, NEWS_SECONDS, path=ROOT, httponly=True, samesite="strict")
        return response


async def _parent_request(request: Request, site: TheSite) -> AsyncIterator[ParentRequest]:
    async with request.form(max_files=0, max_fields=MAX_FIELDS) as form:
        yield ParentRequest(request, site, form)


TheRequest = Annotated[ParentRequest, Depends(_parent_request)]


def link(path: str, learner: Learner, **more: object) -> str:
    """An id can hold any character, so it goes in the query."""
    query = {"child": learner.id, "subject": learner.curriculum.name} | more
    return f"{ROOT}{path}?{urlencode(query, errors='replace')}"


def read_day(text: str) -> date | None:
    """As a browser's date field sends it."""
    if not text.strip():
        return None
    try:
        day = date.fromisoformat(text.strip())
    except ValueError:
        raise InvalidInput(f"{quoted(text)} is not a date; write it like 2026-03-14.") from None
    if not clock.FIRST_YEAR < day.year < clock.LAST_YEAR:
        raise InvalidInput(f"Check the year of {day}.")
    return day


@cache
def _templates() -> Environment:
    shared = environment()
    assert shared.loader
    templates = shared.overlay(loader=ChoiceLoader([PackageLoader(__package__), shared.loader]))
    templates.globals = {**shared.globals, "link": link, "on_track": on_track, "grade_name": grade_name}
    return templates
