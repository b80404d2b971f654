"""What a parent or a tutor tells the engine: notes, suspicions, a goal and a focus."""

from datetime import date
from operator import attrgetter
from typing import Annotated

from fastapi import APIRouter, HTTPException, Path, Query, Response
from pydantic import Field, StrictInt

from learnloop import Goal, Note, Script
from learnloop.engine.reports.queries import is_suspicion
from learnloop.text import quoted
from learnloop.web.api.common import (
    USUAL_PAGE,
    After,
    Body,
    InCourse,
    Limit,
    Page,
    Segment,
    Shape,
    TheLearner,
    page_within,
    reply,
)
from learnloop.web.api.recording import Logged

router = APIRouter(prefix="/learners/{id}", tags=["steering"])

# More than any curriculum has topics. Each phrase is searched for in the whole curriculum.
MAX_TOPICS = 100
Topic = Annotated[
    str | Annotated[list[str], Field(min_length=1, max_length=MAX_TOPICS)],
    Field(description="Skills or topics, by id or in a parent's words.", examples=["subtraction"]),
]
ScriptTopic = Annotated[
    str | None, Query(description="A skill, topic or mistake. Default: the one most needed.")
]


class NewNote(Body):
    text: str = Field(examples=["Likes trains."])
    replaces: str | None = None
    """The id of an earlier note."""
    until: date | None = None
    """Its last day."""


class NewSuspicion(Body):
    misconception: str = Field(examples=["smaller-from-larger"])
    """Its id. `GET /v1/misconceptions?query=` finds one from plain words."""
    quote: str | None = Field(None, examples=["I always take the small one from the big one"])
    id: str | None = None
    """Your own id for it, so that a retry is safe."""


class NewGoal(Body):
    topic: Topic
    by: date


class NewFocus(Body):
    topic: Topic
    days: StrictInt | None = None
    """Default: a week."""


class Skills(Body):
    topic: Topic


class NewPause(Skills):
    days: StrictInt | None = None
    """Default: until it is resumed."""


class Chosen(Shape):
    skills: list[str]


class Taught(Shape):
    about: str


class GoalInForce(Shape):
    goal: Goal | None


@router.get("/notes", response_model=Page[Note])
def list_notes(
    learner: InCourse,
    query: Annotated[str | None, Query(description="Only those that bear on this, best first.")] = None,
    after: After = None,
    limit: Limit = USUAL_PAGE,
) -> Response:
    """The current notes, newest first."""
    return page_within(learner.notes(query), after, limit, attrgetter("id"))


@router.post("/notes", response_model=Logged)
def add_note(body: NewNote, learner: TheLearner) -> Response:
    """Keep something for a tutor to know. The same note sent twice is kept once."""
    return reply({"id": learner.note(**body.given())})


@router.delete("/notes/{note}", status_code=204)
def void_note(note: Annotated[Segment, Path(description="The note's id.")], learner: TheLearner) -> None:
    """Take a note back."""
    if note not in {each.id for each in learner.notes()}:
        raise HTTPException(404, f"No current note has the id {quoted(note)}.")
    learner.void(note)


@router.post("/suspicions", response_model=Logged)
def suspect(body: NewSuspicion, learner: InCourse) -> Response:
    """Say that a tutor heard a mistake, so that it is probed. Only answers can confirm it."""
    return reply({"id": learner.suspect(**body.given())})


@router.delete("/suspicions/{suspicion}", status_code=204)
def void_suspicion(
    suspicion: Annotated[Segment, Path(description="The suspicion's id.")], learner: TheLearner
) -> None:
    """Take a suspicion back, with its quote."""
    if not is_suspicion(learner, suspicion):
        raise HTTPException(404, f"No suspicion has the id {quoted(suspicion)}.")
    learner.void(suspicion)


@router.get("/script", response_model=Script)
def get_script(learner: InCourse, topic: ScriptTopic = None) -> Response:
    """A page for a parent to teach from in ten minutes, with the child's own examples."""
    return reply(learner.script(topic))


@router.post("/script", response_model=Taught)
def script_done(learner: InCourse, topic: ScriptTopic = None) -> Response:
    """Say that a parent has done the script, so that the next session checks it."""
    return reply({"about": learner.script_done(topic)})


@router.get("/goal", response_model=GoalInForce)
def get_goal(learner: InCourse) -> Response:
    """The goal, with the score to expect on its day."""
    return reply({"goal": learner.progress().goal})


@router.put("/goal", response_model=Chosen)
def set_goal(body: NewGoal, learner: InCourse) -> Response:
    """Prepare for a date, in place of any earlier goal."""
    return reply({"skills": learner.set_goal(body.topic, by=body.by)})


@router.delete("/goal", status_code=204)
def end_goal(learner: InCourse) -> None:
    """End the goal."""
    learner.set_goal([], by=None)


@router.put("/focus", response_model=Chosen)
def set_focus(body: NewFocus, learner: InCourse) -> Response:
    """Work mainly on some skills, in place of any earlier focus."""
    return reply({"skills": learner.focus(body.topic, days=body.days)})


@router.delete("/focus", status_code=204)
def end_focus(learner: InCourse) -> None:
    """End the focus."""
    learner.focus([])


@router.post("/pause", response_model=Chosen)
def pause(body: NewPause, learner: InCourse) -> Response:
    """Leave some skills out, as well as any that are paused already."""
    return reply({"skills": learner.pause(body.topic, days=body.days)})


@router.post("/known", response_model=Chosen)
def mark_known(body: Skills, learner: InCourse) -> Response:
    """Say that some skills are known, so that they are checked once and not taught."""
    return reply({"skills": learner.mark_known(body.topic)})


@router.post("/resume", response_model=Chosen)
def resume(body: Skills, learner: InCourse) -> Response:
    """Undo `pause` and `known` for some skills."""
    return reply({"skills": learner.resume(body.topic)})
