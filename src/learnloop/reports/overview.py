"""One `LearnerState` as sentences for a parent. `status` and the report both show these."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property

from learnloop import clock
from learnloop.diagnosis.mistakes import LIVE, MisconceptionStatus
from learnloop.engine.learner import Learner
from learnloop.engine.reports.queries import blocked_skills, focus_in_force
from learnloop.engine.reports.standards import Year
from learnloop.errors import UnreadableProblem
from learnloop.explaining.help import Help, help_heading
from learnloop.explaining.wording import grade_name, some_of
from learnloop.explaining.working import as_answered, as_asked
from learnloop.planning.steps import Purpose
from learnloop.reports.words import (
    MEANING,
    followed,
    score,
    short_date,
    shortened,
    when,
)
from learnloop.state.beliefs import SkillStatus
from learnloop.state.values import Basis, Example, MisconceptionState, SkillState
from learnloop.text import count_of, mid_sentence

# Far enough into a session to get past the warm-up and see what it is about.
STEPS_AHEAD = 6
# Below this share, a skill that is being learned is worth a parent's notice.
HARD_GOING = 0.6
# With only this many wrong answers a skill's troubles may be one bad minute.
FEW_MISSES = 1
# Skills that were right once, or passed over, come by the dozen: a list of them all tells a parent nothing.
NAMED_IN_PASSING = 5
WATCHED_DAYS = 21
PROBLEM_CHARS, ANSWER_CHARS = 130, 30

_URGENCY = (
    MisconceptionStatus.RELAPSED,
    MisconceptionStatus.CONFIRMED,
    MisconceptionStatus.SUSPECTED,
    MisconceptionStatus.RESOLVING,
    MisconceptionStatus.RESOLVED,
)


@dataclass(frozen=True, slots=True)
class Shown:
    """One of the child's own answers. `right` and `skill` are None if the curriculum no longer has it."""

    day: date
    problem: str
    answer: str
    right: str | None
    skill: str | None
    example: Example

    def __str__(self) -> str:
        should = f", should be {self.right}" if self.right else ""
        return followed(self.problem, f"wrote {self.answer}{should} ({short_date(self.day)})")


@dataclass(frozen=True, slots=True)
class Mistake:
    """A misconception, explained. `examples` has the newest first."""

    id: str
    state: MisconceptionState
    verdict: str
    description: str
    at_home: str
    examples: tuple[Shown, ...]

    @property
    def live(self) -> bool:
        return self.state.status in LIVE


def next_session(at: datetime) -> datetime:
    """A time by which any session that is going on now has ended."""
    return at + timedelta(seconds=clock.SESSION_GAP_SECONDS)


class Overview:
    """Methods that take `most` name at most that many skills in a sentence; None names them all."""

    def __init__(self, learner: Learner, at: datetime | None = None) -> None:
        self.learner = learner
        self.curriculum = learner.curriculum
        self.state = learner.state(at=at)
        self.progress = learner.progress(at=at)
        self.zone = clock.zone(learner.timezone)
        self._at = at
        self.today = (at or clock.now()).astimezone(self.zone).date()

    @property
    def title(self) -> str:
        grade = self.learner.grade
        return self.learner.name if grade is None else f"{self.learner.name}, {grade_name(grade)}"

    @property
    def totals(self) -> str:
        state = self.state
        if not state.attempts and not state.skips:
            return f"no answers in {state.curriculum} yet."
        last = max(filter(None, (skill.last_practiced for skill in state.skills.values())), default=None)
        lately = f" Last practised {when(last.date(), self.today)}." if last else ""
        return f"{score(state.correct, state.attempts, state.skips)}.{lately}"

    @cached_property
    def year(self) -> Year:
        return self.year_of(self.progress.grade)

    def year_of(self, grade: int) -> Year:
        return self.learner.standards(grade=grade, at=self._at)

    @cached_property
    def mistakes(self) -> list[Mistake]:
        """The most pressing first."""
        held = self.state.misconceptions
        found = [self._mistake(id, state) for id, state in held.items() if not _outdone(state, held.values())]
        if days := self.progress.days:
            # A suspicion that practice has not borne out is not worth a parent's worry for ever.
            lately = days[-1].day - timedelta(days=WATCHED_DAYS)
            suspected = MisconceptionStatus.SUSPECTED
            found = [
                each for each in found if each.state.status is not suspected or each.examples[0].day >= lately
            ]
        return sorted(found, key=lambda mistake: _URGENCY.index(mistake.state.status))

    @cached_property
    def patterns(self) -> list[tuple[str, tuple[Shown, ...]]]:
        return [
            (
                f"No known mistake explains these answers that {found.description}.",
                self._shown(found.examples),
            )
            for found in self.state.patterns
        ]

    @property
    def calls(self) -> list[tuple[str, Help]]:
        """What needs the parent, each with its heading."""
        return [(help_heading(each, self.progress.day), each) for each in self.progress.help]

    def going_well(self, most: int | None) -> Iterator[str]:
        mastered = [skill for skill in self._hardest_first if skill.status is SkillStatus.MASTERED]
        secure = [
            s for s in self._hardest_first if s.secure and not s.slow and s.status is not SkillStatus.MASTERED
        ]
        if mastered:
            yield f"Mastered {count_of(len(mastered), 'skill')}: {_names(mastered, most)}."
        if secure:
            yield f"Secure, to be confirmed on another day: {_names(secure, most or NAMED_IN_PASSING)}."
        begun = [s for s in self._hardest_first if s.attempts and s.correct - s.hinted >= s.attempts]
        if begun and not mastered and not secure and not any(skill.slow for skill in begun):
            yield f"A good start on {_names(begun, most)}."

    def fixed(self) -> Iterator[str]:
        for mistake in self.mistakes:
            status = mistake.state.status
            if status in (MisconceptionStatus.RESOLVING, MisconceptionStatus.RESOLVED):
                yield f"A mistake is {status} ({MEANING[status]}): {mid_sentence(mistake.state.name)}."

    def assumed(self, most: int | None) -> Iterator[str]:
        """What is taken as known without the child having shown it."""
        for basis, why in (
            (Basis.INFERRED, "Inferred from other work"),
            (Basis.TOLD, "You marked as known"),
        ):
            if skills := [skill for skill in self._hardest_first if skill.basis is basis]:
                yield f"{why}, not yet shown: {_names(skills, most or NAMED_IN_PASSING)}."

    def hard_going(self, most: int | None) -> Iterator[str]:
        """Skills in trouble for a reason of their own, and then those that a habit holds back."""
        spoiled = blocked_skills(self.learner, self._at)
        explained = (
            spoiled
            | set(self.progress.needs_help)
            | {seen.skill for each in self.mistakes if each.live for seen in each.examples}
        )
        shaky = [skill for id, skill in self.state.skills.items() if id not in explained and not skill.secure]
        stuck = [skill for skill in shaky if skill.status is SkillStatus.STUCK]
        hard = [
            skill
            for skill in shaky
            if skill.status is SkillStatus.LEARNING
            and skill.attempts - skill.correct > FEW_MISSES
            and skill.p_correct < HARD_GOING
        ]
        for lead, skills in (("Stuck on", stuck), ("Finding hard lately:", hard)):
            if skills:
                names = [f"{s.name} ({s.correct:,} of {s.attempts:,} right in all)" for s in skills]
                yield f"{lead} {some_of(names, most)}."
        if waiting := [skill for id, skill in self.state.skills.items() if id in spoiled and skill.attempts]:
            yield f"Not secure until the habit has gone: {_names(waiting, most)}."

    def notes(self, most: int | None) -> Iterator[str]:
        state = self.state
        yield from state.notices
        if slow := [skill for skill in self._hardest_first if skill.slow]:
            yield f"Accurate but not fluent yet, so still practised: {_names(slow, most)}."
        if focus := focus_in_force(self.learner, self._at):
            skills = [state.skills[id] for id in focus.skills if id in state.skills]
            until = when(date.fromordinal(focus.last_day), self.today)
            yield f"Your focus, which ends {until}: {focus.topic or _names(skills, most)}."
        if paused := [skill for skill in state.skills.values() if skill.paused]:
            yield f"Paused: {_names(paused, most)}."
        if state.rushed:
            yield f"Too quick to be real tries, so counted for little: {count_of(state.rushed, 'answer')}."
        if hinted := sum(skill.hinted for skill in state.skills.values()):
            yield f"Given with a hint or help, so counted for less: {count_of(hinted, 'answer')}."
        if state.slow_facts and not slow:
            yield f"Right, but still worked out rather than remembered: {', '.join(state.slow_facts)}."

    @cached_property
    def reviews(self) -> dict[date, list[str]]:
        """What comes back on each day, soonest first. Anything overdue stands under today."""
        due = [
            (skill.due, skill.name)
            for skill in self._hardest_first
            if not skill.paused and skill.status is not SkillStatus.STUCK
        ]
        due[:0] = [
            (found.due, f"A check on an old mistake ({mid_sentence(found.name)})")
            for found in self.state.misconceptions.values()
        ]
        days: dict[date, list[str]] = {}
        for at, name in due:
            if at is not None:
                days.setdefault(max(at.date(), self.today), []).append(name)
        return dict(sorted(days.items()))

    def due(self, most: int | None) -> Iterator[str]:
        if self.reviews:
            day, names = next(iter(self.reviews.items()))
            lead = "Due now" if day == self.today else f"Nothing until the review {when(day, self.today)}"
            yield f"{lead}: {some_of(names, most)}."

    @cached_property
    def coming(self) -> list[str]:
        """The planner's own reasons: any call to rest, then one for each purpose of the next steps."""
        steps = self.learner.plan(STEPS_AHEAD, at=self._at)
        rest = steps[0].rest
        if rest:
            steps = self.learner.plan(STEPS_AHEAD, at=next_session(self._at or clock.now()))
        reasons: dict[str, str] = {}
        for step in steps:
            if step.purpose not in (Purpose.WARM_UP, Purpose.FINISH):
                reasons.setdefault(step.purpose, step.reason)
        return [*filter(None, [rest]), *(reasons.values() or [steps[0].reason])]

    @cached_property
    def _hardest_first(self) -> list[SkillState]:
        return list(self.state.skills.values())[::-1]

    def _mistake(self, id: str, state: MisconceptionState) -> Mistake:
        rule = self.curriculum.misconceptions[id]
        seen = f"Seen in {state.uses:,} of {count_of(state.chances, 'chance')}."
        verdict = f"{state.status.capitalize()}: {MEANING[state.status]}. {seen}"
        return Mistake(id, state, verdict, rule.description, rule.at_home, self._shown(state.examples))

    def _shown(self, examples: tuple[Example, ...]) -> tuple[Shown, ...]:
        return tuple(self._example(example) for example in reversed(examples))

    def _example(self, example: Example) -> Shown:
        try:
            read = self.curriculum.parse(example.problem)
            asked, right, skill = as_asked(read), shortened(read.answer, ANSWER_CHARS), read.skill
            given = as_answered(self.curriculum, read, example.answer)
        except UnreadableProblem:
            asked, right, skill, given = example.problem, None, None, example.answer
        problem, answer = shortened(asked, PROBLEM_CHARS), shortened(given, ANSWER_CHARS)
        return Shown(example.at.date(), problem, answer, right, skill, example)


def _outdone(rule: MisconceptionState, rivals: Iterable[MisconceptionState]) -> bool:
    """A suspicion is not worth a parent's time if a likelier one accounts for all the same answers."""
    return rule.status is MisconceptionStatus.SUSPECTED and any(
        rival.probability > rule.probability and set(rule.evidence) <= set(rival.evidence) for rival in rivals
    )


def _names(skills: list[SkillState], most: int | None) -> str:
    return some_of([skill.name for skill in skills], most)
