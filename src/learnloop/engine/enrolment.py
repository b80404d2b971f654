"""What is behind a `Learner`: their log in one curriculum, with the planner and the phraser that serve it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random
from typing import Literal

from learnloop import clock
from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.values import Problem
from learnloop.engine.backend import Backend
from learnloop.engine.directions.notes import current_notes
from learnloop.engine.intake.recording import checked_count
from learnloop.engine.stepping import step_for
from learnloop.engine.store.learner_log import LearnerLog
from learnloop.explaining.brief import Briefing, fitted
from learnloop.explaining.notes import note_statements
from learnloop.explaining.notices import notices
from learnloop.explaining.phrasing import Explanation
from learnloop.planning.context import Offer, PlanningContext
from learnloop.planning.in_hand import rungs
from learnloop.planning.planner import plan_steps
from learnloop.planning.settings import Tutor
from learnloop.planning.steps import Step
from learnloop.state.lessons import together
from learnloop.state.values import LearnerState
from learnloop.state.view import learner_state


@dataclass(frozen=True, slots=True)
class Enrolment:
    backend: Backend
    log: LearnerLog

    @property
    def curriculum(self) -> Curriculum:
        return self.backend.curriculum

    def state(self, at: datetime | None) -> LearnerState:
        with self.log.beliefs(at) as beliefs:
            return learner_state(beliefs, tuple(notices(beliefs, self.log.ceiling())))

    @contextmanager
    def context(
        self, at: datetime | None, *, last: bool, offer: Offer | None = None, text_only: bool = False
    ) -> Iterator[PlanningContext]:
        """All that the planner needs."""
        log, fold, planner = self.log, self.backend.fold, self.backend.planner
        tutor = planner if isinstance(planner, Tutor) else Tutor()
        now = log.now() if at is None else clock.in_utc(at)
        # An answer dated later today must not take the place of the session that is going on now.
        horizon = now + timedelta(seconds=clock.SESSION_GAP_SECONDS) if at is None else now
        with log.learner_record(horizon) as record:
            beliefs = fold.beliefs(record, now)
            # The id keeps apart two classmates who give the same answers at the same times.
            rng = Random(f"{log.journal.id}:{record.seed}:{beliefs.day}")
            currency, metric = log.units()
            subject = fold.curriculum.subject.in_currency(currency)
            left_out = subject.customary if metric else frozenset()
            yield PlanningContext(
                beliefs,
                beliefs.stint,
                rng,
                lambda: together(record.lessons.tallies, log.pooled_lessons()),
                tutor._settings,  # noqa: SLF001 (as a public field, it would make every setting public)
                tutor.success_target,
                log.ceiling(),
                subject,
                currency,
                left_out,
                last,
                offer,
                text_only=text_only,
                outside=fold.curriculum.outside,
            )

    def planned(
        self,
        count: int,
        at: datetime | None,
        offer: Offer | None,
        *,
        ends_session: bool,
        draw: str = "",
        text_only: bool = False,
    ) -> list[Step]:
        """Steps from the built-in planner. Each `draw` gives other problems for the same log and time."""
        with self.context(at, last=ends_session, offer=offer, text_only=text_only) as context:
            if draw:
                context.rng.seed(f"{context.rng.random()}:{draw}")
            choices = list(plan_steps(context, count))
            sentences = dict(context.record.directions.sentences)
        return [step_for(self.curriculum, choice, sentences) for choice in choices]

    def brief(self, max_chars: int, at: datetime | None, withheld: Problem | None = None) -> str:
        notes = current_notes(self.log, at)
        with self.context(at, last=False) as context:
            standing = rungs(context)
        with self.log.beliefs(at) as beliefs:
            briefing = Briefing(beliefs, self._names(), withheld)
            statements = [
                *briefing.statements(self.log.ceiling(), standing),
                *note_statements(notes, briefing.as_data, beliefs.zone),
            ]
        return fitted(statements, checked_count(max_chars, "max_chars"))

    def reworded(self, kind: Literal["hint", "feedback"], problem: Problem, text: str) -> str:
        """Never call this within `log.learner_record()`: other threads would wait for the LLM too."""
        phrasing = self.backend.phrasing
        if not phrasing.active:
            return text
        grade, _ = self.log.profile()
        if grade is None:
            grade = self.curriculum.skills[problem.skill].grade
        explanation = Explanation(kind, text, problem.prompt, grade)
        return phrasing.reword(explanation, self.curriculum, problem, private=self._names())

    def _names(self) -> str:
        """Former ones too, one to a line."""
        return "\n".join({self.log.journal.name, *self.log.corrections().names})
