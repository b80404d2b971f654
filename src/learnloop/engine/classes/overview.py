"""What to teach a class tomorrow, and to whom. It is read from each pupil's record, never from the log."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, NamedTuple

from learnloop import clock
from learnloop.curriculum.course import Curriculum
from learnloop.diagnosis.mistakes import LIVE, MisconceptionStatus, MistakeBelief, Sighting
from learnloop.engine.enrolment import Enrolment
from learnloop.engine.intake.identities import labels
from learnloop.engine.reports.practice_days import WEEK_DAYS
from learnloop.errors import UnreadableProblem
from learnloop.explaining.help import needs_help
from learnloop.explaining.working import as_answered, as_asked
from learnloop.state.beliefs import Beliefs
from learnloop.state.stint import Stint
from learnloop.state.trouble import shows_on
from learnloop.state.values import Frozen, json_ready

# To confirm a mistake takes three answers, which a short quiz often cannot give. A pupil loses little by
# sitting in on a lesson, so two answers will do, if they are recent and make it more likely than not.
LIKELY, LIKELY_ANSWERS, LIKELY_DAYS = 0.5, 2, 30
# Fewer problems than this say little about how a session went.
FEWEST_TO_JUDGE = 5
EXAMPLES_SHOWN = 3
# An example is one of a pupil's last few, and is best short enough to copy on to a board.
RECENT_SIGHTINGS, SHORT_CHARS = 5, 30


@dataclass(frozen=True, slots=True)
class PupilExample:
    """A pupil's own wrong answer. `learner` is their id."""

    learner: str
    problem: str
    answer: str
    right: str


@dataclass(frozen=True, slots=True)
class SharedMistake:
    """A misconception, with the ids of the pupils to teach it to."""

    id: str
    name: str
    description: str
    confirmed: tuple[str, ...]
    likely: tuple[str, ...]
    """It does not stand confirmed, but they have made it twice in the last 30 days, and probably hold it."""
    examples: tuple[PupilExample, ...]


@dataclass(frozen=True, slots=True)
class Pupil:
    id: str
    name: str
    """With the id after it, where two pupils share a name."""
    last_worked: date | None
    right: int
    asked: int
    """The problems of their latest session or sheet, blanks too. `right` of them were right."""
    mistakes: tuple[str, ...]
    """The misconceptions that are confirmed or likely."""
    missed: tuple[str, ...]
    """The skills on which most of that latest work was wrong, other than by those mistakes."""
    needs_help: tuple[str, ...]
    """As `Progress.needs_help`."""


@dataclass(frozen=True, slots=True)
class ClassOverview:
    """A group in one curriculum on `day`. Learners are given by their ids, in order of name."""

    group: str
    curriculum: str
    day: date
    pupils: tuple[Pupil, ...]
    mistakes: Mapping[str, tuple[str, ...]]
    """For each confirmed misconception, the learners who hold it. The commonest comes first."""
    to_teach: tuple[SharedMistake, ...]
    """Those and the likely ones, with examples. The one with the most pupils comes first."""
    needs_help: tuple[str, ...]
    """Those on whom lessons have failed, then those who got under half right for no known reason."""
    not_practised: tuple[str, ...]
    """Those with no work in the last seven days."""

    def to_dict(self) -> dict[str, Any]:
        """As JSON-ready data."""
        data: dict[str, Any] = json_ready(self)
        return data


class Held(NamedTuple):
    """One pupil's share of a mistake."""

    learner: str
    confirmed: bool
    seen: tuple[Sighting, ...]


def overview(
    curriculum: Curriculum, group: str, members: Sequence[Enrolment], at: datetime | None
) -> ClassOverview:
    names = labels(each.log.journal.identity for each in members)
    pupils, held, idle, days = list[Pupil](), dict[str, list[Held]](), list[str](), list[date]()
    for member in members:
        journal = member.log.journal
        with member.context(at, last=False) as context:
            beliefs = context.beliefs
            own = mistakes_held(beliefs, journal.id)
            # As in `progress`, there is one answer for a course, whichever part of it is open.
            barred = beliefs.barred(context.ceiling) | context.left_out
            pupil = _pupil(beliefs, journal.id, names[journal.identity], own, barred)
        days.append(date.fromordinal(beliefs.day))
        pupils.append(pupil)
        for rule, share in own.items():
            held.setdefault(rule, []).append(share)
        if pupil.last_worked is None or (days[-1] - pupil.last_worked).days >= WEEK_DAYS:
            idle.append(pupil.id)
    shared = [_shared(curriculum, rule, shares) for rule, shares in held.items()]
    shared.sort(key=lambda each: (-len(held[each.id]), -len(each.confirmed), each.id))
    by_confirmed = sorted(shared, key=lambda each: -len(each.confirmed))
    struggling = sorted(filter(_struggled, pupils), key=lambda each: each.right / each.asked)
    return ClassOverview(
        group,
        curriculum.name,
        max(days, default=clock.in_utc(at or clock.now()).date()),
        tuple(pupils),
        Frozen({each.id: each.confirmed for each in by_confirmed if each.confirmed}),
        tuple(shared),
        tuple([each.id for each in pupils if each.needs_help] + [each.id for each in struggling]),
        tuple(idle),
    )


def mistakes_held(beliefs: Beliefs, learner: str) -> dict[str, Held]:
    """Those that are confirmed or likely, the surest first."""
    mistakes = sorted(beliefs.record.mistakes.rules.items(), key=lambda entry: -entry[1].probability)
    return {
        rule: Held(learner, belief.status in LIVE, tuple(belief.examples))
        for rule, belief in mistakes
        if belief.status in LIVE or _is_likely(belief, beliefs)
    }


def examples_of(shares: Iterable[Held]) -> Iterator[tuple[str, Sighting]]:
    """A recent one from each pupil, the confirmed first. Short and different problems are preferred."""
    used: set[str] = set()
    for share in sorted(shares, key=lambda each: not each.confirmed):
        recent = reversed(share.seen[-RECENT_SIGHTINGS:])
        seen = min(recent, key=lambda each: (len(each.problem) > SHORT_CHARS, each.problem in used))
        used.add(seen.problem)
        yield share.learner, seen


def _is_likely(belief: MistakeBelief, beliefs: Beliefs) -> bool:
    lately = {seen.problem for seen in belief.examples if beliefs.day - seen.day <= LIKELY_DAYS}
    if len(lately) < LIKELY_ANSWERS:
        return False
    if belief.status is MisconceptionStatus.RESOLVING:
        # Two right answers at the end of the very session that showed the habit do not excuse a pupil.
        return belief.examples[-1].at >= _latest_work(beliefs).started
    return belief.status is MisconceptionStatus.SUSPECTED and belief.probability >= LIKELY


def _latest_work(beliefs: Beliefs) -> Stint:
    record = beliefs.record
    return max(record.stint, record.on_paper, key=lambda stint: (bool(stint.turns), stint.last_at))


def _pupil(beliefs: Beliefs, id: str, name: str, held: Mapping[str, Held], barred: set[str]) -> Pupil:
    record = beliefs.record
    turns, last_at = _latest_work(beliefs).turns, max(record.stint.last_at, record.on_paper.last_at)
    explained = {skill for rule in held for skill in shows_on(beliefs, rule)}
    explained |= {seen.skill for share in held.values() for seen in share.seen}
    lead: Counter[str] = Counter()
    for turn in turns:
        lead[turn.skill] += -1 if turn.correct else 1
    return Pupil(
        id,
        name,
        datetime.fromtimestamp(last_at, beliefs.zone).date() if last_at else None,
        sum(bool(turn.correct) for turn in turns),
        len(turns),
        tuple(held),
        tuple(skill for skill, misses in lead.items() if misses > 0 and skill not in explained),
        tuple(needs_help(beliefs, barred)),
    )


def _struggled(pupil: Pupil) -> bool:
    is_named = pupil.mistakes or pupil.needs_help
    return not is_named and pupil.asked >= FEWEST_TO_JUDGE and 2 * pupil.right < pupil.asked


def _shared(curriculum: Curriculum, id: str, shares: list[Held]) -> SharedMistake:
    rule, examples = curriculum.misconceptions[id], list[PupilExample]()
    for learner, seen in examples_of(shares):
        try:
            problem = curriculum.parse(seen.problem)
        except UnreadableProblem:
            continue
        answer = as_answered(curriculum, problem, seen.answer)
        examples.append(PupilExample(learner, as_asked(problem), answer, problem.answer))
        if len(examples) == EXAMPLES_SHOWN:
            break
    confirmed = tuple(each.learner for each in shares if each.confirmed)
    likely = tuple(each.learner for each in shares if not each.confirmed)
    return SharedMistake(id, rule.name, rule.description, confirmed, likely, tuple(examples))
