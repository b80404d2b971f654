"""Worksheets: making one, printing it and its key, and entering its answers."""

from fastapi import APIRouter, HTTPException, Response

from learnloop import Step, clock
from learnloop.engine.intake.handouts import KeptSheet, keep_sheet, kept_sheet, kept_sheets
from learnloop.engine.intake.worksheets import as_answer, entered_answers, record_sheet
from learnloop.errors import InvalidInput
from learnloop.render import STYLE
from learnloop.reports import marking
from learnloop.reports.packs import keep_pack, week_pack
from learnloop.reports.sheet import MAX_PROBLEMS, Sheet
from learnloop.reports.worksheet import (
    USUAL_PROBLEMS,
    drawn_questions,
    key_values,
    plan_sheet,
    sheet_of,
    sheet_values,
)
from learnloop.text import listed
from learnloop.web.parent.page import page
from learnloop.web.parent.request import ParentRequest

# A month of school days. Paper that is older than that is not coming back.
SHEETS_LISTED = 20

router = APIRouter()


@page(router, "/worksheets")
def worksheets(visit: ParentRequest) -> Response:
    kept = kept_sheets(visit.learner, SHEETS_LISTED)
    entered = entered_answers(visit.learner, {each.id: each.steps for each in kept})
    rows = [(_sheet(visit, each), list(entered[each.id].values())) for each in kept]
    return visit.show("worksheets", rows=rows, marking=marking, usual=USUAL_PROBLEMS, most=MAX_PROBLEMS)


@worksheets.action
def make(visit: ParentRequest) -> Response:
    now, problems = clock.now(), visit.number("problems")
    steps = plan_sheet(visit.learner, USUAL_PROBLEMS if problems is None else problems, now)
    sheet = sheet_of(visit.learner, steps, now)
    keep_sheet(visit.learner, sheet.id, steps, now)
    return visit.done("", visit.link("/worksheet", sheet=sheet.id))


@worksheets.action
def week(visit: ParentRequest) -> Response:
    now, problems = clock.now(), visit.number("problems")
    pack = week_pack(visit.learner, USUAL_PROBLEMS if problems is None else problems, now)
    keep_pack(pack, now)
    return visit.done("", visit.link("/week", sheets=" ".join(each.sheet.id for each in pack.copies)))


@page(router, "/worksheet")
def paper(visit: ParentRequest) -> Response:
    learner, kept = visit.learner, _kept(visit)
    return visit.show(
        "paper", **sheet_values(learner.curriculum, _sheet(visit, kept), kept.steps, learner.grade)
    )


@page(router, "/worksheet/key")
def key(visit: ParentRequest) -> Response:
    kept = _kept(visit)
    return visit.show("key", **key_values(visit.learner, _sheet(visit, kept), kept.steps, clock.now()))


@page(router, "/worksheet/answers")
def answers(visit: ParentRequest) -> Response:
    kept = _kept(visit)
    return visit.show(
        "answers",
        sheet=_sheet(visit, kept),
        questions=drawn_questions(visit.learner, kept.steps),
        block_style=STYLE,
        entered=entered_answers(visit.learner, {kept.id: kept.steps})[kept.id],
        faults=_unreadable(visit, kept.steps),
        marking=marking,
    )


@answers.action
def enter(visit: ParentRequest) -> Response:
    kept = _kept(visit)
    if faults := _unreadable(visit, kept.steps):
        raise InvalidInput(f"Nothing was saved. Look again at number {listed(list(map(str, faults)))}.")
    typed = _typed(visit, kept.steps)
    if not any(map(as_answer, typed)):
        raise InvalidInput("Type at least one answer.")
    # The form shows what was entered before, so a different answer is a correction.
    marked = record_sheet(visit.learner, kept.id, kept.steps, typed, visit.time_of_work(), replace=True)
    return visit.done(f"{marking.worksheet_saved(marked)} The sheet has {marking.worksheet_score(marked)}.")


def _kept(visit: ParentRequest) -> KeptSheet:
    if kept := kept_sheet(visit.learner, visit.asked("sheet")):
        return kept
    raise HTTPException(404, "There is no such worksheet.")


def _sheet(visit: ParentRequest, kept: KeptSheet) -> Sheet:
    """With the id that is on the paper, even if the child's name has changed since."""
    return sheet_of(visit.learner, kept.steps, kept.at).model_copy(update={"id": kept.id})


def _typed(visit: ParentRequest, steps: list[Step]) -> list[str]:
    return [visit.typed(f"answer-{number}") for number in range(1, len(steps) + 1)]


def _unreadable(visit: ParentRequest, steps: list[Step]) -> dict[int, str]:
    """What is the matter with each typed answer that cannot be marked, by its number."""
    faults = {}
    for number, (step, typed) in enumerate(zip(steps, _typed(visit, steps), strict=True), 1):
        try:
            if as_answer(typed) is not None:
                visit.learner.curriculum.mark(step.problem, typed)
        except InvalidInput as error:
            faults[number] = str(error)
    return faults
