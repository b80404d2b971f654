"""Finding the notes that bear on a query: by its words, and by the curriculum's other words for them."""

from collections.abc import Sequence
from contextlib import suppress

from learnloop.curriculum.course import MAX_PROBLEM_CHARS, Curriculum
from learnloop.curriculum.naming import ANY_NUMBER, roots_of
from learnloop.errors import InvalidInput, UnreadableProblem
from learnloop.explaining.notes import Note

Phrase = tuple[str, ...]


def bearing_on(query: str, notes: Sequence[Note], curriculum: Curriculum, name: str) -> list[Note]:
    """Best first. A note that matches no more than half as well as the best is left out."""
    if not isinstance(query, str) or len(query) > MAX_PROBLEM_CHARS:
        raise InvalidInput(f"A query must be text of at most {MAX_PROBLEM_CHARS:,} characters.")
    asked = roots_of(query)
    words, related = set(asked) - set(roots_of(name)), _related(curriculum, query, asked)
    if (skill := _skill_of(curriculum, query)) is not None:
        # A problem's own numbers and words say nothing of what it is about.
        words, related = set(), set(_other_words(curriculum, skill))
    scores = []
    for note in notes:
        written = roots_of(note.text)
        scores.append(len(words.intersection(written)) or any(_holds(written, each) for each in related))
    best = max(scores, default=0)
    ranked = sorted(zip(scores, notes, strict=True), key=lambda pair: -pair[0])
    return [note for score, note in ranked if 2 * score > best]


def _skill_of(curriculum: Curriculum, query: str) -> str | None:
    with suppress(UnreadableProblem):
        if any(map(str.isdigit, query)):
            return curriculum.parse(query).skill
    return None


def _related(curriculum: Curriculum, query: str, asked: Phrase) -> set[Phrase]:
    """A word for a few of a topic's skills, as "borrowing" is among fractions, does not mean the topic."""
    related, partly = set[Phrase](), set[Phrase]()
    for id, skill in curriculum.skills.items():
        phrases = _other_words(curriculum, id)
        if id == query.strip():
            return set(phrases)
        if any(_holds(asked, phrase) for phrase in phrases):
            related.update(phrases)
        else:
            partly.add(roots_of(skill.topic))
    return related - partly


def _other_words(curriculum: Curriculum, id: str) -> list[Phrase]:
    skill = curriculum.skills[id]
    names = (name.replace(ANY_NUMBER, "") for name in (skill.topic, *skill.also_called))
    return list(filter(None, map(roots_of, names)))


def _holds(text: Phrase, phrase: Phrase) -> bool:
    return f" {' '.join(phrase)} " in f" {' '.join(text)} "
