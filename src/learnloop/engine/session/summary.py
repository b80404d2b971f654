"""How a practice session went, for the child and for the parent."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from learnloop.engine.enrolment import Enrolment
from learnloop.engine.session.log import SessionLog
from learnloop.errors import UnreadableProblem
from learnloop.explaining import child_summary, parent_summary
from learnloop.explaining.child_summary import Done
from learnloop.explaining.help import for_summary
from learnloop.log.events import Attempt, Skip
from learnloop.state.values import Frozen, json_ready
from learnloop.text import count_of

# Enough of the next session to see what it is mainly about.
STEPS_AHEAD = 6


@dataclass(frozen=True, slots=True)
class Summary:
    """The end of a session. Printed, it gives the child's part and then the parent's."""

    answered: int
    correct: int
    """Right at the first try."""
    mended: int
    """Right at the second."""
    hinted: int
    skipped: int
    ended_by: str
    """`problems` or `time` at a limit, `rest` if the planner called for one, or `stopped`."""
    for_child: str
    """What they got better at, a sentence or two to a line."""
    tally: str
    """The counts in a sentence, for the parent."""
    sections: Mapping[str, tuple[str, ...]]
    """For the parent: lines by heading, such as what went well. Any call for their help comes first."""

    @property
    def for_parent(self) -> str:
        """The tally and the sections, as text."""
        parts = ("\n- ".join((heading, *lines)) for heading, lines in self.sections.items())
        return "\n".join((self.tally, *parts))

    def __str__(self) -> str:
        return f"{self.for_child}\n\n--- For the parent ---\n{self.for_parent}"

    def to_dict(self) -> dict[str, Any]:
        """The summary as JSON-ready data. Only `for_child` is meant for the child's device."""
        return {**json_ready(self), "for_parent": self.for_parent}


def summary_of(enrolment: Enrolment, log: SessionLog) -> Summary:
    """Counts come from the session's own events, and changes of belief from the state at each end of it."""
    curriculum, name, replies = enrolment.curriculum, enrolment.log.journal.name, log.replies
    began = min([log.start.at, *(reply.at - timedelta.resolution for reply in replies)])
    ended = max(event.at for event in (log.start, *replies))
    before, after = enrolment.state(began), enrolment.state(ended)
    done = list(_done(enrolment, log))
    skipped = sum(isinstance(reply, Skip) for reply in replies)
    cause, why = _ending(name, log)
    with enrolment.log.beliefs(ended) as beliefs:
        calls = list(for_summary(beliefs, beliefs.barred(enrolment.log.ceiling())))
    coming = enrolment.planned(STEPS_AHEAD, ended + timedelta(days=1), None, ends_session=True)
    skills = [*(each.skill for each in done), *(step.problem.skill for step in coming)]
    sections = {
        "Where you are needed": calls,
        "What went well": parent_summary.went_well(before, after),
        "What we noticed": parent_summary.noticed(curriculum, before, after),
        "Why we stopped": [why],
        "What comes next": parent_summary.coming_next(after, coming),
        "For the screen or paper": parent_summary.left_undrawn(
            curriculum, skills if log.start.text_only else []
        ),
    }
    counts = (
        len(done),
        sum(each.correct for each in done),
        sum(each.mended for each in done),
        sum(each.hinted for each in done),
        skipped,
    )
    return Summary(
        *counts,
        cause,
        "\n".join(child_summary.for_child(curriculum, name, cause, done, before, after)),
        parent_summary.tally(*counts),
        Frozen({heading: tuple(lines) for heading, lines in sections.items() if lines}),
    )


def _done(enrolment: Enrolment, log: SessionLog) -> Iterator[Done]:
    for attempt in enrolment.log.counting([reply for reply in log.replies if isinstance(reply, Attempt)]):
        second, problem = log.exchanges[attempt.number or 0].second, None
        with suppress(UnreadableProblem):
            problem = enrolment.curriculum.parse(attempt.problem)
        mended = bool(second and second.correct)
        taught, dictated = bool(attempt.lesson), attempt.skill in enrolment.curriculum.graph.listed
        yield Done(attempt.skill, problem, attempt.correct, attempt.assisted, mended, taught, dictated)


def _ending(name: str, log: SessionLog) -> tuple[str, str]:
    start, finish = log.start, log.finish
    if finish and finish.cause == "rest":
        return "rest", finish.reason or "It was time for a rest."
    if finish and finish.cause == "stopped":
        return "stopped", f"{name} stopped early. Every answer is saved, and nothing else is counted."
    if start.minutes is None or (not finish and len(log.exchanges) == start.total):
        done = len(log.exchanges)
        return (
            "problems",
            f"We planned {count_of(done, 'problem')}, and got through {'it' if done == 1 else 'them'}.",
        )
    return "time", f"We planned {start.minutes:g} minute{'s' * (start.minutes != 1)}, and the time was up."
