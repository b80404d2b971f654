"""What the model is asked about, and what it remembers of one learner."""

from dataclasses import astuple, dataclass, field
from typing import Any, NamedTuple, Self

from learnloop.state.spacing import Spacing


class Question(NamedTuple):
    skills: tuple[str, ...]
    item: str | None = None
    difficulty: float = 0.0
    """Log-odds by which a generated problem is harder than is usual for its skill."""
    prior: float = 0.0
    """Log-odds in the learner's favour from the curriculum; it fades as direct evidence arrives."""


@dataclass(slots=True)
class Summary:
    skills: dict[str, list[float]] = field(default_factory=dict)
    spacing: dict[str, Spacing] = field(default_factory=dict)

    def to_data(self) -> dict[str, Any]:
        return {
            "skills": {skill: list(track) for skill, track in self.skills.items()},
            "spacing": {skill: list(astuple(spacing)) for skill, spacing in self.spacing.items()},
        }

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        return cls(
            {skill: list(track) for skill, track in data["skills"].items()},
            {skill: Spacing(*values) for skill, values in data["spacing"].items()},
        )
