"""A session as of one moment, for a front end to show."""

from dataclasses import dataclass
from typing import Any

from learnloop.engine.results import Feedback
from learnloop.engine.session.question import Question
from learnloop.engine.session.support import OpenStep


@dataclass(frozen=True, slots=True)
class SessionView:
    turn: int
    question: Question | None
    """None when the session is over."""
    picked: str | None
    hints: list[str]
    feedback: Feedback | None
    """What was said to the first try, while the question waits for a second."""
    guided: OpenStep | None
    lessons_asked: int
    can_show_how: bool

    def to_dict(self) -> dict[str, Any]:
        return {
            "turn": self.turn,
            "question": self.question and self.question.to_dict(),
            "picked": self.picked,
            "hints": self.hints,
            "feedback": self.feedback and self.feedback.to_dict(),
            "guided": self.guided and self.guided.to_dict(),
            "lessons_asked": self.lessons_asked,
            "can_show_how": self.can_show_how,
        }
