"""One guided step: how it is answered, whether an answer is right, and what the child is then told."""

import re
from zlib import crc32

from learnloop import content
from learnloop.content import Blocks, Input, InputKind, Text
from learnloop.curriculum.course import MAX_ANSWER_CHARS
from learnloop.curriculum.lessons import GuidedStep
from learnloop.errors import UnreadableAnswer
from learnloop.subjects.amounts.judging import Verdict
from learnloop.subjects.items.marking import MARKINGS, Marking, marking_for
from learnloop.subjects.typing_slips import answer_offered

PRAISE = ("Yes!", "Right!", "That's it!")
NO_HINT = "Look at it again, and take your time."
SIGNS = ("<", "=", ">")
# An answer that is one of these is picked, so that a child need not spell it.
_USUAL_CHOICES = (("yes", "no"), ("true", "false"), ("odd", "even"), SIGNS)


def choices_for(step: GuidedStep) -> tuple[str, ...]:
    return step.choices or next((each for each in _USUAL_CHOICES if step.answer.casefold() in each), ())


def input_for(step: GuidedStep) -> Input:
    if choices := choices_for(step):
        return Input(InputKind.SIGN, SIGNS) if {*choices} == {*SIGNS} else Input(InputKind.CHOICE, choices)
    marking = _marking(step)
    keypad = content.keypad_for(
        step.prompt, step.answer, marking.name, lambda typed: marking.same(typed, step.answer)
    )
    return Input(keypad.fitted_to(step.answer).kind)


def is_right(step: GuidedStep, typed: str) -> bool:
    """By value, unless the prompt asks for a form. Raises `UnreadableAnswer`."""
    if len(typed) > MAX_ANSWER_CHARS:
        raise UnreadableAnswer(f"An answer can be at most {MAX_ANSWER_CHARS} characters long.")
    if not typed.strip():
        raise UnreadableAnswer("The answer is blank.")
    if choices := choices_for(step):
        return _picked(choices, typed).casefold() == step.answer.casefold()
    marking, answer = _marking(step), answer_offered(typed)
    if Verdict.RIGHT in (marking.verdict(each, step.answer) for each in (typed, answer)):
        return True
    if not marking.is_attempt(answer, step.answer):
        raise UnreadableAnswer(marking.wanted)
    return False


def gets_second_try(step: GuidedStep, answer: str | None) -> bool:
    """After a miss. Of two choices, a second try could only be the other one."""
    return answer is None or len(choices_for(step)) != 2


def after_step(step: GuidedStep, answer: str | None, *, correct: bool, try_again: bool) -> Blocks:
    """With no `answer`, the child asked for help."""
    if correct:
        praise = PRAISE[crc32(ascii(step.prompt).encode()) % len(PRAISE)]
        return (Text(f"{praise} {step.told}".strip()),)
    verdict = "" if answer is None else "Not quite."
    if try_again:
        return (Text(f"{verdict} {_hint(step, answer)}".strip()),)
    is_told = re.search(rf"(?<![\w/.]){re.escape(step.answer)}(?![\w/]|\.\d)", step.told, re.IGNORECASE)
    told = step.told if is_told else f"The answer is {step.answer.rstrip('.')}. {step.told}"
    return (Text(f"{verdict or 'Here it is.'} {told}".strip()),)


def _hint(step: GuidedStep, answer: str | None) -> str:
    """A step that was written without one can still say which way the answer was out."""
    marking, hint = _marking(step), step.hint or NO_HINT
    given, right = (next(iter(marking.amounts(each or "")), None) for each in (answer, step.answer))
    if (
        marking.name != "number"
        or step.choices
        or not given
        or not right
        or given.unit not in ("", right.unit)
    ):
        return hint
    if given.value is None or right.value is None:
        return hint
    if given.value == right.value:
        return "That's the right value. Write it the way that was asked."
    return step.hint or f"That is too {'big' if given.value > right.value else 'small'}. {NO_HINT}"


def _marking(step: GuidedStep) -> Marking:
    marking = MARKINGS[marking_for(step.answer, step.prompt)]
    return marking.suited_to(step.prompt, step.answer, (), choices=False)


def _picked(choices: tuple[str, ...], typed: str) -> str:
    """A choice is given by its words, its value, or the letter that it is listed under."""
    text = typed.strip()
    for same in (MARKINGS["text"].same, MARKINGS["number"].same):
        if found := [each for each in choices if same(text, each)]:
            return found[0]
    if picked := dict(zip("abcdefgh", choices, strict=False)).get(text.casefold().strip("().")):
        return picked
    raise UnreadableAnswer(f"Pick one of these: {', '.join(choices)}.")
