"""What `record` and `predict` give back."""

from collections.abc import Mapping
from dataclasses import dataclass

from learnloop.diagnosis.causes import Diagnosis


@dataclass(frozen=True, slots=True)
class Feedback:
    """The outcome of one attempt, which is by now safely stored. `message` is for the child."""

    id: str
    correct: bool
    diagnosis: Diagnosis
    message: str


@dataclass(frozen=True, slots=True)
class Prediction:
    """`p_low` to `p_high` is an 80% range. `wrong_answers` holds the chance of each, likeliest first."""

    p_correct: float
    wrong_answers: Mapping[str, float]
    p_low: float
    p_high: float
