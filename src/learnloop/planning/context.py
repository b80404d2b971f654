"""What the planner sees when it chooses a step."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from random import Random

from learnloop.curriculum.subject import Subject
from learnloop.curriculum.values import Problem
from learnloop.planning.settings import PlannerSettings
from learnloop.planning.steps import Purpose
from learnloop.state.beliefs import Beliefs
from learnloop.state.lessons import Tallies
from learnloop.state.stint import BRIEF_VISIT, Stint, Turn

Offer = Mapping[str, Mapping[str, Problem] | None]
"""The skills to choose among, each with its problems by name, or None for any."""


@dataclass
class PlanningContext:
    beliefs: Beliefs
    stint: Stint
    """With the steps that are planned but not yet answered."""
    rng: Random
    lessons: Callable[[], Tallies]
    """How lessons have worked, for this child and for others. It reads the database."""
    settings: PlannerSettings
    success_target: float
    ceiling: int | None
    subject: Subject
    """Makes the problems, in the learner's currency."""
    currency: str
    left_out: frozenset[str]
    """Skills on units that the learner does not use."""
    last: bool
    """This is to be the session's last problem."""
    offer: Offer | None = None
    """What an app or a parent's aim limits the choice to."""
    at_once: bool = False
    """Several steps are planned together, as for a worksheet."""
    worked: frozenset[str] = frozenset()
    """The problems that the lessons of this plan solve."""
    text_only: bool = False
    """The child will see no drawing but what can be typed."""
    outside: frozenset[str] = frozenset()
    """Skills beyond the part of the course that is being practised."""

    def __post_init__(self) -> None:
        self.curriculum = self.beliefs.curriculum
        self.graph = self.curriculum.graph
        self.record = self.beliefs.record
        self.day = self.beliefs.day
        self.turns = self.stint.turns

    @cached_property
    def asked(self) -> Mapping[str, int]:
        """How often each skill has come up in this session."""
        return Counter(skill for turn in self.turns for skill in turn.skills)

    def turns_on(self, matter: str) -> list[Turn]:
        """This visit's turns on a skill or a misconception."""
        return self._turns_by_matter.get(matter, [])

    def tries_at(self, problem: Problem) -> list[Turn]:
        """This visit's turns at this very problem."""
        turns = self.turns_on(problem.skill)
        return [turn for turn in turns if problem.text == turn.problem or problem.item == (turn.item or "")]

    @cached_property
    def _turns_by_matter(self) -> dict[str, list[Turn]]:
        found: dict[str, list[Turn]] = {}
        for turn in self.turns[self.stint.carried :]:
            for matter in {*turn.skills, *turn.tested, turn.taught or turn.skill}:
                found.setdefault(matter, []).append(turn)
        return found

    def has_room(self, share: float, *purposes: Purpose) -> bool:
        """Whether steps for these purposes have had less than this share of the session."""
        return sum(turn.purpose in purposes for turn in self.turns) + 0.5 <= share * (len(self.turns) + 1)

    def offered(self, skill: str) -> Mapping[str, Problem] | None:
        """The only problems of this skill that may be asked; None if any may."""
        return None if self.offer is None else self.offer.get(skill, {})

    def on_offer(self, skill: str, name: str) -> bool:
        return (only := self.offered(skill)) is None or name in only

    def is_fair(self, problem: Problem) -> bool:
        """Whether it can be answered where the child is working."""
        return not self.text_only or self.curriculum.is_fair_in_text(problem)

    @cached_property
    def barred(self) -> set[str]:
        """What a parent has paused or left out, and what is above the ceiling or outside the part."""
        return self.beliefs.barred(self.ceiling) | self.left_out | self.outside

    @cached_property
    def needs_success(self) -> Purpose | None:
        """Why the next problem must be an easy one, if it must."""
        stint, settings = self.stint, self.settings
        if stint.errors_running >= settings.errors_to_ease or stint.skips_running >= settings.skips_to_ease:
            return Purpose.EASE
        if not stint.count:
            return Purpose.WARM_UP
        return Purpose.FINISH if self.last and stint.count - stint.carried >= BRIEF_VISIT else None
