"""The learner model."""

import json
from dataclasses import dataclass
from math import exp, log
from pathlib import Path
from typing import Self

from learnloop.state.proficiency.summary import Question, Summary
from learnloop.state.spacing import Spacing


@dataclass(frozen=True)
class Model:
    stamp: str = "recent-share"

    @classmethod
    def default(cls) -> Self:
        return cls()

    @classmethod
    def load(cls, path: str | Path) -> Self:
        return cls(json.loads(Path(path).read_text("utf-8"))["stamp"])

    def save(self, path: str | Path) -> None:
        Path(path).write_text(json.dumps({"stamp": self.stamp}), "utf-8")

    def predict(self, summary: Summary, question: Question, at: float | None, day: int | None) -> float:
        total = 0.0
        for skill in question.skills:
            right, wrong = summary.skills.get(skill, (0.0, 0.0))
            total += log((1.3 + 1.4 * right) / (0.8 + wrong)) + question.prior / (1 + right + wrong)
            if day is not None and skill in summary.spacing:
                total += 2 * (summary.spacing[skill].retrievability(day) - 1)
        return 1 / (1 + exp(question.difficulty - total / max(1, len(question.skills))))

    def spread(self, summary: Summary, question: Question) -> float:
        tries = min((sum(summary.skills.get(skill, ())) for skill in question.skills), default=0.0)
        return float((1 + 0.2 * tries) ** -0.5)

    def update(
        self,
        summary: Summary,
        question: Question,
        correct: bool,
        at: float | None,
        day: int | None,
        seconds: float | None = None,
        weight: float = 1.0,
    ) -> None:
        keep = 1 - 0.12 * weight
        for skill in question.skills:
            right, wrong = summary.skills.get(skill, (0.0, 0.0))
            summary.skills[skill] = [keep * right + weight * correct, keep * wrong + weight * (not correct)]
            if day is not None:
                summary.spacing.setdefault(skill, Spacing()).note(day, correct, weight)
