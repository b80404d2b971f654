"""Optional rewording by an LLM. Whatever goes wrong, the child gets the built-in text, and soon."""

import logging
import re
import threading
import time
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Literal, Protocol

from learnloop.clock import SESSION_GAP_SECONDS
from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.values import Problem
from learnloop.errors import LearnloopError
from learnloop.explaining.private import Name

# About as long as a child waits before wondering whether something is broken.
TIMEOUT_SECONDS = 3.0
# A phraser that is this often of no use, in a row, only keeps the child waiting.
FAILURES_TO_REST = 3

_log = logging.getLogger("learnloop.phrasing")


@dataclass(frozen=True, slots=True)
class Explanation:
    """All that a phraser is given. It never holds the child's name or history, nor a hint's answer."""

    kind: Literal["hint", "feedback"]
    text: str
    """The built-in words."""
    facts: str
    """The problem."""
    grade: int
    """The reading level; kindergarten is 0."""


class Phraser(Protocol):
    """Says an explanation in other words. It has 3 seconds, or as many as its attribute `timeout` says.

    Only hints and the account of a mistake are reworded, and never text with the child's name in it. The
    child gets the built-in text instead if the reply gives a hint's answer; adds a number, a sum or a
    verdict; drops a number or most of the longer words; is over half as long again plus 80 characters; or has
    markup, links or control codes. The check does not understand English, so a reply can pass and still be
    wrong. After three failures running, the phraser is left alone for 30 minutes.

    `reword` is called on a thread of its own. The logger `learnloop.phrasing` gives the cause of each
    failure, at level INFO.
    """

    def reword(self, explanation: Explanation) -> str:
        """The same explanation for a reader of its grade. The reply is checked before anyone sees it."""


class Phrasing:
    """A phraser, held to a deadline and to the check. One may be shared by threads."""

    def __init__(self, phraser: Phraser | None) -> None:
        self._phraser = phraser
        self._failures = 0
        self._resting_until = 0.0
        self.trouble: str | None = None
        """Why the phraser is being left alone, if it is."""

    @property
    def active(self) -> bool:
        return self._phraser is not None and time.monotonic() >= self._resting_until

    def reword(self, explanation: Explanation, curriculum: Curriculum, problem: Problem, private: str) -> str:
        """The text to show. Nothing that holds a word of `private`, the child's names, is sent."""
        text, hinted = explanation.text, problem if explanation.kind == "hint" else None
        if self._phraser is None:
            return text
        if not can_be_reworded(text, hinted) or Name(private).is_in(f"{text} {explanation.facts}"):
            return text
        from learnloop.explaining.llm_checks import objection

        was_loading = _is_loading(self._phraser)
        try:
            reply = tidied(_within_deadline(self._phraser, explanation))
            fault = objection(reply, text, explanation.facts, curriculum, hinted)
        except Exception as error:
            if was_loading and _is_loading(self._phraser):
                _log.info("The LLM's wording was not used. Its model is still loading.")
                return text
            # Only our own messages are known to hold no key.
            self._failed(str(error) if isinstance(error, LearnloopError) else _cause(error))
            return text
        if fault:
            self._failed(f"Its wording failed the check: {fault}.")
            return text
        self._failures, self.trouble = 0, None
        return reply

    def _failed(self, cause: str) -> None:
        _log.info("The LLM's wording was not used. %s", cause)
        self._failures += 1
        if self._failures >= FAILURES_TO_REST:
            self._resting_until, self.trouble = time.monotonic() + SESSION_GAP_SECONDS, cause


def can_be_reworded(text: str, hinted: Problem | None) -> bool:
    """Not what is drawn or set in columns, nor a hint for an answer like "<", which any words could give."""
    return "  " not in text and (hinted is None or any(map(str.isalnum, hinted.answer)))


def tidied(reply: str) -> str:
    """On one line, and out of the quotation marks that models like to add."""
    return re.sub(r"[ \t\r\n]+", " ", reply).strip(' "')


def _within_deadline(phraser: Phraser, explanation: Explanation) -> str:
    reply: Future[str] = Future()

    def ask() -> None:
        try:
            reply.set_result(phraser.reword(explanation))
        except Exception as error:
            reply.set_exception(error)

    # A daemon, unlike a pool's worker, cannot keep the program from ending.
    threading.Thread(target=ask, name="learnloop-phraser", daemon=True).start()
    return reply.result(getattr(phraser, "timeout", TIMEOUT_SECONDS))


def _is_loading(phraser: Phraser) -> bool:
    return getattr(phraser, "_is_warming_up", False)


def _cause(error: Exception) -> str:
    return "It took too long." if isinstance(error, TimeoutError) else f"It raised {type(error).__name__}."
