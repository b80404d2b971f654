"""Entering work on paper. A worksheet and a homework sheet are both lines, each with one answer that stands.

The first entry logs the lines. Every later change is one correction, which a parent can undo.
"""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from learnloop.curriculum.values import Problem
from learnloop.diagnosis.causes import Diagnosis, judge
from learnloop.engine.corrections.events import replacement_for
from learnloop.engine.enrolment import Enrolment
from learnloop.engine.intake.recording import stamp
from learnloop.engine.store.learner_log import LearnerLog
from learnloop.log.corrections import Corrections
from learnloop.log.events import Correction
from learnloop.log.sheet_ids import new_version
from learnloop.log.sheets import Answer, LoggedSheet


class SheetEntry:
    """One entering of a sheet. `held` is the sheet as the log has it, if it has."""

    def __init__(self, enrolment: Enrolment, corrections: Corrections, held: LoggedSheet | None) -> None:
        self._backend, self._log, self._held = enrolment.backend, enrolment.log, held
        self.corrections = corrections
        """After `save`, with this entry's."""
        self.correction: Correction | None = None
        self.new: dict[str, Answer] = {}
        """By line."""
        self.outdated: dict[str, Answer] = {}
        """By line, the answers that no longer stand."""

    def put(self, line: str, answer: Answer, at: datetime | None = None) -> Answer:
        """Make this the line's answer. Without `at`, it is dated as the line is, or the sheet, or now."""
        id = line
        if held := self._held:
            self.take_off(line)
            id, at = new_version(line), at or held.lines.get(line, held).at
        answer = self.new[line] = replace(answer, **stamp(self._log.source, at, id))
        return answer

    def take_off(self, line: str) -> None:
        if self._held and line in self._held.lines:
            self.outdated[line] = self._held.lines[line]

    def save(self, *, fingerprint: str | None = None, dry_run: bool = False) -> None:
        """All or nothing."""
        events = self.events(fingerprint)
        if dry_run or not events:
            return
        if isinstance(events[-1], Correction):
            self._backend.merge((self._log.journal.identity, event) for event in events)
            self.correction = events[-1]
        else:
            self._log.append_all(events)

    def events(self, fingerprint: str | None = None) -> list[Answer | Correction]:
        """In place of `save`, for a caller who logs them with other sheets'."""
        answers = list(self.new.values())
        if not self._held or not (answers or self.outdated):
            return [*answers]
        made = replacement_for(
            self.corrections, self._log.source, self._held.id, self.outdated.values(), answers, fingerprint
        )
        self.corrections = self.corrections.after(made)
        return [*answers, made]


def diagnosed(log: LearnerLog, answers: Mapping[int, tuple[Problem, str]]) -> dict[int, Diagnosis]:
    """Each answer, judged by what is known of the child."""
    curriculum = log.fold.curriculum
    norms = log.fold.model.norms(curriculum.name)
    with log.learner_record() as record:
        child = record.mistakes.usage(curriculum, norms, record.grade), record.mistakes.slip_rate
        return {key: judge(curriculum, *each, *child) for key, each in answers.items()}
