"""The planner's settings, each with its reason."""

from dataclasses import dataclass

from learnloop.errors import InvalidInput

SUCCESS_LIMITS = (0.5, 0.95)
# Adaptive practice commonly aims at 75% or more. Simulated children learn most at about this target.
SUCCESS_TARGET = 0.7


@dataclass(frozen=True, slots=True)
class PlannerSettings:
    # The agenda. Shares are of the session so far.
    placed: float = 0.5
    """The level is found once it is known to this much of a grade, since knowledge is ragged."""
    most_placing: int = 12
    """The most problems of one session that go on placement, however many topics there are."""
    to_place_a_strand: int = 5
    """The skills on which a strand other than the main one is placed. Ordinary work tells the rest."""
    worth_probing: float = 0.25
    """A fainter suspicion is not worth a problem."""
    heard_share: float = 0.5
    """For probing what a tutor heard, however much that is."""
    review_share: float = 0.35
    """Due reviews take no more while there is other work, so a holiday leaves no wall of them."""
    check_share: float = 0.3
    """For skills of the child's grade that have yet to be shown."""
    fluency_share: float = 0.06
    """Slow facts get this, and also stand in for easy problems."""
    form_share: float = 0.2
    """For a form of question that keeps being missed, with any work on habits."""
    easy_shares: tuple[float, float] = (1 / 2, 1 / 3)
    """The most for easy problems: usually, and once some days have gone by with nothing learned."""
    grace: int = 10
    """A session may spend ahead the misses that its target allows on this many problems."""
    aim_share: float = 0.75
    """For a focus, with room left for reviews. It is also the most that a goal takes."""
    in_hand: int = 3
    """Skills that are learned side by side: enough to mix, and few enough to follow."""
    shortest_session: int = 4
    """Even with nothing due, a child who has sat down gets this many problems."""

    # The ladder.
    block: int = 3
    """Problems that test a mistake, or try out a lesson on one. A lesson on a skill gets one fewer."""
    misses_to_explain: int = 2
    """After this many since a lesson, it is time for another explanation."""
    misses_a_session: int = 4
    """After this many, a skill or a mistake is left for another day. More would be drill."""
    rights_a_session: int = 2
    """After this many right running, a skill in hand gives its turn to the others."""
    turns_a_lesson: int = 3
    """A child does more than they watch."""

    # The guards.
    errors_to_ease: int = 3
    """Two misses running are ordinary when learning, and three are discouraging."""
    errors_to_stop: int = 6
    """Six misses or skips running mean that easing has failed."""
    skips_to_ease: int = 2
    """One skip is a whim. A second also sets that skill aside for the session."""
    longest_minutes: int = 45
    """Longer than a primary-school lesson."""
    days_to_move_on: int = 10
    """After this many days of misses, a stuck skill no longer keeps a child from the next grade's work."""
    most_running: int = 5
    """Problems running on one skill: a short block, then mixed practice, beats a long block."""


@dataclass(frozen=True, slots=True)
class Tutor:
    """The built-in planner's settings. A higher `success_target` is gentler, and teaches more slowly."""

    success_target: float = SUCCESS_TARGET
    _settings: PlannerSettings = PlannerSettings()

    def __post_init__(self) -> None:
        low, high = SUCCESS_LIMITS
        if not isinstance(self.success_target, int | float) or not low <= self.success_target <= high:
            raise InvalidInput(f"The success target must be from {low} to {high}, not {self.success_target}.")
