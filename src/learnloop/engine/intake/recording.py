"""Turning a caller's arguments into checked events. Nothing here touches the database."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from numbers import Integral, Real
from threading import Lock
from typing import Any, cast
from uuid import UUID

from learnloop import clock
from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.values import Mark, Problem
from learnloop.diagnosis.tracing import checked_working
from learnloop.errors import InvalidInput, UnreadableAnswer, UnreadableProblem
from learnloop.log.codec import MAX_TEXT_CHARS, MAX_WORKING_CHARS, checked_data, checked_extra
from learnloop.log.events import Attempt, Observation, Skip
from learnloop.planning.steps import Step
from learnloop.state.lessons import HINT
from learnloop.state.proficiency.parameters import JOINER
from learnloop.text import quoted

# Longer than any id or name in the public logs that we read; DataShop step names reach a few hundred.
MAX_ID_CHARS = 200
# The part credit from which an answer counts as right: the usual criterion in mastery learning.
PASS_MARK = 0.8
MAX_LABEL_CHARS = 2000
MAX_SKILLS_PER_ITEM = 100
# Logs hold problems that were left open for weeks; a year is a mistake of units.
MAX_SECONDS = 365 * 86400

# A clock that is further behind the last stamp has been set back. `LearnerLog` then keeps each log in order.
_COARSEST_TICK = timedelta(seconds=1)

_latest = clock.now()
_latest_lock = Lock()


def stamp(source: str, at: datetime | None = None, id: str | None = None) -> dict[str, Any]:
    """The fields that every event has."""
    global _latest
    with _latest_lock:
        # Strictly rising even on a coarse clock, so that events with one `at` keep their order.
        now, after = clock.now(), _latest + timedelta(microseconds=1)
        _latest = arrived = after if now < after < now + _COARSEST_TICK else now
    return {
        "id": os.urandom(12).hex() if id is None else label(id, "An id", MAX_ID_CHARS),
        "at": arrived if at is None else clock.event_time(at),
        "recorded_at": arrived,
        "source": source,
    }


def label(value: object, what: str, limit: int = MAX_LABEL_CHARS) -> str:
    """A name or id as text. Whole numbers are welcome, since logs often number things."""
    try:
        text = str(value) if isinstance(value, str | Integral | UUID) else ""
    except ValueError:
        text = ""
    if not text.strip():
        raise InvalidInput(f"{what} must be some text, not {quoted(value)}.")
    if len(text) > limit:
        raise InvalidInput(f"{what} can be at most {limit:,} characters long.")
    return text


def item_name(item: object) -> str | None:
    """An item's name; None for the empty cell of a table."""
    if item is None or item != item or item == "":
        return None
    # A column of numbers with an empty cell comes from pandas as floats.
    return label(int(item) if isinstance(item, float) and item.is_integer() else item, "An item")


def skill_names(skills: object) -> tuple[str, ...]:
    """One name, several joined by `~~`, or a list of names: sorted, without repeats."""
    if isinstance(skills, str):
        skills = skills.split(JOINER)
    given = skills if isinstance(skills, Iterable) else [skills]
    names = tuple(sorted({label(name, "A skill").strip() for name in given}))
    if not 1 <= len(names) <= MAX_SKILLS_PER_ITEM:
        raise InvalidInput(f"A result needs from 1 to {MAX_SKILLS_PER_ITEM} skills, not {len(names)}.")
    return names


def answer_text(answer: object, correct: object = None) -> str:
    """With the app's own mark there may be no answer, as when it was spoken or drawn."""
    if answer is None and correct is not None:
        return ""
    if isinstance(answer, bool) or not isinstance(answer, str | Real | Decimal):
        raise UnreadableAnswer(f"An answer must be text, not {quoted(answer)}.")
    try:
        text = str(answer)
    except ValueError:
        # Python refuses to write out a number of thousands of digits.
        raise UnreadableAnswer("That number is too long to be an answer.") from None
    if len(text) > MAX_TEXT_CHARS:
        raise UnreadableAnswer(f"An answer can be at most {MAX_TEXT_CHARS:,} characters long.")
    return text


def read_problem(curriculum: Curriculum, problem: Step | Problem | str, key: str | None = None) -> Problem:
    """The problem as today's curriculum reads it. Only its text is trusted."""
    if isinstance(problem, Step):
        problem = problem.problem
    if isinstance(problem, Mapping):
        raise UnreadableProblem("A problem cannot be a dict; make a step of it with Step.from_dict.")
    if isinstance(problem, Integral | UUID):
        problem = label(problem, "An item's id")
    text = problem.text if isinstance(problem, Problem) else problem
    return curriculum.parse(text) if key is None else curriculum.parse_with_key(text, key)


def is_blank(value: object) -> bool:
    """Whether it is None, or the NaN that a table has for an empty cell."""
    return value is None or (isinstance(value, Real | Decimal) and value != value)


def _is_within(value: Any, most: float) -> bool:
    return isinstance(value, Real | Decimal) and not is_blank(value) and 0 <= cast(float, value) <= most


def is_flag(value: object) -> bool:
    # numpy's True is no number, but is equal to one.
    return not isinstance(value, Iterable) and value in (True, False)


def _seconds(seconds: Any) -> float | None:
    if is_blank(seconds):
        return None
    if not _is_within(seconds, MAX_SECONDS):
        raise InvalidInput(f"The seconds taken must be a number from 0 to a year's, not {quoted(seconds)}.")
    return float(seconds)


def _flag(value: object, name: str) -> bool:
    if not is_flag(value):
        raise InvalidInput(f"'{name}' must be True or False, not {quoted(value)}.")
    return bool(value)


def checked_count(value: int, name: str) -> int:
    if not isinstance(value, Integral) or value < 0:
        raise InvalidInput(f"'{name}' must be a whole number, 0 or more, not {quoted(value)}.")
    return value


def credit_of(correct: Any) -> float | None:
    if not (correct is None or is_flag(correct) or _is_within(correct, 1)):
        raise InvalidInput(f"'correct' must be True, False or a share from 0 to 1, not {quoted(correct)}.")
    return None if correct is None else float(correct)


def as_shown(problem: Step | Problem | str) -> dict[str, Any]:
    """The fields that say why a step was asked, and after which lesson."""
    if not isinstance(problem, Step):
        return {}
    shown: dict[str, Any] = {"purpose": label(problem.purpose, "A step's purpose", MAX_ID_CHARS)}
    if lesson := problem.lesson:
        if not 0 <= lesson.probability <= 1:
            raise InvalidInput(f"A lesson's probability must be from 0 to 1, not {lesson.probability}.")
        shown["lesson"] = label(lesson.kind, "A lesson's kind", MAX_ID_CHARS)
        shown["lesson_about"] = label(lesson.about or problem.problem.skill, "A lesson's subject")
        shown["lesson_probability"] = lesson.probability
        if lesson.model:
            shown["lesson_model"] = label(lesson.model, "A lesson's model", MAX_ID_CHARS)
    return shown


@dataclass(frozen=True, slots=True)
class EventFactory:
    """Makes events for one curriculum and one source."""

    curriculum: Curriculum
    source: str

    def attempt(
        self,
        problem: Step | Problem | str,
        answer: str,
        *,
        at: datetime | None = None,
        seconds: float | None = None,
        id: str | None = None,
        assisted: bool = False,
        extra: Mapping[str, str] | None = None,
        working: object = None,
        key: str | None = None,
        correct: bool | float | None = None,
    ) -> Attempt:
        read = read_problem(self.curriculum, problem, key)
        answer, credit = answer_text(answer, correct), credit_of(correct)
        is_right = self.curriculum.mark(read, answer) is Mark.RIGHT if credit is None else credit >= PASS_MARK
        shown = as_shown(problem)
        checked_working(self.curriculum.subject, read, working)
        return Attempt(
            **stamp(self.source, at, id),
            **shown,
            curriculum=self.curriculum.name,
            problem=read.text,
            answer=answer,
            seconds=_seconds(seconds),
            assisted=_flag(assisted, "assisted") or shown.get("lesson") == HINT,
            skill=read.skill,
            correct=is_right,
            credit=credit,
            difficulty=read.difficulty,
            item=read.item,
            read_with=self.curriculum.stamp,
            extra=checked_extra(extra),
            working=None if working is None else checked_data(working, "working", MAX_WORKING_CHARS),
        )

    def skip(
        self, problem: Step | Problem | str, *, at: datetime | None = None, id: str | None = None
    ) -> Skip:
        read = read_problem(self.curriculum, problem)
        return Skip(
            **stamp(self.source, at, id),
            **as_shown(problem),
            curriculum=self.curriculum.name,
            problem=read.text,
            skill=read.skill,
        )

    def observation(
        self,
        skills: str | Iterable[str],
        correct: bool,
        *,
        item: str | None = None,
        at: datetime | None = None,
        seconds: float | None = None,
        id: str | None = None,
        assisted: bool = False,
        timed: bool = True,
        answer: str | None = None,
        extra: Mapping[str, str] | None = None,
    ) -> Observation:
        return Observation(
            **stamp(self.source, at, id),
            curriculum=self.curriculum.name,
            skills=skill_names(skills),
            correct=_flag(correct, "correct"),
            item=item_name(item),
            seconds=_seconds(seconds),
            assisted=_flag(assisted, "assisted"),
            timed=timed,
            answer=None if answer is None else answer_text(answer),
            extra=checked_extra(extra),
        )
