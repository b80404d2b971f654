"""A question as blocks, and how it is answered. A form that is not known here is shown in its own words."""

import re
from dataclasses import replace

from learnloop import content
from learnloop.content import (
    GAP,
    Blocks,
    Columns,
    Equation,
    Input,
    InputKind,
    Term,
    Text,
    Written,
    alike,
)
from learnloop.subjects.maths import pictures
from learnloop.subjects.maths.methods.counting import jump_of
from learnloop.subjects.maths.numbers import DECIMAL, FRACTION, NUMERAL, WHOLE
from learnloop.subjects.maths.questions import Operation, Question
from learnloop.subjects.maths.teaching.layout import on_paper
from learnloop.subjects.maths.terms import EQUALS, answer_term, term_of, terms_of

_CALCULATIONS = ("+", "-", "*", "/", "expression")
# The forms whose answer is of one kind, whatever the numbers in them are.
_KINDS = {
    **dict.fromkeys(("count", "next", "write", "units", "digit", "factors", "lcm"), InputKind.WHOLE),
    **dict.fromkeys(("shaded", "simplify", "to-mixed", "to-improper", "to-fraction"), InputKind.FRACTION),
    "to-decimal": InputKind.DECIMAL,
}
_LIKE_THEIR_NUMBERS = (*_CALCULATIONS, "equation", "story", "worth", "round")
_BY_NUMBERS = {WHOLE: InputKind.WHOLE, DECIMAL: InputKind.DECIMAL, FRACTION: InputKind.FRACTION}


def question_blocks(question: Question, pictured: bool) -> Blocks:
    """`pictured` adds something to count or to look at, for a child who cannot read yet."""
    if not _is_plain(question):
        return (_ask(question.wording),)
    asked = _asked(question) or (_ask(question.wording),)
    return (*asked, *pictures.question_picture(question)) if pictured else asked


def answered_blocks(question: Question, answer: str) -> Blocks:
    """The question with this answer in its gap or under its line. Empty if it has no such place."""
    asked = _asked(question) if _is_plain(question) else ()
    figure = next((block for block in asked if isinstance(block, Written)), None)
    if isinstance(figure, Columns) and re.fullmatch(NUMERAL, answer):
        return (figure.with_result(answer),)
    if isinstance(figure, Equation):
        terms = figure.lines[0]
    elif figure and question.tree:
        terms = (*terms_of(question.tree), EQUALS, Term(GAP))
    else:
        return ()

    def filled(term: Term) -> Term:
        if term.text == GAP:
            return replace(answer_term(answer), filled=True)
        top, bottom = (answer if part == GAP else part for part in (term.top, term.bottom))
        return Term(term.text, top, bottom, GAP in (term.top, term.bottom))

    # A conversion says in words which form is wanted.
    return *asked[: bool(question.wanted) and asked[0] is not figure], _line(*map(filled, terms))


def answer_input(question: Question) -> Input:
    form, answer = question.form, question.answer
    if question.choices:
        return Input(InputKind.SIGN if form == "compare" else InputKind.CHOICE, question.choices)
    if " R " in answer:
        return Input(InputKind.REMAINDER)
    kind = InputKind.WHOLE if form == "equivalent" else _KINDS.get(form)
    if form in _LIKE_THEIR_NUMBERS:
        kind = _BY_NUMBERS[question.kind]
    # No keypad of digits could type a minus sign or a unit.
    if kind is None or question.unit or answer.strip("0123456789./ "):
        return Input()
    if "/" in answer or ("." in answer and kind is InputKind.WHOLE):
        kind = InputKind.FRACTION if "/" in answer else InputKind.DECIMAL
    return Input(kind, simplest=question.wanted == "lowest")


def _is_plain(question: Question) -> bool:
    """Units, and the wording of somebody else's sheet, are part of the question and must be kept."""
    return question.has_method and not question.like and not question.unit


def _ask(words: str) -> Text:
    return Text(words, "question")


def _line(*terms: Term) -> Equation:
    return Equation((terms,))


def _asked(question: Question) -> Blocks:
    tree, numbers, gap = question.tree, question.numbers, Term(GAP)
    match question.form:
        case form if form in _CALCULATIONS and isinstance(tree, Operation):
            return _calculation(question, tree)
        case "equation" if tree:
            return _ask("What number goes in the gap?"), _line(*terms_of(tree))
        case "equivalent" if isinstance(tree, Operation) and isinstance(tree.right, Operation):
            top, _, bottom = terms_of(tree.right)
            wanted = Term("", top.text, bottom.text)
            return _ask("What number goes in the gap?"), _line(term_of(numbers[0]), EQUALS, wanted)
        case "compare":
            return _ask("Which sign goes in the gap?"), _line(term_of(numbers[0]), gap, term_of(numbers[1]))
        case "count":
            pile = content.Pile(alike("first", numbers[0].over))
            return _ask("How many stars?"), content.Counters((pile,), "fives", "star")
        case "next" if len(numbers) > 1:
            shown = range(numbers[0].over, int(question.answer), jump_of(question))
            terms = [term for number in shown for term in (Term(str(number)), Term(","))]
            return _ask("What number comes next?"), _line(*terms, gap)
        case "shaded":
            bar = content.Bar(numbers[0].bottom, alike("first", numbers[0].top))
            return _ask("What fraction of the bar is shaded?"), content.FractionBars((bar,))
        case "simplify" | "to-mixed" | "to-improper" | "to-decimal":
            return _ask(question.wording), _line(term_of(numbers[0]), EQUALS, gap)
    return ()


def _calculation(question: Question, tree: Operation) -> Blocks:
    # The room under a long division is for its working.
    before = [Text("Write any remainder after an R.")] * (" R " in question.answer)
    after = [Text("Give your answer in lowest terms.")] * (question.wanted == "lowest")
    return *before, on_paper(question) or _line(*terms_of(tree), EQUALS, Term(GAP)), *after
