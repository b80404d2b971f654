"""Giving a running server a curriculum."""

import json
from typing import Annotated, Any

from fastapi import APIRouter, Path, Response
from pydantic import Field

from learnloop import InvalidInput
from learnloop.curriculum.faults import Fault, refusal
from learnloop.web import errors
from learnloop.web.access import App
from learnloop.web.api.common import Body, Json, Segment, Shape, engine_for
from learnloop.web.site import TheSite

router = APIRouter(tags=["content"])


class Content(Body):
    """Either `rows` or `toml`."""

    rows: list[dict[str, Any]] | None = Field(
        default=None, examples=[[{"skill": "Young animals", "question": "A young dog?", "answer": "puppy"}]]
    )
    """Questions, with the columns of a spreadsheet of them."""
    toml: str | None = None
    """The text of a curriculum file, which may have templates and lessons."""


class ContentFault(Shape):
    line: int | None
    """The line of the TOML, or the row, counted from 1."""
    cause: str
    warning: bool
    """A warning does not stop it from being published."""


class Published(Shape):
    name: str
    """What answers are stored under. A group's starts with the group."""
    title: str
    skills: int
    misconceptions: int
    faults: list[ContentFault]
    """Only warnings."""


class ContentFailure(errors.Failure):
    faults: list[ContentFault] = Field(default_factory=list)
    """All that `learnloop curriculum check` would list."""


@router.put(
    "/curricula/{name}",
    response_model=Published,
    responses={422: {"model": ContentFailure, "description": "Refused, and nothing was changed."}},
)
def publish_curriculum(
    name: Annotated[Segment, Path(description="Letters, digits, `-` and `_`.", examples=["animals"])],
    body: Content,
    site: TheSite,
    caller: App,
) -> Response:
    """Check a curriculum and store it, in place of any of that name. Every worker has it at once."""
    if (body.rows is None) == (body.toml is None):
        raise InvalidInput("Send either 'rows' or 'toml'.")
    text = ("rows", json.dumps(body.rows, ensure_ascii=False)) if body.toml is None else ("toml", body.toml)
    faults = site.courses.publish(name, *text, caller.group)
    shown = {"faults": list(map(_shown, faults))}
    if grave := [fault for fault in faults if not fault.warning]:
        return Json({"error": {"code": "invalid_input", "message": str(refusal(grave))}} | shown, 422)
    course = engine_for(site, caller, name).curriculum
    sizes = {"skills": len(course.skills), "misconceptions": len(course.misconceptions)}
    return Json({"name": course.name, "title": course.title} | sizes | shown)


def _shown(fault: Fault) -> dict[str, object]:
    return {name: getattr(fault, name) for name in ContentFault.model_fields}
