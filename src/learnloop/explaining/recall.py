"""Past attempts like a problem: alike in structure, telling, and recent. Often there are none."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import NamedTuple

from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.values import Mark, Problem
from learnloop.diagnosis.causes import Kind, judge
from learnloop.diagnosis.mistakes import LIVE
from learnloop.errors import InvalidInput
from learnloop.log.events import Attempt
from learnloop.state.assessment import mark_of
from learnloop.state.values import Example, LearnerState, MisconceptionState
from learnloop.text import mid_sentence

# Some weeks' work on one skill. Mistakes from further back are still found, through the beliefs.
LOOKED_AT = 60
# The latest attempt counts in full, and one from long before it for a third.
HALF_LIFE_DAYS, OLD_WEIGHT = 14, 1 / 3
# Likeness: a shared skill or mistake, to which shared features add the rest.
SAME_SKILL, SAME_MISTAKE, NEIGHBOUR = 0.6, 0.8, 0.5
# How much an attempt tells a tutor. A right answer tells most where it shows a mistake to be ending.
HABIT, AVOIDED, ONE_OFF, UNEXPLAINED, SLIP, RIGHT, HINTED = 1.0, 0.6, 0.5, 0.45, 0.3, 0.3, 0.2
# Reached by a recent plain right answer on the same skill, but not by one on a neighbouring skill.
USEFUL = 0.16


@dataclass(frozen=True, slots=True)
class PastAttempt:
    """An earlier answer, as typed. `reason` says why it came to mind."""

    id: str
    at: datetime
    problem: str
    answer: str
    correct: bool
    skill: str
    misconceptions: tuple[str, ...]
    """Those that we believe it shows, likeliest first."""
    reason: str


Likeness = Callable[[Problem, bool], tuple[float, str]]
"""How like the wanted work a past problem is, given whether it showed a known mistake, and its name."""


class _Found(NamedTuple):
    worth: float
    attempt: PastAttempt


def recall(
    curriculum: Curriculum,
    state: LearnerState,
    recent: Callable[..., list[Attempt]],
    problem: Problem,
    limit: int,
) -> list[PastAttempt]:
    """`recent` gives the latest attempts on some skills, so the cost does not grow with the history."""
    likely_here = {
        id: rule for id, rule in state.misconceptions.items() if curriculum.subject.follow(problem, (id,))
    }
    skill = curriculum.skills.get(problem.skill)
    near = (*skill.requires, *curriculum.graph.dependents[skill.id]) if skill else ()
    candidates: list[Attempt | Example] = [
        *recent(LOOKED_AT, skills=filed_under(curriculum, state, problem.skills)),
        *recent(LOOKED_AT, skills=near),
        *(example for rule in likely_here.values() for example in reversed(rule.examples)),
    ]
    return ranked(
        curriculum, state, likely_here, partial(_like_problem, curriculum, problem), candidates, limit
    )


def filed_under(curriculum: Curriculum, state: LearnerState, skills: Sequence[str]) -> list[str]:
    """Where the log has the attempts on these skills. It knows a problem of several by the first."""
    firsts = {first for skill in skills for first in curriculum.subject.sharing.get(skill, ())}
    return [*skills, *sorted(id for id in firsts if state.skills[id].attempts)]


def ranked(
    curriculum: Curriculum,
    state: LearnerState,
    likely_here: dict[str, MisconceptionState],
    alike: Likeness,
    candidates: Iterable[Attempt | Example],
    limit: int,
) -> list[PastAttempt]:
    latest = max(filter(None, (each.last_practiced for each in state.skills.values())), default=None)
    found = []
    for past in candidates:
        if weighed := _weigh(curriculum, likely_here, alike, past):
            days = max(0.0, ((latest or past.at) - past.at).total_seconds() / 86400)
            recency = OLD_WEIGHT + (1 - OLD_WEIGHT) * 0.5 ** (days / HALF_LIFE_DAYS)
            found.append(_Found(weighed.worth * recency, weighed.attempt))
    found.sort(key=lambda each: -each.worth)
    return list(_without_repeats(each.attempt for each in found if each.worth >= USEFUL))[:limit]


def _weigh(
    curriculum: Curriculum,
    likely_here: dict[str, MisconceptionState],
    alike: Likeness,
    past: Attempt | Example,
) -> _Found | None:
    try:
        then = curriculum.parse(past.problem)
        # An example of a mistake was wrong when it was taken as one.
        mark = mark_of(curriculum, then, past) if isinstance(past, Attempt) else Mark.WRONG
    except InvalidInput:
        return None
    correct = mark is Mark.RIGHT
    shown = tuple(id for id, rule in likely_here.items() if past.id in rule.evidence)
    likeness, like = alike(then, bool(shown))
    if likeness * (HABIT if shown else AVOIDED) < USEFUL:
        return None
    if shown:
        rule = likely_here[shown[0]]
        telling = HABIT if rule.status in LIVE else ONE_OFF + (HABIT - ONE_OFF) * rule.probability
        reason = (
            f"Wrong on {like}, by a {rule.status} mistake that could show here: {mid_sentence(rule.name)}."
        )
    elif not correct and isinstance(past, Attempt) and past.credit:
        telling, reason = UNEXPLAINED, f"Partly right on {like}, for {past.credit:.0%} of the marks."
    elif not correct:
        kind = judge(curriculum, then, past.answer).kind if mark and then.answer else Kind.UNEXPLAINED
        telling = {Kind.MISCONCEPTION: ONE_OFF, Kind.SLIP: SLIP}.get(kind, UNEXPLAINED)
        reason = f"Wrong on {like}{', probably by a slip' if kind is Kind.SLIP else ''}."
    elif isinstance(past, Attempt) and past.assisted:
        telling, reason = HINTED, f"Right on {like}, with help."
    elif avoided := next(_avoided(curriculum, likely_here, then, past.at), None):
        telling, reason = (
            AVOIDED,
            f"Right on {like}, without an earlier mistake: {mid_sentence(avoided.name)}.",
        )
    else:
        telling, reason = RIGHT, f"Right on {like}."
    attempt = PastAttempt(past.id, past.at, past.problem, past.answer, correct, then.skill, shown, reason)
    return _Found(likeness * telling, attempt)


def _like_problem(curriculum: Curriculum, problem: Problem, then: Problem, shown: bool) -> tuple[float, str]:
    like = "this very problem" if then.text == problem.text else "a similar problem"
    return _likeness(curriculum, problem, then, shown), like


def _likeness(curriculum: Curriculum, problem: Problem, then: Problem, same_mistake: bool) -> float:
    if then.text == problem.text or (then.item and then.item == problem.item):
        return 1.0
    ours, theirs = set(problem.features), set(then.features)
    shared = len(ours & theirs) / len(ours | theirs) if ours | theirs else 0.0
    base = SAME_MISTAKE if same_mistake else SAME_SKILL if set(then.skills) & set(problem.skills) else 0.0
    if base:
        return base + (1 - base) * shared
    topics = {curriculum.skills[id].topic for id in (problem.skill, then.skill) if id in curriculum.skills}
    return NEIGHBOUR * shared if len(topics) == 1 else 0.0


def _avoided(
    curriculum: Curriculum, likely_here: dict[str, MisconceptionState], then: Problem, at: datetime
) -> Iterator[MisconceptionState]:
    for id, rule in likely_here.items():
        if rule.examples[-1].at < at and curriculum.subject.follow(then, (id,)):
            yield rule


def _without_repeats(attempts: Iterable[PastAttempt]) -> Iterator[PastAttempt]:
    """A second right answer for the same reason adds nothing, and nor does the same wrong answer again."""
    seen = set()
    for attempt in attempts:
        key = attempt.reason if attempt.correct else (attempt.problem, attempt.answer)
        if key not in seen:
            seen.add(key)
            yield attempt
