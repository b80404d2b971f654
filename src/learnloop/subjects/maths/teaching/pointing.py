"""Pointing a child to the step that went wrong, so that they can fix it. The answer is never shown."""

from dataclasses import replace
from itertools import zip_longest

from learnloop.content import Blocks, Columns, Division, Equation, Text, Work, Written
from learnloop.subjects.maths.marking.answers import read_answer
from learnloop.subjects.maths.numbers import DECIMAL, WHOLE, place_name, pointed
from learnloop.subjects.maths.questions import Question
from learnloop.subjects.maths.teaching.explaining import account, gives_away, work, wrong_page
from learnloop.subjects.maths.teaching.layout import on_paper


def point_to_mistake(question: Question, answer: str, ids: tuple[str, ...]) -> Blocks:
    # With so few answers to choose from, saying what went wrong is saying which one is right.
    if question.choices or not question.has_method:
        return ()
    page, faulty = (wrong_page(question, ids, answer), work(question, ids, answer)) if ids else (None, None)
    if page is None or faulty is None:
        return _wrong_column(question, answer)
    did, advice, is_taught = account(question, page, page.departures[0])
    safe = " ".join(sentence for sentence in (did, advice) if sentence and not gives_away(question, sentence))
    figure = _marked(question, faulty) if is_taught else None
    if figure is None:
        return (Text(safe),) if safe else _wrong_column(question, answer)
    return figure, Text(safe or "Look again at the step that is marked.")


def _marked(question: Question, faulty: Work) -> Written | None:
    """The child's finished work, marked at its first wrong step."""
    at_fault = None if faulty.wrong_step is None else faulty.steps[faulty.wrong_step].figure
    match at_fault, faulty.figure:
        case Columns(marked_partial=None), Columns() as end if end.partials:
            # The fault was in planning the rows, so it shows in the first that is no right row.
            right = work(question, (), None)
            rows = right.figure.partials if right and isinstance(right.figure, Columns) else ()
            wrong = (index for index, row in enumerate(end.partials) if row not in rows)
            return replace(end, marked_partial=next(wrong, None))
        case Columns() as at_fault, Columns() as end:
            return replace(end, marked=at_fault.marked, marked_partial=at_fault.marked_partial)
        case Division() as at_fault, Division() as end:
            return replace(end, marked=at_fault.marked)
        case Equation(lines), _ if len(lines) > 1:
            # The lines between are right, and one of them may be the answer in another form.
            return Equation((lines[0], lines[-1]), 1)
    return None


def _wrong_column(question: Question, answer: str) -> Blocks:
    """With no known cause: the child's answer under the line, marked at its first wrong digit."""
    paper, typed = on_paper(question), read_answer(question, answer)
    if not isinstance(paper, Columns) or typed.kind not in (WHOLE, DECIMAL) or typed.value is None:
        return ()
    places, right = max(number.places for number in question.numbers), read_answer(question, question.answer)
    if right.value is None or min(typed.value, right.value) < 0 or (places and question.form == "*"):
        return ()
    if (typed.value * 10**places).denominator > 1:
        return ()
    own, proper = (
        paper.with_result(pointed(int(v * 10**places), places)) for v in (typed.value, right.value)
    )
    pairs = enumerate(zip_longest(own.result, proper.result, fillvalue="0"))
    column = next((column for column, (digit, due) in pairs if digit != due), None)
    if column is None:
        return ()
    return replace(own, marked=column), Text(f"Look again at the {place_name(column - places)}s.")
