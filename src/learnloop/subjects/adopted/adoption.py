"""An adopted misconception, as it is stored and exported."""

import re
from collections.abc import Set
from contextlib import suppress
from dataclasses import asdict, dataclass, fields, replace
from datetime import datetime
from functools import cached_property
from typing import Any

from learnloop import clock
from learnloop.bundled import course_of
from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.values import Misconception, Problem
from learnloop.errors import InvalidInput, UnreadableProblem
from learnloop.subjects.adopted.rules import ListedAnswers, read_rule, rule_id
from learnloop.text import count_of, printable, quoted

# A name fits on a line of a report, and the rest are a few sentences.
MAX_CHARS = {"name": 100, "concept": 300, "description": 1000, "remedy": 500, "at_home": 500}
MAX_CURRICULUM_CHARS = 300
# As rare and as common as most bundled rules are. A class in which a mistake was noticed overstates it.
RAREST, COMMONEST = 0.005, 0.1
SOURCE = "adopted"
# How `discover` describes listed answers. It quotes the questions and what was typed.
_AS_FOUND = re.compile("(?:Answers|These go together:) '")
_LETTER = re.compile(r"[^\W\d_]")


@dataclass(frozen=True)
class Adoption:
    curriculum: str
    rule: str
    """JSON: a "procedure", or the wrong answers by their items' "digests"."""
    name: str
    concept: str
    description: str
    remedy: str
    at_home: str
    prevalence: float
    at: datetime
    """When it was last changed."""
    dropped: bool
    """It is no longer used. It is kept so that an older export does not bring it back."""

    @cached_property
    def id(self) -> str:
        return rule_id(self.rule)

    @property
    def key(self) -> str:
        return f"{self.id} in {self.curriculum}"

    @property
    def order(self) -> tuple[datetime, str]:
        return self.at, repr(self)

    @property
    def misconception(self) -> Misconception:
        words = {field: getattr(self, field) for field in MAX_CHARS}
        return Misconception(self.id, **words, prevalence=self.prevalence, source=SOURCE)

    @cached_property
    def typed_words(self) -> frozenset[str]:
        rule = read_rule(self.rule)
        return rule.typed if isinstance(rule, ListedAnswers) else frozenset()

    def without(self, words: Set[str]) -> "Adoption | None":
        """None if these were all its answers."""
        if self.typed_words.isdisjoint(words):
            return self
        rule = read_rule(self.rule)
        assert isinstance(rule, ListedAnswers)
        left = {item: answer for item, answer in rule.answers.items() if answer not in words}
        return replace(self, rule=ListedAnswers(left, rule.typed - words).stored(self.id)) if left else None

    def to_data(self) -> dict[str, Any]:
        return asdict(self) | {"at": self.at.isoformat()}

    @classmethod
    def from_data(cls, data: object, course: Curriculum | None = None) -> "Adoption":
        """From data that nobody has vouched for. Raises `InvalidInput`.

        A finding loses its questions here. Its description stays if all that it quotes is from the `course`.
        """
        if not isinstance(data, dict) or data.keys() != {field.name for field in fields(cls)}:
            raise InvalidInput(f"An adopted misconception cannot be {quoted(data)}.")
        rule = read_rule(data["rule"])
        if isinstance(rule, ListedAnswers) and rule.items:
            data = data | _without_questions(rule, data, course)
        words = {field: _words(field, data[field], most) for field, most in MAX_CHARS.items()}
        curriculum, share = data["curriculum"], data["prevalence"]
        if not isinstance(curriculum, str) or not 0 < len(curriculum) <= MAX_CURRICULUM_CHARS:
            raise InvalidInput(f"The curriculum must be a name, not {quoted(curriculum)}.")
        if printable(curriculum) != curriculum:
            raise InvalidInput(f"The curriculum's name cannot be {quoted(curriculum)}.")
        if not isinstance(share, int | float) or not 0 <= share <= 1:
            raise InvalidInput(f"The prevalence must be a number from 0 to 1, not {quoted(share)}.")
        if not isinstance(data["dropped"], bool):
            raise InvalidInput(f"'dropped' must be true or false, not {quoted(data['dropped'])}.")
        prevalence = min(max(float(share), RAREST), COMMONEST)
        at, dropped = _time(data["at"]), data["dropped"]
        return cls(
            course_of(curriculum), data["rule"], **words, prevalence=prevalence, at=at, dropped=dropped
        )


def _without_questions(
    rule: ListedAnswers, data: dict[str, Any], course: Curriculum | None
) -> dict[str, str]:
    """Every group sees an adopted rule, and it outlasts its learners, so it must not quote their words."""
    typed, asks_in_own_words = set(), False
    for item, answer in rule.items.items():
        problem = course and _authors_item(course, item)
        asks_in_own_words |= not problem and bool(_LETTER.search(item))
        if _LETTER.search(answer) and not (problem and answer in dict(problem.choices).values()):
            typed.add(answer)
    changes = {"rule": replace(rule, typed=frozenset(typed)).stored(rule_id(data["rule"]))}
    if (typed or asks_in_own_words) and _AS_FOUND.match(str(data["description"])):
        where = f"{count_of(len(rule.answers), 'question')} on {data['concept']}"
        changes["description"] = f"Gives the same wrong answer as other children, to {where}."
    return changes


def _authors_item(course: Curriculum, name: str) -> Problem | None:
    """None for a question that a family brought, such as homework or a word of their spelling list."""
    with suppress(UnreadableProblem):
        problem = course.parse(name)
        if problem.item == name and not course.skills[problem.skill].listed:
            return problem
    return None


def _words(field: str, text: object, most: int) -> str:
    """On one line. Advice may be left out."""
    fewest = int(field not in ("remedy", "at_home"))
    if isinstance(text, str) and fewest <= len(line := printable(" ".join(text.split()))) <= most:
        return line
    raise InvalidInput(
        f"The {field.replace('_', '-')} must be text of {fewest} to {most:,} characters, not {quoted(text)}."
    )


def _time(text: Any) -> datetime:
    try:
        at = datetime.fromisoformat(text)
    except (TypeError, ValueError):
        raise InvalidInput(f"The time must be like 2026-03-14T16:30:00+00:00, not {quoted(text)}.") from None
    return clock.event_time(at)
