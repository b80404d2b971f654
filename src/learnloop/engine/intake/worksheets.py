"""Taking a worksheet's answers into the log: in order, all or nothing, and safe to repeat."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from learnloop import clock
from learnloop.bundled import course_of
from learnloop.curriculum.values import Problem
from learnloop.diagnosis.causes import Diagnosis
from learnloop.engine.inside import enrolment_of, log_of
from learnloop.engine.intake.recording import EventFactory, answer_text
from learnloop.engine.intake.several import append_together
from learnloop.engine.intake.sheets import SheetEntry, diagnosed
from learnloop.engine.learner import Learner
from learnloop.engine.store.learner_log import LearnerLog
from learnloop.errors import Conflict, InvalidInput
from learnloop.log.corrections import Standing
from learnloop.log.events import Attempt
from learnloop.log.names import name_key
from learnloop.log.sheet_ids import line_of, worksheet_line
from learnloop.log.sheets import Answer, LoggedSheet, find_worksheet
from learnloop.planning.steps import Step
from learnloop.text import count_of, quoted

BLANKS = ("", "-", "_")


@dataclass(frozen=True, slots=True)
class MarkedAnswer:
    """One problem of a worksheet, as the log now has it. A skip has no `answer` and no `diagnosis`."""

    id: str
    problem: Problem
    answer: str | None
    diagnosis: Diagnosis | None
    new: bool
    """False if it had been entered before."""
    status: Standing = "counted"
    """As in the history. A parent's "voided" or "helped" outlasts any change to the answer."""


class SheetRow(NamedTuple):
    """One of several sheets, with its answers. `label` names it in a message."""

    label: str
    learner: Learner
    id: str
    steps: list[Step]
    answers: Sequence[str | None]


def record_sheet(
    learner: Learner,
    id: str,
    steps: list[Step],
    answers: Iterable[str | None],
    at: datetime | None,
    replace: bool,
) -> list[MarkedAnswer]:
    """The work of `record_worksheet`, for the sheet with this id."""
    entry, held = _entering(learner, id, steps, _given(answers, len(steps)), at, replace, redate=replace)
    entry.save()
    return list(_marked(log_of(learner), steps, held, entry).values())


def record_sheets(
    rows: Sequence[SheetRow], at: datetime | None, replace: bool
) -> list[list[MarkedAnswer] | None]:
    """Many sheets, all or nothing. A row with no answer at all was not handed in, and gives no marks.

    With `replace`, such a row takes its sheet's answers out of the log, and gives None. `at` dates only what
    is new, so that a late paper does not move the others to its day.
    """
    entries = []
    for row in rows:
        try:
            given = _given(row.answers, len(row.steps))
            if any(given):
                entries.append(_entering(row.learner, row.id, row.steps, given, at, replace))
            else:
                entries.append(_not_handed_in(row.learner, row.id, replace))
        except (InvalidInput, Conflict) as error:
            raise type(error)(f"{row.label}: {error}") from None
    entered = list(zip(rows, entries, strict=True))
    append_together((row.learner, event) for row, (entry, _) in entered for event in entry.events())
    return [
        None
        if entry.outdated and not held
        else list(_marked(log_of(row.learner), row.steps, held, entry).values())
        for row, (entry, held) in entered
    ]


def _not_handed_in(learner: Learner, id: str, replace: bool) -> tuple[SheetEntry, dict[int, Answer]]:
    enrolment, corrections = enrolment_of(learner), log_of(learner).corrections()
    sheet = find_worksheet(enrolment.log.journal, corrections, id)
    entry = SheetEntry(enrolment, corrections, sheet)
    for line in sheet.lines if sheet and replace else ():
        entry.take_off(line)
    return entry, {} if replace else _by_number(sheet)


def _entering(
    learner: Learner,
    id: str,
    steps: list[Step],
    given: list[str | None],
    at: datetime | None,
    replace: bool,
    *,
    redate: bool = False,
) -> tuple[SheetEntry, dict[int, Answer]]:
    """What there is to save, and each problem's answer once that is done."""
    when = clock.event_time(at)
    enrolment = enrolment_of(learner)
    log, corrections = enrolment.log, enrolment.log.corrections()
    sheet = find_worksheet(log.journal, corrections, id)
    held, changes = _by_number(sheet), dict[int, str | None]()
    for number, answer in enumerate(given, 1):
        earlier = _written(held.get(number))
        if number not in held:
            changes[number] = answer
        elif answer is None:
            if earlier and replace and not corrections.removes(held[number]):
                changes[number] = None
        elif earlier is None or (earlier.strip() != answer.strip() and replace):
            changes[number] = answer
        elif earlier.strip() != answer.strip():
            raise Conflict(
                f"Problem {number} of this sheet was entered as {quoted(earlier)}, not {quoted(answer)}; "
                "add --replace to correct it."
            )
    zone = clock.zone(learner.timezone)
    days = {clock.local_day(each.at, zone) for each in held.values()}
    if redate and at and not changes and clock.local_day(when, zone) not in days:
        # Only the day differs, so that is what is corrected.
        changes = {number: _written(each) for number, each in held.items()}
    entry = SheetEntry(enrolment, corrections, sheet)
    for number, answer in changes.items():
        line = line_of(held[number].id) if number in held else worksheet_line(id, number)
        event = _event(log.factory, number, steps[number - 1], answer)
        held[number] = entry.put(line, event, at and when)
    return entry, held


def entered_answers(learner: Learner, sheets: Mapping[str, list[Step]]) -> dict[str, dict[int, MarkedAnswer]]:
    """For each sheet's id, what the log holds for its problems, by their numbers."""
    enrolment = enrolment_of(learner)
    log, corrections, entered = enrolment.log, enrolment.log.corrections(), {}
    for id, steps in sheets.items():
        sheet = find_worksheet(log.journal, corrections, id)
        entered[id] = _marked(log, steps, _by_number(sheet), SheetEntry(enrolment, corrections, sheet))
    return entered


def is_entered(learner: Learner, id: str) -> bool:
    log = log_of(learner)
    sheet = find_worksheet(log.journal, log.corrections(), id)
    return bool(sheet and sheet.lines)


def _given(answers: Iterable[str | None], wanted: int) -> list[str | None]:
    if isinstance(answers, str) or not isinstance(answers, Iterable):
        raise InvalidInput("The answers must be a list, with one for each problem.")
    given = [as_answer(answer) for answer in answers]
    if len(given) != wanted:
        raise InvalidInput(
            f"The sheet has {count_of(wanted, 'problem')}, but there "
            f"{'is 1 answer' if len(given) == 1 else f'are {len(given):,} answers'}; "
            "give one for each, with - for a blank."
        )
    return given


def _by_number(sheet: LoggedSheet | None) -> dict[int, Answer]:
    """Where an earlier release left a problem several lines, the last to be entered stands."""
    lines = sorted(sheet.lines.items(), key=lambda each: each[1].recorded_at) if sheet else ()
    return {int(line.rpartition("-")[2].partition(".")[0]): answer for line, answer in lines}


def _written(event: Answer | None) -> str | None:
    return event.answer if isinstance(event, Attempt) else None


def _event(factory: EventFactory, number: int, step: Step, answer: str | None) -> Answer:
    try:
        return factory.skip(step) if answer is None else factory.attempt(step, answer)
    except InvalidInput as error:
        raise type(error)(f"Nothing was saved, because of problem {number}: {error}") from None


def _marked(
    log: LearnerLog, steps: list[Step], held: dict[int, Answer], entry: SheetEntry
) -> dict[int, MarkedAnswer]:
    problems = {number: step.problem for number, step in enumerate(steps, 1) if number in held}
    written = {number: text for number in problems if (text := _written(held[number]))}
    causes = diagnosed(log, {number: (problems[number], text) for number, text in written.items()})
    return {
        number: MarkedAnswer(
            held[number].id,
            problem,
            written.get(number),
            causes.get(number),
            line_of(held[number].id) in entry.new,
            entry.corrections.standing(held[number]),
        )
        for number, problem in problems.items()
    }


def check_owner(learner: Learner, name: str, id: str | None, curriculum: str) -> None:
    """Refuse a sheet that was made for another learner, or from another curriculum."""
    if id is not None and id != learner.id:
        raise InvalidInput(
            f"The sheet was made for {quoted(name)} with the id {quoted(id)}, not {quoted(learner.id)}."
        )
    if id is None and name_key(name) != name_key(learner.name):
        raise InvalidInput(f"The sheet was made for {quoted(name)}, not {quoted(learner.name)}.")
    if course_of(curriculum) != (own := learner.curriculum.name):
        raise InvalidInput(f"The sheet is from the curriculum {quoted(curriculum)}, not {quoted(own)}.")


def as_answer(typed: str | None) -> str | None:
    """None for a blank."""
    return None if typed is None or answer_text(typed).strip() in BLANKS else answer_text(typed)
