"""Where the next step is chosen: the first policy, in order, that has something to propose."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from learnloop.errors import InvalidInput
from learnloop.planning.lesson_choice import Tallies
from learnloop.planning.policies import comfort, frontier, mistakes, placing, upkeep
from learnloop.planning.situation import Proposal, Situation
from learnloop.planning.steps import Purpose
from learnloop.planning.teaching import Outline, outline_lesson
from learnloop.state.outlook import Outlook
from learnloop.state.session import Session, Turn

Policy = Callable[[Situation], Proposal | None]

POLICIES: tuple[Policy, ...] = (
    comfort.ease_off,
    comfort.warm_up,
    comfort.finish_well,
    mistakes.reteach,
    mistakes.recheck,
    mistakes.probe,
    upkeep.second_look,
    placing.place,
    frontier.step_back,
    upkeep.review,
    upkeep.build_fluency,
    placing.check_passed_over,
    frontier.keep_spirits_up,
    frontier.learn,
)
# Adaptive practice commonly aims at 75% or more. In simulation, learning falls off quickly above this.
SUCCESS_TARGET = 0.7
SUCCESS_LIMITS = (0.5, 0.95)


class Choice(NamedTuple):
    proposal: Proposal
    lesson: Outline | None
    rest: str | None


@dataclass(frozen=True, slots=True)
class Tutor:
    """The built-in planner's settings. A higher `success_target` is gentler, and teaches more slowly."""

    success_target: float = SUCCESS_TARGET
    _policies: tuple[Policy, ...] = POLICIES

    def __post_init__(self) -> None:
        low, high = SUCCESS_LIMITS
        if not isinstance(self.success_target, int | float) or not low <= self.success_target <= high:
            raise InvalidInput(f"The success target must be from {low} to {high}, not {self.success_target}.")


def plan_steps(
    tutor: Tutor, outlook: Outlook, pooled: Callable[[], Tallies], count: int, ends_session: bool
) -> Iterator[Choice]:
    """The next steps, each chosen knowing what comes before it but not how that was answered."""
    session = outlook.memory.session.at(outlook.time, outlook.day)
    rng = Random(f"{outlook.memory.seed}:{outlook.day}")
    for index in range(count):
        situation = Situation(
            outlook, session, rng, tutor.success_target, ends_session and index == count - 1
        )
        choice = _choose(tutor, situation, pooled)
        yield choice
        session = _after(session, choice)


def _choose(tutor: Tutor, situation: Situation, pooled: Callable[[], Tallies]) -> Choice:
    if rest := comfort.reason_to_rest(situation):
        gentle = comfort.ease_off(situation) or comfort.easy_step(situation, Purpose.EASE, "An easy one")
        return Choice(gentle, None, rest)
    proposals = (policy(situation) for policy in tutor._policies)
    proposal = next(filter(None, proposals), None) or frontier.keep_fresh(situation)
    return Choice(proposal, outline_lesson(situation, proposal, pooled), None)


def _after(session: Session, choice: Choice) -> Session:
    """A copy of the session in which the step has been put, and its answer is not known."""
    proposal, problem = choice.proposal, choice.proposal.problem
    ahead = replace(session, turns=list(session.turns))
    if not choice.rest:
        # One easier problem answers a run of errors or skips.
        ahead.errors_running = ahead.skips_running = 0
    ahead.add(Turn(problem.skill, problem.text, proposal.purpose, None, proposal.teach, proposal.tests))
    return ahead
