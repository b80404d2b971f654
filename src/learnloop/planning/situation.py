"""What a policy can see when it proposes a step, and the proposal that it makes."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from random import Random

from learnloop.curriculum.values import Problem
from learnloop.planning.steps import Purpose
from learnloop.state.outlook import INFERRED_LOG_ODDS, Outlook
from learnloop.state.progress import Progress
from learnloop.state.session import Session, Turn
from learnloop.text import mid_sentence


@dataclass(frozen=True, slots=True)
class Proposal:
    problem: Problem
    purpose: Purpose
    reason: str
    teach: str | None = None
    """The skill or misconception on which to give a lesson first."""
    hint: bool = False
    tests: tuple[str, ...] = ()
    """The misconceptions that the problem was chosen to show."""


@dataclass
class Situation:
    outlook: Outlook
    session: Session
    rng: Random
    success_target: float
    last: bool = False
    """This is to be the session's last problem."""
    _estimates: dict[str, float] = field(default_factory=dict)
    _overdue: dict[str, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.curriculum = self.outlook.curriculum
        self.graph = self.curriculum.graph
        self.memory = self.outlook.memory
        self.day = self.outlook.day
        self.progress = self.outlook.progress

    def name(self, skill: str) -> str:
        return mid_sentence(self.curriculum.skills[skill].name)

    def p_correct(self, skill: str) -> float:
        if skill not in self._estimates:
            self._estimates[skill] = self.outlook.p_correct(skill)
        return self._estimates[skill]

    def overdue(self, skill: str) -> float:
        """The time since practice over the gap that was planned: 1 on the day that it falls due."""
        if skill not in self._overdue:
            due = self.outlook.due_day(skill)
            practised = self.memory.summary.spacing[skill].day if due else 0
            self._overdue[skill] = (self.day - practised) / (due - practised) if due else 0.0
        return self._overdue[skill]

    def settled(self, skill: str) -> bool:
        """Good enough to build on: secure, inferred or vouched for."""
        return skill in self.settled_skills

    def _outgrown(self, skill: str, progress: Progress) -> bool:
        """Asked early and never missed; what came later says that it needs no more."""
        unblemished = progress.judged == progress.unaided_rights and not progress.taught
        known = unblemished and skill in self.graph.level
        return known and self.outlook.expected_known(skill) >= INFERRED_LOG_ODDS

    def allowed(self, skill: str) -> bool:
        """In the curriculum, not paused, and not skipped again and again today."""
        return skill in self.curriculum.skills and skill not in self._barred

    def fresh(self, skill: str) -> bool:
        """Allowed, and not yet asked in this session."""
        return skill not in self.asked and self.allowed(skill)

    def parked(self, skill: str) -> bool:
        return self.progress(skill).parked_until > self.day

    def turns_since(self, test: Callable[[Turn], bool]) -> int:
        """How many turns have come after the latest that passes the test; a great many if none does."""
        return next((back for back, turn in enumerate(reversed(self.session.turns)) if test(turn)), 1000)

    def share_used(self, purpose: Purpose, share: float) -> bool:
        """Whether this purpose has had its share of the session so far."""
        used = sum(turn.purpose == purpose for turn in self.session.turns)
        return used >= share * (len(self.session.turns) + 1)

    @cached_property
    def asked(self) -> Mapping[str, int]:
        """How often each skill has come up in this session."""
        return Counter(turn.skill for turn in self.session.turns)

    @cached_property
    def untried(self) -> dict[str, float]:
        """The log-odds that each skill with no answers of its own is known."""
        tried = {skill for skill, progress in self.memory.skills.items() if progress.judged}
        log_odds, graph = self.memory.placement.log_odds, self.graph
        return {skill: log_odds(graph, skill) for skill in graph.order if skill not in tried}

    @cached_property
    def settled_skills(self) -> set[str]:
        directions = self.memory.directions
        settled = {skill for skill, log_odds in self.untried.items() if log_odds >= INFERRED_LOG_ODDS}
        for skill, progress in self.memory.skills.items():
            if progress.secure or self._outgrown(skill, progress):
                settled.add(skill)
        return settled.union(filter(directions.vouched_for, directions.known))

    @cached_property
    def secure(self) -> list[str]:
        return [id for id, progress in self.memory.skills.items() if progress.secure and self.allowed(id)]

    @cached_property
    def _barred(self) -> set[str]:
        directions = self.memory.directions
        paused = {skill for skill in directions.paused_until if directions.paused(skill, self.day)}
        skipped = {skill for skill, count in self.session.skipped.items() if count >= 2}
        # Something must be left to ask, and the parent's word is the last to give way.
        skills = self.curriculum.skills.keys()
        return next(barred for barred in (paused | skipped, paused, set()) if not skills <= barred)
