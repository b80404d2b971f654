"""What the API's routes share: the base of a body, finding a learner as the caller sees them, and pages."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Annotated, Any, Generic, TypeVar
from urllib.parse import quote, unquote

from fastapi import Depends, Path, Query, Request, Response
from fastapi.dependencies.models import Dependant
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, field_validator
from pydantic_core import PydanticCustomError

from learnloop import Engine, InvalidInput, Learner, UnknownLearner
from learnloop.state.values import json_ready
from learnloop.text import BROKEN_CHARACTER, quoted, well_formed
from learnloop.web.access import App, Caller
from learnloop.web.site import Site, TheSite

T = TypeVar("T")

USUAL_PAGE, LARGEST_PAGE = 100, 1000

# The guard leaves the API's paths encoded.
Segment = Annotated[str, AfterValidator(unquote)]
LearnerId = Annotated[Segment, Path(description="The learner's id.")]
CurriculumName = Annotated[
    str | None, Query(description="One of `GET /v1/curricula`. Default: the server's own.")
]
Limit = Annotated[int, Query(ge=1, le=LARGEST_PAGE, description="The most items in one page.")]
After = Annotated[str | None, Query(description="The `next` of the page before.")]


class Shape(BaseModel):
    """Describes a reply in the OpenAPI document. The reply itself is the engine's `to_dict()`."""

    # Reading the docstrings takes seconds, so it waits until the document is asked for.
    model_config = ConfigDict(use_attribute_docstrings=True, defer_build=True)


def _defaults_in_words(schema: dict[str, Any]) -> None:
    """openapi-typescript would make a field that has a `default` one that every request must send."""
    for field in schema.get("properties", {}).values():
        if (default := field.pop("default", None)) is not None:
            field["description"] = f"{field.get('description', '')} Default: {json.dumps(default)}.".lstrip()


class Body(BaseModel):
    # A misspelled field is an error, so that it is not lost without a word.
    model_config = ConfigDict(
        extra="forbid",
        use_attribute_docstrings=True,
        coerce_numbers_to_str=True,
        json_schema_extra=_defaults_in_words,
    )

    @field_validator("*")
    @classmethod
    def _is_whole(cls, value: T) -> T:
        texts = value if isinstance(value, list) else [value]
        if any(isinstance(text, str) and well_formed(text) != text for text in texts):
            raise PydanticCustomError("broken_character", f"The text {BROKEN_CHARACTER}")
        return value

    def given(self) -> dict[str, Any]:
        """The fields that have a value, which are named as the engine's arguments are."""
        return {name: value for name, value in self if value is not None}


class Page(Shape, Generic[T]):
    items: list[T]
    next: str | None = Field(description="Send it as `after` to get the next page. Null on the last.")


class Json(Response):
    media_type = "application/json"

    def render(self, content: object) -> bytes:
        text = json.dumps(content, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
        return well_formed(text).encode()


async def refuse_unknown_query(request: Request) -> None:
    """A misspelled parameter is an error, as in a body. An app may name its curriculum on every request."""
    if request.scope["query_string"]:
        known = {"curriculum", *_query_names(request.scope["route"].dependant)}
        if unknown := [name for name in request.query_params if name not in known]:
            raise InvalidInput(
                f"This request has no parameter called {quoted(unknown[0])}; see /openapi.json."
            )


def _query_names(dependant: Dependant) -> Iterator[str]:
    yield from (each.alias for each in dependant.query_params)
    for each in dependant.dependencies:
        yield from _query_names(each)


def reply(value: object) -> Response:
    return Json(json_ready(value))


def page_of(
    following: Sequence[T], limit: int, key: Callable[[T], str], shown: Callable[[T], object] = json_ready
) -> Response:
    """The first of `following`, which has more than `limit` items if there is another page."""
    items = following[:limit]
    last = key(items[-1]) if len(following) > limit else None
    return Json({"items": list(map(shown, items)), "next": last})


def page_within(items: Sequence[T], after: str | None, limit: int, key: Callable[[T], str]) -> Response:
    keys = list(map(key, items))
    if after and after not in keys:
        raise InvalidInput(f"The list no longer has the item {quoted(after)}; start again without 'after'.")
    return page_of(items[keys.index(after) + 1 if after else 0 :], limit, key)


def id_in_group(group: str, id: str) -> str:
    """Each group's token chooses ids in a space of its own, so a clash cannot tell of another group."""
    return f"{quote(group, safe='')}:{id}"


def groups_seen(site: Site, caller: Caller) -> tuple[str, ...] | None:
    """Whose published curricula exist for the caller. A child is offered the owner's too."""
    if caller.is_owner:
        return None
    group = (site.courses.main.learner(id=caller.learner).group if caller.learner else caller.group) or ""
    return (group, "") if caller.is_device else (group,)


def engine_for(site: Site, caller: Caller, curriculum: str | None) -> Engine:
    return site.courses.engine(curriculum, None if curriculum is None else groups_seen(site, caller))


def find_learner(site: Site, caller: Caller, id: str, curriculum: str | None = None) -> Learner:
    """A learner whom the caller does not reach is exactly as one who does not exist."""
    engine = engine_for(site, caller, curriculum)
    if caller.is_owner:
        return engine.learner(id=id)
    for stored in (id, id_in_group(caller.group, id)) if caller.group else (id,):
        with suppress(UnknownLearner, InvalidInput):
            learner = engine.learner(id=stored)
            if caller.reaches(learner.id, learner.group):
                return learner
    raise UnknownLearner(f"There is no learner with the id {quoted(id)}.")


def _learner(id: LearnerId, site: TheSite, caller: App) -> Learner:
    return find_learner(site, caller, id)


def _learner_in_course(
    id: LearnerId, site: TheSite, caller: App, curriculum: CurriculumName = None
) -> Learner:
    return find_learner(site, caller, id, curriculum)


def _engine(site: TheSite, caller: App, curriculum: CurriculumName = None) -> Engine:
    return engine_for(site, caller, curriculum)


TheCourse = Annotated[Engine, Depends(_engine)]
TheLearner = Annotated[Learner, Depends(_learner)]
InCourse = Annotated[Learner, Depends(_learner_in_course)]
