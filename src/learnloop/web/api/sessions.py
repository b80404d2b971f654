"""Practice sessions. These are the only routes of the API that a child's device may call.

Each reply within a session holds the `session` as it then stands, with its next question.
"""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from fastapi import APIRouter, HTTPException, Path, Response
from pydantic import Field, SkipValidation, StrictBool, StrictFloat, StrictInt

from learnloop import Feedback, PracticeSession, Summary
from learnloop.content import Block, Input
from learnloop.content.working import Working
from learnloop.engine.session.lookup import end_previous_session
from learnloop.web.access import Anyone, Caller
from learnloop.web.api.common import Body, CurriculumName, Json, LearnerId, Segment, Shape, find_learner
from learnloop.web.site import TheSite

router = APIRouter(tags=["sessions"])

SessionId = Annotated[Segment, Path(description="The session's id.")]
Blocks = list[Block]


class NewSession(Body):
    """With neither limit, a session has 12 problems."""

    problems: StrictInt | None = Field(default=None, examples=[12])
    minutes: StrictFloat | None = None
    tries: Literal[1, 2] = 2
    """With 1, the solution follows the first wrong answer."""
    curriculum: str | None = None
    """In place of the query's."""
    among: list[str] | None = None
    """Choose among these items or skills. Not for a child's device."""
    text_only: StrictBool = False
    """Leave out questions that are not fair without their picture."""
    id: str | None = None
    """Your own id for this request. A repeat gets the same session again."""


class NewLesson(Body):
    topic: str | None = Field(default=None, examples=["borrowing"])
    """A skill, topic or misconception, by its id or in a parent's words. Default: the one most needed.
    Not for a child's device."""
    tries: Literal[1, 2] = 2
    curriculum: str | None = None
    """In place of the query's."""
    text_only: StrictBool = False
    """Leave out questions that are not fair without their picture."""
    id: str | None = None
    """Your own id for this request. A repeat gets the same session again."""


class Turn(Body):
    turn: StrictInt | None = None
    """The session's `turn` when the question was shown. A late request is then not taken for the next."""


class Skip(Turn):
    id: str | None = None
    """Your own id for this request. A repeat gets the same feedback again, and logs nothing."""


class Answer(Skip):
    answer: str = Field(examples=["14"])
    seconds: StrictFloat | None = None
    # The engine checks it, and keeps it as it came.
    working: SkipValidation[Working | None] = None
    assisted: StrictBool = False
    """The child had help that the session did not give."""
    correct: StrictBool | StrictFloat | None = None
    """Your own mark in place of ours: true, false, or part credit from 0 to 1. Not for a child's device."""
    must_change: StrictBool = False
    """For a screen that keeps the first try in its box: refuse it if it is sent again unchanged."""


class Pick(Turn):
    step: str = Field(examples=["b"])
    """The label of a step in the lesson's puzzle."""


class HintWanted(Turn):
    shown: StrictInt | None = Field(default=None, ge=0)
    """How many of the session's `hints` the child has seen. A repeat then gets the same hint again."""


class LessonWanted(Turn):
    shown: StrictInt | None = Field(default=None, ge=0)
    """The session's `lessons_asked` when the child asked. A repeat then gets the same lesson again."""


class StepAnswer(Body):
    answer: str | None = Field(examples=["12"])
    """Null asks for help: the step's hint, and then its answer."""
    step: str | None = None
    """The `id` of the session's `guided` step. A repeat then gets the same feedback, and logs nothing."""


class OpenStep(Shape):
    """A guided step, without its answer."""

    id: str
    of: Literal["lesson", "problem"]
    """A step of the problem itself makes the answer to that count as helped."""
    number: int
    total: int
    optional: bool
    """Show it only if the child asks to go a step at a time."""
    display: str
    """The `blocks`, the `prompt` and any choices as plain text, for a fixed-width font."""
    prompt: str
    blocks: Blocks
    """To show above the prompt."""
    input: Input
    hint: str | None
    """What was said to the first try, while the step waits for a second."""


class Puzzle(Shape):
    blocks: Blocks
    input: Input


class SessionLesson(Shape):
    kind: str
    model: str
    text: str
    blocks: Blocks
    puzzle: Puzzle | None
    """Show it in the lesson's place if you can, and send the child's pick."""


class Question(Shape):
    """Safe to send to a child's device: it does not give its answer, but for a word to dictate."""

    number: int
    total: int | None
    last: bool
    text: str
    """The log's name for the problem, such as `after 9`. It is not for the child to read."""
    display: str
    """The `blocks` as plain text, for a fixed-width font."""
    blocks: Blocks
    input: Input
    dictation: dict[str, str] | None
    """For a spelling word. Say its `speech` aloud: the child must not see the word."""
    lesson: SessionLesson | None
    """To be shown first."""


class Session(Shape):
    id: str
    learner: str
    curriculum: str
    turn: int
    """The number of answers and skips so far."""
    question: Question | None
    """Null when the session is over."""
    hints: list[str]
    """Those given so far for this question."""
    picked: str | None
    feedback: Feedback | None
    """What was said to the first try, while the question waits for a second."""
    guided: OpenStep | None
    """The guided step that waits. Show it after the lesson and before the question, or leave it out."""
    lessons_asked: int
    """How often the child has asked to be shown how to do this question."""
    can_show_how: bool


@dataclass(frozen=True)
class Outcome(Feedback):
    """The feedback, and the session as it now stands."""

    session: Session = field(kw_only=True)


class Shown(Shape):
    shown: bool
    """If so, the lesson is now that of the session's question."""
    session: Session


class Hint(Shape):
    hint: str | None
    """Null if there is no other."""
    session: Session


@dataclass(frozen=True)
class WholeSummary(Summary):
    """The end of a session, for the child and for the parent."""

    for_parent: str = field(kw_only=True)


class ChildSummary(Shape):
    """All that a child's device is sent."""

    for_child: str


@router.post("/learners/{id}/sessions", response_model=Session)
def start_session(
    id: LearnerId,
    site: TheSite,
    caller: Anyone,
    body: NewSession | None = None,
    curriculum: CurriculumName = None,
) -> Response:
    """Begin to practise. The reply has the first question.

    A child's device that starts a session ends that child's previous one in the curriculum.
    """
    limits = permitted(caller, body or NewSession())
    session = find_learner(site, caller, id, limits.pop("curriculum", curriculum)).start_session(**limits)
    return _begun(session, caller)


@router.post("/learners/{id}/lessons", response_model=Session)
def start_lesson(
    id: LearnerId,
    site: TheSite,
    caller: Anyone,
    body: NewLesson | None = None,
    curriculum: CurriculumName = None,
) -> Response:
    """Give a lesson now. The reply is a session of two questions, and the first has the lesson."""
    wanted = permitted(caller, body or NewLesson())
    session = find_learner(site, caller, id, wanted.pop("curriculum", curriculum)).start_lesson(**wanted)
    return _begun(session, caller)


@router.get("/sessions/{id}", response_model=Session)
def get_session(id: SessionId, site: TheSite, caller: Anyone) -> Response:
    """The session as it stands, for a device that takes it up."""
    return Json(_view(site.courses.session(id, caller.reaches)))


@router.post("/sessions/{id}/answers", response_model=Outcome)
def answer(id: SessionId, body: Answer, site: TheSite, caller: Anyone) -> Response:
    """Answer the open question. With `try_again` it stays open; otherwise `session` has the next."""
    session = site.courses.session(id, caller.reaches)
    return _outcome(session, session.answer(**permitted(caller, body)))


@router.post("/sessions/{id}/skips", response_model=Outcome)
def skip(id: SessionId, site: TheSite, caller: Anyone, body: Skip | None = None) -> Response:
    """Pass on the open question, which is neither right nor wrong."""
    session = site.courses.session(id, caller.reaches)
    return _outcome(session, session.skip(**(body or Skip()).given()))


@router.post("/sessions/{id}/picks", response_model=Outcome)
def pick(id: SessionId, body: Pick, site: TheSite, caller: Anyone) -> Response:
    """Answer the puzzle of the open question's lesson."""
    session = site.courses.session(id, caller.reaches)
    return _outcome(session, session.pick(**body.given()))


@router.post("/sessions/{id}/hints", response_model=Hint)
def hint(id: SessionId, site: TheSite, caller: Anyone, body: HintWanted | None = None) -> Response:
    """The next hint. The answer that follows counts as helped."""
    session = site.courses.session(id, caller.reaches)
    return Json({"hint": session.hint(**(body or HintWanted()).given()), "session": _view(session)})


@router.post("/sessions/{id}/steps", response_model=Outcome)
def answer_step(id: SessionId, body: StepAnswer, site: TheSite, caller: Anyone) -> Response:
    """Answer the session's `guided` step. With `try_again` it stays open, with its hint."""
    session = site.courses.session(id, caller.reaches)
    return _outcome(session, session.answer_step(body.answer, step=body.step))


@router.post("/sessions/{id}/lessons", response_model=Shown)
def show_how(id: SessionId, site: TheSite, caller: Anyone, body: LessonWanted | None = None) -> Response:
    """A lesson for the open question, on another example. The answer that follows counts as helped."""
    session = site.courses.session(id, caller.reaches)
    lesson = session.show_how(**(body or LessonWanted()).given())
    return Json({"shown": lesson is not None, "session": _view(session)})


@router.post("/sessions/{id}/finish", response_model=WholeSummary | ChildSummary)
def finish(id: SessionId, site: TheSite, caller: Anyone) -> Response:
    """End the session, unless it is over already, and sum it up. It can be called again.

    A child's device gets only `for_child`.
    """
    summary = site.courses.session(id, caller.reaches).finish()
    return Json({"for_child": summary.for_child} if caller.is_device else summary.to_dict())


def permitted(caller: Caller, body: Body) -> dict[str, Any]:
    """A child neither chooses their own problems nor marks their own answers."""
    given = body.given()
    if caller.is_device and not given.keys().isdisjoint(("among", "correct", "topic")):
        raise HTTPException(403, "A child's device may send neither 'among' nor 'correct', nor a 'topic'.")
    return given


def _begun(session: PracticeSession, caller: Caller) -> Response:
    if caller.is_device:
        # Two sessions side by side can put the same question, and a miss in one would show its answer.
        end_previous_session(session)
    return Json(_view(session))


def _view(session: PracticeSession) -> dict[str, Any]:
    learner = session.learner
    return session.to_dict() | {"learner": learner.id, "curriculum": learner.curriculum.name}


def _outcome(session: PracticeSession, feedback: Feedback) -> Response:
    return Json(feedback.to_dict() | {"session": _view(session)})
