"""A session as the child's page draws it: figures as HTML, and words both to show and to say."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from learnloop import Feedback, OpenStep, PracticeSession, Question
from learnloop.content import (
    Answerable,
    Block,
    Blocks,
    Choices,
    Columns,
    Division,
    Figure,
    Text,
    Written,
    blocks_to_data,
)
from learnloop.engine.reports.milestones import grown_in
from learnloop.engine.reports.queries import settled_by, settled_question, settled_step
from learnloop.engine.session.lookup import session_view
from learnloop.render import to_html, to_speech
from learnloop.text import listed
from learnloop.web.child.scenes import Scene, scenes_of
from learnloop.web.child.sheets import currency_of, keypad_of, set_out
from learnloop.web.child.trades import PLACES, Piles, Trade, with_trades

Data = dict[str, Any]

_SIGN_IN_A_SUM = re.compile(r"(?<=[\d)]) ([-+x=]) (?=[\d(])")


def screen_of(session: PracticeSession, showing: int, stepped: str = "") -> Data:
    """If the question with the number that the device is `showing` is settled, that one and its outcome.

    Likewise for the guided step that it has `stepped`.
    """
    currency = session.learner.currency
    return (
        _settled(settled_question(session, showing), currency)
        or _open(session, currency, stepped)
        or {"question": None, "ending": _ending(session)}
    )


def screens_after(session: PracticeSession, feedback: Feedback) -> list[Data]:
    """What follows an answer: its outcome, unless it earns a second try, and the question that is then open.

    The ending is slow to make, so the page asks for that once it has shown the outcome.
    """
    currency = session.learner.currency
    outcome = _settled(settled_by(session, feedback.id), currency)
    return list(filter(None, (outcome, _open(session, currency))))


def _settled(settled: tuple[Question, Feedback] | None, currency: str) -> Data | None:
    return settled and {"question": _question(settled[0], currency), "outcome": _outcome(*settled)}


def _open(session: PracticeSession, currency: str, stepped: str = "") -> Data | None:
    view = session_view(session)
    if (question := view.question) is None:
        return None
    screen = {
        "question": _question(question, currency),
        "turn": view.turn,
        "hints": [_said([Text(hint)]) for hint in view.hints],
        "lessons_asked": view.lessons_asked,
        "can_show_how": view.can_show_how,
    }
    if view.feedback:
        screen["miss"] = _miss(view.feedback.blocks)
    elif question.puzzle and not view.picked:
        return screen | {"puzzle": _puzzle(question.puzzle.blocks)}
    if view.guided:
        screen["guided"] = _step(view.guided, question, currency)
    if stepped and (done := settled_step(session, stepped)):
        step, answer, feedback = done
        outcome = {"correct": feedback.correct, "answer": answer, "told": _said(feedback.blocks)}
        screen["step_done"] = outcome | {"question": _step(step, question, currency)}
    if view.feedback and not view.lessons_asked:
        return screen
    if question.puzzle and view.picked:
        # A second pick logs nothing, and gives the reply to the first.
        verdict, *fixing = session.pick(view.picked).blocks
        faulty = (block for block in question.puzzle.blocks if isinstance(block, Written))
        steps = [*scenes_of((verdict, *faulty)), *scenes_of(tuple(fixing))]
        return screen | {"lesson": _lesson(steps)}
    return screen | {"lesson": _lesson(scenes_of(question.lesson.blocks)) if question.lesson else []}


def _said(words: Iterable[Block]) -> Data:
    words = tuple(words)
    shown = (
        replace(block, text=_typeset(block.text)) if isinstance(block, Text) else block for block in words
    )
    return {"words": to_html(shown) if words else "", "speech": to_speech(words)}


def _typeset(text: str) -> str:
    """A sum has the signs of a schoolbook, and is not broken over two lines."""
    signs = {"-": "−", "x": "×"}
    return _SIGN_IN_A_SUM.sub(lambda found: f"\N{NBSP}{signs.get(found[1], found[1])}\N{NBSP}", text)


def _question(question: Question, currency: str) -> Data:
    blocks, kind = question.blocks, question.input.kind
    paper = next((block for block in blocks if isinstance(block, Figure) and block.takes(kind)), None)
    shown = [block for block in blocks if block is not paper and not isinstance(block, Choices)]
    options = next((block.options for block in blocks if isinstance(block, Choices)), None)
    choices = [option.text for option in options] if options else question.input.choices
    dictation = question.dictation
    # The voice says a dictated word's sentence whole, and not with its gap.
    words = [block for block in blocks if not dictation or block not in dictation.blocks]
    return {
        "number": question.number,
        "total": question.total,
        **keypad_of(kind, question.step.problem.answer, choices),
        "currency": currency_of(question, currency),
        "words": _said(block for block in shown if isinstance(block, Text))["words"],
        "paper": paper and blocks_to_data([set_out(paper, question)])[0],
        "drawing": to_html([paper]) if isinstance(paper, Answerable) else None,
        "controls": paper.controls() if isinstance(paper, Answerable) else None,
        "pictures": to_html(block for block in shown if not isinstance(block, Text)),
        "speech": f"{to_speech(words)} {dictation.speech}" if dictation else to_speech(blocks),
        "dictation": dictation and dictation.to_dict(),
    }


def _step(step: OpenStep, question: Question, currency: str) -> Data:
    """In the shape of a question, so that the same sheets can take its answer."""
    asking = Text(step.prompt, "question")
    # What sets the scene comes first, and the prompt stands by its box.
    told = [replace(block, role="plain") for block in step.blocks if isinstance(block, Text)]
    figures = [block for block in step.blocks if not isinstance(block, Text | Choices)]
    spoken = [to_speech([Text(each)]).rstrip(".") for each in step.input.choices]
    offered = [Text(f"{listed(spoken, 'or')}?")] if spoken else []
    sums = [block for block in figures if isinstance(block, Written) and step.number == 1]
    return {
        "number": question.number,
        "total": question.total,
        **keypad_of(step.input.kind, "", step.input.choices),
        "currency": currency,
        "words": _said(told)["words"],
        "pictures": to_html([*figures, replace(asking, text=_typeset(asking.text))]),
        "speech": to_speech([*told, *sums, asking, *offered]),
        "step": {
            **{name: getattr(step, name) for name in ("id", "of", "number", "total", "optional")},
            "hint": step.hint and _said([Text(step.hint)]),
            "asking": to_speech([asking]),
        },
    }


def _miss(blocks: Blocks) -> Data:
    """The device still has the child's own digits, so a grid needs only the place to mark."""
    figure = next((block for block in blocks if isinstance(block, Written)), None)
    column = row = part = None
    if isinstance(figure, Columns):
        column, row = figure.marked, figure.marked_partial
    elif isinstance(figure, Division):
        column = None if figure.marked is None else figure.steps[figure.marked].column
        part = figure.marked_part
    where = {"column": column, "row": row, "part": part}
    return _said(block for block in blocks if not isinstance(block, Written)) | where


def _outcome(question: Question, feedback: Feedback) -> Data:
    scenes = [_scene(scene) for scene in scenes_of(feedback.blocks)]
    # A skipped question may be asked again.
    answer = None if feedback.skipped else question.step.problem.answer
    picture = next((block for block in question.blocks if isinstance(block, Answerable)), None)
    setting = picture.setting(answer) if picture and answer else None
    return {"correct": feedback.correct, "answer": answer, "setting": setting, "scenes": scenes}


def _ending(session: PracticeSession) -> Data:
    title, _, rest = session.finish().for_child.partition("\n")
    grown = [{"name": each.name, "stage": each.stage, "new": True} for each in grown_in(session)]
    return {"title": title, "grown": grown} | _said([Text(rest or "See you next time.")])


def _puzzle(blocks: Blocks) -> Data:
    options = next(block.options for block in blocks if isinstance(block, Choices))
    words = [block for block in blocks if isinstance(block, Text) and block.role != "question"]
    return _said(words) | {
        "figures": to_html(b for b in blocks if b not in words and not isinstance(b, Choices)),
        "steps": [
            {"answer": step.label, "text": _typeset(step.text), "speech": to_speech([Text(step.text)])}
            for step in options
        ],
    }


def _lesson(scenes: list[Scene]) -> list[Data]:
    return [_trade(each) if isinstance(each, Trade) else _scene(each) for each in with_trades(scenes)]


def _scene(scene: Scene) -> Data:
    figures = (*scene.asked, *filter(None, [scene.written]), *scene.pictures)
    opens_a_part = bool(scene.words) and scene.words[0].role == "lead"
    heard = (*scene.words, *figures) if opens_a_part or not scene.words else scene.words
    return _said(scene.words) | {"speech": to_speech(heard), "figures": to_html(figures) if figures else ""}


def _trade(trade: Trade) -> Data:
    def side(piles: Piles, words: str) -> Data:
        return _said([Text(words)]) | {"piles": piles, "figures": to_html([trade.written(piles)])}

    sides = {"before": side(trade.before, trade.asking), "after": side(trade.after, trade.telling)}
    return {"trade": {"place": trade.place, "names": PLACES} | sides}
