"""Giving a running server a curriculum, reading it back, and taking it away."""

import json
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Path, Query, Response
from pydantic import Field

from learnloop import InvalidInput
from learnloop.curriculum.faults import Fault, refusal
from learnloop.engine.published import MAX_NAME_CHARS
from learnloop.text import quoted
from learnloop.web import errors
from learnloop.web.access import App
from learnloop.web.api.common import Body, Json, Segment, Shape, engine_for
from learnloop.web.site import TheSite

router = APIRouter(tags=["content"])

Name = Annotated[
    Segment,
    Path(
        description=f"1 to {MAX_NAME_CHARS} letters, digits, `-` or `_`, in any letter case.",
        examples=["animals"],
    ),
]


class Content(Body):
    """Send either `rows` or `toml`."""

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
def publish_curriculum(name: Name, body: Content, site: TheSite, caller: App) -> Response:
    """Check a curriculum and store it, in place of any of that name. Every worker has it at once.

    Earlier answers are then marked by the new version, and open sessions go on in it. With any fault that is
    more than a warning, the reply is 422 with `faults` beside `error`, and the earlier version stays.

    The name is used in place of any in the text. A bundled name, or the server's own curriculum's, gets 409.
    No file is read and no code is loaded: give an `image_url` in place of an `image`, put lessons in the same
    text, and name only a `subject` that comes with learnloop.

    What the owner publishes is offered to every child's device. What the token of `class-2b` publishes is
    stored as `class-2b:animals`, and that token may use either name. The owner and the group's devices know
    it by the longer name, by which the owner can also publish for the group.
    """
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


@router.get("/curricula/{name}", response_model=Content)
def get_curriculum(name: Name, site: TheSite, caller: App) -> Response:
    """A published curriculum as it was sent, with its answers. The reply can be sent to `PUT` as it is."""
    if (found := site.courses.source(name, caller.group)) is None:
        raise _not_published(name)
    format, text = found
    return Json({format: json.loads(text) if format == "rows" else text})


@router.delete("/curricula/{name}", status_code=204)
def delete_curriculum(
    name: Name,
    site: TheSite,
    caller: App,
    force: Annotated[bool, Query(description="Even if learners have practised it.")] = False,
) -> None:
    """Take a published curriculum away. One that anybody has practised gets 409, unless you `force` it.

    Its sessions then get 404. Answers stay in the learners' history and exports, and count again if the name
    is published again.
    """
    if not site.courses.delete(name, caller.group, force=force):
        raise _not_published(name)


def _not_published(name: str) -> HTTPException:
    return HTTPException(404, f"No curriculum is published as {quoted(name)}.")


def _shown(fault: Fault) -> dict[str, object]:
    return {name: getattr(fault, name) for name in ContentFault.model_fields}
