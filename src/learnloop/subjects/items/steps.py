"""An author's steps: each is a sentence, or a question for the child with the sentence that follows it."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from learnloop.content import WorkStep
from learnloop.curriculum.tables import Table

MAX_STEPS = 30
MAX_STEP_CHOICES = 6


class StepText(NamedTuple):
    """Before its blanks or formulas are filled in."""

    say: str
    ask: str = ""
    answer: str = ""
    name: str = ""
    choices: tuple[str, ...] = ()

    @property
    def texts(self) -> tuple[str, ...]:
        return (self.say, self.ask, self.answer, self.name, *self.choices)

    def filled(self, fill: Callable[[str], str], number: int) -> WorkStep | None:
        """None where it does not apply, which is where `fill` gives nothing for one of its sentences."""
        say, ask, answer, name, *choices = (text and fill(text) for text in self.texts)
        if (self.say and not say) or (self.ask and not (ask and answer)):
            return None
        offered = tuple(dict.fromkeys(filter(None, choices)))
        return WorkStep(name or f"Step {number}", say or f"{ask} {answer}.", None, ask, answer, offered)


def read_steps(table: Table) -> tuple[StepText, ...]:
    entries = table.entries("steps")
    if len(entries) > MAX_STEPS:
        table.fault(f"'steps' can have at most {MAX_STEPS} entries", "steps")
    return tuple(StepText(each) if isinstance(each, str) else read_step(each) for each in entries[:MAX_STEPS])


def read_step(table: Table) -> StepText:
    table.label = "this step"
    say, ask, answer, name = map(table.text, ("say", "ask", "answer", "name"))
    choices = table.texts("choices")
    if ask or answer or choices:
        table.require("ask", "answer")
    if len(choices) > MAX_STEP_CHOICES:
        table.fault(f"a step can have at most {MAX_STEP_CHOICES} choices", "choices")
    return StepText(say, ask, answer, name, choices)


def worked(steps: Sequence[StepText], fill: Callable[[str], str]) -> Iterator[WorkStep]:
    number = 1
    for each in steps:
        if (each.say or each.ask) and (step := each.filled(fill, number)):
            number += 1
            yield step
