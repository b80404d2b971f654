"""Adopting a finding as a misconception of a database, and agreeing on those when databases are merged.

An adopted misconception holds for every learner in the database, in that curriculum. Backups and `.jsonl`
exports carry it. When databases are merged, the later change of words, or the later drop, stands. A running
server picks it up at the next request. Your own program notices another process's adoption when it looks up a
learner or a session, or starts a session. Answers can be adopted only for questions that the curriculum has.
`learnloop diagnose` opens no database, and so knows no adopted rule.

A rule is data in a small closed language, and is never run as code. Every group sees it, and it outlasts the
learners that it was found on, so it holds as little of theirs as it can:

- A question is kept only as a digest, by which it is recognised.
- A description that quotes a family's own question, or typed words, is replaced by a general one.
- A wrong answer that is a number, or one of a bank's choices, is kept.
- A wrong answer in words, which at least three children typed, is kept until the last learner who typed it is
  erased. A rule with no answer left goes too. It is exported only for a group in which all its words were
  typed.

The name, description and advice that you write are shown to every group just as they are.
"""

import json
from collections.abc import Iterable, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import lru_cache
from typing import Any

from learnloop import clock
from learnloop.curriculum.course import Curriculum
from learnloop.errors import InvalidInput
from learnloop.log import adoptions
from learnloop.log.journal import Journal
from learnloop.log.rows import DamagedEvent
from learnloop.log.store import Store
from learnloop.subjects.adopted.adoption import Adoption
from learnloop.subjects.adopted.overlay import with_adopted
from learnloop.subjects.adopted.rules import read_rule
from learnloop.text import listed, quoted

# More than all the bundled rules. Each is tried on every wrong answer.
MAX_ADOPTED = 500
_FROM_FINDING = ("rule", "description", "prevalence")


def adoptions_in(store: Store) -> list[Adoption]:
    """Dropped ones too. One that is damaged is left out, and `faults` names it."""
    found = filter(None, map(_read, adoptions.stored(store).values()))
    # One that was stored under the name of a part may have a later version under that of its course.
    latest = {each.key: each for each in sorted(found, key=lambda each: each.order)}
    return [latest[key] for key in sorted(latest)]


def faults(store: Store) -> list[str]:
    return [
        f"The adopted misconception {quoted(key)} is damaged and is not used; adopt it again."
        for key, text in sorted(adoptions.stored(store).items())
        if _read(text) is None
    ]


def in_use(store: Store, curriculum: str) -> list[Adoption]:
    return [each for each in adoptions_in(store) if each.curriculum == curriculum and not each.dropped]


def widened(curriculum: Curriculum, store: Store) -> Curriculum:
    """The curriculum, with the misconceptions that this database has adopted for it."""
    return with_adopted(curriculum, in_use(store, curriculum.name))


def newer(arriving: Sequence[Adoption], held: Sequence[Adoption]) -> list[Adoption]:
    """Of two versions of one misconception the later stands, so the order of merging does not matter."""
    latest = {each.key: each for each in sorted([*held, *arriving], key=lambda each: each.order)}
    known = set(held)
    return [each for each in latest.values() if each not in known]


def keep(store: Store, arriving: Sequence[Adoption]) -> None:
    if not arriving:
        return
    with store.database.writing():
        store.database.take_turn()
        held = adoptions_in(store)
        new = newer(arriving, held)
        if len({each.key for each in (*held, *new)}) > MAX_ADOPTED:
            raise InvalidInput(f"A database can hold at most {MAX_ADOPTED} adopted misconceptions.")
        _put(store, new)


def adopt(store: Store, curriculum: Curriculum, finding: object, words: Mapping[str, str | None]) -> str:
    """Gives the misconception's id. `finding` may be the id of one that was adopted, to change its words."""
    data = (
        _held(store, curriculum, finding).to_data() if isinstance(finding, str) else _new(curriculum, finding)
    )
    given = {field: text for field, text in words.items() if text is not None}
    adoption = Adoption.from_data(data | given, curriculum)
    for id, other in curriculum.misconceptions.items():
        if id != adoption.id and other.name.casefold() == adoption.name.casefold():
            raise InvalidInput(f"The misconception {quoted(id)} is already called {quoted(other.name)}.")
    _change(store, adoption)
    return adoption.id


def drop(store: Store, curriculum: Curriculum, id: str) -> None:
    _change(store, replace(_held(store, curriculum, id), dropped=True))


def shareable(store: Store, journal: Journal) -> list[Adoption]:
    """Those for this learner's export: none with words that only other groups' learners have typed."""
    curricula, roster = journal.curricula(), store.learners
    held = [each for each in adoptions_in(store) if each.curriculum in curricula]
    words = {word for each in held for word in each.typed_words}
    if not words or roster.only_group() is not None:
        return held
    foreign = _not_typed_by(roster.all(journal.identity.group or ""), words)
    return [each for each in held if foreign.isdisjoint(each.typed_words)]


def forget(store: Store, journal: Journal) -> None:
    """Before a learner is erased, take out of every rule the words that no other learner has typed."""
    if not (held := adoptions_in(store)):
        return
    words = {word for each in held for word in each.typed_words}
    # A damaged log must not stand in the way of an erasure.
    with suppress(DamagedEvent):
        words -= _not_typed_by([journal], words)
        others = (each for each in store.learners.all() if each.learner_id != journal.learner_id)
        words = _not_typed_by(others, words)
    with store.database.writing():
        store.database.take_turn()
        left = {each.key: each.without(words) for each in adoptions_in(store)}
        adoptions.remove(store, [key for key, text in adoptions.stored(store).items() if _read(text)])
        # All are written again, since an earlier release stored the questions too.
        _put(store, filter(None, left.values()))


def _not_typed_by(journals: Iterable[Journal], words: Set[str]) -> set[str]:
    """Those of the words that are in none of these learners' answers."""
    left = set(words)
    for journal in journals:
        if not left:
            break
        answers = (getattr(event, "answer", None) or "" for event in journal.events(journal.head().seq))
        given = {answer.strip().casefold() for answer in answers}
        left = {word for word in left if word.casefold() not in given}
    return left


def _put(store: Store, changed: Iterable[Adoption]) -> None:
    adoptions.put(store, {each.key: json.dumps(each.to_data()) for each in changed})


def _change(store: Store, adoption: Adoption) -> None:
    """It must be the latest version, even if the last came from a computer whose clock is fast."""
    earlier = [each.at + timedelta.resolution for each in adoptions_in(store) if each.key == adoption.key]
    keep(store, [replace(adoption, at=max([clock.now(), *earlier]))])


def _held(store: Store, curriculum: Curriculum, id: str) -> Adoption:
    for each in in_use(store, curriculum.name):
        if each.id == id:
            return each
    raise InvalidInput(f"No misconception with the id {quoted(id)} has been adopted in {curriculum.name}.")


def _new(curriculum: Curriculum, finding: Any) -> dict[str, Any]:
    try:
        row = finding._asdict() if hasattr(finding, "_asdict") else dict(finding)
        rule, description, prevalence = (row[column] for column in _FROM_FINDING)
        if not isinstance(rule, str):
            raise TypeError
    except (TypeError, ValueError, KeyError):
        raise InvalidInput(
            f"Give one row of what 'discover' found, such as found.iloc[0], with its {listed(_FROM_FINDING)}."
        ) from None
    runnable = read_rule(rule)
    return {
        "curriculum": curriculum.name,
        "rule": rule,
        "name": None,
        "concept": runnable.concept(curriculum),
        "description": description,
        "remedy": runnable.advice,
        "at_home": "",
        "prevalence": prevalence,
        "at": clock.now().isoformat(),
        "dropped": False,
    }


@lru_cache(maxsize=2 * MAX_ADOPTED)
def _read(text: str) -> Adoption | None:
    with suppress(InvalidInput, ValueError, RecursionError):
        return Adoption.from_data(json.loads(text))
    return None
