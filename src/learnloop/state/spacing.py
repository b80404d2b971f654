"""When to review: an fsrs card that gets one graded review for each day of practice.

fsrs counts in 24-hour spans and lets a burst of reviews inflate stability. So a day's answers are
tallied, and reach it as one review at a fixed hour of that day.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import lru_cache

from fsrs import Card, Rating, Scheduler, State
from fsrs.scheduler import DEFAULT_PARAMETERS

_NOON = datetime(2000, 1, 1, 12, tzinfo=UTC)

# The share of a day's answers that must be right: one slip in five is still Good, one in two is Again.
GOOD_SHARE = 0.8
HARD_SHARE = 0.6


class Curve:
    """The forgetting curve of fsrs, on which stability is the number of days until recall falls to 90%."""

    def __init__(self, parameters: Sequence[float] = DEFAULT_PARAMETERS) -> None:
        self.scheduler = Scheduler(parameters, learning_steps=(), relearning_steps=(), enable_fuzzing=False)
        self.decay = -parameters[20]
        self.factor = 0.9 ** (1 / self.decay) - 1


USUAL_CURVE = Curve()


@lru_cache(maxsize=4096)
def _reviewed(
    curve: Curve, stability: float, difficulty: float, elapsed_days: int, rating: Rating
) -> tuple[float, float]:
    card = Card(card_id=1, due=_NOON)
    if stability:
        card = Card(1, State.Review, None, stability, difficulty, _NOON, _NOON)
    card, _ = curve.scheduler.review_card(card, rating, _NOON + timedelta(days=elapsed_days))
    assert card.stability is not None and card.difficulty is not None
    return card.stability, card.difficulty


@dataclass(slots=True)
class Spacing:
    """The memory of one skill or one fixed misconception. Days are `clock.local_day` ordinals."""

    day: int = 0
    """The latest day of practice; 0 before any."""
    right: float = 0.0
    tries: float = 0.0
    # The card as it stood before `day`; a stability of 0 is a new card.
    elapsed_days: int = 0
    earlier_stability: float = 0.0
    earlier_difficulty: float = 0.0

    def note(self, day: int, correct: bool, weight: float = 1.0, curve: Curve = USUAL_CURVE) -> None:
        """Count one answer toward its day's review."""
        if day > self.day:
            if self.day:
                self.earlier_stability, self.earlier_difficulty = self._card(curve)
                self.elapsed_days = day - self.day
            self.day, self.right, self.tries = day, 0.0, 0.0
        self.right += weight * correct
        self.tries += weight

    @property
    def rating(self) -> Rating:
        if self.right >= GOOD_SHARE * self.tries - 1e-9:
            # Less than one whole unaided answer shows little.
            return Rating.Good if self.right >= 1 else Rating.Hard
        return Rating.Hard if self.right >= HARD_SHARE * self.tries else Rating.Again

    def due_day(self, curve: Curve = USUAL_CURVE) -> int:
        """When recall is expected to have fallen to 90%."""
        return self.day + max(1, round(self._card(curve)[0]))

    def retrievability(self, day: float, curve: Curve) -> float:
        """The chance of recall that fsrs expects on this day."""
        if not self.day or day <= self.day:
            return 1.0
        return float((1 + curve.factor * (day - self.day) / self._card(curve)[0]) ** curve.decay)

    def _card(self, curve: Curve) -> tuple[float, float]:
        return _reviewed(
            curve, self.earlier_stability, self.earlier_difficulty, self.elapsed_days, self.rating
        )
