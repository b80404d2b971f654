"""Doing for a whole class what `Learner` does for one. Whatever writes does so for all, or for none."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from difflib import get_close_matches
from itertools import islice
from random import Random
from typing import NamedTuple

from learnloop.curriculum.course import Curriculum
from learnloop.engine.classes.overview import Held, examples_of, mistakes_held
from learnloop.engine.core import Engine
from learnloop.engine.directions import steering
from learnloop.engine.directions.scripts import own_answers, script_done_event
from learnloop.engine.inside import enrolment_of, log_of
from learnloop.engine.intake.several import append_together
from learnloop.engine.learner import Learner
from learnloop.engine.session.teaching import matter_to_teach
from learnloop.engine.store.directory import groups_after
from learnloop.engine.store.learner_cache import MAX_RECORDS
from learnloop.errors import InvalidInput, LearnloopError, UnknownSkill
from learnloop.explaining.script import EXAMPLES_SHOWN, Script, script_for
from learnloop.log.events import Direction
from learnloop.text import quoted

# A school's worth are searched for a likely misspelling.
_GROUPS_TO_SUGGEST_FROM = 200


class ClassScript(NamedTuple):
    script: Script
    pupils: list[Learner]
    held: bool
    """`pupils` are those who make its mistake. Otherwise they are the whole class."""


def pupils_of(engine: Engine, group: str) -> list[Learner]:
    """Never empty."""
    if pupils := engine.learners(group):
        return pupils
    known = {name.casefold(): name for name, _ in groups_after(engine, None, _GROUPS_TO_SUGGEST_FROM)}
    close = get_close_matches(group.casefold(), known, n=1)
    advice = f"; did you mean {quoted(known[close[0]])}?" if close else "."
    raise InvalidInput(f"Nobody is in the group {quoted(group)}{advice}")


def load_classes(engine: Engine) -> None:
    """Read every group's records ahead of its page, if the engine can hold them all.

    A year's records take several times as long to load as the page takes to make.
    """
    # Whatever is wrong will be said by the page that meets it.
    with suppress(LearnloopError):
        groups = groups_after(engine, None, MAX_RECORDS + 1)
        if sum(size for _, size in groups) <= MAX_RECORDS:
            for group, _ in groups:
                engine.overview(group)


def direct_all(
    pupils: Sequence[Learner],
    action: steering.Action,
    wanted: str | Iterable[str],
    *,
    days: int | None = None,
    by: date | None = None,
) -> list[Direction]:
    """A focus or a goal. Loose words are taken at each pupil's own level, so their skills may differ."""
    phrases, made = [wanted] if isinstance(wanted, str) else list(wanted), []
    for log in map(log_of, pupils):
        with log.beliefs() as beliefs:
            made.append(steering.direction(beliefs, log.source, action, phrases, days=days, by=by))
    append_together(zip(pupils, made, strict=True))
    return made


def class_script(pupils: Sequence[Learner], topic: str | None, at: datetime | None = None) -> ClassScript:
    """On the commonest mistake, or the commonest within a topic, with its pupils' own answers.

    Where nobody has such a mistake, it is the topic's own script, for everyone.
    """
    held: dict[str, list[Held]] = {}
    for pupil in pupils:
        with log_of(pupil).beliefs(at) as beliefs:
            for rule, share in mistakes_held(beliefs, pupil.id).items():
                held.setdefault(rule, []).append(share)
    curriculum = pupils[0].curriculum
    if topic is not None:
        about, skill = matter_to_teach(enrolment_of(pupils[0]), topic, at)
        held = {rule: held[rule] for rule in _mistakes_meant(curriculum, topic, about, held) if rule in held}
        if not held:
            plain = script_for(curriculum, about, skill, (), pupils[0].currency, Random(about))
            return ClassScript(_for_a_class(plain), list(pupils), held=False)
    if not held:
        raise InvalidInput("No mistake has shown itself in this class yet; name a topic to teach.")
    about = min(held, key=lambda id: (-len(held[id]), -sum(each.confirmed for each in held[id]), id))
    examples = list(islice(examples_of(held[about]), EXAMPLES_SHOWN))
    seen = [each for _, each in examples]
    own = list({each.problem.name: each for each in own_answers(curriculum, seen)}.values())
    ids = {each.learner for each in held[about]}
    theirs = [each for each in pupils if each.id in ids]
    first = next(each for each in theirs if each.id == examples[0][0])
    _, skill = matter_to_teach(enrolment_of(first), about, at)
    script = script_for(curriculum, about, skill, own, first.currency, Random(seen[0].id))
    return ClassScript(_for_a_class(script), theirs, held=True)


def class_script_done(taught: ClassScript) -> None:
    """Each of its pupils' next sessions will check it."""
    about = taught.script.about
    append_together((each, script_done_event(enrolment_of(each), about, None)) for each in taught.pupils)


def _for_a_class(script: Script) -> Script:
    """Scripts are written for a parent. "Each pupil" takes the same verbs as "your child"."""

    def reworded(text: str) -> str:
        return text.replace("your child", "each pupil").replace("Your child", "Each pupil")

    steps = (replace(each, do=reworded(each.do), otherwise=reworded(each.otherwise)) for each in script.steps)
    return replace(script, why=reworded(script.why), steps=tuple(steps))


def _mistakes_meant(curriculum: Curriculum, topic: str, about: str, held: dict[str, list[Held]]) -> list[str]:
    """Those seen on the skills that the words name. An id or a whole name means just that."""
    matter = curriculum.misconceptions.get(about) or curriculum.skills[about]
    if topic.strip().casefold() in (about.casefold(), matter.name.casefold()):
        return [about]
    try:
        skills = set(steering.named_by(curriculum, topic).skills)
    except UnknownSkill:
        return [about]
    return [rule for rule in held if any(seen.skill in skills for each in held[rule] for seen in each.seen)]
