"""Between the caller and the planner: what there is to choose among, the step chosen, and its lesson."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from uuid import UUID

from learnloop.content import Dictation
from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.teaching import lesson_for
from learnloop.curriculum.values import Problem, Skill
from learnloop.engine.intake.recording import label
from learnloop.errors import InvalidInput, UnknownSkill, UnreadableProblem
from learnloop.planning.context import Offer
from learnloop.planning.planner import Choice
from learnloop.planning.steps import Step
from learnloop.text import quoted

Offered = str | int | UUID | Skill | Problem
# More than the largest curriculum has of items and skills.
MAX_OFFERED = 50_000
# A session keeps its offer in one event, which is read again for each request.
MAX_IN_A_SESSION = 1000


def offered(curriculum: Curriculum, among: Iterable[Offered] | None) -> Offer | None:
    """The skills and problems that a caller's ids stand for."""
    if among is None:
        return None
    given = (
        islice(among, MAX_OFFERED + 1)
        if isinstance(among, Iterable) and not isinstance(among, str)
        else [among]
    )
    ids = tuple(each if isinstance(each, (str, Skill, Problem)) else _id(each) for each in given)
    if not 1 <= len(ids) <= MAX_OFFERED:
        raise InvalidInput(f"'among' must name from 1 to {MAX_OFFERED:,} items or skills.")
    return _offer(curriculum, ids)


def _id(given: object) -> str:
    return label(given, "An id in 'among'")


# An app gives the same list, a lesson's or a unit's, for step after step.
@lru_cache(maxsize=16)
def _offer(curriculum: Curriculum, ids: tuple[str | Skill | Problem, ...]) -> Offer:
    names = {skill.name.casefold(): id for id, skill in curriculum.skills.items()}
    whole: set[str] = set()
    problems: dict[str, dict[str, Problem]] = {}
    for found in (_meant(curriculum, names, each) for each in ids):
        if isinstance(found, Skill):
            whole.add(found.id)
            continue
        for skill in found.skills:
            problems.setdefault(skill, {})[found.name] = found.under(skill)
    # Sorted, so that a set of ids gives the same step in every process.
    return {skill: dict(sorted(each.items())) for skill, each in problems.items()} | dict.fromkeys(whole)


def _meant(curriculum: Curriculum, names: dict[str, str], given: str | Skill | Problem) -> Skill | Problem:
    if isinstance(given, Problem):
        return curriculum.parse(given.text)
    id = given.id if isinstance(given, Skill) else _id(given)
    skill = curriculum.skills.get(curriculum.current_id(id)) or curriculum.skills.get(
        names.get(id.casefold(), "")
    )
    problem = None
    with suppress(UnreadableProblem):
        problem = None if isinstance(given, Skill) else curriculum.parse(id)
    if skill and problem and problem.item == id:
        raise InvalidInput(
            f"{quoted(id)} is both a skill and an item; give curriculum.skills[id] or curriculum.parse(id)."
        )
    if (found := skill or problem) is None:
        raise UnknownSkill(f"The {curriculum.name} curriculum has no item or skill called {quoted(id)}.")
    return found


def offer_to_log(offer: Offer) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The ids of the skills that are offered whole, and the texts of the other problems."""
    skills = sorted(id for id, problems in offer.items() if problems is None)
    texts = sorted({each.text for problems in offer.values() if problems for each in problems.values()})
    if len(skills) + len(texts) > MAX_IN_A_SESSION:
        raise InvalidInput(f"A session can choose among at most {MAX_IN_A_SESSION:,} items or skills.")
    return tuple(skills), tuple(texts)


def still_offered(curriculum: Curriculum, skills: Iterable[str], texts: Iterable[str]) -> list[Offered]:
    """A logged offer, less what the curriculum has lost since."""
    ids = map(curriculum.current_id, skills)
    found: list[Offered] = [curriculum.skills[id] for id in ids if id in curriculum.skills]
    for text in texts:
        with suppress(UnreadableProblem):
            found.append(curriculum.parse(text))
    return found


def step_for(curriculum: Curriculum, choice: Choice, sentences: Mapping[str, str]) -> Step:
    problem = choice.problem
    lesson = lesson_for(curriculum, choice.lesson, problem) if choice.lesson else None
    dictation = dictation_of(curriculum, problem, sentences.get(problem.text.lower()))
    return Step(problem, choice.purpose, choice.reason, lesson, choice.rest, dictation)


def dictation_of(curriculum: Curriculum, problem: Problem, sentence: str | None) -> Dictation | None:
    if problem.skill not in curriculum.graph.listed:
        return None
    # Imported late, so that maths is launched without the spelling subject.
    from learnloop.subjects.spelling.homophones import sentence_for

    return Dictation(problem.answer, sentence or sentence_for(problem.answer))
