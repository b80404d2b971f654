"""What needs no learner: the curricula, and the diagnosis of one answer."""

from dataclasses import dataclass, field
from operator import attrgetter, itemgetter
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from pydantic import Field, SkipValidation

from learnloop import Diagnosis, Misconception, diagnose
from learnloop.content.working import Working
from learnloop.curriculum.mistake_search import find_misconceptions
from learnloop.state.values import json_ready
from learnloop.web import access
from learnloop.web.api.common import (
    USUAL_PAGE,
    After,
    Body,
    Limit,
    Page,
    Shape,
    TheCourse,
    groups_seen,
    page_within,
    reply,
)
from learnloop.web.site import TheSite

router = APIRouter(tags=["content"], dependencies=[Depends(access.app)])


class Work(Body):
    problem: str = Field(examples=["52 - 38"])
    answer: str = Field(examples=["26"])
    key: str | None = None
    """The right answer, for any problem in words."""
    working: SkipValidation[Working | None] = None


@dataclass(frozen=True)
class Diagnosed(Diagnosis):
    """Why an answer may be wrong. `GET /v1/misconceptions` describes the candidates' ids."""

    problem: str = field(kw_only=True)
    right_answer: str = field(kw_only=True)


class Curricula(Shape):
    names: list[str]
    """The server's own comes first."""


class Skill(Shape):
    id: str
    name: str
    grade: int
    topic: str
    requires: list[str]
    standards: list[str]


@router.post("/diagnoses", response_model=Diagnosed)
def diagnose_answer(body: Work, engine: TheCourse) -> Response:
    """Explain one answer. Nothing is logged."""
    course, given = engine.curriculum, body.given()
    text, key = given.pop("problem"), given.pop("key", None)
    problem = course.parse(text) if key is None else course.parse_with_key(text, key)
    found = json_ready(diagnose(problem, curriculum=course, **given))
    return reply(found | {"problem": problem.text, "right_answer": problem.answer})


@router.get("/curricula", response_model=Curricula)
def list_curricula(site: TheSite, caller: access.App) -> Response:
    """The curricula that this server offers: its own, the bundled ones, and those that are published."""
    return reply({"names": site.courses.offered(groups_seen(site, caller))})


@router.get("/skills", response_model=Page[Skill])
def list_skills(engine: TheCourse, after: After = None, limit: Limit = USUAL_PAGE) -> Response:
    """A curriculum's skills."""
    course = engine.curriculum
    skills = (skill for id, skill in course.skills.items() if id not in course.outside)
    shown = [{name: getattr(skill, name) for name in Skill.model_fields} for skill in skills]
    return page_within(shown, after, limit, itemgetter("id"))


@router.get("/misconceptions", response_model=Page[Misconception])
def list_misconceptions(
    engine: TheCourse,
    query: Annotated[
        str | None, Query(description="Only those that these words may describe, best first.")
    ] = None,
    after: After = None,
    limit: Limit = USUAL_PAGE,
) -> Response:
    """The mistakes that a curriculum can recognise, in words for the parent and for the child."""
    course = engine.curriculum
    known = list(course.misconceptions.values())
    found = known if query is None else find_misconceptions(course, query, len(known))
    return page_within(found, after, limit, attrgetter("id"))
