"""From a parent's words to the direction that is logged: a focus, a goal, a pause and the like."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import Literal

from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.naming import Named, is_exact, named
from learnloop.engine.intake.recording import label, stamp
from learnloop.errors import InvalidInput, UnknownSkill
from learnloop.explaining.wording import some_of
from learnloop.log.events import Direction
from learnloop.state.beliefs import Beliefs
from learnloop.subjects.amounts.number_words import wholes_in_digits
from learnloop.text import quoted

Action = Literal["focus", "pause", "resume", "known", "goal"]

MAX_DIRECTION_DAYS = 3650
# Two school years. A later date is more likely a slip of the hand than a plan.
MAX_GOAL_DAYS = 730
# Loose words take in work up to this much of a grade beyond the child's level: about a term's worth.
REACH_GRADES = 0.5
TOPICS_NAMED = 3


def direction(
    beliefs: Beliefs,
    source: str,
    action: Action,
    wanted: str | Iterable[str],
    *,
    days: int | None = None,
    by: date | None = None,
    at: datetime | None = None,
) -> Direction:
    """`wanted` holds ids, names, topics or other words for skills. A goal on some skills needs `by`."""
    if days is not None and not (isinstance(days, int) and 1 <= days <= MAX_DIRECTION_DAYS):
        raise InvalidInput(f"The days must be from 1 to {MAX_DIRECTION_DAYS}, not {quoted(days)}.")
    given = wanted if isinstance(wanted, Iterable) and not isinstance(wanted, str) else [wanted]
    phrases = [label(each, "A skill or topic") for each in given]
    meant = {phrase: named_by(beliefs.curriculum, phrase) for phrase in phrases}
    is_aim = action in ("focus", "goal")
    if not is_aim or not all(each.problems for each in meant.values()):
        meant |= {phrase: _whole(beliefs.curriculum, phrase) for phrase in meant if meant[phrase].problems}
    if action == "goal":
        # A test on a topic is on the part of it that the child's class has reached.
        topics = {skill.topic.casefold() for skill in beliefs.curriculum.skills.values()}
        meant |= {
            each: meant[each]._replace(exact=False) for each in meant if each.strip().casefold() in topics
        }
    skills = {id for each in meant.values() for id in (_for_child(beliefs, each) if is_aim else each.skills)}
    if action == "goal" and skills and not (skills := skills - beliefs.curriculum.graph.listed):
        raise InvalidInput(
            "A spelling list has its own test day: set it with the list, as in 'words --by Friday'."
        )
    return Direction(
        **stamp(source, at),
        curriculum=beliefs.curriculum.name,
        action=action,
        skills=tuple(sorted(skills)),
        problems=tuple(sorted({problem for each in meant.values() for problem in each.problems})),
        topic=_topic(beliefs.curriculum, phrases) if is_aim else "",
        days=days,
        by=goal_day(by, date.fromordinal(beliefs.day)) if action == "goal" and skills else None,
    )


def as_phrases(curriculum: Curriculum, words: list[str]) -> list[str]:
    """Words typed without quotes may be one phrase, as "long division" is, or several topics."""
    phrase = " ".join(words)
    if all(is_exact(curriculum, word) for word in words):
        return words
    try:
        named_by(curriculum, phrase)
    except UnknownSkill:
        # A number names nothing by itself, so the fault lies in the whole phrase.
        return [phrase] if any(map(str.isdigit, words)) else words
    return [phrase]


def skills_named(beliefs: Beliefs, words: str) -> list[str]:
    """Those that a parent's words mean, for this child. Raises `UnknownSkill`."""
    return list(_for_child(beliefs, named_by(beliefs.curriculum, words)))


def named_by(curriculum: Curriculum, words: str) -> Named:
    try:
        return named(curriculum, words)
    except UnknownSkill as error:
        try:
            return named(curriculum, wholes_in_digits(words.casefold()))
        except UnknownSkill:
            raise error from None


def _whole(curriculum: Curriculum, words: str) -> Named:
    """Where only whole skills will do, words for some of their problems must be part of a skill's name."""
    try:
        return Named(curriculum.find(words), exact=True)
    except UnknownSkill:
        raise InvalidInput(
            f"{quoted(words)} is only part of some skills, so it can only be a focus or a goal, by itself."
        ) from None


def _for_child(beliefs: Beliefs, meant: Named) -> Iterable[str]:
    """Of the skills that loose words name, those near the child's level, and any that is giving trouble."""
    if meant.exact or meant.problems:
        return meant.skills
    skills, levels = beliefs.curriculum.skills, beliefs.curriculum.graph.level

    def near(id: str) -> bool:
        troubled = beliefs.skill_record(id).attempts and not beliefs.secure(id)
        if troubled or skills[id].grade == beliefs.record.grade:
            return True
        ahead = levels[id] - beliefs.working_level
        # Facts are worth practising at any age.
        outgrown = ahead < -beliefs.settings.babyish_grades and not skills[id].fluency
        return ahead <= REACH_GRADES and not (
            outgrown and beliefs.known(id) >= beliefs.settings.expected_known
        )

    nearest = min(meant.skills, key=lambda id: abs(levels[id] - beliefs.working_level))
    return list(filter(near, meant.skills)) or [
        id for id in meant.skills if skills[id].grade == skills[nearest].grade
    ]


def _topic(curriculum: Curriculum, phrases: list[str]) -> str:
    """In the parent's own words, but with a skill's name in place of its id."""
    topics = {skill.topic for skill in curriculum.skills.values()}
    by_id = {id: skill.name for id, skill in curriculum.skills.items() if id not in topics}
    return some_of([by_id.get(phrase, " ".join(phrase.split())) for phrase in phrases], TOPICS_NAMED)


def goal_day(by: object, today: date, what: str = "goal") -> date:
    if not isinstance(by, date):
        raise InvalidInput(f"A {what} needs a date, such as date(2026, 3, 14), not {quoted(by)}.")
    day = by.date() if isinstance(by, datetime) else by
    if day < today:
        raise InvalidInput(f"The {what}'s date, {day}, has passed; give today's or a later one.")
    if (day - today).days > MAX_GOAL_DAYS:
        raise InvalidInput(f"The {what}'s date, {day}, is more than two years away; check the year.")
    return day
