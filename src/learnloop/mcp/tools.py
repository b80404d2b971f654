"""The tools. Each docstring is what the assistant reads. None erases, voids or sets a belief."""

import threading
from contextlib import suppress
from datetime import date
from typing import Annotated

from pydantic import Field

from learnloop import clock
from learnloop.curriculum.values import Problem
from learnloop.engine.core import Engine
from learnloop.engine.one_answer import diagnose
from learnloop.engine.results import Feedback
from learnloop.engine.session import lookup
from learnloop.engine.session.practice import PracticeSession
from learnloop.errors import Conflict, InvalidInput, UnreadableAnswer, UnreadableProblem
from learnloop.explaining.feedback import feedback_message
from learnloop.mcp import results
from learnloop.text import quoted

# Assistants often send 14 for "14".
Words = Annotated[str, Field(coerce_numbers_to_str=True)]
Who = Annotated[Words, Field(description="The child's name or id.")]
BRIEF_CHARS = 1500
MOST_RECALLED = 20
# Enough for a conversation. A query finds older ones.
NOTES_LISTED = 50
STILL_OPEN = "(Nothing was logged. Ask the child again, or call get_hint or skip_question.)"
STEP_STILL_OPEN = "(Nothing was logged. Ask the child again, or send an empty answer for a hint.)"


class Tools:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        # An assistant can make two calls at once, which must not begin two sessions.
        self._starting = threading.Lock()

    def list_learners(self, group: Words | None = None) -> results.Children:
        """List the children, or those of one class or family."""
        return results.Children.model_validate({"learners": self._engine.learners(group)})

    def get_brief(self, learner: Who) -> results.Brief:
        """Read this first: the child's misconceptions, what is shaky or solid, what was tried, and notes."""
        return results.Brief(brief=lookup.guarded_brief(self._engine.learner(learner), BRIEF_CHARS))

    def recall(
        self,
        learner: Who,
        about: Annotated[
            Words, Field(description="A problem such as '52 - 38', or a topic such as 'borrowing'.")
        ],
        limit: Annotated[int, Field(ge=1, le=MOST_RECALLED)] = 3,
    ) -> results.Recalled:
        """Find the most telling earlier answers like a problem, or on a topic. There may be none."""
        child = self._engine.learner(learner)
        withheld = lookup.open_problem(child)
        found = [
            each
            for each in child.recall(about, limit=2 * MOST_RECALLED)
            if not self._same(each.problem, withheld)
        ]
        return results.Recalled.model_validate({"attempts": found[:limit]})

    def next_question(self, learner: Who) -> results.Next:
        """Get the question to ask, beginning a session if need be. It stays the same until settled."""
        child = self._engine.learner(learner)
        with self._starting:
            session = lookup.own_session(child)
            if session is None or lookup.is_over(session):
                session = child.start_session(text_only=True)
        return _next(session)

    def teach(
        self,
        learner: Who,
        topic: Annotated[
            Words, Field(description="A skill, topic or mistake. Default: the most needed.")
        ] = "",
    ) -> results.Next:
        """Get a lesson now, with its first step and a question to try. It ends any open session."""
        child = self._engine.learner(learner)
        with self._starting:
            earlier, session = (
                lookup.own_session(child),
                child.start_lesson(topic.strip() or None, text_only=True),
            )
            if earlier:
                earlier.finish()
        return _next(session)

    def submit_step(
        self,
        learner: Who,
        answer: Annotated[
            Words, Field(description="Just as the child gave it. Empty if they are stuck.")
        ] = "",
    ) -> results.Stepped:
        """Mark the child's own answer to the guided step. A miss gets a hint, and a second the answer."""
        session = self._waiting(learner)
        try:
            feedback = session.answer_step(answer if answer.strip() else None)
        except UnreadableAnswer as error:
            raise UnreadableAnswer(f"{error} {STEP_STILL_OPEN}") from None
        return results.Stepped.model_validate(feedback.to_dict() | {"step": results.Step.of_session(session)})

    def show_how(self, learner: Who) -> results.Shown:
        """Get a lesson for the open question, on another example. The answer then counts as helped."""
        session = self._waiting(learner)
        lesson = session.show_how()
        step = results.Step.of_session(session) if lesson else None
        return results.Shown.model_validate({"lesson": lesson, "step": step})

    def submit_answer(
        self, learner: Who, answer: Annotated[Words, Field(description="Just as the child gave it.")]
    ) -> results.Marked:
        """Mark and log the child's own answer to the open question. Never send a guess of yours."""
        session = self._waiting(learner)
        try:
            return self._marked(session, session.answer(answer))
        except UnreadableAnswer as error:
            raise UnreadableAnswer(f"{error} {STILL_OPEN}") from None

    def skip_question(self, learner: Who) -> results.Marked:
        """Pass on the open question, if the child wants to. It counts as neither right nor wrong."""
        session = self._waiting(learner)
        return self._marked(session, session.skip())

    def get_hint(self, learner: Who) -> results.Hint:
        """Get a hint for the open question. Call it before helping, so that the answer counts as helped."""
        return results.Hint(hint=self._waiting(learner).hint())

    def finish_session(self, learner: Who) -> results.Ending:
        """End the session, if the child wants to stop, and sum it up."""
        child = self._engine.learner(learner)
        if (session := lookup.own_session(child)) is None:
            raise Conflict(f"{quoted(child.name)} has no session to finish.")
        return _ending(session)

    def diagnose(
        self,
        problem: Words,
        answer: Words,
        key: Annotated[Words, Field(description="The right answer, which a word problem needs.")] = "",
    ) -> results.Verdict:
        """Explain an answer to any problem but an open question, as from homework. Nothing is logged."""
        curriculum = self._engine.curriculum
        # Before the key is looked at, since a key that does not fit is refused with the right one.
        with suppress(UnreadableProblem):
            if lookup.is_open(self._engine, curriculum.parse(problem)):
                raise Conflict("That is an open question; send the child's answer with submit_answer.")
        read = curriculum.parse_with_key(problem, key) if key else curriculum.parse(problem)
        found = diagnose(read, answer, curriculum=curriculum)
        message = feedback_message(curriculum, read, answer, found)
        return results.Verdict(
            correct=found.correct, message=message, causes=results.causes_of(curriculum, found)
        )

    def find_misconceptions(
        self,
        words: Annotated[
            Words, Field(description="How the child says they do it. Add the topic, if you know it.")
        ],
        limit: Annotated[int, Field(ge=1, le=MOST_RECALLED)] = 5,
    ) -> results.Mistakes:
        """Find the known mistakes that plain words may describe. Read them, and choose one or none."""
        found = self._engine.find_misconceptions(words, limit=limit)
        return results.Mistakes.model_validate({"misconceptions": found})

    def suspect(
        self,
        learner: Who,
        misconception: Annotated[Words, Field(description="An id from find_misconceptions.")],
        quote: Annotated[Words, Field(description="What the child said, in their own words.")] = "",
    ) -> results.Suspected:
        """Report a mistake that you heard. The next questions test it, and only answers can confirm it."""
        return results.Suspected(id=self._engine.learner(learner).suspect(misconception, quote=quote))

    def get_notes(self, learner: Who, query: Words = "") -> results.Notes:
        """Read the latest notes about the child, or only those that bear on a query."""
        notes = self._engine.learner(learner).notes(query or None)
        return results.Notes.model_validate({"notes": notes[:NOTES_LISTED]})

    def add_note(
        self,
        learner: Who,
        text: Words,
        replaces: Annotated[Words, Field(description="The id of an earlier note of your own.")] = "",
        until: Annotated[date | None, Field(description="Its last day, if it will go out of date.")] = None,
    ) -> results.Noted:
        """Keep for a later tutor what no answer shows, such as 'likes trains'. It moves no belief."""
        child = self._engine.learner(learner)
        own = {each.id for each in child.notes() if each.source == self._engine.source}
        if replaces and replaces not in own:
            raise InvalidInput(
                f"You can replace only a current note of your own, and {quoted(replaces)} is none."
            )
        if until and until < clock.now().astimezone(clock.zone(child.timezone)).date():
            raise InvalidInput(f"The note's last day, {until}, has passed already.")
        id = child.note(text, replaces=replaces or None, until=until)
        return results.Noted.model_validate(next(each for each in child.notes() if each.id == id))

    def _waiting(self, learner: str) -> PracticeSession:
        child = self._engine.learner(learner)
        if (session := lookup.own_session(child)) is None or lookup.open_problem(child) is None:
            raise Conflict(f"{quoted(child.name)} has no open question; call next_question first.")
        return session

    def _marked(self, session: PracticeSession, feedback: Feedback) -> results.Marked:
        causes = results.causes_of(self._engine.curriculum, feedback.diagnosis)
        summary = _ending(session) if lookup.is_over(session) else None
        step = results.Step.of_session(session) if feedback.try_again else None
        return results.Marked.model_validate(
            feedback.to_dict() | {"causes": causes, "step": step, "summary": summary}
        )

    def _same(self, text: str, problem: Problem | None) -> bool:
        return problem is not None and self._engine.curriculum.parse(text).name == problem.name


def _next(session: PracticeSession) -> results.Next:
    if question := session.current():
        return results.Next(question=results.Asked.of(question), step=results.Step.of_session(session))
    return results.Next(question=None, summary=_ending(session))


def _ending(session: PracticeSession) -> results.Ending:
    return results.Ending.model_validate(session.finish())
