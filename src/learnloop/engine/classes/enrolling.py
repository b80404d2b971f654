"""Putting a class list into the database: all of it or none, and safe to repeat."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from learnloop.engine.core import Engine
from learnloop.engine.corrections.events import profile_event
from learnloop.engine.inside import backend_of
from learnloop.engine.learner import Learner
from learnloop.errors import InvalidInput
from learnloop.formats.logs.records import Namesake
from learnloop.formats.roster import Listed, likeness
from learnloop.log.events import Profile
from learnloop.log.names import Identity, clean_group
from learnloop.text import quoted


class NoGroup(InvalidInput):
    """Neither the list nor the caller names a pupil's class."""


class WhichChild(InvalidInput):
    """A name on the list is that of a child in another group."""


@dataclass(slots=True)
class Enrolled:
    """Pupils are given by their names."""

    groups: list[str]
    added: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    """They were here already, and have a new group, grade or units."""
    unchanged: list[str] = field(default_factory=list)
    unlisted: list[str] = field(default_factory=list)
    """They are in one of the groups, and stay there, but the list does not have them."""
    grades: Counter[int | None] = field(default_factory=Counter)


def enrol(
    engine: Engine,
    roster: Sequence[Listed],
    *,
    group: str | None = None,
    grade: int | None = None,
    timezone: str | None = None,
    currency: str | None = None,
    metric: bool | None = None,
    namesake: Namesake | None = None,
) -> Enrolled:
    """`group` takes the place of the list's own, and `grade` fills its gaps. `timezone` is for new pupils.

    `namesake` says whether a name that another group has is the same child, who then moves.
    """
    everyone, entries = engine.learners(), list[tuple[Identity, Profile]]()
    by_id, by_name = {each.id: each for each in everyone}, dict[str, list[Learner]]()
    for learner in everyone:
        by_name.setdefault(likeness(learner.name), []).append(learner)
    result, lines, names = Enrolled([]), dict[object, int](), set(by_name)
    for each in roster:
        try:
            wanted = Identity(each.name, each.id, clean_group(group or each.group)).cleaned()
            if wanted.group is None:
                raise NoGroup("The list does not say which class this is.")
            key = likeness(wanted.name)
            known = _known(wanted, by_id, by_name.get(key, []), namesake)
            if (
                first := lines.setdefault(known.id if known else wanted.id or (key, wanted.group), each.line)
            ) != each.line:
                same = f"The id {quoted(wanted.id)}" if wanted.id and not known else quoted(wanted.name)
                raise InvalidInput(
                    f"{same} is on line {first:,} too; add an initial or an id to tell two apart."
                )
            profile = profile_event(
                "",
                grade=grade if each.grade is None else each.grade,
                timezone=None if known else timezone,
                group=wanted.group,
                currency=currency,
                metric=metric,
            )
        except InvalidInput as error:
            raise type(error)(f"Nobody was added, because of line {each.line:,}: {error}") from None
        result.groups += [wanted.group] * (wanted.group not in result.groups)
        result.grades[known.grade if known and profile.grade is None else profile.grade] += 1
        if known is None:
            # Only a learner with an id can share a name.
            own_id = wanted.id or (f"{wanted.group}:{wanted.name}" if key in names else None)
            entries.append((wanted._replace(id=own_id), profile))
            result.added.append(wanted.name)
            names.add(key)
        elif _is_news(known, profile):
            entries.append((Identity(known.name, known.id, known.group), profile))
            result.changed.append(known.name)
        else:
            result.unchanged.append(known.name)
    result.unlisted = [each.name for each in everyone if each.group in result.groups and each.id not in lines]
    # Those known by name go first, so that a namesake with an id is not taken for them.
    entries.sort(key=lambda entry: entry[0].id is not None)
    backend_of(engine).merge((who, replace(profile, source=engine.source)) for who, profile in entries)
    return result


def _known(
    wanted: Identity, by_id: dict[str, Learner], namesakes: list[Learner], namesake: Namesake | None
) -> Learner | None:
    if holder := by_id.get(wanted.id or ""):
        if holder not in namesakes and namesake != "same":
            # Two classes that each number their pupils from 1 must not be merged.
            raise InvalidInput(
                f"The id {quoted(wanted.id)} is that of {quoted(holder.name)}, not {quoted(wanted.name)}; "
                "correct the name, or take the ids out of the list."
            )
        return holder
    possible = [each for each in namesakes if not (wanted.id and each.own_id)]
    here = [each for each in possible if each.group == wanted.group]
    if not here and (namesake == "different" or not possible):
        return None
    found, *others = here or possible
    if others:
        raise InvalidInput(
            f"Several learners are called {quoted(wanted.name)}; give the list a column of ids."
        )
    if found.group not in (None, wanted.group) and namesake is None:
        raise WhichChild(f"There is already a {quoted(found.name)} in {quoted(found.group)}.")
    return found


def _is_news(known: Learner, profile: Profile) -> bool:
    facts = ("group", "grade", "currency", "metric")
    return any(getattr(profile, fact) not in (None, getattr(known, fact)) for fact in facts)
