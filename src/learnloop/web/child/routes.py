"""The page, what it needs in order to draw itself, and its answers. All else goes to the API."""

from pathlib import Path
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.templating import Jinja2Templates

from learnloop.render import STYLE
from learnloop.web.access import Family
from learnloop.web.api.common import Json, find_learner
from learnloop.web.api.sessions import Answer, permitted
from learnloop.web.child import family
from learnloop.web.child.screens import screen_of, screens_after
from learnloop.web.site import TheSite

router = APIRouter(prefix="/play")
_templates = Jinja2Templates(Path(__file__).with_name("templates"))
# Each registers the ways of answering that it runs, so a new one needs no entry elsewhere.
_SHEETS = sorted(path.name for path in Path(__file__).parent.glob("static/sheets/*.js"))


@router.get("")
def page(request: Request) -> Response:
    return _templates.TemplateResponse(request, "play.html", {"sheets": _SHEETS})


@router.get("/blocks.css")
def block_style() -> Response:
    return Response(STYLE, media_type="text/css")


@router.get("/children")
def children(site: TheSite, caller: Family) -> dict[str, Any]:
    return {
        "children": family.children(site.courses, caller.learners(site.courses.main)),
        "parent": caller.is_owner,
    }


@router.get("/subjects")
def subjects(child: str, site: TheSite, caller: Family) -> list[dict[str, str]]:
    return list(family.subjects(site.courses, find_learner(site, caller, child).id))


@router.get("/path")
def path(child: str, site: TheSite, caller: Family) -> list[dict[str, Any]]:
    return family.path(site.courses, find_learner(site, caller, child).id)


@router.get("/sessions/{id}")
def screen(id: str, site: TheSite, caller: Family, showing: int = 0, stepped: str = "") -> Response:
    return Json(screen_of(site.courses.session(id, caller.reaches), showing, stepped))


@router.post("/sessions/{id}/answers")
def answer_on_screen(id: str, body: Answer, site: TheSite, caller: Family) -> Response:
    """As the API's route, but the reply is what to draw next, so that a child's turn is one request."""
    session = site.courses.session(id, caller.reaches)
    feedback = session.answer(**permitted(caller, body))
    return Json({"screens": screens_after(session, feedback)})
