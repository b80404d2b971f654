"""Mistakes that a tutor has heard. Talk moves no belief: it says what to ask, until answers settle it."""

from dataclasses import dataclass, field

from learnloop.curriculum.course import Curriculum
from learnloop.curriculum.values import Problem
from learnloop.diagnosis.mistakes import RIGHTS_TO_MOVE_ON
from learnloop.diagnosis.reach import testing_grounds
from learnloop.log.events import Suspicion

# Twice the answers that confirm a habit. Those that fitted it have opened a belief of their own by then.
MOST_TRIES = 6
# So that one which cannot be tested does not stay in the brief for ever.
DAYS_OPEN = 30


@dataclass(slots=True)
class Report:
    """The latest word of one mistake, and the unaided answers since on which it would have shown."""

    source: str
    quote: str | None
    day: int
    tries: int = 0
    rights_running: int = 0
    confirmed: bool = False
    """Answers have shown the habit. The quote is kept for as long as that lasts."""


@dataclass(slots=True)
class Heard:
    reports: dict[str, Report] = field(default_factory=dict)

    def unsettled(self, day: int) -> list[str]:
        return [
            rule for rule, each in self.reports.items() if not each.confirmed and day < each.day + DAYS_OPEN
        ]

    def take(self, event: Suspicion, day: int, *, live: bool) -> None:
        """Saying it again takes nothing from the answers that have been given."""
        rule, report = event.misconception, Report(event.source, event.quote, day, confirmed=live)
        if rule in self.unsettled(day):
            earlier = self.reports[rule]
            report.tries, report.rights_running = earlier.tries, earlier.rights_running
            if earlier.quote and not event.quote:
                report.source, report.quote = earlier.source, earlier.quote
        self.reports[rule] = report

    def answered(
        self, curriculum: Curriculum, grade: int | None, problem: Problem, correct: bool, day: int
    ) -> list[str]:
        """Take in an unaided answer. Returns the mistakes that it tested."""
        tested = [
            rule
            for rule in self.unsettled(day)
            if curriculum.subject.follow(problem, (rule,))
            and problem.skill in testing_grounds(curriculum, rule, grade)
        ]
        for rule in tested:
            report = self.reports[rule]
            report.tries += 1
            report.rights_running = report.rights_running + 1 if correct else 0
        return tested

    def settle(self, live: set[str]) -> None:
        """`live` has the habits that answers have confirmed."""
        for rule, report in list(self.reports.items()):
            if rule in live:
                report.confirmed = True
            elif report.confirmed or report.rights_running >= RIGHTS_TO_MOVE_ON or report.tries >= MOST_TRIES:
                del self.reports[rule]
