"""A spelling list: from a parent's words to the event that is logged, and how each word stands."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from itertools import islice
from typing import Any, Literal
from unicodedata import normalize

from learnloop.curriculum.values import Problem
from learnloop.engine.directions.steering import goal_day
from learnloop.engine.intake.recording import stamp
from learnloop.errors import InvalidInput, UnreadableProblem
from learnloop.log.events import Direction
from learnloop.state.beliefs import Beliefs
from learnloop.state.items import Item
from learnloop.text import printable, quoted

# A whole year's statutory list has about a hundred words.
MAX_WORDS = 500
# Three lines, which is more than a child can hold in mind.
MAX_SENTENCE_CHARS = 240

Words = str | Mapping[str, str | None] | Iterable[str | tuple[str, str | None]]


@dataclass(frozen=True, slots=True)
class ListedWord:
    """One word of a spelling list, and how it stands."""

    word: str
    sentence: str
    status: Literal["new", "missed", "learning", "known"]
    """`missed` or helped on its latest day; `known` after two days running without a miss."""
    due: date
    """When it will next be asked."""


@dataclass(frozen=True, slots=True)
class WordList:
    """A learner's spelling list. `by` is the day of its test."""

    words: tuple[ListedWord, ...]
    by: date | None
    warnings: tuple[str, ...]
    """For the parent: words that may be mistyped, words that sound like others, and text passed over."""

    def to_dict(self) -> dict[str, Any]:
        """As JSON-ready data."""
        words = [
            {"word": each.word, "sentence": each.sentence, "status": each.status, "due": each.due.isoformat()}
            for each in self.words
        ]
        return {"words": words, "by": self.by and self.by.isoformat(), "warnings": list(self.warnings)}


def as_given(words: Words) -> tuple[Words, list[str]]:
    """Typed text is read as a file is. Also gives what to tell the parent of that reading."""
    if not isinstance(words, str):
        return words, []
    from learnloop.formats.word_lists.reading import read_list

    entries, remarks = read_list(words)
    if not entries and words.strip():
        raise InvalidInput("There are no words in that, so the list is as it was.")
    return entries, remarks


def list_event(
    beliefs: Beliefs, source: str, words: Words, by: date | None, at: datetime | None
) -> Direction:
    curriculum = beliefs.curriculum
    if not curriculum.graph.listed:
        raise InvalidInput(
            f"The {curriculum.name} curriculum takes no list of words; use Engine(curriculum='spelling')."
        )
    entries = list(islice(_entries(words), MAX_WORDS + 1))
    if len(entries) > MAX_WORDS:
        raise InvalidInput(f"A list can have at most {MAX_WORDS} words.")
    problems: dict[str | None, tuple[Problem, str]] = {}
    for word, sentence in entries:
        problem = curriculum.parse(f"spell: {word}")
        first, earlier = problems.get(problem.item, (problem, ""))
        problems[problem.item] = first, earlier or sentence
    return Direction(
        **stamp(source, at),
        curriculum=curriculum.name,
        action="words",
        skills=tuple(sorted({problem.skill for problem, _ in problems.values()})),
        problems=tuple(problem.text for problem, _ in problems.values()),
        sentences=tuple(sentence for _, sentence in problems.values()),
        by=goal_day(by, date.fromordinal(beliefs.day), "test") if by is not None and problems else None,
    )


def _entries(given: object) -> Iterator[tuple[str, str]]:
    # Imported late, here and below, so that maths is launched without the spelling subject.
    from learnloop.subjects.spelling.whole_words import word_in

    if not isinstance(given, Iterable):
        raise InvalidInput(f"Give the words as a list, not {quoted(given)}.")
    for entry in given.items() if isinstance(given, Mapping) else given:
        match (entry, None) if isinstance(entry, str) else entry:
            case (str(word), str() | None as sentence):
                sentence = " ".join(normalize("NFC", sentence or "").split())
                if len(sentence) > MAX_SENTENCE_CHARS or printable(sentence) != sentence:
                    raise InvalidInput(
                        f"The sentence for {quoted(word)} must be plain text "
                        f"of at most {MAX_SENTENCE_CHARS} characters."
                    )
                yield word_in(word), sentence
            case _:
                raise InvalidInput(f"Give each word as text, or with its sentence, not {quoted(entry)}.")


def word_list(beliefs: Beliefs, remarks: Iterable[str] = ()) -> WordList:
    directions, words = beliefs.record.directions, []
    for text in directions.words.problems:
        with suppress(UnreadableProblem):
            problem = beliefs.curriculum.parse(text)
            item = beliefs.skill_record(problem.skill).items.get(problem.item or "")
            due = date.fromordinal(max(beliefs.day, directions.words.due(item)))
            words.append(ListedWord(problem.answer, directions.sentence(text), _status(item), due))
    from learnloop.subjects.spelling.lists import warnings_for

    by = date.fromordinal(directions.words.by) if directions.words.by else None
    return WordList(tuple(words), by, (*remarks, *warnings_for({each.word: each.sentence for each in words})))


def _status(item: Item | None) -> Literal["new", "missed", "learning", "known"]:
    if item is None:
        return "new"
    return "known" if item.known else "learning" if item.days_right else "missed"
