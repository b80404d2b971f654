"""The guided steps that a child misses. They tell where the trouble lies, and move no belief."""

import re
from dataclasses import dataclass

from learnloop.log.events import StepTry

# One miss may be a slip, and one right answer may be luck.
MISSES_TO_TELL = RIGHTS_TO_CLEAR = 2
# Of one skill or misconception. The longest written method has fewer kinds of step.
STEPS_KEPT = 8


@dataclass(slots=True)
class HardStep:
    """Counted from its first miss, on first tries only."""

    prompt: str
    """As it was asked when it was last missed."""
    tries: int = 0
    misses: int = 0
    rights_running: int = 0


HardSteps = dict[str, dict[str, HardStep]]
"""By skill or misconception, and then by the kind of step."""


def note_step(hard: HardSteps, matter: str, event: StepTry) -> None:
    steps, kind = hard.setdefault(matter, {}), _kind(event)
    if (step := steps.pop(kind, None)) or not event.correct:
        step = step or HardStep(event.prompt)
        step.tries += 1
        step.misses += not event.correct
        step.rights_running = step.rights_running + 1 if event.correct else 0
        step.prompt = step.prompt if event.correct else event.prompt
        if step.rights_running < RIGHTS_TO_CLEAR:
            steps[kind] = step
    if len(steps) > STEPS_KEPT:
        del steps[next(iter(steps))]
    if not steps:
        del hard[matter]


def hardest_step(hard: HardSteps, matter: str) -> HardStep | None:
    step = max(hard.get(matter, {}).values(), key=lambda each: each.misses, default=None)
    return step if step and step.misses >= MISSES_TO_TELL else None


def _kind(event: StepTry) -> str:
    """A name may cover several questions, so a step goes by its name and its words, without their numbers."""
    if re.fullmatch(r"Step \d+", event.name):
        # An author's step, whose words may change with the story.
        return f"{event.model}/{event.name}"
    return re.sub(r"\d[\d.,/]*", "#", f"{event.name}/{event.prompt}")
