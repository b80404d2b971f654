"""Sheets that print together: making a class's, printing them and their key, and the grid of answers."""

from fastapi import APIRouter, HTTPException, Response

from learnloop import clock
from learnloop.engine.classes.quiz import USUAL_QUESTIONS
from learnloop.engine.intake.worksheets import as_answer, entered_answers, is_entered
from learnloop.errors import InvalidInput
from learnloop.reports import grids, marking, packs
from learnloop.reports.packs import Pack
from learnloop.reports.worksheet import USUAL_PROBLEMS
from learnloop.text import count_of
from learnloop.web.parent.classes import Room, room_of
from learnloop.web.parent.page import page
from learnloop.web.parent.request import ParentRequest

# A fortnight of school days.
PACKS_LISTED = 10

router = APIRouter()


@page(router, "/class/sheets")
def sheets(visit: ParentRequest) -> Response:
    room = room_of(visit)
    rows = [
        (pack, sum(is_entered(each.learner, each.sheet.id) for each in pack.copies))
        for pack in packs.kept_class_packs(room.pupils, PACKS_LISTED)
    ]
    usual = {"questions": USUAL_QUESTIONS, "problems": USUAL_PROBLEMS, "most": packs.MAX_PACK_PROBLEMS}
    return visit.show("class_sheets", room=room, rows=rows, **usual)


@sheets.action
def quiz(visit: ParentRequest) -> Response:
    return _made(
        visit, USUAL_QUESTIONS, visit.required("topic", "Type a topic, or choose one from the list.")
    )


@sheets.action
def make(visit: ParentRequest) -> Response:
    return _made(visit, USUAL_PROBLEMS, None)


def _made(visit: ParentRequest, usual: int, topic: str | None) -> Response:
    room, now, problems = room_of(visit), clock.now(), visit.number("problems")
    pack = packs.class_pack(room.pupils, usual if problems is None else problems, now, topic)
    packs.keep_pack(pack, now)
    return visit.done(pack.reach, room.link("/paper", sheet=pack.first.sheet.id))


@page(router, "/class/paper")
def paper(visit: ParentRequest) -> Response:
    room, pack = _kept(visit)
    return visit.show("pack", bar=_bar(room, pack, "/key", "Key"), **packs.pack_values(pack))


@page(router, "/class/key")
def key(visit: ParentRequest) -> Response:
    room, pack = _kept(visit)
    return visit.show("pack_key", bar=_bar(room, pack, "/paper", "Sheets"), **packs.pack_key_values(pack))


@page(router, "/class/answers")
def answers(visit: ParentRequest) -> Response:
    room, pack = _kept(visit)
    entered = [entered_answers(learner, {sheet.id: steps})[sheet.id] for learner, sheet, steps in pack.copies]
    return visit.show(
        "class_answers",
        room=room,
        pack=pack,
        entered=entered,
        faults=_unreadable(visit, pack),
        marking=marking,
    )


@answers.action
def enter(visit: ParentRequest) -> Response:
    room, pack = _kept(visit)
    if faults := _unreadable(visit, pack):
        raise InvalidInput(f"Nothing was saved: {count_of(len(faults), 'answer')} cannot be read.")
    # A pupil who has joined or left since the grid was shown is in only one of the form and the class.
    rows = [(each, _typed(visit, each)) for each in pack.copies if _field(each, 1) in visit.form]
    # The form shows what was entered before, so a different answer is a correction.
    marks = grids.record_grid(rows, visit.time_of_work(), replace=True)
    if all(each == [] for each in marks):
        raise InvalidInput("Type at least one answer.")
    return visit.done(grids.saved(marks), room.link())


@page(router, "/week")
def week(visit: ParentRequest) -> Response:
    pack = _kept_week(visit)
    return visit.show("pack", bar=_week_bar(visit, "/week/key", "Key"), **packs.pack_values(pack))


@page(router, "/week/key")
def week_key(visit: ParentRequest) -> Response:
    pack = _kept_week(visit)
    return visit.show("pack_key", bar=_week_bar(visit, "/week", "Sheets"), **packs.pack_key_values(pack))


def _kept(visit: ParentRequest) -> tuple[Room, Pack]:
    room = room_of(visit)
    if pack := packs.kept_class_pack(room.pupils, visit.asked("sheet")):
        return room, pack
    raise HTTPException(404, "This class has no such sheet.")


def _kept_week(visit: ParentRequest) -> Pack:
    if pack := packs.kept_week_pack(visit.learner, visit.asked("sheets").split()):
        return pack
    raise HTTPException(404, "There are no such worksheets.")


def _bar(room: Room, pack: Pack, path: str, name: str) -> tuple[object, ...]:
    """The arguments of the toolbar."""
    links = ((path, name), ("/answers", "Enter the answers"))
    return (
        room.link("/sheets"),
        "Quizzes and worksheets",
        [(room.link(to, sheet=pack.first.sheet.id), text) for to, text in links],
    )


def _week_bar(visit: ParentRequest, path: str, name: str) -> tuple[object, ...]:
    return visit.link("/worksheets"), "Worksheets", [(visit.link(path, sheets=visit.asked("sheets")), name)]


def _field(copy: packs.Copy, number: int) -> str:
    return f"{number} {copy.learner.id}"


def _typed(visit: ParentRequest, copy: packs.Copy) -> list[str]:
    return [visit.typed(_field(copy, number)) for number in range(1, len(copy.steps) + 1)]


def _unreadable(visit: ParentRequest, pack: Pack) -> dict[str, str]:
    """What is the matter with each typed answer that cannot be marked, by its field."""
    faults = {}
    for copy in pack.copies:
        for number, (step, typed) in enumerate(zip(copy.steps, _typed(visit, copy), strict=True), 1):
            try:
                if as_answer(typed) is not None:
                    copy.learner.curriculum.mark(step.problem, grids.meant(step, typed))
            except InvalidInput as error:
                faults[_field(copy, number)] = f"{copy.sheet.learner}, number {number}: {error}"
    return faults
