"""A lesson at the terminal: watching it a part at a time, and doing its steps."""

from functools import partial
from typing import TYPE_CHECKING

from learnloop.cli.terminal.screen import Screen
from learnloop.cli.terminal.waiting import patiently
from learnloop.content import Text
from learnloop.curriculum.requests import Request, request_in
from learnloop.errors import UnreadableAnswer

if TYPE_CHECKING:
    from learnloop import Curriculum, Lesson, OpenStep, PracticeSession
    from learnloop.content import Blocks

WORD = "together"
# Lines are counted roughly, so this is well short of a terminal's usual height.
LINES_AT_ONCE = 14


class Quit(Exception):
    """The child asked to stop."""


def offer(step: "OpenStep") -> str:
    return f"To {'start it' if step.total == 1 else 'do it'} with me, type {WORD}."


def print_steps(screen: Screen, lesson: "Lesson") -> None:
    """For an adult to read out, with the answers."""
    for number, step in enumerate(lesson.steps, 1):
        choices = f" ({' / '.join(step.choices)})" * bool(step.choices)
        screen.show(f"\nStep {number} of {len(lesson.steps)}", "cyan")
        screen.show_blocks((*step.blocks, Text(step.prompt + choices)), indent="  ")
        screen.show(f"Answer: {step.answer.rstrip('.')}. {step.told}", indent="  ")


class Guide:
    def __init__(self, session: "PracticeSession", curriculum: "Curriculum", screen: Screen) -> None:
        self._session, self._curriculum, self._screen = session, curriculum, screen
        self.helped = False
        """The child has been shown a step of the problem itself, which helps even if they skip it."""

    def wait(self, prompt: str) -> None:
        """Leave time to read, which is then no part of the next answer's time. A pipe has only answers."""
        screen = self._screen
        if screen.live and request_in(screen.read(prompt), self._curriculum, None) is Request.QUIT:
            raise Quit

    def watch(self, lesson: "Lesson") -> None:
        """A long lesson waits between its parts, so that none scrolls away unread."""
        from learnloop.render import to_text

        shown: Blocks = ()
        for part in _parts(lesson.blocks) if lesson.steps else [lesson.blocks]:
            if shown and to_text((*shown, *part)).count("\n") >= LINES_AT_ONCE:
                self._screen.show()
                self.wait("Press Enter for more. ")
                shown = ()
            self._screen.show_blocks(part, indent="  ")
            shown += part

    def lead(self, *, asked: bool = False) -> bool:
        """Put the steps that are due, or those on offer if the child `asked`. False if there are none."""
        any_put, last_shown = False, None
        while self._screen.live and (step := patiently(self._session.open_step)):
            if step.optional and (any_put or not asked):
                break
            if step.hint is None or not any_put:
                if step.of == "problem" and step.number == 1 and not asked:
                    self._screen.show("\nHere is your problem. Let's start it together.")
                self._screen.show(f"\nStep {step.number} of {step.total}" * (step.total > 1), "cyan")
                # A picture that has not changed is still in sight.
                known = len(step.blocks) if step.blocks == last_shown else 0
                self._screen.show_blocks(step.display[known:], "bold", indent="  ")
            any_put, last_shown = True, step.blocks
            self.helped |= step.of == "problem"
            if not self._answer(step):
                break
        return any_put

    def _answer(self, step: "OpenStep") -> bool:
        """False if the child skips the rest of the steps."""
        while True:
            typed = self._screen.read("Your step: ")
            request = (
                None if typed.strip() in step.input.choices else request_in(typed, self._curriculum, None)
            )
            if request is Request.QUIT:
                raise Quit
            if request is Request.SKIP:
                return False
            try:
                feedback = patiently(partial(self._session.answer_step, None if request else typed))
            except UnreadableAnswer as unreadable:
                self._screen.show(f"{unreadable} Type ? for help, or skip to go to the problem.")
            else:
                self._screen.show_blocks(feedback.blocks, "green" if feedback.correct else "yellow")
                return True


def _parts(blocks: "Blocks") -> "list[Blocks]":
    parts: list[Blocks] = []
    for block in blocks:
        if not parts or (isinstance(block, Text) and block.role != "question"):
            parts.append(())
        parts[-1] += (block,)
    return parts
