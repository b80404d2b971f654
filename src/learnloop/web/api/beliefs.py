"""What is believed about a learner, and what follows from it. None of these routes changes anything."""

from operator import attrgetter
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import AwareDatetime

from learnloop import HistoryEntry, LearnerState, PastAttempt, Prediction, Progress, Step, Trace
from learnloop.web.api.common import (
    USUAL_PAGE,
    After,
    InCourse,
    Limit,
    Page,
    Shape,
    TheLearner,
    page_of,
    reply,
)

router = APIRouter(prefix="/learners/{id}", tags=["beliefs"])

# A few days of offline work. A longer plan would hold up everyone else's answers.
MAX_STEPS = 100

At = Annotated[AwareDatetime | None, Query(description="As of this time, with its zone. Default: now.")]


class Brief(Shape):
    text: str


class Recalled(Shape):
    attempts: list[PastAttempt]


class Plan(Shape):
    steps: list[Step]


@router.get("/state", response_model=LearnerState)
def get_state(learner: InCourse, at: At = None) -> Response:
    """Every skill, and each misconception that has shown."""
    return reply(learner.state(at=at))


@router.get("/progress", response_model=Progress)
def get_progress(learner: InCourse, at: At = None) -> Response:
    """Whether the child is on track: level, pace, practice and any goal."""
    return reply(learner.progress(at=at))


@router.get("/prediction", response_model=Prediction)
def predict(
    learner: InCourse,
    problem: Annotated[str | None, Query(examples=["52 - 38"])] = None,
    skill: Annotated[list[str] | None, Query(description="In place of a problem.")] = None,
    item: Annotated[str | None, Query(description="With a skill: one of your own items.")] = None,
    at: At = None,
) -> Response:
    """The chance of a right answer, and the likeliest wrong ones."""
    return reply(learner.predict(problem, skill=skill, item=item, at=at))


@router.get("/plan", response_model=Plan)
def plan(
    learner: InCourse,
    steps: Annotated[int, Query(ge=1, le=MAX_STEPS)] = 1,
    among: Annotated[list[str] | None, Query(description="Choose among these items or skills.")] = None,
    text_only: Annotated[
        bool, Query(description="Leave out questions that are not fair without their picture.")
    ] = False,
) -> Response:
    """What to ask next, for an app that keeps its own loop. Each step holds its answer."""
    planned = (
        learner.plan(steps, among=among, text_only=text_only)
        if steps > 1
        else [learner.next(among=among, text_only=text_only)]
    )
    return reply({"steps": [step.to_dict() for step in planned]})


@router.get("/brief", response_model=Brief)
def get_brief(learner: InCourse, max_chars: Annotated[int, Query(ge=0)] = 1500) -> Response:
    """What a tutor should know today, for a prompt. It holds no name."""
    return reply({"text": learner.brief(max_chars=max_chars)})


@router.get("/recall", response_model=Recalled)
def recall(
    learner: InCourse,
    about: Annotated[str, Query(description="A problem, or a topic in words.", examples=["borrowing"])],
    limit: Limit = 3,
) -> Response:
    """The most telling past attempts, best first."""
    return reply({"attempts": learner.recall(about, limit=limit)})


@router.get("/why", response_model=Trace)
def why(
    learner: InCourse,
    about: Annotated[str, Query(description="A skill or a misconception.", examples=["smaller-from-larger"])],
) -> Response:
    """The answers behind a belief."""
    return reply(learner.why(about))


@router.get("/history", response_model=Page[HistoryEntry])
def get_history(learner: TheLearner, after: After = None, limit: Limit = USUAL_PAGE) -> Response:
    """Everything in the log, oldest first, and whether it still counts."""
    return page_of(learner.history(after=after or None, limit=limit + 1), limit, attrgetter("id"))
