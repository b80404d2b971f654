"""Where the child writes an answer, and with which keys."""

from collections.abc import Sequence

from learnloop import Question
from learnloop.content import GAP, Block, Columns, Equation, InputKind, Picture, Term
from learnloop.content.keypads import KEYPADS

_NOTE_SIGNS = {"dollars": "$", "pounds": "£", "euros": "€"}


def keypad_of(kind: InputKind, answer: str, choices: Sequence[str]) -> dict[str, object]:
    """A picture that is answered on has controls of its own, and needs only the answers that it may send."""
    if kind not in KEYPADS:
        return {"input": kind, "choices": [{"answer": each} for each in choices]}
    return KEYPADS[kind].fitted_to(answer).on_screen(answer, choices)


def currency_of(question: Question, learners_own: str) -> str:
    """An author's question may be in other money than the child's."""
    problem = question.step.problem
    named = (name for name, sign in _NOTE_SIGNS.items() if sign in problem.prompt + problem.answer)
    return next(named, learners_own)


def set_out(paper: Block, question: Question) -> Block:
    """A child who counts 43 + 30 from a picture taps 7 and then 3, which a grid would take for 37."""
    if not isinstance(paper, Columns) or not any(isinstance(block, Picture) for block in question.blocks):
        return paper
    terms = [text for number in paper.numbers for text in (paper.sign, number)][1:]
    return Equation((tuple(map(Term, (*terms, "=", GAP))),))
